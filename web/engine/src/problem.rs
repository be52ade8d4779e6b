//! The library's diagnostics, in terms of the page.

use oddsmith::{Advice, Diagnostic, Error, Severity};
use serde::Serialize;
use ts_rs::TS;

pub type Outcome<T> = Result<T, Vec<Problem>>;

#[derive(Serialize, TS)]
pub struct Problem {
    severity: Severity,
    message: String,
    help: Option<String>,
    advice: Option<Advice>,
    /// The question itself has none.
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
        let (help, advice, file, text, range, fix) = Default::default();
        vec![Self { severity: Severity::Error, message, help, advice, file, text, range, fix }]
    }

    /// `source` gives the text of a file, or of the question.
    pub fn all<'a>(
        diagnostics: &[Diagnostic],
        source: impl Fn(Option<&str>) -> Option<&'a str>,
    ) -> Vec<Self> {
        let problem = |diagnostic: &Diagnostic| {
            let place = diagnostic.places().into_iter().next();
            let range = place.as_ref().and_then(|place| {
                let units = |end| Some(source(place.file.as_deref())?.get(..end)?.encode_utf16().count());
                Some([units(place.bytes.start)?, units(place.bytes.end)?])
            });
            let meant =
                diagnostic.help().and_then(|help| help.split_once("did you mean `")?.1.strip_suffix("`?"));
            Self {
                severity: diagnostic.severity(),
                message: diagnostic.message().into(),
                help: help(diagnostic).map(Into::into),
                advice: diagnostic.advice().cloned(),
                file: diagnostic.file().map(Into::into),
                text: place.map(|place| place.text),
                range,
                fix: meant.filter(|meant| !meant.contains('`')).map(Into::into),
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
        _ => diagnostic.help(),
    }
}
