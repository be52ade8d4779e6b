//! Which `Unit` profile each model has. It may be on the model, the unit, both or neither.

use std::cmp::Reverse;

use super::selection::with_wargear;
use super::tree::Node;
use crate::import::names::{head, is_a, listed, stem};
use crate::import::remarks::Remarks;
use crate::notation::english::wh40k::prose::speaks_of_bearer;

/// For each of the `models`: its own, or else one with its name, or else the unit's.
pub(super) fn of<'a>(models: &[&'a Node], unit: &'a Node, remarks: &mut Remarks) -> Vec<Option<&'a Node>> {
    let all: Vec<_> = unit.and_below("selections").into_iter().flat_map(held_by).collect();
    let of_no_wargear: Vec<_> = models.iter().copied().chain([unit]).flat_map(held_by).collect();
    let matched = |&model: &&'a Node| {
        let own: Vec<_> = held_by(model).collect();
        let of_wargear: Vec<_> = with_wargear(model, models).into_iter().flat_map(held_by).collect();
        best_for(model, &own)
            .or_else(|| name_match(model.name(), &of_no_wargear))
            .or_else(|| best_for(model, &of_wargear))
            .or_else(|| name_match(model.name(), &all))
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

pub(super) fn held_by(node: &Node) -> impl Iterator<Item = &Node> {
    node.shown("profiles").filter(|profile| {
        profile.characteristic(&["T"]).is_some() && profile.characteristic(&["W"]).is_some()
    })
}

/// The one with the model's name, or else the first.
pub(super) fn best_for<'a>(model: &Node, profiles: &[&'a Node]) -> Option<&'a Node> {
    name_match(model.name(), profiles).or(profiles.first().copied())
}

/// Whether the `profile` that some `wargear` holds is that of a `model` which bears it, as `Guard (shield)` is.
pub(super) fn is_variant(wargear: &Node, profile: &Node, model: &Node) -> bool {
    let name = stem(profile.name());
    let mut names_of_model = vec![head(model.name())];
    names_of_model.extend(held_by(model).map(|own| stem(own.name())));
    if names_of_model.iter().any(|own| name.contains(own) || own.contains(&name)) {
        return true;
    }
    let mut columns = wargear.shown("profiles").flat_map(|other| other.list("characteristics"));
    if columns.any(|column| speaks_of_bearer(column.text())) {
        return true;
    }
    // A companion may share a word with its master too, but then the selection has the profile's name.
    let is_shared =
        |word: &str| word.len() > 2 && names_of_model.iter().any(|own| own.contains(&format!(" {word} ")));
    !is_a(wargear.name(), profile.name()) && head(profile.name()).split(' ').any(is_shared)
}

/// A profile whose name is part of the model's, or else one whose name holds the model's.
fn name_match<'a>(model: &str, profiles: &[&'a Node]) -> Option<&'a Node> {
    let (name, kind) = (stem(model), head(model));
    let mut parts = Vec::new();
    for &profile in profiles.iter().rev() {
        // One profile may serve several models, whose names it lists.
        let names = listed(profile.name()).into_iter().chain([profile.name().into()]);
        parts.extend(names.map(|own| (profile, stem(&own))).filter(|(_, own)| name.contains(own)));
    }
    let part = parts.into_iter().max_by_key(|(profile, own)| {
        (*own == name, kind.ends_with(own), own.len(), Reverse(profile.name().len()))
    });
    let longer = profiles.iter().copied().filter(|profile| stem(profile.name()).contains(&name));
    part.map(|(profile, _)| profile).or_else(|| longer.min_by_key(|profile| profile.name().len()))
}
