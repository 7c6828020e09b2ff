// Keeps the name, the view, the editor and the Spectrum on one program.

import { randomNumber } from "./common/bytes";
import { byId, complain, guarded, inform, messageOf, withdraw } from "./common/dom";
import { allPrograms, placed, unusedName } from "./programs/catalogue";
import { type KeyedAutosave, autosaveToResume } from "./spectrum/autosaves";
import type { Spectrum } from "./spectrum/spectrum";
import { type StoredProgram, type View, listing, plainName } from "./store/records";
import * as store from "./store/store";
import type { Analysis } from "./writing/editor";
import { Writing } from "./writing/writing";

/** In milliseconds. */
const PAUSE_IN_TYPING = 600;
const WELCOME = `10 BORDER 1: PAPER 0: INK 7: CLS
20 PRINT AT 1,3;"Change me, and I run again"
30 FOR r=8 TO 72 STEP 8
40 CIRCLE INK 2+RND*4;128,76,r
50 NEXT r
`;

function hasMouse(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}

export class Workbench {
  readonly writing: Writing;
  private pendingRun?: ReturnType<typeof setTimeout>;
  private readonly name = byId<HTMLInputElement>("name");
  private readonly runsAsTyped = byId<HTMLInputElement>("auto");

  constructor(readonly spectrum: Spectrum, readonly analysis: Analysis) {
    spectrum.onRun = guarded(() => this.run());
    this.writing = new Writing(analysis, { onEdit: (index, text) => this.edit(index, text), onRun: spectrum.onRun });
    spectrum.onReport = (report) => this.writing.showReport(report);
    spectrum.screen.keys.addEventListener("focus", () => this.pendingRun !== undefined && this.runAsTyped());
    spectrum.screen.keys.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !event.shiftKey && !event.defaultPrevented && spectrum.view === "write") {
        event.preventDefault();
        this.writing.editor.focus();
      }
    });
    this.name.addEventListener("change", () => {
      spectrum.change({ name: plainName(this.name.value) });
      this.showName();
    });
    this.runsAsTyped.checked = store.get("switch", "run") ?? true;
    this.runsAsTyped.addEventListener("change", () => store.set("switch", "run", this.runsAsTyped.checked));
    store.onChange("program", guarded((key, isFromOtherTab) => key === String(spectrum.program.id) && this.followStore(isFromOtherTab)));
  }

  /** What this tab had before it was reloaded, or else the latest program. */
  async openLatest(): Promise<void> {
    const latest = store.get("program", Object(history.state).program) ?? allPrograms()[0];
    await (latest ? this.reopen(latest) : this.open(placed(listing(0, "welcome", WELCOME)), "write"));
  }

  /** In the view that it had, and where it was. */
  async reopen(program: StoredProgram, autosave?: KeyedAutosave): Promise<void> {
    if (autosave || program.id !== this.spectrum.program.id) {
      await this.open(program, store.get("visit", program.id)?.view ?? "write", autosave ?? autosaveToResume(program));
    }
  }

  /** A game that has been left goes on from where it was. */
  async play(name: string): Promise<void> {
    const game = placed(listing(0, name, (await this.analysis.gameText(name)) ?? ""));
    const autosave = autosaveToResume(game);
    if (game.id === this.spectrum.program.id && this.spectrum.isInGame()) {
      this.show("play");
    } else {
      await this.open(game, "play", autosave?.[1].isGame && !autosave[1].isOver ? autosave : undefined);
    }
  }

  async openBlank(): Promise<void> {
    const id = randomNumber();
    await this.open(listing(id, unusedName("untitled", id), ""), "write");
    this.writing.editor.focus();
  }

  /** The program that it replaces stays in the store. */
  async open(program: StoredProgram, view: View, autosave?: KeyedAutosave): Promise<void> {
    this.cancelRun();
    history.replaceState(history.state, "", location.pathname + location.search);
    const opening = this.spectrum.open(program, autosave);
    this.writing.open(program);
    this.showName();
    this.setView(view);
    // On a phone, the Spectrum's keys would hide the listing.
    if (view === "play" || hasMouse()) {
      this.spectrum.screen.focus();
    }
    if (program.file || this.writing.text()) {
      this.spectrum.change({});
    }
    const problem = await opening;
    if (problem && program.id === this.spectrum.program.id) {
      this.showObstacle(problem);
    }
  }

  private showObstacle(problem: string): void {
    if (this.spectrum.view === "write") {
      this.writing.editor.focus();
    }
    complain("failure", problem);
  }

  /** The keys go to what is shown. */
  show(view: View): void {
    this.setView(view);
    if (store.get("program", this.spectrum.program.id)) {
      void store.set("visit", this.spectrum.program.id, { time: Date.now(), view });
    }
    if (view === "play") {
      this.spectrum.screen.focus();
    } else if (hasMouse()) {
      this.writing.editor.focus();
    } else {
      this.spectrum.screen.keys.blur();
    }
  }

  private setView(view: View): void {
    document.body.dataset.view = this.spectrum.view = view;
    (["play", "write"] as const).forEach((each) => (byId(each).ariaPressed = String(each === view)));
  }

  private showName(): void {
    this.name.value = this.spectrum.program.name;
    document.title = `${this.name.value} - typein`;
  }

  /** The keys go to the Spectrum only if the program starts. */
  async run(): Promise<void> {
    this.cancelRun();
    try {
      await this.spectrum.run();
      withdraw("opening");
      this.spectrum.screen.focus();
    } catch (error) {
      this.showObstacle(messageOf(error));
    }
  }

  private cancelRun(): void {
    clearTimeout(this.pendingRun);
    this.pendingRun = undefined;
  }

  private async runAsTyped(): Promise<void> {
    this.cancelRun();
    // The editor shows the errors.
    if (!(await this.spectrum.keepPlace().catch(() => true))) {
      inform("opening", "Your game goes on. Run starts the changed program.");
    }
  }

  private edit(index: number, text: string): void {
    const { id, name, parts, changed } = this.spectrum.program;
    this.spectrum.change({
      parts: parts.map((part, each) => (each === index ? { ...part, text, isEdited: true } : part)),
      name: changed === undefined ? unusedName(name, id) : name,
      changed: Math.max(Date.now(), (changed ?? 0) + 1),
    });
    this.showName();
    withdraw("failure", "opening");
    this.cancelRun();
    if (this.runsAsTyped.checked) {
      this.pendingRun = setTimeout(() => this.runAsTyped(), PAUSE_IN_TYPING);
    }
  }

  private async followStore(isFromOtherTab: boolean): Promise<void> {
    const { id, name } = this.spectrum.program;
    const stored = store.get("program", id);
    if (!stored) {
      await this.openBlank();
      inform("opening", `${name} has been deleted${isFromOtherTab ? " in another tab" : ""}.`);
    } else if (stored !== this.spectrum.program) {
      this.spectrum.program = stored;
      this.writing.follow(stored);
      this.showName();
    }
  }
}
