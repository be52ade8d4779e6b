//! The answer to a fight in the RPG system.

use num_rational::BigRational;
use serde_json::{Map, Value, json};

use super::{About, Answer, Depth, Legend, Merit, Summary, Totals, listed_for};
use crate::error::Result;
use crate::report::figure::{Figures, amount, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, Detail, Label, Plot, Table, fact};
use crate::systems::rpg::{Character, Fight, Outcome};

const LEGEND: Legend = Legend {
    cell: "Each cell: mean rounds to win, damage a round, and the round by which it is won 80% of the time. The shade is the mean rounds:",
    brief: "mean rounds to win",
    shades: ["over 20 rounds", "within 20", "within 10", "within 5", "within 3"],
};

pub(super) struct Rounds<'a> {
    pub fight: &'a Fight,
    pub outcome: Outcome,
}

fn label(character: &Character, stats: String) -> Label {
    match &character.name {
        Some(name) => Label { name: name.to_string(), stats: vec![stats] },
        None => Label { name: stats, stats: Vec::new() },
    }
}

fn labels(fight: &Fight) -> [Label; 2] {
    [
        label(&fight.attacker, fight.attacker.attack_stats()),
        label(&fight.defender, fight.defender.defence_stats()),
    ]
}

pub(super) fn title(fight: &Fight) -> String {
    labels(fight).map(|label| label.name).join(" vs ")
}

fn or_never(rounds: &Option<BigRational>, show: impl Fn(&BigRational) -> String) -> String {
    rounds.as_ref().map_or("never".into(), show)
}

impl Rounds<'_> {
    /// The round by which the fight is won four times in five.
    fn reliably_by(&self) -> Option<usize> {
        self.outcome.defeated_by_round.iter().position(|chance| *chance >= ratio(4, 5)).map(|round| round + 1)
    }
}

impl Answer for Rounds<'_> {
    fn about(&self) -> About {
        let [attacker, target] = labels(self.fight);
        let unmodelled = [
            listed_for(&attacker.name, &self.fight.attacker.notes),
            listed_for(&target.name, &self.fight.defender.notes),
        ];
        About {
            attacker,
            target,
            phase: "round".into(),
            unmodelled: unmodelled.into_iter().flatten().collect(),
            ..About::default()
        }
    }

    fn totals(&self) -> Totals {
        let outcome = &self.outcome;
        let more = vec![
            ("hit_chance", Some(outcome.hit_chance.clone())),
            ("damage_per_hit", Some(outcome.damage_per_hit.clone())),
            ("estimated_rounds", outcome.estimated_rounds.clone()),
            ("mean_rounds", outcome.mean_rounds.clone()),
        ];
        Totals { mean_damage: outcome.damage_per_round.clone(), more, ..Totals::default() }
    }

    fn summary(&self) -> Summary {
        let outcome = &self.outcome;
        let (rounds, per_round) = (
            or_never(&outcome.mean_rounds, |rounds| amount(rounds, 2)),
            amount(&outcome.damage_per_round, 2),
        );
        let in_rounds = or_never(&outcome.mean_rounds, |rounds| format!("{} rounds", amount(rounds, 1)));
        let is_within =
            |most: &i64| outcome.mean_rounds.as_ref().is_some_and(|rounds| *rounds <= ratio(*most, 1));
        let floor = self.reliably_by().map_or("–".into(), |round| format!("80%: by {round}"));
        let speed = outcome.mean_rounds.as_ref().map_or(ratio(0, 1), BigRational::recip);
        Summary {
            cell: Cell {
                headline: in_rounds.clone(),
                mean: format!("{} a round", amount(&outcome.damage_per_round, 1)),
                floor: floor.clone(),
                short_floor: floor,
                brief: rounds.clone(),
                shade: [20, 10, 5, 3].iter().filter(|most| is_within(most)).count(),
                link: None,
            },
            legend: &LEGEND,
            sentence: or_never(&outcome.mean_rounds, |_| {
                format!("{rounds} rounds on average, at {per_round} damage a round")
            }),
            facts: vec![
                fact("Mean rounds", rounds.clone()),
                fact("Estimated rounds", or_never(&outcome.estimated_rounds, |rounds| amount(rounds, 2))),
                fact("Hit chance", percent(&outcome.hit_chance, 1)),
                fact("Damage per round", per_round),
            ],
            bar: Bar {
                label: "Mean rounds to win".into(),
                text: rounds,
                length: outcome.mean_rounds.as_ref().map_or(0.0, length),
            },
            merits: vec![Merit {
                title: "Fastest",
                rank: vec![speed],
                text: in_rounds,
                counts: outcome.mean_rounds.is_some(),
            }],
            compares_targets: true,
        }
    }

    fn detail(&self, depth: Depth, figures: Figures) -> Detail {
        let outcome = &self.outcome;
        let rounds = |rounds| or_never(rounds, |rounds| figures.amount(rounds));
        let rows = [
            ("Hit chance", percent(&outcome.hit_chance, 1)),
            ("Base damage", format!("{} to {}", outcome.base[0], outcome.base[1])),
            (
                "Effective damage",
                format!(
                    "{} to {}",
                    figures.amount(&outcome.effective[0]),
                    figures.amount(&outcome.effective[1])
                ),
            ),
            ("Damage per hit", figures.amount(&outcome.damage_per_hit)),
            ("Damage per round", figures.amount(&outcome.damage_per_round)),
        ];
        let mut facts = vec![
            fact("Mean rounds", rounds(&outcome.mean_rounds)),
            fact("Estimated rounds", rounds(&outcome.estimated_rounds)),
        ];
        facts
            .extend(self.reliably_by().map(|round| fact("80% of the time", format!("won by round {round}"))));
        let by_round = &outcome.defeated_by_round;
        let plot = Plot::by_step(
            "Round",
            ["Won by then", "Chance to have won by each round"],
            by_round,
            depth.rows(figures),
            figures,
        );
        let unfinished = by_round
            .last()
            .filter(|chance| **chance <= ratio(999, 1000))
            .map(|_| format!("Rounds after the first {} are not followed.", by_round.len()));
        let estimate = outcome
            .mean_rounds
            .as_ref()
            .map(|_| "The estimate is HP ÷ damage per round. It ignores overkill; the mean is exact.".into());
        Detail {
            reading: vec![
                fact("Attacker", self.fight.attacker.attack_stats()),
                fact("Defender", self.fight.defender.defence_stats()),
            ],
            facts,
            tables: vec![Table::new(
                "",
                &["One attack", "Figure"],
                rows.map(|(label, value)| vec![label.into(), value]).into(),
            )],
            plots: Vec::from_iter((!by_round.is_empty()).then_some(plot)),
            notes: estimate.into_iter().chain(unfinished).collect(),
            ..Detail::default()
        }
    }

    fn json(&self) -> Result<Value> {
        let outcome = &self.outcome;
        let text = BigRational::to_string;
        let by_round: Map<_, _> = (1..)
            .zip(&outcome.defeated_by_round)
            .map(|(round, chance)| (format!("{round}"), text(chance).into()))
            .collect();
        Ok(json!({
            "hit_chance": text(&outcome.hit_chance),
            "base_damage": outcome.base,
            "effective_damage": outcome.effective.each_ref().map(text),
            "damage_per_hit": text(&outcome.damage_per_hit),
            "damage_per_round": text(&outcome.damage_per_round),
            "estimated_rounds": outcome.estimated_rounds.as_ref().map(text),
            "mean_rounds": outcome.mean_rounds.as_ref().map(text),
            "defeated_by_round": by_round,
        }))
    }
}
