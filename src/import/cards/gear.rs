//! What the names of wargear in a card's prose stand for.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::text::{number, stems};
use crate::import::store::{Gear, StoredAbility, StoredWeapon};
use crate::notation::pattern;
use crate::systems::wh40k::Phase;

/// Of seven letters, one may be wrong.
const MISTYPED: f64 = 0.85;
/// No name has more commas and `and`s.
const MOST_PARTS: usize = 4;

pub(super) struct GearNames {
    entries: Vec<Entry>,
}

/// All that has one name: a weapon's half for each phase, and any ability that comes with it.
struct Entry {
    stems: Vec<String>,
    gear: Vec<Gear>,
}

/// What a phrase such as `2 pistols and 1 axe` names.
#[derive(Default)]
pub(super) struct Named {
    /// Once for each copy.
    pub gear: Vec<Gear>,
    pub unknown: Vec<String>,
}

impl GearNames {
    pub fn new(weapons: &[(Phase, StoredWeapon)], abilities: &[StoredAbility]) -> Self {
        let mut names = Self { entries: Vec::new() };
        for (index, (phase, weapon)) in weapons.iter().enumerate() {
            let is_namesake = |(its, other): &(Phase, StoredWeapon)| {
                its == phase && other.name.eq_ignore_ascii_case(&weapon.name)
            };
            if !weapons[..index].iter().any(is_namesake) {
                names.add(&weapon.name, Gear::Weapon(index));
            }
        }
        for (index, ability) in abilities.iter().enumerate().filter(|(_, it)| it.is_optional()) {
            names.add(&ability.name, Gear::Ability(index));
        }
        names
    }

    pub fn add(&mut self, name: &str, gear: Gear) {
        let stems = untagged(name);
        match self.entries.iter_mut().find(|entry| entry.stems == stems) {
            Some(entry) => entry.gear.push(gear),
            None => self.entries.push(Entry { stems, gear: vec![gear] }),
        }
    }

    /// `phrase` is folded.
    pub fn read(&self, phrase: &str) -> Named {
        static BETWEEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[;,.:]|\band\b"));
        let parts: Vec<_> = BETWEEN.split(phrase).map(str::trim).filter(|part| !part.is_empty()).collect();
        let (mut named, mut rest) = (Named::default(), &parts[..]);
        while let [first, ..] = rest {
            let whole = |length: usize| Some((length, self.counted(&rest[..length].join(" "), Self::exact)?));
            let longest = (1..=rest.len().min(MOST_PARTS)).rev().find_map(whole);
            match longest.or_else(|| Some((1, self.counted(first, Self::nearest)?))) {
                Some((length, gear)) => {
                    named.gear.extend(gear);
                    rest = &rest[length..];
                }
                None => {
                    named.unknown.push((*first).into());
                    rest = &rest[1..];
                }
            }
        }
        named
    }

    /// `None` unless every name in the `phrase` is known.
    pub fn read_all(&self, phrase: &str) -> Option<Vec<Gear>> {
        let Named { gear, unknown } = self.read(phrase);
        (unknown.is_empty() && !gear.is_empty()).then_some(gear)
    }

    /// A name by itself, or after its count.
    fn counted(
        &self,
        text: &str,
        find: for<'a> fn(&'a Self, &[String]) -> Option<&'a Entry>,
    ) -> Option<Vec<Gear>> {
        let (first, rest) = text.split_once(' ').unwrap_or_default();
        let count = if ["a", "an"].contains(&first) { Some(1) } else { number(first) };
        let found = count
            .and_then(|count| Some((count, find(self, &untagged(rest.trim_start_matches("additional ")))?)));
        let (count, entry) = found.or_else(|| Some((1, find(self, &untagged(text))?)))?;
        Some(entry.gear.repeat(count as usize))
    }

    fn exact(&self, stems: &[String]) -> Option<&Entry> {
        let wanted = stems.concat();
        self.entries.iter().find(|entry| entry.stems.concat() == wanted)
    }

    /// The one that differs by a slip, or else the only one whose name ends with this one.
    fn nearest(&self, stems: &[String]) -> Option<&Entry> {
        let wanted = stems.concat();
        let likeness =
            |entry: &&Entry| strsim::normalized_damerau_levenshtein(&wanted, &entry.stems.concat());
        let close = self.entries.iter().filter(|entry| entry.stems.concat().len().abs_diff(wanted.len()) < 4);
        let slip =
            close.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|it| likeness(it) >= MISTYPED);
        let longer: Vec<_> =
            self.entries.iter().filter(|it| !stems.is_empty() && it.stems.ends_with(stems)).collect();
        slip.or(if let [only] = longer[..] { Some(only) } else { None })
    }
}

/// Without a tag such as `(Aura)`, a mode or `and`.
fn untagged(name: &str) -> Vec<String> {
    let name: String = name.chars().take_while(|&c| c != '(').take(100).collect();
    stems(name.split(" - ").next().unwrap_or_default()).into_iter().filter(|word| word != "and").collect()
}
