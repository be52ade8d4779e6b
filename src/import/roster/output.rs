//! A roster as `.odds` text, and as JSON.

use serde_json::json;

use super::Roster;
use super::abilities::Unapplied;
use super::unit::Entry;
use crate::notation::{joined, quote};

impl Roster {
    pub fn text(&self) -> String {
        let heading = format!(
            "edition {}\n\narmy {}  # {} pts\n",
            self.edition.number(),
            quote(&self.name),
            self.points
        );
        let (left_out, units): (Vec<_>, Vec<_>) = self.entries.iter().partition(|entry| entry.is_empty());
        let left_out: String = left_out
            .iter()
            .map(|entry| format!("  # not applied: {} (left out)\n", entry.unit.name))
            .collect();
        let units: String =
            units.iter().map(|entry| format!("\n{}{}", entry.unit, comments(&entry.unapplied))).collect();
        heading + &comments(&self.unapplied) + &left_out + &units
    }

    pub fn json(&self) -> String {
        let units: Vec<_> = self.entries.iter().map(unit_json).collect();
        format!(
            "{:#}\n",
            json!({"name": self.name.as_ref(), "edition": self.edition.number(), "points": self.points, "units": units})
        )
    }
}

fn comments(unapplied: &Unapplied) -> String {
    let mattering: String =
        unapplied.mattering.iter().map(|name| format!("  # not applied: {name}\n")).collect();
    if unapplied.others.is_empty() {
        mattering
    } else {
        format!("{mattering}  # no effect on these odds: {}\n", joined(&unapplied.others, "; "))
    }
}

fn unit_json(entry: &Entry) -> serde_json::Value {
    let unit = &entry.unit;
    let models = unit.models.iter().map(|model| {
        json!({
            "name": model.name.as_ref().map(ToString::to_string),
            "count": model.count,
            "toughness": model.toughness,
            "save": model.save,
            "wounds": model.wounds,
            "invulnerable": model.invulnerable,
            "feel_no_pain": model.feel_no_pain,
        })
    });
    let weapons = entry.weapons.iter().map(
        |(name, phase, count)| json!({"name": name.as_ref(), "count": count, "phase": phase.to_string()}),
    );
    json!({
        "name": unit.name.as_ref(),
        "points": entry.points,
        "leads": unit.leads.as_ref().map(ToString::to_string),
        "models": models.collect::<Vec<_>>(),
        "weapons": weapons.collect::<Vec<_>>(),
        "not_applied": entry.unapplied.mattering.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}
