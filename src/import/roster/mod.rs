//! BattleScribe and New Recruit rosters, read into datasheets. Nothing outside this folder knows their nodes.

mod abilities;
mod forces;
mod game;
mod generated;
mod models;
mod profiles;
mod selection;
mod tree;
mod unit;
mod weapons;

use std::collections::HashMap;

use super::datasheet::ArmyList;
use super::names::{factions, name_or};
use super::remarks::Remarks;
use crate::error::{Error, Limits, Result};
use crate::notation::joined;
use crate::systems::fold;
use forces::Selections;
use selection::{own_points, total_points};
use tree::Node;
pub(super) use tree::{EXPORT, unzipped};

fn root(name: &str, text: &str, limits: &Limits) -> Result<Option<Node>> {
    match text.trim_start().chars().next() {
        Some('{') if opens_with_a_sweep(text) => Ok(None),
        Some('<' | '[' | '{') if is_a_text_list(text, limits) => Ok(None),
        Some('<') => tree::from_xml(name, text, limits).map(Some),
        Some('{' | '[') => tree::from_json(name, text, limits).map(Some),
        _ => Ok(None),
    }
}

/// A list may start with `[GT]`, `<3` or a chat's time stamp. What starts as XML or JSON does is never one,
/// so that a broken roster is reported as such.
fn is_a_text_list(text: &str, limits: &Limits) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(10).collect();
    let is_data = ["<?", "<!", "<roster", "[{", "{\""].iter().any(|opening| start.starts_with(opening));
    !is_data && !matches!(super::list::read::read(text, limits), Ok(None))
}

/// In JSON, a brace is followed by a quoted key and a colon.
fn opens_with_a_sweep(text: &str) -> bool {
    let first = text.trim_start()[1..].trim_start();
    match first.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
        Some((_, after)) => after.trim_start().starts_with([',', '}', '(', '[', '/']),
        None => first.starts_with(char::is_alphanumeric),
    }
}

/// The name of the catalogue that a roster's first force was picked from.
pub(super) fn catalogue(name: &str, text: &str, limits: &Limits) -> Result<String> {
    let Some(root) = root(name, text, limits)? else { return Ok(String::new()) };
    let mut names = root.and_below("forces").into_iter().map(|force| force.get("catalogueName"));
    Ok(names.find(|name| !name.is_empty()).unwrap_or_default().into())
}

/// A list, and the names of its detachments. `None` if `text` is neither XML nor JSON.
pub(super) fn read(name: &str, text: &str, limits: &Limits) -> Result<Option<(ArmyList, Vec<String>)>> {
    let Some(root) = root(name, text, limits)? else { return Ok(None) };
    let edition = game::edition(name, &root)?;
    let mut remarks = Remarks::default();
    let forces = root.and_below("forces");
    let Selections { units, reserves, set_up } = Selections::of(&forces);
    check_units(name, &units)?;

    let mut datasheets: Vec<_> = units.iter().map(|node| unit::read(node, limits)).collect();
    for (sheet, led) in datasheets.iter_mut().zip(led_units(&units)) {
        sheet.leads = led;
    }
    let points = points(&root, &units, &reserves, &mut remarks);
    if !reserves.is_empty() {
        let names = joined(reserves.iter().map(|unit| format!("`{}`", name_or(unit.name(), "Unit"))), ", ");
        remarks.note(format!("the Crusade's reserves are not in its army, so they are left out: {names}"));
    }
    let catalogue = forces.get(1).map_or("", |force| force.get("catalogueName"));
    let name = name_or(root.name(), name_or(catalogue, "Army").as_ref());
    let faction =
        forces.iter().flat_map(|force| factions(force.get("catalogueName"))).next().unwrap_or_default();
    let abilities = abilities::of_army(&forces, &set_up);
    let (stratagems, sources) = Default::default();
    let mut list =
        ArmyList { name, faction, edition, points, datasheets, abilities, stratagems, sources, remarks };
    generated::replace(&mut list, &forces);
    let choices = set_up.iter().filter(|choice| fold(choice.name()).contains("detachment"));
    let detachments = choices.flat_map(|choice| choice.list("selections")).map(|it| it.name().into());
    Ok(Some((list, detachments.collect())))
}

fn check_units(name: &str, units: &[&Node]) -> Result<()> {
    if units.is_empty() {
        return Err(Error::invalid(format!("`{name}` is a roster with no units")).help(EXPORT));
    }
    let mut selections = units.iter().flat_map(|unit| unit.and_below("selections"));
    if selections.all(|node| node.list("profiles").next().is_none()) {
        return Err(Error::invalid(format!("`{name}` is a roster with no profiles, so it has no stats"))
            .help(format!("{EXPORT}, with its profiles")));
    }
    Ok(())
}

/// The army's cost: the roster's own total, unless that counts reserves.
fn points(root: &Node, units: &[&Node], reserves: &[&Node], remarks: &mut Remarks) -> i64 {
    let sum = |units: &[&Node]| units.iter().map(|unit| total_points(unit)).fold(0, i64::saturating_add);
    let (stated, total) = (own_points(root), sum(units));
    if root.list("costs").next().is_none() || stated == total.saturating_add(sum(reserves)) {
        return total;
    }
    if stated != total {
        remarks.warn(format!("the roster's total is {stated} points, and its units add up to {total}"));
    }
    stated
}

/// For each unit, the index of the one that it joins.
fn led_units(units: &[&Node]) -> Vec<Option<usize>> {
    let by_id: HashMap<_, _> =
        units.iter().enumerate().map(|(index, node)| (node.get("id"), index)).collect();
    let is_leading = |link: &&Node| {
        link.get("type") != "incoming" && ["leading", "supporting"].contains(&&*link.name().to_lowercase())
    };
    let linked = |index: usize| {
        units[index]
            .list("associations")
            .filter(is_leading)
            .find_map(|link| by_id.get(link.get("to")).copied())
    };
    // One who supports a leader joins that leader's unit.
    let joined = |leader| {
        std::iter::successors(linked(leader), |&next| linked(next)).take(3).find(|&led| linked(led).is_none())
    };
    (0..units.len()).map(joined).collect()
}
