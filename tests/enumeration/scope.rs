//! Which effects are in force for one line's attacks.

use std::cmp::Ordering;

use crate::case::{Case, Line, Stats};
use crate::characteristics::flat_damage;
use crate::effect::{Condition, Criticals, Effect, Rule};
use crate::keyword::{Keywords, any_in_common};
use crate::side::{Places, Remaining, Side, Unit};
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

/// The target as it was when the attacker picked it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Picked {
    pub living_givers: Places,
    pub remaining: Remaining,
    /// What Blast counts.
    pub fives: i32,
    pub keywords: Vec<&'static str>,
}

/// What is known so far of one attack.
#[derive(Clone, Copy, Default)]
pub struct Attack {
    pub strength_to_toughness: Option<Ordering>,
    pub flat_damage: Option<i32>,
    pub criticals: Criticals,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub case: &'a Case,
    pub attacker: &'a Side,
    /// The one of the attacker's units that carries the line.
    pub bearer: &'a Unit,
    pub line: &'a Line,
    pub picked: &'a Picked,
    /// The target's, as this line's batch finds them.
    pub keywords: &'a [&'static str],
    pub attack: Attack,
}

/// One for each of an attacker's lines that fires.
pub fn scopes<'a>(case: &'a Case, attacker: &'a Side, picked: &'a Picked) -> Vec<Scope<'a>> {
    let mut scopes = Vec::new();
    for bearer in &attacker.units {
        scopes.extend(bearer.lines.iter().map(|line| Scope::new(case, attacker, bearer, line, picked)));
    }
    scopes.retain(|scope| scope.fires());
    scopes
}

impl<'a> Scope<'a> {
    pub fn new(
        case: &'a Case,
        attacker: &'a Side,
        bearer: &'a Unit,
        line: &'a Line,
        picked: &'a Picked,
    ) -> Self {
        Scope { case, attacker, bearer, line, picked, keywords: &picked.keywords, attack: Attack::default() }
    }

    pub fn target_is(self, keywords: Keywords) -> bool {
        any_in_common(self.keywords, keywords)
    }

    pub fn after(self, criticals: Criticals) -> Self {
        Scope { attack: Attack { criticals, ..self.attack }, ..self }
    }

    pub fn stats(self) -> Stats {
        self.line.stats().unwrap()
    }

    pub fn on_weapon(self) -> Vec<Rule> {
        self.in_force(offences(&self.line.effects))
    }

    pub fn on_or_naming_weapon(self) -> Vec<Rule> {
        let mut naming = self.written_elsewhere();
        naming.retain(|effect| effect.condition.any_part(|part| matches!(part, Condition::WeaponIs(_))));
        [self.on_weapon(), self.in_force(naming)].concat()
    }

    /// What the line has from anywhere else, whichever model it strikes.
    pub fn on_unit(self) -> Vec<Rule> {
        self.in_force(self.written_elsewhere())
    }

    pub fn rules(self) -> Vec<Rule> {
        [self.on_weapon(), self.on_unit()].concat()
    }

    pub fn rules_of_attacker(self) -> Vec<Rule> {
        self.only(|rule| !rule.is_defence())
    }

    /// Judges no other effect's condition, so that a condition can ask this.
    pub fn only(self, wanted: impl Fn(Rule) -> bool) -> Vec<Rule> {
        let mut effects = [offences(&self.line.effects), self.written_for_every_line()].concat();
        effects.extend(offences(&self.bearer.effects));
        effects.retain(|effect| wanted(effect.rule));
        self.in_force(effects)
    }

    pub fn rules_against(self, member: Member) -> Vec<Rule> {
        // A model meets the Damage that critical rolls have left the attack with.
        let struck = Scope { attack: Attack { flat_damage: flat_damage(self), ..self.attack }, ..self };
        let mut own =
            struck.in_force([member.model.effects.clone(), defences(&member.unit.effects)].concat());
        own.retain(|rule| rule.stays_with_its_model());
        own.extend(member.model.invulnerable.map(Rule::Invulnerable));
        own.extend(member.model.feel_no_pain.map(Rule::FeelNoPain));
        [self.rules(), own].concat()
    }

    /// Whether any effect in the case waits for a critical roll.
    pub fn heeds_criticals(self) -> bool {
        let on_models = self.case.target.models().flat_map(|model| &model.effects);
        let written = self.written_elsewhere();
        let mut effects = self.line.effects.iter().chain(on_models).chain(&written);
        effects.any(|effect| effect.condition.any_part(|part| matches!(part, Condition::Critical(_))))
    }

    pub fn in_force(self, effects: Vec<Effect>) -> Vec<Rule> {
        effects.into_iter().flat_map(|effect| vec![effect.rule; self.times(effect) as usize]).collect()
    }

    fn written_elsewhere(self) -> Vec<Effect> {
        let mut effects = self.written_for_every_line();
        let on_units = self.written_on_target().into_iter().filter(|effect| effect.rule == Rule::Stealth);
        effects.extend(on_units.filter(|_| self.every_unit_has_stealth()));
        effects.extend(offences(&self.bearer.effects));
        effects
    }

    /// But for the Stealth of the target's own units, which they must all have.
    pub fn written_for_every_line(self) -> Vec<Effect> {
        let mut effects = self.written_on_target();
        effects.retain(|effect| effect.rule != Rule::Stealth && effect.toughness_in_a_line().is_none());
        effects.extend(defences(&self.case.target.granted_by(&self.picked.living_givers)));
        effects.extend(offences(&self.attacker.granted_by(&self.attacker.givers())));
        effects.extend(&self.case.with);
        effects
    }

    /// The same effect on several models counts once; under another condition it is another effect.
    fn written_on_target(self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for unit in &self.case.target.units {
            for model in &unit.models {
                let own = [model.effects.clone(), defences(&unit.effects)].concat();
                for &effect in &own {
                    let copies = |list: &[Effect]| list.iter().filter(|&&other| other == effect).count();
                    if copies(&effects) < copies(&own) {
                        effects.push(effect);
                    }
                }
            }
        }
        effects.retain(|effect| !effect.rule.stays_with_its_model());
        effects
    }

    fn every_unit_has_stealth(self) -> bool {
        let is_stealth = |&effect: &Effect| effect.rule == Rule::Stealth && self.times(effect) > 0;
        self.case.target.units.iter().all(|unit| unit.protections().any(is_stealth))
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
