// The Spectrum's keyboard and a joystick, for fingers.

import type { KeyCap } from "../../generated/typein";
import { button, element } from "../common/dom";
import * as store from "../store/store";
import { JOYSTICK } from "./gamepad";
import type { Machine } from "./spectrum";

/** A finger that rests this many milliseconds is holding its key. One that moves this many pixels first is a swipe. */
const [REST, SWIPE] = [120, 12];
/** In the middle of the pad, as a share of its width, no direction is pushed. */
const DEAD_ZONE = 0.12;
/** As the rubber keys have them, where the whole word does not fit. */
const SHORT_WORDS: Record<string, string> = { RANDOMIZE: "RAND", CONTINUE: "CONT" };
/** Those that would take two touches: the name, the face, and the PC's key that does the same. */
const SHORTCUTS = [
  ["BREAK", "BREAK", "Escape"],
  ["comma", ",", "Comma"],
  ["quote", '"', "Quote"],
  ["cursor left", "←", "ArrowLeft"],
  ["cursor right", "→", "ArrowRight"],
  ["DELETE", "DELETE", "Backspace"],
] as const;

/** It is down for as long as it is touched. A screen reader's click is a tap. */
export function held(key: HTMLElement, follow: (isDown: boolean) => void, rest = 0): HTMLElement {
  let touch: { x: number; y: number; timer: ReturnType<typeof setTimeout>; isDown: boolean } | undefined;
  const press = (): void => {
    if (touch && !touch.isDown) {
      touch.isDown = true;
      follow(true);
    }
  };
  const end = (): void => {
    clearTimeout(touch?.timer);
    if (touch?.isDown) {
      follow(false);
    }
    touch = undefined;
  };
  key.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    end();
    key.setPointerCapture(event.pointerId);
    touch = { x: event.clientX, y: event.clientY, timer: setTimeout(press, rest), isDown: false };
  });
  key.addEventListener("pointermove", ({ clientX, clientY }) => touch && !touch.isDown && Math.hypot(clientX - touch.x, clientY - touch.y) > SWIPE && end());
  key.addEventListener("pointerup", press);
  key.addEventListener("lostpointercapture", end);
  key.addEventListener("click", (event) => event.detail === 0 && [true, false].forEach((isDown) => follow(isDown)));
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  return key;
}

function key(name: string, follow: (isDown: boolean) => void, ...legends: (Node | string)[]): HTMLElement {
  return held(element("button", { type: "button", tabindex: "-1", "aria-label": name }, ...legends), follow, REST);
}

export function keyCaps(caps: KeyCap[], touch: (mark: number, isDown: boolean) => void): HTMLElement[] {
  return caps.map(({ mark, name, keyword, symbol, above, below }) => {
    const legends = Object.entries({ above, symbol, name, keyword: SHORT_WORDS[keyword] ?? keyword, below });
    const made = key(name, (isDown) => touch(mark, isDown), ...legends.map(([kind, text]) => element("span", { class: kind }, text)));
    made.dataset.mark = String(mark);
    return made;
  });
}

/** One surface, so that a thumb can slide from one direction to the next. */
function directions(push: (bits: number) => void): HTMLElement {
  const arrows = (["up", "left", "right", "down"] as const).map((name) => element("span", { class: name }));
  const pad = element("div", { class: "directions", role: "img", "aria-label": "Directions" }, ...arrows);
  const follow = (event: PointerEvent): void => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width - 0.5, (event.clientY - top) / height - 0.5];
    const reach = pad.hasPointerCapture(event.pointerId) ? Math.max(DEAD_ZONE, Math.abs(x) / 2, Math.abs(y) / 2) : Infinity;
    const pushed = { up: -y > reach, left: -x > reach, right: x > reach, down: y > reach };
    const names = (Object.keys(pushed) as (keyof typeof pushed)[]).filter((name) => pushed[name]);
    pad.dataset.pushed = names.join(" ");
    push(names.reduce((bits, name) => bits | JOYSTICK[name], 0));
  };
  pad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("lostpointercapture", follow);
  return pad;
}

/** `steer` is given nothing while the joystick is put away. */
export function touchPad(caps: KeyCap[], machine: Machine, onKey: () => void, steer: (bits?: number) => void): HTMLElement {
  const touch = (mark: number, isDown: boolean): void => {
    onKey();
    void machine.touch(mark, isDown);
  };
  const shortcuts = SHORTCUTS.map(([name, face, code]) => {
    const follow = (isDown: boolean): void => {
      onKey();
      void machine.key(code, /^[,"]$/.test(face) ? face : undefined, isDown);
    };
    return key(name, follow, face);
  });
  const toJoystick = button("Joystick", () => store.set("switch", "joystick", true));
  const keyboard = element("div", { class: "keyboard", role: "group", "aria-label": "Spectrum keyboard" }, element("div", {}, toJoystick, ...shortcuts), ...keyCaps(caps, touch));

  const pushed = { direction: 0, fire: 0 };
  const push = (change: Partial<typeof pushed>): void => steer(Object.assign(pushed, change).direction | pushed.fire);
  const joystick = element(
    "div",
    { class: "joystick", role: "group", "aria-label": "Joystick" },
    element("div", {}, button("Keyboard", () => store.set("switch", "joystick", false)), button("Kind of joystick", () => machine.control("joysticks"))),
    directions((direction) => push({ direction })),
    held(element("button", { type: "button", class: "fire" }, "FIRE"), (isDown) => push({ fire: isDown ? JOYSTICK.fire : 0 })),
  );
  // It is plugged in as soon as it is chosen, since a game may look for it before anybody pushes it.
  const choose = (): void => {
    keyboard.hidden = store.get("switch", "joystick") ?? false;
    joystick.hidden = !keyboard.hidden;
    steer(joystick.hidden ? undefined : 0);
  };
  store.onChange("switch", choose);
  choose();
  return element("div", { class: "pad" }, keyboard, joystick);
}
