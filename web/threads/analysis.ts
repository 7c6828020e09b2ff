// Reads listings and files, away from the page's own thread.

import { Editor, check, contentsOf, gameText, isPicture, palette, spelling, switches, tapeOf } from "../generated/typein.js";

let last: { text: string; editor: Editor } | undefined;

function editorOf(text: string): Editor {
  if (last?.text !== text) {
    last?.editor.free();
    last = undefined;
    last = { text, editor: new Editor(text) };
  }
  return last.editor;
}

export const analysis = {
  findings: (text: string) => editorOf(text).findings(),
  completions: (text: string, place: number) => editorOf(text).completions(place),
  help: (text: string, place: number) => editorOf(text).help(place),
  check,
  contentsOf,
  gameText,
  isPicture,
  palette,
  spelling,
  switches,
  tapeOf,
};

export type AnalysisMethods = typeof analysis;
