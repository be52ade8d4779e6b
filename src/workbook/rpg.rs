//! The RPG system in a workbook. It has no effects, so any that are written get a warning.

use std::convert::Infallible;
use std::sync::Arc;

use super::defined::Defined;
use super::question::{Case, Grid, Shape};
use super::rules::Rules;
use crate::error::Result;
use crate::notation::{Block, Catalog, Heading, Reader, Versus, rpg};
use crate::systems::rpg::{Character, Fight};

#[derive(Default)]
pub(super) struct Rpg {
    units: Vec<Defined>,
}

impl Rules for Rpg {
    type Unit = Character;
    type Effect = Infallible;
    type Given = Infallible;

    fn is_stats(reader: &Reader, text: &str) -> bool {
        rpg::is_stats(text, reader.limits)
    }

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Infallible>> {
        heading.lists.iter().for_each(|list| reader.no_effects(list));
        Ok(Vec::new())
    }

    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Infallible>> {
        reader.no_effects(&reader.span(text));
        Ok(Vec::new())
    }

    fn unit(&mut self, reader: &mut Reader, heading: &Heading, block: &Block, _: &[Infallible]) -> Character {
        reader.character(heading, block)
    }

    fn finish(&mut self, _: &mut Reader, catalog: &Catalog<Character>, units: &[(Option<usize>, Heading)]) {
        self.units = Defined::all(catalog, units);
    }

    fn into_units(self) -> Vec<Defined> {
        self.units
    }

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Character>,
        _: &[Infallible],
    ) -> Result<Shape> {
        let (ours, mut attackers) = reader.characters(versus.attackers, catalog)?;
        let (theirs, mut defenders) = reader.characters(versus.target, catalog)?;
        // An army may hold some that only attack and some that only defend.
        attackers
            .retain(|character| ours.is_none() || character.damage.is_some() || character.accuracy.is_some());
        defenders.retain(|character| theirs.is_none() || character.hp.is_some());
        let fight = |attacker: &Arc<Character>, defender: &Arc<Character>| {
            Case::Fight(Fight { attacker: attacker.clone(), defender: defender.clone() })
        };
        Ok(Shape::of_grid(Grid::new(&attackers, &defenders, reader.limits, fight)?, [ours, theirs], versus))
    }
}
