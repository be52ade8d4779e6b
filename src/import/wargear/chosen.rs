//! A datasheet with the wargear that a question asks for.

use super::armourer::Armourer;
use super::loadout::held;
use super::table::{WargearTable, count};
use super::with_models;
use crate::error::{Error, Limits, Result, beyond};
use crate::import::datasheet::Datasheet;
use crate::import::remarks::Remarks;
use crate::import::store::{Size, Stored, key};
use crate::notation::english::wh40k::names::Spoken;
use crate::notation::joined;
use crate::systems::Name;
use crate::systems::wh40k::Wargear;

/// Of one piece of wargear, for each model.
const MOST_EACH: u64 = 20;

/// One thing that some words may mean on a datasheet.
#[derive(Clone, PartialEq)]
struct Item {
    /// An index into the table's entries.
    entry: usize,
    /// The whole name of the one mode that is to be used.
    mode: Option<Name>,
}

/// The wargear, or else the modes, that the `words` most likely mean.
fn meant(words: &str, table: &WargearTable, limits: &Limits) -> Vec<Item> {
    let (spoken, whole) = (Spoken::new(words), |entry| Item { entry, mode: None });
    if let Some(entry) = table.named(words).filter(|&entry| table.is_wargear(entry)) {
        return vec![whole(entry)];
    }
    let mut entries: Vec<_> = (0..table.entries.len()).filter(|&entry| table.is_wargear(entry)).collect();
    // Nobody means a pistol, or what cannot be chosen, if anything else fits.
    let is_minor = |entry: usize| (table.entries[entry].key.ends_with("pistol"), !table.is_an_option(entry));
    let named = |entries: &[usize]| spoken.among(entries.iter().map(|&it| (it, table.entries[it].name)));
    entries.retain(|&entry| !named(&[entry]).is_empty());
    let least = entries.iter().map(|&entry| is_minor(entry)).min();
    entries.retain(|&entry| Some(is_minor(entry)) == least);
    if !entries.is_empty() {
        return named(&entries).into_iter().map(whole).collect();
    }

    let mut modes = Vec::new();
    for weapon in table.stored.weapons.iter().filter(|weapon| weapon.modes.len() > 1) {
        let read = weapon.armament(limits, &mut Remarks::default()).into_iter().flat_map(|it| it.modes);
        let of_entry = |entry| read.map(move |mode| Item { entry, mode: Some(mode.name) });
        modes.extend(table.named(&weapon.name).map(of_entry).into_iter().flatten());
    }
    let name = |item: &Item| item.mode.as_ref().map_or(String::new(), Name::to_string);
    if let Some(exact) = modes.iter().find(|item| key(&name(item)) == key(words)) {
        return vec![exact.clone()];
    }
    modes.retain(|item| !spoken.among([((), name(item))]).is_empty());
    modes.dedup();
    modes
}

pub(in crate::import) fn has_wargear(stored: &Stored, words: &str, limits: &Limits) -> bool {
    !meant(words, &WargearTable::new(stored, limits), limits).is_empty()
}

/// The unit at this `size` with the `wanted` wargear, and that wargear with its true names and numbers.
pub(in crate::import) fn rearmed(
    stored: &Stored,
    size: &Size,
    wanted: &[Wargear],
    limits: &Limits,
) -> Result<(Datasheet, Vec<Wargear>)> {
    beyond("models in a unit", size.total().into(), limits.models)?;
    let table = WargearTable::new(stored, limits);
    let (mut chosen, mut modes) = (Vec::<(usize, Option<u32>)>::new(), Vec::new());
    for Wargear { count, name } in wanted {
        beyond("copies of one weapon", count.unwrap_or(0).into(), MOST_EACH * u64::from(size.total()))?;
        let items = meant(name.as_ref(), &table, limits);
        // A word that is only a mode is for whichever weapons have it.
        let names_weapon = |item: &Item| key(name.as_ref()).len() > item.mode_alone(&table).len() + 3;
        match &items[..] {
            [] => return Err(unknown(name, &table)),
            [only] if only.mode.is_none() || names_weapon(only) => {
                match chosen.iter_mut().find(|it| it.0 == only.entry) {
                    Some((_, earlier)) => {
                        *earlier = earlier.zip(*count).map(|(a, b)| a + b).or(*count).or(*earlier)
                    }
                    None => chosen.push((only.entry, *count)),
                }
            }
            [first, ..] if first.mode.is_some() => {}
            several => {
                let names = several.iter().map(|item| format!("`{}`", table.entries[item.entry].name));
                return Err(Error::invalid(format!(
                    "`{name}` could be more than one thing that `{}` has",
                    stored.name
                ))
                .help(format!("write {}", joined(names, " or "))));
            }
        }
        modes.extend(items.into_iter().filter(|item| item.mode.is_some()));
    }

    let mut armourer = Armourer::new(&table, size);
    let mut sheet = stored.blank(size.points);
    armourer.arm(&chosen, &mut sheet.remarks);
    if sheet.points > 0 {
        sheet.points += armourer.taken.iter().map(|swap| swap.points).sum::<i64>();
    }
    let mut sheet = with_models(sheet, &armourer.models, &table, limits);

    let held = held(&armourer.models);
    modes.retain(|item| held.contains_key(&item.entry));
    for weapon in &mut sheet.weapons {
        let is_named = |name: &Name| modes.iter().any(|item| item.mode.as_ref() == Some(name));
        if weapon.modes.iter().any(|mode| is_named(&mode.name)) {
            weapon.modes.retain(|mode| is_named(&mode.name));
        }
    }
    let mut items: Vec<_> = chosen.iter().map(|&(entry, _)| Item { entry, mode: None }).collect();
    items.retain(|item| modes.iter().all(|mode| mode.entry != item.entry));
    let settled = |item: Item| {
        let is_counted = chosen.iter().any(|&(entry, count)| entry == item.entry && count.is_some());
        Wargear {
            count: Some(count(&held, item.entry))
                .filter(|&count| count != 1 || is_counted || size.total() > 1),
            name: item.mode.unwrap_or_else(|| Name::new(table.entries[item.entry].name)),
        }
    };
    let settled: Vec<_> = items.into_iter().chain(modes.iter().cloned()).map(settled).collect();
    if settled.is_empty() {
        return Err(Error::invalid(format!(
            "`{}` carries no weapon that has `{}`",
            stored.name, wanted[0].name
        ))
        .help("name the weapon too"));
    }
    Ok((sheet, settled))
}

impl Item {
    /// The key of its mode, without its weapon's name.
    fn mode_alone(&self, table: &WargearTable) -> String {
        let whole = self.mode.as_ref().map_or(String::new(), |mode| key(mode.as_ref()));
        whole.strip_prefix(&table.entries[self.entry].key).unwrap_or(&whole).into()
    }
}

fn unknown(name: &Name, table: &WargearTable) -> Error {
    let all = (0..table.entries.len()).filter(|&it| table.is_wargear(it)).map(|it| table.entries[it].name);
    Error::invalid(format!("`{}` has no wargear called `{name}`", table.stored.name))
        .help(format!("it has {}", joined(all, ", ")))
}
