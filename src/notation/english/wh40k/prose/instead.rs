//! Puts one grant in the place of another, as "instead" asks.

use std::mem::discriminant;

use super::change::{Change, other_phase};
use super::grant::Grant;
use crate::error::Limits;
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Kind, Reach, Rule, Test, Value, WeaponTest};

/// Adds `new` in place of the grants like it, or of the only grant if it `is_alone` in replacing.
/// Returns whether lines can say that. `name` is that of the whole rule.
pub(super) fn replace(grants: &mut Vec<Grant>, new: &Grant, is_alone: bool, name: &Name) -> bool {
    let is_replaced = |old: &Grant| !old.is_replacement && old.is_like(new) && may_meet(old, new);
    let mut replaced: Vec<_> = (0..grants.len()).filter(|&at| is_replaced(&grants[at])).collect();
    if is_alone
        && matches!(&grants[..], [old] if (old.side, old.models()) == (new.side, new.models()) && !old.is_like(new))
    {
        replaced.push(0);
    }
    // Only the best result of a roll is kept, so results need no replacing.
    if new.tier.is_some() && replaced.iter().any(|&at| grants[at].tier.is_some()) {
        grants.push(new.clone());
        return true;
    }
    let mut is_whole = !replaced.is_empty();
    for at in replaced {
        // A replacement may repeat part of what it replaces.
        if grants[at].change == new.change
            && grants[at].conditions.iter().all(|it| new.conditions.contains(it))
        {
            continue;
        }
        let mut new = within_limits_of(&grants[at], new.clone());
        if would_always_replace(&grants[at], &new) {
            let switch = full(name);
            if !new.can_wait_for(&switch) {
                is_whole = false;
                continue;
            }
            new.conditions.push(switch);
        }
        let has_rival = grants.iter().any(|other| other.is_replacement && may_meet(other, &new));
        if let Some(added) = on_top(grants, &grants[at], &new) {
            grants.push(added);
        } else if let Some(exception) = exception(&grants[at], &new).filter(|_| !has_rival) {
            grants[at].conditions.push(exception);
            grants.push(new);
        } else {
            is_whole = false;
        }
    }
    is_whole
}

/// The second switch of the rule with this `name`.
pub(super) fn full(name: &Name) -> Condition {
    Condition::Switch(Name::new(&format!("full {name}")))
}

/// Whether the switch that turns on `old` would turn on `new` too, because its own condition cannot be said.
fn would_always_replace(old: &Grant, new: &Grant) -> bool {
    old.is_option && new.conditions.iter().all(|it| old.conditions.contains(it))
}

/// Whether `new` is a worse defence than `old` in some of its cases, which can only be meant as an exception.
pub(super) fn is_worse_case(old: &Grant, new: &Grant) -> bool {
    let (Change::Defence(a), Change::Defence(b)) = (&old.change, &new.change) else { return false };
    old.is_like(new)
        && a.rule.roll() < b.rule.roll()
        && old.alternative == new.alternative
        && is_within(old, new)
        && old.conditions.len() < new.conditions.len()
}

fn may_meet(old: &Grant, new: &Grant) -> bool {
    let is_apart = |condition: &Condition| matches!(condition, &Condition::Phase(phase) if new.conditions.contains(&Condition::Phase(other_phase(phase))));
    !old.conditions.iter().any(is_apart) && (old.alternative.is_none() || old.alternative == new.alternative)
}

/// Whether `old` holds wherever `new` does.
fn is_within(old: &Grant, new: &Grant) -> bool {
    old.reach == new.reach && old.conditions.iter().all(|it| new.conditions.contains(it))
}

/// A replacement has the limits of what it replaces, but for those that it states anew.
fn within_limits_of(old: &Grant, mut new: Grant) -> Grant {
    let restates = |own: &Condition, other: &Condition| match own {
        Condition::Switch(_) | Condition::Situation(_) => own == other,
        _ => discriminant(own) == discriminant(other),
    };
    let mut conditions = old.conditions.clone();
    conditions.retain(|other| !new.conditions.iter().any(|own| restates(own, other)));
    new.conditions.splice(0..0, conditions);
    match (&old.reach, &new.reach) {
        (Reach::LedUnit, Reach::Unit) | (Reach::Army(_) | Reach::RestOfArmy(_), Reach::Army(None)) => {
            new.reach = old.reach.clone()
        }
        (Reach::LedUnit, Reach::Own) => new.is_option = true,
        _ => {}
    }
    Grant { is_option: new.is_option || old.is_option, is_replacement: true, ..new }
}

/// What to add, so that `old` can stay: the rest of a sum, or a rule that makes the old one idle.
fn on_top(grants: &[Grant], old: &Grant, new: &Grant) -> Option<Grant> {
    if !old.is_like(new) {
        None
    } else if matches!(new.change, Change::By(..)) {
        rest_of_sum(grants, new.clone())
    } else {
        is_no_worse(&new.effect()?.rule, &old.effect()?.rule).then(|| new.clone())
    }
}

/// What `new` must add to the `earlier` grants, to come to its own number. `None` if it cannot.
pub(super) fn rest_of_sum(earlier: &[Grant], mut new: Grant) -> Option<Grant> {
    let Change::By(stat, total) = new.change else { return None };
    let (mut left, mut is_option) = (total, new.is_option);
    for old in earlier.iter().filter(|old| old.is_like(&new) && may_meet(old, &new)) {
        let Change::By(_, by) = old.change else { continue };
        left -= is_within(old, &new).then_some(by)?;
        is_option |= old.is_option;
    }
    (new.change, new.is_option) = (Change::By(stat, left), is_option);
    (left.signum() == total.signum()).then_some(new)
}

/// Whether having two rules of one family is the same as having `new`.
fn is_no_worse(new: &Rule, old: &Rule) -> bool {
    use Rule::*;
    match (new, new.value(), old.value()) {
        _ if new.entry().kind == Kind::Mortal => false,
        (
            RerollHits | RerollWounds | RerollDamage | RerollSaves | AllHitsCritical | AllWoundsCritical
            | AlwaysFightOnDeath,
            ..,
        ) => true,
        (SetEnemyDamage(_), ..) => new == old,
        (_, Some(Value::Number(a)), Some(Value::Number(b))) => {
            if new.roll().is_some() {
                a <= b
            } else {
                a >= b
            }
        }
        (_, Some(Value::Dice(a)), Some(Value::Dice(b))) => {
            b.fixed().is_some_and(|fixed| a.least(&Limits::default()).is_ok_and(|least| least >= fixed))
        }
        _ => new == old,
    }
}

/// The condition that keeps `old` out of the one case in which `new` holds.
fn exception(old: &Grant, new: &Grant) -> Option<Condition> {
    let own: Vec<_> = new.conditions.iter().filter(|it| !old.conditions.contains(it)).collect();
    if own.len() != 1 || !is_within(old, new) || old.is_option != new.is_option {
        return None;
    }
    let opposite = match own[0].clone() {
        Condition::Phase(phase) => Condition::Phase(other_phase(phase)),
        Condition::Target(test) => Condition::Target(Test { negated: !test.negated, ..test }),
        Condition::Attacker(test) => Condition::Attacker(Test { negated: !test.negated, ..test }),
        Condition::Weapon(test) => Condition::Weapon(WeaponTest { negated: !test.negated, ..test }),
        Condition::Unless { other, .. } => *other,
        other => other.negated()?,
    };
    old.can_wait_for(&opposite).then_some(opposite)
}
