//! Columns of text for a terminal.

use textwrap::core::display_width;

use crate::error::printable;

const GAP: usize = 2;
/// No column is squeezed below this to make a table fit.
const NARROWEST: usize = 12;

pub(super) fn widest<'a>(cells: impl Iterator<Item = &'a String>) -> usize {
    cells.flat_map(|cell| cell.lines()).map(display_width).max().unwrap_or(0)
}

/// Lines of at most `width`, but for single words that are longer.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.lines()
        .flat_map(|line| {
            textwrap::wrap(&printable(line), &options).into_iter().map(String::from).collect::<Vec<_>>()
        })
        .collect()
}

/// The lines of each row. The widest columns wrap until the table fits `width`.
pub(super) fn laid_out(rows: &[Vec<String>], width: usize) -> Vec<Vec<String>> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let natural: Vec<_> =
        (0..columns).map(|column| widest(rows.iter().filter_map(|row| row.get(column)))).collect();
    let fits = |cap: &usize| {
        natural.iter().map(|&own| own.min(*cap) + GAP).sum::<usize>() <= width.saturating_add(GAP)
    };
    let cap = (NARROWEST..=width.min(natural.iter().sum())).rev().find(fits).unwrap_or(NARROWEST);
    let cells: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(|cell| wrapped(cell, cap)).collect()).collect();
    let widths: Vec<_> =
        (0..columns).map(|column| widest(cells.iter().filter_map(|row| row.get(column)).flatten())).collect();
    let lines = |row: &Vec<Vec<String>>| {
        let line = |line: usize| {
            let padded = row.iter().zip(&widths).map(|(cell, width)| {
                let text = cell.get(line).map_or("", String::as_str);
                format!("{text}{}", " ".repeat(width + GAP - display_width(text)))
            });
            padded.collect::<String>().trim_end().to_owned()
        };
        (0..row.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
    };
    cells.iter().map(lines).collect()
}

/// A bar of blocks, in eighths.
pub(super) fn bar(length: f64, width: usize) -> String {
    let eighths = (length * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
