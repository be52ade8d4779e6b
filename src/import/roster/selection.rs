//! What a selection says of itself: its type, number, cost and keywords.

use super::tree::Node;
use crate::import::names::name_or;
use crate::systems::Name;

const MOST: i64 = i32::MAX as i64;

pub(super) fn is_unit(node: &Node) -> bool {
    matches!(node.get("type"), "unit" | "model")
}

pub(super) fn is_model(node: &Node) -> bool {
    node.get("type") == "model"
}

/// A node, and its wargear at any depth, but not other `models`.
pub(super) fn with_wargear<'a>(node: &'a Node, models: &[&Node]) -> Vec<&'a Node> {
    let mut all = vec![node];
    for child in node.list("selections") {
        if !models.iter().any(|&model| std::ptr::eq(model, child)) {
            all.extend(with_wargear(child, models));
        }
    }
    all
}

/// `995.0` or `435`.
fn whole(number: &str) -> Option<i64> {
    number.split('.').next()?.trim().parse().ok()
}

/// How many there are in all. Totals never multiply down the tree. Exports do hold negative ones.
pub(super) fn number(node: &Node) -> i64 {
    whole(node.get("number")).map_or(1, |number| number.clamp(-MOST, MOST))
}

pub(super) fn has_unreadable_number(node: &Node) -> bool {
    !node.get("number").is_empty() && whole(node.get("number")).is_none()
}

pub(super) fn own_points(node: &Node) -> i64 {
    node.list("costs")
        .filter(|cost| cost.name() == "pts")
        .filter_map(|cost| whole(cost.get("value")))
        .fold(0, i64::saturating_add)
}

/// With all that is below it.
pub(super) fn total_points(node: &Node) -> i64 {
    node.and_below("selections").into_iter().map(own_points).fold(0, i64::saturating_add)
}

pub(super) fn keywords(node: &Node) -> Vec<Name> {
    let names = node.shown("categories").map(|category| category.name().trim_start_matches("Faction:"));
    names.filter(|name| !name.trim().is_empty()).map(|name| name_or(name, "")).collect()
}
