// One program is open, however it came, and each download of it works in the desktop program.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { hearsMiddleC, listenTo } from "./ears";
import {
  button, choose, desktop, download, drop, editor, entry, file, fixture, isAutosaved, linkTo, menu, nameBox, notices, open, problems,
  reload, run, screen, sees, shared, spectrum, status, tape, visit, write,
} from "./person";

test("with a tape open, the link and every download are that tape, and never the draft", async ({ page }) => {
  await visit(page);
  await write(page, '10 PRINT "private"');
  const game = tape("game.tap", '10 INPUT n: PRINT "taped";n');
  await open(page, game);
  await expect(nameBox(page)).toHaveValue("game");
  await expect(editor(page)).toBeHidden();
  await sees(page, "Program");
  await page.keyboard.type("7\n");
  await sees(page, "taped7");
  await open(page, file("bad.z80", "no"));
  await expect(notices(page)).toContainText("cannot use bad.z80");
  await nameBox(page).fill("Jack's café 1.5");
  await nameBox(page).press("Enter");
  expect(await download(page, "Tape")).toEqual({ name: "Jack's café 1.5.tap", bytes: game.bytes });
  expect((await download(page, "Listing")).bytes.toString()).toContain("taped");
  await sees(page, "taped7");

  const link = await shared(page);
  await button(page, "New").click();
  await expect(notices(page)).toBeEmpty();
  await page.goto(`${link}).`);
  await expect(nameBox(page)).toHaveValue("Jack's café 1.5");
  await expect(editor(page)).toBeHidden();
  await button(page, "Write").click();
  await expect(editor(page)).toContainText("taped");
});

for (const format of ["tap", "tzx"]) {
  test(`the BASIC of a .${format} is edited, and its loader and code are kept`, async ({ page }) => {
    const parts = [file("code.bin", Buffer.from([1, 42, 0, 201])), file("main.bas", '10 PRINT "the code gives ";USR 40000: REM the longest program of the two on this tape, by a good way')];
    await visit(page);
    await open(page, desktop(`build -o both.${format} code.bin@40000 main.bas`, parts).read(`both.${format}`));
    await sees(page, "the code gives 42");
    await button(page, "Write").click();
    await expect(page.getByLabel("Program on the tape").getByRole("option")).toHaveCount(2);
    await run(page, '#autostart 10\n10 PRINT "twice is ";2*USR 40000');
    await sees(page, "twice is 84");
    expect(desktop(`run both.${format}`, [await download(page, "Tape")]).printed).toContain("twice is 84");
  });
}

test("each download runs in the desktop program, with its dialect and CAPS LOCK, and opens here again", async ({ page }) => {
  await visit(page);
  await open(page, file("old.bas", '10 INPUT A$:PRINT LEFT$(A$,3);2'));
  await expect(notices(page)).toContainText("read as Microsoft BASIC");
  await button(page, "Options").click();
  await page.getByLabel("CAPS LOCK").selectOption("on");
  await button(page, "Run").click();
  await sees(page, "?");
  expect(PNG.sync.read((await download(page, "Screenshot")).bytes).width).toBe(320);
  const files = [await download(page, "Snapshot"), await download(page, "Listing"), await download(page, "Tape")];
  for (const each of files) {
    expect(desktop(`run ${each.name}`, [each], "older\n").printed, each.name).toContain("OLD 2");
    await button(page, "New").click();
    await expect(screen(page)).not.toContainText("?");
    await open(page, each);
    await sees(page, "?");
    await page.keyboard.type("older\n");
    await sees(page, "OLD 2");
  }
});

test("Battleships, chosen from the menu, has its own instructions, and its downloads take small letters", async ({ page }) => {
  await visit(page);
  await button(page, "Salvo").click();
  await menu(page, "Battleships");
  await expect(page.locator(".instructions h2")).toHaveText("BATTLESHIPS");
  for (const kind of ["Listing", "Tape"]) {
    const game = await download(page, kind);
    expect(desktop(`run ${game.name}`, [game], "b2\n").printed, kind).toContain("B2");
  }
});

test("a snapshot's BASIC is edited, and its code is kept", async ({ page }) => {
  await visit(page);
  await run(page, '10 CLEAR 49999: POKE 50000,77: PRINT "poked"');
  await sees(page, "poked");
  await open(page, await download(page, "Snapshot"));
  await expect(editor(page)).toBeHidden();
  await button(page, "Write").click();
  await expect(editor(page)).toContainText("POKE 50000,77");
  await run(page, '10 PRINT "kept ";PEEK 50000');
  await sees(page, "kept 77");
});

test("a tape, a save and cheats are added to a running program", async ({ page }) => {
  await visit(page, "/?speed=max");
  await run(page, '10 LOAD ""');
  await expect(status(page)).toContainText("LOAD is waiting");
  await choose(page, button(page, "Insert a tape"), tape("next.tap", '10 LOAD "" DATA s(): PRINT "score ";s(1)\n20 PRINT AT 9,0;"lives ";PEEK 40000: GO TO 20'));
  await expect(status(page)).toContainText("number array");
  await drop(page, file("scores.tap", Buffer.from("EwAAAWJlc3QgICAgICAIAACTAIAaCgD/AQEAAAAqAADV", "base64")));
  await sees(page, "score 42");
  await drop(page, file("game.pok", "NMany lives\nZ 8 40000 99 0\nY\n"));
  await entry(page, "Many lives").click();
  await button(page, "Close").click();
  await sees(page, "lives 99");
  await expect(nameBox(page)).toHaveValue("welcome");
  page.on("dialog", (question) => question.accept());
  await button(page, "Programs").click();
  await button(page, "Remove next.tap").click();
  await button(page, "Close").click();
  await button(page, "Run").click();
  await expect(status(page)).toContainText("LOAD is waiting for any program");
});

test("files that are dropped together are sides, or are each accounted for", async ({ page }) => {
  await visit(page);
  await drop(page, tape("quest-side-b.tap", '10 PRINT "second side"'), tape("quest-side-a.tap", '10 LOAD ""'));
  await sees(page, "second side");
  await expect(notices(page)).toContainText("quest-side-b.tap is the next tape");
  await drop(page, file("one.bas", '10 PRINT "one"'), file("two.bas", '10 PRINT "two"'), file("three.z80", "no"));
  await sees(page, "one");
  await expect(notices(page)).toContainText(/two.bas is in Programs.*cannot use three.z80/s);
  await drop(page, file("hello.tzx.gz", fixture("tapes/hello.tzx.gz")));
  await sees(page, "hello");
  await expect(nameBox(page)).toHaveValue("hello");
});

test("a quick save belongs to its program, under any name, and in any tab", async ({ page, context }) => {
  await visit(page);
  await button(page, "New").click();
  await run(page, '10 INPUT a: PRINT "first ";a: INPUT a');
  await page.keyboard.type("5\n");
  await sees(page, "first 5");
  const second = await context.newPage();
  await visit(second);
  await page.bringToFront();
  await button(page, "Quick save").click();
  await expect(status(page)).toContainText("Saved in slot 1");
  await nameBox(page).fill("renamed");
  await button(page, "New").click();
  await page.getByLabel("Quick load").click();
  await expect(status(page)).toContainText("Nothing is saved");
  await button(second, "Run").click();
  await expect(screen(second)).not.toContainText("first");
  await second.keyboard.press("F9");
  await sees(second, "first 5");
});

test("no message names an option of the command line, and each goes with its cause", async ({ page }) => {
  await visit(page);
  await write(page, '10 PRINT "bye": END');
  await button(page, "Add #dialect microsoft").click();
  await sees(page, "bye");
  for (const text of ['10 PRINT "{A}"', '10 PRINT "\\{0101}"', '10 PRINT "\\a{INK 2}"', "10 IF a THEN CLS ELSE STOP", "12000 CLS", '10 PRINT "\ufffd"', "#dialect microsoft\n10 LOCATE 1,60"]) {
    await write(page, "10 CLS");
    await expect(problems(page)).toContainText("No problems");
    await write(page, text);
    await expect(problems(page).getByRole("button").first()).toBeVisible();
    await expect(problems(page)).not.toContainText(/--[a-z]/);
  }
  await open(page, file("picture.png", PNG.sync.write(new PNG({ width: 1, height: 1 }))), file("my.rom", Buffer.alloc(16384, "f3af11ff00", "hex")));
  await expect(notices(page)).toContainText("my.rom");
  await expect(notices(page)).not.toContainText(/--[a-z]|typein build/);
  await open(page, file("windows.bas", Buffer.from('10 PRINT "£5 ©"', "latin1")));
  await sees(page, "£5 ©");
  await shared(page);
  await write(page, "10 CLS");
  await expect(notices(page)).toBeEmpty();
});

test("a link carries a listing to another browser, in its view, and only ever as text", async ({ page, browser }) => {
  const markup = "<img src=x onerror=document.title=1>";
  await visit(page);
  await write(page, `# ${markup}\n# ${markup}\n10 PRINT "${markup}£": PRINT xxx`);
  await nameBox(page).fill(markup);
  await nameBox(page).press("Enter");
  const friend = await browser.newPage();
  await visit(friend, await shared(page));
  await expect(friend.getByRole("log")).toContainText(`${markup}£`);
  await expect(editor(friend)).toBeVisible();
  await expect(friend.locator(".instructions h2")).toHaveText(markup);
  await expect(friend.locator("img[src=x]")).toHaveCount(0);
  await open(friend, file("later.bas", '10 PRINT "the file"'));
  await sees(friend, "the file");
  await reload(friend);
  await sees(friend, "the file");
  await friend.close();
});

test("a damaged or oversized link gets a clear message, and the draft stays", async ({ page }) => {
  await visit(page);
  await write(page, "10 REM mine");
  for (const [link, message] of [
    [linkTo(JSON.stringify({ name: "a", text: "10 PRINT 1" })).slice(0, -6), "damaged"],
    [linkTo(" ".repeat(50_000_000)), "too big"],
    [linkTo('{"name":1}'), "damaged"],
    [`/#v1.${"A".repeat(300_000)}`, "too big"],
    [linkTo('{"name":"a","parts":[7],"extras":[]}', 2), "damaged"],
    ["/#v3.abc", "later version"],
  ] as const) {
    await page.goto(link);
    await expect(notices(page)).toContainText(message);
    await expect(editor(page)).toHaveText("10 REM mine");
  }
});

test("an exported page plays offline, with sound, and comes back after a reload", async ({ page, context }) => {
  await visit(page);
  await run(page, '10 INPUT n$: PRINT "</script>";n$: INPUT n$: BEEP 10,0: BEEP 10,0');
  const path = test.info().outputPath("game.html");
  writeFileSync(path, (await download(page, "Export")).bytes);
  await context.setOffline(true);
  await listenTo(page);
  await page.goto(pathToFileURL(path).href);
  await expect(spectrum(page)).toBeFocused();
  await page.keyboard.type("Clive\n");
  await sees(page, "</script>Clive");
  await isAutosaved(page);
  await page.reload();
  await sees(page, "</script>Clive");
  await menu(page);
  await expect(entry(page, "Machine")).toBeVisible();
  await expect(entry(page, "(Salvo|Open a file)")).toHaveCount(0);
  await button(page, "Close").click();
  await page.keyboard.press("Enter");
  await hearsMiddleC(page);
});
