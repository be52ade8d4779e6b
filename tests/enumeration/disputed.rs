//! Cases that the engine is known to get wrong, and that are passed over until it is mended.

use oddsmith::wh40k::Edition;

use crate::batch::batches;
use crate::case::{Case, Model};
use crate::effect::Rule;
use crate::scope::{Scope, scopes};
use crate::side::{Role, Unit};

pub fn is_disputed(case: &Case, edition: Edition) -> bool {
    batches_by_fishing(case, edition) || leads_marked_characters(case)
}

/// A unit of Characters alone that has `highest Toughness` keeps its own. The engine reads its leader's too.
fn leads_marked_characters(case: &Case) -> bool {
    let is_marked = |unit: &Unit| {
        unit.role == Role::Plain && unit.highest_toughness && unit.models.iter().all(Model::is_marked)
    };
    !case.target.leaders().is_empty() && case.target.units.iter().any(is_marked)
}

/// Where every success is critical, fishing re-rolls the very dice that re-rolling failures does, so the
/// two are one batch. The engine makes them two.
fn batches_by_fishing(case: &Case, edition: Edition) -> bool {
    let leaders = case.target.leaders();
    for attacker in &case.attackers {
        for batch in batches(scopes(case, attacker, &leaders), edition) {
            if batch.scopes.iter().any(|&scope| fishing(scope) != fishing(batch.scopes[0])) {
                return true;
            }
        }
    }
    false
}

fn fishing(scope: Scope) -> Vec<Rule> {
    let mut rules = Scope { strength_over_toughness: true, ..scope }.rules();
    rules.retain(|rule| matches!(rule, Rule::Fish(_) | Rule::FishWithRerolls(_)));
    rules
}
