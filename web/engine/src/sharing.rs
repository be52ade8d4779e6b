//! An answer as a file, as a message, or as what a link must carry.

use oddsmith::{Format, Style, Template};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::asking::{Asked, Wording};
use crate::inputs::Inputs;
use crate::problem::{Outcome, Problem};
use crate::stored::{Rules, Source};

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Html,
    Md,
    Csv,
    Json,
    Odds,
    Chat,
}

pub fn write(asked: &Asked, kind: Kind) -> Outcome<String> {
    let mut style = Style::new(match kind {
        Kind::Html => Format::Html,
        Kind::Md => Format::Markdown,
        Kind::Csv => Format::Csv,
        Kind::Json => Format::Json,
        Kind::Chat => Format::Text,
        Kind::Odds => return as_file(asked),
    });
    style.byte_order_mark = matches!(kind, Kind::Csv);
    if matches!(kind, Kind::Chat) {
        style.template = Some(Template::new("chat.txt", include_str!("chat.txt")));
    }
    let mut bytes = Vec::new();
    // A cell that has no answer says so in its place.
    let _ = asked.open()?.0.write_report(&style, &mut bytes, &crate::Host).map_err(Problem::unplaced)?;
    Ok(String::from_utf8(bytes).expect("every format writes text"))
}

/// The questions come first, where they cannot be taken for lines of a unit.
fn as_file(asked: &Asked) -> Outcome<String> {
    let rules = match asked.inputs.rules {
        Some(Rules::Eleventh) => "edition 11\n",
        Some(Rules::Tenth) => "edition 10\n",
        Some(Rules::Duel) => "system duel\n",
        Some(Rules::Rpg) => "system rpg\n",
        None => "",
    };
    let Carried { question, units } = carried(asked)?;
    let text = format!("{rules}{}\n\n{}", question.trim(), units.strip_prefix(rules).unwrap_or(&units));
    // It is refused here, and not by whoever opens it, if a list in it is for other rules.
    Asked { inputs: Inputs::of(None, Vec::new(), false), question: Wording::Typed(text.clone()) }.open()?;
    Ok(text)
}

/// A question and `.odds` text, with which anyone gets the same answer.
#[derive(Serialize, TS)]
pub struct Carried {
    question: String,
    units: String,
}

/// As little as will do, and in the player's own words if they will do.
pub fn carried(asked: &Asked) -> Outcome<Carried> {
    let (workbook, wanted) = (asked.open()?.0, results(asked)?);
    let is_same = |Carried { question, units }: &Carried| {
        let sources = vec![Source { name: "a link".into(), text: units.clone(), ..Source::default() }];
        let alone = Asked {
            inputs: Inputs::of(asked.inputs.rules, sources, false),
            question: Wording::Typed(question.clone()),
        };
        results(&alone).is_ok_and(|found| found == wanted)
    };
    // The other systems have no excerpts, so they carry each list that the question needs.
    let whole = |source: &Source| format!("{}\n{}\n", source.text, source.amendments);
    let lists: Vec<_> = asked.inputs.sources.iter().map(whole).collect();
    let excerpt = workbook.excerpt();
    let texts = excerpt.clone().map_or_else(|| [lists.clone(), vec![lists.concat()]].concat(), |it| vec![it]);
    let as_typed = [String::new()].into_iter().chain(texts).map(|units| (asked.question.text(), units));
    let candidates = as_typed.chain(workbook.excerpt_question().zip(excerpt));
    candidates.map(|(question, units)| Carried { question, units }).find(is_same).ok_or_else(|| {
        Problem::of("these units cannot travel with the question; ask about one matchup at a time".into())
    })
}

/// The exact figures, without the words around them.
fn results(asked: &Asked) -> Outcome<Vec<serde_json::Value>> {
    let report: serde_json::Value =
        serde_json::from_str(&write(asked, Kind::Json)?).expect("a report is JSON");
    let mut results = report["results"].as_array().cloned().unwrap_or_default();
    for result in results.iter_mut().filter_map(|result| result.as_object_mut()) {
        result.retain(|key, _| {
            !["question", "attacker", "target", "notes", "error", "out_of_date"].contains(&key.as_str())
        });
    }
    Ok(results)
}
