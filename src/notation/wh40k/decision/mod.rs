//! Questions that end in a decision: `plan`, `cheapest`, `how many`, `rank` and `review`.

mod exceptions;
mod lists;
mod wording;

use super::matchup::{as_name, read_asked, read_party, unless_destroyed};
use super::phase::split_phase;
use super::profile::is_model_stats;
use super::without::split_without;
use super::{Asked, Known, Party, Place};
use crate::error::{Error, Result, beyond};
use crate::notation::english::retold::Retold;
use crate::notation::english::wh40k::talk::{in_any_words, is_unit_in_words};
use crate::notation::lex::through;
use crate::notation::scan::{split_at_char, split_at_words, unquote};
use crate::notation::{Catalog, Cursor, Notes, Versus, noted};
use crate::systems::wh40k::decide::{Counted, Goal, MOST_ATTACKERS};
use crate::systems::wh40k::{Part, Phase, Side, Switches, Unit};
use exceptions::{Exceptions, read_exceptions};
use wording::{Endings, Verb, opening, wanted, words_for_vs};

pub(crate) struct Choosing<'a> {
    pub goal: Goal,
    pub attackers: Vec<Side>,
    pub targets: Vec<Side>,
    pub written: [String; 2],
    pub situation: Option<&'a str>,
    pub without: Switches,
}

/// `None` if the line asks for no decision.
pub(crate) fn read_choosing<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &'a str,
    known: Known,
    swap: bool,
) -> Option<Result<Choosing<'a>>> {
    let (verb, rest) = opening(line.trim_end_matches('?'), known.catalog)?;
    let (choosing, own_notes) = noted(|notes| read_decision(cursor, notes, verb, rest, known, swap));
    // Players also open a plain question so: `how many die, 10 shots vs marines`.
    let counted = split_at_words(rest, words_for_vs(rest))[0].1;
    let counts_a_unit = known.catalog.knows(as_name(counted)) || is_unit_in_words(counted, known.catalog);
    if choosing.is_err() && verb == Verb::HowMany && !counts_a_unit && !line.contains(['%', '@']) {
        return None;
    }
    notes.append(own_notes);
    Some(choosing)
}

/// One of those between commas, which may be in a player's own words: `10 Boyz`, `5 marines`.
fn listed_party(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    place: Place,
    versus: Versus,
    known: Known,
) -> Result<Party> {
    let (as_written, own_notes) = noted(|notes| read_party(cursor, notes, text, place, versus, known));
    if as_written.is_ok() || (place == Place::Attacker && !is_unit_in_words(text, known.catalog)) {
        notes.append(own_notes);
        return as_written;
    }
    let mut line = Retold::default();
    let [before, after] =
        if place == Place::Target { ["1 @ BS3+ S4 vs ", ""] } else { ["", " vs T4 Sv3+ W1"] };
    line.list(before, &[(text.into(), text)], "", after);
    let read = |cursor: &Cursor, notes: &mut Notes, line: &str| {
        let versus = Versus::split(cursor, line, |stats| is_model_stats(stats, cursor.limits))?;
        if versus.situation.is_some() {
            return Err(Error::invalid("what is true of the table goes after `with`"));
        }
        let Asked { mut attackers, target } = read_asked(cursor, notes, versus, known)?;
        if attackers.len() > 1 {
            return Err(Error::invalid("put a comma between two attackers"));
        }
        Ok(if place == Place::Target { target } else { attackers.remove(0) })
    };
    in_any_words(&cursor.retold(&line), notes, &line.text, known, read).or(as_written)
}

fn read_decision<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    verb: Verb,
    text: &'a str,
    known: Known,
    swap: bool,
) -> Result<Choosing<'a>> {
    let mut endings = Endings::default();
    let (text, exceptions) = match split_at_words(text, &["except"])[..] {
        [(_, asked), (_, first), ..] if verb == Verb::Plan => {
            (asked, Some(endings.take(through(text, first, text))))
        }
        _ => (text, None),
    };
    let mut versus = Versus::split_at(cursor, endings.take(text), words_for_vs(text), |stats| {
        is_model_stats(stats, cursor.limits)
    })?;
    versus.target = endings.take(versus.target);
    let (mut versus, without) = split_without(cursor, notes, versus, known)?;
    versus.target = endings.take(versus.target);
    let versus = if swap { versus.swapped() } else { versus };

    // A plan is for one phase, wherever that is said.
    let mut written = [versus.attackers, versus.target];
    if let (rest, Some(phase)) = split_phase(versus.attackers)
        && (verb == Verb::Plan || verb == Verb::Review || !rest.contains(','))
    {
        (written[0], endings.phase) = (rest, Some(phase));
    }
    if matches!(verb, Verb::Rank | Verb::Review) {
        if let Some(words) = endings.for_kills.or(endings.chance) {
            return Err(cursor.error(words, format!("`{words}` is not for a ranking or a review")));
        }
        let versus = Versus { attackers: written[0], ..versus };
        let read = if verb == Verb::Rank { lists::read_ranking } else { lists::read_review };
        return Ok(Choosing { without, ..read(cursor, notes, versus, endings.phase, known)? });
    }
    let attackers = read_rivals(cursor, notes, verb, versus, endings.phase, known)?;
    let targets = read_targets(cursor, notes, verb == Verb::Plan, versus, known)?;
    let goal = match (verb, endings.for_kills, endings.chance) {
        (Verb::Plan, _, Some(chance)) => {
            return Err(cursor
                .error(chance, "a plan takes no chance")
                .help("that is for `cheapest` and `how many`"));
        }
        (Verb::Plan, for_kills, None) => {
            let Exceptions { barred, distances } =
                read_exceptions(cursor, notes, exceptions, [&attackers, &targets], swap, known)?;
            Goal::Plan {
                counted: if for_kills.is_some() { Counted::Kills } else { Counted::Losses },
                barred,
                distances,
            }
        }
        (_, Some(words), _) => return Err(cursor.error(words, "`for kills` is only for a plan")),
        (Verb::Cheapest, _, chance) => Goal::Cheapest(wanted(cursor, chance)?),
        (_, _, chance) => Goal::HowMany(wanted(cursor, chance)?),
    };
    let written = written.map(unquote);
    Ok(Choosing { goal, attackers, targets, written, situation: versus.situation, without })
}

/// Where there `may_be_many`, an army gives each unit that has models.
fn read_targets(
    cursor: &Cursor,
    notes: &mut Notes,
    may_be_many: bool,
    versus: Versus,
    known: Known,
) -> Result<Vec<Side>> {
    let mut targets = Vec::new();
    for piece in listed(versus.target, may_be_many, known.catalog) {
        let party = listed_party(cursor, notes, piece, Place::Target, versus, known);
        let party = if may_be_many { unless_destroyed(party, notes) } else { party }?;
        if party.army.is_some() && !may_be_many {
            return Err(cursor
                .error(piece, "this needs one target, and not an army")
                .help("name one of its units"));
        }
        targets.extend(party.sides.into_iter().filter(|side| party.army.is_none() || side.has_models()));
    }
    if targets.is_empty() {
        return Err(cursor.error(versus.target, "nothing here can be attacked").help("targets need models"));
    }
    Ok(targets)
}

/// The attackers. An army gives each unit that can attack, and `3x Unit` is three that choose apart.
fn read_rivals(
    cursor: &Cursor,
    notes: &mut Notes,
    verb: Verb,
    versus: Versus,
    for_all: Option<Phase>,
    known: Known,
) -> Result<Vec<Side>> {
    let mut rivals = Vec::new();
    for piece in listed(versus.attackers, verb != Verb::HowMany, known.catalog) {
        let (piece, own) = split_phase(piece);
        let party = listed_party(cursor, notes, piece, Place::Attacker, versus, known);
        let party = if verb == Verb::HowMany { party } else { unless_destroyed(party, notes) }?;
        if party.army.is_some() && verb == Verb::HowMany {
            return Err(cursor.error(piece, "`how many` counts a weapon or a unit, and not an army"));
        }
        let usual = (verb == Verb::Plan || party.army.is_some()).then_some(Phase::Shooting);
        for mut side in party.sides {
            side.phase = own.or(for_all).or(usual.filter(|_| side.units().next().is_some())).or(side.phase);
            side.phase_pick.take_if(|_| side.phase.is_some());
            let copies = match &mut side.parts[..] {
                [Part::Unit(only)] if verb != Verb::HowMany => std::mem::replace(&mut only.count, 1),
                _ => 1,
            };
            let phase = side.phase_in_use();
            if side.units().count() < side.parts.len() || side.attacks_in(phase) {
                let all = rivals.len() as u64 + u64::from(copies);
                beyond("attackers to choose among", all, MOST_ATTACKERS)?;
                rivals.extend(std::iter::repeat_n(side, copies as usize));
            } else if party.army.is_none() {
                let message = format!("`{piece}` has no weapons for {phase}, so it is left out");
                notes.hint(
                    cursor.span(piece),
                    message,
                    "a question is about shooting unless it ends `in melee`",
                );
            }
        }
    }
    if rivals.is_empty() {
        return Err(cursor
            .error(versus.attackers, "nothing here can attack")
            .help("for a fight, add `in melee`"));
    }
    Ok(rivals)
}

/// The pieces between commas, unless it is all one name.
fn listed<'a>(text: &'a str, may_be_many: bool, catalog: &Catalog<Unit>) -> Vec<&'a str> {
    let pieces = split_at_char(text, |c| c == ',');
    // A name ends at its first bracket, so a comma after that is in no name.
    let is_one_name =
        catalog.knows(as_name(text)) && !pieces[..pieces.len() - 1].iter().any(|it| it.ends_with(']'));
    if may_be_many && !is_one_name { pieces } else { vec![text] }
}
