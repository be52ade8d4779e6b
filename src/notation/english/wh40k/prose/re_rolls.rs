//! Clauses that re-roll a die, or replace its result.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::change::Change;
use super::subjects::{Changes, subject};
use super::words::{Parsed, and, before, maybe, one_of, say};
use crate::systems::wh40k::Rule;

#[derive(Clone, Copy, PartialEq)]
enum Die {
    Hit,
    Wound,
    Damage,
    Save,
}

impl Die {
    /// The rules that re-roll any such die, those that show 1, and a single one.
    fn re_rolls(self) -> [Rule; 3] {
        match self {
            Self::Hit => [Rule::RerollHits, Rule::RerollHitOnes, Rule::RerollOneHit],
            Self::Wound => [Rule::RerollWounds, Rule::RerollWoundOnes, Rule::RerollOneWound],
            Self::Damage => [Rule::RerollDamage, Rule::RerollDamageOnes, Rule::RerollOneDamage],
            Self::Save => [Rule::RerollSaves, Rule::RerollSaveOnes, Rule::RerollOneSave],
        }
    }
}

fn re_rolled(input: &str) -> Parsed<'_, Vec<Change>> {
    const ROLLS: [(&str, Option<Die>); 5] = [
        ("hit", Some(Die::Hit)),
        ("wound", Some(Die::Wound)),
        ("damage", Some(Die::Damage)),
        ("armour? saving_throws|saving_throw|save", Some(Die::Save)),
        ("advance|charge", None),
    ];
    let names = separated_list1(and, |input| one_of(&ROLLS, input));
    let (rest, (is_one, is_a, (), names, (), is_ones)) = (
        maybe("one|a_single|1"),
        maybe("a|an"),
        say("the|any|all|its|that_attack_'s? failed?"),
        names,
        say("rolls|roll?"),
        maybe("results? of 1"),
    )
        .parse(input)?;
    let change = |die: Option<Die>| {
        let Some([any, ones, single]) = die.map(Die::re_rolls) else { return Change::Nothing };
        match (is_one, is_ones) {
            (false, true) => Change::of(ones),
            (true, false) => Change::of(single),
            (false, false) if !is_a => Change::of(any),
            _ => Change::Unknown,
        }
    };
    not(say("of|or|,_or")).parse(rest)?;
    Ok((rest, names.into_iter().map(change).collect()))
}

/// `one Hit roll, one Wound roll or one saving throw`.
fn one_of_rolls(input: &str) -> Parsed<'_, Vec<Die>> {
    const ROLLS: [(&str, Die); 4] = [
        ("hit roll?", Die::Hit),
        ("wound roll?", Die::Wound),
        ("damage roll?", Die::Damage),
        ("saving throw", Die::Save),
    ];
    let name = || preceded(say("one?"), |input| one_of(&ROLLS, input));
    let last = preceded(say(",? or you_can? re-roll?"), name());
    (before("one"), separated_list1(say(","), name()), last)
        .map(|((), names, last)| [names, vec![last]].concat())
        .parse(input)
}

pub(super) fn re_roll_either(input: &str) -> Parsed<'_, Changes> {
    let change = |die: Die| {
        let [.., single] = die.re_rolls();
        Change::of(single)
    };
    (say("re-roll"), one_of_rolls, opt(preceded(say("made? for"), subject)))
        .map(|((), names, subject)| (subject, vec![Change::Either(names.into_iter().map(change).collect())]))
        .parse(input)
}

pub(super) fn made_a_six(input: &str) -> Parsed<'_, Changes> {
    let single =
        |input| one_of(&[("one hit roll", vec![Die::Hit]), ("one wound roll", vec![Die::Wound])], input);
    let (rest, ((), names, subject, ())) = (
        say("change the_result_of?"),
        alt((one_of_rolls, single)),
        opt(preceded(say("made? for"), subject)),
        say("to an|a unmodified? 6"),
    )
        .parse(input)?;
    let change = |die| match die {
        Die::Hit => Change::of(Rule::OneHitIsSix),
        Die::Wound => Change::of(Rule::OneWoundIsSix),
        _ => Change::Unknown,
    };
    let changes: Vec<_> = names.into_iter().map(change).collect();
    Ok((rest, (subject, if changes.len() > 1 { vec![Change::Either(changes)] } else { changes })))
}

pub(super) fn re_roll(input: &str) -> Parsed<'_, Changes> {
    let attacks = say("the|any? rolls|roll|dice? to|when? determine|determining the number of attacks")
        .or(say("rolls to determine the? a|attacks characteristic?"))
        .map(|()| vec![Change::of(Rule::RerollAttacks)]);
    let list = separated_list1(and, alt((attacks, re_rolled))).map(|changes| changes.concat());
    let (rest, ((), changes, subject)) =
        (say("re-roll"), list, opt(preceded(say("made? for|with|by|of"), subject))).parse(input)?;
    Ok((rest, (subject, changes)))
}
