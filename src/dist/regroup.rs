//! New polynomials from the terms of others: moved, parted, and put back together.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;
use smallvec::SmallVec;

use super::fraction::lcm;
use super::poly::Poly;
use super::small;
use super::sum::Sum;
use super::weights::Weights;
use super::words::{ONE, Words, add_multiple, to_big, to_words};

impl Poly {
    /// Terms in any order; those that share an exponent are added.
    pub fn from_terms(terms: &[(i64, BigUint)], denominator: BigUint) -> Self {
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator);
        terms.iter().for_each(|(exponent, weight)| sum.add(*exponent, &to_words(weight), ONE));
        sum.finish()
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.filter_map(|exponent| Some(change(exponent)))
    }

    pub fn filter(&self, keep: impl Fn(i64) -> bool) -> Self {
        self.filter_map(|exponent| keep(exponent).then_some(exponent))
    }

    /// Moves each term to a new exponent, or drops it.
    pub fn filter_map(&self, change: impl Fn(i64) -> Option<i64>) -> Self {
        if let Some(small) = small::filter_map(self, &change) {
            return small;
        }
        let mut moved = Vec::with_capacity(self.len());
        moved.extend(self.terms().filter_map(|(exponent, weight)| Some((change(exponent)?, weight))));
        Self::collect(&moved, &self.denominator)
    }

    /// Sorts the terms into groups, with a new exponent for each.
    pub fn split<K: Ord>(&self, place: impl Fn(i64) -> (K, i64)) -> Vec<(K, Self)> {
        if let [only] = self.exponents[..] {
            let (key, exponent) = place(only);
            return vec![(key, Self::term(exponent, self.weights.row(0), self.denominator.clone()))];
        }
        let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
        for (exponent, weight) in self.terms() {
            let (key, exponent) = place(exponent);
            groups.entry(key).or_default().push((exponent, weight));
        }
        groups.into_iter().map(|(key, terms)| (key, Self::collect(&terms, &self.denominator))).collect()
    }

    fn collect(terms: &[(i64, &Words)], denominator: &BigUint) -> Self {
        // Casualties are counted from the target's state like this: in order, with no gaps.
        if let [(first, _), .., (last, _)] = *terms
            && terms
                .windows(2)
                .all(|pair| pair[1].0.checked_sub(pair[0].0).is_some_and(|rise| rise == 0 || rise == 1))
        {
            let width = terms.iter().map(|term| term.1.len()).max().unwrap_or(0) + 1;
            let mut words = vec![0; (last - first + 1) as usize * width];
            for &(exponent, weight) in terms {
                add_multiple(&mut words[(exponent - first) as usize * width..], weight, 1);
            }
            return Self::from_rows(Weights::from_words(words, width), first, denominator.clone());
        }
        let mut sum = Sum::over(terms.iter().map(|term| term.0), denominator.clone());
        terms.iter().for_each(|&(exponent, weight)| sum.add(exponent, weight, ONE));
        sum.finish()
    }

    /// Each part times its weight, all over `denominator`.
    pub fn blend(parts: &[(&Words, &Self)], denominator: &BigUint) -> Self {
        let parts = || parts.iter().filter(|(weight, part)| !weight.is_empty() && !part.is_zero());
        let common = parts().fold(BigUint::one(), |common, (_, part)| lcm(&common, &part.denominator));
        let exponents = parts().flat_map(|(_, part)| part.exponents.iter().copied());
        let mut sum = Sum::over(exponents, &common * denominator);
        for &(weight, part) in parts() {
            let scaled;
            let weight = if part.denominator == common {
                weight
            } else {
                scaled = to_words(&(&common / &part.denominator * to_big(weight)));
                &scaled
            };
            part.terms().for_each(|(exponent, own)| sum.add(exponent, own, weight));
        }
        sum.finish()
    }

    /// Each part times its share of `whole`.
    pub fn in_shares(parts: &[(u64, &Self)], whole: u64) -> Self {
        if let Some(small) = small::in_shares(parts, whole) {
            return small;
        }
        let parts =
            parts.iter().filter(|part| part.0 > 0).map(|(share, part)| (std::slice::from_ref(share), *part));
        Self::blend(&parts.collect::<SmallVec<[_; 4]>>(), &whole.into())
    }

    /// The total of the branches that share each key, in order of key.
    pub fn total_by_key<K: Ord>(branches: Vec<(K, Self)>) -> Vec<(K, Self)> {
        if branches.len() < 2 {
            return branches;
        }
        let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
        branches.into_iter().for_each(|(key, branch)| groups.entry(key).or_default().push(branch));
        groups.into_iter().map(|(key, parts)| (key, Self::total(parts))).collect()
    }

    /// The branches of a calculation, put back together.
    pub fn total(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        Self::blend(&parts.iter().map(|part| (ONE, part)).collect::<Vec<_>>(), &BigUint::one())
    }

    /// What is left once a `part` of it is taken away.
    pub fn without(&self, part: &Self) -> Self {
        let left = |(exponent, weight): (i64, &Words)| {
            (exponent, to_big(weight) * &part.denominator - to_big(part.weight(exponent)) * &self.denominator)
        };
        Self::from_terms(&self.terms().map(left).collect::<Vec<_>>(), &self.denominator * &part.denominator)
            .reduced()
    }

    /// Replaces each term with a polynomial of its own, at the term's weight.
    pub fn flat_map(&self, mut next: impl FnMut(i64) -> Self) -> Self {
        let parts: Vec<_> = self.exponents.iter().map(|&exponent| next(exponent)).collect();
        Self::blend(
            &self.terms().map(|(_, weight)| weight).zip(&parts).collect::<Vec<_>>(),
            &self.denominator,
        )
    }

    /// The weights that it would have over `common`, a multiple of its denominator, as whole numbers.
    pub fn weights_over(self, common: &BigUint) -> Self {
        if self.denominator == *common {
            return self.over(BigUint::one());
        }
        let scale = to_words(&(common / &self.denominator));
        Self::blend(&[(&scale, &self)], &BigUint::one()).over(BigUint::one())
    }
}
