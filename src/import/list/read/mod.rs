//! Reads a text list. The formats differ in little but punctuation, so one reader takes them all.

mod attach;
mod body;
mod format;
mod header;
mod items;
mod kind;
mod models;
mod paste;
mod phrase;
mod several;
mod stamps;
#[cfg(test)]
mod tests;
mod words;

use super::listed::{Listed, Note};
use crate::error::{Limits, Result, beyond};
use crate::notation::wh40k::is_model_or_weapon;
use crate::systems::wh40k::Edition;
use kind::{Kind, UnitLine};
use paste::{Bullet, Line};
pub use several::split_lists;
use words::Label;

/// A list of 2,000 points has a few hundred.
const MOST_LINES: usize = 20_000;

struct Row<'a> {
    line: &'a Line,
    kind: Kind<'a>,
}

impl<'a> Row<'a> {
    fn priced(&self) -> Option<UnitLine<'a>> {
        if let Kind::Priced(unit) = self.kind { Some(unit) } else { None }
    }

    /// WarOrgan makes up a heading for each attached unit, in capitalised words.
    fn is_own_heading(&self, next: &Row) -> bool {
        let text = &self.line.text;
        let is_capitalised =
            text.split(' ').all(|word| word.len() <= 3 || word.starts_with(char::is_uppercase));
        self.kind == Kind::Plain && next.priced().is_some() && is_capitalised && !phrase::is_sentence(text)
    }
}

/// `None` if the text is no list.
pub(crate) fn read(text: &str, limits: &Limits) -> Result<Option<Listed>> {
    // Stats show that it is a file of ours, even if its `unit` lines were forgotten.
    let has_stats = |line: &str| {
        line.split_once(" vs ").is_some_and(|(attack, _)| is_model_or_weapon(attack, limits))
            || is_model_or_weapon(line, limits)
    };
    if !text.contains(['(', '[']) || text.lines().any(has_stats) {
        return Ok(None);
    }
    let lines = paste::lines(text, MOST_LINES + 1);
    let mut rows: Vec<_> = lines.iter().map(|line| Row { line, kind: kind::kind(line) }).collect();
    find_units_in_headings(&mut rows);
    if lines.iter().any(has_our_words) && !has_unit_of_a_list(&rows) {
        return Ok(None);
    }
    let mut list = Listed::default();
    let (header, body) = rows.split_at(header::length(&rows));
    header::read(header, &mut list);
    body::read(body, &mut list);
    if list.units.is_empty() {
        return Ok(None);
    }
    beyond("lines in a text list", lines.len() as u64, MOST_LINES as u64)?;
    let names_every_weapon = format::names_every_weapon(&rows);
    list.units.iter_mut().for_each(|unit| unit.names_every_weapon = names_every_weapon);
    if list.edition.is_none()
        && (list.detachments.len() > 1 || list.units.iter().any(|unit| unit.leads.is_some()))
    {
        list.edition = Some(Edition::Eleventh);
    }
    list.second_list = several::starts(&rows).first().map(|&second| rows[second].line.number);
    note_total(&mut list);
    note_remarks(&mut list);
    Ok(Some(list))
}

/// A chat's `## Mist Guard (90 points)` is a unit if wargear follows it.
fn find_units_in_headings(rows: &mut [Row]) {
    for index in 1..rows.len() {
        let (line, next) = (rows[index - 1].line, &rows[index]);
        let has_items =
            next.line.bullet != Bullet::None && matches!(next.kind, Kind::Item | Kind::Labelled(..));
        if has_items && rows[index - 1].kind == Kind::Section && line.text.starts_with('#') {
            let unit = kind::unit_line(line.text.trim_start_matches(['#', ' ']));
            if let Some(unit) = unit.filter(|unit| !words::is_section(unit.name)) {
                rows[index - 1].kind = Kind::Priced(unit);
            }
        }
    }
}

fn has_our_words(line: &Line) -> bool {
    let mut words = line.text.split(' ').map(|word| word.trim_end_matches(['.', ':']).to_lowercase());
    words.next().is_some_and(|first| ["unit", "include", "title", "amend"].contains(&&*first))
        || words.any(|word| word == "vs" || word == "versus")
}

/// A title or a remark may well say `vs`, but no file of ours has such a unit.
fn has_unit_of_a_list(rows: &[Row]) -> bool {
    let is_of_a_list = |row: &Row| match row.kind {
        Kind::Item => row.line.bullet != Bullet::None,
        Kind::Labelled(label, _) => matches!(label, Label::Enhancement | Label::Role | Label::Weapons),
        _ => false,
    };
    rows.windows(2).any(|pair| {
        pair[0].priced().is_some()
            && is_of_a_list(&pair[1])
            && !pair.iter().any(|row| has_our_words(row.line))
    })
}

fn note_total(list: &mut Listed) {
    let sum: u64 = list.units.iter().map(|unit| u64::from(unit.points)).sum();
    if let Some(stated) = list.stated_points.filter(|&stated| u64::from(stated) != sum) {
        let message = format!("the list says {stated} points, but its units add up to {sum}");
        list.notes.push(Note { line: None, message });
    }
}

fn note_remarks(list: &mut Listed) {
    const SHOWN: usize = 10;
    list.remarks.sort_unstable();
    list.remarks.dedup();
    let lines: Vec<_> = list.remarks.iter().take(SHOWN).map(usize::to_string).collect();
    let more = if list.remarks.len() > SHOWN { ", …" } else { "" };
    let message = match list.remarks.len() {
        0 => return,
        1 => format!("a remark was passed over (line {})", lines[0]),
        count => format!("{count} remarks were passed over (lines {}{more})", lines.join(", ")),
    };
    list.notes.push(Note { line: None, message });
}
