//! What could be typed next.

use std::ops::Range;

use super::{Document, Kind};
use crate::answer::{Switch, vocabulary};
use crate::error::Meaning;
use crate::import::loader::Loader;
use crate::notation::{System, quote, split_at_words, split_comment};
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Unit, VOCABULARY};

const MOST_DATASHEETS: usize = 100;
const BEFORE_A_NAME: [&str; 12] =
    ["vs", "vs.", "versus", "into", "and", "then", "leads", "amend", "plan", "cheapest", "rank", "review"];
const BEFORE_AN_EFFECT: [&str; 2] = ["with", "without"];

/// What could stand in place of the words that are being typed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// Those words, up to the cursor.
    pub replaces: Range<usize>,
    /// Only the datasheets among them are narrowed to those words.
    pub choices: Vec<Completion>,
}

/// One thing that could be typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// Its name.
    pub label: String,
    /// How it is written, which may have quotes or an army's name.
    pub text: String,
    /// What it is.
    pub kind: Kind,
    /// A few words about it.
    pub detail: String,
}

fn choice(kind: Kind, label: &str, text: &str, detail: &str) -> Completion {
    Completion { label: label.into(), text: text.into(), kind, detail: detail.trim().into() }
}

impl Document {
    /// Effects and switches inside square brackets and after `with`, and names elsewhere. The `loader` gives the datasheets.
    pub fn completions(&self, byte: usize, loader: &dyn Loader) -> Completions {
        let Some(line) =
            self.typed_line(byte).filter(|line| !line[split_comment(line).0.len()..].contains('#'))
        else {
            return Completions::default();
        };
        let is_in_brackets = line.rfind('[') > line.rfind(']');
        let wants_effect = is_in_brackets || split_at_words(line, &BEFORE_AN_EFFECT).len() > 1;
        let clause = line.rsplit(['[', ',', ';', '{', '(']).next().unwrap_or(line);
        let before = if is_in_brackets { &[][..] } else { &[&BEFORE_A_NAME[..], &BEFORE_AN_EFFECT].concat() };
        let last = split_at_words(clause, before).pop().map_or("", |(_, last)| last);
        let mut typed = clause[clause.trim_end().len() - last.len()..].trim_start();
        let choices = if wants_effect {
            self.effects()
        } else if typed.contains([':', '@', ']']) {
            Vec::new()
        } else {
            // A count stays where it is.
            typed = typed
                .split_once(' ')
                .filter(|(count, _)| count.trim_end_matches(['x', '×']).parse::<u32>().is_ok())
                .map_or(typed, |(_, name)| name);
            [self.names(), self.datasheets(typed, loader)].concat()
        };
        Completions { replaces: byte - typed.len()..byte, choices }
    }

    /// The notation that is before a byte on its line.
    fn typed_line(&self, byte: usize) -> Option<&str> {
        let start = match &self.markers {
            Some(markers) => {
                markers.notation().iter().find(|range| (range.start..=range.end).contains(&byte))?.start
            }
            None => 0,
        };
        Some(self.text().get(start..byte)?.rsplit(['\n', '\r']).next()?.trim_start())
    }

    fn effects(&self) -> Vec<Completion> {
        let workbook = &self.edited.workbook;
        if workbook.system != System::Wh40k {
            return Vec::new();
        }
        let effects = vocabulary().into_iter().zip(VOCABULARY);
        let mut choices: Vec<_> = effects
            .map(|(term, entry)| choice(Kind::Effect, &term.text, &term.text, entry.meaning))
            .collect();
        let of_datasheets = self.tokens.iter().filter_map(|token| match &token.meaning {
            Meaning::Unit(None, unit) => unit.downcast_ref::<Unit>(),
            _ => None,
        });
        let units = workbook.units.iter().filter_map(|unit| unit.profile.as_deref()).chain(of_datasheets);
        let mut switches: Vec<_> = units.flat_map(|unit| Switch::all([unit].into_iter())).collect();
        switches.order_by(|a, b| a.written.cmp(&b.written));
        switches.dedup_by(|a, b| a.written == b.written);
        choices.extend(
            switches.iter().map(|it| choice(Kind::Switch, &it.written, &it.written, &it.lines.join("; "))),
        );
        choices.push(choice(Kind::Switch, "as played", "as played", "The options that are usually on"));
        choices.push(choice(Kind::Switch, "all options", "all options", "Every option of both sides"));
        choices
    }

    fn names(&self) -> Vec<Completion> {
        let (workbook, mut choices) = (&self.edited.workbook, Vec::new());
        for members in workbook.units.chunk_by(|a, b| a.army == b.army) {
            let army = members[0].army.as_ref();
            choices.extend(army.map(|army| choice(Kind::Army, army.as_ref(), &quote(army), "Army")));
            let whose = army.map_or("Unit", AsRef::as_ref);
            choices.extend(
                members.iter().map(|unit| choice(Kind::Unit, unit.name.as_ref(), &unit.short, whose)),
            );
        }
        choices.extend(
            workbook.standard_targets().iter().map(|name| choice(Kind::Unit, name, name, "Standard target")),
        );
        choices
            .extend(self.edited.rolls.names().into_iter().map(|name| choice(Kind::Roll, name, name, "Roll")));
        choices
    }

    fn datasheets(&self, typed: &str, loader: &dyn Loader) -> Vec<Completion> {
        if self.edited.workbook.system != System::Wh40k || typed.chars().count() < 2 {
            return Vec::new();
        }
        let mut found = loader.datasheets().and_then(|datasheets| datasheets.list(typed)).unwrap_or_default();
        let lower = typed.to_lowercase();
        found.retain(|sheet| sheet.edition == self.edited.workbook.edition.number());
        found.order_by_key(|sheet| !sheet.name.to_lowercase().contains(&lower));
        let written = |sheet: &crate::DatasheetEntry| {
            let is_shared =
                found.iter().any(|other| other.name == sheet.name && other.faction != sheet.faction);
            let faction = sheet.faction.as_deref().unwrap_or_default();
            let name = quote(&Name::new(&sheet.name));
            let text = if is_shared { format!("{}/{name}", quote(&Name::new(faction))) } else { name };
            choice(Kind::Unit, &sheet.name, &text, faction)
        };
        found.iter().take(MOST_DATASHEETS).map(written).collect()
    }
}
