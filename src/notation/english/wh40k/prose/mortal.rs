//! Rolls that a rule makes for itself, and the mortal wounds that come of them.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt};
use nom::sequence::{preceded, terminated};

use super::party::{Party, party};
use super::words::{Parsed, maybe, number, say, span, word};
use crate::notation::joined;

/// More would make a line too long to read.
const MOST_DICE: u32 = 12;

/// So many D6.
#[derive(Clone, Debug)]
pub(super) struct Roll {
    pub dice: u32,
    /// The unit for each of whose models they are rolled.
    pub per_model: Option<Party>,
}

/// The least and the most that a D6 may show.
pub(super) type Tier = (u32, u32);

pub(super) fn roll(input: &str) -> Parsed<'_, Roll> {
    let engaged = maybe("that_is? within engagement range of that enemy? unit");
    let per_model = terminated(preceded(say("for each model in"), party), engaged);
    let count = alt((number, say("a").map(|()| 1)));
    let (rest, ((), dice, (), per_model)) = (say("roll"), count, say("d6"), opt(per_model)).parse(input)?;
    if (1..=MOST_DICE).contains(&dice) {
        Ok((rest, Roll { dice, per_model }))
    } else {
        Err(nom::Err::Error(()))
    }
}

/// `on a 2-5`, or `for each 4+`.
pub(super) fn tier(input: &str) -> Parsed<'_, Tier> {
    preceded(say("on_a|on_an|for_each result_of|roll_of?"), span).parse(input)
}

/// `2`, `D3` or `2D6+1`.
fn amount(text: &str) -> Option<&str> {
    let is_dice = text.len() <= 6 && text.chars().all(|c| c.is_ascii_digit() || "dD+".contains(c));
    if text.eq_ignore_ascii_case("one") { Some("1") } else { is_dice.then_some(text) }
}

/// Who suffers, and how many.
pub(super) fn suffering(input: &str) -> Parsed<'_, (Party, &str)> {
    let besides = maybe("in addition to any|the? normal|other? damage");
    (party, say("suffers|suffer"), map_opt(word, amount), say("mortal wounds|wound"), besides)
        .map(|(unit, (), amount, (), _)| (unit, amount))
        .parse(input)
}

/// The number of mortal wounds, as a dice expression.
pub(super) fn expression(dice: u32, tiers: &[(Tier, String)]) -> String {
    let face = |shown| {
        let tier = tiers.iter().rfind(|((least, most), _)| (*least..=*most).contains(&shown));
        tier.map_or("0", |(_, amount)| amount)
    };
    match tiers {
        [((least, 6..), amount)] if amount == "1" => format!("({dice}d6cs>={least})"),
        _ => format!("({dice}d{{{}}})", joined((1..=6).map(face), ",")),
    }
}
