//! What became of one ability of a list.

use super::protection::is_part_of_a_profile;
use crate::import::datasheet;
use crate::import::result::{AbilityReading, is_unchecked};
use crate::notation::english::wh40k::prose::{self, AbilityStatus};
use crate::systems::wh40k::{Ability, Reach, Start, Tag};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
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

    /// A line may repeat a defence of the whole unit, for those who join it.
    pub fn is_all_in_profiles(&self) -> bool {
        let repeats = |line: &Ability| {
            line.start == Start::On
                && line.clauses.iter().all(|clause| clause.reach == Reach::Unit)
                && line.effects().all(is_part_of_a_profile)
        };
        self.is_in_profiles && self.left_out.is_empty() && self.lines.iter().all(repeats)
    }

    /// Whether it gives something in every turn to each friend that is near.
    pub fn is_aura(&self) -> bool {
        let source = &self.source;
        self.lines.iter().any(|line| line.tag == Some(Tag::AsPlayed))
            && source.reading.map_or_else(|| prose::is_aura(&source.text), |entry| entry.is_aura)
    }

    pub fn status(&self) -> AbilityStatus {
        if self.is_in_profiles {
            AbilityStatus::Applied
        } else {
            AbilityStatus::of(&self.lines, &self.left_out)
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
            is_unchecked: self.lines.iter().any(is_unchecked),
        }
    }
}
