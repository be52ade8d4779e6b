//! One ability that reaches a joined unit from several places counts once.

use super::offer::has_chosen_weapon;
use super::slot::Slot;
use crate::systems::wh40k::{Ability, Clause, Effect, Side, SomeModels, Start};

/// A clause that reaches a side, and where its effects go.
pub(super) type Reaching<'a> = (&'a Ability, &'a Clause, Slot);

/// Of the copies of a clause, keeps the one that reaches furthest and lasts longest.
pub(super) fn without_copies<'a>(all: &[Reaching<'a>], side: &Side) -> Vec<Reaching<'a>> {
    let rank = |&(ability, _, slot): &Reaching| {
        let leads = slot.part().is_some_and(|part| side.parts[part].unit().leads.is_some());
        let width = match slot {
            Slot::Own(_) => 0,
            Slot::Shares(_) | Slot::Grants(_) => 1,
            Slot::Whole => 2,
        };
        (ability.start == Start::On, width, leads)
    };
    let mut kept = Vec::new();
    for (place, one) in all.iter().enumerate() {
        let beats_it =
            |(at, other): (usize, &Reaching)| covers(other, one) && (rank(other), at) > (rank(one), place);
        if !would_count_twice(one.1) || !all.iter().enumerate().any(beats_it) {
            kept.push(*one);
        }
    }
    kept
}

/// Whether the first is a copy of the second that holds wherever the second does.
fn covers((ability, clause, slot): &Reaching, (other, its_clause, its_slot): &Reaching) -> bool {
    // In one unit, an option may add to the ability of the same name.
    let is_on_with_it = (ability.start, ability.tag) == (other.start, other.tag)
        || (ability.start == Start::On && slot.part() != its_slot.part());
    ability.name == other.name
        && clause.choices == its_clause.choices
        && !matches!(slot, Slot::Own(_))
        && (slot != its_slot || *slot == Slot::Whole)
        && is_on_with_it
}

/// Other copies do no harm, and each lasts while its own giver lives. What is on the bearer is each giver's own.
fn would_count_twice(clause: &Clause) -> bool {
    let effects = || clause.choices.iter().flatten();
    let is_a_choice = clause.choices.len() > 1 || effects().any(has_chosen_weapon);
    (is_a_choice || effects().any(|effect| effect.rule.counts_for_each_copy()))
        && !effects().flat_map(Effect::models).any(|models| matches!(models, SomeModels::Bearer(_)))
}
