//! Adds the grants of one sentence to those of the sentences before it.

use super::grant::Grant;
use super::instead::{full, is_worse_case, replace, rest_of_sum};
use super::lines::would_stack;
use super::sentence::Meaning;
use crate::systems::Name;

/// Returns whether that is all of the sentence. `name` is that of the rule.
pub(super) fn merge(grants: &mut Vec<Grant>, meaning: Meaning, name: &Name) -> bool {
    let mut is_whole = !meaning.has_remainder;
    let earlier = grants.len();
    let first_replacement = if earlier > 0 { meaning.instead_from.map(|_| 0) } else { meaning.instead_from };
    let is_alone = first_replacement.is_some_and(|first| first + 1 == meaning.grants.len());
    let replaces_some = meaning.grants.iter().any(|new| grants.iter().any(|old| old.is_like(new)));
    for (at, mut grant) in meaning.grants.into_iter().enumerate() {
        let has_its_like = grants.iter().any(|old| old.is_like(&grant));
        // What has nothing to replace comes as well, if another part of the sentence does replace something.
        let is_replacing = !replaces_some
            && first_replacement.is_some_and(|first| at >= first && earlier + first > 0)
            || meaning.instead_from.is_some() && has_its_like
            || grants.iter().any(|old| is_worse_case(old, &grant));
        if let Some(first) = meaning.unsaid_from.filter(|&first| at >= first && !is_replacing) {
            set_apart(&grants[..grants.len().min(earlier + first)], &mut grant, name);
        }
        is_whole &= fits(grants, &grant)
            && if is_replacing { replace(grants, &grant, is_alone, name) } else { add(grants, grant) };
    }
    is_whole
}

/// Gives a second switch to a grant with a condition that cannot be said, if an `earlier` one uses the rule's own.
fn set_apart(earlier: &[Grant], new: &mut Grant, name: &Name) {
    let switch = full(name);
    if earlier.iter().any(|old| old.is_option && old.alternative == new.alternative)
        && new.can_wait_for(&switch)
    {
        new.conditions.push(switch);
    }
}

/// The alternatives of a choice must be on one line, or they would all hold together.
fn fits(grants: &[Grant], new: &Grant) -> bool {
    let is_rival = |old: &&Grant| old.alternative.zip(new.alternative).is_some_and(|(a, b)| a != b);
    grants.iter().filter(is_rival).all(|old| (&old.reach, old.is_option) == (&new.reach, new.is_option))
}

/// Adds a grant so that no bonus counts twice, and says whether that could be done.
fn add(grants: &mut Vec<Grant>, grant: Grant) -> bool {
    if !grants.iter().any(|old| would_stack(old, &grant)) {
        grants.push(grant);
    } else if !grants.iter().any(|old| *old == Grant { sentence: old.sentence, ..grant.clone() }) {
        let Some(rest) = rest_of_sum(grants, grant) else { return false };
        grants.push(rest);
    }
    true
}
