//! Like units, under one heading.

use std::collections::HashMap;

use super::marks::marks;
use crate::answer::Label;
use crate::notation::joined;
use crate::report::view::Heading;

/// Units that have one name but for their numbers, and that nothing on the sheet tells apart.
pub(super) struct Group {
    pub heading: Heading,
    /// Their places among the labels.
    pub members: Vec<usize>,
}

fn is_number(word: &str) -> bool {
    word.trim_matches(['(', ')', '#']).parse::<u32>().is_ok()
}

pub(super) fn stem(name: &str) -> String {
    joined(name.split(' ').filter(|word| !is_number(word)), " ")
}

/// A grid says once what switches all of an army has.
pub(super) fn shared_switches<'a>(labels: &[&'a Label]) -> Option<&'a str> {
    let ending = |label: &&'a Label| label.switched.as_ref().map(|it| &*it.ending);
    let first = ending(labels.get(1)?);
    first.filter(|_| labels.iter().all(|label| ending(label) == first))
}

/// In the order first met. `is_alike` takes two places among the `labels`.
pub(super) fn groups(labels: &[&Label], is_alike: impl Fn(usize, usize) -> bool) -> Vec<Group> {
    let (mut lookalikes, mut found) = (HashMap::<_, Vec<usize>>::new(), Vec::<Vec<usize>>::new());
    let are_shared = shared_switches(labels).is_some();
    let name = |place: usize| match &labels[place].switched {
        Some(switched) if are_shared => &switched.name,
        _ => &labels[place].name,
    };
    let mut namesakes = HashMap::<_, usize>::new();
    for (place, label) in labels.iter().enumerate() {
        let candidates = lookalikes
            .entry((stem(name(place)), &label.stats, &label.not_modelled, &label.left_out, marks(label)))
            .or_default();
        match candidates.iter().find(|&&group| is_alike(found[group][0], place)) {
            Some(&group) => found[group].push(place),
            None => {
                candidates.push(found.len());
                found.push(vec![place]);
                *namesakes.entry(stem(name(place))).or_default() += 1;
            }
        }
    }
    let group = |members: Vec<usize>| {
        let first = labels[members[0]];
        let (count, stem) = (members.len(), stem(name(members[0])));
        let name = match namesakes[&stem] {
            _ if count == 1 => name(members[0]).clone(),
            1 => format!("{count} x {stem}"),
            _ => {
                let numbers = members.iter().map(|&member| number(name(member)));
                format!("{count} x {stem} ({})", joined(numbers, ", "))
            }
        };
        let (stats, not_modelled) = (first.stats.clone(), first.not_modelled.clone());
        let (left_out, marks) = (first.left_out.clone(), marks(first));
        Group { heading: Heading { name, stats, count, not_modelled, left_out, marks }, members }
    };
    found.into_iter().map(group).collect()
}

/// The first of its name has none, in some lists.
fn number(name: &str) -> &str {
    name.split(' ').find(|word| is_number(word)).map_or("1", |word| word.trim_matches(['(', ')', '#']))
}
