//! The duel system in a workbook.

use std::sync::Arc;

use super::defined::Defined;
use super::question::{Case, Grid, Shape};
use super::rules::{Rules, Standing};
use crate::error::Result;
use crate::notation::duel::{
    Armoury, common_line, duel_situation, fighter_effects, read_combatants, read_fighter,
};
use crate::notation::{Block, Catalog, Cursor, Heading, Notes, Versus};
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

    fn army_effects(cursor: &Cursor, notes: &mut Notes, heading: &Heading) -> Result<Vec<Effect>> {
        fighter_effects(cursor, notes, heading)
    }

    fn situation(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Effect>> {
        duel_situation(cursor, notes, text)
    }

    fn unit(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        heading: &Heading,
        block: &Block,
        of_army: &[Effect],
    ) -> Fighter {
        read_fighter(cursor, notes, heading, block, of_army, &mut self.armoury)
    }

    fn loose_line(&mut self, cursor: &Cursor, notes: &mut Notes, text: &str, _: Standing) -> Result<()> {
        common_line(cursor, notes, text, &mut self.armoury)
    }

    fn finish(
        &mut self,
        _: &Cursor,
        _: &mut Notes,
        catalog: &Catalog<Fighter>,
        units: &[(Option<usize>, Heading)],
    ) {
        self.units = Defined::all(catalog, units);
        self.open_to_all = self.armoury.open_to_all();
    }

    fn into_units(self) -> Vec<Defined> {
        self.units
    }

    fn matchup(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        versus: Versus,
        catalog: &Catalog<Fighter>,
        situation: &[Effect],
    ) -> Result<Shape> {
        let (ours, attackers) = read_combatants(cursor, notes, versus.attackers, catalog, &self.armoury)?;
        let (theirs, defenders) = read_combatants(cursor, notes, versus.target, catalog, &self.armoury)?;
        let duel = |attacker: &Combatant, defender: &Combatant| {
            Case::Duel(Duel {
                attacker: attacker.clone(),
                defender: defender.clone(),
                effects: situation.to_vec(),
                common_items: self.open_to_all.clone(),
            })
        };
        Ok(Shape::of_grid(Grid::new(&attackers, &defenders, cursor.limits, duel)?, [ours, theirs], versus))
    }
}
