// Version 1 kept JSON in local storage, and kept a listing's dialect and CAPS LOCK beside its text.

import { fromBase64, hash } from "../common/bytes";
import { merge } from "./backup";
import { type Entry, type StoredProgram, isEntry, listing } from "./records";

const PREFIX = "typein.1.";

export function programOfVersion1(id: number, value: unknown): StoredProgram | undefined {
  const { name, text, isMicrosoft, hasCapsLock } = Object(value);
  if (typeof name !== "string" || typeof text !== "string") {
    return undefined;
  }
  const wanted = [isMicrosoft === true && "#dialect microsoft\n", hasCapsLock === true && "#caps on\n"];
  return listing(id, name, wanted.filter((line) => line && !text.includes(line)).join("") + text);
}

function draftAt(key: string): StoredProgram | undefined {
  const stored = JSON.parse(localStorage.getItem(key) ?? "");
  const draft = programOfVersion1(hash(key), stored);
  return draft && { ...draft, changed: Number(stored.changed) || 0 };
}

/** None, if the record is damaged. It is then left where it is. */
function entriesAt(fullKey: string, drafts: StoredProgram[]): unknown[] {
  const [, kind, key = ""] = /^(\w+)\.(.*)$/s.exec(fullKey.slice(PREFIX.length)) ?? [];
  const value = JSON.parse(localStorage.getItem(fullKey) ?? "");
  if (kind === "draft") {
    const draft = draftAt(fullKey)!;
    return [["program", String(draft.id), draft], ["visit", String(draft.id), { time: draft.changed, view: "write" }]];
  } else if (kind === "save") {
    return [["save", key, { name: value.name, programName: value.program, bytes: fromBase64(value.image) }]];
  }
  // A quick save belonged to every program with its name.
  const [, slot, name] = /^(slot\.\d+)\.(.*)$/s.exec(key) ?? [];
  const keys = drafts.filter((draft) => draft.name === name).map(({ id }) => `${id}.${slot}`);
  return (keys.length > 0 ? keys : [key]).map((each) => [kind, each, fromBase64(value)]);
}

function attempt<Result>(work: () => Result[]): Result[] {
  try {
    return work();
  } catch {
    return [];
  }
}

/** The old records go only when the new ones have been kept, and only if `mayDelete`. */
export async function migrate(mayDelete: boolean): Promise<void> {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)));
  const drafts = keys.filter((key) => key.startsWith(`${PREFIX}draft.`)).flatMap((key) => attempt(() => [draftAt(key) ?? []].flat()));
  const records = keys.map((key) => ({ key, text: localStorage.getItem(key), entries: attempt(() => entriesAt(key, drafts)).filter(isEntry) }));
  const entries: Entry[] = records.flatMap((record) => record.entries);
  if ((await merge(entries)) && mayDelete) {
    // A tab that still has the old page may have written since.
    const moved = records.filter((record) => record.entries.length > 0 && localStorage.getItem(record.key) === record.text);
    moved.forEach(({ key }) => localStorage.removeItem(key));
  }
}
