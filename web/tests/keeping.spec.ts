// Nothing is lost: games, drafts, saves and settings, and what earlier versions stored.

import { type Page, expect, test } from "@playwright/test";
import { button, downloaded, editor, file, fixture, isAutosaved, nameBox, notices, open, reload, run, screen, sees, spectrum, status, visit, write } from "./person";

const RELEASED = JSON.parse(fixture("released/8be3244/local-storage.json").toString());

async function listed(page: Page, list: string): Promise<string[]> {
  await button(page, "Programs").click();
  const names = await page.getByRole("list", { name: list }).locator("b").allTextContents();
  await button(page, "Close").click();
  return names;
}

/** Puts them there before the page's first visit. */
async function fillLocalStorage(page: Page, entries: object): Promise<void> {
  await page.goto("/manual/web.html");
  await page.evaluate((all) => Object.assign(localStorage, all), entries);
}

/** Until `sessionStorage.isFull` is "no". */
async function fillStore(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (sessionStorage.isFull !== "no") {
        throw new DOMException("", "QuotaExceededError");
      }
      return put.apply(this, values);
    };
  });
}

test("a game outlasts a reload, a closed tab, a second click, an edit and another program", async ({ page, context }) => {
  await visit(page, "/?speed=max");
  await button(page, "Battleships").click();
  await sees(page, "POSITION");
  await page.keyboard.type("b2\nc4\n");
  await sees(page, "DIRECTION");
  const isAtDirection = (tab: Page): Promise<void> => sees(tab, "DIRECTION");
  await isAutosaved(page);
  await reload(page);
  await isAtDirection(page);
  await page.close();

  const tab = await context.newPage();
  await visit(tab);
  await isAtDirection(tab);
  await expect(tab.locator(".instructions")).toContainText("BATTLESHIPS");
  await button(tab, "Salvo").click();
  await expect(screen(tab)).not.toContainText("CPU");
  await button(tab, "Battleships").click();
  await isAtDirection(tab);
  await button(tab, "Battleships").click();
  await button(tab, "Write").click();
  await tab.keyboard.type(" ");
  await expect(notices(tab)).toContainText("Your game goes on");
  await isAtDirection(tab);
  await button(tab, "Run").click();
  await sees(tab, "POSITION");
  await button(tab, "Programs").click();
  await tab.getByRole("button", { name: "Go back to battleships" }).last().click();
  await isAtDirection(tab);
});

test("a game is one game however often it is reloaded, and its printouts stay", async ({ page }) => {
  await visit(page, "/?speed=max");
  await open(page, file("diary.bas", '10 INPUT a$: PRINT "got ";a$: LPRINT a$: GO TO 10'));
  await button(page, "Play").click();
  const printouts = page.getByRole("button", { name: "A printout" });
  for (const [index, word] of ["one", "two", "three"].entries()) {
    await spectrum(page).focus();
    await page.keyboard.type(`${word}\n`);
    await sees(page, `got ${word}`);
    await expect(printouts).toHaveCount(index + 1);
    await isAutosaved(page);
    await reload(page);
    await sees(page, `got ${word}`);
  }
  await expect(printouts).toHaveCount(3);
  await button(page, "Programs").click();
  await expect(page.getByRole("button", { name: "Go back to diary" })).toHaveCount(1);
});

test("the player chooses among a game's own saves", async ({ page }) => {
  await visit(page, "/?speed=max");
  await open(page, file("game.tap", fixture("tapes/own-save.tap")));
  for (const word of ["save", "load"]) {
    await isAutosaved(page);
    await page.keyboard.type(`${word}\n`);
    await sees(page, "0 OK");
    await button(page, "Run").click();
    await expect(screen(page)).not.toContainText("0 OK");
  }
  await page.keyboard.type("save\n");
  await sees(page, "0 OK");
  await button(page, "Run").click();
  await expect(screen(page)).not.toContainText("0 OK");
  await page.keyboard.type("load\n");
  await page.getByRole("dialog").getByText("game-001.tap").click();
  await expect(status(page)).toContainText("game-001.tap");
});

test("Ctrl and a key that closes the tab asks first", async ({ page }) => {
  await visit(page);
  await spectrum(page).click();
  await page.keyboard.down("Control");
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();
});

test("two tabs share a draft without moving the caret or losing Undo, and both see it deleted", async ({ page, context }) => {
  await visit(page);
  await write(page, "10 REM a\n20 REM b");
  const second = await context.newPage();
  await visit(second);
  await editor(second).focus();
  await second.keyboard.insertText("5 CLS\n");
  await expect(page.locator(".cm-line")).toHaveCount(3);
  await page.keyboard.type("c");
  await expect(second.locator(".cm-line")).toHaveText(["5 CLS", "10 REM a", "20 REM bc"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page)).not.toContainText("bc");
  await expect(editor(page)).toContainText("5 CLS");
  second.on("dialog", (question) => question.accept());
  await button(second, "Programs").click();
  await button(second, "Delete welcome").click();
  await expect(notices(page)).toContainText("deleted in another tab");
  await expect(editor(page)).toHaveText("");
});

test("drafts and saves each have a name of their own, and the switches are remembered", async ({ page }) => {
  await page.addInitScript(() => Object.assign(navigator.storage, { persist: async () => (sessionStorage.hasAsked = true) }));
  await visit(page, "/?speed=max");
  await page.getByLabel("Run as I type").uncheck();
  await button(page, "Sound").click();
  for (const text of ["10 REM one", "10 REM two", '10 DIM s(1): LET s(1)=42: SAVE "best" DATA s()']) {
    await button(page, "New").click();
    await expect(editor(page)).toHaveText("");
    await write(page, text);
  }
  for (let visits = 0; visits < 2; visits++) {
    await button(page, "Run").click();
    await sees(page, "press any key");
    await page.keyboard.press("a");
    await expect(status(page)).toContainText("0 OK");
    await isAutosaved(page);
    await reload(page);
  }
  await run(page, '10 LOAD "best" DATA s(): PRINT "best ";s(1)');
  await sees(page, "best 42");
  expect(await listed(page, "Programs")).toEqual(["untitled 3", "untitled 2", "untitled", "welcome"]);
  expect(await listed(page, "Saves")).toEqual(["untitled 3-002.tap", "untitled 3-001.tap"]);
  await expect(page.getByLabel("Run as I type")).not.toBeChecked();
  await expect(button(page, "Sound")).toHaveAttribute("aria-pressed", "false");
  expect(await page.evaluate(() => sessionStorage.hasAsked)).toBe("true");
});

test("what was released still opens, and all of it moves to another browser as one file", async ({ page, browser }) => {
  const hasEverything = async (tab: Page): Promise<void> => {
    await expect(nameBox(tab)).toHaveValue("keeper");
    await button(tab, "Quick load").click();
    await tab.keyboard.type("17\n");
    await sees(tab, "2000");
    await open(tab, file("keeper.bas", fixture("released/8be3244/keeper.bas")));
    await sees(tab, "1983");
  };
  await fillLocalStorage(page, { ...RELEASED, "typein.1.draft.1": "damaged" });
  await visit(page);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["typein.1.draft.1"]);
  await reload(page);
  await button(page, "Programs").click();
  const everything = await downloaded(page, button(page, "Download everything"));
  await button(page, "Close").click();
  await hasEverything(page);

  const other = await browser.newPage();
  await visit(other, `/${fixture("released/8be3244/link.txt").toString().trim()}`);
  await expect(editor(other)).toContainText('PRINT "£5 \\a"');
  await open(other, file("cut.json", everything.bytes.subarray(0, 200)));
  await expect(notices(other)).toContainText("backup is damaged");
  for (let times = 0; times < 2; times++) {
    await open(other, everything);
    await expect(notices(other)).toContainText("is now in Programs");
  }
  expect(await listed(other, "Programs")).toEqual(["keeper", "keeper"]);
  await button(other, "Programs").click();
  await other.getByRole("button", { name: "keeper edited" }).click();
  await hasEverything(other);
  await other.close();
});

test("a move from local storage that fails deletes nothing, and is made again", async ({ page }) => {
  const { link, store } = JSON.parse(fixture("web/version-1.json").toString());
  await fillLocalStorage(page, store);
  await fillStore(page);
  page.on("dialog", (question) => question.accept());
  await visit(page);
  await sees(page, "best 42");
  await expect(notices(page)).toContainText("store is full");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(store);
  await page.evaluate(() => (sessionStorage.isFull = "no"));
  await reload(page);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await sees(page, "best 42");
  await page.goto(`/${link}`);
  await sees(page, "shared");
});

test("what a full store refuses is marked, and is kept once there is room", async ({ page }) => {
  await fillStore(page);
  await visit(page);
  await write(page, "10 REM precious");
  await expect(notices(page)).toContainText("store is full");
  await button(page, "New").click();
  await button(page, "Programs").click();
  await expect(page.getByRole("dialog")).toContainText("not kept");
  await button(page, "Close").click();
  await page.evaluate(() => (sessionStorage.isFull = "no"));
  await write(page, "10 REM another");
  await expect(notices(page)).toBeEmpty();
  await reload(page);
  await button(page, "Programs").click();
  await page.getByRole("button", { name: "welcome edited" }).click();
  await expect(editor(page)).toHaveText("10 REM precious");
});

test("a store that is blocked is told of, and the page goes on", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  });
  await visit(page);
  await run(page, "10 PRINT 6*7");
  await expect(notices(page)).toContainText("store is blocked");
  await sees(page, "42");
});

test("forty large saves are all kept", async ({ page }) => {
  await visit(page, "/?speed=max");
  await run(page, '10 INPUT n: FOR i=1 TO n: POKE 23736,181: SAVE "big" CODE 0,65000: NEXT i: PRINT "all saved"');
  await page.keyboard.type("40\n");
  await expect(screen(page)).toContainText("all saved", { timeout: 60_000 });
  await isAutosaved(page);
  await reload(page);
  expect(await listed(page, "Saves")).toHaveLength(40);
});
