//! Pools of dice and hands of cards, which a program reads with a function of its own.

use std::collections::BTreeSet;
use std::hash::Hash;

use num_bigint::BigUint;

use super::of::place_in;
use super::walk::{Source, walk};
use super::{DistOf, Poly};
use crate::error::{Budget, Error, Limits, Result, within};

/// Dice that are rolled together, or a hand of cards, with faces of any ordered type.
///
/// A pool is [read](Self::read) a face at a time, so the work grows with the number of states that
/// your function has, and not with the number of rolls.
///
/// ```
/// use oddsmith::{Dist, Pool};
///
/// let largest_set = Pool::dice(5, Dist::die(6)).read(0, |&most, _, count| count.max(most))?;
/// assert_eq!(largest_set.probability(&5).to_string(), "1/1296");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pool<T> {
    /// Each with its faces in order. A source's exponents are places among them.
    parts: Vec<(Vec<T>, Source)>,
}

impl<T: Ord + Clone> Pool<T> {
    /// `count` like dice.
    ///
    /// ```
    /// use oddsmith::{DistOf, Pool};
    ///
    /// let die = DistOf::from_weights([("skull", 3_u32), ("shield", 3)]).unwrap();
    /// let skulls = Pool::dice(2, die).read(0, |&seen, &face, count| if face == "skull" { count } else { seen })?;
    /// assert_eq!(skulls.probability(&2).to_string(), "1/4");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn dice(count: u32, die: impl Into<DistOf<T>>) -> Self {
        let die = die.into();
        Self { parts: vec![(die.outcomes().to_vec(), Source { count, faces: die.weights, is_deck: false })] }
    }

    /// `count` cards from a `deck`, which gives each card with its number of copies. It fails if there
    /// are too few.
    ///
    /// ```
    /// let hand = oddsmith::Pool::hand(2, [("land", 2), ("spell", 2)])?;
    /// let pairs = hand.read(false, |&pair, _, count| pair || count == 2)?;
    /// assert_eq!(pairs.probability(&true).to_string(), "1/3");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn hand(count: u32, deck: impl IntoIterator<Item = (T, u32)>) -> Result<Self> {
        let deck = Vec::from_iter(deck);
        let faces = Vec::from_iter(BTreeSet::from_iter(deck.iter().map(|(card, _)| card.clone())));
        let cards = deck.iter().map(|(card, copies)| (place_in(&faces, card), *copies));
        let source = Source::hand(count, cards)?;
        Ok(Self { parts: vec![(faces, source)] })
    }

    /// One pool with the dice or cards of both. Two hands are from two decks.
    ///
    /// ```
    /// use oddsmith::{Dist, Pool};
    ///
    /// let pool = Pool::dice(1, Dist::die(6)).and(Pool::dice(1, Dist::die(8)));
    /// let doubles = pool.read(false, |&found, _, count| found || count == 2)?;
    /// assert_eq!(doubles.probability(&true).to_string(), "1/8");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }

    /// The distribution of the state in which `next` ends. It is given a state, a face and the number of
    /// dice that show it, which may be zero, for each face from the highest down. It must give the same state
    /// whenever it is given the same three. This fails past the default [`Limits`].
    ///
    /// ```
    /// use oddsmith::{Dist, Pool};
    ///
    /// // The state is how many dice are still to be kept, and the total of those that were.
    /// let best_three = Pool::dice(4, Dist::die(6)).read((3, 0), |&(wanted, total), face, count| {
    ///     let kept = count.min(wanted);
    ///     (wanted - kept, total + face * i64::from(kept))
    /// })?;
    /// assert_eq!(best_three.marginal(|&(_, total)| total), "4d6kh3".parse()?);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn read<S: Ord + Hash + Clone>(
        &self,
        start: S,
        next: impl Fn(&S, &T, u32) -> S,
    ) -> Result<DistOf<S>> {
        Self::read_together([self], start, &Limits::default(), |state, face, [count]| {
            next(state, face, count)
        })
    }

    /// The same for several pools at once, with a count for each, and under your own `limits`.
    ///
    /// ```
    /// use oddsmith::{Dist, Limits, Pool};
    ///
    /// // Each of their dice cancels one of ours that shows the same face.
    /// let [ours, theirs] = [2, 1].map(|count| Pool::dice(count, Dist::die(6)));
    /// let left = Pool::read_together([&ours, &theirs], 0, &Limits::default(), |left, _, [ours, theirs]| {
    ///     left + ours.saturating_sub(theirs)
    /// })?;
    /// assert_eq!(left.probability(&2).to_string(), "25/36");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn read_together<S: Ord + Hash + Clone, const N: usize>(
        pools: [&Self; N],
        start: S,
        limits: &Limits,
        next: impl Fn(&S, &T, [u32; N]) -> S,
    ) -> Result<DistOf<S>> {
        let owners: Vec<_> = (0..N).flat_map(|pool| vec![pool; pools[pool].parts.len()]).collect();
        let parts = || pools.iter().flat_map(|pool| &pool.parts);
        let faces = Vec::from_iter(BTreeSet::from_iter(parts().flat_map(|(faces, _)| faces)));
        let on_shared_faces = |(own, source): &(Vec<T>, Source)| Source {
            faces: source.faces.map(|place| place_in(&faces, &&own[place as usize])),
            ..*source
        };
        let sources: Vec<_> = parts().map(on_shared_faces).collect();
        within("dice", sources.iter().map(|source| u64::from(source.count)).sum(), limits.dice)?;

        let ends = walk(&sources, (start, [0; N]), &Budget::new(limits), |(state, counts), showing| {
            let mut counts = *counts;
            counts[owners[showing.source]] += showing.count;
            match showing.ends_face() {
                true => (next(state, faces[showing.face as usize], counts), [0; N]),
                false => (state.clone(), counts),
            }
        })?;
        Ok(ends.map(|(state, _)| state.clone()))
    }
}

impl Source {
    /// One die.
    pub fn dice(die: Poly) -> Self {
        Self { count: 1, faces: die, is_deck: false }
    }

    /// `count` cards from a deck that has these copies of each.
    pub fn hand(count: u32, cards: impl Iterator<Item = (i64, u32)>) -> Result<Self> {
        let cards: Vec<_> = cards.map(|(card, copies)| (card, BigUint::from(copies))).collect();
        let all: BigUint = cards.iter().map(|(_, copies)| copies).sum();
        if all < count.into() {
            return Err(Error::invalid(format!("a hand of {count} cannot be drawn from a deck of {all}")));
        }
        if all > u32::MAX.into() {
            return Err(Error::invalid(format!("a deck of {all} cards is too large")));
        }
        Ok(Self { count, faces: Poly::from_terms(&cards, 1_u8.into()), is_deck: true })
    }
}
