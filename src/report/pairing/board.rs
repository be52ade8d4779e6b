//! Every attacker against every target.

use textwrap::core::display_width;

use super::matrix::{Matrix, Spot};
use crate::notation::joined;
use crate::report::answers::Key;
use crate::report::view::{Board, Heading, Line, Tile};
use crate::workbook::Forms;

/// How many letters of a heading, at 7 pt, fit across the columns of a printed page.
const LETTERS_ACROSS: usize = 156;
/// More are too narrow for their figures. Fewer would waste a page for the sake of one long word.
const MOST_COLUMNS: usize = 15;
const FEWEST_COLUMNS: usize = 8;

pub(super) fn board(title: String, matrix: &Matrix, key: &Key, forms: &Forms) -> Board {
    let tile = |spot: &Spot| Tile {
        link: spot.entry.summary.cell.link.clone(),
        question: spot.question(forms),
        ..spot.glance().tile.clone()
    };
    let line = |attacker: usize| Line {
        unit: matrix.attackers[attacker].heading.clone(),
        tiles: matrix.row(attacker).iter().map(|phase| phase.iter().map(tile).collect()).collect(),
    };
    let targets: Vec<_> = (0..matrix.targets.len()).map(|target| target_heading(matrix, target)).collect();
    Board {
        title: matrix.titled(title),
        phases: matrix.phases.clone(),
        rows: (0..matrix.attackers.len()).map(line).collect(),
        parts: parts(&targets),
        targets,
        legend: legend(matrix, key),
        shading: key.shading,
        shades: key.shades,
    }
}

/// With its size, for the figures to be read against.
pub(super) fn target_heading(matrix: &Matrix, target: usize) -> Heading {
    let mut heading = matrix.targets[target].heading.clone();
    heading.stats.splice(0..0, matrix.column(target).find_map(|spot| spot.glance().target_size.clone()));
    heading
}

fn parts(targets: &[Heading]) -> Vec<[usize; 2]> {
    let words = targets.iter().flat_map(|target| target.name.split([' ', '-']));
    let widest = words.map(display_width).max().unwrap_or(0);
    let count = targets.len().div_ceil((LETTERS_ACROSS / (widest + 1)).clamp(FEWEST_COLUMNS, MOST_COLUMNS));
    (0..count).map(|part| [part, part + 1].map(|edge| edge * targets.len() / count)).collect()
}

/// It explains only what the board has.
fn legend(matrix: &Matrix, key: &Key) -> String {
    let is_used = |gloss: &&&str| matrix.all().any(|spot| spot.glance().glosses.contains(gloss));
    let headings = matrix.attackers.iter().chain(&matrix.targets).map(|member| &member.heading);
    let glosses = [&key.figure].into_iter().chain(key.glosses.iter().filter(is_used)).copied();
    joined(glosses.chain(marks(headings)), " ")
}

/// What the marks on some headings mean.
pub(super) fn marks<'a>(headings: impl Iterator<Item = &'a Heading> + Clone) -> Vec<&'static str> {
    let mut marks = Vec::new();
    if headings.clone().any(|heading| heading.count > 1) {
        marks.push("“2 x”: there are two alike, and the figures are for one of them.");
    }
    if headings.clone().any(|heading| heading.is_incomplete) {
        marks.push("†: it has a rule that is not modelled, so the figures leave it out. The notes name it.");
    }
    marks
}
