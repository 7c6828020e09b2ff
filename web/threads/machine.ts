// Runs the Spectrum by the clock, and not by the display.

import { Player, keyboard } from "../generated/typein.js";
import type { Bytes, Machine, News } from "../page/protocol";

/** In milliseconds. Time lost beyond this is not made up. */
const LONGEST_LAG = 100;
/** A timer waits at least this long. */
const SHORTEST_TIMER = 4;
const TICKS_BETWEEN_TEXTS = 10;
/** Of a program that prints at full speed, only the end is worth reading. */
const MOST_TEXT = 2000;

let player: Player;
let wantedScale: number | undefined;
let [printed, lastScreen, ticks] = ["", "", 0];

function tell(news: News, transfer: Transferable[] = []): void {
  postMessage(news, { transfer });
}

/** The bytes that it is given are in the module's memory, so they are copied. */
const page = {
  say: (line: string) => tell({ kind: "say", line }),
  print: (text: string) => (printed = (printed + text).slice(-MOST_TEXT)),
  mark: (from: number, to: number, message: string) => tell({ kind: "mark", range: { from, to }, message }),
  offer: (kind: "printout" | "save" | "download", name: string, bytes: Bytes) => tell({ kind, name, bytes: bytes.slice() }),
  store: (key: string, bytes: Bytes) => tell({ kind: "store", key, bytes: bytes.slice() }),
};

function show(): void {
  const pixels = wantedScale ? (player.draw(wantedScale) as Bytes | undefined) : undefined;
  if (pixels && wantedScale) {
    tell({ kind: "picture", scale: wantedScale, pixels }, [pixels.buffer]);
    wantedScale = undefined;
  }
  if (++ticks % TICKS_BETWEEN_TEXTS === 0) {
    const screen = player.screen_text();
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
    const length = player.tick_length();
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

export const machine: Machine = {
  start({ preferences, seed, speed }) {
    player = new Player(page, preferences, seed, speed);
    keepTime();
    return JSON.parse(keyboard());
  },
  restore: (key, bytes) => player.restore(key, bytes),
  setSave: (key, program, image) => player.set_save(key, program, image),
  open: ({ name, bytes, isMicrosoft, hasCapsLock }) => player.open(name, bytes, isMicrosoft, hasCapsLock),
  wantPicture(scale) {
    wantedScale = scale;
  },
  connectSound(sampleRate, port) {
    player.connect_sound(sampleRate);
    port.addEventListener("message", ({ data: count }: MessageEvent<number>) => port.postMessage(player.samples(count)));
    port.start();
  },
  key: (code, character, isDown) => player.key(code, character, isDown),
  touch: (mark, isDown) => [...player.touch(mark, isDown)],
  steer: (kind, pushed) => player.steer(kind, pushed),
  point: (x, y, isClick) => player.point(x, y, isClick),
  loseFocus: () => player.lose_focus(),
  setHidden: (isHidden) => player.set_hidden(isHidden),
  paste: (text) => player.paste(text),
  takeScreenshot: () => player.take_screenshot(),
  snapshot: () => player.snapshot() as Bytes,
};
