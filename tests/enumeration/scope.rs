//! Which effects are in force for one line's attacks.

use std::mem::discriminant;

use crate::case::{Case, Line};
use crate::effect::{Condition, Effect, Phase, Rule};
use crate::side::{Side, Unit};
use crate::target::Member;

/// The values that the rules matching a pattern carry.
macro_rules! values {
    ($rules:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $rules.iter().filter_map(|rule| match *rule {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(crate) use values;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub case: &'a Case,
    pub attacker: &'a Side,
    /// The one of the attacker's units that carries the line.
    pub bearer: &'a Unit,
    pub line: &'a Line,
    /// The target's leaders who were alive when the attacker picked it.
    pub living_leaders: &'a [usize],
    pub strength_over_toughness: bool,
}

/// One for each of an attacker's lines that fires.
pub fn scopes<'a>(case: &'a Case, attacker: &'a Side, living_leaders: &'a [usize]) -> Vec<Scope<'a>> {
    let mut scopes = Vec::new();
    for bearer in &attacker.units {
        for line in &bearer.lines {
            scopes.push(Scope {
                case,
                attacker,
                bearer,
                line,
                living_leaders,
                strength_over_toughness: false,
            });
        }
    }
    scopes.retain(|scope| scope.fires());
    scopes
}

impl Scope<'_> {
    pub fn on_weapon(self) -> Vec<Rule> {
        self.in_force(offences(&self.line.effects))
    }

    /// What the line has from anywhere else, whichever model it strikes.
    pub fn on_unit(self) -> Vec<Rule> {
        let mut rules = self.in_force(self.written_on_target());
        rules.retain(|&rule| rule != Rule::Stealth || self.every_unit_has_stealth());
        rules.extend(self.in_force(self.granted_to_target()));
        rules.extend(self.in_force(self.given_by_attacker()));
        rules.extend(self.in_force(self.case.with.clone()));
        rules
    }

    pub fn rules(self) -> Vec<Rule> {
        [self.on_weapon(), self.on_unit()].concat()
    }

    pub fn rules_against(self, member: Member) -> Vec<Rule> {
        let mut own = self.in_force([member.model.effects.clone(), defences(&member.unit.effects)].concat());
        own.retain(|rule| rule.stays_with_its_model());
        own.extend(member.model.invulnerable.map(Rule::Invulnerable));
        own.extend(member.model.feel_no_pain.map(Rule::FeelNoPain));
        [self.rules(), own].concat()
    }

    pub fn at_half_range(self) -> bool {
        self.states(Rule::HalfRange)
            || self.distance().zip(self.range()).is_some_and(|(distance, range)| 2 * distance <= range)
    }

    fn fires(self) -> bool {
        let rules = self.rules();
        let has = |rule| rules.contains(&rule);
        let has_prey = values!(rules, Rule::Hunter(prey) => prey).all(|prey| self.case.target.is(prey));
        let reaches = self.distance().zip(self.range()).is_none_or(|(distance, range)| distance <= range);
        let sees = !has(Rule::Indirect) || has(Rule::IndirectFire) && !has(Rule::Torrent);
        has_prey && (self.line.phase == Phase::Melee || reaches && sees)
    }

    /// By the bearer's own `unit` line, and by the attacker's leaders.
    fn given_by_attacker(self) -> Vec<Effect> {
        let granted = self.attacker.granted_by(&self.attacker.leaders());
        [offences(&self.bearer.effects), offences(&granted)].concat()
    }

    /// The same effect on several models counts once; under another condition it is another effect.
    fn written_on_target(self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for &effect in self.case.target.units.iter().flat_map(Unit::protections) {
            if !effect.rule.stays_with_its_model() && !effects.contains(&effect) {
                effects.push(effect);
            }
        }
        effects
    }

    fn granted_to_target(self) -> Vec<Effect> {
        defences(&self.case.target.granted_by(self.living_leaders))
    }

    fn every_unit_has_stealth(self) -> bool {
        let is_stealth = |effect: &Effect| effect.rule == Rule::Stealth && self.holds(effect.condition);
        self.case.target.units.iter().all(|unit| unit.protections().any(is_stealth))
    }

    fn range(self) -> Option<i32> {
        self.line.stats()?.range
    }

    fn distance(self) -> Option<i32> {
        self.situations().into_iter().find_map(|effect| match effect.rule {
            Rule::Range(inches) if self.holds(effect.condition) => Some(inches),
            _ => None,
        })
    }

    fn states(self, situation: Rule) -> bool {
        self.situations().into_iter().any(|effect| {
            discriminant(&effect.rule) == discriminant(&situation) && self.holds(effect.condition)
        })
    }

    fn situations(self) -> Vec<Effect> {
        let mut effects = [self.given_by_attacker(), self.written_on_target()].concat();
        effects.extend(self.line.effects.iter().chain(&self.case.with));
        effects.retain(|effect| effect.rule.is_situation());
        effects
    }

    fn in_force(self, effects: Vec<Effect>) -> Vec<Rule> {
        effects.into_iter().filter(|effect| self.holds(effect.condition)).map(|effect| effect.rule).collect()
    }

    fn holds(self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Is(keywords) => self.case.target.is(keywords),
            Condition::IsNot(keywords) => !self.case.target.is(keywords),
            Condition::During(phase) => self.line.phase == phase,
            Condition::Situation(Rule::HalfRange) => self.at_half_range(),
            Condition::Situation(Rule::Range(inches)) => self.distance().is_some_and(|away| away <= inches),
            Condition::Situation(situation) => self.states(situation),
            Condition::StrengthOverToughness => self.strength_over_toughness,
        }
    }
}

/// A defence protects its owner wherever it stands.
fn defences(effects: &[Effect]) -> Vec<Effect> {
    effects.iter().copied().filter(|effect| effect.rule.is_defence()).collect()
}

/// The rest of what a weapon or a unit has is for its own attacks.
fn offences(effects: &[Effect]) -> Vec<Effect> {
    effects.iter().copied().filter(|effect| !effect.rule.is_defence()).collect()
}
