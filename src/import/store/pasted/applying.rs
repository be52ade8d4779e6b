//! Putting pasted rules in the place of the sources'.

use super::{PastedRule, RuleHolder, RuleKind, is_on_each_unit};
use crate::import::datasheet::{Ability, ArmyList, Datasheet, Origin};
use crate::import::store::index::Found;
use crate::import::store::key::{faction_key, key};
use crate::import::store::{Datasheets, Stored, StoredAbility, rule_key};
use crate::systems::{Name, wh40k};

impl Datasheets {
    pub(super) fn datasheet_of(&self, holder: &RuleHolder) -> Option<Found<'_>> {
        let faction = Some(&*holder.faction).filter(|name| !name.is_empty());
        self.named(holder.unit.as_ref()?, faction, holder.edition()).first().copied()
    }

    /// Those of the unit that has these `records`.
    pub(in crate::import::store) fn pasted_for(&self, records: &[Found]) -> Vec<&PastedRule> {
        let is_its = |rule: &&PastedRule| {
            rule.holder.unit.as_ref().is_some_and(|name| key(name) == records[0].key())
                && self
                    .datasheet_of(&rule.holder)
                    .is_some_and(|found| records.iter().any(|it| it.id == found.id))
        };
        self.pasted.iter().filter(is_its).collect()
    }
}

impl PastedRule {
    pub(in crate::import) fn is_called(&self, name: &str) -> bool {
        rule_key(&self.name) == rule_key(name)
    }

    /// Whether it is a rule of one of these `factions` themselves.
    pub(in crate::import) fn is_of(&self, factions: &[&str], edition: u8) -> bool {
        self.holder.unit.is_none() && self.holder.edition == edition && self.has_faction(factions)
    }

    fn has_faction(&self, factions: &[impl AsRef<str>]) -> bool {
        factions.iter().any(|name| faction_key(name.as_ref()) == faction_key(&self.holder.faction))
    }

    pub(in crate::import::store) fn mend(&self, unit: &mut Stored) {
        let mut pasted = self.stored();
        match unit.abilities.iter_mut().find(|it| self.is_called(&it.name)) {
            Some(old) => {
                pasted.origin = kept_origin(&old.origin);
                *old = StoredAbility { name: old.name.clone(), ..pasted };
            }
            None => {
                let bearers = unit.models.iter_mut().filter(|_| !pasted.is_optional());
                bearers.for_each(|model| model.abilities.push(unit.abilities.len()));
                unit.abilities.push(pasted);
            }
        }
        unit.unapplied.retain(|name| !self.is_called(name));
        unit.notes.push(self.note());
    }

    fn note(&self) -> String {
        format!("`{}` is read from the text that you pasted", self.name)
    }

    /// Whether the `sheet` has it.
    fn replace_in(&self, sheet: &mut Datasheet) -> bool {
        let mut has_it = false;
        for old in sheet.abilities.iter_mut().filter(|it| self.is_called(it.name.as_ref())) {
            let pasted = StoredAbility { name: old.name.to_string(), ..self.stored() }.ability();
            *old =
                Ability { origin: kept_origin(&old.origin), may_be_in_stats: old.may_be_in_stats, ..pasted };
            has_it = true;
        }
        has_it
    }

    /// For a unit or an army that the player wrote, which has only `lines`.
    pub(in crate::import::store) fn mend_lines(&self, lines: &mut Vec<wh40k::Ability>) {
        let (name, reading) = self.read();
        lines.retain(|line| !self.is_called(line.name.as_ref()));
        lines.extend(reading.abilities);
        if !reading.left_out.is_empty() {
            let text = Some(reading.left_out.join(" "));
            lines.push(wh40k::Ability { text, ..wh40k::Ability::new(name, wh40k::Start::On, Vec::new()) });
        }
    }
}

/// A rule that a datasheet only refers to is known by its name, but the player's text is to be read.
fn kept_origin(origin: &Origin) -> Origin {
    match origin {
        Origin::CoreRule | Origin::ArmyRule | Origin::DetachmentRule | Origin::Leader => Origin::Datasheet,
        other => other.clone(),
    }
}

/// Gives a `list` the `rules` that were pasted for its faction. It gains no army rule that `is_lost`.
pub(in crate::import) fn mend_army(
    list: &mut ArmyList,
    rules: &[&PastedRule],
    is_lost: impl Fn(&str) -> bool,
) {
    for rule in rules {
        let (kind, mut is_used) = (rule.holder.kind, false);
        if kind == RuleKind::Enhancement
            || (kind == RuleKind::Army && is_on_each_unit(&Name::new(&rule.name)))
        {
            list.datasheets.iter_mut().for_each(|sheet| is_used |= rule.replace_in(sheet));
        }
        let is_it = |old: &Ability| {
            old.is_rule() && RuleKind::of(old, false) == kind && rule.is_called(old.name.as_ref())
        };
        if is_used {
            list.abilities.retain(|old| !is_it(old));
        } else if let Some(old) = list.abilities.iter_mut().find(|old| is_it(old)) {
            *old = StoredAbility { name: old.name.to_string(), ..rule.stored() }.ability();
            is_used = true;
        } else if kind == RuleKind::Army && !is_lost(&rule.name) {
            list.datasheets.iter_mut().for_each(|sheet| sheet.drop_abilities(is_it));
            list.abilities.push(rule.stored().ability());
            is_used = true;
        }
        for stratagem in list
            .stratagems
            .iter_mut()
            .filter(|it| kind == RuleKind::Detachment && rule.is_called(&it.ability.name))
        {
            stratagem.ability = rule.stored();
        }
        if is_used {
            list.remarks.note(rule.note());
        }
    }
}

/// A roster has its own datasheets, so a rule finds its units by their names and keywords.
pub(in crate::import) fn mend_roster(list: &mut ArmyList, rules: &[PastedRule]) {
    let edition = list.edition.number();
    for rule in rules.iter().filter(|rule| rule.holder.edition == edition) {
        let Some(unit) = &rule.holder.unit else { continue };
        for sheet in list.datasheets.iter_mut().filter(|sheet| key(sheet.name.as_ref()) == key(unit)) {
            if !rule.has_faction(&[&list.faction]) && !rule.has_faction(&sheet.keywords) {
                continue;
            }
            if !rule.replace_in(sheet) {
                if rule.holder.kind != RuleKind::Ability {
                    continue;
                }
                sheet.models.iter_mut().for_each(|group| group.abilities.push(sheet.abilities.len()));
                sheet.abilities.push(rule.stored().ability());
            }
            sheet.remarks.note(rule.note());
        }
    }
    // A chapter's roster names its parent only in the keywords of its units.
    let is_ours = |rule: &&PastedRule| {
        let holders = list.datasheets.iter().filter(|sheet| rule.has_faction(&sheet.keywords)).count();
        rule.has_faction(&[&list.faction]) || 2 * holders > list.datasheets.len()
    };
    let own: Vec<_> = rules
        .iter()
        .filter(|it| it.holder.unit.is_none() && it.holder.edition == edition)
        .filter(is_ours)
        .collect();
    mend_army(list, &own, |_| false);
}
