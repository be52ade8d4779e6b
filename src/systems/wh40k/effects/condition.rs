//! When an effect holds.

use super::state::State;
use crate::dice::Comparison;
use crate::systems::Name;
use crate::systems::wh40k::{Depletion, Phase, Rule, SomeModels, Test};

/// [`Effect::check`](crate::systems::wh40k::Effect::check) refuses any that could not be judged, so each is met or unmet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Target(Test),
    Attacker(Test),
    Phase(Phase),
    Situation(Rule),
    /// The target is no more than this many inches away.
    Within(u32),
    Beyond(u32),
    /// How Strength compares with Toughness.
    Strength(Comparison),
    Weapon(WeaponTest),
    /// The attack's Damage is this flat number.
    Damage(u32),
    Critical(Critical),
    Depleted(Whose, Depletion),
    Per(Per),
    /// The model that makes the attack, or for a defence the one that faces it, is one of these.
    On(SomeModels),
    /// A situation, a loss or a distance does not hold. A loss that the player switches on holds, whatever is left.
    Unless {
        other: Box<Condition>,
        is_switched_on: bool,
    },
    /// Always met. The effect's mortal wounds come to no more than this in all.
    AtMost(u32),
    /// Unmet until the player switches it on, which takes it away.
    Switch(Name),
    /// Unmet until a weapon is chosen, which names it.
    ChosenWeapon,
}

/// Any of some weapons, or none of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WeaponTest {
    pub any_of: Vec<WeaponTrait>,
    pub negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WeaponTrait {
    /// In any of its modes.
    Named(Name),
    /// Whatever its number.
    With(Rule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Critical {
    Hit,
    Wound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Whose {
    /// The attacker's, or for a defence the target's.
    Own,
    Target,
}

/// The effect counts once for each whole number of a unit's `models`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Per {
    pub models: u32,
    pub whose: Whose,
    pub most_times: Option<u32>,
}

impl Condition {
    /// As a condition, `range 12"` asks how near the target is.
    pub fn in_situation(situation: Rule) -> Self {
        match situation {
            Rule::Range(inches) => Self::Within(inches),
            other => Self::Situation(other),
        }
    }

    /// A unit's strength is a switch that can also follow from its losses.
    pub fn when(switch: Name) -> Self {
        match State::named(&switch) {
            Some((whose, State::Depleted(depletion))) => Self::Depleted(whose, depletion),
            _ => Self::Switch(switch),
        }
    }

    /// Its opposite, if it is a situation, a loss or a distance that is too far.
    pub fn negated(self) -> Option<Self> {
        matches!(self, Self::Situation(_) | Self::Depleted(..) | Self::Beyond(_))
            .then(|| Self::Unless { other: Box::new(self), is_switched_on: false })
    }

    /// What it asks about, whether that must hold or must not.
    pub fn asks_about(&self) -> &Self {
        if let Self::Unless { other, .. } = self { other } else { self }
    }

    /// The name under which a player can switch it on.
    pub fn switch(&self) -> Option<Name> {
        match *self {
            Self::Switch(ref name) => Some(name.clone()),
            Self::Depleted(whose, depletion) => State::Depleted(depletion).name(whose),
            _ => None,
        }
    }

    pub fn models(&self) -> Option<&SomeModels> {
        if let Self::On(models) = self { Some(models) } else { None }
    }

    pub fn weapon_named(name: Name) -> Self {
        Self::Weapon(WeaponTest { any_of: vec![WeaponTrait::Named(name)], negated: false })
    }

    pub(crate) fn compares_strength(&self) -> bool {
        matches!(self, Self::Strength(_))
    }

    pub(crate) fn names_weapons(&self) -> bool {
        let is_name = |wanted: &WeaponTrait| matches!(wanted, WeaponTrait::Named(_));
        matches!(self, Self::Weapon(test) if !test.negated && test.any_of.iter().all(is_name))
    }
}

impl Per {
    pub fn times(self, models: i64) -> i64 {
        (models / i64::from(self.models.max(1))).min(self.most_times.map_or(i64::MAX, i64::from))
    }
}
