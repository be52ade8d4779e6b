//! The datasheet that a player means by a name, and that datasheet as an army of one unit.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::combine::{CombinedFaction, CombinedUnit};
use super::from_odds::restore_written;
use super::from_roster::without_mode;
use super::index::{DatasheetId, Found, damaged};
use super::key::{faction_key, key};
use super::record::{About, Stored, StoredAbility};
use super::{Datasheets, RuleKind};
use crate::error::{Advice, Code, Diagnostic, Error, Help, Limits, Result, printable};
use crate::import::datasheet::{ArmyList, Datasheet, Origin};
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::squad::index_of;
use crate::import::{Import, ImportedArmy, Member, convert, wargear};
use crate::notation::{Candidate, Order, joined, quote};
use crate::options::Options;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Wargear};

/// The datasheet that a name stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Called {
    pub id: DatasheetId,
    /// The faction that was named, if the datasheet is its parent's.
    chapter: Option<String>,
    /// The other factions' datasheets that the name could have meant.
    rivals: Vec<DatasheetId>,
}

/// A datasheet that has been read, with what it needs from its source.
pub(crate) struct Picked<'a> {
    datasheets: &'a Datasheets,
    called: &'a Called,
    pub(super) unit: CombinedUnit<'a>,
    pub(super) faction: CombinedFaction<'a>,
    edition: Edition,
}

impl About {
    /// What is said wherever one of its datasheets is used.
    pub fn credit_note(&self) -> Diagnostic {
        Diagnostic::note(format!("the datasheets' {}", self.note())).coded(Code::Source)
    }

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
    /// With the faction, if that is written.
    fn called<'a>(&self, written: &'a str, edition: Edition) -> (Option<&'a str>, Vec<Found<'_>>) {
        let qualified =
            |(at, _)| (Some(&written[..at]), self.named(&written[at + 1..], Some(&written[..at]), edition));
        let mut readings = written.match_indices('/').map(qualified);
        readings
            .find(|(_, found)| !found.is_empty())
            .unwrap_or_else(|| (None, self.named(written, None, edition)))
    }

    pub(crate) fn name_of(&self, called: &Called) -> Name {
        Name::new(self.found(called.id).name())
    }

    pub(super) fn found(&self, id: DatasheetId) -> Found<'_> {
        self.sources[id.source].unit(id)
    }

    /// The datasheet with this name or `Faction/Unit`. It is `None` if neither edition has one. Of the printed
    /// datasheets that share a name, it is the plain one.
    pub(crate) fn find(&self, written: &str, edition: Edition) -> Option<Result<Called>> {
        let other = if edition == Edition::Tenth { Edition::Eleventh } else { Edition::Tenth };
        let (faction, mut all) = self.called(written, edition);
        all.order_by_key(|unit| Reverse(unit.faction_size()));
        let Some(plain) = all.first() else {
            let name = self.called(written, other).1.first()?.name();
            let message = format!("the datasheet of `{name}` is for {other}, and this is {edition}");
            return Some(Err(Error::invalid(message).advise(Advice::ChooseEdition)));
        };
        if all.len() > 1 && !all.iter().all(|unit| unit.about().is_whole()) {
            let error = Error::invalid(format!("more than one faction has a datasheet called `{written}`"));
            return Some(Err(error.help(format!("write {}", choices(&all)))));
        }
        let is_named = |it: &&String| faction.is_some_and(|name| faction_key(name) == faction_key(it));
        let chapter = plain.factions().iter().skip(1).find(is_named).filter(|_| plain.about().is_whole());
        Some(Ok(Called {
            id: plain.id,
            chapter: chapter.cloned(),
            rivals: all[1..].iter().map(|it| it.id).collect(),
        }))
    }

    pub(crate) fn pick<'a>(&'a self, called: &'a Called, edition: Edition) -> Result<Picked<'a>> {
        let mut unit = self.unit(self.found(called.id), edition)?;
        unit.stored.keywords.extend(called.chapter.clone());
        let own = called.chapter.as_ref().or(unit.stored.factions.first());
        let mut faction = self.faction(&Vec::from_iter(own.map(String::as_str)), edition)?;
        if unit.stored.written.is_some() {
            faction.keep_to(unit.sources[0]);
        }
        Ok(Picked { datasheets: self, called, unit, faction, edition })
    }

    /// One datasheet at its smallest size and with its default loadout, as [`import`](crate::import())
    /// gives a roster. Its wargear options are comments. Some words of its name will do, if no other has them.
    /// Of the `options`, it heeds the edition, the limits and `bare`.
    pub fn show(&self, name: &str, options: &Options) -> Result<Import> {
        let (name, edition) = (name.replace(['"', '“', '”'], ""), options.edition.unwrap_or_default());
        let called = self.find(&name, edition).unwrap_or_else(|| self.by_words(&name, edition))?;
        let picked = self.pick(&called, edition)?;
        let army = picked.army(&Order::default(), options)?;
        let warnings = picked.notes(&army);
        let mut import = Import::of_army(army);
        import.warnings = warnings;
        for option in wargear::described(&picked.unit.stored, &options.limits) {
            import.text += &format!("  # wargear: {}\n", name_or(&option, ""));
        }
        Ok(import)
    }

    fn by_words(&self, words: &str, edition: Edition) -> Result<Called> {
        let all = self.candidates(words, &self.titles(edition));
        let unknown =
            Error::invalid(format!("there is no datasheet called `{words}`")).coded(Code::UnknownName);
        match &Candidate::likeliest(words, &all)[..] {
            [] => Err(match self.nearest(words, edition) {
                Some(near) => unknown.help(Help::meant(near.name())),
                None => unknown.advise(Advice::AddDatasheets),
            }),
            [plain, others @ ..] if others.iter().all(|it| it.title.is_same_as(&plain.title)) => {
                self.find(plain.full_name().as_ref(), edition).unwrap_or(Err(unknown))
            }
            several => {
                let names = joined(several.iter().map(|it| format!("`{}`", it.full_name())), " or ");
                Err(unknown.help(format!("write {names}")))
            }
        }
    }
}

fn choices(units: &[Found]) -> String {
    joined(units.iter().map(|unit| format!("`{}`", unit.full_name())), " or ")
}

impl Picked<'_> {
    /// Its chapter or its faction, if it has one.
    pub fn faction(&self) -> Option<Name> {
        self.called.chapter.as_ref().or(self.unit.stored.factions.first()).map(|it| name_or(it, ""))
    }

    pub fn has_wargear(&self, words: &str, limits: &Limits) -> bool {
        self.unit.stored.written.is_none() && wargear::has_wargear(&self.unit.stored, words, limits)
    }

    /// Its datasheet as it is in the `order`, and the wargear of that with its true names and numbers.
    fn sheet(&self, order: &Order, limits: &Limits) -> Result<(Datasheet, Vec<Wargear>)> {
        let (stored, size) = (&self.unit.stored, self.unit.stored.size(order.models));
        let (mut sheet, chosen) = if order.wargear.is_empty() {
            (stored.datasheet(&size, limits), Vec::new())
        } else if stored.written.is_some() {
            return Err(Error::invalid(format!(
                "`{}` is from a file, so it has no wargear options",
                stored.name
            ))
            .help("change its weapons with `amend`"));
        } else {
            let (mut stored, faction) = (stored.clone(), stored.factions.first());
            let mut borrowed = Vec::new();
            for Wargear { name, .. } in
                order.wargear.iter().filter(|it| !self.has_wargear(it.name.as_ref(), limits))
            {
                borrowed.extend(self.datasheets.commonest_weapon(
                    name.as_ref(),
                    faction,
                    self.edition,
                    limits,
                ));
            }
            stored.weapons.extend(borrowed.iter().map(|(weapon, ..)| weapon.clone()));
            let (mut sheet, chosen) = wargear::rearmed(&stored, &size, &order.wargear, limits)?;
            for (weapon, ..) in borrowed {
                sheet.remarks.warn(format!(
                    "`{}` is not on the datasheet, so it has its commonest profile",
                    weapon.name
                ));
            }
            (sheet, chosen)
        };
        // A roster's cost has its wargear in it already.
        if sheet.points > 0 && !self.unit.priced.prices.is_empty() {
            sheet.points += wargear::paid(&sheet, self.unit.wargear_prices.as_deref().unwrap_or_default());
        }
        Ok((sheet, chosen))
    }

    /// Its chapter, or its faction if its name alone would mean another's.
    fn faction_to_name(&self) -> Option<Name> {
        let found = self.datasheets.found(self.called.id);
        let is_plain =
            matches!(self.datasheets.find(found.name(), self.edition), Some(Ok(it)) if it.id == found.id);
        self.called
            .chapter
            .as_ref()
            .or(found.factions().first().filter(|_| !is_plain))
            .map(|it| name_or(it, ""))
    }

    /// Offers the other factions' datasheets of its name, unless they would do just as it does.
    fn rivals(&self) -> Option<Diagnostic> {
        let essence = |unit: Stored| {
            let profiles: Vec<_> = unit.models.iter().map(|it| it.profile.clone()).collect();
            let carried = unit.models.iter().flat_map(|it| &it.weapons);
            let weapons: BTreeSet<_> =
                carried.map(|(&at, &count)| (key(&unit.weapons[at].modes.concat()), count)).collect();
            let own =
                unit.abilities.iter().filter(|it| it.origin == Origin::Datasheet).map(StoredAbility::ability);
            let touching = own.filter(|it| it.lines.as_ref().is_none_or(|lines| !lines.is_empty()));
            (profiles, weapons, BTreeSet::from_iter(touching.map(|it| key(it.name.as_ref()))))
        };
        let found = self.datasheets.found(self.called.id);
        let mut rivals: Vec<_> = self.called.rivals.iter().map(|&id| self.datasheets.found(id)).collect();
        rivals.retain(|rival| rival.read().ok().map(essence) != found.read().ok().map(essence));
        let note = Diagnostic::note(format!("`{}` is taken to be `{}`", found.name(), found.full_name()));
        (!rivals.is_empty()).then(|| note.with_help(format!("for another, write {}", choices(&rivals))))
    }

    /// Whether it is built anew for this many `models`. Otherwise its usual size is cut or stretched, as a
    /// file's unit is.
    pub fn has_size(&self, models: u32) -> bool {
        self.unit.stored.written.is_none() && models > self.unit.stored.sizes[0].total()
    }

    /// An army of this one unit.
    pub fn army(&self, order: &Order, options: &Options) -> Result<ImportedArmy> {
        let (mut sheet, chosen) = self.sheet(order, &options.limits)?;
        self.faction.drop_lost_rules(&mut sheet);
        if !self.unit.parts.is_empty() {
            sheet.remarks.note(format!("it has its {}", self.unit.parts));
        }
        let mut list = ArmyList {
            faction: String::new(),
            name: name_or(
                self.called
                    .chapter
                    .as_ref()
                    .or(self.unit.stored.factions.first())
                    .unwrap_or(&self.unit.sources[0].name),
                "Army",
            ),
            edition: self.edition,
            points: sheet.points,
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
        (army.members[0].unit.faction, army.members[0].unit.wargear) = (self.faction_to_name(), chosen);
        Ok(army)
    }

    /// What is said wherever its `army` is used. The first notes say where it is from and what it carries.
    pub fn notes(&self, army: &ImportedArmy) -> Vec<Diagnostic> {
        let mut notes: Vec<_> = self.sources().into_iter().map(About::credit_note).collect();
        notes.extend(self.rivals());
        notes.push(Diagnostic::note(self.loadout(&army.members[0])));
        notes.extend(army.warnings().into_iter().filter(|note| note.code != Some(Code::Source)));
        notes
    }

    fn sources(&self) -> Vec<&About> {
        let mut sources = self.unit.sources.clone();
        self.faction.rules_source.into_iter().for_each(|about| push_new(&mut sources, about));
        sources
    }

    fn loadout(&self, Member { sheet, unit, .. }: &Member) -> String {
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
        let whose = if unit.wargear.is_empty() {
            format!("its default loadout in `{source}`")
        } else {
            "in all".into()
        };
        format!("`{name}` ({size}{points}) has {whose}: {items}")
    }
}
