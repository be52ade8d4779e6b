//! The target as a queue of wounds to lose, and its states as numbers.
//!
//! A state is the wounds lost so far. Precision can hurt characters before their bodyguard, and then
//! it is a pair, packed as `guard + characters × stride`. The last state is the destroyed unit.

use crate::systems::wh40k::target::{Group, Target};

pub(crate) struct Queue<'a> {
    pub target: &'a Target,
    /// The wounds of the models that are not characters, and of those that are.
    guard: i64,
    characters: i64,
    pub paired: bool,
}

/// The model that an attack goes to.
pub(super) struct Front {
    pub group: usize,
    pub wounds_left: i64,
    /// What each wound that it loses adds to the state.
    pub stride: i64,
}

impl<'a> Queue<'a> {
    pub fn new(target: &'a Target, precision: bool) -> Self {
        let characters = target.groups.iter().filter(|group| group.character).map(Group::wounds).sum();
        Self {
            target,
            guard: target.wounds() - characters,
            characters,
            paired: precision && target.can_die(),
        }
    }

    fn stride(&self) -> i64 {
        if self.paired { self.guard + 1 } else { 1 }
    }

    pub fn destroyed(&self) -> i64 {
        self.guard + self.characters * self.stride()
    }

    /// Wounds lost by the bodyguard and by the characters. A target that cannot die stays as it began.
    fn losses(&self, state: i64) -> (i64, i64) {
        let state = state.min(self.destroyed());
        if self.paired {
            (state % self.stride(), state / self.stride())
        } else {
            (state.min(self.guard), (state - self.guard).max(0))
        }
    }

    pub fn wounds_lost(&self, state: i64) -> i64 {
        if self.paired { state % self.stride() + state / self.stride() } else { state }
    }

    /// Each group with the wounds that it has lost.
    pub fn groups(&self, state: i64) -> impl Iterator<Item = (&'a Group, i64)> + use<'a> {
        let (mut guard, mut characters) = self.losses(state);
        self.target.groups.iter().map(move |group| {
            let pool = if group.character { &mut characters } else { &mut guard };
            let lost = group.wounds().min(*pool);
            *pool -= lost;
            (group, lost)
        })
    }

    pub fn slain(&self, state: i64) -> i64 {
        self.groups(state)
            .map(|(group, lost)| group.model.wounds.map_or(0, |wounds| lost / i64::from(wounds)))
            .sum()
    }

    /// The highest among living models that are not characters, or else among living characters.
    pub fn toughness(&self, state: i64) -> i64 {
        let living =
            self.groups(state).filter(|(group, lost)| *lost < group.wounds() || !self.target.can_die());
        let highest = living.map(|(group, _)| (group.sets_toughness(), group.model.toughness)).max();
        highest
            .map_or(self.target.groups[self.target.groups.len() - 1].model.toughness, |(_, toughness)| {
                toughness
            })
            .into()
    }

    /// An aim is how many wounds the characters lose before attacks go back to the usual order.
    /// This one lasts while any character lives.
    pub(super) fn aim_at_characters(&self) -> i64 {
        self.characters
    }

    /// This one lasts until the first living character dies.
    pub(super) fn aim_at_next_character(&self, state: i64) -> i64 {
        match self.losses(state).1 {
            lost if lost < self.characters => lost + self.front(state, self.characters).wounds_left,
            _ => self.characters,
        }
    }

    /// Once the unit is destroyed, this is its last model with no wounds left.
    pub(super) fn front(&self, state: i64, aim: i64) -> Front {
        let (guard, characters) = self.losses(state);
        let character = characters < aim || guard == self.guard;
        let stride = if character { self.stride() } else { 1 };
        let mut living = self
            .groups(state)
            .enumerate()
            .filter(|(_, (group, lost))| group.character == character && *lost < group.wounds());
        living.next().map_or(
            Front { group: self.target.groups.len() - 1, wounds_left: 0, stride },
            |(index, (group, lost))| {
                let wounds = group.model.wounds.map_or(1, i64::from);
                Front { group: index, wounds_left: wounds - lost % wounds, stride }
            },
        )
    }
}
