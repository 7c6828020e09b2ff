// The Spectrum's picture, and the keys and clicks that go to it.

import { element } from "./dom";
import type { Bytes, Machine } from "./protocol";
import type { Remote } from "./thread";

const [WIDTH, HEIGHT] = [320, 240];

/** The browser keeps these: Tab leaves the screen, and the rest paste or belong to the system. */
function isBrowsers({ code, metaKey, ctrlKey }: KeyboardEvent): boolean {
  return ["Tab", "F11", "F12"].includes(code) || metaKey || (ctrlKey && code === "KeyV");
}

export class Screen {
  readonly canvas = element("canvas", {
    width: String(2 * WIDTH),
    height: String(2 * HEIGHT),
    tabindex: "0",
    role: "application",
    "aria-label": "The Spectrum. Keys go to it, and Tab leaves it.",
  });

  constructor(private readonly machine: Remote<Machine>) {
    const { canvas } = this;
    canvas.addEventListener("keydown", (event) => {
      if (!isBrowsers(event)) {
        event.preventDefault();
        void machine.key(event.code, [...event.key].length === 1 ? event.key : undefined, true);
      }
    });
    canvas.addEventListener("keyup", (event) => machine.key(event.code, undefined, false));
    canvas.addEventListener("blur", () => machine.loseFocus());
    canvas.addEventListener("click", (event) => this.point(event, true));
    canvas.addEventListener("mousemove", (event) => this.point(event, false));
    document.addEventListener("paste", ({ clipboardData }) => {
      if (document.activeElement === canvas && clipboardData) {
        void machine.paste(clipboardData.getData("text"));
      }
    });
    document.addEventListener("visibilitychange", () => machine.setHidden(document.hidden));
  }

  private point({ offsetX, offsetY }: MouseEvent, isClick: boolean): void {
    const scale = this.canvas.width / this.canvas.clientWidth;
    void this.machine.point(Math.max(0, offsetX * scale), Math.max(0, offsetY * scale), isClick);
  }

  /** One picture is asked for at a time, so a slow display only skips some. */
  askForPicture(): void {
    void this.machine.wantPicture(this.canvas.clientWidth > 2.2 * WIDTH ? 3 : 2);
  }

  show(scale: number, pixels: Bytes): void {
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer), WIDTH * scale);
    if (this.canvas.width !== image.width) {
      [this.canvas.width, this.canvas.height] = [image.width, image.height];
    }
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.askForPicture();
  }
}
