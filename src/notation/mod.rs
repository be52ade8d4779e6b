//! Text into values and back: parsers that know their place, and printers whose output parses again.

mod block;
mod brackets;
mod catalog;
mod cursor;
mod dice;
pub(crate) mod duel;
pub(crate) mod english;
pub(crate) mod figure;
pub(crate) mod json;
mod keyword;
mod lex;
mod notes;
mod outline;
mod remark;
pub(crate) mod rpg;
mod scan;
mod stats;
mod sweep;
mod system;
mod versus;
pub(crate) mod wh40k;

use std::fmt::{Display, Write};

pub(crate) use block::{Block, Heading, read_heading};
pub(crate) use catalog::{
    AnyUnit, ArmyId, Candidate, Catalog, Named, Order, Resolved, Resolver, defined_twice,
};
pub(crate) use cursor::Cursor;
pub(crate) use dice::{Rolls, definition, is_worded_expression, read_dice};
pub(crate) use notes::{Noted, Notes, noted, read_alone, read_line, read_strictly};
pub(crate) use outline::{Entry, is_dice, outline, stray_line};
pub(crate) use remark::Remark;
pub(crate) use scan::{quote, quoted, split_at_char, split_at_words, split_comment, unquote};
pub(crate) use sweep::{Axes, read_sweep};
pub use system::System;
pub(crate) use versus::Versus;

/// Items printed with a separator between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        text += if index == 0 { "" } else { separator };
        write!(text, "{item}").expect("writing to a string cannot fail");
    }
    text
}

/// ` [a, b]`, or nothing if there are no items.
pub(crate) fn bracketed(items: impl IntoIterator<Item = String>) -> String {
    let list = joined(items, ", ");
    if list.is_empty() { list } else { format!(" [{list}]") }
}

/// For the patterns that are written in this crate.
pub(crate) fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}
