//! One side of a matchup: a unit, with all that are joined to it.

use std::borrow::Cow;
use std::sync::Arc;

use num_rational::BigRational;
use smallvec::{SmallVec, smallvec};

use super::{Ability, Deployed, Effect, Model, Phase, Remaining, Switch, Unit, Weapon, has_keyword};
use crate::systems::Name;

/// The parts of one unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub parts: Vec<Part>,
    /// Without one, named units shoot if they can.
    pub phase: Option<Phase>,
    /// Whether the phase is left to whichever does more.
    pub phase_pick: Option<PhasePick>,
    /// For all of it, whoever dies. Only abilities and distances give these.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PhasePick {
    Open,
    /// With the mean damage of the phase that was passed over.
    Made(BigRational),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Weapon(Weapon),
    Model(Model),
    Unit(Deployed),
}

impl Part {
    /// The unit that its models come from. Models that are written out are one by themselves.
    pub fn unit(&self) -> Cow<'_, Unit> {
        match self {
            Self::Unit(deployed) => Cow::Borrowed(&deployed.unit),
            Self::Model(model) => Cow::Owned(Unit::new("").model(model.clone())),
            Self::Weapon(_) => Cow::Owned(Unit::new("")),
        }
    }

    /// Its cost, if it is a whole unit that has one.
    pub fn points(&self) -> Option<u64> {
        let Self::Unit(Deployed { unit, count, remaining, .. }) = self else { return None };
        let is_whole = remaining
            .is_none_or(|it| matches!(it, Remaining::Models(left) if u64::from(left) == unit.model_count()));
        Some(u64::from(unit.points.filter(|_| is_whole)?) * u64::from(*count))
    }
}

impl Side {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, phase: None, phase_pick: None, effects: Vec::new() }
    }

    pub fn of_units(units: impl IntoIterator<Item = Arc<Unit>>) -> Self {
        Self::new(units.into_iter().map(|unit| Part::Unit(Deployed::new(unit))).collect())
    }

    pub(super) fn of<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Self {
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

    /// That of all the weapons that a question has chosen for its units, if they have but one.
    pub(super) fn phase_of_wargear(&self) -> Option<Phase> {
        let is_chosen_for = |phase: &Phase| {
            self.units().map(|deployed| &deployed.unit).any(|unit| {
                let names =
                    unit.all_weapons().filter(|it| it.phase == *phase).filter_map(|it| it.name.as_ref());
                let is_chosen = |name: &Name| {
                    unit.wargear.iter().any(|it| it.name == *name || name.stem() == Some(it.name.key()))
                };
                names.into_iter().any(is_chosen)
            })
        };
        let mut phases = Phase::BOTH.into_iter().filter(is_chosen_for);
        phases.next().filter(|_| phases.next().is_none())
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
        self.grants().filter(|effect| effect.is_fixed())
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

    /// Every effect on it, wherever that is written and whether or not it counts.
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

    /// The same, unless that is nothing.
    pub fn cost(&self) -> Option<u64> {
        self.points().filter(|&points| points > 0)
    }

    /// Whether it differs from the `other` only in which unit of which list it is.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_like = |(one, other): (&Part, &Part)| match (one, other) {
            (Part::Unit(one), Part::Unit(other)) => {
                one.unit.is_like(&other.unit)
                    && Deployed { id: other.id, unit: other.unit.clone(), ..one.clone() } == *other
            }
            _ => one == other,
        };
        (self.parts.len(), &self.effects) == (other.parts.len(), &other.effects)
            && self.parts.iter().zip(&other.parts).all(is_like)
    }

    /// The switches that are written on the names of its units.
    pub fn switches(&self) -> impl Iterator<Item = &Switch> {
        self.units().flat_map(|deployed| &deployed.switches.0)
    }

    /// The abilities of its units and of their armies, whether or not they reach it.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        self.units().flat_map(|deployed| deployed.unit.abilities.iter().chain(deployed.unit.of_army.iter()))
    }

    /// The phases in which it attacks.
    pub(crate) fn phases(&self) -> Vec<Phase> {
        Phase::BOTH.into_iter().filter(|&phase| self.uses(phase)).collect()
    }

    /// Whether it attacks in this `phase`.
    pub(crate) fn uses(&self, phase: Phase) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Weapon(weapon) => weapon.phase == phase,
            _ => self.phase_in_use() == phase,
        })
    }

    /// There is no fight between an Aircraft and a unit that cannot fly.
    pub(crate) fn can_reach(&self, target: &Self) -> bool {
        let has = |side: &Self, keyword| has_keyword(&side.keywords(), keyword);
        let escapes = |one, other| has(one, "aircraft") && !has(other, "fly") && !has(other, "aircraft");
        !self.uses(Phase::Melee) || !(escapes(self, target) || escapes(target, self))
    }

    /// How many times it attacks: `2x Name` attacks twice.
    pub(crate) fn activations(&self) -> u32 {
        self.units().map(|deployed| deployed.count).max().unwrap_or(1)
    }

    pub(crate) fn is_all_monsters_or_vehicles(&self) -> bool {
        let mut written = self.units().flat_map(|deployed| &deployed.unit.models);
        written.any(Model::is_monster_or_vehicle)
            && self.living_models().iter().all(Model::is_monster_or_vehicle)
    }
}
