//! Gives a listed army the stats that the player's datasheets have for it.

mod army;
mod detachments;
mod equip;
mod groups;
mod kinds;
mod prices;
#[cfg(test)]
mod tests;
mod unit;
mod versions;
mod wargear;

use super::listed::{Listed, ListedUnit};
use crate::error::{Advice, Error, Limits, Result};
use crate::import::army_rules::{self, Holder};
use crate::import::datasheet::{Ability, ArmyList, Datasheet, Origin};
use crate::import::names::name_or;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{About, CombinedUnit, Datasheets, Stored, name_key};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Start};
use army::Army;
pub(in crate::import) use detachments::add_stratagems;

/// Every listed unit is in it. One with no datasheet has no stats.
pub(in crate::import) fn army(
    listed: &Listed,
    datasheets: &Datasheets,
    options: &Options,
) -> Result<ArmyList> {
    let mut remarks = Remarks::default();
    for note in &listed.notes {
        let place = note.line.map_or(String::new(), |line| format!("line {line}: "));
        remarks.warn(place + &note.message);
    }
    let edition = edition(listed, datasheets, options.edition, &mut remarks);
    let army = Army::of(listed, datasheets, edition, &mut remarks)?;

    let (mut sheets, mut sources, mut found_units) = (Vec::new(), Vec::new(), Vec::new());
    for unit in &listed.units {
        let mut of_lookup = Remarks::default();
        let mut sheet = match army.find(unit, &mut of_lookup) {
            Some(found) => {
                let combined = datasheets.unit(found, edition)?;
                sources.extend(&combined.sources);
                let sheet = picked(unit, &combined.stored, &army, &options.limits)?;
                found_units.push((sheets.len(), combined));
                sheet
            }
            None => unit::without_stats(unit),
        };
        sheet.remarks.warnings.extend(of_lookup.warnings);
        sheet.leads = unit.leads;
        sheets.push(sheet);
    }
    let (mut abilities, mut stratagems) = Default::default();
    if !sources.is_empty() {
        for sheet in sheets.iter_mut().filter(|sheet| sheet.is_empty()) {
            warn_of_missing(sheet, datasheets, edition);
        }
        (abilities, stratagems) = army.rules(&listed.detachments, &mut remarks);
        abilities.retain(|rule: &Ability| !offer_to_each(rule, &mut sheets));
        let version = listed.data_version.filter(|_| listed.edition == Some(edition));
        for (index, unit) in &found_units {
            let copies =
                found_units.iter().filter(|(_, other)| other.stored.name == unit.stored.name).count();
            let sheet = &mut sheets[*index];
            sheet.remarks.out_of_date = out_of_date(sheet, copies, unit, &army, version, &options.limits);
        }
        if let Some(version) = version {
            versions::compare(
                version,
                &Vec::from_iter(found_units.iter().map(|(_, it)| it.sources[0])),
                &mut remarks,
            );
        }
        sources.extend(army.faction.sources());
        let parts: Vec<_> = found_units.iter().map(|(index, unit)| (*index, &unit.parts)).collect();
        note_parts(&parts, &mut sheets, &mut remarks);
    }
    let faction = listed.faction.as_ref().or(army.factions.first()).cloned().unwrap_or_default();
    let name = name_or(listed.title.as_ref().unwrap_or(&faction), "Army");
    let points = listed.stated_points.map_or(sheets.iter().map(|sheet| sheet.points).sum(), i64::from);
    let sources = distinct(&sources);
    let mut list = ArmyList {
        name,
        faction,
        edition,
        points,
        datasheets: sheets,
        abilities,
        stratagems,
        sources,
        remarks,
    };
    if !list.is_empty() {
        versions::drop_old_rules(&mut list, &army.faction, listed.data_version);
        army.faction.mend(&mut list, |name| versions::is_lost(name, listed.data_version, edition));
    }
    Ok(list)
}

/// Why the stats of this `sheet` may no longer be its own. The list has so many `copies` of its `unit`.
fn out_of_date(
    sheet: &Datasheet,
    copies: usize,
    unit: &CombinedUnit,
    army: &Army,
    version: Option<u32>,
    limits: &Limits,
) -> Option<String> {
    if sheet.is_empty() {
        return None;
    }
    let (source, mut reasons) = (unit.sources[0], Vec::new());
    if let Some(expected) = prices::disagreement(sheet, copies, unit, &army.faction, limits) {
        reasons.push(format!("listed at {} pts, but {expected} in {}", sheet.points, source.name));
    }
    if let Some(version) = versions::changed_in(sheet, source, version, army.edition) {
        reasons.push(format!("data version {version} changed most units like it"));
    }
    (!reasons.is_empty()).then(|| reasons.join(", and "))
}

/// Why a `list` that has no stats at all cannot be used.
pub(in crate::import) fn lack_of_stats(file: &str, list: &ArmyList, datasheets: &Datasheets) -> Error {
    let edition = list.edition.number();
    let cause = if datasheets.is_empty() {
        "there are no datasheets to take them from".into()
    } else if datasheets.units(list.edition).next().is_none() {
        format!("it is of {edition}th edition, which none of the datasheets is, unless you choose theirs")
    } else {
        let close = |sheet: &Datasheet| {
            let close = datasheets.nearest(sheet.name.as_ref(), list.edition)?;
            Some(format!("; the nearest to `{}` is `{}`", sheet.name, close.name()))
        };
        let close = list.datasheets.iter().find_map(close).unwrap_or_default();
        format!("none of its units has a datasheet of {edition}th edition{close}")
    };
    Error::invalid(format!("`{file}` is a text list, which has no stats, and {cause}"))
        .advise(Advice::AddDatasheets)
}

/// A list that does not say is of the edition whose datasheets have more of its units.
fn edition(
    listed: &Listed,
    datasheets: &Datasheets,
    asked: Option<Edition>,
    remarks: &mut Remarks,
) -> Edition {
    if let (Some(asked), Some(own)) = (asked, listed.edition)
        && asked != own
    {
        let (asked, own) = (asked.number(), own.number());
        remarks.note(format!("the list is of {own}th edition, and is given {asked}th edition's datasheets"));
    }
    asked.or(listed.edition).unwrap_or_else(|| {
        let found = |&edition: &Edition| {
            listed.units.iter().filter(|unit| !datasheets.named(&unit.name, None, edition).is_empty()).count()
        };
        let likely = [Edition::Tenth, Edition::Eleventh].into_iter().max_by_key(found).unwrap_or_default();
        remarks.note(format!("the list does not say its edition; {}th is taken", likely.number()));
        likely
    })
}

fn picked(unit: &ListedUnit, stored: &Stored, army: &Army, limits: &Limits) -> Result<Datasheet> {
    if stored.models.is_empty() {
        return Ok(unit::without_stats(unit));
    }
    let mut sheet = unit::with_stats(unit, stored, army, limits)?;
    sheet.stored = Some(stored.clone());
    army.faction.drop_lost_rules(&mut sheet);
    Ok(sheet)
}

/// Says which source gave what, to each of the `sheets` by index. What holds for most of them is said once.
fn note_parts(parts: &[(usize, &String)], sheets: &mut [Datasheet], remarks: &mut Remarks) {
    let sharers = |said: &&String| parts.iter().filter(|(_, other)| other == said).count();
    let usual = parts.iter().map(|(_, said)| *said).max_by_key(sharers).filter(|it| !it.is_empty());
    if let Some(usual) = usual {
        let which = if sharers(&usual) == parts.len() { "its units" } else { "most of its units" };
        remarks.note(format!("{which} have their {usual}"));
    }
    for (index, said) in parts.iter().filter(|(_, said)| !said.is_empty() && Some(*said) != usual) {
        sheets[*index].remarks.note(format!("it has its {said}"));
    }
}

/// An army rule that only some units have becomes an option of each, where no datasheet says which.
fn offer_to_each(rule: &Ability, sheets: &mut [Datasheet]) -> bool {
    let Some(known) = army_rules::named(&rule.name).filter(|known| known.holder == Holder::Unit) else {
        return false;
    };
    let is_listed = sheets.iter().flat_map(|sheet| &sheet.abilities).any(|it| it.name == rule.name);
    let Some(mut line) = known.line(&rule.name).filter(|_| !is_listed) else { return false };
    line.start = Start::Off;
    let option = Ability { lines: Some(vec![line]), origin: Origin::Datasheet, ..rule.clone() };
    for sheet in sheets.iter_mut().filter(|sheet| sheet.keywords.contains(&Name::new(known.faction))) {
        sheet.abilities.push(option.clone());
    }
    true
}

fn warn_of_missing(sheet: &mut Datasheet, datasheets: &Datasheets, edition: Edition) {
    let close = datasheets.nearest(sheet.name.as_ref(), edition);
    let close = close.map_or(String::new(), |close| format!("; the nearest is `{}`", close.name()));
    sheet
        .remarks
        .warn(format!("it is left out, as it has no {}th edition datasheet{close}", edition.number()));
}

fn distinct(sources: &[&About]) -> Vec<About> {
    let mut distinct = Vec::new();
    sources.iter().for_each(|&source| push_new(&mut distinct, source.clone()));
    distinct
}
