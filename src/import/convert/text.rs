//! An army as `.odds` text.

use super::entry::Entry;
use super::notes::Notes;
use crate::import::datasheet::ArmyList;
use crate::notation::{joined, quote};

pub(super) fn army(list: &ArmyList, notes: &Notes, entries: &[Entry]) -> String {
    let mut text =
        format!("edition {}\n\narmy {}  # {} pts\n", list.edition.number(), quote(&list.name), list.points);
    text += &comments(notes);
    let (left_out, units): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.sheet.is_empty());
    for entry in left_out {
        text += &format!("  # not applied: {} (left out)\n", entry.unit.name);
    }
    for entry in units {
        text += &format!("\n{}{}", entry.unit, comments(&entry.notes));
    }
    text
}

fn comments(notes: &Notes) -> String {
    let mut text = String::new();
    for name in &notes.remarks.unapplied {
        text += &format!("  # not applied: {name}\n");
    }
    if !notes.harmless.is_empty() {
        text += &format!("  # no effect on these odds: {}\n", joined(&notes.harmless, "; "));
    }
    text
}
