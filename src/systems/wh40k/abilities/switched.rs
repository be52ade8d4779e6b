//! Which of a question's switches hold for each side.

use crate::systems::wh40k::effects::state::State;
use crate::systems::wh40k::{Depletion, Matchup, Side, Switch, Switches, Whose};

/// The switches that hold for all attackers. A state on the target's name is the target's state to them.
pub(crate) fn common_switches(matchup: &Matchup) -> Switches {
    let mut common = matchup.switches.clone();
    for (_, state) in states(matchup.target.switches()) {
        common.extend(state.name(Whose::Target).map(Switch::On));
    }
    let is_a_mark = |switch: &&Switch| switch.name().is_some_and(|name| matchup.is_marked_with(name));
    common.extend(matchup.target.switches().filter(is_a_mark).cloned());
    with_lesser_losses(common)
}

pub(crate) fn attackers_switches(matchup: &Matchup, attacker: &Side) -> Switches {
    let mut switches = common_switches(matchup);
    switches.extend(attacker.switches().cloned());
    if switches.0.contains(&Switch::AsPlayed) {
        switches.extend(matchup.played_options(attacker).map(|line| Switch::Played(line.name.clone())));
    }
    with_lesser_losses(switches)
}

/// To a defence, the target's state is its own unit's.
pub(crate) fn targets_switches(matchup: &Matchup) -> Switches {
    let mut switches = attackers_switches(matchup, &matchup.target);
    for (_, state) in states(&switches.0) {
        switches.extend(state.name(Whose::Own).map(Switch::On));
    }
    switches
}

/// A unit that is below half strength is below its starting strength too.
fn with_lesser_losses(mut switches: Switches) -> Switches {
    for (whose, state) in states(&switches.0) {
        if state == State::Depleted(Depletion::BelowHalf) {
            switches.extend(State::Depleted(Depletion::BelowStarting).name(whose).map(Switch::On));
        }
    }
    switches
}

/// The shared states that some `switches` turn on.
fn states<'a>(switches: impl IntoIterator<Item = &'a Switch>) -> Vec<(Whose, State)> {
    let mut states = Vec::new();
    for switch in switches {
        if let Switch::On(name) = switch {
            states.extend(State::named(name));
        }
    }
    states
}
