//! Which source's word on a rule is taken, and a unit's abilities from several sources.

use super::Record;
use super::stats::counterparts;
use crate::import::datasheet::Origin;
use crate::import::readings::Digest;
use crate::import::store::key::words;
use crate::import::store::{Gear, Stored, StoredAbility};

/// What all the names of one rule have in common. Sources add and drop `The`, and tags such as `(Aura)`.
pub(crate) fn rule_key(name: &str) -> String {
    let untagged = name.split('(').next().filter(|it| !it.trim().is_empty()).unwrap_or(name);
    match &words(untagged)[..] {
        [first, rest @ ..] if first == "the" && !rest.is_empty() => rest.concat(),
        all => all.concat(),
    }
}

/// The place of the best among the records of one rule, which are newest first. A text beats a tree. Our
/// reading of a newer wording beats the text of an older one.
pub(super) fn best(records: &[&StoredAbility]) -> usize {
    let with_text = records.iter().position(|it| !it.text.trim().is_empty());
    let is_reworded = |it: &StoredAbility| {
        it.reading().is_some() && with_text.is_none_or(|at| it.digest != Some(Digest::of(&records[at].text)))
    };
    let read = records[..with_text.unwrap_or(records.len())].iter().position(|it| is_reworded(it));
    // A card names a core rule and says no more, as its name is all that is read.
    let with_lines = || records.iter().position(|it| it.lines.is_some() || it.origin == Origin::CoreRule);
    read.or(with_text).or_else(with_lines).unwrap_or(0)
}

/// Gives the `unit` the abilities of the newest record that has any, and the wargear of them all. It returns
/// the places of the records whose words it took.
pub(super) fn combine(unit: &mut Stored, frame: usize, records: &[Record<Stored>]) -> Vec<usize> {
    let has_own = |it: &&Record<Stored>| it.value.abilities.iter().any(|ability| !ability.is_optional());
    let newest = records.iter().find(has_own).unwrap_or(&records[0]);
    let namesake = |of: &Stored, name: &str| {
        let (exact, wanted) = (of.abilities.iter().position(|it| it.name == name), rule_key(name));
        exact.or_else(|| of.abilities.iter().position(|it| rule_key(&it.name) == wanted))
    };
    for index in (0..unit.abilities.len()).rev() {
        let ability = &unit.abilities[index];
        if !ability.is_optional() && namesake(&newest.value, &ability.name).is_none() {
            unit.remove_ability(index);
        }
    }
    let of_frame = unit.abilities.len();
    for record in records {
        // An enhancement is its list's choice, and is kept with the faction.
        let is_wanted = |it: &&StoredAbility| {
            it.origin == Origin::Wargear || (!it.is_optional() && record.place == newest.place)
        };
        for ability in record.value.abilities.iter().filter(is_wanted) {
            if namesake(unit, &ability.name).is_none() {
                unit.abilities.push(ability.clone());
            }
        }
    }

    let mut places = Vec::new();
    for index in 0..unit.abilities.len() {
        let own = unit.abilities[index].clone();
        let all: Vec<_> =
            records.iter().filter_map(|it| Some((it, namesake(&it.value, &own.name)?))).collect();
        let (record, at) =
            all[best(&all.iter().map(|(it, at)| &it.value.abilities[*at]).collect::<Vec<_>>())];
        let taken = &record.value.abilities[at];
        if !taken.is_optional() && taken.origin != Origin::CoreRule {
            places.push(record.place);
        }
        if record.place == frame && index < of_frame {
            continue;
        }
        // The data set has as wargear some abilities that the unit always has.
        let is_always_had = record.place == newest.place && record.about.is_whole() && !taken.is_optional();
        let is_wargear = own.is_optional() && !is_always_had;
        let origin = if is_wargear { own.origin.clone() } else { taken.origin.clone() };
        unit.abilities[index] = StoredAbility { origin, is_beside_stats: true, ..taken.clone() };
        // The frame says who has which wargear by default, and a roster only what was picked.
        if is_wargear && (index < of_frame || !record.about.is_whole()) {
            continue;
        }
        for model in &mut unit.models {
            let theirs = counterparts(model, &record.value);
            let theirs = if theirs.is_empty() { record.value.models.iter().collect() } else { theirs };
            model.abilities.retain(|&it| it != index);
            if theirs.iter().all(|it| it.abilities.contains(&at)) {
                model.abilities.push(index);
                model.abilities.sort_unstable();
            }
        }
    }
    places
}

impl Stored {
    /// Takes out one ability, and renumbers those after it.
    pub fn remove_ability(&mut self, removed: usize) {
        self.abilities.remove(removed);
        let stays = |index: &mut usize| {
            let stays = *index != removed;
            *index -= usize::from(*index > removed);
            stays
        };
        let gear_stays = |gear: &mut Gear| if let Gear::Ability(index) = gear { stays(index) } else { true };
        for model in &mut self.models {
            model.abilities.retain_mut(stays);
        }
        let Some(rules) = &mut self.wargear else { return };
        for option in &mut rules.options {
            option.replaces.retain_mut(gear_stays);
            option.choices.iter_mut().for_each(|choice| choice.retain_mut(gear_stays));
        }
        rules.variants.iter_mut().for_each(|variant| variant.gear.retain_mut(gear_stays));
        rules.limits.iter_mut().for_each(|limit| limit.gear.retain_mut(gear_stays));
        rules.prices.retain_mut(|(gear, _)| gear_stays(gear));
    }
}
