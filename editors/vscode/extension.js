// Starts `hotcast lsp` for card scripts.
/* global require, exports */
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("hotcast").get("command");
  client = new LanguageClient("hotcast", "Hotcast", { command, args }, {
    documentSelector: [{ language: "hotcast" }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.cards") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
