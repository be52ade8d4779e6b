//! A copy of the data set that an older oddsmith stored. Its ability lines are from trees alone, and some that
//! are on are wrong.

use super::record::{About, Faction, StoredAbility};
use crate::import::army_rules;
use crate::import::datasheet::Origin;
use crate::systems::wh40k::{Ability, Rule, Start, Tag};

/// It stands in for the copy's own caveats.
pub(super) const ADVICE: &str =
    "An older oddsmith stored this copy, so its abilities are off and unchecked: add the data set again";

impl About {
    /// Those to show.
    pub(crate) fn caveats(&self) -> Vec<String> {
        if self.is_old_data_set() { vec![ADVICE.into()] } else { self.caveats.clone() }
    }

    pub(super) fn is_old_data_set(&self) -> bool {
        self.kind.is_none() && self.name.starts_with("40kdc") && self.credit.is_some()
    }
}

impl StoredAbility {
    /// Makes its lines unchecked options, unless its name alone gave them.
    pub(super) fn doubt_lines(&mut self) {
        if self.lines.as_ref().is_none_or(Vec::is_empty) {
            return;
        }
        let ability = self.ability();
        if self.origin == Origin::ArmyRule && army_rules::named(&ability.name).is_some() {
            (self.lines, self.left_out) = (None, Vec::new());
            return;
        }
        let mut lines = ability.lines.unwrap_or_default();
        for line in &mut lines {
            if !line.effects().all(|effect| matches!(effect.rule, Rule::Damaged(_) | Rule::FightsFirst)) {
                (line.start, line.tag) = (Start::Off, Some(Tag::Unchecked));
            }
        }
        (self.lines, self.left_out) =
            (Some(lines.iter().flat_map(Ability::lines).collect()), ability.left_out);
    }
}

impl Faction {
    pub(super) fn doubt_lines(&mut self) {
        self.rules.iter_mut().for_each(StoredAbility::doubt_lines);
        self.enhancements.iter_mut().for_each(|it| it.ability.doubt_lines());
        for detachment in &mut self.detachments {
            detachment.rules.iter_mut().for_each(StoredAbility::doubt_lines);
            detachment.stratagems.iter_mut().for_each(|it| it.ability.doubt_lines());
        }
    }
}
