// The site's size, its sound, browsers that lack something, and Firefox.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { type ElementHandle, launch } from "puppeteer-core";
import { hearsMiddleC, listenTo } from "./ears";
import { fixture, notices, run, sees, status, tape, visit } from "./person";

test("a first visit is small, and asks nothing of any other site", async ({ page, baseURL }) => {
  const asked = new Set<string>();
  page.on("request", (request) => asked.add(request.url()));
  await visit(page);
  await sees(page, "Change me");
  const addresses = [...asked].filter((address) => !/^(blob|data):/.test(address));
  expect(addresses.filter((address) => !address.startsWith(baseURL!))).toEqual([]);
  const sizes = addresses.map((address) => gzipSync(readFileSync(process.env.SITE + new URL(address).pathname.replace(/\/$/, "/index.html"))).length);
  const size = sizes.reduce((sum, each) => sum + each);
  console.log(`A first visit takes ${size} bytes with gzip.`);
  expect(size).toBeLessThan(1_500_000);
});

for (const place of ["with an audio thread", "on plain http, which has none"]) {
  test(`a note has its pitch, with no gap in it, ${place}`, async ({ page }) => {
    await listenTo(page);
    await page.addInitScript((isPlain) => {
      Object.assign(navigator, { audioSession: { type: "auto" } });
      return isPlain && Reflect.deleteProperty(BaseAudioContext.prototype, "audioWorklet");
    }, place.includes("http"));
    await visit(page);
    await run(page, "10 BEEP 10,0: GO TO 10");
    await hearsMiddleC(page);
    expect(await page.evaluate(() => Object(navigator).audioSession.type)).toBe("playback");
  });
}

test("a loop at full speed leaves the page alive", async ({ page }) => {
  await visit(page, "/?speed=max");
  await run(page, '10 POKE 23692,255: PRINT "again": GO TO 10');
  await sees(page, "again");
  await page.keyboard.press("Escape");
  await expect(status(page)).toContainText("BREAK");
});

test("a page that cannot start says what it needs", async ({ page }) => {
  await page.goto(pathToFileURL(`${process.env.SITE}/index.html`).href);
  await expect(notices(page)).toContainText("needs a web server");
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.goto("/");
  await expect(notices(page)).toContainText("Safari 18.2");
});

test("Firefox writes, plays, reloads, opens and shares", async ({ baseURL }) => {
  const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();
  const firefox = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1366, height: 650 } });
  try {
    const page = await firefox.newPage();
    const shows = (selector: string, text: string): Promise<void> => expect.poll(() => page.$eval(selector, (each) => each.textContent).catch(() => "")).toContain(text);
    const SCREEN = "[aria-label='The screen as text']";
    await page.goto(`${baseURL}/?seed=1&speed=max`);
    await shows(SCREEN, "Change me");
    await page.click("#new");
    await page.waitForSelector(".cm-focused");
    await page.keyboard.type('PRINT "fox";6*7');
    await shows(SCREEN, "fox42");
    await page.click("#share");
    const link = await (await page.waitForSelector("#notices input"))!.evaluate((box) => box.value);

    const answers = fixture("battleships/seed-1.input").toString().toLowerCase().split(/(?<=\n)/);
    await page.click("#battleships");
    await shows(SCREEN, "POSITION");
    await page.keyboard.type(answers.slice(0, 2).join(""));
    await shows(SCREEN, "DIRECTION");
    await page.click("[aria-label='Quick save']");
    await shows("[role=status]", "Saved in slot 1");
    await page.click("[aria-label=Menu]");
    await shows("dialog[open]", "Quick saves");
    await page.reload();
    await shows(SCREEN, "DIRECTION");
    await page.keyboard.type(answers.slice(2).join(""));
    await shows("[role=log]", "YOU SANK THE COMPUTER.");

    const path = test.info().outputPath("game.tap");
    writeFileSync(path, tape("game.tap", '10 PRINT "from tape"').bytes);
    await page.evaluate(() => addEventListener("click", (event) => Object(event.target).id === "chooser" && event.preventDefault()));
    await page.click("#open");
    await ((await page.waitForSelector("#chooser")) as ElementHandle<HTMLInputElement>).uploadFile(path);
    await shows(SCREEN, "from tape");
    await page.goto(link);
    await shows(SCREEN, "fox42");
  } finally {
    await firefox.close();
  }
});
