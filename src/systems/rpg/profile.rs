//! Characters, and the question of a fight.

use std::sync::Arc;

use crate::dice::Dice;
use crate::systems::Name;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Damage {
    Dice(Dice),
    /// Equally likely whole numbers.
    Range(u32, u32),
}

/// An attacker needs `accuracy` and `damage`, and a defender `hp`. The rest are 0 unless given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Character {
    pub name: Option<Name>,
    pub strength: Option<u32>,
    /// In percent.
    pub accuracy: Option<u32>,
    pub damage: Option<Damage>,
    pub defence: Option<u32>,
    /// In percent.
    pub evasion: Option<u32>,
    pub hp: Option<u32>,
    /// Abilities in words: shown, not applied.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Fight {
    pub attacker: Arc<Character>,
    pub defender: Arc<Character>,
}
