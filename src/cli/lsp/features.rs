//! What the library says of a text, as the protocol writes it.

use std::ops::Range;

use oddsmith::editor::{Completions, Kind, Location, Symbol};
use oddsmith::{Advice, Diagnostic, Fix, Loader, Severity};
use serde_json::{Value, json};

use super::buffer::Buffer;
use super::files::Files;
use super::places::{Lines, Stretch, uri_of};

pub const SAVE_CHARTS: &str = "oddsmith.saveCharts";

/// Each kind with its semantic token, and the protocol's numbers for it in a completion and in an outline.
const KINDS: [(Kind, &str, u8, u8); 11] = [
    (Kind::Keyword, "keyword", 14, 20),
    (Kind::Comment, "comment", 1, 15),
    (Kind::Text, "string", 17, 1),
    (Kind::Value, "number", 12, 16),
    (Kind::Label, "property", 10, 7),
    (Kind::Effect, "function", 3, 12),
    (Kind::Switch, "enumMember", 20, 22),
    (Kind::Unit, "type", 7, 5),
    (Kind::Army, "namespace", 9, 3),
    (Kind::Roll, "variable", 6, 13),
    (Kind::Question, "operator", 24, 25),
];

fn place_of(kind: Kind) -> usize {
    KINDS.iter().position(|own| own.0 == kind).unwrap_or(0)
}

pub fn capabilities() -> Value {
    let legend = json!({"tokenTypes": KINDS.map(|kind| kind.1), "tokenModifiers": []});
    json!({
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "inlayHintProvider": true,
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "completionProvider": {"triggerCharacters": ["[", ","]},
        "semanticTokensProvider": {"legend": legend, "full": true},
        "executeCommandProvider": {"commands": [SAVE_CHARTS]},
    })
}

/// The longest run of backticks in the `text` cannot end its block.
pub fn hover(language: &str, text: &str) -> Value {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    json!({"contents": {"kind": "markdown", "value": format!("{fence}{language}\n{}\n{fence}", text.trim_end())}})
}

/// A buffer, with the means to say where things are in it and in other files.
pub struct Shown<'a> {
    pub uri: &'a str,
    pub buffer: &'a Buffer,
    pub lines: Lines<'a>,
    pub files: Files<'a>,
}

impl Shown<'_> {
    fn is_own(&self, location: &Location) -> bool {
        location.path == self.buffer.path
    }

    fn location(&self, location: &Location) -> Value {
        if self.is_own(location) {
            return json!({"uri": self.uri, "range": self.lines.stretch(&location.bytes)});
        }
        let bytes = if location.bytes.end == 0 {
            Ok(Vec::new())
        } else {
            self.files.read(&location.path, &Default::default())
        };
        let range =
            Lines::of(&encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0).stretch(&location.bytes);
        json!({"uri": uri_of(&self.files.identity(&location.path)), "range": range})
    }

    pub fn diagnostics(&self) -> Value {
        let of_text =
            self.buffer.diagnostics().into_iter().filter_map(|diagnostic| self.diagnostic(diagnostic));
        let stale = self.buffer.stale.iter().map(|stale| self.stale(&stale.opening));
        json!({"uri": self.uri, "version": self.buffer.version, "diagnostics": Value::from_iter(of_text.chain(stale))})
    }

    /// One that is in another file stands at the `include` that leads there, unless it is only a note.
    fn diagnostic(&self, diagnostic: &Diagnostic) -> Option<Value> {
        let mut places = Location::all_of(diagnostic);
        let mut message = diagnostic
            .help()
            .map_or(diagnostic.message().into(), |help| format!("{}; {help}", diagnostic.message()));
        let bytes = match places.first() {
            Some((main, _)) if self.is_own(main) => places.remove(0).0.bytes,
            _ if diagnostic.severity() == Severity::Note => return None,
            Some((main, _)) => {
                message = format!("in {}: {message}", main.path.file_name().unwrap_or_default().display());
                self.include_of(main).unwrap_or(0..0)
            }
            None => 0..0,
        };
        let related = |(place, label): &(Location, &str)| json!({"location": self.location(place), "message": if label.is_empty() { "here" } else { label }});
        let severity = match diagnostic.severity() {
            Severity::Error => 1,
            Severity::Warning => 2,
            _ => 3,
        };
        Some(json!({
            "range": self.lines.stretch(&bytes),
            "severity": severity,
            "source": "oddsmith",
            "message": message,
            "relatedInformation": Value::from_iter(places.iter().map(related)),
        }))
    }

    fn include_of(&self, location: &Location) -> Option<Range<usize>> {
        let includes = || {
            self.buffer.document.tokens().iter().filter(|it| it.kind == Kind::Text && it.definition.is_some())
        };
        let direct =
            includes().find(|it| it.definition.as_ref().is_some_and(|file| file.path == location.path));
        direct.or_else(|| includes().next()).map(|include| include.bytes.clone())
    }

    fn stale(&self, opening: &Range<usize>) -> Value {
        json!({"range": self.lines.stretch(opening), "severity": 2, "source": "oddsmith", "message": "these odds are stale"})
    }

    pub fn fixes(&self, asked: Stretch) -> Value {
        let touches = |bytes: &Range<usize>| {
            let own = self.lines.stretch(bytes);
            own.start.line <= asked.end.line && asked.start.line <= own.end.line
        };
        let action = |title: String, diagnostics: Value, edits: &[(&Range<usize>, &str)]| {
            let edits = edits
                .iter()
                .map(|(bytes, text)| json!({"range": self.lines.stretch(bytes), "newText": text}));
            json!({"title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": {"changes": {self.uri: Value::from_iter(edits)}}})
        };
        let mut actions = Vec::new();
        for diagnostic in self.buffer.diagnostics() {
            let places = Location::all_of(diagnostic);
            let Some((main, _)) =
                places.first().filter(|(main, _)| self.is_own(main) && touches(&main.bytes))
            else {
                continue;
            };
            let mut offer = |text: &str, bytes| {
                actions.push(action(
                    format!("Write `{}`", text.trim()),
                    json!([self.diagnostic(diagnostic)]),
                    &[(bytes, text)],
                ));
            };
            match diagnostic.fix() {
                Some(Fix::Replace(text)) => offer(text, &main.bytes),
                Some(Fix::OneOf(texts)) => texts.iter().for_each(|text| offer(text, &main.bytes)),
                Some(Fix::Setting(Advice::ChooseSystem { system }))
                    if self.buffer.language == oddsmith::editor::Language::Odds =>
                {
                    offer(&format!("system {system}\n"), &(0..0));
                }
                _ => {}
            }
        }
        let all = &self.buffer.stale;
        let here = all.iter().filter(|stale| touches(&(stale.opening.start..stale.between.end)));
        let mut choices: Vec<_> =
            here.map(|stale| ("Bring these odds up to date", std::slice::from_ref(stale))).collect();
        choices.extend(
            (!choices.is_empty() && all.len() > 1).then_some(("Bring all the odds up to date", &all[..])),
        );
        for (title, markers) in choices {
            let edits: Vec<_> = markers.iter().map(|stale| (&stale.between, stale.text.as_str())).collect();
            let mut fix = action(
                title.into(),
                markers.iter().map(|stale| self.stale(&stale.opening)).collect(),
                &edits,
            );
            let charts: Vec<_> =
                markers.iter().filter_map(|stale| Some(&stale.chart.as_ref()?.name)).collect();
            if !charts.is_empty() {
                fix["command"] = json!({"title": "Save the charts", "command": SAVE_CHARTS, "arguments": [self.uri, charts]});
            }
            actions.push(fix);
        }
        actions.into()
    }

    /// The hints that there are for a `stretch`, and whether those are all.
    pub fn hints(&self, stretch: Stretch) -> (Value, bool) {
        let (mut hints, mut is_whole) = (Vec::new(), true);
        for (question, answer) in self.buffer.questions.iter().zip(&self.buffer.answers) {
            let position = self.lines.position(question.bytes.end);
            if (stretch.start.line..=stretch.end.line).contains(&position.line) {
                is_whole &= answer.is_some();
                let label =
                    answer.as_ref().map(|answer| format!("→ {}", answer.as_deref().unwrap_or("no answer")));
                hints.extend(
                    label.map(|label| json!({"position": position, "label": label, "paddingLeft": true})),
                );
            }
        }
        (hints.into(), is_whole)
    }

    /// Each is five numbers, and its place is counted from the one before.
    pub fn tokens(&self) -> Value {
        let (mut data, mut last) = (Vec::new(), self.lines.position(0));
        for token in self.buffer.document.tokens() {
            let Stretch { start, end } = self.lines.stretch(&token.bytes);
            if start.line == end.line {
                let from = if start.line == last.line { last.character } else { 0 };
                data.extend([
                    start.line - last.line,
                    start.character - from,
                    end.character - start.character,
                    place_of(token.kind),
                    0,
                ]);
                last = start;
            }
        }
        json!({"data": data})
    }

    pub fn definition(&self, byte: usize) -> Value {
        let definition = self.buffer.document.token_at(byte).and_then(|token| token.definition.as_ref());
        definition.map_or(Value::Null, |location| self.location(location))
    }

    pub fn completions(&self, byte: usize) -> Value {
        let Completions { replaces, choices, .. } = self.buffer.document.completions(byte, &self.files);
        let range = self.lines.stretch(&replaces);
        let items = choices.into_iter().map(|it| {
            json!({"label": it.label, "kind": KINDS[place_of(it.kind)].2, "detail": it.detail, "textEdit": {"range": range, "newText": it.text}})
        });
        json!({"isIncomplete": true, "items": Value::from_iter(items)})
    }

    /// An outline can point only into its own file, so what another has stands at its `include`.
    pub fn outline(&self, symbols: &[Symbol], include: Option<&Range<usize>>) -> Value {
        let shown = |symbol: &Symbol| {
            let inner = include.or((symbol.kind == Kind::Text).then_some(&symbol.bytes));
            json!({
                "name": symbol.name,
                "kind": KINDS[place_of(symbol.kind)].3,
                "range": self.lines.stretch(include.unwrap_or(&symbol.bytes)),
                "selectionRange": self.lines.stretch(include.unwrap_or(&symbol.location.bytes)),
                "children": self.outline(&symbol.children, inner),
            })
        };
        symbols.iter().map(shown).collect()
    }

    /// Adds the armies, units and rolls that have the `wanted` words in their names, each in its own file.
    pub fn find(&self, symbols: &[Symbol], wanted: &str, found: &mut Vec<Value>) {
        for symbol in symbols {
            if !matches!(symbol.kind, Kind::Text | Kind::Question)
                && symbol.name.to_lowercase().contains(wanted)
            {
                let own = json!({"name": symbol.name, "kind": KINDS[place_of(symbol.kind)].3, "location": self.location(&symbol.location)});
                found.extend((!found.contains(&own)).then_some(own));
            }
            self.find(&symbol.children, wanted, found);
        }
    }
}
