//! The words of a text, and what can be said of each.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Document, Location};
use crate::answer::Switch;
use crate::error::{Meaning, Span};
use crate::notation::{Entry, joined};
use crate::systems::wh40k::Unit;
use crate::workbook::Edited;

/// What sort of thing a word or a name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Such as `unit` or `vs`.
    Keyword,
    /// From a `#` to the end of its line.
    Comment,
    /// A title, or a file's name.
    Text,
    /// A stat or a roll.
    Value,
    /// The name of a weapon, a model or an ability.
    Label,
    /// Such as `Lethal Hits`.
    Effect,
    /// The name of an ability that a question turns on or off.
    Switch,
    /// A unit, a standard target or a datasheet.
    Unit,
    /// An army.
    Army,
    /// The name of a roll.
    Roll,
    /// A whole question, in an outline.
    Question,
}

/// A stretch of the text, and what it was taken for.
#[derive(Clone, Debug)]
pub struct Token {
    /// Where it is.
    pub bytes: Range<usize>,
    /// What it is.
    pub kind: Kind,
    /// Where what it names is defined, if that is in a file.
    pub definition: Option<Location>,
    pub(super) meaning: Meaning,
}

/// Where a stretch was read more than once, the last reading is the one that was kept.
pub(super) fn tokens(meanings: Vec<(Range<usize>, Meaning)>, edited: &Edited) -> Vec<Token> {
    let mut kept = BTreeMap::<usize, Token>::new();
    for (bytes, meaning) in meanings.into_iter().rev() {
        if kept.range(..bytes.end).next_back().is_some_and(|(_, other)| other.bytes.end > bytes.start) {
            continue;
        }
        let included = || {
            let (_, path, _) =
                edited.includes.iter().find(|(written, ..)| written.is_edited() && written.range == bytes)?;
            Some(Location { path: path.clone(), bytes: 0..0 })
        };
        let (kind, definition) = match &meaning {
            Meaning::Keyword => (Kind::Keyword, None),
            Meaning::Comment => (Kind::Comment, None),
            Meaning::Text => (Kind::Text, included()),
            Meaning::Value => (Kind::Value, None),
            Meaning::Label => (Kind::Label, None),
            Meaning::Effect(_) => (Kind::Effect, None),
            Meaning::Switch(_) => (Kind::Switch, None),
            Meaning::Unit(place, _) => (Kind::Unit, place.as_ref().and_then(Location::of)),
            Meaning::Army(place) => (Kind::Army, Location::of(place)),
            Meaning::Roll(place) => (Kind::Roll, place.as_ref().and_then(Location::of)),
        };
        kept.insert(bytes.start, Token { bytes, kind, definition, meaning });
    }
    kept.into_values().collect()
}

impl Document {
    /// The token that has this byte, or ends at it.
    pub fn token_at(&self, byte: usize) -> Option<&Token> {
        self.tokens[..self.tokens.partition_point(|token| token.bytes.start <= byte)]
            .last()
            .filter(|token| byte <= token.bytes.end)
    }

    /// An effect's meaning; or as `.odds` text, a unit's profile, an army's units, or the lines of a switch or a roll.
    pub fn about(&self, token: &Token) -> Option<String> {
        let units = &self.edited.workbook.units;
        match &token.meaning {
            Meaning::Effect(meaning) => Some(meaning.trim().into()),
            Meaning::Unit(place, unit) => match unit.downcast_ref::<Unit>() {
                Some(unit) => Some(unit.to_string()),
                None => self.as_written(place.as_ref()?),
            },
            Meaning::Army(place) => {
                let members = units
                    .iter()
                    .filter(|unit| unit.place_of_army.as_ref().is_some_and(|own| is_within(own, place)));
                Some(joined(members.map(|unit| format!("unit {}", unit.name)), "\n"))
            }
            Meaning::Switch(name) => {
                let named = self.tokens.iter().filter_map(|token| match &token.meaning {
                    Meaning::Unit(_, unit) => unit.downcast_ref::<Unit>(),
                    _ => None,
                });
                let mut all = named.chain(units.iter().filter_map(|unit| unit.profile.as_deref()));
                let lines = |unit| Switch::all([unit].into_iter()).into_iter().find(|it| it.written == *name);
                all.find_map(lines).map(|switch| switch.lines.join("\n"))
            }
            Meaning::Roll(place) => Some(place.as_ref()?.within_line().0.trim().into()),
            _ => None,
        }
    }

    /// The lines of the unit whose name is at `place`.
    fn as_written(&self, place: &Span) -> Option<String> {
        self.edited.files.iter().flat_map(|file| &file.entries).find_map(|entry| match entry {
            Entry::Unit(block) if is_within(place, &block.heading) => {
                let lines = block.body.iter().map(|line| format!("\n  {}", line.text()));
                Some(format!("unit {}{}", block.heading.text(), String::from_iter(lines)))
            }
            _ => None,
        })
    }
}

pub(super) fn is_within(inner: &Span, outer: &Span) -> bool {
    std::sync::Arc::ptr_eq(&inner.source, &outer.source)
        && outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end
}
