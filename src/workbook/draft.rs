//! What the files define, while amendments may still change it.

use std::fmt;
use std::sync::Arc;

use crate::error::Diagnostic;
use crate::import::{AbilityReading, UnitReading};
use crate::notation::{ArmyId, Heading};
use crate::systems::wh40k::{Omission, StatsSource};
use crate::systems::{Name, UnitId};

pub(super) struct Draft<U> {
    /// In the catalog's order, so that a unit's id is its place here.
    pub units: Vec<DraftUnit<U>>,
    pub unmodelled: Vec<Unmodelled>,
    pub sources: Vec<(ArmyId, StatsSource)>,
    /// How the abilities that are written in the files were read.
    pub readings: Vec<UnitReading>,
    /// What the imports have to say, each with the unit that it is about.
    pub import_notes: Vec<(Option<UnitId>, Diagnostic)>,
}

pub(super) struct DraftUnit<U> {
    pub army: Option<ArmyId>,
    pub heading: Heading,
    pub unit: Arc<U>,
    /// Whether it is in a main file, and in no army.
    pub is_loose: bool,
}

/// Something that is left out of the odds, and that belongs to no one unit or question.
pub(super) struct Unmodelled {
    pub army: Option<Name>,
    pub omission: Omission,
}

impl<U> Draft<U> {
    pub fn new() -> Self {
        let (units, unmodelled, sources, readings, import_notes) = Default::default();
        Self { units, unmodelled, sources, readings, import_notes }
    }

    pub fn add_unmodelled(&mut self, army: Option<&Name>, omissions: impl IntoIterator<Item = Omission>) {
        self.unmodelled
            .extend(omissions.into_iter().map(|omission| Unmodelled { army: army.cloned(), omission }));
    }

    pub fn add_readings(&mut self, owner: &str, abilities: Vec<AbilityReading>) {
        match self.readings.last_mut() {
            _ if abilities.is_empty() => {}
            Some(last) if last.name == owner => last.abilities.extend(abilities),
            _ => self.readings.push(UnitReading { name: owner.into(), abilities }),
        }
    }
}

impl fmt::Display for Unmodelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.army {
            Some(army) => write!(f, "{army}: {}", self.omission),
            None => self.omission.fmt(f),
        }
    }
}
