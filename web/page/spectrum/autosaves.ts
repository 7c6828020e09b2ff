// Keeps the state of each run that is worth going back to.

import type { Bytes } from "../../generated/typein";
import type { Autosave, StoredProgram } from "../store/records";
import * as store from "../store/store";

const KEPT_FOR_A_PROGRAM = 6;

export type KeyedAutosave = [key: string, autosave: Autosave];

/** The keys of the games that this tab has played. Another tab goes on with a copy. */
const ownKeys = new Set<string | undefined>([Object(history.state).ownAutosave]);

/** The newest first. */
export function autosavesOf(id: number): KeyedAutosave[] {
  return store.all("autosave", id).toSorted(([, one], [, other]) => other.time - one.time);
}

/** The tab's own, if it has been reloaded, and otherwise the newest. It must be a game, or of the present text. */
export function autosaveToResume({ id, changed }: StoredProgram): KeyedAutosave | undefined {
  const tab = Object(history.state);
  const all = tab.program === id && tab.autosave === undefined ? [] : autosavesOf(id);
  const found = all.find(([key]) => key === tab.autosave) ?? all[0];
  return found && (found[1].isGame || found[1].changed === changed) ? found : undefined;
}

/** One run of a program. */
export class Run {
  /** The `changed` of the text that is running. */
  readonly changed?: number;
  isGame: boolean;
  isPlayed: boolean;
  /** It has been given the keys of an earlier version. */
  isReplayed = false;
  private key: string;

  constructor(readonly program: StoredProgram, resumed?: KeyedAutosave) {
    this.changed = (resumed?.[1] ?? program).changed;
    this.isGame = resumed?.[1].isGame ?? false;
    const own = resumed && ownKeys.has(resumed[0]) ? resumed[0] : undefined;
    this.isPlayed = own !== undefined;
    this.key = own ?? this.newKey();
    this.noteInTab(resumed?.[0]);
  }

  /** The earlier version's autosave stays as it was, since this one may not get so far. */
  carryOn({ isGame, isPlayed, isReplayed }: Run): void {
    this.isGame ||= isGame;
    this.isReplayed = isPlayed || isReplayed;
  }

  /** Runs that nobody has touched share one place, so that they never push a game out. */
  keep(image: Bytes, picture: Bytes, isOver: boolean, isLast: boolean): void {
    const untouched = `${this.program.id}.untouched`;
    const key = this.isPlayed ? this.key : untouched;
    if (this.isPlayed && store.get("autosave", untouched)) {
      void store.set("autosave", untouched);
    }
    void store.set("autosave", key, { image, picture, isOver, time: Date.now(), changed: this.changed, isGame: this.isGame });
    const played = autosavesOf(this.program.id).filter(([each]) => each !== untouched);
    played.slice(KEPT_FOR_A_PROGRAM).forEach(([old]) => store.set("autosave", old));
    this.noteInTab(key);
    if (isLast) {
      this.key = this.newKey();
    }
  }

  private newKey(): string {
    const key = `${this.program.id}.${store.newKey()}`;
    ownKeys.add(key);
    return key;
  }

  private noteInTab(autosave?: string): void {
    const [tab, program] = [Object(history.state), this.program.id];
    if (tab.program !== program || tab.autosave !== autosave) {
      history.replaceState({ program, autosave, ownAutosave: ownKeys.has(autosave) ? autosave : undefined }, "");
    }
  }
}
