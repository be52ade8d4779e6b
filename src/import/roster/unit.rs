//! One top-level selection, as a datasheet.

use std::ops::Range;

use super::selection::{is_model, is_unit, keywords, number, own_points, with_wargear};
use super::tree::Node;
use super::{abilities, profiles, weapons};
use crate::error::{Limits, Result, beyond, within};
use crate::import::columns;
use crate::import::datasheet::{Datasheet, Models, Profile};
use crate::import::names::name_or;
use crate::import::remarks::Remarks;
use crate::import::squad::Squad;
use crate::systems::Name;

/// In one unit. Real ones have a few dozen, and they are compared with each other.
const MOST_ITEMS: u64 = 2_000;

/// A selection, and the models that have it.
struct Held<'a> {
    node: &'a Node,
    count: u32,
    /// The figures of the model that it is under, or all of them.
    owners: Range<usize>,
    /// Those of them that bear its abilities.
    bearers: Range<usize>,
}

pub(super) fn read(root: &Node, limits: &Limits) -> Datasheet {
    let all = root.and_below("selections");
    let points = all.iter().map(|node| own_points(node)).fold(0, i64::saturating_add);
    let mut sheet = Datasheet::new(name_or(root.name(), "Unit"), points);
    if let Err(error) = fill(&mut sheet, root, limits) {
        sheet.remarks.leave_out("the unit", error.diagnostics()[0].message());
    }
    sheet
}

fn fill(sheet: &mut Datasheet, root: &Node, limits: &Limits) -> Result<()> {
    let all = root.and_below("selections");
    let items = |node: &&Node| {
        1 + ["profiles", "rules", "categories"].iter().flat_map(|list| node.list(list)).count()
    };
    beyond("selections, profiles and rules", all.iter().map(items).sum::<usize>() as u64, MOST_ITEMS)?;
    let mut models: Vec<_> = all.iter().copied().filter(|node| is_model(node)).collect();
    if models.is_empty() {
        models.push(root);
    }
    within("models", models.iter().map(|node| number(node).max(1) as u64).sum(), limits.models)?;
    sheet.keywords = shared_keywords(root, &models);

    let remarks = &mut sheet.remarks;
    let (mut squad, mut held) = (Squad::default(), Vec::new());
    let profiles = profiles::of(&models, root, remarks);
    for ((&model, count), profile) in models.iter().zip(net_counts(&models, remarks)).zip(profiles) {
        let name = name_or(model.name(), "Model");
        let owners = squad.add(Models {
            profile: read_profile(&name, profile, limits, remarks),
            name,
            count: count as u32,
            keywords: keywords(model)
                .into_iter()
                .filter(|keyword| !sheet.keywords.contains(keyword))
                .collect(),
            weapons: Default::default(),
            abilities: Vec::new(),
        });
        for node in with_wargear(model) {
            let count = (number(node) * count / number(model).max(1)).max(0) as u32;
            let bearers = if is_unit(node) { owners.len() } else { owners.len().min(count as usize) };
            held.push(Held {
                node,
                count,
                owners: owners.clone(),
                bearers: owners.start..owners.start + bearers,
            });
        }
    }
    if !std::ptr::eq(models[0], root) {
        let owners = 0..squad.figures.len();
        for node in with_wargear(root) {
            let count = number(node).max(0) as u32;
            // Wargear that hangs off the unit does not say who bears it, unless all do.
            let bearers = if is_unit(node) || count as usize >= owners.len() { owners.clone() } else { 0..0 };
            held.push(Held { node, count, owners: owners.clone(), bearers });
        }
    }
    for held in held.iter().filter(|held| held.count > 0 && !held.owners.is_empty()) {
        equip(&mut squad, held, limits, remarks);
    }
    squad.fill(sheet);
    Ok(())
}

/// Where some models are marked as characters, the unit's own mark does not cover the rest.
fn shared_keywords(root: &Node, models: &[&Node]) -> Vec<Name> {
    let is_character = |keyword: &Name| keyword.is("character");
    let mut shared = keywords(root);
    if models.iter().any(|&node| !std::ptr::eq(node, root) && keywords(node).iter().any(is_character)) {
        shared.retain(|keyword| !is_character(keyword));
    }
    shared
}

/// How many of each model there are, once negative numbers have cancelled their namesakes.
fn net_counts(models: &[&Node], remarks: &mut Remarks) -> Vec<i64> {
    let mut counts: Vec<_> = models.iter().map(|node| number(node).max(0)).collect();
    for negative in models.iter().filter(|node| number(node) < 0) {
        let mut owed = -number(negative);
        remarks.warn(format!(
            "the roster has -{owed} of `{}`, so that many are taken away; check the unit's size",
            negative.name()
        ));
        for (count, _) in counts.iter_mut().zip(models).filter(|(_, node)| node.name() == negative.name()) {
            let taken = owed.min(*count);
            (*count, owed) = (*count - taken, owed - taken);
        }
    }
    counts
}

fn read_profile(
    model: &Name,
    profile: Option<&Node>,
    limits: &Limits,
    remarks: &mut Remarks,
) -> Option<Profile> {
    let Some(profile) = profile else {
        remarks.leave_out(&format!("the model `{model}`"), "it has no profile");
        return None;
    };
    let columns = ["T", "SV", "W", "InSv"].map(|title| profile.characteristic(&[title]).unwrap_or_default());
    columns::model(model, columns, limits, remarks)
}

fn equip(squad: &mut Squad, held: &Held, limits: &Limits, remarks: &mut Remarks) {
    let Held { node, count, owners, bearers } = held;
    for weapon in weapons::held_by(node, limits, remarks) {
        if node.get("type") == "unit" && owners.len() > 1 {
            remarks.warn(format!("`{}` is on no model, so one of it is counted", weapon.modes[0].name));
        }
        let total = count.saturating_mul(weapons::count_in_name(node, &weapon));
        squad.arm(owners.clone(), weapon, total);
    }
    let abilities = if is_unit(node) { abilities::of_datasheet(node) } else { abilities::of_wargear(node) };
    for ability in abilities {
        squad.give(bearers.clone(), ability);
    }
}
