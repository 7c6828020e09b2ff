// Shows, under the caret's line, the strip of the scan that it was read from.

import { type EditorState, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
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

/** Has the strip go to the caret's line, or come or go. */
export const catchUp = StateEffect.define();

/** Puts an element under the caret's line, and keeps it in view. It lies over the line's padding, since Chromium joins the rows around a block inside the text. */
export function underCaret(strip: HTMLElement, isWanted: () => boolean): Extension {
  const padding = Decoration.line({ class: "has-strip" });
  const placed = ({ doc, selection }: EditorState): DecorationSet => Decoration.set(isWanted() ? padding.range(doc.lineAt(selection.main.head).from) : []);
  const moves = (change: Transaction): boolean => change.docChanged || change.effects.some((each) => each.is(catchUp)) || (change.selection !== undefined && !change.isUserEvent("select.pointer"));
  const place = StateField.define<DecorationSet>({
    create: placed,
    update: (old, change) => (moves(change) ? placed(change.state) : old),
    provide: (field) => EditorView.decorations.from(field),
  });
  const follower = ViewPlugin.define((view) => {
    const read = (): number[] => {
      const line = view.contentDOM.querySelector<HTMLElement>(".has-strip");
      const top = (line?.offsetTop ?? 0) + (line?.offsetHeight ?? 0) - Number.parseFloat(line ? getComputedStyle(line).paddingBottom : "0");
      return line ? [top, line.offsetLeft, strip.offsetHeight] : [];
    };
    const write = ([top, left, height]: number[]): void => {
      strip.style.cssText = height === undefined ? "visibility: hidden; top: 0" : `top: ${top}px; left: ${left}px`;
      view.scrollDOM.style.setProperty("--strip", `${height ?? 0}px`);
    };
    const update = (): void => view.requestMeasure({ read, write, key: strip });
    view.scrollDOM.append(strip);
    update();
    return { update, destroy: () => strip.remove() };
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  return [
    place,
    follower,
    EditorView.scrollMargins.of(() => ({ bottom: isWanted() ? strip.offsetHeight : 0 })),
    EditorView.domEventHandlers({
      mousedown: () => clearTimeout(timer),
      click: (_, view) => void (timer = setTimeout(() => isWanted() && view.dispatch({ effects: catchUp.of(null), scrollIntoView: true }), DOUBLE_CLICK)),
    }),
  ];
}
