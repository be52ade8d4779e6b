//! Every attacker against every target.

use std::collections::{BTreeSet, HashMap};

use textwrap::core::display_width;

use super::marks;
use super::matrix::{Entry, Matrix, phase_name, ranked};
use crate::notation::figure::{amount, decimal};
use crate::notation::joined;
use crate::report::answers::{Key, NO_ANSWER, cause};
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::view::{Cell, Grid, Heading, Row};
use crate::workbook::Forms;

/// How many letters of a heading, at 7 pt, fit across the columns of a printed page.
const LETTERS_ACROSS: usize = 156;
/// More are too narrow for their figures. Fewer would waste a page for the sake of one long word.
const MOST_COLUMNS: usize = 15;
const FEWEST_COLUMNS: usize = 8;

pub(super) fn grid(title: String, matrix: &Matrix, key: &Key, forms: &Forms) -> Grid {
    let places = |rankings: Vec<Vec<Entry>>| -> HashMap<_, _> {
        let numbered = rankings.iter().flat_map(|ranking| ranking.iter().zip(0..));
        numbered.map(|(entry, place)| (entry.digest.cell, place)).collect()
    };
    let of_row = |row| ranked(matrix.row(row).iter().flatten().copied(), |entry| &entry.digest.as_target);
    let of_column = |column| ranked(matrix.column(column), |entry| &entry.digest.as_attacker);
    let in_row = places((0..matrix.attackers.len()).map(of_row).collect());
    let in_column = places((0..matrix.targets.len()).map(of_column).collect());
    let placed = |entry: &Entry| Cell {
        place_in_row: in_row.get(&entry.digest.cell).copied(),
        place_in_column: in_column.get(&entry.digest.cell).copied(),
        phase: phase_name(matrix.phases[entry.phase]),
        question: entry.question(forms),
        ..cell(entry.digest)
    };
    let row = |attacker: usize| Row {
        attacker: matrix.attackers[attacker].heading.clone(),
        cells: matrix.row(attacker).iter().flatten().map(placed).collect(),
    };
    let targets: Vec<_> = (0..matrix.targets.len()).map(|target| target_heading(matrix, target)).collect();
    Grid {
        title: matrix.titled(title),
        phases: matrix.phases.iter().copied().map(phase_name).collect(),
        rows: (0..matrix.attackers.len()).map(row).collect(),
        parts: parts(&targets),
        targets,
        figure: key.figure,
        legend: legend(matrix, key),
        shading: key.shading,
        shades: key.shades,
    }
}

fn cell(digest: &Digest) -> Cell {
    let mut cell = Cell { link: digest.link.clone(), shade: digest.shade, ..Cell::default() };
    if let Some(error) = &digest.failure {
        let cause = String::from(cause(error));
        return Cell { figure: NO_ANSWER.into(), mean: cause.clone(), asides: vec![cause], ..cell };
    }
    if let Some(hp) = digest.get(Measure::Heals) {
        cell.figure = Measure::Heals.in_short(hp);
    } else if let Some((_, value)) = digest.chief().filter(|_| digest.has_effect()) {
        cell.figure = decimal(value, 1);
    }
    for (measure, value) in digest.asides() {
        match measure {
            Measure::AsPlayed => cell.with_options = measure.in_short(value),
            Measure::Destroyed | Measure::Kills => cell.chance = measure.in_short(value),
            _ => cell.asides.push(measure.in_short(value)),
        }
    }
    cell.mean = mean(digest).unwrap_or_else(|| cell.figure.clone());
    cell
}

/// The first of these that it has, unless it only heals.
fn mean(digest: &Digest) -> Option<String> {
    let counted = [
        (Measure::Slain, "slain"),
        (Measure::Damage, "wounds"),
        (Measure::Dealt, "dealt"),
        (Measure::DamagePerRound, "a round"),
    ];
    let (value, words) =
        counted.into_iter().find_map(|(measure, words)| Some((digest.get(measure)?, words)))?;
    digest.get(Measure::Heals).is_none().then(|| format!("{} {words}", amount(value, 1)))
}

/// With its size, for the figures to be read against.
pub(super) fn target_heading(matrix: &Matrix, target: usize) -> Heading {
    let mut heading = matrix.targets[target].heading.clone();
    if let Some(wounds) = matrix.column(target).find_map(|entry| entry.digest.target_wounds) {
        heading.stats.insert(0, format!("{wounds} wound{}", if wounds == 1 { "" } else { "s" }));
    }
    heading
}

fn parts(targets: &[Heading]) -> Vec<[usize; 2]> {
    let words = targets.iter().flat_map(|target| target.name.split([' ', '-']));
    let widest = words.map(display_width).max().unwrap_or(0);
    let count = targets.len().div_ceil((LETTERS_ACROSS / (widest + 1)).clamp(FEWEST_COLUMNS, MOST_COLUMNS));
    (0..count).map(|part| [part, part + 1].map(|edge| edge * targets.len() / count)).collect()
}

/// It explains only what the grid has.
fn legend(matrix: &Matrix, key: &Key) -> String {
    let shown: BTreeSet<_> = matrix.all().flat_map(|entry| &entry.digest.asides).collect();
    let mut sentences: Vec<_> = shown.into_iter().filter_map(|measure| measure.legend()).collect();
    let is_blank = |digest: &Digest| {
        let has_other_news = digest.get(Measure::Heals).is_some() || digest.asides.contains(&Measure::Dies);
        digest.failure.is_none() && !digest.has_effect() && !has_other_news
    };
    if matrix.all().any(|entry| is_blank(entry.digest)) {
        sentences.push(key.blank);
    }
    let marks = marks::legend(matrix.attackers.iter().chain(&matrix.targets).map(|member| &member.heading));
    sentences.extend(marks.iter().map(String::as_str));
    joined(sentences, " ")
}
