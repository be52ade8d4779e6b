//! Which of a card's lines of stats each kind of model has, and who has its invulnerable save.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::file::{Card, Invulnerable};
use super::text::find_name;
use crate::error::Limits;
use crate::import::columns;
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{Stored, StoredModel};
use crate::notation::pattern;
use crate::systems::fold;
use crate::systems::wh40k::{Effect, Model, Omission, Phase, RollNeeded, Rule};

/// A model for each of the `names`, with its stats and no wargear. A guess gets a note on the `unit`.
pub(super) fn models(card: &Card, names: &[String], limits: &Limits, unit: &mut Stored) -> Vec<StoredModel> {
    let found: Vec<_> =
        names.iter().map(|name| find_name(name, card.stats.iter().map(|it| &*it.name))).collect();
    let mut models = Vec::new();
    for (kind, name) in names.iter().enumerate() {
        let stats = &card.stats[found[kind].unwrap_or_else(|| likeliest(kind, &found, card.stats.len()))];
        if found[kind].is_none()
            && card.stats.iter().any(|it| (&*it.t, &*it.sv, &*it.w) != (&*stats.t, &*stats.sv, &*stats.w))
        {
            unit.notes.push(format!(
                "`{name}` has no profile of its own, so it takes that of `{}`",
                stats.name.plain()
            ));
        }
        let columns = [&stats.m, &stats.t, &stats.sv, &stats.w, &stats.ld, &stats.oc, ""];
        let mut model = StoredModel { name: name.into(), ..StoredModel::default() };
        match columns::model(&name_or(name, "Model"), columns, limits, &mut Remarks::default()) {
            Some(mut profile) => {
                if add_save(&mut profile.stats, &card.abilities.invul, kind, names).is_none() {
                    model.starred_save = Some(format!("{}*", card.abilities.invul.value.plain()));
                }
                model.profile = Some(profile.stats.to_string());
            }
            None => push_new(&mut unit.unapplied, Omission::LeftOut(name_or(name, "Model")).to_string()),
        }
        models.push(model);
    }
    models
}

/// A line that several kinds share stands where the first of them does, and is named after the last.
fn likeliest(kind: usize, found: &[Option<usize>], lines: usize) -> usize {
    if kind == 0 { 0 } else { found[kind..].iter().find_map(|line| *line).unwrap_or(lines - 1) }
}

/// Gives a model of this `kind` what the card's save and its footnote say. `None` if that is not understood.
fn add_save(model: &mut Model, save: &Invulnerable, kind: usize, names: &[String]) -> Option<()> {
    static PHASE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(?:this model has an? )?(?:(\d\+) )?(?:invulnerable save )?against (melee|ranged) attacks(?: only)?$",
        )
    });
    static MODELS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^excluding (.+)$|^(.+) only$"));
    let roll = |text: &str| {
        RollNeeded::new(text.trim_end_matches('+').parse::<u8>().ok()?).ok().map(RollNeeded::get)
    };
    let (value, footnote) = (save.value.plain(), fold(&save.info.plain()));
    let footnote = footnote.trim_end_matches('.');
    let usual = if value.is_empty() || value == "-" { None } else { Some(roll(&value)?) };
    model.invulnerable = if let Some(found) = PHASE.captures(footnote) {
        let limited = found.get(1).map_or(usual, |own| roll(own.as_str()))?;
        let phase = if &found[2] == "melee" { Phase::Melee } else { Phase::Shooting };
        model.effects.push(Effect::from(Rule::Invulnerable(limited)).during(phase));
        usual.filter(|&usual| usual != limited)
    } else if let Some(found) = MODELS.captures(footnote) {
        let is_named =
            find_name(found.get(1).or(found.get(2))?.as_str(), names.iter().map(String::as_str))? == kind;
        usual.filter(|_| is_named == found.get(2).is_some())
    } else if footnote.is_empty() || footnote.starts_with("see ") {
        // The ability that it points to is read, or listed as not modelled, like any other.
        usual
    } else {
        return None;
    };
    Some(())
}
