// The editor, the drafts and the Spectrum, kept in step.

import type { Diagnostic } from "@codemirror/lint";
import { button, byId, element, guarded, inform } from "./dom";
import { type Draft, Drafts, allDrafts } from "./drafts";
import { Editor } from "./editor";
import { plainName, programOf, withoutExtension } from "./listing";
import type { Analysis, Listing } from "./protocol";
import type { Spectrum } from "./spectrum";
import type { Remote } from "./thread";

/** In milliseconds. */
const PAUSE_IN_TYPING = 600;
const PROBLEMS_LISTED = 5;
const FILE_LIMIT = 512 << 20;

export class Workbench {
  readonly editor: Editor;
  readonly drafts: Drafts;
  /** The text that the Spectrum is running, if that came from the editor. */
  private running?: string;
  private pause?: ReturnType<typeof setTimeout>;
  private hasErrors = false;
  private readonly name = byId<HTMLInputElement>("name");
  private readonly dialect = byId<HTMLSelectElement>("dialect");
  private readonly caps = byId<HTMLInputElement>("caps");
  private readonly choices = byId<HTMLSelectElement>("drafts");

  constructor(
    private readonly spectrum: Spectrum,
    private readonly analysis: Remote<Analysis>,
  ) {
    this.editor = new Editor(byId("editor"), analysis, {
      onEdit: () => this.edited(),
      onFindings: (problems) => this.list(problems),
      onRun: guarded(() => this.run().then(() => spectrum.focus())),
    });
    this.drafts = new Drafts((listing) => this.show(listing), () => this.listDrafts());
    spectrum.onReport = (range, message) => {
      if (this.running === this.editor.listing().text) {
        this.editor.markReport(range, message);
      }
    };
    this.name.addEventListener("change", () => this.editor.describe({ name: (this.name.value = plainName(this.name.value)) }));
    this.dialect.addEventListener("change", () => this.editor.describe({ isMicrosoft: this.dialect.value === "microsoft" }));
    this.caps.addEventListener("change", () => this.editor.describe({ hasCapsLock: this.caps.checked }));
    this.choices.addEventListener("change", guarded(() => this.openDraft(allDrafts().find(({ key }) => key === this.choices.value))));
  }

  async run(): Promise<void> {
    clearTimeout(this.pause);
    const listing = this.editor.listing();
    this.running = listing.text;
    if (listing.text.trim()) {
      await this.spectrum.open(programOf(listing));
    }
  }

  /** It runs at once. No draft is touched. */
  async open(listing: Listing, draft?: Draft): Promise<void> {
    if (this.drafts.isUnsaved && !confirm("Your listing could not be kept in this browser. Leave it all the same?")) {
      return this.listDrafts();
    }
    this.drafts.choose(draft);
    this.show(listing);
    this.listDrafts();
    await this.run();
  }

  async openDraft(draft?: Draft): Promise<void> {
    await (draft ? this.open(draft.listing, draft) : this.listDrafts());
  }

  /** A listing goes to the editor, and anything else only to the Spectrum. */
  async openFile(file: File): Promise<void> {
    if (file.size > FILE_LIMIT) {
      throw new Error(`${file.name} is too big to be a listing, a tape or a snapshot.`);
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const listing = await this.analysis.listingIn(file.name, bytes);
    if (listing?.isMicrosoft) {
      inform(`${file.name} is read as Microsoft BASIC, since it has errors as Sinclair BASIC.`);
    }
    if (listing) {
      await this.open({ name: withoutExtension(file.name), hasCapsLock: false, ...listing });
    } else {
      clearTimeout(this.pause);
      this.running = undefined;
      await this.spectrum.open({ name: file.name, bytes, isMicrosoft: false, hasCapsLock: false });
    }
    this.spectrum.focus();
  }

  isRunningEditor(): boolean {
    return this.running !== undefined;
  }

  private show(listing: Listing): void {
    this.editor.show(listing);
    [this.name.value, this.caps.checked] = [listing.name, listing.hasCapsLock];
    this.dialect.value = listing.isMicrosoft ? "microsoft" : "sinclair";
  }

  private edited(): void {
    this.drafts.save(this.editor.listing());
    this.listDrafts();
    clearTimeout(this.pause);
    const runIfRight = guarded(() => byId<HTMLInputElement>("auto").checked && !this.hasErrors && this.run());
    this.pause = setTimeout(runIfRight, PAUSE_IN_TYPING);
  }

  private list(problems: Diagnostic[]): void {
    this.hasErrors = problems.some(({ severity }) => severity === "error");
    const row = ({ severity, message, from }: Diagnostic): HTMLElement =>
      element("li", { class: severity }, button(message.replaceAll("\n", "; "), () => this.editor.goTo(from)));
    byId("problems").replaceChildren(...problems.slice(0, PROBLEMS_LISTED).map(row));
  }

  private listDrafts(): void {
    const option = ({ key, listing, changed }: Draft): HTMLElement =>
      element("option", { value: key }, `${listing.name}, ${new Date(changed).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`);
    this.choices.replaceChildren(element("option", { value: "" }, "Your drafts"), ...allDrafts().map(option));
    this.choices.value = this.drafts.current?.key ?? "";
    byId<HTMLButtonElement>("delete").disabled = !this.drafts.current;
  }
}
