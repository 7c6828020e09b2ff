// Starts the page, and gives each button its work.

import type { AnalysisMethods } from "../threads/analysis";
import { PICTURES, byId, chooseFiles, complain, guarded, messageOf } from "./common/dom";
import { checkBrowser, fetchModule, startThread } from "./common/thread";
import { placed } from "./programs/catalogue";
import { inOrder, openFiles } from "./programs/files";
import { Library } from "./programs/library";
import { sharedIn } from "./programs/link";
import { Downloads, share } from "./programs/sharing";
import { addPages } from "./scans/opening";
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
    scan: () => chooseFiles((files) => openFiles(workbench, files), PICTURES),
    "add-page": () => chooseFiles((files) => addPages(workbench, inOrder(files)), PICTURES),
    share: () => share(workbench),
    download: () => downloads.show(),
  };
  Object.entries(work).forEach(([id, each]) => byId(id).addEventListener("click", guarded(each)));
  // A click leaves the keys where they were.
  byId("top").addEventListener("mousedown", (event) => (event.target as Element).closest("button") && event.preventDefault());
  addEventListener("click", ({ target }) => (byId("more").ariaExpanded = String(target === byId("more") && byId("more").ariaExpanded !== "true")));
}

function acceptFiles(workbench: Workbench): void {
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
  const paste = guarded((event: ClipboardEvent) => {
    const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData("text/plain")];
    // A word processor copies a picture of the text too, and a file manager the file's name.
    if (files.length > 0 && (!text || text.includes(files[0]!.name))) {
      event.preventDefault();
      event.stopPropagation();
      return openFiles(workbench, files);
    }
  });
  addEventListener("paste", paste, { capture: true });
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
  return fetchModule("typein.wasm.xz", "The Spectrum could not be downloaded. Check the connection, and reload the page.");
}

void guarded(async () => {
  const [module] = await Promise.all([compile(), store.open().then(() => migrate(true))]);
  const spectrum = new Spectrum(module);
  const workbench = new Workbench(spectrum, startThread<AnalysisMethods>(module));
  await spectrum.start(byId("spectrum"));
  connectButtons(workbench);
  await openLink(workbench, () => workbench.openLatest());
  addEventListener("hashchange", guarded(() => openLink(workbench)));
  acceptFiles(workbench);
  document.querySelectorAll("fieldset").forEach((controls) => (controls.disabled = false));
})();
