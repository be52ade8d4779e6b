//! A matchup on one line.

use std::str::FromStr;
use std::sync::Arc;

use super::advice::{check_copies, check_joining, check_leaders, check_sidearms, check_written_weapon};
use super::effect_list::{read_effects_and_switches, read_situation};
use super::order::split_order;
use super::phase::{split_best_phase, split_phase};
use super::profile::{
    Profile, checked_count, is_model_stats, is_profile, read_profile, split_any_count, split_count,
};
use super::stats::{MODEL, WEAPON};
use super::without::split_without;
use super::{AbilityNames, Known, Listed, Place};
use crate::error::{Code, Diagnostic, Error, Limits, Result, Severity};
use crate::notation::brackets::split_brackets;
use crate::notation::dice::{Rolls, is_expression};
use crate::notation::english::wh40k::paste::{Row, row_in_question};
use crate::notation::english::wh40k::talk::in_any_words;
use crate::notation::lex::{is_any, through, trim};
use crate::notation::scan::{self, is_quoted, split_at_words, split_once};
use crate::notation::versus::VERSUS;
use crate::notation::{Catalog, Cursor, Named, Notes, Order, Versus, joined, read_alone, read_strictly};
use crate::systems::Name;
use crate::systems::wh40k::{Deployed, Edition, Matchup, Part, PhasePick, Remaining, Side, Unit, Wargear};

/// An unknown name this like a known one is a slip, and not the start of a weapon's name.
const NEAR_MISS: f64 = 0.7;

/// A matchup in which an army may stand for each of its units.
pub(crate) struct Asked {
    pub attackers: Vec<Party>,
    pub target: Party,
}

pub(crate) struct Party {
    /// Without one, there is one side.
    pub army: Option<Name>,
    pub sides: Vec<Side>,
}

/// What a part would be called if it were a unit.
pub(super) fn as_name(part: &str) -> &str {
    let body = split_count(part).1;
    split_order(split_once(body, '[').map_or(trim(body), |(name, _)| name)).0
}

/// Whether a part is a weapon or a model, and not the name of a unit.
fn is_written_out(part: &str, catalog: &Catalog<Unit>, limits: &Limits) -> bool {
    let (name, body) = (as_name(part), split_any_count(part, limits).1);
    !catalog.knows(name)
        && (split_once(body, ':').is_some()
            || (!is_quoted(name) && is_profile(body, limits))
            || Row::cut(body).is_some())
}

/// Whether a question is sure to need no name that the `catalog` lacks: it is dice, or a matchup whose
/// every part is stats or a whole name.
pub(crate) fn is_self_contained(text: &str, catalog: &Catalog<Unit>, limits: &Limits) -> bool {
    let [(_, attackers), (_, rest)] = split_at_words(text, &VERSUS)[..] else {
        return is_expression(text, &Rolls::default(), limits);
    };
    let is_of_a_stat = |word: &str| {
        let mut stats = WEAPON.iter().chain(&MODEL);
        word.is_empty() || is_any(word, &["x"]) || stats.any(|stat| is_any(word, stat.spellings))
    };
    let is_settled = |part: &str| {
        let outside_brackets = split_phase(part).0.split('[').filter_map(|piece| piece.rsplit(']').next());
        let plain = joined(outside_brackets, " ");
        plain.split(|c: char| !c.is_alphabetic()).all(is_of_a_stat) || catalog.knows(as_name(&plain))
    };
    let sides = [attackers, split_at_words(rest, &["with"])[0].1];
    sides.iter().flat_map(|side| split_at_words(side, &["then", "and"])).all(|(_, part)| is_settled(part))
}

pub(crate) fn read_asked(cursor: &Cursor, notes: &mut Notes, versus: Versus, known: Known) -> Result<Asked> {
    let (target, are_all_open) = split_best_phase(versus.target);
    let (target, for_all) = split_phase(target);
    let turns = split_at_words(versus.attackers, &["then"]);
    cursor.keywords(turns.iter().map(|turn| turn.0));
    let mut attackers = Vec::with_capacity(turns.len());
    for (_, text) in turns {
        let (text, is_open) = split_best_phase(text);
        let (text, own) = split_phase(text);
        let mut party = read_party(cursor, notes, text, Place::Attacker, versus, known)?;
        party.sides.iter_mut().for_each(|side| side.phase = own.or(for_all));
        if party.army.is_none() && (is_open || are_all_open) && own.or(for_all).is_none() {
            party.sides[0].phase_pick = Some(PhasePick::Open);
        } else if party.army.is_none() {
            check_sidearms(cursor, notes, text, &party.sides[0]);
        }
        if party.army.is_none() {
            check_leaders(cursor, notes, text, &party.sides[0], known.catalog);
        }
        attackers.push(party);
    }
    if attackers.iter().filter(|party| party.army.is_some()).count() > 1 {
        return Err(cursor.error(versus.attackers, "only one of the attackers can be an army"));
    }
    if let Some((then, _)) = split_at_words(target, &["then"]).get(1) {
        return Err(cursor
            .error(then, "`then` is for attackers")
            .help("join the parts of a target with `and`"));
    }
    let (text, target) = (target, read_party(cursor, notes, target, Place::Target, versus, known)?);
    if target.army.is_none() {
        check_joining(cursor, notes, text, &target.sides[0]);
        check_leaders(cursor, notes, text, &target.sides[0], known.catalog);
    }
    Ok(Asked { attackers, target })
}

pub(super) fn read_party(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    place: Place,
    versus: Versus,
    known: Known,
) -> Result<Party> {
    let pieces = split_parts(cursor, text, known.catalog);
    let (mut parts, mut destroyed) = (Vec::with_capacity(pieces.len()), Vec::new());
    for piece in &pieces {
        let is_written_out = is_written_out(piece, known.catalog, cursor.limits);
        let (count, body) = match piece {
            _ if is_written_out => split_any_count(piece, cursor.limits),
            _ if known.catalog.knows(piece) => (None, *piece),
            _ => split_count(piece),
        };
        let count = checked_count(cursor, count, piece)?;
        if body.is_empty() {
            return Err(cursor.error(text, "something is missing beside `and` or `then`"));
        }
        if is_written_out {
            parts.push(written_part(cursor, notes, body, count, place)?);
            continue;
        }
        let brackets = split_brackets(cursor, body)?;
        let whole = brackets.single(cursor, body)?;
        let (name, remaining, wargear) = match split_order(whole) {
            // A file's unit may be called `Guard (with pikes)`.
            (.., wargear) if !wargear.is_empty() && known.catalog.own(&scan::name(whole)).is_some() => {
                (whole, None, Vec::new())
            }
            order => order,
        };
        if remaining.is_some_and(Remaining::is_nothing) {
            return Err(cursor.error(body, "nothing is left of this unit"));
        }
        let models = if let Some(Remaining::Models(models)) = remaining { Some(models) } else { None };
        let named = match own_in_modes(known.catalog, name, &wargear) {
            Some(own) => own,
            None => known.catalog.take(cursor, notes, name, &Order { models, wargear })?,
        };
        let mut listed = read_effects_and_switches(cursor, notes, &brackets.lists, place, known.abilities)?;
        // Only a defence means the same on either side.
        listed.effects.retain(|effect| !versus.is_swapped || effect.rule.is_defence());
        let deploy = |id, unit: Arc<Unit>| Deployed {
            id: Some(id),
            remaining: remaining.or(unit.remaining),
            unit,
            count,
            effects: listed.effects.clone(),
            keywords: listed.keywords.clone(),
            switches: listed.switches.clone(),
        };
        match named {
            Named::Unit(_, unit) if remaining.or(unit.remaining).is_some_and(Remaining::is_nothing) => {
                destroyed
                    .push(cursor.error(name, format!("`{}` is destroyed", unit.name)).coded(Code::Destroyed));
            }
            Named::Unit(id, unit) => {
                if place == Place::Target && remaining.is_none() {
                    check_copies(cursor, notes, piece, count, &unit);
                }
                parts.push(Part::Unit(deploy(id, unit)));
            }
            Named::Army(army) if pieces.len() == 1 && remaining.is_none() => {
                let living =
                    army.units.iter().filter(|(_, unit)| !unit.remaining.is_some_and(Remaining::is_nothing));
                let units = living.map(|(id, unit)| deploy(*id, unit.clone()));
                return Ok(Party { army: Some(army.name.clone()), sides: Side::joined(units.collect()) });
            }
            Named::Army(_) => {
                return Err(cursor
                    .error(body, "an army stands by itself on its side")
                    .help("name one of its units here"));
            }
        }
    }
    if parts.is_empty() {
        return Err(destroyed.remove(0));
    }
    destroyed.into_iter().for_each(|error| go_on_without(notes, error));
    Ok(Party { army: None, sides: vec![Side::new(parts)] })
}

/// A file's unit has its weapons already, so a question can only say which of their `modes` it uses.
fn own_in_modes<'c>(catalog: &'c Catalog<Unit>, name: &str, modes: &[Wargear]) -> Option<Named<'c, Unit>> {
    if modes.is_empty() {
        return None;
    }
    let Named::Unit(id, unit) = catalog.own(&scan::name(name))?.ok()? else { return None };
    Some(Named::Unit(id, Arc::new(unit.in_modes(modes)?)))
}

/// As [`read_party`] gave it, in a list that can do without one that is destroyed.
pub(super) fn unless_destroyed(party: Result<Party>, notes: &mut Notes) -> Result<Party> {
    match party {
        Err(error) if error.diagnostics()[0].code() == Some(Code::Destroyed) => {
            go_on_without(notes, error);
            Ok(Party { army: None, sides: Vec::new() })
        }
        party => party,
    }
}

fn go_on_without(notes: &mut Notes, destroyed: Error) {
    for diagnostic in destroyed.into_diagnostics() {
        let message = format!("{}, so it is left out", diagnostic.message());
        notes.say_once(Diagnostic { severity: Severity::Warning, ..diagnostic }.with_message(message));
    }
}

/// The parts that `and` joins. Unknown words before a `name:` are the start of that name.
fn split_parts<'a>(cursor: &Cursor, text: &'a str, catalog: &Catalog<Unit>) -> Vec<&'a str> {
    let pieces = split_at_words(text, &["and"]);
    cursor.keywords(pieces.iter().map(|piece| piece.0));
    if let [(_, only)] = pieces[..] {
        return vec![only];
    } else if catalog.knows(as_name(text)) && pieces.iter().all(|(_, piece)| !catalog.knows(as_name(piece))) {
        return vec![text];
    }
    let mut parts: Vec<&str> = Vec::new();
    let mut is_named = false;
    for (_, piece) in pieces.into_iter().rev() {
        let name = as_name(piece);
        let stands_alone = || {
            is_profile(split_count(piece).1, cursor.limits)
                || is_quoted(name)
                || catalog.knows(name)
                || catalog.resembling(name, NEAR_MISS).is_some()
        };
        match parts.last_mut() {
            Some(next) if is_named && !stands_alone() => *next = through(text, piece, next),
            _ => {
                is_named = split_once(piece, ':').is_some();
                parts.push(piece);
            }
        }
        is_named &= split_count(piece).0.is_none();
    }
    parts.reverse();
    parts
}

fn written_part(cursor: &Cursor, notes: &mut Notes, text: &str, count: u32, place: Place) -> Result<Part> {
    let (profile, count) = match Row::cut(text) {
        Some(row) => row_in_question(cursor, notes, row, count, text)?,
        None => (read_profile(cursor, notes, text, false)?, count),
    };
    match (profile, place) {
        (Profile::Weapon(weapon), Place::Attacker) => {
            check_written_weapon(cursor, notes, text, &weapon);
            Ok(Part::Weapon(weapon.count(count)))
        }
        (Profile::Model(model), Place::Target) => Ok(Part::Model(model.count(count))),
        (Profile::Weapon(_), _) => Err(cursor
            .error(text, "a weapon cannot be a target")
            .help("weapons go before `vs`, and models after it")),
        (Profile::Model(_), _) => Err(cursor
            .error(text, "a model's stats cannot attack")
            .help("weapons go before `vs`, and models after it")),
    }
}

/// `what` ends with its verb.
pub(crate) fn only_for_a_plan(what: &str) -> Error {
    Error::invalid(format!("{what} only for a plan")).help("begin the line with `plan`, and list the targets")
}

fn read_matchup(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Matchup> {
    let mut abilities = AbilityNames::default();
    abilities.add_question(text);
    let known = Known { catalog: &Catalog::default(), abilities: &abilities };
    in_any_words(cursor, notes, text, known, |cursor, notes, text| {
        matchup_as_written(cursor, notes, text, known)
    })
}

fn matchup_as_written(cursor: &Cursor, notes: &mut Notes, text: &str, known: Known) -> Result<Matchup> {
    let versus = Versus::split(cursor, text, |stats| is_model_stats(stats, cursor.limits))?;
    let (versus, without) = split_without(cursor, notes, versus, known)?;
    let Asked { attackers, mut target } = read_asked(cursor, notes, versus, known)?;
    let Listed { effects, mut switches, .. } = versus
        .situation
        .map_or(Ok(Listed::default()), |text| read_situation(cursor, notes, text, known.abilities))?;
    switches.extend(without.0);
    let attackers = attackers.into_iter().flat_map(|party| party.sides).collect();
    let mut matchup = Matchup { effects, switches, ..Matchup::in_turn(attackers, target.sides.remove(0)) };
    if matchup.switches.command_points().is_some() {
        return Err(only_for_a_plan("Command Points are"));
    }
    matchup.add_core_stratagems(Edition::default());
    Ok(matchup)
}

impl Matchup {
    /// Parses a line under your own limits, and gives its warnings, where `FromStr` would refuse it for them.
    ///
    /// ```
    /// use oddsmith::{Limits, wh40k::Matchup};
    ///
    /// let (_, warnings) = Matchup::parse_within("2 @ BS3+ S4 [Lethal Hist] vs T4 Sv3+", &Limits::default())?;
    /// assert_eq!(warnings[0].help(), Some("did you mean `Lethal Hits`?"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn parse_within(text: &str, limits: &Limits) -> Result<(Self, Vec<Diagnostic>)> {
        read_alone(text, limits, read_matchup)
    }
}

impl FromStr for Matchup {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_strictly(text, read_matchup)
    }
}
