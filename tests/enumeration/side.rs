//! The units that are joined on one side of a matchup.

use crate::case::{Line, Model};
use crate::effect::{Effect, Phase};
use crate::keyword::{self, Keywords};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Leader,
}

/// An attacker has only lines, and a target only models.
#[derive(Clone, Default)]
pub struct Unit {
    pub role: Role,
    pub lines: Vec<Line>,
    pub models: Vec<Model>,
    /// On its `unit` line.
    pub effects: Vec<Effect>,
    pub grants: Vec<Effect>,
    pub highest_toughness: bool,
}

impl Unit {
    /// All of a leader's models are Characters, unless some are marked.
    pub fn is_character(&self, model: &Model) -> bool {
        model.is_marked() || self.role == Role::Leader && !self.models.iter().any(Model::is_marked)
    }

    /// What is written for its models, on them or on its own line.
    pub fn protections(&self) -> impl Iterator<Item = &Effect> {
        let on_models = self.models.iter().flat_map(|model| &model.effects);
        on_models.chain(self.effects.iter().filter(|effect| effect.rule.is_defence()))
    }
}

/// Some of a side's units, by their places in it.
pub type Places = Vec<usize>;

#[derive(Clone)]
pub struct Side {
    pub units: Vec<Unit>,
}

impl Side {
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.units.iter().flat_map(|unit| &unit.lines)
    }

    pub fn models(&self) -> impl Iterator<Item = &Model> {
        self.units.iter().flat_map(|unit| &unit.models)
    }

    /// Its first line's.
    pub fn phase(&self) -> Phase {
        self.lines().next().unwrap().phase
    }

    /// The unit that is led bears the side's name.
    pub fn unit_name(&self, name: &str, place: usize) -> String {
        match self.units[place].role {
            Role::Plain => name.to_string(),
            Role::Leader => format!("Chief {} of {name}", place + 1),
        }
    }

    /// The leaders that have a unit to lead.
    pub fn leaders(&self) -> Places {
        if self.units.iter().all(|unit| unit.role == Role::Leader) {
            return Places::new();
        }
        (0..self.units.len()).filter(|&place| self.units[place].role == Role::Leader).collect()
    }

    pub fn granted_by(&self, leaders: &[usize]) -> Vec<Effect> {
        leaders.iter().flat_map(|&leader| &self.units[leader].grants).copied().collect()
    }

    pub fn is(&self, keywords: Keywords) -> bool {
        let mut own: Vec<_> = self.models().flat_map(|model| &model.keywords).copied().collect();
        if self.units.iter().any(|unit| unit.role == Role::Leader) {
            own.push("Character");
        }
        keyword::any_in_common(&own, keywords)
    }
}
