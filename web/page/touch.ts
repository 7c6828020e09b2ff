// The Spectrum's keyboard and a joystick, for fingers.

import { element } from "./dom";
import type { KeyCap, Machine } from "./protocol";
import type { Remote } from "./thread";

/** With their bits on a Kempston's port. */
const DIRECTIONS = [["up", "▲", 8], ["left", "◀", 2], ["right", "▶", 1], ["down", "▼", 4], ["fire", "FIRE", 16]] as const;
const JOYSTICKS = [["kempston", "Kempston"], ["sinclair", "Sinclair"], ["cursor", "Cursor"], ["keys", "Q A O P Space"]] as const;
/** As the rubber keys have them, where the whole word does not fit. */
const SHORT_KEYWORDS: Record<string, string> = { RANDOMIZE: "RAND", CONTINUE: "CONT" };

/** It is down for as long as it is touched. A screen reader's click is a tap. */
function held(key: HTMLElement, follow: (isDown: boolean) => void): HTMLElement {
  key.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    key.setPointerCapture(event.pointerId);
    follow(true);
  });
  key.addEventListener("lostpointercapture", () => follow(false));
  key.addEventListener("click", (event) => event.detail === 0 && [true, false].forEach(follow));
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  return key;
}

export function touchKeyboard(caps: KeyCap[], machine: Remote<Machine>): HTMLElement {
  const keys = caps.map(({ mark, name, keyword, symbol }) => {
    const legends = [element("i", {}, symbol), element("b", {}, name), element("small", {}, SHORT_KEYWORDS[keyword] ?? keyword)];
    return held(element("button", { type: "button", tabindex: "-1", "aria-label": name }, ...legends), async (isDown) => {
      const stuck = await machine.touch(mark, isDown);
      caps.forEach((cap, index) => keys[index]?.classList.toggle("stuck", stuck.includes(cap.mark)));
    });
  });
  return element("div", { class: "keyboard", role: "group", "aria-label": "Spectrum keyboard" }, ...keys);
}

export function touchJoystick(machine: Remote<Machine>): HTMLElement {
  const kind = element("select", { "aria-label": "Kind of joystick" }, ...JOYSTICKS.map(([value, name]) => element("option", { value }, name)));
  let pushed = 0;
  const keys = DIRECTIONS.map(([name, sign, bit]) =>
    held(element("button", { type: "button", class: name, "aria-label": name }, sign), (isDown) => {
      pushed = isDown ? pushed | bit : pushed & ~bit;
      void machine.steer(kind.value, pushed);
    }),
  );
  const joystick = element("div", { class: "joystick", role: "group", "aria-label": "Joystick" }, ...keys, kind);
  // It is plugged in when it is first seen, since a game may look for it before anybody pushes it.
  new IntersectionObserver(([seen]) => seen?.isIntersecting && machine.steer(kind.value, pushed)).observe(joystick);
  return joystick;
}
