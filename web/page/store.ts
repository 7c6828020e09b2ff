// What lasts from one visit to the next. Every key has the format's version in it.

import { complain } from "./dom";

const PREFIX = "typein.1.";

/** A key that no other tab will make. Later ones sort after earlier ones. */
export function newKey(kind: string): string {
  return `${kind}.${Date.now().toString().padStart(15, "0")}.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/** Says whether it could. `what` completes "could not be kept". */
export function write(key: string, value: unknown, what: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const reason = isFull ? "This browser's store is full" : "This browser's store is blocked";
    complain(`${reason}, so ${what} could not be kept. Download it before you leave.`);
    return false;
  }
}

export function remove(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

/** `undefined` if it is missing or damaged, or the store is blocked. */
export function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

export function keysOf(kind: string): string[] {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${kind}.`));
    return own.map((key) => key.slice(PREFIX.length)).toSorted();
  } catch {
    return [];
  }
}

/** Calls `follow` with each key of this kind that another tab changes. */
export function onChange(kind: string, follow: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(`${PREFIX}${kind}.`)) {
      follow(key.slice(PREFIX.length));
    }
  });
}
