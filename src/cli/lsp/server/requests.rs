//! The reply to each request.

use std::time::Instant;

use lsp_server::{ErrorCode, RequestId};
use oddsmith::editor::Kind;
use oddsmith::{Error, ErrorKind, Result};
use serde_json::{Value, json};

use super::{Event, Params, Server, Waiting};
use crate::commands;
use crate::lsp::features::{self, SAVE_CHARTS, Shown};
use crate::lsp::lanes::{Switch, guarded, with_own_threads};
use crate::lsp::places::{Lines, Position, path_of};

impl Server {
    pub(super) fn reply(&mut self, id: &RequestId, method: &str, params: Params) -> Result<Reply> {
        let uri = &params.text_document.uri;
        let at = |shown: &Shown| shown.lines.byte(params.position);
        let of_text =
            |reply: &dyn Fn(&Shown) -> Value| self.shown(uri).map_or(Value::Null, |shown| reply(&shown));
        Ok(Reply::Now(match method {
            "initialize" => {
                self.can_refresh =
                    params.capabilities.pointer("/workspace/inlayHint/refreshSupport") == Some(&true.into());
                json!({"capabilities": features::capabilities(), "serverInfo": {"name": "oddsmith", "version": env!("CARGO_PKG_VERSION")}})
            }
            "shutdown" => {
                self.is_shut_down = true;
                Value::Null
            }
            "textDocument/inlayHint" if self.buffers.contains_key(uri) => {
                let hints = Some((params.range, Instant::now()));
                self.waiting.push(Waiting {
                    id: id.clone(),
                    uri: uri.clone(),
                    hints,
                    switch: Switch::default(),
                });
                return Ok(Reply::Later);
            }
            "textDocument/inlayHint" => Value::Null,
            "textDocument/hover" => return Ok(self.hover(id, uri, params.position)),
            "textDocument/completion" => of_text(&|shown| shown.completions(at(shown))),
            "textDocument/definition" => of_text(&|shown| shown.definition(at(shown))),
            "textDocument/semanticTokens/full" => of_text(&|shown| shown.tokens()),
            "textDocument/documentSymbol" => {
                of_text(&|shown| shown.outline(&shown.buffer.document.outline(), None))
            }
            "textDocument/codeAction" => {
                let fixes = of_text(&|shown| shown.fixes(params.range));
                let stale = self.buffers.get(uri).into_iter().flat_map(|buffer| &buffer.stale);
                self.offered.extend(
                    stale
                        .filter_map(|it| it.chart.clone())
                        .map(|chart| ((uri.clone(), chart.name.clone()), chart)),
                );
                fixes
            }
            "workspace/symbol" => {
                let mut found = Vec::new();
                for shown in self.buffers.keys().filter_map(|uri| self.shown(uri)) {
                    shown.find(&shown.buffer.document.outline(), &params.query.to_lowercase(), &mut found);
                }
                found.into()
            }
            "workspace/executeCommand" => self.save_charts(params.arguments)?,
            _ => return Ok(Reply::Unknown),
        }))
    }

    fn hover(&mut self, id: &RequestId, uri: &str, position: Position) -> Reply {
        let Some(buffer) = self.buffers.get(uri) else { return Reply::Now(Value::Null) };
        let (document, byte) = (buffer.document.clone(), Lines::of(buffer.document.text()).byte(position));
        let question = buffer.questions.iter().position(|it| (it.bytes.start..=it.bytes.end).contains(&byte));
        // The very end of a question is where its hint stands.
        let token = document.token_at(byte).filter(|token| question.is_none() || byte < token.bytes.end);
        if let Some((token, about)) = token.and_then(|token| Some((token, document.about(token)?))) {
            return Reply::Now(features::hover(
                if token.kind == Kind::Effect { "text" } else { "odds" },
                &about,
            ));
        }
        let Some(question) = question else { return Reply::Now(Value::Null) };
        self.give_up(ErrorCode::RequestCanceled, |waiting| waiting.hints.is_none());
        let (events, id, switch) = (self.events.clone(), id.clone(), Switch::default());
        self.waiting.push(Waiting { id: id.clone(), uri: uri.into(), hints: None, switch: switch.clone() });
        std::thread::spawn(move || {
            with_own_threads(move || {
                let text = guarded(|| document.explanation(question, &switch));
                let text = text.unwrap_or_else(|error| error.diagnostics()[0].message().into());
                events.send(Event::Hovered(id, features::hover("text", &text))).ok();
            });
        });
        Reply::Later
    }

    fn save_charts(&mut self, (uri, names): (String, Vec<String>)) -> Result<Value> {
        let charts: Option<Vec<_>> =
            names.into_iter().map(|name| self.offered.get(&(uri.clone(), name)).cloned()).collect();
        let unknown =
            || Error::new(ErrorKind::Invalid, format!("`{SAVE_CHARTS}` saves only the charts of a fix"));
        commands::save_charts(&path_of(&uri), &charts.ok_or_else(unknown)?)?;
        self.changed.insert(uri);
        Ok(Value::Null)
    }
}

pub(super) enum Reply {
    Now(Value),
    Later,
    Unknown,
}
