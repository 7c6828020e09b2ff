// Reads one listing from its pictures. It is a file of its own, so that it is fetched only when it is needed.

import { Reader, type Reading, initSync } from "../generated/reader.js";

export interface Request {
  module: WebAssembly.Module;
  files: File[];
  dialect?: string;
}

/** `progress` is the index of the picture that is being read. */
export type Reply = { progress: number } | { reading: Reading } | { error: string };

function tell(reply: Reply): void {
  postMessage(reply);
}

addEventListener("message", async ({ data: { module, files, dialect } }: MessageEvent<Request>) => {
  let name = "";
  try {
    initSync({ module });
    const reader = new Reader();
    for (const [progress, file] of files.entries()) {
      name = file.name;
      tell({ progress });
      // oxlint-disable-next-line no-await-in-loop -- only one is in memory at a time
      reader.add(new Uint8Array(await file.arrayBuffer()));
    }
    tell({ reading: reader.finish(dialect) });
  } catch (error) {
    tell({ error: `${name}: ${error instanceof Error ? error.message : String(error)}` });
  }
});
