// Typing in a long listing.

import { type Page, expect, test } from "@playwright/test";
import { button, editor, problems, run, screen, sees, spectrum, status, visit, write } from "./person";

const FILLER = Array.from({ length: 200 }, (_, index) => `${100 + index} REM filler`).join("\n");

function lines(page: Page): ReturnType<Page["locator"]> {
  return page.locator(".cm-line");
}

test("a listing is coloured, checked and run as it is typed", async ({ page }) => {
  await visit(page);
  await write(page, '10 LET ink=6: PRINT "£";ink*7: PRNT');
  await expect(page.locator(".is-variable").first()).toHaveText("ink");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("PRNT");
  await expect(problems(page)).toContainText(/Line 10: .*did you mean PRINT/);
  await button(page, "Change to PRINT").click();
  await sees(page, "£42");
  await write(page, "10 LET fuel=9\n20 LET fue1=fuel-1\n30 PRINT fuel: GO TO 20");
  await button(page, "Change to fuel").click();
  await expect(lines(page).nth(1)).toHaveText("20 LET fuel=fuel-1");
  await button(page, "Battleships").click();
  await button(page, "Write").click();
  await expect(problems(page)).toContainText(/No problems.* \d{4} bytes/);
});

test("a report marks its statement, until that is mended", async ({ page }) => {
  await visit(page);
  await run(page, "# 😀\n10 DIM t(3): LET i=4: PRINT t(i): STOP");
  await expect(status(page)).toContainText("a subscript is 4");
  expect((await page.locator(".report").allTextContents()).join("")).toBe("PRINT t(i)");
  await write(page, '10 PRINT "mended"');
  await sees(page, "mended");
  await expect(page.locator(".report")).toHaveCount(0);
  await expect(status(page)).not.toContainText("subscript");
});

test("running as it is typed moves nothing, piles up no paper, and eats no answer", async ({ page }) => {
  await visit(page);
  await write(page, `10 LPRINT "x": PRINT 1/0\n${FILLER}\n900 REM `);
  await expect(status(page)).toContainText("Number too big");
  const place = await lines(page).last().boundingBox();
  await page.keyboard.type("more");
  await page.waitForTimeout(1200);
  await expect(page.getByRole("button", { name: "A printout" })).toHaveCount(1);
  await page.keyboard.type("\n910 PRNT 1");
  await expect(problems(page)).toContainText("Line 910");
  await expect(lines(page).last()).toHaveText("910 PRNT 1");
  await expect(lines(page).last()).toBeInViewport({ ratio: 0.9 });
  expect(Math.abs((await lines(page).last().boundingBox())!.y - place!.y)).toBeLessThan(place!.height * 1.5);

  await write(page, '10 INPUT a$: PRINT "<";a$;">"');
  await spectrum(page).click();
  await page.keyboard.type("a slow answer\n", { delay: 70 });
  await sees(page, "<a slow answer>");
});

test("completion takes only the keys that are meant for it", async ({ page }) => {
  await visit(page);
  await write(page, "10 ");
  await page.keyboard.type("pri");
  await page.keyboard.press("Tab");
  await page.keyboard.type(' "hi"');
  await expect(lines(page)).toHaveText(['10 PRINT "hi"']);
  for (const word of ["CLS", "CL"]) {
    await write(page, "10 REM\n20 ");
    await page.keyboard.type(word);
    await page.waitForTimeout(300);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await expect(lines(page).last()).toHaveText(`20 ${word}`);
  }
  await write(page, "10 go t");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["GO TO"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(lines(page)).toHaveText(["10 GO TO"]);
});

test("the next line number is offered, and is never forced", async ({ page }) => {
  await visit(page);
  await button(page, "New").click();
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type("CLS\nCLS\n40 CLS\n");
  await page.keyboard.press("Tab");
  await expect(lines(page)).toHaveText(["10 CLS", "20 CLS", "40 CLS", "50 "]);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("End");
  await page.keyboard.type("\nSTOP");
  await expect(lines(page).nth(1)).toHaveText("15 STOP");
  for (const before of ["@start: CLS", "10 PRINT 1;\\", "9999 CLS"]) {
    await write(page, before);
    await page.keyboard.type("\nPI");
    await expect(lines(page)).toHaveText([before, "PI"]);
  }
});

test("the palette says what each character is, and enters it in the listing's own notation", async ({ page }) => {
  await visit(page);
  await button(page, "Palette").click();
  for (const first of ["1 REM", '1 LET b$="{INK 2}"', '1 LET b$="\\#065"']) {
    await write(page, `${first}\n5 LET a$="": PRINT "${first.length}:";: FOR i=1 TO LEN a$: PRINT CODE a$(i);" ";: NEXT i`);
    await page.keyboard.press("Home");
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.press("ArrowDown");
    for (let column = 0; column < '5 LET a$="'.length; column++) {
      await page.keyboard.press("ArrowRight");
    }
    for (const name of [/^Block: top right\./, /^Block: empty/, /graphic B\./, /^INK 2: red/]) {
      await page.getByRole("button", { name }).click();
    }
    await expect(page.locator("#palette p")).toContainText("INK 2: red");
    await expect(screen(page)).toContainText(`${first.length}:129 128 145 16 2`);
  }
});

test("the manual is one click away, and its links lead somewhere", async ({ page, context }) => {
  await visit(page);
  const [manual] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Manual" }).click()]);
  await expect(manual.getByRole("heading", { name: "In a browser" })).toBeVisible();
  for (const address of new Set(await manual.locator("a, img").evaluateAll((all) => all.map((each) => Object(each).href ?? Object(each).src)))) {
    expect((await context.request.get(address)).ok(), address).toBe(true);
  }
});

test("an edit keeps the writer's place, with the same random numbers, and Run starts afresh", async ({ page }) => {
  const walk = (word: string): string => `10 RANDOMIZE: LET x=0: LET r=INT (RND*9000)\n20 PRINT AT 0,0;"${word} ";x;" of ";r;"."\n30 PAUSE 0: IF INKEY$="p" THEN LET x=x+1\n40 GO TO 20\n`;
  await visit(page);
  await run(page, walk("step"));
  for (const step of [0, 1, 2]) {
    await sees(page, `step ${step} of`);
    await page.keyboard.press("p");
  }
  await sees(page, /step 3 of \d+\./);
  const [place] = /3 of \d+\./.exec((await screen(page).textContent()) ?? "") ?? [];
  for (const word of ["pace", "move"]) {
    await write(page, walk(word));
    await sees(page, `${word} ${place}`);
  }
  await expect(status(page)).toContainText("Run starts afresh");
  await button(page, "Run").click();
  await sees(page, "move 0 of");
});
