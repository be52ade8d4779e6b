//! A line of a unit that is one model or weapon, typed or pasted.

use super::profile::{Profile, is_profile, split_any_count, split_bare_count};
use crate::error::{Limits, Result};
use crate::notation::Reader;
use crate::notation::english::wh40k::paste::Row;
use crate::notation::scan::split_comment;

/// Whether a line would be read as a model or a weapon, if it were in a unit.
pub(crate) fn is_model_or_weapon(line: &str, limits: &Limits) -> bool {
    let read = |reader: &mut Reader, text: &str| reader.row_or_profile(reader.counted(text).1);
    Reader::read(split_comment(line).0, limits, read).is_ok()
}

impl Reader<'_> {
    /// A line's count, which needs no `x` before a pasted row, and the rest.
    pub(super) fn counted<'a>(&self, text: &'a str) -> (Option<i64>, &'a str) {
        match (split_any_count(text, self.limits), split_bare_count(text)) {
            ((None, _), Some((count, rest))) if Row::cut(self, rest).is_some() => (Some(count), rest),
            (counted, _) => counted,
        }
    }

    pub(super) fn row_or_profile(&mut self, text: &str) -> Result<Profile> {
        match Row::cut(self, text) {
            Some(row) => self.row(&row),
            None if is_profile(text, self.limits) => self.profile(text, true),
            None => {
                self.brackets(text)?;
                Err(self.error(text, "this line is not a model, a weapon or a question").help(
                    "write `5x T4 Sv3+ W2` or `5x Rifle: 2 @ BS3+ S4 AP-1 D1`, paste a whole row from a datasheet, or delete the line",
                ))
            }
        }
    }
}
