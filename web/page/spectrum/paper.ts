// Shows the open program's printouts, and keeps the latest.

import type { Bytes } from "../../generated/typein";
import { button, download, element, picture } from "../common/dom";
import { type Printout, type StoredProgram, numbered } from "../store/records";
import * as store from "../store/store";

const KEPT_FOR_A_PROGRAM = 50;

export class Paper {
  readonly view = element("div", { class: "paper" });
  private program?: number;

  /** A printout that needed no keys would only be printed again by a new run, which therefore replaces it. */
  begin(program: number, isResumed: boolean): void {
    if (!isResumed) {
      store.all("printout", program).forEach(([key, { isRepeatable }]) => isRepeatable && store.set("printout", key));
      this.view.querySelectorAll(".repeatable").forEach((printout) => printout.remove());
    }
    if (program !== this.program) {
      this.program = program;
      this.view.replaceChildren();
      store.all("printout", program).forEach(([, printout]) => this.show(printout));
    }
  }

  add(program: StoredProgram, bytes: Bytes, isRepeatable: boolean): void {
    const name = numbered(program.name, ".png", [...this.view.querySelectorAll("button")].map((each) => each.name));
    const printout = { name, bytes, isRepeatable };
    this.show(printout);
    if (store.get("program", program.id)) {
      void store.set("printout", `${program.id}.${store.newKey()}`, printout);
      store.all("printout", program.id).slice(0, -KEPT_FOR_A_PROGRAM).forEach(([old]) => store.set("printout", old));
    }
  }

  private show({ name, bytes, isRepeatable }: Printout): void {
    const printout = button([picture(bytes, "A printout"), `Download ${name}`], () => download(name, bytes), { name });
    printout.classList.toggle("repeatable", isRepeatable);
    this.view.prepend(printout);
  }
}
