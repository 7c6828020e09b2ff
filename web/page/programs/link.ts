// A program in a link's fragment: `#v2.` and its JSON, deflated, in the URL-safe kind of base 64.

import { fromBase64, fromJson, packed, toBase64, toJson, unpacked } from "../common/bytes";
import { LISTING_LIMIT, type StoredProgram, type View, isProgram, plainName } from "../store/records";
import { programOfVersion1 } from "../store/version1";

const VERSION = 2;
/** A listing that fills a 48K needs about a tenth of this. */
const LONGEST_FRAGMENT = 250_000;
const LONGEST_JSON = 2 * LISTING_LIMIT;
const TOO_BIG = "The program in this link is too big.";

export interface Shared {
  program: StoredProgram;
  view: View;
}

export async function fragmentFor({ program: { name, parts, file, extras }, view }: Shared): Promise<string> {
  const tooBig = new Error("This program is too big for a link. Download it instead.");
  if ((file?.bytes.length ?? 0) > LONGEST_JSON) {
    throw tooBig;
  }
  const json = new TextEncoder().encode(toJson({ name, parts, file, extras, view }));
  const code = toBase64(await packed(json)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST_FRAGMENT || json.length > LONGEST_JSON) {
    throw tooBig;
  }
  return `#v${VERSION}.${code}`;
}

function shared(version: number, value: unknown): Shared | undefined {
  const { name, parts, file, extras, view } = Object(value);
  const program = version === 1 ? programOfVersion1(0, value) : { id: 0, name, parts, file, extras };
  return isProgram(program) ? { program: { ...program, name: plainName(program.name) }, view: view === "play" ? "play" : "write" } : undefined;
}

/** `undefined` if the fragment is not meant to have one. The error says what is wrong with it. */
export async function sharedIn(fragment: string): Promise<Shared | undefined> {
  // A link in a sentence is often copied with the punctuation that follows it.
  const [, version, code = ""] = /^#v(\d+)\.?([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) {
    return undefined;
  } else if (Number(version) > VERSION) {
    throw new Error("This link is from a later version of typein.");
  } else if (code.length > LONGEST_FRAGMENT) {
    throw new Error(TOO_BIG);
  }
  let [found, isTooBig] = [undefined as Shared | undefined, false];
  try {
    const json = await unpacked(fromBase64(code.replaceAll("-", "+").replaceAll("_", "/")), LONGEST_JSON);
    isTooBig = !json;
    found = shared(Number(version), fromJson(new TextDecoder().decode(json)));
  } catch {
    // Every kind of damage gets the one message.
  }
  if (!found) {
    throw new Error(isTooBig ? TOO_BIG : "This link is damaged. It may have been cut short, so ask for it again.");
  }
  return found;
}
