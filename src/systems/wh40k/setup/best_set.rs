//! Which of its alternative sets of weapons a unit uses.

use num_rational::BigRational;

use super::activation::Activation;
use super::attacker::{Alternatives, Armed};
use super::batch::Setting;
use crate::error::{Result, within};
use crate::systems::wh40k::Assumption;
use crate::systems::wh40k::engine::{Engine, Measure, queue_for};
use crate::systems::wh40k::results::assumption::Assumptions;

/// The set that removes most wounds on its own; the first, on a tie.
pub(crate) fn best_set<'a>(
    mut sets: Alternatives<'a>,
    setting: Setting,
    assumptions: &mut Assumptions,
) -> Result<Vec<Armed<'a>>> {
    if sets.len() < 2 {
        return Ok(sets.pop().unwrap_or_default());
    }
    let mut best: Option<(BigRational, usize)> = None;
    for (index, set) in sets.iter().enumerate() {
        let alone = Activation::new(set, setting, &mut Assumptions::default())?;
        if !alone.batches(0).is_empty() {
            let mean = mean_damage(&alone, setting)?;
            if best.as_ref().is_none_or(|(most, _)| mean > *most) {
                best = Some((mean, index));
            }
        }
    }
    let Some((_, index)) = best else { return Ok(sets.swap_remove(0)) };
    assumptions.add(Assumption::Chose(sets[index].iter().map(|armed| (*armed.weapon).clone()).collect()));
    Ok(sets.swap_remove(index))
}

/// The wounds that it removes from the fresh target, on average.
fn mean_damage(activation: &Activation, setting: Setting) -> Result<BigRational> {
    within("attacks", activation.most_attacks(setting.target), setting.budget.limits.attacks)?;
    let (Setting { edition, budget, .. }, alone) = (setting, std::slice::from_ref(activation));
    let queue = queue_for(setting.target, alone);
    let (state, _) = Engine { edition, queue, measure: Measure::Losses, budget }.run(alone)?;
    Ok(state.completed_at(queue.destroyed()).expectation(|state| queue.wounds_lost(state).into()))
}
