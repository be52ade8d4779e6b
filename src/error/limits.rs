//! The most that an input may ask for.

use std::fmt::Display;
use std::ops::Add;

use super::{Advice, Error, ErrorKind, Result};

/// The most that an input may ask for. Sizes are checked before the work starts; work and memory,
/// in a 40k matchup, as they are spent.
///
/// ```
/// use oddsmith::{Dice, Limits};
///
/// let mut limits = Limits::default();
/// limits.dice = 10;
/// assert!("11d6".parse::<Dice>()?.distribution_within(&limits).is_err());
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Megabytes in a file, after unzipping too.
    pub file_megabytes: u64,
    /// Levels of brackets, includes or roster nesting.
    pub depth: u64,
    /// Dice in an expression.
    pub dice: u64,
    /// Outcomes of an expression or a matchup.
    pub outcomes: u64,
    /// Attacks in a matchup.
    pub attacks: u64,
    /// Models in a matchup's target.
    pub models: u64,
    /// Hit points, and the damage of one hit, in the duel and RPG systems.
    pub hit_points: u64,
    /// Matchups that one question may expand to.
    pub matchups: u64,
    /// Nominal seconds of work for one answer. No clock is read.
    pub seconds: u64,
    /// Megabytes of memory for the answers that are being worked out at one time.
    pub memory_megabytes: u64,
    /// How many times one die may explode. This one cuts the roll short rather than refusing it.
    pub explosions: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_megabytes: 64,
            depth: 64,
            dice: 10_000,
            outcomes: 1_000_000,
            attacks: 2_000,
            models: 500,
            hit_points: 1_000_000,
            matchups: 250_000,
            seconds: 60,
            memory_megabytes: 2_048,
            explosions: 9,
        }
    }
}

impl Limits {
    /// The size limit for a file, in bytes.
    pub fn file_bytes(&self) -> u64 {
        self.file_megabytes.saturating_mul(1 << 20)
    }

    /// Refuses the file `name` if it has too many `bytes`. A [`Loader`](crate::Loader) can ask before it reads.
    pub fn check_file(&self, name: &str, bytes: u64) -> Result<()> {
        within(&format!("MB in `{name}`"), bytes.div_ceil(1 << 20), self.file_megabytes)
    }

    pub(crate) fn check_depth(&self, depth: usize) -> Result<()> {
        // Past this, a raised limit would overflow the stack.
        const DEEPEST: u64 = 128;
        let check = if self.depth < DEEPEST { within } else { beyond };
        check("levels of nesting", depth as u64, self.depth.min(DEEPEST))
    }

    pub(crate) fn check_cost(&self, cost: Cost) -> Result<()> {
        within("seconds of work (estimated)", cost.seconds().ceil() as u64, self.seconds)?;
        within("MB of memory (estimated)", (cost.bytes / 1e6).ceil() as u64, self.memory_megabytes)
    }
}

/// Refuses `asked` of `what` if that is over `limit`, which is one of the [`Limits`].
#[inline]
pub(crate) fn within(what: &str, asked: u64, limit: u64) -> Result<()> {
    if asked <= limit { Ok(()) } else { Err(over(what, asked, limit).advise(Advice::RaiseLimit)) }
}

/// The same for a limit that cannot be raised.
#[inline]
pub(crate) fn beyond(what: &str, asked: u64, limit: u64) -> Result<()> {
    if asked <= limit { Ok(()) } else { Err(over(what, asked, limit)) }
}

#[cold]
fn over(what: &str, asked: u64, limit: u64) -> Error {
    let message = format!("over the limit: {} {what}, and the limit is {}", grouped(asked), grouped(limit));
    Error::new(ErrorKind::Limit, message)
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    for at in (first + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// An amount of work and memory. It decides only whether to go on, so floats will do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub(super) nanoseconds: f64,
    pub(super) bytes: f64,
}

impl Cost {
    /// `count` multiplications of numbers this many bits long.
    pub fn products(count: f64, bits: f64, other_bits: f64) -> Self {
        Self { nanoseconds: count * (8.0 + words(bits) * words(other_bits)), bytes: 0.0 }
    }

    /// Holding `count` numbers this many bits long.
    pub fn storage(count: f64, bits: f64) -> Self {
        Self { nanoseconds: 0.0, bytes: count * (words(bits) + 3.0) * 8.0 }
    }

    /// The same work done `times` over, in the same memory.
    pub fn repeated(self, times: f64) -> Self {
        Self { nanoseconds: self.nanoseconds * times, ..self }
    }

    pub fn seconds(self) -> f64 {
        self.nanoseconds / 1e9
    }
}

/// One piece of work after another: time adds up, and memory is used again.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nanoseconds: self.nanoseconds + other.nanoseconds, bytes: self.bytes.max(other.bytes) }
    }
}

fn words(bits: f64) -> f64 {
    (bits / 64.0).ceil().max(1.0)
}
