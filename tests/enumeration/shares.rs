//! What each weapon adds to the mean damage of those before it.

use std::collections::BTreeMap;

use num_rational::BigRational;

use crate::case::Line;

#[derive(Clone, Default)]
pub struct Shares {
    pub by_name: BTreeMap<String, BigRational>,
    /// Of the mortal wounds that come before or after the weapons.
    pub of_effects: BigRational,
}

impl Shares {
    /// Splits what a batch added among its lines, each given with its mean attacks.
    pub fn split(&mut self, added: BigRational, attacks: &[(&Line, BigRational)]) {
        let all: BigRational = attacks.iter().map(|(_, attacks)| attacks).sum();
        for (line, attacks) in attacks {
            *self.by_name.entry(line.name()).or_default() += &added * attacks / &all;
        }
    }
}
