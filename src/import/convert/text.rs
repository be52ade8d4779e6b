//! An army as `.odds` text.

use super::entry::Entry;
use super::notes::Notes;
use crate::error::Severity;
use crate::import::datasheet::ArmyList;
use crate::import::names::name_or;
use crate::notation::{joined, quote};

pub(super) fn army(list: &ArmyList, notes: &Notes, entries: &[Entry]) -> String {
    let mut text =
        format!("edition {}\n\narmy {}  # {} pts\n", list.edition.number(), quote(&list.name), list.points);
    text += &(warnings(notes, "") + &comments(notes));
    let (left_out, units): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.sheet.is_empty());
    for entry in left_out {
        text += &warnings(&entry.notes, &format!("`{}`: ", entry.unit.name));
        text += &format!("  # not applied: {} (left out)\n", entry.unit.name);
    }
    for entry in units {
        text += &format!("\n{}{}{}", entry.unit, warnings(&entry.notes, ""), comments(&entry.notes));
    }
    text
}

/// Whoever edits the text later has not seen what the import said.
fn warnings(notes: &Notes, about: &str) -> String {
    let mut text = String::new();
    for warning in &notes.remarks.warnings {
        let kind = if warning.severity() == Severity::Note { "note" } else { "warning" };
        text += &format!("  # {kind}: {about}{}\n", name_or(warning.message(), ""));
    }
    text
}

fn comments(notes: &Notes) -> String {
    let mut text = String::new();
    for ability in notes.readings() {
        for line in &ability.effects {
            text += &format!("  {line}\n");
        }
        if let Some(note) = &ability.note {
            text += &format!("  # note: `{}`: {note}\n", ability.name);
        }
        for part in ability.left_out.iter().filter(|part| **part != ability.name) {
            text += &format!("  # left out of `{}`: {}\n", ability.name, name_or(part, ""));
        }
    }
    for name in &notes.remarks.unapplied {
        text += &format!("  # not applied: {name}\n");
    }
    if !notes.harmless.is_empty() {
        text += &format!("  # no effect on these odds: {}\n", joined(&notes.harmless, "; "));
    }
    text
}
