//! The frame of a matchup in every system: `attackers vs target with effects`.

use super::brackets::split_brackets;
use super::cursor::Cursor;
use super::lex::through;
use super::scan::{split_at_words, split_once};
use super::{AnyUnit, Catalog};
use crate::error::Result;

pub(super) const VERSUS: [&str; 3] = ["vs", "vs.", "versus"];

#[derive(Clone, Copy)]
pub(crate) struct Versus<'a> {
    pub attackers: &'a str,
    pub target: &'a str,
    pub situation: Option<&'a str>,
    pub is_swapped: bool,
}

impl<'a> Versus<'a> {
    pub fn is_in(text: &str) -> bool {
        split_at_words(text, &VERSUS).len() > 1
    }

    /// `is_stats` says whether the text after a colon is a model's, so that a `with` before it is in a name.
    pub fn split(cursor: &Cursor, text: &'a str, is_stats: impl Fn(&str) -> bool) -> Result<Self> {
        Self::split_at(cursor, text, &VERSUS, is_stats)
    }

    /// The same, with other `words` for `vs`.
    pub(super) fn split_at(
        cursor: &Cursor,
        text: &'a str,
        words: &[&str],
        is_stats: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let (attackers, versus, rest) = match split_at_words(text, words)[..] {
            [(_, attackers), (versus, rest)] => (attackers, versus, rest),
            [_, (first, _), (again, _), ..] => {
                return Err(cursor
                    .given_twice("vs", first, again)
                    .help("put a name that has `vs` in it in quotes"));
            }
            _ => {
                split_brackets(cursor, text)?;
                return Err(cursor.error(text, "there is no target").help("add `vs` and a target"));
            }
        };
        let pieces = split_at_words(rest, &["with"]);
        let names_a_model = |piece: &str| split_once(piece, ':').is_some_and(|(_, after)| is_stats(after));
        let end = pieces.iter().rposition(|piece| names_a_model(piece.1)).unwrap_or(0);
        let target = through(rest, pieces[0].1, pieces[end].1);
        let situation = pieces.get(end + 1).map(|first| through(rest, first.1, pieces[pieces.len() - 1].1));
        cursor.keywords([versus].into_iter().chain(pieces.get(end + 1).map(|with| with.0)));
        match (attackers, target, situation) {
            ("", ..) => Err(cursor.error(versus, "nothing attacks").help("put the attacker before `vs`")),
            (_, "", _) => Err(cursor.error(versus, "there is no target").help("put the target after `vs`")),
            (.., Some("")) => Err(cursor.error(pieces[end + 1].0, "nothing follows `with`")),
            _ => Ok(Self { attackers, target, situation, is_swapped: false }),
        }
    }

    /// Whether a line without `vs` is half of a matchup, and not meant as dice.
    pub fn lacks_target<U: AnyUnit>(text: &str, catalog: &Catalog<U>) -> bool {
        let has = |word: &str| text.to_lowercase().contains(word);
        let has_stats =
            ["bs", "ws", "sv", "acc", "dmg"].into_iter().any(has) || (has("mortal") && !has(" dice"));
        has_stats || text.contains(['@', '[']) || catalog.knows(text)
    }

    pub fn swapped(self) -> Self {
        Self { attackers: self.target, target: self.attackers, is_swapped: true, ..self }
    }
}
