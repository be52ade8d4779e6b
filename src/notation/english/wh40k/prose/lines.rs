//! Gathers grants into ability lines, so that nothing counts twice.

use super::change::Change;
use super::grant::Grant;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Clause, Effect, Start};

/// The effects of each alternative of a line, by its number.
type Alternatives = Vec<(Option<usize>, Vec<Effect>)>;

/// Whether one switch would turn on both, though they may be meant for different times.
pub(super) fn would_stack(old: &Grant, new: &Grant) -> bool {
    matches!(new.change, Change::By(..))
        && old.is_like(new)
        && (old.is_option && new.is_option)
        && (old.alternative, old.tier) == (new.alternative, new.tier)
        && old.conditions == new.conditions
}

pub(super) fn lines(name: &Name, start: Start, grants: &[Grant]) -> Vec<Ability> {
    // Mortal wounds take in all the results of a roll, so they are ranked apart.
    let best_tier = |like: &Grant| {
        grants
            .iter()
            .filter(|grant| grant.is_mortal() == like.is_mortal())
            .filter_map(|grant| grant.tier)
            .max()
    };
    let mut groups: Vec<(_, Alternatives)> = Vec::new();
    for grant in grants.iter().filter(|grant| grant.tier.is_none() || grant.tier == best_tier(grant)) {
        let Some(effect) = grant.effect() else { continue };
        let start = if grant.is_option { Start::Off } else { start };
        let choices = entry(&mut groups, (start, grant.reach.clone(), grant.alternative.is_some()));
        let effects = entry(choices, grant.alternative);
        if matches!(grant.change, Change::By(..)) || !effects.contains(&effect) {
            effects.push(effect);
        }
    }
    let line = |((start, reach, _), choices): (_, Vec<(_, _)>)| {
        let choices = choices.into_iter().map(|(_, effects)| effects).collect();
        Ability::new(name.clone(), start, vec![Clause { reach, choices }])
    };
    groups.into_iter().map(line).collect()
}

fn entry<K: PartialEq, V>(groups: &mut Vec<(K, Vec<V>)>, key: K) -> &mut Vec<V> {
    let at = groups.iter().position(|(other, _)| *other == key).unwrap_or(groups.len());
    if at == groups.len() {
        groups.push((key, Vec::new()));
    }
    &mut groups[at].1
}
