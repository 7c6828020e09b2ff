// The games from start to end, at a desk and on a phone, and the layouts that they need.

import { type Locator, type Page, expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { button, downloaded, editor, fixture, run, sees, spectrum, status, visit } from "./person";

const TOUCHES: Record<string, string> = { "\n": "ENTER", ",": "comma" };

function answers(game: string, seed: number): string {
  return fixture(`${game.toLowerCase()}/seed-${seed}.input`).toString();
}

function key(page: Page, name: string): Locator {
  return button(page.getByLabel("Spectrum keyboard"), name);
}

/** Each touch goes to where the key was at the start, so it fails if anything moves the keys. */
async function fingers(page: Page): Promise<(text: string) => Promise<void>> {
  const places = await page.locator(".pad .keyboard button").evaluateAll((keys) => keys.map((each) => [each.ariaLabel, each.getBoundingClientRect().toJSON()]));
  const [boxes, session] = [Object.fromEntries(places), await page.context().newCDPSession(page)];
  return async (text) => {
    const touches = [...text.toUpperCase()].flatMap((character) => {
      const { x, y, width, height } = boxes[TOUCHES[character] ?? character];
      return [
        session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + width / 2, y: y + height / 2 }] }),
        session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
      ];
    });
    await Promise.all(touches);
  };
}

async function startOnPhone(page: Page, game: string, seed: number): Promise<void> {
  await visit(page, `/?seed=${seed}&speed=max`);
  await button(page, "More").tap();
  await button(page, game).tap();
  await expect(page.locator(".instructions")).toContainText(game.toUpperCase());
  for (const part of [page.locator("canvas"), page.getByLabel("Controls"), key(page, "1"), key(page, "SPACE"), key(page, "DELETE"), key(page, "BREAK")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  const legends = page.locator(".pad .keyboard span:visible, .controls span");
  expect(await legends.evaluateAll((all) => all.filter((each) => each.scrollWidth > each.parentElement!.clientWidth + 1).map((each) => each.textContent))).toEqual([]);
  expect((await page.locator("canvas").boundingBox())!.width).toBeGreaterThan(380);
}

test("a reference game of Battleships ends in its exact printout", async ({ page }) => {
  await visit(page, "/?seed=1&speed=max");
  await button(page, "Battleships").click();
  await sees(page, "POSITION");
  await page.keyboard.type(answers("Battleships", 1).toLowerCase());
  const { name, bytes } = await downloaded(page, page.getByRole("button", { name: "A printout" }));
  const { data, width, height } = PNG.sync.read(bytes);
  const dots = Buffer.alloc((width * height) / 8);
  dots.forEach((_, at) => {
    dots[at] = [0, 1, 2, 3, 4, 5, 6, 7].reduce((byte, bit) => (byte << 1) | Number(data[(at * 8 + bit) * 4] === 0), 0);
  });
  expect(name).toBe("battleships-001.png");
  expect(Buffer.concat([Buffer.from(`P4\n${width} ${height}\n`), dots]).equals(fixture("battleships/seed-1.pbm"))).toBe(true);
});

test("a game has a large picture and all its instructions in view, and its source is one click away", async ({ page }) => {
  await visit(page);
  for (const [game, width, height] of [["Battleships", 1366, 650], ["Salvo", 1280, 800], ["Battleships", 1920, 1080]] as const) {
    await page.setViewportSize({ width, height });
    await button(page, game).click();
    await expect(page.locator(".instructions h2")).toHaveText(game.toUpperCase());
    await expect(page.locator(".instructions pre")).toBeInViewport({ ratio: 1 });
    expect((await page.locator("canvas").boundingBox())!.height).toBeGreaterThan(height * 0.72);
    await expect(editor(page)).toBeHidden();
  }
  await button(page, "Write").click();
  await expect(editor(page)).toContainText("BATTLESHIPS");
});

for (const [way, viewport] of [["upright", { width: 390, height: 844 }], ["on its side", { width: 844, height: 390 }]] as const) {
  test.describe(`a phone ${way}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("plays Battleships to its end, after a slip", async ({ page }) => {
      await startOnPhone(page, "Battleships", 1);
      const [type, before] = [await fingers(page), await page.locator("canvas").boundingBox()];
      await sees(page, "POSITION");
      await type("AX\n");
      await expect(status(page)).toContainText("has stopped the program");
      expect(await page.locator("canvas").boundingBox()).toEqual(before);
      await button(page, "Take back").tap();
      await sees(page, "POSITION");
      await type(answers("Battleships", 1));
      await expect(page.getByRole("log")).toContainText("YOU SANK THE COMPUTER.");
      await expect(page.getByRole("button", { name: "A printout" })).toBeInViewport();
    });

    test("plays Salvo to its end", async ({ page }) => {
      await startOnPhone(page, "Salvo", 3);
      await (await fingers(page))(answers("Salvo", 3));
      await expect(page.getByRole("log")).toContainText("HAVE WON", { timeout: 70_000 });
    });
  });
}

test.describe("by touch", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("shifts stick, a swipe types nothing, and a thumb slides over the joystick", async ({ page }) => {
    await visit(page);
    await run(page, '10 INPUT a$: PRINT "<";a$;">"\n20 PRINT AT 5,0;"pushed ";IN 31;" ": GO TO 20');
    const session = await page.context().newCDPSession(page);
    const touch = async (type: "touchStart" | "touchMove", part: Locator): Promise<unknown> => {
      const { x, y, width, height } = (await part.boundingBox())!;
      return session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + width / 2, y: y + height / 2 }] });
    };
    const lift = (): Promise<unknown> => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    const { x, y } = (await key(page, "G").boundingBox())!;
    await Promise.all([
      session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }] }),
      session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 9, y: y - 60 }] }),
      lift(),
    ]);
    for (const name of ["CAPS", "H", "I", "SYM", "1", "X", "DELETE", "ENTER"]) {
      await key(page, name).tap();
    }
    await sees(page, "<Hi!>");
    await button(page, "Joystick").tap();
    await touch("touchStart", page.locator(".directions .left"));
    await sees(page, "pushed 2");
    await touch("touchMove", page.locator(".directions .up"));
    await sees(page, "pushed 8");
    await lift();
    await sees(page, "pushed 0");
    await expect(spectrum(page)).toBeFocused();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
