//! An army: units, with leaders joined to those that they lead, and how they pair with another's.

use std::collections::HashMap;
use std::sync::Arc;

use crate::systems::Name;
use crate::systems::wh40k::{Deployed, Effect, Matchup, Part, Phase, Side, Unit};

/// A list of units. The [module documentation](crate::wh40k) has an example.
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
        let pairings = Pairing::all(&[Force::Army(&ours)], Force::Army(&theirs));
        pairings.iter().flat_map(|pairing| pairing.matchups()).collect()
    }

    fn sides(&self) -> Vec<Side> {
        let with_effects =
            |unit: &Unit| Arc::new(self.effects.iter().cloned().fold(unit.clone(), Unit::with));
        Side::joined(self.units.iter().map(with_effects).map(Deployed::new).collect())
    }
}

impl Side {
    /// The units as they stand on the table, each with its leaders.
    pub(crate) fn joined(deployed: Vec<Deployed>) -> Vec<Self> {
        let units: Vec<_> = deployed.iter().map(|each| each.unit.clone()).collect();
        let mut bodyguards = HashMap::new();
        for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.leads.is_none()) {
            bodyguards.entry(unit.name.key()).or_insert(index);
        }
        for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.leads.is_none()) {
            for name in &unit.also_called {
                bodyguards.entry(name.key()).or_insert(index);
            }
        }
        let mut joined: Vec<_> = deployed.into_iter().map(|each| vec![Part::Unit(each)]).collect();
        for (index, unit) in units.iter().enumerate() {
            if let Some(&led) = unit.leads.as_ref().and_then(|name| bodyguards.get(name.key())) {
                let leader = std::mem::take(&mut joined[index]);
                joined[led].extend(leader);
            }
        }
        joined.into_iter().filter(|units| !units.is_empty()).map(Self::new).collect()
    }
}

/// What a question names on one side.
#[derive(Clone, Copy)]
pub(crate) enum Force<'a> {
    One(&'a Side),
    /// It stands for each of its units.
    Army(&'a [Side]),
}

impl<'a> Force<'a> {
    fn sides(self) -> &'a [Side] {
        match self {
            Self::One(side) => std::slice::from_ref(side),
            Self::Army(sides) => sides,
        }
    }
}

/// Who attacks whom in one phase: every row meets every target.
pub(crate) struct Pairing {
    pub phase: Option<Phase>,
    /// Each has its attackers, in turn.
    pub rows: Vec<Vec<Side>>,
    pub targets: Vec<Side>,
}

impl Pairing {
    /// At most one of the `attackers` is an army. An army, or named units that attack alone, have a
    /// pairing for each phase; any other attackers have one, as they were written.
    pub fn all(attackers: &[Force], target: Force) -> Vec<Self> {
        let targets = match target {
            Force::One(side) => vec![side.clone()],
            Force::Army(sides) => sides.iter().filter(|side| side.has_models()).cloned().collect(),
        };
        let first_row = || attackers.iter().map(|force| force.sides()[0].clone()).collect();
        let varied = match (attackers, attackers.iter().position(|force| matches!(force, Force::Army(_)))) {
            (_, Some(army)) => army,
            ([Force::One(side)], _) if side.units().count() == side.parts.len() => 0,
            _ => return vec![Self { phase: None, rows: vec![first_row()], targets }],
        };
        let in_phase = |phase| {
            let mut rows = Vec::new();
            for side in attackers[varied].sides() {
                if side.phase.is_none_or(|own| own == phase) && side.attacks_in(phase) {
                    let mut row: Vec<_> = first_row();
                    row[varied] = side.clone().during(phase);
                    rows.push(row);
                }
            }
            Self { phase: Some(phase), rows, targets: targets.clone() }
        };
        Phase::BOTH.map(in_phase).into()
    }

    /// A row after another.
    pub fn matchups(&self) -> Vec<Matchup> {
        let mut matchups = Vec::new();
        for row in &self.rows {
            matchups.extend(self.targets.iter().map(|target| Matchup::in_turn(row.clone(), target.clone())));
        }
        matchups
    }
}
