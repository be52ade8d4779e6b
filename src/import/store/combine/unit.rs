//! One unit from all its records. One of them is the frame, which has the sizes, the loadouts and the options.
//! The stats of newer ones are laid over it.

use super::{Age, Record, abilities, stats};
use crate::error::Result;
use crate::import::remarks::push_new;
use crate::import::store::index::Found;
use crate::import::store::{About, Datasheets, PastedRule, Stored};
use crate::notation::joined;
use crate::systems::wh40k::Edition;

pub(crate) struct CombinedUnit<'a> {
    pub stored: Stored,
    /// Those that gave anything. The first gave its stats.
    pub sources: Vec<&'a About>,
    /// The record that gave its stats, whose prices go with them.
    pub priced: Stored,
    /// By name. There are none if no source says.
    pub wargear_prices: Option<Vec<(String, i64)>>,
    /// The name of the source of its sizes and its default loadout.
    pub frame: &'a str,
    /// As in `stats from a.json; sizes and loadouts from b`. It is empty if one source gave everything.
    pub parts: String,
    /// Those that `stored` has from the player.
    pub pasted: Vec<&'a PastedRule>,
}

impl Datasheets {
    pub(crate) fn unit<'a>(&'a self, found: Found<'a>, edition: Edition) -> Result<CombinedUnit<'a>> {
        let (all, mut records) = (found.records(&self.namesakes(found.key(), edition)), Vec::new());
        for it in &all {
            let value = it.read()?;
            let age = Age::of(it.about(), &value.date, value.is_provisional);
            let age = Age { is_written: value.written.is_some(), ..age };
            records.push(Record { about: it.about(), place: it.id.source, age, value });
        }
        self.rank(&mut records);
        if records[0].age.is_written {
            records.truncate(1);
        }
        let mut unit =
            if records.len() == 1 || self.keeps_order() { first_alone(&records) } else { combined(&records) };
        unit.pasted = self.pasted_for(&all);
        unit.pasted.iter().for_each(|rule| rule.mend(&mut unit.stored));
        Ok(unit)
    }
}

/// The others give only the weapons that it lacks.
fn first_alone<'a>(records: &[Record<'a, Stored>]) -> CombinedUnit<'a> {
    let Record { about, value, .. } = &records[0];
    let (mut stored, mut parts) = (value.clone(), Parts::default());
    parts.add("stats", about);
    for other in records[1..].iter().filter(|_| !about.is_whole()) {
        add_weapons(&mut stored, &other.value, other.about, &mut parts);
    }
    parts.finish(stored, &records[0], about, records)
}

fn combined<'a>(records: &[Record<'a, Stored>]) -> CombinedUnit<'a> {
    let printed = |it: &Record<Stored>| {
        if it.about.is_whole() { it.value.clone() } else { stats::as_printed(&it.value) }
    };
    let printed: Vec<_> = records.iter().map(printed).collect();
    let at = frame(records);
    let newest = printed[..at].iter().position(|it| !it.models.is_empty()).unwrap_or(at);
    let (frame, mut parts) = (&records[at], Parts::default());
    let mut unit = frame.value.clone();
    parts.add("stats", records[newest].about);

    for newer in printed[..at].iter().rev().filter(|it| !it.models.is_empty()) {
        stats::take_profiles(&mut unit, newer);
        stats::take_weapons(&mut unit, newer);
    }
    if let Some(whole) = records[..at].iter().find(|it| it.about.is_whole()) {
        for lost in stats::lacked_by(&unit, &whole.value) {
            unit.models.iter_mut().for_each(|model| model.weapons.retain(|&index, _| index != lost));
        }
    }
    for size in &mut unit.sizes {
        let same = records[newest].value.sizes.iter().find(|it| it.total() == size.total() && it.points > 0);
        size.points = same.map_or(size.points, |it| it.points);
    }
    for place in abilities::combine(&mut unit, frame.place, records) {
        records.iter().filter(|it| it.place == place).for_each(|it| parts.add("rules", it.about));
    }
    parts.add("sizes and loadouts", frame.about);
    for (record, printed) in records.iter().zip(&printed).filter(|(it, _)| it.place != frame.place) {
        add_weapons(&mut unit, printed, record.about, &mut parts);
    }

    // A roster knows only the units of its own list.
    if let Some(whole) = records.iter().position(|it| it.about.is_whole() && !it.value.leads.is_empty()) {
        unit.leads.clone_from(&records[whole].value.leads);
    }
    records[0].value.leads.iter().for_each(|led| push_new(&mut unit.leads, led.clone()));
    unit.unapplied.clone_from(&records[newest].value.unapplied);
    unit.factions.clone_from(&records[0].value.factions);
    frame.value.factions.iter().for_each(|name| push_new(&mut unit.factions, name.clone()));
    parts.finish(unit, &records[newest], frame.about, records)
}

/// The data set is best at loadouts, and cards come next. Neither will do if the unit has been armed anew since.
fn frame(records: &[Record<Stored>]) -> usize {
    let is_outgrown = |at: usize| {
        let old = &records[at].value;
        let is_rearmed =
            |new: &Stored| !stats::lacked_by(old, new).is_empty() && !stats::lacked_by(new, old).is_empty();
        records[..at].iter().any(|newer| is_rearmed(&newer.value))
    };
    // A datasheet says so where its loadout is a guess.
    let has_loadout = |unit: &Stored| unit.wargear.is_some() || unit.notes.is_empty();
    let is_fit =
        |&at: &usize| records[at].about.is_whole() && has_loadout(&records[at].value) && !is_outgrown(at);
    let fit: Vec<_> = (0..records.len()).filter(is_fit).collect();
    fit.iter().find(|&&at| records[at].about.is_data_set()).or(fit.first()).copied().unwrap_or(0)
}

fn add_weapons<'a>(unit: &mut Stored, other: &Stored, about: &'a About, parts: &mut Parts<'a>) {
    let before = unit.weapons.len();
    stats::add_weapons(unit, other);
    if unit.weapons.len() > before && parts.0.iter().all(|(known, _)| known.name != about.name) {
        parts.add("further weapons", about);
    }
}

/// What each source gave.
#[derive(Default)]
struct Parts<'a>(Vec<(&'a About, Vec<&'static str>)>);

impl<'a> Parts<'a> {
    fn add(&mut self, part: &'static str, about: &'a About) {
        match self.0.iter_mut().find(|(known, _)| known.name == about.name) {
            Some((_, parts)) => push_new(parts, part),
            None => self.0.push((about, vec![part])),
        }
    }

    fn finish(
        self,
        stored: Stored,
        priced: &Record<Stored>,
        frame: &'a About,
        records: &[Record<Stored>],
    ) -> CombinedUnit<'a> {
        let said = self.0.iter().map(|(about, parts)| format!("{} from `{}`", parts.join(", "), about.name));
        CombinedUnit {
            stored,
            sources: self.0.iter().map(|(about, _)| *about).collect(),
            priced: priced.value.clone(),
            wargear_prices: records
                .iter()
                .find(|it| !it.value.prices.is_empty())
                .map(|it| it.value.wargear_prices.clone()),
            frame: &frame.name,
            pasted: Vec::new(),
            parts: if self.0.len() > 1 { joined(said, "; ") } else { String::new() },
        }
    }
}
