//! Several counts in one exponent, as the digits of a number, so that one polynomial follows them all.

use crate::dist::{Poly, UNCAPPED, times_within};
use crate::error::{Budget, Result, beyond};

struct Digit {
    place: i64,
    base: i64,
    /// Terms with a higher count are dropped.
    most: i64,
}

pub(super) struct Counters(Vec<Digit>);

/// The bounds on one count.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The most that one attack adds.
    pub each_attack: i64,
    /// The most that is worth keeping.
    pub most: i64,
}

impl Counters {
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Result<Self> {
        let (mut digits, mut place) = (Vec::new(), 1_i64);
        for Bounds { each_attack, most } in bounds {
            // There is room for one more attack before the excess is dropped.
            let base = most.max(each_attack) + each_attack + 1;
            digits.push(Digit { place, base, most });
            place = place.saturating_mul(base);
            beyond("ways for a batch's wounds to fall", place as u64, 1 << 60)?;
        }
        Ok(Self(digits))
    }

    /// `count`, as a count on one of the counters.
    pub fn on(&self, counter: usize, count: &Poly) -> Poly {
        if counter == 0 { count.clone() } else { count.map(|count| count * self.0[counter].place) }
    }

    /// The most that is kept, if there is only one counter.
    pub fn only(&self) -> Option<i64> {
        if let [only] = &self.0[..] { Some(only.most) } else { None }
    }

    /// The sum of two independent sets of counts.
    pub fn add(&self, a: &Poly, b: &Poly, budget: &Budget) -> Result<Poly> {
        if let Some(most) = self.only() {
            return times_within(a, b, most, budget);
        }
        let is_kept = |exponent| self.0.iter().all(|digit| exponent / digit.place % digit.base <= digit.most);
        Ok(times_within(a, b, UNCAPPED, budget)?.filter(is_kept))
    }

    /// The first counter's distribution, for each value of the others.
    pub fn split(&self, counts: Poly) -> Vec<(Vec<i64>, Poly)> {
        let [first, later @ ..] = &self.0[..] else { return Vec::new() };
        if later.is_empty() {
            return vec![(Vec::new(), counts)];
        }
        let digits =
            |high: i64| later.iter().map(|digit| high * first.base / digit.place % digit.base).collect();
        let parts = counts.split(|exponent| (exponent / first.base, exponent % first.base));
        parts.into_iter().map(|(high, first)| (digits(high), first)).collect()
    }
}
