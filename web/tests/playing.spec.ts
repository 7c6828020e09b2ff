// The games, files, sound, time, touch, and a page that is exported.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { type Page, expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { button, downloaded, editor, fixture, open, run, sees, visit } from "./person";

/** Gives the page a way to hear what it plays. */
async function listenTo(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const connect = AudioNode.prototype.connect as (this: AudioNode, to: AudioNode) => AudioNode;
    Object.assign(AudioNode.prototype, {
      connect(this: AudioNode, to: AudioNode) {
        const ear = new AnalyserNode(this.context, { fftSize: 32768 });
        Object.assign(window, { ear });
        connect.call(this, ear);
        return connect.call(this, to);
      },
    });
  });
}

/** Of the last two thirds of a second: the pitch, and the most that a cycle differs from it, as a share. */
function heard(page: Page): Promise<{ hertz: number; unevenness: number }> {
  return page.evaluate(() => {
    const { ear } = window as { ear?: AnalyserNode };
    const samples = new Float32Array(32768);
    ear?.getFloatTimeDomainData(samples);
    const rises = [...samples.keys()].filter((at) => samples[at - 1]! <= 0 && samples[at]! > 0);
    const cycle = (rises.at(-1)! - rises[0]!) / (rises.length - 1);
    const errors = rises.slice(1).map((at, index) => Math.abs(at - rises[index]! - cycle) / cycle);
    return { hertz: (ear?.context.sampleRate ?? 0) / cycle, unevenness: Math.max(...errors) };
  });
}

async function hearsMiddleC(page: Page): Promise<void> {
  await expect(async () => {
    const { hertz, unevenness } = await heard(page);
    expect(Math.abs(hertz - 261.6)).toBeLessThan(1.5);
    expect(unevenness).toBeLessThan(0.02);
  }).toPass({ timeout: 20_000 });
}

/** Opens a game with one click, and types the answers of its reference game. */
async function play(page: Page, game: string, seed: number): Promise<void> {
  await visit(page, `/?seed=${seed}&speed=max`);
  await button(page, game).click();
  await expect(page.locator(".instructions")).toContainText(game, { ignoreCase: true });
  await expect(page.locator("canvas")).toBeFocused();
  await page.keyboard.type(fixture(`${game.toLowerCase()}/seed-${seed}.input`).toString().toLowerCase());
}

test("a reference game of Battleships ends in its exact printout", async ({ page }) => {
  await play(page, "Battleships", 1);
  const { name, bytes } = await downloaded(page, page.getByRole("link", { name: "A printout" }));
  const { data, width, height } = PNG.sync.read(bytes);
  const dots = Buffer.alloc((width * height) / 8);
  dots.forEach((_, at) => {
    dots[at] = [0, 1, 2, 3, 4, 5, 6, 7].reduce((byte, bit) => (byte << 1) | Number(data[(at * 8 + bit) * 4] === 0), 0);
  });
  expect(name).toBe("battleships-001.png");
  expect(Buffer.concat([Buffer.from(`P4\n${width} ${height}\n`), dots]).equals(fixture("battleships/seed-1.pbm"))).toBe(true);
  await expect(page.getByRole("log")).toContainText("YOU SANK THE COMPUTER.");
});

test("Salvo is one click away, and plays to its end", async ({ page }) => {
  await play(page, "Salvo", 3);
  await expect(page.getByRole("log")).toContainText("HAVE WON", { timeout: 90_000 });
});

test("each download opens again, and so do a Microsoft listing and a dropped file", async ({ page }) => {
  await visit(page);
  await run(page, '10 PRINT "first";6*7: PAUSE 0');
  await sees(page, "first42");
  expect(PNG.sync.read((await downloaded(page, button(page, "Screenshot"))).bytes).width).toBe(320);
  const files = [];
  for (const kind of ["Tape", "Snapshot", "Listing"]) {
    files.push(await downloaded(page, button(page, kind)));
  }
  for (const { name, bytes } of files) {
    await open(page, "old.bas", '10 A$="OLDER":PRINT LEFT$(A$,3);2');
    await sees(page, "OLD 2");
    await open(page, name, bytes);
    await sees(page, "first42");
  }
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "hello.tzx.gz"));
    return transfer;
  }, [...fixture("tapes/hello.tzx.gz")]);
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await sees(page, "hello");
  await expect(editor(page)).toContainText("first");
  await open(page, "bad.z80", "no");
  await expect(page.getByRole("status")).toContainText("cannot use bad.z80");
});

test("a note has its pitch, with no gap in it", async ({ page }) => {
  await listenTo(page);
  await visit(page);
  await run(page, "10 BEEP 10,0: GO TO 10");
  await hearsMiddleC(page);
});

test("the Spectrum runs with no help from the display, and a loop leaves the page alive", async ({ page }) => {
  await page.addInitScript(() => Object.assign(window, { requestAnimationFrame: (next: () => void) => setTimeout(next, 3) }));
  await visit(page, "/?speed=max");
  await run(page, '10 POKE 23692,255: PRINT "again": GO TO 10');
  await sees(page, "again");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("status")).toContainText("BREAK");
  await run(page, "10 POKE 40000,243: POKE 40001,24: POKE 40002,254: RANDOMIZE USR 40000");
  await run(page, '10 PRINT "alive"');
  await sees(page, "alive");
});

test("an exported page plays offline, with sound", async ({ page, context }) => {
  await visit(page);
  await run(page, '10 INPUT n$: PRINT "</script>";n$: BEEP 10,0: BEEP 10,0');
  const file = test.info().outputPath("game.html");
  writeFileSync(file, (await downloaded(page, button(page, "Export"))).bytes);
  await context.setOffline(true);
  await listenTo(page);
  await page.goto(pathToFileURL(file).href);
  await expect(page.locator("canvas")).toBeFocused();
  await page.keyboard.type("Clive\n");
  await sees(page, "</script>Clive");
  await hearsMiddleC(page);
});

test("the site is small, and asks nothing of any other", async ({ page, baseURL }) => {
  const site = process.env.SITE!;
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(`${site}/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await visit(page);
  await sees(page, "Change me");
  expect(asked.filter((address) => !address.replace("blob:", "").startsWith(baseURL!) && !address.startsWith("data:"))).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the page fits, and its keyboard and joystick work", async ({ page }) => {
    await visit(page);
    await page.getByText("Joystick", { exact: true }).tap();
    await button(page, "fire").scrollIntoViewIfNeeded();
    await run(page, '10 INPUT a$: PRINT a$\n20 IF IN 31<>16 THEN GO TO 20\n30 PRINT "fired"');
    for (const key of ["CAPS", "H", "I", "SYM", "1", "X", "CAPS", "0", "ENTER"]) {
      await button(page, key).tap();
    }
    await sees(page, "Hi!");
    await button(page, "fire").hover();
    await page.mouse.down();
    await sees(page, "fired");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const legends = page.locator(".keyboard button > *");
    const clipped = await legends.evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent));
    expect(clipped).toEqual([]);
  });
});
