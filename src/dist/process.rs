//! A process that repeats until it ends, solved exactly even where it can return to a state.
//!
//! States are taken out one at a time: whatever led to a state leads on to where that state led. They go in
//! an order in which, if there are no loops, only the start is ever changed.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{DistOf, Poly, difference, lcm, product, sum};
use crate::error::{Budget, Cost, Error, Limits, Result, within};

/// Reducing a fraction takes about as long as this many products of its size.
const PRODUCTS_IN_A_FRACTION: f64 = 200.0;

/// How a process ends. [`DistOf::repeat`] gives it.
///
/// ```
/// use oddsmith::{Dist, DistOf};
///
/// let d6 = DistOf::from(Dist::die(6));
/// let until_a_six = DistOf::constant(0).repeat(|&last| (last < 6).then(|| d6.clone()))?;
/// assert_eq!(until_a_six.mean_steps.to_string(), "6");
/// assert_eq!(until_a_six.state.outcomes(), [6]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Ending<T> {
    /// The state in which it ends.
    pub state: DistOf<T>,
    /// The mean number of steps until then.
    pub mean_steps: BigRational,
}

/// From one state: the chance of coming next to each state that is still there, and the mean steps until then.
#[derive(Default)]
struct Row {
    next: BTreeMap<usize, BigRational>,
    steps: BigRational,
}

impl<T: Ord + Clone> DistOf<T> {
    /// Starts from this distribution, and takes a `step` from each state until that gives `None`. A state may
    /// come round again any number of times. It fails if the process may go on for ever, or past the default
    /// [`Limits`], as it does if there is no end to its states.
    ///
    /// ```
    /// use oddsmith::{Dist, DistOf};
    ///
    /// // Win or lose a coin on each toss, until you have none or five.
    /// let toss = DistOf::from(Dist::die(2));
    /// let game = DistOf::constant(2).repeat(|&coins| {
    ///     (0 < coins && coins < 5).then(|| toss.map(|&side| if side == 1 { coins + 1 } else { coins - 1 }))
    /// })?;
    /// assert_eq!(game.state.probability(&5).to_string(), "2/5");
    /// assert_eq!(game.mean_steps.to_string(), "6");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn repeat(&self, step: impl FnMut(&T) -> Option<Self>) -> Result<Ending<T>> {
        self.repeat_within(&Limits::default(), step)
    }

    /// The same under your own `limits`, of which `outcomes` is the most states.
    ///
    /// ```
    /// let mut limits = oddsmith::Limits::default();
    /// limits.outcomes = 100;
    /// let counting = oddsmith::DistOf::constant(0);
    /// assert!(counting.repeat_within(&limits, |n| Some(oddsmith::DistOf::constant(n + 1))).is_err());
    /// ```
    pub fn repeat_within(
        &self,
        limits: &Limits,
        mut step: impl FnMut(&T) -> Option<Self>,
    ) -> Result<Ending<T>> {
        let budget = Budget::new(limits);
        let mut memory = budget.hold(Cost::default())?;
        let (mut states, mut places) = (Vec::new(), BTreeMap::new());
        let mut row_of = |next: &Self, steps: u8, states: &mut Vec<T>| -> Result<Row> {
            let mut row = Row { next: BTreeMap::new(), steps: BigRational::from_integer(steps.into()) };
            for (state, chance) in next.iter() {
                let place = *places.entry(state.clone()).or_insert(states.len());
                states.extend((place == states.len()).then(|| state.clone()));
                memory.add(Cost::storage(4.0, bits(&chance)))?;
                row.next.insert(place, chance);
            }
            within("states in a process", states.len() as u64, limits.outcomes).map(|()| row)
        };
        let start = row_of(self, 0, &mut states)?;
        // A state in which it ends has no row.
        let mut rows = Vec::new();
        while let Some(state) = states.get(rows.len()) {
            rows.push(step(state).map(|next| row_of(&next, 1, &mut states)).transpose()?);
        }
        rows.push(Some(start));
        let Row { next, steps } = solve(rows, &budget)?;

        let common =
            next.values().fold(BigUint::one(), |common, chance| lcm(&common, chance.denom().magnitude()));
        let term = |(&place, chance): (&usize, &BigRational)| {
            (place as i64, &common / chance.denom().magnitude() * chance.numer().magnitude())
        };
        let weights = Poly::from_terms(&Vec::from_iter(next.iter().map(term)), common.clone());
        Ok(Ending { state: Self::new(&states, &weights), mean_steps: steps })
    }
}

fn bits(fraction: &BigRational) -> f64 {
    fraction.denom().bits() as f64
}

/// The last of the `rows`, which is the start, once every other is taken out.
fn solve(mut rows: Vec<Option<Row>>, budget: &Budget) -> Result<Row> {
    let mut leading_to = vec![BTreeSet::new(); rows.len()];
    for (from, row) in rows.iter().enumerate() {
        for &to in row.iter().flat_map(|row| row.next.keys()) {
            leading_to[to].insert(from);
        }
    }
    let mut memory = budget.hold(Cost::default())?;
    for state in earliest_first(&rows).into_iter().skip(1) {
        let Some(mut own) = rows[state].take() else { continue };
        let leaving = difference(&BigRational::one(), &own.next.remove(&state).unwrap_or_default());
        if leaving.is_zero() {
            return Err(Error::invalid("this process can reach a state from which it never ends"));
        }
        for from in std::mem::take(&mut leading_to[state]) {
            let Some(row) = &mut rows[from] else { continue };
            let visits = product(&row.next.remove(&state).unwrap_or_default(), &leaving.recip());
            let size = own.next.values().map(bits).fold(0.0, f64::max) + bits(&visits);
            budget.spend(Cost::products(
                PRODUCTS_IN_A_FRACTION * (own.next.len() as f64 + 2.0),
                size,
                size,
            ))?;
            row.steps = sum(&row.steps, &product(&visits, &own.steps));
            for (&to, chance) in &own.next {
                if leading_to[to].insert(from) {
                    memory.add(Cost::storage(2.0, size))?;
                }
                let entry = row.next.entry(to).or_default();
                *entry = sum(entry, &product(&visits, chance));
            }
        }
    }
    Ok(rows.pop().flatten().unwrap_or_default())
}

/// The start, and then each state before those that it leads to, as far as loops allow.
fn earliest_first(rows: &[Option<Row>]) -> Vec<usize> {
    let successors = |state: usize| rows[state].iter().flat_map(|row| row.next.keys().copied());
    let (mut is_seen, mut finished) = (vec![false; rows.len()], Vec::new());
    let mut path = vec![(rows.len() - 1, successors(rows.len() - 1))];
    while let Some((state, left)) = path.last_mut() {
        match left.find(|&next| !std::mem::replace(&mut is_seen[next], true)) {
            Some(next) => path.push((next, successors(next))),
            None => {
                finished.push(*state);
                path.pop();
            }
        }
    }
    finished.reverse();
    finished
}
