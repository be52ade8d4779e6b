//! What a sheet shows of two sides that meet. `docs/reports.md` lists every field, for templates.

use serde::Serialize;

use super::{Fact, Table};

/// Two sides, each against the other.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Section {
    pub title: String,
    /// In a few lines, for each side that has something to say.
    pub included: Vec<Included>,
    /// What `as played` takes for granted, if it turns anything on.
    pub assumed: String,
    /// What to point at what.
    pub briefing: Vec<Brief>,
    /// The few switches that matter most.
    pub switches: Option<Table>,
    /// The same for stratagems, by their gain for each CP.
    pub stratagems: Option<Table>,
    /// How far each unit threatens a charge.
    pub threat_ranges: Option<Table>,
    /// One for each way that was asked.
    pub grids: Vec<Grid>,
    /// For each side, what its units' figures take in and leave out.
    pub armies: Vec<Table>,
}

/// What the figures of one side include, and what they lack.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Included {
    pub side: String,
    pub facts: Vec<Fact>,
}

/// A unit, or several that are alike.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Heading {
    pub name: String,
    pub stats: Vec<String>,
    /// How many units it stands for.
    pub count: usize,
    /// The names of its rules that the figures leave out.
    pub not_modelled: Vec<String>,
    /// The same for its weapons and models.
    pub left_out: Vec<String>,
    /// The signs that stand after its name.
    pub marks: Vec<&'static str>,
}

/// A few picks for each unit of one side.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Brief {
    pub title: String,
    /// A heading for each of a row's picks.
    pub columns: Vec<&'static str>,
    pub rows: Vec<Picks>,
    pub legend: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Picks {
    pub unit: Heading,
    pub picks: Vec<Option<Pick>>,
}

/// A matchup that stands out.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Pick {
    /// The other unit in it.
    pub name: String,
    /// Empty where the column tells it.
    pub phase: String,
    /// Its chief figure, with what that counts.
    pub figure: String,
    pub reasons: Vec<String>,
    /// A line that asks about it alone.
    pub question: String,
    pub shade: usize,
}

/// Every attacker of one side against every target of the other.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Grid {
    pub title: String,
    /// A system without phases has one, with no name.
    pub phases: Vec<String>,
    pub targets: Vec<Heading>,
    pub rows: Vec<Row>,
    /// The first column of each part that fits across a page, and the one after its last.
    pub parts: Vec<[usize; 2]>,
    /// What a cell's `figure` is.
    pub figure: &'static str,
    /// What else the cells and headings have.
    pub legend: String,
    /// What the shades measure.
    pub shading: &'static str,
    pub shades: [&'static str; 5],
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Row {
    pub attacker: Heading,
    /// For each phase that it attacks in, one for each target.
    pub cells: Vec<Cell>,
}

/// One matchup in a grid. Where nothing happens, it has no `figure`.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::report) struct Cell {
    pub phase: String,
    pub figure: String,
    /// The mean of what a player counts, in words: models slain, or the wounds of a single model.
    pub mean: String,
    /// The figure with both sides as played, if that differs.
    pub with_options: String,
    /// The chance to destroy, if it is worth reading.
    pub chance: String,
    pub asides: Vec<String>,
    /// From 0 for the worst for the attacker, to 4.
    pub shade: usize,
    /// From 0 for its attacker's best use, in either phase. A fight that cannot happen has none, nor has a blank.
    pub place_in_row: Option<usize>,
    /// Likewise, from 0 for the strongest attack on its target.
    pub place_in_column: Option<usize>,
    /// The `id` of its detail.
    pub link: Option<String>,
    /// A line that asks about it alone.
    pub question: String,
}
