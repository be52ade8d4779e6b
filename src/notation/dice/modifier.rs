//! What can follow a die: keeping, re-rolling, bounds, explosions and counting.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::{opt, peek, value};
use nom::sequence::preceded;

use super::comparison;
use crate::dice::{Comparison, Explosion, Expr, Modifier, Selection, Test};
use crate::error::Error;
use crate::notation::lex::{Parsed, consumed, no_match, number, refuse, signed};

/// More than this on one die is no roll that anybody makes.
const MOST_MODIFIERS: u64 = 16;

/// `count` is the number of dice, if it is written.
pub(super) fn modifiers<'a>(mut input: &'a str, count: Option<&Expr>) -> Parsed<'a, Vec<Modifier>> {
    let mut found = Vec::new();
    if !input.starts_with(|c: char| c.is_alphabetic() || c == '!') {
        return Ok((input, found));
    }
    while let (rest, Some(next)) = opt(modifier.or(|input| dropping(input, count))).parse(input)? {
        let too_many =
            crate::error::beyond("modifiers on one die", found.len() as u64 + 1, MOST_MODIFIERS).err();
        if let Some(error) = clash(&found, next).or(too_many) {
            return refuse(consumed(input, rest), error);
        }
        found.push(next);
        input = rest;
    }
    let word = consumed(input, input.trim_start_matches(char::is_alphabetic));
    let error = match &*word.to_lowercase() {
        "" => return Ok((input, found)),
        "r" => Error::invalid("dice programs disagree on what `r` means")
            .help("write `ro1` to re-roll 1s once, or `rr1` to re-roll until clear"),
        "ro" | "rr" | "cs" => Error::invalid(format!("`{word}` needs a condition"))
            .help("write it as in `ro<3`, `rr1` or `cs>=4`"),
        _ => Error::invalid(format!("`{word}` is not something that dice can do"))
            .help("they take kh, kl, dh, dl, ro, rr, min, max, !, !!, !p, xo and cs"),
    };
    refuse(word, error)
}

/// What may follow a pool in brackets: keeping and dropping, and last a count of successes.
pub(super) fn of_group(input: &str) -> Parsed<'_, Vec<Modifier>> {
    if !is_keeping(input) && counting(input).is_err() {
        return Ok((input, Vec::new()));
    }
    let (rest, found) = modifiers(input, None)?;
    match found.iter().position(|modifier| !modifier.selects()).map_or(&[][..], |at| &found[at..]) {
        [] | [Modifier::CountSuccesses(_)] => Ok((rest, found)),
        _ => refuse(consumed(input, rest), only_counting_after("a pool in brackets is kept from")),
    }
}

/// Whether `input` begins with a word that keeps or drops.
pub(super) fn is_keeping(input: &str) -> bool {
    modifier(input).is_ok_and(|(_, first)| first.selects())
}

fn only_counting_after(what: &str) -> Error {
    Error::invalid(format!("once {what}, its dice can only be counted with `cs`"))
        .help("change the dice before you keep or drop")
}

fn counting(input: &str) -> Parsed<'_, Modifier> {
    preceded(tag_no_case("cs"), condition).map(Modifier::CountSuccesses).parse(input)
}

/// The `d1` of `4d6d1`. It must leave a die, so that `d3d6` is not taken for it.
fn dropping<'a>(input: &'a str, count: Option<&Expr>) -> Parsed<'a, Modifier> {
    let (rest, dropped) = preceded(tag_no_case("d"), number).parse(input)?;
    match (count, u32::try_from(dropped)) {
        (Some(&Expr::Number(count)), Ok(dice)) if dropped < count => {
            Ok((rest, Modifier::Select(Selection::DropLowest, dice)))
        }
        _ => no_match(input),
    }
}

fn modifier(input: &str) -> Parsed<'_, Modifier> {
    let selection = alt((
        value(Selection::KeepHighest, tag_no_case("kh")),
        value(Selection::KeepLowest, tag_no_case("kl")),
        value(Selection::DropHighest, tag_no_case("dh")),
        value(Selection::DropLowest, tag_no_case("dl")),
        value(Selection::KeepHighest, (tag_no_case("k"), peek(number))),
    ));
    let explosion = alt((
        value(Explosion::Penetrating, tag_no_case("!p")),
        value(Explosion::Repeated, tag("!")),
        value(Explosion::Once, tag_no_case("xo")),
    ));
    let how_many = opt(number).map(|dice| dice.unwrap_or(1).try_into().unwrap_or(u32::MAX));
    alt((
        (selection, how_many).map(|(selection, dice)| Modifier::Select(selection, dice)),
        preceded(tag_no_case("ro"), faces).map(Modifier::RerollOnce),
        preceded(tag_no_case("rr"), faces).map(Modifier::RerollUntilClear),
        preceded(tag_no_case("min"), signed).map(Modifier::AtLeast),
        preceded(tag_no_case("max"), signed).map(Modifier::AtMost),
        preceded(tag("!!"), opt(faces)).map(Modifier::Compound),
        (explosion, opt(faces)).map(|(explosion, test)| Modifier::Explode(explosion, test)),
        counting,
    ))
    .parse(input)
}

fn condition(input: &str) -> Parsed<'_, Test> {
    (comparison, signed).map(|(sign, bound)| Test(sign, bound)).parse(input)
}

/// A condition, or one face.
fn faces(input: &str) -> Parsed<'_, Test> {
    condition.or(number.map(|face| Test(Comparison::Equal, face))).parse(input)
}

/// Why `next` cannot follow the `earlier` modifiers, if it cannot.
fn clash(earlier: &[Modifier], next: Modifier) -> Option<Error> {
    let bursts = |modifier: &Modifier| modifier.adds_dice() || matches!(modifier, Modifier::Compound(_));
    let counts = |modifier: &Modifier| matches!(modifier, Modifier::CountSuccesses(_));
    let reorders = |modifier: &Modifier| modifier.rolls_again() || counts(modifier);
    let kept = &earlier[earlier.iter().position(Modifier::selects).unwrap_or(earlier.len())..];
    if let (Some(selection), true) = (kept.first(), next.adds_dice()) {
        Some(Error::invalid(format!("dice cannot explode into more after `{selection}`")).help(format!(
            "`{next}{selection}` explodes and then chooses, and `{selection}!!` adds each explosion to a die that was kept"
        )))
    } else if !kept.is_empty()
        && earlier.iter().any(Modifier::adds_dice)
        && (kept.iter().any(counts) || !(next.selects() || counts(&next)))
    {
        Some(only_counting_after("an exploded roll is kept from"))
    } else if bursts(&next) && earlier.iter().any(bursts) {
        Some(Error::invalid("these dice already explode"))
    } else if next.selects() && kept.iter().any(reorders) {
        Some(
            Error::invalid("dice cannot be kept or dropped again once the kept ones have changed")
                .help("keep or drop in one place"),
        )
    } else {
        blind_after_counting(earlier, next)
    }
}

/// After `cs` a die shows 1 or 0. A modifier that cannot tell those apart was meant for the faces.
fn blind_after_counting(earlier: &[Modifier], next: Modifier) -> Option<Error> {
    // Only compounding takes a die past 1 again.
    let counting = earlier
        .iter()
        .rev()
        .take_while(|modifier| !matches!(modifier, Modifier::Compound(_)))
        .find(|modifier| matches!(modifier, Modifier::CountSuccesses(_)))?;
    let is_blind = match next {
        Modifier::Select(..) | Modifier::Explode(_, None) | Modifier::Compound(None) => false,
        Modifier::AtLeast(_) | Modifier::AtMost(_) => true,
        Modifier::Explode(_, Some(test))
        | Modifier::Compound(Some(test))
        | Modifier::RerollOnce(test)
        | Modifier::RerollUntilClear(test)
        | Modifier::CountSuccesses(test) => test.passes(0) == test.passes(1),
    };
    let help = match next {
        Modifier::CountSuccesses(_) => "count successes once".into(),
        _ => format!("count last, as in `{next}{counting}`"),
    };
    let message = format!("after `{counting}` a die shows only 1 or 0, so `{next}` cannot see its face");
    is_blind.then(|| Error::invalid(message).help(help))
}
