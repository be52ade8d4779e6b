//! `without NAME` straight after a target, whose own name may have that word in it.

use super::Known;
use super::effect_list::read_situation;
use super::matchup::as_name;
use super::phase::split_phase;
use crate::error::Result;
use crate::notation::lex::{through, trim};
use crate::notation::scan::{split_at_words, split_once};
use crate::notation::{Catalog, Cursor, Notes, Versus};
use crate::systems::wh40k::{Switches, Unit};

/// Of the word in one name.
const MOST_IN_A_NAME: usize = 8;

/// A matchup without that ending, and what it leaves out.
pub(crate) fn split_without<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    mut versus: Versus<'a>,
    known: Known,
) -> Result<(Versus<'a>, Switches)> {
    let last = if versus.is_swapped { &mut versus.attackers } else { &mut versus.target };
    let without;
    (*last, without) = split_target(cursor, notes, last, known)?;
    Ok((versus, without))
}

fn split_target<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    target: &'a str,
    known: Known,
) -> Result<(&'a str, Switches)> {
    let pieces = split_at_words(target, &["without"]);
    for (at, (word, _)) in pieces.iter().enumerate().skip(1).take(MOST_IN_A_NAME) {
        let rest = through(target, word, target);
        let before = trim(&target[..target.len() - rest.len()]);
        let is_in_name = split_once(rest, ':').is_some() || is_in_a_name(target, at, known.catalog);
        if !before.is_empty() && !is_in_name {
            return Ok((before, read_situation(cursor, notes, rest, known.abilities)?.switches));
        }
    }
    Ok((target, Switches::default()))
}

/// Whether the `without` before the piece `at` is in the name of a unit or an army.
fn is_in_a_name(target: &str, at: usize, catalog: &Catalog<Unit>) -> bool {
    let pieces = split_at_words(target, &["without"]);
    let holds_it = |text: &&str| text.as_bytes().as_ptr_range().contains(&pieces[at].0.as_ptr());
    let up_to_next = through(target, target, pieces[at].1);
    let parts = |text| split_at_words(text, &["and", "then"]).into_iter().map(|(_, part)| part).chain([text]);
    let names = parts(target).chain(parts(up_to_next)).map(|part| as_name(split_phase(part).0));
    names.filter(holds_it).any(|name| catalog.knows(name))
}
