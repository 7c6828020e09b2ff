// The audio thread.

import { Blocks } from "./blocks";

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

const BLOCK = 128;
/** In seconds. The worker may be busy for a whole tick before it answers. */
const AHEAD = 0.03;

class Speaker extends AudioWorkletProcessor {
  private blocks?: Blocks;

  constructor() {
    super();
    this.port.addEventListener("message", ({ data }: MessageEvent<MessagePort>) => (this.blocks = new Blocks(data, BLOCK, (AHEAD * sampleRate) / BLOCK)));
    this.port.start();
  }

  process(_: unknown, outputs: Float32Array[][]): boolean {
    const output = outputs[0]?.[0];
    if (output) {
      this.blocks?.fill(output);
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
