//! Clauses that re-roll a die, or replace its result.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::change::Change;
use super::subjects::{Changes, subject};
use super::words::{Parsed, and, before, maybe, one_of, say};

fn re_rolled(input: &str) -> Parsed<'_, Vec<Change>> {
    const ROLLS: [(&str, Option<(&str, &str)>); 5] = [
        ("hit", Some(("hit", "hits"))),
        ("wound", Some(("wound", "wounds"))),
        ("damage", Some(("damage", "damage"))),
        ("armour? saving_throws|saving_throw|save", Some(("save", "saves"))),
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
    let change = |name: Option<(&str, &str)>| {
        let Some((one, many)) = name else { return Change::Nothing };
        let rule = match (is_one, is_ones) {
            (false, true) => format!("re-roll {one} 1s"),
            (true, false) => format!("re-roll one {one}"),
            (false, false) if !is_a => format!("re-roll {many}"),
            _ => return Change::Unknown,
        };
        if one == "save" { Change::Defence(rule) } else { Change::Attack(rule) }
    };
    not(say("of|or|,_or")).parse(rest)?;
    Ok((rest, names.into_iter().map(change).collect()))
}

/// `one Hit roll, one Wound roll or one saving throw`, as the names of those rolls.
fn one_of_rolls(input: &str) -> Parsed<'_, Vec<&'static str>> {
    const ROLLS: [(&str, &str); 4] = [
        ("hit roll?", "hit"),
        ("wound roll?", "wound"),
        ("damage roll?", "damage"),
        ("saving throw", "save"),
    ];
    let name = || preceded(say("one?"), |input| one_of(&ROLLS, input));
    let last = preceded(say(",? or you_can? re-roll?"), name());
    (before("one"), separated_list1(say(","), name()), last)
        .map(|((), names, last)| [names, vec![last]].concat())
        .parse(input)
}

pub(super) fn re_roll_either(input: &str) -> Parsed<'_, Changes> {
    let change = |name| {
        let rule = format!("re-roll one {name}");
        if name == "save" { Change::Defence(rule) } else { Change::Attack(rule) }
    };
    (say("re-roll"), one_of_rolls, opt(preceded(say("made? for"), subject)))
        .map(|((), names, subject)| (subject, vec![Change::Either(names.into_iter().map(change).collect())]))
        .parse(input)
}

pub(super) fn made_a_six(input: &str) -> Parsed<'_, Changes> {
    let single = |input| one_of(&[("one hit roll", vec!["hit"]), ("one wound roll", vec!["wound"])], input);
    let (rest, ((), names, subject, ())) = (
        say("change the_result_of?"),
        alt((one_of_rolls, single)),
        opt(preceded(say("made? for"), subject)),
        say("to an|a unmodified? 6"),
    )
        .parse(input)?;
    let change = |name| match name {
        "hit" | "wound" => Change::Attack(format!("one {name} is a 6")),
        _ => Change::Unknown,
    };
    let changes: Vec<_> = names.into_iter().map(change).collect();
    Ok((rest, (subject, if changes.len() > 1 { vec![Change::Either(changes)] } else { changes })))
}

pub(super) fn re_roll(input: &str) -> Parsed<'_, Changes> {
    let attacks = say("the|any? rolls|roll|dice? to|when? determine|determining the number of attacks")
        .or(say("rolls to determine the? a|attacks characteristic?"))
        .map(|()| vec![Change::Attack("re-roll attacks".into())]);
    let list = separated_list1(and, alt((attacks, re_rolled))).map(|changes| changes.concat());
    let (rest, ((), changes, subject)) =
        (say("re-roll"), list, opt(preceded(say("made? for|with|by|of"), subject))).parse(input)?;
    Ok((rest, (subject, changes)))
}
