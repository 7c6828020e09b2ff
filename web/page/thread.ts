// A worker, called as if it were here.

import workerCode from "../generated/worker.txt";
import { complain } from "./dom";
import type { News, Reply } from "./protocol";

export type Remote<Methods> = {
  [Name in keyof Methods]: Methods[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Result>
    : never;
};

export function startThread<Methods>(module: WebAssembly.Module, onNews?: (news: News) => void): Remote<Methods> {
  const worker = new Worker(URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" })));
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  worker.addEventListener("message", ({ data }: MessageEvent<Reply | News>) => {
    if ("id" in data) {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    } else {
      onNews?.(data);
    }
  });
  worker.addEventListener("error", (event) => complain(`typein has stopped (${event.message}). Reload the page.`));
  worker.postMessage(module);

  const call = (method: string, values: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (reply) => ("error" in reply ? reject(new Error(reply.error)) : resolve(reply.result)));
      worker.postMessage({ id: lastId, method, values }, values.filter((value) => value instanceof MessagePort));
    });
  const method = (_: object, name: string) => (...values: unknown[]) => call(name, values);
  return new Proxy({}, { get: method }) as Remote<Methods>;
}
