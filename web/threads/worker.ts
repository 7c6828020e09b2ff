// A worker's first message is the WebAssembly module, and each later one is a call.

import { initSync } from "../generated/typein.js";
import type { Call, Reply } from "../page/protocol";
import { analysis } from "./analysis";
import { machine } from "./machine";

const methods: Record<string, (...values: never[]) => unknown> = { ...analysis, ...machine };

function answer({ id, method, values }: Call): Reply {
  try {
    return { id, result: methods[method]?.(...(values as never[])) };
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
