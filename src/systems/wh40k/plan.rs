//! A matchup made ready to resolve: which weapons attack, in which batches, at what.

use std::sync::Arc;

use super::assumption::Assumptions;
use super::attack::{Batch, Field};
use super::attacker::{Alternatives, Armed};
use super::target::Target;
use super::{Assumption, Edition, Matchup, Odds, Rule, Side};
use crate::error::{Budget, Limits, Result, within};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub edition: Edition,
    pub limits: Limits,
    pub target: Arc<Target>,
    pub activations: Vec<Activation>,
    pub(super) assumptions: Assumptions,
}

/// One unit's attacks.
#[derive(Clone, Debug)]
pub(crate) struct Activation {
    pub batches: Vec<Batch>,
    pub all_monsters_or_vehicles: bool,
    /// Which time round this is, from 0.
    pub round: usize,
}

impl Plan {
    /// The attackers go round `rounds` times, with One Shot weapons in the first alone.
    pub fn new(matchup: &Matchup, edition: Edition, budget: &Budget, rounds: usize) -> Result<Self> {
        let limits = budget.limits;
        let mut assumptions = Assumptions::default();
        let target = Arc::new(Target::new(matchup, &Default::default(), limits, &mut assumptions)?);
        let field = Field { edition, budget, target: &target, effects: &matchup.effects };
        let mut plan = Self {
            edition,
            limits: limits.clone(),
            target: target.clone(),
            activations: Vec::new(),
            assumptions,
        };
        for round in 0..rounds {
            let mut attacks = 0_u64;
            for side in &matchup.attackers {
                within("attacks", side.activations().into(), limits.attacks)?;
                for number in 0..side.activations() {
                    let batches = plan.batches(side, number, round, field)?;
                    attacks = attacks.saturating_add(most_attacks(&batches, &target));
                    within("attacks", attacks, limits.attacks)?;
                    let all_monsters_or_vehicles = side.is_all_monsters_or_vehicles();
                    plan.activations.push(Activation { batches, all_monsters_or_vehicles, round });
                }
            }
        }
        plan.note_readings();
        Ok(plan)
    }

    fn batches(&mut self, side: &Side, number: u32, round: usize, field: Field) -> Result<Vec<Batch>> {
        let mut batches = Vec::new();
        let mut choices = side.arm(number, &mut self.assumptions)?;
        within("attacks", choices.len() as u64, self.limits.attacks)?;
        for options in &mut choices {
            options
                .iter_mut()
                .for_each(|set| set.retain(|armed| round == 0 || !armed.weapon.has(Rule::OneShot)));
            let best = self.best(options, field)?;
            add_lines(&mut batches, best, field, &mut self.assumptions)?;
        }
        Ok(batches)
    }

    /// The set that removes most wounds on its own; the first, on a tie.
    fn best<'a>(&mut self, options: &'a Alternatives<'a>, field: Field) -> Result<&'a [Armed<'a>]> {
        let [first, _, ..] = &options[..] else { return Ok(options.first().map_or(&[], |only| only)) };
        let mut best = None;
        for set in options {
            let (mut batches, mut assumptions) = (Vec::new(), Assumptions::default());
            add_lines(&mut batches, set, field, &mut assumptions)?;
            within("attacks", most_attacks(&batches, &self.target), self.limits.attacks)?;
            if !batches.is_empty() {
                let activations = vec![Activation { batches, all_monsters_or_vehicles: false, round: 0 }];
                let alone = Self {
                    edition: self.edition,
                    limits: self.limits.clone(),
                    target: self.target.clone(),
                    activations,
                    assumptions,
                };
                let mean = Odds::of(alone, field.budget)?.damage().mean();
                if best.as_ref().is_none_or(|(most, _)| mean > *most) {
                    best = Some((mean, set));
                }
            }
        }
        let Some((_, set)) = best else { return Ok(first) };
        self.assumptions
            .add(Assumption::Chose(set.iter().map(|armed| armed.weapon.clone().into_owned()).collect()));
        Ok(set)
    }

    pub fn all_batches(&self) -> impl Iterator<Item = &Batch> + Clone {
        self.activations.iter().flat_map(|activation| &activation.batches)
    }

    fn note_readings(&mut self) {
        let (target, assumptions) = (&self.target, &mut self.assumptions);
        let profiles_differ = |pair: &[super::target::Group]| {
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
        for batches in
            self.activations.iter().map(|activation| &activation.batches).filter(|batches| batches.len() > 1)
        {
            let toughness_differs =
                target.groups.windows(2).any(|pair| pair[0].model.toughness != pair[1].model.toughness);
            assumptions.add_if(
                toughness_differs && self.edition.looks_again_each_batch(),
                Assumption::ToughnessReadEachBatch,
            );
            let devastating = batches[..batches.len() - 1]
                .iter()
                .flat_map(|batch| batch.attack.all())
                .any(|(_, attack)| attack.devastating.is_some());
            let order_matters = devastating && target.can_die() && target.models() > 1;
            assumptions.add_if(
                order_matters && !self.edition.holds_devastating_wounds(),
                Assumption::DevastatingAfterOwnBatch,
            );
        }
    }
}

/// Like attacks join the batch of the first of them.
fn add_lines(
    batches: &mut Vec<Batch>,
    set: &[Armed],
    field: Field,
    assumptions: &mut Assumptions,
) -> Result<()> {
    for armed in set {
        let Some(batch) = Batch::new(armed, field, assumptions)? else { continue };
        match batches.iter_mut().find(|other| other.is_like(&batch, field.target)) {
            Some(like) => like.lines.extend(batch.lines),
            None => batches.push(batch),
        }
    }
    Ok(())
}

fn most_attacks(batches: &[Batch], target: &Target) -> u64 {
    batches.iter().map(|batch| batch.most_attacks(target.models() / 5) as u64).fold(0, u64::saturating_add)
}
