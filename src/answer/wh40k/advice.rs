//! A decision in a sentence, with what it aimed at and what it cannot know.

use num_rational::BigRational;

use super::{Attack, Bonus, BonusKind, Effort, Plan};
use crate::answer::{Note, Topic};
use crate::notation::figure::{amount, percent, stated_percent};
use crate::notation::joined;
use crate::order::Sorting;
use crate::systems::wh40k::decide::{Counted, MOST_ADAPTIVE_ATTACKERS};
use crate::systems::wh40k::{Ability, Matchup, Phase, Start, Tag};

/// Of attackers that are named in a sentence.
const MOST_NAMED: usize = 4;
const MOST_TARGETS_NAMED: usize = 3;

const OUT_OF_SIGHT: &str =
    "Line of sight and each unit's distance are not known, so every attacker is taken to reach";

const NO_DISTANCE: &str =
    "Line of sight is not known, and where no distance is given, an attacker is taken to reach";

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
    used.order_by(|a, b| b.points.cmp(&a.points));
    let order = |(at, effort): (usize, &&Effort)| {
        let who = match effort.attackers.len() {
            count if count <= MOST_NAMED || at + 1 < used.len() => in_a_list(&effort.attackers),
            _ => if at == 0 { "everything" } else { "the rest" }.into(),
        };
        format!("{who} into {} ({} to destroy it)", effort.target, percent(&effort.destroyed, 0))
    };
    let mut orders: Vec<_> = used.iter().enumerate().take(MOST_TARGETS_NAMED).map(order).collect();
    if used.len() > MOST_TARGETS_NAMED {
        orders.push(match &used[MOST_TARGETS_NAMED..] {
            [last] => format!("the rest into {}", last.target),
            rest => format!("the rest into {} other targets", rest.len()),
        });
    }
    let currency = if plan.counts_wounds { "wounds" } else { "points" };
    let (orders, points) = (joined(orders, "; "), amount(&plan.points, 1));
    format!("{} Put {orders}: {points} {currency} on average.", plan.spending).trim_start().into()
}

/// A sentence for the stratagems, and one for what is free.
pub(super) fn of_bonuses(bonuses: &[Bonus]) -> String {
    let placed = |bonus: &Bonus| match bonus.roll.as_ref().and_then(|roll| roll.rsplit(' ').next()) {
        Some(roll) => format!("{} for {} (its first bad {roll} roll)", bonus.name, bonus.holder),
        None if bonus.kind == BonusKind::Mark => format!("{} on {}", bonus.name, bonus.holder),
        None => format!("{} for {}", bonus.name, bonus.holder),
    };
    let (paid, free): (Vec<_>, Vec<_>) = bonuses.iter().partition(|it| it.kind == BonusKind::Stratagem);
    let spent: u32 = paid.iter().map(|bonus| u32::from(bonus.command_points)).sum();
    let sentence = |opening: String, all: Vec<&Bonus>| match all[..] {
        [] => String::new(),
        _ => format!("{opening} {}. ", joined(all.into_iter().map(placed), "; ")),
    };
    (sentence(format!("Spend {spent} CP:"), paid) + &sentence("Use".into(), free)).trim_end().into()
}

/// The options that a plan does not hand out, and that are on for more than one attacker by its name.
fn for_everyone(matchup: &Matchup) -> Vec<String> {
    let (mut shared, mut on_a_name) = (Vec::new(), Vec::new());
    for (turn, side) in matchup.attackers.iter().enumerate() {
        let (switches, phases) = (matchup.switches_of(side), side.phases());
        let is_on = |line: &&Ability| {
            (line.start, line.limit) == (Start::Off, None)
                && switches.have_on(line)
                && helps_in(line, &phases)
        };
        for Ability { name, .. } in side.abilities().chain(matchup.stratagems.iter()).filter(is_on) {
            let is_its_alone = side.switches().any(|switch| switch.name() == Some(name))
                && on_a_name.iter().all(|&(other, its_turn)| other != name || its_turn == turn);
            if is_its_alone {
                on_a_name.push((name, turn));
            } else if !shared.contains(&name) {
                shared.push(name);
            }
        }
    }
    shared.iter().map(ToString::to_string).collect()
}

/// The stratagems that might help, and that a plan does not try, each with the reason.
fn passed_over(matchup: &Matchup) -> Vec<String> {
    let mut all = Vec::new();
    for side in &matchup.attackers {
        let (switches, phases) = (matchup.switches_of(side), side.phases());
        for line in side.abilities().chain(matchup.stratagems.iter()).filter(|line| line.is_a_stratagem()) {
            let why = match line.tag {
                _ if !line.is_modelled() => "not modelled",
                Some(tag @ (Tag::Unchecked | Tag::NowAndThen)) if helps_in(line, &phases) => tag.word(),
                _ => continue,
            };
            let entry = format!("{} ({why})", line.name);
            if !switches.name(&line.name) && !switches.leave_out(&line.name) && !all.contains(&entry) {
                all.push(entry);
            }
        }
    }
    all
}

fn helps_in(line: &Ability, phases: &[Phase]) -> bool {
    line.effects().any(|it| !it.rule.is_defence() && phases.iter().any(|&phase| it.can_count_in(phase)))
}

pub(super) fn notes_on_plan(plan: &Plan, counted: Counted, against: &[Matchup]) -> Vec<Note> {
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
            "This is the best plan found, and is not proved best: another could add up to {most}. There are too many plans to compare."
        ),
    };
    let mut texts = vec![
        format!("The aim is the most {aim}. {proof}"),
        "Those with one target attack in the order written. Each picks its weapons as it would against an unhurt target.".into(),
    ];
    if !plan.bonuses.is_empty() {
        texts.push("Every range and sight that a stratagem, a gift or a mark needs is taken to hold, but for grenades at a given distance. Leave one out with “without”.".into());
    }
    if let names @ [_, ..] = &for_everyone(&against[0])[..] {
        texts.push(format!(
            "These options count for every attacker that has them, against every target, which one turn may not allow: {}.",
            names.join("; ")
        ));
    }
    if let (Some(_), names @ [_, ..]) = (against[0].switches.command_points(), &passed_over(&against[0])[..])
    {
        texts.push(format!(
            "These stratagems are not tried: {}. To use one that is modelled, name it after “with”.",
            names.join("; ")
        ));
    }
    if against[0].has_split_fire() {
        texts.push("A weapon line, such as “5x Rifle”, is never divided, and what a unit has once goes with its first line. A unit declares all its lines at once, so there is no adaptive play.".into());
    } else if plan.adaptive.is_none() {
        texts.push(format!(
            "The best adaptive play is left out: it is found for up to {MOST_ADAPTIVE_ATTACKERS} attackers, and fewer if the targets are many or large."
        ));
    }
    let start = if against.iter().any(Matchup::has_distance) { NO_DISTANCE } else { OUT_OF_SIGHT };
    let help = "Rule out a pair as in “except A vs X”, or give its distance as in “except A vs X at 15\"”.";
    with_reach(texts, format!("{start} every target. {help}"))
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
