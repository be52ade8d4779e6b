//! One row of a datasheet: a name, six columns, and perhaps a count and keywords.

use super::cell::{COLUMNS, count, is_blank, is_distance, is_margin, is_value};
use super::columns::{model_columns, weapon_columns};
use super::keywords::{is_keywords, separated, split_name};
use crate::error::Result;
use crate::notation::brackets::Bracketed;
use crate::notation::lex::{is_any, is_space, number, through, whole};
use crate::notation::scan::{name, split_at_char, split_once};
use crate::notation::wh40k::profile::{Profile, split_bare_count, split_count};
use crate::notation::wh40k::{Place, checked_count, read_effects};
use crate::notation::{Cursor, Notes};
use crate::systems::Name;
use crate::systems::wh40k::Phase;

/// Marks the profiles of one weapon, which are named `Weapon - mode`.
const ARROWS: [char; 4] = ['➤', '►', '▶', '➢'];

#[derive(Default)]
pub(crate) struct Row<'a> {
    /// What is before the columns, cut at tabs, bars, brackets and counts.
    pub(super) label: Vec<&'a str>,
    pub(super) columns: [&'a str; COLUMNS],
    /// What follows the columns: a model's invulnerable save, or a weapon's keywords.
    pub(super) rest: Vec<&'a str>,
    /// Keywords in brackets, or on lines of their own.
    pub(super) lists: Vec<&'a str>,
    pub(super) counts: Vec<(i64, &'a str)>,
    pub(super) is_mode: bool,
}

/// The words of `text`, with `D6 + 1` as one.
fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    for word in split_at_char(text, is_margin).into_iter().filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(last) if word == "+" || last.ends_with(" +") => *last = through(text, last, word),
            _ => words.push(word),
        }
    }
    words
}

pub(super) fn fits(columns: &[&str]) -> bool {
    is_distance(columns[0]) && columns[1..].iter().all(|column| is_value(column))
}

impl<'a> Row<'a> {
    /// `None` if `text` does not have the shape of a row.
    pub fn cut(text: &'a str) -> Option<Self> {
        if split_once(text, '@').is_some() || text.matches(is_margin).count() < COLUMNS - 1 {
            return None;
        }
        let parts = Bracketed::of(text).ok()?;
        let words: Vec<_> = parts.plain.iter().flat_map(|stretch| words(stretch)).collect();
        // A name may end in a number or a dash, so a column that is marked as a distance is trusted first.
        let is_marked = |columns: &[&str]| fits(columns) && !is_value(columns[0]);
        let windows = || words.windows(COLUMNS);
        let columns = windows().find(|columns| is_marked(columns)).or_else(|| windows().find(|c| fits(c)))?;
        let mut row = Self { columns: columns.try_into().ok()?, lists: parts.lists, ..Self::default() };
        let before = &words[..words.partition_point(|word| word.as_ptr() < columns[0].as_ptr())];
        row.label = row.cells(text, before);
        row.rest = row.cells(text, &words[before.len() + COLUMNS..]);
        Some(row)
    }

    /// Takes in a line of text above the columns, and gives what is left of it outside brackets.
    pub(super) fn absorb(&mut self, text: &'a str) -> Vec<&'a str> {
        let Ok(parts) = Bracketed::of(text) else { return vec![text] };
        self.lists.extend(parts.lists);
        self.cells(text, &parts.plain.iter().flat_map(|stretch| words(stretch)).collect::<Vec<_>>())
    }

    /// Joins the `words` of `text` that only spaces part, and takes out counts and arrows.
    fn cells(&mut self, text: &'a str, words: &[&'a str]) -> Vec<&'a str> {
        let mut cells: Vec<&str> = Vec::new();
        for &word in words {
            self.is_mode |= word.starts_with(ARROWS);
            let word = word.trim_start_matches(ARROWS);
            let (start, end) = word.split_at(word.rfind('(').unwrap_or(0));
            self.counts.extend(count(end).map(|count| (count, end)));
            let word = if count(end).is_some() { start } else { word };
            let adjoins = |last: &str| {
                let gap = &through(text, last, &word[..0])[last.len()..];
                gap.chars().all(|c| is_space(c) && c != '\t')
            };
            match cells.last_mut() {
                _ if word.is_empty() => {}
                Some(last) if adjoins(last) => *last = through(text, last, word),
                _ => cells.push(word),
            }
        }
        cells.into_iter().map(without_bold).collect()
    }

    /// Takes the `5` of `5 Rifles` or `5 x Rifle` from the name.
    pub(super) fn take_leading_count(&mut self) {
        let Some(first) = self.label.first_mut() else { return };
        let (count, name) = split_count(first);
        if let Some((count, name)) = count.map(|count| (count, name)).or_else(|| split_bare_count(first)) {
            self.counts.push((count, first));
            self.is_mode |= name.starts_with(ARROWS);
            *first = name.trim_start_matches(ARROWS);
        }
    }

    /// The fifth column is a model's Leadership or a weapon's AP.
    pub(super) fn is_model(&self) -> bool {
        self.columns[4].ends_with('+')
            || whole(number, self.columns[4]).is_some_and(|leadership| leadership >= 7)
            || self.rest.first().is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The weapon that this row is one profile of.
    pub fn weapon_of_mode(&self) -> Option<Name> {
        let words = self.label.iter().flat_map(|cell| cell.split(is_space));
        let stem: Vec<_> = words.take_while(|word| word.is_empty() || !is_blank(word)).collect();
        self.is_mode.then(|| Name::new(&stem.join(" ")))
    }
}

fn without_bold(cell: &str) -> &str {
    cell.strip_prefix("**").and_then(|cell| cell.strip_suffix("**")).unwrap_or(cell)
}

fn named(cells: &[&str]) -> Option<Name> {
    Some(name(cells.join(" ").trim_end_matches(':'))).filter(|name| !name.key().is_empty())
}

/// The count in a row, or else the one written `before` it.
pub(crate) fn row_count(cursor: &Cursor, row: &Row, before: Option<i64>) -> Result<Option<i64>> {
    match (before, &row.counts[..]) {
        (_, []) => Ok(before),
        (None, [(count, _)]) => Ok(Some(*count)),
        (_, [.., (_, again)]) => Err(cursor.error(again, "this row has two counts").help("keep one of them")),
    }
}

pub(crate) fn read_row(cursor: &Cursor, notes: &mut Notes, row: &Row) -> Result<Profile> {
    if row.columns[3].ends_with('+') && !row.columns[2].ends_with('+') && row.columns[5].ends_with('+') {
        return Err(cursor
            .error(row.columns[2], "this row has no Save")
            .help("write `7+` before this column if the model has none"));
    }
    if row.is_model() { model_row(cursor, notes, row) } else { weapon_row(cursor, notes, row) }
}

/// A row and its count, where `before` is 1 unless a count came before it.
pub(crate) fn row_in_question(
    cursor: &Cursor,
    notes: &mut Notes,
    mut row: Row,
    before: u32,
    at: &str,
) -> Result<(Profile, u32)> {
    row.take_leading_count();
    let count = row_count(cursor, &row, Some(before.into()).filter(|&count| count != 1))?;
    Ok((read_row(cursor, notes, &row)?, checked_count(cursor, count, at)?))
}

fn model_row(cursor: &Cursor, notes: &mut Notes, row: &Row) -> Result<Profile> {
    let listed = read_effects(cursor, notes, &row.lists, Place::Model, true)?;
    let [movement, toughness, save, wounds, leadership, control] = row.columns;
    let invulnerable = match row.rest[..] {
        [] => "",
        [save] => save,
        [_, extra, ..] => {
            let error = cursor.error(extra, format!("`{extra}` is out of place"));
            return Err(error.help("a model's row is M T Sv W Ld OC, and perhaps an invulnerable save"));
        }
    };
    let columns = [movement, toughness, save, wounds, leadership, control, invulnerable];
    model_columns(cursor, notes, named(&row.label), columns, listed).map(Profile::Model)
}

fn weapon_row(cursor: &Cursor, notes: &mut Notes, row: &Row) -> Result<Profile> {
    let phase = if is_any(row.columns[0], &["Melee"]) { Phase::Melee } else { Phase::Shooting };
    let (mut name, mut lists) = (Vec::new(), [&row.lists[..], &row.rest].concat());
    for &cell in &row.label {
        if !name.is_empty() && is_keywords(cell, cursor.limits) { lists.push(cell) } else { name.push(cell) }
    }
    let mut keywords: Vec<_> = lists.iter().flat_map(|list| separated(list, cursor.limits)).collect();
    keywords.retain(|keyword| !is_blank(keyword));
    if let Some(last) = name.last_mut() {
        let (own, bare) = split_name(cursor, notes, last, phase, row.columns[2], !keywords.is_empty());
        *last = own;
        keywords.splice(0..0, bare);
    }
    let listed = read_effects(cursor, notes, &keywords, Place::Weapon, true)?;
    weapon_columns(cursor, notes, named(&name), phase, row.columns, listed).map(Profile::Weapon)
}
