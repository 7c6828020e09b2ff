// Opens the files that a person has chosen or dropped. One that is refused changes nothing.

import type { Contents, NamedFile } from "../../generated/typein";
import { complain, inform, messageOf } from "../common/dom";
import { openPictures } from "../scans/opening";
import { read } from "../spectrum/spectrum";
import { entriesIn, isBackup, merge } from "../store/backup";
import { type StoredProgram, plainName } from "../store/records";
import type { Workbench } from "../workbench";
import { placed, shelve } from "./catalogue";

interface Chosen extends Contents {
  file: NamedFile;
}

function programOf({ file, role, parts }: Chosen, extras: Chosen[] = []): StoredProgram {
  const name = plainName(file.name.replace(/(\.[a-z0-9]{1,4})?(\.gz|\.zip)?$/i, ""));
  return placed({ id: 0, name, parts, file: role === "listing" ? undefined : file, extras: extras.map((extra) => extra.file) });
}

/** The first program opens, with any tapes, saves and cheats. With no program, those go to the one that is open. */
async function openTogether(workbench: Workbench, chosen: Chosen[], notes: string[]): Promise<void> {
  const standsAlone = ({ role }: Chosen): boolean => role === "listing" || role === "machine";
  const main = chosen.find(standsAlone) ?? chosen.find(({ role }) => role === "tape");
  const others = chosen.filter((each) => each !== main);
  const extras = others.filter((each) => !standsAlone(each));
  for (const other of others.filter(standsAlone)) {
    shelve(programOf(other), other.role === "listing" ? "write" : "play");
    notes.push(`${other.file.name} is in Programs.`);
  }
  if (main) {
    await workbench.open(programOf(main, extras), main.role === "listing" ? "write" : "play");
  } else {
    await workbench.spectrum.add(extras.map(({ file }) => file));
  }
  const places = { cheats: "has cheats, which are in Menu, Machine", tape: "is the next tape", save: "is in the tape deck, for LOAD" };
  notes.push(...extras.map(({ file, role }) => `${file.name} ${places[role as keyof typeof places]}.`));
}

/** Side 1 comes before side 2, and page 9 before page 10, however they were picked up. */
export function inOrder(files: File[]): File[] {
  return files.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

async function isPicture({ analysis }: Workbench, file: File): Promise<boolean> {
  const SIGNATURE_LENGTH = 12;
  return analysis.isPicture(file.name, new Uint8Array(await file.slice(0, SIGNATURE_LENGTH).arrayBuffer()), file.size);
}

export async function openFiles(workbench: Workbench, files: File[]): Promise<void> {
  const [chosen, pictures, notes, refusals] = [[] as Chosen[], [] as File[], [] as string[], [] as string[]];
  for (const each of inOrder(files)) {
    try {
      if (await isBackup(each)) {
        await merge(entriesIn(await each.text()));
        notes.push(`All that ${each.name} holds is now in Programs.`);
      } else if (await isPicture(workbench, each)) {
        pictures.push(each);
      } else {
        const file = await read(each);
        chosen.push({ file, ...(await workbench.analysis.contentsOf(file)) });
      }
    } catch (error) {
      refusals.push(messageOf(error));
    }
  }
  // A tape often comes with a picture of its cover, so any other program is opened last.
  if (pictures.length > 0) {
    await openPictures(workbench, pictures).catch((error) => refusals.push(messageOf(error)));
  }
  await openTogether(workbench, chosen, notes);
  notes.push(...chosen.flatMap((each) => each.notes));
  if (notes.length > 0) {
    inform("opening", notes.join(" "));
  }
  if (refusals.length > 0) {
    complain("failure", refusals.join("\n"));
  }
}
