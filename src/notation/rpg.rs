//! The notation of the RPG system.

use std::fmt;
use std::sync::Arc;

use nom::Parser;
use nom::sequence::{separated_pair, terminated};

use super::brackets::split_brackets;
use super::lex::{Parsed, after_keyword, dash, number, spaced, trim, word_end};
use super::scan::{name, split_at_words, split_once, unquote};
use super::stats::{Stat, Stats, Value, amount, percentage, starts_with, whole_number};
use super::{Block, Catalog, Cursor, Heading, Named, Noted, Notes, dice, joined, read_line};
use crate::error::{Help, Limits, Result};
use crate::systems::Name;
use crate::systems::rpg::{Character, Damage};

const MOST: i64 = 1_000_000;
/// The limits on these two can be raised, so they are checked with the fight.
const MANY: i64 = u32::MAX as i64;

const STRENGTH: Stat = Stat::new("Str", &["Strength", "Str"], "Str60", (0, MOST), whole_number);
const ACCURACY: Stat = Stat::new("Acc", &["Accuracy", "Acc"], "Acc70%", (0, MOST), percentage);
const DAMAGE: Stat = Stat::new("Dmg", &["Damage", "Dmg"], "Dmg20-40", (0, MANY), damage);
const DEFENCE: Stat = Stat::new("Def", &["Defence", "Defense", "Def"], "Def20", (0, MOST), whole_number);
const EVASION: Stat = Stat::new("Eva", &["Evasion", "Eva"], "Eva10%", (0, MOST), percentage);
const HP: Stat = Stat::new("HP", &["HP", "Hit Points"], "HP200", (1, MANY), whole_number);
const TABLE: [&Stat; 6] = [&STRENGTH, &ACCURACY, &DAMAGE, &DEFENCE, &EVASION, &HP];

/// `20-40` is a range, never a subtraction.
fn damage<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    let range = terminated(separated_pair(number, spaced(dash), spaced(number)), word_end);
    range.map(|(low, high)| Value::Range(low, high)).or(|input| amount(input, limits)).parse(input)
}

pub(crate) fn is_stats(text: &str, limits: &Limits) -> bool {
    starts_with(text, &TABLE, limits)
}

pub(crate) fn read_character(heading: &Heading, block: &Block, limits: &Limits) -> Noted<Character> {
    let (mut stats, mut written_notes, mut notes) = (Stats::default(), Vec::new(), Notes::default());
    for line in &block.body {
        notes.keep_or_fail(read_line(line, limits, |cursor, notes, text| {
            match after_keyword(text, "note") {
                Some(note) => written_notes.push(unquote(note)),
                None => rpg_stats(cursor, notes, text, &mut stats)?,
            }
            Ok(())
        }));
    }
    notes.keep_or_fail(no_heading_effects(heading, limits));
    (Character { notes: written_notes, ..character(Some(heading.name.clone()), &stats) }, notes)
}

/// Warns of each word in the square brackets of a `unit` or `army` line.
pub(crate) fn no_heading_effects(heading: &Heading, limits: &Limits) -> Noted<Result<()>> {
    read_line(&heading.place, limits, |cursor, notes, _| {
        heading.lists.iter().for_each(|list| no_effects(cursor, notes, list.text()));
        Ok(())
    })
}

/// Warns of each word in `list`: this system has no effects.
pub(crate) fn no_effects(cursor: &Cursor, notes: &mut Notes, list: &str) {
    for word in trim(list).split(',').map(str::trim).filter(|word| !word.is_empty()) {
        notes.unknown_word(cursor, word, "the rpg system has no effects; change the stats instead".into());
    }
}

fn rpg_stats<'a>(cursor: &Cursor, notes: &mut Notes, text: &'a str, stats: &mut Stats<'a>) -> Result<()> {
    let parts = split_brackets(cursor, text)?;
    parts.lists.iter().for_each(|list| no_effects(cursor, notes, list));
    parts.plain.iter().try_for_each(|stretch| stats.read(cursor, &TABLE, stretch))?;
    match stats.value(&DAMAGE).zip(stats.text(&DAMAGE)) {
        Some((Value::Range(low, high), at)) if low > high => Err(cursor
            .error(at, "the minimum damage is above the maximum")
            .help(Help::one_of([format!("Dmg{high}-{low}")]))),
        _ => Ok(()),
    }
}

/// The characters on one side, who each fight alone, and their army if the side is one.
pub(crate) fn read_characters(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    catalog: &Catalog<Character>,
) -> Result<(Option<Name>, Vec<Arc<Character>>)> {
    let pieces = if catalog.knows(text) { vec![("", text)] } else { split_at_words(text, &["and", "or"]) };
    let (mut army, mut found) = (None, Vec::new());
    for &(_, piece) in &pieces {
        let (label, body) =
            split_once(piece, ':').map_or((None, piece), |(label, body)| (Some(name(label)), body));
        if !catalog.knows(piece) && (label.is_some() || is_stats(body, cursor.limits)) {
            let mut stats = Stats::default();
            rpg_stats(cursor, notes, body, &mut stats)?;
            found.push(character(label, &stats).into());
            continue;
        }
        match catalog.find(cursor, piece)? {
            Named::Unit(_, unit) => found.push(unit),
            Named::Army(group) => {
                army = Some(group.name.clone()).filter(|_| pieces.len() == 1);
                found.extend(group.units.iter().map(|(_, unit)| unit.clone()));
            }
        }
    }
    Ok((army, found))
}

fn character(name: Option<Name>, stats: &Stats) -> Character {
    let damage = match stats.value(&DAMAGE) {
        Some(&Value::Range(low, high)) => Some(Damage::Range(low.min(high) as u32, high as u32)),
        _ => stats.dice(&DAMAGE).map(Damage::Dice),
    };
    Character {
        name,
        strength: stats.number(&STRENGTH),
        accuracy: stats.number(&ACCURACY),
        damage,
        defence: stats.number(&DEFENCE),
        evasion: stats.number(&EVASION),
        hp: stats.number(&HP),
        notes: Vec::new(),
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Range(low, high) => write!(f, "Dmg{low}-{high}"),
            Self::Dice(dice) if dice.fixed().is_some() => write!(f, "Dmg{dice}"),
            Self::Dice(dice) => write!(f, "Dmg={}", dice::operand(dice)),
        }
    }
}

impl Character {
    /// The stats that count when it attacks, with those left out as 0.
    pub fn attack_stats(&self) -> String {
        format!(
            "Str{} Acc{}% {}",
            self.strength.unwrap_or(0),
            self.accuracy.unwrap_or(0),
            joined(&self.damage, "")
        )
    }

    pub fn defence_stats(&self) -> String {
        format!(
            "Def{} Eva{}% HP{}",
            self.defence.unwrap_or(0),
            self.evasion.unwrap_or(0),
            self.hp.unwrap_or(0)
        )
    }
}
