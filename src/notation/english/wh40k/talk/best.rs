//! Questions about a list: which unit or loadout is best, and how it stands against a field.

use super::turn::{bare, cut};
use crate::notation::english::retold::Retold;
use crate::notation::english::saying::hear;
use crate::notation::lex::{after_keyword, through};
use crate::notation::scan::split_at_words;
use crate::notation::{Catalog, Cursor, joined, quote};
use crate::systems::wh40k::Unit;

const BEST: &str = "what's|whats|what_is|what_are|which_is|which_are? the|my? best|most_efficient";
const LOADOUT: &str = "loadout|loadouts|wargear|weapon|weapons|gun|guns|build for|on|of";
const UNITS: &str = "unit|units|datasheet|datasheets";
const OF: &str = "unit|units? in|for|of|from";
const INTO: &str = "into|against|vs|vs.|versus|to_kill";
const REVIEW: &str = "review|check my|our list|army against_the_field|against_the_rest?";
const STANDARD: &str = "standard targets";

/// What an attacker may be for, each with its standard targets.
const ROLES: [(&str, &str); 5] = [
    ("anti-tank|anti-vehicle|anti-armour|anti-armor", "Transport, Tank, Knight"),
    ("anti-monster", "Monster"),
    ("anti-elite", "MEQ, TEQ"),
    ("anti-horde|anti-chaff", "GEQ, Horde"),
    ("anti-infantry", "GEQ, Horde, MEQ, TEQ"),
];

/// A `rank` or `review` line, for one such as `best tyranid anti-tank`.
pub(super) fn retell<'a>(cursor: &Cursor, line: &'a str, catalog: &Catalog<Unit>) -> Option<Retold<'a>> {
    let (text, mut out) = (bare(line), Retold::default());
    let after = |pattern, text| hear(pattern, text, cursor.limits).map(|heard| bare(heard.rest));
    if after(REVIEW, text) == Some("") {
        let armies = Vec::from_iter(catalog.armies().map(|(name, _)| quote(name)));
        let (ours, theirs) = armies.split_first().filter(|(_, theirs)| !theirs.is_empty())?;
        out.push(&(format!("review {ours} vs {}", joined(theirs, ", ")), line));
        return Some(out);
    }
    let first = split_at_words(text, &["vs", "vs.", "versus", "into", "against", "and", "then", "in"])[0].1;
    if catalog.knows(first) || catalog.has_words(first) {
        return None;
    }
    let lacks_targets = || after("rank", text).filter(|rest| cut(cursor, INTO, rest).is_none());
    let rest = after(BEST, text).or_else(lacks_targets)?;
    let role = ROLES.iter().find_map(|(words, targets)| Some((cut(cursor, words, rest)?, *targets)));
    let (who, targets, ending) = match (cut(cursor, INTO, rest), role) {
        (Some((who, _, targets)), _) => (who, (targets.into(), targets), &rest[rest.len()..]),
        (_, Some((("", _, tail), targets))) => {
            let (who, ending) = split_ending(after(OF, tail).unwrap_or(tail));
            (who, (targets.into(), line), ending)
        }
        (_, Some(((who, _, tail), targets))) => {
            (who, (targets.into(), line), after(UNITS, tail).unwrap_or(tail))
        }
        _ => {
            let (who, ending) = split_ending(rest);
            (who, (STANDARD.into(), line), ending)
        }
    };
    out.glue("rank ");
    if let Some(unit) = after(LOADOUT, who) {
        out.glue("loadouts of ");
        out.push(&(unit.into(), unit));
    } else {
        let who = after(OF, who).unwrap_or(who);
        let who = cut(cursor, UNITS, who).filter(|it| it.2.is_empty()).map_or(who, |it| it.0);
        let is_an_army = catalog.armies().any(|(name, _)| name.as_ref().eq_ignore_ascii_case(who));
        if !is_an_army {
            catalog.resolver.as_ref()?.faction(after_keyword(who, "all").unwrap_or(who))?;
        }
        out.push(&(who.into(), who));
    }
    out.glue(" vs ");
    out.push(&targets);
    out.glue(" ");
    out.push(&(ending.into(), ending));
    out.text.truncate(out.text.trim_end().len());
    Some(out)
}

/// The `text` before any `in melee` or `with`, and from there on.
fn split_ending(text: &str) -> (&str, &str) {
    match split_at_words(text, &["in melee", "with"])[..] {
        [(_, before), (word, _), ..] => (before, through(text, word, text)),
        _ => (text, &text[text.len()..]),
    }
}
