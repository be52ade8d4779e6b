//! Rosters, text lists and `.odds` files, as lists to keep.

use oddsmith::form::quote;
use oddsmith::{AbilityReading, AbilityStatus, Diagnostic, Opened, Workbook};
use serde::Deserialize;
use ts_rs::TS;

use crate::inputs::{Files, Inputs, file_name, options};
use crate::problem::{Outcome, Problem};
use crate::stored::{ArmyName, List, Reading, Rules, Source};

/// Each with its amendments.
const EXAMPLES: [(&str, &str, &str); 4] = [
    ("wardens", include_str!("../../../examples/wardens.odds"), include_str!("wardens.odds")),
    ("tide", include_str!("../../../examples/tide.odds"), include_str!("tide.odds")),
    ("duel", include_str!("../../../examples/duel.odds"), ""),
    ("rpg", include_str!("../../../examples/rpg.odds"), ""),
];

#[derive(Deserialize, TS)]
pub struct Brought {
    id: String,
    file: String,
    /// For a file that does not say.
    rules: Rules,
    /// The names of the player's other armies.
    taken: Vec<String>,
    /// The name of the army that it is a new export of.
    replaces: Option<String>,
}

pub fn examples() -> Outcome<Vec<List>> {
    let example = |(id, text, amendments): (&str, &str, &str)| {
        let (id, file, rules) = (format!("example-{id}"), id.into(), Rules::Eleventh);
        let mut list =
            bring(&Brought { id, file, rules, taken: Vec::new(), replaces: None }, text.as_bytes())?;
        list.source.amendments = amendments.into();
        Ok(list)
    };
    EXAMPLES.into_iter().map(example).collect()
}

pub fn readings(owner: &str, abilities: &[AbilityReading]) -> Vec<Reading> {
    let reading = |ability: &AbilityReading| {
        let is_partly_read = ability.status != AbilityStatus::NotModelled;
        let left_out =
            ability.left_out.iter().filter(|_| is_partly_read).map(|part| format!("Left out: {part}"));
        Reading {
            owner: owner.into(),
            name: ability.name.clone(),
            text: ability.text.replace("**", "").replace("^^", ""),
            status: ability.status.to_string(),
            lines: ability.effects.clone(),
            notes: left_out.chain(ability.note.clone()).collect(),
        }
    };
    abilities.iter().map(reading).collect()
}

fn sentence(diagnostic: &Diagnostic) -> String {
    [Some(diagnostic.message()), diagnostic.help()].into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// A text list with no datasheets of its own edition gets those of the `chosen` rules, and a note says so.
fn open_with_stats(file: &str, files: &Files, chosen: Rules) -> oddsmith::Result<Opened> {
    let open = |rules| match oddsmith::open_file(file, &options(rules), files)? {
        Opened::Imported(import) => import.check_stats().map(|()| Opened::Imported(import)),
        other => Ok(other),
    };
    open(None).or_else(|error| open(Some(chosen)).or(Err(error)))
}

pub fn bring(brought: &Brought, bytes: &[u8]) -> Outcome<List> {
    let file = file_name(&brought.file);
    let files = Files::one(&file, bytes);
    let is_free =
        |name: &String| brought.taken.iter().all(|taken| taken.to_lowercase() != name.to_lowercase());
    let unused = |name: &str| {
        let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        brought.replaces.clone().or_else(|| names.find(is_free)).unwrap_or_default()
    };
    let (mut notes, mut read) = (Vec::new(), Vec::new());
    let text = match open_with_stats(&file, &files, brought.rules).map_err(Problem::unplaced)? {
        Opened::Text(text) => text,
        Opened::Imported(mut import) => {
            let name = unused(import.name().unwrap_or(&file));
            import.rename(&name);
            notes = import.warnings.iter().map(sentence).collect();
            read = readings(&name, &import.army_rules);
            read.extend(import.units.iter().flat_map(|unit| readings(&unit.name, &unit.abilities)));
            import.text
        }
        _ => return Err(Problem::of(format!("`{file}` is not a list"))),
    };
    let mut source = Source { name: file.clone(), text, ..Source::default() };
    let open = |source: &Source, rules| Inputs::of(rules, vec![source.clone()], true).open();
    // A file with no `system` line may be for the rules that are chosen.
    let (mut workbook, _) =
        open(&source, None).or_else(|problems| open(&source, Some(brought.rules)).or(Err(problems)))?;
    let rules = Rules::of(&workbook);
    match workbook.units().first() {
        None => return Err(Problem::of(format!("`{file}` has no units; a question goes under Ask"))),
        Some(first) if first.army.is_none() => {
            let name = unused(file.rsplit_once('.').map_or(&file, |(stem, _)| stem));
            let start = source.text[..first.place.bytes.start].rfind('\n').map_or(0, |end| end + 1);
            source.text.insert_str(start, &format!("army {}\n", quote(&name)));
            workbook = open(&source, Some(rules))?.0;
        }
        Some(_) => {}
    }
    let armies: Vec<_> = workbook
        .armies()
        .into_iter()
        .map(|army| ArmyName { name: army.name, written: army.written })
        .collect();
    let questions = questions(&source, rules);
    source.name = armies.iter().map(|army| &*army.name).collect::<Vec<_>>().join(" and ");
    Ok(List {
        id: brought.id.clone(),
        source,
        rules,
        armies,
        questions,
        notes,
        readings: read,
        original: None,
    })
}

/// Those that it has written, and that need no other file.
fn questions(source: &Source, rules: Rules) -> Vec<String> {
    let opened =
        Workbook::open(&["list"], &options(Some(rules)), &Files::one("list", source.text.as_bytes()));
    let places = opened.iter().flat_map(Workbook::questions).map(|question| question.place);
    places.filter(|place| place.file.is_some()).map(|place| place.text).collect()
}
