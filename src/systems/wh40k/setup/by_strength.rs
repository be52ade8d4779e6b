//! What may differ by how an attack's Strength compares with the Toughness that it meets.

use std::cmp::Ordering;

/// Nearly always one value, since few effects ask.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ByStrength<T> {
    usual: T,
    exceptions: Vec<(Ordering, T)>,
}

impl<T: PartialEq> ByStrength<T> {
    pub fn new(usual: T) -> Self {
        Self { usual, exceptions: Vec::new() }
    }

    pub fn set(&mut self, strength: Ordering, value: T) {
        if value != self.usual {
            self.exceptions.push((strength, value));
        }
    }

    /// Its place in [`all`](Self::all). Mortal wounds have no Strength.
    pub fn index(&self, strength: Option<Ordering>) -> usize {
        self.exceptions.iter().position(|(when, _)| Some(*when) == strength).map_or(0, |found| found + 1)
    }

    pub fn get(&self, strength: Option<Ordering>) -> &T {
        self.index(strength).checked_sub(1).map_or(&self.usual, |found| &self.exceptions[found].1)
    }

    pub fn all(&self) -> impl Iterator<Item = &T> + Clone {
        [&self.usual].into_iter().chain(self.exceptions.iter().map(|(_, value)| value))
    }
}
