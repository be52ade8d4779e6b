//! Plans for more attackers than can be proved: the best that is found, and a bound on any other.

use super::fixed::{Picks, Targets, attackers_of};
use super::target_chain::TargetChain;
use crate::error::Result;

/// There is a row for each attacker, target and state, and each is a whole activation to work out.
const MOST_ROWS: usize = 20_000;
/// The targets that an attacker tries, where it cannot try them all.
const FAVOURITES: usize = 4;
const MOST_PASSES: usize = 20;
const BOUNDING_STEPS: u32 = 400;

/// From `picks`, moves one attacker or swaps two while that wins more. It comes with a bound on the best.
pub(super) fn improved(targets: Targets, mut picks: Picks) -> Result<(Picks, f64)> {
    let rows = targets.reach.len() * targets.chains.iter().map(|chain| chain.nodes() / 2).sum::<usize>();
    let (is_whole, error) = (rows <= MOST_ROWS, targets.error());
    let mut tried = Vec::new();
    for attacker in 0..picks.len() {
        let mut own = by_own_gain(targets, attacker)?;
        own.truncate(if is_whole { usize::MAX } else { FAVOURITES });
        tried.push(own);
    }
    let won = |picks: &Picks, target: usize| {
        let chain = &targets.chains[target];
        let attackers = attackers_of(picks, target);
        let attack = |chances: Vec<f64>, volley| chain.step(volley, &chances);
        Ok(chain.roughly_won(&chain.pickers.volleys(&attackers).try_fold(chain.fresh(), attack)?))
    };
    let mut now = (0..targets.chains.len()).map(|target| won(&picks, target)).collect::<Result<Vec<_>>>()?;
    for _ in 0..MOST_PASSES {
        let before = picks.clone();
        for attacker in 0..picks.len() {
            for &to in &tried[attacker] {
                let from = picks[attacker];
                let partners =
                    attackers_of(&picks, to).into_iter().filter(|&other| tried[other].contains(&from));
                for partner in [None].into_iter().chain(partners.map(Some)).filter(|_| to != from) {
                    let mut changed = picks.clone();
                    changed[attacker] = to;
                    partner.into_iter().for_each(|partner| changed[partner] = from);
                    let (left, joined) = (won(&changed, from)?, won(&changed, to)?);
                    if left + joined > now[from] + now[to] + 2.0 * error {
                        (picks, now[from], now[to]) = (changed, left, joined);
                        break;
                    }
                }
            }
        }
        if picks == before {
            break;
        }
    }
    let everything = targets.chains.iter().map(|chain| chain.left[0]).sum();
    // Lines that fire together may do more than the sum of what each does alone.
    let are_apart =
        (1..picks.len()).all(|attacker| !targets.chains[0].pickers.are_together(attacker - 1, attacker));
    Ok((picks, if is_whole && are_apart { bound(targets)?.min(everything) } else { everything } + error))
}

/// The targets that it may pick, best first by the share of their wounds that it takes alone.
fn by_own_gain(targets: Targets, attacker: usize) -> Result<Vec<usize>> {
    let mut gains = Vec::new();
    for &target in &targets.reach[attacker] {
        gains.push((gain_by_wounds(&targets.chains[target], attacker, 0)?, target));
    }
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(gains.into_iter().map(|(_, target)| target).collect())
}

pub(super) fn gain_by_wounds(chain: &TargetChain, attacker: usize, node: usize) -> Result<f64> {
    let left = |node| chain.worth.left_by_wounds(&chain.queue(), chain.state(node));
    Ok(left(node) - chain.row(attacker, node)?.iter().map(|&(to, chance)| chance * left(to)).sum::<f64>())
}

/// A target gives up no more than it is worth, nor than the sum of its attackers' best gains from any state.
/// So it gives no more than any blend of the two, whatever the plan, and the best blends are searched for.
fn bound(targets: Targets) -> Result<f64> {
    let mut gains = vec![Vec::new(); targets.reach.len()];
    for (attacker, gains) in gains.iter_mut().enumerate() {
        for &target in &targets.reach[attacker] {
            let chain = &targets.chains[target];
            let each = (0..chain.nodes()).map(|node| gain_by_wounds(chain, attacker, node));
            gains.push((target, each.collect::<Result<Vec<_>>>()?.into_iter().fold(0.0, f64::max)));
        }
    }
    let (mut blends, mut least) = (vec![1.0; targets.chains.len()], f64::INFINITY);
    for step in 1..=BOUNDING_STEPS {
        let mut slopes: Vec<_> = targets.chains.iter().map(|chain| -chain.left[0]).collect();
        let mut bound: f64 = slopes.iter().zip(&blends).map(|(slope, blend)| slope * (blend - 1.0)).sum();
        for gains in &gains {
            let blended = |&(target, gain): &(usize, f64)| blends[target] * gain;
            let best = gains.iter().max_by(|a, b| blended(a).total_cmp(&blended(b))).unwrap_or(&(0, 0.0));
            (bound, slopes[best.0]) = (bound + blended(best), slopes[best.0] + best.1);
        }
        least = least.min(bound);
        for (blend, slope) in blends.iter_mut().zip(slopes) {
            *blend = f64::clamp(*blend - slope.signum() / f64::from(step + 4), 0.0, 1.0);
        }
    }
    Ok(least * (1.0 + 1e-9))
}
