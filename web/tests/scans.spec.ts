// Listings from pictures. Those in the ROM's font are our own printouts.

import { type Locator, type Page, expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { type NamedBytes, button, choose, desktop, download, drop, editor, file, fixture, nameBox, notices, open, reload, sees, shared, visit, write } from "./person";

/** The lines that define its UDGs are not printed, so the reader cannot know them. */
function printout(name: string, lines: string): NamedBytes {
  const start = '1 FOR i=0 TO 7: POKE USR "a"+i,85*(1+i-2*INT (i/2)): POKE USR "b"+i,129+i*i: NEXT i: LLIST 2: STOP\n';
  const { read } = desktop(`run ${name}.bas --printer ${name}`, [file(`${name}.bas`, `#notation zmakebas\n${start}${lines}`)]);
  return { ...read(`${name}/${name}-001.png`), name: `${name}.png` };
}

const picture = (name: string): NamedBytes => file(name, fixture(`pictures/${name}`));
const strip = (page: Page): Locator => page.getByRole("img", { name: "This line in the picture" });
const selected = (page: Page): Promise<string> => page.evaluate(() => String(getSelection()));
const text = async (page: Page): Promise<string> => (await download(page, "Listing")).bytes.toString();

/** How far down its picture the strip starts, in the strip's own heights. */
function depth(page: Page): Promise<number> {
  return strip(page).locator("i").evaluate((image) => -Number.parseFloat(image.style.top) / 100);
}

test("a dropped page runs, as the desktop reads it, and only then is the reader fetched", async ({ page }) => {
  const asked: string[] = [];
  page.context().on("request", (request) => request.url().startsWith("http") && asked.push(`${request.method()} ${new URL(request.url()).pathname}`));
  await visit(page);
  await sees(page, "Change me");
  expect(asked.splice(0).join()).not.toContain("reader");
  await drop(page, picture("page.jpg"));
  await sees(page, "What a night");
  expect(asked.toSorted()).toEqual(["GET /reader.js", "GET /reader.wasm.xz"]);
  expect(await text(page)).toBe(desktop("read page.jpg -o page.bas", [picture("page.jpg")]).read("page.bas").bytes.toString());
  expect((await shared(page)).length).toBeLessThan(1000);
});

test("the strip follows the caret, even to a line whose number has been changed, and is there after a reload", async ({ page }) => {
  await visit(page);
  await open(page, printout("three", '10 PRINT "one"\n20 PRINT "two"\n30 PRINT "three"\n'));
  await sees(page, "three");
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await expect.poll(() => depth(page)).toBeCloseTo(-0.25, 1);
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => depth(page)).toBeCloseTo(0.25, 1);
  await page.keyboard.press("Delete");
  await page.keyboard.type("15");
  await expect(editor(page)).toContainText("150 PRINT");
  expect(await depth(page)).toBeCloseTo(0.25, 1);
  await page.keyboard.press("End");
  await page.keyboard.type("\nCLS");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("25 CLS");
  await expect(page.locator(".cm-line")).toHaveText(['10 PRINT "one"', '150 PRINT "two"', "25 CLS", '30 PRINT "three"', ""]);
  await reload(page);
  await editor(page).getByText('"three"').click();
  await expect.poll(() => depth(page)).toBeCloseTo(0.75, 1);
  await button(page, "Picture").click();
  await expect(strip(page)).toBeHidden();
  await button(page, "New").click();
  await expect(button(page, "Picture")).toBeHidden();
});

test("one key goes from doubt to doubt, and a correction offers the shapes like it and no others", async ({ page }) => {
  await visit(page);
  await open(page, printout("udgs", '10 PRINT "one \\a two \\b"\n20 PRINT "three \\a\\b\\a"\n30 PRINT "last \\a"\n'));
  await expect(page.locator("#doubt-count")).toHaveText("6 doubts");
  await page.keyboard.press("F8");
  expect(await selected(page)).toBe("□");
  await page.keyboard.type("\\a");
  await expect(page.locator("#doubt-count")).toHaveText("5 doubts");
  await button(page, "Change 3 more like □ to \\a").click();
  await page.getByRole("checkbox", { name: "Line 30" }).uncheck();
  await button(page, "Change them to \\a").click();
  await expect(page.locator("#doubt-count")).toHaveText("3 doubts");
  for (const typed of ["x", "y", "z"]) {
    await page.keyboard.press("F8");
    await page.keyboard.type(typed);
  }
  await sees(page, "last z");
  expect((await text(page)).replace(/^#notation.*\n/, "")).toBe('10 PRINT "one \\a two x"\n20 PRINT "three \\ay\\a"\n30 PRINT "last z"\n');
});

test("a listing that the desktop has read is settled with the same keys, and Undo brings a mark back", async ({ page }) => {
  await visit(page);
  await write(page, "#doubt ATA 1«8 or 6»,5,7\n#doubt A 18,«5 or 3»,7\n10 DATA 18,5,7\n#unread 2O PRINT\n");
  await expect(editor(page).locator(".doubt-mark")).toHaveCount(2);
  await page.keyboard.press("F8");
  await page.keyboard.type("6");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page).locator(".doubt-mark")).toHaveCount(2);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("F8");
  await page.keyboard.type("9");
  await page.keyboard.press("F8");
  expect(await selected(page)).toBe("5");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  expect(await selected(page)).toBe("#unread ");
  await page.keyboard.press("Delete");
  expect(await text(page)).toBe("10 DATA 19,5,7\n2O PRINT\n");
});

test("a key too many loses nothing", async ({ page }) => {
  await visit(page);
  await write(page, "#doubt TA 25«4 or 1»,30\n10 DATA 254,30");
  await expect(editor(page).locator(".doubt-mark")).toHaveCount(1);
  for (const key of ["Home", "Backspace", "F8", "Enter", "Enter"]) {
    await page.keyboard.press(key);
  }
  expect(await text(page)).toBe("10 DATA 254,30\n");
});

test("F8 does not go back to what has been corrected, however slow the analysis is", async ({ page }) => {
  await visit(page);
  await write(page, '#doubt "a«□»"\n10 PRINT "a□"\n#doubt "b«□»"\n20 PRINT "b□"\n30 GO FROM 10');
  await expect(editor(page).locator(".doubt-mark")).toHaveCount(2);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  for (const key of ["ControlOrMeta+Home", "F8", "x", "ControlOrMeta+Home", "F8"]) {
    await page.keyboard.press(key);
  }
  expect(await selected(page)).toBe("□");
  await page.keyboard.press("F8");
  await expect(page.locator(".cm-activeLine")).toHaveText("30 GO FROM 10");
  for (const key of ["F8", "y", "ControlOrMeta+Home", "F8"]) {
    await page.keyboard.press(key);
  }
  expect(await selected(page)).toBe("");
  await expect(page.locator(".cm-line")).toHaveText(['10 PRINT "ax"', '20 PRINT "by"', "30 GO FROM 10"]);
});

test("pages come in the order of their names, by pasting, and one at a time from a camera", async ({ page }) => {
  const [first, second] = [printout("page9", '10 PRINT "first"\n20 PRINT "page"\n'), printout("page10", '30 PRINT "second"\n40 PRINT "page"\n')];
  await visit(page);
  await open(page, second, first);
  await sees(page, /first\s+page\s+second/);
  await button(page, "New").click();
  await editor(page).evaluate((target, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, [...first.bytes]);
  await expect(nameBox(page)).toHaveValue("image");
  await choose(page, button(page, "Add a page"), second);
  await expect(page.locator("#chooser")).toHaveAttribute("capture", "environment");
  await sees(page, /first\s+page\s+second/);
  await choose(page, button(page, "Add a page"), second);
  await expect(notices(page)).toContainText("most of its line numbers already");
  await button(page, "See it all").click();
  await expect(page.getByRole("img", { name: "Picture 2" }).locator("mark")).toHaveCount(2);
});

test("a picture that is of no use says why, and the program stays", async ({ page }) => {
  const blank = PNG.sync.write(new PNG({ width: 300, height: 200 }));
  await visit(page);
  await page.route("**/reader.wasm.xz", (route) => route.abort(), { times: 1 });
  await open(page, picture("side.tif"));
  await expect(notices(page)).toContainText("could not be downloaded");
  await open(page, file("blank.png", blank));
  await expect(notices(page)).toContainText("blank.png: no listing was found");
  await open(page, file("cut.jpg", picture("page.jpg").bytes.subarray(0, 100)));
  await expect(notices(page)).toContainText("cut.jpg: the picture cannot be read");
  await expect(nameBox(page)).toHaveValue("welcome");
  await open(page, picture("side.tif"));
  await expect(strip(page)).toBeVisible();
  await expect(notices(page)).toBeEmpty();
});
