// Offers the next line number on an empty row. Tab, a tap or a keyword's first letter takes it, and a digit does not.

import { type EditorState, type Extension, Prec, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, keymap } from "@codemirror/view";
import { element } from "../common/dom";

const USUAL_STEP = 10;
const LAST_LINE = 9999;

/** Of the nearest rows in one direction, as far as they have numbers. Blank rows and comments are passed over. */
function numbersFrom(doc: Text, row: number, direction: number, most: number): (number | undefined)[] {
  const found = [];
  for (let each = row + direction; each >= 1 && each <= doc.lines && found.length < most; each += direction) {
    const text = doc.line(each).text.trim();
    if (text && !text.startsWith("#")) {
      found.push(/^\d/.test(text) ? Number.parseInt(text, 10) : undefined);
    }
  }
  return found;
}

function offer({ doc, selection, readOnly }: EditorState): string | undefined {
  const row = doc.lineAt(selection.main.head);
  if (readOnly || row.length > 0 || !selection.main.empty || (row.number > 1 && doc.line(row.number - 1).text.endsWith("\\"))) {
    return undefined;
  }
  const [above, [next = LAST_LINE + 1]] = [numbersFrom(doc, row.number, -1, 2), numbersFrom(doc, row.number, 1, 1)];
  const last = above.length === 0 && doc.length === 0 ? 0 : above[0];
  if (last === undefined) {
    return undefined;
  }
  const lastStep = last - (above[1] ?? last);
  const step = lastStep > 0 && lastStep < USUAL_STEP && last % USUAL_STEP !== 0 ? lastStep : USUAL_STEP;
  const number = last + step < next ? last + step : Math.floor((last + next) / 2);
  return number > last ? `${number} ` : undefined;
}

function take(view: EditorView, typed = ""): boolean {
  const number = offer(view.state);
  if (number) {
    view.dispatch(view.state.replaceSelection(number + typed), { userEvent: "input.type", scrollIntoView: true });
  }
  return number !== undefined;
}

class Offer extends WidgetType {
  constructor(readonly number: string) {
    super();
  }

  override eq(other: Offer): boolean {
    return other.number === this.number;
  }

  toDOM(view: EditorView): HTMLElement {
    // The number is not in the element's text, so nothing reads or copies it as part of the listing.
    const shown = element("span", { class: "next-number", "data-number": this.number, "aria-hidden": "true" });
    shown.addEventListener("mousedown", (event) => {
      event.preventDefault();
      view.focus();
      take(view);
    });
    return shown;
  }
}

export const numbering: Extension = [
  EditorView.decorations.compute(["doc", "selection"], (state) => {
    const number = offer(state);
    return Decoration.set(number ? [Decoration.widget({ widget: new Offer(number), side: 1 }).range(state.selection.main.head)] : []);
  }),
  EditorView.inputHandler.of((view, _from, _to, typed) => /^[a-z]$/i.test(typed) && !view.composing && take(view, typed)),
  Prec.high(keymap.of([{ key: "Tab", run: (view) => take(view) }])),
];
