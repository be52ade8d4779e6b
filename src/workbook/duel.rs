//! The duel system in a workbook.

use std::sync::Arc;

use super::defined::Defined;
use super::question::{Case, Grid, Shape};
use super::rules::{Rules, Standing};
use crate::error::Result;
use crate::notation::duel::Armoury;
use crate::notation::{Block, Catalog, Heading, Reader, Versus};
use crate::systems::duel::{Combatant, Duel, Effect, Fighter, Item};

#[derive(Default)]
pub(super) struct Duels {
    units: Vec<Defined>,
    armoury: Armoury,
    open_to_all: Arc<[Arc<Item>]>,
}

impl Rules for Duels {
    type Unit = Fighter;
    type Effect = Effect;
    type Given = Effect;

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Effect>> {
        reader.fighter_effects(heading)
    }

    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Effect>> {
        reader.duel_situation(text)
    }

    fn unit(&mut self, reader: &mut Reader, heading: &Heading, block: &Block, of_army: &[Effect]) -> Fighter {
        reader.fighter(heading, block, of_army, &mut self.armoury)
    }

    fn loose_line(&mut self, reader: &mut Reader, text: &str, _: Standing) -> Result<()> {
        reader.common_line(text, &mut self.armoury)
    }

    fn finish(&mut self, _: &mut Reader, catalog: &Catalog<Fighter>, units: &[(Option<usize>, Heading)]) {
        self.units = Defined::all(catalog, units);
        self.open_to_all = self.armoury.open_to_all();
    }

    fn into_units(self) -> Vec<Defined> {
        self.units
    }

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Fighter>,
        situation: &[Effect],
    ) -> Result<Shape> {
        let (ours, attackers) = reader.combatants(versus.attackers, catalog, &self.armoury)?;
        let (theirs, defenders) = reader.combatants(versus.target, catalog, &self.armoury)?;
        let duel = |attacker: &Combatant, defender: &Combatant| {
            Case::Duel(Duel {
                attacker: attacker.clone(),
                defender: defender.clone(),
                effects: situation.to_vec(),
                common_items: self.open_to_all.clone(),
            })
        };
        Ok(Shape::of_grid(Grid::new(&attackers, &defenders, reader.limits, duel)?, [ours, theirs], versus))
    }
}
