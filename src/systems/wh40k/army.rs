//! An army: units, with leaders joined to those that they lead.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Effect, Matchup, Phase, Side, Unit};
use crate::systems::Name;

/// A list of units. The [module documentation](super) has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub(crate) name: Name,
    pub(crate) units: Vec<Unit>,
    effects: Vec<Effect>,
}

impl Army {
    /// An army with no units yet.
    pub fn new(name: &str) -> Self {
        Self { name: Name::new(name), units: Vec::new(), effects: Vec::new() }
    }

    /// Adds a unit.
    pub fn unit(mut self, unit: Unit) -> Self {
        self.units.push(unit);
        self
    }

    /// Adds an effect that each of its units has.
    pub fn with(mut self, effect: impl Into<Effect>) -> Self {
        self.effects.push(effect.into());
        self
    }

    /// Each of its units against each of the other army's: all the shooting, then all the melee.
    pub fn against(&self, other: &Self) -> Vec<Matchup> {
        let (ours, theirs) = (self.sides(), other.sides());
        let attackers = Phase::BOTH.into_iter().flat_map(|phase| {
            ours.iter().filter(move |side| side.attacks_in(phase)).map(move |side| side.clone().during(phase))
        });
        let targets = theirs.iter().filter(|side| side.has_models());
        attackers
            .flat_map(|side| {
                targets.clone().map(move |target| Matchup::between(side.clone(), target.clone()))
            })
            .collect()
    }

    fn sides(&self) -> Vec<Side> {
        let with_effects =
            |unit: &Unit| Arc::new(self.effects.iter().cloned().fold(unit.clone(), Unit::with));
        Side::joined(&self.units.iter().map(with_effects).collect::<Vec<_>>())
    }
}

impl Side {
    /// The units as they stand on the table, each with its leaders.
    pub(crate) fn joined(units: &[Arc<Unit>]) -> Vec<Self> {
        let mut bodyguards = HashMap::new();
        for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.leads.is_none()) {
            bodyguards.entry(unit.name.key()).or_insert(index);
        }
        let mut joined: Vec<_> = units.iter().map(|unit| vec![unit.clone()]).collect();
        for (index, unit) in units.iter().enumerate() {
            if let Some(&led) = unit.leads.as_ref().and_then(|name| bodyguards.get(name.key())) {
                let leader = std::mem::take(&mut joined[index]);
                joined[led].extend(leader);
            }
        }
        joined.into_iter().filter(|units| !units.is_empty()).map(Self::of_units).collect()
    }
}
