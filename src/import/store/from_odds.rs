//! The units of an `.odds` file as stored datasheets.

use super::from_roster::{mode_line, profile_line, without_mode};
use super::record::{
    About, Faction, Size, SourceKind, Stored, StoredAbility, StoredModel, StoredSource, StoredWeapon,
};
use crate::error::{Error, Limits, Result, Source};
use crate::import::ImportedArmy;
use crate::import::datasheet::Origin;
use crate::import::squad::index_of;
use crate::notation::wh40k::read_unit;
use crate::notation::{Entry, outline, read_heading};
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Choice, Edition, Model, Unit};

impl StoredSource {
    /// Each unit comes with the name of its army, which stands for a faction.
    pub fn of_units(units: &[(Option<Name>, Unit)], edition: Edition) -> Self {
        let mut factions = Vec::new();
        for (army, unit) in units {
            let rules = unit.of_army.iter().map(|rule| ability(rule, Origin::ArmyRule)).collect();
            if let Some(army) = army {
                index_of(Faction { name: army.to_string(), rules, ..Faction::default() }, &mut factions);
            }
        }
        let units = units.iter().map(|(army, unit)| stored(army.as_ref(), unit)).collect();
        Self {
            about: About { edition: edition.number(), kind: Some(SourceKind::Written), ..About::default() },
            factions,
            units,
        }
    }
}

/// Gives an `army` of one stored unit that unit and its army's `rules` as their file had them, in place of
/// what could be made of their parts.
pub(super) fn restore_written(
    army: &mut ImportedArmy,
    written: &str,
    rules: &[StoredAbility],
    limits: &Limits,
) -> Result<()> {
    let [Entry::Unit(block)] = &outline(Source::span(None, written).lines(), limits)?[..] else {
        return Err(Error::invalid("it is not one unit"));
    };
    let (read, notes) = read_unit(&read_heading(&block.heading, limits)?, block, &[], limits);
    Error::check(notes.errors)?;
    army.members[0].unit = read.unit;
    army.members[0].notes.remarks.warnings.clear();
    army.abilities = rules.iter().flat_map(|rule| rule.ability().lines).flatten().collect();
    army.unapplied.clear();
    army.notes.remarks.warnings.clear();
    Ok(())
}

/// A question gets the unit as it was written. A text list gets its parts.
fn stored(army: Option<&Name>, unit: &Unit) -> Stored {
    let mut alone = unit.clone();
    let led = alone.leads.take();
    if led.is_some() && !alone.models.iter().any(Model::is_character) {
        alone.models.iter_mut().for_each(|model| model.keywords.push(Name::new("Character")));
    }
    let counts = alone.models.iter().map(|model| model.count).collect();
    let effects = unit.effects.iter().chain(&unit.grants).map(|effect| format!("{effect} (in a text list)"));
    let mut stored = Stored {
        name: unit.name.to_string(),
        factions: army.iter().map(ToString::to_string).collect(),
        sizes: vec![Size { points: unit.points.unwrap_or(0).into(), models: counts }],
        models: alone.models.iter().map(|model| unarmed(model, &unit.name)).collect(),
        abilities: unit.abilities.iter().map(|it| ability(it, Origin::Datasheet)).collect(),
        leads: led.iter().map(ToString::to_string).collect(),
        unapplied: unit.unapplied.iter().map(ToString::to_string).chain(effects).collect(),
        written: Some(alone.to_string()),
        ..Stored::default()
    };
    unit.weapons.iter().for_each(|choice| arm(&mut stored, choice, &unit.models));
    stored
}

fn unarmed(model: &Model, unit: &Name) -> StoredModel {
    StoredModel {
        name: model.name.as_ref().unwrap_or(unit).to_string(),
        keywords: model.keywords.iter().map(ToString::to_string).collect(),
        profile: Some(profile_line(model)),
        ..StoredModel::default()
    }
}

/// A weapon is a default one if its bearers have as many each.
fn arm(stored: &mut Stored, choice: &Choice, models: &[Model]) {
    let mut weapons: Vec<(StoredWeapon, _)> = Vec::new();
    for weapon in choice.0.iter().flatten() {
        let name = weapon.name.as_ref().map_or("Weapon".into(), without_mode);
        match weapons.iter_mut().find(|(known, _)| known.name == name) {
            Some((known, _)) => drop(index_of(mode_line(weapon), &mut known.modes)),
            None => weapons
                .push((StoredWeapon { name, modes: vec![mode_line(weapon)], headings: Vec::new() }, weapon)),
        }
    }
    for (record, weapon) in weapons {
        let index = index_of(record, &mut stored.weapons);
        let bears = |model: &Model| weapon.bearer.is_none() || model.name == weapon.bearer;
        let bearers = models.iter().filter(|it| bears(it)).map(|it| it.count).fold(0, u32::saturating_add);
        if bearers > 0 && weapon.count % bearers == 0 {
            for (record, _) in stored.models.iter_mut().zip(models).filter(|(_, model)| bears(model)) {
                record.weapons.insert(index, weapon.count / bearers);
            }
        }
    }
}

fn ability(ability: &Ability, origin: Origin) -> StoredAbility {
    let lines = (!ability.is_left_out()).then(|| ability.lines().into_iter().collect());
    StoredAbility { name: ability.name.to_string(), origin, lines, ..StoredAbility::default() }
}
