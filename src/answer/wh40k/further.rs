//! Further questions about a matchup, each of which takes another run of the engine.

use num_rational::BigRational;
use serde::Serialize;

use super::labels::fights;
use crate::answer::Extra;
use crate::answer::work::Work;
use crate::dist::as_text;
use crate::error::Result;
use crate::notation::figure::ratio;
use crate::systems::wh40k::decide::Exchange;
use crate::systems::wh40k::{Matchup, Odds, Phase, Switch};

/// Enough for two like units to attack in each turn of a game.
const MOST_ACTIVATIONS: usize = 10;

/// What the target does to a unit that fights it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// The mean wounds that the attacker loses.
    #[serde(serialize_with = "as_text")]
    pub mean_damage: BigRational,
    /// Whether Fights First lets the target begin.
    pub comes_first: bool,
}

impl Reply {
    pub(super) fn of(exchange: &Exchange) -> Self {
        Self { mean_damage: exchange.reply.damage.mean(), comes_first: exchange.target_strikes_first }
    }
}

pub(super) fn as_played(matchup: &Matchup, odds: &Odds, work: &Work) -> Result<Extra<BigRational>> {
    if matchup.sides().all(|side| matchup.is_as_played(side) || matchup.played_options(side).next().is_none())
    {
        return Ok(Extra::Absent);
    }
    let mut switched = matchup.clone();
    switched.switches.add(Switch::AsPlayed);
    work.extra(|budget| {
        Ok(switched.resolve_unless_like(odds, budget)?.as_ref().unwrap_or(odds).damage().mean())
    })
}

pub(super) fn reply(matchup: &Matchup, odds: &Odds, work: &Work) -> Result<Extra<Reply>> {
    let is_fight = matches!(&matchup.attackers[..], [only] if fights(only));
    if !is_fight || !matchup.target.attacks_in(Phase::Melee) {
        return Ok(Extra::Absent);
    }
    // It is absent too if the fight cannot be turned round, as when one side has no Wounds.
    work.extra(|budget| Ok(Reply::of(&Exchange::new(matchup, odds, budget)?)))
}

pub(super) fn until_even(matchup: &Matchup, odds: &Odds, work: &Work) -> Result<Extra<Vec<BigRational>>> {
    let is_even = |chance: &BigRational| *chance >= ratio(1, 2);
    match odds.destroyed() {
        None => Ok(Extra::Absent),
        Some(at_once) if is_even(&at_once) => Ok(Extra::Found(vec![at_once])),
        Some(_) => work.extra(|budget| matchup.destroyed_by_round(MOST_ACTIVATIONS, is_even, odds, budget)),
    }
}
