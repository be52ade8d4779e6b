//! One way that the dice may have fallen so far, and the single steps from it.

use oddsmith::wh40k::Edition;

use crate::chance::{Chance, certain, d6};
use crate::profile::{Damage, Profile};
use crate::rolls::UnitRerolls;
use crate::target::{Hurt, Target};

/// What the dice of one batch depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aim {
    pub strength: i32,
    pub toughness: i32,
}

/// Devastating Wounds that wait for the end of the unit's attacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Held {
    pub batch: usize,
    pub aim: Aim,
    pub count: i32,
}

/// What an attacking unit remembers from one batch to the next.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    pub toughness_when_picked: i32,
    pub models_when_picked: i32,
    pub rerolls: UnitRerolls,
    pub held: Vec<Held>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub hurt: Hurt,
    pub turn: Turn,
    pub aim: Aim,
    /// The first character alive at the start of the batch.
    pub marked: Option<usize>,
    /// Wounds yet to meet a save.
    pub wounds: i32,
    /// Save dice rolled but not yet applied, lowest first.
    pub save_dice: Vec<i32>,
    pub devastating: i32,
    pub mortal_wounds: i32,
    /// By the last attack alone: it is averaged and cleared at once, so that states merge.
    pub wasted: i32,
}

impl State {
    pub fn roll_a_save(&self, profile: &Profile) -> Chance<State> {
        d6().map(|&die| {
            let mut state = State { wounds: self.wounds - 1, ..self.clone() };
            state.save_dice.push(profile.lowest_save_die_as_good_as(die));
            state.save_dice.sort();
            state
        })
    }

    pub fn victim(&self, target: &Target, precision: bool, edition: Edition) -> usize {
        let character = match edition {
            Edition::Tenth => target.first_character(&self.hurt),
            _ => self.marked.filter(|&model| target.is_alive(&self.hurt, model)),
        };
        character.filter(|_| precision).unwrap_or_else(|| target.next(&self.hurt))
    }

    pub fn take_damage(&self, target: &Target, model: usize, damage: &Damage) -> Chance<State> {
        let points = damage.points.then(|&points| felt(points, damage.feel_no_pain));
        points.map(|&points| self.lose(target, model, points))
    }

    pub fn lose(&self, target: &Target, model: usize, points: i32) -> State {
        let lost =
            target.members[model].model.wounds.map_or(points, |wounds| points.min(wounds - self.hurt[model]));
        let mut state = State { wasted: points - lost, ..self.clone() };
        state.hurt[model] += lost;
        state
    }

    pub fn hold_devastating_wounds(&mut self, batch: usize) {
        if self.devastating > 0 {
            self.turn.held.push(Held { batch, aim: self.aim, count: self.devastating });
            self.devastating = 0;
        }
    }

    pub fn release_devastating_wounds(&mut self, batch: usize) {
        if let Some(index) = self.turn.held.iter().position(|held| held.batch == batch) {
            Held { aim: self.aim, count: self.devastating, .. } = self.turn.held.remove(index);
        }
    }
}

/// The points that get past Feel No Pain.
pub fn felt(points: i32, feel_no_pain: Option<i32>) -> Chance<i32> {
    let Some(needed) = feel_no_pain else { return certain(points) };
    certain(0).repeat(points, |so_far| d6().map(|&die| so_far + i32::from(die < needed)))
}
