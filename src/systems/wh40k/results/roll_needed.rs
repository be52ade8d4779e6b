//! The number that a D6 must reach.

use std::fmt;

use crate::error::{Error, Result};

/// A roll such as 3+. A natural 1 always fails, so it is from 2+ to 6+.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RollNeeded(u8);

impl RollNeeded {
    /// The lowest and the highest.
    pub const RANGE: (i64, i64) = (2, 6);

    /// As a profile or an effect gives it.
    pub fn new(roll: impl Into<i64>) -> Result<Self> {
        let (roll, (lowest, highest)) = (roll.into(), Self::RANGE);
        if (lowest..=highest).contains(&roll) {
            return Ok(Self(roll as u8));
        }
        Err(Error::invalid(format!("a roll is from {lowest}+ to {highest}+, not {roll}+")))
    }

    /// As modifiers leave it, or `None` if no face of the die is enough.
    pub fn modified(roll: i64) -> Option<Self> {
        Self::new(roll.max(Self::RANGE.0)).ok()
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl From<RollNeeded> for i64 {
    fn from(roll: RollNeeded) -> Self {
        roll.0.into()
    }
}

impl fmt::Display for RollNeeded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}+", self.0)
    }
}
