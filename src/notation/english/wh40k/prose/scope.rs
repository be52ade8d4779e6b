//! What the phrases so far have said of who has an effect, and when.

use super::change::Side;
use super::conditions::{Fact, Proviso};
use super::mortal::{Roll, Tier};
use super::party::{Party, Who, state};
use super::subjects::{Attacks, Subject};
use super::triggers::Trigger;
use crate::systems::wh40k::{Condition, Per, Phase, Rule, Test, Whose};

/// Some attacks, with the units in them known.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub side: Side,
    /// Our unit: the one that makes them, or that they are made against.
    pub ours: Party,
    pub conditions: Vec<Condition>,
    pub is_option: bool,
}

/// The units that "that unit" may mean.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub last: Option<Party>,
    enemy: Option<Party>,
    /// What must hold of the target to be that `enemy`, if the unit selected it as it attacked.
    pub selection: Option<Vec<Condition>>,
    /// Whether "this model" has been named since the `last`.
    is_model_latest: bool,
    /// What "this unit" means in an ability that the rule gives to others.
    given_to: Option<Party>,
}

impl Named {
    pub fn has_any(&self) -> bool {
        self.last.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub named: Named,
    pub attack: Option<Setting>,
    pub weapons: Option<Setting>,
    pub subject: Option<Subject>,
    /// What "if" has said, and of whose unit.
    pub facts: Vec<(Option<Side>, Fact)>,
    /// How many of the `facts` came before the attack was named.
    pub outer_facts: usize,
    /// How many of them came before the last effect.
    pub used_facts: usize,
    pub phase: Option<Phase>,
    /// Whether the `attack` is one attack, and not all those of an activation.
    pub is_each_attack: bool,
    /// Whether the attack's target has been spoken of.
    pub has_target: bool,
    pub is_after_attacks: bool,
    /// The phase in which the unit whose rule this is has made its attacks already.
    pub has_attacked: Option<Phase>,
    pub is_option: bool,
    pub is_once_a_turn: bool,
    /// Whether it may act at a time that the enemy decides.
    pub is_reaction: bool,
    pub is_leading: bool,
    pub slain: Option<Party>,
    pub roll: Option<Roll>,
    pub tier: Option<Tier>,
}

fn other(side: Side) -> Side {
    if side == Side::Ours { Side::Theirs } else { Side::Ours }
}

/// A keyword test of the unit on one side, in the attacks of a side.
pub(super) fn keyword_condition(test: Test, unit: Side, attacks: Side) -> Condition {
    if unit == attacks { Condition::Attacker(test) } else { Condition::Target(test) }
}

/// `None` if no condition says it.
pub(super) fn condition(fact: &Fact, unit: Side, attacks: Side) -> Option<Condition> {
    let is_target = unit != attacks;
    Some(match (fact, unit, is_target) {
        (Fact::Of(condition), ..) => condition.clone(),
        (Fact::Is(test), ..) => keyword_condition(test.clone(), unit, attacks),
        (Fact::State("closest target"), Side::Theirs, true) => state("closest target"),
        (Fact::State("closest target"), ..) | (Fact::State("battle-shocked"), Side::Ours, _) => return None,
        (Fact::State(name), Side::Ours, _) => state(name),
        (Fact::State(name), Side::Theirs, true) => state(&format!("target {name}")),
        (Fact::NotState(name), ..) => condition(&Fact::State(name), unit, attacks)?.negated()?,
        (Fact::Near(distance), Side::Theirs, _) => distance.clone(),
        (Fact::Did(deed), Side::Ours, false) => Condition::Situation(deed.clone()),
        (&Fact::Per(models), ..) => {
            let whose = if is_target { Whose::Target } else { Whose::Own };
            Condition::Per(Per { models, whose, most_times: None })
        }
        (Fact::HasCover, _, true) => Condition::Situation(Rule::Cover),
        _ => return None,
    })
}

impl Scope {
    /// For a sentence that does not go on from the last.
    pub fn afresh(&self) -> Self {
        Self { named: self.named.clone(), has_attacked: self.has_attacked, ..Self::default() }
    }

    /// The unit that is meant, or `None` if it is not clear.
    pub fn resolve(&self, unit: &Party) -> Option<Party> {
        let meant = match (unit.who, &self.named.last) {
            (Who::Part, _) => return None,
            (Who::Unit, _) if self.named.given_to.is_some() => self.named.given_to.clone()?,
            (Who::Its, _) if self.named.is_model_latest => Who::Model.into(),
            (Who::ThatModelsUnit, Some(last)) if last.who == Who::Model => {
                Party { who: Who::Unit, ..last.clone() }
            }
            (Who::ThatOfAKind, last) => last.clone().filter(|last| !last.is_own())?,
            (Who::ThatEnemy, _) => self.named.enemy.clone().unwrap_or(Who::Enemy.into()),
            (Who::ThatModel, Some(last)) if last.who == Who::Unit && self.attack.is_none() => return None,
            (Who::That | Who::ThatModel | Who::ThatModelsUnit | Who::Its, last) => last.clone()?,
            _ => return Some(unit.clone()),
        };
        let tests = [&meant.tests[..], &unit.tests].concat();
        Some(Party {
            tests,
            is_picked: meant.is_picked || unit.is_picked,
            states: unit.states.clone(),
            ..meant
        })
    }

    /// The same for those who make or face an attack, who may be a part of a unit. A condition says which part.
    fn resolve_part(&self, unit: &Party, conditions: &mut Vec<Condition>) -> Option<Party> {
        let Some((who, models)) = unit.models.clone() else { return self.resolve(unit) };
        conditions.push(Condition::On(models));
        self.resolve(&Party { who, models: None, ..unit.clone() }).filter(Party::is_ours)
    }

    /// The abilities that follow are for the friends last named.
    pub fn give_to_last(&mut self) {
        self.named.given_to = self.named.last.clone().filter(|unit| unit.who == Who::Friend);
    }

    /// Names it, unless another unit has been named.
    pub fn name_first(&mut self, unit: &Party) {
        if self.named.last.is_none() {
            self.name(unit);
        }
    }

    pub fn name(&mut self, unit: &Party) {
        if matches!(
            unit.models.as_ref().map_or(unit.who, |(whose, _)| *whose),
            Who::That | Who::ThatModel | Who::ThatModelsUnit | Who::Its | Who::ThatEnemy | Who::ThatOfAKind
        ) {
            return;
        }
        self.named.is_model_latest = unit.who == Who::Model;
        if unit.who == Who::Enemy {
            (self.named.enemy, self.named.selection) = (Some(unit.clone()), None);
        }
        // "This model" does not take the place of a unit that was named before it.
        if unit.who != Who::Model || self.named.last.is_none() {
            self.named.last = Some(unit.clone()).filter(|unit| !matches!(unit.who, Who::Any | Who::Part));
        }
    }

    pub fn setting(&self, attacks: &Attacks) -> Option<Setting> {
        let mut conditions = attacks.conditions.clone();
        let by = match &attacks.by {
            Some(by) => Some(self.resolve_part(by, &mut conditions)?),
            None => None,
        };
        let selection = self.named.selection.as_ref().filter(|_| by.as_ref().is_some_and(Party::is_own));
        let (at, facts) = match &attacks.at {
            Some((at, facts)) if matches!(at.who, Who::That | Who::ThatEnemy) && selection.is_some() => {
                conditions.extend(selection.into_iter().flatten().cloned());
                (Some(Party { is_picked: false, ..self.named.enemy.clone()? }), &facts[..])
            }
            Some((at, facts)) if at.who == Who::That && by.as_ref().is_some_and(Party::is_ours) => {
                (Some(self.named.enemy.clone().unwrap_or(Who::Enemy.into()).picked()), &facts[..])
            }
            Some((at, facts)) if at.who == Who::ThatEnemy => (Some(self.resolve(at)?.picked()), &facts[..]),
            Some((at, facts)) if at.who == Who::ThatModel => (Some(self.named.last.clone()?), &facts[..]),
            Some((at, facts)) => (Some(self.resolve_part(at, &mut conditions)?), &facts[..]),
            None => (None, &[][..]),
        };
        let is = |unit: &Option<Party>, test: fn(&Party) -> bool| unit.as_ref().is_some_and(test);
        let is_enemy = |unit: &Party| unit.who == Who::Enemy;
        let (side, ours, theirs) = match (is(&by, Party::is_ours), is(&at, Party::is_ours)) {
            (true, false) => (Side::Ours, by?, at),
            (false, true) => (Side::Theirs, at?, by),
            (false, false) if is(&by, is_enemy) => (Side::Theirs, Party::from(Who::Friend).picked(), by),
            (false, false) if by.is_none() && is(&at, is_enemy) => {
                (Side::Ours, Party::from(Who::Friend).picked(), at)
            }
            _ => return None,
        };
        let mut is_option = ours.is_picked || !ours.states.is_empty();
        if let Some(theirs) = theirs {
            is_option |= theirs.is_picked || side == Side::Theirs && !theirs.states.is_empty();
            conditions
                .extend(theirs.tests.into_iter().map(|test| keyword_condition(test, Side::Theirs, side)));
            if side == Side::Ours {
                conditions.extend(theirs.states);
            }
        }
        for fact in facts {
            let known = condition(fact, other(side), side);
            is_option |= known.is_none();
            conditions.extend(known);
        }
        Some(Setting { side, ours, conditions, is_option })
    }

    pub fn within_attack(&self, mut own: Setting) -> Setting {
        if let Some(attack) = self.attack.as_ref().filter(|attack| attack.side == own.side) {
            own.conditions.extend(attack.conditions.iter().cloned());
            own.is_option |= attack.is_option;
        }
        own
    }

    pub fn trigger(&mut self, trigger: &Trigger) {
        match trigger {
            Trigger::Attack(attacks) => {
                // What was said of the last attack is not said of this one.
                let used = self.used_facts.min(self.facts.len());
                if self.attack.is_some() && self.outer_facts < used {
                    self.facts.drain(self.outer_facts..used);
                }
                (self.outer_facts, self.is_each_attack) = (self.facts.len(), true);
                (self.attack, self.subject, self.weapons) = (self.setting(attacks), None, None);
                self.has_target = attacks.at.is_some();
                let at = attacks.at.as_ref().map(|(at, _)| at).filter(|at| at.is_ours());
                attacks.by.iter().chain(at).for_each(|unit| self.name(unit));
            }
            Trigger::Selected(unit, phase) => {
                self.phase = phase.or(self.phase);
                self.acts(unit);
                let by = Some(unit.clone());
                self.attack = self.setting(&Attacks { by, ..Attacks::default() });
                self.outer_facts = self.facts.len();
            }
            Trigger::WeaponChosen(weapons) => {
                self.weapons = self.setting(weapons).map(|it| self.within_attack(it))
            }
            Trigger::WithThoseWeapons(attacks) => {
                let attack = self.weapons.clone().and_then(|weapons| {
                    let aimed =
                        self.setting(&Attacks { by: Some(weapons.ours.clone()), ..*attacks.clone() })?;
                    let conditions = [weapons.conditions, aimed.conditions].concat();
                    Some(Setting { conditions, is_option: weapons.is_option || aimed.is_option, ..weapons })
                });
                (self.attack, self.subject, self.weapons) = (attack, None, None);
                self.outer_facts = self.facts.len();
            }
            Trigger::Resolved => (self.attack, self.is_after_attacks, self.is_option) = (None, true, true),
            Trigger::During(phase) => self.phase = *phase,
            Trigger::OutOfTurn(phase) => (self.phase, self.is_reaction) = (*phase, true),
            Trigger::After(phase) => (self.phase, self.is_after_attacks) = (Some(*phase), true),
            Trigger::HasAttacked(unit, phase) => {
                self.trigger(&Trigger::After(*phase));
                self.is_option = true;
                if self.resolve(unit).is_some_and(|unit| unit.is_own()) {
                    self.has_attacked = Some(*phase);
                }
            }
            Trigger::Charge(unit) | Trigger::Stationary(unit) => {
                let deed =
                    if matches!(trigger, Trigger::Charge(_)) { Rule::Charged } else { Rule::Stationary };
                self.acts(unit);
                let side = self.resolve(unit).filter(Party::is_ours).map(|_| Side::Ours);
                self.facts.push((side, Fact::Did(deed)));
            }
            Trigger::SlainInMelee(unit) => (self.slain, self.is_reaction) = (self.resolve(unit), true),
            Trigger::Unsaved(unit) => {
                let attacks = Attacks { at: Some((unit.clone(), Vec::new())), ..Attacks::default() };
                self.trigger(&Trigger::Attack(Box::new(attacks)));
                self.is_option |= !self.is_once_a_turn;
            }
            Trigger::OncePerTurn => self.is_once_a_turn = true,
            Trigger::UntilEndOfPhase | Trigger::UntilLater => {
                // What ends must have been started by something, which may be in another rule.
                self.is_option |= self.phase.is_none() && self.attack.is_none() && self.facts.is_empty();
                if matches!(trigger, Trigger::UntilLater) {
                    (self.phase, self.named.selection) = (None, None);
                }
            }
            Trigger::Overwatch => {
                let conditions = vec![Condition::Situation(Rule::Overwatch(6))];
                self.attack =
                    Some(Setting { side: Side::Ours, ours: Who::Unit.into(), conditions, is_option: false });
            }
            Trigger::Nothing => {}
        }
    }

    fn acts(&mut self, unit: &Party) {
        self.is_option |= !self.resolve(unit).is_some_and(|unit| unit.is_ours());
        self.name(unit);
    }

    pub fn proviso(&mut self, proviso: &Proviso) {
        let (unit, facts) = match (proviso, &mut self.attack) {
            (Proviso::OfAttack(condition), Some(_)) => {
                return self.facts.push((Some(Side::Ours), Fact::Of(condition.clone())));
            }
            (Proviso::OfAttack(_), None) => return self.is_option = true,
            (Proviso::Of(unit, facts), _) => (unit, facts),
        };
        if let [Fact::Leads, of_the_led @ ..] = &facts[..]
            && self.resolve(unit).is_some_and(|unit| unit.is_own())
        {
            self.is_leading = true;
            self.facts.extend(of_the_led.iter().map(|fact| (Some(Side::Ours), fact.clone())));
            return self.named.last = Some(Who::Unit.into());
        }
        let is_vague = matches!(unit.who, Who::That | Who::ThatModel | Who::ThatModelsUnit);
        let meant = self.resolve(unit);
        let side = match (&meant, &self.attack) {
            // In our attack, "that unit is a Monster" may be said of either.
            (_, Some(attack))
                if is_vague
                    && unit.who != Who::ThatModelsUnit
                    && attack.side == Side::Ours
                    && !matches!(facts[..], [Fact::Did(_)]) =>
            {
                let is_of_target = |it: &Condition| {
                    matches!(it.asks_about(), Condition::Target(_) | Condition::Depleted(Whose::Target, _))
                };
                let has_kind = attack.conditions.iter().any(is_of_target);
                let is_only_other = unit.who == Who::That && attack.ours.is_own() && !self.is_leading;
                if has_kind || self.has_target && is_only_other {
                    Some(Side::Theirs)
                } else {
                    (self.is_leading && !self.has_target).then_some(Side::Ours)
                }
            }
            _ if unit.who == Who::ThatEnemy => Some(Side::Theirs),
            (Some(meant), _) if meant.is_own() || is_vague && meant.is_ours() => Some(Side::Ours),
            _ => None,
        };
        self.has_target |= unit.who == Who::ThatEnemy;
        // No switch can stand for a count, nor for one model's wounds.
        if let [fact @ (Fact::Per(_) | Fact::Damaged(_))] = &facts[..]
            && (side.is_none() || *fact == Fact::Per(0))
        {
            self.facts.push((None, fact.clone()));
        }
        if side.is_none() || unit.is_picked {
            self.is_option = true;
            self.name(&unit.clone().picked());
        } else {
            self.name(unit);
        }
        if side.is_some() {
            let tests = unit.tests.iter().cloned().map(Fact::Is);
            let states = unit.states.iter().cloned().map(Fact::Of);
            self.facts.extend(tests.chain(states).chain(facts.iter().cloned()).map(|fact| (side, fact)));
        }
    }
}
