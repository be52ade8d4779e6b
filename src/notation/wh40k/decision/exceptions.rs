//! What follows `except` in a plan.

use nom::sequence::terminated;

use super::wording::words_for_vs;
use crate::error::Result;
use crate::notation::lex::{inch_mark, number, through, trim, whole};
use crate::notation::scan::{split_at_char, split_at_words};
use crate::notation::wh40k::matchup::{read_party, unless_destroyed};
use crate::notation::wh40k::{Known, Place};
use crate::notation::{Cursor, Notes, Versus};
use crate::systems::wh40k::{Deployed, Part, Side};

/// The places of an attacker and a target.
type Pair = (usize, usize);

#[derive(Default)]
pub(super) struct Exceptions {
    pub barred: Vec<Pair>,
    pub distances: Vec<(Pair, u32)>,
}

/// A pair, and the inches in any `at 15"` after it.
fn split_distance(text: &str) -> (&str, Option<u32>) {
    let [_, .., (word, last)] = split_at_words(text, &["at"])[..] else { return (text, None) };
    match whole(terminated(number, inch_mark), last).and_then(|inches| inches.try_into().ok()) {
        Some(inches) => (trim(&text[..text.len() - through(text, word, last).len()]), Some(inches)),
        None => (text, None),
    }
}

/// Each `A vs X`, `A vs X, Y` or `A vs X at 15"` that follows `except`.
pub(super) fn read_exceptions(
    cursor: &Cursor,
    notes: &mut Notes,
    exceptions: Option<&str>,
    [attackers, targets]: [&[Side]; 2],
    swap: bool,
    known: Known,
) -> Result<Exceptions> {
    let (mut found, mut last) = (Exceptions::default(), None);
    for pair in exceptions.iter().flat_map(|text| split_at_char(text, |c| c == ',')) {
        let (pair, distance) = split_distance(pair);
        let words = words_for_vs(pair);
        let versus = match last {
            Some(last) if split_at_words(pair, words).len() == 1 => Versus { target: pair, ..last },
            _ => Versus::split_at(cursor, pair, words, |_| false)?,
        };
        last = Some(versus);
        if let Some(situation) = versus.situation {
            return Err(cursor.error(situation, "`with` goes before `except`"));
        }
        let versus = if swap { versus.swapped() } else { versus };
        let mut places = |text, place, sides: &[Side]| {
            let named = unless_destroyed(read_party(cursor, notes, text, place, versus, known), notes)?.sides;
            let places = places_of(&named, sides);
            if places.is_empty() && !named.is_empty() {
                return Err(cursor.error(text, format!("`{text}` is not on this side of the plan")));
            }
            Ok(places)
        };
        let ours = places(versus.attackers, Place::Attacker, attackers)?;
        for target in places(versus.target, Place::Target, targets)? {
            for pair in ours.iter().map(|&attacker| (attacker, target)) {
                match distance {
                    Some(inches) => found.distances.push((pair, inches)),
                    None => found.barred.push(pair),
                }
            }
        }
    }
    found.barred.sort_unstable();
    found.barred.dedup();
    Ok(found)
}

/// Which of the `sides` have a part of those that are `named`. Two armies may have units of one name, so names
/// are compared only as a last resort: each size of a stored datasheet is a unit of its own.
fn places_of(named: &[Side], sides: &[Side]) -> Vec<usize> {
    let having = |is_same: fn(&Deployed, &Deployed) -> bool| -> Vec<usize> {
        let is_named = |part: &Part| {
            named.iter().flat_map(|side| &side.parts).any(|other| match (part, other) {
                (Part::Unit(part), Part::Unit(other)) => is_same(part, other),
                _ => part == other,
            })
        };
        (0..sides.len()).filter(|&at| sides[at].parts.iter().any(is_named)).collect()
    };
    let exact = having(|a, b| a.id == b.id);
    if exact.is_empty() { having(|a, b| a.unit.name == b.unit.name) } else { exact }
}
