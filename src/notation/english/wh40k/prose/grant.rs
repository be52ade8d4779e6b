//! One change in its scope, as an effect and those who have it.

use super::change::{Change, Side, Stat, other_phase};
use super::conditions::Fact;
use super::keywords::split;
use super::party::{Party, Who};
use super::reading::{Context, Owner};
use super::scope::{Scope, Setting, condition, keyword_condition};
use super::subjects::{Attacks, Subject};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Effect, Kind, Phase, Reach, Rule, SomeModels, Test};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grant {
    pub change: Change,
    pub side: Side,
    pub reach: Reach,
    pub conditions: Vec<Condition>,
    pub is_option: bool,
    /// Which of a choice's alternatives it belongs to.
    pub alternative: Option<usize>,
    /// The least roll that gives it.
    pub tier: Option<u32>,
    /// Which of the text's sentences gave it.
    pub sentence: usize,
    /// Whether it came "instead" of another.
    pub is_replacement: bool,
}

/// Models of ours are protected, and the enemy's are exposed to our attacks.
fn of_models(scope: &Scope, unit: &Party) -> Option<Setting> {
    let own = scope.setting(&Attacks { at: Some((unit.clone(), Vec::new())), ..Attacks::default() })?;
    Some(match &scope.attack {
        Some(attack) if attack.side == Side::Ours && own.side == Side::Ours => attack.clone(),
        _ => scope.within_attack(own),
    })
}

pub(super) fn setting_of(scope: &Scope, subject: Option<&Subject>, change: &Change) -> Option<Setting> {
    match subject {
        None | Some(Subject::ThatAttack) => scope.attack.clone().or(scope.weapons.clone()),
        Some(Subject::ThoseWeapons) => scope.weapons.clone().or(scope.attack.clone()),
        Some(Subject::Attacks(attacks)) => Some(scope.within_attack(scope.setting(attacks)?)),
        Some(Subject::Models(unit)) if change.is_of_models() => of_models(scope, unit),
        Some(Subject::Models(unit)) if unit.who == Who::Its => {
            let is_roll = matches!(change, Change::By(Stat::Hit | Stat::Wound, _));
            let own = || {
                scope.setting(&Attacks { by: Some(unit.clone()), ..Attacks::default() }).filter(|_| is_roll)
            };
            scope.weapons.clone().or(scope.attack.clone()).or_else(own)
        }
        Some(Subject::Models(unit)) if unit.who == Who::That && scope.attack.is_some() => {
            scope.attack.clone()
        }
        Some(Subject::Models(unit)) => {
            let by = Some(unit.clone());
            Some(scope.within_attack(scope.setting(&Attacks { by, ..Attacks::default() })?))
        }
    }
}

pub(super) fn grant(scope: &Scope, setting: Setting, mut change: Change, context: Context) -> Option<Grant> {
    let Setting { side, ours, mut conditions, mut is_option } = setting;
    let is_in_attack = scope.attack.as_ref().is_none_or(|attack| attack.side == side);
    let facts = if is_in_attack {
        &scope.facts[..]
    } else {
        &scope.facts[..scope.outer_facts.min(scope.facts.len())]
    };
    for (unit, fact) in facts {
        match (fact, &change) {
            (Fact::Damaged(_) | Fact::Per(_), _) if unit.is_none() => return None,
            (Fact::Damaged(most), Change::By(Stat::Hit, -1)) if side == Side::Ours && ours.is_own() => {
                change = Change::of(Rule::Damaged(*most));
            }
            _ => match unit.and_then(|unit| condition(fact, unit, side)) {
                Some(condition) => conditions.push(condition),
                None => is_option = true,
            },
        }
    }
    // A penalty for friends is more likely a curse on an enemy, whose name was missed.
    if side == Side::Ours
        && ours.who == Who::Friend
        && matches!(change, Change::By(stat, ..0) if stat != Stat::Toughness)
    {
        return None;
    }
    if !conditions.iter().any(|it| matches!(it, Condition::Phase(_))) {
        conditions.extend(scope.phase.map(Condition::Phase));
    }
    if let Change::Defence(effect) = &mut change {
        conditions.splice(0..0, std::mem::take(&mut effect.conditions));
    }
    let mut tests = ours.tests.iter().map(|test| split(test, context.keywords)).peekable();
    let reach = match (ours.who, context.owner) {
        (Who::Friend, Owner::Unit) if ours.is_other => Reach::RestOfArmy(tests.next_if(|test| !test.negated)),
        (Who::Friend, _) | (_, Owner::Army) => Reach::Army(tests.next_if(|test| !test.negated)),
        (Who::Unit, _) if scope.is_leading => Reach::LedUnit,
        (Who::Unit, _) => Reach::Unit,
        _ => Reach::Own,
    };
    is_option |= scope.is_option || scope.is_leading && reach != Reach::LedUnit;
    // What is had once a turn is always there for one roll. What comes after the attacks is for a later time.
    let rule = change.effect(side)?.rule;
    is_option |= scope.is_once_a_turn && !is_for_one_roll(&rule);
    is_option |= scope.is_after_attacks && rule.entry().kind != Kind::Mortal;
    // An army's rule that speaks of one model leaves open which.
    is_option |= context.owner == Owner::Army && ours.who == Who::Model;
    conditions.extend(tests.map(|test| keyword_condition(test, Side::Ours, side)));
    for condition in &mut conditions {
        if let Condition::Target(test) | Condition::Attacker(test) | Condition::On(SomeModels::With(test)) =
            condition
        {
            *test = split(test, context.keywords);
        }
    }
    // An army's rule has no bearer.
    let lacks_a_bearer =
        context.owner == Owner::Army && conditions.contains(&Condition::On(SomeModels::Others(None)));
    if lacks_a_bearer || asks_for_two_kinds(&conditions) {
        return None;
    }
    let tier = scope.tier.map(|(least, _)| least);
    let grant = Grant {
        change,
        side,
        reach,
        conditions,
        is_option,
        alternative: None,
        tier,
        sentence: 0,
        is_replacement: false,
    };
    grant.effect().map(|_| grant)
}

fn is_for_one_roll(rule: &Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        RerollOneHit
            | RerollOneWound
            | RerollOneDamage
            | RerollOneSave
            | OneHitIsSix
            | OneWoundIsSix
            | NegateOneAttack
    )
}

/// What a unit gives its army after its own attacks of a `phase` is too late for those attacks.
pub(super) fn after_own_attacks(grant: Grant, phase: Phase) -> Vec<Grant> {
    let (Reach::Army(test), Side::Ours, Some(effect)) = (&grant.reach, grant.side, grant.effect()) else {
        return vec![grant];
    };
    let for_the_rest = Grant { reach: Reach::RestOfArmy(test.clone()), ..grant.clone() };
    let during = |mut grant: Grant, phase| {
        grant.conditions.push(Condition::Phase(phase));
        grant
    };
    match (effect.can_count_in(phase), effect.can_count_in(other_phase(phase))) {
        (false, _) => vec![grant],
        (true, false) => vec![for_the_rest],
        (true, true) => vec![during(for_the_rest, phase), during(grant, other_phase(phase))],
    }
}

/// No target is of two kinds, so a condition has been carried further than it was meant.
fn asks_for_two_kinds(conditions: &[Condition]) -> bool {
    const KINDS: [&str; 6] = ["Infantry", "Mounted", "Beast", "Swarm", "Monster", "Vehicle"];
    let mut possible = Vec::from(KINDS.map(|kind| [Name::new(kind)]));
    for condition in conditions {
        if let Condition::Target(test) = condition
            && !test.negated
            && test.keywords().all(|keyword| Test::any(KINDS).passes(std::slice::from_ref(keyword)))
        {
            possible.retain(|kind| test.passes(kind));
        }
    }
    possible.is_empty()
}

impl Grant {
    /// `None` if the vocabulary cannot say it.
    pub fn effect(&self) -> Option<Effect> {
        let mut effect = self.change.effect(self.side)?;
        let is_about_fighting =
            matches!(effect.rule, Rule::FightsFirst | Rule::FightOnDeath(_) | Rule::AlwaysFightOnDeath);
        let is_overwatch = matches!(effect.rule, Rule::Overwatch(_));
        for condition in &self.conditions {
            let is_said = effect.conditions.contains(condition)
                || is_about_fighting && matches!(condition, Condition::Phase(_))
                || is_overwatch && matches!(condition, Condition::Situation(Rule::Overwatch(_)));
            if !is_said {
                effect.conditions.push(condition.clone());
            }
        }
        effect.check().ok().map(|()| effect.as_ability())
    }

    pub fn is_mortal(&self) -> bool {
        matches!(&self.change, Change::Attack(effect) if effect.rule.entry().kind == Kind::Mortal)
    }

    pub fn can_wait_for(&self, condition: &Condition) -> bool {
        let conditions = [&self.conditions[..], std::slice::from_ref(condition)].concat();
        Self { conditions, ..self.clone() }.effect().is_some()
    }

    /// Those that have it, if not all do.
    pub fn models(&self) -> Option<&SomeModels> {
        self.conditions.iter().find_map(Condition::models)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.side, self.models()) == (other.side, other.models()) && self.change.is_like(&other.change)
    }
}
