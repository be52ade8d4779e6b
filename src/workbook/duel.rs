//! The duel system in a workbook.

use std::cell::OnceCell;
use std::sync::Arc;

use super::question::{Case, Grid, Shape};
use super::rules::{Rules, Standing};
use crate::error::{Limits, Result};
use crate::import::AbilityReading;
use crate::notation::duel::{
    Armoury, common_line, duel_situation, fighter_effects, read_combatants, read_fighter,
};
use crate::notation::{Block, Catalog, Cursor, Heading, Noted, Notes, Versus};
use crate::systems::duel::{Combatant, Duel, Effect, Fighter, Item};

#[derive(Default)]
pub(super) struct Duels {
    armoury: Armoury,
    /// Worked out for the first question, when the armoury is complete.
    open_to_all: OnceCell<Arc<[Arc<Item>]>>,
}

impl Rules for Duels {
    type Unit = Fighter;
    type Effect = Effect;
    type Given = Effect;

    fn army_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Effect>>> {
        fighter_effects(heading, limits)
    }

    fn loose_line(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        _: Standing,
    ) -> Result<Vec<AbilityReading>> {
        common_line(cursor, notes, text, &mut self.armoury)?;
        Ok(Vec::new())
    }

    fn unit(
        &mut self,
        heading: &Heading,
        block: &Block,
        of_army: &[Effect],
        limits: &Limits,
    ) -> Noted<(Fighter, Vec<AbilityReading>)> {
        let (fighter, notes) = read_fighter(heading, block, of_army, &mut self.armoury, limits);
        ((fighter, Vec::new()), notes)
    }

    fn situation(&self, cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Effect>> {
        duel_situation(cursor, notes, text)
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
                common_items: self.open_to_all.get_or_init(|| self.armoury.open_to_all()).clone(),
            })
        };
        Ok(Shape::of_grid(Grid::new(&attackers, &defenders, cursor.limits, duel)?, [ours, theirs], versus))
    }
}
