//! Questions that end in a decision: `plan`, `cheapest` and `how many`.

use std::sync::Arc;

use num_rational::BigRational;

use super::matchup::as_name;
use super::phase::split_phase;
use super::profile::is_model_stats;
use super::talk::is_sized_name;
use super::{Asked, Party, Place};
use crate::error::{Error, Result, beyond};
use crate::notation::figure::ratio;
use crate::notation::lex::{after_keyword, is_any, through, trim};
use crate::notation::retold::Retold;
use crate::notation::scan::{split_at_char, split_at_words, split_once, unquote};
use crate::notation::versus::VERSUS;
use crate::notation::{Catalog, Reader, Versus};
use crate::systems::wh40k::decide::{Counted, Goal, MOST_ATTACKERS};
use crate::systems::wh40k::{Deployed, Part, Phase, Side, Switches, Unit};

const USUAL_PERCENT: i64 = 75;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Plan,
    Cheapest,
    HowMany,
}

pub(crate) struct Choosing<'a> {
    pub goal: Goal,
    pub attackers: Vec<Side>,
    pub targets: Vec<Side>,
    pub written: [String; 2],
    pub situation: Option<&'a str>,
    pub without: Switches,
}

/// What may close the targets, or what follows `with`.
#[derive(Default)]
struct Endings<'a> {
    phase: Option<Phase>,
    for_kills: Option<&'a str>,
    chance: Option<&'a str>,
}

impl<'a> Endings<'a> {
    /// `text` without them.
    fn take(&mut self, mut text: &'a str) -> &'a str {
        loop {
            let pieces = split_at_words(text, &["in", "for", "at"]);
            let [_, .., (word, last)] = pieces[..] else { return text };
            let ending = through(text, word, last);
            match &*word.to_lowercase() {
                "in" if is_any(last, &["melee"]) => self.phase = Some(Phase::Melee),
                "for" if is_any(last, &["kills"]) => self.for_kills = Some(ending),
                "at" if self.chance.is_none() && is_chance(last) => self.chance = Some(last),
                _ => return text,
            }
            text = trim(&text[..text.len() - ending.len()]);
        }
    }
}

/// With its `%` or without, so that a missing one is explained.
fn is_chance(text: &str) -> bool {
    text.ends_with('%') || text.chars().all(|c| c.is_ascii_digit() || c == '.')
}

fn words_for_vs(text: &str) -> &'static [&'static str] {
    const SPOKEN: [&str; 8] = [
        "into",
        "against",
        "do I need to kill",
        "do I need to destroy",
        "does it take to kill",
        "does it take to destroy",
        "to kill",
        "to destroy",
    ];
    if Versus::is_in(text) { &VERSUS } else { &SPOKEN }
}

/// Its first words, and the rest, unless they are the start of a name.
fn opening<'a>(line: &'a str, catalog: &Catalog<Unit>) -> Option<(Verb, &'a str)> {
    let (verb, rest) = None
        .or_else(|| Some((Verb::Plan, after_keyword(line, "plan")?)))
        .or_else(|| Some((Verb::Cheapest, after_keyword(line, "cheapest")?)))
        .or_else(|| Some((Verb::HowMany, after_keyword(after_keyword(line, "how")?, "many")?)))?;
    let [(_, attackers), _, ..] = split_at_words(line, words_for_vs(line))[..] else { return None };
    let firsts = [&["then"][..], &["then", "and"]].map(|words| split_at_words(attackers, words)[0].1);
    let names_unit = firsts.iter().any(|first| catalog.knows(as_name(split_phase(first).0)));
    let names_weapon = split_once(attackers, ':').is_some()
        && split_at_char(attackers, |c| c == ',').len() == 1
        && !line.contains('%');
    (!names_unit && !names_weapon).then_some((verb, rest))
}

impl Reader<'_> {
    /// `None` if the line asks for no decision.
    pub fn choosing<'a>(
        &mut self,
        line: &'a str,
        catalog: &Catalog<Unit>,
        swap: bool,
    ) -> Option<Result<Choosing<'a>>> {
        let ((verb, rest), start) = (opening(line.trim_end_matches('?'), catalog)?, self.mark());
        let choosing = self.decision(verb, rest, catalog, swap);
        // Players also open a plain question so: `how many die, 10 shots vs marines`.
        let counted = split_at_words(rest, words_for_vs(rest))[0].1;
        let counts_a_unit = catalog.knows(as_name(counted)) || is_sized_name(counted, catalog);
        if choosing.is_err() && verb == Verb::HowMany && !counts_a_unit && !line.contains(['%', '@']) {
            self.rewind(start);
            return None;
        }
        Some(choosing)
    }

    /// One of those between commas, which may be in a player's own words: `10 Boyz`, `5 marines`.
    fn listed_party(
        &mut self,
        text: &str,
        place: Place,
        versus: Versus,
        catalog: &Catalog<Unit>,
    ) -> Result<Party> {
        let start = self.mark();
        let as_written = self.party(text, place, versus, catalog);
        if as_written.is_ok() || (place == Place::Attacker && !is_sized_name(text, catalog)) {
            return as_written;
        }
        self.rewind(start);
        let mut line = Retold::default();
        let [before, after] =
            if place == Place::Target { ["1 @ BS3+ S4 vs ", ""] } else { ["", " vs T4 Sv3+ W1"] };
        line.list(before, &[(text.into(), text)], "", after);
        let read = |reader: &mut Self, line: &str| {
            let versus = Versus::split(reader, line, |stats| is_model_stats(stats, reader.limits))?;
            if versus.situation.is_some() {
                return Err(Error::invalid("what is true of the table goes after `with`"));
            }
            let Asked { mut attackers, target } = reader.asked(versus, catalog)?;
            Ok(if place == Place::Target { target } else { attackers.remove(0) })
        };
        self.retold(&line, |reader, line| reader.in_any_words(line, catalog, read)).or(as_written)
    }

    fn decision<'a>(
        &mut self,
        verb: Verb,
        text: &'a str,
        catalog: &Catalog<Unit>,
        swap: bool,
    ) -> Result<Choosing<'a>> {
        let mut endings = Endings::default();
        let (text, exceptions) = match split_at_words(text, &["except"])[..] {
            [(_, asked), (_, first), ..] if verb == Verb::Plan => {
                (asked, Some(endings.take(through(text, first, text))))
            }
            _ => (text, None),
        };
        let mut versus = Versus::split_at(self, endings.take(text), words_for_vs(text), |stats| {
            is_model_stats(stats, self.limits)
        })?;
        versus.target = endings.take(versus.target);
        let (mut versus, without) = self.split_without(versus, catalog)?;
        versus.target = endings.take(versus.target);
        let versus = if swap { versus.swapped() } else { versus };

        // A plan is for one phase, wherever that is said.
        let mut written = [versus.attackers, versus.target];
        if let (rest, Some(phase)) = split_phase(versus.attackers)
            && (verb == Verb::Plan || !rest.contains(','))
        {
            (written[0], endings.phase) = (rest, Some(phase));
        }
        let attackers = self.rivals(verb, versus, endings.phase, catalog)?;
        let mut targets = Vec::new();
        for piece in listed(versus.target, verb == Verb::Plan, catalog) {
            let party = self.listed_party(piece, Place::Target, versus, catalog)?;
            if party.army.is_some() && verb != Verb::Plan {
                return Err(self
                    .error(piece, "this needs one target, and not an army")
                    .help("name one of its units"));
            }
            targets.extend(party.sides.into_iter().filter(|side| party.army.is_none() || side.has_models()));
        }
        if targets.is_empty() {
            return Err(self
                .error(versus.target, "nothing here can be attacked")
                .help("targets need models"));
        }
        let goal = match (verb, endings.for_kills, endings.chance) {
            (Verb::Plan, _, Some(chance)) => {
                return Err(self
                    .error(chance, "a plan takes no chance")
                    .help("that is for `cheapest` and `how many`"));
            }
            (Verb::Plan, for_kills, None) => Goal::Plan {
                counted: if for_kills.is_some() { Counted::Kills } else { Counted::Losses },
                barred: self.barred(exceptions, [&attackers, &targets], swap, catalog)?,
            },
            (_, Some(words), _) => return Err(self.error(words, "`for kills` is only for a plan")),
            (Verb::Cheapest, _, chance) => Goal::Cheapest(self.wanted(chance)?),
            (Verb::HowMany, _, chance) => Goal::HowMany(self.wanted(chance)?),
        };
        let written = written.map(unquote);
        Ok(Choosing { goal, attackers, targets, written, situation: versus.situation, without })
    }

    /// The attackers. An army gives each unit that can attack, and `3x Unit` is three that choose apart.
    fn rivals(
        &mut self,
        verb: Verb,
        versus: Versus,
        for_all: Option<Phase>,
        catalog: &Catalog<Unit>,
    ) -> Result<Vec<Side>> {
        let mut rivals = Vec::new();
        for piece in listed(versus.attackers, verb != Verb::HowMany, catalog) {
            let (piece, own) = split_phase(piece);
            let party = self.listed_party(piece, Place::Attacker, versus, catalog)?;
            if party.army.is_some() && verb == Verb::HowMany {
                return Err(self.error(piece, "`how many` counts a weapon or a unit, and not an army"));
            }
            let usual = (verb == Verb::Plan || party.army.is_some()).then_some(Phase::Shooting);
            for mut side in party.sides {
                side.phase = own.or(for_all).or(usual.filter(|_| side.units().next().is_some()));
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
                    self.hint(piece, message, "a question is about shooting unless it ends `in melee`");
                }
            }
        }
        if rivals.is_empty() {
            return Err(self
                .error(versus.attackers, "nothing here can attack")
                .help("for a fight, add `in melee`"));
        }
        Ok(rivals)
    }

    /// The places of the attacker and the target in each `A vs X` or `A vs X, Y` that follows `except`.
    fn barred(
        &mut self,
        exceptions: Option<&str>,
        [attackers, targets]: [&[Side]; 2],
        swap: bool,
        catalog: &Catalog<Unit>,
    ) -> Result<Vec<(usize, usize)>> {
        let (mut barred, mut last) = (Vec::new(), None);
        for pair in exceptions.iter().flat_map(|text| split_at_char(text, |c| c == ',')) {
            let words = words_for_vs(pair);
            let versus = match last {
                Some(last) if split_at_words(pair, words).len() == 1 => Versus { target: pair, ..last },
                _ => Versus::split_at(self, pair, words, |_| false)?,
            };
            last = Some(versus);
            if let Some(situation) = versus.situation {
                return Err(self.error(situation, "`with` goes before `except`"));
            }
            let versus = if swap { versus.swapped() } else { versus };
            let mut places = |text, place, sides: &[Side]| {
                let named = self.party(text, place, versus, catalog)?.sides;
                let places = places_of(&named, sides);
                if places.is_empty() {
                    return Err(self.error(text, format!("`{text}` is not on this side of the plan")));
                }
                Ok(places)
            };
            let ours = places(versus.attackers, Place::Attacker, attackers)?;
            for target in places(versus.target, Place::Target, targets)? {
                barred.extend(ours.iter().map(|&attacker| (attacker, target)));
            }
        }
        barred.sort_unstable();
        barred.dedup();
        Ok(barred)
    }

    /// From `90%` or `99.5%`.
    fn wanted(&self, written: Option<&str>) -> Result<BigRational> {
        let Some(written) = written else { return Ok(ratio(USUAL_PERCENT, 100)) };
        let number = trim(written.strip_suffix('%').unwrap_or_default());
        let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
        let scale = 10_i64.checked_pow(2 + decimals.len() as u32);
        match (format!("{whole}{decimals}").parse(), scale) {
            (Ok(scaled), Some(scale)) if (1..=scale).contains(&scaled) => Ok(ratio(scaled, scale)),
            _ => Err(self
                .error(written, "a chance is in per cent, over 0 and up to 100")
                .help("write it as in `at 90%`")),
        }
    }
}

/// The pieces between commas, unless it is all one name.
fn listed<'a>(text: &'a str, may_be_many: bool, catalog: &Catalog<Unit>) -> Vec<&'a str> {
    if may_be_many && !catalog.knows(as_name(text)) { split_at_char(text, |c| c == ',') } else { vec![text] }
}

/// Which of the `sides` have a part of those that are `named`. Two armies may have units of one name, so names
/// are compared only as a last resort: each size of a stored datasheet is a unit of its own.
fn places_of(named: &[Side], sides: &[Side]) -> Vec<usize> {
    let having = |is_same: fn(&Deployed, &Deployed) -> bool| -> Vec<usize> {
        let is_named = |part: &Part| {
            named.iter().flat_map(|side| &side.parts).any(|other| match (part, other) {
                (Part::Unit(part), Part::Unit(other)) => is_same(part, other),
                _ => part == other,
            })
        };
        (0..sides.len()).filter(|&at| sides[at].parts.iter().any(is_named)).collect()
    };
    let exact = having(|a, b| Arc::ptr_eq(&a.unit, &b.unit));
    if exact.is_empty() { having(|a, b| a.unit.name == b.unit.name) } else { exact }
}
