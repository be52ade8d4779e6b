//! Working out the answer to a decision.

use super::abilities::{AS_PLAYED_ASSUMES, note_shared_gifts};
use super::labels::{fights, names_in_a_plan, numbered, side_name, weapon_name};
use super::{
    Bonus, BonusKind, Cheapest, Counted, Effort, FirstMove, HowMany, OneMoreCp, Plan, SwitchOff, advice,
    ranking, review,
};
use crate::answer::work::Work;
use crate::answer::{About, Extras, Note, Outcome, Reading, Topic};
use crate::error::Result;
use crate::notation::joined;
use crate::systems::wh40k::decide::{self, Currency, Decision, Goal, PhasePlan, Placed};
use crate::systems::wh40k::{Edition, Limit, Matchup, Side};

/// What those in a decision are called.
struct Names {
    attackers: Vec<String>,
    /// The same, unless weapon lines pick their own targets.
    pickers: Vec<String>,
    /// The place of each picker's attacker.
    owners: Vec<usize>,
    targets: Vec<String>,
}

pub(in crate::answer) fn answer(
    decision: &Decision,
    edition: Edition,
    extras: Extras,
    about: &mut About,
    work: &Work,
) -> Result<(Outcome, Vec<Reading>)> {
    let (first, budget) = (&decision.against[0], &work.budget);
    let (attackers, target) = (numbered(first.attackers.iter().map(side_name)), side_name(&first.target));
    match &decision.goal {
        Goal::Plan { counted, barred, .. } => {
            let found = PhasePlan::new(&decision.against, *counted, barred, edition, budget)?;
            let plan = plan(found, &decision.against, edition, about, work)?;
            about.notes.splice(0..0, advice::notes_on_plan(&plan, *counted, &decision.against));
            Ok((Outcome::Plan(plan.into()), Vec::new()))
        }
        Goal::Cheapest(wanted) => {
            let (found, cost) = decide::cheapest(first, wanted, edition, budget)?;
            let owners = (0..attackers.len()).collect();
            let names = Names { pickers: attackers.clone(), owners, attackers, targets: vec![target] };
            let effort = effort(found, 0, &names, edition, about, work)?;
            if !first.attackers.iter().all(fights) {
                for (name, _) in names.attackers.iter().zip(&first.attackers).filter(|(_, side)| fights(side))
                {
                    about.add_note(
                        Topic::Situation,
                        format!("{name} is counted in melee, and not as shooting."),
                    );
                }
            }
            about.notes.splice(0..0, advice::notes_on_cheapest(wanted));
            note_shared_gifts(about);
            let advice = advice::of_cheapest(&effort, cost, wanted);
            Ok((Outcome::Cheapest(Cheapest { advice, cost, effort }.into()), Vec::new()))
        }
        Goal::Rank(loadouts) => Ok((
            Outcome::Ranking(ranking::answer(decision, loadouts, edition, about, work)?.into()),
            Vec::new(),
        )),
        Goal::Review(lists) => {
            Ok((Outcome::Review(review::answer(decision, lists, edition, about, work)?.into()), Vec::new()))
        }
        Goal::HowMany(wanted) => {
            let (needed, enough) = decide::how_many(first, wanted, edition, budget)?;
            let extras = Extras { stages: extras.stages, switches: extras.switches, ..Extras::default() };
            let (attack, reading) = super::answer(&enough, edition, extras, about, work)?;
            about.notes.splice(0..0, advice::notes_on_how_many(wanted));
            let advice = advice::of_how_many(needed, &attackers[0], &target, &attack);
            Ok((Outcome::HowMany(HowMany { advice, needed, attack }.into()), reading))
        }
    }
}

fn plan(
    found: PhasePlan,
    against: &[Matchup],
    edition: Edition,
    about: &mut About,
    work: &Work,
) -> Result<Plan> {
    let attackers = names_in_a_plan(&Vec::from_iter(&against[0].attackers), &found.limited);
    let pickers = numbered(found.pickers.0.iter().map(|picker| match &picker.line {
        Some(line) => format!("{} ({})", attackers[picker.attacker], weapon_name(&line.first_weapon)),
        None => attackers[picker.attacker].clone(),
    }));
    let targets = names_in_a_plan(&Vec::from_iter(against.iter().map(|it| &it.target)), &found.limited);
    let owners = found.pickers.0.iter().map(|picker| picker.attacker).collect();
    let (names, mut efforts) = (Names { attackers, pickers, owners, targets }, Vec::new());
    for (target, own) in found.efforts.into_iter().enumerate() {
        efforts.push(effort(own, target, &names, edition, about, work)?);
    }
    let bonuses: Vec<_> = found.placed.into_iter().map(|placed| bonus(placed, &names)).collect();
    about.switches_off.retain(|switch| bonuses.iter().all(|bonus| bonus.name != switch.name));
    let mut plan = Plan {
        advice: String::new(),
        spending: advice::of_bonuses(&bonuses),
        counts_wounds: found.currency == Currency::Wounds,
        efforts,
        points: found.value,
        most_missed: found.most_missed,
        each_for_itself: found.each_for_itself,
        bonuses,
        one_more_cp: found.one_more.map(|more| OneMoreCp {
            points: more.gain,
            stratagems: more
                .stratagems
                .iter()
                .map(|(name, at)| (name.to_string(), names.attackers[*at].clone()))
                .collect(),
            is_proved: more.is_proved,
        }),
        adaptive: found.adaptive.map(|first| FirstMove {
            points: first.value,
            attacker: names.pickers[first.attacker].clone(),
            target: names.targets[first.target].clone(),
        }),
    };
    plan.advice = advice::of_plan(&plan);
    Ok(plan)
}

fn bonus(Placed { bonus, holder, gain }: Placed, names: &Names) -> Bonus {
    let (kind, holders) = match bonus.limit {
        Limit::Stratagem(_) => (BonusKind::Stratagem, &names.attackers),
        Limit::OneUnit => (BonusKind::Gift, &names.attackers),
        Limit::OneTarget | Limit::Mark => (BonusKind::Mark, &names.targets),
    };
    Bonus {
        name: bonus.name.to_string(),
        kind,
        holder: holders[holder].clone(),
        command_points: bonus.limit.command_points().unwrap_or(0),
        roll: bonus.roll.map(|roll| roll.to_string()),
        points: gain,
    }
}

/// What each attacker takes for granted is what it would alone.
fn effort(
    found: decide::Effort,
    target: usize,
    names: &Names,
    edition: Edition,
    about: &mut About,
    work: &Work,
) -> Result<Effort> {
    for (attacker, matchup) in &found.matchups {
        let whose = format!("{} into {}", names.attackers[*attacker], names.targets[target]);
        add_notes(about, matchup, &whose, edition, work)?;
    }
    let unit = |side: &Side| joined(side.units().next().map(|deployed| &deployed.unit.name), "");
    let attacker = |&picker: &usize| found.matchups.iter().find(|it| it.0 == names.owners[picker]);
    Ok(Effort {
        target_unit: joined(found.matchups.first().map(|(_, matchup)| unit(&matchup.target)), ""),
        attacker_units: found
            .attackers
            .iter()
            .filter_map(attacker)
            .map(|it| unit(&it.1.attackers[0]))
            .collect(),
        target: names.targets[target].clone(),
        attackers: found.attackers.iter().map(|&picker| names.pickers[picker].clone()).collect(),
        points: found.value,
        mean_damage: found.mean_damage,
        destroyed: found.destroyed,
    })
}

fn add_notes(about: &mut About, matchup: &Matchup, whose: &str, edition: Edition, work: &Work) -> Result<()> {
    let odds = matchup.resolve_with(edition, &work.budget.beside(work.budget.limits))?;
    let (held, off) = odds.abilities();
    let abilities = Counted::all(held);
    // A decision says for itself what `as played` assumes over several attacks.
    for Note { topic, text, .. } in
        super::notes(&odds, &abilities).into_iter().filter(|it| it.text != AS_PLAYED_ASSUMES)
    {
        about.add_note(topic, if topic == Topic::Weapons { format!("{whose}: {text}") } else { text });
    }
    about.add_abilities(abilities, off.iter().map(|name| SwitchOff::untried(name, &odds)));
    Ok(())
}
