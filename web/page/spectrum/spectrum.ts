// The Spectrum's half of the page, which is all of an exported one. It holds the one program that is open.

import type { NamedFile, News, Range } from "../../generated/typein";
import type { MachineMethods, MachineNews } from "../../threads/machine";
import { chooseFiles, download, element, guarded, messageOf, withdraw } from "../common/dom";
import { type Remote, startThread } from "../common/thread";
import { type StoredProgram, type View, listing, numbered } from "../store/records";
import * as store from "../store/store";
import { type KeyedAutosave, Run } from "./autosaves";
import { Controls } from "./controls";
import { followGamepads } from "./gamepad";
import { Help } from "./help";
import { Menu, type Requests } from "./menu";
import { Paper } from "./paper";
import { Screen } from "./screen";
import { playSound } from "./sound";
import { touchPad } from "./touch";

export type Machine = Remote<MachineMethods>;

const TEXTS_KEPT = 50;
const FILE_LIMIT = 512 << 20;

export async function read(file: File): Promise<NamedFile> {
  if (file.size > FILE_LIMIT) {
    throw new Error(`${file.name} is too big to be a listing, a tape or a snapshot.`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export class Spectrum {
  readonly machine: Machine;
  readonly screen: Screen;
  readonly requests: Requests = {};
  program: StoredProgram = listing(0, "typein", "");
  view: View = "play";
  /** What was last pasted on the picture. */
  pasted = "";
  /** With no report, there is none any more. */
  onReport?: (report?: { line: string; explanation: string; range?: Range }) => void;
  onRun = (): unknown => this.run();
  private current?: Run;
  private inputs = 0;
  private instructions: string[] = [];
  private readonly pushes = new Map<string, number | undefined>();
  private readonly menu: Menu;
  private readonly controls: Controls;
  private readonly printed = element("div", { class: "unseen", role: "log", "aria-label": "Printed text" });
  private readonly screenText = element("pre", { class: "unseen", role: "document", "aria-label": "The screen as text" });
  private readonly card = element("section", { class: "instructions", "aria-label": "Instructions", hidden: "" });
  private readonly paper = new Paper();

  constructor(module: WebAssembly.Module) {
    const machine = (this.machine = startThread<MachineMethods, MachineNews>(module, (news) => this.follow(news)));
    this.requests.add = () => chooseFiles(async (files) => this.add(await Promise.all(files.map(read))));
    this.requests.reset = () => this.begin(() => machine.reset(this.program).then(() => this.instructions));
    if (navigator.clipboard?.readText !== undefined) {
      this.requests.paste = async () => this.paste(await navigator.clipboard.readText());
    }
    if (document.fullscreenEnabled) {
      this.requests.fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    }
    this.screen = new Screen(machine, { onKey: () => this.noteInput(), onPaste: (text) => this.paste(text) });
    this.menu = new Menu(machine, this.requests);
    this.controls = new Controls(machine, this.requests, () => this.onRun());
  }

  async start(place: HTMLElement): Promise<void> {
    const { machine, screen, controls } = this;
    const query = new URLSearchParams(location.search);
    const caps = await machine.start(store.get("machine", "preferences"), query.has("seed") ? Number(query.get("seed")) : undefined, query.get("speed"));
    const mirrors = { machine: (key: string) => machine.restore(key, store.get("machine", key)), save: (key: string) => machine.setSave(key, store.get("save", key)) };
    for (const kind of ["machine", "save"] as const) {
      store.all(kind).forEach(([key]) => mirrors[kind](key));
      store.onChange(kind, mirrors[kind]);
    }
    const help = new Help(caps, machine);
    this.requests.help = () => help.show(this.instructions);
    playSound(machine);
    followGamepads((bits) => this.steer("gamepad", bits), () => machine.control("menu"));
    const pad = touchPad(caps, machine, () => this.noteInput(), (bits) => this.steer("touch", bits));
    place.replaceChildren(controls.bar, screen.view, controls.statusLine, pad, element("aside", {}, this.paper.view, this.card), this.printed, this.screenText);
    // After a click on any of its controls, the keys still go to the Spectrum.
    place.addEventListener("mousedown", (event) => (event.target as Element).closest("button") && event.preventDefault());
    place.addEventListener("click", (event) => event.detail > 0 && (event.target as Element).closest("button:not([aria-label=Run])") && screen.focus(), { capture: true });
    addEventListener("keydown", (event) => {
      if (event.target === document.body && event.key !== "Tab" && !event.ctrlKey && !event.metaKey && !event.altKey) {
        screen.focus();
        screen.press(event);
      }
    });
    screen.askForPicture();
  }

  /** Makes it the open program. If it cannot start, the machine is left empty, and this gives the reason. */
  async open(program: StoredProgram, autosave?: KeyedAutosave): Promise<string | undefined> {
    const image = autosave?.[1].image;
    let problem: string | undefined;
    this.program = program;
    withdraw("failure", "opening", "link");
    const empty = (error: unknown): Promise<string[]> => {
      problem = messageOf(error);
      return this.machine.reset(program, image).then(() => []);
    };
    await this.begin(() => this.machine.run(program, image).catch(empty), autosave);
    return problem;
  }

  /** Starts the open program again. After an error, the machine goes on as it was. */
  async run(): Promise<void> {
    await this.begin(() => this.machine.runAgain(this.program, false));
    withdraw("failure");
  }

  /** Runs the edited program, and plays it the keys that it has had. Says false if that would end a game. */
  async keepPlace(): Promise<boolean> {
    const [last, canKeep] = [this.current, this.controls.status?.canKeepPlace];
    if (!canKeep && this.isInGame()) {
      return false;
    }
    await this.begin(() => this.machine.runAgain(this.program, true));
    if (canKeep && last) {
      this.current?.carryOn(last);
    }
    withdraw("failure");
    return true;
  }

  private async begin(start: () => Promise<string[]>, autosave?: KeyedAutosave): Promise<void> {
    const [program, inputs] = [this.program, this.inputs];
    this.screen.view.ariaBusy = "true";
    const [title, ...lines] = (this.instructions = await start().finally(() => (this.screen.view.ariaBusy = "false")));
    if (program.id !== this.current?.program.id) {
      this.printed.replaceChildren();
    }
    this.current = new Run(program, autosave);
    if (this.inputs > inputs) {
      this.noteInput();
    }
    this.card.replaceChildren(element("h2", {}, title ?? ""), element("pre", {}, lines.join("\n").trim()));
    this.card.hidden = title === undefined;
    this.paper.begin(program.id, autosave !== undefined);
    this.controls.showReport();
    this.onReport?.();
  }

  /** Keeps a change to the open program. The machine goes on as it was. */
  change(change: Partial<StoredProgram>): void {
    this.program = { ...this.program, ...change };
    void store.set("program", this.program.id, this.program);
    void store.set("visit", this.program.id, { time: Date.now(), view: this.view });
    withdraw("link");
  }

  /** Tapes, saves or cheats, for the program that is running. */
  async add(files: NamedFile[]): Promise<void> {
    for (const file of files) {
      await this.machine.add(file);
      this.change({ extras: [...this.program.extras.filter(({ name }) => name !== file.name), file] });
      withdraw("failure");
    }
    if (files.some(({ name }) => /\.pok$/i.test(name))) {
      await this.machine.control("cheats");
    }
  }

  /** Whether a new run would end a game that somebody is playing. */
  isInGame(): boolean {
    return Boolean(this.current?.isGame) && !this.isOver();
  }

  /** While another program is being opened, the machine still has the last one. */
  private running(): StoredProgram {
    return this.current && this.current.program.id !== this.program.id ? this.current.program : this.program;
  }

  private isOver(): boolean {
    const { status } = this.controls;
    return status !== undefined && !status.isRunning && !status.canTakeBack;
  }

  private paste(text: string): void {
    this.pasted = text;
    this.noteInput();
    void this.machine.paste(text);
  }

  private noteInput(): void {
    this.inputs += 1;
    if (this.current) {
      this.current.isPlayed = true;
      this.current.isGame ||= this.view === "play" || this.program.changed === undefined;
    }
  }

  /** Each device gives nothing while it is not there. */
  private steer(device: string, bits?: number): void {
    if (this.pushes.get(device) !== bits) {
      const present = [...this.pushes.set(device, bits).values()].filter((each) => each !== undefined);
      void this.machine.steer(present.length > 0 ? present.reduce((all, each) => all | each) : undefined);
      if (bits) {
        this.noteInput();
      }
    }
  }

  private follow(news: MachineNews): unknown {
    switch (news.kind) {
      case "picture":
        return this.screen.show(news.pixels);
      case "text":
        return this.showText(news.printed, news.screen);
      case "status":
        return this.showStatus(news);
      case "menu":
        return this.menu.show(news.menu);
      case "request":
        return guarded(() => this.requests[news.request]?.())();
      case "report":
        this.controls.showReport(news.line);
        return this.current?.changed === this.program.changed && this.onReport?.(news);
      case "printout":
        return this.paper.add(this.running(), news.bytes, !this.current?.isPlayed);
      case "save":
        return this.keepSave(news);
      case "download":
        return download(this.program.name + news.ending, news.bytes);
      case "store":
        return store.set("machine", news.key, news.bytes);
      case "autosave":
        return this.keepAutosave(news);
    }
  }

  private showStatus({ status }: Extract<News, { kind: "status" }>): void {
    if (status.isRunning && !this.controls.status?.isRunning) {
      this.onReport?.();
    }
    this.controls.show(status);
    [this.screen.signs.textContent, this.screen.tabIsFire, this.screen.takesWheel] = [status.signs, status.tabIsFire, status.isDebugging];
    document.querySelectorAll<HTMLElement>("[data-mark]").forEach((key) => key.classList.toggle("stuck", status.stuck.includes(Number(key.dataset.mark))));
  }

  private keepSave({ program, bytes }: Extract<News, { kind: "save" }>): void {
    const programName = (store.get("program", program) ?? this.program).name;
    const name = numbered(programName, ".tap", store.all("save").map(([, save]) => save.name));
    void store.set("save", store.newKey(), { name, program, programName, bytes });
  }

  private keepAutosave({ program, image, picture: png, last }: Extract<News, { kind: "autosave" }>): void {
    if (program === this.current?.program.id && (this.current.isPlayed || this.current.isReplayed || this.view === "play")) {
      // A new program is not in the store until something has been typed, here or in the editor.
      if (program === this.program.id && this.current.isPlayed && !store.get("program", program)) {
        this.change({});
      }
      if (store.get("program", program)) {
        this.current.keep(image, png, this.isOver(), last);
      }
    }
  }

  private showText(printed: string, screen: string): void {
    this.screenText.textContent = screen;
    if (printed) {
      this.printed.append(element("span", {}, printed));
      [...this.printed.children].slice(0, -TEXTS_KEPT).forEach((old) => old.remove());
    }
  }
}
