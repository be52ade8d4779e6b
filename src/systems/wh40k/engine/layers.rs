//! A move that can use up an ability, such as the re-roll of one save.
//!
//! What it does depends on what is spent, so the target's states are repeated in a layer for each set
//! of uses, and the move is an ordinary matrix on all of them.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::One;

use super::Engine;
use super::matrix::LayerPart;
use super::queue::{Aim, Order};
use crate::dist::{Poly, in_shares, lcm, total};
use crate::error::Result;
use crate::systems::wh40k::setup::wound::{EVERY_FACE, Wound};
use crate::systems::wh40k::steps::{End, Face, SingleUses};

#[derive(PartialEq)]
pub(super) struct Layers {
    /// What is spent in each. The last has all that this move can spend.
    pub spent: Vec<SingleUses>,
    /// For each run of save dice, in the order that they apply.
    pub runs: Vec<Vec<Edge>>,
    pub aim: Aim,
}

/// The part of a move that goes from one layer to another, or stays in it.
#[derive(PartialEq)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    /// For each group, the weight of each amount of damage.
    pub tables: Vec<Poly>,
}

impl Edge {
    pub fn part(&self) -> LayerPart<'_> {
        (self.from, self.to, &self.tables)
    }
}

impl Layers {
    /// The weight of one move of a `wound`, and its layers.
    pub fn new(wound: &Wound, aim: Aim, engine: Engine) -> Result<(Poly, Self)> {
        let target = engine.queue.target;
        let groups = match engine.queue.order {
            Order::Endless => vec![target.first_group(wound.precision)],
            _ => (0..target.groups.len()).collect(),
        };
        let spent = wound.single_uses(engine.measure.last_stage()).subsets();
        let all_runs = if groups.len() == 1 { vec![EVERY_FACE] } else { wound.runs_of_faces(engine.edition) };
        let mut runs = Vec::new();
        for faces in all_runs {
            let mut parts: BTreeMap<_, Vec<Vec<Poly>>> = BTreeMap::new();
            for (from, &before) in spent.iter().enumerate() {
                for (place, &group) in groups.iter().enumerate() {
                    for (after, damage) in outcomes(wound, group, faces.clone(), before, engine)? {
                        let to = spent.partition_point(|&layer| layer < after);
                        parts.entry((from, to)).or_insert_with(|| vec![Vec::new(); groups.len()])[place]
                            .push(damage);
                    }
                }
            }
            let table = |parts| engine.measure.adapt(total(parts).reduced());
            let edge = |((from, to), groups): (_, Vec<_>)| Edge {
                from,
                to,
                tables: groups.into_iter().map(table).collect(),
            };
            runs.push(parts.into_iter().map(edge).collect::<Vec<_>>());
        }

        let tables = runs.iter().flatten().flat_map(|edge| &edge.tables);
        let common = tables.fold(BigUint::one(), |common, table| lcm(&common, table.denominator()));
        for table in runs.iter_mut().flatten().flat_map(|edge| &mut edge.tables) {
            *table = table.clone().weights_over(&common);
        }
        Ok((Poly::point(1).over(common), Self { spent, runs, aim }))
    }

    pub fn uses(&self) -> SingleUses {
        self.spent[self.spent.len() - 1]
    }

    /// Puts a `state` in the layer for what is `spent`. Each layer has this many `states`.
    pub fn enter(&self, spent: SingleUses, state: &Poly, states: i64) -> Poly {
        let layer = self.spent.iter().position(|&layer| layer == spent & self.uses()).unwrap_or_default();
        state.map(|state| state + layer as i64 * states)
    }

    /// Takes a `state` out of the layers again, parted by what is spent by now.
    pub fn leave(&self, spent: SingleUses, state: &Poly, states: i64) -> Vec<(SingleUses, Poly)> {
        state.split(|state| (spent | self.spent[(state / states) as usize], state % states))
    }
}

/// What is spent and what damage is done by a wound on one group, whose save die shows one of these `faces`.
fn outcomes(
    wound: &Wound,
    group: usize,
    faces: Range<i64>,
    spent: SingleUses,
    engine: Engine,
) -> Result<Vec<(SingleUses, Poly)>> {
    let (blow, counted) = (&wound.against[group], wound.single_uses(engine.measure.last_stage()));
    let felt = |harm| engine.felt(wound, harm, group);
    let mut outcomes = Vec::new();
    for End { face, spent, chance } in blow.save.roll(faces, spent).into_iter().filter(|end| end.chance > 0) {
        let mut add = |spent, damage: Poly| outcomes.push((spent, in_shares(&[(chance, &damage)], 36)));
        if face == Face::Success {
            add(spent, Poly::point(0));
        } else if let Some(after) = (blow.save.negations & counted).spend(spent) {
            add(after, Poly::point(0));
        } else if let Some(reroll) = &blow.single_reroll
            && let Some(after) = (reroll.uses & counted).spend(spent)
        {
            add(spent, felt(&reroll.kept)?);
            add(after, felt(&reroll.rerolled)?);
        } else {
            add(spent, felt(&blow.harm)?);
        }
    }
    Ok(outcomes)
}
