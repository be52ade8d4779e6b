//! Defences with no sentence round them, such as `4+` under the name `Invulnerable Save (Chief)`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, terminated};

use super::change::Change;
use super::conditions::phase;
use super::defences::{Rolled, defence, kind, with_cases};
use super::markup::words_of;
use super::numbers::roll;
use super::party::{Party, Who, model_names, names_in};
use super::phrase::{Joint, Phrase};
use super::subjects::Subject;
use super::words::{Parsed, say, starts};
use crate::systems::Name;
use crate::systems::wh40k::Phase;

/// The name of an ability that is a save or a Feel No Pain.
pub(super) struct Title {
    rule: Rolled,
    roll: Option<u8>,
    pub phase: Option<Phase>,
    pub models: Option<Vec<Name>>,
}

fn is_mark(c: char) -> bool {
    " :,()[]".contains(c)
}

pub(super) fn title(name: &Name) -> Option<Title> {
    let words = words_of(name.as_ref());
    let (rest, rule) = kind(&words).ok().filter(|_| starts(&words, "invulnerable_save|feel_no_pain"))?;
    let (rest, roll) = opt(roll).parse(rest.trim_start_matches(is_mark)).ok()?;
    // Any other words name a phase, or single out some models.
    let qualifier = rest.trim_matches(is_mark).to_owned() + " ";
    let only_in = delimited(say("only? against|vs?"), phase, say("attacks|weapons? only?"));
    let phase = all_consuming(only_in).parse(&qualifier).ok().map(|(_, phase)| phase);
    let models = qualifier.trim_end().trim_end_matches(" only");
    let models = (phase.is_none() && !models.is_empty()).then(|| names_in(&format!("{models} ")));
    Some(Title { rule, roll, phase, models })
}

/// Whether it is named for a save or for Feel No Pain, and so is part of a profile.
pub(crate) fn is_named_for_a_defence(name: &Name) -> bool {
    title(name).is_some()
}

/// The phrases of a sentence that is only a roll or a defence.
pub(super) fn bare(words: &str, title: Option<&Title>) -> Option<Vec<(Joint, Phrase<'static>)>> {
    let rolled = |input| -> Parsed<'_, Vec<Change>> {
        let (rest, roll) = roll(input)?;
        with_cases((title.ok_or(nom::Err::Error(()))?.rule)(roll), rest)
    };
    let only = delimited(say("("), terminated(model_names, say("only")), say(")"));
    let (_, (changes, models)) = all_consuming((alt((defence, rolled)), opt(only))).parse(words).ok()?;
    Some(had_by(models.or_else(|| title?.models.clone()), changes))
}

/// The same for an ability that has only its name.
pub(super) fn name_alone(name: &Name) -> Option<Vec<(Joint, Phrase<'static>)>> {
    bare(&words_of(name.as_ref()), None).or_else(|| {
        let Title { rule, roll, models, .. } = title(name)?;
        Some(had_by(models, vec![Change::of(rule(roll?))]))
    })
}

fn had_by(models: Option<Vec<Name>>, changes: Vec<Change>) -> Vec<(Joint, Phrase<'static>)> {
    let who = models.map_or(Who::Model.into(), Party::own_models);
    vec![(Joint::Apart, Phrase::Subject(Subject::Models(who))), (Joint::Direct, Phrase::Has(changes))]
}
