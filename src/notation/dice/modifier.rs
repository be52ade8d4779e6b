//! What can follow a die: keeping, re-rolling, bounds, explosions and counting.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::combinator::{opt, peek, value};
use nom::sequence::preceded;

use super::comparison;
use crate::dice::{Comparison, Expr, Modifier, Selection, Test};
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
            .help("they take kh, kl, dh, dl, ro, rr, min, max, !, !! and cs"),
    };
    refuse(word, error)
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
    let how_many = opt(number).map(|dice| dice.unwrap_or(1).try_into().unwrap_or(u32::MAX));
    alt((
        (selection, how_many).map(|(selection, dice)| Modifier::Select(selection, dice)),
        preceded(tag_no_case("ro"), faces).map(Modifier::RerollOnce),
        preceded(tag_no_case("rr"), faces).map(Modifier::RerollUntilClear),
        preceded(tag_no_case("min"), signed).map(Modifier::AtLeast),
        preceded(tag_no_case("max"), signed).map(Modifier::AtMost),
        preceded(tag("!!"), opt(faces)).map(Modifier::Compound),
        preceded(tag("!"), opt(faces)).map(Modifier::Explode),
        preceded(tag_no_case("cs"), condition).map(Modifier::CountSuccesses),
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
    let selects = |modifier: &Modifier| matches!(modifier, Modifier::Select(..));
    let explodes = |modifier: &Modifier| matches!(modifier, Modifier::Explode(_));
    let bursts = |modifier: &Modifier| matches!(modifier, Modifier::Explode(_) | Modifier::Compound(_));
    let reorders =
        |modifier: &Modifier| modifier.rolls_again() || matches!(modifier, Modifier::CountSuccesses(_));
    if let Some(&explosion) = earlier.iter().find(|modifier| explodes(modifier) && selects(&next)) {
        Some(explosion_with_selection(explosion, next))
    } else if let Some(&selection) = earlier.iter().find(|modifier| selects(modifier) && explodes(&next)) {
        Some(explosion_with_selection(next, selection))
    } else if bursts(&next) && earlier.iter().any(bursts) {
        Some(Error::invalid("these dice already explode"))
    } else if selects(&next) && earlier.iter().skip_while(|modifier| !selects(modifier)).any(reorders) {
        Some(
            Error::invalid("dice cannot be kept or dropped again once the kept ones have changed")
                .help("keep or drop in one place"),
        )
    } else {
        blind_after_counting(earlier, next)
    }
}

fn explosion_with_selection(explosion: Modifier, selection: Modifier) -> Error {
    Error::invalid("`!` cannot be used with keep or drop").help(format!(
        "choosing among the extra dice is not supported, and `!!` is a different roll: `!{explosion}{selection}` \
         adds each explosion to its own die and then chooses, and `{selection}!{explosion}` chooses first"
    ))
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
        Modifier::Select(..) | Modifier::Explode(None) | Modifier::Compound(None) => false,
        Modifier::AtLeast(_) | Modifier::AtMost(_) => true,
        Modifier::Explode(Some(test))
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
