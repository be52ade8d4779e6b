//! How the answer to a Warhammer 40,000 matchup is shown.

pub(super) mod abilities;
pub(super) mod decision;
mod detail;
pub(super) mod lists;
mod what_helps;

use num_rational::BigRational;

use super::{Key, is_visible, shade};
use crate::answer::{Attack, Extra};
use crate::dist::{Dist, product};
use crate::notation::figure::{decimal, ratio};
use crate::report::digest::Digest;
use crate::report::measure::Measure;
pub(super) use detail::detail;

pub(super) const KEY: Key = Key {
    figure: "the wounds that one unit removes in one activation, on average.",
    blank: "Blank: under 0.05.",
    shading: "Share of the target removed",
    shades: ["under 15%", "from 15%", "from 35%", "from 60%", "from 85%"],
    answers: "Ranked by the wounds that one unit removes on average. \
        Activations: how many it takes for an even chance or better to destroy the target, and that chance.",
    uses: "Each is pointed at the target that loses most points to it, or else the greatest share of its wounds. \
        Kill: the chance to destroy in one activation. We take, we deal: the wounds of the reply in a fight.",
};

/// The models slain, unless the target is a single model, whose wounds a player counts instead.
fn models_slain(attack: &Attack) -> Option<&Dist> {
    attack.slain.as_ref().filter(|_| attack.target_models > 1)
}

pub(super) fn add_figures(attack: &Attack, digest: &mut Digest) {
    let (damage, chance) = (attack.damage.mean(), attack.destroyed.clone().unwrap_or_default());
    digest.chief = Some(Measure::Damage);
    digest.target_wounds = attack.target_wounds;
    digest.is_over_limit = attack.as_played.is_over_limit() || attack.reply.is_over_limit();
    digest.add_column(Measure::Damage, damage.clone());
    if let Some(slain) = models_slain(attack) {
        digest.add_column(Measure::Slain, slain.mean());
    }
    if attack.destroyed.is_some() {
        digest.add_column(Measure::Destroyed, chance.clone());
    }
    if let Some(control) = &attack.control {
        digest.add_column(Measure::Holds, control.attacker.clone());
        digest.asides.push(Measure::Holds);
    }
    if let Some(back) = &attack.strike_back {
        decision::add_strike_back(back, digest);
    }
    if let Extra::Found(switched) = &attack.as_played
        && decimal(switched, 1) != decimal(&damage, 1)
    {
        digest.add_aside(Measure::AsPlayed, switched.clone());
    }
    if is_visible(&damage) {
        add_asides(attack, &damage, digest);
        // Most chances to destroy are near zero, so the share of its wounds that a target loses tells cells apart better.
        let share = product(&damage, &ratio(1, attack.target_wounds.unwrap_or(i64::MAX)));
        digest.shade = shade(&share, [15, 35, 60, 85]);
        digest.as_attacker = vec![damage.clone(), chance.clone()];
        digest.as_target = vec![points_removed(attack, &damage), share];
    }
    // Between long shots, a player wants the one that does more damage.
    digest.rank = vec![if chance < ratio(1, 100) { ratio(0, 1) } else { chance }, damage];
}

fn add_asides(attack: &Attack, damage: &BigRational, digest: &mut Digest) {
    if attack.destroyed.as_ref().is_some_and(is_visible) {
        digest.asides.push(Measure::Destroyed);
    }
    let slain = digest.get(Measure::Slain);
    if slain.is_some_and(|slain| *slain >= ratio(1, 2) && decimal(slain, 1) != decimal(damage, 1)) {
        digest.asides.push(Measure::Slain);
    }
    if let Extra::Found(reply) = &attack.reply
        && is_visible(&reply.mean_damage)
    {
        let measure = if reply.comes_first { Measure::First } else { Measure::Back };
        digest.add_aside(measure, reply.mean_damage.clone());
    }
    if let Some(spent @ 1..) = attack.attacker_points {
        let per_100 = product(damage, &ratio(100, spent as i64));
        let target_has_points =
            attack.points_removed_per_100.is_some() || attack.target_points_per_wound.is_some();
        if !target_has_points && is_visible(&per_100) {
            digest.asides.push(Measure::PerPoints);
        }
        digest.values.insert(Measure::PerPoints, per_100);
    }
}

fn points_removed(attack: &Attack, damage: &BigRational) -> BigRational {
    match (&attack.points_removed_per_100, attack.attacker_points, &attack.target_points_per_wound) {
        (Some(per_100), Some(spent), _) => product(per_100, &ratio(spent as i64, 100)),
        // One side has taken losses, so it has no cost of its own.
        (.., Some(per_wound)) => product(damage, per_wound),
        _ => BigRational::default(),
    }
}
