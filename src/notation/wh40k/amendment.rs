//! The lines under `amend`.

use super::ability::ReadAbility;
use super::line::is_model_or_weapon;
use super::order::remaining;
use super::unit::{ReadUnit, unit_lines};
use crate::error::{Error, Limits, Result, Span};
use crate::notation::block::read_heading;
use crate::notation::lex::after_keyword;
use crate::notation::scan::{split_at_char, split_once};
use crate::notation::{Block, Heading, Noted, Versus};
use crate::systems::wh40k::Unit;

pub(crate) struct Amendment {
    /// With what a `leads` line says.
    pub heading: Heading,
    /// The names after `remove`.
    pub removed: Vec<Span>,
    /// The names after `as played with`, which are `true`, and after `as played without`.
    pub played: Vec<(Span, bool)>,
    /// All its other lines.
    pub changes: Unit,
    /// How each ability among those was read.
    pub abilities: Vec<ReadAbility>,
}

/// What follows `amend`, unless that only starts the name of a weapon, a model or a unit.
pub(crate) fn amended<'a>(text: &'a str, limits: &Limits) -> Option<&'a str> {
    let name = after_keyword(text, "amend")?;
    let has_stats = split_once(name, ':').or(split_once(name, '@')).is_some();
    (!has_stats && !Versus::is_in(text) && !is_model_or_weapon(text, limits)).then_some(name)
}

/// Whether a line puts options into `as played` or takes them out, and the list of their names.
pub(crate) fn change_to_played(text: &str) -> Option<(bool, &str)> {
    let rest = after_keyword(after_keyword(text, "as")?, "played")?;
    let with = after_keyword(rest, "with").map(|names| (true, names));
    with.or(after_keyword(rest, "without").map(|names| (false, names)))
}

pub(crate) fn read_amendment(block: &Block, limits: &Limits) -> Result<Noted<Amendment>> {
    let mut heading = read_heading(&block.heading, limits)?;
    let (mut removed, mut rest) = (Vec::new(), Block { body: Vec::new(), ..block.clone() });
    let (mut left, mut played) = (None, Vec::new());
    for line in &block.body {
        if let Some((is_played, names)) = change_to_played(line.text())
            && !is_model_or_weapon(line.text(), limits)
        {
            for name in split_at_char(names, |c| c == ',') {
                if name.is_empty() {
                    return Err(Error::invalid("a name is missing").at(line));
                }
                played.push((line.locate(name), is_played));
            }
            continue;
        }
        if let Some(remaining) = remaining(line.text()) {
            left = Some(remaining);
            continue;
        }
        let after = |keyword| {
            let name = after_keyword(line.text(), keyword)?;
            (!is_model_or_weapon(line.text(), limits)).then(|| line.locate(name))
        };
        match (after("leads"), after("remove")) {
            (Some(name), _) | (_, Some(name)) if name.text().is_empty() => {
                return Err(Error::invalid("a name is missing").at(line));
            }
            (Some(led), _) => heading.leads = Some(led),
            (_, Some(name)) => removed.push(name),
            _ => rest.body.push(line.clone()),
        }
    }
    let (ReadUnit { unit, abilities }, notes) = unit_lines(&heading, &rest, &[], limits);
    Ok((Amendment { changes: Unit { remaining: left, ..unit }, heading, removed, played, abilities }, notes))
}
