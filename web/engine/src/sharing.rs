//! An answer as a file, as a message, or as what a link must carry.

use oddsmith::{Format, Style, Template};
use serde::Deserialize;
use ts_rs::TS;

use crate::asking::Asked;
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
    let _ = asked.open()?.0.write_report(&style, &mut bytes, &crate::progress).map_err(Problem::unplaced)?;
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
    let units = carried(asked)?;
    let text = format!("{rules}{}\n\n{}", asked.text.trim(), units.strip_prefix(rules).unwrap_or(&units));
    // It is refused here, and not by whoever opens it, if a list in it is for other rules.
    let file = Asked { inputs: Inputs { rules: None, sources: Vec::new(), has_datasheets: false }, text };
    file.open()?;
    Ok(file.text)
}

/// `.odds` text with which anyone gets the same answer: as little as will do.
pub fn carried(asked: &Asked) -> Outcome<String> {
    let excerpt = asked.open()?.0.excerpt();
    let with = |text: &str| {
        let sources = vec![Source { name: "a link".into(), text: text.into(), ..Source::default() }];
        Asked {
            inputs: Inputs { rules: asked.inputs.rules, sources, has_datasheets: false },
            text: asked.text.clone(),
        }
    };
    let whole =
        |source: &Source| format!("{}\n{}\n{}", source.text, source.amendments, source.losses_as_text());
    let wanted = results(asked)?;
    let candidates =
        [String::new()].into_iter().chain(excerpt).chain([asked.inputs.sources.iter().map(whole).collect()]);
    let mut same = candidates.filter(|text| results(&with(text)).is_ok_and(|found| found == wanted));
    same.next().ok_or_else(|| {
        Problem::of("these units cannot travel with the question; spell them as their datasheets do, at one size each".into())
    })
}

/// The exact figures, without the words around them.
fn results(asked: &Asked) -> Outcome<Vec<serde_json::Value>> {
    let report: serde_json::Value =
        serde_json::from_str(&write(asked, Kind::Json)?).expect("a report is JSON");
    let mut results = report["results"].as_array().cloned().unwrap_or_default();
    for result in results.iter_mut().filter_map(|result| result.as_object_mut()) {
        result.retain(|key, _| !["notes", "error"].contains(&key.as_str()));
    }
    Ok(results)
}
