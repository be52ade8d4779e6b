//! The RPG system in a workbook. It has no effects, so any that are written get a warning.

use std::convert::Infallible;
use std::sync::Arc;

use super::defined::Defined;
use super::question::{Case, Grid, Shape};
use super::rules::Rules;
use crate::error::Result;
use crate::notation::rpg::{no_effects, read_character, read_characters};
use crate::notation::{Block, Catalog, Cursor, Heading, Notes, Versus, rpg};
use crate::systems::rpg::{Character, Fight};

#[derive(Default)]
pub(super) struct Rpg {
    units: Vec<Defined>,
}

impl Rules for Rpg {
    type Unit = Character;
    type Effect = Infallible;
    type Given = Infallible;

    fn is_stats(cursor: &Cursor, text: &str) -> bool {
        rpg::is_stats(text, cursor.limits)
    }

    fn army_effects(cursor: &Cursor, notes: &mut Notes, heading: &Heading) -> Result<Vec<Infallible>> {
        heading.lists.iter().for_each(|list| no_effects(cursor, notes, list));
        Ok(Vec::new())
    }

    fn situation(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Infallible>> {
        no_effects(cursor, notes, &cursor.span(text));
        Ok(Vec::new())
    }

    fn unit(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        heading: &Heading,
        block: &Block,
        _: &[Infallible],
    ) -> Character {
        read_character(cursor, notes, heading, block)
    }

    fn finish(
        &mut self,
        _: &Cursor,
        _: &mut Notes,
        catalog: &Catalog<Character>,
        units: &[(Option<usize>, Heading)],
    ) {
        self.units = Defined::all(catalog, units);
    }

    fn into_units(self) -> Vec<Defined> {
        self.units
    }

    fn matchup(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        versus: Versus,
        catalog: &Catalog<Character>,
        _: &[Infallible],
    ) -> Result<Shape> {
        let (ours, mut attackers) = read_characters(cursor, notes, versus.attackers, catalog)?;
        let (theirs, mut defenders) = read_characters(cursor, notes, versus.target, catalog)?;
        // An army may hold some that only attack and some that only defend.
        attackers
            .retain(|character| ours.is_none() || character.damage.is_some() || character.accuracy.is_some());
        defenders.retain(|character| theirs.is_none() || character.hp.is_some());
        let fight = |attacker: &Arc<Character>, defender: &Arc<Character>| {
            Case::Fight(Fight { attacker: attacker.clone(), defender: defender.clone() })
        };
        Ok(Shape::of_grid(Grid::new(&attackers, &defenders, cursor.limits, fight)?, [ours, theirs], versus))
    }
}
