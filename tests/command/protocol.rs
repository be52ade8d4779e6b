//! A client of `oddsmith lsp`, for its tests and its benchmark.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, RequestId, ResponseError};
use serde_json::{Value, json};

pub struct Client {
    pub server: Child,
    pub input: ChildStdin,
    output: BufReader<ChildStdout>,
    requests: i32,
    /// What came while something else was waited for.
    pub passed_over: Vec<Message>,
}

impl Client {
    pub fn start(mut oddsmith: Command, capabilities: Value) -> Self {
        let piped = oddsmith.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = piped.spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let mut client = Self { server, input, output, requests: 0, passed_over: Vec::new() };
        client.ask("initialize", json!({"capabilities": capabilities}));
        client.tell("initialized", json!({}));
        client
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
        self.input.flush().unwrap();
    }

    pub fn send(&mut self, method: &str, params: Value) -> RequestId {
        self.requests += 1;
        Message::from(Request::new(self.requests.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        self.requests.into()
    }

    /// The first message that `pick` takes.
    pub fn wait<T>(&mut self, pick: impl Fn(&Message) -> Option<T>) -> T {
        loop {
            if let Some(at) = self.passed_over.iter().position(|message| pick(message).is_some()) {
                return pick(&self.passed_over.remove(at)).unwrap();
            }
            self.passed_over.push(Message::read(&mut self.output).unwrap().expect("the server ended"));
        }
    }

    pub fn reply(&mut self, id: RequestId) -> Result<Value, ResponseError> {
        self.wait(|message| match message {
            Message::Response(response) if response.id == id => Some(response.response_result.clone()),
            _ => None,
        })
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.reply(id).unwrap()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.tell("textDocument/didOpen", json!({"textDocument": {"uri": uri, "version": 1, "text": text}}));
    }

    pub fn change(&mut self, uri: &str, version: u32, text: &str) {
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]});
        self.tell("textDocument/didChange", params);
    }

    pub fn ask_for_hints(&mut self, uri: &str, [first, last]: [usize; 2]) -> RequestId {
        let range =
            json!({"start": {"line": first, "character": 0}, "end": {"line": last, "character": 999}});
        self.send("textDocument/inlayHint", json!({"textDocument": {"uri": uri}, "range": range}))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}
