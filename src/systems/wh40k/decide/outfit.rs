//! A datasheet, as all the units that it allows.

use std::fmt::Debug;
use std::sync::Arc;

use num_rational::BigRational;

use crate::error::Result;
use crate::systems::Name;
use crate::systems::wh40k::{Deployed, Part, Phase, Remaining, Side, Unit};

pub(crate) trait Outfitter: Debug + Send + Sync {
    /// That of the datasheet.
    fn name(&self) -> &Name;

    /// Whether it may have a gun.
    fn shoots(&self) -> bool;

    /// Gives `score` each loadout that is worth trying, once. It says whether the best is sure to be among them.
    fn search(&self, wanted: Wanted, score: &mut Score<Outfit>) -> Result<bool>;
}

/// Higher is better.
pub(crate) type Score<'a, T> = dyn FnMut(T) -> Result<BigRational> + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub phase: Phase,
    /// Without a number, each size is tried.
    pub models: Option<u32>,
    /// A size with more loadouts than this gets only the likely ones. With 0, it gets only its default.
    pub most: usize,
}

pub(crate) struct Outfit {
    pub unit: Unit,
    /// Unless it is of the smallest size.
    pub models: Option<u32>,
}

/// A datasheet in a ranking.
#[derive(Clone, Debug)]
pub(crate) struct Loadouts {
    pub outfitter: Arc<dyn Outfitter>,
    pub models: Option<u32>,
    /// Whether each has a place in the ranking, and not only the best.
    pub are_listed: bool,
}

impl Outfit {
    /// The `side`, with this for its first unit.
    pub fn in_place_of(self, side: &Side) -> Side {
        let (unit, remaining, mut side) =
            (self.unit.into(), self.models.map(Remaining::Models), side.clone());
        match side.parts.first_mut() {
            Some(Part::Unit(first)) => (first.id, first.unit, first.remaining) = (None, unit, remaining),
            _ => side.parts.push(Part::Unit(Deployed { remaining, ..Deployed::new(unit) })),
        }
        side
    }
}
