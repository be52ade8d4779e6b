//! The abilities and notes that the units of a Warhammer 40,000 army have from outside themselves.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::{Result, beyond};
use crate::notation::{ArmyId, Catalog};
use crate::systems::wh40k::{Ability, ArmyNotes, Omission, Remaining, Unit};
use crate::workbook::draft::{Draft, DraftUnit, Unmodelled};

/// In one unit, in one army, or for any unit.
pub(crate) const MOST_ABILITIES: u64 = 1_000;

/// The lines of each army itself.
pub(crate) type ArmyAbilities = HashMap<ArmyId, Vec<Ability>>;

/// Gives each unit its army's lines, and those that the army's units have for the rest.
pub(super) fn share(own: &ArmyAbilities, catalog: &Catalog<Unit>, draft: &mut Draft<Unit>) -> Result<()> {
    let Draft { units, unmodelled, .. } = draft;
    let mut armies: HashMap<ArmyId, Vec<Ability>> = HashMap::new();
    let mut givers = HashMap::new();
    for (index, DraftUnit { army, heading, unit, .. }) in units.iter().enumerate() {
        let within_limit = |whose, count: usize| {
            beyond(whose, count as u64, MOST_ABILITIES).map_err(|error| error.at(&heading.place))
        };
        within_limit("ability lines in a unit", unit.abilities.len())?;
        let Some(army) = *army else { continue };
        let shared = armies.entry(army).or_insert_with(|| {
            let name = &catalog.army(army).name;
            let own = own.get(&army).cloned().unwrap_or_default();
            let in_words = own.iter().filter(|ability| ability.is_left_out());
            unmodelled.extend(in_words.map(|ability| Unmodelled {
                army: Some(name.clone()),
                omission: Omission::Rule(ability.name.clone()),
            }));
            own
        });
        if unit.remaining.is_some_and(Remaining::is_nothing) {
            continue;
        }
        for ability in unit.abilities.iter().filter_map(Ability::for_the_army) {
            let first_giver = *givers.entry((army, ability.name.key().to_owned())).or_insert(index);
            let ability = if first_giver != index && shared.contains(&ability) {
                ability.given_twice()
            } else {
                ability
            };
            if !shared.contains(&ability) {
                shared.push(ability);
            }
        }
        within_limit("ability lines for an army", shared.len())?;
    }
    armies.retain(|_, shared| !shared.is_empty());
    let armies: HashMap<_, Arc<[Ability]>> =
        armies.into_iter().map(|(army, shared)| (army, shared.into())).collect();
    for DraftUnit { army, unit, .. } in units {
        if let Some(shared) = army.and_then(|army| armies.get(&army)) {
            Arc::make_mut(unit).of_army = shared.clone();
        }
    }
    Ok(())
}

/// Gives each unit what is said of its army, so that any question about it can say that too.
pub(super) fn share_notes(catalog: &Catalog<Unit>, draft: &mut Draft<Unit>) {
    let mut armies: HashMap<&str, ArmyNotes> = HashMap::new();
    for Unmodelled { army, omission } in &draft.unmodelled {
        if let Some(army) = army {
            armies.entry(army.key()).or_default().omissions.push(omission.clone());
        }
    }
    for (army, source) in &draft.sources {
        armies.entry(catalog.army(*army).name.key()).or_default().sources.push(source.clone());
    }
    let armies: HashMap<_, _> = armies.into_iter().map(|(army, notes)| (army, Arc::new(notes))).collect();
    for DraftUnit { army, unit, .. } in &mut draft.units {
        if let Some(notes) = army.and_then(|army| armies.get(catalog.army(army).name.key())) {
            Arc::make_mut(unit).army_notes = notes.clone();
        }
    }
}
