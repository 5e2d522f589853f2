// Starts `shadelab lsp` for ShaderLab and HLSL files, and opens `shadelab view` on request.
"use strict";

const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {string} subcommand */
function createCommand(subcommand) {
  const settings = vscode.workspace.getConfiguration("shadelab");
  /** @type {string[]} */
  const directories = settings.get("includeDirectories", []);
  return {
    command: settings.get("path", "shadelab"),
    args: [subcommand, ...directories.flatMap((directory) => ["-I", directory])],
    options: { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath },
  };
}

/** @param {vscode.FileSystemWatcher} watcher */
async function restartServer(watcher) {
  await deactivate();
  const server = createCommand("lsp");
  client = new LanguageClient("shadelab", server, {
    documentSelector: [{ language: "shaderlab" }, { language: "hlsl" }],
    synchronize: { fileEvents: watcher },
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start '${server.command} lsp'. Set shadelab.path to the executable.`);
  }
}

/** @param {vscode.Uri | undefined} uri */
function openViewer(uri = vscode.window.activeTextEditor?.document.uri) {
  const { command, args, options } = createCommand("view");
  const inputs = uri?.scheme === "file" ? ["--", uri.fsPath] : [];
  execFile(command, [...args, ...inputs], { ...options, maxBuffer: Infinity }, (error, _stdout, stderr) => {
    if (error) {
      vscode.window.showErrorMessage(stderr.trim().split("\n").slice(-2).join(" ") || error.message);
    }
  });
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{shader,cginc,hlsl}");
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("shadelab.openViewer", openViewer),
    vscode.commands.registerCommand("shadelab.restartServer", () => restartServer(watcher)),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("shadelab")) {
        restartServer(watcher);
      }
    }),
  );
  return restartServer(watcher);
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };
