//! How the answer to a fight in the RPG system is shown.

use num_rational::BigRational;

use super::glance::{Glance, Key};
use super::{Depth, Legend, Merit, Summary, Totals};
use crate::answer::Fight;
use crate::notation::figure::{Figures, amount, decimal, percent, ratio};
use crate::report::plot::length;
use crate::report::view::{Bar, Cell, Detail, Plot, Table, fact};

pub(super) const LEGEND: Legend = Legend {
    cell: "Each cell: mean rounds to win, damage a round, and the round by which it is won 80% of the time. The shade is the mean rounds:",
    shades: ["over 20 rounds", "within 20", "within 10", "within 5", "within 3"],
};

const A_ROUND: &str = "Deals: damage a round, on average.";
const RELIABLY: &str = "80%: the round by which it is won four times in five.";
const BLANK: &str = "Blank: it is never won.";

pub(super) const KEY: Key = Key {
    figure: "Bold: the rounds that it takes to win, on average.",
    glosses: &[A_ROUND, RELIABLY, BLANK],
    shading: "Rounds to win",
    shades: LEGEND.shades,
    answers: "Ranked by the rounds that it takes to win, on average.",
    uses: "Each is pointed at the foe that it beats soonest.",
};

pub(super) const COLUMNS: [&str; 4] = ["hit_chance", "damage_per_hit", "estimated_rounds", "mean_rounds"];

fn or_never(rounds: &Option<BigRational>, show: impl Fn(&BigRational) -> String) -> String {
    rounds.as_ref().map_or("never".into(), show)
}

/// The round by which the fight is won four times in five.
fn reliably_by(fight: &Fight) -> Option<usize> {
    fight.defeated_by_round.iter().position(|chance| *chance >= ratio(4, 5)).map(|round| round + 1)
}

pub(super) fn totals(fight: &Fight) -> Totals<'static> {
    let own = [
        Some(fight.hit_chance.clone()),
        Some(fight.damage_per_hit.clone()),
        fight.estimated_rounds.clone(),
        fight.mean_rounds.clone(),
    ];
    let more = COLUMNS.into_iter().zip(own).collect();
    Totals { mean_damage: fight.damage_per_round.clone(), more, ..Totals::default() }
}

fn glance(fight: &Fight, shade: usize) -> Glance {
    let Some(rounds) = &fight.mean_rounds else {
        return Glance { glosses: vec![BLANK], ..Glance::default() };
    };
    let mut glance = Glance {
        mean: rounds.clone(),
        in_words: format!("{} rounds", decimal(rounds, 1)),
        power: vec![rounds.recip()],
        worth: vec![rounds.recip()],
        ..Glance::default()
    };
    (glance.tile.figure, glance.tile.shade) = (decimal(rounds, 1), shade);
    glance.aside(format!("deals {}", amount(&fight.damage_per_round, 1)), A_ROUND);
    if let Some(round) = reliably_by(fight) {
        glance.aside(format!("80%: by {round}"), RELIABLY);
        glance.reasons.push(format!("80% by round {round}"));
    }
    glance
}

pub(super) fn summary(fight: &Fight) -> Summary {
    let (rounds, per_round) =
        (or_never(&fight.mean_rounds, |rounds| amount(rounds, 2)), amount(&fight.damage_per_round, 2));
    let in_rounds = or_never(&fight.mean_rounds, |rounds| format!("{} rounds", amount(rounds, 1)));
    let is_within = |most: &i64| fight.mean_rounds.as_ref().is_some_and(|rounds| *rounds <= ratio(*most, 1));
    let floor = reliably_by(fight).map_or("–".into(), |round| format!("80%: by {round}"));
    let speed = fight.mean_rounds.as_ref().map_or(ratio(0, 1), BigRational::recip);
    let shade = [20, 10, 5, 3].iter().filter(|most| is_within(most)).count();
    Summary {
        glance: glance(fight, shade),
        cell: Cell {
            headline: in_rounds.clone(),
            mean: format!("{} a round", amount(&fight.damage_per_round, 1)),
            floor: floor.clone(),
            short_floor: floor,
            shade,
            ..Cell::default()
        },
        sentence: or_never(&fight.mean_rounds, |_| {
            format!("{rounds} rounds on average, at {per_round} damage a round")
        }),
        facts: vec![
            fact("Mean rounds", rounds.clone()),
            fact("Estimated rounds", or_never(&fight.estimated_rounds, |rounds| amount(rounds, 2))),
            fact("Hit chance", percent(&fight.hit_chance, 1)),
            fact("Damage per round", per_round),
        ],
        bar: Bar {
            label: "Mean rounds to win".into(),
            text: rounds,
            length: fight.mean_rounds.as_ref().map_or(0.0, length),
        },
        merits: vec![Merit {
            title: "Fastest",
            rank: vec![speed],
            text: in_rounds,
            counts: fight.mean_rounds.is_some(),
        }],
        score: Vec::new(),
        compares_targets: true,
    }
}

pub(super) fn detail(fight: &Fight, depth: Depth, figures: Figures) -> Detail {
    let rounds = |rounds| or_never(rounds, |rounds| figures.amount(rounds));
    let rows = [
        ("Hit chance", percent(&fight.hit_chance, 1)),
        ("Base damage", format!("{} to {}", fight.base_damage[0], fight.base_damage[1])),
        (
            "Effective damage",
            format!(
                "{} to {}",
                figures.amount(&fight.effective_damage[0]),
                figures.amount(&fight.effective_damage[1])
            ),
        ),
        ("Damage per hit", figures.amount(&fight.damage_per_hit)),
        ("Damage per round", figures.amount(&fight.damage_per_round)),
    ];
    let mut facts = vec![
        fact("Mean rounds", rounds(&fight.mean_rounds)),
        fact("Estimated rounds", rounds(&fight.estimated_rounds)),
    ];
    facts.extend(reliably_by(fight).map(|round| fact("80% of the time", format!("won by round {round}"))));
    let by_round = &fight.defeated_by_round;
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
    let estimate = fight
        .mean_rounds
        .as_ref()
        .map(|_| "The estimate is HP ÷ damage per round. It ignores overkill; the mean is exact.".into());
    Detail {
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
