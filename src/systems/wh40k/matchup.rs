//! A question: who attacks whom, in what situation.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Ability, Deployed, Effect, Model, Phase, Switches, Unit, Weapon};
use crate::systems::Name;

/// Attackers, in turn, against one target. The [module documentation](super) has examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub(crate) attackers: Vec<Side>,
    pub(crate) target: Side,
    pub(crate) effects: Vec<Effect>,
    pub(crate) switches: Switches,
    /// Abilities for any unit, on either side.
    pub(crate) stratagems: Arc<[Ability]>,
}

/// The parts of one unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub parts: Vec<Part>,
    /// Without one, named units shoot if they can.
    pub phase: Option<Phase>,
    /// From its army, for all of it, whoever dies. Only abilities give these.
    pub effects: Vec<Effect>,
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
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, phase: None, effects: Vec::new() }
    }

    pub fn of_units(units: impl IntoIterator<Item = Arc<Unit>>) -> Self {
        Self::new(units.into_iter().map(|unit| Part::Unit(Deployed::new(unit))).collect())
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

    /// Whether another of its units leads this one.
    pub(super) fn is_led(&self, unit: &Unit) -> bool {
        let mut led = self.units().filter_map(|other| other.unit.leads.as_ref());
        unit.leads.is_none() && led.any(|name| unit.is_called(name))
    }

    /// What the whole of it has: from its army, and from its parts.
    pub fn grants(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(self.grants_by_part().map(|(_, effect)| effect))
    }

    /// What each part gives to the whole, with that part's index. A leader needs a unit to give it to.
    pub fn grants_by_part(&self) -> impl Iterator<Item = (usize, &Effect)> {
        let is_joined = self.is_joined();
        self.parts.iter().enumerate().flat_map(move |(index, part)| {
            let (shares, grants): (&[Effect], &[Effect]) = match part {
                Part::Unit(Deployed { unit, .. }) => {
                    (&unit.shares, if is_joined { &unit.grants } else { &[] })
                }
                _ => (&[], &[]),
            };
            shares.iter().chain(grants).map(move |effect| (index, effect))
        })
    }

    /// What is granted to its models' own lines. It lasts for the whole matchup.
    pub(super) fn fixed_grants(&self) -> impl Iterator<Item = &Effect> {
        self.grants().filter(|effect| effect.rule.is_fixed())
    }

    /// A unit that cannot have as much left as it is said to is refused later, and counts whole here.
    pub fn living_models(&self) -> Vec<Model> {
        let mut models = Vec::new();
        for part in &self.parts {
            match part {
                Part::Model(model) => models.push(model.clone()),
                Part::Unit(deployed) => models.extend(
                    (deployed.survivors(1, self.fixed_grants()))
                        .unwrap_or_else(|_| deployed.at_full_strength(1, self.fixed_grants())),
                ),
                Part::Weapon(_) => {}
            }
        }
        models.retain(|model| model.count > 0);
        models
    }

    /// The keywords of all its living models together.
    pub fn keywords(&self) -> Vec<Name> {
        self.living_models().into_iter().flat_map(|model| model.keywords).collect()
    }

    /// Wherever they are written, and whether or not they count.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let mut lists: SmallVec<[_; 8]> = smallvec![&self.effects];
        for part in &self.parts {
            match part {
                Part::Weapon(weapon) => lists.push(&weapon.effects),
                Part::Model(model) => lists.push(&model.effects),
                Part::Unit(Deployed { unit, effects, .. }) => {
                    lists.extend([effects, &unit.effects, &unit.grants, &unit.shares]);
                    lists.extend(unit.models.iter().map(|model| &model.effects));
                    lists.extend(unit.all_weapons().map(|weapon| &weapon.effects));
                }
            }
        }
        lists.into_iter().flatten()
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
        Self::in_turn(vec![attacker], target)
    }

    pub(crate) fn in_turn(attackers: Vec<Side>, target: Side) -> Self {
        Self {
            attackers,
            target,
            effects: Vec::new(),
            switches: Switches::default(),
            stratagems: Arc::default(),
        }
    }

    /// The attackers, and then the target.
    pub(crate) fn sides(&self) -> impl Iterator<Item = &Side> {
        self.attackers.iter().chain([&self.target])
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

    /// Wherever they are written, and whether or not they count.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.sides().flat_map(Side::all_effects).chain(&self.effects)
    }
}
