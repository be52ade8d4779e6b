//! What can be said of a question before any odds are worked out.

use super::{About, duel, rpg, wh40k};
use crate::workbook::Case;

impl About {
    pub(crate) fn of(case: &Case) -> Self {
        match case {
            Case::Dice(_) => Self::default(),
            Case::Attack(matchup) => wh40k::about(matchup),
            Case::Decision(decision) => wh40k::about_decision(decision),
            Case::Duel(duel) => duel::about(duel),
            Case::Fight(fight) => rpg::about(fight),
        }
    }
}

impl Case {
    /// The question, as it was read.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Dice(dice) => dice.to_string(),
            Self::Attack(matchup) => wh40k::title(matchup),
            Self::Decision(decision) => wh40k::title_of_decision(decision),
            Self::Duel(duel) => duel::title(duel),
            Self::Fight(fight) => rpg::title(fight),
        }
    }
}
