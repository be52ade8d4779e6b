//! The weapon profiles that a selection holds.

use super::tree::Node;
use crate::error::Limits;
use crate::import::columns;
use crate::import::datasheet::{Armament, Mode};
use crate::import::names::name_or;
use crate::import::remarks::Remarks;
use crate::systems::wh40k::Phase;
use crate::systems::{Name, fold};
use crate::words::number_named;

pub(super) fn is_weapon(profile: &Node) -> bool {
    ["A", "S", "AP", "D"].iter().all(|title| profile.characteristic(&[title]).is_some())
}

pub(super) fn holds_weapons(node: &Node) -> bool {
    node.list("profiles").any(is_weapon)
}

/// Profiles that start with an arrow, or whose names start alike, are the modes of one weapon.
pub(super) fn held_by(holder: &Node, limits: &Limits, remarks: &mut Remarks) -> Vec<Armament> {
    let mut weapons: Vec<(Option<String>, Armament)> = Vec::new();
    for profile in holder.shown("profiles").filter(|profile| is_weapon(profile)) {
        let Some(mode) = read(profile, limits, remarks) else { continue };
        let stem =
            if profile.name().starts_with('➤') { Some("") } else { mode.name.stem() }.map(String::from);
        let is_same = |(known, weapon): &&mut (Option<String>, Armament)| {
            stem.is_some() && *known == stem && weapon.phase() == mode.weapon.phase
        };
        match weapons.iter_mut().find(is_same) {
            Some((_, weapon)) => weapon.modes.push(mode),
            None => weapons.push((stem, Armament { modes: vec![mode], headings: heading(profile) })),
        }
    }
    let mut weapons: Vec<_> = weapons.into_iter().map(|(_, weapon)| weapon).collect();
    if weapons.len() > 1 && holder.get("type") == "upgrade" {
        weapons.iter_mut().for_each(|weapon| weapon.headings.push(name_or(holder.name(), "Wargear")));
    }
    weapons
}

/// A profile's type, unless it is one of the usual two.
fn heading(profile: &Node) -> Vec<Name> {
    let heading = name_or(profile.get("typeName"), "Ranged Weapons");
    if heading.is("ranged weapons") || heading.is("melee weapons") { Vec::new() } else { vec![heading] }
}

/// How many of a weapon one `holder` is. A count can be in its name alone, as in `2 Grenade Launchers`.
pub(super) fn count_in_name(holder: &Node, weapon: &Armament) -> u32 {
    let is_alone = holder.list("selections").next().is_none() && holder.get("type") == "upgrade";
    if !is_alone || leading_count(weapon.modes[0].name.key()).is_some() {
        return 1;
    }
    leading_count(&fold(holder.name())).unwrap_or(1)
}

/// Other numbers are part of the name, as in `120 mm cannon` or `Nine Lives`.
fn leading_count(name: &str) -> Option<u32> {
    let (first, _) = name.split_once(' ')?;
    let first = first.strip_suffix('x').unwrap_or(first);
    let digits = first.parse().ok().filter(|_| first.len() <= 2 && !first.starts_with('+'));
    digits.or(number_named(first).filter(|count| (2..=4).contains(count)))
}

fn read(profile: &Node, limits: &Limits, remarks: &mut Remarks) -> Option<Mode> {
    let name = name_or(profile.name().trim_start_matches('➤'), "Weapon");
    let columns = [&["Range"][..], &["A"], &["BS", "WS"], &["S"], &["AP"], &["D"]]
        .map(|titles| profile.characteristic(titles).unwrap_or_default());
    let is_melee = profile.characteristic(&["WS"]).is_some() || columns[0].eq_ignore_ascii_case("Melee");
    let phase = if is_melee { Phase::Melee } else { Phase::Shooting };
    let keywords = profile.characteristic(&["Keywords"]).unwrap_or_default();
    columns::weapon(name, phase, columns, keywords, limits, remarks)
}
