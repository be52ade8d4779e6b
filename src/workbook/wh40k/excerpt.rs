//! The units that a workbook's questions name, as a file that needs no other.

use std::collections::HashSet;
use std::sync::Arc;

use super::unused;
use crate::notation::{Remark, System, quote};
use crate::systems::wh40k::{Ability, Omission, Side, Unit};
use crate::systems::{Name, Origin, UnitId};
use crate::workbook::Workbook;

/// The units of one army, or those that are in none.
type Group<'a> = (Option<Name>, Vec<&'a Arc<Unit>>);

fn lines(abilities: &[Ability], indent: &str) -> String {
    abilities.iter().flat_map(Ability::lines).map(|line| format!("{indent}{line}\n")).collect()
}

impl Workbook {
    /// `.odds` text with the units that its questions name, as amended, and with what their armies give
    /// them. It has no questions. Only Warhammer 40,000 has this.
    ///
    /// A unit from the datasheets comes at the size and under the name that it was first asked for by,
    /// so a question that spells it otherwise may not find it.
    pub fn excerpt(&self) -> Option<String> {
        if self.system != System::Wh40k {
            return None;
        }
        let matchups = unused::matchups(self.questions.iter().flat_map(|question| question.shape.cases()));
        let (mut of_files, mut of_datasheets) = (HashSet::new(), Vec::new());
        for deployed in matchups.iter().flat_map(|matchup| matchup.sides()).flat_map(Side::units) {
            match deployed.id {
                Some(UnitId { origin: Origin::Files, index }) => _ = of_files.insert(index),
                Some(UnitId { origin: Origin::StandardTargets, .. }) => {}
                _ => of_datasheets.push(&deployed.unit),
            }
        }
        let mut text = format!("edition {}\n", self.edition.number());
        text.extend(
            self.unmodelled.iter().map(|words| format!("{}\n", Remark::Omission(Omission::read(words)))),
        );
        text.extend(matchups.first().map(|matchup| lines(&matchup.stratagems, "")));
        for (army, units) in self.groups(&of_files, of_datasheets) {
            let owner = army.as_ref().map(|army| quote(army) + "/").unwrap_or_default();
            text.extend(
                army.map(|army| format!("\narmy {}\n{}", quote(&army), lines(&units[0].of_army, "  "))),
            );
            for source in &units[0].army_notes.sources {
                text += &format!("  {}\n", Remark::Source(source.clone()));
            }
            for unit in &units {
                // A leader whose unit has been removed stands alone.
                let leads = unit.leads.clone().filter(|led| units.iter().any(|other| other.is_called(led)));
                text += &format!("\n{}", Unit { leads, ..Unit::clone(unit) });
                text.extend(
                    unit.remaining.map(|left| format!("amend {owner}{}\n  {left}\n", quote(&unit.name))),
                );
            }
        }
        Some(text)
    }

    /// In the order of the files, with the units that the named ones lead. Each datasheet is an army.
    fn groups<'a>(&'a self, of_files: &HashSet<usize>, of_datasheets: Vec<&'a Arc<Unit>>) -> Vec<Group<'a>> {
        let defined = || {
            self.units.iter().enumerate().filter_map(|(index, unit)| {
                Some((of_files.contains(&index), &unit.army, unit.profile.as_ref()?))
            })
        };
        let leaders: Vec<_> =
            defined().filter(|&(is_named, _, unit)| is_named && unit.leads.is_some()).collect();
        let mut groups: Vec<Group> = Vec::new();
        for (is_named, army, unit) in defined() {
            let leads_it = |(_, own, leader): &(_, _, &Arc<Unit>)| {
                *own == army && leader.leads.as_ref().is_some_and(|led| unit.is_called(led))
            };
            if is_named || leaders.iter().any(leads_it) {
                match groups.iter_mut().find(|group| group.0 == *army) {
                    Some(group) => group.1.push(unit),
                    None => groups.push((army.clone(), vec![unit])),
                }
            }
        }
        groups.sort_by_key(|group| group.0.is_some());
        for unit in of_datasheets {
            let army = Some(Name::new(&format!("Datasheet of {}", unit.name)));
            if groups.iter().all(|group| group.0 != army) {
                groups.push((army, vec![unit]));
            }
        }
        groups
    }
}
