//! What became of one ability of a list.

use crate::import::datasheet;
use crate::import::result::{AbilityReading, AbilityStatus};
use crate::systems::wh40k::{Ability, Effect, Start};

pub(super) struct Outcome {
    pub source: datasheet::Ability,
    pub lines: Vec<Ability>,
    /// Whether some of it is in the lines of models or weapons.
    pub is_in_profiles: bool,
    pub left_out: Vec<String>,
    pub note: Option<&'static str>,
}

impl Outcome {
    /// That of an ability with no effect.
    pub fn new(source: &datasheet::Ability) -> Self {
        let (lines, left_out) = Default::default();
        Self { source: source.clone(), lines, is_in_profiles: false, left_out, note: None }
    }

    pub fn status(&self) -> AbilityStatus {
        let needs_no_switch = |effect: &Effect| effect.conditions.iter().all(|it| it.switch().is_none());
        let is_applied = |line: &Ability| line.start == Start::On && line.effects().any(needs_no_switch);
        if self.is_in_profiles || self.lines.iter().any(is_applied) {
            AbilityStatus::Applied
        } else if !self.lines.is_empty() {
            AbilityStatus::Option
        } else if self.left_out.is_empty() {
            AbilityStatus::NoEffect
        } else {
            AbilityStatus::NotModelled
        }
    }

    pub fn reading(&self) -> AbilityReading {
        AbilityReading {
            name: self.source.name.to_string(),
            text: self.source.text.clone(),
            status: self.status(),
            effects: self.lines.iter().flat_map(Ability::lines).collect(),
            left_out: self.left_out.clone(),
            note: self.note.map(String::from),
        }
    }
}
