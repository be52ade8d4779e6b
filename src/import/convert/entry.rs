//! One datasheet as a unit.

use std::cmp::Reverse;

use super::notes::Notes;
use super::{protection, weapons};
use crate::import::datasheet::Datasheet;
use crate::notation::wh40k::stat_line;
use crate::systems::Name;
use crate::systems::wh40k::{Model, Unit};

/// A unit, with what is said of it beside that.
pub(super) struct Entry<'a> {
    pub sheet: &'a Datasheet,
    pub unit: Unit,
    pub notes: Notes,
}

impl<'a> Entry<'a> {
    /// No other unit of its army has this `name`.
    pub fn new(sheet: &'a Datasheet, name: Name, leads: Option<Name>) -> Self {
        let mut notes = Notes::new(&sheet.remarks);
        let points = sheet.points.try_into().ok().filter(|&points| points > 0);
        let mut unit = Unit { name, points, leads, ..Unit::new("") };
        let models = protection::protected_models(sheet, &mut notes);
        unit.models = models.iter().flatten().cloned().collect();
        if unit.pool_stealth().is_err() {
            notes.remarks.not_applied("Stealth (not on every model)");
        }
        unit.models = in_order_of_loss(merged(unit.models));
        unit.weapons = weapons::choices(sheet, &models, &mut notes.remarks);
        Self { sheet, unit, notes }
    }
}

/// Models that differ only in their weapons share a line.
fn merged(models: Vec<Model>) -> Vec<Model> {
    let mut lines: Vec<Model> = Vec::new();
    for model in models {
        match lines.iter_mut().find(|line| **line == model.clone().count(line.count)) {
            Some(line) => line.count += model.count,
            None => lines.push(model),
        }
    }
    lines
}

/// Lists put the sergeant first, but a player loses the most numerous first, then those with fewest wounds.
fn in_order_of_loss(mut models: Vec<Model>) -> Vec<Model> {
    let counts: Vec<_> = models.iter().map(|model| (stat_line(model), model.count)).collect();
    models.sort_by_cached_key(|model| {
        // Models that differ only in name are as numerous as all of them together.
        let stats = stat_line(model);
        let alike: u32 = counts.iter().filter(|(other, _)| *other == stats).map(|(_, count)| count).sum();
        (Reverse(alike), model.wounds, stats, Reverse(model.count))
    });
    models
}
