//! What a workbook needs from each system.

use std::sync::Arc;

use super::defined::Defined;
use super::question::{Question, Shape};
use crate::error::{Error, Result};
use crate::notation::{Block, Catalog, Cursor, Heading, Notes, Versus, stray_line};
use crate::systems::wh40k::Edition;
use crate::systems::{Name, wh40k};

/// A unit that the files define.
pub(super) struct Enlisted<U> {
    pub army: Option<usize>,
    pub heading: Heading,
    pub unit: Arc<U>,
    /// Whether it is in a main file, and in no army.
    pub is_loose: bool,
}

/// Where a line that is in no unit stands in its file.
#[derive(Clone, Copy)]
pub(super) enum Standing<'a> {
    /// Above every army and unit.
    Top,
    /// Above the units of this army.
    Army(&'a Name),
    AmongUnits,
}

/// What a system adds to the shape of a file: its units and its matchups.
pub(super) trait Rules: Default {
    type Unit: 'static;
    type Effect: Clone;
    /// One of the things after `with`.
    type Given: Clone;

    /// Whether a sheet also shows what the targets would do to the attackers.
    const SHOWS_THREATS: bool = false;

    /// The army that units meet when there is no other, as the text of a file.
    fn standard_targets(_: Edition) -> Option<&'static str> {
        None
    }

    /// Whether `text` starts like the stats of a target.
    fn is_stats(_: &Cursor, _text: &str) -> bool {
        false
    }

    /// What `read` makes of a question, which may be in a player's own words.
    fn in_any_words(
        cursor: &Cursor,
        notes: &mut Notes,
        text: &str,
        _: &Catalog<Self::Unit>,
        read: impl Fn(&Cursor, &mut Notes, &str) -> Result<Shape>,
    ) -> Result<Shape> {
        read(cursor, notes, text)
    }

    fn army_effects(cursor: &Cursor, notes: &mut Notes, heading: &Heading) -> Result<Vec<Self::Effect>>;

    /// Called with every question before any is read.
    fn foresee(_: &Cursor, _: &mut Notes, _question: &str) {}

    /// What follows `with`.
    fn situation(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Self::Given>>;

    fn unit(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        heading: &Heading,
        block: &Block,
        of_army: &[Self::Effect],
    ) -> Self::Unit;

    /// The names that a unit answers to beside its own.
    fn second_names(_: &Self::Unit) -> &[Name] {
        &[]
    }

    /// A line outside any unit.
    fn loose_line(&mut self, cursor: &Cursor, notes: &mut Notes, text: &str, _: Standing) -> Result<()> {
        Err(stray_line(cursor, text))
    }

    /// Changes the `units` that the catalog holds, once all files are read. Later `amendments` win.
    fn revise(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        amendments: &[&Block],
        _: &Catalog<Self::Unit>,
        _units: &mut Vec<Enlisted<Self::Unit>>,
    ) {
        for block in amendments {
            notes.fail(Error::invalid("`amend` is only for Warhammer 40,000").at(&block.heading));
        }
    }

    /// Called once every question is read, with what was given for all of them.
    fn review(&self, _: &Cursor, _: &mut Notes, _: &[Question], _for_all: &[Self::Given]) {}

    /// Called once every unit is defined, with each one's army and heading.
    fn finish(
        &mut self,
        cursor: &Cursor,
        notes: &mut Notes,
        catalog: &Catalog<Self::Unit>,
        units: &[(Option<usize>, Heading)],
    );

    /// Those that it was finished with.
    fn into_units(self) -> Vec<Defined>;

    fn standard_profiles(_: &Catalog<Self::Unit>) -> Vec<Arc<wh40k::Unit>> {
        Vec::new()
    }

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

    fn matchup(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        versus: Versus,
        catalog: &Catalog<Self::Unit>,
        situation: &[Self::Given],
    ) -> Result<Shape>;
}
