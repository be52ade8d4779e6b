//! Rosters, text lists and `.odds` files, as lists to keep.

use oddsmith::answer::Unit;
use oddsmith::form::quote;
use oddsmith::{AbilityReading, AbilityStatus, Code, Diagnostic, Import, Opened};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::correcting::{Edit, corrected, corrections_of, edit, rename};
use crate::corrections::{Amendment, Correction};
use crate::inputs::{Files, file_name, options};
use crate::namesakes::kept_names;
use crate::problem::{Outcome, Problem};
use crate::stored::{Guess, List, Reading, Rules, Source, Summary};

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
    date: String,
    /// For a file that does not say.
    rules: Rules,
    /// The names of the player's other armies.
    taken: Vec<String>,
    /// The list that it is a new export of, whose name and corrections it takes.
    replaces: Option<List>,
}

/// A list, and how it stands to the one that it replaces.
#[derive(Serialize, TS)]
pub struct Taken {
    list: List,
    /// How many units of the old one it has, and the names of those that it lacks.
    kept: usize,
    gone: Vec<String>,
    /// The units that have changed, and have corrections that do not follow that.
    to_check: Vec<String>,
}

pub fn examples() -> Outcome<Vec<List>> {
    let example = |(id, text, amendments): (&str, &str, &str)| {
        let (id, file, rules) = (format!("example-{id}"), id.into(), Rules::Eleventh);
        let brought = Brought { id, file, date: String::new(), rules, taken: Vec::new(), replaces: None };
        edit(bring(&brought, text.as_bytes())?.list, Edit::Write { text: amendments.into() })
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

fn guess((unit, diagnostic): (Option<String>, Diagnostic)) -> Guess {
    let text =
        [Some(diagnostic.message()), diagnostic.help()].into_iter().flatten().collect::<Vec<_>>().join("; ");
    Guess { unit, text, is_attachment: diagnostic.code() == Some(Code::Attachment) }
}

/// A text list with no datasheets of its own edition gets those of the `chosen` rules, and a note says so.
fn open_with_stats(file: &str, files: &Files, chosen: Rules) -> oddsmith::Result<Opened> {
    let open = |rules| match oddsmith::open_file(file, &options(rules), files)? {
        Opened::Imported(import) => import.check_stats().map(|()| Opened::Imported(import)),
        other => Ok(other),
    };
    open(None).or_else(|error| open(Some(chosen)).or(Err(error)))
}

/// As its text has them.
fn units_of(text: &str, rules: Option<Rules>) -> Outcome<Vec<Unit>> {
    Ok(Source { name: "the list".into(), text: text.into(), ..Source::default() }.open(rules)?.units())
}

impl Brought {
    /// A list with this text, and nothing else yet.
    fn list(&self, text: String) -> List {
        List {
            id: self.id.clone(),
            source: Source { name: file_name(&self.file), text, ..Source::default() },
            rules: self.rules,
            armies: Vec::new(),
            questions: Vec::new(),
            notes: Vec::new(),
            guesses: Vec::new(),
            corrections: None,
            summary: Summary { date: self.date.clone(), ..Summary::default() },
            readings: Vec::new(),
            original: None,
            is_in_field: self.replaces.as_ref().is_some_and(|old| old.is_in_field),
        }
    }

    /// What an army of this `name` is to be called.
    fn name_for(&self, name: &str) -> String {
        let is_free =
            |name: &String| self.taken.iter().all(|taken| taken.to_lowercase() != name.to_lowercase());
        let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        let old = self.replaces.as_ref().and_then(|old| old.armies.first());
        old.map(|army| army.name.clone()).or_else(|| names.find(is_free)).unwrap_or_default()
    }

    fn imported(&self, mut import: Import, old_units: &[Unit]) -> Outcome<List> {
        if !old_units.is_empty() {
            let names = kept_names(old_units, &units_of(&import.text, None)?);
            import.rename_units(|name| names.get(name).cloned().unwrap_or(name.into()));
        }
        let mut list = self.list(import.text.clone());
        list.summary.faction = import.faction().unwrap_or_default().into();
        list.guesses = import.warnings_by_unit().into_iter().map(guess).collect();
        list.summary.exported_as = import.name().unwrap_or_default().into();
        let name = self.name_for(import.name().unwrap_or(&list.source.name));
        import.rename(&name);
        list.readings = readings(&name, &import.army_rules);
        list.readings.extend(import.units.iter().flat_map(|unit| readings(&unit.name, &unit.abilities)));
        list.source.text = import.text;
        Ok(list)
    }

    /// Settles its rules, and sees that its units are in an army that has the right name.
    fn named(&self, mut list: List) -> Outcome<List> {
        // A file with no `system` line may be for the rules that are chosen.
        let workbook = list
            .source
            .open(None)
            .or_else(|problems| list.source.open(Some(self.rules)).or(Err(problems)))?;
        list.rules = Rules::of(&workbook);
        let file = list.source.name.clone();
        match (workbook.units().first(), &workbook.armies()[..]) {
            (None, _) => {
                return Err(Problem::of(format!("`{file}` has no units; a question goes under Ask")));
            }
            (Some(first), _) if first.army.is_none() => {
                let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
                let start = list.source.text[..first.place.bytes.start].rfind('\n').map_or(0, |end| end + 1);
                list.source.text.insert_str(start, &format!("army {}\n", quote(&self.name_for(stem))));
                list.summary.exported_as = stem.into();
            }
            (_, [only]) if list.summary.exported_as.is_empty() => {
                list.summary.exported_as.clone_from(&only.name);
                if self.name_for(&only.name) != only.name {
                    rename(&mut list, &only.name, &self.name_for(&only.name))?;
                }
            }
            _ => {}
        }
        Ok(list)
    }
}

pub fn bring(brought: &Brought, bytes: &[u8]) -> Outcome<Taken> {
    let (file, old) = (file_name(&brought.file), brought.replaces.as_ref());
    let old_units = old.map_or(Ok(Vec::new()), |old| units_of(&old.source.text, Some(old.rules)))?;
    let list =
        match open_with_stats(&file, &Files::one(&file, bytes), brought.rules).map_err(Problem::unplaced)? {
            Opened::Text(text) => brought.list(text),
            Opened::Imported(import) => brought.imported(import, &old_units)?,
            _ => return Err(Problem::of(format!("`{file}` is not a list"))),
        };
    let corrections = old.map_or(Ok(Vec::new()), corrections_of)?;
    let list = corrected(brought.named(list)?, corrections.clone())?;

    let units = units_of(&list.source.text, Some(list.rules))?;
    let lines = |unit: &Unit| unit.profile.as_ref().map(|it| it.lines.clone());
    let (mut gone, mut to_check) = (Vec::new(), Vec::new());
    for before in &old_units {
        let is_its_text = |it: &Correction| {
            matches!(it.change, Amendment::Text { .. })
                && it.owner.as_ref().is_some_and(|owner| owner.unit.as_ref() == Some(&before.name))
        };
        match units.iter().find(|unit| unit.name == before.name) {
            None => gone.push(before.name.clone()),
            Some(unit) if lines(unit) != lines(before) && corrections.iter().any(is_its_text) => {
                to_check.push(unit.name.clone());
            }
            Some(_) => {}
        }
    }
    Ok(Taken { list, kept: old_units.len() - gone.len(), gone, to_check })
}
