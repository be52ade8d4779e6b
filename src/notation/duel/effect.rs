//! The effects of the duel system.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{opt, rest, value};
use nom::sequence::preceded;

use super::stats::{FIGHTER, ITEM, MOST};
use crate::error::{Result, beyond, nearest};
use crate::notation::brackets::split_brackets;
use crate::notation::lex::{Parsed, dash, is_any, letters, no_match, number, phrase, spaced, trim, whole};
use crate::notation::scan::{name, split_at_char};
use crate::notation::stats::Stat as Column;
use crate::notation::{Cursor, Notes};
use crate::systems::Name;
use crate::systems::duel::{AUTHORITY, Bonus, Effect, Quantity, Stat};

const MOST_STRIKES: u64 = 10;

const EXAMPLES: [&str; 12] = [
    "Magic",
    "Effective Flying",
    "Strikes 2",
    "no counter",
    "Follow-up",
    "Heals",
    "Authority C+",
    "2 beyond range",
    "+3 Mt",
    "+10 Hit",
    "+10 Avo",
    "+5 Crit",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Other words are its keywords.
    Fighter,
    Item,
    /// After `with`.
    Duel,
}

/// The place in `table` of the stat named next.
fn one_named<'a>(table: &'static [&Column]) -> impl Fn(&'a str) -> Parsed<'a, usize> {
    move |input| {
        let named = |(index, stat): (usize, &&Column)| {
            stat.spellings.iter().find_map(|name| phrase(name)(input).ok()).map(|(rest, ())| (rest, index))
        };
        table.iter().enumerate().find_map(named).map_or_else(|| no_match(input), Ok)
    }
}

/// `+3 Mt`, or `+Dex/3 Mt`.
fn bonus(input: &str) -> Parsed<'_, Effect> {
    let flat = (value(1, char('+')).or(value(-1, dash)), spaced(number))
        .map(|(sign, amount)| Bonus::Flat(sign * amount));
    let divisor = opt(preceded(spaced(char('/')), spaced(number)));
    let share = (char('+'), spaced(one_named(&FIGHTER)), divisor)
        .map(|(_, stat, divisor)| Bonus::Share(Stat::ALL[stat], divisor.unwrap_or(1)));
    (flat.or(share), spaced(one_named(&ITEM)))
        .map(|(bonus, to)| Effect::Add(bonus, Quantity::ALL[to]))
        .parse(input)
}

fn effect(text: &str, place: Place) -> Option<Effect> {
    let small = || spaced(number).map(|count| count.try_into().unwrap_or(u32::MAX));
    let rank = spaced(rest).map_opt(|rank: &str| {
        AUTHORITY.iter().position(|(name, _)| is_any(rank, &[name]) && !rank.contains('-'))
    });
    let against = opt(spaced(phrase("against").or((phrase("vs"), opt(char('.'))).map(drop))));
    let foes = |list: &str| match trim(list) {
        "" if place == Place::Duel => Some(Effect::CountsAsEffective),
        "" => None,
        list if is_any(list, &["all"]) => Some(Effect::Effective(Vec::new())),
        list => Some(Effect::Effective(list.split('/').map(Name::new).collect())),
    };
    let effects = alt((
        value(Effect::Magic, letters("Magic")),
        value(Effect::NoCounter, letters("no counterattack").or(letters("no counter"))),
        value(Effect::FollowUp, letters("Follow-up")),
        value(Effect::Heals, letters("Heals")),
        preceded(letters("Strikes"), small()).map(Effect::Strikes),
        (small(), opt(spaced(phrase("spaces").or(phrase("space")))), spaced(letters("beyond range")))
            .map(|found| Effect::BeyondRange(found.0)),
        preceded(phrase("Authority"), rank).map(Effect::Authority),
        preceded((phrase("Effective"), against, opt(spaced(char(':')))), rest).map_opt(foes),
        bonus,
    ));
    whole(effects, text)
}

pub(super) fn duel_effects(
    cursor: &Cursor,
    notes: &mut Notes,
    lists: &[&str],
    place: Place,
) -> Result<Vec<Effect>> {
    let mut effects = Vec::new();
    for word in
        lists.iter().flat_map(|list| split_at_char(list, |c| c == ',')).filter(|word| !word.is_empty())
    {
        if let Some(effect) = effect(word, place) {
            check(&effect).map_err(|error| error.at(&cursor.span(word)))?;
            effects.push(effect);
            continue;
        }
        let (meant, likeness) = nearest(word, EXAMPLES).unwrap_or_default();
        if place == Place::Fighter
            && likeness < 0.7
            && !word.contains(|c: char| c.is_ascii_digit() || c == '+')
        {
            effects.push(Effect::Keyword(name(word)));
        } else {
            notes.unknown_word(cursor, word, format!("the nearest known effect is `{meant}`").into());
        }
    }
    Ok(effects)
}

/// The effects after `with`.
pub(crate) fn duel_situation(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Vec<Effect>> {
    let parts = split_brackets(cursor, text)?;
    duel_effects(cursor, notes, &[&parts.plain[..], &parts.lists].concat(), Place::Duel)
}

fn check(effect: &Effect) -> Result<()> {
    match *effect {
        Effect::Strikes(0) => Err(crate::error::Error::invalid("Strikes is at least 1")),
        Effect::Add(Bonus::Share(_, 0), _) => Err(crate::error::Error::invalid("this divides by zero")),
        Effect::Strikes(strikes) => beyond("strikes", strikes.into(), MOST_STRIKES),
        Effect::Add(Bonus::Flat(amount), _) => beyond("in a bonus", amount.unsigned_abs(), MOST as u64),
        _ => Ok(()),
    }
}
