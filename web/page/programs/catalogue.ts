// The programs in the store.

import { hash } from "../common/bytes";
import type { StoredProgram, View } from "../store/records";
import * as store from "../store/store";

/** The same game, link or file always has the same id, and so finds its quick saves again. */
function idOf({ name, parts, file }: StoredProgram): number {
  return hash(name, file?.bytes ?? "", ...parts.map((part) => part.text));
}

/** A copy that has been edited keeps its id, so nothing that is opened replaces anybody's work. */
export function placed(program: StoredProgram): StoredProgram {
  let id = idOf(program);
  while (store.get("program", id)?.changed !== undefined) {
    id = (id + 1) >>> 0;
  }
  const known = store.get("program", id) ?? program;
  const extras = known.extras.filter(({ name }) => !program.extras.some((extra) => extra.name === name));
  return { ...known, id, changed: undefined, extras: [...extras, ...program.extras] };
}

/** Puts it in Programs without opening it. */
export function shelve(program: StoredProgram, view: View): void {
  void store.set("program", program.id, program);
  void store.set("visit", program.id, { time: Date.now(), view });
}

export function lastOpened({ id }: StoredProgram): number {
  return store.get("visit", id)?.time ?? 0;
}

/** The latest first. */
export function allPrograms(): StoredProgram[] {
  return store.all("program").map(([, program]) => program).toSorted((one, other) => lastOpened(other) - lastOpened(one));
}

/** With a number after it, if another edited program has that name. */
export function unusedName(name: string, id: number): string {
  const taken = new Set(allPrograms().filter((each) => each.id !== id && each.changed !== undefined).map((each) => each.name));
  let number = 1;
  const candidate = (): string => (number === 1 ? name : `${name} ${number}`);
  while (taken.has(candidate())) {
    number += 1;
  }
  return candidate();
}

/** What it has saved with SAVE stays, since another program may load that. */
export function remove(id: number): void {
  for (const kind of ["autosave", "machine", "printout", "scan", "visit", "program"] as const) {
    store.all(kind, id).forEach(([key]) => store.set(kind, key));
  }
}
