//! A list's faction: where its units are looked for, and the rules that come with it.

use std::collections::BTreeMap;

use super::super::listed::{Listed, ListedUnit};
use super::detachments;
use crate::error::Result;
use crate::import::datasheet::Ability;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{CombinedFaction, Datasheets, Found, Stratagem, key, words};
use crate::systems::wh40k::Edition;

pub(super) struct Army<'a> {
    datasheets: &'a Datasheets,
    pub edition: Edition,
    /// Those of its `faction`, and then any of which the sources have only units.
    pub factions: Vec<String>,
    pub faction: CombinedFaction<'a>,
    /// For each faction, how many of the list's units it has.
    shares: BTreeMap<&'a str, usize>,
}

impl<'a> Army<'a> {
    pub fn of(
        listed: &Listed,
        datasheets: &'a Datasheets,
        edition: Edition,
        remarks: &mut Remarks,
    ) -> Result<Self> {
        let (factions, faction, shares) = Default::default();
        let mut army = Self { datasheets, edition, factions, faction, shares };
        for unit in &listed.units {
            for found in datasheets.named(&unit.name, None, edition) {
                *army.shares.entry(own_faction(&found)).or_default() += 1;
            }
        }
        // As in `Imperium - Parent - Chapter`.
        let named = listed.faction_candidates.iter().chain(&listed.faction);
        let mut names: Vec<_> = named.flat_map(|name| name.rsplit(" - ")).collect();
        army.set_factions(&names)?;
        let likely = army.shares.iter().max_by_key(|(_, share)| **share).map(|(name, _)| *name);
        if let Some(likely) = likely.filter(|name| army.factions.is_empty() && !name.is_empty()) {
            remarks.note(format!("its faction is taken to be {likely}, which has the most of its units"));
            names.push(likely);
            army.set_factions(&names)?;
        }
        Ok(army)
    }

    /// Passes over a name that no source knows.
    fn set_factions(&mut self, names: &[&str]) -> Result<()> {
        self.faction = self.datasheets.faction(names, self.edition)?;
        self.factions.clone_from(&self.faction.names);
        for name in names {
            if let Some(&known) = self.shares.keys().find(|known| key(known) == key(name)) {
                push_new(&mut self.factions, known.into());
            }
        }
        Ok(())
    }

    /// Only `The` or a faction's name before the unit's may differ, since a near miss is often another unit.
    pub fn find(&self, unit: &ListedUnit, remarks: &mut Remarks) -> Option<Found<'a>> {
        let mut names = vec![unit.name.clone()];
        names.push(match unit.name.split_once(' ') {
            Some((first, rest)) if first.eq_ignore_ascii_case("the") => rest.into(),
            _ => format!("The {}", unit.name),
        });
        for faction in &self.factions {
            names.extend(words(&unit.name).strip_prefix(&words(faction)[..]).map(|rest| rest.join("s ")));
            names.push(format!("{faction} {}", unit.name));
        }
        let in_faction = |name: &String| {
            let named = |it: &String| self.datasheets.named(name, Some(it), self.edition).first().copied();
            self.factions.iter().find_map(named)
        };
        if let Some(found) = names.iter().find_map(in_faction) {
            if key(found.name()) != key(&unit.name) {
                remarks.note(format!("its datasheet is `{}`", found.name()));
            }
            return Some(found);
        }
        let of_any_faction = |name: &String| self.datasheets.named(name, None, self.edition);
        let allies = names[..2].iter().map(of_any_faction).find(|allies| !allies.is_empty())?;
        let found = *allies.iter().rev().max_by_key(|ally| self.shares.get(own_faction(ally)))?;
        let faction = own_faction(&found);
        if allies.len() > 1 {
            remarks
                .warn(format!("several other factions have a unit of this name; that of {faction} is taken"));
        } else if !unit.is_ally && !faction.is_empty() {
            remarks.note(format!("it is taken as an ally from {faction}"));
        }
        Some(found)
    }

    /// Those of the faction, and of the `listed` detachments, with their stratagems.
    pub fn rules(&self, listed: &[String], remarks: &mut Remarks) -> (Vec<Ability>, Vec<Stratagem>) {
        let (mut rules, mut stratagems) = (self.faction.rules.clone(), Vec::new());
        for detachment in detachments::find(listed, &self.faction, remarks) {
            rules.extend(detachment.rules);
            stratagems.extend(detachment.stratagems);
        }
        (rules.iter().map(|rule| rule.ability()).collect(), stratagems)
    }
}

fn own_faction<'a>(found: &Found<'a>) -> &'a str {
    found.factions().first().map_or("", String::as_str)
}
