//! The stats of weapons and models, and the ways that each can be written.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{eof, not, opt, peek};
use nom::sequence::{preceded, terminated};

use crate::dice::{Dice, Expr};
use crate::error::{Error, Help, Limits};
use crate::notation::dice;
use crate::notation::lex::{
    Parsed, consumed, dash, inch_mark, is_space, no_match, number, phrase, refuse, spaced, whole, word_end,
};
use crate::notation::stats::{Stat, Value, amount, roll, whole_number};
use crate::systems::wh40k::RollNeeded;

const MANY: i64 = u32::MAX as i64;

pub(crate) const ATTACKS: Stat = Stat::new("Attacks", &["Attacks", "A"], "A2", (0, MANY), amount);
pub(crate) const BALLISTIC_SKILL: Stat =
    Stat::new("BS", &["BS", "Ballistic Skill"], "BS3+", RollNeeded::RANGE, skill);
pub(crate) const WEAPON_SKILL: Stat =
    Stat::new("WS", &["WS", "Weapon Skill"], "WS3+", RollNeeded::RANGE, skill);
pub(crate) const STRENGTH: Stat = Stat::new("Strength", &["Strength", "Str", "S"], "S4", (1, MANY), strength);
pub(crate) const AP: Stat =
    Stat::new("AP", &["AP", "Armour Penetration", "Armor Penetration"], "AP-1", (0, 100), ap);
pub(crate) const DAMAGE: Stat =
    Stat::new("Damage", &["Damage", "Dmg", "D"], "D1", (0, MANY), amount).or_bare(bare_damage);
pub(crate) const RANGE: Stat =
    Stat::new("Range", &["Range"], "24\"", (0, 10_000), distance).or_bare(bare_range);
pub(crate) const WEAPON: [&Stat; 7] =
    [&BALLISTIC_SKILL, &WEAPON_SKILL, &STRENGTH, &AP, &RANGE, &DAMAGE, &ATTACKS];

pub(crate) const TOUGHNESS: Stat =
    Stat::new("Toughness", &["Toughness", "T"], "T4", (1, 10_000), whole_number);
pub(crate) const SAVE: Stat = Stat::new("Save", &["Save", "Sv"], "Sv3+", (2, 7), save);
pub(crate) const INVULNERABLE: Stat = Stat::new(
    "Inv",
    &["Invulnerable Save", "Invulnerable", "Invuln", "InSv", "Inv"],
    "Inv4+",
    RollNeeded::RANGE,
    pluses,
)
.or_bare(two_pluses);
pub(crate) const WOUNDS: Stat = Stat::new("Wounds", &["Wounds", "W"], "W2", (1, MANY), whole_number);
pub(crate) const FEEL_NO_PAIN: Stat =
    Stat::new("FNP", &["Feel No Pain", "FNP"], "FNP5+", RollNeeded::RANGE, pluses).or_bare(three_pluses);
pub(crate) const MOVE: Stat = Stat::new("Move", &["Move", "M"], "M6\"", (0, MANY), distance);
pub(crate) const LEADERSHIP: Stat = Stat::new("Leadership", &["Leadership", "Ld"], "Ld6+", (1, 12), roll);
pub(crate) const CONTROL: Stat = Stat::new("OC", &["OC"], "OC1", (0, MANY), whole_number);
pub(crate) const MODEL: [&Stat; 8] =
    [&TOUGHNESS, &SAVE, &FEEL_NO_PAIN, &INVULNERABLE, &WOUNDS, &MOVE, &LEADERSHIP, &CONTROL];

fn gap(input: &str) -> Parsed<'_, ()> {
    peek(satisfy(|c| is_space(c) || c == ',').map(drop).or(eof.map(drop))).parse(input)
}

fn skill<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    let absent = phrase("N/A").or(terminated(dash, gap).map(drop)).map(|()| Value::Absent);
    (|input| roll(input, limits)).or(absent).parse(input)
}

/// Some datasheets print `8+`, which must not be read as the start of a sum.
fn strength<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    if (number, satisfy(is_space), spaced(dash), number).parse(input).is_ok() {
        return refuse(
            input,
            Error::invalid("the number after this could be AP, or taken from Strength")
                .help("write `AP-1`, or `S=4-1`"),
        );
    }
    let with_plus =
        terminated(number, (char('+'), gap)).map(|number| Value::Dice(Dice(Expr::Number(number))));
    with_plus.or(|input| amount(input, limits)).parse(input)
}

/// `AP1` is `AP-1`, and a dash alone is 0.
fn ap<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    preceded(opt(dash), spaced(number)).or(terminated(dash, gap).map(|_| 0)).map(Value::Number).parse(input)
}

fn save<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    (|input| roll(input, limits)).or(terminated(dash, gap).map(|_| Value::Number(7))).parse(input)
}

fn distance<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    terminated(number, opt(inch_mark)).map(Value::Number).parse(input)
}

/// `Melee` is a range of 0.
fn bare_range<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    terminated(number, inch_mark).or(phrase("Melee").map(|()| 0)).map(Value::Number).parse(input)
}

fn pluses<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    terminated(number, opt(tag("+++").or(tag("++")).or(tag("+")))).map(Value::Number).parse(input)
}

fn two_pluses<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    terminated(number, (tag("++"), not(char('+')))).map(Value::Number).parse(input)
}

fn three_pluses<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    terminated(number, tag("+++")).map(Value::Number).parse(input)
}

/// The number in `D2` or `D3`.
pub(crate) fn flat_damage(text: &str) -> Option<i64> {
    whole(preceded(one_of("dD"), number), text)
}

/// `D` and a bare number is flat damage. Any longer expression is a roll.
fn bare_damage<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    // In `D2D6` and `D(2*3)` the first `D` is the name of the stat.
    not((one_of("dD"), (number, one_of("dD"), number).map(drop).or(char('(').map(drop)))).parse(input)?;
    let (rest, dice) = terminated(|input| dice::amount(input, limits), word_end).parse(input)?;
    let text = consumed(input, rest);
    match flat_damage(text) {
        Some(6) => refuse(
            text,
            Error::invalid("`D6` could be 6 damage or a roll")
                .help(Help::offering("write `D=D6` for the roll, or `D=6` for a flat 6", ["D=D6", "D=6"])),
        ),
        Some(flat) => Ok((rest, Value::Dice(Dice(Expr::Number(flat))))),
        None if text.contains(['d', 'D']) => Ok((rest, Value::Dice(dice))),
        None => no_match(input),
    }
}
