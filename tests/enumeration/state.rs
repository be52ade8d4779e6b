//! One way that the dice may have fallen so far, and the single steps from it.

use oddsmith::wh40k::Edition;

use crate::chance::{Chance, certain, d6};
use crate::damage::Damage;
use crate::once::Spent;
use crate::profile::{Against, Wound};
use crate::rolls::Harm;
use crate::target::{Hurt, Target};

/// What the dice of one batch depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aim {
    pub strength: i32,
    pub toughness: i32,
}

/// Devastating Wounds and mortal wounds that wait for the end of the unit's attacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Held {
    batch: usize,
    aim: Aim,
    harm: Harm,
    spent: Spent,
}

/// What one attacker leaves for the next.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aftermath {
    pub hurt: Hurt,
    pub has_negated: bool,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub hurt: Hurt,
    pub has_negated: bool,
    pub toughness_when_picked: i32,
    pub spent: Spent,
    pub held: Vec<Held>,
    pub aim: Aim,
    /// The first character alive at the start of the batch.
    pub marked: Option<usize>,
    /// Yet to land.
    pub harm: Harm,
    /// Save dice rolled but not yet applied, lowest first.
    pub save_dice: Vec<i32>,
    pub mortal_wounds: i32,
    /// By the last attack alone: it is averaged and cleared at once, so that states merge.
    pub wasted: i32,
}

impl State {
    pub fn new(target: &Target, Aftermath { hurt, has_negated }: Aftermath) -> Self {
        State { toughness_when_picked: target.toughness(&hurt), hurt, has_negated, ..State::default() }
    }

    pub fn aftermath(&self) -> Aftermath {
        Aftermath { hurt: self.hurt.clone(), has_negated: self.has_negated }
    }

    pub fn roll_a_save(&self, kind: usize, wound: &Wound) -> Chance<State> {
        d6().map(|&die| {
            let mut state = self.clone();
            state.harm.wounds[kind] -= 1;
            state.save_dice.push(wound.lowest_save_die_as_good_as(die));
            state.save_dice.sort();
            state
        })
    }

    pub fn take_lowest_save(&self, target: &Target, model: usize, against: &Against) -> Chance<State> {
        let mut state = self.clone();
        let die = state.save_dice.remove(0);
        against.save.take(die, state.spent).then(|&(saved, spent)| {
            let state = State { spent, ..state.clone() };
            if saved {
                certain(state)
            } else if against.negates && !state.has_negated {
                certain(State { has_negated: true, ..state })
            } else {
                state.take_damage(target, model, &against.ordinary)
            }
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
        damage.roll(self.spent).map(|&(points, spent)| State { spent, ..self.lose(target, model, points) })
    }

    pub fn lose(&self, target: &Target, model: usize, points: i32) -> State {
        let lost =
            target.members[model].wounds.map_or(points, |wounds| points.min(wounds - self.hurt[model]));
        let mut state = State { wasted: points - lost, ..self.clone() };
        state.hurt[model] += lost;
        state
    }

    pub fn hold_harm(&mut self, batch: usize) {
        if self.harm != Harm::default() {
            self.held.push(Held { batch, aim: self.aim, harm: self.harm, spent: self.spent });
            self.harm = Harm::default();
        }
    }

    pub fn release_harm(&mut self, batch: usize) {
        if let Some(index) = self.held.iter().position(|held| held.batch == batch) {
            let held = self.held.remove(index);
            (self.aim, self.harm, self.spent) = (held.aim, held.harm, self.spent.resume(held.spent));
        }
    }

    pub fn end_batch(&mut self) {
        (self.aim, self.marked, self.spent) = (Aim::default(), None, self.spent.by_the_unit());
    }
}
