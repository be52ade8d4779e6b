//! One datasheet as a unit.

use std::cmp::Reverse;

use super::abilities::{self, Army};
use super::notes::Notes;
use super::outcome::Outcome;
use super::{picks, weapons};
use crate::import::datasheet::{Datasheet, Models, Profile};
use crate::import::remarks::Remarks;
use crate::notation::english::wh40k::prose::says_which_toughness;
use crate::notation::wh40k::stat_line;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Model, Rule, Unit};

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
        let mut groups = sheet.models.clone();
        let of_unit = abilities::Unit { sheet, picks: &picks, leaders, army };
        let outcomes = abilities::of_unit(&of_unit, &mut groups, &mut notes.remarks);
        let apart = army.is_some() && has_models_to_tell_apart(&groups, &outcomes);
        let models: Vec<_> =
            groups.iter().cloned().map(|group| model(group, sheet, &mut notes.remarks)).collect();
        if army.is_some() {
            notes.record(outcomes)
        } else {
            notes.record_bare(outcomes)
        }
        unit.models = models.iter().flatten().cloned().collect();
        if unit.pool_stealth().is_err() {
            notes.remarks.not_applied("Stealth (not on every model)");
        }
        unit.models = in_order_of_loss(merged(unit.models));
        unit.weapons = weapons::choices(sheet, &groups, &models, &picks, apart, &mut notes.remarks);
        if unit.has_tougher_character() {
            match sheet.abilities.iter().find(|it| !it.is_rule() && says_which_toughness(&it.text)) {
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

/// Whether an effect on attacks may be on only some of the `groups`: one of their own, or one from others that names a keyword.
fn has_models_to_tell_apart(groups: &[Models], outcomes: &[Outcome]) -> bool {
    let mut effects = outcomes.iter().flat_map(|outcome| &outcome.lines).flat_map(Ability::effects);
    groups.windows(2).any(|pair| pair[0].keywords != pair[1].keywords)
        || effects.any(|effect| effect.is_on_some_models() && !effect.rule.is_defence())
}

/// `None` if the group has no profile.
fn model(group: Models, sheet: &Datasheet, remarks: &mut Remarks) -> Option<Model> {
    let Profile { stats, starred_save } = group.profile?;
    if let Some(save) = starred_save {
        remarks.warn(format!("the invulnerable save `{save}` has a condition, so it is not applied"));
        remarks.not_applied(&format!("invulnerable save {save}"));
    }
    let keywords = [sheet.keywords.clone(), group.keywords].concat();
    Some(Model { name: Some(group.name), count: group.count, keywords, ..stats })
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
    models.order_by_key(|model| {
        // Models that differ only in name are as numerous as all of them together.
        let stats = stat_line(model);
        let alike: u32 = counts.iter().filter(|(other, _)| *other == stats).map(|(_, count)| count).sum();
        (Reverse(alike), model.wounds, stats, Reverse(model.count))
    });
    models
}
