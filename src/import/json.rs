//! An army as JSON.

use serde_json::{Value, json};

use super::army::{ImportedArmy, Member};
use super::convert::Notes;
use super::datasheet::{Datasheet, Models};
use super::remarks::push_new;
use super::store::{Gear, Stored};
use crate::notation::json::escaped;
use crate::systems::Name;
use crate::systems::wh40k::{Model, Phase};

pub(super) fn army(army: &ImportedArmy) -> String {
    let mut all_unresolved = Vec::new();
    for name in army.members.iter().flat_map(|member| unresolved(&member.sheet)) {
        push_new(&mut all_unresolved, name.to_string());
    }
    let sources =
        army.sources.iter().map(|it| json!({"name": it.name, "date": it.date, "credit": it.credit}));
    let stratagems =
        army.stratagems.iter().map(|it| json!({"name": it.ability.name, "cp": it.command_points}));
    let json = json!({
        "name": army.name.as_ref(),
        "edition": army.edition.number(),
        "points": army.points,
        "abilities": abilities(&army.notes, None),
        "units": army.members.iter().map(|member| unit(member, &army.members)).collect::<Vec<_>>(),
        "unresolved": all_unresolved,
        "stratagems": stratagems.collect::<Vec<_>>(),
        "sources": sources.collect::<Vec<_>>(),
    });
    escaped(&format!("{json:#}\n"))
}

/// The names that have no stats: a unit's own, or else those of its wargear.
fn unresolved(sheet: &Datasheet) -> Vec<&Name> {
    if sheet.is_empty() { vec![&sheet.name] } else { sheet.unresolved.iter().map(|(name, _)| name).collect() }
}

fn unit(Member { sheet, unit, notes }: &Member, members: &[Member]) -> Value {
    // A unit with no stats joins none in the odds, but it does in the list.
    let leads = unit.leads.as_ref().or(sheet.leads.map(|led| &members[led].unit.name));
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
        "abilities": abilities(notes, Some(sheet)),
        "not_applied": unit.unapplied.iter().map(ToString::to_string).collect::<Vec<_>>(),
    "out_of_date": unit.out_of_date,
        "options": sheet.stored.as_ref().and_then(options),
    })
}

/// The rules of an army itself have no `sheet`.
fn abilities(notes: &Notes, sheet: Option<&Datasheet>) -> Vec<Value> {
    let mut rows = Vec::new();
    for outcome in &notes.outcomes {
        let ability = outcome.reading();
        let mut bearers = Vec::new();
        if let Some(sheet) = sheet {
            for group in &sheet.models {
                if group.abilities.iter().any(|&index| sheet.abilities[index] == outcome.source) {
                    push_new(&mut bearers, group.name.to_string());
                }
            }
        }
        rows.push(json!({
            "name": ability.name,
            "text": ability.text,
            "status": ability.status,
            "effects": ability.effects,
            "left_out": ability.left_out,
            "note": ability.note,
            "bearers": bearers,
        }));
    }
    rows
}

/// `None` if its source does not say what may be swapped.
fn options(stored: &Stored) -> Option<Vec<Value>> {
    let names = |gear: &[Gear]| {
        let name = |gear: &Gear| match *gear {
            Gear::Weapon(index) => stored.weapons[index].name.clone(),
            Gear::Ability(index) => stored.abilities[index].name.clone(),
        };
        gear.iter().map(name).collect::<Vec<_>>()
    };
    let rows = stored.wargear.as_ref()?.options.iter().map(|option| {
        json!({
            "models": option.models.iter().map(|&model| &stored.models[model].name).collect::<Vec<_>>(),
            "replaces": names(&option.replaces),
            "choices": option.choices.iter().map(|choice| names(choice)).collect::<Vec<_>>(),
            "points": option.points,
        })
    });
    Some(rows.collect())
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
        "move": model.movement,
        "objective_control": model.objective_control,
        "leadership": model.leadership,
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
        "move": null,
        "objective_control": null,
        "leadership": null,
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
