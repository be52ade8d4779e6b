//! Powers of a polynomial: the sum of many like results.

use std::convert::Infallible;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::poly::Poly;
use super::product::OVERFLOW;
use super::weights::{ONE, Weights, Words, to_big, width_for};

/// One term of a recurrence: the coefficient `back` places earlier counts `weight × (base + slope × k)` times.
struct Lag<'a> {
    back: usize,
    weight: &'a Words,
    base: i64,
    slope: i64,
}

impl Poly {
    /// The sum of `count` independent copies, without the terms above `cap`.
    /// A cap needs exponents that are not negative.
    pub fn pow(&self, count: u32, cap: i64) -> Self {
        let n = i64::from(count);
        let first = self.lowest().checked_mul(n).expect(OVERFLOW);
        let last = self.highest().checked_mul(n).expect(OVERFLOW).min(cap);
        let stride =
            self.exponents.iter().fold(0, |stride, exponent| stride.gcd(&exponent.abs_diff(self.lowest())));
        let rows = last.abs_diff(first) / stride.max(1) + 1;
        // A few faces far apart reach only a few of the totals between them.
        let reachable = (count as f64 + 1.0).powi(self.len() as i32 - 1);
        if count < 3 || self.is_zero() || first > last || rows as f64 > reachable * count as f64 {
            return (0..count).fold(Self::point(0), |power, _| power.times(self, cap));
        }
        let denominator = self.denominator.pow(count);
        let mut weights = Weights::zeros(rows as usize, width_for(&denominator));
        self.fill_power(n, stride.max(1), &mut weights, last < cap);
        let exponents = weights.compact(|row| first.wrapping_add_unsigned(row as u64 * stride));
        Self { exponents, weights, denominator }
    }

    /// J. C. P. Miller's recurrence. From `Q = P^n` follows `Q'P = nQP'`, which gives each coefficient
    /// of `Q` from the few before it, so the work is linear in the outcomes and can stop at any of them.
    fn fill_power(&self, n: i64, stride: u64, power: &mut Weights, whole: bool) {
        let plain_die = self.len() > 4 && self.is_plain_die();
        let lags: Vec<_> = if plain_die {
            // P is (1 - x^m) / (1 - x), so the same identity has three terms for any number of faces.
            let m = self.len() as i64;
            let terms = [(1, n - 1, 1), (m, -n * m - m, 1), (m + 1, n * (m - 1) + m + 1, -1)];
            terms.map(|(back, base, slope)| Lag { back: back as usize, weight: ONE, base, slope }).into()
        } else {
            let lag = |(exponent, weight): (i64, _)| {
                let back = (exponent.abs_diff(self.lowest()) / stride) as usize;
                Lag { back, weight, base: back as i64 * (n + 1), slope: -1 }
            };
            self.terms().skip(1).map(lag).collect()
        };
        let lead = self.weights.row(0);
        power.add_product(0, &to_big(lead).pow(n as u32).to_u64_digits(), ONE);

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
    pub fn random_sum(&self, count: &Self, cap: i64) -> Self {
        if let Some(fixed) = count.certainty() {
            return self.pow(fixed as u32, cap);
        }
        let Ok(sum) = Self::horner(count, |sum| Ok::<_, Infallible>(sum.times(self, cap)));
        sum
    }

    /// What is left of a count when each unit of it stays with the chance `stays` in `out_of`.
    pub fn thinned(&self, stays: u64, out_of: u64) -> Self {
        let common = stays.gcd(&out_of);
        let (stays, goes, out_of) = ([stays / common], [(out_of - stays) / common], [out_of / common]);
        let most = self.highest() as usize;
        let denominator = &self.denominator * to_big(&out_of).pow(most as u32);
        // Horner's rule again, in one pair of buffers, with the power of `out_of` in a row at the end.
        let mut sum = Weights::zeros(most + 2, width_for(&denominator));
        let mut next = sum.clone();
        sum.add_product(most + 1, ONE, ONE);
        for count in (0..=most).rev() {
            let power = sum.row(most + 1).to_vec();
            sum.add_product(0, self.weight(count as i64), &power);
            if count > 0 {
                next.clear();
                for left in 0..=most - count {
                    next.add_product(left, sum.row(left), &goes);
                    next.add_product(left + 1, sum.row(left), &stays);
                }
                next.add_product(most + 1, sum.row(most + 1), &out_of);
                std::mem::swap(&mut sum, &mut next);
            }
        }
        sum.clear_row(most + 1);
        Self::from_rows(sum, 0, denominator)
    }

    /// Horner's rule: the blend, by `count`, of `multiply` applied that many times to one.
    pub fn horner<E>(count: &Self, mut multiply: impl FnMut(&Self) -> Result<Self, E>) -> Result<Self, E> {
        let mut sum = Self::term(0, count.weight(count.highest()), BigUint::one());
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
