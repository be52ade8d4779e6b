//! What each model carries by default, from sentences such as `Every Walker is equipped with: rifle; knife`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::composition::{self, Composition};
use super::file::Card;
use super::gear::GearNames;
use super::text::{find_name, number, stems};
use crate::import::names::name_or;
use crate::import::remarks::push_new;
use crate::import::store::{Allowance, Gear, Size, Stored, StoredModel};
use crate::notation::pattern;
use crate::systems::fold;
use crate::systems::wh40k::Omission;

/// The wargear of one kind of model.
#[derive(Clone, Default)]
struct Loadout {
    /// Some of them may have wargear of their own.
    some: Vec<(Allowance, Vec<Gear>)>,
    others: Option<Vec<Gear>>,
    /// The names that the card has no wargear for.
    unknown: Vec<String>,
}

/// Gives the `unit` its sizes and models. A kind of which some are armed otherwise becomes several of one name.
pub(super) fn arm(
    unit: &mut Stored,
    card: &Card,
    composition: &Composition,
    kinds: Vec<StoredModel>,
    names: &GearNames,
) {
    let mut loadouts = read(card, &composition.names, names);
    complete(&mut loadouts, card, names);
    unit.sizes =
        composition.sizes.iter().map(|size| Size { points: size.points, models: Vec::new() }).collect();
    for (kind, (model, Loadout { some, others, unknown })) in kinds.into_iter().zip(loadouts).enumerate() {
        for name in unknown {
            push_new(&mut unit.unapplied, Omission::Unknown(name_or(&name, "Wargear")).to_string());
        }
        let mut left: Vec<_> = composition.sizes.iter().map(|size| size.models[kind]).collect();
        for (allowance, gear) in &some {
            for ((size, whole), left) in unit.sizes.iter_mut().zip(&composition.sizes).zip(&mut left) {
                let count = allowance.of(whole.total()).min(*left);
                size.models.push(count);
                *left -= count;
            }
            unit.models.push(with_gear(model.clone(), gear));
        }
        if some.is_empty() || left.iter().any(|&count| count > 0) {
            if others.is_none() && !unit.weapons.is_empty() {
                unit.notes.push(format!("its card does not say what `{}` carries", model.name));
            }
            unit.sizes.iter_mut().zip(left).for_each(|(size, count)| size.models.push(count));
            unit.models.push(with_gear(model, &others.unwrap_or_default()));
        }
    }
}

fn with_gear(mut model: StoredModel, gear: &[Gear]) -> StoredModel {
    for gear in gear {
        match *gear {
            Gear::Weapon(index) => *model.weapons.entry(index).or_default() += 1,
            Gear::Ability(index) => push_new(&mut model.abilities, index),
        }
    }
    model
}

fn read(card: &Card, kinds: &[String], names: &GearNames) -> Vec<Loadout> {
    static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"^(?:(?:for every|if \w+ unit contains) (\d+) models[^,]*, )?",
            r"(.+?) (?:is|are) (?:each |both )?(additionally |also )?equipped with ?:?(.*)"
        ))
    });
    let mut loadouts = vec![Loadout::default(); kinds.len()];
    for line in composition::lines(card).map(|line| fold(&line)) {
        let Some(found) = SENTENCE.captures(&line) else { continue };
        let (first, rest) = found[2].split_once(' ').unwrap_or_default();
        let count = number(first);
        let mut bearers = bearers(if count.is_some() { rest } else { &found[2] }, kinds);
        if bearers.is_empty() && kinds.len() == 1 && loadouts[0].others.is_none() {
            bearers.push(0);
        }
        let named = names.read(found[4].split(". ").next().unwrap_or_default());
        for kind in bearers {
            let loadout = &mut loadouts[kind];
            match (count, &mut loadout.others) {
                (Some(count), _) => {
                    let per_models = found.get(1).and_then(|models| number(models.as_str()));
                    loadout.some.push((Allowance { count, per_models }, named.gear.clone()));
                }
                (None, Some(gear)) if found.get(3).is_some() => gear.extend(&named.gear),
                (None, Some(_)) if found[2].contains("other ") => {}
                (None, others) => *others = Some(named.gear.clone()),
            }
            loadout.unknown.extend(named.unknown.iter().filter(|name| *name != "nothing").cloned());
        }
    }
    loadouts
}

/// Newer files also list each kind's default wargear, without counts. That mends a sentence that is faulty or missing.
fn complete(loadouts: &mut [Loadout], card: &Card, names: &GearNames) {
    let groups: Vec<_> =
        card.wargear_options.iter().filter(|it| fold(&it.instruction) == "default wargear").collect();
    if groups.len() != loadouts.len() {
        return;
    }
    for (loadout, group) in loadouts.iter_mut().zip(groups) {
        if loadout.some.is_empty() && (loadout.others.is_none() || !loadout.unknown.is_empty()) {
            let held = loadout.others.get_or_insert_default();
            for gear in group.options.iter().flat_map(|it| names.read(&fold(&it.name)).gear) {
                push_new(held, gear);
            }
            loadout.unknown.clear();
        }
    }
}

/// The kinds that a folded subject such as `the warden and every walker` names. `Model` names them all.
pub(super) fn bearers(subject: &str, kinds: &[String]) -> Vec<usize> {
    static FILLER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b(this|the|every|each|all|other|an?|unit)\b"));
    let subject = FILLER.replace_all(subject, "");
    let wanted = stems(&subject);
    if wanted.is_empty() {
        return (0..kinds.len()).collect();
    }
    if let Some(kind) = kinds.iter().position(|kind| stems(kind) == wanted) {
        return vec![kind];
    }
    let mut found = Vec::new();
    for part in subject.split(',').flat_map(|part| part.split(" and ")) {
        if let Some(kind) = find_name(part, kinds.iter().map(String::as_str)) {
            push_new(&mut found, kind);
        }
    }
    found
}
