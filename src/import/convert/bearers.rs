//! Keeps what only some of a unit's models bear from reaching the rest.

use super::outcome::Outcome;
use super::protection::give;
use crate::import::datasheet::{Ability, Datasheet, Models, Origin};
use crate::import::remarks::push_new;
use crate::notation::wh40k::is_common_keyword;
use crate::systems::Name;
use crate::systems::wh40k::{
    self, Condition, Effect, Model, Reach, Rule, SomeModels, Start, Unit, has_keyword,
};

/// The indices of the groups that bear an ability, under any of its copies. There are none if that is not known.
pub(super) fn of(ability: &Ability, lines: &[wh40k::Ability], sheet: &Datasheet) -> Vec<usize> {
    let bears_it =
        |group: &Models| group.abilities.iter().any(|&index| sheet.abilities[index].is_copy_of(ability));
    let bearers: Vec<_> = (0..sheet.models.len()).filter(|&index| bears_it(&sheet.models[index])).collect();
    let the_bearer = SomeModels::Bearer(None);
    let mut models = lines.iter().flat_map(wh40k::Ability::effects).flat_map(Effect::models);
    let is_for_one = ability.origin == Origin::Enhancement || models.any(|models| *models == the_bearer);
    // What is for one model, and is listed for all or for none, is its Character's.
    if is_for_one && (bearers.is_empty() || bearers.len() == sheet.models.len()) {
        return among(&the_bearer, sheet, &sheet.models);
    }
    bearers
}

/// The `groups` of a sheet, with no more than their names, numbers and keywords.
fn outline(sheet: &Datasheet, groups: &[Models]) -> Unit {
    let model = |group: &Models| Model {
        name: Some(group.name.clone()),
        keywords: [&sheet.keywords[..], &group.keywords].concat(),
        ..Model::new(1, 7).count(group.count)
    };
    Unit { models: groups.iter().map(model).collect(), ..Unit::new("") }
}

/// The indices of the `groups` that are some `models`.
pub(super) fn among(models: &SomeModels, sheet: &Datasheet, groups: &[Models]) -> Vec<usize> {
    let unit = outline(sheet, groups);
    (0..groups.len()).filter(|&index| models.include(&unit.models[index], &unit)).collect()
}

/// Takes out what names a model that the unit does not have, since that may go by another name.
/// Those who join the unit may have any of the army's `keywords`.
pub(super) fn leave_out_unknown(outcome: &mut Outcome, sheet: &Datasheet, keywords: &[Name]) {
    let unit = outline(sheet, &sheet.models);
    keep_effects(outcome, |effect, reach, _| {
        let is_known = |models: &SomeModels| {
            let is_keyword = |word: &Name| is_common_keyword(word.key()) || has_keyword(keywords, word.key());
            let may_join = |word| matches!(models, SomeModels::With(_)) && is_keyword(word);
            !matches!(reach, Reach::Own | Reach::Unit) || models.unknown_to(&unit).into_iter().all(may_join)
        };
        if effect.models().all(is_known) { Fate::Stays } else { Fate::LeftOut }
    });
}

/// Says in the lines which models bear them. `groups` are the sheet's, as its abilities change them.
pub(super) fn confine(outcome: &mut Outcome, sheet: &Datasheet, groups: &mut [Models]) {
    let (bearers, ability) = (of(&outcome.source, &outcome.lines, sheet), outcome.source.name.clone());
    let source = outcome.source.clone();
    let is_one_model = outline(sheet, groups).model_count() <= 1;
    let is_borne_by_all = is_one_model || bearers.len() == groups.len();
    keep_effects(outcome, |effect, reach, is_always_on| {
        let (the_bearer, the_others) =
            (Condition::On(SomeModels::Bearer(None)), Condition::On(SomeModels::Others(None)));
        if let Some(others) = effect.conditions.iter_mut().find(|it| **it == the_others) {
            if !is_one_model && (is_borne_by_all || bearers.is_empty()) {
                return Fate::LeftOut;
            } else if bearers != among(&SomeModels::Bearer(None), sheet, groups) && !is_one_model {
                *others = Condition::On(SomeModels::Named {
                    names: names(&bearers, &ability, sheet, groups),
                    negated: true,
                });
            }
        }
        if *reach != Reach::Own {
            return Fate::Stays;
        }
        effect.conditions.retain(|condition| *condition != the_bearer);
        if is_always_on && effect.conditions.is_empty() {
            add_further_copies(effect, &source, sheet, groups);
        }
        if is_borne_by_all || effect.is_on_some_models() {
            Fate::Stays
        } else if bearers.is_empty() || !may_be_one_models(effect) {
            Fate::LeftOut
        } else if is_always_on && fits_a_model(effect) {
            give(effect, &bearers, groups);
            Fate::InProfiles
        } else {
            let names = names(&bearers, &ability, sheet, groups);
            effect.conditions.push(Condition::On(SomeModels::Named { names, negated: false }));
            Fate::Stays
        }
    });
}

/// Each copy of some wargear adds its wounds, as two shield drones do. The `effect` itself is the first copy's.
fn add_further_copies(effect: &Effect, ability: &Ability, sheet: &Datasheet, groups: &mut [Models]) {
    let (Rule::Wounds(more), Origin::Wargear, false) =
        (&effect.rule, &ability.origin, ability.may_be_in_stats)
    else {
        return;
    };
    for group in groups {
        let copies =
            group.abilities.iter().filter(|&&index| sheet.abilities[index] == *ability).count() as u32;
        if let Some(wounds) = group.profile.as_mut().and_then(|profile| profile.stats.wounds.as_mut()) {
            *wounds = wounds.saturating_add(more.saturating_mul(copies.saturating_sub(1)));
        }
    }
}

/// The names of the `bearers` alone. One that other models answer to gains the name of the `ability`.
fn names(bearers: &[usize], ability: &Name, sheet: &Datasheet, groups: &mut [Models]) -> Vec<Name> {
    let mut names = Vec::new();
    for &bearer in bearers {
        let name = groups[bearer].name.clone();
        let namesakes =
            among(&SomeModels::Named { names: vec![name.clone()], negated: false }, sheet, groups);
        if namesakes.iter().any(|index| !bearers.contains(index)) {
            for index in namesakes.into_iter().filter(|index| bearers.contains(index)) {
                groups[index].name = Name::new(&format!("{} with {ability}", groups[index].name));
            }
        }
        push_new(&mut names, groups[bearer].name.clone());
    }
    names
}

/// A defence such as Stealth covers a whole unit or none of it.
fn may_be_one_models(effect: &Effect) -> bool {
    !effect.rule.is_defence() || effect.rule.belongs_to_model() || effect.is_in_profile()
}

fn fits_a_model(effect: &Effect) -> bool {
    let has_switch = effect.conditions.iter().any(|condition| condition.switch().is_some());
    effect.rule.is_defence() && !has_switch
}

/// What becomes of one effect of a line.
enum Fate {
    Stays,
    InProfiles,
    LeftOut,
}

/// `fate` may change each effect. It is told the effect's reach, and whether it is on with no switch and no choice.
fn keep_effects(outcome: &mut Outcome, mut fate: impl FnMut(&mut Effect, &Reach, bool) -> Fate) {
    for line in &mut outcome.lines {
        for clause in &mut line.clauses {
            let is_always_on = line.start == Start::On && clause.choices.len() == 1;
            for effects in &mut clause.choices {
                for mut effect in std::mem::take(effects) {
                    match fate(&mut effect, &clause.reach, is_always_on) {
                        Fate::Stays => effects.push(effect),
                        Fate::InProfiles => outcome.is_in_profiles = true,
                        Fate::LeftOut => {
                            outcome.left_out.push(format!("`{effect}`, which only some of the models have"))
                        }
                    }
                }
            }
            clause.choices.retain(|effects| !effects.is_empty());
        }
    }
    outcome.lines.retain(|line| line.clauses.is_empty() || line.effects().next().is_some());
}
