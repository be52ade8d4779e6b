//! What one wound does to the target's state, split into how often it moves and what a move is.
//!
//! Whatever chance of doing nothing all models share is taken out of the move, and so is any common
//! factor. Two wounds that differ only in how often they get through then have the same move, and
//! equal moves can be counted together and made in any order.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use smallvec::SmallVec;

use super::layers::Layers;
use super::queue::{Aim, Order};
use super::{Engine, Measure};
use crate::dist::{Poly, in_shares, lcm, to_big};
use crate::error::Result;
use crate::systems::wh40k::Stage;
use crate::systems::wh40k::setup::wound::{EVERY_FACE, Wound};
use crate::systems::wh40k::steps::{SavingThrow, SingleUses};

#[derive(PartialEq)]
pub(super) enum Move {
    /// Adds one to the state. Where no damage can be lost between models, each point is a move.
    Point,
    /// Takes damage from the model in front, and no more than it has left.
    Damage {
        /// For each run of save dice, in the order that they apply, and for each group: the weight of
        /// each amount of damage.
        runs: Vec<Vec<Poly>>,
        aim: Aim,
    },
    /// The same, for a wound that can use up an ability.
    Layered(Layers),
    /// Another move, as a matrix on the entries of a relay.
    Lifted,
}

/// The number of moves that `wound` makes, and what they are.
pub(super) fn split(wound: &Wound, aim: Aim, engine: Engine) -> Result<(Poly, Move)> {
    let Engine { edition, queue, measure, budget } = engine;
    let (target, aim) = (queue.target, if wound.precision { aim } else { Aim::default() });
    if !wound.single_uses(measure.last_stage()).is_empty() {
        return Layers::new(wound, aim, engine).map(|(moves, layers)| (moves, Move::Layered(layers)));
    }
    let felt = |group: usize| engine.felt(wound, &wound.against[group].harm, group);
    if queue.order == Order::Endless || (measure == Measure::Losses && target.models() == 1) {
        let group = target.first_group(wound.precision);
        let save =
            if measure.reaches(Stage::Unsaved) { wound.against[group].save } else { SavingThrow::default() };
        return Ok((measure.adapt(after_save(&felt(group)?, save, EVERY_FACE).reduced()), Move::Point));
    }

    let felt = (0..target.groups.len()).map(felt).collect::<Result<SmallVec<[_; 1]>>>()?;
    let common = felt.iter().fold(BigUint::one(), |common, harm| lcm(&common, harm.denominator())) * 36_u8;
    let (mut runs, mut nothing) = (Vec::new(), BigUint::zero());
    for faces in wound.runs_of_faces(edition) {
        let mut tables = Vec::with_capacity(felt.len());
        for (harm, blow) in felt.iter().zip(&wound.against) {
            budget.spend(harm.size())?;
            tables.push(after_save(harm, blow.save, faces.clone()).weights_over(&common));
        }
        nothing += take_shared_nothing(&mut tables);
        if tables.iter().any(|table| !table.is_zero()) {
            runs.push(tables);
        }
    }
    let factor = take_common_factor(&mut runs);
    let moves = Poly::from_terms(&[(0, nothing), (1, factor)], common).reduced();

    let is_one_point = matches!(&runs[..], [tables] if tables.iter().all(|table| table.exponents() == [1]));
    if runs.is_empty() || (is_one_point && queue.order == Order::Listed && measure == Measure::Losses) {
        return Ok((moves, Move::Point));
    }
    Ok((moves, Move::Damage { runs, aim }))
}

/// The damage of a wound whose save die shows one of these `faces`, weighted by the chance of that.
fn after_save(harm: &Poly, save: SavingThrow, faces: Range<i64>) -> Poly {
    let [failed, passed, ..] = save.roll(faces, SingleUses::default());
    in_shares(&[(failed.chance, harm), (passed.chance, &Poly::point(0))], 36)
}

/// Takes from each table the weight of no damage that all of them have.
fn take_shared_nothing(tables: &mut [Poly]) -> BigUint {
    let shared = tables.iter().map(|table| to_big(table.weight(0))).min().unwrap_or_default();
    tables.iter_mut().for_each(|table| table.take_from_lowest(&shared));
    shared
}

fn take_common_factor(runs: &mut [Vec<Poly>]) -> BigUint {
    let factor = runs.iter().flatten().fold(BigUint::zero(), |factor, table| table.common_factor(factor));
    runs.iter_mut().flatten().for_each(|table| table.divide_weights(&factor));
    factor
}
