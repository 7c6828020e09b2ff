// Reads listings, away from the page's own thread.

import { Editor, game_text, listing_file, listing_in } from "../generated/typein.js";
import type { Analysis, Bytes, Listing } from "../page/protocol";

let last: { listing: Listing; editor: Editor } | undefined;

function editorOf(listing: Listing): Editor {
  if (last?.listing.text !== listing.text || last.listing.isMicrosoft !== listing.isMicrosoft) {
    last?.editor.free();
    last = undefined;
    last = { listing, editor: new Editor(listing.text, listing.isMicrosoft) };
  }
  return last.editor;
}

export const analysis: Analysis = {
  findings: (listing) => JSON.parse(editorOf(listing).findings()),
  completions: (listing, place) => JSON.parse(editorOf(listing).completions(place)),
  help: (listing, place) => JSON.parse(editorOf(listing).help(place)),
  tape: (listing) => editorOf(listing).tape(listing.name) as Bytes,
  listingFile: ({ text, isMicrosoft, hasCapsLock }) => listing_file(text, isMicrosoft, hasCapsLock),
  listingIn: (name, bytes) => JSON.parse(listing_in(name, bytes)),
  gameText: (name) => game_text(name) ?? "",
};
