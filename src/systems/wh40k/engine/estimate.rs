//! The work and memory that a plan will take, worked out before it starts.

use super::impact::Shape;
use super::{Engine, Impact, Impacts, Meter, spare_wanted_by};
use crate::dist::Poly;
use crate::error::{Budget, Cost, Result, within};
use crate::systems::wh40k::attack::{Attack, Batch};
use crate::systems::wh40k::steps::Check;

/// Bounds on the outcome of a tally.
pub(crate) struct Counted {
    pub cost: Cost,
    /// Of the denominator.
    pub bits: f64,
    pub moves: f64,
    held: f64,
}

fn log2(poly: &Poly) -> f64 {
    (poly.denominator().bits() as f64 - 0.5).max(0.5)
}

/// The cost of tallying `batch`, where a wound makes the moves of `event` and at most `most` moves are kept.
pub(crate) fn tally_cost(
    batch: &Batch,
    attack: &Attack,
    fives: i64,
    event: &Poly,
    most: i64,
    most_held: Option<i64>,
) -> Counted {
    let attacks = batch.most_attacks(fives) as f64;
    let hits = attack.most_hits() as f64;
    let checks = [attack.hit.as_ref().map(|hit| hit.check), attack.wound.map(|wound| wound.check(1, 1))];
    let die_bits =
        |check: Option<Check>| check.map_or(0.0, |check| if check.faces()[1].1 > 0 { 4.5 } else { 2.3 });
    let singles: f64 = checks
        .iter()
        .flatten()
        .map(|check| 1.0 + f64::from(check.rerolls.one_for_batch) + f64::from(check.rerolls.one_for_unit))
        .product();
    let each_bits = die_bits(checks[0]) + hits * (die_bits(checks[1]) + log2(event));
    let roll_bits: f64 = batch
        .lines
        .iter()
        .map(|line| f64::from(line.weapon.count) * line.shots.get(false).bits() as f64)
        .sum();
    let bits = attacks * each_bits + roll_bits;

    let each = hits * event.highest().max(1) as f64;
    let moves = (attacks * each).min(most as f64);
    let held = most_held.map_or(0.0, |most| (attacks * each).min(most as f64));
    let cost = if singles == 1.0 && most_held.is_none() && roll_bits == 0.0 {
        Cost::products(moves * (each + 10.0), bits, each_bits) + Cost::storage(moves, bits)
    } else {
        let size = (moves + 1.0) * (held / 2.0 + 1.0) * singles;
        let terms = (each + 1.0) * if most_held.is_some() { each / 2.0 + 1.0 } else { 1.0 } * singles.sqrt();
        let filled = if moves < attacks * each / 2.0 { 1.0 } else { 0.5 };
        Cost::products(attacks * size * filled * (terms + 8.0), bits * 0.6, each_bits)
            + Cost::storage(6.0 * size, bits)
    };
    Counted { cost, bits, moves, held }
}

/// Bounds on the branches so far.
#[derive(Clone, Copy)]
struct Reach {
    /// How many states can have weight.
    states: f64,
    bits: f64,
    /// Branches for the Devastating Wounds held before the last motion, and the most moves of that one.
    earlier: f64,
    last_held: Option<(usize, f64)>,
}

impl Reach {
    fn branches(self) -> f64 {
        self.earlier * self.last_held.map_or(1.0, |(_, moves)| moves + 1.0)
    }
}

impl Engine<'_> {
    /// What has to hold before even the impacts are worked out.
    pub(super) fn check_size(&self) -> Result<()> {
        within("outcomes", self.queue.destroyed() as u64, self.plan.limits.outcomes)
    }

    pub(super) fn check_cost(&self, budget: &Budget) -> Result<()> {
        let (plan, target) = (self.plan, &self.plan.target);
        let mut cost = Cost::default();
        let mut reach = Reach { states: 1.0, bits: 0.0, earlier: 1.0, last_held: None };
        let mut toughnesses: Vec<_> = target.groups.iter().map(|group| group.model.toughness).collect();
        toughnesses.dedup();
        for (index, activation) in plan.activations.iter().enumerate() {
            let counts_survivors =
                index > 0 && target.can_die() && activation.batches.iter().any(Batch::counts_models);
            let pickings = if counts_survivors { (target.models() / 5 + 1) as f64 } else { 1.0 };
            for (number, batch) in activation.batches.iter().enumerate() {
                let spare = spare_wanted_by(&activation.batches[number..]);
                let spares = if number == 0 {
                    1.0
                } else {
                    f64::from((1 + u8::from(spare.hit)) * (1 + u8::from(spare.wound)))
                };
                let sightings = if reach.states > 1.0 { toughnesses.len() as f64 } else { 1.0 };
                let footings = (batch.strength.len() as f64).min(5.0);
                let before = reach;
                for (&(_, _, stronger, _), impacts) in
                    self.impacts.range((index, number, false, 0)..(index, number + 1, false, 0))
                {
                    let (tally, applying, after) =
                        self.batch_cost(batch, batch.attack.get(stronger), impacts, before);
                    cost = cost
                        + (tally + applying.repeated(before.branches()))
                            .repeated(pickings * sightings * spares * footings);
                    cost = cost
                        + Cost::storage(
                            2.0 * after.branches() * after.states * pickings * spares,
                            after.bits,
                        );
                    if after.branches() * after.bits >= reach.branches() * reach.bits {
                        reach = after;
                    }
                }
                if !plan.edition.holds_devastating_wounds() || number + 1 == activation.batches.len() {
                    reach = Reach { earlier: 1.0, last_held: None, ..reach };
                }
            }
        }
        within("outcomes", reach.states as u64, plan.limits.outcomes.saturating_add(2))?;
        budget.spend(cost + Cost::storage(reach.states * plan.all_batches().count() as f64, reach.bits / 2.0))
    }

    /// The cost of a batch's tally, the cost of applying it to one branch, and the bounds after that.
    fn batch_cost(
        &self,
        batch: &Batch,
        attack: &Attack,
        impacts: &Impacts,
        before: Reach,
    ) -> (Cost, Cost, Reach) {
        let target = &self.plan.target;
        let motion = &self.motions[impacts.ordinary.motion];
        let held = impacts.devastating.as_ref().filter(|_| impacts.held);
        let widest = |impact: &&Impact| (impact.event.highest(), impact.event.denominator().bits());
        let event = &impacts
            .devastating
            .iter()
            .chain([&impacts.ordinary])
            .max_by_key(widest)
            .unwrap_or(&impacts.ordinary)
            .event;
        let most_held = held.map(|impact| self.motions[impact.motion].most_moves);
        let counted = tally_cost(batch, attack, target.models() / 5, event, motion.most_moves, most_held);

        let (runs, band) = match &motion.shape {
            Shape::Shift => (0.0, 1.0),
            Shape::Tables { runs, .. } => {
                (runs.len() as f64, runs.iter().flatten().map(Poly::highest).max().unwrap_or(1) as f64)
            }
        };
        let all_states = if target.can_die() { self.queue.destroyed() as f64 + 2.0 } else { f64::MAX };
        let widest_damage = attack
            .harms
            .iter()
            .chain(attack.devastating.iter().flatten())
            .map(|harm| harm.damage.highest())
            .max()
            .unwrap_or(1);
        let travel = if runs == 0.0 && held.is_none() {
            counted.moves
        } else {
            (counted.moves + counted.held) * widest_damage as f64
        };
        let states = if self.queue.paired {
            before.states * (travel.min(target.wounds() as f64) + 1.0)
        } else {
            before.states + travel
        }
        .min(all_states);
        let bits = before.bits + counted.bits;
        let counts = counted.held / 2.0 + 1.0;
        let moves = counted.moves + 1.0;

        let mut applying = Cost::products(
            moves * counts * if held.is_some() && runs > 0.0 { states } else { before.states },
            before.bits + counted.bits * f64::from(held.is_some()) / 4.0,
            counted.bits,
        );
        if runs > 0.0 {
            let steps = moves * (1.0 + (runs - 1.0) * moves / 3.0);
            let band = band.min(states) * 0.6 + if self.meter == Meter::On { 2.0 } else { 0.5 };
            applying = applying
                + Cost::products(steps * states * band, before.bits + counted.bits * 0.6, log2(event))
                + Cost::products(steps * all_states / 6.0, 0.0, 0.0);
            applying = applying
                + Cost::storage(all_states * if runs > 1.0 || held.is_some() { moves } else { 2.0 }, bits);
        }
        let mut after = Reach { states, bits, ..before };
        if let Some(Impact { motion, .. }) = held {
            (after.earlier, after.last_held) = match before.last_held {
                Some((last, moves)) if last == *motion => {
                    (before.earlier, Some((last, moves + counted.held)))
                }
                _ => (before.branches(), Some((*motion, counted.held))),
            };
        }
        // Each branch is stored, and its Devastating Wounds are landed for the weapon's share.
        let landing = Cost::products(states * (widest_damage as f64 + 4.0) + 200.0, bits, log2(event));
        (counted.cost, applying + landing.repeated(after.branches() / before.branches()), after)
    }
}
