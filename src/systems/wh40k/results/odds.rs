//! The answer to a matchup.

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::shares::shares;
use super::stages;
use crate::dist::{Dist, Poly, difference, fraction, sum, to_big};
use crate::error::{Budget, Result};
use crate::systems::Name;
use crate::systems::wh40k::abilities::settle::Settled;
use crate::systems::wh40k::engine::{Measure, Order, Trace};
use crate::systems::wh40k::setup::activation::Activation;
use crate::systems::wh40k::setup::batch::Batch;
use crate::systems::wh40k::setup::matchup::Setup;
use crate::systems::wh40k::setup::target::Group;
use crate::systems::wh40k::{
    AppliedAbility, Assumption, Edition, RollsNeeded, Search, Share, Stage, Target, Weapon,
};

/// The exact odds of a [`Matchup`](crate::systems::wh40k::Matchup).
///
/// ```
/// use oddsmith::wh40k::{Edition, Matchup};
///
/// let volley: Matchup = "2 @ S9 D2 [Torrent] vs 2x T1 Sv7+ W1".parse()?;
/// let odds = volley.resolve(Edition::Tenth)?;
/// assert_eq!(odds.destroyed().unwrap().to_string(), "25/36");
/// assert_eq!(odds.wasted()?.to_string(), "5/3");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) setup: Setup,
    /// There is a list for each activation.
    traces: Vec<Vec<Trace>>,
    /// The target's state, where that is more than its damage.
    paired: Option<Box<Poly>>,
    damage: Dist,
    /// This is `None` if the matchup had only plain effects.
    settled: Option<Box<Settled>>,
}

/// What becomes of one character in the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fate {
    /// The model's name, or else its unit's, or else `Character`.
    pub name: String,
    /// Its chance to die.
    pub dies: BigRational,
}

impl Odds {
    pub(crate) fn of(setup: Setup, budget: &Budget) -> Result<Self> {
        let engine = setup.engine(Measure::Losses, budget);
        let ((living, traces), queue) = (engine.run(&setup.activations)?, engine.queue);
        let state = living.completed_at(queue.destroyed());
        let (damage, paired) = match queue.order {
            Order::Paired => (state.map(|state| queue.wounds_lost(state)), Some(Box::new(state))),
            _ => (state, None),
        };
        Ok(Self { setup, traces, paired, damage: Dist(damage), settled: None })
    }

    pub(crate) fn state(&self) -> &Poly {
        self.paired.as_deref().unwrap_or(&self.damage.0)
    }

    pub(crate) fn settled_as(self, settled: Option<Settled>) -> Self {
        Self { settled: settled.map(Box::new), ..self }
    }

    /// The same, where some choices were made beforehand by that `search`.
    pub(crate) fn chosen_by(mut self, search: Search) -> Self {
        if let Some(settled) = &mut self.settled {
            settled.search = settled.search.max(search);
        }
        self
    }

    pub(crate) fn settled(&self) -> Option<&Settled> {
        self.settled.as_deref()
    }

    /// The abilities that held for some attack, and the switches that would let another effect hold.
    pub(crate) fn abilities(&self) -> (Vec<AppliedAbility>, Vec<Name>) {
        self.settled().map(|settled| settled.review(&self.setup)).unwrap_or_default()
    }

    /// The wounds that the target loses, after Feel No Pain and overkill.
    pub fn damage(&self) -> &Dist {
        &self.damage
    }

    /// The models slain, if the target has Wounds.
    pub fn slain(&self) -> Option<Dist> {
        let queue = self.setup.queue();
        self.setup.target.can_die().then(|| Dist(self.state().map(|state| queue.slain(state))))
    }

    /// The chance that every model is slain, if the target has Wounds.
    pub fn destroyed(&self) -> Option<BigRational> {
        self.setup.target.can_die().then(|| self.damage.probability(self.setup.target.wounds()))
    }

    /// The count at one stage, over all weapons but plain mortal wounds, as though the first model
    /// never ran out. It is worked out on demand, and fails past a limit.
    pub fn stage(&self, stage: Stage) -> Result<Dist> {
        self.stage_with(stage, &Budget::new(&self.setup.limits))
    }

    pub(crate) fn stage_with(&self, stage: Stage, budget: &Budget) -> Result<Dist> {
        stages::stage(&self.setup, stage, budget)
    }

    /// The earliest stage that the question starts at, leaving plain mortal wounds aside.
    pub(crate) fn first_stage(&self) -> Stage {
        let starts = self.setup.all_batches().filter(|batch| !batch.is_mortal()).map(Batch::start);
        starts.min().unwrap_or(Stage::Attacks)
    }

    /// The mean of [`stage`](Self::stage), which is far less work.
    pub(crate) fn stage_mean(&self, stage: Stage, budget: &Budget) -> Result<BigRational> {
        stages::stage_mean(&self.setup, stage, |batch| batch.counts_at(stage), budget)
    }

    /// The mean damage that got past every defence but found no wound to remove. Attacks left once the
    /// target is destroyed count as made against its last model. It is worked out on demand, and fails
    /// past a limit.
    pub fn wasted(&self) -> Result<BigRational> {
        self.wasted_with(&Budget::new(&self.setup.limits))
    }

    pub(crate) fn wasted_with(&self, budget: &Budget) -> Result<BigRational> {
        let setup = &self.setup;
        let dealt = if !setup.target.can_die() {
            return Ok(BigRational::zero());
        } else if self.first_model_stands_for_all() {
            stages::stage_mean(setup, Stage::Damage, |_| true, budget)?
        } else {
            let (state, _) = setup.engine(Measure::Dealt, budget).run(&setup.activations)?;
            fraction(to_big(state.weight(setup.queue().destroyed() + 1)), state.denominator())
        };
        Ok(difference(&dealt, &self.damage.mean()))
    }

    /// Whether casualties change nothing about the attacks that follow them.
    pub(crate) fn first_model_stands_for_all(&self) -> bool {
        let setup = &self.setup;
        let attacks = setup.all_batches().flat_map(|batch| batch.attack.all());
        let mut wounds = attacks.flat_map(|attack| &attack.wounds);
        let mut later = setup.activations.iter().skip(1).flat_map(Activation::all_batches);
        setup.target.groups.windows(2).all(|pair| pair[0].model.toughness == pair[1].model.toughness)
            && wounds.all(|wound| wound.against.windows(2).all(|pair| pair[0] == pair[1]))
            && (setup.target.models() < 5 || !later.any(Batch::counts_models))
            && !setup.activations.iter().any(Activation::varies)
    }

    /// Each weapon that attacked, with what it adds to the mean damage of those before it. Weapons
    /// whose attacks are alike split their part by their mean attacks, with Blast counting the unhurt
    /// target. The parts add up to the mean.
    pub fn shares(&self) -> Vec<Share<'_>> {
        let (queue, activations) = (self.setup.queue(), self.setup.activations.iter());
        activations
            .zip(&self.traces)
            .flat_map(|(activation, traces)| shares(activation, traces, &queue))
            .collect()
    }

    /// Each character in the target, with its chance to die.
    pub fn characters(&self) -> Vec<Fate> {
        let (queue, groups) = (self.setup.queue(), &self.setup.target.groups);
        let mut chances = Vec::new();
        for (index, group) in groups.iter().enumerate().filter(|(_, group)| group.character) {
            let Some(wounds) = group.model.wounds else { continue };
            for model in 1..=i64::from(group.model.count) {
                let dead = |state| {
                    queue.groups(state).nth(index).is_some_and(|(_, lost)| lost >= model * i64::from(wounds))
                };
                chances.push(Fate {
                    name: group.character_name(),
                    dies: self.state().expectation(|state| dead(state).into()),
                });
            }
        }
        chances
    }

    /// The mortal wounds that Hazardous tests cost the attackers, before any Feel No Pain.
    pub fn hazard(&self) -> Option<Dist> {
        let risks = self.setup.activations.iter().filter_map(|activation| {
            let lines =
                activation.batches(0).iter().flat_map(|batch| &batch.lines).filter(|line| line.hazardous);
            let tests = lines.map(|line| line.weapon.count).reduce(u32::saturating_add)?;
            let (faces, wounds) = self.setup.edition.hazard(activation.all_monsters_or_vehicles);
            let risk = Dist::die(6).map(|roll| if roll <= faces { wounds } else { 0 }).sum_of(tests);
            Some(
                activation
                    .reaches
                    .map_or(risk.clone(), |reaches| Dist(reaches.blend(&risk.0, &Poly::point(0)))),
            )
        });
        risks.reduce(|sum, risk| sum + risk)
    }

    /// With a `distance` to charge, the chance that some attacker gets there.
    pub fn reaches(&self) -> Option<BigRational> {
        let charges = self.setup.activations.iter().filter_map(|activation| activation.reaches);
        let all_fail = charges.map(|it| BigRational::one() - it.chance()).reduce(|all, next| all * next)?;
        Some(BigRational::one() - all_fail)
    }

    /// The mean points removed, where `points` are the cost of each part of the target, spread evenly over its wounds.
    pub(crate) fn points_removed(&self, points: &[u64]) -> BigRational {
        let (queue, groups) = (self.setup.queue(), &self.setup.target.groups);
        let removed = points.iter().enumerate().map(|(part, &points)| {
            let wounds: i64 = groups.iter().filter(|group| group.part == part).map(Group::wounds).sum();
            let lost = |state| {
                queue
                    .groups(state)
                    .filter(|(group, _)| group.part == part)
                    .map(|(_, lost)| i128::from(lost))
                    .sum()
            };
            fraction(
                self.state().weighted_sum(lost) * points,
                &(self.state().denominator() * wounds.max(1) as u64),
            )
        });
        removed.reduce(|total, part| sum(&total, &part)).unwrap_or_else(BigRational::zero)
    }

    pub(crate) fn edition(&self) -> Edition {
        self.setup.edition
    }

    pub(crate) fn target(&self) -> &Target {
        &self.setup.target
    }

    /// Each weapon that attacked, in the order of [`shares`](Self::shares).
    pub(crate) fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.setup.activations.iter().flat_map(Activation::lines).map(|(_, line)| &line.weapon)
    }

    /// The rolls that each of the [`weapons`](Self::weapons) needs.
    pub(crate) fn needs(&self) -> Vec<RollsNeeded> {
        self.setup
            .activations
            .iter()
            .flat_map(Activation::lines)
            .map(|(batch, _)| stages::needs(&self.setup, batch))
            .collect()
    }

    pub(crate) fn assumptions(&self) -> &[Assumption] {
        &self.setup.assumptions.0
    }
}
