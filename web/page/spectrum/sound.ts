// Joins the Spectrum to the speakers. A browser allows that only once the person has done something.

import speakerCode from "../../generated/speaker.txt";
import { Blocks } from "../../threads/blocks";
import { inform } from "../common/dom";
import * as store from "../store/store";
import type { Machine } from "./spectrum";

/** In samples. The page's own thread is too busy for fewer. */
const PAGE_BUFFER = 2048;

async function onAudioThread(context: AudioContext, port: MessagePort): Promise<AudioNode> {
  // A page that is a file has no origin to share with a blob.
  const address =
    location.protocol === "file:"
      ? `data:text/javascript,${encodeURIComponent(speakerCode)}`
      : URL.createObjectURL(new Blob([speakerCode], { type: "text/javascript" }));
  await context.audioWorklet.addModule(address);
  const speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [1] });
  speaker.port.postMessage(port, [port]);
  return speaker;
}

/** A page on plain http is given no audio thread. */
function onPageThread(context: AudioContext, port: MessagePort): AudioNode {
  const [speaker, blocks] = [context.createScriptProcessor(PAGE_BUFFER, 0, 1), new Blocks(port, PAGE_BUFFER, 2)];
  speaker.addEventListener("audioprocess", ({ outputBuffer }) => blocks.fill(outputBuffer.getChannelData(0)));
  return speaker;
}

async function connect(context: AudioContext, machine: Machine): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  const speaker = context.audioWorklet ? await onAudioThread(context, port2) : onPageThread(context, port2);
  await machine.connectSound(context.sampleRate, port1);
  speaker.connect(context.destination);
}

export function playSound(machine: Machine): void {
  let context: AudioContext | undefined;
  const follow = (): void => {
    const isOn = store.get("switch", "sound") ?? true;
    if (!context && isOn) {
      // Otherwise an iPhone's silent switch mutes the page.
      Object.assign(Object(navigator).audioSession ?? {}, { type: "playback" });
      context = new AudioContext({ latencyHint: "interactive" });
      connect(context, machine).catch(() => inform("browser", "This browser gives the page no sound."));
    }
    void (isOn ? context?.resume() : context?.suspend());
  };
  ["click", "keydown", "pointerup"].forEach((event) => addEventListener(event, follow, { capture: true }));
  store.onChange("switch", (key) => key === "sound" && follow());
}
