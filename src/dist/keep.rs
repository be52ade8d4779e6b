//! Keeping some of a pool of dice, by rank.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::blend::total;
use super::poly::Poly;
use super::power::random_sum;
use super::product::UNCAPPED;
use super::words::to_big;

/// The sum of the highest `keep` of `count` dice, where `keep` is from 1 to `count`.
///
/// Some face is the lowest that is kept. Fewer than `keep` dice beat it, and the sum is `keep`
/// times that face plus what they beat it by: a random sum, with a count known in closed form.
pub(crate) fn keep_highest(die: &Poly, count: u32, keep: u32) -> Poly {
    let denominator = die.denominator.pow(count);
    let mut below = BigUint::zero();
    let mut sum = Poly::zero();
    for (face, weight) in die.terms() {
        let weight = to_big(weight);
        let excess = die.filter_map(|other| (other > face).then(|| other - face)).over(BigUint::one());
        let beaten_by = ways_to_beat(count, keep, &weight, &below);
        let above = random_sum(&excess, &beaten_by, UNCAPPED);
        let with_face = above.shifted(face * i64::from(keep));
        sum = total(vec![sum, with_face]);
        below += weight;
    }
    sum.over(denominator)
}

/// The sum of the `score` of each die whose rank, from 0 for the highest, is in `ranks`.
///
/// This walks the faces downward, with the number of dice placed so far as the state.
pub(crate) fn keep_ranks(die: &Poly, count: u32, ranks: Range<u32>, score: impl Fn(i64) -> Poly) -> Poly {
    let mut by_placed = vec![Poly::point(0)];
    let mut finished = Vec::new();
    let mut lower = die.weight_where(|_| true);
    for (face, weight) in die.terms().rev() {
        let weight = to_big(weight);
        lower -= &weight;
        let score = score(face);
        let scores: Vec<_> = (0..=ranks.len() as u32).map(|dice| score.pow(dice, UNCAPPED)).collect();
        let mut next = vec![Vec::new(); ranks.end as usize];
        for (placed, sum) in (0..).zip(&by_placed) {
            let left = count - placed;
            let scored = |reach: u32, ways: &BigUint| {
                let kept = reach.saturating_sub(placed.max(ranks.start));
                let ways = Poly::term(0, &ways.to_u64_digits(), BigUint::one());
                sum.times(&scores[kept as usize].times(&ways, UNCAPPED), UNCAPPED)
            };
            // Once the kept ranks are full the rest need only be no higher, so those cases are one.
            let mut filling = (&weight + &lower).pow(left);
            let mut ways = BigUint::one();
            for showing in 0..ranks.end.saturating_sub(placed) {
                next[(placed + showing) as usize].push(scored(placed + showing, &ways));
                filling -= &ways * lower.pow(left - showing);
                ways = ways * &weight * (left - showing) / (showing + 1);
            }
            finished.push(scored(ranks.end, &filling));
        }
        by_placed = next.into_iter().map(total).collect();
        finished = vec![total(finished)];
    }
    let mut sum = total(finished);
    sum.denominator *= die.denominator.pow(count);
    sum
}

/// For each number of dice under `keep`: the ways to choose them to beat a face, times the ways for
/// the others to show that face (`weight`) or less (`below`), with enough of them on it to fill `keep`.
fn ways_to_beat(count: u32, keep: u32, weight: &BigUint, below: &BigUint) -> Poly {
    let dropped = count - keep;
    let at_most = weight + below;
    // With `others` dice, at most `dropped` may be below; `too_many` counts those that one more die would spoil.
    let mut allowed = at_most.pow(dropped);
    let mut too_many = below.pow(dropped + 1);
    let mut choices = (1..=keep).fold(BigUint::one(), |ways, chosen| ways * (dropped + chosen) / chosen);
    let mut terms = Vec::new();
    for others in dropped + 1..=count {
        allowed = allowed * &at_most - &too_many;
        too_many = too_many * weight * others / (others - dropped);
        choices = choices * (count - others + 1) / others;
        terms.push((i64::from(count - others), &choices * &allowed));
    }
    Poly::from_terms(&terms, BigUint::one())
}
