//! What is true of an attack, apart from the table: all that a condition can ask about.

use std::cmp::Ordering;

use crate::systems::wh40k::units::size::Size;
use crate::systems::wh40k::{Critical, Depletion, Deployed, Effect, Model, Side, Target, Weapon, Whose};

#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub weapon: &'a Weapon,
    pub bearer: Bearer<'a>,
    pub target: &'a Target,
    /// How Strength compares with Toughness, once they have met.
    pub strength: Option<Ordering>,
    /// The rolls that were critical, once they are made.
    pub criticals: &'a [Critical],
}

/// Who makes an attack. Few conditions ask, so nothing is worked out until one does.
#[derive(Clone, Copy)]
pub(crate) struct Bearer<'a> {
    pub side: &'a Side,
    /// `None` for what belongs to the whole side.
    pub unit: Option<&'a Deployed>,
}

impl Facts<'_> {
    pub fn depletion(&self, whose: Whose) -> Depletion {
        match whose {
            Whose::Target => self.target.depletion,
            Whose::Own => {
                let side = self.bearer.side;
                let start: Vec<_> =
                    side.units().flat_map(|part| part.at_full_strength(1, side.fixed_grants())).collect();
                Size::of(&Bearer { side, unit: None }.models()).depletion(Size::of(&start))
            }
        }
    }

    /// The models that an `effect` counts.
    pub fn models(&self, whose: Whose, effect: &Effect) -> i64 {
        match whose {
            Whose::Target => self.target.models_left,
            // Mortal wounds come from their own models, and a modifier counts the whole unit.
            Whose::Own if self.weapon.characteristics().is_none() => self.bearer.models_with(effect),
            Whose::Own => Size::of(&Bearer { unit: None, ..self.bearer }.models()).models,
        }
    }

    /// Whether the attack is made by models that an `effect` is on. `None` if the weapon's line does not tell.
    pub fn is_made_with(&self, effect: &Effect) -> Option<bool> {
        if effect.rule.is_dealt_by_the_unit() {
            return Some(self.bearer.models_with(effect) > 0);
        }
        let Some(Deployed { unit, .. }) = self.bearer.unit else { return Some(false) };
        let may_carry = |model: &&Model| self.weapon.bearer.is_none() || model.name == self.weapon.bearer;
        let mut each = unit.models.iter().filter(may_carry).map(|model| effect.is_on(model, unit));
        let first = each.next().unwrap_or(false);
        each.all(|next| next == first).then_some(first)
    }
}

impl Bearer<'_> {
    fn parts(&self) -> impl Iterator<Item = &Deployed> {
        self.side.units().filter(|part| self.unit.is_none_or(|own| std::ptr::eq(own, *part)))
    }

    /// The models that are left. A unit that cannot be as it is written is refused before it attacks.
    fn models(&self) -> Vec<Model> {
        self.parts().flat_map(|part| part.survivors(1, self.side.fixed_grants())).flatten().collect()
    }

    /// How many of those an `effect` is on.
    fn models_with(&self, effect: &Effect) -> i64 {
        let mut count = 0;
        for part in self.parts() {
            let models = Bearer { side: self.side, unit: Some(part) }.models();
            count += Size::of(models.iter().filter(|model| effect.is_on(model, &part.unit))).models;
        }
        count
    }

    /// `None` if it has no Wounds, as a weapon that is written out has none.
    pub fn wounds_left(&self) -> Option<i64> {
        Some(Size::of(&self.models()).wounds).filter(|&wounds| wounds > 0)
    }

    pub fn is_monster_or_vehicle(&self) -> bool {
        self.models().iter().any(|model| model.count > 0 && model.is_monster_or_vehicle())
    }
}
