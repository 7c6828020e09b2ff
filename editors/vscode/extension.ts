// Starts typein's language server, and runs the listing that is being edited.

import { ExtensionContext, Terminal, commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let running: Terminal | undefined;

// The setting has the scope "machine", so a workspace cannot give it.
function program(): string {
  return workspace.getConfiguration("typein").get("path", "typein");
}

async function watch(cwd: string): Promise<void> {
  const listing = window.activeTextEditor?.document;
  if (!listing || listing.isUntitled || (listing.isDirty && !(await listing.save()))) {
    await window.showErrorMessage("Save the listing first.");
    return;
  }
  running?.dispose();
  // There is no shell, so the file's name is never taken for a command.
  running = window.createTerminal({ name: "typein", cwd, shellPath: program(), shellArgs: [listing.uri.fsPath, "--watch"] });
  running.show(true);
}

export async function activate(context: ExtensionContext): Promise<void> {
  // Windows looks for a program in the working folder first, and a relative path starts there on any system.
  // By default that is the workspace, which could then supply a typein of its own.
  const cwd = context.extensionPath;
  const server = { command: program(), args: ["lsp"], options: { cwd } };
  const client = new LanguageClient("typein", server, { documentSelector: [{ language: "spectrum-basic" }] });
  context.subscriptions.push(client, commands.registerCommand("typein.watch", () => watch(cwd)));
  await client.start().catch(() => {
    void window.showErrorMessage(`${program()} cannot be started. Install typein, or set typein.path, and reload the window.`);
  });
}
