// The editor, links, and work that must not be lost.

import { deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { button, editor, fixture, run, sees, visit, write } from "./person";

function linkTo(contents: string): string {
  return `/#v1.${deflateSync(contents).toString("base64url")}`;
}

test("a listing is coloured, checked, completed and run as it is typed", async ({ page }) => {
  await visit(page);
  await write(page, '10 LET ink=6: PRINT "£";ink*7: PRNT');
  await expect(page.locator(".is-variable").first()).toHaveText("ink");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("PRNT");
  await expect(page.getByLabel("Problems")).toContainText("did you mean PRINT?");
  await write(page, '10 PRINT "£";6*7: ');
  await page.keyboard.type("rando");
  await page.getByRole("option", { name: "RANDOMIZE" }).click();
  await sees(page, "£42");
  await expect(editor(page)).toBeFocused();
});

test("a report marks its statement, and says what went wrong", async ({ page }) => {
  await visit(page);
  await run(page, "# 😀\n10 DIM t(3): LET i=4: PRINT t(i): STOP");
  await expect(page.getByRole("status")).toContainText("a subscript is 4");
  expect((await page.locator(".report").allTextContents()).join("")).toBe("PRINT t(i)");
});

test("it can be used by keyboard alone", async ({ page }) => {
  await visit(page);
  const visited = new Set<string>();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Tab");
    visited.add(await page.evaluate(() => document.activeElement?.id || document.activeElement?.role || ""));
  }
  expect([...visited]).toEqual(expect.arrayContaining(["battleships", "application", "run", "textbox", "export"]));
});

test("a draft survives a reload, a second tab, an example and a link", async ({ page, context }) => {
  await visit(page);
  await write(page, '10 PRINT "mine"');
  await page.reload();
  await expect(editor(page)).toHaveText('10 PRINT "mine"');

  const second = await context.newPage();
  await visit(second);
  await write(second, '10 PRINT "mine too"');
  await expect(editor(page)).toHaveText('10 PRINT "mine too"');
  await button(second, "Salvo").click();
  await expect(editor(second)).toContainText("SALVO");
  await write(second, "10 REM from an example");
  await second.goto(linkTo(JSON.stringify({ name: "gift", text: "10 REM gift" })));
  await expect(editor(second)).toHaveText("10 REM gift");
  await write(second, "10 REM from a link");

  await page.reload();
  await expect(editor(page)).toHaveText('10 PRINT "mine too"');
  await expect(page.getByLabel("Your drafts").getByRole("option")).toHaveText(["Your drafts", /^gift/, /^salvo/, /^program/]);
});

test("SAVE lasts until the next visit", async ({ page }) => {
  await visit(page);
  await run(page, '10 DIM s(1): LET s(1)=42: SAVE "best" DATA s()');
  await sees(page, "press any key");
  await page.keyboard.press("a");
  await expect(page.getByText("Saves (1)")).toBeVisible();
  await write(page, '10 LOAD "best" DATA s(): PRINT "best ";s(1)');
  await page.reload();
  await sees(page, "best 42");
});

test("what version 1 stored and shared still opens", async ({ page }) => {
  const { link, store } = JSON.parse(fixture("web/version-1.json").toString());
  await page.addInitScript((entries) => Object.assign(localStorage, entries), store);
  await visit(page);
  await sees(page, "best 42");
  await page.goto(`/${link}`);
  await sees(page, "shared");
});

for (const [reason, name] of [["full", "QuotaExceededError"], ["blocked", "SecurityError"]] as const) {
  test(`a store that is ${reason} is told of, and the page goes on`, async ({ page }) => {
    await page.addInitScript((error) => {
      const refuse = (): never => {
        throw new DOMException("", error);
      };
      Storage.prototype.setItem = refuse;
      if (error === "SecurityError") {
        Object.defineProperty(window, "localStorage", { get: refuse });
      }
    }, name);
    await visit(page);
    await run(page, "10 PRINT 6*7");
    await expect(page.getByRole("alert")).toContainText(`store is ${reason}`);
    await sees(page, "42");
    await button(page, "Salvo").click();
    await expect(editor(page)).toHaveText("10 PRINT 6*7");
  });
}

test("a link carries the listing to another browser, and only ever as text", async ({ page, browser }) => {
  const markup = "<img src=x onerror=document.title=1>";
  const text = `# ${markup}\n# ${markup}\n10 PRINT "${markup}£": PRINT xxx`;
  await visit(page);
  await write(page, text);
  await page.getByLabel("The program's name").fill(markup);
  await button(page, "Share").click();
  const friend = await browser.newPage();
  await visit(friend, await page.getByLabel("The link").inputValue());
  await expect(friend.getByRole("log")).toContainText(`${markup}£`);
  await expect(friend.locator(".instructions summary")).toHaveText(markup);
  await expect(friend.locator("img[src=x]")).toHaveCount(0);
  await friend.close();
});

test("a damaged or oversized link gets a clear message, and the draft stays", async ({ page }) => {
  await visit(page);
  await write(page, "10 REM mine");
  const good = linkTo(JSON.stringify({ name: "a", text: "10 PRINT 1" }));
  for (const [link, message] of [
    [good.slice(0, -6), "damaged"],
    [linkTo(" ".repeat(50_000_000)), "too big"],
    [linkTo('{"name":1}'), "damaged"],
    [`/#v1.${"A".repeat(300_000)}`, "too big"],
    ["/#v1.%%%", "damaged"],
    ["/#v2.abc", "later version"],
  ] as const) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(editor(page)).toHaveText("10 REM mine");
  }
});
