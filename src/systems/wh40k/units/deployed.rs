//! A named unit as it stands on the table: which of its models are left, and what they carry.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::order::Sorting;
use crate::systems::wh40k::{Effect, Model, Remaining, Switches, Unit, Weapon};
use crate::systems::{Name, UnitId};

/// A named unit as it takes part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deployed {
    /// A unit that was not named in a workbook has none.
    pub id: Option<UnitId>,
    pub unit: Arc<Unit>,
    pub count: u32,
    pub remaining: Option<Remaining>,
    pub effects: Vec<Effect>,
    pub keywords: Vec<Name>,
    pub switches: Switches,
}

impl Deployed {
    pub fn new(unit: Arc<Unit>) -> Self {
        Self {
            id: None,
            unit,
            count: 1,
            remaining: None,
            effects: Vec::new(),
            keywords: Vec::new(),
            switches: Switches::default(),
        }
    }

    /// This many `copies` of the unit with what its side `grants` for good, in the order that the models die.
    pub(crate) fn at_full_strength<'a>(
        &'a self,
        copies: u32,
        grants: impl Iterator<Item = &'a Effect>,
    ) -> Vec<Model> {
        let mut models = self.unit.models.clone();
        let effects: Vec<_> = self.unit.effects.iter().chain(&self.effects).chain(grants).collect();
        for model in &mut models {
            model.count = model.count.saturating_mul(copies);
            model.keywords.extend_from_slice(&self.keywords);
            if self.unit.has_as_character(model) && !model.is_character() {
                model.keywords.push(Name::new("Character"));
            }
            model.refit(effects.iter().copied(), &self.unit);
        }
        models.order_by_key(Model::is_character);
        models
    }

    /// The models that are left of this many `copies`.
    pub(crate) fn survivors<'a>(
        &'a self,
        copies: u32,
        grants: impl Iterator<Item = &'a Effect>,
    ) -> Result<Vec<Model>> {
        let mut models = self.at_full_strength(copies, grants);
        match self.remaining {
            None => {}
            Some(Remaining::Models(left)) => leave_models(&mut models, left),
            Some(Remaining::Wounds(left)) => leave_wounds(&mut models, left, &self.unit.name)?,
        }
        Ok(models)
    }
}

/// The first models are the first to go, and the ones that a larger unit has more of.
fn leave_models(models: &mut [Model], mut left: u32) {
    for (index, model) in models.iter_mut().enumerate().rev() {
        model.count = if index == 0 { left } else { model.count.min(left) };
        left -= model.count;
    }
}

fn leave_wounds(models: &mut Vec<Model>, mut left: u32, name: &Name) -> Result<()> {
    let most = models.iter().map(Model::total_wounds).fold(0, i64::saturating_add);
    if i64::from(left) > most {
        return Err(Error::invalid(format!("`{name}` has {most} wounds, so it cannot have {left} left")));
    }
    for index in (0..models.len()).rev() {
        let model = &mut models[index];
        let each = model.wounds.unwrap_or(1).max(1);
        let whole = model.count.min(left / each);
        left -= whole * each;
        if std::mem::replace(&mut model.count, whole) > whole && left > 0 {
            let hurt = model.clone().count(1).wounds(std::mem::take(&mut left));
            models.insert(index, hurt);
        }
    }
    Ok(())
}

impl Unit {
    /// Those of its weapons whose number would change if it had this `count` of the `model`, as they would then be.
    pub(crate) fn weapons_with(&self, model: &Name, count: u32) -> Vec<Weapon> {
        let mut models = self.models.clone();
        models.iter_mut().filter(|it| it.name.as_ref() == Some(model)).for_each(|it| it.count = count);
        let changed = |old| Some(still_carried(old, self, &models).into_owned()).filter(|new| new != old);
        self.all_weapons().filter_map(changed).collect()
    }
}

/// As many of one of a unit's weapons as its `survivors` hold.
///
/// A weapon that most of its bearers carry comes and goes with them; a special one stays while any are left.
pub(crate) fn still_carried<'a>(weapon: &'a Weapon, unit: &Unit, survivors: &[Model]) -> Cow<'a, Weapon> {
    let bearers = |models: &[Model]| -> u64 {
        let bears = |model: &&Model| weapon.bearer.is_none() || model.name == weapon.bearer;
        models.iter().filter(bears).map(|model| u64::from(model.count)).sum()
    };
    let (full, left) = (bearers(&unit.models), bearers(survivors));
    if full == left || full == 0 {
        return Cow::Borrowed(weapon);
    }
    let count = u64::from(weapon.count);
    let count = match count.div_ceil(full) {
        each if 2 * count > full => (count + each * left).saturating_sub(each * full),
        _ => count.min(left),
    };
    Cow::Owned(weapon.clone().count(count.try_into().unwrap_or(u32::MAX)))
}
