//! Rules whose text the player has pasted. They are kept beside the sources, so they outlive any of them.

mod applying;
mod reading;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::key::{faction_key, key};
use super::{Datasheets, rule_key};
use crate::error::{Code, Error, Help, Result, beyond, printable};
use crate::import::AbilityReading;
use crate::import::army_rules::{self, Holder};
use crate::import::datasheet::{Ability, Origin};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::Edition;
pub(in crate::import) use applying::{mend_army, mend_roster};

/// The longest real rule has a few thousand.
const MOST_BYTES: u64 = 20_000;
const MOST_BYTES_IN_A_NAME: u64 = 200;

/// A rule in the player's own hands, which beats every source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PastedRule {
    /// What it is kept with.
    pub holder: RuleHolder,
    /// As lists and sources have it.
    pub name: String,
    /// The rule in words, or its ability lines.
    pub text: String,
}

/// The datasheet or the faction that has a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RuleHolder {
    /// 10 or 11.
    pub edition: u8,
    /// It is empty for a datasheet that has none.
    pub faction: String,
    /// The name of the datasheet, for an ability or wargear.
    pub unit: Option<String>,
    /// What the rule is to it.
    pub kind: RuleKind,
}

/// Which units have a rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RuleKind {
    /// Every unit of its datasheet.
    Ability,
    /// Those of its datasheet that are listed with it.
    Wargear,
    /// Those of its faction that are listed with it.
    Enhancement,
    /// The armies with its detachment. It may have the name of that, or be a stratagem.
    Detachment,
    /// Every army of its faction.
    Army,
}

impl RuleKind {
    /// A rule that `is_on_a_unit` and no other's is that unit's ability, wherever its text is printed.
    pub(in crate::import) fn of(rule: &Ability, is_on_a_unit: bool) -> Self {
        match rule.origin {
            Origin::Wargear => Self::Wargear,
            Origin::Enhancement => Self::Enhancement,
            Origin::DetachmentRule if !is_on_a_unit => Self::Detachment,
            _ if !is_on_a_unit || is_on_each_unit(&rule.name) => Self::Army,
            _ => Self::Ability,
        }
    }

    pub(in crate::import) fn is_a_datasheets(self) -> bool {
        matches!(self, Self::Ability | Self::Wargear)
    }
}

impl FromStr for RuleKind {
    type Err = Error;

    /// From its name, such as `wargear`.
    fn from_str(name: &str) -> Result<Self> {
        serde_json::from_value(name.to_lowercase().into())
            .map_err(|_| Error::invalid(format!("`{name}` is no kind of rule")))
    }
}

fn is_on_each_unit(army_rule: &Name) -> bool {
    army_rules::named(army_rule).is_some_and(|it| it.holder == Holder::Unit)
}

impl RuleHolder {
    pub(in crate::import) fn new(edition: Edition, faction: &str, unit: &str, kind: RuleKind) -> Self {
        let unit = kind.is_a_datasheets().then(|| unit.into());
        Self { edition: edition.number(), faction: faction.into(), unit, kind }
    }

    fn edition(&self) -> Edition {
        if self.edition == Edition::Tenth.number() { Edition::Tenth } else { Edition::Eleventh }
    }
}

impl Datasheets {
    /// Where a rule of this `name` belongs, given the name of a datasheet or of a faction. A unit's enhancement
    /// or army rule belongs to its faction. The `kind` is needed only for a rule that no source has, which is
    /// otherwise an ability of a unit, or an army rule of a faction. Of the `options`, it heeds the edition.
    pub fn holder(
        &self,
        owner: &str,
        name: &str,
        kind: Option<RuleKind>,
        options: &Options,
    ) -> Result<RuleHolder> {
        let (owner, edition) = (owner.replace(['"', '“', '”'], ""), options.edition.unwrap_or_default());
        if let Some(faction) = Some(self.faction(&[&owner], edition)?).filter(|it| !it.names.is_empty()) {
            let kind = kind.or(faction.owner_of(name).map(|(_, kind)| kind)).unwrap_or(RuleKind::Army);
            if kind.is_a_datasheets() {
                return Err(Error::invalid(format!(
                    "`{owner}` is a faction, and this kind of rule is a datasheet's"
                )));
            }
            return Ok(RuleHolder::new(edition, &faction.names[0], "", kind));
        }
        let called = self.find(&owner, edition).unwrap_or_else(|| {
            let error = Error::invalid(format!("there is no datasheet or faction called `{owner}`"));
            let near = self.nearest(&owner, edition);
            Err(near
                .into_iter()
                .fold(error.coded(Code::UnknownName), |error, it| error.help(Help::meant(it.name()))))
        })?;
        let found = self.found(called.id);
        let (unit, faction) =
            (self.unit(found, edition)?.stored, found.factions().first().map_or("", String::as_str));
        let of_faction = self.faction(&[faction], edition)?.owner_of(name).map(|(_, kind)| kind);
        let own = unit.abilities.iter().find(|it| rule_key(&it.name) == rule_key(name));
        let own = own.filter(|it| it.origin != Origin::ArmyRule).map(|it| RuleKind::of(&it.ability(), true));
        Ok(RuleHolder::new(
            edition,
            faction,
            found.name(),
            kind.or(own).or(of_faction).unwrap_or(RuleKind::Ability),
        ))
    }

    /// Keeps a rule's `text` for every later list, in place of any that was pasted before, and says how it is
    /// read. The text may be ability lines instead, or only what follows their colon.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    /// use oddsmith::{Datasheets, Options};
    ///
    /// let (mut datasheets, options) = (Datasheets::default(), Options::default());
    /// datasheets.add("a.odds", "", &options, &BTreeMap::from([("a.odds", "unit Wisp\n 2 @ BS3+ S4")]))?;
    /// let holder = datasheets.holder("Wisp", "Keen", None, &options)?;
    /// let (_, reading) = datasheets.paste_rule(holder, "Keen", "[+1 to hit]")?;
    /// assert_eq!(reading.effects, ["ability Keen: [+1 to hit]"]);
    /// assert!(datasheets.show("Wisp", &options)?.text.contains("Keen"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn paste_rule(
        &mut self,
        holder: RuleHolder,
        name: &str,
        text: &str,
    ) -> Result<(PastedRule, AbilityReading)> {
        beyond("bytes in a rule", text.len() as u64, MOST_BYTES)?;
        beyond("bytes in a rule's name", name.len() as u64, MOST_BYTES_IN_A_NAME)?;
        let lines: Vec<_> =
            text.trim_start_matches('\u{feff}').trim().lines().map(|it| printable(it.trim())).collect();
        let (name, text) = (printable(name.trim()), lines.join("\n"));
        if key(&name).is_empty() || text.is_empty() {
            return Err(Error::invalid("a rule needs a name and a text"));
        }
        if holder.unit.is_none() && holder.faction.is_empty() {
            return Err(Error::invalid(format!("`{name}` would be kept with a faction, and none is known")));
        }
        let rule = PastedRule { holder: self.most_general_holder(holder, &name)?, name, text };
        let reading = rule.reading()?;
        match self.place_of(&rule.holder, &rule.name) {
            Some(at) => self.pasted[at] = rule.clone(),
            None => self.pasted.push(rule.clone()),
        }
        Ok((rule, reading))
    }

    /// In the order in which they were first pasted.
    pub fn pasted_rules(&self) -> &[PastedRule] {
        &self.pasted
    }

    /// Takes out a rule that was pasted, so that the sources have their say again.
    pub fn remove_rule(&mut self, holder: &RuleHolder, name: &str) -> Result<PastedRule> {
        let general = self.most_general_holder(holder.clone(), name)?;
        let at = self.place_of(&general, name).or_else(|| self.place_of(holder, name));
        let at =
            at.ok_or_else(|| Error::invalid(format!("no rule called `{name}` has been pasted there")))?;
        Ok(self.pasted.remove(at))
    }

    /// Adds the rules of `other`, apart from those that it has already.
    pub(super) fn merge_rules(&mut self, other: Vec<PastedRule>) {
        for rule in other {
            if self.place_of(&rule.holder, &rule.name).is_none() {
                self.pasted.push(rule);
            }
        }
    }

    /// A rule may have been pasted while other sources were there, which filed its holder elsewhere.
    fn place_of(&self, holder: &RuleHolder, name: &str) -> Option<usize> {
        let keys = |it: &RuleHolder| (it.edition, faction_key(&it.faction), it.unit.as_deref().map(key));
        self.pasted.iter().position(|rule| {
            let general = || self.most_general_holder(rule.holder.clone(), name).ok();
            rule_key(&rule.name) == rule_key(name)
                && (keys(&rule.holder) == keys(holder)
                    || general().is_some_and(|it| keys(&it) == keys(holder)))
        })
    }

    /// What a chapter shares with its parent is kept with the parent.
    fn most_general_holder(&self, mut holder: RuleHolder, name: &str) -> Result<RuleHolder> {
        let general = match &holder.unit {
            Some(_) => self.datasheet_of(&holder).and_then(|found| found.factions().first().cloned()),
            None => {
                self.faction(&[&holder.faction], holder.edition())?.owner_of(name).map(|(it, _)| it.into())
            }
        };
        holder.faction = general.unwrap_or(holder.faction);
        Ok(holder)
    }
}
