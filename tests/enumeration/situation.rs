//! How things stand on the table for one line: its range, its cover, and whether it fires.

use std::mem::discriminant;

use oddsmith::wh40k::Edition;

use crate::case::Model;
use crate::effect::{Phase, Rule};
use crate::scope::{Scope, values};
use crate::target::Target;

impl Scope<'_> {
    pub fn fires(self) -> bool {
        self.has_prey() && self.can_reach()
    }

    pub fn can_reach(self) -> bool {
        let rules = self.rules();
        let has = |rule| rules.contains(&rule);
        let reaches = self.distance().zip(self.range()).is_none_or(|(distance, range)| distance <= range);
        let sees = !has(Rule::Indirect) || has(Rule::IndirectFire) && !has(Rule::Torrent);
        let is_blast = rules.iter().any(|rule| matches!(rule, Rule::Blast(_)));
        let has_room = match self.bearer.living().any(Model::is_monster_or_vehicle) {
            _ if !has(Rule::Engaged) || self.line.stats().is_none() => true,
            true => !is_blast,
            false => self.is_pistol(),
        };
        let is_in_the_clear = !has(Rule::TargetEngaged)
            || self.line.stats().is_none()
            || !is_blast && (has(Rule::Engaged) || self.target_is_big());
        !self.is_ranged() || reaches && sees && has_room && is_in_the_clear
    }

    /// One with no keywords at all is given the benefit of the doubt.
    pub fn target_is_big(self) -> bool {
        let target = &self.case.target;
        self.target_is(&["Monster", "Vehicle"])
            || !target.is(&["Character"]) && target.models().all(|model| model.keywords.is_empty())
    }

    fn has_prey(self) -> bool {
        values!(self.rules(), Rule::Hunter(prey) => prey).all(|prey| self.target_is(prey))
    }

    pub fn is_ranged(self) -> bool {
        self.line.phase == Phase::Ranged
    }

    pub fn is_pistol(self) -> bool {
        !self.only(|rule| matches!(rule, Rule::Pistol | Rule::CloseQuarters)).is_empty()
    }

    /// Precision means nothing unless there are characters, and other models for them to hide behind.
    pub fn is_precise(self) -> bool {
        let rules = self.rules();
        rules.contains(&Rule::Precision)
            && !rules.contains(&Rule::NoPrecision)
            && Target::new(self.case).is_led()
    }

    pub fn has_cover(self, edition: Edition) -> bool {
        let rules = self.rules();
        let has = |rule| rules.contains(&rule);
        let eleventh = edition == Edition::Eleventh;
        let given = has(Rule::Cover)
            || has(Rule::BenefitOfCover)
            || has(Rule::Indirect)
            || eleventh && has(Rule::Stealth);
        let ignored = has(Rule::IgnoresCover) || eleventh && has(Rule::Psychic);
        self.is_ranged() && given && !ignored
    }

    pub fn at_half_range(self) -> bool {
        self.states(Rule::HalfRange)
            || self.distance().zip(self.range()).is_some_and(|(distance, range)| 2 * distance <= range)
    }

    pub fn shoots_at_half_range(self) -> bool {
        self.is_ranged() && self.at_half_range()
    }

    pub fn is_beyond(self, inches: i32) -> bool {
        self.distance().is_some_and(|away| away > inches)
    }

    pub fn distance(self) -> Option<i32> {
        if !self.is_ranged() {
            return Some(0);
        }
        values!(self.only(|rule| matches!(rule, Rule::Range(_))), Rule::Range(inches) => inches).next()
    }

    pub fn states(self, situation: Rule) -> bool {
        let is_cover = |rule| situation == Rule::Cover && rule == Rule::BenefitOfCover;
        !self.only(|rule| discriminant(&rule) == discriminant(&situation) || is_cover(rule)).is_empty()
    }

    fn range(self) -> Option<i32> {
        let bonuses = self.only(|rule| matches!(rule, Rule::ExtraRange(_)));
        Some(self.line.stats()?.range? + values!(bonuses, Rule::ExtraRange(inches) => inches).sum::<i32>())
    }
}
