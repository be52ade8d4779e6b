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

/// How much of a unit is left.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remaining {
    pub models: i32,
    pub below_starting_strength: bool,
    pub below_half_strength: bool,
}

impl Remaining {
    /// From each model's Wounds and what it has left of them. A single model's strength is its wounds.
    pub fn new(each: &[(i32, i32)]) -> Self {
        let models = each.iter().filter(|(_, left)| *left > 0).count() as i32;
        let (full, left) = if let [alone] = each { *alone } else { (each.len() as i32, models) };
        Remaining { models, below_starting_strength: left < full, below_half_strength: 2 * left < full }
    }
}

/// A target has no lines.
#[derive(Clone, Default)]
pub struct Unit {
    pub role: Role,
    pub lines: Vec<Line>,
    pub models: Vec<Model>,
    /// On its `unit` line.
    pub effects: Vec<Effect>,
    pub grants: Vec<Effect>,
    pub highest_toughness: bool,
    /// By an attacker, before the matchup.
    pub wounds_lost: i32,
}

impl Unit {
    /// All of a leader's models are Characters, unless some are marked.
    pub fn is_character(&self, model: &Model) -> bool {
        model.is_marked() || self.role == Role::Leader && !self.models.iter().any(Model::is_marked)
    }

    pub fn keywords(&self, model: &Model) -> Vec<&'static str> {
        model.keywords.iter().copied().chain(self.is_character(model).then_some("Character")).collect()
    }

    /// Characters are the last to die.
    pub fn living(&self) -> impl Iterator<Item = &Model> {
        let mut models: Vec<_> = self.models.iter().collect();
        models.sort_by_key(|model| self.is_character(model));
        let mut to_lose = self.wounds_lost;
        models.into_iter().filter(move |model| {
            to_lose -= model.count * model.wounds.unwrap_or(1);
            to_lose < 0
        })
    }

    pub fn wounds_left(&self) -> Option<i32> {
        self.lines.first()?;
        self.health().into_iter().map(|(_, left)| left).reduce(|total, left| total + left)
    }

    /// Of an attacker.
    pub fn remaining(&self) -> Remaining {
        Remaining::new(&self.health())
    }

    /// Each of an attacker's models' Wounds, and what it has left of them.
    fn health(&self) -> Vec<(i32, i32)> {
        let (mut each, mut to_lose) = (Vec::new(), self.wounds_lost);
        for model in &self.models {
            for _ in 0..model.count {
                let wounds = model.wounds.unwrap();
                each.push((wounds, (wounds - to_lose).max(0)));
                to_lose = (to_lose - wounds).max(0);
            }
        }
        each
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

    /// The units that give the others something: leaders, and any with an ability for the whole unit.
    pub fn givers(&self) -> Places {
        let gives =
            |&place: &usize| self.units[place].role == Role::Plain && !self.units[place].grants.is_empty();
        (0..self.units.len()).filter(gives).chain(self.leaders()).collect()
    }

    pub fn granted_by(&self, leaders: &[usize]) -> Vec<Effect> {
        leaders.iter().flat_map(|&leader| &self.units[leader].grants).copied().collect()
    }

    /// Of an attacker.
    pub fn remaining(&self) -> Remaining {
        Remaining::new(&self.units.iter().flat_map(Unit::health).collect::<Vec<_>>())
    }

    pub fn is(&self, keywords: Keywords) -> bool {
        keyword::any_in_common(
            &self.living().flat_map(|(unit, model)| unit.keywords(model)).collect::<Vec<_>>(),
            keywords,
        )
    }

    /// The kinds of model that have not all died before the matchup.
    pub fn living(&self) -> impl Iterator<Item = (&Unit, &Model)> {
        self.units.iter().flat_map(|unit| unit.living().map(move |model| (unit, model)))
    }
}
