//! For each unit: what counted, what can be switched on, what was left out, and the weapons chosen.

use super::matrix::{Entry, Matrix, SideUnit, phase_name};
use crate::answer::{Counted, SwitchOff, Topic};
use crate::notation::joined;
use crate::report::view::Table;

const COLUMNS: [&str; 6] =
    ["Unit", "Counted", "Can be switched on", "Not modelled †", "To check", "Weapons chosen"];
/// With fewer, a row for what they share saves nothing.
const FEWEST_TO_SHARE: usize = 3;

pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut found = Vec::new();
    for item in items {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}

/// The names in each column but the last.
fn abilities(unit: &SideUnit, attacks: &Matrix, replies: &Matrix) -> [Vec<String>; 4] {
    let made =
        unit.row.into_iter().flat_map(|row| attacks.row(row)).flatten().map(|entry| (entry.digest, false));
    let taken =
        unit.column.into_iter().flat_map(|column| replies.column(column)).map(|entry| (entry.digest, true));
    let (mut counted, mut off) = (Vec::new(), Vec::new());
    for (digest, defends) in made.chain(taken) {
        counted
            .extend(digest.about.abilities.iter().filter(|own| own.defends == defends).map(Counted::tagged));
        off.extend(
            digest.about.switches_off.iter().filter(|own| own.defends == defends).map(SwitchOff::tagged),
        );
    }
    let missing = unit.label.not_modelled.iter().map(|name| name.trim_end_matches('.').into()).collect();
    let mut to_check = Vec::from_iter(unit.label.left_out.iter().map(|name| format!("{name} (left out)")));
    to_check.extend(unit.label.unknown.iter().map(|name| format!("{name} (not known)")));
    to_check.extend(unit.label.out_of_date.iter().map(|reason| format!("out of date ({reason})")));
    [counted, off, missing, to_check].map(|names| distinct(names.into_iter()))
}

/// What it does against most targets, and then what it does otherwise, against which.
fn weapons(row: &[Entry], attacks: &Matrix) -> String {
    let answered: Vec<_> = row.iter().filter(|entry| entry.digest.failure.is_none()).collect();
    // Each thing that is said of its weapons, with the targets that it is said of.
    let mut said: Vec<(&str, Vec<usize>)> = Vec::new();
    for entry in &answered {
        for note in entry.digest.about.notes.iter().filter(|note| note.topic == Topic::Weapons) {
            let text = note.picked.as_deref().unwrap_or(&note.text).trim_end_matches('.');
            match said.iter_mut().find(|(known, _)| *known == text) {
                Some((_, targets)) if targets.last() == Some(&entry.target) => {}
                Some((_, targets)) => targets.push(entry.target),
                None => said.push((text, vec![entry.target])),
            }
        }
    }
    let is_always = said.iter().all(|(_, targets)| targets.len() == answered.len());
    let (usual, others): (Vec<_>, Vec<_>) =
        said.iter().partition(|(_, targets)| 2 * targets.len() > answered.len());
    let mut sentences = Vec::new();
    if !usual.is_empty() {
        let texts = joined(usual.iter().map(|(text, _)| text), "; ");
        sentences.push(format!("{}{texts}.", if is_always { "" } else { "Mostly " }));
    }
    for some in distinct(others.iter().map(|(_, targets)| targets)) {
        let texts = others.iter().filter(|(_, targets)| targets == some).map(|(text, _)| text);
        let names = joined(some.iter().map(|&target| &attacks.targets[target].heading.name), ", ");
        sentences.push(format!("Against {names}: {}.", joined(texts, "; ")));
    }
    sentences.join(" ")
}

fn weapons_by_phase(unit: &SideUnit, attacks: &Matrix) -> String {
    let phases = unit.row.into_iter().flat_map(|row| attacks.row(row)).zip(&attacks.phases);
    let chosen = phases
        .map(|(row, phase)| (phase_name(*phase), weapons(row, attacks)))
        .filter(|(_, text)| !text.is_empty());
    joined(chosen.map(|(phase, text)| format!("In {phase}: {text}")), "\n")
}

/// Without the rows and columns that would be empty.
pub(super) fn table(side: &str, units: &[SideUnit], attacks: &Matrix, replies: &Matrix) -> Option<Table> {
    let mut names: Vec<_> = units.iter().map(|unit| abilities(unit, attacks, replies)).collect();
    let mut rows = Vec::new();
    if names.len() >= FEWEST_TO_SHARE {
        let mut row = vec!["Every unit".to_owned()];
        for column in 0..names[0].len() {
            let mut shared = names[0][column].clone();
            shared.retain(|name| names.iter().all(|own| own[column].contains(name)));
            names.iter_mut().for_each(|own| own[column].retain(|name| !shared.contains(name)));
            row.push(joined(shared, ", "));
        }
        rows.push([row, vec![String::new()]].concat());
    }
    for (unit, names) in units.iter().zip(names) {
        let cells =
            names.map(|names| joined(names, ", ")).into_iter().chain([weapons_by_phase(unit, attacks)]);
        rows.push([unit.heading.name.clone()].into_iter().chain(cells).collect());
    }
    rows.retain(|row| row[1..].iter().any(|cell| !cell.is_empty()));
    let used: Vec<_> = (0..COLUMNS.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let rows: Vec<_> = rows.iter().map(|row| used.iter().map(|&at| row[at].clone()).collect()).collect();
    let columns: Vec<_> = used.iter().map(|&at| COLUMNS[at]).collect();
    (!rows.is_empty()).then(|| Table::new(format!("What the figures take in: {side}"), &columns, rows))
}
