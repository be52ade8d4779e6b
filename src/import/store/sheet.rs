//! A stored datasheet as one that has been picked.

use std::collections::BTreeMap;

use super::record::{Size, Stored, StoredAbility, StoredModel, StoredWeapon};
use crate::error::Limits;
use crate::import::columns;
use crate::import::datasheet::{Ability, Armament, Datasheet, Mode, Models, Origin, Profile};
use crate::import::names::name_or;
use crate::import::readings;
use crate::import::remarks::Remarks;
use crate::notation::wh40k::{read_model, read_weapon};
use crate::systems::Name;
use crate::systems::wh40k::Omission;

fn names(texts: &[String]) -> Vec<Name> {
    texts.iter().map(|text| name_or(text, "")).collect()
}

impl Stored {
    /// With this many `models`, or else at its smallest. A size between two costs as much as the larger.
    /// Beyond the smallest and the largest, the most numerous kind of model makes up the difference, and
    /// the cost is 0, for unknown.
    pub fn size(&self, models: Option<u32>) -> Size {
        let Some(wanted) = models else { return self.sizes[0].clone() };
        let above = self.sizes.iter().find(|size| size.total() >= wanted);
        let below = self.sizes.iter().rfind(|size| size.total() <= wanted);
        let mut size = below.unwrap_or(&self.sizes[0]).clone();
        if size.total() == wanted {
            return size;
        }
        size.points = above.filter(|_| below.is_some()).map_or(0, |above| above.points);
        let missing = wanted.saturating_sub(size.total());
        if let Some(most) = size.models.iter_mut().max() {
            *most += missing;
        }
        let mut spare = size.total().saturating_sub(wanted);
        while let Some(most) = size.models.iter_mut().max().filter(|_| spare > 0) {
            let taken = spare.min(*most);
            (*most, spare) = (*most - taken, spare - taken);
        }
        size
    }

    /// Whether it may have several models.
    pub fn is_a_squad(&self) -> bool {
        self.sizes.iter().any(|size| size.total() > 1)
    }

    /// Its name, keywords and remarks, with no models, weapons or abilities.
    pub(in crate::import) fn blank(&self, points: i64) -> Datasheet {
        let mut sheet = Datasheet::new(name_or(&self.name, "Unit"), points);
        sheet.keywords = names(&self.keywords);
        self.unapplied.iter().for_each(|what| sheet.remarks.omit(Omission::read(what)));
        self.notes.iter().for_each(|note| sheet.remarks.note(note.clone()));
        sheet
    }

    /// With the default loadout.
    pub(in crate::import) fn datasheet(&self, size: &Size, limits: &Limits) -> Datasheet {
        let mut sheet = self.blank(size.points);
        let picked: Vec<_> = self.models.iter().zip(&size.models).filter(|(_, count)| **count > 0).collect();
        let (mut weapons, mut abilities) = (BTreeMap::new(), BTreeMap::new());
        for (index, weapon) in self.weapons.iter().enumerate() {
            if picked.iter().any(|(model, _)| model.weapons.contains_key(&index))
                && let Some(armament) = weapon.armament(limits, &mut sheet.remarks)
            {
                weapons.insert(index, sheet.weapons.len());
                sheet.weapons.push(armament);
            }
        }
        for (index, ability) in self.abilities.iter().enumerate() {
            if !ability.is_optional() || picked.iter().any(|(model, _)| model.abilities.contains(&index)) {
                abilities.insert(index, sheet.abilities.len());
                sheet.abilities.push(ability.ability());
            }
        }
        for (model, &count) in picked {
            let carried = |(index, &count)| Some((*weapons.get(index)?, count));
            sheet.models.push(Models {
                weapons: model.weapons.iter().filter_map(carried).collect(),
                abilities: model.abilities.iter().map(|index| abilities[index]).collect(),
                ..model.unarmed(count, limits, &mut sheet.remarks)
            });
        }
        sheet
    }
}

impl StoredModel {
    /// With no weapons and no abilities.
    pub(in crate::import) fn unarmed(&self, count: u32, limits: &Limits, remarks: &mut Remarks) -> Models {
        let name = name_or(&self.name, "Model");
        let read = |line: &String| columns::read(&name, line, limits, remarks, read_model);
        let stats = self.profile.as_ref().and_then(read);
        let profile = stats.map(|stats| Profile { stats, starred_save: self.starred_save.clone() });
        let keywords = names(&self.keywords);
        Models { name, count, keywords, profile, weapons: BTreeMap::new(), abilities: Vec::new() }
    }
}

impl StoredWeapon {
    /// What cannot be read is left out, with a remark.
    pub(in crate::import) fn armament(&self, limits: &Limits, remarks: &mut Remarks) -> Option<Armament> {
        let (name, mut modes) = (name_or(&self.name, "Weapon"), Vec::new());
        for line in &self.modes {
            let weapon = columns::read(&name, line, limits, remarks, read_weapon);
            modes.extend(
                weapon.map(|weapon| Mode { name: weapon.name.clone().unwrap_or(name.clone()), weapon }),
            );
        }
        (!modes.is_empty()).then(|| Armament { modes, headings: names(&self.headings) })
    }
}

impl StoredAbility {
    /// Whether a unit has it only if it was picked.
    pub fn is_optional(&self) -> bool {
        matches!(self.origin, Origin::Wargear | Origin::Enhancement)
    }

    /// Our reading of its wording, if the source has only the fingerprint of that.
    pub fn reading(&self) -> Option<&'static readings::Entry<'static>> {
        readings::of(self.digest?, &self.name)
    }

    pub(in crate::import) fn ability(&self) -> Ability {
        let mut ability =
            Ability::new(name_or(&self.name, "Ability"), self.text.clone(), self.origin.clone());
        ability.may_be_in_stats = !self.is_beside_stats && self.digest.is_none() && self.lines.is_none();
        match (self.reading(), &self.lines) {
            (Some(reading), _) => ability.with_reading(reading),
            (None, Some(lines)) => ability.with_lines(lines, &self.left_out),
            (None, None) => ability,
        }
    }
}

impl Datasheet {
    /// Takes out the abilities that pass, and renumbers the rest.
    pub(in crate::import) fn drop_abilities(&mut self, passes: impl Fn(&Ability) -> bool) {
        let kept: Vec<_> = (0..self.abilities.len()).filter(|&it| !passes(&self.abilities[it])).collect();
        for group in &mut self.models {
            group.abilities = group.abilities.iter().filter_map(|it| kept.binary_search(it).ok()).collect();
        }
        self.abilities.retain(|ability| !passes(ability));
    }
}
