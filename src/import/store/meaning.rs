//! The datasheets, and the weapons, that a player's own words may stand for.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde::Deserialize;

use super::index::Found;
use super::key::{faction_key, key, words};
use super::lookup::is_legends;
use super::{About, Datasheets, StoredWeapon};
use crate::error::Limits;
use crate::import::remarks::Remarks;
use crate::notation::Candidate;
use crate::notation::english::wh40k::names::{Fit, Spoken, Title};
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Weapon};

/// What players call the factions, each before its key.
const FACTIONS: [(&str, &str); 19] = [
    ("sm|marine", "adeptuastarte"),
    ("csm|chao", "chaospacemarine"),
    ("gk", "greyknight"),
    ("da", "darkangel"),
    ("ba", "bloodangel"),
    ("sw", "spacewolve"),
    ("bt|templar", "blacktemplar"),
    ("dg", "deathguard"),
    ("we", "worldeater"),
    ("ec", "emperorchildren"),
    ("ts|tson", "thousandson"),
    ("custode", "adeptucustode"),
    ("sister|sororita", "adeptasororita"),
    ("admech|mechanicu", "adeptumechanicu"),
    ("guard|imperialguard", "astramilitarum"),
    ("eldar", "aeldari"),
    ("tau", "tauempire"),
    ("nid", "tyranid"),
    ("votann", "leagueofvotann"),
];

/// In the name of a faction.
const MOST_WORDS: usize = 4;

/// The names of one edition's datasheets, made ready to be compared with words.
pub(crate) struct Titles {
    edition: Edition,
    /// One for each name.
    all: Vec<(String, Rc<Title>)>,
    /// The keys of the factions.
    factions: HashSet<String>,
}

/// The part of a record that has its weapons.
#[derive(Deserialize)]
struct Armed {
    #[serde(default)]
    weapons: Vec<StoredWeapon>,
}

/// The key of the faction that a player would mean by some `words`.
pub(super) fn faction_called(words: &str) -> String {
    let said = faction_key(words);
    let known = FACTIONS.iter().find(|(short, _)| short.split('|').any(|it| it == said));
    known.map_or(said, |(_, key)| (*key).into())
}

impl Titles {
    /// The `text` as a name, and as a faction and a name.
    fn readings(&self, text: &str) -> Vec<(Option<String>, Spoken)> {
        let mut readings = vec![(None, Spoken::new(text))];
        for (at, _) in text.match_indices([' ', '/']).take(MOST_WORDS) {
            let faction = faction_called(&text[..at]);
            if self.factions.contains(&faction) {
                readings.push((Some(faction), Spoken::new(&text[at + 1..])));
            }
        }
        readings
    }

    fn fitting<'a>(&'a self, spoken: &Spoken) -> impl Iterator<Item = (&'a str, &'a Rc<Title>, Fit)> {
        self.all.iter().filter_map(|(name, title)| Some((name.as_str(), title, spoken.fit(title)?)))
    }
}

impl Datasheets {
    pub(crate) fn titles(&self, edition: Edition) -> Titles {
        let mut seen = HashSet::new();
        let names = self.units(edition).map(|unit| unit.name()).filter(|name| seen.insert(*name));
        let factions: HashSet<_> = self.units(edition).flat_map(|unit| unit.factions()).collect();
        Titles {
            edition,
            all: names.map(|name| (name.into(), Rc::new(Title::new(name)))).collect(),
            factions: factions.into_iter().map(|name| faction_key(name)).collect(),
        }
    }

    pub(crate) fn may_have(&self, text: &str, titles: &Titles) -> bool {
        titles.readings(text).iter().any(|(faction, spoken)| {
            let is_of_faction = |name| !self.named(name, faction.as_deref(), titles.edition).is_empty();
            titles.fitting(spoken).any(|(name, ..)| faction.is_none() || is_of_faction(name))
        })
    }

    /// Every unit that the `text` may stand for. Of those that share a name, the plain one is first.
    pub(crate) fn candidates(&self, text: &str, titles: &Titles) -> Vec<Candidate> {
        let (mut all, readings) = (Vec::new(), titles.readings(text));
        for (faction, spoken) in &readings {
            for (name, title, fit) in titles.fitting(spoken) {
                for found in self.named(name, faction.as_deref(), titles.edition) {
                    let Ok(stored) = found.read() else { continue };
                    let mut factions: Vec<_> = found.factions().iter().map(|it| Name::new(it)).collect();
                    factions.order_by_key(|it| {
                        faction.as_ref().is_some_and(|said| *said != faction_key(it.as_ref()))
                    });
                    let candidate = Candidate {
                        name: Name::new(found.name()),
                        factions,
                        is_of_faction: faction.is_some(),
                        is_aside: stored.is_combat_patrol || is_legends(found.name()),
                        fit,
                        title: title.clone(),
                        is_a_squad: stored.is_a_squad(),
                        leads: stored.leads.iter().map(|name| Name::new(name)).collect(),
                    };
                    all.push((found, candidate));
                }
            }
        }
        // A faction's own unit comes before an ally that has the faction in its name.
        let is_said =
            |faction: &Name| readings.iter().any(|(said, _)| *said == Some(faction_key(faction.as_ref())));
        if all.iter().any(|(_, it)| it.is_of_faction && it.fit.is_close()) {
            all.retain(|(found, it)| it.factions.iter().any(is_said) || found.key() == key(text));
        }
        all.order_by_key(|(found, _)| Reverse(found.faction_size()));
        all.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// The commonest profile of the weapon that the `text` names in full, perhaps with one of its modes. Those
    /// of a `faction` come first. The record has all its modes, unless one was named.
    pub(crate) fn commonest_weapon(
        &self,
        text: &str,
        faction: Option<&String>,
        edition: Edition,
        limits: &Limits,
    ) -> Option<(StoredWeapon, Weapon, &About)> {
        let spoken = Spoken::new(text);
        let marks: Vec<_> = spoken.marks().collect();
        // Few records have the words at all, and only those are parsed.
        let mentioning = self.units(edition).filter(|unit| marks.iter().any(|it| unit.row.json.contains(it)));
        let (mut fits, mut counts) = (HashMap::new(), Vec::<(usize, StoredWeapon, Found)>::new());
        let mut whole_fit = |name: &str| {
            let fit = || spoken.fit(&Title::new(name)).filter(|fit| fit.is_close() && !fit.is_partial);
            *fits.entry(name.to_owned()).or_insert_with(fit)
        };
        let mut best = None;
        for unit in mentioning {
            for mut weapon in unit.row.read::<Armed>().map(|it| it.weapons).unwrap_or_default() {
                let mut fit = whole_fit(&weapon.name);
                if fit.is_none() && weapon.modes.len() > 1 {
                    weapon.modes.retain(|line| whole_fit(split_mode(line).0).is_some());
                    fit = weapon.modes.first().and_then(|line| whole_fit(split_mode(line).0));
                }
                let rank = fit.map(|fit| (fit, faction.is_some_and(|it| !unit.factions().contains(it))));
                if rank.is_none() || best.is_some_and(|best| rank > Some(best)) {
                    continue;
                } else if best != rank {
                    (best, counts) = (rank, Vec::new());
                }
                let stats = |it: &StoredWeapon| it.modes.first().map(|line| key(split_mode(line).1));
                match counts.iter_mut().find(|(_, known, _)| stats(known) == stats(&weapon)) {
                    Some((count, ..)) => *count += 1,
                    None => counts.push((1, weapon, unit)),
                }
            }
        }
        let (_, stored, unit) = counts.into_iter().min_by_key(|(count, ..)| Reverse(*count))?;
        let weapon = stored.armament(limits, &mut Remarks::default())?.modes.swap_remove(0).weapon;
        Some((stored, weapon, unit.about()))
    }

    /// The datasheet whose name has these words, but for a slip in some. It is only ever a suggestion.
    pub(crate) fn nearest(&self, name: &str, edition: Edition) -> Option<Found<'_>> {
        let (said, whole) = (words(name), key(name));
        let slips = |said: &str, word: &str| {
            let most = if said.len() < 4 { 0 } else { 1 + said.len() / 12 };
            let is_near = said.len().abs_diff(word.len()) <= most;
            is_near.then(|| strsim::damerau_levenshtein(said, word)).filter(|&slips| slips <= most)
        };
        let distance = |unit: &Found| {
            let own = words(unit.name());
            let of_word = |said: &String| own.iter().filter_map(|word| slips(said, word)).min();
            let by_words = said.iter().map(of_word).sum::<Option<usize>>();
            Some((slips(&whole, unit.key()).or(by_words)?, own.len()))
        };
        let near =
            self.units(edition).filter(|_| whole.len() > 3).filter_map(|it| Some((distance(&it)?, it)));
        near.min_by_key(|(distance, _)| *distance).map(|(_, unit)| unit)
    }
}

/// The name in a mode's line, and its stats.
fn split_mode(line: &str) -> (&str, &str) {
    line.split_once(": ").unwrap_or((line, ""))
}

impl Found<'_> {
    /// How many datasheets its own faction has in its source. The plain unit of a shared name is the largest's.
    pub(super) fn faction_size(&self) -> usize {
        self.source.units.iter().filter(|row| row.others.first() == self.factions().first()).count()
    }
}
