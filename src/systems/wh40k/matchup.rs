//! A question: who attacks whom, in what situation.

use std::sync::Arc;

use num_rational::BigRational;

use super::abilities::repeats::repeats;
use super::abilities::settle::{Settled, settle};
use super::abilities::switched::attackers_switches;
use super::setup::matchup::Setup;
use super::{
    Ability, Condition, Edition, Effect, Limit, Odds, Phase, PhasePick, Role, Rule, Side, Switch, Switches,
    Tag, Unit,
};
use crate::error::{Budget, Limits, Result};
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

    /// Other sides in the same situation.
    pub(crate) fn with_sides(&self, attackers: Vec<Side>, target: Side) -> Self {
        let (effects, switches) = (self.effects.clone(), self.switches.clone());
        Self { attackers, target, effects, switches, stratagems: self.stratagems.clone() }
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

    /// Every effect on it, wherever that is written and whether or not it counts.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.sides().flat_map(Side::all_effects).chain(&self.effects)
    }

    pub(crate) fn side(&self, role: Role) -> &Side {
        match role {
            Role::Attacker(turn) => &self.attackers[turn],
            Role::Target => &self.target,
        }
    }

    pub(crate) fn side_mut(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Attacker(turn) => &mut self.attackers[turn],
            Role::Target => &mut self.target,
        }
    }

    pub(crate) fn has_split_fire(&self) -> bool {
        self.effects.iter().any(|effect| effect.rule == Rule::SplitFire)
    }

    pub(crate) fn has_strike_back(&self) -> bool {
        self.effects.iter().any(|effect| effect.rule == Rule::StrikeBack)
    }

    /// Whether the rules do not allow one of its attacks.
    pub(crate) fn is_out_of_reach(&self) -> bool {
        self.attackers.iter().any(|side| !side.can_reach(&self.target))
    }

    /// The abilities and switches that can be named for some of its `sides`.
    pub(crate) fn names_for<'a>(&'a self, sides: impl IntoIterator<Item = &'a Side>) -> Vec<Name> {
        let (mut abilities, mut effects) =
            (Vec::from_iter(self.stratagems.iter()), Vec::from_iter(&self.effects));
        for side in sides {
            abilities.extend(side.abilities());
            effects.extend(side.all_effects());
        }
        effects.extend(abilities.iter().flat_map(|ability| ability.effects()));
        let switches = effects.iter().flat_map(|effect| &effect.conditions).filter_map(Condition::switch);
        abilities.iter().map(|ability| ability.name.clone()).chain(switches).collect()
    }

    /// The lines that `as played` turns on for one of its sides.
    pub(crate) fn played_options<'a>(&'a self, side: &'a Side) -> impl Iterator<Item = &'a Ability> {
        side.abilities().chain(self.stratagems.iter()).filter(|line| line.tag == Some(Tag::AsPlayed))
    }

    /// Whether the target has this name on it as an attacker's mark, and not as a switch of its own.
    pub(crate) fn is_marked_with(&self, name: &Name) -> bool {
        let is_it = |line: &Ability| line.name == *name;
        let mut lines = self.attackers.iter().flat_map(Side::abilities).chain(self.stratagems.iter());
        self.target.switches().any(|switch| matches!(switch, Switch::On(own) if own == name))
            && !self.target.abilities().any(is_it)
            && lines.any(|line| is_it(line) && line.limit.is_some_and(Limit::is_on_a_target))
    }

    pub(crate) fn is_as_played(&self, side: &Side) -> bool {
        self.switches.0.iter().chain(side.switches()).any(|switch| *switch == Switch::AsPlayed)
    }

    /// All that hold for one of its sides.
    pub(crate) fn switches_of(&self, side: &Side) -> Switches {
        attackers_switches(self, side)
    }

    /// The effects that the question gives and an ability gives already, each with that ability's name.
    pub(crate) fn repeats(&self) -> Vec<(&Effect, &Name)> {
        repeats(self)
    }

    /// Those after `with`, and those on its units' names.
    pub(crate) fn all_switches(&self) -> impl Iterator<Item = &Switch> {
        self.switches.0.iter().chain(self.sides().flat_map(Side::switches))
    }

    /// Gives each attacker whose phase is open the one in which it removes more wounds.
    pub(crate) fn pick_phases(&mut self, edition: Edition, limits: &Limits) {
        for turn in 0..self.attackers.len() {
            let side = &self.attackers[turn];
            if side.phase_pick != Some(PhasePick::Open) {
                continue;
            }
            let mean = |phase| {
                let alone = Self { attackers: vec![side.clone().during(phase)], ..self.clone() };
                Some(alone.resolve_within(edition, limits).ok()?.damage().mean())
            };
            let named = side.phase_of_wargear();
            let has_choice = named.is_none() && Phase::BOTH.iter().all(|&phase| side.attacks_in(phase));
            let means = has_choice.then(|| mean(Phase::Shooting).zip(mean(Phase::Melee))).flatten();
            let (phase, other) = match means {
                Some((shooting, melee)) if melee > shooting => (Some(Phase::Melee), Some(shooting)),
                Some((_, melee)) => (Some(Phase::Shooting), Some(melee)),
                None => (named, None),
            };
            (self.attackers[turn].phase, self.attackers[turn].phase_pick) =
                (phase, other.map(PhasePick::Made));
        }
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
        let (setup, settled) = self.setup(edition, budget)?;
        Ok(Odds::of(setup, budget)?.settled_as(settled))
    }

    /// `None` if it rolls the very dice of some `known` odds, as when a bonus or a switch changes nothing.
    pub(crate) fn resolve_unless_like(&self, known: &Odds, budget: &Budget) -> Result<Option<Odds>> {
        let (setup, settled) = self.setup(known.edition(), budget)?;
        if setup.activations == known.setup.activations && setup.target == known.setup.target {
            return Ok(None);
        }
        Ok(Some(Odds::of(setup, budget)?.settled_as(settled)))
    }

    fn setup(&self, edition: Edition, budget: &Budget) -> Result<(Setup, Option<Settled>)> {
        let settled = settle(self, edition, budget)?;
        let plain = settled.as_ref().map_or(self, |settled| &settled.matchup);
        Ok((Setup::new(plain, edition, budget, 1)?, settled))
    }

    /// The chance that the target is destroyed after the attackers have gone once, twice and so on, for
    /// so many `rounds` or until it `is_enough`. Choices are made as in its `odds`.
    pub(crate) fn destroyed_by_round(
        &self,
        rounds: usize,
        is_enough: impl Fn(&BigRational) -> bool,
        odds: &Odds,
        budget: &Budget,
    ) -> Result<Vec<BigRational>> {
        let plain = odds.settled().map_or(self, |settled| &settled.matchup);
        Setup::new(plain, odds.edition(), budget, rounds)?.destroyed_by_round(rounds, is_enough, budget)
    }
}
