// What passes between the page and its workers.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Listing {
  name: string;
  text: string;
  isMicrosoft: boolean;
  hasCapsLock: boolean;
}

/** A listing, a tape, a snapshot or a zip, as the Spectrum opens it. */
export interface Program {
  name: string;
  bytes: Bytes;
  isMicrosoft: boolean;
  hasCapsLock: boolean;
}

export interface Range {
  from: number;
  to: number;
}

export interface Findings {
  diagnostics: { range: Range; severity: string; message: string; correction: string | null }[];
  highlights: { range: Range; kind: string }[];
}

export interface Completions {
  range: Range;
  options: { label: string; apply: string; type: string; info: string }[];
}

export interface KeyCap {
  mark: number;
  name: string;
  keyword: string;
  symbol: string;
}

/** The work of the worker that reads listings. */
export interface Analysis {
  findings(listing: Listing): Findings;
  completions(listing: Listing, place: number): Completions;
  help(listing: Listing, place: number): { range: Range; text: string } | null;
  tape(listing: Listing): Bytes;
  listingFile(listing: Listing): string;
  listingIn(name: string, bytes: Bytes): { text: string; isMicrosoft: boolean } | null;
  gameText(name: string): string;
}

export interface Start {
  preferences?: Bytes;
  seed?: number;
  speed?: string;
}

/** The work of the worker that is the Spectrum. */
export interface Machine {
  start(options: Start): KeyCap[];
  restore(key: string, bytes: Bytes): void;
  setSave(key: string, program: string, image?: Bytes): void;
  /** Gives the instructions. */
  open(program: Program): string[];
  /** Asks for the next picture, whenever there is one. */
  wantPicture(scale: number): void;
  connectSound(sampleRate: number, port: MessagePort): void;
  key(code: string, character: string | undefined, isDown: boolean): void;
  /** Gives the marks of the shifts that stay down. */
  touch(mark: number, isDown: boolean): number[];
  steer(kind: string, pushed: number): void;
  point(x: number, y: number, isClick: boolean): void;
  loseFocus(): void;
  setHidden(isHidden: boolean): void;
  paste(text: string): void;
  takeScreenshot(): void;
  snapshot(): Bytes;
}

/** What the Spectrum tells without being asked. */
export type News =
  | { kind: "picture"; scale: number; pixels: Bytes }
  | { kind: "text"; printed: string; screen: string }
  | { kind: "say"; line: string }
  | { kind: "mark"; range: Range; message: string }
  | { kind: "printout" | "save" | "download"; name: string; bytes: Bytes }
  | { kind: "store"; key: string; bytes: Bytes };

export interface Call {
  id: number;
  method: string;
  values: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };
