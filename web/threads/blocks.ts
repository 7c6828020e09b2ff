// Asks the Spectrum's worker for each block of sound as one is used, so the device's clock sets the pace.

export class Blocks {
  private readonly ready: Float32Array[] = [];
  private last = 0;

  constructor(private readonly worker: MessagePort, private readonly length: number, ahead: number) {
    worker.addEventListener("message", ({ data }: MessageEvent<Float32Array>) => this.ready.push(data));
    worker.start();
    for (let asked = 0; asked < ahead; asked++) {
      worker.postMessage(length);
    }
  }

  fill(output: Float32Array): void {
    const block = this.ready.shift();
    if (block) {
      output.set(block);
      this.last = block.at(-1) ?? 0;
      this.worker.postMessage(this.length);
    } else {
      output.fill(this.last);
    }
  }
}
