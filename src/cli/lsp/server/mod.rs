//! The open texts, and what is sent as they change and as their answers come.

mod requests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use oddsmith::answer::Monitor;
use oddsmith::editor::{Language, Stale};
use oddsmith::{ChartFile, Loader, Memo, Options, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::buffer::Buffer;
use super::features::Shown;
use super::files::{Files, Saved, Unsaved};
use super::lanes::{Lanes, Switch, guarded};
use super::places::{Lines, Position, Stretch, path_of};
use crate::arguments::Flags;
use crate::disk::Disk;
use crate::store;
use requests::Reply;

/// An editor that can be told to ask again gets the hints that there are after this long.
const PATIENCE: Duration = Duration::from_millis(30);

pub enum Event {
    Message(Message),
    Closed,
    /// What was found for the text at an address. It is dropped if the switch says that the text has changed.
    Found(String, Switch, Found),
    Hovered(RequestId, Value),
}

pub enum Found {
    Answer(usize, Result<String>),
    Stale(Result<Vec<Stale>>),
}

/// Every field that any message here is read for.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params {
    text_document: TextDocument,
    content_changes: Vec<TextDocument>,
    position: Position,
    range: Stretch,
    query: String,
    capabilities: Value,
    arguments: (String, Vec<String>),
    id: Option<RequestId>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextDocument {
    uri: String,
    language_id: String,
    version: Option<i64>,
    text: String,
}

/// A text as the editor last sent it.
struct Open {
    path: PathBuf,
    language: Language,
    version: i64,
    text: Arc<str>,
}

/// A request that has no reply yet.
struct Waiting {
    id: RequestId,
    uri: String,
    /// For hints, the lines and when they were asked for. For a hover, there is none.
    hints: Option<(Stretch, Instant)>,
    switch: Switch,
}

pub struct Server {
    options: Options,
    disk: Disk,
    store_saved: Option<std::time::SystemTime>,
    events: Sender<Event>,
    lanes: Lanes,
    open: BTreeMap<String, Open>,
    unsaved: Unsaved,
    buffers: BTreeMap<String, Buffer>,
    /// The texts that must be read again, and those whose diagnostics must be sent again.
    changed: BTreeSet<String>,
    unpublished: BTreeSet<String>,
    waiting: Vec<Waiting>,
    /// The charts of every stale marker that a fix was offered for. Its edit comes before its command.
    offered: BTreeMap<(String, String), ChartFile>,
    can_refresh: bool,
    /// Whether the editor has fewer hints than there are, and is yet to be told.
    is_behind: bool,
    owes_refresh: bool,
    refreshes: i32,
    is_shut_down: bool,
}

fn send(message: impl Into<Message>) {
    // If the editor has gone, its end of the input closes too, and that ends the server.
    message.into().write(&mut std::io::stdout().lock()).ok();
}

fn refuse(id: RequestId, code: ErrorCode, message: impl ToString) {
    send(Response::new_err(id, code as i32, message.to_string()));
}

impl Server {
    pub fn new(flags: &Flags, events: Sender<Event>) -> Self {
        let mut options = flags.options();
        options.memo = Some(Memo::default());
        let (open, unsaved, buffers, changed, unpublished, waiting, offered) = Default::default();
        let (can_refresh, is_behind, owes_refresh, refreshes, is_shut_down) = Default::default();
        let (disk, store_saved, lanes) = (Disk::new(flags), store::saved_at(), Lanes::start());
        Self {
            options,
            disk,
            store_saved,
            events,
            lanes,
            open,
            unsaved,
            buffers,
            changed,
            unpublished,
            waiting,
            offered,
            can_refresh,
            is_behind,
            owes_refresh,
            refreshes,
            is_shut_down,
        }
    }

    /// How long it may wait for an event.
    pub fn patience(&self) -> Duration {
        let asked = self.waiting.iter().filter_map(|waiting| waiting.hints).filter(|_| self.can_refresh);
        asked.map(|(_, asked)| PATIENCE.saturating_sub(asked.elapsed())).min().unwrap_or(Duration::MAX)
    }

    /// Gives an exit code if that was the last event.
    pub fn take(&mut self, event: Event) -> Option<ExitCode> {
        let code = if self.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        match event {
            Event::Closed => return Some(code),
            Event::Message(Message::Notification(Notification { method, .. })) if method == "exit" => {
                return Some(code);
            }
            Event::Message(Message::Notification(Notification { method, params })) => {
                serde_json::from_value(params).into_iter().for_each(|params| self.notice(&method, params));
            }
            Event::Message(Message::Request(Request { id, method, params })) => {
                self.catch_up();
                match serde_json::from_value::<Option<Params>>(params) {
                    Err(error) => refuse(id, ErrorCode::InvalidParams, error),
                    Ok(params) => match guarded(|| self.reply(&id, &method, params.unwrap_or_default())) {
                        Ok(Reply::Now(value)) => send(Response::new_ok(id, value)),
                        Ok(Reply::Later) => {}
                        Ok(Reply::Unknown) => {
                            refuse(id, ErrorCode::MethodNotFound, format!("there is no `{method}`"))
                        }
                        Err(error) => refuse(id, ErrorCode::RequestFailed, error.diagnostics()[0].message()),
                    },
                }
            }
            Event::Message(Message::Response(_)) => {}
            Event::Found(uri, switch, found) if !switch.is_cancelled() => self.keep(uri, found),
            Event::Found(..) => {}
            Event::Hovered(id, value) => {
                self.waiting
                    .extract_if(.., |waiting| waiting.id == id)
                    .for_each(|_| send(Response::new_ok(id.clone(), &value)));
            }
        }
        None
    }

    fn notice(&mut self, method: &str, mut params: Params) {
        let TextDocument { uri, language_id, version, text } = params.text_document;
        let (path, version) = (path_of(&uri), version.unwrap_or(0));
        let identity = self.disk.identity(&path);
        match method {
            "textDocument/didOpen" => {
                let is_markdown = language_id == "markdown"
                    || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md"));
                let language = if is_markdown { Language::Markdown } else { Language::Odds };
                self.open.insert(uri.clone(), Open { path, language, version, text: text.into() });
            }
            "textDocument/didChange" => {
                let Some((open, change)) = self.open.get_mut(&uri).zip(params.content_changes.pop()) else {
                    return;
                };
                (open.version, open.text) = (version, change.text.into());
            }
            "textDocument/didClose" => {
                self.open.remove(&uri);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                return self.changed.extend(self.open.keys().cloned());
            }
            "$/cancelRequest" => {
                return self
                    .give_up(ErrorCode::RequestCanceled, |waiting| Some(&waiting.id) == params.id.as_ref());
            }
            _ => return,
        }
        match self.open.get(&uri) {
            Some(open) => self.unsaved.insert(identity.clone(), open.text.clone()),
            None => self.unsaved.remove(&identity),
        };
        let includers = self.buffers.iter().filter(|(_, buffer)| buffer.includes.contains(&identity));
        let includers: Vec<_> = includers.map(|(uri, _)| uri.clone()).collect();
        self.owes_refresh |= !includers.is_empty();
        self.changed.extend(includers.into_iter().chain([uri]));
    }

    fn give_up(&mut self, code: ErrorCode, is_unwanted: impl Fn(&Waiting) -> bool) {
        for waiting in self.waiting.extract_if(.., |waiting| is_unwanted(waiting)) {
            waiting.switch.cancel();
            refuse(waiting.id, code, "it is no longer wanted");
        }
    }

    fn keep(&mut self, uri: String, found: Found) {
        let Some(buffer) = self.buffers.get_mut(&uri) else { return };
        match found {
            Found::Answer(question, answer) => {
                self.unpublished.extend(answer.is_err().then_some(uri));
                self.owes_refresh |= std::mem::take(&mut self.is_behind);
                buffer.answers[question] = Some(answer);
            }
            Found::Stale(Ok(stale)) => {
                self.unpublished.extend((!stale.is_empty()).then_some(uri));
                buffer.stale = stale;
            }
            Found::Stale(Err(error)) => {
                self.unpublished.insert(uri);
                buffer.of_markers = error.diagnostics().to_vec();
            }
        }
    }

    /// Reads what has changed, and sends all that is due.
    pub fn catch_up(&mut self) {
        if !self.changed.is_empty() && self.store_saved != store::saved_at() {
            self.store_saved = store::saved_at();
            self.disk.forget_inputs();
        }
        for uri in std::mem::take(&mut self.changed) {
            self.give_up(ErrorCode::ContentModified, |waiting| waiting.uri == uri);
            self.read(&uri);
            self.unpublished.insert(uri);
        }
        for uri in std::mem::take(&mut self.unpublished) {
            let params =
                self.shown(&uri).map_or(json!({"uri": uri, "diagnostics": []}), |shown| shown.diagnostics());
            send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
        for waiting in std::mem::take(&mut self.waiting) {
            let due = waiting.hints.and_then(|(stretch, asked)| {
                let (hints, is_whole) = self.shown(&waiting.uri)?.hints(stretch);
                (is_whole || (self.can_refresh && asked.elapsed() >= PATIENCE)).then_some((hints, is_whole))
            });
            match due {
                Some((hints, is_whole)) => {
                    self.is_behind |= !is_whole;
                    send(Response::new_ok(waiting.id, hints));
                }
                None => self.waiting.push(waiting),
            }
        }
        if std::mem::take(&mut self.owes_refresh) && self.can_refresh {
            self.refreshes += 1;
            send(Request::new(self.refreshes.into(), "workspace/inlayHint/refresh".into(), Value::Null));
        }
    }

    fn read(&mut self, uri: &str) {
        let earlier = self.buffers.remove(uri).inspect(|earlier| earlier.switch.cancel());
        let Some(Open { path, language, version, text }) = self.open.get(uri) else { return };
        let files = Files::new(&self.disk, &self.unsaved);
        let read = || {
            Ok(Buffer::read(
                path.clone(),
                *language,
                (*version, text),
                &self.options,
                files,
                self.store_saved,
            ))
        };
        let Ok(mut buffer) = guarded(read) else { return };
        earlier.iter().for_each(|earlier| buffer.follow(earlier));

        let report = || {
            let (events, uri, switch) = (self.events.clone(), uri.to_owned(), buffer.switch.clone());
            move |found| drop(events.send(Event::Found(uri.clone(), switch.clone(), found)))
        };
        for at in buffer.unanswered(earlier.as_ref()) {
            let (document, report) = (buffer.document.clone(), report());
            let work = move |monitor: &dyn Monitor| document.answer(at, monitor);
            self.lanes.run(buffer.questions[at].is_slow, &buffer.switch, work, move |answer| {
                report(Found::Answer(at, answer))
            });
        }
        if buffer.language == Language::Markdown {
            let (document, report, is_slow) =
                (buffer.document.clone(), report(), buffer.questions.iter().any(|it| it.is_slow));
            let work = move |monitor: &dyn Monitor| document.stale(&Saved, monitor);
            self.lanes.run(is_slow, &buffer.switch, work, move |stale| report(Found::Stale(stale)));
        }
        self.buffers.insert(uri.into(), buffer);
    }

    fn shown<'a>(&'a self, uri: &'a str) -> Option<Shown<'a>> {
        let buffer = self.buffers.get(uri)?;
        Some(Shown {
            uri,
            buffer,
            lines: Lines::of(buffer.document.text()),
            files: Files::new(&self.disk, &self.unsaved),
        })
    }
}
