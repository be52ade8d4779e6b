//! What a report shows, whatever its system or format. This is the context that templates get, so
//! `docs/reports.md` lists every field.

mod section;

use serde::Serialize;

pub(super) use section::{Brief, Cell, Grid, Heading, Included, Pick, Picks, Row, Section};

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Sheet {
    pub title: String,
    /// The game and edition.
    pub rules: String,
    /// A review that comes before the sections. Any other is among the details.
    pub review: Option<Detail>,
    pub sections: Vec<Section>,
    /// The tables of a sheet that answers no question.
    pub tables: Vec<Table>,
    /// A line for each question that was asked singly, if there are several.
    pub overview: Option<Table>,
    pub sweeps: Vec<Comparison>,
    pub comparisons: Vec<Comparison>,
    pub details: Vec<Detail>,
    /// They leave out what the sections and the details say themselves.
    pub notes: Vec<Notes>,
    /// Each switch that is off and would change some answer, as `with` takes it.
    pub switches_off: Vec<String>,
    /// Likewise each unchecked switch that would change some answer, or has.
    pub unchecked: Vec<String>,
    /// For charts that are saved as files. The notes have them too.
    #[serde(skip)]
    pub credits: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Table {
    pub title: String,
    pub columns: Vec<String>,
    /// A cell may have several lines.
    pub rows: Vec<Vec<String>>,
    /// For each row, if it has any, a line that asks for each cell's figure, or nothing.
    pub questions: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: impl Into<String>, columns: &[&str], rows: Vec<Vec<String>>) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self { title: title.into(), columns, rows, questions: Vec::new() }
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
    /// What the answer takes for granted.
    pub notes: Vec<String>,
    /// What its tables and plots leave out.
    pub remarks: Vec<String>,
    /// A table that may be too long to keep on the same page.
    pub appendix: Option<Table>,
    /// A plan's first table, for a program that lets the player change it.
    pub orders: Vec<Order>,
    /// The part of a plan's `advice` that says what to spend on whom.
    pub spending: String,
}

/// What a plan sends against one target.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Order {
    pub target: Party,
    pub attackers: Vec<Party>,
    /// What comes of it, in a few words.
    pub result: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Party {
    pub name: String,
    /// The name in its army of its first unit.
    pub unit: String,
    /// The stratagems, gifts and marks that the plan puts on it.
    pub bonuses: Vec<String>,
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
    /// One chart with this title, which has a line for each series.
    Lines(String),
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
    pub kind: NoteKind,
    pub title: &'static str,
    pub items: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum NoteKind {
    Unanswered,
    Situation,
    Reading,
    Policy,
    Weapons,
    Counted,
    Off,
    NotModelled,
    OutOfDate,
    Input,
    /// Its items may have web addresses. A sheet has it on its first page.
    Source,
}
