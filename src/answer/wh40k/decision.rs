//! Working out the answer to a `plan`, `cheapest` or `how many`.

use super::abilities::note_shared_gifts;
use super::labels::{fights, numbered, side_name, weapon_name};
use super::{Cheapest, Counted, Effort, FirstMove, HowMany, Plan, SwitchOff, advice};
use crate::answer::work::Work;
use crate::answer::{About, Extras, Note, Outcome, Reading, Topic};
use crate::error::Result;
use crate::systems::wh40k::decide::{self, Currency, Decision, Goal, PhasePlan, Pickers};
use crate::systems::wh40k::{Edition, Matchup};

pub(in crate::answer) fn answer(
    decision: &Decision,
    edition: Edition,
    extras: Extras,
    about: &mut About,
    work: &Work,
) -> Result<(Outcome, Vec<Reading>)> {
    let (first, budget) = (&decision.against[0], &work.budget);
    let attackers = numbered(first.attackers.iter().map(side_name));
    let targets = numbered(decision.against.iter().map(|matchup| side_name(&matchup.target)));
    // What each attacker takes for granted is what it would alone.
    let mut effort = |target: usize, effort: decide::Effort, pickers: &Pickers, names: &[String]| {
        for volley in pickers.volleys(&effort.attackers) {
            let whose = format!("{} into {}", attackers[pickers.0[volley[0]].attacker], targets[target]);
            add_notes(about, &pickers.as_written(volley, &decision.against[target]), &whose, edition, work)?;
        }
        Result::Ok(Effort {
            target: targets[target].clone(),
            attackers: effort.attackers.iter().map(|&attacker| names[attacker].clone()).collect(),
            points: effort.value,
            mean_damage: effort.mean_damage,
            destroyed: effort.destroyed,
        })
    };
    let outcome = match &decision.goal {
        Goal::Plan { counted, barred } => {
            let found = PhasePlan::new(&decision.against, *counted, barred, edition, budget)?;
            let names = numbered(found.pickers.0.iter().map(|picker| match &picker.line {
                Some(line) => format!("{} ({})", attackers[picker.attacker], weapon_name(&line.first_weapon)),
                None => attackers[picker.attacker].clone(),
            }));
            let efforts = found.efforts.into_iter().enumerate();
            let mut plan = Plan {
                advice: String::new(),
                counts_wounds: found.currency == Currency::Wounds,
                efforts: efforts
                    .map(|(at, own)| effort(at, own, &found.pickers, &names))
                    .collect::<Result<_>>()?,
                points: found.value,
                most_missed: found.most_missed,
                each_for_itself: found.each_for_itself,
                adaptive: found.adaptive.map(|first| FirstMove {
                    points: first.value,
                    attacker: names[first.attacker].clone(),
                    target: targets[first.target].clone(),
                }),
            };
            plan.advice = advice::of_plan(&plan);
            about.notes.splice(0..0, advice::notes_on_plan(&plan, *counted, first.has_split_fire()));
            Outcome::Plan(plan.into())
        }
        Goal::Cheapest(wanted) => {
            let (found, cost) = decide::cheapest(first, wanted, edition, budget)?;
            let effort = effort(0, found, &Pickers::whole(0..attackers.len()), &attackers)?;
            if !first.attackers.iter().all(fights) {
                for (name, _) in attackers.iter().zip(&first.attackers).filter(|(_, side)| fights(side)) {
                    about.add_note(
                        Topic::Situation,
                        format!("{name} is counted in melee, and not as shooting."),
                    );
                }
            }
            about.notes.splice(0..0, advice::notes_on_cheapest(wanted));
            Outcome::Cheapest(
                Cheapest { advice: advice::of_cheapest(&effort, cost, wanted), cost, effort }.into(),
            )
        }
        Goal::HowMany(wanted) => {
            let (needed, enough) = decide::how_many(first, wanted, edition, budget)?;
            let extras = Extras { stages: extras.stages, switches: extras.switches, ..Extras::default() };
            let (attack, reading) = super::answer(&enough, edition, extras, about, work)?;
            about.notes.splice(0..0, advice::notes_on_how_many(wanted));
            let advice = advice::of_how_many(needed, &attackers[0], &targets[0], &attack);
            return Ok((Outcome::HowMany(HowMany { advice, needed, attack }.into()), reading));
        }
    };
    note_shared_gifts(about);
    Ok((outcome, Vec::new()))
}

fn add_notes(about: &mut About, matchup: &Matchup, whose: &str, edition: Edition, work: &Work) -> Result<()> {
    let odds = matchup.resolve_with(edition, &work.budget.beside(work.budget.limits))?;
    let (held, off) = odds.abilities();
    let abilities = Counted::all(held);
    for Note { topic, text, .. } in super::notes(&odds, &abilities) {
        about.add_note(topic, if topic == Topic::Weapons { format!("{whose}: {text}") } else { text });
    }
    about.add_abilities(abilities, off.iter().map(|name| SwitchOff::untried(name, &odds)));
    Ok(())
}
