//! Clauses that re-roll a die, or replace its result.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, verify};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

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

/// `one Hit roll, one Wound roll or one saving throw`, or only one of them.
fn one_of_rolls(input: &str) -> Parsed<'_, Vec<Die>> {
    const ROLLS: [(&str, Die); 4] = [
        ("hit roll?", Die::Hit),
        ("wound roll?", Die::Wound),
        ("damage roll?", Die::Damage),
        ("saving throw", Die::Save),
    ];
    let name = || preceded(say("one|a?"), |input| one_of(&ROLLS, input));
    let last = preceded(say(",? or you_can? re-roll?"), name());
    let (rest, (names, last)) = (separated_list1(say(","), name()), opt(last)).parse(input)?;
    if names.len() > 1 && last.is_none() {
        return Err(nom::Err::Error(()));
    }
    Ok((rest, names.into_iter().chain(last).collect()))
}

pub(super) fn re_roll_either(input: &str) -> Parsed<'_, Changes> {
    let change = |die: Die| {
        let [.., single] = die.re_rolls();
        Change::of(single)
    };
    let several = verify(preceded(before("one"), one_of_rolls), |names: &[Die]| names.len() > 1);
    (say("re-roll"), several, opt(preceded(say("made? for"), subject)))
        .map(|((), names, subject)| (subject, vec![Change::Either(names.into_iter().map(change).collect())]))
        .parse(input)
}

pub(super) fn made_a_six(input: &str) -> Parsed<'_, Changes> {
    let rolls = || (one_of_rolls, opt(preceded(say("is? made? for"), subject)));
    let then = say(", you can change|treat the_result_of? that_roll|the_result");
    let (rest, (names, subject)) = terminated(
        alt((
            preceded((say("change the_result_of?"), before("one")), rolls()),
            delimited(say("just? after making?"), rolls(), then),
        )),
        say("to|as an|a unmodified? roll_of? 6 instead?"),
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
        .or(say("rolls to determine the? a|attacks characteristic? of_a_weapon?"))
        .and(opt(terminated(say("made"), not(say("for|with|by")))))
        .map(|_| vec![Change::of(Rule::RerollAttacks)]);
    let list = separated_list1(and, alt((attacks, re_rolled))).map(|changes| changes.concat());
    let (rest, ((), changes, subject)) =
        (say("re-roll"), list, opt(preceded(say("made? for|with|by|of"), subject))).parse(input)?;
    Ok((rest, (subject, changes)))
}
