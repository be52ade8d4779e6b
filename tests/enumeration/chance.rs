//! Weighted outcomes of six-sided dice.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;

/// Each weight is out of 6 to the power of `dice`, so nothing needs reducing until the end.
#[derive(Clone)]
pub struct Chance<T> {
    weights: BTreeMap<T, BigInt>,
    dice: u32,
}

pub const FACES: [i32; 6] = [1, 2, 3, 4, 5, 6];

pub fn d6() -> Chance<i32> {
    Chance { weights: (1..=6).map(|face| (face, BigInt::from(1))).collect(), dice: 1 }
}

pub fn certain<T: Ord>(outcome: T) -> Chance<T> {
    Chance { weights: BTreeMap::from([(outcome, BigInt::from(1))]), dice: 0 }
}

impl<T: Ord + Clone> Chance<T> {
    pub fn map<U: Ord>(&self, change: impl Fn(&T) -> U) -> Chance<U> {
        let mut weights = BTreeMap::new();
        for (outcome, weight) in &self.weights {
            *weights.entry(change(outcome)).or_default() += weight;
        }
        Chance { weights, dice: self.dice }
    }

    /// Follows every outcome with a further roll, and merges equal results.
    pub fn then<U: Ord>(&self, mut roll: impl FnMut(&T) -> Chance<U>) -> Chance<U> {
        let branches: Vec<_> = self.weights.iter().map(|(outcome, weight)| (roll(outcome), weight)).collect();
        let most_dice = branches.iter().map(|(branch, _)| branch.dice).max().unwrap();
        let mut weights = BTreeMap::new();
        for (branch, weight) in branches {
            let scale = weight * BigInt::from(6).pow(most_dice - branch.dice);
            for (outcome, weight) in branch.weights {
                *weights.entry(outcome).or_default() += weight * &scale;
            }
        }
        Chance { weights, dice: self.dice + most_dice }
    }

    pub fn repeat(self, times: i32, mut roll: impl FnMut(&T) -> Chance<T>) -> Self {
        (0..times).fold(self, |so_far, _| so_far.then(&mut roll))
    }

    /// Takes one more step from every outcome that has one; `None` if none has.
    pub fn advance(&self, step: impl Fn(&T) -> Option<Chance<T>>) -> Option<Self> {
        self.weights.keys().find_map(&step)?;
        Some(self.then(|outcome| step(outcome).unwrap_or_else(|| certain(outcome.clone()))))
    }

    pub fn until_done(mut self, step: impl Fn(&T) -> Option<Chance<T>>) -> Self {
        while let Some(next) = self.advance(&step) {
            self = next;
        }
        self
    }

    /// Parts the outcomes by a key. Each part keeps its weights, so that its chances add up to less than one.
    pub fn split<K: Ord>(&self, key: impl Fn(&T) -> K) -> BTreeMap<K, Self> {
        let mut parts = BTreeMap::new();
        for (outcome, weight) in &self.weights {
            let part =
                parts.entry(key(outcome)).or_insert(Chance { weights: BTreeMap::new(), dice: self.dice });
            part.weights.insert(outcome.clone(), weight.clone());
        }
        parts
    }

    /// Puts parts together again.
    pub fn join(parts: Vec<Self>) -> Self {
        let all = Chance { weights: (0..parts.len()).map(|part| (part, BigInt::from(1))).collect(), dice: 0 };
        all.then(|&part| parts[part].clone())
    }

    pub fn any(&self, fits: impl Fn(&T) -> bool) -> bool {
        self.weights.keys().any(fits)
    }

    pub fn mean(&self, value: impl Fn(&T) -> i32) -> BigRational {
        self.fraction(self.weights.iter().map(|(outcome, weight)| weight * value(outcome)).sum())
    }

    pub fn table(&self, value: impl Fn(&T) -> i32) -> Vec<(i64, BigRational)> {
        let weights = self.map(value).weights;
        weights.into_iter().map(|(value, weight)| (value.into(), self.fraction(weight))).collect()
    }

    fn fraction(&self, weight: BigInt) -> BigRational {
        BigRational::new(weight, BigInt::from(6).pow(self.dice))
    }
}

impl<T: Ord> PartialEq for Chance<T> {
    fn eq(&self, other: &Self) -> bool {
        let (my_whole, their_whole) = (BigInt::from(6).pow(self.dice), BigInt::from(6).pow(other.dice));
        let mut weights = self.weights.values().zip(other.weights.values());
        self.weights.keys().eq(other.weights.keys())
            && weights.all(|(mine, theirs)| mine * &their_whole == theirs * &my_whole)
    }
}

impl Chance<i32> {
    pub fn plus(&self, other: &Self) -> Self {
        self.then(|first| other.map(|second| first + second))
    }
}
