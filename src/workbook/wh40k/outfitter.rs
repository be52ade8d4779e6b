//! A datasheet as the units that questions use.

use std::fmt;
use std::sync::Arc;

use super::amending::amend_unit;
use crate::error::{Error, Result};
use crate::import::{Called, Datasheets, ImportedArmy, Picked};
use crate::notation::wh40k::Amendment;
use crate::notation::{Order, unquote};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::decide::{Outfit, Outfitter, Score, Wanted};
use crate::systems::wh40k::{Ability, ArmyNotes, Edition, Unit};

/// It keeps all that it needs, since loadouts are made only once the odds call for them.
pub(super) struct DatasheetOutfitter {
    pub datasheets: Arc<Datasheets>,
    pub called: Called,
    pub name: Name,
    pub edition: Edition,
    pub options: Options,
    pub amendments: Vec<Arc<Amendment>>,
}

impl fmt::Debug for DatasheetOutfitter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the datasheet of {}", self.name)
    }
}

impl Outfitter for DatasheetOutfitter {
    fn name(&self) -> &Name {
        &self.name
    }

    fn shoots(&self) -> bool {
        self.datasheets.pick(&self.called, self.edition).is_ok_and(|it| it.shoots(&self.options.limits))
    }

    fn search(&self, wanted: Wanted, score: &mut Score<Outfit>) -> Result<bool> {
        let picked = self.datasheets.pick(&self.called, self.edition)?;
        picked.search(wanted, !self.amendments.is_empty(), &self.options.limits, &mut |order| {
            match made(&picked, &order, &self.options, &self.amendments) {
                // With its faction, its name is not taken for that of a list's unit.
                Ok((unit, _)) => {
                    score(Outfit { unit: Unit { faction: picked.faction(), ..unit }, models: order.models })
                }
                // An amendment may change wargear that this loadout lacks, and a stored datasheet may have no stats.
                Err(_) => Ok(Default::default()),
            }
        })
    }
}

/// The unit as it is in the `order`, and the army of one that it came from.
pub(super) fn made(
    picked: &Picked,
    order: &Order,
    options: &Options,
    amendments: &[Arc<Amendment>],
) -> Result<(Unit, ImportedArmy)> {
    let army = picked.army(order, options)?;
    let mut unit = army.members[0].unit.clone();
    unit.of_army = army.abilities.clone().into();
    for amendment in amendments {
        refuse_leading(amendment)?;
        amend_unit(&mut unit, amendment)?;
    }
    unit.leads = None;
    unit.army_notes = ArmyNotes { omissions: army.unapplied.clone(), sources: army.stats_sources() }.into();
    let for_the_army = unit.abilities.iter().filter_map(Ability::for_the_army);
    let for_the_army = for_the_army.filter(|ability| !unit.of_army.contains(ability));
    unit.of_army = unit.of_army.iter().cloned().chain(for_the_army).collect();
    Ok((unit, army))
}

fn refuse_leading(amendment: &Amendment) -> Result<()> {
    match &amendment.heading.leads {
        Some(led) if !Name::new(&unquote(led.text())).is("nobody") => {
            Err(Error::invalid("a datasheet is in no army, so it cannot be attached as a leader")
                .help("join the two units with `and` in the question")
                .at(led))
        }
        _ => Ok(()),
    }
}
