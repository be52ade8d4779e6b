//! What the name of a piece of wargear stands for on one datasheet.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::nearest;
use crate::import::store::{Stored, key, words};
use crate::notation::pattern;

#[derive(Clone, PartialEq)]
pub(super) enum Thing {
    /// By index into the datasheet's weapons, as `Ability` is into its abilities.
    Weapon(usize),
    Ability(usize),
    /// Such as a banner, of which the datasheet says nothing.
    Token(String),
    Unknown(String),
    /// Stats that the player has added after a weapon's name. They are never shown.
    Remark,
}

pub(super) struct Piece {
    pub thing: Thing,
    /// How many of it one entry holds.
    pub each: u32,
    /// The list's name for it, if that is not quite the datasheet's.
    pub guessed_from: Option<String>,
}

/// Words in the names of wargear that is no weapon.
const TOKENS: &str = "icon banner standard vexilla instrument totem simulacrum drone beacon shield generator \
                      scanner auspex vox pack tether omnispex familiar token cherub support";
/// Of ten letters, one may be wrong.
const MISTYPED: f64 = 0.88;
const MOST_PARTS: usize = 12;
const REMARK: Piece = Piece { thing: Thing::Remark, each: 0, guessed_from: None };

static BETWEEN_PARTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i) (and|with|&|\+) | w/ ?|[,()]| upgrade"));
static COUNTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:(\d{1,2})[x×]?|(two)|(three)|(four)|additional|extra|second) (.+)"));

/// An entry may hold several things, as `Pistol and 2 Swords` does, and `and` may be in their names too.
pub(super) fn read(name: &str, stored: &Stored) -> Vec<Piece> {
    let (mut starts, mut ends) = (vec![0], Vec::new());
    for between in BETWEEN_PARTS.find_iter(name).take(MOST_PARTS) {
        ends.push(between.start());
        starts.push(between.end());
    }
    ends.push(name.len());

    let (mut pieces, mut first, mut is_any_known) = (Vec::new(), 0, false);
    while first < starts.len() {
        let text = |last: usize| name[starts[first]..ends[last]].trim();
        let known = |last| Some((last, one(text(last), stored)?));
        match (first..ends.len()).rev().find_map(known) {
            Some((last, found)) => {
                pieces.extend(found);
                (first, is_any_known) = (last, true);
            }
            None if key(text(first)).is_empty() => {}
            None if is_any_known && has_stats(counted(text(first)).1) => pieces.push(REMARK),
            None => match before_stats(text(first), stored) {
                Some(found) => {
                    pieces.extend(found.into_iter().chain([REMARK]));
                    is_any_known = true;
                }
                None => pieces.push(unknown(text(first))),
            },
        }
        first += 1;
    }
    let has_token = pieces.iter().any(|piece| matches!(piece.thing, Thing::Token(_)));
    if is_any_known || has_token || pieces.is_empty() { pieces } else { vec![unknown(name)] }
}

pub(super) fn holds_a_weapon(name: &str, stored: &Stored) -> bool {
    read(name, stored).iter().any(|piece| matches!(piece.thing, Thing::Weapon(_)))
}

/// Whether the datasheet has a weapon or an ability of just this name.
pub(super) fn is_named(name: &str, stored: &Stored) -> bool {
    !named(&key(name), stored).is_empty()
}

/// No word of a name starts with a digit, but for a count.
fn has_stats(text: &str) -> bool {
    text.split(' ').any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// The longest name that `text` starts with, if stats follow it.
fn before_stats(text: &str, stored: &Stored) -> Option<Vec<Piece>> {
    let spaces: Vec<_> = text.match_indices(' ').map(|(at, _)| at).take(MOST_PARTS).collect();
    let end = spaces.into_iter().rfind(|&at| has_stats(&text[at..]) && is_named(&text[..at], stored))?;
    one(&text[..end], stored)
}

fn one(text: &str, stored: &Stored) -> Option<Vec<Piece>> {
    let (count, uncounted) = counted(text);
    let without_mode = uncounted.split([' ', '\u{a0}']).take_while(|word| !["-", "–", "—"].contains(word));
    let without_mode = without_mode.collect::<Vec<_>>().join(" ");
    let pieces = |things: Vec<Thing>, each, guessed_from: Option<&str>| {
        let piece = |thing| Piece { thing, each, guessed_from: guessed_from.map(String::from) };
        (!things.is_empty()).then(|| things.into_iter().map(piece).collect())
    };
    pieces(named(&key(text), stored), 1, None)
        .or_else(|| pieces(named(&key(uncounted), stored), count, None))
        .or_else(|| pieces(named(&key(&without_mode), stored), count, None))
        .or_else(|| {
            pieces(named(&likely(uncounted, stored)?, stored), count, Some(uncounted.trim_end_matches(')')))
        })
}

fn counted(text: &str) -> (u32, &str) {
    let Some(found) = COUNTED.captures(text) else { return (1, text) };
    let in_words = (2..=4).find(|&number| found.get(number as usize).is_some());
    let in_digits = found.get(1).and_then(|digits| digits.as_str().parse().ok());
    (in_digits.or(in_words).unwrap_or(1), found.get(5).map_or(text, |rest| rest.as_str()))
}

/// A weapon that both shoots and fights is two, and one may come with an ability of its name.
fn named(wanted: &str, stored: &Stored) -> Vec<Thing> {
    let weapons = (0..stored.weapons.len()).filter(|&index| key(&stored.weapons[index].name) == wanted);
    let abilities = (0..stored.abilities.len()).filter(|&index| key(&stored.abilities[index].name) == wanted);
    weapons.map(Thing::Weapon).chain(abilities.map(Thing::Ability)).collect()
}

/// The key of the one weapon that differs only by the words of its owner's name, or by a slip.
fn likely(name: &str, stored: &Stored) -> Option<String> {
    let owners = [&stored.name].into_iter().chain(&stored.factions);
    let owners: Vec<_> =
        owners.chain(stored.models.iter().map(|it| &it.name)).flat_map(|it| words(it)).collect();
    let unowned =
        |name: &str| words(name).into_iter().skip_while(|word| owners.contains(word)).collect::<String>();
    let (wanted, names) = (unowned(name), stored.weapons.iter().map(|weapon| &weapon.name));
    let mut alike: Vec<_> = names.clone().filter(|it| unowned(it) == wanted).map(|it| key(it)).collect();
    alike.dedup();
    if alike.len() == 1 && !wanted.is_empty() {
        return alike.pop();
    }
    let close = nearest(&key(name), names.map(|name| key(name)));
    close.filter(|(_, likeness)| *likeness >= MISTYPED).map(|(close, _)| close)
}

fn unknown(text: &str) -> Piece {
    let (each, name) = counted(text);
    let is_token = words(name).iter().any(|word| TOKENS.split(' ').any(|token| token == word));
    let thing = if is_token { Thing::Token(name.into()) } else { Thing::Unknown(name.into()) };
    Piece { thing, each, guessed_from: None }
}
