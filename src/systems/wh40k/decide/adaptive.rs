//! The best play when each result is seen before the next attacker, and its target, are chosen.

use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::Zero;

use super::field::{Field, Orders};
use super::rows::{Row, Rows};
use crate::dist::{difference, product, sum};
use crate::error::{Cost, Result};

pub(crate) const MOST_ADAPTIVE_ATTACKERS: usize = 8;
/// A position is the attackers that have yet to go, with a state for every target.
pub(crate) const MOST_POSITIONS: usize = 100_000;

pub(crate) struct FirstMove {
    /// The mean that the whole play wins.
    pub value: BigRational,
    pub attacker: usize,
    pub target: usize,
}

/// The targets' nodes as the digits of a number, with one more for a destroyed target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    waiting: u32,
    targets: u128,
}

struct AdaptiveSearch<'a, 'b> {
    targets: Field<'a, 'b>,
    /// By attacker and target.
    rows: Vec<Vec<Arc<Rows>>>,
    /// What each target's digit is worth.
    places: Vec<u128>,
    /// What the best play from a position adds.
    roughly: HashMap<Position, f64>,
    exactly: HashMap<Position, BigRational>,
    exact_rows: HashMap<(usize, usize, usize), Rc<Row<BigRational>>>,
}

/// With the bonuses where the `orders` have them. `None` past the size that is searched.
pub(super) fn best_adaptive(targets: Field, orders: &Orders) -> Result<Option<FirstMove>> {
    let mut places = vec![1_u128];
    for chain in targets.chains {
        places.extend(places.last().and_then(|place| place.checked_mul(chain.nodes() as u128 + 1)));
    }
    if targets.reach.len() > MOST_ADAPTIVE_ATTACKERS || places.len() <= targets.chains.len() {
        return Ok(None);
    }
    let rows_of = |attacker| {
        let chains = targets.chains.iter().enumerate();
        chains.map(|(target, chain)| chain.rows(&targets.volley(orders, &[attacker], target))).collect()
    };
    let rows = (0..targets.reach.len()).map(rows_of).collect::<Result<_>>()?;
    let (roughly, exactly, exact_rows) = Default::default();
    let mut search = AdaptiveSearch { targets, rows, places, roughly, exactly, exact_rows };
    let start = Position { waiting: (1 << targets.reach.len()) - 1, targets: 0 };
    if search.roughly(start)?.is_none() {
        return Ok(None);
    }
    search.best_move(start)
}

impl AdaptiveSearch<'_, '_> {
    fn moves(&self, position: Position) -> Vec<(usize, usize)> {
        let waiting = (0..self.targets.reach.len()).filter(|attacker| position.waiting >> attacker & 1 == 1);
        waiting
            .flat_map(|attacker| self.targets.reach[attacker].iter().map(move |&target| (attacker, target)))
            .collect()
    }

    /// `None` once it is destroyed.
    fn node(&self, position: Position, target: usize) -> Option<usize> {
        let nodes = self.targets.chains[target].nodes();
        Some((position.targets / self.places[target] % (nodes as u128 + 1)) as usize)
            .filter(|&node| node < nodes)
    }

    /// The position once the `attacker` has left its `target` in that `node`.
    fn next(&self, position: Position, (attacker, target): (usize, usize), node: Option<usize>) -> Position {
        let digit = |node: Option<usize>| node.unwrap_or(self.targets.chains[target].nodes()) as u128;
        let others = position.targets - digit(self.node(position, target)) * self.places[target];
        Position {
            waiting: position.waiting ^ 1 << attacker,
            targets: others + digit(node) * self.places[target],
        }
    }

    /// `None` once there are too many positions.
    fn roughly(&mut self, position: Position) -> Result<Option<f64>> {
        if let Some(&known) = self.roughly.get(&position) {
            return Ok(Some(known));
        } else if position.waiting == 0 {
            return Ok(Some(0.0));
        } else if self.roughly.len() >= MOST_POSITIONS {
            return Ok(None);
        }
        let mut best = 0.0_f64;
        for chosen in self.moves(position) {
            let Some(value) = self.rough_move(position, chosen)? else { return Ok(None) };
            best = best.max(value);
        }
        self.roughly.insert(position, best);
        Ok(Some(best))
    }

    fn rough_move(&mut self, position: Position, chosen: (usize, usize)) -> Result<Option<f64>> {
        let chain = &self.targets.chains[chosen.1];
        let Some(if_destroyed) = self.roughly(self.next(position, chosen, None))? else { return Ok(None) };
        let Some(node) = self.node(position, chosen.1) else { return Ok(Some(if_destroyed)) };
        let rows = self.rows[chosen.0][chosen.1].clone();
        let (mut value, row) = (chain.left[node] + if_destroyed, chain.row(&rows, node)?);
        chain.budget.spend(Cost::products(8.0 * row.len() as f64, 0.0, 0.0))?;
        for &(to, chance) in row {
            let Some(later) = self.roughly(self.next(position, chosen, Some(to)))? else { return Ok(None) };
            value += chance * (later - chain.left[to] - if_destroyed);
        }
        Ok(Some(value))
    }

    /// The best move, and the first of them on a tie. `None` if no attacker is left.
    fn best_move(&mut self, position: Position) -> Result<Option<FirstMove>> {
        // A move on one target carries the error of all the targets, once for each attacker.
        let everything: f64 = self.targets.chains.iter().map(|chain| chain.left[0]).sum();
        let worst = self.targets.chains.iter().map(|chain| chain.error()).fold(0.0, f64::max);
        let enough = self.roughly(position)?.unwrap_or(0.0) - 8.0 * everything * worst;
        let mut best: Option<FirstMove> = None;
        for (attacker, target) in self.moves(position) {
            if self.rough_move(position, (attacker, target))?.is_none_or(|value| value >= enough) {
                let value = self.exact_move(position, (attacker, target))?;
                if best.as_ref().is_none_or(|best| value > best.value) {
                    best = Some(FirstMove { value, attacker, target });
                }
            }
        }
        Ok(best)
    }

    fn exactly(&mut self, position: Position) -> Result<BigRational> {
        if let Some(known) = self.exactly.get(&position) {
            return Ok(known.clone());
        }
        let value = self.best_move(position)?.map_or_else(BigRational::zero, |best| best.value);
        self.exactly.insert(position, value.clone());
        Ok(value)
    }

    fn exact_move(&mut self, position: Position, chosen: (usize, usize)) -> Result<BigRational> {
        let chain = &self.targets.chains[chosen.1];
        let if_destroyed = self.exactly(self.next(position, chosen, None))?;
        let Some(node) = self.node(position, chosen.1) else { return Ok(if_destroyed) };
        let left = |node| chain.worth.exactly_left(&chain.queue(), chain.state(node));
        let row = match self.exact_rows.entry((chosen.0, chosen.1, node)) {
            Entry::Occupied(known) => Rc::clone(known.get()),
            Entry::Vacant(place) => {
                Rc::clone(place.insert(self.rows[chosen.0][chosen.1].exact(node, chain.budget)?.into()))
            }
        };
        let mut value = sum(&left(node), &if_destroyed);
        for (to, chance) in row.iter() {
            let later = self.exactly(self.next(position, chosen, Some(*to)))?;
            let bits = (later.denom().bits() + chance.denom().bits()) as f64;
            chain.budget.spend(Cost::products(100.0, bits, bits))?;
            value = sum(&value, &product(chance, &difference(&later, &sum(&left(*to), &if_destroyed))));
        }
        Ok(value)
    }
}
