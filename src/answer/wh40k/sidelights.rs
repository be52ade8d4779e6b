//! The further questions that a sheet asks of a matchup.

use num_rational::BigRational;

use super::labels::fights;
use crate::answer::work::Work;
use crate::answer::{Extra, Extras};
use crate::error::Result;
use crate::notation::figure::ratio;
use crate::systems::wh40k::decide::Exchange;
use crate::systems::wh40k::{Matchup, Model, Odds, Phase, Side, Switch};

/// Two like units, in each turn of a game.
pub(crate) const MOST_ACTIVATIONS: usize = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sidelights {
    /// What the attackers cost.
    pub points: Option<u64>,
    /// What the whole target costs for each of its wounds, however many it has left.
    pub points_a_wound: Option<BigRational>,
    /// The mean damage `with all options`, if any is off.
    pub with_options: Option<BigRational>,
    pub reply: Option<Reply>,
    /// The chance to have destroyed the target after each activation, until that is an even chance.
    pub until_even: Option<Vec<BigRational>>,
    /// Whether one of them would have taken more than its share of the limits.
    pub is_over_limit: bool,
}

/// What the target does to a unit that fights it.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub mean_damage: BigRational,
    pub comes_first: bool,
}

impl Reply {
    pub(super) fn of(exchange: &Exchange) -> Self {
        Self { mean_damage: exchange.reply.damage.mean(), comes_first: exchange.target_strikes_first }
    }
}

fn points_a_wound(target: &Side) -> Option<BigRational> {
    let units = || target.units().map(|deployed| &deployed.unit);
    let points: i64 = units().map(|unit| unit.points.map(i64::from)).sum::<Option<_>>()?;
    let wounds = units().flat_map(|unit| &unit.models).map(Model::total_wounds).fold(0, i64::saturating_add);
    (wounds > 0).then(|| ratio(points, wounds))
}

impl Sidelights {
    pub(super) fn of(matchup: &Matchup, odds: &Odds, extras: Extras, work: &Work) -> Result<Self> {
        let mut found = Self {
            points: matchup.attackers.iter().map(Side::points).sum(),
            points_a_wound: if extras.sidelights { points_a_wound(&matchup.target) } else { None },
            ..Self::default()
        };
        if extras.sidelights && odds.settled().is_some_and(|settled| settled.has_switches_off) {
            let mut switched = matchup.clone();
            switched.switches.add(Switch::AllOptions);
            let after = work.extra(|budget| switched.resolve_unless_like(odds, budget))?;
            found.with_options =
                found.within_limit(after).map(|after| after.as_ref().unwrap_or(odds).damage().mean());
        }
        let is_fight = matches!(&matchup.attackers[..], [only] if fights(only));
        if extras.sidelights && is_fight && matchup.target.attacks_in(Phase::Melee) {
            // Not every fight can be turned round: one side may have no Wounds, for instance.
            let exchange = work.extra(|budget| Exchange::new(matchup, odds, budget))?;
            found.reply = found.within_limit(exchange).as_ref().map(Reply::of);
        }
        if extras.staying_power && odds.target().can_die() {
            let is_even = |chance: &BigRational| *chance >= ratio(1, 2);
            let chances = match odds.destroyed().filter(is_even) {
                Some(at_once) => Extra::Found(vec![at_once]),
                None => {
                    work.extra(|budget| matchup.destroyed_by_round(MOST_ACTIVATIONS, is_even, odds, budget))?
                }
            };
            found.until_even = found.within_limit(chances);
        }
        Ok(found)
    }

    fn within_limit<T>(&mut self, extra: Extra<T>) -> Option<T> {
        self.is_over_limit |= matches!(extra, Extra::OverLimit);
        extra.found()
    }
}
