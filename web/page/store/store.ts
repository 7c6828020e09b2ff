// What lasts from one visit to the next. Each tab has all of it in memory, and tells the others of its changes.

import { type IDBPDatabase, openDB } from "idb";
import { randomNumber } from "../common/bytes";
import { complain, withdraw } from "../common/dom";
import { type Kind, type Records, isEntry } from "./records";

const NAME = "typein";
const TABLE = "records";
const VERSION = 2;

type Listener = (key: string, isFromOtherTab: boolean) => void;

const tables = new Map<Kind, Map<string, unknown>>();
const listeners: [Kind, Listener][] = [];
/** What the browser has refused, by kind and key. It is tried again with the next change. */
const refused = new Map<string, [Kind, string]>();
const otherTabs = new BroadcastChannel(NAME);
let database: IDBPDatabase | undefined;
let hasAskedToPersist = false;

function table<Each extends Kind>(kind: Each): Map<string, Records[Each]> {
  return (tables.get(kind) ?? tables.set(kind, new Map()).get(kind)) as Map<string, Records[Each]>;
}

function remember(kind: Kind, key: string, value: Records[Kind] | undefined, isFromOtherTab: boolean): void {
  if (value === undefined) {
    table(kind).delete(key);
  } else {
    table(kind).set(key, value);
  }
  listeners.forEach(([each, listener]) => each === kind && listener(key, isFromOtherTab));
}

/** If the store is blocked, the page goes on with its memory alone. */
export async function open(): Promise<void> {
  otherTabs.addEventListener("message", ({ data: [kind, key, value] }) => remember(kind, key, value, true));
  addEventListener("beforeunload", (event) => [...refused.values()].some(([kind, key]) => isWork(kind, key)) && event.preventDefault());
  try {
    database = await openDB(NAME, VERSION, { upgrade: (fresh) => fresh.createObjectStore(TABLE), blocking: () => database?.close() });
    const entries: unknown[] = await database.getAll(TABLE);
    entries.filter(isEntry).forEach(([kind, key, value]) => table<Kind>(kind).set(key, value));
  } catch {
    database = undefined;
  }
}

/** Whether the person has made it, so that it could not simply be opened again. */
function isWork(kind: Kind, key: string): boolean {
  return kind === "program" ? get(kind, key)?.changed !== undefined : kind === "save" || kind === "machine";
}

async function write(kind: Kind, key: string): Promise<boolean> {
  const changes = new Map(refused).set(`${kind}.${key}`, [kind, key]);
  try {
    const transaction = database!.transaction(TABLE, "readwrite");
    const done = transaction.done.then(() => undefined, (error: unknown) => error ?? new Error());
    for (const [place, each] of changes) {
      const value = get(...each);
      (value === undefined ? transaction.store.delete(place) : transaction.store.put([...each, value], place)).catch(() => undefined);
    }
    // The tab may be about to close.
    transaction.commit();
    const error = await done;
    if (error) {
      throw error;
    }
    changes.forEach((_, place) => refused.delete(place));
    withdraw("store");
    return true;
  } catch (error) {
    refused.set(`${kind}.${key}`, [kind, key]);
    listeners.forEach(([each, listener]) => each === kind && listener(key, false));
    if (isWork(kind, key)) {
      const reason = Object(error).name === "QuotaExceededError" ? "full" : "blocked";
      complain("store", `This browser's store is ${reason}, so your work is not being kept. Download it before you leave.`);
    }
    return false;
  }
}

/** With no value, the record is deleted. Says whether the browser has taken the change. */
export function set<Each extends Kind>(kind: Each, key: string | number, value?: Records[Each]): Promise<boolean> {
  remember(kind, String(key), value, false);
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has none
  otherTabs.postMessage([kind, String(key), value]);
  // Firefox asks the person, so this waits until there is something to lose.
  if (!hasAskedToPersist && isWork(kind, String(key))) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => undefined);
  }
  return write(kind, String(key));
}

export function get<Each extends Kind>(kind: Each, key: string | number): Records[Each] | undefined {
  return table(kind).get(String(key));
}

/** In the order of their keys. With an id, only those of that program. */
export function all<Each extends Kind>(kind: Each, id?: number): [string, Records[Each]][] {
  const own = [...table(kind)].filter(([key]) => id === undefined || key.split(".")[0] === String(id));
  return own.toSorted(([one], [other]) => (one < other ? -1 : 1));
}

export function kinds(): Kind[] {
  return [...tables.keys()];
}

export function isKept(kind: Kind, key: string | number): boolean {
  return !refused.has(`${kind}.${key}`);
}

export function onChange(kind: Kind, listener: Listener): void {
  listeners.push([kind, listener]);
}

/** A key that no other tab will make. Later ones sort after earlier ones. */
export function newKey(): string {
  return `${Date.now().toString().padStart(15, "0")}.${randomNumber()}`;
}
