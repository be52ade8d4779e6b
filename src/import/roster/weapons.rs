//! The weapon profiles that a selection holds.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::models::Selection;
use super::name_or;
use super::tree::Node;
use super::unit::Log;
use crate::notation::pattern;
use crate::notation::wh40k::Place;
use crate::systems::wh40k::{Phase, Weapon};
use crate::systems::{Name, fold};

/// One weapon, of which one mode attacks.
pub(super) struct Arm {
    pub modes: Vec<Weapon>,
    pub count: u32,
    /// The profiles' own names.
    names: Vec<Name>,
    /// What the modes' names share.
    stem: Option<String>,
}

static HUNTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\s*\((hunter\s*:[^)]*)\)"));
static COUNTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d{1,2}|two|three|four)x? "));

pub(super) fn is_weapon(profile: &Node) -> bool {
    ["A", "S", "AP", "D"].iter().all(|title| profile.characteristic(&[title]).is_some())
}

pub(super) fn held_by(selection: &Selection, log: &mut Log) -> Vec<Arm> {
    let mut arms: Vec<Arm> = Vec::new();
    for profile in selection.node.list("profiles").filter(|profile| is_weapon(profile)) {
        let name = name_or(profile.name().trim_start_matches('➤'), "Weapon");
        let Some(weapon) = read(profile, &name, log) else { continue };
        let arrow = profile.name().starts_with('➤').then(String::new);
        let stem = arrow.or_else(|| name.stem().map(Into::into));
        match arms
            .iter_mut()
            .find(|arm| stem.is_some() && arm.stem == stem && arm.modes[0].phase == weapon.phase)
        {
            Some(arm) => {
                arm.modes.push(weapon);
                arm.names.push(name);
            }
            None => arms.push(Arm {
                modes: vec![weapon],
                count: count(selection, &name),
                names: vec![name],
                stem,
            }),
        }
    }
    arms
}

/// A count can be in the name alone, as in `2 Grenade Launchers`.
fn count(selection: &Selection, profile: &Name) -> u32 {
    let holder = selection.node;
    let name = fold(holder.name());
    let alone = holder.list("selections").next().is_none()
        && holder.get("type") == "upgrade"
        && !COUNTED.is_match(profile.key());
    let in_name = COUNTED.captures(&name).filter(|_| alone).map(|found| {
        found[1].parse().unwrap_or_else(|_| {
            2 + ["two", "three", "four"].iter().position(|word| *word == &found[1]).unwrap_or(0) as u32
        })
    });
    selection.count.saturating_mul(in_name.unwrap_or(1))
}

fn read(profile: &Node, name: &Name, log: &mut Log) -> Option<Weapon> {
    let columns = [&["Range"][..], &["A"], &["BS", "WS"], &["S"], &["AP"], &["D"]]
        .map(|titles| profile.characteristic(titles).unwrap_or_default());
    let is_melee = profile.characteristic(&["WS"]).is_some() || columns[0].eq_ignore_ascii_case("Melee");
    let quarry =
        HUNTER.captures(name.as_ref()).and_then(|found| found.get(1)).map_or("", |found| found.as_str());
    let lists = [quarry, profile.characteristic(&["Keywords"]).unwrap_or_default()];
    log.read(name.as_ref(), |reader| {
        let mut listed = reader.effects(&lists, Place::Weapon, false)?;
        // Keywords are sometimes repeated, and a modifier would then count twice.
        listed.effects = listed
            .effects
            .iter()
            .enumerate()
            .filter(|(at, effect)| !listed.effects[..*at].contains(effect))
            .map(|(_, effect)| effect.clone())
            .collect();
        let name = name_or(&HUNTER.replace(name.as_ref(), ""), "Weapon");
        reader.weapon_columns(
            Some(name),
            if is_melee { Phase::Melee } else { Phase::Shooting },
            columns,
            listed,
        )
    })
}

impl Arm {
    pub fn add_to_totals(&self, totals: &mut Vec<(Name, Phase, u32)>) {
        for name in &self.names {
            match totals.iter_mut().find(|total| total.0 == *name && total.1 == self.modes[0].phase) {
                Some(total) => total.2 = total.2.saturating_add(self.count),
                None => totals.push((name.clone(), self.modes[0].phase, self.count)),
            }
        }
    }
}
