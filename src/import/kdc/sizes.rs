//! The sizes that a unit comes in, and what each costs.

use std::cmp::Reverse;

use super::bundle::{Kind, Price, Range, Tier, Unit};
use crate::import::remarks::push_new;
use crate::import::store::{self, Size};
use crate::order::Sorting;

/// One for each end of each tier and of each price's range, smallest first. There is at least one.
pub(super) fn of(kinds: &[Kind], tiers: &[Tier], prices: &[Price]) -> Vec<Size> {
    // Later copies of a unit in one army may cost more.
    let prices: Vec<_> = prices.iter().filter(|price| price.unit_count_min.unwrap_or(1) <= 1).collect();
    let adds_up_every_kind = prices.iter().any(|price| true_size(price, &prices).is_some());
    let prices: Vec<_> =
        prices.iter().map(|price| Price { models_max: Some(true_most(price, &prices)), ..**price }).collect();
    let priced: Vec<_> = prices.iter().flat_map(|price| [price.models, most(price)]).collect();
    let by_tier: Option<Vec<_>> = tiers.iter().map(|tier| ranges(kinds, tier)).collect();
    let overall = || vec![kinds.iter().map(|kind| kind.count).collect()];
    let mut sizes = Vec::new();
    for ranges in by_tier.filter(|tiers| !tiers.is_empty()).unwrap_or_else(overall) {
        for &total in [1, u32::MAX].iter().chain(&priced) {
            let mut size = Size { points: 0, models: nearest_to(total, &ranges) };
            size.points = cost(size.total(), &prices);
            sizes.push(size);
        }
    }
    if adds_up_every_kind && sizes.iter().any(|size| size.points > 0) {
        sizes.retain(|size| size.points > 0);
    }
    // Of two that are as large, the one without optional models is the default.
    sizes.order_by_key(|size| (size.total(), size.models.iter().filter(|&&count| count > 0).count()));
    sizes.dedup_by_key(|size| size.total());
    sizes
}

/// All that a unit may cost, in its own army or in another.
pub(super) fn prices(unit: &Unit) -> Vec<store::Price> {
    let mut prices = Vec::new();
    for price in unit.points.iter().chain(&unit.allied_points) {
        let after_copies = price.unit_count_min.unwrap_or(1).saturating_sub(1);
        push_new(&mut prices, store::Price { models: most(price), points: price.cost.into(), after_copies });
    }
    prices
}

/// How many there may be of each kind, unless the tier names a kind that the unit does not have.
fn ranges(kinds: &[Kind], tier: &Tier) -> Option<Vec<Range>> {
    let mut ranges = vec![None; kinds.len()];
    for model in &tier.models {
        let index = (0..kinds.len()).find(|&at| kinds[at].name == model.name && ranges[at].is_none())?;
        ranges[index] = Some(model.count);
    }
    Some(ranges.into_iter().map(Option::unwrap_or_default).collect())
}

/// The kind that may be most numerous grows first.
fn nearest_to(total: u32, ranges: &[Range]) -> Vec<u32> {
    let mut counts: Vec<u32> = ranges.iter().map(|range| range.min.into()).collect();
    let mut missing = counts.iter().copied().fold(total, u32::saturating_sub);
    let mut order: Vec<_> = (0..ranges.len()).collect();
    order.order_by_key(|&index| Reverse(ranges[index].max));
    for index in order {
        let added = missing.min(ranges[index].max.saturating_sub(ranges[index].min).into());
        counts[index] += added;
        missing -= added;
    }
    counts
}

/// The size that a unit really has, if the range of this `price` only adds up every kind of model that may be chosen.
fn true_size(price: &Price, all: &[&Price]) -> Option<u32> {
    let is_inside = |other: &&&Price| {
        other.cost == price.cost && price.models < other.models && most(other) < most(price)
    };
    all.iter().find(is_inside).map(|other| most(other))
}

/// A size between two costs as much as the larger, but the data set stretches some lowest prices up to the next.
fn true_most(price: &Price, all: &[&Price]) -> u32 {
    let is_lowest = all.iter().all(|other| other.models >= price.models);
    let is_stretched = is_lowest
        && all.iter().any(|next| {
            next.models == most(price).saturating_add(1)
                && most(next) == next.models
                && next.cost > price.cost
        });
    if is_stretched { price.models } else { true_size(price, all).unwrap_or(most(price)) }
}

/// That of the smallest price that covers so many models, or 0 for unknown.
fn cost(models: u32, prices: &[Price]) -> i64 {
    let covering = prices.iter().filter(|price| most(price) >= models);
    covering.min_by_key(|price| most(price)).map_or(0, |price| price.cost.into())
}

fn most(price: &Price) -> u32 {
    price.models_max.unwrap_or(price.models)
}
