// CodeMirror, showing what the analysis says. Only the person moves its caret or its view.

import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Tooltip, highlightActiveLine, hoverTooltip, keymap } from "@codemirror/view";
import type { Findings, Problem, Range } from "../../generated/typein";
import type { AnalysisMethods } from "../../threads/analysis";
import { element, guarded } from "../common/dom";
import type { Remote } from "../common/thread";
import { completion } from "./completion";
import { setDoubts, setErrors, settling } from "./doubts";
import { numbering } from "./numbering";

export type Analysis = Remote<AnalysisMethods>;

const recolour = StateEffect.define<DecorationSet>();
const markReport = StateEffect.define<DecorationSet>();

/** Colours move with the text until the next ones come. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** A report's mark lasts until the text changes. */
const report = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) => effects.find((effect) => effect.is(markReport))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

function shown({ range, severity, message }: Problem): Diagnostic {
  return { ...range, message, severity: severity === "error" ? "error" : severity === "note" ? "info" : "warning" };
}

/** The least change that makes one text into the other, so that the caret and Undo keep their places. */
function difference(old: string, text: string): ChangeSpec {
  let [start, end] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (start < shorter && old[start] === text[start]) {
    start += 1;
  }
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) {
    end += 1;
  }
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export interface Listeners {
  /** The person has changed the text. */
  onEdit(): void;
  /** The analysis has caught up with the text. */
  onFindings(findings: Findings): void;
  onRun(): void;
}

export class Editor {
  private readonly view: EditorView;
  private isAnalysing = false;
  private analysed?: EditorState["doc"];

  constructor(parent: HTMLElement, private readonly analysis: Analysis, private readonly listeners: Listeners, private readonly extra: Extension) {
    this.view = new EditorView({ parent });
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo does not go back beyond this. With no text, there is nothing to edit. */
  open(text?: string): void {
    const run = (): boolean => {
      this.listeners.onRun();
      return true;
    };
    // Until the analysis has caught up, a problem's place may hold its correction.
    const nextProblem = (view: EditorView): boolean => this.analysed !== view.state.doc || nextDiagnostic(view);
    const extensions = [
      history(),
      colours,
      report,
      lintGutter(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorState.readOnly.of(text === undefined),
      EditorView.contentAttributes.of({ "aria-label": "Listing" }),
      completion(this.analysis),
      numbering,
      settling,
      this.extra,
      hoverTooltip((_, place) => this.help(place)),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      keymap.of([{ key: "Enter", run: insertNewline }, { key: "F8", run: nextProblem }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) {
          this.listeners.onEdit();
        }
        return docChanged && this.analyse();
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = 0;
    void this.analyse();
  }

  /** For the person's own change, by some other control. */
  rewrite(text: string): void {
    this.view.dispatch({ changes: difference(this.text(), text) });
  }

  /** For a change in another tab, which Undo here leaves alone. */
  follow(text: string): void {
    this.view.dispatch({ changes: difference(this.text(), text), annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  insert(text: string): void {
    if (!this.view.state.readOnly) {
      this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    }
  }

  /** It does nothing if the text has changed since the findings that it came from. */
  correct({ range, text }: NonNullable<Problem["correction"]>): void {
    if (this.analysed === this.view.state.doc) {
      this.view.dispatch({ changes: { ...range, insert: text } });
    }
  }

  markReport(range?: Range): void {
    const fits = range && range.from < range.to && range.to <= this.view.state.doc.length;
    this.view.dispatch({ effects: markReport.of(Decoration.set(fits ? [Decoration.mark({ class: "report" }).range(range.from, range.to)] : [])) });
  }

  goTo(place: number): void {
    const anchor = Math.min(place, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  /** One at a time, and again if the text has changed meanwhile. */
  private readonly analyse = guarded(async (): Promise<void> => {
    if (this.isAnalysing) {
      return;
    }
    const { doc } = this.view.state;
    this.isAnalysing = true;
    const findings = await this.analysis.findings(this.text()).finally(() => (this.isAnalysing = false));
    if (doc !== this.view.state.doc) {
      return this.analyse();
    }
    const marks = findings.highlights.map(({ range, kind }) => Decoration.mark({ class: `is-${kind}` }).range(range.from, range.to));
    const errors = findings.problems.filter(({ severity }) => severity === "error").map(({ range }) => range);
    const effects = [recolour.of(Decoration.set(marks)), setDoubts.of(findings.doubts), setErrors.of(errors)];
    this.view.dispatch(setDiagnostics(this.view.state, findings.problems.map(shown)), { effects });
    this.analysed = doc;
    this.listeners.onFindings(findings);
  });

  private async help(place: number): Promise<Tooltip | null> {
    const help = await this.analysis.help(this.text(), place);
    const create = () => ({ dom: element("div", { class: "hover-help" }, help?.text.replaceAll("`", "").trim() ?? "") });
    return help ? { pos: help.range.from, end: help.range.to, create } : null;
  }
}
