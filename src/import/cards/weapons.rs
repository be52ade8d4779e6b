//! A card's weapons as stored ones.

use super::file::{Card, Mode, Weapon};
use crate::error::Limits;
use crate::import::columns;
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{StoredWeapon, key};
use crate::notation::bracketed;
use crate::notation::english::wh40k::prose::may_change_odds;
use crate::systems::wh40k::{Effect, Omission, Phase};

/// A weapon with the first name of `renamed` gets the second. A mode whose stats cannot be read is added to `unapplied`.
pub(super) fn of(
    card: &Card,
    renamed: Option<&(String, String)>,
    limits: &Limits,
    unapplied: &mut Vec<String>,
) -> Vec<(Phase, StoredWeapon)> {
    let mut all = Vec::new();
    for (phase, weapons) in [(Phase::Shooting, &card.ranged_weapons), (Phase::Melee, &card.melee_weapons)] {
        for weapon in weapons {
            let Some((own, _)) = weapon.profiles.first().map(parts) else { continue };
            let name = renamed.filter(|(old, _)| *old == own).map_or(&own, |(_, new)| new);
            let mut stored = StoredWeapon { name: name.clone(), ..StoredWeapon::default() };
            for mode in &weapon.profiles {
                let name = match parts(mode) {
                    _ if weapon.profiles.len() == 1 => name.clone(),
                    (_, Some(mode)) => format!("{name} - {mode}"),
                    (whole, None) => whole,
                };
                match line(&name, phase, mode, weapon, limits) {
                    Some(line) => stored.modes.push(line),
                    None => push_new(unapplied, Omission::LeftOut(name_or(&name, "Weapon")).to_string()),
                }
            }
            push_new(&mut all, (phase, stored));
        }
    }
    all
}

/// The name of its weapon, and its own.
fn parts(mode: &Mode) -> (String, Option<String>) {
    let name = mode.name.plain();
    match [" – ", " - ", " — "].iter().find_map(|dash| name.split_once(dash)) {
        Some((weapon, mode)) => (weapon.into(), Some(mode.into())),
        None => (name, None),
    }
}

fn line(name: &str, phase: Phase, mode: &Mode, weapon: &Weapon, limits: &Limits) -> Option<String> {
    let columns = [&mode.range, &mode.attacks, &mode.skill, &mode.strength, &mode.ap, &mode.damage];
    let keywords: Vec<_> = mode.keywords.iter().map(|it| it.plain()).collect();
    let (name, mut remarks) = (name_or(name, "Weapon"), Remarks::default());
    let read =
        columns::weapon(name, phase, columns.map(|it| &**it), &keywords.join(", "), limits, &mut remarks)?;
    let is_harmless = |keyword: &str| {
        let rule = weapon.abilities.iter().find(|rule| key(&rule.name) == key(keyword));
        rule.is_some_and(|rule| !may_change_odds(&name_or(keyword, ""), &rule.description))
    };
    // The unknown keywords stay in the line, so that only a unit that carries it is told of them.
    let mut unknown = Vec::new();
    if !remarks.unapplied.is_empty() {
        unknown.extend(keywords.into_iter().filter(|it| it.parse::<Effect>().is_err() && !is_harmless(it)));
    }
    Some(format!("{}{}", read.weapon, bracketed(unknown)))
}
