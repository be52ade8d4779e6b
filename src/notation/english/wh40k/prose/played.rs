//! Which of a unit's options hold in most turns: its auras, and what it gives to a friend each turn.
//!
//! The rule is read a second time, with the friend taken to be in range and selected. An option is
//! `as played` if it then needs no switch. So any other reason for it to be an option still counts.

use nom::Parser;
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

use super::conditions::{Fact, Proviso};
use super::keywords::excluding;
use super::markup::{Sentence, sentences};
use super::party::{Party, Who, party};
use super::phrase::{Expects, Joint, Phrase, phrases};
use super::reading::Reading;
use super::text::MOST_WORDS;
use super::triggers::Trigger;
use super::words::{Parsed, inches, is_whole, mentions, say, starts, tails};
use crate::systems::wh40k::{Ability, Condition, Effect, Reach, Start, Tag};

const EACH_TURN: [&str; 2] = [
    "in|at_the_start_of|at_the_end_of your|the|each_of_your command|movement phase|phases",
    "at the start of the|each|your battle_round|turn",
];

fn in_range(input: &str) -> Parsed<'_, ()> {
    let giver = say("it|this_model|this_unit|this_fortification|the_bearer|the_bearer_'s_unit");
    (say("wholly? within"), inches, say("of and_visible_to?"), giver, say("and_visible_to_it?"))
        .map(drop)
        .parse(input)
}

fn aura(input: &str) -> Parsed<'_, Party> {
    (say("while|whilst"), party, say("is|are"), in_range).map(|((), unit, ..)| unit).parse(input)
}

/// Whether a rule is for every friend that is near its giver, and has no other way of picking one.
pub(crate) fn is_aura(text: &str) -> bool {
    let sentences = sentences(text);
    let mut giving = sentences.iter().filter(|it| has_friend_in_reach(it)).peekable();
    giving.peek().is_some() && giving.all(|it| tails(&it.words).any(|words| aura(words).is_ok()))
}

/// The unit that some `words` put in range or select, if they say no more than that.
fn in_reach(words: &str) -> Option<Party> {
    let selects = say("you_can|this_model_can|the_bearer_can|it_can? select|choose up_to? two|three?");
    let selection =
        (selects, party, opt(preceded(say("that_is?"), in_range)), opt(excluding)).map(|((), unit, ..)| unit);
    Some(all_consuming(aura.or(selection)).parse(words).ok()?.1)
}

/// The friend that a `phrase` puts in range or selects, as though it were any such friend.
fn friend_in_reach(phrase: &Phrase) -> Option<Party> {
    let unit = match phrase {
        Phrase::Unclear(words) => in_reach(words)?,
        Phrase::Provisos(provisos) => match &provisos[..] {
            [Proviso::Of(unit, facts)] if matches!(facts[..], [Fact::Near(Condition::Within(_))]) => {
                unit.clone()
            }
            _ => return None,
        },
        _ => return None,
    };
    // "Other" is the only way of picking it out that holds in every turn.
    (unit.who == Who::Friend && (unit.is_other || !unit.is_picked))
        .then_some(Party { is_picked: false, ..unit })
}

/// Takes the range, the selection and its time out of a sentence.
pub(super) fn take_for_granted(phrases: &mut [(Joint, Phrase)]) {
    // A later sentence about the friend would not inherit what the selection waits for.
    let mut waits = false;
    for (_, phrase) in phrases {
        match (friend_in_reach(phrase), &*phrase) {
            (Some(unit), _) if !waits => *phrase = Phrase::About(unit),
            (_, Phrase::Unclear(words)) if EACH_TURN.iter().any(|time| is_whole(words, time)) => {
                *phrase = Phrase::Aside
            }
            (_, Phrase::Trigger(Trigger::UntilLater)) => *phrase = Phrase::Trigger(Trigger::During(None)),
            (_, Phrase::Trigger(Trigger::UntilEndOfPhase)) => *phrase = Phrase::Aside,
            (_, Phrase::Trigger(Trigger::During(_) | Trigger::OncePerTurn | Trigger::Nothing)) => {}
            _ => waits = true,
        }
    }
}

/// Whether a sentence only says that one friend is not selected twice in a turn.
pub(super) fn forbids_repeats(words: &str) -> bool {
    starts(words, "each|a|the_same")
        && mentions(words, "be selected")
        && mentions(words, "once per command? turn|phase")
}

fn is_option_for_friends(line: &Ability) -> bool {
    let is_for_friends =
        line.clauses.iter().all(|it| matches!(it.reach, Reach::Army(_) | Reach::RestOfArmy(_)));
    line.start == Start::Off && line.tag.is_none() && line.one_of.is_none() && is_for_friends
}

fn has_friend_in_reach(sentence: &Sentence) -> bool {
    tails(&sentence.words).nth(MOST_WORDS).is_none()
        && phrases(&sentence.words, Expects::Anything)
            .iter()
            .any(|(_, phrase)| friend_in_reach(phrase).is_some())
}

/// Tags the options among the `lines` of a `text` whose every effect is always on when it is `read_again`.
pub(super) fn tag_gifts(lines: &mut [Ability], text: &str, read_again: impl FnOnce() -> Reading) {
    if !lines.iter().any(is_option_for_friends) || !sentences(text).iter().any(has_friend_in_reach) {
        return;
    }
    let granted = read_again().abilities;
    let always_on = || granted.iter().filter(|line| line.start == Start::On).flat_map(Ability::effects);
    let is_granted = |effect: &Effect| {
        always_on().any(|it| {
            it.rule == effect.rule && it.conditions.iter().all(|own| effect.conditions.contains(own))
        })
    };
    for line in lines.iter_mut().filter(|line| is_option_for_friends(line)) {
        if line.effects().all(is_granted) {
            line.tag = Some(Tag::AsPlayed);
        }
    }
}
