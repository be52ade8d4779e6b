//! Names as other programs write them.

use std::collections::{HashMap, HashSet};

use crate::error::printable;
pub(super) use crate::systems::stem;
use crate::systems::{Name, fold};

pub(super) fn name_or(name: &str, otherwise: &str) -> Name {
    Name::new(&printable(if name.trim().is_empty() { otherwise } else { name }))
}

/// Those in a catalogue's name such as `Side - Faction - Library`, the narrowest first.
pub(super) fn factions(catalogue: &str) -> Vec<String> {
    let parts = catalogue.rsplit(" - ").map(str::trim);
    parts.filter(|name| !name.is_empty() && fold(name) != "library").map(Into::into).collect()
}

/// Whether it is what an app calls a list that its player has not named, such as `New Roster (2)`.
pub(super) fn is_default(name: &str) -> bool {
    const FILLER: &str = "new my unnamed untitled default roster army list force copy of \
        neue neuer meine armee liste armeeliste nouvelle nouveau ma mon armée sans nom nueva nuevo mi lista ejército";
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| FILLER.split(' ').any(|filler| filler == word))
}

/// The stem of a model's name, up to any wargear.
pub(super) fn head(name: &str) -> String {
    let mut stem = stem(name);
    if let Some(at) = stem.find(" with ") {
        stem.truncate(at + 1);
    }
    stem
}

/// The last words before any wargear say what a model is: a `Guard Captain w/ axe` is no Guard.
pub(super) fn is_a(model: &str, kind: &str) -> bool {
    stem(model) == stem(kind) || head(model).ends_with(&stem(kind))
}

/// The names in a list such as `Ivy, Joss and Kit`.
pub(super) fn listed(names: &str) -> Vec<String> {
    let names = fold(names);
    // After `with` comes a list of wargear.
    if stem(&names).contains(" with ") {
        return vec![names];
    }
    let parted = names.replace(" and ", ",");
    parted.split([',', '&', '/']).map(str::trim).filter(|name| !name.is_empty()).map(Into::into).collect()
}

/// The names, with a number after each that repeats.
pub(super) fn numbered(names: &[Name]) -> Vec<Name> {
    let mut seen = HashSet::new();
    let repeated: HashSet<_> = names.iter().map(Name::key).filter(|key| !seen.insert(*key)).collect();
    let mut next = HashMap::new();
    let unique = |name: &Name| {
        let mut unique = name.clone();
        while repeated.contains(name.key()) && seen.contains(unique.key()) {
            let number = next.entry(name.key().to_owned()).and_modify(|number| *number += 1).or_insert(1);
            unique = Name::new(&format!("{name} {number}"));
        }
        unique
    };
    names.iter().map(unique).collect()
}
