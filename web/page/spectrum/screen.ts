// The Spectrum's picture, and the keys and clicks that go to it.

import type { Bytes } from "../../generated/typein";
import { element } from "../common/dom";
import type { Machine } from "./spectrum";

const [WIDTH, HEIGHT] = [320, 240];
const LARGEST_SCALE = 6;
/** In pixels. */
const NOTCH = 60;
/** What a dead key has joined to a letter or a digit, as the sign that the Spectrum has. */
const ACCENTS: Record<string, string> = { "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"', "\u0327": "'" };

function withoutAccents(text: string): string {
  const apart = text.replace(/[⁰¹²³⁴-⁹]/g, (digit) => `^${digit.normalize("NFKD")}`).normalize("NFD");
  return apart.replace(/(\P{M})(\p{M})/gu, (_, letter, accent) => (ACCENTS[accent] ?? "") + letter).replaceAll("¨", '"').replaceAll("´", "'");
}

function isPaste({ code, key, ctrlKey, shiftKey, altKey }: KeyboardEvent): boolean {
  const isV = /^[a-z]$/i.test(key) ? key.toLowerCase() === "v" : code === "KeyV";
  return (ctrlKey && !altKey && isV) || (shiftKey && key === "Insert");
}

export interface Listeners {
  onKey(): void;
  onPaste(text: string): void;
}

export class Screen {
  /** It lies unseen over the picture, since only a text field is given what a dead key makes. */
  readonly keys = element("textarea", {
    // A phone must not show its own keyboard.
    inputmode: matchMedia("(pointer: coarse)").matches ? "none" : "text",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "The Spectrum",
    "aria-description": "Keys go to it, and Shift+Tab leaves it.",
  });
  readonly signs = element("span", { class: "signs" });
  private readonly canvas = element("canvas", { "aria-hidden": "true" });
  readonly view = element("div", { class: "screen" }, element("div", {}, this.canvas, this.keys, this.signs));
  tabIsFire = false;
  takesWheel = false;
  private readonly source = element("canvas");
  private isAfterDeadKey = false;
  private isCtrlDown = false;
  private wheel = 0;

  constructor(private readonly machine: Machine, private readonly listeners: Listeners) {
    const { keys } = this;
    keys.addEventListener("keydown", (event) => this.press(event));
    keys.addEventListener("keyup", (event) => {
      this.isCtrlDown = event.ctrlKey;
      void machine.key(event.code, undefined, false);
    });
    keys.addEventListener("input", (event) => (event as InputEvent).isComposing || this.typeComposed());
    keys.addEventListener("compositionend", () => this.typeComposed());
    keys.addEventListener("blur", () => {
      this.isCtrlDown = false;
      void machine.loseFocus();
    });
    keys.addEventListener("paste", (event) => {
      event.preventDefault();
      listeners.onPaste(event.clipboardData?.getData("text") ?? "");
    });
    keys.addEventListener("click", (event) => this.point(event, true));
    keys.addEventListener("mousemove", (event) => this.point(event, false));
    keys.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    document.addEventListener("visibilitychange", () => machine.setHidden(document.hidden));
    // Ctrl+W is the Spectrum's <>, and no page can keep it from closing the tab.
    addEventListener("beforeunload", (event) => this.isCtrlDown && document.activeElement === keys && event.preventDefault());
    new ResizeObserver(() => this.paint()).observe(this.canvas);
  }

  focus(): void {
    this.keys.focus({ preventScroll: true });
  }

  press(event: KeyboardEvent): void {
    const { code, key } = event;
    const isCharacter = [...key].length === 1;
    const isComposing = key === "Dead" || event.isComposing || (this.isAfterDeadKey && isCharacter);
    const isBrowsers = ["F11", "F12"].includes(code) || (code === "Tab" && (event.shiftKey || !this.tabIsFire)) || event.metaKey;
    this.isAfterDeadKey = key === "Dead" || (this.isAfterDeadKey && ["Shift", "AltGraph"].includes(key));
    this.isCtrlDown = event.ctrlKey;
    if (!isComposing && !isBrowsers && !isPaste(event)) {
      event.preventDefault();
      this.listeners.onKey();
      void this.machine.key(code, isCharacter ? key : undefined, true);
    }
  }

  private typeComposed(): void {
    for (const character of withoutAccents(this.keys.value)) {
      this.listeners.onKey();
      [true, false].forEach((isDown) => this.machine.key("Composed", character, isDown));
    }
    [this.keys.value, this.isAfterDeadKey] = ["", false];
  }

  private point({ offsetX, offsetY }: MouseEvent, isClick: boolean): void {
    void this.machine.point(offsetX / this.keys.clientWidth, offsetY / this.keys.clientHeight, isClick);
  }

  private scroll(event: WheelEvent): void {
    if (this.takesWheel) {
      event.preventDefault();
      this.wheel += event.deltaY;
      void this.machine.scroll(Math.trunc(this.wheel / NOTCH));
      this.wheel %= NOTCH;
    }
  }

  /** One picture is asked for at a time, so a slow display only skips some. */
  askForPicture(): void {
    void this.machine.wantPicture(this.canvas.width > 3 * WIDTH ? 3 : 2);
  }

  show(pixels: Bytes): void {
    const width = WIDTH * Math.sqrt(pixels.length / (4 * WIDTH * HEIGHT));
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    if (this.source.width !== width) {
      [this.source.width, this.source.height] = [image.width, image.height];
    }
    this.source.getContext("2d")?.putImageData(image, 0, 0);
    this.paint();
    this.askForPicture();
  }

  /** Whole dots, a little too large, stay sharp and even when the browser shrinks them to fit. */
  private paint(): void {
    const { canvas, source } = this;
    const wanted = Math.min(canvas.clientWidth * devicePixelRatio, LARGEST_SCALE * WIDTH);
    const width = source.width * Math.max(1, Math.ceil(wanted / source.width));
    if (canvas.width !== width) {
      [canvas.width, canvas.height] = [width, (width * HEIGHT) / WIDTH];
    }
    const context = canvas.getContext("2d", { alpha: false })!;
    context.imageSmoothingEnabled = false;
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
  }
}
