//! Names as other programs write them.

use std::collections::{HashMap, HashSet};

use crate::error::printable;
use crate::systems::{Name, fold};

pub(super) fn name_or(name: &str, otherwise: &str) -> Name {
    Name::new(&printable(if name.trim().is_empty() { otherwise } else { name }))
}

/// A name between spaces and without plurals, so that whole words can be looked for in it.
pub(super) fn stem(name: &str) -> String {
    let words =
        fold(name).split(' ').map(|word| word.trim_end_matches(['s', 'z']).to_owned()).collect::<Vec<_>>();
    format!(" {} ", words.join(" "))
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
