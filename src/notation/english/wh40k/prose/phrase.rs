//! Cuts a sentence into phrases, so that each of its words is in one.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, peek};
use nom::sequence::{delimited, preceded, terminated};

use super::abilities::{ability, offers};
use super::change::Change;
use super::conditions::{Proviso, provisos};
use super::defences::{defence, wound_not_lost};
use super::effects::effect;
use super::mortal::{Roll, Tier, Wounds, roll, suffering, tier};
use super::party::{Party, joined_model, party, some_models};
use super::subjects::{Changes, Subject, subject};
use super::topics::{CONDITION, is_about_something_else, only_asks, touches_dice};
use super::triggers::{Trigger, trigger};
use super::words::{Parsed, clause, mentions, say, starts};

#[derive(Clone, Debug)]
pub(super) enum Phrase<'a> {
    Trigger(Trigger),
    Provisos(Vec<Proviso>),
    /// A subject with its verb. What it has or can do comes next.
    Subject(Subject),
    /// What the subject has.
    Has(Vec<Change>),
    Effect(Changes),
    Roll(Roll),
    Tier(Tier),
    Suffers(Party, Wounds),
    FightsOn,
    /// One of some abilities or bullets is to be selected, perhaps for a subject to have.
    Choice(Option<Subject>),
    Offers(Vec<Change>),
    Instead,
    /// It does something that touches no dice, or only joins other phrases.
    Aside,
    /// An aside that names the unit that "it" means from here on.
    About(Party),
    /// It is not understood, and may be a condition.
    Unclear(&'a str),
    /// It is not understood, and touches the dice.
    Beyond,
}

/// How a phrase is joined to the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Joint {
    Direct,
    /// A comma or an "and".
    Listed,
    /// The start of a sentence, a semicolon or ", and".
    Apart,
}

fn joint(input: &str) -> (&str, Joint) {
    const JOINTS: [(&str, Joint); 2] = [
        (",_and|;_and|;|,_but_instead|,_then|and_then|then ,?", Joint::Apart),
        (",|:|and ,?", Joint::Listed),
    ];
    // A case in brackets is read as if it stood after a semicolon.
    if starts(input, "( if") || starts(input, ")") {
        return (input[1..].trim_start(), Joint::Apart);
    }
    super::words::one_of(&JOINTS, input).unwrap_or((input, Joint::Direct))
}

fn fights_on(input: &str) -> Parsed<'_, Phrase<'_>> {
    let stays = (say("do not remove"), party, say("from play|the_battlefield"));
    let fights = (
        say("the_destroyed_model|that_destroyed_model|that_model|this_model|it can fight after"),
        say("the attacking model_'s? unit|model has finished making its|it_'s? attacks"),
    );
    let goes = say("and? it? then? is then? removed from play|the_battlefield");
    let waits = (
        say(
            "after|when this|your|that unit has fought , or at the end of the phase ( whichever comes first ) ,",
        ),
        party,
        say("is removed from play|the_battlefield"),
    );
    let fights = alt((fights.map(drop), waits.map(drop)));
    alt((stays.map(|_| Phrase::Aside), fights.map(|()| Phrase::FightsOn), goes.map(|()| Phrase::Aside)))
        .parse(input)
}

fn choice(input: &str) -> Parsed<'_, Phrase<'_>> {
    let list = alt((
        say("one of the following weapon? abilities|effects|options|rules?"),
        say("one of the abilities|effects|options listed? below"),
        say("either"),
        peek(say("the? [")),
    ));
    let whose = alt((delimited(say("for"), subject, say("to have|gain")), preceded(say("to"), subject)));
    (say("you_can|you_must? select|choose"), list, say("to_apply?"), opt(whose))
        .map(|(.., subject)| Phrase::Choice(subject))
        .parse(input)
}

fn known(input: &str, expects: Expects) -> Parsed<'_, Phrase<'_>> {
    let has = terminated(subject, say("also? has|have|gains|gain|can|can_have also?"));
    let listed = |input| match expects {
        Expects::Abilities => ability.map(Phrase::Has).parse(input),
        Expects::Offers => offers.map(Phrase::Offers).parse(input),
        Expects::Anything => Err(nom::Err::Error(())),
    };
    alt((
        listed,
        terminated(say("instead"), not(say("of"))).map(|()| Phrase::Instead),
        terminated(say("as_well|in_addition|additionally|furthermore"), not(say("as|to")))
            .map(|()| Phrase::Aside),
        say("to have|gain").map(|()| Phrase::Subject(Subject::ThoseWeapons)),
        terminated(joined_model, say("has")).map(|model| Phrase::Subject(Subject::Models(model))),
        fights_on,
        wound_not_lost.map(Phrase::Effect),
        choice,
        trigger.map(Phrase::Trigger),
        provisos.map(Phrase::Provisos),
        effect.map(Phrase::Effect),
        roll.map(Phrase::Roll),
        tier.map(Phrase::Tier),
        suffering.map(|(unit, amount)| Phrase::Suffers(unit, amount)),
        terminated(some_models, (say("has|have"), peek((say("the|a|an?"), defence))))
            .map(|models| Phrase::Subject(Subject::Models(models))),
        terminated(has, not(say("use|be|only|not|been"))).map(Phrase::Subject),
    ))
    .parse(input)
}

/// What a list may go on with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expects {
    Anything,
    Abilities,
    Offers,
}

fn unknown(input: &str) -> (&str, Phrase<'_>) {
    let is_condition = starts(input, CONDITION);
    let starts_another = |rest: &str| {
        let next = say("and")(rest).ok().filter(|_| !is_condition);
        starts(rest, "each_time|until_the")
            || next.is_some_and(|(next, ())| starts(next, ",") || known(next, Expects::Anything).is_ok())
    };
    let (rest, words) = clause(input, starts_another);
    let changes_a_number =
        starts(words, "adding|subtracting|re-rolling|(_to_a|to_a_maximum|up_to|for_each|for_every")
            || starts(words, "add|subtract")
                && (mentions(words, "the|that result|roll") || mentions(words, "instead"));
    let phrase = match words {
        _ if touches_dice(words) && !only_asks(words) => Phrase::Beyond,
        _ if is_about_something_else(words) => match party(words) {
            Ok((_, unit)) if unit.is_own() => Phrase::About(unit),
            _ => Phrase::Aside,
        },
        _ if changes_a_number || starts(words, "or|instead") => Phrase::Beyond,
        _ => Phrase::Unclear(words),
    };
    (rest, phrase)
}

pub(super) fn phrases(mut input: &str, mut expects: Expects) -> Vec<(Joint, Phrase<'_>)> {
    let mut all = Vec::new();
    loop {
        let (rest, joined) = joint(input);
        if rest.is_empty() {
            return all;
        }
        let (rest, phrase) = match all.last() {
            // Of the enemies that are rolled for, only the target matters.
            Some((_, Phrase::Roll(_))) if starts(rest, "for each enemy unit") => {
                let (rest, words) = clause(rest, |_| false);
                (rest, Phrase::Unclear(words))
            }
            _ => known(rest, expects).unwrap_or_else(|_| unknown(rest)),
        };
        expects = match phrase {
            Phrase::Subject(_) => Expects::Abilities,
            Phrase::Choice(_) => Expects::Offers,
            Phrase::Has(_) | Phrase::Trigger(Trigger::UntilEndOfPhase | Trigger::UntilLater) => expects,
            _ => Expects::Anything,
        };
        all.push((if all.is_empty() { Joint::Apart } else { joined }, phrase));
        input = rest;
    }
}
