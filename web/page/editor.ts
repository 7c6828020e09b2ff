// CodeMirror, showing what the analysis says.

import { type CompletionContext, type CompletionResult, acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Tooltip, hoverTooltip, keymap } from "@codemirror/view";
import { element, guarded } from "./dom";
import type { Analysis, Findings, Listing, Range } from "./protocol";
import type { Remote } from "./thread";

const recolour = StateEffect.define<DecorationSet>();

/** Colours move with the text until the next ones come. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function shown({ range, severity, message, correction }: Findings["diagnostics"][number]): Diagnostic {
  const fixes = correction === null ? [] : [correction];
  return {
    ...range,
    message,
    severity: severity === "error" || severity === "warning" ? severity : "info",
    actions: fixes.map((insert) => ({
      name: `Change to ${insert}`,
      apply: (view, from, to) => view.dispatch({ changes: { from, to, insert } }),
    })),
  };
}

export interface Listeners {
  /** The person has changed the text. */
  onEdit(): void;
  /** The analysis has caught up with the text. */
  onFindings(problems: Diagnostic[]): void;
  onRun(): void;
}

export class Editor {
  private readonly view: EditorView;
  private about: Omit<Listing, "text"> = { name: "", isMicrosoft: false, hasCapsLock: false };
  private problems: Diagnostic[] = [];
  private isAnalysing = false;

  constructor(
    parent: HTMLElement,
    private readonly analysis: Remote<Analysis>,
    private readonly listeners: Listeners,
  ) {
    this.view = new EditorView({ parent });
  }

  listing(): Listing {
    return { ...this.about, text: this.view.state.doc.toString() };
  }

  /** Undo does not go back beyond this. */
  show({ text, ...about }: Listing): void {
    const run = (): boolean => {
      this.listeners.onRun();
      return true;
    };
    const extensions = [
      history(),
      colours,
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Listing" }),
      // Enter always ends the line, since a whole keyword is also the start of a longer one.
      autocompletion({ override: [(context) => this.complete(context)], selectOnOpen: false }),
      hoverTooltip((_, place) => this.help(place)),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }, { key: "Tab", run: acceptCompletion }])),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.changed()),
    ];
    this.about = about;
    this.view.setState(EditorState.create({ doc: text, extensions }));
    void this.analyse();
  }

  describe(change: Partial<Omit<Listing, "text">>): void {
    this.about = { ...this.about, ...change };
    this.changed();
  }

  /** It stays until the text changes. */
  markReport(range: Range, message: string): void {
    const marks = setDiagnostics(this.view.state, [...this.problems, { ...range, message, severity: "error", markClass: "report" }]);
    this.view.dispatch(marks, { effects: EditorView.scrollIntoView(range.from) });
  }

  goTo(place: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(place, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }

  private changed(): void {
    this.listeners.onEdit();
    void this.analyse();
  }

  /** One at a time, and again if the text has changed meanwhile. */
  private readonly analyse = guarded(async (): Promise<void> => {
    if (this.isAnalysing) {
      return;
    }
    const [doc, about] = [this.view.state.doc, this.about];
    this.isAnalysing = true;
    const findings = await this.analysis.findings(this.listing()).finally(() => (this.isAnalysing = false));
    if (doc !== this.view.state.doc || about !== this.about) {
      return this.analyse();
    }
    const marks = findings.highlights.map(({ range, kind }) => Decoration.mark({ class: `is-${kind}` }).range(range.from, range.to));
    this.problems = findings.diagnostics.map(shown);
    this.view.dispatch(setDiagnostics(this.view.state, this.problems), { effects: recolour.of(Decoration.set(marks)) });
    this.listeners.onFindings(this.problems);
  });

  private async complete({ pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const { range, options } = await this.analysis.completions(this.listing(), pos);
    return explicit || range.to - range.from > 1 ? { from: range.from, options, validFor: /^[@\w$]*$/ } : null;
  }

  private async help(place: number): Promise<Tooltip | null> {
    const help = await this.analysis.help(this.listing(), place);
    const create = () => ({ dom: element("div", { class: "help" }, help?.text.replaceAll("`", "").trim() ?? "") });
    return help && { pos: help.range.from, end: help.range.to, create };
  }
}
