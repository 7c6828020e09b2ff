// The buttons, the menu, the keys and gamepads.

import { expect, test } from "@playwright/test";
import { button, download, editor, entry, menu, notices, problems, run, screen, sees, spectrum, status, visit, write } from "./person";

test("every page of the menu is HTML, and offers only what works here", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page);
  await run(page, '10 INPUT LINE a$: PRINT a$;" ";PEEK 40000: GO TO 10');
  await page.keyboard.press("F2");
  for (const name of ["Quick saves", "Machine", "Tape", "BASIC", "Controls", "Picture and sound"]) {
    await expect(page.getByRole("dialog", { name: "Menu" })).not.toContainText(/Quit|Recent files/);
    await entry(page, name).click();
    await expect(page.getByRole("dialog", { name })).not.toContainText(/Show the paper|F11|F12/);
    await page.keyboard.press("Escape");
    await expect(entry(page, name)).toBeFocused();
  }
  await entry(page, "Picture and sound").click();
  await button(page, "Volume: next").click();
  await expect(page.getByRole("dialog")).toContainText("8");
  await entry(page, "Full screen").click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await button(page, "Full screen").click();

  await menu(page, "Machine", "POKE");
  await page.getByLabel("Address and value").fill("1,1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("RAM is from");
  await page.getByLabel("Address and value").fill("40000,9");
  await page.keyboard.press("Enter");
  await expect(spectrum(page)).toBeFocused();
  for (const [text, paste] of [["one", () => menu(page, "BASIC", "Paste")], ["two", () => page.keyboard.press("Shift+Insert")], ["six", () => page.keyboard.press("Control+v")]] as const) {
    await page.evaluate((each) => navigator.clipboard.writeText(`${each}\n`), text);
    await paste();
    await sees(page, `${text} 9`);
  }
  await page.evaluate(() => navigator.clipboard.writeText('10 PRINT "pasted"\n20 STOP'));
  await page.keyboard.press("Control+v");
  await entry(page, "Replace the program").click();
  await expect(editor(page)).toContainText("pasted");
  await page.keyboard.press("F1");
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("SCREEN$");
  await page.keyboard.press("Escape");
  await menu(page, "Back to an autosave");
  await expect(page.getByRole("dialog", { name: "Programs" })).toContainText("welcome");
});

test("Pause, Rewind and Stop work, even on machine code", async ({ page }) => {
  await visit(page);
  await run(page, '10 PRINT "before": INPUT a: CLS : PRINT "after"\n20 GO TO 20');
  await page.keyboard.type("1\n");
  await sees(page, "after");
  await button(page, "Pause").click();
  await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Rewind").hover();
  await page.mouse.down();
  await expect(screen(page)).not.toContainText("after");
  await page.mouse.up();
  await run(page, '10 PRINT "loop"\n20 GO TO 20');
  await sees(page, "loop");
  await button(page, "Stop").click();
  await expect(status(page)).toContainText("BREAK");
  await run(page, '10 PRINT "code": POKE 40000,243: POKE 40001,24: POKE 40002,254: RANDOMIZE USR 40000');
  await sees(page, "code");
  await page.waitForTimeout(300);
  await button(page, "Stop").click();
  await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", "true");
  await button(page, "New").click();
  await expect(screen(page)).not.toContainText("code");
  await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", "false");
});

test("the keys stay with the game after a click on a control, and with the editor after an error", async ({ page }) => {
  await visit(page);
  await run(page, '10 INPUT a: PRINT "got ";a: GO TO 10');
  const clicks = [() => button(page, "Sound").click(), () => button(page, "Keys").click(), () => download(page, "Screenshot"), () => page.locator("h1").click()];
  for (const [index, click] of clicks.entries()) {
    await click();
    await page.keyboard.type(`${index}\n`);
    await sees(page, `got ${index}`);
  }
  await page.keyboard.press("Tab");
  await expect(editor(page)).toBeFocused();
  await write(page, "10 PRNT 1");
  await button(page, "Run").click();
  await expect(notices(page)).toContainText("line 10");
  await expect(editor(page)).toBeFocused();
  await write(page, "10 PRINT 1");
  await expect(problems(page)).toContainText("No problems");
  await expect(notices(page)).toBeEmpty();
});

test("every control can be reached by keyboard alone", async ({ page }) => {
  await visit(page);
  const reached = new Set<string>();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Shift+Tab");
    reached.add(await page.evaluate(() => document.activeElement?.ariaLabel || document.activeElement?.id || ""));
  }
  expect([...reached]).toEqual(expect.arrayContaining(["battleships", "download", "Listing", "Run", "Rewind", "Menu"]));
});

test("a dead key types its sign, however the system reports it", async ({ page }) => {
  await visit(page);
  await run(page, '10 INPUT LINE a$: PRINT "<";a$;">": GO TO 10');
  const session = await page.context().newCDPSession(page);
  for (const [accent, next, composed, typed] of [["^", " ", "^", "<2^>"], ["^", "3", "³", "<2^3>"], ["^", "4", "^4", "<2^4>"], ['"', " ", '"', '<2">'], ['"', "a", "ä", '<2"a>']] as const) {
    await page.keyboard.press("2");
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Dead", code: "Backquote" });
    await session.send("Input.imeSetComposition", { text: accent, selectionStart: 1, selectionEnd: 1 });
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: next, code: "Space" });
    await session.send("Input.insertText", { text: composed });
    await page.keyboard.press("Enter");
    await sees(page, typed);
  }
});

test("a gamepad steers and works the menu, and Tab can be fire", async ({ page }) => {
  const press = (index: number): Promise<unknown> =>
    page.evaluate((down) => {
      const buttons = Array.from({ length: 16 }, (_, each) => ({ pressed: each === down }));
      Object.assign(navigator, { getGamepads: () => [null, { axes: [0, 0], buttons }] });
      dispatchEvent(new Event("gamepadconnected"));
    }, index);
  await visit(page);
  await run(page, '10 PRINT AT 0,0;"pushed ";IN 31;"  ": GO TO 10');
  await press(12);
  await sees(page, "pushed 8");
  await press(9);
  await expect(entry(page, "Leave the menu")).toBeFocused();
  await press(13);
  await expect(entry(page, "Open a file")).toBeFocused();
  await press(-1);
  await entry(page, "Controls").click();
  await button(page, "Arrows and Tab: next").click();
  await expect(page.getByRole("dialog")).not.toContainText("no joystick");
  await button(page, "Close").click();
  await sees(page, "pushed 0");
  await page.keyboard.down("Tab");
  await sees(page, "pushed 16");
});

test("the wheel scrolls the debugger's variables", async ({ page }) => {
  await visit(page);
  await run(page, `10 ${[..."abcdefghijklmnopqrstuvwxyz"].map((name) => `LET ${name}=1: LET ${name}a=2`).join(": ")}: PRINT "set"`);
  await expect(status(page)).toContainText("0 OK");
  await page.keyboard.press("F4");
  const { x, y, width, height } = (await page.locator("canvas").boundingBox())!;
  await page.mouse.move(x + width * 0.85, y + height * 0.75);
  await page.waitForTimeout(500);
  const dots = (): Promise<string> => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")!.getImageData(canvas.width * 0.51, canvas.height * 0.6, canvas.width * 0.3, canvas.height * 0.3).data.reduce((sum, each) => (sum * 31 + each) % 1e9).toString());
  const before = await dots();
  await page.mouse.wheel(0, 360);
  await expect.poll(dots).not.toBe(before);
});
