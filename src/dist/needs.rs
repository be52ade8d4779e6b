//! What a chain must still do to end in a given state, with all that would do the same counted as one.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::chain::{Exits, Step};

const NONE: u32 = u32::MAX;
/// In a signature, for a move that stays where it is.
const ITSELF: u32 = u32::MAX - 1;

/// For each state, the set of those that any steps can take it to, as bits. No step may go backward.
pub(super) fn reachable(states: usize, steps: &[Exits]) -> Vec<BigUint> {
    let mut sets = vec![BigUint::ZERO; states];
    for state in (0..states).rev() {
        let (own, later) = sets[state..].split_first_mut().expect("it is in range");
        own.set_bit(state as u64, true);
        for &(to, _) in steps.iter().flat_map(|exits| &exits[state]).filter(|exit| exit.0 as usize > state) {
            *own |= &later[to as usize - state - 1];
        }
    }
    sets
}

pub(super) fn members(set: &BigUint) -> impl DoubleEndedIterator<Item = usize> {
    (set.trailing_zeros().unwrap_or(0)..set.bits()).filter(|&bit| set.bit(bit)).map(|bit| bit as usize)
}

/// A need is to go from one state to another. Two are the same if every run of steps meets both with
/// the same weight, as do the same few wounds anywhere in a row of like models.
pub(super) struct Needs {
    states: usize,
    /// By end, and then by state.
    numbers: Vec<u32>,
    /// A state and an end that have each.
    pub examples: Vec<(usize, usize)>,
}

impl Needs {
    /// Of every state that the `steps` can take one of the `starts` to, for every end beyond that.
    pub fn new(states: usize, steps: &[&Step], starts: impl Iterator<Item = usize>) -> Self {
        let exits: Vec<_> = steps.iter().map(|step| step.exits().0).collect();
        let reach = reachable(states, &exits);
        let met: Vec<_> = members(&starts.fold(BigUint::ZERO, |met, start| met | &reach[start])).collect();
        let mut needs = Self { states, numbers: vec![NONE; states * states], examples: Vec::new() };
        let (mut known, mut signature) = (HashMap::<Vec<u32>, u32>::new(), Vec::new());
        for (place, &end) in met.iter().enumerate() {
            // Backward, so that each need that this one can become has its number already.
            for &state in met[..=place].iter().rev().filter(|&&state| reach[state].bit(end as u64)) {
                signature.clear();
                signature.push(u32::from(state == end));
                for exits in &exits {
                    for &(to, weight) in &exits[state] {
                        match needs.numbers[end * states + to as usize] {
                            _ if to as usize == state => signature.extend([weight, ITSELF]),
                            NONE => {}
                            next => signature.extend([weight, next]),
                        }
                    }
                    signature.push(NONE);
                }
                needs.numbers[end * states + state] = known.get(&signature).copied().unwrap_or_else(|| {
                    known.insert(signature.clone(), needs.examples.len() as u32);
                    needs.examples.push((state, end));
                    needs.examples.len() as u32 - 1
                });
            }
        }
        needs
    }

    pub fn of(&self, state: usize, end: usize) -> Option<usize> {
        Some(self.numbers[end * self.states + state]).filter(|&need| need != NONE).map(|need| need as usize)
    }

    /// Those that one step can turn a `need` into, each with the index of its weight.
    pub fn after<'a>(&'a self, need: usize, exits: &'a Exits) -> impl Iterator<Item = (usize, u32)> {
        let (state, end) = self.examples[need];
        exits[state].iter().filter_map(move |&(to, weight)| Some((self.of(to as usize, end)?, weight)))
    }

    /// Adds to those that `can_be_met` all that up to `most` of a step can turn into one of them.
    /// It gives the fewest steps that each need takes for that.
    pub fn widen(&self, can_be_met: &mut [bool], step: &Step, most: i64) -> Vec<i64> {
        let (exits, mut fewest) = (step.exits().0, Vec::<i64>::with_capacity(can_be_met.len()));
        // A need only ever becomes itself, or one with a lower number.
        for (need, is_met) in can_be_met.iter_mut().enumerate() {
            let by_one_more =
                self.after(need, &exits).filter_map(|(next, _)| fewest.get(next)?.checked_add(1));
            let own = if *is_met { 0 } else { by_one_more.min().unwrap_or(i64::MAX) };
            fewest.push(own);
            *is_met = own <= most;
        }
        fewest
    }
}
