//! Like squads are numbered in the order of their list. In a new export each keeps the number that it had, so
//! that its corrections and its losses stay with it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use oddsmith::answer::Unit;

/// A name without its number.
fn stem(name: &str) -> &str {
    name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem)
}

/// What tells a unit from its namesakes: its lines, its leaders, and whom it leads.
fn features<'a>(unit: &'a Unit, army: &'a [Unit]) -> BTreeSet<&'a str> {
    let lines = unit.profile.iter().flat_map(|it| it.lines.iter().chain(&it.abilities)).map(String::as_str);
    let leaders = army.iter().filter(|it| it.leads.as_ref() == Some(&unit.name)).map(|it| stem(&it.name));
    lines.chain(leaders).chain(unit.leads.as_deref().map(stem)).collect()
}

/// The name that each of the `new` units should have.
pub fn kept_names(old: &[Unit], new: &[Unit]) -> BTreeMap<String, String> {
    // A number that is part of a real name has no first.
    let is_numbered = |unit: &&Unit| {
        stem(&unit.name) == unit.name || new.iter().any(|it| it.name == format!("{} 1", stem(&unit.name)))
    };
    let mut pairs = Vec::new();
    for unit in new.iter().filter(is_numbered) {
        for before in old.iter().filter(|it| stem(&it.name) == stem(&unit.name)) {
            let differences = features(unit, new).symmetric_difference(&features(before, old)).count();
            pairs.push((differences, Reverse(unit.name == before.name), &unit.name, &before.name));
        }
    }
    pairs.sort();
    let mut names = BTreeMap::<String, String>::new();
    for (.., name, before) in pairs {
        if !names.contains_key(name) && names.values().all(|taken| taken != before) {
            names.insert(name.clone(), before.clone());
        }
    }
    for unit in new {
        let is_free = |name: &String| names.values().all(|taken| taken != name);
        let numbered = (2..).map(|number| format!("{} {number}", stem(&unit.name)));
        if let Some(name) = [unit.name.clone()].into_iter().chain(numbered).find(is_free) {
            names.entry(unit.name.clone()).or_insert(name);
        }
    }
    names
}
