//! Answers as data. Every report is laid out from these values, and any other program can be too.
//!
//! ```
//! use std::collections::BTreeMap;
//! use oddsmith::answer::{Extras, Outcome};
//! use oddsmith::{Options, Workbook};
//!
//! let files = BTreeMap::from([("a.odds", "1 @ S9 [Torrent] vs T4 Sv7+ W1")]);
//! let workbook = Workbook::open(&["a.odds"], &Options::default(), &files)?;
//! let cell = &workbook.questions()[0].cells[0];
//! let Outcome::Attack(attack) = workbook.answer(cell.id, Extras::default())?.outcome else { panic!() };
//! assert_eq!(attack.destroyed.unwrap().to_string(), "5/6");
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! All of them serialise with serde, and a fraction is then text in lowest terms, such as `"5/6"`.

mod about;
mod case;
mod compared;
mod dice;
mod duel;
mod listing;
mod outcome;
mod rpg;
mod run;
mod wh40k;
mod work;

use serde::{Deserialize, Serialize};

use crate::dist::Fractions;
use crate::error::Result;
pub use crate::notation::wh40k::{Term, vocabulary};
pub use crate::systems::rpg::Outcome as Fight;
use crate::systems::wh40k::Edition;
use crate::workbook::Case;
pub use about::{About, Counted, Label, Note, Reading, SwitchOff, Topic};
pub(crate) use compared::{Compared, MOST_COMPARED, compared, is_comparable};
pub use dice::Roll;
pub use duel::{Duel, DuelOption, Duellist};
pub use listing::{Army, Cell, CellId, Position, Question, Unit};
pub use outcome::Outcome;
pub use run::Monitor;
pub(crate) use run::{Failures, Job, Run, Uncounted};
pub(crate) use wh40k::{AS_PLAYED_ASSUMES, unchecked};
pub use wh40k::{
    Abilities, Attack, Bonus, BonusKind, Breakdown, Character, Cheapest, Control, Earning, Effort, FirstMove,
    Gain, Gap, HowMany, Needed, OneMoreCp, Opponent, Phases, Plan, Profile, Ranked, Ranking, Reply, Review,
    Rolls, Sequence, Showing, StageMeans, Stages, StrikeBack, Swap, Switch, Tactic, Verdict, WeaponShare,
    WhatHelps,
};
use work::Work;

/// The answer to one [`Cell`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Who is in it, and what it takes for granted.
    pub about: About,
    /// How the question was read. It is empty without [`Extras::working`].
    pub reading: Vec<Reading>,
    /// The odds.
    pub outcome: Outcome,
}

/// The parts of an answer that cost more work, and are given only when asked for. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// [`Attack::stages`]. The answer fails if they are over a limit.
    pub stages: bool,
    /// [`Attack::breakdown`].
    pub breakdown: bool,
    /// [`Answer::reading`] and [`Attack::sequence`].
    pub working: bool,
    /// [`Attack::what_helps`] and [`Duel::options`].
    pub alternatives: bool,
    /// [`Attack::activations`].
    pub activations: bool,
    /// What each of [`About::switches_off`] would add.
    pub switches: bool,
    /// Refuses an answer whose fractions would take longer to write out than the limit on work allows.
    pub serialising: bool,
    /// [`Attack::as_played`].
    pub as_played: bool,
    /// [`Attack::reply`].
    pub reply: bool,
    /// [`Attack::until_even`].
    pub until_even: bool,
}

/// A part of an answer that may be left out without failing the rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "status", content = "value", rename_all = "snake_case")]
pub enum Extra<T> {
    /// The [`Extras`] did not ask for it, or it has no meaning here.
    Absent,
    /// It would take more than its share of the limits.
    OverLimit,
    /// It was worked out.
    Found(T),
}

impl<T> Extra<T> {
    /// Its value, if it was worked out.
    pub fn found(self) -> Option<T> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }

    /// Whether it was left out for the limits.
    pub fn is_over_limit(&self) -> bool {
        matches!(self, Self::OverLimit)
    }
}

impl<T: Fractions> Fractions for Extra<T> {
    fn text(&self) -> impl Serialize {
        match self {
            Self::Absent => Extra::Absent,
            Self::OverLimit => Extra::OverLimit,
            Self::Found(value) => Extra::Found(value.text()),
        }
    }
}

impl Answer {
    fn of(case: &Case, edition: Edition, extras: Extras, work: &Work) -> Result<Self> {
        let mut about = About::of(case);
        let (outcome, reading) = match case {
            Case::Dice(dice) => {
                (Outcome::Roll(dice::roll(dice, &mut about, &work.budget)?.into()), Vec::new())
            }
            Case::Attack(matchup) => {
                let (attack, reading) = wh40k::answer(matchup, edition, extras, &mut about, work)?;
                (Outcome::Attack(attack.into()), reading)
            }
            Case::Decision(decision) => wh40k::decide(decision, edition, extras, &mut about, work)?,
            Case::Duel(duel) => duel::answer(duel, extras, &mut about, work)?,
            Case::Fight(fight) => rpg::answer(fight, extras, &work.budget)?,
        };
        if extras.serialising {
            let printing = work.budget.beside(work.budget.limits);
            for dist in outcome.distributions() {
                printing.spend(dist.cost_of_printing())?;
            }
        }
        Ok(Self { about, reading, outcome })
    }
}
