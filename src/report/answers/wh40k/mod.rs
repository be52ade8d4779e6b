//! The answer to a Warhammer 40,000 matchup.

mod assumptions;
mod detail;
mod labels;
mod what_helps;

use num_rational::BigRational;
use num_traits::Zero;
use serde_json::{Map, Value, json};

use super::{About, Answer, Depth, Legend, Merit, Summary, Totals, distribution, shade};
use crate::dist::{Dist, product};
use crate::error::{Limits, Result};
use crate::report::figure::{Figures, amount, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, Detail, fact};
use crate::systems::wh40k::{Matchup, Odds, Side, Stage};
pub(super) use labels::title;

const STAGES: [(Stage, &str); 4] = [
    (Stage::Attacks, "Attacks"),
    (Stage::Hits, "Hits"),
    (Stage::Wounds, "Wounds"),
    (Stage::Unsaved, "Unsaved"),
];

const LEGEND: Legend = Legend {
    cell: "Each cell: chance to destroy, mean slain (or wounds), and any floor reached 80% of the time. \
        Shade, by mean share of wounds lost:",
    brief: "chance to destroy, mean models slain (w: wounds), and ≥ a floor that is reached 80% of the time",
    shades: ["under 15%", "from 15%", "from 35%", "from 60%", "from 85%"],
};

pub(super) struct Attack<'a> {
    pub matchup: &'a Matchup,
    pub odds: Odds,
    pub limits: &'a Limits,
}

/// What a player counts against this target: models, or the wounds of a single one.
struct Count {
    dist: Dist,
    is_models: bool,
}

impl Count {
    fn floor(&self) -> i64 {
        self.dist.floor(&ratio(4, 5))
    }
}

impl Attack<'_> {
    fn count(&self) -> Count {
        let slain = self.odds.slain().filter(|_| self.odds.target().models() > 1);
        Count { is_models: slain.is_some(), dist: slain.unwrap_or_else(|| self.odds.damage().clone()) }
    }

    /// The target's points that go, for each 100 that the attackers cost.
    fn points_traded(&self) -> Option<BigRational> {
        let spent: u64 =
            self.matchup.attackers.iter().map(Side::points).sum::<Option<_>>().filter(|&spent| spent > 0)?;
        let of_parts: Vec<_> =
            self.matchup.target.parts.iter().map(|part| part.points()).collect::<Option<_>>()?;
        self.odds
            .target()
            .can_die()
            .then(|| product(&self.odds.points_removed(&of_parts), &ratio(100, spent as i64)))
    }
}

impl Answer for Attack<'_> {
    fn about(&self) -> About {
        About { notes: assumptions::notes(&self.odds), ..labels::about(self.matchup, &self.odds) }
    }

    fn totals(&self) -> Totals {
        let odds = &self.odds;
        Totals {
            mean_damage: odds.damage().mean(),
            damage: Some(odds.damage().clone()),
            slain: odds.slain(),
            destroyed: odds.destroyed(),
            more: Vec::new(),
        }
    }

    fn summary(&self) -> Summary {
        let (count, damage, destroyed) = (self.count(), self.odds.damage().mean(), self.odds.destroyed());
        let (mean, floor) = (count.dist.mean(), count.floor());
        let [what, mark] = if count.is_models { ["slain", ""] } else { ["wounds", "w"] };
        let headline = destroyed.as_ref().map_or("–".into(), |chance| percent(chance, 0));
        let in_short = format!("{} {what}", amount(&mean, 1));

        let mut facts = vec![fact("Mean damage", amount(&damage, 2))];
        let mut sentence = format!("{} damage", amount(&damage, 2));
        if count.is_models {
            facts.push(fact("Mean slain", amount(&mean, 2)));
            sentence += &format!(", {} slain", amount(&mean, 2));
        }
        if let Some(chance) = &destroyed {
            facts.push(fact("Destroyed", percent(chance, 1)));
            sentence += &format!(", {} to destroy", percent(chance, 1));
        }
        let (chance, counts) = (destroyed.unwrap_or_default(), !damage.is_zero());
        let wounds = self.odds.target().wounds();
        let floor_or_dash =
            |more: &str| if floor == 0 { "–".into() } else { format!("80%: {floor}{more}") };
        let cell = Cell {
            brief: format!(
                "{headline} {}{mark}{}",
                amount(&mean, 1),
                if floor == 0 { String::new() } else { format!(" ≥{floor}") }
            ),
            floor: floor_or_dash(" or more"),
            short_floor: floor_or_dash("+"),
            headline: headline.clone(),
            mean: in_short.clone(),
            // Most chances to destroy are near zero, so the share lost tells cells apart better.
            shade: if wounds == 0 {
                0
            } else {
                shade(&product(&damage, &ratio(1, wounds)), [15, 35, 60, 85])
            },
            link: None,
        };
        let bar = Bar { label: "Mean damage".into(), text: amount(&damage, 2), length: length(&damage) };
        // Between long shots, a player wants the one that does more damage.
        let fair_chance = if chance < ratio(1, 100) { BigRational::zero() } else { chance };
        let mut merits = vec![Merit {
            title: "By chance to destroy",
            rank: vec![fair_chance, damage],
            text: format!("{headline}, {in_short}"),
            counts,
        }];
        merits.extend(self.points_traded().map(|traded| Merit {
            title: "By points removed per 100 spent",
            text: amount(&traded, 0),
            rank: vec![traded],
            counts,
        }));
        Summary { cell, legend: &LEGEND, sentence, facts, bar, merits, compares_targets: false }
    }

    fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        detail::detail(self, depth, figures)
    }

    fn json(&self) -> Result<Value> {
        let (odds, limits) = (&self.odds, self.limits);
        let mut result =
            json!({"edition": odds.edition().number(), "damage": distribution(odds.damage(), limits)?});
        if let Some((slain, destroyed)) = odds.slain().zip(odds.destroyed()) {
            result["slain"] = distribution(&slain, limits)?;
            result["destroyed"] = destroyed.to_string().into();
        }
        let stages = STAGES
            .iter()
            .map(|&(stage, name)| Ok((name.to_lowercase(), distribution(&odds.stage(stage)?, limits)?)));
        result["stages"] = stages.collect::<Result<Map<_, _>>>()?.into();
        result["weapons"] = odds
            .shares()
            .iter()
            .map(|share| json!({"weapon": share.weapon.to_string(), "mean_damage": share.mean_damage.to_string()}))
            .collect();
        result["characters"] = odds
            .characters()
            .iter()
            .map(|fate| json!({"name": fate.name, "dies": fate.dies.to_string()}))
            .collect();
        result["hazard"] = json!(odds.hazard());
        result["points_removed_per_100"] = json!(self.points_traded().map(|traded| traded.to_string()));
        Ok(result)
    }
}
