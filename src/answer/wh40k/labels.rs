//! What the sides of a matchup are called. Names here are for reading, so they take no quotes.

use std::collections::HashSet;
use std::fmt::Write;

use super::omissions;
use crate::answer::about::Switched;
use crate::answer::{About, Label};
use crate::notation::figure::stated_percent;
use crate::notation::wh40k::stat_line;
use crate::notation::{bracketed, joined};
use crate::systems::wh40k::decide::{Counted, Decision, Goal};
use crate::systems::wh40k::{
    Effect, Matchup, Model, Part, Phase, Rule, Side, Switch, Switches, Target, Weapon,
};
use crate::systems::{Name, Origin};

/// More would push a full grid off its page.
const MOST_STAT_LINES: usize = 3;

/// `as played` is for a whole side, so it is said once.
pub(super) fn side_name(side: &Side) -> String {
    named(side, true) + if has_as_played(side) { " [as played]" } else { "" }
}

/// The names of the `sides` of a plan, without distances, or the switches that it hands out or that they all have.
pub(super) fn names_in_a_plan(sides: &[&Side], limited: &[Name]) -> Vec<String> {
    let is_on_all = |switch: &Switch| {
        sides.len() > 1 && sides.iter().all(|side| side.switches().any(|own| own == switch))
    };
    let is_shown = |it: &Switch| !is_on_all(it) && !matches!(it, Switch::On(name) if limited.contains(name));
    numbered(sides.iter().map(|&side| {
        let mut side = side.clone();
        for part in &mut side.parts {
            if let Part::Unit(deployed) = part {
                deployed.switches.0.retain(is_shown);
                deployed.effects.retain(|effect| !matches!(effect.rule, Rule::Distance(_)));
            }
        }
        side_name(&side)
    }))
}

fn has_as_played(side: &Side) -> bool {
    side.switches().any(|switch| *switch == Switch::AsPlayed)
}

/// `None` unless all its units have the same switches on their names, as those of an army do.
fn switched(side: &Side) -> Option<Switched> {
    let switches = &side.units().next()?.switches;
    if switches.0.is_empty() || side.units().any(|other| other.switches != *switches) {
        return None;
    }
    let mut bare = side.clone();
    for part in &mut bare.parts {
        if let Part::Unit(deployed) = part {
            deployed.switches.0.clear();
        }
    }
    let by_name = Switches(switches.0.iter().filter(|it| **it != Switch::AsPlayed).cloned().collect());
    let ending = bracketed(by_name.items()) + if has_as_played(side) { " as played" } else { "" };
    Some(Switched { name: named(&bare, true), ending })
}

/// Without its datasheets' factions and wargear, if it has any.
fn unarmed_name(sides: &[Side], name: &str) -> Option<String> {
    let mut units = sides.iter().flat_map(Side::units).map(|deployed| &deployed.unit);
    let is_armed = units.any(|unit| unit.faction.is_some() || !unit.wargear.is_empty());
    let unarm = |name: String, side| name.replace(&named(side, true), &named(side, false));
    is_armed.then(|| sides.iter().fold(name.into(), unarm))
}

fn named(side: &Side, is_in_full: bool) -> String {
    let mut name = String::with_capacity(48);
    for (index, part) in side.parts.iter().enumerate() {
        name += if index == 0 { "" } else { " and " };
        match part {
            Part::Unit(deployed) => {
                let mut deployed = deployed.clone();
                deployed.switches.0.retain(|switch| *switch != Switch::AsPlayed);
                let unit = deployed.unit.clone();
                let (faction, wargear) =
                    if is_in_full { (&unit.faction, &unit.wargear[..]) } else { (&None, &[][..]) };
                name += &deployed.text(&joined(faction.iter().chain([&unit.name]), "/"), wargear);
            }
            written => write!(name, "{written}").expect("writing to a string cannot fail"),
        }
    }
    name
}

/// Empty for stats that are written out, which are on one side only.
fn bare_name(side: &Side) -> String {
    joined(side.units().map(|deployed| &deployed.unit.name), " and ")
}

pub(super) fn fights(side: &Side) -> bool {
    side.units().next().is_some() && side.phase_in_use() == Phase::Melee
}

fn in_turn(attackers: &[Side]) -> String {
    joined(
        attackers.iter().map(|side| side_name(side) + if fights(side) { " in melee" } else { "" }),
        " then ",
    )
}

pub(in crate::answer) fn title(matchup: &Matchup) -> String {
    format!(
        "{} vs {}{}",
        in_turn(&matchup.attackers),
        side_name(&matchup.target),
        matchup.switches.ending(&matchup.effects)
    )
}

/// Its count and name, or its whole line if it has no name.
pub(super) fn weapon_name(weapon: &Weapon) -> String {
    match (&weapon.name, weapon.count) {
        (None, _) => weapon.to_string(),
        (Some(name), 1) => name.to_string(),
        (Some(name), count) => format!("{count}x {name}"),
    }
}

/// A line for each run of models with the same stats, and one for what they all share.
pub(super) fn stat_lines(target: &Target) -> Vec<String> {
    let is_common = |effect: &&Effect| target.groups.iter().all(|group| group.model.effects.contains(effect));
    let line = |model: &Model| {
        stat_line(model)
            + &bracketed(model.effects.iter().filter(|effect| !is_common(effect)).map(Effect::to_string))
    };
    let lines: Vec<_> = target.groups.iter().map(|group| (line(&group.model), group.model.count)).collect();
    let counted = |run: &[(String, u32)]| match run.iter().map(|line| line.1).sum::<u32>() {
        1 => run[0].0.clone(),
        count => format!("{count}x {}", run[0].0),
    };
    let mut lines: Vec<_> = lines.chunk_by(|a, b| a.0 == b.0).map(counted).collect();
    if lines.len() > MOST_STAT_LINES {
        let more = lines.drain(MOST_STAT_LINES - 1..).count();
        lines.push(format!("and {more} more"));
    }
    let shared = joined(target.groups[0].model.effects.iter().filter(is_common).chain(&target.effects), ", ");
    lines.extend(Some(shared).filter(|shared| !shared.is_empty()));
    lines
}

pub(in crate::answer) fn about(matchup: &Matchup) -> About {
    let (attackers, target) = (&matchup.attackers[..], &matchup.target);
    let points =
        attackers.iter().map(Side::points).sum::<Option<u64>>().map(|points| format!("{points} pts"));
    let is_used = |phase: &Phase| {
        let is_written = |part: &Part| matches!(part, Part::Weapon(weapon) if weapon.phase == *phase);
        attackers.iter().any(|side| {
            side.parts.iter().any(is_written)
                || (side.units().next().is_some() && side.phase_in_use() == *phase)
        })
    };
    let name = if let [only] = attackers { side_name(only) } else { in_turn(attackers) };
    About {
        attacker: Label {
            unarmed_name: unarmed_name(attackers, &name),
            name,
            stats: Vec::from_iter(points),
            bare_name: joined(attackers.iter().map(bare_name), " then "),
            switched: if let [only] = attackers { switched(only) } else { None },
            ..omissions::label(matchup, attackers)
        },
        target: Label {
            name: side_name(target),
            unarmed_name: unarmed_name(std::slice::from_ref(target), &side_name(target)),
            bare_name: bare_name(target),
            switched: switched(target),
            ..omissions::label(matchup, std::slice::from_ref(target))
        },
        phase: joined(Phase::BOTH.into_iter().filter(is_used), " and "),
        in_melee: matches!(attackers, [only] if fights(only)),
        situation: joined(
            matchup.effects.iter().map(Effect::to_string).chain(matchup.switches.after_with()),
            ", ",
        ),
        notes: Vec::new(),
        not_modelled: omissions::by_unit(matchup),
        out_of_date: omissions::out_of_date(matchup),
        ..About::default()
    }
}

/// With a number after each that is taken already.
pub(super) fn numbered(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |name: String| {
        let further = (2..).map(|copy| format!("{name} ({copy})"));
        [name.clone()].into_iter().chain(further).find(|it| taken.insert(it.clone())).unwrap_or_default()
    };
    names.map(unique).collect()
}

pub(in crate::answer) fn about_decision(decision: &Decision) -> About {
    let mut all = about(&decision.against[0]);
    all.attacker.name = joined(decision.against[0].attackers.iter().map(side_name), ", ");
    all.target.name = joined(decision.against.iter().map(|matchup| side_name(&matchup.target)), ", ");
    (all.attacker.unarmed_name, all.target.unarmed_name) = (None, None);
    if matches!(decision.goal, Goal::Rank(_) | Goal::Review(_)) {
        [all.attacker.name, all.target.name] = decision.written.clone();
    }
    // A review gives what each opponent lacks with that opponent.
    let ours = [decision.against[0].with_sides(decision.against[0].attackers.clone(), Side::new(Vec::new()))];
    let matchups = if matches!(decision.goal, Goal::Review(_)) { &ours[..] } else { &decision.against };
    let mut seen = HashSet::new();
    all.not_modelled = matchups.iter().flat_map(omissions::by_unit).collect();
    all.out_of_date = matchups.iter().flat_map(omissions::out_of_date).collect();
    all.not_modelled.retain(|text| seen.insert(text.clone()));
    all.out_of_date.retain(|text| seen.insert(text.clone()));
    all
}

pub(in crate::answer) fn title_of_decision(decision: &Decision) -> String {
    let (first, [ours, theirs]) = (&decision.against[0], &decision.written);
    // A datasheet may have been asked for by a nickname, and the title shows what that was taken for.
    let units = decision.against.iter().flat_map(Matchup::sides).flat_map(Side::units);
    let is_stored = units.filter_map(|deployed| deployed.id).any(|id| id.origin == Origin::Datasheets);
    let is_an_army = |sides: &[&Side]| {
        sides.len() > 1 && sides[0].units().all(|it| it.id.is_some_and(|id| id.origin != Origin::Datasheets))
    };
    let shown = |written: &String, sides: Vec<&Side>| {
        if is_stored && !is_an_army(&sides) {
            joined(sides.into_iter().map(side_name), ", ")
        } else {
            written.clone()
        }
    };
    let is_ranking = matches!(decision.goal, Goal::Rank(_));
    let ours = if is_ranking { ours.clone() } else { shown(ours, first.attackers.iter().collect()) };
    let theirs = shown(theirs, decision.against.iter().map(|matchup| &matchup.target).collect());
    let sides =
        format!("{ours} vs {theirs}{}", if first.attackers.iter().all(fights) { " in melee" } else { "" });
    let ending = first.switches.ending(&first.effects);
    match &decision.goal {
        Goal::Plan { counted, barred, distances } => {
            let pair = |&(attacker, target): &(usize, usize)| {
                format!(
                    "{} vs {}",
                    side_name(&first.attackers[attacker]),
                    side_name(&decision.against[target].target)
                )
            };
            let aim = if *counted == Counted::Kills { " for kills" } else { "" };
            let apart = distances.iter().map(|(sides, inches)| format!("{} at {inches}\"", pair(sides)));
            let pairs = joined(barred.iter().map(pair).chain(apart), ", ");
            format!("plan {sides}{aim}{ending}{}{pairs}", if pairs.is_empty() { "" } else { " except " })
        }
        Goal::Rank(_) => format!("rank {sides}{ending}"),
        Goal::Review(_) => format!("review {sides}{ending}"),
        Goal::Cheapest(chance) => format!("cheapest {sides} at {}{ending}", stated_percent(chance)),
        Goal::HowMany(chance) => format!("how many {sides} at {}{ending}", stated_percent(chance)),
    }
}
