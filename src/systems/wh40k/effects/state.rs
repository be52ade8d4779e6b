//! States of the table that many abilities wait for, so that one switch serves them all.

use crate::systems::Name;
use crate::systems::wh40k::Depletion::{self, BelowHalf, BelowStarting};
use crate::systems::wh40k::Whose::{self, Own, Target};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    HasClosestTarget,
    OnObjective,
    BattleShocked,
    Depleted(Depletion),
}

/// The name of each switch, and what it says of whom.
pub(crate) const SHARED_STATES: [(&str, (Whose, State)); 8] = [
    ("closest target", (Own, State::HasClosestTarget)),
    ("on objective", (Own, State::OnObjective)),
    ("target on objective", (Target, State::OnObjective)),
    ("target battle-shocked", (Target, State::BattleShocked)),
    ("below starting strength", (Own, State::Depleted(BelowStarting))),
    ("below half strength", (Own, State::Depleted(BelowHalf))),
    ("target below starting strength", (Target, State::Depleted(BelowStarting))),
    ("target below half strength", (Target, State::Depleted(BelowHalf))),
];

/// It is a switch on a unit's name, and after `with` only where an ability waits for it.
pub(crate) const BATTLE_SHOCKED: &str = "battle-shocked";

const OWN_BATTLE_SHOCK: (&str, (Whose, State)) = (BATTLE_SHOCKED, (Own, State::BattleShocked));

impl State {
    /// The state that a `switch` stands for, and whose it is.
    pub fn named(switch: &Name) -> Option<(Whose, Self)> {
        let mut all = SHARED_STATES.iter().chain([&OWN_BATTLE_SHOCK]);
        all.find(|(name, _)| switch.is(name)).map(|&(_, meaning)| meaning)
    }

    /// The shared switch that says this of the attacker or of the target, if there is one.
    pub fn name(self, whose: Whose) -> Option<Name> {
        SHARED_STATES.iter().find(|(_, meaning)| *meaning == (whose, self)).map(|(name, _)| Name::new(name))
    }
}

/// `key` is already folded.
pub(crate) fn shared_state(key: &str) -> Option<Name> {
    SHARED_STATES.iter().find(|(state, _)| *state == key).map(|(state, _)| Name::new(state))
}
