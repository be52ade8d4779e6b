//! A decision in a sentence, with what it aimed at and what it cannot know.

use num_rational::BigRational;

use super::{Attack, Effort, Plan};
use crate::answer::{Note, Topic};
use crate::notation::figure::{amount, percent, stated_percent};
use crate::notation::joined;
use crate::systems::wh40k::decide::{Counted, MOST_ADAPTIVE_ATTACKERS, MOST_PROVED_ATTACKERS};

/// Of attackers that are named in a sentence.
const MOST_NAMED: usize = 4;
const MOST_TARGETS_NAMED: usize = 3;

const OUT_OF_SIGHT: &str =
    "Line of sight and each unit's distance are not known, so every attacker is taken to reach";

/// A unit with its leader has `and` in its own name.
fn in_a_list(names: &[String]) -> String {
    let and = if names.iter().any(|name| name.contains(" and ")) { ", plus" } else { " and" };
    match names {
        [most @ .., last] if !most.is_empty() => format!("{}{and} {last}", joined(most, ", ")),
        _ => joined(names, ""),
    }
}

pub(super) fn of_plan(plan: &Plan) -> String {
    if plan.points == BigRational::default() {
        return "No plan wins anything here.".into();
    }
    let mut used: Vec<_> = plan.efforts.iter().filter(|effort| !effort.attackers.is_empty()).collect();
    used.sort_by(|a, b| b.points.cmp(&a.points));
    let order = |(at, effort): (usize, &&Effort)| {
        let who = match effort.attackers.len() {
            count if count <= MOST_NAMED || at + 1 < used.len() => in_a_list(&effort.attackers),
            _ => if at == 0 { "everything" } else { "the rest" }.into(),
        };
        format!("{who} into {} ({} to destroy it)", effort.target, percent(&effort.destroyed, 0))
    };
    let mut orders: Vec<_> = used.iter().enumerate().take(MOST_TARGETS_NAMED).map(order).collect();
    if used.len() > MOST_TARGETS_NAMED {
        orders.push(format!("the rest into {} more", used.len() - MOST_TARGETS_NAMED));
    }
    let currency = if plan.counts_wounds { "wounds" } else { "points" };
    format!("Put {}: {} {currency} on average.", joined(orders, "; "), amount(&plan.points, 1))
}

pub(super) fn notes_on_plan(plan: &Plan, counted: Counted, splits_fire: bool) -> Vec<Note> {
    let aim = match (plan.counts_wounds, counted) {
        (false, Counted::Losses) => {
            "points of models slain, on average. A unit's points are spread over its models by their Wounds"
        }
        (false, Counted::Kills) => "points of units destroyed, on average",
        (true, Counted::Losses) => "wounds lost, on average, as not every target has points",
        (true, Counted::Kills) => "wounds in units destroyed, on average, as not every target has points",
    };
    let proof = match &plan.most_missed {
        None => "No plan that is declared in advance does better.".into(),
        Some(most) => format!(
            "This is the best plan found, and is not proved best: another could add up to {most}. Proof is for up to {MOST_PROVED_ATTACKERS} attackers."
        ),
    };
    let mut texts = vec![
        format!("The aim is the most {aim}. {proof}"),
        "Those with one target attack in the order written. Each picks its weapons as it would against an unhurt target.".into(),
    ];
    if splits_fire {
        texts.push("A weapon line, such as “5x Rifle”, is never divided, and what a unit has once goes with its first line. A unit declares all its lines at once, so there is no adaptive play.".into());
    } else if plan.adaptive.is_none() {
        texts.push(format!(
            "The best adaptive play is left out: it is found for up to {MOST_ADAPTIVE_ATTACKERS} attackers, and fewer if the targets are many or large."
        ));
    }
    with_reach(texts, format!("{OUT_OF_SIGHT} every target. Rule out a pair as in “except A vs X”."))
}

fn with_reach(policies: Vec<String>, reach: String) -> Vec<Note> {
    let policies = policies.into_iter().map(|text| Note::new(Topic::Policy, text));
    policies.chain([Note::new(Topic::Situation, reach)]).collect()
}

pub(super) fn of_cheapest(effort: &Effort, cost: Option<u64>, wanted: &BigRational) -> String {
    let (target, chance) = (&effort.target, percent(&effort.destroyed, 1));
    match cost {
        Some(cost) => {
            format!(
                "Put {} into {target}: {cost} points, and {chance} to destroy it.",
                in_a_list(&effort.attackers)
            )
        }
        None => format!(
            "Do not count on it: all together have {chance} to destroy {target}, short of {}.",
            stated_percent(wanted)
        ),
    }
}

pub(super) fn notes_on_cheapest(wanted: &BigRational) -> Vec<Note> {
    let aim = format!(
        "The aim is the fewest points that destroy the target at least {} of the time, and on a tie the likelier set. They attack in the order written.",
        stated_percent(wanted)
    );
    with_reach(vec![aim], format!("{OUT_OF_SIGHT}."))
}

pub(super) fn of_how_many(needed: u32, attacker: &str, target: &str, attack: &Attack) -> String {
    let chance = percent(&attack.destroyed.clone().unwrap_or_default(), 1);
    format!("Bring {needed} of “{attacker}”: {chance} to destroy {target}.")
}

pub(super) fn notes_on_how_many(wanted: &BigRational) -> Vec<Note> {
    let aim = format!(
        "The aim is the fewest that destroy the target at least {} of the time.",
        stated_percent(wanted)
    );
    with_reach(vec![aim], format!("{OUT_OF_SIGHT}."))
}
