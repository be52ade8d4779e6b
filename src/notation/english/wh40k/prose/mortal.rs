//! Rolls that a rule makes for itself, and the mortal wounds that come of them.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, map_opt, opt, verify};
use nom::sequence::{delimited, preceded};

use super::numbers::amount;
use super::party::{Party, Who, party};
use super::words::{Parsed, clause, maybe, mentions, number, say, span, word};
use crate::dice::{self, Comparison, Dice, Expr, Faces, Modifier, Test};
use crate::systems::wh40k::{Condition, Per, Whose};

/// More would make a line too long to read.
const MOST_DICE: u32 = 12;

/// So many D6.
#[derive(Clone, Debug)]
pub(super) struct Roll {
    pub dice: u32,
    /// The unit for each of whose models they are rolled.
    pub per_model: Option<Party>,
    /// Whether something may be added to each result, which no line says.
    pub has_bonus: bool,
}

/// What one result of a roll, or a rule with no roll, inflicts.
#[derive(Clone, Debug)]
pub(super) struct Wounds {
    pub number: Dice,
    /// For all the dice together.
    pub most: Option<u32>,
}

/// The least and the most that a D6 may show.
pub(super) type Tier = (u32, u32);

pub(super) fn roll(input: &str) -> Parsed<'_, Roll> {
    let engaged = maybe("that_is? within_engagement_range_of|engaged_with that enemy? unit");
    let models = verify(consumed(party), |(words, _): &(&str, Party)| mentions(words, "model in"));
    let per_model = delimited(say("for each"), models.map(|(_, models)| models), engaged);
    let count = alt((number, say("a").map(|()| 1)));
    let (rest, ((), dice, (), per_model)) = (say("roll"), count, say("d6"), opt(per_model)).parse(input)?;
    let (rest, bonus) = opt(bonus).parse(rest)?;
    if (1..=MOST_DICE).contains(&dice) {
        Ok((rest, Roll { dice, per_model, has_bonus: bonus.is_some() }))
    } else {
        Err(nom::Err::Error(()))
    }
}

/// `, adding 2 to the result if ...`. The roll without it is the usual one.
fn bonus(input: &str) -> Parsed<'_, ()> {
    let (condition, _) = (say(", adding"), number, say("to the result if")).parse(input)?;
    Ok((clause(condition, |_| false).0, ()))
}

/// `on a 2-5`, or `for each 4+`.
pub(super) fn tier(input: &str) -> Parsed<'_, Tier> {
    preceded(say("on_a|on_an|for_each result_of|roll_of?"), span).parse(input)
}

/// Who suffers, and how many.
pub(super) fn suffering(input: &str) -> Parsed<'_, (Party, Wounds)> {
    let besides = maybe("in addition to any|the? normal|other? damage");
    let how_many = alt((number.map(Dice::from), map_opt(word, amount)));
    let most = opt(delimited(say("( to a maximum of"), number, say("mortal_wounds? )")));
    (party, say("suffers|suffer"), how_many, say("mortal wounds|wound"), besides, most)
        .map(|(unit, (), number, (), _, most)| (unit, Wounds { number, most }))
        .parse(input)
}

/// The conditions of a roll for each model in some `unit`. `None` if it is neither the rule's own nor the target.
pub(super) fn for_each_model(unit: &Party) -> Option<Vec<Condition>> {
    let per = |whose| Condition::Per(Per { models: 1, whose, most_times: None });
    match (unit.who, &unit.models) {
        (Who::Unit, _) => Some(vec![per(Whose::Own)]),
        (Who::ThatEnemy, _) => Some(vec![per(Whose::Target)]),
        (_, Some((Who::Unit, models))) => Some(vec![per(Whose::Own), Condition::On(models.clone())]),
        _ => None,
    }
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
