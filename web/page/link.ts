// A listing in a link's fragment: `#v1.` and its JSON, deflated, in the URL-safe kind of base 64.

import { fromBase64, packed, toBase64, unpacked } from "./bytes";
import { LISTING_LIMIT, asListing } from "./listing";
import type { Listing } from "./protocol";

const VERSION = "1";
/** A listing that fills a 48K needs about a tenth of this. */
const LONGEST_FRAGMENT = 250_000;
const TOO_BIG = "The listing in this link is too big.";

export async function fragmentFor(listing: Listing): Promise<string> {
  const code = toBase64(await packed(JSON.stringify(listing))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST_FRAGMENT || listing.text.length > LISTING_LIMIT) {
    throw new Error("This listing is too big for a link. Download it instead.");
  }
  return `#v${VERSION}.${code}`;
}

/** `undefined` if the fragment is not meant to have one. The error says what is wrong with it. */
export async function listingIn(fragment: string): Promise<Listing | undefined> {
  const [, version, code = ""] = /^#v(\d+)\.?(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) {
    return undefined;
  } else if (version !== VERSION) {
    throw new Error("This link is from a later version of typein.");
  } else if (code.length > LONGEST_FRAGMENT) {
    throw new Error(TOO_BIG);
  }
  let [listing, isTooBig] = [undefined as Listing | undefined, false];
  try {
    const json = await unpacked(fromBase64(code.replaceAll("-", "+").replaceAll("_", "/")), 2 * LISTING_LIMIT);
    isTooBig = !json;
    listing = asListing(JSON.parse(new TextDecoder().decode(json)));
  } catch {
    // Every kind of damage gets the one message.
  }
  if (!listing || listing.text.length > LISTING_LIMIT) {
    throw new Error(isTooBig || listing ? TOO_BIG : "This link is damaged. It may have been cut short, so ask for it again.");
  }
  return listing;
}
