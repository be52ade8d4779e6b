//! What a question switches on or leaves out, and for whom.

use super::{Ability, Condition, Effect, Matchup, SHARED_STATES, Side};
use crate::systems::Name;

/// What a question says of its abilities, after `with` or on one unit's name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Switches(pub Vec<Switch>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Switch {
    On(Name),
    AllOptions,
    /// It leaves out the abilities of this name, and keeps the switch off whatever else is said.
    Without(Name),
}

impl Switches {
    pub fn add(&mut self, switch: Switch) {
        if !self.0.contains(&switch) {
            self.0.push(switch);
        }
    }

    pub fn extend(&mut self, switches: impl IntoIterator<Item = Switch>) {
        switches.into_iter().for_each(|switch| self.add(switch));
    }

    pub(super) fn leave_out(&self, name: &Name) -> bool {
        self.0.iter().any(|switch| matches!(switch, Switch::Without(other) if other == name))
    }

    /// `effect` without its conditions that are switched on.
    pub(super) fn apply(&self, effect: &mut Effect) {
        effect.conditions.retain(|condition| !condition.switch().is_some_and(|name| self.turn_on(&name)));
    }

    /// These, and for each that is on, the shared state whose name `implied` makes of its own.
    fn and_implied(mut self, implied: impl Fn(&str) -> String) -> Self {
        for switch in self.0.clone() {
            if let Switch::On(name) = switch {
                self.extend(shared_state(&implied(name.key())).map(Switch::On));
            }
        }
        self
    }

    fn turn_on(&self, name: &Name) -> bool {
        let names_it = |switch: &Switch| matches!(switch, Switch::On(other) if other == name);
        (self.0.contains(&Switch::AllOptions) || self.0.iter().any(names_it)) && !self.leave_out(name)
    }
}

impl Switch {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::On(name) | Self::Without(name) => Some(name),
            Self::AllOptions => None,
        }
    }
}

/// `key` is already folded.
pub(crate) fn shared_state(key: &str) -> Option<Name> {
    SHARED_STATES.iter().find(|(state, _)| *state == key).map(|(state, _)| Name::new(state))
}

impl Side {
    /// Those on the names of its units.
    pub fn switches(&self) -> impl Iterator<Item = &Switch> {
        self.units().flat_map(|deployed| &deployed.switches.0)
    }

    /// Its units' own and their armies', whether or not they reach it.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        self.units().flat_map(|deployed| deployed.unit.abilities.iter().chain(deployed.unit.of_army.iter()))
    }
}

impl Matchup {
    /// Those that hold for all attackers. A state on the target's name is `target ...` to them.
    pub(super) fn common_switches(&self) -> Switches {
        let mut common = self.switches.clone();
        for switch in self.target.switches() {
            if let Switch::On(name) = switch {
                let state = format!("target {}", name.key().trim_start_matches("target "));
                common.extend(shared_state(&state).map(Switch::On));
            }
        }
        common.and_implied(half_implies_starting)
    }

    pub(super) fn attackers_switches(&self, attacker: &Side) -> Switches {
        let mut switches = self.common_switches();
        switches.extend(attacker.switches().cloned());
        switches.and_implied(half_implies_starting)
    }

    /// To a defence, `target on objective` means `on objective`.
    pub(super) fn targets_switches(&self) -> Switches {
        self.attackers_switches(&self.target).and_implied(|state| state.trim_start_matches("target ").into())
    }

    /// The abilities and switches that can be named for some of its `sides`.
    pub(crate) fn names_for<'a>(&'a self, sides: impl IntoIterator<Item = &'a Side>) -> Vec<Name> {
        let (mut abilities, mut effects) =
            (Vec::from_iter(self.stratagems.iter()), Vec::from_iter(&self.effects));
        for side in sides {
            abilities.extend(side.abilities());
            effects.extend(side.all_effects());
        }
        effects.extend(abilities.iter().flat_map(|ability| ability.effects()));
        let switches = effects.iter().flat_map(|effect| &effect.conditions).filter_map(Condition::switch);
        abilities.iter().map(|ability| ability.name.clone()).chain(switches).collect()
    }
}

fn half_implies_starting(state: &str) -> String {
    state.replace("half", "starting")
}
