// The whole store as one file, and the way back. Nothing that is already here is replaced.

import { fromJson, hash, toJson } from "../common/bytes";
import { type Entry, type Kind, type StoredProgram, isEntry, plainName } from "./records";
import * as store from "./store";

export const BACKUP_NAME = "typein-backup.json";
const OPENING = '{"typeinBackup":';
const VERSION = 2;

export function backup(): string {
  const entries = store.kinds().flatMap((kind) => store.all(kind).map((record) => [kind, ...record]));
  return toJson({ typeinBackup: VERSION, entries });
}

export async function isBackup(file: File): Promise<boolean> {
  return (await file.slice(0, 100).text()).replace(/\s/g, "").startsWith(OPENING);
}

export function entriesIn(text: string): Entry[] {
  let contents;
  try {
    contents = Object(fromJson(text));
  } catch {
    // Every kind of damage gets the one message.
  }
  if (contents?.typeinBackup > VERSION) {
    throw new Error("This backup is from a later version of typein.");
  } else if (!Array.isArray(contents?.entries) || !contents.entries.every(isEntry)) {
    throw new Error("This backup is damaged, so nothing has been taken from it.");
  }
  return contents.entries;
}

/** A program that differs from the one here, or whose quick saves do, gets an id of its own. */
function idFor(program: StoredProgram, entries: Entry[]): number {
  const slots = entries.filter(([kind, key]) => kind === "machine" && key.startsWith(`${program.id}.slot`));
  const [here, essence] = [store.get("program", program.id), ({ name, parts }: StoredProgram) => toJson([name, parts])];
  const differs = ([kind, key, value]: Entry): boolean => toJson(store.get(kind, key) ?? value) !== toJson(value);
  return here && (essence(here) !== essence(program) || slots.some(differs)) ? hash(toJson([program, slots])) : program.id;
}

/** Says whether the browser has kept all of them. */
export async function merge(entries: Entry[]): Promise<boolean> {
  const ids = new Map(entries.flatMap(([kind, , value]) => (kind === "program" ? [[value.id, idFor(value, entries)] as const] : [])));
  const moved = ([kind, key, value]: Entry): Entry => {
    const newKey = key.replace(/^\d+/, (id) => String(ids.get(Number(id)) ?? id));
    switch (kind) {
      case "program":
        return [kind, newKey, { ...value, id: Number(newKey), name: plainName(value.name) }];
      case "save":
        return [kind, key, { ...value, program: ids.get(value.program ?? -1) ?? value.program }];
      default:
        return [kind, newKey, value] as Entry;
    }
  };
  const writes = entries.map(moved).map(([kind, key, value]) => store.set<Kind>(kind, key, store.get(kind, key) ?? value));
  return (await Promise.all(writes)).every(Boolean);
}
