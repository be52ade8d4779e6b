//! A weapon's attacks once every effect is applied, and batches of like attacks.

use super::assumption::Assumptions;
use super::attacker::Armed;
use super::condition::Facts;
use super::in_force::{InForce, Source};
use super::steps::{Check, Context, Harm, HitRoll, Shots, WoundRoll};
use super::target::Target;
use super::{Assumption, Condition, Edition, Effect, Phase, Rule, Weapon};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Budget, Result};

/// One attack, with nothing left of how it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attack {
    pub phase: Phase,
    /// `None` needs no roll.
    pub hit: Option<HitRoll>,
    /// `None` needs no roll.
    pub wound: Option<WoundRoll>,
    pub precision: bool,
    ap: i64,
    damage: Poly,
    /// For each group of the target.
    pub saves: Vec<i64>,
    pub harms: Vec<Harm>,
    pub devastating: Option<Vec<Harm>>,
}

impl Attack {
    /// Apart from the wound roll, which depends on the Toughness that it meets.
    fn is_like(&self, other: &Self) -> bool {
        let Self { phase, hit, wound: _, precision, ap, damage, saves, harms, devastating } = other;
        (&self.phase, &self.hit, &self.precision, &self.ap, &self.damage)
            == (phase, hit, precision, ap, damage)
            && (&self.saves, &self.harms, &self.devastating) == (saves, harms, devastating)
    }

    pub fn most_hits(&self) -> i64 {
        self.hit.as_ref().map_or(1, HitRoll::most_hits)
    }
}

/// One value, and another for when S > T if some effect asks about that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ByStrength<T> {
    usual: T,
    stronger: Option<T>,
}

impl<T> ByStrength<T> {
    pub fn get(&self, stronger: bool) -> &T {
        self.stronger.as_ref().filter(|_| stronger).unwrap_or(&self.usual)
    }

    /// Each value there is, and whether it is the one for S > T.
    pub fn all(&self) -> impl Iterator<Item = (bool, &T)> + Clone {
        [(false, &self.usual)].into_iter().chain(self.stronger.iter().map(|value| (true, value)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub weapon: Weapon,
    pub shots: ByStrength<Shots>,
    pub hazardous: bool,
}

/// Like attacks, rolled together.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub lines: Vec<Line>,
    pub strength: Poly,
    /// What `+N strength: S > T` adds.
    strength_if_stronger: i64,
    pub attack: ByStrength<Attack>,
}

/// One way that a batch's Strength can compare with Toughness.
pub(crate) struct Footing {
    /// `None` if it is certain.
    pub chance: Option<Poly>,
    pub stronger: bool,
    strength: i64,
    pub wound: Option<Check>,
}

/// What all the weapons of a matchup share.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub edition: Edition,
    pub budget: &'a Budget<'a>,
    pub target: &'a Target,
    pub effects: &'a [Effect],
}

impl Batch {
    /// A batch of one line, or `None` if the weapon cannot attack here.
    pub(super) fn new(armed: &Armed, field: Field, assumptions: &mut Assumptions) -> Result<Option<Self>> {
        let (weapon, target) = (&*armed.weapon, field.target);
        let of_attacker = weapon
            .effects
            .iter()
            .chain(armed.effects.iter().copied())
            .filter(|effect| !effect.rule.is_defence());
        let effects: Vec<_> = of_attacker.chain(field.effects).chain(&target.effects).collect();
        let rules = |stronger| {
            InForce::new(
                &effects,
                Facts {
                    weapon,
                    keywords: &target.keywords,
                    strength: bool::then_some(stronger, std::cmp::Ordering::Greater),
                },
            )
        };
        let conditions = || {
            let of_models = target.groups.iter().flat_map(|group| &group.model.effects);
            effects.iter().copied().chain(of_models).flat_map(|effect| &effect.conditions)
        };
        let of_models = target.groups.iter().flat_map(|group| &group.model.effects);
        effects.iter().copied().chain(of_models.clone()).try_for_each(Effect::check)?;
        let asks_keywords = conditions().any(|condition| matches!(condition, Condition::Target(_)));
        assumptions.add_if(asks_keywords && target.keywords.is_empty(), Assumption::NoKeywords);

        let (edition, limits) = (field.edition, field.budget.limits);
        let mut context = Context { edition, limits, weapon, rules: rules(false), assumptions };
        if weapon.count == 0 || !context.may_attack(&effects) {
            return Ok(None);
        }
        for unsaid in
            effects.iter().copied().chain(of_models).filter_map(|effect| context.rules.unsaid(effect))
        {
            context.assumptions.add(unsaid);
        }
        let (strength, bonus) = (context.strength()?, context.rules.sum(Rule::Strength));
        let hazardous = context.rules.has(Rule::Hazardous) && weapon.characteristics().is_some();
        let mut shots = ByStrength { usual: context.shots()?, stronger: None };
        let mut attack = ByStrength { usual: context.attack(target)?, stronger: None };
        if conditions().any(|condition| *condition == Condition::Stronger)
            && weapon.characteristics().is_some()
        {
            context.rules = rules(true);
            shots.stronger = Some(context.shots()?);
            attack.stronger = Some(context.attack(target)?);
        }
        let strength_if_stronger = context.rules.sum(Rule::Strength) - bonus;
        let mut batch = Self {
            lines: vec![Line { weapon: weapon.clone(), shots, hazardous }],
            strength,
            strength_if_stronger,
            attack,
        };
        batch.forget_what_cannot_happen(target);
        Ok(Some(batch))
    }

    /// An effect on S > T that never comes into play would only cost work.
    fn forget_what_cannot_happen(&mut self, target: &Target) {
        let toughness = || target.groups.iter().map(|group| i64::from(group.model.toughness));
        if toughness().all(|toughness| self.strength.lowest() > toughness)
            && let Some(stronger) = self.attack.stronger.take()
        {
            self.attack.usual = stronger;
        }
        let never = toughness().all(|toughness| self.strength.highest() <= toughness);
        self.attack.stronger.take_if(|stronger| never || *stronger == self.attack.usual);
    }

    pub fn is_mortal(&self) -> bool {
        self.lines[0].weapon.characteristics().is_none()
    }

    /// A rolled Strength is rolled for its own line, and mortal wounds stay where they are written.
    pub(super) fn is_like(&self, other: &Self, target: &Target) -> bool {
        let is_like_against = |toughness: i64| {
            let [own, others] = [self, other].map(|batch| batch.footing(self.strength.lowest(), toughness));
            let attack = self.attack.get(own.stronger);
            // A critical wound that does nothing is a wound like any other.
            let rolled = |footing: &Footing| {
                footing.wound.map(|check| check.counting_criticals(attack.devastating.is_some()))
            };
            (own.strength, rolled(&own)) == (others.strength, rolled(&others))
                && attack.is_like(other.attack.get(own.stronger))
        };
        self.strength.len() == 1
            && !self.is_mortal()
            && self.strength == other.strength
            && target.groups.iter().all(|group| is_like_against(group.model.toughness.into()))
    }

    pub fn attacks(&self, stronger: bool, fives: i64) -> Poly {
        let of_line = |line: &Line| match (line.shots.get(stronger).against(fives), line.weapon.count) {
            (each, 1) => each,
            (each, count) => each.pow(count, UNCAPPED),
        };
        self.lines
            .iter()
            .map(of_line)
            .reduce(|sum, next| sum.times(&next, UNCAPPED))
            .unwrap_or_else(|| Poly::point(0))
    }

    pub fn most_attacks(&self, fives: i64) -> i64 {
        // A weapon that rolls no attacks still counts as one, so that the limit bounds their number.
        let most = |line: &Line| line.shots.all().map(|(_, shots)| shots.most(fives)).fold(1, i64::max);
        self.lines
            .iter()
            .map(|line| most(line).saturating_mul(line.weapon.count.into()))
            .fold(0, i64::saturating_add)
    }

    pub fn counts_models(&self) -> bool {
        self.lines.iter().flat_map(|line| line.shots.all()).any(|(_, shots)| shots.per_five_models > 0)
    }

    fn footing(&self, strength: i64, toughness: i64) -> Footing {
        let stronger = strength > toughness;
        let strength = if stronger { (strength + self.strength_if_stronger).max(1) } else { strength };
        Footing {
            chance: None,
            stronger,
            strength,
            wound: self.attack.get(stronger).wound.map(|roll| roll.check(strength, toughness)),
        }
    }

    /// The wound rolls that the batch may face: one, unless its Strength is rolled.
    pub fn footings(&self, toughness: i64) -> Vec<Footing> {
        let footing = |strength| self.footing(strength, toughness);
        if self.strength.len() == 1 {
            return vec![footing(self.strength.lowest())];
        }
        let key = |Footing { stronger, wound, .. }| (stronger, wound.map(|check| check.success));
        let groups = self.strength.split(|strength| (key(footing(strength)), strength));
        groups
            .into_iter()
            .map(|(_, group)| Footing { chance: Some(group.map(|_| 0)), ..footing(group.lowest()) })
            .collect()
    }
}

impl<'a> Context<'a> {
    fn may_attack(&mut self, effects: &[&Effect]) -> bool {
        let (rules, weapon) = (&self.rules, self.weapon);
        let distance = rules.table.distance().filter(|_| rules.is_shooting());
        let reason = if effects.iter().any(|effect| effect.rule == Rule::Hunter) && !rules.has(Rule::Hunter) {
            Assumption::NotItsQuarry
        } else if rules.is_shooting()
            && rules.table.has(&Rule::Indirect)
            && (!rules.has(Rule::IndirectFire) || rules.has(Rule::Torrent))
        {
            Assumption::NotIndirect
        } else if distance.zip(weapon.range).is_some_and(|(distance, range)| range < distance) {
            Assumption::OutOfRange
        } else {
            if distance.is_some() && weapon.range.is_none() && weapon.characteristics().is_some() {
                self.assumptions.add(Assumption::NoRange(weapon.clone()));
            }
            return true;
        };
        self.assumptions.add(reason(weapon.clone()));
        false
    }

    fn attack(&mut self, target: &'a Target) -> Result<Attack> {
        let mortal = self.weapon.characteristics().is_none();
        let shared = self.rules.clone();
        // Mortal wounds are no attack, so what their unit's attacks have does not aim them.
        let precise = if mortal {
            shared.has_from(Source::Weapon, Rule::Precision)
        } else {
            shared.has(Rule::Precision)
        };
        let precision = precise && !shared.has(Rule::NoPrecision) && target.is_led();
        self.assumptions.add_if(precision, Assumption::PrecisionUsed);

        let (roll, bonus) = (self.damage_roll()?, self.damage_bonus(&shared));
        let mut attack = Attack {
            phase: self.weapon.phase,
            hit: if mortal { None } else { self.hit_roll()? },
            wound: (!mortal).then(|| self.wound_roll()),
            precision,
            ap: self.ap(&shared),
            damage: if bonus == 0 { roll.clone() } else { roll.map(|damage| damage + bonus) },
            saves: Vec::new(),
            harms: Vec::new(),
            devastating: (shared.has(Rule::DevastatingWounds) && !mortal).then(Vec::new),
        };
        for model in target.groups.iter().map(|group| &group.model) {
            let rules = shared.clone().and(&model.effects);
            attack.saves.push(if mortal { 7 } else { self.save(model, &rules) });
            attack.harms.push(if mortal {
                Self::mortal_harm(model, &rules)
            } else {
                self.harm(&roll, model, &rules, false)?
            });
            if let Some(harms) = &mut attack.devastating {
                harms.push(self.harm(&roll, model, &rules, true)?);
            }
        }
        let rerolls =
            attack.hit.iter().map(|hit| hit.check.rerolls).chain(attack.wound.map(|wound| wound.rerolls));
        self.assumptions.add_if(
            rerolls.into_iter().any(|rerolls| rerolls.has_single()),
            Assumption::SingleRerollAtFirstChance,
        );
        Ok(attack)
    }
}
