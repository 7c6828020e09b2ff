// The editor's half of the page: the listing, its tools and its problems.

import type { Findings, Problem, Range } from "../../generated/typein";
import { button, byId, element, guarded } from "../common/dom";
import { Proofreading } from "../scans/proofreading";
import type { StoredProgram } from "../store/records";
import * as store from "../store/store";
import { type Analysis, Editor } from "./editor";
import { Options, withDirective } from "./options";
import { fillPalette } from "./palette";

const PROBLEMS_LISTED = 100;
/** A message may suggest a directive. */
const SUGGESTION = /(#(?:dialect|notation|columns|edition)) ([\w+]+)/;

export interface Listeners {
  /** `index` is the part of the program that has changed. */
  onEdit(index: number, text: string): void;
  onRun(): unknown;
}

export class Writing {
  readonly editor: Editor;
  private program?: StoredProgram;
  private findings?: Findings;
  private report?: Problem;
  private options?: Options;
  private readonly proofreading = new Proofreading();
  private readonly part = byId<HTMLSelectElement>("part");

  constructor(analysis: Analysis, listeners: Listeners) {
    this.editor = new Editor(byId("editor"), analysis, {
      onEdit: () => {
        const [index, text] = [this.part.selectedIndex, this.text()];
        this.program &&= { ...this.program, parts: this.program.parts.map((part, each) => (each === index ? { ...part, text } : part)) };
        this.report = undefined;
        listeners.onEdit(index, text);
      },
      onFindings: (findings) => {
        this.findings = findings;
        this.options?.follow();
        this.listProblems();
      },
      onRun: listeners.onRun,
    }, this.proofreading.extension);
    store.onChange("scan", (key) => key === String(this.program?.id) && this.proofreading.show(store.get("scan", key)));
    this.part.addEventListener("change", () => this.showPart());
    for (const opener of document.querySelectorAll<HTMLElement>("#writing [aria-controls]")) {
      opener.addEventListener("mousedown", (event) => event.preventDefault());
      opener.addEventListener("click", () => {
        const drawer = byId(opener.getAttribute("aria-controls") ?? "");
        opener.ariaExpanded = String(drawer.hidden);
        drawer.hidden = !drawer.hidden;
      });
    }
    void guarded(async () => {
      this.options = new Options(byId("options"), await analysis.switches(), this.editor);
      fillPalette(byId("palette"), await analysis.palette(), analysis, this.editor);
    })();
  }

  text(): string {
    return this.editor.text();
  }

  /** Of a tape's programs, the longest is shown first, since the others are usually loaders. */
  open(program: StoredProgram): void {
    const lengths = program.parts.map(({ text }) => text.length);
    this.program = program;
    this.part.replaceChildren(...program.parts.map(({ name }, index) => element("option", {}, `${index + 1}: ${name}`)));
    this.part.selectedIndex = lengths.indexOf(Math.max(...lengths));
    this.part.hidden = lengths.length < 2;
    // A tape holds only bytes, so it cannot carry a directive.
    byId("writing").classList.toggle("from-file", program.file !== undefined);
    this.showPart();
    this.proofreading.show(store.get("scan", program.id));
  }

  /** For a change in another tab. */
  follow(program: StoredProgram): void {
    this.program = program;
    this.editor.follow(program.parts[this.part.selectedIndex]?.text ?? "");
  }

  /** Says whether there is a listing to add it to. */
  append(text: string): boolean {
    if (this.part.length > 0) {
      this.editor.rewrite(this.text().replace(/(?<=[^\n])$/, "\n") + text);
    }
    return this.part.length > 0;
  }

  showReport(report?: { line: string; explanation: string; range?: Range }): void {
    this.report = report?.range && { range: report.range, severity: "error", message: `${report.line}\n${report.explanation}`.trim(), line: undefined, correction: undefined };
    this.editor.markReport(report?.range);
    this.listProblems();
  }

  private showPart(): void {
    [this.findings, this.report] = [undefined, undefined];
    this.editor.open(this.program?.parts[this.part.selectedIndex]?.text);
    this.listProblems();
  }

  private row({ severity, message, line, range, correction }: Problem): HTMLElement {
    const [, directive, value = ""] = SUGGESTION.exec(message) ?? [];
    const words = [element("b", {}, line === undefined ? "" : `Line ${line}: `), message.replaceAll("\n", "; ").replace(/`([^`]+)`/g, "$1")];
    const row = element("li", { class: severity }, button(words, () => this.editor.goTo(range.from)));
    if (correction) {
      row.append(button(correction.text.trim() ? `Change to ${correction.text}` : correction.text ? "Change to a space" : "Delete it", () => this.editor.correct(correction), { class: "fix" }));
    } else if (directive && !this.program?.file) {
      row.append(button(`Add ${directive} ${value}`, () => this.editor.rewrite(withDirective(this.text(), directive, value)), { class: "fix" }));
    }
    return row;
  }

  private listProblems(): void {
    const problems = [this.report ?? [], this.findings?.problems ?? []].flat();
    const rows = problems.slice(0, PROBLEMS_LISTED).map((problem) => this.row(problem));
    const summary = this.part.length === 0 ? "There is no BASIC in this file." : this.findings && `No problems. The program takes ${this.findings.size} bytes.`;
    byId("problems").replaceChildren(...(rows.length > 0 ? rows : [element("li", { class: "none" }, summary ?? "")]));
  }
}
