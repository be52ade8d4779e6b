//! An army as JSON.

use serde_json::{Value, json};

use super::entry::Entry;
use super::notes::Notes;
use crate::import::datasheet::{ArmyList, Datasheet, Models};
use crate::import::remarks::push_new;
use crate::import::result::AbilityReading;
use crate::systems::Name;
use crate::systems::wh40k::{Model, Phase};

pub(super) fn army(list: &ArmyList, notes: &Notes, entries: &[Entry]) -> String {
    let mut all_unresolved = Vec::new();
    for name in list.datasheets.iter().flat_map(unresolved) {
        push_new(&mut all_unresolved, name.clone());
    }
    let army = json!({
        "name": list.name.as_ref(),
        "edition": list.edition.number(),
        "points": list.points,
        "abilities": abilities(notes),
        "units": entries.iter().map(|entry| unit(entry, entries)).collect::<Vec<_>>(),
        "unresolved": all_unresolved.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    format!("{army:#}\n")
}

/// The names that have no stats: a unit's own, or else those of its wargear.
fn unresolved(sheet: &Datasheet) -> Vec<&Name> {
    if sheet.is_empty() { vec![&sheet.name] } else { sheet.unresolved.iter().map(|(name, _)| name).collect() }
}

fn unit(Entry { sheet, unit, notes }: &Entry, entries: &[Entry]) -> Value {
    // A unit with no stats joins none in the odds, but it does in the list.
    let leads = unit.leads.as_ref().or(sheet.leads.map(|led| &entries[led].unit.name));
    let mut models: Vec<_> = unit.models.iter().map(model).collect();
    if sheet.is_empty() {
        models.extend(sheet.models.iter().map(without_stats));
    }
    json!({
        "name": unit.name.as_ref(),
        "also_called": unit.also_called.first().map(ToString::to_string),
        "points": sheet.points,
        "leads": leads.map(ToString::to_string),
        "models": models,
        "weapons": weapons(sheet),
        "unresolved": unresolved(sheet).iter().map(ToString::to_string).collect::<Vec<_>>(),
        "abilities": abilities(notes),
        "not_applied": notes.remarks.unapplied.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

fn abilities(notes: &Notes) -> Vec<Value> {
    let row = |ability: AbilityReading| {
        json!({
            "name": ability.name,
            "text": ability.text,
            "status": ability.status.to_string(),
            "effects": ability.effects,
            "left_out": ability.left_out,
            "note": ability.note,
        })
    };
    notes.readings().into_iter().map(row).collect()
}

fn model(model: &Model) -> Value {
    json!({
        "name": model.name.as_ref().map(ToString::to_string),
        "count": model.count,
        "toughness": model.toughness,
        "save": model.save,
        "wounds": model.wounds,
        "invulnerable": model.invulnerable,
        "feel_no_pain": model.feel_no_pain,
    })
}

fn without_stats(models: &Models) -> Value {
    json!({
        "name": models.name.as_ref(),
        "count": models.count,
        "toughness": null,
        "save": null,
        "wounds": null,
        "invulnerable": null,
        "feel_no_pain": null,
    })
}

/// A row for each profile's name, with how many the unit carries.
fn weapons(sheet: &Datasheet) -> Vec<Value> {
    let mut rows: Vec<(&Name, Phase, u32)> = Vec::new();
    for (index, weapon) in sheet.weapons.iter().enumerate() {
        let (phase, count) = (weapon.phase(), sheet.carried(index));
        for mode in &weapon.modes {
            match rows.iter_mut().find(|row| *row.0 == mode.name && row.1 == phase) {
                Some(row) => row.2 = row.2.saturating_add(count),
                None => rows.push((&mode.name, phase, count)),
            }
        }
    }
    let row = |(name, phase, count): (&Name, Phase, u32)| json!({"name": name.as_ref(), "count": count, "phase": phase.to_string()});
    let unknown = |(name, count): &(Name, u32)| json!({"name": name.as_ref(), "count": count, "phase": null});
    rows.into_iter().map(row).chain(sheet.unresolved.iter().map(unknown)).collect()
}
