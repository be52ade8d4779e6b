//! Draws an attacker and its lines.

use super::effects::add;
use crate::case::{Form, Kind, Line, Model, Start, Stats};
use crate::catalogue::RULES;
use crate::dice::Dice::{D3, D6, Flat, TwoD3};
use crate::effect::Roll::Hit;
use crate::effect::Rule::*;
use crate::effect::{Effect, Phase};
use crate::place::Place;
use crate::random::Random;
use crate::side::{Side, Unit};

impl Random {
    pub fn attacker(&mut self, form: Form) -> Side {
        let phase = self.pick(&[Phase::Ranged, Phase::Ranged, Phase::Melee]);
        let mut units = Vec::new();
        for &role in self.roles(form) {
            let mut unit = Unit { role, lines: vec![self.line(phase)], ..Unit::default() };
            if form == Form::NamedUnits {
                self.muster(&mut unit);
            }
            units.push(unit);
        }
        let first = units[0].lines[0].clone();
        let lines = &mut units.last_mut().unwrap().lines;
        if form == Form::OneLine {
            for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
                let phase = if self.one_in(8) { self.pick(&[Phase::Ranged, Phase::Melee]) } else { phase };
                lines.push(self.line(phase));
            }
            if self.one_in(5) {
                let line = self.below(lines.len());
                self.start_in_the_middle(&mut lines[line]);
            }
        }
        // Last, so that joining the first line's batch changes the order.
        if self.one_in(3) {
            lines.push(self.rewritten(&first));
        }
        Side { units }
    }

    fn muster(&mut self, unit: &mut Unit) {
        let (count, wounds) = self.pick(&[(1, 1), (1, 4), (1, 5), (2, 1), (2, 2), (3, 1)]);
        unit.models.push(Model { count, wounds: Some(wounds), ..self.model() });
        // A model that dies may take a weapon with it, but never a unit's only one.
        if self.one_in(3) && (count == 1 || unit.lines[0].count == 1) {
            unit.wounds_lost = self.below((count * wounds) as usize) as i32;
        }
    }

    fn start_in_the_middle(&mut self, line: &mut Line) {
        if let Kind::Weapon(stats) = &mut line.kind {
            (stats.start, stats.range) = (self.pick(&[Start::Hits, Start::Wounds, Start::Unsaved]), None);
        }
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

    /// Its damage is not that of the line before.
    pub fn devastating_weapon(&mut self, number: usize, phase: Phase) -> Line {
        let mut line = Line { number, count: 1, ..self.weapon(phase) };
        if let Kind::Weapon(stats) = &mut line.kind {
            (stats.attacks, stats.range) = ([Flat(2), D3(-1), Flat(2), Flat(1)][number % 4], None);
            stats.damage = [Flat(1), Flat(2), self.pick(&[Flat(1), Flat(3)]), D3(0)][number % 4];
        }
        add(&mut line.effects, Effect::always(DevastatingWounds));
        line
    }

    pub fn weapon(&mut self, phase: Phase) -> Line {
        let stats = Stats {
            start: Start::Attacks,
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
            range: match phase {
                Phase::Ranged => self.pick(&[None, Some(9), Some(12), Some(23), Some(24)]),
                Phase::Melee => None,
            },
        };
        let mut effects = Vec::new();
        for rule in [DevastatingWounds, Precision, self.pick(RULES)] {
            if self.one_in(5) && !Place::Weapon.refuses(rule) {
                add(&mut effects, Effect::always(rule));
            }
        }
        Line { number: 0, count: self.pick(&[1, 1, 2]), kind: Kind::Weapon(stats), phase, effects }
    }
}
