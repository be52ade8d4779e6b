//! Powers of a polynomial: the sum of many like results.

use std::convert::Infallible;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::poly::Poly;
use super::product::{OVERFLOW, is_plain_die};
use super::weights::{Weights, width_for};
use super::words::{Number, ONE, Words, multiply, power, to_big, to_words};

/// One term of a recurrence: the coefficient `back` places earlier counts `weight × (base + slope × k)` times.
struct Lag<'a> {
    back: usize,
    weight: &'a Words,
    base: i64,
    slope: i64,
}

/// The sum of `count` independent copies, without the terms above `cap`.
pub(super) fn pow(poly: &Poly, count: u32, cap: i64) -> Poly {
    if count == 1 && poly.highest() <= cap {
        return poly.clone();
    }
    let n = i64::from(count);
    let first = poly.lowest().checked_mul(n).expect(OVERFLOW);
    let last = poly.highest().checked_mul(n).expect(OVERFLOW).min(cap);
    let stride =
        poly.exponents.iter().fold(0, |stride, exponent| stride.gcd(&exponent.abs_diff(poly.lowest())));
    let rows = last.abs_diff(first) / stride.max(1) + 1;
    // A few faces far apart reach only a few of the totals between them.
    let reachable = (count as f64 + 1.0).powi(poly.len() as i32 - 1);
    if count < 3 || poly.is_zero() || first > last || rows as f64 > reachable * count as f64 {
        return (0..count).fold(Poly::point(0), |power, _| power.times(poly, cap));
    }
    let denominator = to_big(&power(&to_words(&poly.denominator), count));
    let mut weights = Weights::zeros(rows as usize, width_for(&denominator));
    match as_binomial(poly, count) {
        Some(terms) => fill_binomial(terms, count, &mut weights),
        None => fill_power(poly, n, stride.max(1), &mut weights, last < cap),
    }
    let exponents = weights.compact(|row| first.wrapping_add_unsigned(row as u64 * stride));
    Poly { exponents, weights, denominator }
}

/// Its two weights, if it has no more and `count` times each fits a word.
fn as_binomial(poly: &Poly, count: u32) -> Option<[u64; 2]> {
    let (2, &[low], &[high]) = (poly.len(), poly.weights.row(0), poly.weights.row(poly.len() - 1)) else {
        return None;
    };
    low.max(high).checked_mul(count.into()).map(|_| [low, high])
}

/// J. C. P. Miller's recurrence. From `Q = P^n` follows `Q'P = nQP'`, which gives each coefficient
/// of `Q` from the few before it, so the work is linear in the outcomes and can stop at any of them.
fn fill_power(poly: &Poly, n: i64, stride: u64, power: &mut Weights, whole: bool) {
    let plain_die = poly.len() > 4 && is_plain_die(poly);
    let lags: Vec<_> = if plain_die {
        // P is (1 - x^m) / (1 - x), so the same identity has three terms for any number of faces.
        let m = poly.len() as i64;
        let terms = [(1, n - 1, 1), (m, -n * m - m, 1), (m + 1, n * (m - 1) + m + 1, -1)];
        terms.map(|(back, base, slope)| Lag { back: back as usize, weight: ONE, base, slope }).into()
    } else {
        let lag = |(exponent, weight): (i64, _)| {
            let back = (exponent.abs_diff(poly.lowest()) / stride) as usize;
            Lag { back, weight, base: back as i64 * (n + 1), slope: -1 }
        };
        poly.terms().skip(1).map(lag).collect()
    };
    let lead = poly.weights.row(0);
    power.add_product(0, &super::words::power(lead, n as u32), ONE);

    let last = power.len() - 1;
    let mirrored_after = if plain_die && whole { last / 2 } else { last };
    let (mut sums, mut factor) = (Weights::zeros(2, power.row(0).len() + 3), Vec::new());
    for k in 1..=mirrored_after {
        sums.clear();
        for lag in lags.iter().take_while(|lag| lag.back <= k) {
            let times = lag.base + lag.slope * k as i64;
            let factor = multiple(lag.weight, times.unsigned_abs(), &mut factor);
            sums.add_product(usize::from(times < 0), power.row(k - lag.back), factor);
        }
        power.add_product(k, sums.row(0), ONE);
        power.subtract(k, sums.row(1));
        power.divide(k, multiple(lead, k as u64, &mut factor));
    }
    (mirrored_after + 1..=last).for_each(|k| power.copy_row(last - k, k));
}

/// The sum of a random `count` of independent copies, without the terms above `cap`.
pub(crate) fn random_sum(poly: &Poly, count: &Poly, cap: i64) -> Poly {
    if let Some(fixed) = count.certainty() {
        return poly.pow(fixed as u32, cap);
    }
    let Ok(sum) = horner(count, |sum| Ok::<_, Infallible>(sum.times(poly, cap)));
    sum
}

/// What is left of a count when each unit of it stays with the chance `stays` in `out_of`.
pub(crate) fn thinned(poly: &Poly, stays: u64, out_of: u64) -> Poly {
    let common = stays.gcd(&out_of);
    let (stays, goes, out_of) = (stays / common, (out_of - stays) / common, out_of / common);
    let most = poly.highest() as usize;
    let denominator = &poly.denominator * to_big(&power(&[out_of], most as u32));
    // Horner's rule, in one pair of buffers. Row 0 is always zero, so that the next has one before it.
    let mut sum = Weights::zeros(most + 2, width_for(&denominator));
    let (mut next, mut scale) = (sum.clone(), Number::from_slice(ONE));
    for count in (0..=most).rev() {
        sum.add_product(1, poly.weight(count as i64), &scale);
        if count > 0 {
            next.clear();
            for row in 1..=most - count + 2 {
                next.add_multiples(row, &sum, &[(row as u32, goes), (row as u32 - 1, stays)]);
            }
            multiply(&mut scale, out_of);
            std::mem::swap(&mut sum, &mut next);
        }
    }
    Poly::from_rows(sum, -1, denominator)
}

/// Horner's rule: the blend, by `count`, of `multiply` applied that many times to one.
pub(super) fn horner<E>(count: &Poly, mut multiply: impl FnMut(&Poly) -> Result<Poly, E>) -> Result<Poly, E> {
    let mut sum = Poly::term(0, count.weight(count.highest()), BigUint::one());
    for times in (0..count.highest()).rev() {
        sum = multiply(&sum)?;
        if let weight @ [_, ..] = count.weight(times) {
            let weight = to_big(weight) * &sum.denominator;
            sum = sum.plus_term(0, &weight.to_u64_digits());
        }
    }
    sum.denominator *= &count.denominator;
    Ok(sum)
}

/// The first terms of `(low + high × x)^count`.
fn fill_binomial([low, high]: [u64; 2], count: u32, terms: &mut Weights) {
    let n = u64::from(count);
    terms.add_product(0, &power(&[low], count), ONE);
    for k in 1..terms.len() as u64 {
        terms.follow(k as usize, high * (n - k + 1), low * k);
    }
}

/// `number × times`, in a `buffer` that can be used again.
fn multiple<'a>(number: &Words, times: u64, buffer: &'a mut Vec<u64>) -> &'a Words {
    buffer.clear();
    let mut carry = 0;
    for &word in number.iter().filter(|_| times > 0) {
        let low;
        (low, carry) = word.carrying_mul(times, carry);
        buffer.push(low);
    }
    buffer.extend((carry > 0).then_some(carry));
    buffer
}
