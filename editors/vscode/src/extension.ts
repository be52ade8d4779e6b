// Starts `oddsmith lsp` for .odds files, and for Markdown once a document has odds in it.

import { type ExtensionContext, type TextDocument, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const ODDS_IN_MARKDOWN = /(```|~~~)\s*odds\b|<!--\s*odds\s*:/i;

let client: LanguageClient | undefined;

function startFor(document: TextDocument): void {
  const language = document.languageId;
  if (client || !(language === "odds" || (language === "markdown" && ODDS_IN_MARKDOWN.test(document.getText())))) return;
  const settings = workspace.getConfiguration("oddsmith");
  client = new LanguageClient(
    "oddsmith",
    { command: settings.get("command", "oddsmith"), args: ["lsp", ...settings.get<string[]>("arguments", [])] },
    {
      documentSelector: ["odds", "markdown"],
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{odds,ros,rosz,json,txt,svg}") },
    },
  );
  // The client shows why, if it cannot start.
  client.start().catch(() => undefined);
}

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(workspace.onDidOpenTextDocument(startFor), workspace.onDidSaveTextDocument(startFor));
  workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
