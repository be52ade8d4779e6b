//! The branches of a calculation, put back together at their weights.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;
use smallvec::SmallVec;

use super::fraction::lcm;
use super::poly::Poly;
use super::small;
use super::sum::Sum;
use super::words::{ONE, Words, to_big, to_words};

/// Each part times its weight, all over `denominator`.
pub(crate) fn blend(parts: &[(&Words, &Poly)], denominator: &BigUint) -> Poly {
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
pub(crate) fn in_shares(parts: &[(u64, &Poly)], whole: u64) -> Poly {
    if let Some(small) = small::in_shares(parts, whole) {
        return small;
    }
    let parts =
        parts.iter().filter(|part| part.0 > 0).map(|(share, part)| (std::slice::from_ref(share), *part));
    blend(&parts.collect::<SmallVec<[_; 4]>>(), &whole.into())
}

/// The total of the branches that share each key, in order of key.
pub(crate) fn total_by_key<K: Ord>(branches: Vec<(K, Poly)>) -> Vec<(K, Poly)> {
    if branches.len() < 2 {
        return branches;
    }
    let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
    branches.into_iter().for_each(|(key, branch)| groups.entry(key).or_default().push(branch));
    groups.into_iter().map(|(key, parts)| (key, total(parts))).collect()
}

/// The branches of a calculation, put back together.
pub(crate) fn total(mut parts: Vec<Poly>) -> Poly {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    blend(&parts.iter().map(|part| (ONE, part)).collect::<Vec<_>>(), &BigUint::one())
}
