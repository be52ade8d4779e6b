//! How many models and wounds there are.

use crate::systems::wh40k::{Depletion, Model};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size {
    pub models: i64,
    pub wounds: i64,
}

impl Size {
    pub fn of<'a>(models: impl IntoIterator<Item = &'a Model>) -> Self {
        models.into_iter().fold(Self::default(), |size, model| Self {
            models: size.models + i64::from(model.count),
            wounds: size.wounds.saturating_add(model.total_wounds()),
        })
    }

    /// What is left, and what there was. A unit of one model counts its wounds, and any other its models.
    pub fn strength(self, start: Self) -> (i64, i64) {
        if start.models == 1 { (self.wounds, start.wounds) } else { (self.models, start.models) }
    }

    pub fn depletion(self, start: Self) -> Depletion {
        let (left, full) = self.strength(start);
        match left {
            _ if left.saturating_mul(2) < full => Depletion::BelowHalf,
            _ if left < full => Depletion::BelowStarting,
            _ => Depletion::Full,
        }
    }
}
