// Enters block graphics, UDGs and colour codes, and says what each is.

import type { Glyph } from "../../generated/typein";
import { button, element } from "../common/dom";
import type { Analysis, Editor } from "./editor";

const ADVICE = "Put the caret between quotes, then choose a character.";
/** The bits of a block's code for its quarters, in reading order. */
const QUARTERS = [2, 1, 8, 4];

/** A block is drawn, since not every font has them. */
function faceOf({ group, face, codes: [code = 0, value] }: Glyph): (Node | string)[] {
  if (group === "Blocks") {
    return QUARTERS.map((bit) => element("i", { class: code & bit ? "ink" : "" }));
  }
  return [group === "Ink" || group === "Paper" ? element("span", { class: `colour-${value}` }, face) : face];
}

export function fillPalette(place: HTMLElement, glyphs: Glyph[], analysis: Analysis, editor: Editor): void {
  const meaning = element("p", {}, ADVICE);
  const key = (glyph: Glyph): HTMLElement => {
    const enter = async (): Promise<void> => editor.insert(await analysis.spelling(glyph, editor.text()));
    const made = button(faceOf(glyph), enter, { "aria-label": glyph.meaning, title: glyph.meaning });
    made.addEventListener("mousedown", (event) => event.preventDefault());
    ["pointerenter", "focus"].forEach((event) => made.addEventListener(event, () => (meaning.textContent = glyph.meaning)));
    return made;
  };
  const rows = [...new Set(glyphs.map(({ group }) => group))].map((name) =>
    element("div", { role: "group", "aria-label": name, class: `of-${name.toLowerCase()}` }, element("span", {}, name), ...glyphs.filter(({ group }) => group === name).map(key)),
  );
  place.append(meaning, ...rows);
}
