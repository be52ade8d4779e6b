//! How the answer to a Warhammer 40,000 matchup is shown.

pub(super) mod abilities;
pub(super) mod decision;
mod detail;
mod glance;
mod what_helps;

use std::borrow::Cow;

use num_rational::BigRational;
use num_traits::Zero;

use super::{Legend, Merit, Summary, Totals, shade};
use crate::answer::Attack;
use crate::dist::{Dist, product};
use crate::notation::figure::{amount, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, fact};
pub(super) use detail::detail;
pub(super) use glance::KEY;

pub(super) const LEGEND: Legend = Legend {
    cell: "Each cell: chance to destroy, mean slain (or wounds), and any floor reached 80% of the time. \
        Shade, by mean share of wounds lost:",
    shades: ["under 15%", "from 15%", "from 35%", "from 60%", "from 85%"],
};

/// What a player counts against this target: models, or the wounds of a single one.
struct Count<'a> {
    dist: &'a Dist,
    is_models: bool,
}

impl<'a> Count<'a> {
    fn of(attack: &'a Attack) -> Self {
        match &attack.slain {
            Some(slain) if attack.target_models > 1 => Self { dist: slain, is_models: true },
            _ => Self { dist: &attack.damage, is_models: false },
        }
    }

    fn floor(&self) -> i64 {
        self.dist.floor(&ratio(4, 5))
    }
}

pub(super) fn totals(attack: &Attack) -> Totals<'_> {
    Totals {
        mean_damage: attack.damage.unreduced_mean(),
        damage: Some(Cow::Borrowed(&attack.damage)),
        slain: attack.slain.as_ref().map(Cow::Borrowed),
        destroyed: attack.destroyed.clone(),
        more: Vec::new(),
    }
}

pub(super) fn summary(attack: &Attack) -> Summary {
    let (count, damage) = (Count::of(attack), attack.damage.mean());
    let (mean, floor) = (count.dist.mean(), count.floor());
    let what = if count.is_models { "slain" } else { "wounds" };
    let headline = attack.destroyed.as_ref().map_or("–".into(), |chance| percent(chance, 0));
    let in_short = format!("{} {what}", amount(&mean, 1));

    let mut facts = vec![fact("Mean damage", amount(&damage, 2))];
    let mut sentence = format!("{} damage", amount(&damage, 2));
    if count.is_models {
        facts.push(fact("Mean slain", amount(&mean, 2)));
        sentence += &format!(", {} slain", amount(&mean, 2));
    }
    if let Some(chance) = &attack.destroyed {
        facts.push(fact("Destroyed", percent(chance, 1)));
        sentence += &format!(", {} to destroy", percent(chance, 1));
    }
    if let Some(back) = &attack.strike_back {
        facts.extend(back.facts());
        sentence = back.advice.clone();
    }
    let floor_or_dash = |more: &str| if floor == 0 { "–".into() } else { format!("80%: {floor}{more}") };
    let mut cell = Cell {
        floor: floor_or_dash(" or more"),
        short_floor: floor_or_dash("+"),
        headline: headline.clone(),
        mean: in_short.clone(),
        // Most chances to destroy are near zero, so the share lost tells cells apart better.
        shade: attack
            .target_wounds
            .map_or(0, |wounds| shade(&product(&damage, &ratio(1, wounds)), [15, 35, 60, 85])),
        ..Cell::default()
    };
    if let Some(back) = &attack.strike_back {
        let lost = amount(&back.slain.mean(), 1);
        (cell.floor, cell.short_floor) = (format!("loses {lost} models"), format!("loses {lost}"));
    }
    let glance = glance::glance(attack, &damage, cell.shade);
    let bar = Bar { label: "Mean damage".into(), text: amount(&damage, 2), length: length(&damage) };
    let (chance, counts) = (attack.destroyed.clone().unwrap_or_default(), !damage.is_zero());
    // Between long shots, a player wants the one that does more damage.
    let fair_chance = if chance < ratio(1, 100) { BigRational::zero() } else { chance };
    let mut merits = vec![Merit {
        title: "By chance to destroy",
        rank: vec![fair_chance, damage],
        text: format!("{headline}, {in_short}"),
        counts,
    }];
    if let Some(traded) = &attack.points_removed_per_100 {
        let title = "By points removed per 100 spent";
        merits.push(Merit { title, text: amount(traded, 0), rank: vec![traded.clone()], counts });
    }
    Summary { cell, glance, sentence, facts, bar, merits, ..Summary::default() }
}
