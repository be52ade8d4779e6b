//! Who in the target is alive, and whose turn it is.

use crate::case::Model;
use crate::side::{Places, Side, Unit};

/// The wounds that each model has lost.
pub type Hurt = Vec<i32>;

/// A single model of the target.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub model: &'a Model,
    pub unit: &'a Unit,
    /// Its unit's place in the side.
    place: usize,
}

impl Member<'_> {
    pub fn is_character(&self) -> bool {
        self.unit.is_character(self.model)
    }
}

pub struct Target<'a> {
    /// In the order that they are lost.
    pub members: Vec<Member<'a>>,
    leaders: Places,
}

impl<'a> Target<'a> {
    pub fn new(side: &'a Side) -> Self {
        let mut members = Vec::new();
        for (place, unit) in side.units.iter().enumerate() {
            for model in &unit.models {
                members.extend(vec![Member { model, unit, place }; model.count as usize]);
            }
        }
        members.sort_by_key(Member::is_character);
        Target { members, leaders: side.leaders() }
    }

    pub fn unhurt(&self) -> Hurt {
        vec![0; self.members.len()]
    }

    pub fn can_die(&self) -> bool {
        self.members[0].model.wounds.is_some()
    }

    pub fn characters(&self) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(|&model| self.members[model].is_character())
    }

    /// Whether there are characters, and other models for them to hide behind.
    pub fn is_led(&self) -> bool {
        (1..self.members.len()).contains(&self.characters().count())
    }

    pub fn is_alive(&self, hurt: &Hurt, model: usize) -> bool {
        self.members[model].model.wounds.is_none_or(|wounds| hurt[model] < wounds)
    }

    pub fn living(&self, hurt: &Hurt) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&model| self.is_alive(hurt, model))
    }

    /// A leader lives while any Character of his unit does, whatever becomes of his retinue.
    pub fn living_leaders(&self, hurt: &Hurt) -> Places {
        let lives = |place| {
            self.characters().any(|model| self.members[model].place == place && self.is_alive(hurt, model))
        };
        self.leaders.iter().copied().filter(|&place| lives(place)).collect()
    }

    /// Attacks on a dead unit count as made against its last model.
    pub fn next(&self, hurt: &Hurt) -> usize {
        self.living(hurt).next().unwrap_or(self.members.len() - 1)
    }

    pub fn first_character(&self, hurt: &Hurt) -> Option<usize> {
        self.characters().find(|&model| self.is_alive(hurt, model))
    }

    pub fn toughness(&self, hurt: &Hurt) -> i32 {
        let toughness = |model: usize| self.members[model].model.toughness;
        let of_the_ranks =
            self.living(hurt).filter(|&model| self.is_in_the_ranks(model)).map(toughness).max();
        let of_all = self.living(hurt).map(toughness).max();
        of_the_ranks.or(of_all).unwrap_or(toughness(self.next(hurt)))
    }

    /// Whether its Toughness counts from the start.
    fn is_in_the_ranks(&self, model: usize) -> bool {
        let member = self.members[model];
        !member.is_character() || member.unit.highest_toughness && !self.leaders.contains(&member.place)
    }
}
