//! Sentences that give nothing, and narrow what the sentences before them gave.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, opt};
use nom::multi::many_m_n;
use nom::sequence::delimited;

use super::change::other_phase;
use super::markup::{Sentence, sentences, words_of};
use super::topics::{CONDITION, governs_the_rest, has_another_topic, touches_dice};
use super::words::{Parsed, maybe, mentions, one_of, say, starts};
use crate::systems::Name;
use crate::systems::wh40k::Phase;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    OnlyIn(Phase),
    /// A save may not be re-rolled, which takes nothing from the save itself.
    NoRerolls,
    /// No condition says it.
    Unknown,
}

/// What a text says of an invulnerable save that a star marks.
#[derive(Clone, Copy)]
pub(crate) enum Footnote {
    OnlyIn(Phase),
    AlwaysHolds,
}

/// Words that narrow a rule.
const NARROWING: &str = "only|once|twice|one_use|not|no|cannot|can't|doesn't|never|unless|except|excluding|until|\
    while|lose|loses|lost|end|ends|stop|stops|cease|ceases|ignore|ignores|ignored|first_time|per|must|provided|\
    as_long_as|requires|none|fails";

/// What a sentence may call the rule that it is part of.
const THE_RULE: &str = "this|that|these|the|its invulnerable? ability|abilities|enhancement|rule|effect|effects|\
    bonus|bonuses|benefit|benefits|protection|save|saves|re-roll|re-rolls";

/// `it does not work in melee`, or `against ranged attacks only`.
fn only_in(input: &str) -> Parsed<'_, Phase> {
    const PHASES: [(&str, Phase); 2] =
        [("melee|fight|close_combat", Phase::Melee), ("ranged|shooting", Phase::Shooting)];
    let nouns = many_m_n(0, 3, say("ability|enhancement|rule|effect|bonus|invulnerable|save|saving_throw"));
    let subject = (say("however|but? ,?"), opt((say("it|this|that|the"), nouns)));
    let verb = || say("work|works|apply|applies|count|counts|holds|hold|is|be_used|be_taken|be_made?");
    let denied = (say("does_not|doesn't|cannot|can't|never|has_no_effect|not"), verb()).map(|_| true);
    let allowed = (say("can? only?"), verb(), say("only?")).map(|_| false);
    let phase = delimited(
        say("against|in|to|during|for? the?"),
        |input| one_of(&PHASES, input),
        (say("attacks|weapons|phase?"), maybe("only"), eof),
    );
    let (rest, (_, is_denied, phase)) = (subject, alt((denied, allowed)), phase).parse(input)?;
    match is_denied {
        true => Ok((rest, other_phase(phase))),
        false if mentions(input, "only") || starts(input, "against|ranged|melee") => Ok((rest, phase)),
        false => Err(nom::Err::Error(())),
    }
}

/// `None` if the ability is no footnote, or if it has a limit that is not understood.
pub(crate) fn footnote(name: &Name, text: &str) -> Option<Footnote> {
    if !text.replace("**", "").trim_start().starts_with('*')
        && !starts(&words_of(name.as_ref()), "invulnerable save")
    {
        return None;
    }
    let mut found = None;
    for Sentence { words, .. } in sentences(text) {
        match limit(&words, Neighbours::default()) {
            Some(Limit::OnlyIn(phase)) => found = Some(Footnote::OnlyIn(phase)),
            Some(Limit::NoRerolls) => found = found.or(Some(Footnote::AlwaysHolds)),
            None if !mentions(&words, CONDITION) => {}
            _ => return None,
        }
    }
    found
}

/// Whether a sentence says how often the ability may be used, whatever else it says.
pub(super) fn is_how_often(words: &str) -> bool {
    mentions(words, "only use|be") && mentions(words, "once|twice per")
        || mentions(words, "this_ability|this_enhancement|be_used once|twice")
}

/// Where a sentence stands among the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    pub last_gave_something: bool,
    pub next_goes_on: bool,
}

/// The limit in a sentence that gives nothing.
pub(super) fn limit(words: &str, neighbours: Neighbours) -> Option<Limit> {
    if let Ok((_, phase)) = only_in(words) {
        return Some(Limit::OnlyIn(phase));
    }
    if mentions(words, "cannot|can't|never|not be? re-roll|re-rolled")
        && !mentions(words, "and|if|unless|until|while|only|against|first_time")
    {
        return Some(Limit::NoRerolls);
    }
    // "Once per battle, it can use this ability. If it does, ..." starts a new part of the rule.
    if neighbours.next_goes_on && governs_the_rest(words) {
        return None;
    }
    let speaks_of_the_rule = starts(words, "however|unless|except|only|but|not")
        || starts(words, THE_RULE)
        || starts(
            words,
            "it|this|they only? work|works|apply|applies|last|lasts|counts|holds|ends|stops|fails",
        )
        || mentions(words, "not|only apply|applies|work|works")
        || mentions(words, "no_longer|no_effect") && !mentions(words, "no longer battle-shocked");
    let points_back = mentions(words, THE_RULE) && !mentions(words, "under the effects")
        || starts(words, "this does|only|cannot|can|is|has")
        || mentions(words, "it|this|they is|are|can|cannot|may only? be? used|lost|ignored|active|available")
        || mentions(words, "use|uses|lose|loses|do|has|have|keep|keeps|ignore|ignores it|them|so")
        || mentions(words, "do this");
    let denies_something =
        touches_dice(words) && mentions(words, "not|no|cannot|can't|never|lose|loses|lost");
    // Right after an effect, a sentence is taken to be about it unless it shows that it is not.
    let has_no_other_topic =
        neighbours.last_gave_something && !touches_dice(words) && !has_another_topic(words);
    let narrows = (mentions(words, NARROWING) || starts(words, "against"))
        && (points_back || denies_something || has_no_other_topic);
    (speaks_of_the_rule || narrows).then_some(Limit::Unknown)
}
