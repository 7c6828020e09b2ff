// What a person does with the page, and with the desktop program.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { type Locator, type Page, expect, test } from "@playwright/test";

export interface NamedBytes {
  name: string;
  bytes: Buffer;
}

export function fixture(path: string): Buffer {
  return readFileSync(new URL(`../../tests/fixtures/${path}`, import.meta.url));
}

export function file(name: string, contents: Buffer | string): NamedBytes {
  return { name, bytes: Buffer.from(contents) };
}

export function linkTo(contents: string, version = 1): string {
  return `/#v${version}.${deflateSync(contents).toString("base64url")}`;
}

export function button(page: Page | Locator, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export const editor = (page: Page): Locator => page.getByRole("textbox", { name: "Listing" });
export const spectrum = (page: Page): Locator => page.getByRole("textbox", { name: "The Spectrum" });
export const status = (page: Page): Locator => page.locator("#spectrum").getByRole("status");
export const notices = (page: Page): Locator => page.locator("#notices");
export const problems = (page: Page): Locator => page.getByLabel("Problems");
export const screen = (page: Page): Locator => page.getByLabel("The screen as text");
export const nameBox = (page: Page): Locator => page.getByLabel("The program's name");

export async function isReady(page: Page): Promise<void> {
  await expect(page.locator("#open")).toBeEnabled();
}

export async function visit(page: Page, address = "/"): Promise<void> {
  await page.goto(address);
  await isReady(page);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await isReady(page);
}

export async function write(page: Page, text: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function run(page: Page, text: string): Promise<void> {
  await write(page, text);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(spectrum(page)).toBeFocused();
}

export async function sees(page: Page, text: string | RegExp): Promise<void> {
  await expect(screen(page)).toContainText(text);
}

export async function choose(page: Page, opener: Locator, ...files: NamedBytes[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(files.map(({ name, bytes }) => ({ name, mimeType: "application/octet-stream", buffer: bytes })));
}

export function open(page: Page, ...files: NamedBytes[]): Promise<void> {
  return choose(page, button(page, "Open"), ...files);
}

export async function drop(page: Page, ...files: NamedBytes[]): Promise<void> {
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    all.forEach(({ name, bytes }) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, files.map(({ name, bytes }) => ({ name, bytes: [...bytes] })));
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

export async function downloaded(page: Page, from: Locator): Promise<NamedBytes> {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function download(page: Page, kind: string): Promise<NamedBytes> {
  await button(page, "Download").click();
  return downloaded(page, button(page.getByRole("dialog"), kind));
}

export async function shared(page: Page): Promise<string> {
  await button(page, "Share").click();
  return page.getByLabel("The link").inputValue();
}

export function entry(page: Page, label: string): Locator {
  return page.locator("dialog.menu").getByRole("button", { name: new RegExp(`^${label}`) });
}

export async function menu(page: Page, ...labels: string[]): Promise<void> {
  await button(page, "Menu").click();
  for (const label of labels) {
    await entry(page, label).click();
  }
}

/** Waits until the browser has kept a state of the machine that is later than now. */
export async function isAutosaved(page: Page): Promise<void> {
  const AUTOSAVE_DELAY = 250;
  await page.waitForTimeout(AUTOSAVE_DELAY);
}

/** Runs the desktop program among these files, and gives what it prints and a way to read what it writes. */
export function desktop(command: string, files: NamedBytes[], input = ""): { printed: string; read(name: string): NamedBytes } {
  const cwd = test.info().outputPath("desk");
  mkdirSync(cwd, { recursive: true });
  files.forEach(({ name, bytes }) => writeFileSync(`${cwd}/${name}`, bytes));
  const result = spawnSync(process.env.TYPEIN!, command.split(" "), { cwd, input, encoding: "utf8", env: { ...process.env, TYPEIN_HOME: `${cwd}/home` } });
  expect(result.error).toBeUndefined();
  return { printed: result.stdout + result.stderr, read: (name) => file(name, readFileSync(`${cwd}/${name}`)) };
}

export function tape(name: string, text: string): NamedBytes {
  return desktop(`build -a 0 -o ${name} part.bas`, [file("part.bas", text)]).read(name);
}
