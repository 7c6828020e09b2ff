// Starts the page, and gives each button its work.

import type { AnalysisMethods } from "../threads/analysis";
import { byId, chooseFiles, complain, guarded, messageOf } from "./common/dom";
import { checkBrowser, startThread } from "./common/thread";
import { placed } from "./programs/catalogue";
import { openFiles } from "./programs/files";
import { Library } from "./programs/library";
import { sharedIn } from "./programs/link";
import { Downloads, share } from "./programs/sharing";
import { Spectrum } from "./spectrum/spectrum";
import { listing } from "./store/records";
import * as store from "./store/store";
import { migrate } from "./store/version1";
import { Workbench } from "./workbench";

function connectButtons(workbench: Workbench): void {
  const { spectrum, writing } = workbench;
  const [library, downloads] = [new Library(workbench), new Downloads(workbench)];
  const alsoInMenu = {
    battleships: () => workbench.play("battleships"),
    salvo: () => workbench.play("salvo"),
    open: () => chooseFiles((files) => openFiles(workbench, files)),
    library: () => library.show(),
  };
  Object.assign(spectrum.requests, alsoInMenu, {
    runPasted: () => workbench.open(placed(listing(0, "pasted", spectrum.pasted)), spectrum.view),
    addPasted: () => writing.append(spectrum.pasted) && workbench.run(),
  });
  const work = {
    ...alsoInMenu,
    play: () => workbench.show("play"),
    write: () => workbench.show("write"),
    new: () => workbench.openBlank(),
    share: () => share(workbench),
    download: () => downloads.show(),
  };
  Object.entries(work).forEach(([id, each]) => byId(id).addEventListener("click", guarded(each)));
  // A click leaves the keys where they were.
  byId("top").addEventListener("mousedown", (event) => (event.target as Element).closest("button") && event.preventDefault());
  addEventListener("click", ({ target }) => (byId("more").ariaExpanded = String(target === byId("more") && byId("more").ariaExpanded !== "true")));
}

function acceptDrops(workbench: Workbench): void {
  const follow = guarded((event: DragEvent) => {
    if (event.dataTransfer?.types.includes("Files")) {
      // The editor would otherwise take the file in as text.
      event.preventDefault();
      event.stopPropagation();
      return event.type === "drop" && openFiles(workbench, [...event.dataTransfer.files]);
    }
  });
  addEventListener("dragover", follow, { capture: true });
  addEventListener("drop", follow, { capture: true });
}

/** `otherwise` is for an address that has no program, or a damaged one. */
async function openLink(workbench: Workbench, otherwise?: () => Promise<void>): Promise<void> {
  const shared = await sharedIn(location.hash).catch(messageOf);
  await (typeof shared === "object" ? workbench.open(placed(shared.program), shared.view) : otherwise?.());
  if (typeof shared === "string") {
    complain("opening", shared);
  }
}

async function compile(): Promise<WebAssembly.Module> {
  checkBrowser();
  if (location.protocol === "file:") {
    throw new Error("This page needs a web server: `make serve` starts one. For a file that works alone, use Download, Export there.");
  }
  const response = await fetch("typein_bg.wasm").catch(() => undefined);
  if (!response?.ok) {
    throw new Error("The Spectrum could not be downloaded. Check the connection, and reload the page.");
  }
  // Only a file that the server has named rightly can be compiled as it arrives.
  const isNamed = response.headers.get("content-type") === "application/wasm";
  return isNamed ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

void guarded(async () => {
  const [module] = await Promise.all([compile(), store.open().then(() => migrate(true))]);
  const spectrum = new Spectrum(module);
  const workbench = new Workbench(spectrum, startThread<AnalysisMethods>(module));
  await spectrum.start(byId("spectrum"));
  connectButtons(workbench);
  await openLink(workbench, () => workbench.openLatest());
  addEventListener("hashchange", guarded(() => openLink(workbench)));
  acceptDrops(workbench);
  document.querySelectorAll("fieldset").forEach((controls) => (controls.disabled = false));
})();
