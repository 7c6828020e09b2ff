// Shows, under the caret's line, the strip of the scan that it was read from.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { type Area, type Cell, around } from "./places";

/** Of a character on the screen, in pixels. */
const [NARROWEST, WIDEST] = [10, 16];
const MOST_ROWS = 4;
/** A strip that moved sooner would take the line from under the second click. In milliseconds. */
const DOUBLE_CLICK = 350;

/** The part of the picture to show in so many pixels, and the cell that the caret is at. */
export function stripOf(cells: Cell[], caret: number, room: number): { frame: Area; cell: Cell } | undefined {
  const cell = cells.find(({ to }) => to > caret) ?? cells.at(-1);
  if (!cell) {
    return undefined;
  }
  // A line may go on in another column, or on the next page.
  const isNear = ({ picture, y }: Area): boolean => picture === cell.picture && Math.abs(y - cell.y) < 2 * MOST_ROWS * cell.height;
  const line = around(cells.filter(isNear));
  const width = Math.min(Math.max(line.width + 2 * cell.width, (room * cell.width) / WIDEST), (room * cell.width) / NARROWEST);
  const height = Math.min(line.height, MOST_ROWS * cell.height) + cell.height;
  const start = (first: number, last: number, wanted: number): number => Math.max(first, Math.min(wanted, last));
  const x = start(line.x - cell.width, line.x + line.width + cell.width - width, cell.x - width / 2);
  const y = start(line.y - cell.height / 2, line.y + line.height + cell.height / 2 - height, cell.y - height / 2);
  return { frame: { picture: cell.picture, x, y, width, height }, cell };
}

/** Puts an element under the caret's line, and keeps it in view. */
export function underCaret(strip: HTMLElement): Extension {
  const widget = new (class extends WidgetType {
    toDOM = (): HTMLElement => strip;
  })();
  const catchUp = StateEffect.define();
  const endOfLine = ({ doc, selection }: EditorState): number => doc.lineAt(selection.main.head).to;
  const place = StateField.define<number>({
    create: endOfLine,
    update: (old, change) => (change.docChanged || change.effects.some((each) => each.is(catchUp)) || (change.selection && !change.isUserEvent("select.pointer")) ? endOfLine(change.state) : old),
    provide: (field) => EditorView.decorations.from(field, (end) => Decoration.set(Decoration.widget({ widget, block: true, side: 1 }).range(end))),
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  return [
    place,
    EditorView.scrollMargins.of(() => ({ bottom: strip.offsetHeight })),
    EditorView.domEventHandlers({
      mousedown: () => clearTimeout(timer),
      click: (_, view) => void (timer = setTimeout(() => view.dispatch({ effects: catchUp.of(null), scrollIntoView: !strip.hidden }), DOUBLE_CLICK)),
    }),
  ];
}
