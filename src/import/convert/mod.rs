//! Datasheets as units, `.odds` text and JSON, whichever source they came from.

mod abilities;
mod bearers;
mod defences;
mod entry;
mod json;
mod notes;
mod outcome;
mod picks;
mod protection;
mod text;
mod weapons;

use std::collections::HashSet;

use super::datasheet::ArmyList;
use super::names::{is_default, numbered};
use super::result::{Import, UnitReading};
use crate::error::{Diagnostic, printable};
use crate::options::Options;
use crate::parallel::in_parallel;
use crate::systems::Name;
use abilities::Army;
use entry::Entry;
use notes::Notes;

/// The warnings name the `file` that the list came from.
pub(super) fn list(list: &ArmyList, file: &str, options: &Options) -> Import {
    let mut notes = Notes::new(&list.remarks);
    let keywords = keywords(list);
    if options.bare {
        list.abilities.iter().for_each(|ability| notes.pass_over(ability));
    } else {
        notes.record(abilities::of_army(list, &keywords));
    }
    let army = (!options.bare).then_some(Army { keywords: &keywords, rules: &notes.outcomes });
    let of_army: HashSet<_> = notes.remarks.unapplied.iter().map(Name::key).collect();

    let names = numbered(&list.datasheets.iter().map(|sheet| sheet.name.clone()).collect::<Vec<_>>());
    let mut leaders = vec![Vec::new(); list.datasheets.len()];
    for sheet in &list.datasheets {
        sheet.leads.into_iter().for_each(|led| leaders[led].push(sheet));
    }
    // Reading abilities is most of the work of an import.
    let entries = in_parallel(&Vec::from_iter(list.datasheets.iter().enumerate()), |&(index, sheet)| {
        let led = sheet.leads.or(sheet.likely_leads);
        let led = led.filter(|&led| !list.datasheets[led].is_empty() && !sheet.is_empty());
        let (name, led) = (names[index].clone(), led.map(|led| names[led].clone()));
        let mut entry = Entry::new(sheet, name, led, &leaders[index], army.as_ref());
        entry.notes.remarks.unapplied.retain(|name| !of_army.contains(name.key()));
        entry
    });

    let mut warnings = Vec::new();
    for entry in &entries {
        warnings.extend(warnings_of(&format!("{file}: `{}`", entry.unit.name), &entry.notes));
    }
    warnings.extend(warnings_of(file, &notes));
    let unit =
        |entry: &Entry| UnitReading { name: entry.unit.name.to_string(), abilities: entry.notes.readings() };
    Import {
        army_rules: notes.readings(),
        units: entries.iter().map(unit).collect(),
        text: text::army(list, &notes, &entries),
        json: Some(json::army(list, &notes, &entries)),
        warnings,
        army: Some(list.name.clone()),
        better_name: (is_default(list.name.as_ref()) && !list.faction.is_empty())
            .then(|| printable(&list.faction)),
        lack_of_stats: None,
    }
}

fn keywords(list: &ArmyList) -> Vec<Name> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for sheet in &list.datasheets {
        let of_sheet = sheet.keywords.iter().chain(sheet.models.iter().flat_map(|group| &group.keywords));
        all.extend(of_sheet.filter(|keyword| seen.insert(keyword.key())).cloned());
    }
    all
}

fn warnings_of(place: &str, notes: &Notes) -> Vec<Diagnostic> {
    let mut warnings = notes.remarks.warnings.clone();
    for warning in &mut warnings {
        warning.message = format!("{place}: {}", warning.message);
    }
    warnings
}
