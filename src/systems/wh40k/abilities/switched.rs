//! Which of a question's switches hold for each side.

use crate::systems::Name;
use crate::systems::wh40k::{Ability, Condition, Matchup, Side, Switch, Switches, shared_state};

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
    pub(crate) fn common_switches(&self) -> Switches {
        let mut common = self.switches.clone();
        for switch in self.target.switches() {
            if let Switch::On(name) = switch {
                let state = format!("target {}", name.key().trim_start_matches("target "));
                common.extend(shared_state(&state).map(Switch::On));
            }
        }
        common.and_implied(half_implies_starting)
    }

    pub(crate) fn attackers_switches(&self, attacker: &Side) -> Switches {
        let mut switches = self.common_switches();
        switches.extend(attacker.switches().cloned());
        switches.and_implied(half_implies_starting)
    }

    /// To a defence, `target on objective` means `on objective`.
    pub(crate) fn targets_switches(&self) -> Switches {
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

impl Switches {
    /// These, and for each that is on, the shared state whose name `implied` makes of its own.
    fn and_implied(mut self, implied: impl Fn(&str) -> String) -> Self {
        for switch in self.0.clone() {
            if let Switch::On(name) = switch {
                self.extend(shared_state(&implied(name.key())).map(Switch::On));
            }
        }
        self
    }
}
