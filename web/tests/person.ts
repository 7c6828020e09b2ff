// What a person does with the page.

import { readFileSync } from "node:fs";
import { type Locator, type Page, expect } from "@playwright/test";

export function fixture(path: string): Buffer {
  return readFileSync(new URL(`../../tests/fixtures/${path}`, import.meta.url));
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function editor(page: Page): Locator {
  return page.getByRole("textbox", { name: "Listing" });
}

export async function visit(page: Page, address = "/"): Promise<void> {
  await page.goto(address);
  await expect(button(page, "Run")).toBeEnabled();
}

export async function write(page: Page, text: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function run(page: Page, text: string): Promise<void> {
  await write(page, text);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator("canvas")).toBeFocused();
}

export async function sees(page: Page, text: string): Promise<void> {
  await expect(page.getByLabel("The screen as text")).toContainText(text);
}

export async function open(page: Page, name: string, contents: Buffer | string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open").click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

export async function downloaded(page: Page, from: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
