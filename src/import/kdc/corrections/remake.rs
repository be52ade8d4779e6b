//! Makes the table of corrections again, by comparing the data set with card files.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use super::compare::{self, Kept};
use super::table::{self, Entry, Fix, KINDS, Kind};
use super::{Pins, apply, find_unit, pin_of};
use crate::error::{Error, Result};
use crate::import::datasheet::Origin;
use crate::import::store::{Faction, Stored, StoredSource, key, rule_key};

const HEADING: &str = "# Corrections to the 40kdc data set. data/README.md explains this table.";

/// The entries that were written into the `old` table, and those that then make the data set agree with the
/// `cards`. The data set is as it was read, with no correction.
pub(super) fn remake(
    old: &str,
    mut data_set: StoredSource,
    pins: &Pins,
    cards: &StoredSource,
) -> Result<String> {
    let mut entries = table::parse(old)
        .map_err(|line| Error::invalid(format!("line {line} of the table of corrections cannot be read")))?;
    entries.retain(|entry| entry.is_written);
    for entry in entries.iter_mut().filter(|entry| entry.pin.is_none()) {
        entry.pin = pin_of(entry, &data_set, pins);
    }
    let is_current = |entry: &&Entry| entry.pin.is_none() || entry.pin == pin_of(entry, &data_set, pins);
    let current: Vec<_> = entries.iter().filter(is_current).collect();
    let held = apply(&current, &mut data_set, pins);
    if let Some(unfit) = current.iter().find(|entry| !held.contains(entry)) {
        return Err(Error::invalid(format!(
            "the written correction of `{}` does not fit its record",
            unfit.name
        )));
    }

    let maker = Maker { data_set: &data_set, cards, written: &entries };
    let mut made = maker.units();
    for faction in data_set.factions.iter().filter(|it| !maker.is_newer(&it.name)) {
        made.extend(maker.faction(faction));
    }
    made.retain(|entry| !entry.fixes.is_empty());
    made.iter_mut().for_each(|entry| entry.pin = pin_of(entry, &data_set, pins));
    made.retain(|entry| entry.pin.is_some());
    entries.extend(made);
    entries.sort_by_cached_key(|it| (it.faction.clone(), it.kind, it.name.clone(), !it.is_written));
    entries.dedup();

    let mut text = format!("{HEADING}\n");
    for of_faction in entries.chunk_by(|a, b| a.faction == b.faction) {
        text += &format!("\nfaction {}\n", of_faction[0].faction);
        text.extend(of_faction.iter().map(|entry| format!("{entry}\n")));
    }
    Ok(text)
}

struct Maker<'a> {
    data_set: &'a StoredSource,
    cards: &'a StoredSource,
    written: &'a [Entry],
}

fn made(kind: Kind, faction: &str, name: &str, fixes: Vec<Fix>) -> Entry {
    Entry { is_written: false, pin: None, kind, faction: faction.into(), name: name.into(), fixes }
}

impl Maker<'_> {
    /// A new book leaves some of its faction's records under their old dates, so one new record counts for all.
    fn is_newer(&self, faction: &str) -> bool {
        let units = self.data_set.units.iter().filter(|it| it.factions[0] == faction).map(|it| &it.date);
        let rules = self.data_set.factions.iter().filter(|it| it.name == faction).map(|it| &it.date);
        units.chain(rules).any(|date| *date > self.cards.about.date)
    }

    /// What is kept of an army is kept of each of its records. It holds whatever the checksum is.
    fn kept(&self, kind: Kind, faction: &str, name: &str) -> Kept<'_> {
        let is_meant = |it: &&Entry| {
            it.faction == faction
                && (it.kind == Kind::Army || (it.kind == kind && key(&it.name) == key(name)))
        };
        let fixes = self.written.iter().filter(is_meant).flat_map(|it| &it.fixes);
        Kept(fixes.filter_map(|fix| if let Fix::Keep(part) = fix { Some(&**part) } else { None }).collect())
    }

    fn units(&self) -> Vec<Entry> {
        let (units, mut entries) = (&self.data_set.units, Vec::new());
        let factions: HashSet<_> = self.data_set.factions.iter().map(|it| &it.name).collect();
        for card in self.cards.units.iter().filter(|it| factions.contains(&it.factions[0])) {
            let faction = &card.factions[0];
            // The data set may have one record for a name that several factions have.
            let namesakes = units.iter().filter(|it| key(&it.name) == key(&card.name));
            let nearest = || namesakes.min_by_key(|it| !it.factions.contains(faction));
            let Some(own): Option<&Stored> =
                find_unit(units, faction, &card.name).map(|at| &units[at]).or_else(nearest)
            else {
                continue;
            };
            if self.is_newer(faction) || self.is_newer(&own.factions[0]) {
                continue;
            }
            let mut fixes =
                Vec::from_iter((own.factions[0] != *faction).then(|| Fix::Copy(own.factions[0].clone())));
            fixes.extend(compare::unit(own, card, &self.kept(Kind::Unit, &own.factions[0], &own.name)));
            entries.push(made(Kind::Unit, faction, &own.name, fixes));
        }
        entries
    }

    fn faction(&self, own: &Faction) -> Vec<Entry> {
        let named = |name: &String| self.cards.factions.iter().find(|it| it.name == *name);
        let cards: Vec<_> = [&own.name].into_iter().chain(&own.parent).filter_map(named).collect();
        let mut entries = Vec::new();
        if let Some(card) = cards.iter().find(|it| !it.rules.is_empty()) {
            let kept = self.kept(Kind::Army, &own.name, &own.name);
            let fixes = compare::rules(&Vec::from_iter(&own.rules), &Vec::from_iter(&card.rules), &kept);
            entries.push(made(Kind::Army, &own.name, &own.name, fixes));
        }
        for detachment in &own.detachments {
            let mut theirs = cards.iter().flat_map(|it| &it.detachments);
            if let Some(card) = theirs.find(|it| rule_key(&it.name) == rule_key(&detachment.name)) {
                let kept = self.kept(Kind::Detachment, &own.name, &detachment.name);
                entries.push(made(
                    Kind::Detachment,
                    &own.name,
                    &detachment.name,
                    compare::detachment(detachment, card, &kept),
                ));
            }
        }
        for rule in own.enhancements.iter().map(|it| &it.ability) {
            let theirs = cards.iter().flat_map(|it| &it.enhancements).map(|it| &it.ability);
            if let Some(mut card) = compare::nearest(&rule.name, theirs).cloned() {
                card.name.clone_from(&rule.name);
                let kept = self.kept(Kind::Enhancement, &own.name, &rule.name);
                entries.push(made(
                    Kind::Enhancement,
                    &own.name,
                    &rule.name,
                    compare::rules(&[rule], &[&card], &kept),
                ));
            }
        }
        entries
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let how = if self.is_written { "written" } else { "made" };
        let pin = self.pin.map_or("?".into(), |pin| format!("{pin:08x}"));
        let kind = KINDS.iter().find(|(_, kind)| *kind == self.kind).map_or("", |(word, _)| word);
        write!(f, "{how} {pin} {kind} {}", self.name)?;
        self.fixes.iter().try_for_each(|fix| write!(f, "\n  {fix}"))
    }
}

impl Display for Fix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Rule { name, digest: None, .. } => write!(f, "core {name}"),
            Self::Rule { name, origin, digest: Some(digest) } => match origin {
                Origin::Wargear => write!(f, "wargear {name} | {digest}"),
                Origin::Under(heading) => write!(f, "rule {name} | {digest} | {heading}"),
                _ => write!(f, "rule {name} | {digest}"),
            },
            Self::Stratagem { name, digest } => write!(f, "stratagem {name} | {digest}"),
            Self::Drop(name) => write!(f, "drop {name}"),
            Self::Weapon { old, name, modes } if old == name => {
                write!(f, "weapon {name} | {}", modes.join(" | "))
            }
            Self::Weapon { old, name, modes } => write!(f, "weapon {old} > {name} | {}", modes.join(" | ")),
            Self::Profile { model, profile } => write!(f, "profile {model} | {profile}"),
            Self::Loadout { model, count, loadout } => {
                write!(f, "loadout {}{model}", count.map_or(String::new(), |count| format!("{count}x ")))?;
                loadout.iter().try_for_each(|(count, name)| match count {
                    1 => write!(f, " | {name}"),
                    _ => write!(f, " | {count}x {name}"),
                })
            }
            Self::Keyword(keyword) => write!(f, "keyword {keyword}"),
            Self::NoKeyword(keyword) => write!(f, "no-keyword {keyword}"),
            Self::Only { keyword, model } => write!(f, "only {model} | {keyword}"),
            Self::Brings { wargear, mode } => write!(f, "brings {wargear} | {mode}"),
            Self::Most { allowance, names } => {
                let models = allowance.per_models.map_or(String::new(), |models| format!(" in {models}"));
                write!(f, "most {}{models} | {}", allowance.count, names.join(" | "))
            }
            Self::Copy(faction) => write!(f, "copy {faction}"),
            Self::Keep(part) => write!(f, "keep {part}"),
        }
    }
}
