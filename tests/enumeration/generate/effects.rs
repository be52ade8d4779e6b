//! Draws effects, and writes them into a case.

use crate::case::Case;
use crate::catalogue::{COMBINATIONS, CONDITIONS, KEYWORDS, RULES};
use crate::condition::STRONGER;
use crate::dice::Dice::{D3, Flat};
use crate::effect::Roll::{Hit, Wound};
use crate::effect::Rule::*;
use crate::effect::{Condition, Effect, Phase, Rule, Whose};
use crate::place::Place;
use crate::random::Random;

impl Random {
    pub fn add_effects(&mut self, case: &mut Case) {
        for _ in 0..self.below(5) {
            let rule = self.pick(RULES);
            let effect = self.effect(rule);
            self.place_anywhere(case, effect);
        }
        for _ in 0..self.below(3) {
            self.add_combination(case);
        }
        if self.one_in(8) {
            self.repeat_a_modifier(case);
        }
        if self.one_in(8) {
            self.reward_criticals(case);
        }
        if case.attackers.len() > 1 && self.one_in(3) {
            self.watch_the_losses(case);
        }
        if !case.target.leaders().is_empty() {
            self.threaten_a_leader(case);
            if self.one_in(4) {
                self.spread_stealth(case);
            }
        }
    }

    /// Each rule has its turn, and then each condition.
    pub fn featured(&mut self, turn: usize, place: Place) -> Effect {
        if let Some(&rule) = RULES.get(turn) {
            return Effect::always(rule);
        }
        let condition = CONDITIONS[turn - RULES.len()];
        let mut rules: Vec<_> = RULES.iter().copied().filter(|&rule| may_hang(rule, condition)).collect();
        if rules.iter().any(|&rule| place.suits(rule)) {
            rules.retain(|&rule| place.suits(rule));
        }
        Effect { rule: self.pick(&rules), condition }
    }

    pub fn effect(&mut self, rule: Rule) -> Effect {
        let condition = match self.below(8) {
            0 => STRONGER,
            1..4 => self.pick(CONDITIONS),
            _ => Condition::Always,
        };
        if may_hang(rule, condition) { Effect { rule, condition } } else { Effect::always(rule) }
    }

    fn add_combination(&mut self, case: &mut Case) {
        for &rule in self.pick(COMBINATIONS) {
            if !self.one_in(5) {
                self.place_anywhere(case, Effect::always(rule));
            }
        }
    }

    fn reward_criticals(&mut self, case: &mut Case) {
        for roll in [Hit, Wound] {
            let rule = self.pick(&[ImproveAp(2), ExtraDamage(1), SetDamage(Flat(1)), Precision]);
            if !self.one_in(3) {
                self.place_anywhere(case, Effect { rule, condition: Condition::Critical(roll) });
            }
        }
    }

    /// Something that a later attacker finds changed.
    fn watch_the_losses(&mut self, case: &mut Case) {
        let rule = self.pick(&[ToRoll(Wound, 1), Attacks(1), FeelNoPain(5), NegateOneAttack]);
        let whose = if rule.is_defence() { Whose::Own } else { Whose::Target };
        let unhurt = Condition::Unless(&Condition::BelowStartingStrength(Whose::Target));
        let conditions =
            [Condition::BelowStartingStrength(whose), Condition::BelowHalfStrength(whose), unhurt];
        let condition = if rule == NegateOneAttack { Condition::Always } else { self.pick(&conditions) };
        self.place_anywhere(case, Effect { rule, condition });
    }

    /// Twice on the target's models, perhaps under different conditions.
    fn repeat_a_modifier(&mut self, case: &mut Case) {
        let rule = self.pick(&[Attacks(-1), Strength(-1), Strength(2), HarderTo(Hit)]);
        let condition =
            self.pick(&[Condition::Always, Condition::During(Phase::Ranged), Condition::IsNot(KEYWORDS[1])]);
        self.place(case, Effect::always(rule), Place::Model);
        self.place(case, Effect { rule, condition }, Place::Model);
    }

    /// A defence that would be missed, and the means to kill its giver while others live.
    fn threaten_a_leader(&mut self, case: &mut Case) {
        let defences: Vec<_> = RULES.iter().copied().filter(|rule| rule.is_defence()).collect();
        let rule = self.pick(&defences);
        let defence = self.effect(rule);
        self.place(case, defence, Place::TargetGrants);
        if self.one_in(2) {
            add(&mut case.attackers[0].units[0].lines[0].effects, Effect::always(Precision));
        }
    }

    /// To most of the target's units, on a model or on the unit's line.
    fn spread_stealth(&mut self, case: &mut Case) {
        if self.one_in(4) {
            self.place(case, Effect::always(Stealth), Place::TargetGrants);
        }
        for unit in &mut case.target.units {
            match self.below(5) {
                0 => {}
                1 | 2 => add(&mut unit.effects, self.effect(Stealth)),
                _ => add(&mut unit.models[0].effects, self.effect(Stealth)),
            }
        }
    }

    fn place_anywhere(&mut self, case: &mut Case, effect: Effect) {
        let places: Vec<_> = Place::ALL
            .into_iter()
            .filter(|place| place.suits(effect.rule) && !place.lists(case).is_empty())
            .collect();
        let place = self.pick(&places);
        self.place(case, effect, place);
    }

    /// Does nothing if the case has no such place.
    pub fn place(&mut self, case: &mut Case, effect: Effect, place: Place) {
        // There is one distance to the target.
        let is_another_range = |other: &Effect| matches!(other.rule, Range(_)) && other.rule != effect.rule;
        if matches!(effect.rule, Range(_)) && case.effects().any(|other| is_another_range(&other)) {
            return;
        }
        let mut lists = place.lists(case);
        if lists.is_empty() || place.refuses(effect.rule) {
            return;
        }
        let list = self.below(lists.len());
        add(lists[list], effect);
        let wanted = match effect.condition {
            Condition::Situation(Range(_)) | Condition::Within(_) | Condition::Beyond(_) => Range(12),
            Condition::Situation(situation) => situation,
            Condition::WeaponHas(abilities) => self.pick(abilities),
            _ => return,
        };
        if !self.one_in(3) {
            self.place_anywhere(case, Effect::always(wanted));
        }
    }
}

/// Whether the condition means anything on the rule.
fn may_hang(rule: Rule, condition: Condition) -> bool {
    use Condition::*;
    let decides_who_fires = matches!(rule, Range(_) | ExtraRange(_) | Indirect | IndirectFire | Hazardous)
        || matches!(rule, Engaged | TargetEngaged | Pistol | CloseQuarters);
    match condition {
        Always => true,
        _ if matches!(rule, Hunter(_)) => false,
        Both(&first, &second) => may_hang(rule, first) && may_hang(rule, second),
        // A model is the same model against every attack.
        _ if rule.lasts_the_matchup() => false,
        Unless(&other) => may_hang(rule, other),
        AtMost(_) => rule.needs_no_weapon(),
        Is(_) | IsNot(_) | IsAllOf(_) | IsNotAllOf(_) | During(_) | AttackerIs(_) => true,
        Per { .. } => {
            matches!(rule, Attacks(_) | Strength(_) | ExtraDamage(_) | ImproveAp(_) | ToRoll(..) | ToSave(_))
                || rule.needs_no_weapon()
        }
        // A weapon is tested once, whatever it finds.
        BelowStartingStrength(_) | BelowHalfStrength(_) => rule != Hazardous,
        // A situation that hung on a situation could hang on itself.
        Situation(_) | Within(_) | Beyond(_) => {
            !rule.is_situation() && !matches!(rule, ExtraRange(_) | BenefitOfCover)
        }
        _ if rule.needs_no_weapon() => false,
        Critical(_) => {
            matches!(
                rule,
                ImproveAp(_) | SetAp(_) | ExtraDamage(_) | RolledDamage(_) | SetDamage(_) | Precision
            )
        }
        WeaponIs(_) | WeaponIsNot(_) => true,
        WeaponHas(abilities) => {
            !abilities.contains(&rule) && !rule.is_situation() && rule != BenefitOfCover && !decides_who_fires
        }
        // Whether a weapon is used at all, and what it rolls for Strength, is settled before these are known.
        DamageIs(_) if rule.is_situation() || rule == BenefitOfCover => false,
        StrengthIs(_) | DamageIs(_) if matches!(rule, RolledStrength(_)) => false,
        StrengthIs(_) if matches!(rule, SetStrength(_) | MoreToughness(_) | LessToughness(_)) => false,
        StrengthIs(_) | DamageIs(_) => !decides_who_fires && rule != SetStrength(D3(3)),
    }
}

/// The rules do not say whether a modifier written twice in one place counts twice.
pub fn add(place: &mut Vec<Effect>, effect: Effect) {
    if place.iter().all(|other| other.rule != effect.rule) {
        place.push(effect);
    }
}
