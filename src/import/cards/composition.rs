//! The kinds of model in a unit, and the sizes that it comes in.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::file::{Card, Price};
use super::text::{plain, stems};
use crate::import::store::Size;
use crate::notation::pattern;
use crate::order::Sorting;
use crate::systems::fold;
use crate::words::is_dash;

/// No unit has more kinds of model, or more ways to make it up.
const MOST_KINDS: usize = 20;

pub(super) struct Composition {
    /// There is at least one.
    pub names: Vec<String>,
    /// Smallest first. There is at least one.
    pub sizes: Vec<Size>,
}

/// The fewest and the most that there may be of each kind, in one way of making up the unit.
type Tier = [(u32, u32); MOST_KINDS];

/// A card's composition may run on into its loadout, and the other way about.
pub(super) fn lines(card: &Card) -> impl Iterator<Item = String> {
    card.composition.iter().chain([&card.loadout]).flat_map(|text| text.lines()).map(plain)
}

pub(super) fn of(card: &Card) -> Composition {
    static LARGEST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)maximum of (\d+) models"));
    let (mut names, mut tiers, mut largest) = (Vec::<String>::new(), Vec::<Tier>::new(), u32::MAX);
    for line in lines(card) {
        largest = LARGEST.captures(&line).and_then(|found| found[1].parse().ok()).unwrap_or(largest);
        let mut row = Vec::new();
        for (name, range) in counted(&line) {
            let kind = names.iter().position(|known| stems(known) == stems(&name)).unwrap_or(names.len());
            if kind < MOST_KINDS {
                names.extend((kind == names.len()).then_some(name));
                row.push((kind, range));
            }
        }
        // A kind that is counted again starts another way of making up the unit.
        let is_new = tiers.last().is_none_or(|tier| row.iter().any(|&(kind, _)| tier[kind].1 > 0));
        if is_new && !row.is_empty() && tiers.len() < MOST_KINDS {
            tiers.push(Tier::default());
        }
        if let Some(tier) = tiers.last_mut() {
            row.into_iter().for_each(|(kind, range)| tier[kind] = range);
        }
    }
    let prices = prices(card);
    if names.is_empty() {
        names.push(card.name.plain());
        tiers.push([(1, prices.last().map_or(1, |&(models, _)| models)); MOST_KINDS]);
    }
    let mut sizes = Vec::new();
    for tier in &tiers {
        sizes.extend(sizes_of(&tier[..names.len()], largest, &prices));
    }
    sizes.order_by_key(Size::total);
    sizes.dedup_by_key(|size| size.total());
    Composition { names, sizes }
}

/// The kinds in a line such as `1 Warden and 4-9 Walkers`, each with the fewest and the most.
fn counted(line: &str) -> Vec<(String, (u32, u32))> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|, | and )(\d{1,3})(?: ?- ?(\d{1,3}))? "));
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)( ?- ?epic hero| models?|\.)+$"));
    let line = line.split(" (").next().unwrap_or(line).replace(is_dash, "-");
    if !line.starts_with(|c: char| c.is_ascii_digit()) || fold(&line).contains(" equipped with") {
        return Vec::new();
    }
    let mut kinds = Vec::new();
    for (count, name) in COUNT.captures_iter(&line).zip(COUNT.split(&line).skip(1)) {
        let number = |group| count.get(group).and_then(|digits| digits.as_str().parse().ok());
        let fewest = number(1).unwrap_or(1);
        kinds.push((TAG.replace(name, "").into(), (fewest, number(2).unwrap_or(0).max(fewest))));
    }
    kinds
}

/// The most models that each price pays for, with that price, fewest first.
fn prices(card: &Card) -> Vec<(u32, i64)> {
    let usual = card.points.iter().filter(|it| it.keyword.is_empty() && it.detachment.is_empty());
    let mut prices: Vec<_> = usual.filter_map(Price::read).collect();
    prices.sort_unstable();
    prices
}

/// Those that have a price, or else the two ends.
fn sizes_of(ranges: &[(u32, u32)], largest: u32, prices: &[(u32, i64)]) -> Vec<Size> {
    let fewest = ranges.iter().map(|range| range.0).sum::<u32>().max(1);
    let most = ranges.iter().map(|range| range.1).sum::<u32>().min(largest).max(fewest);
    let mut totals: Vec<_> = prices.iter().map(|&(models, _)| models.clamp(fewest, most)).collect();
    if totals.is_empty() {
        totals = vec![fewest, most];
    }
    // The kind that may be most numerous grows first.
    let mut order: Vec<_> = (0..ranges.len()).collect();
    order.order_by_key(|&kind| Reverse(ranges[kind].1));
    let size = |total: u32| {
        let mut models: Vec<_> = ranges.iter().map(|range| range.0).collect();
        for &kind in &order {
            models[kind] = ranges[kind].1.min(models[kind] + total - models.iter().sum::<u32>());
        }
        let price = prices.iter().find(|&&(models, _)| models >= total);
        Size { points: price.map_or(0, |&(_, cost)| cost), models }
    };
    totals.into_iter().map(size).collect()
}
