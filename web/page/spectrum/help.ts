// The instructions, the controls, and the Spectrum's keyboard with all its words.

import type { KeyCap } from "../../generated/typein";
import { Dialog, element } from "../common/dom";
import type { Machine } from "./spectrum";
import { keyCaps } from "./touch";

const CONTROLS = [
  ["Run", "Starts the program again. The game that it replaces is kept"],
  ["Rewind", "Hold it to go back, as far as 75 seconds"],
  ["Save, Load", "A quick save of the whole machine. The menu has four slots"],
  ["Take back", "Appears when an answer has stopped the program"],
  ["CAPS, SYM", "They stay down for the next key. Both together are extended mode"],
];
const KEYS = [
  ["F1, F2", "Help, and the menu"],
  ["F3", "Type BASIC in words"],
  ["F4, F7", "The debugger, and one step"],
  ["F5, F9", "Quick save, quick load"],
  ["F6", "Pause"],
  ["F8, F10", "Hold to rewind, or to hurry"],
  ["Esc", "BREAK"],
  ["Shift, Ctrl", "CAPS SHIFT, SYMBOL SHIFT"],
  ["Shift+Ctrl", "Extended mode"],
  ["Home, Insert", "EDIT, GRAPHICS"],
  ["Ctrl+V", "Paste"],
  ["Shift+Tab", "Leave the Spectrum"],
];
const LEGENDS = "White is the key at the K cursor, and red beside it needs SYM. Green is extended mode, and red below is that with SYM.";

function list(title: string, rows: string[][], kind = ""): HTMLElement {
  const terms = rows.flatMap(([term = "", meaning = ""]) => [element("dt", {}, term), element("dd", {}, meaning)]);
  return element("section", { class: kind }, element("h3", {}, title), element("dl", {}, ...terms));
}

export class Help {
  private readonly dialog = new Dialog("help");

  constructor(private readonly caps: KeyCap[], private readonly machine: Machine) {
    this.dialog.frame.addEventListener("keydown", (event) => {
      if (event.key === "F1") {
        event.preventDefault();
        this.dialog.frame.close();
      }
    });
  }

  /** The first line of the instructions is their title. */
  show([title, ...lines]: string[]): void {
    const instructions = title === undefined ? [] : [element("section", {}, element("h3", {}, title), element("pre", {}, lines.join("\n").trim()))];
    const keyboard = element("div", { class: "keyboard whole" }, ...keyCaps(this.caps, (mark, isDown) => this.machine.touch(mark, isDown)));
    this.dialog.show(
      "Help",
      element("div", { class: "columns" }, ...instructions, list("Controls", CONTROLS), list("Keys", KEYS, "for-keyboards")),
      element("h3", {}, "The Spectrum's keyboard"),
      element("p", {}, LEGENDS),
      element("div", { class: "sideways" }, keyboard),
      element("p", { class: "permission" }, "Amstrad have kindly given their permission for the redistribution of their copyrighted material but retain that copyright."),
    );
  }
}
