//! A question: who attacks whom, in what situation.

use std::sync::Arc;

use super::plan::Plan;
use super::{Deployed, Edition, Effect, Model, Odds, Phase, Unit, Weapon};
use crate::error::{Budget, Limits, Result};

/// Attackers, in turn, against one target. The [module documentation](super) has examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub(crate) attackers: Vec<Side>,
    pub(crate) target: Side,
    pub(crate) effects: Vec<Effect>,
}

/// The parts of one unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub parts: Vec<Part>,
    /// Without one, named units shoot if they can.
    pub phase: Option<Phase>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Weapon(Weapon),
    Model(Model),
    Unit(Deployed),
}

impl Part {
    /// Its cost, if it is a whole unit that has one.
    pub fn points(&self) -> Option<u64> {
        let Self::Unit(Deployed { unit, count, remaining: None, .. }) = self else { return None };
        Some(u64::from(unit.points?) * u64::from(*count))
    }
}

impl Side {
    pub fn of_units(units: impl IntoIterator<Item = Arc<Unit>>) -> Self {
        Self { parts: units.into_iter().map(|unit| Part::Unit(Deployed::new(unit))).collect(), phase: None }
    }

    fn of<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Self {
        Self::of_units(units.into_iter().cloned().map(Arc::new))
    }

    pub fn during(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    pub fn units(&self) -> impl Iterator<Item = &Deployed> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Unit(deployed) = part { Some(deployed) } else { None })
    }

    pub fn attacks_in(&self, phase: Phase) -> bool {
        self.units().any(|deployed| deployed.unit.attacks_in(phase))
    }

    pub fn has_models(&self) -> bool {
        self.units().any(|deployed| !deployed.unit.models.is_empty())
    }

    /// The phase whose weapons its named units use.
    pub fn phase_in_use(&self) -> Phase {
        self.phase.unwrap_or(if self.attacks_in(Phase::Shooting) { Phase::Shooting } else { Phase::Melee })
    }

    /// Whether it is several units or models in one.
    pub fn is_joined(&self) -> bool {
        self.parts.iter().filter(|part| !matches!(part, Part::Weapon(_))).count() > 1
    }

    /// What leaders give, once there is a unit to give it to.
    pub fn grants(&self) -> impl Iterator<Item = &Effect> {
        self.grants_by_part().map(|(_, effect)| effect)
    }

    /// The same, each with the index of the part that gives it.
    pub fn grants_by_part(&self) -> impl Iterator<Item = (usize, &Effect)> {
        let parts = if self.is_joined() { &self.parts[..] } else { &[] };
        parts.iter().enumerate().flat_map(|(index, part)| {
            let grants = if let Part::Unit(deployed) = part { &deployed.unit.grants[..] } else { &[] };
            grants.iter().map(move |effect| (index, effect))
        })
    }

    /// Its cost, if every part is a whole unit that has one.
    pub fn points(&self) -> Option<u64> {
        self.parts.iter().map(Part::points).sum()
    }
}

impl Matchup {
    /// One unit attacks another. Each is a list of the units joined in it, leaders included.
    pub fn new<'a>(
        attacker: impl IntoIterator<Item = &'a Unit>,
        phase: Phase,
        target: impl IntoIterator<Item = &'a Unit>,
    ) -> Self {
        Self::between(Side::of(attacker).during(phase), Side::of(target))
    }

    pub(crate) fn between(attacker: Side, target: Side) -> Self {
        Self { attackers: vec![attacker], target, effects: Vec::new() }
    }

    /// Adds the next unit to attack the same target.
    pub fn then<'a>(mut self, attacker: impl IntoIterator<Item = &'a Unit>, phase: Phase) -> Self {
        self.attackers.push(Side::of(attacker).during(phase));
        self
    }

    /// Adds an effect on every attack.
    pub fn with(mut self, effect: impl Into<Effect>) -> Self {
        self.effects.push(effect.into());
        self
    }

    /// Works out the exact odds, under the default limits.
    pub fn resolve(&self, edition: Edition) -> Result<Odds> {
        self.resolve_within(edition, &Limits::default())
    }

    /// Works out the exact odds. It fails past a limit, or if a stat is out of range.
    pub fn resolve_within(&self, edition: Edition, limits: &Limits) -> Result<Odds> {
        self.resolve_with(edition, &Budget::new(limits))
    }

    pub(crate) fn resolve_with(&self, edition: Edition, budget: &Budget) -> Result<Odds> {
        Odds::of(Plan::new(self, edition, budget, 1)?, budget)
    }
}
