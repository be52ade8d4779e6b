//! Small random matchups, the same for the same seed.

use oddsmith::wh40k::{Edition, Stage};

use crate::case::{Case, Kind, Line, Model, Stats};
use crate::catalogue::{COMBINATIONS, KEYWORDS, RULES};
use crate::dice::Dice::{D3, D6, Flat, TwoD3};
use crate::effect::Roll::Hit;
use crate::effect::Rule::*;
use crate::effect::{Condition, Effect, Phase, Rule};
use crate::random::Random;
use crate::stages;

/// On a weapon, on a model, and after `with`.
const PLACES: usize = 3;

/// More than this, at their luckiest, and the enumerator crawls.
const MOST_HITS: i64 = 8;

impl Random {
    pub fn case(&mut self) -> Case {
        // Consecutive seeds take every rule through every place, which luck would not.
        let turn = self.0 as usize;
        let (featured, place) = (Effect::always(RULES[turn % RULES.len()]), turn / RULES.len() % PLACES);
        loop {
            let mut case = Case { units: Vec::new(), target: self.target(), with: Vec::new() };
            case.units = (0..self.pick(&[1, 1, 1, 2])).map(|_| self.unit()).collect();
            for (number, line) in case.units.iter_mut().flatten().enumerate() {
                line.number = number + 1;
            }
            self.place(&mut case, featured, place);
            for _ in 0..self.below(5) {
                let rule = self.pick(RULES);
                let effect = self.effect(rule);
                self.place_anywhere(&mut case, effect);
            }
            for _ in 0..self.below(3) {
                self.add_combination(&mut case);
            }
            if self.one_in(8) {
                self.repeat_a_modifier(&mut case);
            }
            if is_small(&case) {
                return case;
            }
        }
    }

    fn unit(&mut self) -> Vec<Line> {
        let phase = self.pick(&[Phase::Ranged, Phase::Ranged, Phase::Melee]);
        let mut lines = vec![self.line(phase)];
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            let phase = if self.one_in(8) { self.pick(&[Phase::Ranged, Phase::Melee]) } else { phase };
            lines.push(self.line(phase));
        }
        // Last, so that joining the first line's batch changes the order.
        if self.one_in(3) {
            lines.push(self.rewritten(&lines[0]));
        }
        lines
    }

    /// Much the same attacks, perhaps with a worse stat and a modifier that makes up for it.
    fn rewritten(&mut self, line: &Line) -> Line {
        let mut line = Line { count: 1, ..line.clone() };
        let Kind::Weapon(stats) = &mut line.kind else { return line };
        stats.attacks = self.pick(&[Flat(1), Flat(2)]);
        let modifier = match (self.below(6), *stats) {
            (0, Stats { skill: ..6, .. }) => {
                stats.skill += 1;
                ToRoll(Hit, 1)
            }
            (1, Stats { strength: Flat(strength @ 3..), .. }) => {
                stats.strength = Flat(strength - 2);
                Strength(2)
            }
            (2, Stats { piercing: 1.., .. }) => {
                stats.piercing -= 1;
                ImproveAp(1)
            }
            (3, Stats { damage: Flat(damage @ 2..), .. }) => {
                stats.damage = Flat(damage - 1);
                ExtraDamage(1)
            }
            _ => return line,
        };
        add(&mut line.effects, Effect::always(modifier));
        line
    }

    fn line(&mut self, phase: Phase) -> Line {
        if self.one_in(8) {
            let kind = Kind::MortalWounds(self.pick(&[Flat(1), Flat(2), D3(0), D3(-1)]));
            return Line { number: 0, count: self.pick(&[1, 1, 2]), kind, phase, effects: Vec::new() };
        }
        self.weapon(phase)
    }

    pub fn weapon(&mut self, phase: Phase) -> Line {
        let stats = Stats {
            attacks: self.pick(&[Flat(1), Flat(1), Flat(1), Flat(2), Flat(2), Flat(3), D3(0), D3(-1), D6(0)]),
            skill: self.pick(&[2, 3, 3, 4, 5, 6]),
            strength: self.pick(&[
                Flat(1),
                Flat(3),
                Flat(4),
                Flat(4),
                Flat(5),
                Flat(6),
                Flat(8),
                D3(2),
                TwoD3,
            ]),
            piercing: self.pick(&[0, 0, 1, 2, 3]),
            damage: self.pick(&[
                Flat(1),
                Flat(1),
                Flat(2),
                Flat(2),
                Flat(3),
                D3(0),
                D3(1),
                D3(-1),
                D6(0),
                TwoD3,
            ]),
            range: self
                .pick(&[None, Some(9), Some(12), Some(23), Some(24)])
                .filter(|_| phase == Phase::Ranged),
        };
        let mut effects = Vec::new();
        for rule in [DevastatingWounds, Precision, self.pick(RULES)] {
            if self.one_in(5) {
                add(&mut effects, Effect::always(rule));
            }
        }
        Line { number: 0, count: self.pick(&[1, 1, 2]), kind: Kind::Weapon(stats), phase, effects }
    }

    fn target(&mut self) -> Vec<Model> {
        if self.one_in(10) {
            return vec![Model { wounds: None, ..self.model() }];
        }
        let mut models: Vec<_> = (0..self.pick(&[1, 2, 2, 3, 3])).map(|_| self.model()).collect();
        for model in &mut models {
            if self.one_in(3) {
                model.keywords.push("Character");
                model.count = model.count.min(2);
            }
        }
        models
    }

    fn model(&mut self) -> Model {
        Model {
            count: self.pick(&[1, 1, 1, 1, 2, 2, 4, 5]),
            toughness: self.pick(&[2, 3, 4, 4, 5, 8]),
            save: self.pick(&[2, 3, 4, 5, 6, 7]),
            invulnerable: self.pick(&[None, None, None, None, Some(4), Some(5)]),
            feel_no_pain: self.pick(&[None, None, None, None, Some(4), Some(6)]),
            wounds: Some(self.pick(&[1, 1, 2, 2, 3, 5])),
            keywords: self.pick(&[vec![], vec![], vec!["Infantry"], vec!["Monster"], vec!["Vehicle"]]),
            effects: Vec::new(),
        }
    }

    fn effect(&mut self, rule: Rule) -> Effect {
        let condition = match self.below(12) {
            _ if matches!(rule, Hunter(_)) => Condition::Always,
            0 => Condition::Is(self.pick(&KEYWORDS)),
            1 => Condition::IsNot(self.pick(&KEYWORDS)),
            2 => Condition::During(self.pick(&[Phase::Ranged, Phase::Melee])),
            // A situation that hung on a situation could hang on itself.
            3 if !rule.is_situation() => Condition::Situation(self.pick(&[
                Stationary,
                Charged,
                HalfRange,
                Cover,
                Spotted,
                Indirect,
                Overwatch(6),
            ])),
            // Whether a weapon is used at all is settled before its Strength is known.
            4 | 5 if !matches!(rule, Range(_) | Indirect | IndirectFire | Hazardous) => {
                Condition::StrengthOverToughness
            }
            _ => Condition::Always,
        };
        Effect { rule, condition }
    }

    fn add_combination(&mut self, case: &mut Case) {
        for &rule in self.pick(COMBINATIONS) {
            if !self.one_in(5) {
                self.place_anywhere(case, Effect::always(rule));
            }
        }
    }

    /// The same modifier on the first model and the last, perhaps under different conditions.
    fn repeat_a_modifier(&mut self, case: &mut Case) {
        let rule = self.pick(&[Attacks(-1), Strength(-1), Strength(2), HarderTo(Hit)]);
        add(&mut case.target[0].effects, Effect::always(rule));
        let condition =
            self.pick(&[Condition::Always, Condition::During(Phase::Ranged), Condition::IsNot(KEYWORDS[1])]);
        add(&mut case.target.last_mut().unwrap().effects, Effect { rule, condition });
    }

    fn place_anywhere(&mut self, case: &mut Case, effect: Effect) {
        let place = self.below(PLACES);
        self.place(case, effect, place);
    }

    fn place(&mut self, case: &mut Case, effect: Effect, place: usize) {
        let (unit, model) = (self.below(case.units.len()), self.below(case.target.len()));
        let line = self.below(case.units[unit].len());
        let effects = match place {
            0 => &mut case.units[unit][line].effects,
            1 => &mut case.target[model].effects,
            _ => &mut case.with,
        };
        add(effects, effect);
        if let Condition::Situation(situation) = effect.condition
            && !self.one_in(3)
        {
            self.place_anywhere(case, Effect::always(situation));
        }
    }
}

/// The rules do not say whether a modifier written twice in one place counts twice.
fn add(place: &mut Vec<Effect>, effect: Effect) {
    if place.iter().all(|other| other.rule != effect.rule) {
        place.push(effect);
    }
}

fn is_small(case: &Case) -> bool {
    [Stage::Attacks, Stage::Hits].into_iter().all(|stage| {
        let counts = stages::count(case, Edition::Tenth, stage).table(|&count| count);
        counts.iter().all(|(count, _)| *count <= MOST_HITS)
    })
}
