//! A list's faction: where its units are looked for, and the rules that come with it.

use std::collections::BTreeMap;

use super::super::listed::{Listed, ListedUnit};
use super::{detachments, name_key};
use crate::error::Result;
use crate::import::datasheet::Ability;
use crate::import::remarks::Remarks;
use crate::import::store::{About, Datasheets, Enhancement, Faction, Found, Stratagem, key, words};
use crate::systems::wh40k::Edition;

pub(super) struct Army<'a> {
    datasheets: &'a Datasheets,
    edition: Edition,
    /// A chapter comes before its parent.
    pub factions: Vec<String>,
    pub records: Vec<(&'a About, Faction)>,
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
        let (factions, records, shares) = Default::default();
        let mut army = Self { datasheets, edition, factions, records, shares };
        for unit in &listed.units {
            for found in datasheets.named(&unit.name, None, edition) {
                *army.shares.entry(own_faction(&found)).or_default() += 1;
            }
        }
        for name in listed.faction_candidates.iter().chain(&listed.faction) {
            // As in `Imperium - Parent - Chapter`.
            name.rsplit(" - ").try_for_each(|name| army.add(name))?;
        }
        let likely = army.shares.iter().max_by_key(|(_, share)| **share).map(|(name, _)| *name);
        if let Some(likely) = likely.filter(|name| army.factions.is_empty() && !name.is_empty()) {
            remarks.note(format!("its faction is taken to be {likely}, which has the most of its units"));
            army.add(likely)?;
        }
        Ok(army)
    }

    /// Passes over a name that no source knows.
    fn add(&mut self, name: &str) -> Result<()> {
        let records = self.datasheets.faction(name, self.edition)?;
        let with_units = self.shares.keys().copied().find(|known| key(known) == key(name));
        let known = records.first().map(|(_, record)| &*record.name).or(with_units);
        let Some(known) = known.filter(|known| !self.factions.iter().any(|it| it == known)) else {
            return Ok(());
        };
        // A list may name the parent first.
        let parent = records.iter().find_map(|(_, record)| record.parent.clone());
        self.factions.insert(if parent.is_some() { 0 } else { self.factions.len() }, known.into());
        self.records.extend(records);
        parent.map_or(Ok(()), |parent| self.add(&parent))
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

    pub fn enhancement(&self, name: &str) -> Option<&Enhancement> {
        let wanted = untagged(name);
        let mut all = self.records.iter().flat_map(|(_, record)| &record.enhancements);
        all.find(|enhancement| untagged(&enhancement.ability.name) == wanted)
    }

    /// Those of the faction, and of the `listed` detachments, with their stratagems.
    pub fn rules(&self, listed: &[String], remarks: &mut Remarks) -> (Vec<Ability>, Vec<Stratagem>) {
        // A chapter's own stand in for its parent's.
        let own = self.records.iter().map(|(_, record)| &record.rules).find(|rules| !rules.is_empty());
        let mut rules: Vec<_> = own.into_iter().flatten().collect();
        let known: Vec<_> = self.records.iter().flat_map(|(_, record)| &record.detachments).collect();
        let mut stratagems = Vec::new();
        for detachment in detachments::find(listed, &known, remarks) {
            if detachment.rules.is_empty() {
                remarks.not_applied(&detachment.name);
            }
            rules.extend(&detachment.rules);
            stratagems.extend(detachment.stratagems.iter().cloned());
        }
        (rules.into_iter().map(|rule| rule.ability()).collect(), stratagems)
    }
}

fn own_faction<'a>(found: &Found<'a>) -> &'a str {
    found.factions().first().map_or("", String::as_str)
}

/// The key of a name without a tag such as `(Aura)`.
fn untagged(name: &str) -> String {
    name_key(name.split('(').next().unwrap_or(name))
}
