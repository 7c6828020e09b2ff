// The app's menu, as HTML. The machine stands still while it is open.

import type { EntryView, MenuView, PromptView, Request } from "../../generated/typein";
import { Dialog, button, element, picture } from "../common/dom";
import type { Machine } from "./spectrum";

/** An entry that asks for something which is not here is left out. */
export type Requests = Partial<Record<Request, () => unknown>>;

export class Menu {
  private readonly dialog = new Dialog("menu", () => this.machine.control("closeMenu"));
  private shown?: MenuView;
  private rows: HTMLElement[] = [];

  constructor(private readonly machine: Machine, private readonly requests: Requests) {
    const { frame } = this.dialog;
    frame.addEventListener("close", () => this.shown && !frame.open && machine.control("closeMenu"));
    frame.addEventListener("keydown", (event) => this.press(event));
  }

  show(menu?: MenuView): void {
    const [last, focused] = [this.shown, this.rows.findIndex((row) => row.contains(document.activeElement))];
    const label = document.activeElement?.ariaLabel;
    this.shown = menu;
    if (!menu) {
      return this.dialog.frame.close();
    } else if (menu.prompt) {
      return this.ask(menu.title, menu.prompt);
    }
    const pictures = menu.pictures.map(({ png, words, isMarked }, index) =>
      button(png ? picture(png) : words, () => this.machine.choosePicture(index), { "aria-label": `Slot ${words || index + 1}`, "aria-pressed": String(isMarked) }),
    );
    this.rows = menu.entries.map((entry, index) => this.row(entry, index));
    this.dialog.show(menu.title, element("div", { class: "slots" }, ...pictures), ...this.rows);
    const staysPut = last?.title === menu.title && last.selected === menu.selected && focused >= 0;
    this.focus(staysPut ? focused : menu.selected, label);
  }

  private focus(index: number, label?: string | null): void {
    const buttons = [...(this.rows[index]?.querySelectorAll("button") ?? [])];
    (buttons.find((each) => each.ariaLabel === label) ?? buttons.at(-1))?.focus();
  }

  private row({ label, value, shortcut, isSetting, isLink, startsGroup, needsKeyboard, request }: EntryView, index: number): HTMLElement {
    const choose = (step: number) => (): unknown => {
      if (!request) {
        return this.machine.choose(index, step);
      }
      // A browser opens a file or fills the screen only in answer to a click.
      this.dialog.frame.close();
      return this.requests[request]?.();
    };
    const parts = isSetting
      ? [element("span", {}, label), button("‹", choose(-1), { "aria-label": `${label}: previous` }), element("output", {}, value), button("›", choose(1), { "aria-label": `${label}: next` })]
      : [button([element("span", {}, label), element("output", {}, value), element("kbd", { "aria-hidden": "true" }, isLink ? "›" : shortcut)], choose(1))];
    const row = element("div", { class: isSetting ? "row setting" : "row" }, ...parts);
    row.classList.toggle("group", startsGroup);
    row.classList.toggle("link", isLink);
    row.hidden = (request && !this.requests[request]) || (needsKeyboard && matchMedia("(pointer: coarse) and (any-hover: none)").matches);
    return row;
  }

  private ask(title: string, { question, complaint, isForKeys }: PromptView): void {
    const rules = isForKeys ? { pattern: "[a-zA-Z0-9 ]{5}", placeholder: "qaopm" } : {};
    const answer = element("input", { required: "", autocapitalize: "off", ...rules } as Record<string, string>);
    answer.value = this.dialog.frame.querySelector("input")?.value ?? "";
    const form = element("form", {}, element("label", {}, question, answer), element("p", { role: "alert" }, complaint), element("button", {}, "OK"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.machine.answer(answer.value.toLowerCase());
    });
    this.dialog.show(title, form);
    answer.focus();
  }

  private press(event: KeyboardEvent): void {
    const index = this.rows.findIndex((row) => row.contains(document.activeElement));
    const offered = [...this.rows.keys()].filter((each) => !this.rows[each]?.hidden);
    const move = (step: number) => (): void => this.focus(offered.at((offered.indexOf(index) + step) % offered.length) ?? 0);
    const change = (step: number) => (): unknown => this.shown?.entries[index]?.isSetting && this.machine.choose(index, step);
    const always = { Escape: () => [true, false].forEach((isDown) => this.machine.key("Escape", undefined, isDown)), F2: () => this.dialog.close() };
    const inList = this.shown?.prompt ? {} : { ArrowUp: move(-1), ArrowDown: move(1), ArrowLeft: change(-1), ArrowRight: change(1) };
    const work = ({ ...always, ...inList } as Record<string, (() => unknown) | undefined>)[event.key];
    if (work) {
      event.preventDefault();
      work();
    }
  }
}
