//! Switches that cannot hold together, such as `advanced` and `fell back`. They are one choice.

use std::collections::BTreeMap;

use super::search::Ways;
use super::slot::Role;
use super::switched::attackers_switches;
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Matchup, Part, Rule, Side, Switch};

/// A unit does one of these in a turn.
const MOVES: [&str; 2] = ["advanced", "fell back"];
const NO_MOVE: [&str; 2] = ["stationary", "remained stationary"];

/// Switches that are all on for one side, and of which one at most can hold.
pub(crate) struct Rivals {
    role: Role,
    all: Vec<Name>,
    /// Those that may be the one. A switch that is named beats those that `all options` or `as played` turns on.
    candidates: Vec<Name>,
}

impl Rivals {
    pub fn ways(&self) -> Ways {
        (self.role, self.candidates.len().max(1))
    }

    /// Keeps all of them off but the candidate that is picked.
    pub fn keep_only(&self, pick: usize, matchup: &mut Matchup) {
        let others = self.all.iter().filter(|&name| Some(name) != self.candidates.get(pick));
        let off = others.cloned().map(Switch::Without);
        if matchup.side(self.role).units().next().is_none() {
            return matchup.switches.extend(off);
        }
        // Each unit has them, so that they last while any of it strikes back.
        for part in &mut matchup.side_mut(self.role).parts {
            if let Part::Unit(deployed) = part {
                deployed.switches.extend(off.clone());
            }
        }
    }
}

pub(crate) fn rival_switches(matchup: &Matchup) -> Vec<Rivals> {
    let mut found = Vec::new();
    for role in (0..matchup.attackers.len()).map(Role::Attacker).chain([Role::Target]) {
        let side = matchup.side(role);
        let switches = attackers_switches(matchup, side);
        if switches.0.is_empty() {
            continue;
        }
        let mut on = Vec::new();
        for name in matchup.names_for([side]) {
            if switches.turn_on(&name) && !on.contains(&name) {
                on.push(name);
            }
        }
        let has_no_move_left = role != Role::Target && stood_or_charged(matchup, side);
        for all in groups(&on, side) {
            let mut candidates = all.clone();
            if all.iter().any(|name| switches.name(name)) {
                candidates.retain(|name| switches.name(name));
            } else if has_no_move_left {
                candidates.retain(|name| !MOVES.contains(&name.key()));
            }
            if all.len() > 1 || candidates.is_empty() {
                found.push(Rivals { role, all, candidates });
            }
        }
    }
    found
}

/// The ways to move, each `not X` with its `X`, and the options of a `side` that are one of a set.
fn groups(on: &[Name], side: &Side) -> Vec<Vec<Name>> {
    let is_a_move = |name: &&Name| MOVES.contains(&name.key()) || NO_MOVE.contains(&name.key());
    let mut groups = vec![Vec::from_iter(on.iter().filter(is_a_move).cloned())];
    for denial in on {
        let denied = denial.key().strip_prefix("not ");
        if let Some(state) = on.iter().find(|name| Some(name.key()) == denied) {
            groups.push(vec![state.clone(), denial.clone()]);
        }
    }
    let mut sets: BTreeMap<&str, Vec<Name>> = BTreeMap::new();
    for ability in side.abilities().filter(|ability| on.contains(&ability.name)) {
        let Some(set) = &ability.one_of else { continue };
        let members = sets.entry(set.key()).or_default();
        if !members.contains(&ability.name) {
            members.push(ability.name.clone());
        }
    }
    groups.extend(sets.into_values());
    groups.retain(|group| !group.is_empty());
    groups
}

fn stood_or_charged(matchup: &Matchup, side: &Side) -> bool {
    let on_names = side.units().flat_map(|deployed| &deployed.effects);
    let mut given = on_names.chain(&side.effects).chain(&matchup.effects);
    given.any(|effect| [Rule::Stationary, Rule::Charged].map(Effect::from).contains(effect))
}
