// Completes words. The list never takes Enter or Up unless the person has gone into it.

import {
  type Completion, type CompletionContext, acceptCompletion, autocompletion, closeCompletion, completionStatus,
  moveCompletionSelection, selectedCompletionIndex, setSelectedCompletion, startCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Analysis } from "./editor";

/** The start of a keyword that has a space in it. */
const FIRST_OF_TWO = /(?<![a-z])(go|def) +[a-z]*$/i;
const SHORTEST_WORD = 2;

function squeezed(word: string): string {
  return word.replaceAll(" ", "").toUpperCase();
}

async function optionsAt(analysis: Analysis, { doc }: EditorState, place: number, isAsked: boolean): Promise<{ from: number; options: Completion[] }> {
  const twoWords = FIRST_OF_TWO.exec(doc.sliceString(doc.lineAt(place).from, place))?.[0];
  const { from, words } = await analysis.completions(doc.toString(), twoWords ? place - twoWords.length + 1 : place);
  const typed = squeezed(doc.sliceString(from, place));
  const fitting = words.filter(({ label }) => squeezed(label).startsWith(typed));
  const isWanted = isAsked || (typed.length >= SHORTEST_WORD && !fitting.some(({ label }) => squeezed(label) === typed));
  return { from, options: isWanted ? fitting.map(({ label, text, kind, detail }) => ({ label, apply: text, type: kind, info: detail })) : [] };
}

export function completion(analysis: Analysis): Extension {
  const source = async ({ state, pos, explicit }: CompletionContext) => ({ ...(await optionsAt(analysis, state, pos, explicit)), filter: false });
  const isInList = ({ state }: EditorView): boolean => selectedCompletionIndex(state) !== null;
  const down = (view: EditorView): boolean => {
    if (completionStatus(view.state) === "active" && !isInList(view)) {
      view.dispatch({ effects: setSelectedCompletion(0) });
      return true;
    }
    return moveCompletionSelection(true)(view);
  };
  /** A quick typist is ahead of the list, and may have typed more by the time that the word comes. */
  const takeFirst = (view: EditorView): boolean => {
    const { state } = view;
    const to = state.selection.main.head;
    if (completionStatus(state) === null) {
      return false;
    }
    closeCompletion(view);
    void optionsAt(analysis, state, to, false).then(({ from, options: [first] }) => {
      const isUnchanged = view.state.sliceDoc(0, to) === state.sliceDoc(0, to);
      return first && isUnchanged && view.dispatch({ changes: { from, to, insert: String(first.apply) }, userEvent: "input.complete" });
    });
    return true;
  };
  const keys = keymap.of([
    { key: "Ctrl-Space", run: startCompletion },
    { key: "Escape", run: closeCompletion },
    { key: "ArrowDown", run: down },
    { key: "ArrowUp", run: (view) => isInList(view) && moveCompletionSelection(false)(view) },
    { key: "Enter", run: acceptCompletion },
    { key: "Tab", run: (view) => acceptCompletion(view) || takeFirst(view) },
  ]);
  return [autocompletion({ override: [source], selectOnOpen: false, defaultKeymap: false, interactionDelay: 0, icons: false }), Prec.high(keys)];
}
