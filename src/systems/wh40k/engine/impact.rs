//! What one wound does to the target's state.
//!
//! It is split in two. The *event* is a small polynomial in `x`, where `x` stands for one move of the
//! *motion*. Whatever chance of doing nothing all models share goes into the event, and so does any
//! common factor. Motions are then the same whenever they differ only in how often they happen, and
//! equal motions can be applied in any order.

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::queue::Queue;
use crate::dist::{Orbit, Poly, Step, UNCAPPED, lcm, to_big};
use crate::systems::wh40k::steps::Harm;

/// Whether the chain also adds up damage that the target has no wounds left to lose.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meter {
    Off,
    /// The destroyed state stays in the chain, and one more state after it holds the mean damage so far.
    On,
}

#[derive(PartialEq)]
pub(super) enum Shape {
    /// One wound along the queue. Where no damage can be lost between models, the event holds the damage itself.
    Shift,
    /// The weight of each amount of damage, for each group, for each run of save rolls in the order that they apply.
    Tables { runs: Vec<Vec<Poly>>, aim: i64 },
}

/// The damage of a wound that is saved on `save` or more, given that its save roll is one of `rolls`,
/// and weighted by the chance of those.
pub(crate) fn after_save(harm: Poly, save: i64, rolls: std::ops::Range<i64>) -> Poly {
    let failing = (save.clamp(rolls.start, rolls.end) - rolls.start) as u64;
    Poly::in_shares(&[(failing, &harm), (rolls.count() as u64 - failing, &Poly::point(0))], 6)
}

/// The event and shape of a wound, given each group's save and harm.
pub(super) fn impact(
    queue: &Queue,
    saves: &[i64],
    harms: &[Harm],
    precision: Option<i64>,
    sorted: bool,
    meter: Meter,
) -> (Poly, Shape) {
    let target = queue.target;
    let felt = |group: usize| {
        harms[group].felt(
            target.groups[group].model.wounds.filter(|_| meter == Meter::Off).map_or(UNCAPPED, i64::from),
        )
    };
    if meter == Meter::Off && (!target.can_die() || target.models() == 1) {
        let group = target.first_group(precision.is_some());
        return (after_save(felt(group), saves[group], 1..7).reduced(), Shape::Shift);
    }

    // Sorting matters only between rolls that some models pass and others fail.
    let mut cuts: Vec<_> = [1, 7].into_iter().chain(saves.iter().copied().filter(|_| sorted)).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let felt: Vec<_> = (0..harms.len()).map(felt).collect();
    let common = felt.iter().fold(BigUint::one(), |common, harm| lcm(&common, harm.denominator())) * 6_u8;
    let mut nothing = BigUint::zero();
    let mut runs = Vec::new();
    let (highest_save, last) = (saves.iter().copied().max().unwrap_or(7), cuts.len() - 1);
    if sorted && highest_save < 7 {
        nothing += &common / 6_u8 * (7 - highest_save) as u8;
        cuts.truncate(last);
    }
    for rolls in cuts.windows(2) {
        let tables = felt
            .iter()
            .zip(saves)
            .map(|(harm, &save)| after_save(harm.clone(), save, rolls[0]..rolls[1]).weights_over(&common));
        let mut tables: Vec<_> = tables.collect();
        let shared = tables.iter().map(|table| to_big(table.weight(0))).min().unwrap_or_default();
        tables.iter_mut().for_each(|table| table.take_from_lowest(&shared));
        nothing += shared;
        runs.push(tables);
    }
    let factor = runs.iter().flatten().fold(BigUint::zero(), |factor, table| table.common_factor(factor));
    runs.iter_mut().flatten().for_each(|table| table.divide_weights(&factor));
    let harmless = factor.is_zero();
    let event = Poly::from_terms(&[(0, nothing), (1, factor)], common).reduced();

    let single_wounds = runs.len() == 1 && runs[0].iter().all(|table| table.exponents() == [1]);
    let shift = harmless || (single_wounds && !queue.paired && meter == Meter::Off);
    (event, if shift { Shape::Shift } else { Shape::Tables { runs, aim: precision.unwrap_or(0) } })
}

/// A shape, with its matrices once they are needed.
pub(super) struct Motion {
    pub shape: Shape,
    steps: OnceCell<Vec<Step>>,
    /// The last state that is kept. Weight that passes it has destroyed the target.
    last: i64,
    /// The most moves that the target can survive.
    pub most_moves: i64,
    meter: Meter,
}

impl Motion {
    pub fn new(shape: Shape, queue: &Queue, meter: Meter) -> Self {
        let endless = meter == Meter::On || !queue.target.can_die();
        let last = if endless { UNCAPPED } else { queue.destroyed() - 1 };
        let most_moves = match &shape {
            Shape::Tables { runs, .. } if !endless => {
                let groups = queue.target.groups.iter().enumerate();
                let moves = groups.map(|(index, group)| {
                    let least =
                        runs.iter().map(|tables| tables[index].lowest()).min().filter(|&least| least > 0)?;
                    Some(u64::from(group.model.count) * u64::from(group.model.wounds?).div_ceil(least as u64))
                });
                moves.sum::<Option<u64>>().map_or(UNCAPPED, |moves| moves as i64 - 1)
            }
            _ => last,
        };
        Self { shape, steps: OnceCell::new(), last, most_moves, meter }
    }

    fn steps(&self, queue: &Queue) -> &[Step] {
        self.steps.get_or_init(|| match &self.shape {
            Shape::Shift => Vec::new(),
            Shape::Tables { runs, aim } => {
                runs.iter().map(|tables| step(queue, tables, *aim, self.meter)).collect()
            }
        })
    }

    /// Where each of several random counts of moves leads from `start`.
    pub fn apply(&self, queue: &Queue, counts: &[&Poly], start: &Poly) -> Vec<Poly> {
        if let [count] = counts
            && let Some(reached) = self.on_fresh_like_models(queue, count, start)
        {
            return vec![reached];
        }
        match (self.steps(queue), counts) {
            ([], _) => counts.iter().map(|count| start.times(count, self.last)).collect(),
            ([step], [count]) => vec![step.repeat(count, start)],
            (steps, _) => {
                let orbit =
                    Orbit::new(steps, start, counts.iter().map(|count| count.highest()).max().unwrap_or(0));
                counts.iter().map(|count| orbit.after(count)).collect()
            }
        }
    }

    /// The commonest case needs no matrix. For models with many wounds, the matrix is the cheaper way.
    fn on_fresh_like_models(&self, queue: &Queue, count: &Poly, start: &Poly) -> Option<Poly> {
        let (Shape::Tables { runs, .. }, [group]) = (&self.shape, &queue.target.groups[..]) else {
            return None;
        };
        let ([tables], wounds @ ..=8) = (&runs[..], group.model.wounds?) else { return None };
        let is_fresh = start.exponents() == [0] && start.denominator().is_one();
        (is_fresh && self.meter == Meter::Off && tables[0].lowest() > 0)
            .then(|| tables[0].fill_bins(count, group.model.count as usize, wounds as usize))
    }

    /// The total of several branches, each after its own number of moves. There is no save to sort.
    pub fn apply_each(&self, queue: &Queue, branches: &[(i64, Poly)]) -> Poly {
        match self.steps(queue) {
            [step, ..] => step.repeat_each(branches),
            [] => Poly::total(
                branches.iter().map(|(moves, start)| start.times(&Poly::point(*moves), self.last)).collect(),
            ),
        }
    }
}

/// A hit takes a model down by its damage, and no further than the model's last wound.
fn step(queue: &Queue, tables: &[Poly], aim: i64, meter: Meter) -> Step {
    let mut weights = Vec::new();
    let mut keep = |weight: &BigUint| {
        weights.push(weight.to_u64_digits());
        weights.len() as u32 - 1
    };
    // For each group and amount of damage: the weight of exactly that, and of that or more.
    let mut amounts = vec![Vec::new(); tables.len()];
    for (table, amounts) in tables.iter().zip(&mut amounts) {
        let mut at_least = table.weight_where(|_| true);
        for (damage, weight) in table.terms().map(|(damage, weight)| (damage, to_big(weight))) {
            amounts.push((damage, keep(&weight), keep(&at_least)));
            at_least -= weight;
        }
    }
    let metered = meter == Meter::On;
    let means: Vec<_> = tables
        .iter()
        .filter(|_| metered)
        .map(|table| keep(table.weighted_sum(i128::from).magnitude()))
        .collect();

    let kept = queue.destroyed() + i64::from(metered);
    let mut moves = Vec::new();
    for state in 0..kept {
        let front = queue.front(state, aim);
        let amounts = &amounts[front.group];
        let fatal = amounts.partition_point(|&(damage, ..)| damage < front.wounds_left);
        let survived = amounts[..fatal].iter().map(|&(damage, exactly, _)| (damage, exactly));
        let losses = survived.chain(amounts.get(fatal).map(|&(.., at_least)| (front.wounds_left, at_least)));
        let onward =
            losses.map(|(lost, weight)| (state + lost * front.stride, weight)).filter(|&(to, _)| to < kept);
        let all = onward.chain(means.get(front.group).map(|&mean| (kept, mean)));
        moves.extend(all.map(|(to, weight)| (state as u32, to as u32, weight)));
    }
    // What the meter has counted so far stays there.
    moves
        .extend(amounts[0].first().filter(|_| metered).map(|&(.., whole)| (kept as u32, kept as u32, whole)));
    Step::new(kept as usize + usize::from(metered), moves, weights)
}
