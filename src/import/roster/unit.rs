//! One top-level selection, as a datasheet.

use std::ops::Range;

use super::selection::{has_unreadable_number, is_unit, keywords, number, total_points, with_wargear};
use super::tree::Node;
use super::{abilities, models, profiles, weapons};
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
    role: Role,
    count: u32,
    /// The figures of the model that it is under, or all of them.
    owners: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The unit, or one of its models.
    Itself,
    WargearOfModel,
    /// It hangs off the unit, so the roster does not say who has it.
    WargearOfUnit,
}

/// A model's selection, with its profile and its figures.
struct Placed<'a> {
    node: &'a Node,
    profile: Option<&'a Node>,
    figures: Range<usize>,
}

pub(super) fn read(root: &Node, limits: &Limits) -> Datasheet {
    let mut sheet = Datasheet::new(name_or(root.name(), "Unit"), total_points(root));
    sheet.custom_name = Some(name_or(root.get("customName"), "")).filter(|name| !name.is(""));
    if let Err(error) = fill(&mut sheet, root, limits) {
        sheet.remarks.leave_out("the unit", error.diagnostics()[0].message());
    }
    sheet
}

fn fill(sheet: &mut Datasheet, root: &Node, limits: &Limits) -> Result<()> {
    check_size(root)?;
    let models = models::of(root);
    within("models", models.iter().map(|node| number(node).max(1) as u64).sum(), limits.models)?;
    sheet.keywords = shared_keywords(root, &models);

    let remarks = &mut sheet.remarks;
    for node in root.and_below("selections").into_iter().filter(|node| has_unreadable_number(node)) {
        let (name, number) = (name_or(node.name(), "Unit"), name_or(node.get("number"), ""));
        remarks.warn(format!("the number of `{name}` is `{number}`, which cannot be read, so 1 is taken"));
    }
    let (mut squad, mut placed) = (Squad::default(), Vec::new());
    let profiles = profiles::of(&models, root, remarks);
    for ((&node, count), profile) in models.iter().zip(net_counts(&models, remarks)).zip(profiles) {
        let name = name_or(node.name(), "Model");
        let figures = squad.add(Models {
            profile: read_profile(&name, profile, limits, remarks),
            name,
            count: count as u32,
            keywords: keywords(node)
                .into_iter()
                .filter(|keyword| !sheet.keywords.contains(keyword))
                .collect(),
            weapons: Default::default(),
            abilities: Vec::new(),
        });
        placed.push(Placed { node, profile, figures });
    }
    for held in holdings(root, &placed) {
        equip(&mut squad, &held, limits, remarks);
        if held.role != Role::Itself {
            change_profiles(&mut squad, &held, &placed, limits, remarks);
        }
    }
    squad.fill(sheet);
    Ok(())
}

fn check_size(root: &Node) -> Result<()> {
    let items =
        |node: &Node| 1 + ["profiles", "rules", "categories"].iter().flat_map(|list| node.list(list)).count();
    let all: usize = root.and_below("selections").into_iter().map(items).sum();
    beyond("selections, profiles and rules", all as u64, MOST_ITEMS)
}

/// Every selection that some model has: each model's first, and then the unit's.
fn holdings<'a>(root: &'a Node, placed: &[Placed<'a>]) -> Vec<Held<'a>> {
    let models: Vec<_> = placed.iter().map(|model| model.node).collect();
    let mut all = Vec::new();
    for model in placed {
        for node in with_wargear(model.node, &models) {
            let role = if std::ptr::eq(node, model.node) { Role::Itself } else { Role::WargearOfModel };
            // Models that a negative number has cancelled take their wargear with them.
            let count = number(node) * model.figures.len() as i64 / number(model.node).max(1);
            all.push(Held { node, role, count: count.max(0) as u32, owners: model.figures.clone() });
        }
    }
    if !std::ptr::eq(models[0], root) {
        let owners = 0..placed[placed.len() - 1].figures.end;
        for node in with_wargear(root, &models) {
            let role =
                if std::ptr::eq(node, root) || is_unit(node) { Role::Itself } else { Role::WargearOfUnit };
            all.push(Held { node, role, count: number(node).max(0) as u32, owners: owners.clone() });
        }
    }
    all.retain(|held| held.count > 0 && !held.owners.is_empty());
    all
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
    let columns = ["M", "T", "SV", "W", "LD", "OC", "InSv"]
        .map(|title| profile.characteristic(&[title]).unwrap_or_default());
    columns::model(model, columns, limits, remarks)
}

fn equip(squad: &mut Squad, held: &Held, limits: &Limits, remarks: &mut Remarks) {
    let &Held { node, role, count, ref owners } = held;
    for weapon in weapons::held_by(node, limits, remarks) {
        if node.get("type") == "unit" && owners.len() > 1 {
            remarks.warn(format!("`{}` is on no model, so one of it is counted", weapon.modes[0].name));
        }
        let total = count.saturating_mul(weapons::count_in_name(node, &weapon));
        squad.arm(owners.clone(), weapon, total);
    }
    let (abilities, bearers) = match role {
        Role::Itself => (abilities::of_datasheet(node), owners.clone()),
        Role::WargearOfUnit if (count as usize) < owners.len() => (abilities::of_wargear(node), 0..0),
        _ => (abilities::of_wargear(node), first(count, owners)),
    };
    for ability in abilities {
        squad.give(bearers.clone(), ability);
    }
}

/// Wargear with a `Unit` profile of its own gives it to its bearers.
fn change_profiles(
    squad: &mut Squad,
    wargear: &Held,
    placed: &[Placed],
    limits: &Limits,
    remarks: &mut Remarks,
) {
    let offered: Vec<_> = profiles::held_by(wargear.node).collect();
    let owners: Vec<_> =
        placed.iter().filter(|model| wargear.owners.contains(&model.figures.start)).collect();
    let is_offered = |taken: &Node| offered.iter().any(|&profile| std::ptr::eq(profile, taken));
    if offered.is_empty() || owners.iter().any(|model| model.profile.is_some_and(is_offered)) {
        return;
    }
    let variant = |model: &Placed| {
        profiles::best_for(model.node, &offered)
            .filter(|profile| profiles::is_variant(wargear.node, profile, model.node))
    };
    // Of several models that it would fit, wargear is likeliest on the most numerous.
    let Some(model) =
        owners.into_iter().filter(|model| variant(model).is_some()).max_by_key(|model| model.figures.len())
    else {
        return remarks
            .leave_out(&format!("the profile `{}`", offered[0].name()), "it is not clear whose it is");
    };
    let profile = read_profile(&name_or(model.node.name(), "Model"), variant(model), limits, remarks);
    for figure in &mut squad.figures[first(wargear.count, &model.figures)] {
        figure.profile = profile.clone();
    }
}

fn first(count: u32, figures: &Range<usize>) -> Range<usize> {
    figures.start..figures.start + figures.len().min(count as usize)
}
