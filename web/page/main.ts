// Starts the page, and gives each button its work.

import { byId, complain, download, element, guarded, inform } from "./dom";
import { exported } from "./export";
import { fragmentFor, listingIn } from "./link";
import { programOf, withoutExtension } from "./listing";
import type { Analysis, Listing } from "./protocol";
import { Spectrum } from "./spectrum";
import { type Remote, startThread } from "./thread";
import { Workbench } from "./workbench";

const BLANK: Listing = { name: "program", text: "", isMicrosoft: false, hasCapsLock: false };
const WELCOME: Listing = {
  ...BLANK,
  text: `10 BORDER 1: PAPER 0: INK 7: CLS
20 PRINT AT 1,3;"Change me, and I run again"
30 FOR r=8 TO 72 STEP 8
40 CIRCLE INK 2+RND*4;128,76,r
50 NEXT r
`,
};

async function share(listing: Listing): Promise<void> {
  const link = location.origin + location.pathname + (await fragmentFor(listing));
  const box = element("input", { readonly: "", value: link, "aria-label": "The link" });
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  inform(isCopied ? "This link has been copied: " : "Copy this link: ", box);
  box.focus();
  box.select();
}

function connectButtons(workbench: Workbench, spectrum: Spectrum, analysis: Remote<Analysis>): void {
  const listing = (): Listing => workbench.editor.listing();
  const play = async (name: string): Promise<void> => {
    // Both games understand only capitals.
    await workbench.open({ ...BLANK, name, text: await analysis.gameText(name), hasCapsLock: true });
    spectrum.focus();
  };
  const work: Record<string, () => unknown> = {
    battleships: () => play("battleships"),
    salvo: () => play("salvo"),
    run: () => workbench.run().then(() => spectrum.focus()),
    new: () => workbench.open(BLANK).then(() => workbench.editor.goTo(0)),
    open: () => byId("file").click(),
    share: () => share(listing()),
    "get-listing": async () => download(`${listing().name}.bas`, await analysis.listingFile(listing())),
    "get-tape": async () => download(`${listing().name}.tap`, await analysis.tape(listing())),
    "get-snapshot": async () => download(`${spectrum.name()}.szx`, await spectrum.machine.snapshot()),
    "get-screenshot": () => spectrum.machine.takeScreenshot(),
    async export() {
      const other = workbench.isRunningEditor() ? undefined : spectrum.program;
      // A listing that makes no tape would not play either.
      await (other ?? analysis.tape(listing()).catch(() => Promise.reject(new Error("Only a listing with no errors can be exported."))));
      const program = other ?? programOf(listing());
      download(`${withoutExtension(program.name)}.html`, await exported(program, byId("notice")));
    },
    async delete() {
      if (confirm(`Delete the draft ${listing().name}?`)) {
        workbench.drafts.removeCurrent();
        await workbench.open(BLANK);
      }
    },
  };
  Object.entries(work).forEach(([id, each]) => byId(id).addEventListener("click", guarded(each)));
}

function acceptFiles(workbench: Workbench): void {
  const [chooser, open] = [byId<HTMLInputElement>("file"), guarded((file?: File) => file && workbench.openFile(file))];
  chooser.addEventListener("change", () => open(chooser.files?.[0]).then(() => (chooser.value = "")));
  const follow = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) {
      // The editor would otherwise take the file in as text.
      event.preventDefault();
      event.stopPropagation();
      void open(event.type === "drop" ? event.dataTransfer.files[0] : undefined);
    }
  };
  addEventListener("dragover", follow, { capture: true });
  addEventListener("drop", follow, { capture: true });
}

/** Says whether the page's address had a listing. */
async function openLink(workbench: Workbench, spectrum: Spectrum): Promise<boolean> {
  const listing = await listingIn(location.hash).catch((error: Error) => complain(error.message));
  if (listing) {
    await workbench.open(listing);
    spectrum.focus();
  }
  return Boolean(listing);
}

async function start(): Promise<void> {
  const module = await WebAssembly.compileStreaming(fetch("typein_bg.wasm")).catch((error: Error) => {
    throw new Error(`The Spectrum cannot start in this browser: ${error.message}`);
  });
  const [spectrum, analysis] = [new Spectrum(module), startThread<Analysis>(module)];
  await spectrum.start(byId("spectrum"));
  const workbench = new Workbench(spectrum, analysis);
  if (!(await openLink(workbench, spectrum))) {
    const draft = workbench.drafts.latest();
    await workbench.open(draft?.listing ?? WELCOME, draft);
  }
  addEventListener("hashchange", guarded(() => openLink(workbench, spectrum)));
  connectButtons(workbench, spectrum, analysis);
  acceptFiles(workbench);
  document.querySelectorAll("fieldset").forEach((controls) => (controls.disabled = false));
}

void guarded(start)();
