//! The units that a workbook's questions name, as a file that needs no other.

use std::sync::Arc;

use super::unused;
use crate::notation::{System, quote};
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Side, Unit};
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
        let mut named = Vec::<&Arc<Unit>>::new();
        for deployed in matchups.iter().flat_map(|matchup| matchup.sides()).flat_map(Side::units) {
            let mut known =
                named.iter().copied().chain(self.standard_targets.iter().flat_map(|it| &it.profile));
            if !known.any(|unit| Arc::ptr_eq(unit, &deployed.unit)) {
                named.push(&deployed.unit);
            }
        }
        let mut text = format!("edition {}\n", self.edition.number());
        text.extend(self.credits().iter().map(|credit| format!("# {credit}\n")));
        text.extend(self.unmodelled.iter().map(|words| format!("# not applied: {}\n", Name::new(words))));
        text.extend(matchups.first().map(|matchup| lines(&matchup.stratagems, "")));
        for (army, units) in self.groups(named) {
            let owner = army.as_ref().map(|army| quote(army) + "/").unwrap_or_default();
            text.extend(
                army.map(|army| format!("\narmy {}\n{}", quote(&army), lines(&units[0].of_army, "  "))),
            );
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

    /// In the order of the files, with the units that the `named` ones lead. Each datasheet is an army.
    fn groups<'a>(&'a self, mut named: Vec<&'a Arc<Unit>>) -> Vec<Group<'a>> {
        let defined = || self.units.iter().filter_map(|unit| Some((&unit.army, unit.profile.as_ref()?)));
        let is_named = |unit| named.iter().any(|other| Arc::ptr_eq(other, unit));
        let leaders: Vec<_> = defined().filter(|(_, unit)| is_named(unit) && unit.leads.is_some()).collect();
        let mut groups: Vec<Group> = Vec::new();
        for (army, unit) in defined() {
            let leads_it = |(own, leader): &(_, &Arc<Unit>)| {
                *own == army && leader.leads.as_ref().is_some_and(|led| unit.is_called(led))
            };
            if is_named(unit) || leaders.iter().any(leads_it) {
                match groups.iter_mut().find(|group| group.0 == *army) {
                    Some(group) => group.1.push(unit),
                    None => groups.push((army.clone(), vec![unit])),
                }
            }
        }
        groups.sort_by_key(|group| group.0.is_some());
        named.retain(|unit| !defined().any(|(_, other)| Arc::ptr_eq(other, unit)));
        for unit in named {
            let army = Some(Name::new(&format!("Datasheet of {}", unit.name)));
            if groups.iter().all(|group| group.0 != army) {
                groups.push((army, vec![unit]));
            }
        }
        groups
    }
}
