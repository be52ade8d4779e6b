//! A player's changes to a unit that is defined elsewhere.

use crate::systems::Name;
use crate::systems::wh40k::{Choice, Model, Unit, Weapon};

impl Unit {
    /// Takes out every weapon, model and ability of this name, and says whether there was one.
    pub(crate) fn remove(&mut self, name: &Name) -> bool {
        let size = |unit: &Self| unit.models.len() + unit.all_weapons().count();
        let before = size(self);
        self.models.retain(|model| model.name.as_ref() != Some(name));
        self.remove_weapons(|weapon| {
            weapon.bearer.as_ref() == Some(name)
                || weapon.name.as_ref().is_some_and(|own| own == name || own.stem() == Some(name.key()))
        });
        self.remove_ability(name) || size(self) < before
    }

    /// Those that are only listed as not modelled go too.
    pub(crate) fn remove_ability(&mut self, name: &Name) -> bool {
        let before = self.abilities.len() + self.unapplied.len();
        self.abilities.retain(|ability| ability.name != *name);
        self.unapplied.retain(|omission| !omission.is_called(name));
        self.abilities.len() + self.unapplied.len() < before
    }

    /// What [`remove`](Self::remove) can take.
    pub(crate) fn removable(&self) -> Vec<Name> {
        let mut names: Vec<_> = self.models.iter().filter_map(|model| model.name.clone()).collect();
        names.extend(self.all_weapons().filter_map(|weapon| weapon.name.clone()));
        names.extend(self.abilities.iter().map(|ability| ability.name.clone()));
        names.extend(self.unapplied.iter().map(|omission| omission.name().clone()));
        names
    }

    /// Each line of `changes` replaces its namesake, or else is added.
    pub(crate) fn amend(&mut self, changes: Self) {
        for ability in &changes.abilities {
            self.remove_ability(&ability.name);
        }
        let models = changes.models.iter().map(|model| &model.name);
        for name in models.chain(changes.all_weapons().map(|weapon| &weapon.name)).flatten() {
            self.unapplied.retain(|omission| omission.is_of_a_rule() || omission.name() != name);
        }
        self.abilities.extend(changes.abilities);
        changes.models.into_iter().for_each(|model| self.put_model(model));
        changes.weapons.into_iter().for_each(|choice| self.put_weapons(choice));
        self.points = changes.points.or(self.points);
        self.remaining = changes.remaining.or(self.remaining);
        self.leads = changes.leads.or(self.leads.take());
        self.also_called.extend(changes.also_called);
        self.effects.extend(changes.effects);
        self.grants.extend(changes.grants);
        self.unapplied.extend(changes.unapplied);
    }

    /// A line that gives no keywords, M, OC or Ld keeps the old ones.
    fn put_model(&mut self, mut model: Model) {
        let is_namesake = |old: &Model| old.name.is_some() && old.name == model.name;
        let Some(place) = self.models.iter().position(is_namesake) else { return self.models.push(model) };
        let old: Vec<_> = self.models.extract_if(.., |old| is_namesake(old)).collect();
        if model.keywords.is_empty() {
            model.keywords.clone_from(&old[0].keywords);
        }
        model.movement = model.movement.or(old[0].movement);
        model.objective_control = model.objective_control.or(old[0].objective_control);
        model.leadership = model.leadership.or(old[0].leadership);
        self.models.insert(place, model);
    }

    /// One weapon takes the place of its namesake, among the same alternatives. Where several lines have
    /// that weapon, each keeps its count. If a bearer is named who has it, the others' are left alone.
    fn put_weapons(&mut self, choice: Choice) {
        let new: Vec<_> = choice.0.iter().flatten().collect();
        let has_name_of =
            |old: &Weapon, new: &Weapon| old.name.is_some() && old.name == new.name && old.phase == new.phase;
        let is_carried = |new: &Weapon| {
            new.bearer.is_some()
                && self.all_weapons().any(|old| has_name_of(old, new) && old.bearer == new.bearer)
        };
        let wanted: Vec<_> = new.iter().map(|new| (new, is_carried(new))).collect();
        let is_namesake = |old: &Weapon| {
            let mut namesakes = wanted.iter().filter(|(new, _)| has_name_of(old, new));
            namesakes.any(|(new, is_carried)| !is_carried || old.bearer == new.bearer)
        };
        let has_namesake = |old: &Choice| old.0.iter().flatten().any(is_namesake);
        let Some(place) = self.weapons.iter().position(has_namesake) else {
            return self.weapons.push(choice);
        };
        if let [new] = new[..] {
            let is_on_one_line = self.weapons.iter().filter(|old| has_namesake(old)).count() == 1;
            let weapons = self.weapons.iter_mut().flat_map(|old| old.0.iter_mut().flatten());
            for old in weapons.filter(|old| is_namesake(old)) {
                let count = if is_on_one_line { new.count } else { old.count };
                *old = Weapon { count, bearer: new.bearer.clone().or(old.bearer.take()), ..new.clone() };
            }
        } else {
            self.remove_weapons(is_namesake);
            self.weapons.insert(place.min(self.weapons.len()), choice);
        }
    }

    fn remove_weapons(&mut self, goes: impl Fn(&Weapon) -> bool) {
        for Choice(sets) in &mut self.weapons {
            sets.iter_mut().for_each(|set| set.retain(|weapon| !goes(weapon)));
            sets.retain(|set| !set.is_empty());
        }
        self.weapons.retain(|choice| !choice.0.is_empty());
    }
}
