// Listens to the page.

import { type Page, expect } from "@playwright/test";

/** Gives the page a way to hear what it plays. */
export async function listenTo(page: Page): Promise<void> {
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

export async function hearsMiddleC(page: Page): Promise<void> {
  await expect(async () => {
    const { hertz, unevenness } = await heard(page);
    expect(Math.abs(hertz - 261.6)).toBeLessThan(1.5);
    expect(unevenness).toBeLessThan(0.02);
  }).toPass({ timeout: 20_000 });
}
