//! How the answer to a fight in the RPG system is shown.

use num_rational::BigRational;

use super::{Depth, Key};
use crate::answer::Fight;
use crate::notation::figure::{Figures, percent, ratio};
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::view::{Detail, Plot, Table, fact};

pub(super) const KEY: Key = Key {
    figure: "the rounds that it takes to win, on average.",
    blank: "Blank: it is never won.",
    shading: "Rounds to win",
    shades: ["over 20 rounds", "within 20", "within 10", "within 5", "within 3"],
    answers: "Ranked by the rounds that it takes to win, on average.",
    uses: "Each is pointed at the foe that it beats soonest.",
};

/// The round by which the fight is won four times in five.
fn reliably_by(fight: &Fight) -> Option<usize> {
    fight.defeated_by_round.iter().position(|chance| *chance >= ratio(4, 5)).map(|round| round + 1)
}

pub(super) fn add_figures(fight: &Fight, digest: &mut Digest) {
    digest.chief = Some(Measure::Rounds);
    digest.add_column(Measure::Rounds, fight.mean_rounds.clone());
    digest.add_column(Measure::EstimatedRounds, fight.estimated_rounds.clone());
    digest.add_column(Measure::HitChance, fight.hit_chance.clone());
    digest.add_column(Measure::DamagePerRound, fight.damage_per_round.clone());
    digest.rank = vec![fight.mean_rounds.as_ref().map_or(ratio(0, 1), BigRational::recip)];

    let Some(rounds) = &fight.mean_rounds else { return };
    (digest.as_attacker, digest.as_target) = (digest.rank.clone(), digest.rank.clone());
    digest.shade = [20, 10, 5, 3].into_iter().filter(|&most| *rounds <= ratio(most, 1)).count();
    digest.asides.push(Measure::DamagePerRound);
    if let Some(round) = reliably_by(fight) {
        digest.add_aside(Measure::ReliablyBy, ratio(round as i64, 1));
    }
}

pub(super) fn detail(fight: &Fight, depth: Depth, figures: Figures) -> Detail {
    let rounds = |rounds: &Option<_>| rounds.as_ref().map_or("never".into(), |rounds| figures.amount(rounds));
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
        remarks: estimate.into_iter().chain(unfinished).collect(),
        ..Detail::default()
    }
}
