//! The RPG system in a workbook. It has no effects, so any that are written get a warning.

use std::convert::Infallible;
use std::sync::Arc;

use super::question::{Case, Grid, Shape};
use super::rules::Rules;
use crate::error::{Limits, Result};
use crate::import::AbilityReading;
use crate::notation::rpg::{no_effects, no_heading_effects, read_character, read_characters};
use crate::notation::{Block, Catalog, Cursor, Heading, Noted, Notes, Versus, rpg};
use crate::systems::rpg::{Character, Fight};

#[derive(Default)]
pub(super) struct Rpg;

impl Rules for Rpg {
    type Unit = Character;
    type Effect = Infallible;
    type Given = Infallible;

    fn army_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Infallible>>> {
        let (read, notes) = no_heading_effects(heading, limits);
        (read.map(|()| Vec::new()), notes)
    }

    fn unit(
        &mut self,
        heading: &Heading,
        block: &Block,
        _: &[Infallible],
        limits: &Limits,
    ) -> Noted<(Character, Vec<AbilityReading>)> {
        let (character, notes) = read_character(heading, block, limits);
        ((character, Vec::new()), notes)
    }

    fn situation(&self, cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Infallible>> {
        no_effects(cursor, notes, text);
        Ok(Vec::new())
    }

    fn is_stats(text: &str, limits: &Limits) -> bool {
        rpg::is_stats(text, limits)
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
