// The open program as a link, and as each kind of file.

import { Dialog, button, byId, download, element, inform, withdraw } from "../common/dom";
import type { Workbench } from "../workbench";
import { exported } from "./export";
import { fragmentFor } from "./link";

export async function share({ spectrum }: Workbench): Promise<void> {
  const link = location.origin + location.pathname + (await fragmentFor(spectrum));
  const box = element("input", { readonly: "", value: link, "aria-label": "The link" });
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  inform("link", isCopied ? "This link has been copied: " : "Copy this link: ", box);
  box.addEventListener("focus", () => box.select());
  if (!isCopied) {
    box.focus();
  }
}

export class Downloads {
  private readonly dialog = new Dialog("downloads");

  constructor(private readonly workbench: Workbench) {}

  async show(): Promise<void> {
    const { spectrum, analysis, writing } = this.workbench;
    const { program, machine } = spectrum;
    const text = writing.text();
    const hasTape = program.file ? (await analysis.contentsOf(program.file)).role === "tape" : text.trim() !== "";
    const tape = (): Promise<void> => analysis.tapeOf(program).then(({ name, bytes }) => download(name, bytes));
    const page = (): Promise<void> => analysis.check(program).then(async () => download(`${program.name}.html`, await exported(program, byId("permission"))));
    const choices = [
      text.trim() !== "" && this.choice("Listing", "The BASIC as text, with its options", () => download(`${program.name}.bas`, text)),
      hasTape && this.choice("Tape", "For any emulator, or a real Spectrum", tape),
      this.choice("Snapshot", "The machine as it is now, as an SZX", async () => download(`${program.name}.szx`, await machine.snapshot())),
      this.choice("Screenshot", "The picture, as a PNG", () => machine.control("screenshot")),
      this.choice("Export", "One web page that plays it offline", page),
    ];
    this.dialog.show(`Download ${program.name}`, ...choices.filter((each) => each !== false));
  }

  private choice(name: string, meaning: string, work: () => unknown): HTMLElement {
    const choose = (): unknown => {
      this.dialog.frame.close();
      withdraw("failure");
      return work();
    };
    return button([element("b", {}, name), element("small", {}, meaning)], choose, { class: "name", "aria-label": name, "aria-description": meaning });
  }
}
