//! Datasheets as they are copied from an app or a web page. `docs/pasting.md` has the rules.

mod cell;
mod columns;
mod extra;
mod gather;
mod keywords;
mod row;
mod sheet;

pub(crate) use cell::continues_paste;
pub(crate) use row::Row;
pub(crate) use sheet::Sheet;
