// A listing, from what cannot be trusted and for the Spectrum.

import type { Listing, Program } from "./protocol";

export const LISTING_LIMIT = 1 << 20;
const LONGEST_NAME = 60;

/** With nothing that a file's name may not have. */
export function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N} _+()-]+/gu, "-").slice(0, LONGEST_NAME).trim() || "program";
}

export function withoutExtension(name: string): string {
  return plainName(name.replace(/\.[^.]*$/, ""));
}

export function asListing(value: unknown): Listing | undefined {
  const { name, text, isMicrosoft, hasCapsLock } = Object(value);
  return typeof name === "string" && typeof text === "string"
    ? { name: plainName(name), text, isMicrosoft: isMicrosoft === true, hasCapsLock: hasCapsLock === true }
    : undefined;
}

export function programOf({ name, text, isMicrosoft, hasCapsLock }: Listing): Program {
  return { name: `${name}.bas`, bytes: new TextEncoder().encode(text), isMicrosoft, hasCapsLock };
}
