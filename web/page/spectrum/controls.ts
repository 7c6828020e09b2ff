// The buttons above the picture, and the status below it.

import type { Control, Status } from "../../generated/typein";
import { button, element } from "../common/dom";
import * as store from "../store/store";
import type { Requests } from "./menu";
import type { Machine } from "./spectrum";
import { held } from "./touch";

/** In milliseconds: the least that a tap on Rewind lasts, and the most that BASIC takes to notice BREAK. */
const [SHORTEST_REWIND, TIME_TO_BREAK] = [150, 1500];

/** Each control's icon, in a square of 24, its short label, and its key. */
const FACES = {
  Run: ["M7 4l13 8-13 8z", "Run", "Ctrl+Enter in the editor"],
  Stop: ["M6 6h12v12H6z", "Stop", "Esc"],
  Pause: ["M8 5v14M16 5v14", "Pause", "F6"],
  Rewind: ["M11 6l-8 6 8 6zM21 6l-8 6 8 6z", "Rewind", "hold, or hold F8"],
  "Quick save": ["M6 3h12v18l-6-5-6 5z", "Save", "F5"],
  "Quick load": ["M4 4v6h6M4.500 10A8 8 0 1 1 5 16", "Load", "F9"],
  Keys: ["M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8", "Keys", "a keyboard and a joystick"],
  Sound: ["M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12", "Sound", "on or off"],
  "Full screen": ["M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", "Full", "Alt+Enter"],
  Help: ["M8 8a4 4 0 1 1 6 3.500c-1.500 1-2 1.500-2 3.500M12 20h.1", "Help", "F1"],
  Menu: ["M4 6h16M4 12h16M4 18h16", "Menu", "F2"],
} as const;

function tool(name: keyof typeof FACES, work: () => unknown = () => undefined): HTMLButtonElement {
  const [outline, label, key] = FACES[name];
  const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag)) as [SVGElement, SVGElement];
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.appendChild(path).setAttribute("d", outline);
  return button([icon, element("span", {}, label)], work, { "aria-label": name, title: `${name} (${key})` });
}

/** A button that turns something on and off, and remembers which. */
function remembered(name: "Keys" | "Sound", isUsuallyOn: boolean): HTMLElement {
  const key = name.toLowerCase();
  const isOn = (): boolean => store.get("switch", key) ?? isUsuallyOn;
  const made = tool(name, () => store.set("switch", key, !isOn()));
  const follow = (): void => {
    made.ariaPressed = String(isOn());
    document.body.classList.toggle(`has-${key}`, isOn());
  };
  store.onChange("switch", follow);
  follow();
  return made;
}

export class Controls {
  readonly bar: HTMLElement;
  readonly statusLine: HTMLElement;
  status?: Status;
  private readonly words = element("p", { role: "status" });
  private readonly stop: HTMLButtonElement;
  private readonly pause: HTMLButtonElement;
  private readonly takeBack: HTMLButtonElement;
  private readonly insert: HTMLButtonElement;
  private report = "";
  private stopping?: ReturnType<typeof setTimeout>;

  constructor(private readonly machine: Machine, requests: Requests, run: () => unknown) {
    const control = (name: Control) => (): unknown => machine.control(name);
    const rewind = (isDown: boolean): unknown => (isDown ? machine.rewind(true) : setTimeout(() => machine.rewind(false), SHORTEST_REWIND));
    [this.stop, this.pause] = [tool("Stop", () => this.breakIn()), tool("Pause", control("pause"))];
    this.bar = element(
      "div",
      { class: "bar controls", role: "group", "aria-label": "Controls" },
      tool("Run", run),
      this.stop,
      this.pause,
      held(tool("Rewind"), rewind),
      tool("Quick save", control("quickSave")),
      tool("Quick load", control("quickLoad")),
      remembered("Keys", matchMedia("(pointer: coarse)").matches),
      remembered("Sound", true),
      ...(requests.fullScreen ? [tool("Full screen", requests.fullScreen)] : []),
      tool("Help", () => requests.help?.()),
      tool("Menu", control("menu")),
    );
    this.takeBack = button("Take back", control("takeBack"), { class: "primary", hidden: "" });
    this.insert = button("Insert a tape", () => requests.add?.(), { class: "primary", hidden: "" });
    this.statusLine = element("div", { class: "status" }, this.words, this.takeBack, this.insert);
  }

  /** Machine code takes no notice of BREAK, so it is paused. */
  private breakIn(): void {
    void this.machine.control("stop");
    clearTimeout(this.stopping);
    this.stopping = setTimeout(() => this.status?.isRunning && !this.status.isPaused && this.machine.control("pause"), TIME_TO_BREAK);
  }

  /** With no line, there is no report, as at the start of a run. */
  showReport(line = ""): void {
    clearTimeout(this.stopping);
    this.report = line;
    this.show(this.status);
  }

  show(status?: Status): void {
    this.status = status;
    if (status) {
      const [report, explanation] = status.isRunning ? [] : [this.report, status.errors.replaceAll("\n", "; ")];
      const text = [status.hint, status.message, [report, explanation].filter(Boolean).join(": ")].filter(Boolean).join("\n");
      if (text !== this.words.textContent) {
        this.words.textContent = text;
      }
      this.stop.ariaDisabled = String(!status.isRunning);
      this.pause.ariaPressed = String(status.isPaused);
      [this.takeBack.hidden, this.insert.hidden] = [!status.canTakeBack, !status.needsTape];
    }
  }
}
