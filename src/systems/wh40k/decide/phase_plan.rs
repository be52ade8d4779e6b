//! Who attacks what, for a whole phase.

use num_rational::BigRational;

use super::adaptive::{FirstMove, best_adaptive};
use super::fixed::{MOST_PROVED_ATTACKERS, Picks, Targets, attackers_of, best_fixed};
use super::large::{gain_by_wounds, improved};
use super::pickers::{Picker, Pickers};
use super::target_chain::TargetChain;
use super::worth::{Counted, Currency};
use crate::dist::difference;
use crate::error::{Budget, Error, ErrorKind, Result};
use crate::systems::wh40k::{Edition, Matchup};

pub(crate) struct PhasePlan {
    pub currency: Currency,
    pub pickers: Pickers,
    /// One for each target.
    pub efforts: Vec<Effort>,
    pub value: BigRational,
    /// The most that a better plan could add, unless there is proved to be none.
    pub most_missed: Option<BigRational>,
    /// What is won if each attacker picks the target that is best for it alone.
    pub each_for_itself: BigRational,
    pub adaptive: Option<FirstMove>,
}

/// What is sent against one target.
pub(crate) struct Effort {
    pub attackers: Vec<usize>,
    pub value: BigRational,
    pub mean_damage: BigRational,
    pub destroyed: BigRational,
}

impl PhasePlan {
    /// There is a matchup `against` each target, and all have the same attackers. `barred` is in order.
    pub fn new(
        against: &[Matchup],
        counted: Counted,
        barred: &[(usize, usize)],
        edition: Edition,
        budget: &Budget,
    ) -> Result<Self> {
        let currency = Currency::of(against.iter().map(|matchup| &matchup.target));
        let reach_of = |attacker: usize| -> Vec<_> {
            let can_reach = |&target: &usize| {
                barred.binary_search(&(attacker, target)).is_err()
                    && against[target].attackers[attacker].can_reach(&against[target].target)
            };
            (0..against.len()).filter(can_reach).collect()
        };
        let reach =
            |pickers: &Pickers| Vec::from_iter(pickers.0.iter().map(|picker| reach_of(picker.attacker)));
        let chains = |pickers| {
            let chain = |matchup| TargetChain::new(matchup, pickers, (currency, counted), edition, budget);
            against.iter().map(chain).collect::<Result<Vec<_>>>()
        };
        let sides = &against[0].attackers;
        let units = Pickers::whole((0..sides.len()).filter(|&attacker| !reach_of(attacker).is_empty()));
        let lines = against[0].has_split_fire().then(|| units.in_lines(sides));
        let pickers = lines.as_ref().unwrap_or(&units);
        if pickers.0.is_empty() {
            return Err(Error::invalid("no attacker can reach any target"));
        }
        let targets = Targets { chains: &chains(pickers)?, reach: &reach(pickers) };
        let selfish = each_for_itself(targets)?;
        let mut start = selfish.clone();
        // Where there is no proof, splitting must still do no worse than not splitting.
        if lines.is_some() && pickers.0.len() > MOST_PROVED_ATTACKERS {
            let unsplit = Targets { chains: &chains(&units)?, reach: &reach(&units) };
            let (picks, _) = best(unsplit, each_for_itself(unsplit)?)?;
            let of_unit =
                |line: &Picker| picks[units.0.partition_point(|unit| unit.attacker < line.attacker)];
            let together = pickers.0.iter().map(of_unit).collect();
            if targets.value(&together)? > targets.value(&start)? {
                start = together;
            }
        }
        let (picks, most) = best(targets, start)?;
        let value = targets.value(&picks)?;
        let effort = |(target, chain)| Effort::new(chain, attackers_of(&picks, target));
        Ok(Self {
            currency,
            pickers: Pickers(pickers.0.clone()),
            efforts: targets.chains.iter().enumerate().map(effort).collect::<Result<_>>()?,
            most_missed: most.map(|most| difference(&most, &value).ceil()),
            value,
            each_for_itself: targets.value(&selfish)?,
            adaptive: match lines {
                // A unit declares all its lines' targets at once.
                Some(_) => None,
                None => match best_adaptive(targets) {
                    Err(error) if error.kind() == ErrorKind::Limit && !budget.was_crowded() => None,
                    found => found?,
                },
            },
        })
    }
}

/// The best plan that is found, and a bound on the best of all unless this is proved to be it.
fn best(targets: Targets, start: Picks) -> Result<(Picks, Option<BigRational>)> {
    if targets.reach.len() > MOST_PROVED_ATTACKERS {
        let (picks, bound) = improved(targets, start)?;
        return Ok((picks, BigRational::from_float(bound)));
    }
    let (picks, is_proved) = best_fixed(targets)?;
    let slack =
        BigRational::from_float(2.0 * targets.error() * targets.chains.len() as f64).unwrap_or_default();
    let bound = if is_proved { None } else { Some(targets.value(&picks)? + slack) };
    Ok((picks, bound))
}

/// Where it can win nothing alone, it goes for the largest share of wounds.
fn each_for_itself(targets: Targets) -> Result<Picks> {
    let mut picks = Vec::new();
    for (attacker, reach) in targets.reach.iter().enumerate() {
        let mut best = None;
        for &target in reach {
            let chain = &targets.chains[target];
            let merit = (chain.won(&[attacker])?, gain_by_wounds(chain, attacker, 0)?);
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, target));
            }
        }
        picks.extend(best.map(|(_, target)| target));
    }
    Ok(picks)
}

impl Effort {
    pub(super) fn new(chain: &TargetChain, attackers: Vec<usize>) -> Result<Self> {
        Ok(Self {
            value: chain.won(&attackers)?,
            mean_damage: chain.mean_damage(&attackers)?,
            destroyed: chain.destroyed(&attackers)?,
            attackers,
        })
    }
}
