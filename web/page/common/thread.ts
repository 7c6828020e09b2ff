// A worker, called as if it were here.

import { XzReadableStream } from "xz-decompress";
import workerCode from "../../generated/worker.txt";
import type { Reply } from "../../threads/worker";
import { complain } from "./dom";

export type Remote<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...values: infer Values) => infer Result ? (...values: Values) => Promise<Result> : never;
};

/** Calls are carried out in order, and the news of each comes before its result. */
export function startThread<Methods, News = never>(module: WebAssembly.Module, onNews?: (news: News) => void): Remote<Methods> {
  const worker = new Worker(URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" })));
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  worker.addEventListener("message", ({ data }) => {
    if ("id" in data) {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    } else {
      onNews?.(data);
    }
  });
  worker.addEventListener("error", (event) => complain("browser", `typein has stopped (${event.message}). Reload the page.`));
  worker.postMessage(module);

  const call = (method: string, values: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (reply) => ("error" in reply ? reject(new Error(reply.error)) : resolve(reply.result)));
      worker.postMessage({ id: lastId, method, values }, values.filter((value) => value instanceof MessagePort));
    });
  const method = (_: object, name: string) => (name === "then" ? undefined : (...values: unknown[]) => call(name, values));
  return new Proxy({}, { get: method }) as Remote<Methods>;
}

/** A module is packed with xz, and is compiled as it arrives. */
export function compiled(packed: ReadableStream<Uint8Array>): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(packed), { headers: { "content-type": "application/wasm" } }));
}

export async function fetchModule(file: string, failure: string): Promise<WebAssembly.Module> {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok || !response.body) {
    throw new Error(failure);
  }
  return compiled(response.body);
}

/** The error says what to do if the browser cannot run the Spectrum. */
export function checkBrowser(): void {
  // One function, which ends with a tail call to itself.
  const TAIL_CALL = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 0, 18, 0, 11];
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(TAIL_CALL))) {
    throw new Error("The Spectrum needs a newer browser, with WebAssembly turned on: Chrome 112, Firefox 121, Safari 18.2, or later.");
  }
}
