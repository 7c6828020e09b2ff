// The audio thread. It asks the Spectrum's worker for each block, so the device's clock sets the pace.

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

const BLOCK = 128;
/** In seconds. The worker may be busy for a whole tick before it answers. */
const AHEAD = 0.03;

class Speaker extends AudioWorkletProcessor {
  private readonly blocks: Float32Array[] = [];
  private worker?: MessagePort;
  private last = 0;

  constructor() {
    super();
    this.port.addEventListener("message", ({ data: worker }: MessageEvent<MessagePort>) => this.connect(worker));
    this.port.start();
  }

  private connect(worker: MessagePort): void {
    this.worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<Float32Array>) => this.blocks.push(data));
    worker.start();
    for (let asked = 0; asked < AHEAD * sampleRate; asked += BLOCK) {
      worker.postMessage(BLOCK);
    }
  }

  process(_: unknown, outputs: Float32Array[][]): boolean {
    const [output, block] = [outputs[0]?.[0], this.blocks.shift()];
    if (block) {
      output?.set(block);
      this.last = block[BLOCK - 1] ?? 0;
      this.worker?.postMessage(BLOCK);
    } else {
      output?.fill(this.last);
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
