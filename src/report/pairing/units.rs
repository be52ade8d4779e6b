//! For each unit: what counted, what can be switched on, what was left out, and the weapons chosen.

use super::matrix::{Fielded, Matrix, Spot};
use crate::answer::{PICKS, Topic};
use crate::notation::joined;
use crate::report::view::Table;

const COLUMNS: [&str; 5] = ["Unit", "Counted", "Can be switched on", "Not modelled †", "Weapons chosen"];
/// With fewer, a row for what they share saves nothing.
const FEWEST_TO_SHARE: usize = 3;

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut found = Vec::new();
    for item in items {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}

/// The names in each column but the last.
fn abilities<'a>(unit: &Fielded<'a>, attacks: &Matrix<'a>, replies: &Matrix<'a>) -> [Vec<&'a str>; 3] {
    let made =
        unit.row.into_iter().flat_map(|row| attacks.row(row)).flatten().map(|spot| (spot.entry, false));
    let taken =
        unit.column.into_iter().flat_map(|column| replies.column(column)).map(|spot| (spot.entry, true));
    let (mut counted, mut off) = (Vec::new(), Vec::new());
    for (entry, defends) in made.chain(taken) {
        counted
            .extend(entry.about.abilities.iter().filter(|own| own.defends == defends).map(|own| &*own.name));
        off.extend(
            entry.about.switches_off.iter().filter(|own| own.defends == defends).map(|own| &*own.name),
        );
    }
    let left_out = unit.label.not_modelled.iter().map(|name| name.trim_end_matches('.')).collect();
    [counted, off, left_out].map(|names| distinct(names.into_iter()))
}

/// What it does against most targets, and then what it does otherwise, against which.
fn weapons(row: &[Spot], attacks: &Matrix) -> String {
    let answered: Vec<_> = row.iter().filter(|spot| spot.entry.failure.is_none()).collect();
    let notes = answered.iter().flat_map(|spot| &spot.entry.about.notes);
    let texts = distinct(notes.filter(|note| note.topic == Topic::Weapons).map(|note| &*note.text));
    let targets = |text: &str| -> Vec<usize> {
        let having =
            answered.iter().filter(|spot| spot.entry.about.notes.iter().any(|note| note.text == text));
        having.map(|spot| spot.target).collect()
    };
    let in_short = |texts: &[&str]| {
        joined(texts.iter().map(|text| text.strip_prefix(PICKS).unwrap_or(text).trim_end_matches('.')), "; ")
    };
    let (usual, others): (Vec<&str>, Vec<&str>) =
        texts.into_iter().partition(|text| 2 * targets(text).len() > answered.len());
    let against = |some: Vec<usize>| {
        let texts: Vec<_> = others.iter().copied().filter(|text| targets(text) == some).collect();
        let names = joined(some.iter().map(|&target| &attacks.targets[target].heading.name), ", ");
        format!("Against {names}: {}.", in_short(&texts))
    };
    let but = if others.is_empty() && usual.iter().all(|text| targets(text).len() == answered.len()) {
        ""
    } else {
        "Mostly "
    };
    let usual = (!usual.is_empty()).then(|| format!("{but}{}.", in_short(&usual)));
    let exceptions = distinct(others.iter().map(|text| targets(text))).into_iter().map(against);
    joined(usual.into_iter().chain(exceptions), " ")
}

fn weapons_by_phase(unit: &Fielded, attacks: &Matrix) -> String {
    let phases = unit.row.into_iter().flat_map(|row| attacks.row(row)).zip(&attacks.phases);
    let chosen =
        phases.map(|(row, phase)| (phase, weapons(row, attacks))).filter(|(_, text)| !text.is_empty());
    joined(chosen.map(|(phase, text)| format!("In {phase}: {text}")), "\n")
}

/// Without the rows and columns that would be empty.
pub(super) fn table(side: &str, units: &[Fielded], attacks: &Matrix, replies: &Matrix) -> Option<Table> {
    let mut names: Vec<_> = units.iter().map(|unit| abilities(unit, attacks, replies)).collect();
    let mut rows = Vec::new();
    if names.len() >= FEWEST_TO_SHARE {
        let mut row = vec!["Every unit".to_owned()];
        for column in 0..3 {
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
