//! Shares out wargear among a unit's models, where a list gives only how many there are of each piece.

use std::collections::BTreeMap;

use crate::import::store::Stored;
use crate::systems::wh40k::Phase;

/// One model. Its indices are into the datasheet's models, weapons and abilities.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Armed {
    pub kind: usize,
    pub weapons: BTreeMap<usize, u32>,
    pub abilities: Vec<usize>,
    pub has_token: bool,
    /// Whether it has something that may be a weapon, and is not on the datasheet.
    pub has_unknown: bool,
}

pub(super) struct Armoury<'a> {
    pub stored: &'a Stored,
    /// One for each of its weapons that can be read.
    pub phases: Vec<Option<Phase>>,
}

impl Armoury<'_> {
    fn usual(&self, model: &Armed) -> &BTreeMap<usize, u32> {
        &self.stored.models[model.kind].weapons
    }

    /// Weapons go first to the models that have them by default, and the rest to those that then lack one.
    pub fn share(&self, mut totals: BTreeMap<usize, u32>, models: &mut [Armed]) {
        let size = models.len() as u32;
        for (&weapon, left) in &mut totals {
            let is_for_all = left.is_multiple_of(size);
            let each = *left / size;
            let usual_total: u32 = models.iter().filter_map(|it| self.usual(it).get(&weapon)).sum();
            for model in models.iter_mut() {
                let usual = self.usual(model).get(&weapon).copied().unwrap_or(0);
                let given = if is_for_all && *left > 0 && usual_total == 0 { each } else { usual.min(*left) };
                *left -= given;
                give(model, weapon, given);
            }
        }
        for (weapon, left) in totals {
            models.iter_mut().for_each(|model| give(model, weapon, left / size));
            for _ in 0..left % size {
                let need = |model: &&mut Armed| {
                    let held = model.weapons.get(&weapon).copied().unwrap_or(0);
                    (self.lack(model, self.phases[weapon]), std::cmp::Reverse(held), self.lack(model, None))
                };
                if let Some(model) = models.iter_mut().max_by_key(need) {
                    give(model, weapon, 1);
                }
            }
        }
    }

    /// How many fewer weapons it has than by default, in one phase or in both.
    pub fn lack(&self, model: &Armed, phase: Option<Phase>) -> i64 {
        self.count(self.usual(model), phase) - self.count(&model.weapons, phase)
    }

    fn count(&self, weapons: &BTreeMap<usize, u32>, phase: Option<Phase>) -> i64 {
        let counted = weapons.iter().filter(|(weapon, _)| phase.is_none() || self.phases[**weapon] == phase);
        counted.map(|(_, &count)| i64::from(count)).sum()
    }

    /// Gives a model the default weapons that nothing of its own can have replaced, and returns them.
    /// Those that are `listed` for it or its fellows were counted by the list.
    pub fn add_fixed(&self, model: &mut Armed, listed: &[usize]) -> Vec<usize> {
        let usual = self.usual(model);
        let has_swapped = model.has_token
            || model.abilities.iter().any(|it| !self.stored.models[model.kind].abilities.contains(it))
            || model
                .weapons
                .iter()
                .any(|(weapon, count)| usual.get(weapon).is_none_or(|usual| count > usual));
        let cannot_fight = self.count(&model.weapons, Some(Phase::Melee)) == 0;
        let is_fixed = |weapon: &usize| {
            let is_needed = cannot_fight && self.phases[*weapon] == Some(Phase::Melee);
            !model.has_unknown && !listed.contains(weapon) && (is_needed || !has_swapped)
        };
        let fixed: Vec<_> = usual.keys().copied().filter(is_fixed).collect();
        model.weapons.extend(fixed.iter().map(|weapon| (*weapon, usual[weapon])));
        fixed
    }
}

fn give(model: &mut Armed, weapon: usize, count: u32) {
    if count > 0 {
        let held = model.weapons.entry(weapon).or_default();
        *held = held.saturating_add(count);
    }
}
