//! Which detachments a list names. Commas and `and` stand between their names, and in some of them too.

use crate::error::{Code, Diagnostic, nearest};
use crate::import::datasheet::{ArmyList, Origin};
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{CombinedFaction, Datasheets, Detachment, StoredAbility, words};

/// No name has more commas and `and`s.
const MOST_PARTS: usize = 5;

/// One whose rules no source has gets a rule of its own name, which is not modelled.
pub(super) fn find(listed: &[String], faction: &CombinedFaction, remarks: &mut Remarks) -> Vec<Detachment> {
    let mut parts = Vec::new();
    for (place, name) in listed.iter().enumerate() {
        parts.extend(name.split(" and ").flat_map(|part| part.split(" & ")).map(|part| (place, part)));
    }
    let known = faction.detachment_names();
    let keys: Vec<_> = known.iter().map(|name| key(name)).collect();
    let named = |parts: &[(usize, &str)]| {
        let wanted: String = parts.iter().map(|(_, part)| key(part)).collect();
        keys.iter().find(|key| **key == wanted)
    };
    let (mut found, mut unknown) = (Vec::new(), vec![Vec::new(); listed.len()]);
    let mut rest = &parts[..];
    while let [(place, first), ..] = rest {
        let longest =
            (1..=rest.len().min(MOST_PARTS)).rev().find_map(|length| Some((length, named(&rest[..length])?)));
        match longest {
            Some((_, key)) => push_new(&mut found, key),
            None => unknown[*place].push(*first),
        }
        rest = &rest[longest.map_or(1, |(length, _)| length)..];
    }
    let mut found: Vec<_> =
        found.into_iter().map(|wanted| faction.detachment(|name| key(name) == *wanted)).collect();
    for name in unknown.iter().filter(|parts| !parts.is_empty()).map(|parts| parts.join(" and ")) {
        let close = nearest(&name, known.iter());
        let close = close.map_or(String::new(), |(close, _)| format!("; the nearest is `{close}`"));
        remarks.warn(format!("the detachment `{name}` is left out: no source has it{close}"));
        found.push(Detachment { name, ..Detachment::default() });
    }
    for detachment in found.iter_mut().filter(|it| it.rules.is_empty()) {
        let (name, origin) = (detachment.name.clone(), Origin::DetachmentRule);
        detachment.rules.push(StoredAbility { name, origin, ..StoredAbility::default() });
    }
    found
}

/// Gives a roster the stratagems of the detachments that it has `listed`. It has its other rules already.
pub(in crate::import) fn add_stratagems(list: &mut ArmyList, listed: &[String], datasheets: &Datasheets) {
    let names = Vec::from_iter(list.faction.rsplit(" - "));
    let Ok(faction) = datasheets.faction(&names, list.edition) else { return };
    let found = find(listed, &faction, &mut Remarks::default());
    list.stratagems = found.into_iter().flat_map(|detachment| detachment.stratagems).collect();
    if let Some(source) = faction.rules_source.filter(|_| !list.stratagems.is_empty()) {
        let credit = source.note().replacen("stats", "its stratagems", 1);
        list.remarks.warnings.push(Diagnostic::note(credit).coded(Code::Source));
    }
}

/// Without a tag in brackets, and without the words that lists add or drop.
fn key(name: &str) -> String {
    let mut words = words(name.split('(').next().unwrap_or(name));
    words.retain(|word| !["the", "and", "detachment"].contains(&word.as_str()));
    words.concat()
}
