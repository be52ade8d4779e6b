//! The target as a queue of wounds to lose, and its states as numbers.
//!
//! A state is the wounds lost so far. Precision can hurt characters before their bodyguard, and then
//! it is a pair, packed as `guard + characters × stride`. The last state is the destroyed unit.

use crate::systems::wh40k::has_keyword;
use crate::systems::wh40k::setup::casualties::{Casualties, LostKeywords};
use crate::systems::wh40k::setup::target::{Group, Target};
use crate::systems::wh40k::units::size::Size;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// Models die in the order listed.
    Listed,
    /// Characters may die before their bodyguard.
    Paired,
    /// No model dies, and the state is whatever is being counted.
    Endless,
}

#[derive(Clone, Copy)]
pub(crate) struct Queue<'a> {
    pub target: &'a Target,
    pub order: Order,
    /// The wounds of the models that are not characters, and of those that are.
    guard: i64,
    characters: i64,
}

/// How many wounds the characters lose before attacks go back to the usual order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Aim(i64);

/// The model that an attack goes to.
pub(super) struct Front {
    pub group: usize,
    pub wounds_left: i64,
    /// What each wound that it loses adds to the state.
    pub stride: i64,
}

impl<'a> Queue<'a> {
    pub fn new(target: &'a Target, order: Order) -> Self {
        let characters = target.groups.iter().filter(|group| group.character).map(Group::wounds).sum();
        let order = if target.can_die() { order } else { Order::Endless };
        Self { target, order, guard: target.wounds() - characters, characters }
    }

    fn stride(&self) -> i64 {
        if self.order == Order::Paired { self.guard + 1 } else { 1 }
    }

    pub fn destroyed(&self) -> i64 {
        self.guard + self.characters * self.stride()
    }

    /// Wounds lost by the bodyguard and by the characters.
    fn losses(&self, state: i64) -> (i64, i64) {
        let state = state.min(self.destroyed());
        match self.order {
            Order::Listed => (state.min(self.guard), (state - self.guard).max(0)),
            Order::Paired => (state % self.stride(), state / self.stride()),
            Order::Endless => (0, 0),
        }
    }

    /// The number here of a `state` of an `other` queue of the same models.
    pub fn same_as(&self, other: &Queue, state: i64) -> i64 {
        let (guard, characters) = other.losses(state);
        guard + characters * self.stride()
    }

    pub fn wounds_lost(&self, state: i64) -> i64 {
        if self.order == Order::Paired { state % self.stride() + state / self.stride() } else { state }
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

    fn living(&self, state: i64) -> impl Iterator<Item = &'a Group> + use<'a> {
        let is_alive = |(group, lost): &(&Group, i64)| *lost == 0 || *lost < group.wounds();
        self.groups(state).filter(is_alive).map(|(group, _)| group)
    }

    pub fn slain(&self, state: i64) -> i64 {
        self.groups(state)
            .map(|(group, lost)| group.model.wounds.map_or(0, |wounds| lost / i64::from(wounds)))
            .sum()
    }

    /// The highest among living models that are not characters, or else among living characters.
    pub fn toughness(&self, state: i64) -> i64 {
        let highest = self.living(state).max_by_key(|group| (group.sets_toughness(), group.model.toughness));
        highest.unwrap_or(&self.target.groups[self.target.groups.len() - 1]).model.toughness.into()
    }

    pub(in crate::systems::wh40k) fn casualties(&self, state: i64) -> Casualties {
        let has_fallen = |&part: &usize| {
            // What a leader grants does not outlive him in his retinue.
            let has_character = self.target.groups.iter().any(|group| group.part == part && group.character);
            let gives =
                |group: &Group| group.part == part && (group.character || !has_character || !group.leads);
            self.target.groups.iter().any(gives) && !self.living(state).any(gives)
        };
        let granting_parts = self.target.granting_parts.iter().copied().filter(has_fallen).collect();
        let (target, keywords) = (self.target, self.lost_keywords(state));
        let mut casualties = Casualties { granting_parts, keywords, ..Casualties::default() };
        if target.watched.models {
            casualties.slain = self.slain(state);
        }
        if target.watched.depletion {
            let lost: i64 = self.groups(state).map(|(_, lost)| lost).sum();
            let left = Size { models: target.models() - self.slain(state), wounds: target.wounds() - lost };
            casualties.depletion = Some(left.depletion(target.start)).filter(|now| *now != target.depletion);
        }
        casualties
    }

    /// A destroyed unit keeps the keywords of its last model, against which the attacks left over are counted.
    pub fn lost_keywords(&self, state: i64) -> LostKeywords {
        let Target { groups, watched, .. } = self.target;
        let is_lost = |&place: &usize| {
            let last = groups.last().filter(|_| self.living(state).next().is_none());
            let has_it = |group: &Group| has_keyword(&group.model.keywords, watched.keywords[place].key());
            !self.living(state).chain(last).any(has_it)
        };
        (0..watched.keywords.len()).filter(is_lost).collect()
    }

    /// Every state in which no model is hurt, the destroyed unit included.
    pub fn whole_models(&self) -> Vec<i64> {
        let guards = self.deaths(|group| !group.character);
        let characters = self.deaths(|group| group.character);
        if self.order == Order::Paired {
            let with_each_guard =
                |lost: &i64| guards.iter().map(|guard| guard + lost * self.stride()).collect();
            return characters.iter().flat_map::<Vec<_>, _>(with_each_guard).collect();
        }
        guards.into_iter().chain(characters[1..].iter().map(|lost| self.guard + lost)).collect()
    }

    /// The wounds that some of the groups have lost at the start, and as each of their models dies.
    fn deaths(&self, among: fn(&&Group) -> bool) -> Vec<i64> {
        let mut lost = vec![0];
        for model in self.target.groups.iter().filter(among).map(|group| &group.model) {
            for _ in 0..model.count {
                lost.push(lost[lost.len() - 1] + i64::from(model.wounds.unwrap_or(0)));
            }
        }
        lost
    }

    /// This aim lasts while any character lives.
    pub(super) fn aim_at_characters(&self) -> Aim {
        Aim(self.characters)
    }

    /// This one lasts until the first living character dies.
    pub(super) fn aim_at_next_character(&self, state: i64) -> Aim {
        match self.losses(state).1 {
            lost if lost < self.characters => {
                Aim(lost + self.front(state, self.aim_at_characters()).wounds_left)
            }
            _ => self.aim_at_characters(),
        }
    }

    /// All that [`aim_at_next_character`](Self::aim_at_next_character) can give.
    pub(super) fn aims_at_each_character(&self) -> Vec<Aim> {
        let mut aims: Vec<_> = self.deaths(|group| group.character).into_iter().skip(1).map(Aim).collect();
        aims.dedup();
        aims
    }

    /// Once the unit is destroyed, this is its last model with no wounds left.
    pub(super) fn front(&self, state: i64, aim: Aim) -> Front {
        let (guard, characters) = self.losses(state);
        let character = characters < aim.0 || guard == self.guard;
        let stride = if character { self.stride() } else { 1 };
        for (index, (group, lost)) in self.groups(state).enumerate() {
            if group.character == character && lost < group.wounds() {
                let wounds = group.model.wounds.map_or(1, i64::from);
                return Front { group: index, wounds_left: wounds - lost % wounds, stride };
            }
        }
        Front { group: self.target.groups.len() - 1, wounds_left: 0, stride }
    }
}
