//! What a workbook asks.

use crate::dice::Dice;
use crate::error::{Limits, Result, Span, within};
use crate::notation::{Axes, Versus, unquote};
use crate::systems::wh40k::decide::{Decision, Goal};
use crate::systems::wh40k::{Matchup, Phase, Side, StatsSource};
use crate::systems::{Name, duel, rpg};

/// One thing to work out.
#[derive(Clone, Debug)]
pub(crate) enum Case {
    Dice(Dice),
    Attack(Matchup),
    Decision(Decision),
    Duel(duel::Duel),
    Fight(rpg::Fight),
}

/// Attackers down and targets across, a row after another.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub phase: Option<Phase>,
    pub columns: usize,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Single(Case),
    /// Between two sides with these names.
    Grids([String; 2], Vec<Grid>),
    /// A case for each combination of choices, the last changing fastest.
    Sweep(Axes, Vec<Case>),
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub line: Span,
    pub shape: Shape,
    /// What a sheet calls its two sides, if it has grids.
    pub headings: [String; 2],
    /// Words in it that mean nothing here.
    pub unknown: Vec<String>,
    /// The same armies the other way round, for a sheet to show what threatens the attackers.
    pub reverse: Vec<Grid>,
    /// Whether it is itself the reverse of the question before it.
    pub answers_back: bool,
}

/// The sources of the units in some `cases`, each once.
pub(crate) fn stats_sources<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Vec<&'a StatsSource> {
    let mut sources = Vec::new();
    let sides = cases.into_iter().flat_map(Case::matchups).flat_map(Matchup::sides);
    for source in sides.flat_map(Side::units).flat_map(|deployed| &deployed.unit.army_notes.sources) {
        if !sources.contains(&source) {
            sources.push(source);
        }
    }
    sources
}

impl Case {
    /// Those of Warhammer 40,000 that it asks about.
    pub fn matchups(&self) -> &[Matchup] {
        match self {
            Self::Attack(matchup) => std::slice::from_ref(matchup),
            Self::Decision(decision) => &decision.against,
            _ => &[],
        }
    }

    pub fn is_review(&self) -> bool {
        matches!(self, Self::Decision(Decision { goal: Goal::Review(_), .. }))
    }

    /// Whether it is a ranking or a review.
    pub fn is_of_many(&self) -> bool {
        matches!(self, Self::Decision(Decision { goal: Goal::Rank(_) | Goal::Review(_), .. }))
    }

    pub fn is_decision(&self) -> bool {
        (matches!(self, Self::Decision(_)) && !self.is_of_many())
            || matches!(self, Self::Attack(matchup) if matchup.has_strike_back())
    }
}

impl Grid {
    pub fn new<Row, Column>(
        rows: &[Row],
        columns: &[Column],
        limits: &Limits,
        case: impl Fn(&Row, &Column) -> Case,
    ) -> Result<Self> {
        within("matchups", rows.len() as u64 * columns.len() as u64, limits.matchups)?;
        let cases = rows
            .iter()
            .flat_map(|row| columns.iter().map(|column| case(row, column)).collect::<Vec<_>>())
            .collect();
        Ok(Self { phase: None, columns: columns.len(), cases })
    }
}

impl Shape {
    /// A grid of one cell is a single matchup, unless it came from an army.
    pub fn of_grid(mut grid: Grid, armies: [Option<Name>; 2], versus: Versus) -> Self {
        if grid.cases.len() == 1 && armies == [None, None] {
            return Self::Single(grid.cases.remove(0));
        }
        Self::of_grids(vec![grid], armies, versus)
    }

    /// A side that is no army is called what the question calls it.
    pub fn of_grids(mut grids: Vec<Grid>, [ours, theirs]: [Option<Name>; 2], versus: Versus) -> Self {
        let name =
            |army: Option<Name>, written| army.map_or_else(|| unquote(written), |army| army.to_string());
        grids.retain(|grid| !grid.cases.is_empty());
        Self::Grids([name(ours, versus.attackers), name(theirs, versus.target)], grids)
    }

    /// The one at `index` in [`cases`](Self::cases).
    pub fn case(&self, index: usize) -> Option<&Case> {
        match self {
            Self::Single(case) => (index == 0).then_some(case),
            Self::Grids(_, grids) => grids.iter().flat_map(|grid| &grid.cases).nth(index),
            Self::Sweep(_, cases) => cases.get(index),
        }
    }

    pub fn cases(&self) -> Vec<&Case> {
        match self {
            Self::Single(case) => vec![case],
            Self::Grids(_, grids) => grids.iter().flat_map(|grid| &grid.cases).collect(),
            Self::Sweep(_, cases) => cases.iter().collect(),
        }
    }
}
