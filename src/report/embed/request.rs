//! What a marker asks for: `question | view | exact`.

use crate::error::{Error, Help, Result, Span, nearest};
use crate::notation::{joined, split_at_char};
use crate::systems::fold;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Summary,
    MeanDamage,
    MeanSlain,
    Destroyed,
    SlainAtLeast(i64),
    DamageAtLeast(i64),
    Table,
    Chart,
    /// That of the source of its units.
    Credit,
}

const NAMES: [(&str, View); 8] = [
    ("summary", View::Summary),
    ("mean damage", View::MeanDamage),
    ("mean", View::MeanDamage),
    ("mean slain", View::MeanSlain),
    ("destroyed", View::Destroyed),
    ("table", View::Table),
    ("chart", View::Chart),
    ("credit", View::Credit),
];

pub(super) struct Request {
    pub question: Span,
    pub view: View,
    pub exact: bool,
}

impl Request {
    pub fn read(text: &Span) -> Result<Self> {
        // Inside a table the bar is written `\|`.
        let pieces: Vec<_> = split_at_char(text.text(), |c| c == '|')
            .into_iter()
            .map(|piece| piece.trim_end_matches('\\').trim())
            .collect();
        let (mut view, mut exact) = (None, false);
        for piece in &pieces[1..] {
            let place = text.locate(piece);
            match fold(piece) {
                words if words == "exact" => exact = true,
                words if view.is_none() => view = Some(read_view(&words).map_err(|error| error.at(&place))?),
                _ => return Err(Error::invalid("a marker shows one view").at(&place)),
            }
        }
        Ok(Self { question: text.locate(pieces[0]), view: view.unwrap_or(View::Summary), exact })
    }
}

fn read_view(words: &str) -> Result<View> {
    let threshold = words
        .split_once(">=")
        .or(words.split_once('≥'))
        .and_then(|(what, least)| Some((what.trim(), least.trim().parse().ok()?)));
    match threshold {
        Some(("slain", least)) => Ok(View::SlainAtLeast(least)),
        Some(("damage" | "total", least)) => Ok(View::DamageAtLeast(least)),
        _ => NAMES.iter().find(|name| name.0 == words).map(|name| name.1).ok_or_else(|| {
            let views = NAMES.iter().map(|name| name.0).chain(["slain >= 3", "damage >= 3"]);
            let help = match nearest(words, views.clone().chain(["exact"])) {
                Some((meant, likeness)) if likeness >= 0.6 => Help::meant(meant),
                _ => format!("the views are `{}`", joined(views, "`, `")).into(),
            };
            Error::invalid(format!("`{words}` is not a view")).help(help)
        }),
    }
}
