//! What an effect is on: models, their weapons, or attacks.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{not, opt};
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::change::Change;
use super::conditions::{Fact, of_attack, phase, target};
use super::keywords::excluding;
use super::party::{Party, Who, party};
use super::words::{Parsed, before, between, inches, maybe, say, starts, word};
use crate::notation::wh40k::condition::weapon_trait;
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Rule, WeaponTest, WeaponTrait};
use crate::words::singular;

/// Some attacks, or the weapons that make them.
#[derive(Clone, Debug, Default)]
pub(super) struct Attacks {
    pub by: Option<Party>,
    pub at: Option<(Party, Vec<Fact>)>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
pub(super) enum Subject {
    Models(Party),
    Attacks(Box<Attacks>),
    /// The one that the sentence's trigger names.
    ThatAttack,
    ThoseWeapons,
}

/// Changes, and what they are on if the clause says.
pub(super) type Changes = (Option<Subject>, Vec<Change>);

const NOT_IN_NAMES: &str = "a|an|the|this|that|those|its|and|or|by|to|has|have|gain|gains|can|is|are|with|in|\
    equipped|weapon|weapons|profile|unit|units|model|models|attack|attacks|characteristic|characteristics|melee|ranged|\
    each|if|while|when|until|against|instead|as|for|one|all|any|other|such|ability|targets|made|bearer|from|\
    add|subtract|improve|select|selected|chosen|you|on|at|it|their|same|next|first|two|\
    snap";

fn name(input: &str) -> Parsed<'_, &str> {
    let is_word = |text: &&str| text.trim_start_matches('\'').starts_with(char::is_alphabetic);
    let name_word =
        preceded(not(say(NOT_IN_NAMES)), nom::combinator::verify(word, |text: &str| is_word(&text)));
    let (rest, _) = many_m_n(1, 6, (name_word, maybe("'s|of_the"), opt(tag("- ")))).parse(input)?;
    Ok((rest, between(input, rest).trim_end()))
}

/// By their abilities or their names, which may be in the plural.
fn which(input: &str) -> Parsed<'_, WeaponTest> {
    let named = || alt((say("extra attacks").map(|()| "Extra Attacks"), name));
    let item = alt((delimited(say("["), named(), say("]")), named()));
    let (rest, names) =
        separated_list1(say(",_and|,_or|,|and|or|/ a|an?"), terminated(item, not(is_clause))).parse(input)?;
    let mut any_of = Vec::new();
    for name in names {
        let name = name.replace(" 's", "'s");
        let ability = weapon_trait(&name).or(weapon_trait(singular(&name)));
        any_of.push(ability.unwrap_or(WeaponTrait::Named(Name::new(&name))));
    }
    Ok((rest, WeaponTest { any_of, negated: false }))
}

/// What shows that the words before it were no weapon's name.
fn is_clause(input: &str) -> Parsed<'_, ()> {
    say("the|a|an|its|characteristic|characteristics|unit|units|model|models|ability")(input)
}

fn except(input: &str) -> Parsed<'_, Condition> {
    delimited(say("( excluding"), which, say("weapons|attacks? )"))
        .map(|test| Condition::Weapon(WeaponTest { negated: true, ..test }))
        .parse(input)
}

/// `melee weapons`, `ranged Psychic weapons`, `long rifle`.
pub(super) fn weapons(input: &str) -> Parsed<'_, Vec<Condition>> {
    let having = opt(delimited(say("with the"), which, say("ability")));
    let (rest, (_, kind, test, late_kind, has_noun, having, except)) = (
        maybe("melee_and_ranged|ranged_and_melee"),
        opt(phase),
        opt(which),
        opt(terminated(phase, before("weapon|weapons"))),
        maybe("weapons|weapon|profile"),
        having,
        opt(except),
    )
        .parse(input)?;
    if test.is_none() && !has_noun {
        return Err(nom::Err::Error(()));
    }
    let tests = test.into_iter().chain(having).map(Condition::Weapon);
    Ok((rest, kind.or(late_kind).map(Condition::Phase).into_iter().chain(tests).chain(except).collect()))
}

pub(super) fn owner(input: &str) -> Parsed<'_, Party> {
    alt((terminated(party, say("'s")), say("its|their").map(|()| Who::Its.into()))).parse(input)
}

pub(super) fn psychic() -> Condition {
    Condition::Weapon(WeaponTest { any_of: vec![WeaponTrait::With(Rule::Psychic)], negated: false })
}

/// `melee attack`, `Psychic Attacks`.
pub(super) fn attack_kind(input: &str) -> Parsed<'_, Vec<Condition>> {
    let ability = say("psychic|[_psychic_]").map(|()| psychic());
    let (rest, (_, kind, ability, ())) =
        (maybe("melee_or_ranged|ranged_or_melee"), opt(phase), opt(ability), say("attacks|attack"))
            .parse(input)?;
    Ok((rest, kind.map(Condition::Phase).into_iter().chain(ability).collect()))
}

/// What follows the word "attack": who makes it, with what, and at whom.
pub(super) fn details(mut input: &str, mut attacks: Attacks) -> Parsed<'_, Attacks> {
    const AT: &str = "that|which? is? made? targets|target|targeted|targeting|against|allocated_to";
    loop {
        let by = preceded(say("is? made by"), party).parse(input);
        let mut with = preceded(
            say("is? made? with|using"),
            (alt((owner.map(Some), say("a|an|the?").map(|()| None))), weapons),
        );
        input = if let (Ok((rest, by)), None) = (by, &attacks.by) {
            attacks.by = Some(by);
            rest
        } else if let Ok((rest, condition)) = alt((preceded(say("that?"), of_attack), except)).parse(input) {
            attacks.conditions.push(condition);
            rest
        } else if let (true, Ok((rest, test))) = (starts(input, "( excluding attacks"), excluding(input)) {
            attacks.conditions.push(Condition::Target(test));
            rest
        } else if let Ok((rest, (owner, conditions))) = with.parse(input) {
            attacks.by = attacks.by.or(owner);
            attacks.conditions.extend(conditions);
            rest
        } else if let (Ok((rest, at)), None) = (preceded(say(AT), target).parse(input), &attacks.at) {
            attacks.at = Some(at);
            rest
        } else {
            return Ok((input, attacks));
        };
    }
}

pub(super) fn attacks(input: &str) -> Parsed<'_, Attacks> {
    let enemy = say("enemy").map(|()| Party::from(Who::Enemy));
    let of_a_weapon = (owner.map(Some), terminated(weapons, say("attacks")));
    let (rest, (by, conditions)) =
        alt(((opt(alt((owner, enemy))), attack_kind), of_a_weapon)).parse(input)?;
    let (rest, attacks) = details(rest, Attacks { by, at: None, conditions })?;
    if attacks.by.is_none() && attacks.at.is_none() { Err(nom::Err::Error(())) } else { Ok((rest, attacks)) }
}

pub(super) fn carried(input: &str) -> Parsed<'_, Attacks> {
    let owned = (owner, weapons);
    let holder = alt((
        preceded(say("equipped_by|equipped_on|in|of"), party),
        terminated(party, say("is|are equipped with")),
    ));
    let equipped = (say("all_of_the|all|the|any?"), weapons, holder, opt(except))
        .map(|((), conditions, by, except)| (by, conditions.into_iter().chain(except).collect()));
    let named = preceded(say("those|that"), weapons).map_opt(|conditions| {
        let is_named = conditions.iter().any(|it| matches!(it, Condition::Weapon(_)));
        (is_named && starts(input, "those")).then(|| (Party::from(Who::That), conditions))
    });
    let (rest, (by, conditions)) = alt((owned, equipped, named)).parse(input)?;
    let (rest, at) = opt(preceded(say("that target|targets|targeted"), target)).parse(rest)?;
    Ok((rest, Attacks { by: Some(by), at, conditions }))
}

/// `one of this model's ranged weapons`.
pub(super) fn one_weapon(input: &str) -> Parsed<'_, Attacks> {
    let (rest, mut attacks) = preceded(say("one of? the?"), carried).parse(input)?;
    attacks.conditions.push(Condition::ChosenWeapon);
    Ok((rest, attacks))
}

pub(super) fn subject(input: &str) -> Parsed<'_, Subject> {
    alt((
        say("that|the|this|those attack|attacks").map(|()| Subject::ThatAttack),
        say("those|such|that|these|the_selected|the_chosen melee|ranged? weapons|weapon|weapon_'s_attacks|weapon_profiles")
            .map(|()| Subject::ThoseWeapons),
        alt((attacks, carried)).map(|attacks| Subject::Attacks(Box::new(attacks))),
        terminated(party, (say("wholly? within"), inches, say("of"), party, before("has|have")))
            .map(|unit| Subject::Models(unit.picked())),
        party.map(Subject::Models),
    ))
    .parse(input)
}
