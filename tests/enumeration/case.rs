//! A matchup as plain data.

use crate::dice::Dice;
use crate::effect::{Effect, Keywords, Phase};

#[derive(Clone, Copy)]
pub struct Stats {
    pub attacks: Dice,
    pub skill: i32,
    pub strength: Dice,
    /// 2 is AP-2.
    pub piercing: i32,
    pub damage: Dice,
    pub range: Option<i32>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Weapon(Stats),
    MortalWounds(Dice),
}

#[derive(Clone)]
pub struct Line {
    /// Tells it from the other lines of its case.
    pub number: usize,
    pub count: i32,
    pub kind: Kind,
    pub phase: Phase,
    pub effects: Vec<Effect>,
}

impl Line {
    pub fn name(&self) -> String {
        format!("Arm {}", self.number)
    }

    pub fn stats(&self) -> Option<Stats> {
        match self.kind {
            Kind::Weapon(stats) => Some(stats),
            Kind::MortalWounds(_) => None,
        }
    }
}

#[derive(Clone)]
pub struct Model {
    pub count: i32,
    pub toughness: i32,
    pub save: i32,
    pub invulnerable: Option<i32>,
    pub feel_no_pain: Option<i32>,
    pub wounds: Option<i32>,
    pub keywords: Vec<&'static str>,
    pub effects: Vec<Effect>,
}

impl Model {
    pub fn is_character(&self) -> bool {
        self.keywords.contains(&"Character")
    }
}

#[derive(Clone)]
pub struct Case {
    /// The attacking units, in turn.
    pub units: Vec<Vec<Line>>,
    pub target: Vec<Model>,
    pub with: Vec<Effect>,
}

impl Case {
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.units.iter().flatten()
    }

    /// Every list of effects, wherever it is written.
    pub fn places(&mut self) -> impl Iterator<Item = &mut Vec<Effect>> {
        let on_weapons = self.units.iter_mut().flatten().map(|line| &mut line.effects);
        on_weapons.chain(self.target.iter_mut().map(|model| &mut model.effects)).chain([&mut self.with])
    }

    pub fn target_is(&self, keywords: Keywords) -> bool {
        self.target.iter().flat_map(|model| &model.keywords).any(|keyword| keywords.contains(keyword))
    }

    /// One entry for each model, in the order that they are lost.
    pub fn models(&self) -> Vec<&Model> {
        let mut models: Vec<_> =
            self.target.iter().flat_map(|model| vec![model; model.count as usize]).collect();
        models.sort_by_key(|model| model.is_character());
        models
    }
}
