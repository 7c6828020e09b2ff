// A worker's first message is the WebAssembly module, and each later one is a call.

import { initSync } from "../generated/typein.js";
import { analysis } from "./analysis";
import { machine, player } from "./machine";

interface Call {
  id: number;
  method: string;
  values: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };

function answer({ id, method, values }: Call): Reply {
  try {
    const owner = Object([analysis, machine].find((each) => method in each) ?? player);
    return { id, result: owner[method](...values) };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
  } else {
    postMessage(answer(data));
  }
});
