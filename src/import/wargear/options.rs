//! A datasheet's wargear options, in words.

use super::table::{Counts, WargearTable};
use crate::error::Limits;
use crate::import::remarks::push_new;
use crate::import::store::{Allowance, Stored};
use crate::notation::joined;
use crate::systems::Name;
use crate::systems::wh40k::Wargear;

/// All that some option gives, as a question names it.
pub(in crate::import) fn offered(stored: &Stored, limits: &Limits) -> Vec<String> {
    let table = WargearTable::new(stored, limits);
    let written =
        |entry: usize| Wargear { count: None, name: Name::new(table.entries[entry].name) }.to_string();
    (0..table.entries.len()).filter(|&entry| table.is_an_option(entry)).map(written).collect()
}

/// A line for each option, for each limit on them, and for what has a price.
pub(in crate::import) fn described(stored: &Stored, limits: &Limits) -> Vec<String> {
    let table = WargearTable::new(stored, limits);
    let largest = stored.sizes.iter().map(|size| size.total()).max().unwrap_or(1);
    let names = |counts: &Counts, between| {
        let counted = |(&entry, &count): (&usize, &u32)| match (count, table.entries[entry].name) {
            (1, name) => name.to_owned(),
            (_, name) => format!("{count}x {name}"),
        };
        joined(counts.iter().map(counted), between)
    };
    let (mut lines, Some(rules)) = (Vec::new(), &stored.wargear) else { return Vec::new() };
    let all: Vec<_> = table.swaps.iter().filter(|swap| !table.repeats_an_option(swap)).collect();
    for swaps in all.chunk_by(|a, b| (a.option, a.variant, &a.loses) == (b.option, b.variant, &b.loses)) {
        let (swap, mut who) = (&swaps[0], Vec::new());
        swap.kinds.iter().for_each(|&kind| push_new(&mut who, &stored.models[kind].name));
        let who = if stored.is_a_squad() { format!("{}: ", joined(who, " or ")) } else { String::new() };
        let gains = joined(swaps.iter().map(|it| names(&it.gains, " and ")), ", or ");
        let change = match names(&swap.loses, " and ") {
            loses if loses.is_empty() => format!("add {gains}"),
            loses => format!("swap {loses} for {gains}"),
        };
        let mut limits = Vec::new();
        if stored.is_a_squad() {
            let own =
                if swap.variant.is_some() { &swap.per_unit } else { &rules.options[swap.option].per_unit };
            own.iter()
                .min_by_key(|it| it.of(largest))
                .into_iter()
                .for_each(|allowance| push_new(&mut limits, most(allowance)));
        }
        limits.extend((swap.per_model > 1).then(|| format!("up to {} times each", swap.per_model)));
        let limits = if limits.is_empty() { String::new() } else { format!(" ({})", limits.join("; ")) };
        push_new(&mut lines, format!("{who}{change}{limits}"));
    }
    for limit in &rules.limits {
        let gear = names(&table.counts_of(&limit.gear), " and ");
        lines.extend((!gear.is_empty()).then(|| format!("of {gear}, {}", most(&limit.allowance))));
    }
    lines
        .extend(stored.wargear_prices.iter().map(|(name, points)| format!("each {name} costs {points} pts")));
    lines
}

fn most(Allowance { count, per_models }: &Allowance) -> String {
    match per_models {
        Some(models) => format!("at most {count} for every {models} models"),
        None => format!("at most {count}"),
    }
}
