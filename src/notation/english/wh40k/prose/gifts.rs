//! What follows "has": abilities, saves and the short forms of modifiers.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt};
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::change::Change;
use super::effects::{by, rolls, stats, to, value};
use super::topics::IDLE_ABILITIES;
use super::words::{Parsed, and, between, number, one_of, roll, say, starts, word};
use crate::systems::wh40k::{Effect, Kind};

const IDLE: &str =
    "deep_strike|infiltrators|lone_operative|scouts|scout|grenades|smoke|firing_deck|deadly_demise";

/// `[Lethal Hits]`, or several in one pair of brackets.
pub(super) fn bracketed(input: &str) -> Parsed<'_, Vec<Change>> {
    let (inside, ()) = say("[")(input)?;
    let (names, rest) = inside.split_once("] ").ok_or(nom::Err::Error(()))?;
    let change = |name: &str| match name.trim().parse::<Effect>() {
        _ if starts(name.trim_start(), IDLE_ABILITIES) => Change::Nothing,
        Ok(effect) if matches!(effect.rule.entry().kind, Kind::Ability) => Change::Attack(effect.to_string()),
        _ => Change::Unknown,
    };
    Ok((rest, names.split(',').map(change).collect()))
}

/// What a save or a Feel No Pain is against, as the ends of effects.
fn against(input: &str) -> Parsed<'_, Vec<&'static str>> {
    const THREATS: [(&str, &str); 5] = [
        ("mortal wounds", " against mortal wounds"),
        ("psychic attacks", ": weapon Psychic"),
        ("ranged attacks|weapons", ": ranged"),
        ("melee attacks|weapons", ": melee"),
        ("that attack", ""),
    ];
    let list =
        preceded(say("against"), separated_list1(say("and|or against?"), |input| one_of(&THREATS, input)));
    opt(terminated(list, say("only?"))).map(|threats| threats.unwrap_or(vec![""])).parse(input)
}

fn defence(input: &str) -> Parsed<'_, Vec<Change>> {
    let save = alt((
        terminated(roll, say("invulnerable_save|insv")),
        preceded(say("invulnerable_save|insv of?"), roll),
    ));
    let rule = alt((
        save.map(|needed| format!("Inv {needed}+")),
        preceded(say("feel no|not pain"), roll).map(|needed| format!("FNP {needed}+")),
        terminated(roll, say("feel no pain")).map(|needed| format!("FNP {needed}+")),
        say("benefit_of? cover").map(|()| "benefit of cover".into()),
        say("stealth").map(|()| "Stealth".into()),
        say("fights first").map(|()| "Fights First".into()),
    ));
    let (rest, (rule, (), threats)) = (rule, say("ability|abilities?"), against).parse(input)?;
    let change = |threat| match threat {
        ": weapon Psychic" if rule.starts_with("FNP") => Change::Defence(format!("{rule} against psychic")),
        _ => Change::Defence(format!("{rule}{threat}")),
    };
    Ok((rest, threats.into_iter().map(change).collect()))
}

/// `+1 to hit rolls`, `+1 A, AP and D`, `+2W`.
fn short_form(input: &str) -> Parsed<'_, Vec<Change>> {
    let (_, first) = word(input)?;
    let end = first.bytes().skip(1).take_while(u8::is_ascii_digit).count() + 1;
    let amount =
        first.get(..end).filter(|_| first.starts_with(['+', '-'])).and_then(|it| it.parse::<i8>().ok());
    let amount = amount.ok_or(nom::Err::Error(()))?;
    let (rest, stats) = preceded(say("\"? to? its|their?"), alt((rolls, preceded(say("the?"), stats))))
        .parse(input[end..].trim_start())?;
    Ok((rest, by(stats, amount.into())))
}

/// An ability that is named, and is none that we know.
fn unknown(input: &str) -> Parsed<'_, Vec<Change>> {
    let capital = map_opt(word, |text| text.starts_with(char::is_uppercase).then_some(()));
    let (rest, _) = (many_m_n(1, 4, (capital, say("of_the|of?"))), say("ability")).parse(input)?;
    let named = between(input, rest).trim_end().rsplit_once(' ').map_or("", |(name, _)| name);
    let known = bracketed(&format!("[ {named} ] ")).map_or(vec![Change::Unknown], |(_, changes)| changes);
    Ok((rest, known))
}

pub(super) fn gift(input: &str) -> Parsed<'_, Vec<Change>> {
    let idle = (say(IDLE), opt((number, say("\"?")))).map(|_| vec![Change::Nothing]);
    let set = (stats, say("of"), value).map(|(stats, (), value)| to(stats, value));
    let selected = say("that|the selected|chosen? ability").map(|()| vec![Change::Selected]);
    let either = (
        say("your_choice_of|either? the?"),
        separated_list1(say(","), bracketed),
        preceded(say("ability? ,? or the?"), bracketed),
    )
        .map_opt(|((), first, last)| {
            let is_single = first.iter().chain([&last]).all(|changes| changes.len() == 1);
            is_single.then(|| vec![Change::Either([first.concat(), last].concat())])
        });
    let keyword = (super::keywords::keywords, say("keyword|keywords")).map(|_| vec![Change::Nothing]);
    let named = alt((either, keyword, bracketed, defence, short_form, idle, set, unknown));
    alt((
        selected,
        delimited(say("the|a|an?"), named, say("weapon_abilities|weapon_ability|abilities|ability?")),
    ))
    .parse(input)
}

/// `[Lethal Hits]; [Lance]`, of which one is to be selected.
pub(super) fn offers(input: &str) -> Parsed<'_, Vec<Change>> {
    let gap = alt((say(",? or :?"), say(";"), and, say("")));
    let one = delimited(say("the?"), bracketed, say("abilities|ability?"));
    separated_list1(gap, one).map(|changes| changes.concat()).parse(input)
}
