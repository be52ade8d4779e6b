//! Which of a unit's models a grant is for, where only the whole text can tell.

use super::grant::Grant;
use crate::systems::wh40k::{Condition, Reach, SomeModels};

/// Gives what "this model" has to these `models`.
pub(super) fn give_own_to(models: &SomeModels, grants: &mut [Grant]) {
    for grant in grants {
        if grant.reach == Reach::Own && grant.models().is_none() {
            grant.conditions.push(Condition::On(models.clone()));
        }
    }
}

/// After a sentence that names models, "other models" are those that it did not name.
pub(super) fn name_the_others(grants: &mut [Grant]) {
    let mut named = Vec::new();
    for condition in grants.iter_mut().flat_map(|grant| &mut grant.conditions) {
        match condition {
            Condition::On(SomeModels::Named { names, negated: false }) => {
                names.iter().for_each(|name| named.extend((!named.contains(name)).then(|| name.clone())));
            }
            Condition::On(others @ SomeModels::Others(_)) if !named.is_empty() => {
                *others = SomeModels::Named { names: named.clone(), negated: true };
            }
            _ => {}
        }
    }
}
