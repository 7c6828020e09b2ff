// Prints the page's load time, its true speed, and its full speed and its reading beside the desktop's.

import { execFileSync } from "node:child_process";
import { type Page, test } from "@playwright/test";
import { drop, file, fixture, visit, write } from "./person";

const ROUNDS = 5;
const WORK = '10 FOR i=1 TO 12000: LET a=SIN i*SQR i: LET a$=STR$ i: NEXT i: STOP';

function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1]!;
}

/** In milliseconds, from pressing Run to the report. */
async function timeToStop(page: Page, text: string): Promise<number> {
  await page.getByLabel("Run as I type").uncheck();
  await write(page, text);
  return page.evaluate(() => {
    const [status, start] = [document.querySelector("[role=status]")!, performance.now()];
    document.querySelector<HTMLElement>("[aria-label=Run]")!.click();
    return new Promise<number>((resolve) => {
      const follow = () => status.textContent.includes("STOP") && resolve(performance.now() - start);
      new MutationObserver(follow).observe(status, { childList: true });
    });
  });
}

test("load time @bench", async ({ browser, baseURL }) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ baseURL });
    await page.goto("/");
    times.push(Number(await (await page.waitForFunction(() => !document.querySelector("fieldset")!.disabled && performance.now())).jsonValue()));
    await page.close();
  }
  console.log(`a first visit on loopback runs its program after ${median(times).toFixed(0)} ms`);
});

test("true speed @bench", async ({ page }) => {
  await visit(page);
  console.log(`1,000 frames take ${(await timeToStop(page, "10 PAUSE 1000: STOP")).toFixed(0)} ms, and 19,968 on a Spectrum`);
});

test("full speed @bench", async ({ page }) => {
  await visit(page, "/?speed=max");
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    execFileSync(process.env.TYPEIN!, ["run", "-"], { input: WORK, stdio: "pipe" });
    ratios.push((performance.now() - start) / (await timeToStop(page, WORK)));
  }
  console.log(`full speed is ${median(ratios).toFixed(2)} of the desktop's`);
});

test("reading a picture @bench", async ({ browser, baseURL }) => {
  const picture = file("page.jpg", fixture("pictures/page.jpg"));
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage({ baseURL });
    await visit(page);
    const start = performance.now();
    execFileSync(process.env.TYPEIN!, ["read", "-"], { input: picture.bytes, stdio: "pipe" });
    const dropped = performance.now();
    await drop(page, picture);
    await page.waitForFunction(() => document.querySelector(".cm-content")!.textContent.includes("What a night"));
    rounds.push({ desktop: dropped - start, own: performance.now() - dropped });
    await page.close();
  }
  const [time, ratio] = [median(rounds.map(({ own }) => own)), median(rounds.map(({ own, desktop }) => own / desktop))];
  console.log(`the first picture is read in ${time.toFixed(0)} ms, ${ratio.toFixed(1)} times as long as on the desktop`);
});
