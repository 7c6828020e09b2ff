// The listings that have been edited. Whatever is opened becomes a draft of its own at its first change.

import { asListing } from "./listing";
import type { Listing } from "./protocol";
import * as store from "./store";

const KIND = "draft";

export interface Draft {
  key: string;
  listing: Listing;
  changed: number;
}

function draftAt(key: string): Draft | undefined {
  const stored = store.read(key);
  const listing = asListing(stored);
  return listing && { key, listing, changed: Number(Object(stored).changed) || 0 };
}

/** The latest first. */
export function allDrafts(): Draft[] {
  return store.keysOf(KIND).flatMap((key) => draftAt(key) ?? []).toSorted((one, other) => other.changed - one.changed);
}

export class Drafts {
  /** As this tab last read or wrote it. */
  current?: Draft;
  /** Whether the editor has work that the store has refused. */
  isUnsaved = false;

  /** `follow` gets the current draft when another tab has changed it. */
  constructor(follow: (listing: Listing) => void, onAnyChange: () => void) {
    store.onChange(KIND, (key) => {
      const draft = draftAt(key);
      if (draft && key === this.current?.key && !this.isUnsaved) {
        this.current = draft;
        follow(draft.listing);
      }
      onAnyChange();
    });
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault());
  }

  /** The one that this tab had before it was reloaded, or else the latest. */
  latest(): Draft | undefined {
    const key: unknown = Object(history.state).draft;
    return (typeof key === "string" ? draftAt(key) : undefined) ?? allDrafts()[0];
  }

  /** With no draft, the editor has something else, such as an example. */
  choose(draft?: Draft): void {
    [this.current, this.isUnsaved] = [draft, false];
    if (draft && (Object(history.state).draft !== draft.key || location.hash)) {
      history.replaceState({ draft: draft.key }, "", location.pathname + location.search);
    }
  }

  save(listing: Listing): void {
    // If another tab has got there first, both versions are kept.
    const stored = this.current && draftAt(this.current.key);
    const isOwn = stored && JSON.stringify(stored) === JSON.stringify(this.current);
    const [key, changed] = [isOwn ? stored.key : store.newKey(KIND), Date.now()];
    this.isUnsaved = !store.write(key, { ...listing, changed }, "your listing");
    if (!this.isUnsaved) {
      this.choose(draftAt(key));
    }
  }

  removeCurrent(): void {
    if (this.current) {
      store.remove(this.current.key);
    }
    this.choose();
  }
}
