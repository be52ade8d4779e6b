//! Like attacks, which are rolled together.

use std::cmp::Ordering;

use super::attack::Attack;
use super::attacker::Armed;
use super::by_strength::ByStrength;
use super::casualties::LostKeywords;
use crate::dist::{Poly, UNCAPPED, times_within, total_by_key};
use crate::error::{Budget, Result};
use crate::systems::wh40k::effects::facts::Facts;
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::steps::{
    self, Check, Context, Shots, SingleUses, WoundRoll, may_attack, strength_bonus,
};
use crate::systems::wh40k::{Assumption, Condition, Edition, Effect, Rule, Stage, Target, Weapon};

/// What all the weapons of an attacking unit share.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub edition: Edition,
    pub budget: &'a Budget<'a>,
    pub target: &'a Target,
    pub effects: &'a [Effect],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub weapon: Weapon,
    /// Its place among its unit's weapons.
    pub place: usize,
    pub shots: ByStrength<Shots>,
    pub hazardous: bool,
    /// Whether it waits for every wound of the lines before it.
    pub comes_after_all: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Batch {
    pub lines: Vec<Line>,
    /// This is before any bonus that depends on Toughness. What makes no wound roll has none.
    strength: Option<Poly>,
    /// What is added to the Toughness that it meets.
    toughness_bonus: i64,
    pub attack: ByStrength<Attack>,
    /// What it becomes if earlier batches have left the target without some keywords.
    pub later_forms: Vec<(LostKeywords, Batch)>,
}

/// One way that a batch's Strength can meet a Toughness.
#[derive(Default)]
pub(crate) struct StrengthCase {
    /// `None` if it is certain.
    chance: Option<Poly>,
    pub comparison: Option<Ordering>,
    pub wound: Option<Check>,
}

impl Batch {
    /// A batch of one line, or `None` if the weapon cannot attack here.
    pub(crate) fn new(
        armed: &Armed,
        place: usize,
        setting: Setting,
        assumptions: &mut Assumptions,
    ) -> Result<Option<Self>> {
        let (weapon, target) = (&*armed.weapon, setting.target);
        let effects = armed.effects_against(target, setting.effects);
        let all_effects = || effects.iter().copied().chain(target.models_effects());
        let conditions = || all_effects().flat_map(|effect| &effect.conditions);
        all_effects().try_for_each(Effect::check)?;
        let asks_keywords = conditions().any(|condition| matches!(condition, Condition::Target(_)));
        assumptions.add_if(asks_keywords && target.keywords.is_empty(), Assumption::NoKeywords);

        let asks_attacker = conditions().any(|condition| matches!(condition, Condition::Attacker(_)));
        assumptions.add_if(asks_attacker && !armed.bearer.side.has_models(), Assumption::NoAttacker);

        let facts = Facts { weapon, bearer: armed.bearer, target, strength: None, criticals: &[] };
        let rules = InForce::new(&effects, facts);
        let Some(weapon) = armed.as_dealt(&rules, assumptions)? else { return Ok(None) };
        let weapon = &*weapon;
        // Hunter limits weapons, and an effect's mortal wounds come from none.
        let limiting = if armed.cause.is_some() { &[] } else { &effects[..] };
        if !may_attack(weapon, limiting, &rules, assumptions) {
            return Ok(None);
        }
        all_effects().filter_map(|effect| rules.unsaid(effect)).for_each(|unsaid| assumptions.add(unsaid));

        let mut batch = Self::of_line(weapon, armed, place, (&effects, rules), setting, assumptions)?;
        for (lost, target) in &target.between_batches {
            let effects = armed.effects_against(target, setting.effects);
            let rules = InForce::new(&effects, Facts { target, ..facts });
            let form =
                Self::of_line(weapon, armed, place, (&effects, rules), setting, &mut Assumptions::default())?;
            batch.later_forms.push((lost.clone(), form));
        }
        Ok(Some(batch))
    }

    /// The dice of a `weapon` that does attack. The `rules` are those of the `effects` that hold.
    fn of_line(
        weapon: &Weapon,
        armed: &Armed,
        place: usize,
        (effects, rules): (&[&Effect], InForce),
        setting: Setting,
        assumptions: &mut Assumptions,
    ) -> Result<Self> {
        let (facts, target, later_forms) = (rules.facts, rules.facts.target, Vec::new());
        let rules_when = |strength| InForce::new(effects, Facts { strength, ..facts });
        let all_effects = effects.iter().copied().chain(target.models_effects());
        let mut conditions = all_effects.flat_map(|effect| &effect.conditions);
        // Its count is settled, so who carries it no longer matters.
        let line = |shots, hazardous| {
            let (weapon, comes_after_all) =
                (Weapon { bearer: None, ..weapon.clone() }, armed.comes_after_all());
            vec![Line { weapon, place, shots, hazardous, comes_after_all }]
        };
        let Some(stats) = weapon.characteristics() else {
            let wounds = ByStrength::new(Shots::unmodified(&weapon.attacks, setting.budget)?);
            let attack = ByStrength::new(Attack::mortal_wound(&rules, assumptions));
            return Ok(Self {
                lines: line(wounds, false),
                strength: None,
                toughness_bonus: 0,
                attack,
                later_forms,
            });
        };

        let (hazardous, strength_bonus) = (rules.has(Rule::Hazardous), strength_bonus(&rules));
        let toughness_bonus = rules.sum(Rule::Toughness) - rules.sum(Rule::LowerToughness);
        let Setting { edition, budget, .. } = setting;
        let mut context = Context { edition, budget, weapon, stats, rules, strength_bonus, assumptions };
        let strength = steps::strength(&context)?;
        let mut comparisons = Vec::new();
        if let Some(strength) = &strength
            && conditions.any(Condition::compares_strength)
        {
            comparisons = possible_comparisons(strength, target, toughness_bonus);
            context.rules = rules_when(comparisons.pop());
        }
        let mut shots = ByStrength::new(steps::shots(&mut context)?);
        let mut attack = ByStrength::new(Attack::new(&mut context, effects)?);
        for comparison in comparisons {
            context.rules = rules_when(Some(comparison));
            shots.set(comparison, steps::shots(&mut context)?);
            attack.set(comparison, Attack::new(&mut context, effects)?);
        }
        Ok(Self { lines: line(shots, hazardous), strength, toughness_bonus, attack, later_forms })
    }

    /// The batch itself, and then its later forms.
    pub fn forms(&self) -> impl Iterator<Item = &Self> + Clone {
        [self].into_iter().chain(self.later_forms.iter().map(|(_, form)| form))
    }

    /// The place among its [`forms`](Self::forms) of the one that meets a target with those keywords `lost`.
    pub fn form_after(&self, lost: &LostKeywords) -> usize {
        self.later_forms.iter().position(|(after, _)| after == lost).map_or(0, |found| found + 1)
    }

    /// Drops what its weapons are called and how they are written, which no longer bear on its dice.
    pub(super) fn forget_wording(&mut self) {
        for line in &mut self.lines {
            (line.weapon.name, line.weapon.range, line.weapon.effects) = Default::default();
        }
        for (_, form) in &mut self.later_forms {
            form.forget_wording();
        }
    }

    /// The first stage at which it counts.
    pub fn start(&self) -> Stage {
        self.lines[0].weapon.start()
    }

    pub fn is_mortal(&self) -> bool {
        self.start() == Stage::Damage
    }

    /// Plain mortal wounds are no attacks, so they count at no stage.
    pub fn counts_at(&self, stage: Stage) -> bool {
        self.start() <= stage && !self.is_mortal()
    }

    /// A rolled Strength is rolled for its own line, and mortal wounds stay where they are written.
    pub(crate) fn is_like(&self, other: &Self, target: &Target) -> bool {
        if self.is_mortal() || self.start() != other.start() {
            return false;
        }
        let (Some(own), Some(others)) = (&self.strength, &other.strength) else {
            return self.attack == other.attack;
        };
        let Some((strength, theirs)) = own.certainty().zip(others.certainty()) else { return false };
        let is_like_against = |unmodified: i64| {
            let (own, others) = (self.against(strength, unmodified), other.against(theirs, unmodified));
            own.1 == others.1 && own.0.is_like(others.0)
        };
        // A batch compares one Strength for all its lines.
        (strength == theirs || other.lines.iter().all(|line| line.shots.all().count() == 1))
            && target.groups.iter().all(|group| is_like_against(group.model.toughness.into()))
    }

    /// Its attack, and its wound roll with the Strength and Toughness that it is made at.
    fn against(&self, strength: i64, toughness: i64) -> (&Attack, Option<(i64, i64, Check)>) {
        let toughness = modified_toughness(toughness, self.toughness_bonus);
        let attack = self.attack.get(Some(strength.cmp(&toughness)));
        let rolled = |roll: WoundRoll| {
            // A critical wound that does nothing is a wound like any other.
            let check =
                roll.check(strength, toughness).counting_criticals(attack.inflicts.critical_wounds_differ());
            (roll.strength(strength), toughness, check)
        };
        (attack, attack.wound_roll.map(rolled))
    }

    /// The number of attacks against a target that has this many whole fives of models.
    pub fn attacks(&self, comparison: Option<Ordering>, fives: i64) -> Poly {
        let of_line = |line: &Line| match (line.shots.get(comparison).against(fives), line.weapon.count) {
            (each, 1) => each,
            (each, count) => each.pow(count, UNCAPPED),
        };
        let total = self.lines.iter().map(of_line).reduce(|sum, next| sum.times(&next, UNCAPPED));
        total.unwrap_or_else(|| Poly::point(0))
    }

    /// The re-rolls of a number of attacks that work once.
    pub fn single_uses(&self) -> SingleUses {
        let all = self.lines.iter().flat_map(|line| line.shots.all());
        all.fold(SingleUses::default(), |uses, shots| uses | shots.single_uses())
    }

    /// Its [`attacks`](Self::attacks), for each way that those re-rolls may then be `spent`.
    pub fn attacks_after(
        &self,
        spent: SingleUses,
        comparison: Option<Ordering>,
        fives: i64,
        budget: &Budget,
    ) -> Result<Vec<(SingleUses, Poly)>> {
        if self.single_uses().spend(spent).is_none() {
            return Ok(vec![(spent, self.attacks(comparison, fives))]);
        }
        let mut totals = vec![(spent, Poly::point(0))];
        for line in self.lines.iter().flat_map(|line| std::iter::repeat_n(line, line.weapon.count as usize)) {
            let mut longer = Vec::new();
            for (spent, total) in &totals {
                for (spent, more) in line.shots.get(comparison).falls(fives, *spent) {
                    longer.push((spent, times_within(total, &more, UNCAPPED, budget)?));
                }
            }
            totals =
                total_by_key(longer).into_iter().map(|(spent, total)| (spent, total.reduced())).collect();
        }
        Ok(totals)
    }

    pub fn most_attacks(&self, fives: i64) -> i64 {
        // A weapon that rolls no attacks still counts as one, so that the limit bounds their number.
        let most = |line: &Line| line.shots.all().map(|shots| shots.most(fives)).fold(1, i64::max);
        self.lines
            .iter()
            .map(|line| most(line).saturating_mul(line.weapon.count.into()))
            .fold(0, i64::saturating_add)
    }

    pub fn counts_models(&self) -> bool {
        self.lines.iter().flat_map(|line| line.shots.all()).any(|shots| shots.per_five_models > 0)
    }

    /// The wound rolls that the batch may face: one, unless its Strength is rolled.
    pub fn cases(&self, toughness: i64) -> Vec<StrengthCase> {
        let Some(strengths) = &self.strength else { return vec![StrengthCase::default()] };
        let toughness = modified_toughness(toughness, self.toughness_bonus);
        let case = |strength: i64, chance| {
            let comparison = Some(strength.cmp(&toughness));
            let wound = self.attack.get(comparison).wound_roll.map(|roll| roll.check(strength, toughness));
            StrengthCase { chance, comparison, wound }
        };
        if let Some(strength) = strengths.certainty() {
            return vec![case(strength, None)];
        }
        let alike = strengths.split(|strength| {
            let StrengthCase { comparison, wound, .. } = case(strength, None);
            ((comparison, wound.map(|check| check.success)), strength)
        });
        alike.into_iter().map(|(_, alike)| case(alike.lowest(), Some(alike.map(|_| 0)))).collect()
    }
}

impl StrengthCase {
    /// Some `counts` in this case, at the chance of it.
    pub fn weigh(&self, counts: Poly) -> Poly {
        match &self.chance {
            Some(chance) => counts.times(chance, UNCAPPED),
            None => counts,
        }
    }
}

fn modified_toughness(toughness: i64, bonus: i64) -> i64 {
    (toughness + bonus).max(1)
}

/// How any of these `strengths` can compare with any model of the `target`, the strongest first.
fn possible_comparisons(strengths: &Poly, target: &Target, toughness_bonus: i64) -> Vec<Ordering> {
    let happens = |comparison: &Ordering| {
        let mut toughnesses = target
            .groups
            .iter()
            .map(|group| modified_toughness(group.model.toughness.into(), toughness_bonus));
        toughnesses.any(|toughness| {
            strengths.exponents().iter().any(|strength| strength.cmp(&toughness) == *comparison)
        })
    };
    [Ordering::Greater, Ordering::Equal, Ordering::Less].into_iter().filter(happens).collect()
}
