// Starts an exported page.

import { fromBase64, unpacked } from "./bytes";
import { byId, guarded } from "./dom";
import type { Cargo } from "./export";
import { Spectrum } from "./spectrum";

void guarded(async () => {
  const { module, name, program, dialect, caps } = document.body.dataset as Cargo;
  const spectrum = new Spectrum(await WebAssembly.compile((await unpacked(fromBase64(module), Infinity)) ?? new Uint8Array()));
  await spectrum.start(byId("spectrum"));
  await spectrum.open({ name, bytes: fromBase64(program), isMicrosoft: dialect === "microsoft", hasCapsLock: caps === "true" });
  spectrum.focus();
})();
