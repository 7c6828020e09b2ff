// What SAVE has written, which LOAD finds on any later visit. None ever replaces another.

import { fromBase64, toBase64 } from "./bytes";
import { button, complain, download, element } from "./dom";
import type { Bytes, Machine } from "./protocol";
import * as store from "./store";
import type { Remote } from "./thread";

const KIND = "save";
/** In characters. Browsers allow about five million, and the drafts need theirs. */
const ROOM = 2_500_000;

interface Save {
  program: string;
  name: string;
  image: string;
}

export class Saves {
  readonly view = element("details", { class: "saves", hidden: "" });
  private readonly saves = new Map<string, Save>();

  constructor(private readonly machine: Remote<Machine>) {}

  follow(): void {
    store.keysOf(KIND).forEach((key) => this.reread(key));
    this.list();
    store.onChange(KIND, (key) => {
      this.reread(key);
      this.list();
    });
  }

  add(program: string, name: string, bytes: Bytes): void {
    const [key, save] = [store.newKey(KIND), { program, name, image: toBase64(bytes) }];
    this.set(key, save);
    this.list();
    if ([...this.saves.values()].reduce((sum, each) => sum + each.image.length, 0) > ROOM) {
      complain(`The store for saves is full, so ${name} could not be kept. Download it, or delete some saves.`);
    } else {
      store.write(key, save, name);
    }
  }

  private reread(key: string): void {
    const { program, name, image } = Object(store.read(key));
    const isWhole = [program, name, image].every((part) => typeof part === "string") && /^[\w+/]*=*$/.test(image);
    this.set(key, isWhole && image.length % 4 === 0 ? { program, name, image } : undefined);
  }

  private set(key: string, save?: Save): void {
    if (save) {
      this.saves.set(key, save);
    } else {
      this.saves.delete(key);
    }
    void this.machine.setSave(key, save?.program ?? "", save && fromBase64(save.image));
  }

  private list(): void {
    const rows = [...this.saves].map(([each, { name, image }]) =>
      element("li", {}, button(name, () => download(name, fromBase64(image))), button("Delete", () => this.delete(each, name))),
    );
    this.view.replaceChildren(element("summary", {}, `Saves (${rows.length})`), element("ul", {}, ...rows.toReversed()));
    this.view.hidden = rows.length === 0;
  }

  private delete(key: string, name: string): void {
    if (confirm(`Delete ${name}?`)) {
      this.set(key);
      this.list();
      store.remove(key);
    }
  }
}
