//! One datasheet as a unit.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::abilities::{self, Army};
use super::notes::Notes;
use super::protection::Taken;
use super::{picks, protection, weapons};
use crate::import::datasheet::{Ability, Datasheet};
use crate::notation::pattern;
use crate::notation::wh40k::stat_line;
use crate::systems::Name;
use crate::systems::wh40k::{Model, Rule, Unit};

/// A unit, with what is said of it beside that.
pub(super) struct Entry {
    pub unit: Unit,
    pub notes: Notes,
}

impl Entry {
    /// No other unit of its army has this `name`. With no `army`, it has its bare profiles.
    pub fn new(
        sheet: &Datasheet,
        name: Name,
        leads: Option<Name>,
        leaders: &[&Datasheet],
        army: Option<&Army>,
    ) -> Self {
        let mut notes = Notes::new(&sheet.remarks);
        let points = sheet.points.try_into().ok().filter(|&points| points > 0);
        let mut unit = Unit { name, points, leads, ..Unit::new("") };
        unit.also_called.extend(sheet.custom_name.clone().filter(|custom| *custom != unit.name));
        let picks = picks::of(sheet);
        let leaders = if army.is_some() { leaders } else { &[] };
        let (mut models, taken) = protection::protected_models(sheet, &picks, leaders, &mut notes);
        if let Some(army) = army {
            notes.record(abilities::of_unit(sheet, &taken, &mut models, army));
        } else {
            let passed = sheet.abilities.iter().zip(taken).filter(|(_, taken)| *taken == Taken::No);
            passed.for_each(|(ability, _)| notes.pass_over(ability));
        }
        unit.models = models.iter().flatten().cloned().collect();
        if unit.pool_stealth().is_err() {
            notes.remarks.not_applied("Stealth (not on every model)");
        }
        unit.models = in_order_of_loss(merged(unit.models));
        unit.weapons = weapons::choices(sheet, &models, &picks, &mut notes.remarks);
        if unit.has_tougher_character() {
            match sheet.abilities.iter().find(|ability| says_which_toughness(ability)) {
                Some(ability) => notes.remarks.warn(format!(
                    "`{}` may say which Toughness to use; that of the models who are not Characters is taken",
                    ability.name
                )),
                None => unit.effects.push(Rule::HighestToughness.into()),
            }
        }
        Self { unit, notes }
    }
}

fn says_which_toughness(ability: &Ability) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"\b(use|uses|using) [^.]{0,60}\btoughness|\b(has|have) a toughness characteristic of")
    });
    !ability.is_rule() && WORDS.is_match(&ability.words())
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
