//! A line of a unit that is one model or weapon, typed or pasted.

use super::profile::{Profile, is_profile, read_profile, split_any_count, split_bare_count};
use crate::error::{Limits, Result};
use crate::notation::brackets::split_brackets;
use crate::notation::english::wh40k::paste::{Row, read_row};
use crate::notation::scan::split_comment;
use crate::notation::{Cursor, Notes, read_alone};

/// Whether a line would be read as a model or a weapon, if it were in a unit.
pub(crate) fn is_model_or_weapon(line: &str, limits: &Limits) -> bool {
    let read = |cursor: &Cursor, notes: &mut Notes, text: &str| {
        row_or_profile(cursor, notes, split_line_count(text, cursor.limits).1)
    };
    read_alone(split_comment(line).0, limits, read).is_ok()
}

/// A line's count, which needs no `x` before a pasted row, and the rest.
pub(super) fn split_line_count<'a>(text: &'a str, limits: &Limits) -> (Option<i64>, &'a str) {
    match (split_any_count(text, limits), split_bare_count(text)) {
        ((None, _), Some((count, rest))) if Row::cut(rest).is_some() => (Some(count), rest),
        (counted, _) => counted,
    }
}

pub(super) fn row_or_profile(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Profile> {
    match Row::cut(text) {
        Some(row) => read_row(cursor, notes, &row),
        None if is_profile(text, cursor.limits) => read_profile(cursor, notes, text, true),
        None => {
            split_brackets(cursor, text)?;
            Err(cursor.error(text, "this line is not a model, a weapon or a question").help(
                "write `5x T4 Sv3+ W2` or `5x Rifle: 2 @ BS3+ S4 AP-1 D1`, paste a whole row from a datasheet, or delete the line",
            ))
        }
    }
}
