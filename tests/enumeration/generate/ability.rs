//! Draws an ability line for a case of named units.

use crate::ability::{Ability, Body, Gate, Part, Reach, Switch};
use crate::case::Case;
use crate::catalogue::{KEYWORDS, RULES};
use crate::effect::{Effect, Rule};
use crate::random::Random;

impl Random {
    pub fn ability(&mut self, case: &Case) -> Ability {
        let defends = self.one_in(2);
        let written: Vec<_> = case.effects().map(|effect| effect.rule).collect();
        let suits = |rule: &Rule| {
            // In an ability line, `cover` and `worsen AP` are other words for two of the defences.
            let means_the_same = !rule.is_situation() && !matches!(rule, Rule::WorsenAp(_) | Rule::Hunter(_));
            rule.is_defence() == defends && means_the_same && !written.contains(rule)
        };
        let rules: Vec<_> = RULES.iter().copied().filter(suits).collect();
        let [first, second] = [self.pick(&rules), self.pick(&rules)].map(|rule| self.effect(rule));
        let reaches = [Reach::Own, Reach::Unit, Reach::LedUnit, Reach::Army(&[]), Reach::Army(KEYWORDS[1])];
        let (reach, body) = match self.below(4) {
            0 if !defends && !first.rule.needs_no_weapon() => {
                (Reach::Own, Body::ChosenWeapon(Effect::always(first.rule)))
            }
            1 => (self.pick(&reaches), Body::Either(first, second)),
            _ => (self.pick(&reaches), Body::One(first)),
        };
        let gate = self.pick(&[Gate::Open, Gate::Open, Gate::Option, Gate::When]);
        let switch = match gate {
            Gate::Open => self.pick(&[Switch::Unsaid, Switch::Unsaid, Switch::Unsaid, Switch::Without]),
            _ if self.one_in(3) => self.pick(&[Switch::Unsaid, Switch::OnTheOtherSide, Switch::Without]),
            _ => self.pick(&[Switch::With, Switch::AllOptions, Switch::OnItsSide]),
        };
        let place = self.below(6);
        let fits_a_model = |effect: Effect| {
            if defends { effect.rule.stays_with_its_model() } else { !effect.rule.needs_no_weapon() }
        };
        // On a model's own line, nothing ends when its giver dies.
        let lasts = matches!(reach, Reach::Own) || !defends || case.attackers.len() == 1;
        let part = match body {
            Body::One(effect)
                if fits_a_model(effect) && lasts && !matches!(reach, Reach::Army(_)) && !self.one_in(3) =>
            {
                self.pick(&[
                    Part::Characters,
                    Part::NotCharacters,
                    Part::Bodyguard,
                    Part::Bearer,
                    Part::Others,
                ])
            }
            _ => Part::All,
        };
        Ability { place, reach, part, gate, switch, body }
    }
}
