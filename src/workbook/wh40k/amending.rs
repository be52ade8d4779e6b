//! `amend` in Warhammer 40,000: finding what it names, and changing that.

use std::collections::HashMap;
use std::sync::Arc;

use super::army_abilities::ArmyAbilities;
use crate::error::{Error, Help, Result, Span, nearest};
use crate::import::offers_to_attach;
use crate::notation::wh40k::{Amendment, read_amendment};
use crate::notation::{Block, Catalog, Cursor, Named, Notes, unquote};
use crate::systems::Name;
use crate::systems::wh40k::Unit;
use crate::workbook::rules::Enlisted;

/// The `catalog` stays as the files had it, so names mean the same in every amendment.
struct Amending<'a> {
    catalog: &'a Catalog<Unit>,
    units: &'a mut [Enlisted<Unit>],
    armies: &'a mut ArmyAbilities,
    /// Where each unit of the catalog is among the `units`.
    places: HashMap<*const Unit, usize>,
    /// How many of them have each name.
    namesakes: HashMap<String, usize>,
    is_removed: Vec<bool>,
}

pub(crate) fn amend(
    cursor: &Cursor,
    notes: &mut Notes,
    blocks: &[&Block],
    catalog: &Catalog<Unit>,
    units: &mut Vec<Enlisted<Unit>>,
    armies: &mut ArmyAbilities,
) {
    let places = units.iter().enumerate().map(|(place, each)| (Arc::as_ptr(&each.unit), place)).collect();
    let mut namesakes = HashMap::new();
    units.iter().for_each(|each| *namesakes.entry(each.unit.name.key().into()).or_default() += 1);
    let mut amending =
        Amending { catalog, namesakes, is_removed: vec![false; units.len()], units, armies, places };
    for block in blocks {
        let done = read_amendment(cursor, notes, block)
            .and_then(|amendment| amending.apply(cursor, notes, amendment));
        notes.keep(done);
    }
    amending.free_leaders();
    let mut is_removed = amending.is_removed.into_iter();
    units.retain(|_| is_removed.next() == Some(false));
}

fn name_at(place: &Span) -> Name {
    Name::new(&unquote(place.text()))
}

fn gone(owner: &Name, place: &Span, names: Vec<Name>) -> Error {
    let name = name_at(place);
    let help = match nearest(name.as_ref(), names) {
        Some((meant, 0.6..)) => Help::meant(meant),
        _ => "if it is gone from the list, delete this line".into(),
    };
    Error::invalid(format!("`{owner}` has nothing called `{name}` to remove")).help(help).at(place)
}

impl Amending<'_> {
    fn apply(&mut self, cursor: &Cursor, notes: &mut Notes, amendment: Amendment) -> Result<()> {
        let (catalog, place) = (self.catalog, amendment.heading.place.clone());
        if !catalog.knows(place.text()) {
            let help = match catalog.resembling(place.text(), 0.66) {
                Some(meant) => Help {
                    text: format!("if it is not gone from the list, did you mean `{meant}`?"),
                    ..Help::meant(meant)
                },
                None => "if it is gone from the list, delete these lines".into(),
            };
            let message = format!("there is no unit or army called `{}` to amend", name_at(&place));
            return Err(Error::invalid(message).help(help).at(&place));
        }
        match cursor.on(&place, |cursor, name| catalog.find(cursor, name))? {
            Named::Unit(unit) => {
                if amendment.heading.leads.is_some() {
                    self.withdraw_offer(cursor, notes, &unit.name);
                }
                self.unit(self.places[&Arc::as_ptr(unit)], amendment)
            }
            Named::Group(army) => self.army(cursor, notes, &army.name, amendment),
        }
    }

    /// An import's note on whom a `leader` leads is out of date once the player has said. Where two armies
    /// have that name, their notes cannot be told apart.
    fn withdraw_offer(&self, cursor: &Cursor, notes: &mut Notes, leader: &Name) {
        if self.namesakes[leader.key()] == 1 {
            notes.warnings.retain(|note| !offers_to_attach(note, leader));
        }
    }

    fn unit(&mut self, place: usize, Amendment { heading, removed, changes }: Amendment) -> Result<()> {
        let enlisted = &mut self.units[place];
        let unit = Arc::make_mut(&mut enlisted.unit);
        for name in &removed {
            if !unit.remove(&name_at(name)) {
                return Err(gone(&unit.name, name, unit.removable()));
            }
        }
        unit.amend(changes);
        enlisted.heading.points = unit.points;
        enlisted.heading.leads = heading.leads.or(enlisted.heading.leads.take());
        // A unit may have that name.
        let nobody = Name::new("nobody");
        if unit.leads.as_ref() == Some(&nobody) && self.catalog.member(enlisted.army, &nobody).is_none() {
            (unit.leads, enlisted.heading.leads) = (None, None);
        }
        Ok(())
    }

    fn army(&mut self, cursor: &Cursor, notes: &mut Notes, army: &Name, amendment: Amendment) -> Result<()> {
        let Amendment { heading, removed, changes } = amendment;
        let has_profiles =
            !changes.models.is_empty() || !changes.weapons.is_empty() || changes.remaining.is_some();
        let has_labels = changes.points.is_some() || !changes.also_called.is_empty();
        if has_profiles || has_labels || heading.leads.is_some() || !changes.grants.is_empty() {
            return Err(Error::invalid(format!(
                "`{army}` is an army, so it takes only abilities and `remove`"
            ))
            .help("amend one of its units")
            .at(&heading.place));
        }
        let is_member =
            |each: &Enlisted<Unit>| each.army.is_some_and(|at| self.catalog.army(at).name == *army);
        let members: Vec<_> = (0..self.units.len()).filter(|&place| is_member(&self.units[place])).collect();
        for place in &removed {
            let name = name_at(place);
            let unit = members.first().and_then(|&first| self.catalog.member(self.units[first].army, &name));
            if let Some(unit) = unit {
                self.is_removed[self.places[&Arc::as_ptr(unit)]] = true;
            } else if !self.remove_ability(cursor, notes, army, &members, &name) {
                let own = self.armies.get(army.key()).into_iter().flatten().map(|ability| &ability.name);
                let names = members.iter().map(|&member| &self.units[member].unit.name).chain(own);
                return Err(gone(army, place, names.cloned().collect()));
            }
        }
        for ability in &changes.abilities {
            self.remove_ability(cursor, notes, army, &members, &ability.name);
        }
        self.armies.entry(army.key().into()).or_default().extend(changes.abilities);
        notes.unknown.extend(changes.unapplied.iter().map(|listed| format!("{army}: {listed}")));
        for &member in &members {
            Arc::make_mut(&mut self.units[member].unit).effects.extend_from_slice(&changes.effects);
        }
        Ok(())
    }

    /// From the army and each of its units. It says whether any had one.
    fn remove_ability(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        army: &Name,
        members: &[usize],
        name: &Name,
    ) -> bool {
        let (own, listed) = (self.armies.entry(army.key().into()).or_default(), format!("{army}: {name}"));
        let before = own.len() + notes.unknown.len();
        own.retain(|ability| ability.name != *name);
        notes.unknown.retain(|other| Name::new(other) != Name::new(&listed));
        let mut found = own.len() + notes.unknown.len() < before;
        for &member in members {
            found |= Arc::make_mut(&mut self.units[member].unit).remove_ability(name);
        }
        found
    }

    /// A leader whose unit is removed stands alone.
    fn free_leaders(&mut self) {
        for Enlisted { army, heading, .. } in self.units.iter_mut() {
            let led = heading.leads.as_ref().and_then(|led| self.catalog.member(*army, &name_at(led)));
            if led.is_some_and(|led| self.is_removed[self.places[&Arc::as_ptr(led)]]) {
                heading.leads = None;
            }
        }
    }
}
