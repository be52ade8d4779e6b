//! Datasheets as units, `.odds` text and JSON, whichever source they came from.

mod defences;
mod entry;
mod json;
mod notes;
mod picks;
mod protection;
mod text;
mod weapons;

use std::collections::HashSet;

use super::datasheet::ArmyList;
use super::names::numbered;
use super::result::Import;
use crate::error::Diagnostic;
use crate::systems::Name;
use entry::Entry;
use notes::Notes;

/// The warnings name the `file` that the list came from.
pub(super) fn list(list: &ArmyList, file: &str) -> Import {
    let mut notes = Notes::new(&list.remarks);
    list.abilities.iter().for_each(|ability| notes.pass_over(ability));
    let of_army: HashSet<_> = notes.remarks.unapplied.iter().map(Name::key).collect();

    let names = numbered(&list.datasheets.iter().map(|sheet| sheet.name.clone()).collect::<Vec<_>>());
    let mut entries = Vec::new();
    for (sheet, name) in list.datasheets.iter().zip(&names) {
        let led = sheet.leads.filter(|&led| !list.datasheets[led].is_empty() && !sheet.is_empty());
        let mut entry = Entry::new(sheet, name.clone(), led.map(|led| names[led].clone()));
        entry.notes.remarks.unapplied.retain(|name| !of_army.contains(name.key()));
        entries.push(entry);
    }

    let mut warnings = Vec::new();
    for entry in &entries {
        warnings.extend(warnings_of(&format!("{file}: `{}`", entry.unit.name), &entry.notes));
    }
    warnings.extend(warnings_of(file, &notes));
    Import { text: text::army(list, &notes, &entries), json: Some(json::army(list, &entries)), warnings }
}

fn warnings_of(place: &str, notes: &Notes) -> Vec<Diagnostic> {
    let mut warnings = notes.remarks.warnings.clone();
    for warning in &mut warnings {
        warning.message = format!("{place}: {}", warning.message);
    }
    warnings
}
