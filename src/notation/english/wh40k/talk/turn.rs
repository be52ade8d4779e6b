//! Questions about the turn: what to spend, and who will hold an objective.

use crate::error::Result;
use crate::notation::english::retold::Retold;
use crate::notation::english::saying::hear;
use crate::notation::english::wh40k::names::Spoken;
use crate::notation::lex::{is_space, through, trim};
use crate::notation::{Catalog, Cursor, quote};
use crate::systems::wh40k::Unit;

const WHO_SHOOTS: [&str; 4] = [
    "who|what gets|shoots|attacks|targets|should_shoot at? what|whom|who",
    "how|where|what should|do i spend|use it|them|my? on?",
    "what's|what_is the best use of my?",
    "what should|do i shoot at?",
];
const WHO_FIGHTS: &str = "who|what fights|charges|should_fight|should_charge what|whom|who";
const POINTS: &str = "with|i_have|i've_got|i_got? {n} cp|cps|command_point|command_points left|to_spend?";
const IN_MELEE: &str = "in melee|combat|the_fight_phase";

const OPENING: &str = "can|will|do|does|could|would my|our|the?";
const TAKES: &str = "take|steal|flip|win|capture|hold the|that|an? objective|point";
const OFF: &str = "from|off|off_of|against|held_by their|the|his|her?";
const DISTANCE: &str = "from|at {n} \"|''|inches|inch away?";

/// The `text` from the start of each of its words.
fn tails(text: &str) -> impl Iterator<Item = &str> {
    let starts =
        text.char_indices().filter(|&(at, c)| !is_space(c) && (at == 0 || text[..at].ends_with([' ', ','])));
    starts.map(move |(at, _)| &text[at..])
}

/// What comes before the first words that fit a `pattern`, their value, and what comes after.
pub(super) fn cut<'a>(cursor: &Cursor, pattern: &str, text: &'a str) -> Option<(&'a str, String, &'a str)> {
    tails(text).find_map(|tail| {
        let heard = hear(pattern, tail, cursor.limits)?;
        Some((bare(&text[..text.len() - tail.len()]), heard.values.concat(), bare(heard.rest)))
    })
}

pub(super) fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_space(c) || ",.?!:".contains(c))
}

/// A `plan` line, for one such as `2 CP, who gets what?`. Its sides are the two armies, unless it names them.
pub(super) fn plan<'a>(
    cursor: &Cursor,
    line: &'a str,
    catalog: &Catalog<Unit>,
) -> Option<Result<Retold<'a>>> {
    let mut pieces = vec![line];
    let mut take = |pattern: &str| {
        let (at, (before, value, after)) =
            pieces.iter().enumerate().find_map(|(at, piece)| Some((at, cut(cursor, pattern, piece)?)))?;
        pieces.splice(at..=at, [before, after].into_iter().filter(|piece| !piece.is_empty()));
        Some(value)
    };
    let fights = take(WHO_FIGHTS).is_some();
    if !fights {
        WHO_SHOOTS.into_iter().find_map(&mut take)?;
    }
    let (points, in_melee) = (take(POINTS), take(IN_MELEE).is_some() || fights);
    let mut out = Retold::default();
    out.glue("plan ");
    match (&pieces[..], &Vec::from_iter(catalog.armies())[..]) {
        ([sides], _) => out.push(&(sides.to_string(), sides)),
        ([], [ours, theirs]) => out.push(&(format!("{} vs {}", quote(ours.0), quote(theirs.0)), line)),
        ([], _) => {
            let error = cursor.error(line, "this needs two armies, of which the first is yours");
            return Some(Err(
                error.help("load them, or name the sides, as in `plan Ours vs Theirs with 2 CP`")
            ));
        }
        _ => return None,
    }
    out.glue(if in_melee { " in melee" } else { "" });
    out.list(
        " with ",
        Vec::from_iter(points.map(|points| (format!("{points} CP"), line))).as_slice(),
        "",
        "",
    );
    Some(Ok(out))
}

/// A fight in plainer words, for one such as `can my riders take the objective from 14 inches`.
pub(super) fn objective<'a>(
    cursor: &Cursor,
    line: &'a str,
    catalog: &Catalog<Unit>,
) -> Option<Result<Retold<'a>>> {
    let (unit, _, rest) = cut(cursor, TAKES, hear(OPENING, trim(line), cursor.limits)?.rest)?;
    let (holder, distance) = match cut(cursor, DISTANCE, rest) {
        Some((holder, inches, "") | ("", inches, holder)) => (holder, Some(inches)),
        Some(_) => return None,
        None => (rest, None),
    };
    let target = match holder {
        "" => match opponent(unit, catalog) {
            Some(army) => (army, line),
            None => {
                let error =
                    cursor.error(through(line, unit, line), "it is not known who holds the objective");
                return Some(Err(
                    error.help("name them, as in `take the objective from 10 boyz`, or load their army")
                ));
            }
        },
        _ => {
            let holder = trim(hear(OFF, holder, cursor.limits)?.rest);
            (holder.into(), holder)
        }
    };
    let start = distance.map_or("charged".into(), |inches| format!("distance {inches}\""));
    let mut out = Retold::default();
    out.push(&(unit.into(), unit));
    out.glue(" in melee into ");
    out.push(&target);
    out.push(&(format!(" with {start}, on objective, target on objective, strike back"), line));
    Some(Ok(out))
}

/// Of two armies, the one that lacks a `unit`, or else the second.
fn opponent(unit: &str, catalog: &Catalog<Unit>) -> Option<String> {
    let armies = Vec::from_iter(catalog.armies());
    let [(first, ours), (second, theirs)] = &armies[..] else { return None };
    let has_it =
        |units: &Vec<&Unit>| !Spoken::new(unit).among(units.iter().map(|it| ((), &it.name))).is_empty();
    Some(quote(if has_it(theirs) && !has_it(ours) { first } else { second }))
}
