//! `amend` in Warhammer 40,000: finding what it names, and changing that.

use std::collections::HashSet;
use std::sync::Arc;

use super::army_abilities::ArmyAbilities;
use super::played::change_played;
use crate::error::{Code, Error, Help, Limits, Result, Span, nearest};
use crate::import::AbilityReading;
use crate::notation::wh40k::{AbilityNames, Amendment, read_amendment};
use crate::notation::{ArmyId, Block, Catalog, Cursor, Named, Notes, unquote};
use crate::systems::wh40k::{Unit, Weapon};
use crate::systems::{Name, UnitId};
use crate::workbook::draft::{Draft, DraftUnit, Unmodelled};

/// The `catalog` stays as the files had it, so names mean the same in every amendment.
struct Amending<'a> {
    catalog: &'a Catalog<Unit>,
    draft: &'a mut Draft<Unit>,
    armies: &'a mut ArmyAbilities,
    removed: HashSet<UnitId>,
    notes: Notes,
}

/// The names of the abilities that the `blocks` bring are added to `names`.
pub(super) fn amend(
    blocks: &[&Block],
    catalog: &Catalog<Unit>,
    draft: &mut Draft<Unit>,
    armies: &mut ArmyAbilities,
    names: &mut AbilityNames,
    limits: &Limits,
) -> Notes {
    let mut amending = Amending { catalog, draft, armies, removed: HashSet::new(), notes: Notes::default() };
    let mut notes = Notes::default();
    for block in blocks {
        let Some(read) = notes.or_fail(read_amendment(block, limits)) else { continue };
        let mut amendment = notes.keep(read);
        names.add_unit(&amendment.changes);
        let readings = amendment.abilities.drain(..).map(AbilityReading::of).collect();
        amending.draft.add_readings("Amendments", readings);
        notes.or_fail(amending.apply(amendment, limits));
        notes.append(std::mem::take(&mut amending.notes));
    }
    amending.remove_units();
    notes
}

pub(super) fn amend_unit(unit: &mut Unit, amendment: &Amendment) -> Result<()> {
    for name in &amendment.removed {
        if !unit.remove(&name_at(name)) {
            return Err(gone(&unit.name, name, unit.removable()));
        }
    }
    unit.amend(amendment.changes.clone());
    let lines = unit.abilities.iter_mut().chain(Arc::make_mut(&mut unit.of_army));
    change_played(&unit.name, lines.collect(), &amendment.played)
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
    fn apply(&mut self, amendment: Amendment, limits: &Limits) -> Result<()> {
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
        match Cursor::on(&place, limits, |cursor, name| catalog.find(cursor, name))? {
            Named::Unit(id, _) => self.unit(id, amendment),
            Named::Army(army) => self.army(army.id, amendment),
        }
    }

    fn unit(&mut self, id: UnitId, amendment: Amendment) -> Result<()> {
        if amendment.heading.leads.is_some() {
            // An import's note on whom a leader leads is out of date once the player has said.
            self.draft
                .import_notes
                .retain(|(unit, note)| (*unit, note.code) != (Some(id), Some(Code::Attachment)));
        }
        let drafted = &mut self.draft.units[id.index];
        let before = drafted.unit.clone();
        let unit = Arc::make_mut(&mut drafted.unit);
        amend_unit(unit, &amendment)?;
        for weapon in amendment.changes.all_weapons() {
            let is_it = |it: &&Weapon| it.name == weapon.name && it.phase == weapon.phase;
            let most = |unit: &Unit| unit.all_weapons().filter(is_it).map(|it| it.count).max();
            if let (Some(name), Some(had @ 2..), Some(1)) = (&weapon.name, most(&before), most(unit)) {
                let message = format!("`{}` had {had} of `{name}`, and now has one", unit.name);
                let help = format!("to keep them all, start the line with `{had}x`");
                self.notes.hint(amendment.heading.place.clone(), message, help);
            }
        }
        drafted.heading.points = unit.points;
        drafted.heading.leads = amendment.heading.leads.or(drafted.heading.leads.take());
        // A unit may have that name.
        let nobody = Name::new("nobody");
        if unit.leads.as_ref() == Some(&nobody) && self.catalog.member(drafted.army, &nobody).is_none() {
            (unit.leads, drafted.heading.leads) = (None, None);
        }
        Ok(())
    }

    fn army(&mut self, id: ArmyId, amendment: Amendment) -> Result<()> {
        let Amendment { heading, removed, played, changes, .. } = amendment;
        let (army, members) = (&self.catalog.army(id).name, &self.catalog.army(id).units);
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
        for place in &removed {
            let name = name_at(place);
            if let Some((unit, _)) = self.catalog.member(Some(id), &name) {
                self.removed.insert(unit);
            } else if !self.remove_ability(id, &name) {
                let own = self.armies.get(&id).into_iter().flatten().map(|ability| &ability.name);
                let names = members.iter().map(|(_, unit)| &unit.name).chain(own);
                return Err(gone(army, place, names.cloned().collect()));
            }
        }
        for ability in &changes.abilities {
            self.remove_ability(id, &ability.name);
        }
        self.armies.entry(id).or_default().extend(changes.abilities);
        self.draft.add_unmodelled(Some(army), changes.unapplied);
        for (member, _) in members {
            Arc::make_mut(&mut self.draft.units[member.index].unit)
                .effects
                .extend_from_slice(&changes.effects);
        }
        let units = self.draft.units.iter_mut().filter(|drafted| drafted.army == Some(id));
        let of_units = units.flat_map(|drafted| &mut Arc::make_mut(&mut drafted.unit).abilities);
        change_played(army, self.armies.entry(id).or_default().iter_mut().chain(of_units).collect(), &played)
    }

    /// Removes it from the army and from each of its units, and says whether any of them had it.
    fn remove_ability(&mut self, id: ArmyId, name: &Name) -> bool {
        let (army, own) = (self.catalog.army(id), self.armies.entry(id).or_default());
        let is_it =
            |other: &Unmodelled| other.army.as_ref() == Some(&army.name) && other.omission.is_called(name);
        let mut found =
            own.iter().any(|ability| ability.name == *name) || self.draft.unmodelled.iter().any(is_it);
        own.retain(|ability| ability.name != *name);
        self.draft.unmodelled.retain(|other| !is_it(other));
        for (member, _) in &army.units {
            found |= Arc::make_mut(&mut self.draft.units[member.index].unit).remove_ability(name);
        }
        found
    }

    /// A leader whose unit is removed stands alone.
    fn remove_units(self) {
        for DraftUnit { army, heading, .. } in &mut self.draft.units {
            let led = heading.leads.as_ref().and_then(|led| self.catalog.member(*army, &name_at(led)));
            if led.is_some_and(|(led, _)| self.removed.contains(&led)) {
                heading.leads = None;
            }
        }
        let mut is_removed = self.catalog.ids().map(|id| self.removed.contains(&id));
        self.draft.units.retain(|_| is_removed.next() == Some(false));
    }
}
