//! What the name of a piece of wargear stands for on one datasheet.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::super::listed::Item;
use super::name_key;
use crate::error::nearest;
use crate::import::store::{key, words};
use crate::import::wargear::table::WargearTable;
use crate::notation::pattern;
use crate::words::number_named;

#[derive(Clone, PartialEq)]
pub(super) enum Thing {
    /// By index into the table's entries.
    Known(usize),
    /// Such as a banner, of which the datasheet says nothing.
    Token(String),
    Unknown(String),
    /// Stats that the player has added after a weapon's name. They are never shown.
    Remark,
}

pub(super) struct Piece {
    pub thing: Thing,
    pub count: u32,
    /// The list's name for it, if that is not quite the datasheet's.
    pub guessed_from: Option<String>,
}

/// Words in the names of wargear that is no weapon.
const TOKENS: &str = "icon banner standard vexilla instrument totem simulacrum drone beacon shield generator \
                      scanner auspex vox pack tether omnispex familiar token cherub support";
/// Of ten letters, one may be wrong.
const MISTYPED: f64 = 0.88;
const MOST_PARTS: usize = 12;
const REMARK: Piece = Piece { thing: Thing::Remark, count: 0, guessed_from: None };

static BETWEEN_PARTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i) (and|with|&|\+) | w/ ?|[,()]| upgrade"));

impl Piece {
    pub fn entry(&self) -> Option<usize> {
        if let Thing::Known(entry) = self.thing { Some(entry) } else { None }
    }

    /// Takes an unknown name for the only one of these `entries` that holds its words, as `Grey hail gun`
    /// holds `hail gun`.
    pub fn lengthen(&mut self, entries: impl Iterator<Item = usize>, table: &WargearTable) {
        let Thing::Unknown(name) = &self.thing else { return };
        let short = words(name);
        let holds_it = |entry: &usize| {
            !short.is_empty() && words(table.entries[*entry].name).windows(short.len()).any(|it| it == short)
        };
        if let [entry] = entries.filter(holds_it).collect::<Vec<_>>()[..] {
            (self.guessed_from, self.thing) = (Some(name.clone()), Thing::Known(entry));
        }
    }
}

/// One name may hold several things, as `Pistol and 2 Swords` does, and `and` may be in their names too.
pub(super) fn read(name: &str, table: &WargearTable) -> Vec<Piece> {
    let (mut starts, mut ends) = (vec![0], Vec::new());
    for between in BETWEEN_PARTS.find_iter(name).take(MOST_PARTS) {
        ends.push(between.start());
        starts.push(between.end());
    }
    ends.push(name.len());

    let (mut pieces, mut first, mut is_any_known) = (Vec::new(), 0, false);
    while first < starts.len() {
        let text = |last: usize| name[starts[first]..ends[last]].trim();
        let known = |last| Some((last, one(text(last), table)?));
        match (first..ends.len()).rev().find_map(known) {
            Some((last, found)) => {
                pieces.push(found);
                (first, is_any_known) = (last, true);
            }
            None if key(text(first)).is_empty() => {}
            None if is_any_known && has_stats(counted(text(first)).1) => pieces.push(REMARK),
            None => match before_stats(text(first), table) {
                Some(found) => {
                    pieces.extend([found, REMARK]);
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

/// Joins the items of one line that were split at a comma within a name, such as `Hook, chain and claw`.
pub(super) fn rejoin_names(items: &mut Vec<Item>, table: &WargearTable) {
    let halves = || table.entries.iter().filter_map(|entry| entry.name.split_once(','));
    items.dedup_by(|next, item| {
        let is_one_name = item.line == next.line
            && halves().any(|(one, other)| {
                key(&item.name).ends_with(&key(one)) && key(&next.name).starts_with(&key(other))
            });
        if is_one_name {
            item.name = format!("{}, {}", item.name, next.name);
            item.count = item.count.max(next.count);
            item.is_counted |= next.is_counted;
            item.items.append(&mut next.items);
        }
        is_one_name
    });
    items.iter_mut().for_each(|item| rejoin_names(&mut item.items, table));
}

/// A list may name a drone, its gun, or both. Either way it has that gun once.
pub(super) fn merge_brought(pieces: &mut Vec<Piece>, table: &WargearTable) {
    let listed: Vec<_> = pieces.iter().filter_map(Piece::entry).collect();
    pieces.retain_mut(|piece| match &piece.thing {
        Thing::Known(entry) => !listed.iter().any(|&bringer| table.is_brought_by(*entry, bringer)),
        Thing::Token(name) | Thing::Unknown(name) => match table.bringer(name) {
            Some(bringer) if listed.contains(&bringer) => false,
            Some(bringer) => {
                piece.thing = Thing::Known(bringer);

                true
            }
            None => true,
        },
        Thing::Remark => true,
    });
}

pub(super) fn weapons_in(name: &str, table: &WargearTable) -> Vec<usize> {
    read(name, table).iter().filter_map(Piece::entry).filter(|&entry| table.is_weapon(entry)).collect()
}

/// No word of a name starts with a digit, but for a count.
fn has_stats(text: &str) -> bool {
    text.split(' ').any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

/// The longest name that `text` starts with, if stats follow it.
fn before_stats(text: &str, table: &WargearTable) -> Option<Piece> {
    let spaces: Vec<_> = text.match_indices(' ').map(|(at, _)| at).take(MOST_PARTS).collect();
    let end = spaces.into_iter().rfind(|&at| has_stats(&text[at..]) && table.named(&text[..at]).is_some())?;
    one(&text[..end], table)
}

fn one(text: &str, table: &WargearTable) -> Option<Piece> {
    if let Some(entry) = table.named(text) {
        return Some(Piece { thing: Thing::Known(entry), count: 1, guessed_from: None });
    }
    let (count, name) = counted(text);
    let without_mode = name.split([' ', '\u{a0}']).take_while(|word| !["-", "–", "—"].contains(word));
    let without_mode = without_mode.collect::<Vec<_>>().join(" ");
    let (entry, guessed_from) = match table.named(name).or_else(|| table.named(&without_mode)) {
        Some(entry) => (entry, None),
        None => (likely(name, table)?, Some(name.trim_end_matches(')').into())),
    };
    Some(Piece { thing: Thing::Known(entry), count, guessed_from })
}

/// `2 Pistols`, `2x Pistol`, `Two pistols` or `Extra pistol`.
fn counted(text: &str) -> (u32, &str) {
    let Some((first, rest)) = text.split_once(' ') else { return (1, text) };
    let in_digits = first.trim_end_matches(['x', 'X', '×']).parse().ok().filter(|&count| count < 100);
    let is_one_more = ["additional", "extra", "second"].iter().any(|word| first.eq_ignore_ascii_case(word));
    match in_digits.or_else(|| number_named(first)) {
        Some(count) => (count, rest),
        None => (1, if is_one_more { rest } else { text }),
    }
}

/// The one weapon that differs only by the words of its owner's name, or by a slip.
fn likely(name: &str, table: &WargearTable) -> Option<usize> {
    let stored = table.stored;
    let owners = [&stored.name].into_iter().chain(&stored.factions);
    let owners: Vec<_> =
        owners.chain(stored.models.iter().map(|it| &it.name)).flat_map(|it| words(it)).collect();
    let unowned =
        |name: &str| words(name).into_iter().skip_while(|word| owners.contains(word)).collect::<String>();
    let wanted = unowned(name);
    let mut weapons = (0..table.entries.len()).filter(|&entry| table.is_weapon(entry));
    let alike: Vec<_> = weapons.clone().filter(|&it| unowned(table.entries[it].name) == wanted).collect();
    if alike.len() == 1 && !wanted.is_empty() {
        return Some(alike[0]);
    }
    let (close, likeness) = nearest(&name_key(name), weapons.clone().map(|it| &table.entries[it].key))?;
    if likeness < MISTYPED {
        return None;
    }
    weapons.find(|&entry| table.entries[entry].key == *close)
}

fn unknown(text: &str) -> Piece {
    let (count, name) = counted(text.trim());
    let is_token = words(name).iter().any(|word| TOKENS.split(' ').any(|token| token == word));
    let thing = if is_token { Thing::Token(name.into()) } else { Thing::Unknown(name.into()) };
    Piece { thing, count, guessed_from: None }
}
