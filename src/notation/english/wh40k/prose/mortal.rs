//! Rolls that a rule makes for itself, and the mortal wounds that come of them.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt};
use nom::sequence::{preceded, terminated};

use super::numbers::amount;
use super::party::{Party, party};
use super::words::{Parsed, maybe, number, say, span, word};
use crate::dice::{self, Comparison, Dice, Expr, Faces, Modifier, Test};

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

/// Who suffers, and how many.
pub(super) fn suffering(input: &str) -> Parsed<'_, (Party, Dice)> {
    let besides = maybe("in addition to any|the? normal|other? damage");
    let how_many = alt((number.map(Dice::from), map_opt(word, amount)));
    (party, say("suffers|suffer"), how_many, say("mortal wounds|wound"), besides)
        .map(|(unit, (), amount, (), _)| (unit, amount))
        .parse(input)
}

/// The number of mortal wounds that so many `dice` inflict.
pub(super) fn total(dice: u32, tiers: &[(Tier, Dice)]) -> Dice {
    let face = |shown| {
        let tier = tiers.iter().rfind(|((least, most), _)| (*least..=*most).contains(&shown));
        tier.map_or(Expr::Number(0), |(_, amount)| amount.0.clone())
    };
    let (faces, modifiers) = match tiers {
        [((least, 6..), amount)] if amount.fixed() == Some(1) => {
            (Faces::Numbered(6), vec![Modifier::CountSuccesses(Test(Comparison::AtLeast, (*least).into()))])
        }
        _ => (Faces::Listed((1..=6).map(face).collect()), Vec::new()),
    };
    Dice(Expr::Roll(Arc::new(dice::Roll { count: Expr::Number(dice.into()), faces, modifiers })))
}
