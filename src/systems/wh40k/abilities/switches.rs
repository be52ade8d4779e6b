//! What a question switches on or leaves out.

use crate::systems::Name;
use crate::systems::wh40k::{Ability, Condition, Effect, Start, Tag};

/// What a question says of its abilities, after `with` or on one unit's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Switches(pub Vec<Switch>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Switch {
    On(Name),
    AllOptions,
    AsPlayed,
    /// A name that `AsPlayed` stands for on one side. No question writes it.
    Played(Name),
    /// It leaves out the abilities of this name, and keeps the switch off whatever else is said.
    Without(Name),
    /// It keeps the switch off, and leaves the abilities that are always on. No question writes it.
    Off(Name),
    /// What a plan may spend.
    CommandPoints(u8),
    /// It asks how long the target lasts, if it is attacked so in each turn.
    TurnByTurn,
    /// It asks how lucky this result is.
    Rolled(u32, Rolled),
}

/// What a result counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rolled {
    Slain,
    Damage,
    /// Models slain, or damage if the target is one model.
    Either,
}

/// To spend, or as one stratagem's cost.
pub(crate) const MOST_COMMAND_POINTS: u8 = 99;

impl Switches {
    pub fn add(&mut self, switch: Switch) {
        if !self.0.contains(&switch) {
            self.0.push(switch);
        }
    }

    pub fn extend(&mut self, switches: impl IntoIterator<Item = Switch>) {
        switches.into_iter().for_each(|switch| self.add(switch));
    }

    pub(crate) fn leave_out(&self, name: &Name) -> bool {
        self.0.iter().any(|switch| matches!(switch, Switch::Without(other) if other == name))
    }

    fn keep_off(&self, name: &Name) -> bool {
        self.0.iter().any(|switch| matches!(switch, Switch::Off(other) if other == name))
    }

    pub(crate) fn command_points(&self) -> Option<u8> {
        self.0.iter().find_map(|it| if let Switch::CommandPoints(points) = *it { Some(points) } else { None })
    }

    /// `effect` without its conditions that are switched on, and with their opposites unmet.
    pub(crate) fn apply(&self, effect: &mut Effect) {
        effect.conditions.retain(|condition| !condition.switch().is_some_and(|name| self.turn_on(&name)));
        for condition in &mut effect.conditions {
            if let Condition::Unless { other, is_switched_on } = condition {
                *is_switched_on |= other.switch().is_some_and(|name| self.turn_on(&name));
            }
        }
    }

    /// Whether a line's effects hold. `as played` leaves off an untagged line that shares a tagged one's name.
    pub(crate) fn have_on(&self, line: &Ability) -> bool {
        let is_switched_on = || (self.ask_for(&line.name) || self.play(line)) && !self.keep_off(&line.name);
        (line.start == Start::On || is_switched_on()) && !self.leave_out(&line.name)
    }

    /// Whether `as played` is on, and is for this line.
    pub(super) fn play(&self, line: &Ability) -> bool {
        line.tag == Some(Tag::AsPlayed) && self.0.contains(&Switch::AsPlayed)
    }

    pub(super) fn turn_on(&self, name: &Name) -> bool {
        let is_played =
            || self.0.iter().any(|switch| matches!(switch, Switch::Played(other) if other == name));
        (self.ask_for(name) || is_played()) && !self.leave_out(name) && !self.keep_off(name)
    }

    /// `all options` leaves a unit's strength as it is, since that follows from its losses.
    fn ask_for(&self, name: &Name) -> bool {
        let is_an_option = || matches!(Condition::when(name.clone()), Condition::Switch(_));
        self.name(name) || (self.0.contains(&Switch::AllOptions) && is_an_option())
    }

    /// Whether they ask for this switch by its name.
    pub(crate) fn name(&self, name: &Name) -> bool {
        self.0.iter().any(|switch| matches!(switch, Switch::On(other) if other == name))
    }
}

impl Switch {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::On(name) | Self::Played(name) | Self::Without(name) | Self::Off(name) => Some(name),
            Self::AllOptions
            | Self::AsPlayed
            | Self::TurnByTurn
            | Self::Rolled(..)
            | Self::CommandPoints(_) => None,
        }
    }
}
