// Starts an exported page.

import { fromBase64, fromJson } from "./common/bytes";
import { byId, complain, guarded } from "./common/dom";
import { checkBrowser, compiled } from "./common/thread";
import { placed } from "./programs/catalogue";
import type { Cargo } from "./programs/export";
import { autosaveToResume } from "./spectrum/autosaves";
import { Spectrum } from "./spectrum/spectrum";
import type { StoredProgram } from "./store/records";
import * as store from "./store/store";
import { migrate } from "./store/version1";

void guarded(async () => {
  checkBrowser();
  const cargo = document.body.dataset as Cargo;
  await store.open();
  // Pages that version 1 exported still need their records.
  await migrate(false);
  const program = placed(fromJson(cargo.program) as StoredProgram);
  const spectrum = new Spectrum(await compiled(new Blob([fromBase64(cargo.module)]).stream()));
  await spectrum.start(byId("spectrum"));
  const problem = await spectrum.open(program, autosaveToResume(program));
  if (problem) {
    complain("opening", problem);
  }
  spectrum.change({});
  spectrum.screen.focus();
})();
