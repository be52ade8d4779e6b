//! A matchup made ready to resolve: who attacks what, with which weapons.

use super::mortal_wounds::add_mortal_wounds;
use crate::dist::difference;
use num_rational::BigRational;
use num_traits::One;

use super::activation::Activation;
use super::attack::Attack;
use super::attacker::{Armed, arm};
use super::batch::{Batch, Setting};
use super::best_set::best_set;
use super::casualties::{self, Casualties};
use super::target::{Group, Target};
use crate::error::{Budget, Limits, Result, within};
use crate::systems::wh40k::engine::{Engine, Measure, Order, Queue, TargetStates, queue_for};
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::steps::WoundKind;
use crate::systems::wh40k::{Assumption, Edition, Matchup, Rule, Side, Stage};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub edition: Edition,
    pub limits: Limits,
    pub target: Target,
    pub activations: Vec<Activation>,
    pub(crate) assumptions: Assumptions,
}

/// The target that the first attacker must be ready for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meets {
    Fresh,
    /// Others may have attacked it first.
    Any,
}

impl Setup {
    /// The attackers go round `rounds` times, with One Shot weapons in the first alone.
    pub fn new(matchup: &Matchup, edition: Edition, budget: &Budget, rounds: usize) -> Result<Self> {
        Self::meeting(Meets::Fresh, matchup, edition, budget, rounds)
    }

    pub(crate) fn meeting(
        meets: Meets,
        matchup: &Matchup,
        edition: Edition,
        budget: &Budget,
        rounds: usize,
    ) -> Result<Self> {
        let (limits, mut assumptions) = (budget.limits, Assumptions::default());
        let fresh = Target::new(matchup, &Casualties::default(), limits, &mut assumptions)?;
        let is_picked_again = meets == Meets::Any
            || rounds > 1
            || !matches!(&matchup.attackers[..], [only] if only.activations() == 1);
        let target = casualties::watched(fresh, matchup, edition, is_picked_again);
        let setting = Setting { edition, budget, target: &target, effects: &matchup.effects };
        let (mut activations, mut later_targets) = (Vec::new(), None);
        for round in 0..rounds {
            let mut attacks = 0_u64;
            for side in &matchup.attackers {
                within("attacks", side.activations().into(), limits.attacks)?;
                let approach = matchup.approach(side, edition)?;
                approach.iter().for_each(|it| assumptions.add(it.clone()));
                for number in 0..side.activations() {
                    let mut choices = Assumptions::default();
                    let weapons = weapons(side, number, round, setting, &mut choices)?;
                    let mut activation = Activation::new(&weapons, setting, &mut assumptions)?;
                    choices.0.into_iter().for_each(|choice| assumptions.add(choice));
                    (activation.round, activation.all_monsters_or_vehicles) =
                        (round, side.is_all_monsters_or_vehicles());
                    if let Some(Assumption::Charges(_, reaches)) = approach {
                        activation.reaches = Some(reaches);
                    }
                    attacks = attacks.saturating_add(activation.most_attacks(&target));
                    within("attacks", attacks, limits.attacks)?;
                    if later_targets.is_none() && (meets == Meets::Any || !activations.is_empty()) {
                        later_targets = Some(casualties::later_targets(&target, matchup, limits)?);
                    }
                    for (casualties, target) in later_targets.iter().flatten() {
                        activation.prepare_for(casualties, &weapons, Setting { target, ..setting })?;
                    }
                    activations.push(activation);
                }
            }
        }
        let mut setup = Self { edition, limits: limits.clone(), target, activations, assumptions };
        setup.note_readings();
        Ok(setup)
    }

    pub(crate) fn queue(&self) -> Queue<'_> {
        queue_for(&self.target, &self.activations)
    }

    pub(in crate::systems::wh40k) fn engine<'a>(
        &'a self,
        measure: Measure,
        budget: &'a Budget,
    ) -> Engine<'a> {
        let queue =
            if measure.stage().is_some() { Queue::new(&self.target, Order::Endless) } else { self.queue() };
        Engine { edition: self.edition, queue, measure, budget }
    }

    pub fn all_batches(&self) -> impl Iterator<Item = &Batch> + Clone {
        self.activations.iter().flat_map(Activation::all_batches)
    }

    /// The chance that the target is destroyed after each of its `rounds`, until that `is_enough`.
    pub fn destroyed_by_round(
        &self,
        rounds: usize,
        is_enough: impl Fn(&BigRational) -> bool,
        budget: &Budget,
    ) -> Result<Vec<BigRational>> {
        let (engine, mut living) = (self.engine(Measure::Losses, budget), TargetStates::at(0));
        let mut chances = Vec::new();
        for round in 0..rounds {
            for activation in self.activations.iter().filter(|activation| activation.round == round) {
                living = engine.activate(activation, &living)?.0;
            }
            chances.push(difference(&BigRational::one(), &living.clone().total().expectation(|_| 1)));
            if is_enough(&chances[round]) {
                break;
            }
        }
        Ok(chances)
    }

    fn note_readings(&mut self) {
        let (target, assumptions) = (&self.target, &mut self.assumptions);
        let profiles_differ = |pair: &[Group]| {
            let [a, b] = [&pair[0].model, &pair[1].model].map(|model| {
                (
                    model.toughness,
                    model.save,
                    model.invulnerable,
                    model.wounds,
                    model.feel_no_pain,
                    &model.effects,
                )
            });
            pair[0].character == pair[1].character && a != b
        };
        assumptions.add_if(target.groups.windows(2).any(profiles_differ), Assumption::CasualtiesInOrder);
        assumptions.add_if(target.is_led(), Assumption::CharactersLast);
        let loses_keywords =
            !target.watched.keywords.is_empty() && self.activations.iter().any(Activation::varies);
        assumptions.add_if(loses_keywords, Assumption::KeywordsGoWithModels);

        let toughness_differs =
            target.groups.windows(2).any(|pair| pair[0].model.toughness != pair[1].model.toughness);
        let order_matters = target.can_die() && target.models() > 1;
        for activation in &self.activations {
            let mut attacks = activation.batches(0).iter().flat_map(|batch| batch.attack.all());
            let splits = |attack: &Attack| {
                attack.wounds[1..].iter().any(|wound| wound.kind == WoundKind::Ordinary)
                    && (order_matters || !attack.later_single_uses(Stage::Damage).is_empty())
            };
            assumptions.add_if(attacks.any(splits), Assumption::CriticalsLast);
            let [earlier @ .., _, _] = activation.batches(0) else { continue };
            let followed = &activation.batches(0)[..=earlier.len()];
            let mut wounds =
                followed.iter().flat_map(|batch| batch.attack.all()).flat_map(|attack| &attack.wounds);
            assumptions.add_if(
                toughness_differs && self.edition.looks_again_each_batch(),
                Assumption::ToughnessReadEachBatch,
            );
            assumptions.add_if(
                order_matters
                    && !self.edition.holds_devastating_wounds()
                    && wounds.any(|wound| wound.kind != WoundKind::Ordinary),
                Assumption::DevastatingAfterOwnBatch,
            );
        }
    }
}

/// The weapons that a side uses in one of its activations.
fn weapons<'a>(
    side: &'a Side,
    number: u32,
    round: usize,
    setting: Setting<'a>,
    assumptions: &mut Assumptions,
) -> Result<Vec<Armed<'a>>> {
    let choices = arm(side, number, assumptions)?;
    within("attacks", choices.len() as u64, setting.budget.limits.attacks)?;
    let mut weapons = Vec::new();
    for mut sets in choices {
        if round > 0 {
            sets.iter_mut().for_each(|set| set.retain(|armed| !armed.weapon.has(Rule::OneShot)));
        }
        weapons.extend(best_set(sets, setting, assumptions)?);
    }
    add_mortal_wounds(side, &mut weapons, number, setting);
    Ok(weapons)
}
