// Bytes as text, and compressed.

import type { Bytes } from "../../generated/typein";

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export async function packed(contents: Bytes | string): Promise<Bytes> {
  const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** `undefined` if there would be more than `limit` bytes. It throws if they are damaged. */
export async function unpacked(bytes: Bytes, limit: number): Promise<Bytes | undefined> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Bytes[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    if (length > limit) {
      await reader.cancel();
      return undefined;
    }
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** JSON in which each array of bytes is an object with one field, `base64`. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each) => (each instanceof Uint8Array ? { base64: toBase64(each as Bytes) } : each));
}

export function fromJson(text: string): unknown {
  return JSON.parse(text, (_, each) => (typeof each?.base64 === "string" ? fromBase64(each.base64) : each));
}

/** FNV-1a, in 32 bits. */
export function hash(...parts: (Bytes | string)[]): number {
  const arrays = parts.map((part) => (typeof part === "string" ? new TextEncoder().encode(`${part}\0`) : part));
  return arrays.reduce((sum, bytes) => bytes.reduce((each, byte) => Math.imul(each ^ byte, 0x01000193), sum), 0x811c9dc5) >>> 0;
}

export function randomNumber(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}
