// Joins the Spectrum to the speakers. A browser allows that only once the person has done something.

import speakerCode from "../generated/speaker.txt";
import { inform } from "./dom";
import type { Machine } from "./protocol";
import type { Remote } from "./thread";

async function connect(context: AudioContext, machine: Remote<Machine>): Promise<void> {
  // A page that is a file has no origin to share with a blob.
  const address =
    location.protocol === "file:"
      ? `data:text/javascript,${encodeURIComponent(speakerCode)}`
      : URL.createObjectURL(new Blob([speakerCode], { type: "text/javascript" }));
  await context.audioWorklet.addModule(address);
  const speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [1] });
  const { port1, port2 } = new MessageChannel();
  await machine.connectSound(context.sampleRate, port1);
  speaker.port.postMessage(port2, [port2]);
  speaker.connect(context.destination);
}

/** `isOn` is a check box. */
export function playSound(machine: Remote<Machine>, isOn: HTMLInputElement): void {
  let context: AudioContext | undefined;
  const follow = (): void => {
    if (!context && isOn.checked) {
      context = new AudioContext({ latencyHint: "interactive" });
      connect(context, machine).catch(() => inform("This browser gives the page no sound."));
    }
    void (isOn.checked ? context?.resume() : context?.suspend());
  };
  ["click", "keydown", "pointerup", "change"].forEach((event) => addEventListener(event, follow, { capture: true }));
}
