//! One army against another, with a row and a column for every unit.

use super::answers::Legend;
use super::entry::{Answered, Entry};
use super::ranking::best_answers;
use super::view::{Cell, Grid, Row, Section};

/// As many as fit across a printed page.
const MOST_COLUMNS: usize = 15;

/// The `reverse` grids say what threatens ours, unless this section `answers_back` to the one before it.
pub(super) fn section(
    [ours, theirs]: &[String; 2],
    [grids, reverse]: [&[Answered]; 2],
    answers_back: bool,
    legend: &Legend,
) -> Section {
    let title = format!("{ours} vs {theirs}");
    let threats = |to: &str, grids| best_answers(format!("What threatens each unit of {to}"), "Unit", grids);
    let best = if answers_back {
        threats(theirs, grids)
    } else {
        best_answers(format!("Best answers from {ours}"), "Target", grids)
    };
    Section {
        grids: grids.iter().flat_map(|grid| pages(grid, &title, legend)).collect(),
        rankings: best.into_iter().chain(threats(ours, reverse)).collect(),
        title,
    }
}

/// In even parts, each narrow enough for a page.
fn pages(answered: &Answered, sides: &str, legend: &Legend) -> Vec<Grid> {
    let (columns, first) = (answered.grid.columns, &answered.entries[0]);
    let parts = columns.div_ceil(MOST_COLUMNS);
    let page = |part: usize| {
        let range = part * columns / parts..(part + 1) * columns / parts;
        let cells = |row: &[Entry]| {
            row[range.clone()].iter().map(|entry| entry.summary.cell.clone()).collect::<Vec<Cell>>()
        };
        let phase = answered.grid.phase.map(|phase| format!(": {phase}")).unwrap_or_default();
        let of = if parts > 1 { format!(" ({} of {parts})", part + 1) } else { String::new() };
        Grid {
            title: format!("{sides}{phase}{of}"),
            situation: first.about.situation.clone(),
            legend: legend.cell,
            shades: legend.shades,
            targets: range.clone().map(|column| answered.target(column)).collect(),
            rows: answered
                .rows()
                .map(|row| Row { attacker: row[0].about.attacker.clone(), cells: cells(row) })
                .collect(),
        }
    };
    (0..parts).map(page).collect()
}
