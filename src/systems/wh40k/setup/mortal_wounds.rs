//! Mortal wounds that an effect makes a unit deal, as lines before and after its weapons.

use std::borrow::Cow;

use super::attacker::Armed;
use super::batch::Field;
use crate::error::{Error, Result};
use crate::systems::wh40k::effects::facts::Bearer;
use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::{Effect, Part, Phase, Rule, Side, Weapon};

impl Side {
    /// Puts them around the `weapons` of one of its activations.
    pub(crate) fn add_mortal_wounds<'a>(
        &'a self,
        weapons: &mut Vec<Armed<'a>>,
        activation: u32,
        field: Field<'a>,
    ) {
        let of_side =
            self.grants().chain(field.effects).chain(&field.target.effects).map(|effect| (None, effect));
        let of_units = self.units().filter(|part| activation < part.count).flat_map(|part| {
            part.unit.effects.iter().chain(&part.effects).map(move |effect| (Some(part), effect))
        });
        let mut before = 0;
        for (unit, effect) in of_units.chain(of_side) {
            let (Rule::MortalWounds(dice) | Rule::MortalWoundsAfter(dice)) = &effect.rule else { continue };
            let phase = effect.phase_of_mortal_wounds();
            if !self.uses(phase) {
                continue;
            }
            let own = unit.into_iter().flat_map(|part| part.unit.effects.iter().chain(&part.effects));
            let armed = Armed {
                weapon: Cow::Owned(Weapon::mortal_wounds(dice.clone()).during(phase)),
                bearer: Bearer { side: self, unit },
                effects: own.chain(self.grants()).collect(),
                cause: Some(effect),
            };
            if armed.comes_after_all() {
                weapons.push(armed);
            } else {
                weapons.insert(before, armed);
                before += 1;
            }
        }
    }

    /// Whether it attacks in this `phase`.
    pub(crate) fn uses(&self, phase: Phase) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Weapon(weapon) => weapon.phase == phase,
            _ => self.phase_in_use() == phase,
        })
    }
}

impl Armed<'_> {
    pub fn comes_after_all(&self) -> bool {
        self.cause.is_some_and(|effect| matches!(effect.rule, Rule::MortalWoundsAfter(_)))
    }

    /// Its weapon, as many times as any effect that it stands for counts. `None` if that does not hold.
    pub fn as_dealt(
        &self,
        rules: &InForce,
        assumptions: &mut Assumptions,
    ) -> Result<Option<Cow<'_, Weapon>>> {
        if let Some(effect) = self.weapon.effects.iter().find(|effect| effect.rule.is_dealt_by_the_unit()) {
            return Err(misplaced(effect));
        }
        let Some(cause) = self.cause else { return Ok(Some(Cow::Borrowed(&self.weapon))) };
        if !rules.holds(cause) {
            rules.unsaid(cause).into_iter().for_each(|unsaid| assumptions.add(unsaid));
            return Ok(None);
        }
        let times = rules.times(cause).try_into().unwrap_or(u32::MAX);
        Ok(Some(Cow::Owned(Weapon::clone(&self.weapon).count(times))))
    }
}

fn misplaced(effect: &Effect) -> Error {
    Error::invalid(format!("`{}` is dealt by a unit, and not by a weapon", effect.rule))
        .help("give the mortal wounds a line of their own, or add `on critical wounds`")
}
