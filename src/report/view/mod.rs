//! What a report shows, whatever its system or format. This is the context that templates get, so
//! `docs/reports.md` lists every field and none may be renamed.

mod pairing;

use serde::Serialize;

use crate::answer::Label;
pub(super) use pairing::{Board, Brief, Heading, Line, Pairing, Pick, Picks, Tile};

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Sheet {
    /// With the names of armies as they are written.
    pub title: String,
    /// The same, with a roster's faction in place of a default name.
    pub heading: String,
    /// The game and edition.
    pub rules: String,
    pub pairings: Vec<Pairing>,
    /// The same answers, for a user's template: every unit has a row and a column of its own.
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub sections: Vec<Section>,
    /// Those of a sheet that answers no question.
    pub tables: Vec<Table>,
    /// A line for each question that was asked singly, if there are several.
    pub overview: Option<Table>,
    pub sweeps: Vec<Comparison>,
    pub comparisons: Vec<Comparison>,
    pub details: Vec<Detail>,
    pub notes: Vec<Notes>,
    /// Those of the `notes` that the pairings do not give by unit.
    pub footnotes: Vec<Notes>,
    /// Each that is off and would change some answer, as `with` takes it.
    pub switches_off: Vec<String>,
}

/// One army against another.
#[derive(Serialize)]
pub(super) struct Section {
    pub title: String,
    pub grids: Vec<Grid>,
    pub rankings: Vec<Table>,
}

/// As many of a grid's columns as fit across a page.
#[derive(Serialize)]
pub(super) struct Grid {
    pub title: String,
    pub situation: String,
    pub legend: &'static str,
    /// What each shade stands for.
    pub shades: [&'static str; 5],
    pub targets: Vec<Label>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub attacker: Label,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Cell {
    pub headline: String,
    pub mean: String,
    pub floor: String,
    /// The floor for a narrow column.
    pub short_floor: String,
    /// From 0 for the worst for the attacker, to 4.
    pub shade: usize,
    /// The `id` of its detail.
    pub link: Option<String>,
    /// Why it has no answer.
    pub error: Option<String>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Table {
    pub title: String,
    pub columns: Vec<String>,
    /// A cell may have several lines.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: impl Into<String>, columns: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { title: title.into(), columns: columns.iter().map(|&column| column.into()).collect(), rows }
    }
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Fact {
    pub label: String,
    pub value: String,
}

pub(super) fn fact(label: impl Into<String>, value: impl Into<String>) -> Fact {
    Fact { label: label.into(), value: value.into() }
}

/// Several attackers against one target, or one against several, best first.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Comparison {
    pub table: Table,
    pub plot: Plot,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Detail {
    pub id: String,
    pub title: String,
    /// What to do, if the question ends in a decision.
    pub advice: Option<String>,
    /// How the question was read.
    pub reading: Vec<Fact>,
    pub facts: Vec<Fact>,
    pub tables: Vec<Table>,
    pub plots: Vec<Plot>,
    pub notes: Vec<String>,
    /// Those of the `notes` that say what it takes for granted.
    pub assumptions: Vec<String>,
    /// A table that may be too long to keep on the same page.
    pub appendix: Option<Table>,
}

/// Numbers to draw: a bar for each row, and a chart for each series.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Plot {
    pub table: Table,
    pub charts: Vec<Chart>,
    pub series: Vec<Series>,
    pub layout: Layout,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", content = "title", rename_all = "snake_case")]
pub(super) enum Layout {
    Upright,
    Sideways,
    /// One chart with this title, which has a row of shaded cells for each series.
    Shaded(String),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Series {
    pub title: String,
    pub bars: Vec<Bar>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Bar {
    pub label: String,
    pub text: String,
    /// From 0 to 1. It places pixels and nothing else.
    pub length: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Chart {
    pub title: String,
    pub alt: String,
    pub svg: String,
    /// Where it is saved, in Markdown.
    pub file: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Notes {
    pub title: &'static str,
    pub items: Vec<String>,
}
