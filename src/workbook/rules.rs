//! What a workbook needs from each system.

use std::sync::Arc;

use super::draft::{Draft, DraftUnit};
use super::memo::Remembered;
use super::question::{Question, Shape};
use crate::error::{Diagnostic, Error, Limits, Result, Span};
use crate::import::loader::Loader;
use crate::import::{AbilityReading, ImportedArmy};
use crate::notation::{AnyUnit, ArmyId, Block, Catalog, Cursor, Heading, Noted, Notes, Versus, stray_line};
use crate::options::Options;
use crate::systems::Name;
use crate::systems::wh40k::{self, Edition};

/// Where a line that is in no unit stands in its file.
#[derive(Clone, Copy)]
pub(super) enum Standing {
    /// Above every army and unit.
    Top,
    /// Above the units of this army.
    Army(ArmyId),
    AmongUnits,
}

/// What it takes to look for the names that no file has.
pub(super) struct Lookup<'a> {
    pub loader: &'a dyn Loader,
    pub questions: &'a [Span],
    pub options: &'a Options,
}

/// What a system adds to the shape of a file: its units and its matchups.
pub(super) trait Rules: Default {
    type Unit: AnyUnit;
    type Effect: Clone;
    /// One of the things after `with`.
    type Given: Clone;

    /// Whether a sheet also shows what the targets would do to the attackers.
    const SHOWS_THREATS: bool = false;

    fn army_effects(heading: &Heading, limits: &Limits) -> Noted<Result<Vec<Self::Effect>>>;

    /// Reads a line outside any unit, and says how any ability on it was read.
    fn loose_line(
        &mut self,
        cursor: &Cursor,
        _: &mut Notes,
        text: &str,
        _: Standing,
    ) -> Result<Vec<AbilityReading>> {
        Err(stray_line(cursor, text))
    }

    /// Reads a unit, and says how its abilities were read.
    fn unit(
        &mut self,
        heading: &Heading,
        block: &Block,
        of_army: &[Self::Effect],
        limits: &Limits,
    ) -> Noted<(Self::Unit, Vec<AbilityReading>)>;

    /// The same, for a system in which a unit depends on nothing but its own file.
    fn remembered_unit(
        &mut self,
        _: &Remembered,
        heading: &Heading,
        block: &Block,
        of_army: &[Self::Effect],
        limits: &Limits,
    ) -> Noted<(Self::Unit, Vec<AbilityReading>)> {
        self.unit(heading, block, of_army, limits)
    }

    /// Takes in the rules of an imported `army`, and gives the units that can be played. Only Warhammer
    /// 40,000 has imported armies.
    fn imported_units(&mut self, _army: &ImportedArmy, _: ArmyId) -> Vec<Self::Unit> {
        Vec::new()
    }

    /// Hands the `catalog` a resolver, if some name may need one. That takes the `amendments` that are for
    /// its units. It fails if the loader does.
    fn add_resolver(
        &mut self,
        _: &Lookup,
        _: Edition,
        _catalog: &mut Catalog<Self::Unit>,
        _amendments: &mut Vec<&Block>,
    ) -> Result<Notes> {
        Ok(Notes::default())
    }

    /// Called with each unit, from any source, for the names in it that a question may use.
    fn learn_unit(&mut self, _: &Self::Unit) {}

    /// The names that a unit answers to beside its own.
    fn second_names(_: &Self::Unit) -> &[Name] {
        &[]
    }

    /// The army that units meet when there is no other, as the text of a file.
    fn standard_targets(_: Edition) -> Option<&'static str> {
        None
    }

    /// Changes the `draft` once all files are read. Later `amendments` win.
    fn revise(
        &mut self,
        amendments: &[&Block],
        _: &Catalog<Self::Unit>,
        _: &mut Draft<Self::Unit>,
        _: &Limits,
    ) -> Notes {
        let mut notes = Notes::default();
        for block in amendments {
            notes.fail(Error::invalid("`amend` is only for Warhammer 40,000").at(&block.heading));
        }
        notes
    }

    /// The mistakes in a unit that show only once the catalog is complete.
    fn check_unit(_: &DraftUnit<Self::Unit>, _: &Catalog<Self::Unit>) -> Result<()> {
        Ok(())
    }

    /// The unit as a listing shows it, if a listing can.
    fn profile(_: &Arc<Self::Unit>) -> Option<Arc<wh40k::Unit>> {
        None
    }

    /// Called with every question before any is read, for the names that it defines.
    fn learn_question(&mut self, _text: &str) {}

    /// What follows `with`.
    fn situation(&self, cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Self::Given>>;

    /// `None` if the line asks for no decision. `for_all` is given for every question.
    fn decision(
        &self,
        _: &Cursor,
        _: &mut Notes,
        _line: &str,
        _: &Catalog<Self::Unit>,
        _for_all: &[Self::Given],
        _swap: bool,
    ) -> Option<Result<Shape>> {
        None
    }

    /// What `read` makes of a question, which may be in a player's own words.
    fn in_any_words(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        _: &Catalog<Self::Unit>,
        read: impl Fn(&Cursor, &mut Notes, &str) -> Result<Shape>,
    ) -> Result<Shape> {
        read(cursor, notes, text)
    }

    /// Whether `text` starts like the stats of a target.
    fn is_stats(_text: &str, _: &Limits) -> bool {
        false
    }

    fn matchup(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        versus: Versus,
        catalog: &Catalog<Self::Unit>,
        situation: &[Self::Given],
    ) -> Result<Shape>;

    /// The warnings that take every question to find. `for_all` was given for all of them.
    fn review(
        &self,
        _: &[Question],
        _for_all: &[Self::Given],
        _rare_keywords: &[(Name, Span)],
    ) -> Vec<Diagnostic> {
        Vec::new()
    }
}
