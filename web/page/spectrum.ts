// The Spectrum's half of the page, which is all of an exported one.

import { fromBase64, toBase64 } from "./bytes";
import { download, element, linkTo } from "./dom";
import { withoutExtension } from "./listing";
import type { Bytes, Machine, News, Program, Range } from "./protocol";
import { Saves } from "./saves";
import { Screen } from "./screen";
import { playSound } from "./sound";
import * as store from "./store";
import { type Remote, startThread } from "./thread";
import { touchJoystick, touchKeyboard } from "./touch";

const KIND = "machine";
const TEXTS_KEPT = 50;

function stored(key: string): Bytes | undefined {
  try {
    const text = store.read(key);
    return typeof text === "string" ? fromBase64(text) : undefined;
  } catch {
    return undefined;
  }
}

export class Spectrum {
  readonly machine: Remote<Machine>;
  /** What was last opened. */
  program?: Program;
  onReport?: (range: Range, message: string) => void;
  private readonly screen: Screen;
  private readonly saves: Saves;
  private readonly status = element("p", { class: "status", role: "status" });
  private readonly printed = element("div", { class: "unseen", role: "log", "aria-label": "Printed text" });
  private readonly screenText = element("pre", { class: "unseen", role: "document", "aria-label": "The screen as text" });
  private readonly instructions = element("details", { class: "instructions", open: "", hidden: "" });
  private readonly paper = element("div", { class: "paper" });

  constructor(module: WebAssembly.Module) {
    this.machine = startThread<Machine>(module, (news) => this.follow(news));
    this.screen = new Screen(this.machine);
    this.saves = new Saves(this.machine);
  }

  async start(place: HTMLElement): Promise<void> {
    const query = new URLSearchParams(location.search);
    const caps = await this.machine.start({
      preferences: stored(`${KIND}.preferences`),
      seed: query.has("seed") ? Number(query.get("seed")) : undefined,
      speed: query.get("speed") ?? undefined,
    });
    for (const key of store.keysOf(KIND)) {
      void this.machine.restore(key.slice(KIND.length + 1), stored(key) ?? new Uint8Array());
    }
    this.saves.follow();
    const sound = element("input", { type: "checkbox", checked: "" });
    playSound(this.machine, sound);
    const isTouched = matchMedia("(pointer: coarse)").matches;
    const folded = (title: string, contents: Node, isOpen: boolean): HTMLElement =>
      element("details", isOpen ? { open: "" } : {}, element("summary", {}, title), contents);
    place.replaceChildren(
      this.screen.canvas,
      element("div", { class: "under" }, this.status, element("label", {}, sound, "Sound")),
      folded("Keyboard", touchKeyboard(caps, this.machine), isTouched),
      folded("Joystick", touchJoystick(this.machine), false),
      this.paper,
      this.instructions,
      this.saves.view,
      this.printed,
      this.screenText,
    );
    this.screen.askForPicture();
  }

  async open(program: Program): Promise<void> {
    this.program = program;
    this.status.replaceChildren();
    const [title, ...lines] = await this.machine.open(program);
    this.instructions.replaceChildren(element("summary", {}, title ?? ""), element("pre", {}, lines.join("\n").trim()));
    this.instructions.hidden = title === undefined;
  }

  focus(): void {
    this.screen.canvas.focus();
  }

  name(): string {
    return withoutExtension(this.program?.name ?? "typein");
  }

  private follow(news: News): void {
    switch (news.kind) {
      case "picture":
        return this.screen.show(news.scale, news.pixels);
      case "text":
        return this.showText(news.printed, news.screen);
      case "say":
        return this.status.replaceChildren(news.line);
      case "mark":
        return this.onReport?.(news.range, news.message);
      case "printout":
        return this.addPrintout(news.name, news.bytes);
      case "save":
        return this.saves.add(news.name.replace(/-\d+\.tap$/, ""), news.name, news.bytes);
      case "download":
        return download(news.name, news.bytes);
      case "store":
        store.write(`${KIND}.${news.key}`, toBase64(news.bytes), "the quick save or the settings");
    }
  }

  private showText(printed: string, screen: string): void {
    this.screenText.textContent = screen;
    if (printed) {
      this.printed.append(element("span", {}, printed));
      [...this.printed.children].slice(0, -TEXTS_KEPT).forEach((old) => old.remove());
    }
  }

  private addPrintout(name: string, png: Bytes): void {
    const link = linkTo(name, png);
    link.append(element("img", { src: link.href, alt: "A printout" }), `Download ${name}`);
    this.paper.prepend(link);
  }
}
