//! Which detachments a list names. Commas and `and` stand between their names, and in some of them too.

use crate::error::nearest;
use crate::import::remarks::Remarks;
use crate::import::store::{Detachment, words};

/// No name has more commas and `and`s.
const MOST_PARTS: usize = 5;

/// Those that none of the `known` ones match are left out, with a warning.
pub(super) fn find<'a>(
    listed: &[String],
    known: &[&'a Detachment],
    remarks: &mut Remarks,
) -> Vec<&'a Detachment> {
    let mut parts = Vec::new();
    for (place, name) in listed.iter().enumerate() {
        parts.extend(name.split(" and ").flat_map(|part| part.split(" & ")).map(|part| (place, part)));
    }
    let keys: Vec<_> = known.iter().map(|detachment| key(&detachment.name)).collect();
    // A chapter may have an empty copy of its parent's.
    let named = |parts: &[(usize, &str)]| {
        let wanted: String = parts.iter().map(|(_, part)| key(part)).collect();
        let namesakes = known.iter().zip(&keys).filter(|(_, key)| **key == wanted);
        namesakes.map(|(detachment, _)| *detachment).min_by_key(|detachment| detachment.rules.is_empty())
    };
    let (mut found, mut unknown) = (Vec::<&Detachment>::new(), vec![Vec::new(); listed.len()]);
    let mut rest = &parts[..];
    while let [(place, first), ..] = rest {
        let longest =
            (1..=rest.len().min(MOST_PARTS)).rev().find_map(|length| Some((length, named(&rest[..length])?)));
        match longest {
            Some((_, detachment)) if found.contains(&detachment) => {}
            Some((_, detachment)) => found.push(detachment),
            None => unknown[*place].push(*first),
        }
        rest = &rest[longest.map_or(1, |(length, _)| length)..];
    }
    for name in unknown.iter().filter(|parts| !parts.is_empty()).map(|parts| parts.join(" and ")) {
        let close = nearest(&name, known.iter().map(|detachment| &detachment.name));
        let close = close.map_or(String::new(), |(close, _)| format!("; the nearest is `{close}`"));
        remarks.leave_out(&format!("the detachment `{name}`"), &format!("no source has it{close}"));
    }
    found
}

/// Without a tag in brackets, and without the words that lists add or drop.
fn key(name: &str) -> String {
    let mut words = words(name.split('(').next().unwrap_or(name));
    words.retain(|word| !["the", "and", "detachment"].contains(&word.as_str()));
    words.concat()
}
