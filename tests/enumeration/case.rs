//! A matchup as plain data.

use crate::dice::Dice;
use crate::effect::{Effect, Phase};
use crate::keyword;
use crate::side::{Side, Unit};

/// What a line's dice are when the question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    Attacks,
    Hits,
    Wounds,
    Unsaved,
}

#[derive(Clone, Copy)]
pub struct Stats {
    pub start: Start,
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
        let mode = if self.number == 2 { " (hot)" } else { "" };
        format!("Arm {}{mode}", self.number)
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
    pub fn is_monster_or_vehicle(&self) -> bool {
        keyword::any_in_common(&self.keywords, &["Monster", "Vehicle"])
    }

    pub fn is_marked(&self) -> bool {
        keyword::any_in_common(&self.keywords, &["Character"])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Each side is one plain unit, with no effects of its own.
    OneLine,
    /// Each attacker's lines are all of one phase.
    NamedUnits,
}

#[derive(Clone)]
pub struct Case {
    pub form: Form,
    /// In turn.
    pub attackers: Vec<Side>,
    pub target: Side,
    pub with: Vec<Effect>,
}

impl Case {
    pub const TARGET_NAME: &str = "Foe";

    pub fn attacker_name(turn: usize) -> String {
        format!("Squad {}", turn + 1)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.attackers.iter().flat_map(Side::lines)
    }

    /// The builders have no way to hurt an attacker.
    pub fn can_be_built(&self) -> bool {
        self.attackers.iter().flat_map(|side| &side.units).all(|unit| unit.wounds_lost == 0)
    }

    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.attackers.iter_mut().chain([&mut self.target]).flat_map(|side| &mut side.units)
    }
}
