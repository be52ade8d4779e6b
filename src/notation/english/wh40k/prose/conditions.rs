//! What is said of a unit or an attack, after "if", "while" or "that".

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, verify};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};

use super::keywords::{excluding, keywords, run};
use super::party::{Party, Who, bondsman, party, state};
use super::subjects::weapons;
use super::words::{Parsed, before, inches, maybe, number, one_of, say, span};
use crate::dice::Comparison;
use crate::notation::wh40k::slips::is_common_keyword;
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Critical, Phase, Rule, Test};

/// What it comes to depends on whether it is said of our unit or of the enemy.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    Is(Test),
    /// A shared state, by its name for one's own unit.
    State(&'static str),
    /// The opposite of such a state.
    NotState(&'static str),
    Near(Condition),
    Did(Rule),
    HasCover,
    /// It is the same whoever it is said of.
    Of(Condition),
    Leads,
    /// It has at most this many wounds left.
    Damaged(u32),
    /// A bonus counts once for every so many of its models.
    Per(u32),
}

#[derive(Clone, Debug)]
pub(super) enum Proviso {
    Of(Party, Vec<Fact>),
    OfAttack(Condition),
}

fn distance(input: &str) -> Parsed<'_, Condition> {
    let within = preceded(say("within"), inches).map(Condition::Within);
    let beyond = delimited(say("more_than|not_within"), inches, say("away?")).map(Condition::Beyond);
    let half = say("within half range").map(|()| Condition::Situation(Rule::HalfRange));
    let from_us = say("of|from it|this_model|this_unit|the_bearer|that_model|the_attacking_model");
    terminated(alt((within, beyond, half)), (opt(from_us), not(say("of|from")))).parse(input)
}

/// What may follow "is", or a unit's name.
fn description(input: &str) -> Parsed<'_, Fact> {
    const STATES: [(&str, &str); 5] = [
        ("below its|their? starting strength", "below starting strength"),
        ("below its? half-strength|half_strength", "below half strength"),
        ("battle-shocked", "battle-shocked"),
        // Whoever stands on an objective is taken to control it.
        (
            "within range of an|one_or_more|any objective|objectives marker|markers? \
            you_control|that_you_control|you_do_not_control|your_opponent_controls?",
            "on objective",
        ),
        ("the closest eligible? enemy? target|unit", "closest target"),
    ];
    const UNHURT: [(&str, &str); 2] = [
        ("at|not_below its|their? starting strength", "below starting strength"),
        ("not below its? half-strength|half_strength", "below half strength"),
    ];
    let unhurt = (|input| one_of(&UNHURT, input)).map(Fact::NotState);
    alt(((|input| one_of(&STATES, input)).map(Fact::State), unhurt, distance.map(Fact::Near))).parse(input)
}

fn kind(input: &str) -> Parsed<'_, Vec<Fact>> {
    let noun = (say("a|an enemy?"), opt(keywords), maybe("unit|model"), opt(excluding));
    let (rest, (((), test, has_noun, except), more)) = (noun, qualities).parse(input)?;
    if test.is_none() && !has_noun {
        return Err(nom::Err::Error(()));
    }
    Ok((rest, test.into_iter().chain(except).map(Fact::Is).chain(more).collect()))
}

fn predicate(input: &str) -> Parsed<'_, Vec<Fact>> {
    const DEEDS: [(&str, Fact); 4] = [
        ("has? made|ended a charge move this|that turn", Fact::Did(Rule::Charged)),
        ("has? charged this turn", Fact::Did(Rule::Charged)),
        ("has? remained stationary this|that turn", Fact::Did(Rule::Stationary)),
        ("has|is_receiving the benefit of cover against_that_attack?", Fact::HasCover),
    ];
    let negated = |test: Test| Test { negated: !test.negated, ..test };
    let single = alt((
        |input| one_of(&DEEDS, input),
        say("remains stationary").map(|()| Fact::Did(Rule::Stationary)),
        preceded(say("is|are also?"), description),
        delimited(say("has|have|with the"), keywords, say("keyword|keywords")).map(Fact::Is),
        delimited(say("does not have the"), keywords, say("keyword|keywords")).map(negated).map(Fact::Is),
        delimited(say("is not a|an"), keywords, say("unit|model?")).map(negated).map(Fact::Is),
        verify(preceded(say("is"), keywords), |test: &Test| {
            test.keywords().any(|it| is_common_keyword(it.key()))
        })
        .map(Fact::Is),
        say("can fly").map(|()| Fact::Is(Test::any(["Fly"]))),
        say("cannot fly").map(|()| Fact::Is(negated(Test::any(["Fly"])))),
        delimited(say("has"), span, say("wounds remaining"))
            .map_opt(|(least, most)| (least == 1 && most < u32::MAX).then_some(Fact::Damaged(most))),
    ));
    alt((single.map(|fact| vec![fact]), leads, contains, preceded(say("is also?"), kind))).parse(input)
}

fn leads(input: &str) -> Parsed<'_, Vec<Fact>> {
    // A unit that leads is whole, so it has each model that its own rule names.
    let own_model = opt((say("and contains a|an"), run, say("model")));
    delimited(say("is leading a|an"), opt(keywords), (say("unit"), own_model))
        .map(|kind| [Fact::Leads].into_iter().chain(kind.map(Fact::Is)).collect())
        .parse(input)
}

/// A unit has the keywords of all its models. Other capitals may be only a model's name.
fn contains(input: &str) -> Parsed<'_, Vec<Fact>> {
    let is_keyword =
        |name: &Name| is_common_keyword(name.key()) || !name.as_ref().contains(char::is_lowercase);
    let kind = verify(keywords, |test: &Test| !test.negated && test.keywords().all(is_keyword));
    delimited(say("contains a|an|one_or_more"), kind, (say("model|models?"), before(",")))
        .map(|test| vec![Fact::Is(test)])
        .parse(input)
}

/// What follows a unit's name: `that is Below Half-strength`, `within 9"`.
pub(super) fn qualities(input: &str) -> Parsed<'_, Vec<Fact>> {
    let one = alt((
        preceded(say("that|which"), predicate),
        preceded(before("with"), predicate),
        description.map(|fact| vec![fact]),
        delimited(say("other than a|an?"), keywords, maybe("unit|units|model"))
            .map(|test| vec![Fact::Is(Test { negated: !test.negated, ..test })]),
        excluding.map(|test| vec![Fact::Is(test)]),
    ));
    many0(terminated(one, not(say("or|and_/_or|you|your|that_you")))).map(|facts| facts.concat()).parse(input)
}

/// The unit that is attacked, and what is said of it.
pub(super) fn target(input: &str) -> Parsed<'_, (Party, Vec<Fact>)> {
    let closest =
        (say("the closest eligible? enemy?"), opt(keywords), say("target|unit")).map(|(_, test, ())| Party {
            states: vec![state("closest target")],
            tests: Vec::from_iter(test),
            ..Who::Enemy.into()
        });
    terminated((alt((closest, party)), qualities), not(say("or|'s"))).parse(input)
}

fn strength(input: &str) -> Parsed<'_, Condition> {
    const COMPARISONS: [(&str, Comparison); 7] = [
        ("greater|higher than or equal to", Comparison::AtLeast),
        ("equal to or greater|higher than", Comparison::AtLeast),
        ("less|lower than or equal to", Comparison::AtMost),
        ("equal to or less|lower than", Comparison::AtMost),
        ("greater|higher than", Comparison::Greater),
        ("less|lower than", Comparison::Less),
        ("equal to", Comparison::Equal),
    ];
    let strength = alt((
        say("the strength|s characteristic? of that|the|those attack|attacks is"),
        say("that|the attack 's strength|s characteristic? is"),
        say("that_attack|it? has|have|with a strength|s characteristic? that_is?"),
    ));
    let toughness = alt((
        (say("the toughness|t characteristic? of"), party).map(drop),
        (party, say("'s toughness|t characteristic?")).map(drop),
        say("its toughness|t characteristic?"),
    ));
    delimited(strength, |input| one_of(&COMPARISONS, input), toughness).map(Condition::Strength).parse(input)
}

pub(super) fn phase(input: &str) -> Parsed<'_, Phase> {
    one_of(&[("melee", Phase::Melee), ("ranged", Phase::Shooting)], input)
}

/// What is said of an attack.
pub(super) fn of_attack(input: &str) -> Parsed<'_, Condition> {
    let damage = preceded(say("that_attack? has|with a|an unmodified? damage characteristic of"), number);
    let kind = delimited(say("it|that_attack is a"), phase, say("attack"));
    let weapon = preceded(say("that_attack is|was made with a|an"), weapons)
        .map_opt(|mut conditions| conditions.pop().filter(|_| conditions.is_empty()));
    let said = alt((strength, damage.map(Condition::Damage), kind.map(Condition::Phase), weapon));
    terminated(said, not(say("or"))).parse(input)
}

pub(super) fn critical(input: &str) -> Parsed<'_, Critical> {
    one_of(&[("a critical hit", Critical::Hit), ("a critical wound", Critical::Wound)], input)
}

fn proviso(input: &str) -> Parsed<'_, Proviso> {
    let scored =
        alt((terminated(critical, say("is scored")), preceded(say("that_attack|it scores"), critical)));
    alt((
        of_attack.map(Proviso::OfAttack),
        scored.map(|roll| Proviso::OfAttack(Condition::Critical(roll))),
        preceded(say("that_attack|it targets|targeted"), target)
            .map(|(unit, facts)| Proviso::Of(Party { who: Who::ThatEnemy, ..unit }, facts)),
        say("leading a unit").map(|()| Proviso::Of(Who::Model.into(), vec![Fact::Leads])),
        say("a model is affected by this ability").map(|()| Proviso::Of(bondsman(), Vec::new())),
        delimited(say("a|an"), keywords, say("model? is leading this unit"))
            .map(|test| Proviso::Of(Who::Unit.into(), vec![Fact::Is(test)])),
        (party, predicate).map(|(unit, facts)| Proviso::Of(unit, facts)),
        preceded(before("within range"), description).map(|fact| Proviso::Of(Who::Its.into(), vec![fact])),
    ))
    .parse(input)
}

/// A whole clause with "if" or "while", or what stands for one.
pub(super) fn provisos(input: &str) -> Parsed<'_, Vec<Proviso>> {
    let targeting =
        preceded(say("when_targeting|while_targeting|against"), target).map_opt(|(unit, facts)| {
            let is_picked = unit.is_picked || !matches!(unit.who, Who::Any | Who::Enemy);
            (!unit.is_ours())
                .then(|| vec![Proviso::Of(Party { who: Who::ThatEnemy, is_picked, ..unit }, facts)])
        });
    let count =
        (say("for every|each"), opt(number), say("models|model in"), party, maybe("( rounding down )"))
            .map(|((), models, (), unit, _)| vec![Proviso::Of(unit, vec![Fact::Per(models.unwrap_or(1))])]);
    let on_critical = delimited(say("on|scores"), critical, not(say("on")))
        .map(|it| vec![Proviso::OfAttack(Condition::Critical(it))]);
    let unless_near = delimited(say("unless the attacking model|unit is within"), inches, not(say("of")))
        .map(|most| vec![Proviso::OfAttack(Condition::Beyond(most))]);
    let list = (say("if|while|whilst|provided"), proviso, many0(preceded(say("and if?"), proviso)))
        .map(|((), first, more)| [vec![first], more].concat());
    terminated(
        alt((
            targeting,
            terminated(count, not(say("that|within|equipped|with"))),
            on_critical,
            unless_near,
            list,
        )),
        not(say("or|you_control|your|that_you|,_or|and_/_or")),
    )
    .parse(input)
}
