//! What a workbook needs from each system.

use super::defined::Defined;
use super::question::Shape;
use crate::error::Result;
use crate::notation::{Block, Catalog, Heading, Reader, Versus};
use crate::systems::Name;
use crate::systems::wh40k::Edition;

/// What a system adds to the shape of a file: its units and its matchups.
pub(super) trait Rules: Default {
    type Unit;
    type Effect: Clone;

    /// Whether a sheet also shows what the targets would do to the attackers.
    const SHOWS_THREATS: bool = false;

    /// The army that units meet when there is no other, as the text of a file.
    fn standard_targets(_: Edition) -> Option<&'static str> {
        None
    }

    /// Whether `text` starts like the stats of a target.
    fn is_stats(_: &Reader, _text: &str) -> bool {
        false
    }

    /// What `read` makes of a question, which may be in a player's own words.
    fn in_any_words<'r>(
        reader: &mut Reader<'r>,
        text: &str,
        _: &Catalog<Self::Unit>,
        read: impl Fn(&mut Reader<'r>, &str) -> Result<Shape>,
    ) -> Result<Shape> {
        read(reader, text)
    }

    fn army_effects(reader: &mut Reader, heading: &Heading) -> Result<Vec<Self::Effect>>;

    /// The effects after `with`.
    fn situation(reader: &mut Reader, text: &str) -> Result<Vec<Self::Effect>>;

    fn unit(
        &mut self,
        reader: &mut Reader,
        heading: &Heading,
        block: &Block,
        of_army: &[Self::Effect],
    ) -> Self::Unit;

    /// The names that a unit answers to beside its own.
    fn second_names(_: &Self::Unit) -> &[Name] {
        &[]
    }

    /// A line outside any unit.
    fn loose_line(&mut self, reader: &mut Reader, text: &str) -> Result<()> {
        Err(reader.stray(text))
    }

    /// Called once every unit is defined, with each one's army and heading.
    fn finish(
        &mut self,
        reader: &mut Reader,
        catalog: &Catalog<Self::Unit>,
        units: &[(Option<usize>, Heading)],
    );

    /// Those that it was finished with.
    fn into_units(self) -> Vec<Defined>;

    fn matchup(
        &self,
        reader: &mut Reader,
        versus: Versus,
        catalog: &Catalog<Self::Unit>,
        situation: &[Self::Effect],
    ) -> Result<Shape>;
}
