//! A stand-in for an editor, with one folder of scripts.

use lsp_server::{Connection, Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub struct Editor {
    connection: Connection,
    pub folder: tempfile::TempDir,
    faults: BTreeMap<String, Value>,
}

impl Editor {
    pub fn new() -> Editor {
        let (server, connection) = Connection::memory();
        std::thread::spawn(move || hotcast_lsp::serve(server, crate::bundled()));
        let mut editor = Editor { connection, folder: tempfile::tempdir().unwrap(), faults: BTreeMap::new() };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        format!(
            "file://{}/{}",
            self.folder.path().canonicalize().unwrap().display(),
            name.replace(' ', "%20")
        )
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.to_owned(), params).into()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.connection.sender.send(Request::new(1.into(), method.to_owned(), params).into()).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    fn receive(&mut self) -> Message {
        let message = self.connection.receiver.recv_timeout(std::time::Duration::from_secs(600)).unwrap();
        if let Message::Notification(Notification { params, .. }) = &message {
            self.faults.insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
        }
        message
    }

    /// Opens it, and gives its faults.
    pub fn open(&mut self, name: &str, text: &str) -> Vec<String> {
        let document = json!({ "uri": self.uri(name), "languageId": "hotcast", "version": 0, "text": text });
        self.faults.clear();
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.faults_of(name)
    }

    pub fn edit(&mut self, name: &str, text: &str) -> Vec<String> {
        self.change(name, json!([{ "text": text }]))
    }

    pub fn change(&mut self, name: &str, changes: Value) -> Vec<String> {
        let change =
            json!({ "textDocument": { "uri": self.uri(name), "version": 1 }, "contentChanges": changes });
        self.faults.clear();
        self.tell("textDocument/didChange", change);
        self.faults_of(name)
    }

    /// Those published since the last opening or edit, each as `line:from-to severity message`.
    pub fn faults_of(&mut self, name: &str) -> Vec<String> {
        while !self.faults.contains_key(&self.uri(name)) {
            self.receive();
        }
        let shown = |fault: &Value| {
            let (start, end, message) =
                (&fault["range"]["start"], &fault["range"]["end"], fault["message"].as_str().unwrap());
            format!(
                "{}:{}-{} {} {message}",
                start["line"], start["character"], end["character"], fault["severity"]
            )
        };
        self.faults[&self.uri(name)].as_array().unwrap().iter().map(shown).collect()
    }

    /// Opens the text, and asks about the place where it has `|`.
    pub fn ask(&mut self, method: &str, name: &str, text: &str) -> Value {
        self.open(name, &text.replace('|', ""));
        let before = text.split('|').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let options = json!({ "tabSize": 8, "insertSpaces": false });
        let params =
            json!({ "textDocument": { "uri": self.uri(name) }, "position": position, "options": options });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }
}
