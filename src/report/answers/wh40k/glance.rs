//! A Warhammer 40,000 matchup at a glance.

use num_rational::BigRational;

use super::LEGEND;
use crate::answer::{Attack, Sidelights};
use crate::dist::{difference, product};
use crate::notation::figure::{amount, decimal, ratio};
use crate::report::answers::glance::{Glance, Key, is_visible};

const OPTIONS: &str = "In brackets: the same with every switch of both sides on.";
const SLAIN: &str = "Slain: models, on average.";
const KILL: &str = "Kill: the chance to destroy the unit, if 5% or more.";
const BACK: &str = "Back: the wounds that its survivors then deal.";
const FIRST: &str =
    "First: the wounds that it deals by striking first, which the bold figure does not allow for.";
const PER_POINTS: &str = "Per 100: wounds for each 100 points spent.";
const BLANK: &str = "Blank: under 0.05.";

pub(in crate::report::answers) const KEY: Key = Key {
    figure: "Bold: the wounds that one unit removes in one activation, on average.",
    glosses: &[OPTIONS, SLAIN, KILL, BACK, FIRST, PER_POINTS, BLANK],
    shading: "Share of the target removed",
    shades: LEGEND.shades,
    answers: "Ranked by the wounds that one unit removes on average. \
        Activations: how many it takes for an even chance or better to destroy the target, and that chance.",
    uses: "Each is pointed at the target that loses most points to it, or else the greatest share of its wounds. \
        Kill: the chance to destroy in one activation. We take, we deal: the wounds of the reply in a fight.",
};

pub(super) fn glance(attack: &Attack, mean: &BigRational, shade: usize) -> Glance {
    let Sidelights { points, points_a_wound, with_options, reply, is_over_limit, .. } = &attack.sidelights;
    let mut glance = Glance {
        mean: mean.clone(),
        target_size: attack.target_wounds.map(wounds),
        is_over_limit: *is_over_limit,
        ..Glance::default()
    };
    if let Some(switched) = with_options.as_ref().filter(|switched| decimal(switched, 1) != decimal(mean, 1))
    {
        glance.tile.with_options = decimal(switched, 1);
        glance.gain_with_options = difference(switched, mean);
        glance.glosses.push(OPTIONS);
    }
    if !is_visible(mean) {
        glance.glosses.push(BLANK);
        return glance;
    }
    (glance.tile.figure, glance.tile.shade) = (decimal(mean, 1), shade);
    glance.in_words = format!("{} wounds", glance.tile.figure);

    let destroyed = attack.destroyed.clone().unwrap_or_default();
    glance.chance("kill", &destroyed, KILL);
    let slain = attack.slain.as_ref().filter(|_| attack.target_models > 1).map(|slain| slain.mean());
    if let Some(slain) =
        slain.filter(|slain| *slain >= ratio(1, 2) && decimal(slain, 1) != glance.tile.figure)
    {
        glance.aside(format!("{} slain", decimal(&slain, 1)), SLAIN);
    }
    if let Some(reply) = reply.as_ref().filter(|reply| is_visible(&reply.mean_damage)) {
        let (when, gloss) = if reply.comes_first { ("first", FIRST) } else { ("back", BACK) };
        let wounds = decimal(&reply.mean_damage, 1);
        glance.aside(format!("{when} {wounds}"), gloss);
        glance.reply = Some(wounds + if reply.comes_first { " first" } else { "" });
    }
    if let Some(spent) = points.filter(|&spent| spent > 0) {
        let per_100 = product(mean, &ratio(100, spent as i64));
        if attack.points_removed_per_100.is_none() && points_a_wound.is_none() && is_visible(&per_100) {
            glance.aside(format!("{} per 100", decimal(&per_100, 1)), PER_POINTS);
        }
        let in_words = format!("{} per 100 pts", amount(&per_100, 1));
        glance.value = Some((per_100, in_words));
    }
    let share = product(mean, &ratio(1, attack.target_wounds.unwrap_or(i64::MAX)));
    let points_removed = match (&attack.points_removed_per_100, points, points_a_wound) {
        (Some(per_100), Some(spent), _) => product(per_100, &ratio(*spent as i64, 100)),
        // One side has taken losses, so it has no cost of its own.
        (.., Some(a_wound)) => product(mean, a_wound),
        _ => BigRational::default(),
    };
    glance.worth = vec![points_removed, share];
    glance.power = vec![mean.clone(), destroyed];
    glance
}

fn wounds(count: i64) -> String {
    format!("{count} wound{}", if count == 1 { "" } else { "s" })
}
