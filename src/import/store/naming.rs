//! The datasheet that a player means by a name, and that datasheet as an army of one unit.

use super::combine::{CombinedFaction, CombinedUnit};
use super::from_odds::restore_written;
use super::from_roster::without_mode;
use super::index::{DatasheetId, Found, damaged};
use super::record::{About, StoredAbility};
use super::{Datasheets, RuleKind};
use crate::error::{Advice, Code, Diagnostic, Error, Help, Result, printable};
use crate::import::datasheet::{ArmyList, Datasheet, Origin};
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::squad::index_of;
use crate::import::{Import, ImportedArmy, convert};
use crate::notation::{joined, quote};
use crate::options::Options;
use crate::systems::wh40k::Edition;

/// A datasheet that has been read, with what it needs from its source.
pub(crate) struct Picked<'a> {
    unit: CombinedUnit<'a>,
    faction: CombinedFaction<'a>,
    edition: Edition,
}

impl About {
    /// Its name and date, with its credit and caveats. It is safe to show in a terminal.
    pub fn note(&self) -> String {
        let date = if self.date.is_empty() { String::new() } else { format!(", of {}", self.date) };
        let version = self.version.as_ref().map_or(String::new(), |version| format!(" {version}"));
        let caveats = self.caveats();
        let more = self.credit.iter().chain(&caveats).map(|text| text.trim_end_matches('.').into());
        printable(&joined(
            [format!("stats are from {}{version}{date}", self.name)].into_iter().chain(more),
            ". ",
        ))
    }
}

impl Found<'_> {
    /// As `Faction/Unit`.
    pub fn full_name(&self) -> String {
        let parts = self.factions().first().map(String::as_str).into_iter().chain([self.name()]);
        joined(parts.map(|part| quote(&name_or(part, ""))), "/")
    }
}

impl Datasheets {
    fn called(&self, written: &str, edition: Edition) -> Vec<Found<'_>> {
        let qualified = |(at, _)| self.named(&written[at + 1..], Some(&written[..at]), edition);
        let mut readings = written.match_indices('/').map(qualified);
        readings.find(|found| !found.is_empty()).unwrap_or_else(|| self.named(written, None, edition))
    }

    /// The datasheet with this name or `Faction/Unit`. It is `None` if neither edition has one.
    pub(crate) fn find(&self, written: &str, edition: Edition) -> Option<Result<DatasheetId>> {
        let other = if edition == Edition::Tenth { Edition::Eleventh } else { Edition::Tenth };
        Some(match self.called(written, edition)[..] {
            [] => {
                let name = self.called(written, other).first()?.name();
                let message = format!("the datasheet of `{name}` is for {other}, and this is {edition}");
                Err(Error::invalid(message).advise(Advice::ChooseEdition))
            }
            [only] => Ok(only.id),
            ref several => {
                let choices = joined(several.iter().map(|unit| format!("`{}`", unit.full_name())), " or ");
                let error =
                    Error::invalid(format!("more than one faction has a datasheet called `{written}`"));
                Err(error.help(format!("write {choices}")))
            }
        })
    }

    pub(crate) fn pick(&self, id: DatasheetId, edition: Edition) -> Result<Picked<'_>> {
        let unit = self.unit(self.sources[id.source].unit(id), edition)?;
        let mut faction =
            self.faction(&Vec::from_iter(unit.stored.factions.first().map(String::as_str)), edition)?;
        if unit.stored.written.is_some() {
            faction.keep_to(unit.sources[0]);
        }
        Ok(Picked { unit, faction, edition })
    }

    /// One datasheet at its smallest size and with its default loadout, as [`import`](crate::import())
    /// gives a roster. Of the `options`, it heeds the edition, the limits and `bare`.
    pub fn show(&self, name: &str, options: &Options) -> Result<Import> {
        let (name, edition) = (name.replace(['"', '“', '”'], ""), options.edition.unwrap_or_default());
        let id = self.find(&name, edition).unwrap_or_else(|| {
            let error =
                Error::invalid(format!("there is no datasheet called `{name}`")).coded(Code::UnknownName);
            Err(match self.nearest(&name, edition) {
                Some(near) => error.help(Help::meant(near.name())),
                None => error.advise(Advice::AddDatasheets),
            })
        })?;
        let picked = self.pick(id, edition)?;
        let army = picked.army(None, options)?;
        let warnings = picked.notes(&army);
        let mut import = Import::of_army(army);
        import.warnings = warnings;
        Ok(import)
    }
}

impl Picked<'_> {
    /// Whether it is built anew for this many `models`. Otherwise its usual size is cut or stretched, as a
    /// file's unit is.
    pub fn has_size(&self, models: u32) -> bool {
        self.unit.stored.written.is_none() && models > self.unit.stored.sizes[0].total()
    }

    /// An army of this one unit.
    pub fn army(&self, models: Option<u32>, options: &Options) -> Result<ImportedArmy> {
        let size = self.unit.stored.size(models);
        let mut sheet = self.unit.stored.datasheet(&size, &options.limits);
        self.faction.drop_lost_rules(&mut sheet);
        if !self.unit.parts.is_empty() {
            sheet.remarks.note(format!("it has its {}", self.unit.parts));
        }
        let mut list = ArmyList {
            faction: String::new(),
            name: name_or(self.unit.stored.factions.first().unwrap_or(&self.unit.sources[0].name), "Army"),
            edition: self.edition,
            points: size.points,
            datasheets: vec![Datasheet { stored: Some(self.unit.stored.clone()), ..sheet }],
            abilities: self.faction.rules.iter().map(StoredAbility::ability).collect(),
            stratagems: Vec::new(),
            sources: self.sources().into_iter().cloned().collect(),
            remarks: Remarks::default(),
        };
        self.faction.mend(&mut list, |_| false);
        let mut army = convert::army(list, &self.unit.sources[0].name, options);
        let name = &self.unit.stored.name;
        if let Some(written) = &self.unit.stored.written {
            restore_written(&mut army, written, &self.faction.rules, &options.limits)
                .map_err(|error| damaged(name, error.diagnostics()[0].message()))?;
            self.unit.pasted.iter().for_each(|rule| rule.mend_lines(&mut army.members[0].unit.abilities));
            let of_army = self.faction.pasted().iter().filter(|it| it.holder.kind == RuleKind::Army);
            of_army.for_each(|rule| rule.mend_lines(&mut army.abilities));
        } else if !army.members[0].has_stats() {
            return Err(Error::invalid(format!(
                "the datasheet of `{name}` has no profiles that can be read"
            )));
        }
        Ok(army)
    }

    /// What is said wherever its `army` is used. The first notes say where it is from and what it carries.
    pub fn notes(&self, army: &ImportedArmy) -> Vec<Diagnostic> {
        let credit =
            |about: &About| Diagnostic::note(format!("the datasheets' {}", about.note())).coded(Code::Source);
        let mut notes: Vec<_> = self.sources().into_iter().map(credit).collect();
        notes.push(Diagnostic::note(self.loadout(&army.members[0].sheet)));
        notes.extend(army.warnings().into_iter().filter(|note| note.code != Some(Code::Source)));
        notes
    }

    fn sources(&self) -> Vec<&About> {
        let mut sources = self.unit.sources.clone();
        self.faction.rules_source.into_iter().for_each(|about| push_new(&mut sources, about));
        sources
    }

    fn loadout(&self, sheet: &Datasheet) -> String {
        let models = sheet.models.iter().map(|group| group.count).fold(0, u32::saturating_add);
        let (name, source) = (&sheet.name, self.unit.frame);
        if self.unit.stored.written.is_some() {
            return format!("`{name}` is as `{source}` has it");
        }
        let mut items = Vec::new();
        for (index, weapon) in sheet.weapons.iter().enumerate() {
            let first = &weapon.modes[0].name;
            let name = if weapon.modes.len() > 1 { without_mode(first) } else { first.to_string() };
            index_of(format!("{}x {name}", sheet.carried(index)), &mut items);
        }
        let extras =
            sheet.abilities.iter().filter(|it| matches!(it.origin, Origin::Wargear | Origin::Enhancement));
        items.extend(extras.map(|ability| ability.name.to_string()));
        let items = if items.is_empty() { "no weapons".into() } else { items.join(", ") };
        let size = if models == 1 { "1 model".into() } else { format!("{models} models") };
        let points = if sheet.points > 0 { format!(", {} pts", sheet.points) } else { String::new() };
        format!("`{name}` ({size}{points}) has its default loadout in `{source}`: {items}")
    }
}
