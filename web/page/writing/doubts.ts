// Goes from doubt to doubt in a listing that was read from pictures, and deletes each mark when it is settled.

import { forEachDiagnostic } from "@codemirror/lint";
import { type ChangeDesc, EditorState, type Extension, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import type { Doubt, Range } from "../../generated/typein";

export const setDoubts = StateEffect.define<Doubt[]>();

function moved({ from, to }: Range, changes: ChangeDesc): Range {
  const start = changes.mapPos(from, 1);
  return { from: start, to: Math.max(start, changes.mapPos(to, -1)) };
}

function isInside(inner: Range, outer: Range): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** The analysis loses a place if much around it has changed. It is then where it was, or else at its line's start. */
function located(doubt: Doubt, earlier: Doubt[]): Doubt {
  const { range, mark } = doubt;
  if (!mark || !isInside(range, mark)) {
    return doubt;
  }
  return earlier.find((each) => each.mark?.from === mark.from) ?? { ...doubt, range: { from: mark.to, to: mark.to } };
}

/** They move with the text until the analysis has caught up, so that no key has to wait for it. */
export const doubts = StateField.define<Doubt[]>({
  create: () => [],
  update(old, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setDoubts))?.value.map((doubt) => located(doubt, old));
    const all = fresh ?? old.map(({ range, mark, other }) => ({ range: moved(range, changes), mark: mark && moved(mark, changes), other }));
    return all.filter(({ range, mark = range }) => mark.from < mark.to);
  },
});

export function selectedDoubt(state: EditorState): Doubt | undefined {
  const { main } = state.selection;
  const marked = state.field(doubts).filter(({ mark }) => mark);
  return marked.find(({ range }) => range.from === main.from && range.to === main.to) ?? marked.find(({ range }) => isInside(main, range));
}

/** Selects the next doubt or error, so that what is typed takes its place. Says whether there are doubts. */
export function nextDoubt(view: EditorView): boolean {
  const { state } = view;
  const stops = state.field(doubts).map(({ range }) => range);
  if (stops.length === 0) {
    return false;
  }
  forEachDiagnostic(state, ({ severity }, from, to) => severity === "error" && !stops.some((stop) => isInside(stop, { from, to })) && stops.push({ from, to }));
  const { main } = state.selection;
  const ordered = stops.toSorted((one, other) => one.from - other.from);
  const { from, to } = ordered.find((stop) => stop.from > main.from || (stop.from === main.from && stop.to > main.to)) ?? ordered[0]!;
  view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
  return true;
}

/** With no `text`, the reading stands. */
export function settle(view: EditorView, { range, mark }: Doubt, text?: string): void {
  view.dispatch({ changes: text === undefined ? mark : { ...range, insert: text } });
  nextDoubt(view);
}

/** Enter has no other use on a selected doubt. With a bare caret, it starts a row as ever. */
function accept(view: EditorView): boolean {
  const [doubt, { main }] = [selectedDoubt(view.state), view.state.selection];
  const isSelected = doubt !== undefined && isInside(doubt.range, main);
  if (isSelected) {
    settle(view, doubt);
  }
  return isSelected;
}

/** To correct a place settles it. Undo brings the mark back with it. */
const deletingMarks = EditorState.transactionFilter.of((change) => {
  const edits: Range[] = [];
  change.changes.iterChangedRanges((from, to) => edits.push({ from, to }), true);
  const isSettled = ({ range, mark }: Doubt): boolean => mark !== undefined && edits.some((edit) => isInside(range, edit)) && !edits.some(({ from, to }) => from < mark.to && to > mark.from);
  const marks = change.annotation(Transaction.remote) ? [] : change.startState.field(doubts).filter(isSettled).map(({ mark }) => mark!);
  return marks.length > 0 ? [change, { changes: marks }] : change;
});

const smallMarks = EditorView.decorations.compute([doubts], (state) => {
  const starts = state.field(doubts).flatMap(({ mark }) => (mark ? [state.doc.lineAt(mark.from).from] : []));
  return Decoration.set(starts.map((start) => Decoration.line({ class: "doubt-mark" }).range(start)), true);
});

export const settling: Extension = [doubts, deletingMarks, smallMarks, Prec.highest(keymap.of([{ key: "F8", run: nextDoubt }, { key: "Enter", run: accept }]))];
