//! The lines of a unit, with a pasted datasheet sorted into rows and the rest.

use super::extra::{Extra, apply_extra};
use super::row::Row;
use crate::error::{Diagnostic, Limits, Span};
use crate::notation::wh40k::ReadAbility;
use crate::notation::{Noted, Notes, read_line};
use crate::systems::wh40k::Unit;

#[derive(Default)]
pub(crate) struct Sheet<'a> {
    /// Each has its row, unless it can be read by itself.
    pub lines: Vec<(&'a Span, Option<Row<'a>>)>,
    pub(super) extras: Vec<(&'a Span, Extra<'a>)>,
    /// The first heading that only a whole datasheet has.
    pub(super) whole: Option<&'a Span>,
}

impl Sheet<'_> {
    /// Gives `unit`, which has its rows by now, what the datasheet says of all of it.
    /// It returns how the abilities were read.
    pub fn complete(&self, unit: &mut Unit, limits: &Limits) -> Noted<Vec<ReadAbility>> {
        let (mut abilities, mut notes) = (Vec::new(), Notes::default());
        for (line, extra) in &self.extras {
            let read = read_line(line, limits, |cursor, notes, _| apply_extra(cursor, notes, extra, unit));
            abilities.extend(notes.keep_or_fail(read).flatten());
        }
        // A datasheet lists every weapon that a unit could take, and counts nothing.
        if let Some(row) = self.whole.and_then(|_| self.first_uncounted()) {
            let hint = Diagnostic::note(
                "a row without a count is read as one model or one weapon, and every weapon attacks",
            );
            let help = "put a count such as `5x` before each name, and delete the weapons that the unit does not carry";
            notes.warnings.push(hint.with_help(help).or_at(row));
        }
        (abilities, notes)
    }

    /// The first of the models' rows if none of them has a count, or else of the weapons'.
    fn first_uncounted(&self) -> Option<&Span> {
        let rows = self.lines.iter().filter_map(|(line, row)| Some((*line, row.as_ref()?)));
        let (models, weapons): (Vec<_>, Vec<_>) = rows.partition(|(_, row)| row.is_model());
        let uncounted =
            [models, weapons].into_iter().filter(|rows| rows.iter().all(|(_, row)| row.counts.is_empty()));
        uncounted.flatten().map(|(line, _)| line).next()
    }
}
