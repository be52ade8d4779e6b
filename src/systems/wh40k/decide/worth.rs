//! What a target's losses are worth.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;

use crate::dist::{Poly, difference, fraction};
use crate::error::{Result, beyond};
use crate::systems::wh40k::engine::Queue;
use crate::systems::wh40k::setup::target::Group;
use crate::systems::wh40k::{Model, Part, Side, Target};

const FINEST_SHARE: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Currency {
    /// The points of the models slain.
    Points,
    /// The wounds lost, where some target has no points.
    Wounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Counted {
    Losses,
    /// Only units that are destroyed.
    Kills,
}

pub(super) struct Worth {
    /// The worth of one model of each group, in `parts` of a point or a wound.
    each: Vec<i128>,
    parts: i128,
    currency: Currency,
    counted: Counted,
}

impl Currency {
    pub fn of<'a>(sides: impl IntoIterator<Item = &'a Side>) -> Self {
        let has_points = |part: &Part| matches!(part, Part::Unit(deployed) if deployed.unit.points.is_some());
        if sides.into_iter().flat_map(|side| &side.parts).all(has_points) {
            Self::Points
        } else {
            Self::Wounds
        }
    }
}

impl Worth {
    /// The `target` is made from that `side`. A unit's points are spread over its models by their Wounds.
    pub fn new(side: &Side, target: &Target, currency: Currency, counted: Counted) -> Result<Self> {
        let shares: Vec<_> = target.groups.iter().map(|group| share(side, group, currency)).collect();
        let mut parts = 1_i128;
        for (_, whole) in &shares {
            parts = parts.lcm(whole);
            beyond("shares in the target's points", parts.try_into().unwrap_or(u64::MAX), FINEST_SHARE)?;
        }
        let each = shares.iter().map(|(share, whole)| share * (parts / whole)).collect();
        Ok(Self { each, parts, currency, counted })
    }

    /// What is still to be won in a living `state`, counted in `parts`.
    fn left(&self, queue: &Queue, state: i64) -> i128 {
        let state = if self.counted == Counted::Kills { 0 } else { state };
        let left = |((group, lost), each): ((&Group, i64), &i128)| match self.currency {
            Currency::Points => i128::from(i64::from(group.model.count) - lost / wounds(&group.model)) * each,
            Currency::Wounds => i128::from(group.wounds() - lost),
        };
        queue.groups(state).zip(&self.each).map(left).sum()
    }

    pub fn exactly_left(&self, queue: &Queue, state: i64) -> BigRational {
        BigRational::new(self.left(queue, state).into(), self.parts.into())
    }

    pub fn roughly_left(&self, queue: &Queue, state: i64) -> f64 {
        self.left(queue, state) as f64 / self.parts as f64
    }

    /// What would be left if each wound had its share of its model. It is never more than what is.
    pub fn left_by_wounds(&self, queue: &Queue, state: i64) -> f64 {
        let left = |((group, lost), each): ((&Group, i64), &i128)| {
            (group.wounds() - lost) as f64 * *each as f64 / wounds(&group.model) as f64
        };
        queue.groups(state).zip(&self.each).map(left).sum::<f64>() / self.parts as f64
    }

    /// The mean that is won, where the weight that is missing from the `living` states has destroyed it.
    pub fn won(&self, queue: &Queue, living: &Poly) -> BigRational {
        let left = living.weighted_sum(|state| self.left(queue, state));
        let left = fraction(left, &(living.denominator() * BigUint::from(self.parts as u128)));
        difference(&self.exactly_left(queue, 0), &left)
    }
}

fn wounds(model: &Model) -> i64 {
    model.wounds.map_or(1, i64::from)
}

/// What one model of a `group` is worth, as a fraction.
fn share(side: &Side, group: &Group, currency: Currency) -> (i128, i128) {
    let (Currency::Points, Part::Unit(deployed)) = (currency, &side.parts[group.part]) else {
        return (wounds(&group.model).into(), 1);
    };
    // A model that starts hurt is worth as much as a whole one.
    let whole = deployed.at_full_strength(1, side.fixed_grants());
    let line = |model: &Model| (model.name.clone(), model.toughness, model.save, model.invulnerable);
    let could_be = |model: &&Model| line(model) == line(&group.model) && model.wounds >= group.model.wounds;
    let own = whole.iter().filter(could_be).map(wounds).min().unwrap_or(wounds(&group.model));
    let all: i64 = whole.iter().map(Model::total_wounds).sum();
    (i128::from(deployed.unit.points.unwrap_or(0)) * i128::from(own), all.max(1).into())
}
