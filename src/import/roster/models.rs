//! Which of a unit's selections are its models.
//!
//! Their type should tell, but some models are typed as upgrades, and some wargear holds a profile
//! for its bearer.

use super::profiles::{held_by, is_variant};
use super::selection::is_model;
use super::tree::Node;
use super::weapons::holds_weapons;
use crate::import::names::is_a;

/// At least one, in the roster's order.
pub(super) fn of(unit: &Node) -> Vec<&Node> {
    let all = unit.and_below("selections");
    let mut typed: Vec<_> = all.iter().copied().filter(|node| is_model(node)).collect();
    let has_typed = !typed.is_empty();
    if !has_typed {
        typed.push(unit);
    }
    let known = Known { typed, profiles: all.into_iter().flat_map(held_by).collect() };
    let mut models = Vec::new();
    if is_model(unit) {
        models.push(unit);
    }
    known.collect(unit, models.first().copied(), &mut models);
    if models.is_empty() || (!has_typed && fights_beside(unit, &models)) {
        models.insert(0, unit);
    }
    models
}

/// Whether the unit's own selection is a model too: it has weapons, and a profile that is no other's.
fn fights_beside(unit: &Node, models: &[&Node]) -> bool {
    let is_armed = holds_weapons(unit) || unit.list("selections").any(holds_weapons);
    let has_another =
        |model: &Node, profile: &Node| held_by(model).next().is_some_and(|own| own.name() != profile.name());
    is_armed && held_by(unit).any(|profile| models.iter().all(|model| has_another(model, profile)))
}

struct Known<'a> {
    /// The selections that are typed as models, or else the unit's own.
    typed: Vec<&'a Node>,
    /// The `Unit` profiles anywhere in the unit.
    profiles: Vec<&'a Node>,
}

impl<'a> Known<'a> {
    /// Adds the models below `parent`, which is part of the model `bearer`, if of any.
    fn collect(&self, parent: &'a Node, bearer: Option<&'a Node>, models: &mut Vec<&'a Node>) {
        for node in parent.list("selections") {
            if is_model(node) || self.is_model_in_all_but_type(node, bearer) {
                models.push(node);
                self.collect(node, Some(node), models);
            } else {
                self.collect(node, bearer, models);
            }
        }
    }

    fn is_model_in_all_but_type(&self, node: &Node, bearer: Option<&Node>) -> bool {
        let below = &node.and_below("selections")[1..];
        let holds_models = |inner: &&Node| is_model(inner) || (has_profile(inner) && !has_profile(node));
        if below.iter().any(holds_models) {
            return false;
        }
        let is_armed = below.iter().any(|node| holds_weapons(node));
        let Some(profile) = held_by(node).next() else {
            // `5 Troopers` is a choice of the unit's size.
            let is_a_size = node.name().starts_with(char::is_numeric);
            let has_namesake = || self.profiles.iter().any(|profile| is_a(node.name(), profile.name()));
            return bearer.is_none() && is_armed && !is_a_size && has_namesake();
        };
        let stands_alone = is_armed || is_a(node.name(), profile.name());
        match bearer {
            Some(bearer) => {
                stands_alone && !is_variant(node, profile, bearer) && self.has_other_profile(bearer, profile)
            }
            None if !is_armed && self.typed.iter().any(|model| self.depends_on(model, profile)) => false,
            None => stands_alone || !self.typed.iter().any(|model| is_variant(node, profile, model)),
        }
    }

    fn has_other_profile(&self, model: &Node, profile: &Node) -> bool {
        let is_other = |other: &&Node| !std::ptr::eq(*other, profile) && is_a(model.name(), other.name());
        has_profile(model) || self.profiles.iter().any(is_other)
    }

    /// Whether a model has no profile but this one, which is kept elsewhere.
    fn depends_on(&self, model: &Node, profile: &Node) -> bool {
        let fits = self.profiles.len() == 1 || is_a(model.name(), profile.name());
        is_model(model) && fits && !self.has_other_profile(model, profile)
    }
}

fn has_profile(node: &Node) -> bool {
    held_by(node).next().is_some()
}
