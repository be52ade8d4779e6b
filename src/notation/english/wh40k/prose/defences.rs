//! Invulnerable saves, Feel No Pain and the other defences that models have by name.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::change::Change;
use super::numbers::roll;
use super::subjects::psychic;
use super::words::{Parsed, one_of, say};
use crate::systems::wh40k::{Effect, Phase, Rule};

/// What a defence is against.
#[derive(Clone, Copy, PartialEq)]
enum Threat {
    Any,
    MortalWounds,
    Psychic,
    Attacks(Phase),
}

fn against(input: &str) -> Parsed<'_, Vec<Threat>> {
    const THREATS: [(&str, Threat); 5] = [
        ("mortal wounds", Threat::MortalWounds),
        ("psychic attacks", Threat::Psychic),
        ("ranged attacks|weapons", Threat::Attacks(Phase::Shooting)),
        ("melee attacks|weapons", Threat::Attacks(Phase::Melee)),
        ("that attack", Threat::Any),
    ];
    let list =
        preceded(say("against"), separated_list1(say("and|or against?"), |input| one_of(&THREATS, input)));
    opt(terminated(list, say("only?"))).map(|threats| threats.unwrap_or(vec![Threat::Any])).parse(input)
}

fn change(rule: &Rule, threat: Threat) -> Change {
    Change::Defence(match (rule.clone(), threat) {
        (rule, Threat::Any) => rule.into(),
        (rule, Threat::Attacks(phase)) => Effect::from(rule).during(phase),
        (Rule::FeelNoPain(roll), Threat::MortalWounds) => Rule::FeelNoPainAgainstMortals(roll).into(),
        (Rule::FeelNoPain(roll), Threat::Psychic) => Rule::FeelNoPainAgainstPsychic(roll).into(),
        (rule, Threat::Psychic) => Effect { rule, conditions: vec![psychic()] },
        (_, Threat::MortalWounds) => return Change::Unknown,
    })
}

pub(super) fn defence(input: &str) -> Parsed<'_, Vec<Change>> {
    let rule = alt((
        terminated(roll, say("invulnerable_save|insv")).map(Rule::Invulnerable),
        preceded(say("invulnerable_save|insv of?"), roll).map(Rule::Invulnerable),
        preceded(say("feel no|not pain"), roll).map(Rule::FeelNoPain),
        terminated(roll, say("feel no pain")).map(Rule::FeelNoPain),
        say("benefit_of? cover").map(|()| Rule::BenefitOfCover),
        say("stealth").map(|()| Rule::Stealth),
        say("fights first").map(|()| Rule::FightsFirst),
    ));
    let (rest, (rule, (), threats)) = (rule, say("ability|abilities?"), against).parse(input)?;
    Ok((rest, threats.into_iter().map(|threat| change(&rule, threat)).collect()))
}
