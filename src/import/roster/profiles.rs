//! Which `Unit` profile each model has. It may be on the model, the unit, both or neither.

use super::selection::with_wargear;
use super::tree::Node;
use crate::import::names::stem;
use crate::import::remarks::Remarks;

/// For each of the `models`: its own, or else one with its name, or else the unit's.
pub(super) fn of<'a>(models: &[&'a Node], unit: &'a Node, remarks: &mut Remarks) -> Vec<Option<&'a Node>> {
    let all: Vec<_> = unit.and_below("selections").into_iter().flat_map(held_by).collect();
    let matched = |model: &&'a Node| {
        let own: Vec<_> = with_wargear(model).into_iter().flat_map(held_by).collect();
        name_match(model.name(), &own).or(own.first().copied()).or_else(|| name_match(model.name(), &all))
    };
    let matches: Vec<_> = models.iter().map(matched).collect();

    let is_free = |profile: &&Node| matches.iter().flatten().all(|taken| taken.name() != profile.name());
    let free: Vec<_> = all.iter().copied().filter(is_free).collect();
    let of_unit = name_match(unit.name(), &all).filter(|profile| free.is_empty() || is_free(profile));
    let fallback = of_unit.or(free.first().copied()).or(all.first().copied());
    let stats = |profile: &'a Node| profile.list("characteristics").map(Node::text);
    let is_a_guess =
        |taken: &&'a Node| free.len() != 1 && all.iter().any(|&other| !stats(other).eq(stats(taken)));
    for (model, _) in models.iter().zip(&matches).filter(|(_, found)| found.is_none()) {
        if let Some(taken) = fallback.filter(is_a_guess) {
            remarks.warn(format!(
                "`{}` has no profile of its own, so it takes that of `{}`",
                model.name(),
                taken.name()
            ));
        }
    }
    matches.into_iter().map(|found| found.or(fallback)).collect()
}

fn held_by(node: &Node) -> impl Iterator<Item = &Node> {
    node.list("profiles").filter(|profile| {
        profile.characteristic(&["T"]).is_some() && profile.characteristic(&["W"]).is_some()
    })
}

/// A profile whose name is part of the model's, or else one whose name holds the model's.
fn name_match<'a>(name: &str, profiles: &[&'a Node]) -> Option<&'a Node> {
    let name = stem(name);
    // The last words before any wargear say what a model is: a `Guard Captain w/ axe` is no Guard.
    let head = &name[..name.find(" w/ ").or(name.find(" with ")).map_or(name.len(), |at| at + 1)];
    let parts = profiles
        .iter()
        .rev()
        .map(|profile| (profile, stem(profile.name())))
        .filter(|(_, own)| name.contains(own));
    let part = parts
        .max_by_key(|(_, own)| (*own == name, head.ends_with(own), own.len()))
        .map(|(profile, _)| profile);
    let longer = || {
        profiles
            .iter()
            .filter(|profile| stem(profile.name()).contains(&name))
            .min_by_key(|profile| profile.name().len())
    };
    part.or_else(longer).copied()
}
