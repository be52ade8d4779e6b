//! The sets of weapons that models may use at once.
//!
//! A model fights with one melee weapon and those with Extra Attacks. Unless it is a Monster or a
//! Vehicle, it shoots its pistols or its other guns.

use super::models::{Figure, Squad};
use super::unit::Log;
use crate::systems::wh40k::{Choice, Model, Phase, Rule, Weapon};

/// Guns with several modes multiply the sets that a pistol is compared with.
const MOST_SETS: usize = 32;

/// A weapon's modes, each with the number that one model has.
type Modes = Vec<Weapon>;

/// The whole unit's choices: shooting first, and like choices of several models as one.
pub(super) fn choices(squad: &Squad, log: &mut Log) -> Vec<Choice> {
    let mut all: Vec<(Choice, u32)> = Vec::new();
    for choice in squad.figures.iter().flat_map(|figure| of_figure(figure, squad, log)) {
        match all.iter_mut().find(|(like, _)| *like == choice) {
            Some((_, models)) => *models += 1,
            None => all.push((choice, 1)),
        }
    }
    all.sort_by_key(|(choice, _)| choice.0[0][0].phase == Phase::Melee);
    let for_all = |(mut choice, models): (Choice, u32)| {
        choice.0.iter_mut().flatten().for_each(|weapon| weapon.count = weapon.count.saturating_mul(models));
        choice
    };
    all.into_iter().map(for_all).collect()
}

fn of_figure(figure: &Figure, squad: &Squad, log: &mut Log) -> Vec<Choice> {
    let mut carried = std::collections::BTreeMap::new();
    figure.arms.iter().for_each(|&(arm, count)| {
        let total: &mut u32 = carried.entry(arm).or_default();
        *total = total.saturating_add(count);
    });
    let modes = |(arm, count): (usize, u32)| {
        squad.arms[arm].modes.iter().map(|mode| mode.clone().count(count)).collect::<Modes>()
    };
    let (blades, guns): (Vec<_>, Vec<_>) =
        carried.into_iter().map(modes).partition(|modes| modes[0].phase == Phase::Melee);
    let one_of = |modes: Modes| Choice(modes.into_iter().map(|mode| vec![mode]).collect());

    let (pistols, others): (Vec<_>, Vec<_>) =
        guns.iter().cloned().partition(|modes| modes.iter().all(Weapon::is_sidearm));
    let fires_all = pistols.is_empty()
        || others.is_empty()
        || figure.model.as_ref().is_some_and(Model::is_monster_or_vehicle);
    let mut choices: Vec<_> = if fires_all {
        guns.into_iter().map(one_of).collect()
    } else {
        vec![Choice([sets(&others, log), sets(&pistols, log)].concat())]
    };

    let (extra, main): (Vec<_>, Vec<_>) =
        blades.into_iter().partition(|modes| modes.iter().all(|mode| mode.has(Rule::ExtraAttacks)));
    let main: Modes = main.into_iter().flatten().map(|mode| mode.count(1)).collect();
    choices.extend(Some(main).filter(|main| !main.is_empty()).into_iter().chain(extra).map(one_of));
    choices
}

/// Every way to fire all of `guns`.
fn sets(guns: &[Modes], log: &mut Log) -> Vec<Vec<Weapon>> {
    guns.iter().fold(vec![Vec::new()], |sets, modes| {
        let room = (MOST_SETS / sets.len()).max(1);
        for mode in modes.iter().skip(room) {
            log.leave_out(
                &format!("`{}`", crate::notation::joined(&mode.name, "")),
                "one model has too many weapons with several profiles",
            );
        }
        sets.iter()
            .flat_map(|set| modes.iter().take(room).map(|mode| [set.clone(), vec![mode.clone()]].concat()))
            .collect()
    })
}
