//! Invulnerable saves, Feel No Pain and the other defences that models have by name.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, not, opt};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::change::Change;
use super::keywords::keywords;
use super::numbers::roll;
use super::party::party;
use super::subjects::{Changes, Subject, psychic};
use super::words::{Parsed, one_of, say, word};
use crate::systems::wh40k::{Condition, Effect, Phase, Rule, Test};

/// Makes a rule from the roll that it needs.
pub(super) type Rolled = fn(u8) -> Rule;

/// What a defence is against.
#[derive(Clone, PartialEq)]
enum Threat {
    Any,
    MortalWounds,
    Psychic,
    Attacks(Phase),
    /// Attacks by models with these keywords.
    MadeBy(Test),
}

/// `against ranged attacks`, or `(melee only)`.
fn against(input: &str) -> Parsed<'_, Vec<Threat>> {
    const THREATS: [(&str, Threat); 5] = [
        ("mortal wounds", Threat::MortalWounds),
        ("psychic attacks|attack", Threat::Psychic),
        ("ranged attacks|weapons?", Threat::Attacks(Phase::Shooting)),
        ("melee attacks|weapons?", Threat::Attacks(Phase::Melee)),
        ("that attack", Threat::Any),
    ];
    let made_by = || delimited(say("attacks made by"), keywords, say("models|units")).map(Threat::MadeBy);
    let threat = || alt((|input| one_of(&THREATS, input), made_by()));
    let list = || terminated(separated_list1(say("and|or against?"), threat()), say("only?"));
    // "And melee weapons have ..." starts another clause.
    let plain = delimited(say("only? against"), list(), not(say("equipped|has|have")));
    alt((plain, delimited(say("( only? against?"), list(), say(")")))).parse(input)
}

fn change(rule: &Rule, threat: Threat) -> Change {
    Change::Defence(match (rule.clone(), threat) {
        (rule, Threat::Any) => rule.into(),
        (rule, Threat::Attacks(phase)) => Effect::from(rule).during(phase),
        (Rule::FeelNoPain(roll), Threat::MortalWounds) => Rule::FeelNoPainAgainstMortals(roll).into(),
        (Rule::FeelNoPain(roll), Threat::Psychic) => Rule::FeelNoPainAgainstPsychic(roll).into(),
        (rule, Threat::Psychic) => Effect { rule, conditions: vec![psychic()] },
        (rule, Threat::MadeBy(test)) => Effect { rule, conditions: vec![Condition::Attacker(test)] },
        (_, Threat::MortalWounds) => return Change::Unknown,
    })
}

/// Players write `4++` for an invulnerable save, and `5+++` for Feel No Pain.
fn shorthand(input: &str) -> Parsed<'_, Rule> {
    let read = |text: &str| match text.split_at_checked(1)? {
        (digit, "++") => digit.parse().ok().map(Rule::Invulnerable),
        (digit, "+++") => digit.parse().ok().map(Rule::FeelNoPain),
        _ => None,
    };
    let (rest, (rule, named)) = (map_opt(word, read), opt(kind)).parse(input)?;
    // Its name counts for more than the number of pluses.
    let rule = named.zip(rule.roll()).map_or(rule, |(named, roll)| named(roll));
    Ok((say("save?")(rest)?.0, rule))
}

/// A defence that takes a roll, by its name.
pub(super) fn kind(input: &str) -> Parsed<'_, Rolled> {
    let invulnerable = say("invulnerable|invuln|inv|insv save?").map(|()| Rule::Invulnerable as Rolled);
    alt((invulnerable, say("feel_no_pain|feel_not_pain|fnp").map(|()| Rule::FeelNoPain as Rolled)))
        .parse(input)
}

fn rule(input: &str) -> Parsed<'_, Rule> {
    let needed = alt((preceded(say("of?"), roll), delimited(say("("), roll, say(")"))));
    alt((
        shorthand,
        (roll, kind).map(|(roll, rule)| rule(roll)),
        terminated(roll, say("sv")).map(Rule::Save),
        (kind, needed).map(|(rule, roll)| rule(roll)),
        say("benefit_of? cover").map(|()| Rule::BenefitOfCover),
        say("stealth").map(|()| Rule::Stealth),
        say("fights first").map(|()| Rule::FightsFirst),
    ))
    .parse(input)
}

pub(super) fn defence(input: &str) -> Parsed<'_, Vec<Change>> {
    let (rest, rule) = rule(input)?;
    with_cases(rule, rest)
}

/// A `first` rule with what follows it: what it is against, and another roll for other attacks.
pub(super) fn with_cases(first: Rule, input: &str) -> Parsed<'_, Vec<Change>> {
    let (rest, threats) = preceded(say("ability|abilities?"), opt(against)).parse(input)?;
    let mut changes: Vec<_> =
        threats.unwrap_or(vec![Threat::Any]).into_iter().map(|it| change(&first, it)).collect();
    let same_kind = |roll| match first {
        Rule::Invulnerable(_) => Some(Rule::Invulnerable(roll)),
        Rule::FeelNoPain(_) => Some(Rule::FeelNoPain(roll)),
        _ => None,
    };
    let case = || (preceded(say("a|an?"), alt((rule, map_opt(roll, same_kind)))), against);
    let (rest, other) =
        opt(alt((delimited(say("("), case(), say(")")), preceded(say(",? but|and"), case())))).parse(rest)?;
    if let Some((rule, threats)) = other {
        changes.extend(threats.into_iter().map(|threat| change(&rule, threat)));
    }
    Ok((rest, changes))
}

/// Feel No Pain, spelt out: `each time this model would lose a wound, roll one D6: on a 5+, that wound is not lost`.
pub(super) fn wound_not_lost(input: &str) -> Parsed<'_, Changes> {
    let who =
        delimited(say("each_time|whenever"), party, say("would lose a wound , roll one|a d6 :|;|,? and?"));
    (who, delimited(say("on a"), roll, say(",? that|the wound is not lost")))
        .map(|(who, roll)| (Some(Subject::Models(who)), vec![Change::of(Rule::FeelNoPain(roll))]))
        .parse(input)
}
