//! When a rule acts, and for how long.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::conditions::{self, target};
use super::party::{Party, Who, party};
use super::subjects::{Attacks, attack_kind, attacks, carried, details, one_weapon, weapons};
use super::words::{Parsed, before, clause, mentions, one_of, say};
use crate::systems::wh40k::Phase;

#[derive(Clone, Debug)]
pub(super) enum Trigger {
    Attack(Box<Attacks>),
    /// A unit is about to attack, in one phase or in either.
    Selected(Party, Option<Phase>),
    WeaponChosen(Box<Attacks>),
    /// An attack with the weapons last named.
    WithThoseWeapons(Box<Attacks>),
    /// Once the attacks in hand are made.
    Resolved,
    During(Option<Phase>),
    /// In a phase of the opponent's turn.
    OutOfTurn(Option<Phase>),
    /// Once the attacks of a phase are made.
    After(Phase),
    /// Once a unit has made its attacks of a phase.
    HasAttacked(Party, Phase),
    Charge(Party),
    Stationary(Party),
    SlainInMelee(Party),
    /// A save is failed, perhaps only the first.
    Unsaved(Party),
    /// No more than once in a phase, or in a turn.
    OncePerTurn,
    UntilEndOfPhase,
    /// Until some time after this phase.
    UntilLater,
    Overwatch,
    /// Words that go without saying.
    Nothing,
}

const EACH_TIME: &str = "each_time|every_time|whenever|when";

fn attack(input: &str) -> Parsed<'_, Attacks> {
    let by = |by, at, conditions| Attacks { by, at, conditions };
    let makes =
        (party, say("makes|make a|an?"), attack_kind).map(|(unit, (), kind)| by(Some(unit), None, kind));
    let with = alt((preceded(say("with a|an"), attack_kind), preceded(say("with its"), weapons)));
    let targets =
        (party, say("targets"), target, with).map(|(unit, (), at, kind)| by(Some(unit), Some(at), kind));
    let aimed = verify(alt((attacks, terminated(carried, before("targets")))), |it| it.by.is_some());
    let targeted = (party, say("is targeted by|with a|an"), attack_kind)
        .map(|(unit, (), kind)| by(None, Some((unit, Vec::new())), kind));
    let made = preceded(say("a|an enemy?"), attack_kind).map(|kind| by(None, None, kind));
    // What shelters any model from sight is taken to shelter ours.
    let hidden = say("is allocated to a model").and(before(", if that model is not fully visible"));
    let sheltered = delimited(say("a|an"), attack_kind, hidden)
        .map(|kind| by(None, Some((Party::from(Who::Friend).picked(), Vec::new())), kind));
    let (rest, attacks) = alt((makes, targets, targeted, sheltered, made, aimed)).parse(input)?;
    details(rest, attacks)
}

/// A friend that is narrowed down by words not understood, as in `a friendly model that disembarked`.
fn narrowed_attack(input: &str) -> Parsed<'_, Attacks> {
    let (rest, unit) = terminated(party, not(say("or|and|'s"))).parse(input)?;
    let (rest, words) = clause(rest, |rest| say("makes a|an")(rest).is_ok());
    let (rest, conditions) = preceded(say("makes a|an"), attack_kind).parse(rest)?;
    if super::topics::touches_dice(words) || !super::words::starts(words, "that|within|with|from|(") {
        return Err(nom::Err::Error(()));
    }
    details(rest, Attacks { by: Some(unit.narrowed_by(words)), at: None, conditions })
}

fn activity(input: &str) -> Parsed<'_, Option<Phase>> {
    const ACTIVITIES: [(&str, Option<Phase>); 3] = [
        ("shoot_or_fight|fight_or_shoot|shoot_or_to_fight|shoots_or_fights|shoot_or_fights|attack", None),
        ("shoot|shoots", Some(Phase::Shooting)),
        ("fight|fights", Some(Phase::Melee)),
    ];
    one_of(&ACTIVITIES, input)
}

fn slain(input: &str) -> Parsed<'_, Trigger> {
    let in_melee = alt((say("by a melee attack"), before(", if that_model|it|this_unit|your_unit has not")));
    terminated(party, (say("is destroyed"), in_melee)).map(Trigger::SlainInMelee).parse(input)
}

fn has_attacked(input: &str) -> Parsed<'_, Trigger> {
    let phase = |input| one_of(&[("has shot", Phase::Shooting), ("has fought", Phase::Melee)], input);
    (party, phase).map(|(unit, phase)| Trigger::HasAttacked(unit, phase)).parse(input)
}

fn event(input: &str) -> Parsed<'_, Trigger> {
    alt((
        preceded(say("an attack is? made with such_a|that|one_of_those weapon|weapons"), |rest| {
            details(rest, Attacks::default())
        })
        .map(|attacks| Trigger::WithThoseWeapons(Box::new(attacks))),
        alt((attack, narrowed_attack)).map(|attacks| Trigger::Attack(Box::new(attacks))),
        (party, say("is_selected_to|is_chosen_to?"), activity)
            .map(|(unit, (), it)| Trigger::Selected(unit, it)),
        (say("you select"), party, say("to"), activity).map(|((), unit, (), it)| Trigger::Selected(unit, it)),
        terminated(party, say("ends|makes|finishes a charge move")).map(Trigger::Charge),
        has_attacked,
        terminated(party, say("remains stationary")).map(Trigger::Stationary),
        slain,
        (say("you target|select"), party, say("with|for the fire overwatch stratagem"))
            .map(|_| Trigger::Overwatch),
    ))
    .parse(input)
}

fn time(input: &str) -> Parsed<'_, Trigger> {
    const PHASES: [(&str, Option<Phase>); 3] = [
        ("shooting phase? or|and in? the|your? fight phase", None),
        ("shooting phase", Some(Phase::Shooting)),
        ("fight phase", Some(Phase::Melee)),
    ];
    let phase = || preceded(say("the|your|each"), |input| one_of(&PHASES, input));
    alt((
        preceded(say("in|during|at_the_start_of your opponent 's"), |input| one_of(&PHASES, input))
            .map(Trigger::OutOfTurn),
        preceded(say("in|during|at_the_start_of"), phase()).map(Trigger::During),
        delimited(say("against"), conditions::phase, (say("attacks only?"), not(say("that|with|made|from"))))
            .map(|phase| Trigger::During(Some(phase))),
        preceded(say("at the end of"), phase()).map_opt(|phase| phase.map(Trigger::After)),
        say("after resolving its|those|their attacks").map(|()| Trigger::Resolved),
        preceded(say("after"), has_attacked),
    ))
    .parse(input)
}

fn duration(input: &str) -> Parsed<'_, Trigger> {
    let later = (
        say("until the? start|end of the|your_opponent_'s|your|that|this? next?"),
        say("command|movement|shooting|charge|fight? phase|turn|battle_round|battle"),
    );
    alt((
        say("until the end of the|that|this phase").map(|()| Trigger::UntilEndOfPhase),
        say("until those_attacks_are_resolved|this_unit_has_attacked").map(|()| Trigger::UntilEndOfPhase),
        later.map(|_| Trigger::UntilLater),
    ))
    .parse(input)
}

pub(super) fn trigger(input: &str) -> Parsed<'_, Trigger> {
    let idle = alt((
        say("when|while resolving|making its|those|that|their? attacks|attack").and(before(",")).map(drop),
        say("when|while resolving its|those|that|their attacks|attack"),
        (say("when|while resolving"), party, say("'s attacks")).map(drop),
        say("when|while resolving that stratagem"),
        say("in the declare battle formations step"),
        say("the saving throw is failed"),
        terminated(say("if|while this_unit|this_model|the_bearer is on the battlefield"), before(",")),
        say("unless this_unit|this_model|this_model_'s_unit|the_bearer is battle-shocked"),
        say("if this unit has not been selected to fight this phase"),
        say("when doing so"),
        say("instead of only? on? a 6"),
        terminated(say("in your movement|charge phase"), before(", if|when|each_time")),
        say("if that_model|it|this_model has not fought this phase"),
        say("( to a minimum of 1|0 )"),
        (say("if your army faction is"), opt(super::keywords::run)).map(drop),
    ));
    let chosen =
        preceded(say("you_can? select|choose"), one_weapon).map(|it| Trigger::WeaponChosen(Box::new(it)));
    let unsaved = alt((
        say("the_first_time|when|after you_make? a saving throw is? failed|made? for"),
        say("after an attack has been allocated to"),
    ));
    alt((
        idle.map(|()| Trigger::Nothing),
        chosen,
        preceded(say("if"), slain),
        preceded(unsaved, party).map(Trigger::Unsaved),
        terminated(say("once per turn|phase"), before(",")).map(|()| Trigger::OncePerTurn),
        preceded(say(EACH_TIME), event),
        time,
        duration,
    ))
    .parse(input)
}

/// Whether words that were not understood speak of some other attack than the one in hand.
pub(super) fn names_an_attack(words: &str) -> bool {
    super::words::starts(words, EACH_TIME) && mentions(words, "attack|attacks")
}
