//! What follows "has": abilities, saves and the short forms of modifiers.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, not, opt, recognize};
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::change::Change;
use super::defences::defence;
use super::effects::{by, rolls, stats, to, value};
use super::topics::IDLE_ABILITIES;
use super::words::{Parsed, and, say, starts, word};
use crate::systems::wh40k::{Effect, Kind};

const IDLE: &str =
    "deep_strike|infiltrators|lone_operative|scouts|scout|grenades|smoke|firing_deck|deadly_demise";

/// `[Lethal Hits]`, or several in one pair of brackets.
pub(super) fn bracketed(input: &str) -> Parsed<'_, Vec<Change>> {
    let (inside, ()) = say("[")(input)?;
    let (names, rest) = inside.split_once("] ").ok_or(nom::Err::Error(()))?;
    Ok((rest, names.split(',').map(weapon_ability).collect()))
}

fn weapon_ability(name: &str) -> Change {
    match name.trim().parse::<Effect>() {
        _ if starts(name.trim_start(), IDLE_ABILITIES) => Change::Nothing,
        Ok(effect) if matches!(effect.rule.entry().kind, Kind::Ability) => Change::Attack(effect),
        _ => Change::Unknown,
    }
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
    let (rest, name) =
        terminated(recognize(many_m_n(1, 4, (capital, say("of_the|of?")))), say("ability")).parse(input)?;
    Ok((rest, vec![weapon_ability(name)]))
}

pub(super) fn ability(input: &str) -> Parsed<'_, Vec<Change>> {
    let idle =
        (say(IDLE), opt((map_opt(word, super::numbers::amount), say("\"?")))).map(|_| vec![Change::Nothing]);
    let set = (stats, say("of"), value).map(|(stats, (), value)| to(stats, value));
    let selected = say("that|the selected|chosen? ability").map(|()| vec![Change::Selected]);
    let either = (
        say("your_choice_of|either? the?"),
        separated_list1(say(","), bracketed),
        // In "[A], or [B] if ...", there is no choice.
        delimited(say("ability? ,? or the?"), bracketed, not(say("ability? if"))),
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
