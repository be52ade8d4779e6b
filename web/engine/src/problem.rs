//! The library's diagnostics, in terms of the page.

use oddsmith::{Advice, Code, Diagnostic, Error, Fix, Severity};
use serde::Serialize;
use ts_rs::TS;

pub type Outcome<T> = Result<T, Vec<Problem>>;

/// Which of the texts that a player can edit a problem is in.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Question,
    List,
    Corrections,
    Losses,
}

#[derive(Serialize, TS)]
pub struct Problem {
    severity: Severity,
    message: String,
    help: Option<String>,
    advice: Option<Advice>,
    origin: Option<Origin>,
    /// A question of one line has none.
    file: Option<String>,
    /// What is written at its place.
    text: Option<String>,
    /// In UTF-16 code units, as an editor counts.
    range: Option<[usize; 2]>,
    /// What the `help` suggests in place of the `range`.
    fix: Option<String>,
}

impl Problem {
    pub fn of(message: String) -> Vec<Self> {
        let (help, advice, origin, file, text, range, fix) = Default::default();
        vec![Self { severity: Severity::Error, message, help, advice, origin, file, text, range, fix }]
    }

    /// `source` gives the origin and the text of a file, or of the question.
    pub fn all<'a>(
        diagnostics: &[Diagnostic],
        source: impl Fn(Option<&str>) -> Option<(Origin, &'a str)>,
    ) -> Vec<Self> {
        let problem = |diagnostic: &Diagnostic| {
            let place = diagnostic.places().into_iter().next();
            let range = place.as_ref().and_then(|place| {
                let units = |end| Some(source(place.file.as_deref())?.1.get(..end)?.encode_utf16().count());
                Some([units(place.bytes.start)?, units(place.bytes.end)?])
            });
            Self {
                severity: diagnostic.severity(),
                message: diagnostic.message().into(),
                help: help(diagnostic).map(Into::into),
                advice: diagnostic.advice().cloned(),
                origin: source(diagnostic.file()).map(|(origin, _)| origin),
                file: diagnostic.file().map(Into::into),
                text: place.map(|place| place.text),
                range,
                fix: if let Some(Fix::Replace(meant)) = diagnostic.fix() {
                    Some(meant.clone())
                } else {
                    None
                },
            }
        };
        diagnostics.iter().map(problem).collect()
    }

    pub fn unplaced(error: Error) -> Vec<Self> {
        Self::all(error.diagnostics(), |_| None)
    }
}

fn help(diagnostic: &Diagnostic) -> Option<&str> {
    match diagnostic.advice() {
        Some(Advice::RaiseLimit) => Some("ask for less"),
        Some(Advice::LoadFile) => Some("choose the army that has it, or add it under Armies"),
        Some(Advice::AddDatasheets) => {
            Some("add datasheets under Armies: a roster with these units, or the 40kdc data set")
        }
        Some(Advice::ChooseSystem { .. }) => Some("choose those rules at the top of the page"),
        _ if diagnostic.code() == Some(Code::Destroyed) => Some("bring it back under Battle"),
        _ => diagnostic.help(),
    }
}
