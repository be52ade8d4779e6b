//! Who holds an objective that both sides are on, once the attacks are over.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::Exchange;
use crate::dist::{Dist, Poly, difference, fraction, product, sum, to_big};
use crate::error::{Error, Result};
use crate::systems::Name;
use crate::systems::wh40k::engine::Queue;
use crate::systems::wh40k::setup::target::starting_strength;
use crate::systems::wh40k::units::size::Size;
use crate::systems::wh40k::{BATTLE_SHOCKED, Edition, Matchup, Model, Odds, Side};

/// What a unit's living models come to on an objective.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Presence {
    control: i64,
    /// Whether it is weak enough to take a battle-shock test.
    is_shaken: bool,
}

/// The chance of each way that the attacker and the target are left.
pub(super) type Ends = BTreeMap<[Presence; 2], BigRational>;

pub(crate) struct Control {
    pub attacker: BigRational,
    pub target: BigRational,
    pub neither: BigRational,
    /// For the attacker and the target, the chance that it must then take a battle-shock test.
    pub tests: [BigRational; 2],
    /// And the chance to fail one, if it has Leadership.
    pub fails: [Option<BigRational>; 2],
}

impl Presence {
    fn of(models: &[Model], start: Size, edition: Edition) -> Self {
        let control = |it: &Model| i64::from(it.count) * i64::from(it.objective_control.unwrap_or(0));
        let (left, full) = Size::of(models).strength(start);
        let is_shaken = left > 0 && edition.tests_for_battle_shock(left, full);
        Self { control: models.iter().map(control).sum(), is_shaken }
    }

    pub fn in_state(queue: &Queue, state: i64, edition: Edition) -> Self {
        let mut models = Vec::new();
        for (group, lost) in queue.groups(state) {
            let (model, wounds) = (&group.model, group.model.wounds.unwrap_or(1));
            let (slain, hurt) = (lost as u32 / wounds, lost as u32 % wounds);
            models.push(model.clone().count(model.count - slain - u32::from(hurt > 0)));
            models.push(model.clone().count((hurt > 0).into()).wounds(wounds - hurt));
        }
        Self::of(&models, queue.target.start, edition)
    }

    fn of_side(side: &Side, edition: Edition) -> Self {
        let models = side.living_models();
        let one = Self::of(&models, starting_strength(side, Size::of(&models)), edition);
        Self { control: one.control * i64::from(side.activations()), ..one }
    }

    /// Each way that a unit is left in some `states`, with its chance.
    pub fn in_each(queue: &Queue, states: &Poly, edition: Edition) -> Vec<(Self, BigRational)> {
        let chance = |weight| fraction(to_big(weight), states.denominator());
        states
            .terms()
            .map(|(state, weight)| (Self::in_state(queue, state, edition), chance(weight)))
            .collect()
    }
}

pub(super) fn add_end(ends: &mut Ends, end: [Presence; 2], chance: &BigRational) {
    let so_far = ends.entry(end).or_default();
    *so_far = sum(so_far, chance);
}

impl Matchup {
    fn says(&self, attacker: &Side, state: &str) -> bool {
        self.switches_of(attacker).name(&Name::new(state))
    }

    pub(crate) fn is_on_an_objective(&self) -> bool {
        self.says(&self.attackers[0], "target on objective")
            && self.attackers.iter().any(|side| self.says(side, "on objective"))
    }
}

impl Control {
    /// With `strike back`, there is an `exchange`. An error says what is missing.
    pub fn new(matchup: &Matchup, odds: &Odds, exchange: Option<&Exchange>) -> Result<Self> {
        let (edition, queue) = (odds.edition(), odds.setup.queue());
        let holders =
            Vec::from_iter(matchup.attackers.iter().filter(|side| matchup.says(side, "on objective")));
        for models in holders.iter().copied().chain([&matchup.target]).map(Side::living_models) {
            if models.is_empty() || models.iter().any(|model| model.objective_control.is_none()) {
                return Err(Error::invalid(
                    "every model on both sides needs an OC, as in `5x T4 Sv3+ W2 OC2`",
                ));
            }
        }
        if odds.reaches().is_some() && odds.setup.activations.len() > 1 {
            return Err(Error::invalid("it is found for one charge at a time"));
        }
        let is_steady = |side: &&Side| !matchup.says(side, BATTLE_SHOCKED);
        let present = holders.iter().copied().filter(is_steady).map(|side| Presence::of_side(side, edition));
        let ours =
            present.reduce(|all, next| Presence { control: all.control + next.control, is_shaken: false });
        let mut ends = exchange.map(|exchange| exchange.ends.clone()).unwrap_or_default();
        let (fresh, failure) =
            (Presence::in_state(&queue, 0, edition), odds.reaches().map(|it| BigRational::one() - it));
        if exchange.is_none() {
            for (theirs, chance) in Presence::in_each(&queue, odds.state(), edition) {
                add_end(&mut ends, [ours.unwrap_or_default(), theirs], &chance);
            }
            // The odds count a failed charge as attacks that did nothing.
            failure.iter().for_each(|chance| add_end(&mut ends, [ours.unwrap_or_default(), fresh], &-chance));
        }
        // A unit whose charge fails is not on the objective.
        failure.iter().for_each(|chance| add_end(&mut ends, [Presence::default(), fresh], chance));

        let counts = [ours.is_some(), !matchup.says(holders[0], "target battle-shocked")].map(i64::from);
        let lead = |[ours, theirs]: &[Presence; 2]| ours.control * counts[0] - theirs.control * counts[1];
        let chance = |holds: &dyn Fn(&[Presence; 2]) -> bool| {
            ends.iter()
                .filter(|(end, _)| holds(end))
                .fold(BigRational::zero(), |all, (_, own)| sum(&all, own))
        };
        let (attacker, target) = (chance(&|end| lead(end) > 0), chance(&|end| lead(end) < 0));
        Ok(Self {
            neither: difference(&BigRational::one(), &sum(&attacker, &target)),
            attacker,
            target,
            tests: [0, 1].map(|side| chance(&|end| end[side].is_shaken)),
            fails: [holders[0], &matchup.target].map(fails_the_test),
        })
    }
}

/// By the best Leadership that it starts with.
fn fails_the_test(side: &Side) -> Option<BigRational> {
    let best = side.living_models().iter().filter_map(|model| model.leadership).min()?;
    Some(Dist::die(6).sum_of(2).at_most(i64::from(best) - 1))
}

/// The same `ends`, at a `chance` of them.
pub(super) fn at_a_chance(ends: Ends, chance: &BigRational) -> Ends {
    ends.into_iter().map(|(end, own)| (end, product(&own, chance))).collect()
}
