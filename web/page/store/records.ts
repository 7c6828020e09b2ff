// What the store holds, and the checks on what comes from a link or a file.

import type { Scan } from "../../generated/reader";
import type { Bytes, NamedFile, Part, Program, Save } from "../../generated/typein";

export const LISTING_LIMIT = 1 << 20;
const LONGEST_NAME = 60;

export type View = "play" | "write";

export interface StoredProgram extends Program {
  /** When it was last edited. With none, it is as it was opened. */
  changed?: number;
}

export interface Autosave {
  image: Bytes;
  picture: Bytes;
  time: number;
  /** The `changed` of the program that it is running. */
  changed?: number;
  /** Somebody is playing it, and not only trying their last edit. */
  isGame: boolean;
  isOver: boolean;
}

export interface Printout extends NamedFile {
  /** No key had been pressed. */
  isRepeatable: boolean;
}

/** The key of a program, of a visit and of a scan is the program's id. Those of its autosaves, quick saves and printouts start with that. */
export interface Records {
  program: StoredProgram;
  visit: { time: number; view: View };
  autosave: Autosave;
  /** Quick saves and settings, under the app's own keys. */
  machine: Bytes;
  printout: Printout;
  save: Save;
  /** The pictures that the listing was read from. They go into no link or export. */
  scan: Scan;
  switch: boolean;
}

export type Kind = keyof Records;
export type Entry = { [Each in Kind]: [Each, string, Records[Each]] }[Kind];

/** With nothing that a file's name may not have. */
export function plainName(name: string): string {
  const safe = name.normalize().replace(/[\p{Cc}\p{Bidi_Control}<>:"/\\|?*]+/gu, "-");
  return [...safe].slice(0, LONGEST_NAME).join("").replace(/^[. ]+|[. ]+$/g, "") || "untitled";
}

/** Such as `game-002.tap`, after the highest number that the name has had. */
export function numbered(name: string, extension: string, taken: string[]): string {
  const numbers = taken.filter((each) => each.startsWith(`${name}-`)).map((each) => Number(each.slice(name.length + 1, -extension.length)) || 0);
  return `${name}-${String(Math.max(0, ...numbers) + 1).padStart(3, "0")}${extension}`;
}

export function listing(id: number, name: string, text: string): StoredProgram {
  return { id, name: plainName(name), parts: [{ name: "", text, isEdited: false }], extras: [] };
}

const isText = (value: unknown): value is string => typeof value === "string";
const isBytes = (value: unknown): value is Bytes => value instanceof Uint8Array;
const isId = (value: unknown): value is number => typeof value === "number" && value === value >>> 0;
const isFile = (value: NamedFile | undefined): boolean => isText(value?.name) && isBytes(value?.bytes);
const isPart = (value: Part | undefined): boolean => isText(value?.name) && isText(value?.text) && typeof value?.isEdited === "boolean";
const isCell = (value: unknown): boolean => Array.isArray(value) && value.length === 8 && value.every(isId);
const isListOf = (value: unknown, isItem: (item: Record<string, unknown>) => boolean): boolean => Array.isArray(value) && value.every((item) => isItem(Object(item)));

export function isProgram(value: unknown): value is StoredProgram {
  const { id, name, parts, file, extras } = Object(value);
  const hasLists = Array.isArray(parts) && parts.every(isPart) && Array.isArray(extras) && extras.every(isFile);
  return isId(id) && isText(name) && hasLists && (file === undefined ? parts.length === 1 : isFile(file));
}

export function isEntry(entry: unknown): entry is Entry {
  const [kind, key, value] = Array.isArray(entry) ? entry : [];
  const checks: Record<Kind, () => boolean> = {
    program: () => isProgram(value) && String(value.id) === key,
    visit: () => Number.isFinite(value?.time) && ["play", "write"].includes(value.view),
    autosave: () => isBytes(value?.image) && isBytes(value.picture) && Number.isFinite(value.time),
    machine: () => isBytes(value),
    printout: () => isFile(value),
    save: () => isFile(value) && isText(value.programName) && (value.program === undefined || isId(value.program)),
    scan: () => isListOf(value?.pictures, ({ png, width, height }) => isBytes(png) && isId(width) && isId(height)) && isListOf(value.lines, ({ text, cells }) => isText(text) && Array.isArray(cells) && cells.every(isCell)),
    switch: () => typeof value === "boolean",
  };
  return isText(key) && Object.hasOwn(checks, kind) && checks[kind as Kind]();
}
