//! Lists give totals, such as five troopers and two swords. This deals them out, model by model.

use std::ops::Range;

use super::datasheet::{Ability, Armament, Datasheet, Models};

#[derive(Default)]
pub(super) struct Squad {
    /// One model each.
    pub figures: Vec<Models>,
    weapons: Vec<Armament>,
    abilities: Vec<Ability>,
    /// Where the last weapons that were too few to go round ran out.
    next_bearer: usize,
}

impl Squad {
    /// Gives their places among the figures.
    pub fn add(&mut self, models: Models) -> Range<usize> {
        let start = self.figures.len();
        self.figures.resize(start + models.count as usize, Models { count: 1, ..models });
        start..self.figures.len()
    }

    /// Deals `total` of a weapon round its `owners`. Those that are too few to go round go to different models.
    pub fn arm(&mut self, owners: Range<usize>, weapon: Armament, total: u32) {
        let models = owners.len();
        let (each, spare) = (total / models as u32, total as usize % models);
        let index = index_of(weapon, &mut self.weapons);
        for turn in 0..models {
            let count = each + u32::from(turn < spare);
            if count > 0 {
                let figure = &mut self.figures[owners.start + (self.next_bearer + turn) % models];
                let carried = figure.weapons.entry(index).or_default();
                *carried = carried.saturating_add(count);
            }
        }
        self.next_bearer += spare;
    }

    /// With no `bearers`, it is some model's, and the source does not say whose.
    pub fn give(&mut self, bearers: Range<usize>, ability: Ability) {
        let index = index_of(ability, &mut self.abilities);
        for figure in &mut self.figures[bearers] {
            if let Err(place) = figure.abilities.binary_search(&index) {
                figure.abilities.insert(place, index);
            }
        }
    }

    /// Puts it all on the datasheet, with like models together.
    pub fn fill(self, sheet: &mut Datasheet) {
        for mut figure in self.figures {
            let is_like = |known: &&mut Models| {
                figure.count = known.count;
                **known == figure
            };
            match sheet.models.iter_mut().find(is_like) {
                Some(like) => like.count += 1,
                None => sheet.models.push(Models { count: 1, ..figure }),
            }
        }
        (sheet.weapons, sheet.abilities) = (self.weapons, self.abilities);
    }
}

/// Adds `item` if it is new.
pub(super) fn index_of<T: PartialEq>(item: T, all: &mut Vec<T>) -> usize {
    all.iter().position(|known| *known == item).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}
