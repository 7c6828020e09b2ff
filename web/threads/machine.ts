// Runs the Spectrum by the clock, and not by the display.

import { type Bytes, type News, Player, keyboard } from "../generated/typein.js";

/** In milliseconds. Time lost beyond this is not made up. */
const LONGEST_LAG = 100;
/** A timer waits at least this long. */
const SHORTEST_TIMER = 4;
const TICKS_BETWEEN_TEXTS = 10;
/** Of a program that prints at full speed, only the end is worth reading. */
const MOST_TEXT = 2000;

export type MachineNews = News | { kind: "picture"; pixels: Bytes } | { kind: "text"; printed: string; screen: string };

export let player: Player;
let wantedScale: number | undefined;
let [printed, lastScreen, ticks] = ["", "", 0];

function tell(news: MachineNews, transfer: Transferable[] = []): void {
  postMessage(news, { transfer });
}

function show(): void {
  const pixels = wantedScale ? (player.draw(wantedScale) as Bytes | undefined) : undefined;
  if (pixels) {
    tell({ kind: "picture", pixels }, [pixels.buffer]);
    wantedScale = undefined;
  }
  if (++ticks % TICKS_BETWEEN_TEXTS === 0) {
    const screen = player.screenText();
    if (printed || screen !== lastScreen) {
      tell({ kind: "text", printed, screen });
    }
    [printed, lastScreen] = ["", screen];
  }
}

function keepTime(): void {
  const atOnce = new MessageChannel();
  let due = performance.now();
  const tick = (): void => {
    const length = player.tickLength();
    due = Math.max(due + length, performance.now() - LONGEST_LAG);
    player.tick(due - length / 10);
    show();
    const wait = due - performance.now();
    if (wait < SHORTEST_TIMER) {
      atOnce.port2.postMessage(null);
    } else {
      setTimeout(tick, wait);
    }
  };
  atOnce.port1.addEventListener("message", tick);
  atOnce.port1.start();
  tick();
}

export const machine = {
  start(preferences?: Bytes, seed?: number, speed?: string | null) {
    player = new Player({ tell, print: (text) => (printed = (printed + text).slice(-MOST_TEXT)) }, preferences, seed, speed);
    keepTime();
    return keyboard();
  },
  /** Asks for the next picture, whenever there is one. */
  wantPicture(scale: number): void {
    wantedScale = scale;
  },
  connectSound(sampleRate: number, port: MessagePort): void {
    player.startSound(sampleRate);
    port.addEventListener("message", ({ data: count }: MessageEvent<number>) => port.postMessage(player.samples(count)));
    port.start();
  },
};

/** The page calls the player's own methods too. */
export type MachineMethods = typeof machine & Player;
