//! Datasheets as they are copied from an app or a web page. `docs/armies.md` has the rules.

mod cell;
mod columns;
mod extra;
mod gather;
mod keywords;
mod row;
mod sheet;

pub(crate) use cell::continues_paste;
pub(crate) use columns::{model_columns, weapon_columns};
pub(crate) use row::{Row, read_row, row_count, row_in_question};
pub(crate) use sheet::Sheet;
