//! What a question asks beside the odds: how long its target lasts, and how lucky a result was.

use num_rational::BigRational;

use super::Attack;
use super::labels::side_name;
use crate::answer::{About, Extra, Topic};
use crate::notation::figure::{amount, percent, ratio};
use crate::notation::joined;
use crate::systems::wh40k::{Matchup, Phase, PhasePick, Rolled, Switch};

/// In a sentence or two, if it asks either.
pub(super) fn advice(matchup: &Matchup, attack: &Attack) -> Option<String> {
    let sentences = matchup.all_switches().filter_map(|switch| match *switch {
        Switch::TurnByTurn => Some(turns(&attack.until_even)),
        Switch::Rolled(count, what) => Some(luck(count.into(), what, attack)),
        _ => None,
    });
    Some(joined(sentences, " ")).filter(|advice| !advice.is_empty())
}

fn turns(chances: &Extra<Vec<BigRational>>) -> String {
    let chances = match chances {
        Extra::Found(chances) => chances,
        Extra::OverLimit => return "The later turns are over the limit on work.".into(),
        Extra::Absent => return "The target has no Wounds, so it is never destroyed.".into(),
    };
    let each = joined(chances.iter().map(|chance| percent(chance, 0)), ", ");
    match (chances.len(), chances.last() >= Some(&ratio(1, 2))) {
        (1, true) => format!("It is more likely than not to be destroyed in the first turn ({each})."),
        (turns, true) => format!(
            "It is more likely than not to be destroyed by turn {turns}. The chance after each turn is {each}."
        ),
        (turns, false) => {
            format!("It most likely outlasts {turns} turns. The chance to be destroyed after each is {each}.")
        }
    }
}

fn luck(count: i64, what: Rolled, attack: &Attack) -> String {
    let counts_models = what == Rolled::Slain || (what == Rolled::Either && attack.target_models > 1);
    let (dist, noun, fewer) = match &attack.slain {
        Some(slain) if counts_models => (slain, "slain", "fewer"),
        None if what == Rolled::Slain => return "The target has no Wounds, so nothing is slain.".into(),
        _ => (&attack.damage, "damage", "less"),
    };
    let (low, high) = (dist.at_most(count), dist.at_least(count));
    let verdict = match () {
        _ if dist.probability(count) == ratio(0, 1) => return format!("{count} {noun} cannot happen here."),
        _ if low < ratio(1, 20) => "very unlucky",
        _ if low < ratio(1, 4) => "unlucky",
        _ if high < ratio(1, 20) => "very lucky",
        _ if high < ratio(1, 4) => "lucky",
        _ => "ordinary",
    };
    let (low, high) = (percent(&low, 1), percent(&high, 1));
    format!(
        "That was {verdict}: {count} {noun} or {fewer} has a chance of {low}, and {count} or more of {high}."
    )
}

/// Gives the phase that each attacker passed over, and what `turn by turn` assumes.
pub(super) fn add_notes(matchup: &Matchup, about: &mut About) {
    for side in &matchup.attackers {
        let Some(PhasePick::Made(mean)) = &side.phase_pick else { continue };
        let (own, other, words) = match side.phase_in_use() {
            Phase::Melee => ("in melee", "Shooting", "in shooting"),
            Phase::Shooting => ("by shooting", "In melee", "in melee"),
        };
        let who = if matchup.attackers.len() > 1 { side_name(side) } else { "It".into() };
        let mean = amount(mean, 2);
        let text =
            format!("{who} does most {own}. {other}, its mean damage is {mean}; add “{words}” for that.");
        about.add_note(Topic::Situation, text);
    }
    if matchup.all_switches().any(|switch| *switch == Switch::TurnByTurn) {
        let text =
            "Each turn has these attacks alone. The attackers lose nothing, and the target does not heal.";
        about.add_note(Topic::Situation, text.into());
    }
}
