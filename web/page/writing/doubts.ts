// Goes from doubt to doubt in a listing that was read from pictures, and deletes each mark when it is settled.

import { type ChangeDesc, EditorState, type Extension, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import type { Doubt, Range } from "../../generated/typein";

export const setDoubts = StateEffect.define<Doubt[]>();
export const setErrors = StateEffect.define<Range[]>();

function moved({ from, to }: Range, changes: ChangeDesc): Range {
  const start = changes.mapPos(from, 1);
  return { from: start, to: Math.max(start, changes.mapPos(to, -1)) };
}

function editsIn(changes: ChangeDesc): Range[] {
  const edits: Range[] = [];
  changes.iterChangedRanges((from, to) => edits.push({ from, to }), true);
  return edits;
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

/** An edit may have corrected its row, so that row has none until the analysis has caught up. */
const errors = StateField.define<Range[]>({
  create: () => [],
  update(old, { effects, changes, startState }) {
    const edits = editsIn(changes);
    const isEdited = (row: Range): boolean => edits.some(({ from, to }) => from <= row.to && to > row.from);
    const fresh = effects.find((effect) => effect.is(setErrors))?.value;
    return fresh ?? old.filter(({ from }) => !isEdited(startState.doc.lineAt(from))).map((error) => moved(error, changes));
  },
});

export function selectedDoubt(state: EditorState): Doubt | undefined {
  const { main } = state.selection;
  const marked = state.field(doubts).filter(({ mark }) => mark);
  return marked.find(({ range }) => range.from === main.from && range.to === main.to) ?? marked.find(({ range }) => isInside(main, range));
}

/** The doubts and errors in order, or none if there are no doubts. Of a row that is left out, only its mark. */
function stopsIn(state: EditorState): Range[] {
  const stops = state.field(doubts).map(({ range: { from, to }, mark }) => ({ from, to: mark ? to : from + (/^#\w+ /.exec(state.sliceDoc(from, to))?.[0].length ?? to - from) }));
  const others = state.field(errors).filter((error) => !stops.some((stop) => isInside(stop, error)));
  return stops.length > 0 ? [...stops, ...others].toSorted((one, other) => one.from - other.from) : [];
}

/** Selects the next doubt or error, so that what is typed takes its place. Says whether there are doubts. */
export function nextDoubt(view: EditorView): boolean {
  const [stops, { main }] = [stopsIn(view.state), view.state.selection];
  const next = stops.find((stop) => stop.from > main.from || (stop.from === main.from && stop.to > main.to)) ?? stops[0];
  if (next) {
    view.dispatch({ selection: { anchor: next.to, head: next.from }, effects: EditorView.scrollIntoView(next.from, { y: "center" }) });
    view.focus();
  }
  return next !== undefined;
}

/** With no `text`, the reading stands. After the last, one Enter too many only adds an empty row. */
export function settle(view: EditorView, { range, mark }: Doubt, text?: string): void {
  view.dispatch({ changes: text === undefined ? mark : { ...range, insert: text } });
  if (!nextDoubt(view)) {
    view.dispatch({ selection: { anchor: view.state.doc.lineAt(view.state.selection.main.head).to } });
  }
}

/** Enter never types over what F8 has selected. With a bare caret, it starts a row as ever. */
function accept(view: EditorView): boolean {
  const [doubt, { main }] = [selectedDoubt(view.state), view.state.selection];
  if (doubt && isInside(doubt.range, main)) {
    settle(view, doubt);
    return true;
  }
  return stopsIn(view.state).some(({ from, to }) => from === main.from && to === main.to) && nextDoubt(view);
}

/** To correct a place settles it. Undo brings the mark back with it. */
const deletingMarks = EditorState.transactionFilter.of((change) => {
  const edits = editsIn(change.changes);
  const isSettled = ({ range, mark }: Doubt): boolean => mark !== undefined && edits.some((edit) => isInside(range, edit)) && !edits.some(({ from, to }) => from < mark.to && to > mark.from);
  const all = change.annotation(Transaction.remote) ? [] : change.startState.field(doubts);
  // A line that was joined to its mark would be part of a comment.
  if (change.isUserEvent("delete") && all.some(({ mark }) => mark && edits.some(({ from, to }) => from > mark.from && from < mark.to && to >= mark.to))) {
    return [];
  }
  const marks = all.filter(isSettled).map(({ mark }) => mark!);
  return marks.length > 0 ? [change, { changes: marks }] : change;
});

const smallMarks = EditorView.decorations.compute([doubts], (state) => {
  const starts = state.field(doubts).flatMap(({ mark }) => (mark ? [state.doc.lineAt(mark.from).from] : []));
  return Decoration.set(starts.map((start) => Decoration.line({ class: "doubt-mark" }).range(start)), true);
});

export const settling: Extension = [doubts, errors, deletingMarks, smallMarks, Prec.highest(keymap.of([{ key: "F8", run: nextDoubt }, { key: "Enter", run: accept }]))];
