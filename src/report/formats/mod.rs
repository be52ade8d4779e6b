//! A file for each kind of output.

mod csv;
mod escape;
mod json;
mod page;
mod text;
mod text_table;

pub(super) use csv::{csv, is_csv_report};
pub(super) use escape::{file_stem, inline, inline_with_links};
pub(super) use json::{is_json_report, json};
pub(super) use page::{fragment, page};
pub(super) use text::text;
