// Lists all that the store holds: the programs, their earlier runs, and what SAVE has written.

import type { Save } from "../../generated/typein";
import { Dialog, button, download, element, picture } from "../common/dom";
import { type KeyedAutosave, autosavesOf } from "../spectrum/autosaves";
import { BACKUP_NAME, backup } from "../store/backup";
import type { StoredProgram } from "../store/records";
import * as store from "../store/store";
import type { Workbench } from "../workbench";
import { allPrograms, lastOpened, remove } from "./catalogue";

const NOT_KEPT = "not kept: download it";

function when(time: number): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export class Library {
  private readonly dialog = new Dialog("library");

  constructor(private readonly workbench: Workbench) {
    (["program", "save"] as const).forEach((kind) => store.onChange(kind, () => this.dialog.frame.open && this.show()));
  }

  show(): void {
    const saves = store.all("save").toReversed().map(([key, save]) => this.saveRow(key, save));
    this.dialog.show(
      "Programs",
      element("ul", { "aria-label": "Programs" }, ...allPrograms().map((program) => this.programRow(program))),
      ...(saves.length > 0 ? [element("h3", {}, "Saves: click one to download it"), element("ul", { "aria-label": "Saves" }, ...saves)] : []),
      element(
        "footer",
        {},
        element("p", {}, "These are kept only in this browser. To move them, download everything, and open that file there."),
        button("Download everything", () => download(BACKUP_NAME, backup())),
      ),
    );
  }

  private programRow(program: StoredProgram): HTMLElement {
    const { id, name, changed, file } = program;
    const open = (autosave?: KeyedAutosave) => (): unknown => {
      this.dialog.frame.close();
      return this.workbench.reopen(program, autosave);
    };
    const facts = [id === this.workbench.spectrum.program.id && "open now", changed !== undefined && "edited", file?.name, when(lastOpened(program))];
    const about = store.isKept("program", id) ? facts.filter(Boolean).join(" · ") : NOT_KEPT;
    const runs = autosavesOf(id).map((autosave) => {
      const label = `Go back to ${name}, ${when(autosave[1].time)}`;
      return button(picture(autosave[1].picture), open(autosave), { "aria-label": label, title: label });
    });
    const extras = program.extras.map((extra) => {
      const without = { ...program, extras: program.extras.filter((each) => each !== extra) };
      const label = `Remove ${extra.name}`;
      return button(`${extra.name} ×`, () => confirm(`${label} from ${name}?`) && store.set("program", id, without), { class: "extra", "aria-label": label });
    });
    return element(
      "li",
      {},
      element("div", { class: "about" }, button([element("b", {}, name), element("small", {}, about)], open(), { class: "name" }), ...extras),
      element("div", { class: "runs" }, ...runs),
      button("Delete", () => confirm(`Delete ${name}, with its quick saves and printouts?`) && remove(id), { "aria-label": `Delete ${name}` }),
    );
  }

  private saveRow(key: string, { name, bytes }: Save): HTMLElement {
    const about = store.isKept("save", key) ? `${bytes.length} bytes · ${when(Number.parseInt(key, 10))}` : NOT_KEPT;
    return element(
      "li",
      {},
      button([element("b", {}, name), element("small", {}, about)], () => download(name, bytes), { class: "name", title: "Download" }),
      button("Delete", () => confirm(`Delete ${name}?`) && store.set("save", key), { "aria-label": `Delete ${name}` }),
    );
  }
}
