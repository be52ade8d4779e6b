//! Datasheets as an army that can be played, whichever source they came from.

mod abilities;
mod bearers;
mod entry;
mod faction_rules;
pub(super) mod included;
mod notes;
mod outcome;
mod picks;
mod protection;
mod stratagems;
mod weapons;

use std::collections::HashSet;

use super::army::{ImportedArmy, Member};
use super::datasheet::ArmyList;
use super::names::numbered;
use crate::options::Options;
use crate::parallel::in_parallel;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Omission, Unit};
use abilities::Army;
use entry::Entry;
pub(super) use faction_rules::faction_rules;
pub(super) use notes::Notes;
#[cfg(test)]
pub(super) use {
    abilities::{read_among, read_rules},
    outcome::Outcome,
};

/// The `list` of a `file`, with its rules read and applied.
pub(super) fn army(list: ArmyList, file: &str, options: &Options) -> ImportedArmy {
    let mut notes = Notes::new(&list.remarks);
    let keywords = keywords(&list);
    if options.bare {
        list.abilities.iter().for_each(|ability| notes.pass_over(ability));
    } else {
        notes.record(abilities::of_army(&list, &keywords));
    }
    let army = (!options.bare).then_some(Army { keywords: &keywords, rules: &notes.outcomes });
    let of_army: HashSet<_> = notes.remarks.unapplied.iter().map(|it| it.name().key()).collect();

    let names = numbered(&list.datasheets.iter().map(|sheet| sheet.name.clone()).collect::<Vec<_>>());
    let mut leaders = vec![Vec::new(); list.datasheets.len()];
    for sheet in &list.datasheets {
        sheet.leads.into_iter().for_each(|led| leaders[led].push(sheet));
    }
    // Reading abilities is most of the work of an import.
    let members = in_parallel(&Vec::from_iter(list.datasheets.iter().enumerate()), |&(index, sheet)| {
        let led = sheet.leads.or(sheet.likely_leads);
        let led = led.filter(|&led| !list.datasheets[led].is_empty() && !sheet.is_empty());
        let (name, led) = (names[index].clone(), led.map(|led| names[led].clone()));
        let Entry { unit, mut notes } = Entry::new(sheet, name, led, &leaders[index], army.as_ref());
        notes.remarks.unapplied.retain(|it| !of_army.contains(it.name().key()));
        let out_of_date = sheet.remarks.out_of_date.clone().or(list.remarks.out_of_date.clone());
        let unit = Unit {
            abilities: lines(&notes),
            unapplied: notes.remarks.unapplied.clone(),
            out_of_date,
            ..unit
        };
        Member { unit, sheet: sheet.clone(), notes }
    });

    let without_stats = members.iter().filter(|member| !member.has_stats());
    let left_out = without_stats.map(|member| Omission::LeftOut(member.unit.name.clone()));
    let unapplied = notes.remarks.unapplied.iter().cloned().chain(left_out).collect();
    let mut abilities = lines(&notes);
    for stratagem in list.stratagems.iter().filter(|_| !options.bare) {
        let own = stratagems::lines(stratagem, &keywords);
        // Two detachments may share one.
        if own.first().is_some_and(|first| abilities.iter().all(|known| known.name != first.name)) {
            abilities.extend(own);
        }
    }
    let ArmyList { name, faction, edition, points, sources, stratagems, .. } = list;
    ImportedArmy {
        name,
        edition,
        abilities,
        unapplied,
        members,
        file: file.into(),
        lack_of_stats: None,
        faction,
        points,
        sources,
        stratagems,
        notes,
    }
}

fn lines(notes: &Notes) -> Vec<Ability> {
    notes.outcomes.iter().flat_map(|outcome| outcome.lines.clone()).collect()
}

fn keywords(list: &ArmyList) -> Vec<Name> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for sheet in &list.datasheets {
        let of_sheet = sheet.keywords.iter().chain(sheet.models.iter().flat_map(|group| &group.keywords));
        all.extend(of_sheet.filter(|keyword| seen.insert(keyword.key())).cloned());
    }
    all
}
