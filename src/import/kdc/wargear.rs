//! A unit's wargear options, with the limits on them and their prices.

use std::collections::HashMap;

use super::bundle::{self, Kind, Unit};
use super::tables::Tables;
use crate::import::store::{Allowance, Gear, GearLimit, Variant, VariantLimit, WargearOption, WargearRules};

/// What each id stands for. A weapon that both shoots and fights is two.
pub(super) type GearById<'a> = HashMap<&'a str, Vec<Gear>>;

pub(super) fn rules(
    unit: &Unit,
    kinds: &[Kind],
    options: &[&bundle::WargearOption],
    by_id: &GearById,
) -> WargearRules {
    let options = options.iter().map(|it| option(it, kinds, by_id)).collect();
    let mut rules = WargearRules { options, ..WargearRules::default() };
    for (model, kind) in kinds.iter().enumerate() {
        add_variants(&mut rules, model, kind, by_id);
    }
    let first_half = |id: &String| by_id.get(id.as_str())?.first().copied();
    for budget in &unit.wargear_budgets {
        let gear: Vec<_> = budget.items.iter().filter_map(first_half).collect();
        if let Some(count) = budget.duplicate_limit {
            let allowance = allowance(count, budget.per_models);
            rules.limits.extend(gear.iter().map(|&one| GearLimit { gear: vec![one], allowance }));
        }
        rules.limits.push(GearLimit { gear, allowance: allowance(budget.count, budget.per_models) });
    }
    for price in &unit.wargear_costs {
        rules.prices.extend(first_half(&price.item_id).map(|gear| (gear, price.cost.into())));
    }
    rules
}

/// By the name of the weapon or the wargear.
pub(super) fn prices(unit: &Unit, tables: &Tables) -> Vec<(String, i64)> {
    let mut prices = Vec::new();
    for price in unit.wargear_costs.iter().filter(|price| price.cost > 0) {
        let weapon = tables.weapon(&unit.faction_id, &price.item_id).map(|weapon| weapon.name.as_str());
        let name = weapon.or(tables.wargear.get(price.item_id.as_str()).copied());
        prices.extend(name.map(|name| (name.into(), price.cost.into())));
    }
    prices
}

fn option(option: &bundle::WargearOption, kinds: &[Kind], by_id: &GearById) -> WargearOption {
    let (mut per_model, mut per_unit) = (1, Vec::new());
    match &option.model_constraint {
        None => {}
        Some(limit) if limit.any_number => per_model = limit.max_count.unwrap_or(1),
        Some(limit) => {
            per_unit.extend(limit.per_n_models.map(|models| allowance(1, models)));
            if limit.max_count.is_some() || per_unit.is_empty() {
                per_unit.push(allowance(limit.max_count.unwrap_or(1), 0));
            }
            if option.replaces.is_empty() {
                per_model = limit.max_count.unwrap_or(1);
            }
        }
    }
    let name = option.model_constraint.as_ref().and_then(|limit| limit.model_name.as_deref());
    WargearOption {
        models: takers(name, kinds),
        replaces: gear(&option.replaces, by_id),
        choices: option.choices().map(|ids| gear(ids, by_id)).collect(),
        per_model,
        per_unit,
        points: option.additional_cost.unwrap_or(0).into(),
    }
}

/// The kinds of this name, or else those whose names start with it, as `Walker (Banner)` does, or else all.
fn takers(name: Option<&str>, kinds: &[Kind]) -> Vec<usize> {
    let name = name.unwrap_or_default();
    let mut takers: Vec<_> = (0..kinds.len()).filter(|&at| kinds[at].name == name).collect();
    if takers.is_empty() {
        takers.extend((0..kinds.len()).filter(|&at| kinds[at].name.starts_with(name)));
    }
    if takers.is_empty() { (0..kinds.len()).collect() } else { takers }
}

fn add_variants(rules: &mut WargearRules, model: usize, kind: &Kind, by_id: &GearById) {
    let first = rules.variants.len();
    for variant in &kind.loadout_variants {
        if let Some(count) = variant.max_count {
            let (variants, allowance) = (vec![rules.variants.len()], allowance(count, 0));
            rules.variant_limits.push(VariantLimit { variants, allowance, is_by_kind: false });
        }
        let gear = gear(&variant.weapon_ids, by_id);
        rules.variants.push(Variant { name: variant.name.clone(), model, gear });
    }
    for budget in &kind.loadout_variant_budgets {
        let is_named = |&at: &usize| budget.variant_names.contains(&rules.variants[at].name);
        rules.variant_limits.push(VariantLimit {
            variants: (first..rules.variants.len()).filter(is_named).collect(),
            allowance: allowance(budget.count, budget.per_models),
            is_by_kind: budget.scope == "model-row",
        });
    }
}

fn gear(ids: &[String], by_id: &GearById) -> Vec<Gear> {
    ids.iter().filter_map(|id| by_id.get(id.as_str())).flatten().copied().collect()
}

/// The data set writes a flat limit as one for every 0 models.
fn allowance(count: u32, per_models: u32) -> Allowance {
    Allowance { count, per_models: (per_models > 0).then_some(per_models) }
}
