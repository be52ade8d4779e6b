//! Who in the target is alive, and whose turn it is.

use crate::case::Model;

/// The wounds that each model has lost.
pub type Hurt = Vec<i32>;

pub struct Target<'a> {
    /// In the order that they are lost.
    pub models: Vec<&'a Model>,
}

impl Target<'_> {
    pub fn is_alive(&self, hurt: &Hurt, model: usize) -> bool {
        self.models[model].wounds.is_none_or(|wounds| hurt[model] < wounds)
    }

    pub fn living(&self, hurt: &Hurt) -> impl Iterator<Item = usize> {
        (0..self.models.len()).filter(move |&model| self.is_alive(hurt, model))
    }

    /// Attacks on a dead unit count as made against its last model.
    pub fn next(&self, hurt: &Hurt) -> usize {
        self.living(hurt).next().unwrap_or(self.models.len() - 1)
    }

    pub fn first_character(&self, hurt: &Hurt) -> Option<usize> {
        self.living(hurt).find(|&model| self.models[model].is_character())
    }

    pub fn toughness(&self, hurt: &Hurt) -> i32 {
        let next = self.models[self.next(hurt)];
        let peers = self
            .living(hurt)
            .map(|model| self.models[model])
            .filter(|model| model.is_character() == next.is_character());
        peers.map(|model| model.toughness).max().unwrap_or(next.toughness)
    }
}
