//! A unit: models, weapons, and what it gives a unit that it leads.

use std::sync::Arc;

use crate::systems::Name;
use crate::systems::wh40k::{Ability, ArmyNotes, Effect, Model, Omission, Phase, Rule, Weapon};

/// A named unit. The [module documentation](crate::wh40k) has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub(crate) name: Name,
    /// Second names, which questions may use.
    pub(crate) also_called: Vec<Name>,
    /// That of a datasheet whose name alone would mean another faction's.
    pub(crate) faction: Option<Name>,
    /// What a question has chosen for it. Its weapons have it already.
    pub(crate) wargear: Vec<Wargear>,
    pub(crate) points: Option<u32>,
    pub(crate) leads: Option<Name>,
    pub(crate) models: Vec<Model>,
    /// What is left of it, in a question that does not say.
    pub(crate) remaining: Option<Remaining>,
    pub(crate) weapons: Vec<Choice>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) grants: Vec<Effect>,
    /// Like `grants`, but also when it is alone. Only abilities give these.
    pub(crate) shares: Vec<Effect>,
    pub(crate) abilities: Vec<Ability>,
    /// Those of its army, and those that its army's units give to the rest.
    pub(crate) of_army: Arc<[Ability]>,
    /// Beside those `abilities` that are only words.
    pub(crate) unapplied: Vec<Omission>,
    /// Why its stats may be older than the list that it is in.
    pub(crate) out_of_date: Option<String>,
    pub(crate) army_notes: Arc<ArmyNotes>,
}

/// Some wargear, or one mode of a weapon, by its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wargear {
    /// How many the unit has in all. With none, it has as many as it may.
    pub count: Option<u32>,
    pub name: Name,
}

/// Sets of weapons, of which one attacks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice(pub Vec<Vec<Weapon>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remaining {
    Wounds(u32),
    Models(u32),
}

impl Remaining {
    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Wounds(0) | Self::Models(0))
    }
}

/// Some of a unit's models have a rule that needs them all.
pub(crate) struct NotOnEveryModel;

impl Unit {
    /// A unit with no models or weapons yet.
    pub fn new(name: &str) -> Self {
        Self {
            name: Name::new(name),
            also_called: Vec::new(),
            faction: None,
            wargear: Vec::new(),
            points: None,
            leads: None,
            models: Vec::new(),
            remaining: None,
            weapons: Vec::new(),
            effects: Vec::new(),
            grants: Vec::new(),
            shares: Vec::new(),
            abilities: Vec::new(),
            of_army: Arc::default(),
            unapplied: Vec::new(),
            out_of_date: None,
            army_notes: Arc::default(),
        }
    }

    /// Sets its cost.
    pub fn points(self, points: u32) -> Self {
        Self { points: Some(points), ..self }
    }

    /// Adds models. They die in the order added, characters last.
    pub fn model(mut self, model: Model) -> Self {
        self.models.push(model);
        self
    }

    /// Adds a weapon. Weapons attack in the order added.
    pub fn weapon(self, weapon: Weapon) -> Self {
        self.one_of([vec![weapon]])
    }

    /// Adds alternative sets of weapons. Against each target, the set that removes most wounds attacks.
    pub fn one_of(mut self, sets: impl IntoIterator<Item = Vec<Weapon>>) -> Self {
        self.weapons.push(Choice(sets.into_iter().collect()));
        self
    }

    /// Adds an effect on all its attacks, or a defence for all its models.
    pub fn with(mut self, effect: impl Into<Effect>) -> Self {
        self.effects.push(effect.into());
        self
    }

    /// Makes its models characters, who join the named unit of their [`Army`](crate::systems::wh40k::Army).
    pub fn leads(self, unit: &str) -> Self {
        Self { leads: Some(Name::new(unit)), ..self }
    }

    /// Adds an effect that the whole unit has once this one has joined it.
    pub fn grants(mut self, effect: impl Into<Effect>) -> Self {
        self.grants.push(effect.into());
        self
    }

    /// Stealth that is written on a model covers its unit. This takes it as that model's own instead,
    /// as a datasheet means it, so the unit has it only if every model does.
    pub(crate) fn pool_stealth(&mut self) -> Result<(), NotOnEveryModel> {
        let stealth = Effect::from(Rule::Stealth);
        let stealthy = self.models.iter().filter(|model| model.effects.contains(&stealth)).count();
        if stealthy == 0 {
            return Ok(());
        }
        for model in &mut self.models {
            model.effects.retain(|effect| *effect != stealth);
        }
        if stealthy < self.models.len() {
            return Err(NotOnEveryModel);
        }
        self.effects.push(stealth);
        Ok(())
    }

    /// Whether [`Rule::HighestToughness`] would matter: a Character of its own is tougher than its other models.
    pub(crate) fn has_tougher_character(&self) -> bool {
        let (characters, others): (Vec<_>, Vec<_>) =
            self.models.iter().partition(|model| model.is_character());
        let highest = |models: &[&Model]| models.iter().map(|model| model.toughness).max();
        // All of a leader's models count as Characters already.
        self.leads.is_none() && !others.is_empty() && highest(&characters) > highest(&others)
    }

    /// If some of a leader's models are marked as Characters, the rest are their retinue.
    pub(crate) fn has_as_character(&self, model: &Model) -> bool {
        model.is_character() || (self.leads.is_some() && !self.models.iter().any(Model::is_character))
    }

    pub(crate) fn is_called(&self, name: &Name) -> bool {
        self.name == *name || self.also_called.contains(name)
    }

    /// Its name, without the number that a list gives to each of several of one datasheet.
    pub(crate) fn datasheet_name(&self) -> Name {
        let numbered = self.name.as_ref().rsplit_once(' ').filter(|(_, last)| last.parse::<u8>().is_ok());
        numbered.map_or_else(|| self.name.clone(), |(name, _)| Name::new(name))
    }

    /// Whether it differs from the `other` only in its number, and in what changes no odds.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let renamed = || Self {
            name: other.name.clone(),
            leads: self.leads.as_ref().and(other.leads.clone()),
            army_notes: other.army_notes.clone(),
            ..self.clone()
        };
        (self.points, &self.models, self.leads.is_some())
            == (other.points, &other.models, other.leads.is_some())
            && self.datasheet_name() == other.datasheet_name()
            && renamed() == *other
    }

    pub(crate) fn all_weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.weapons.iter().flat_map(|choice| choice.0.iter().flatten())
    }

    /// It with no alternatives to these `modes` of its weapons. `None` unless it has them all.
    pub(crate) fn in_modes(&self, modes: &[Wargear]) -> Option<Self> {
        let mut unit = self.clone();
        for mode in modes {
            let is_it = |weapon: &Weapon| weapon.name.as_ref() == Some(&mode.name);
            let name = unit.all_weapons().find(|it| is_it(it))?.name.clone()?;
            if mode.count.is_some() || name.stem().is_none() {
                return None;
            }
            for choice in unit.weapons.iter_mut().filter(|choice| choice.0.iter().flatten().any(is_it)) {
                let phase = choice.0.iter().flatten().find(|it| is_it(it))?.phase;
                choice.0.retain(|set| set.iter().any(is_it) || set.iter().all(|it| it.phase != phase));
            }
            unit.wargear.push(Wargear { count: None, name });
        }
        Some(unit)
    }

    pub(crate) fn attacks_in(&self, phase: Phase) -> bool {
        self.all_weapons().any(|weapon| weapon.phase == phase)
    }

    pub(crate) fn model_count(&self) -> u64 {
        self.models.iter().map(|model| u64::from(model.count)).sum()
    }
}
