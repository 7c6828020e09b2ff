// Turns pictures into a listing, in a worker that lasts only as long as that takes.

import type { Reading } from "../../generated/reader";
import type { Reply, Request } from "../../threads/reader";
import { inform, withdraw } from "../common/dom";
import { fetchModule } from "../common/thread";

const NOT_FETCHED = "The reader of pictures could not be downloaded. Check the connection, and try again.";

let module: WebAssembly.Module | undefined;

/** With no `dialect`, the reader chooses. The error names the picture that is of no use. */
export async function readPictures(files: File[], dialect?: string): Promise<Reading> {
  const showProgress = (index: number): unknown => inform("reading", `Reading ${files[index]?.name}. The picture stays in this browser.`);
  const worker = new Worker("reader.js");
  const reading = new Promise<Reading>((resolve, reject) => {
    worker.addEventListener("error", () => reject(new Error(NOT_FETCHED)));
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) {
        showProgress(data.progress);
      } else if ("reading" in data) {
        resolve(data.reading);
      } else {
        reject(new Error(data.error));
      }
    });
  });
  const ask = async (): Promise<void> => {
    module ??= await fetchModule("reader.wasm.xz", NOT_FETCHED);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker has none
    worker.postMessage({ module, files, dialect } satisfies Request);
  };
  showProgress(0);
  try {
    return (await Promise.all([reading, ask()]))[0];
  } finally {
    worker.terminate();
    withdraw("reading");
  }
}
