//! Small random matchups, the same for the same seed.

mod ability;
mod attacker;
mod effects;
mod target;

use oddsmith::wh40k::{Edition, Stage};

use crate::case::{Case, Form, Start};
use crate::catalogue::{CONDITIONS, KEYWORDS, RULES};
use crate::effect::{Condition, Effect, Rule};
use crate::place::Place;
use crate::random::Random;
use crate::side::Role::{self, Leader, Plain};
use crate::stages;
use crate::target::Target;

/// More than this, at their luckiest, and the enumerator crawls.
const MOST_HITS: i64 = 8;

impl Random {
    pub fn case(&mut self) -> Case {
        // Consecutive seeds take every rule and condition through every place, which luck would not.
        let (seed, turns) = (self.0 as usize, RULES.len() + CONDITIONS.len());
        let place = Place::ALL[seed / turns % Place::ALL.len()];
        let featured = self.featured(seed % turns, place);
        loop {
            let mut case = self.bare_case();
            if place.lists(&mut case).is_empty() {
                continue;
            }
            self.place(&mut case, featured, place);
            self.add_effects(&mut case);
            if is_small(&case) && !changes_a_hurt_attacker(&case) {
                return case;
            }
        }
    }

    /// Four kinds of Devastating Wound, for which the engine remembers no counts.
    pub fn case_with_held_wounds(&mut self) -> Case {
        loop {
            let mut case = self.bare_case();
            let unit = case.attackers.last_mut().unwrap().units.last_mut().unwrap();
            let phase = unit.lines[0].phase;
            unit.lines = (20..24).map(|number| self.devastating_weapon(number, phase)).collect();
            self.add_effects(&mut case);
            if case.can_be_built() && is_small(&case) {
                return case;
            }
        }
    }

    /// A target whose models differ in their keywords, and several weapons that ask for those.
    pub fn case_with_keywords_to_lose(&mut self) -> Case {
        loop {
            let mut case = self.bare_case();
            for _ in 0..3 {
                let (keywords, place) = (self.pick(&KEYWORDS), self.pick(&[Place::Weapon, Place::With]));
                let condition = self.pick(&[Condition::Is(keywords), Condition::IsNot(keywords)]);
                let rule = self.pick(&[
                    Rule::Attacks(1),
                    Rule::Strength(2),
                    Rule::DevastatingWounds,
                    Rule::HalfDamage,
                ]);
                self.place(&mut case, Effect { rule, condition }, place);
                self.place(&mut case, Effect::always(Rule::Anti(keywords, 2)), Place::Weapon);
            }
            self.place(&mut case, Effect::always(Rule::Precision), Place::Weapon);
            self.add_effects(&mut case);
            if Target::new(&case).every_set_of_keywords().len() > 1
                && case.lines().count() > 1
                && is_small(&case)
            {
                return case;
            }
        }
    }

    fn bare_case(&mut self) -> Case {
        // Most places are in named units only, and call for them often enough.
        let form = if self.one_in(20) { Form::NamedUnits } else { Form::OneLine };
        let turns = match form {
            Form::OneLine => self.pick(&[1, 1, 1, 2]),
            Form::NamedUnits => self.pick(&[1, 2, 2, 3]),
        };
        let attackers = (0..turns).map(|_| self.attacker(form)).collect();
        let mut case = Case { form, attackers, target: self.target(form), with: Vec::new() };
        for (index, line) in case.units_mut().flat_map(|unit| &mut unit.lines).enumerate() {
            line.number = index + 1;
        }
        case
    }

    /// The units of one side, in the order written.
    fn roles(&mut self, form: Form) -> &'static [Role] {
        match form {
            Form::OneLine => &[Plain],
            Form::NamedUnits => self.pick::<&[Role]>(&[
                &[Plain],
                &[Plain],
                &[Leader],
                &[Plain, Leader],
                &[Plain, Leader],
                &[Plain, Leader],
                &[Leader, Plain],
                &[Plain, Leader, Leader],
            ]),
        }
    }
}

/// The enumerator counts an attacker's wounds as they are written.
fn changes_a_hurt_attacker(case: &Case) -> bool {
    let places = [Place::AttackerUnit, Place::AttackerGrants];
    !case.can_be_built()
        && places.iter().flat_map(|place| place.effects(case)).any(|it| it.rule.lasts_the_matchup())
}

fn is_small(case: &Case) -> bool {
    // There are no more wounds than hits, unless some dice start there. Counting is most of these tests' time.
    let starts_late = case.lines().filter_map(|line| line.stats()).any(|stats| stats.start > Start::Hits);
    [Stage::Attacks, Stage::Hits].into_iter().chain(starts_late.then_some(Stage::Wounds)).all(|stage| {
        let counts = stages::count(case, Edition::Eleventh, stage).table(|&count| count);
        counts.iter().all(|(count, _)| *count <= MOST_HITS)
    })
}
