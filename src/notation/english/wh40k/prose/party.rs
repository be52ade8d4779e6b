//! The models and units that a sentence names.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::{many_m_n, many0};
use nom::sequence::{delimited, preceded, terminated};

use super::keywords::{STATES, excluding, keywords, run};
use super::markup::unspaced;
use super::topics::CONDITION;
use super::words::{Parsed, between, maybe, mentions, one_of, say, starts, word};
use crate::notation::wh40k::slips::is_common_keyword;
use crate::systems::Name;
use crate::systems::wh40k::{Condition, SomeModels, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Who {
    /// The one whose ability it is.
    Model,
    /// Its unit, with all that are joined to it.
    Unit,
    Friend,
    Enemy,
    /// "A unit", whose side must follow from the rest.
    Any,
    /// The one last named.
    That,
    ThatModel,
    ThatModelsUnit,
    /// "That Walker model": the one last named, unless that is our own unit, of which it is a part.
    ThatOfAKind,
    /// The one last named, even if that is "this model".
    Its,
    ThatEnemy,
    /// Some of a unit's models. They may make or face attacks, but no condition can be said of them.
    Part,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Party {
    pub who: Who,
    /// It passes them all.
    pub tests: Vec<Test>,
    /// Whether it is picked out by something that only the player knows.
    pub is_picked: bool,
    /// Whether it cannot be the unit whose rule this is.
    pub is_other: bool,
    /// What else is said of it, if it is a target.
    pub states: Vec<Condition>,
    /// For a `Part` that is known: whose models they are, and which.
    pub models: Option<(Who, SomeModels)>,
}

impl From<Who> for Party {
    fn from(who: Who) -> Self {
        Self { who, tests: Vec::new(), is_picked: false, is_other: false, states: Vec::new(), models: None }
    }
}

impl Party {
    /// Only some of its models.
    pub fn only(self, models: SomeModels) -> Self {
        Self { who: Who::Part, models: (self.who != Who::Part).then_some((self.who, models)), ..self }
    }

    /// Some models of the datasheet whose rule it is.
    pub fn own_models(names: Vec<Name>) -> Self {
        Self::from(Who::Model).only(SomeModels::Named { names, negated: false })
    }

    pub fn is_own(&self) -> bool {
        matches!(self.who, Who::Model | Who::Unit)
    }

    pub fn is_ours(&self) -> bool {
        self.is_own() || self.who == Who::Friend
    }

    /// As some `words` that are not understood narrow it down.
    pub fn narrowed_by(self, words: &str) -> Self {
        let leaves_ours_out = mentions(words, "excluding|except|other_than|but_not this|the_bearer|itself")
            || mentions(words, "disembarked|disembarks|embarked from|within|in this|the_bearer|it");
        let is_passenger = self.who == Who::Any && starts(words, "that disembarked from this");
        let who = if is_passenger { Who::Friend } else { self.who };
        Self { who, is_other: self.is_other || leaves_ours_out, ..self.picked() }
    }

    pub fn picked(self) -> Self {
        Self { is_picked: true, ..self }
    }
}

pub(super) fn state(name: &str) -> Condition {
    Condition::when(Name::new(name))
}

/// The model that a Bondsman ability affects. The rule that says which is the army's.
pub(super) fn bondsman() -> Party {
    Party { tests: vec![Test::any(["Armiger"])], is_other: true, ..Party::from(Who::Friend).picked() }
}

fn definite(input: &str) -> Parsed<'_, Party> {
    const NAMED: [(&str, Who); 14] = [
        ("this_model|the_bearer ,? and models_in? any|the unit it_is|they_are leading ,?", Who::Unit),
        ("this_model|the_bearer|its_bearer 's unit", Who::Unit),
        ("the_bearers|this_models|its|this|your unit", Who::Unit),
        ("either_of|each_of|one_of|both_of? your selected? model_'s_unit|model|models|units", Who::Unit),
        ("the unit this_model|the_bearer is leading", Who::Unit),
        ("this_model|this_fortification|the_bearer|bearer", Who::Model),
        ("that|the enemy|target|attacking unit|model", Who::ThatEnemy),
        ("the|that target of that|the|this attack", Who::ThatEnemy),
        ("the_target|that_target|that_enemy|those_enemy_units", Who::ThatEnemy),
        ("that model 's unit", Who::ThatModelsUnit),
        (
            "that|the|such_a|those|one_of_those|each_of_those|any_of_those|both_of_those selected|friendly|disembarking? unit|units",
            Who::That,
        ),
        ("that|the|those selected|destroyed? model|models", Who::ThatModel),
        ("it|they", Who::That),
        ("your army 's units|models", Who::Friend),
    ];
    let named = |input| one_of(&NAMED, input).map(|(rest, who)| (rest, Party::from(who)));
    let part =
        (say("this unit 's"), run, say("model|models")).map(|(_, name, ())| Party::own_models(vec![name]));
    let this = (say("this"), run, opt(say("unit|'s_unit|model_'s_unit").map(|()| Who::Unit)), maybe("model"))
        .map(|(_, _, unit, _)| unit.unwrap_or(Who::Model).into());
    let selected = (say("the_selected|your|one_of_your"), keywords, say("unit|model|units|models"))
        .map(|(_, test, ())| Party { tests: vec![test], ..Party::from(Who::Friend).picked() });
    let that = (
        say("that|those enemy|friendly?"),
        run,
        alt((say("model|models").map(|()| Who::ThatOfAKind), say("unit|units?").map(|()| Who::That))),
    )
        .map(|(_, _, who)| who.into());
    let one_of_a_kind =
        (say("one_of_those enemy|friendly?"), run, say("units|models")).map(|_| Who::ThatOfAKind.into());
    let bonded = say("a model affected by this ability").map(|()| bondsman());
    alt((part, named, this, selected, that, one_of_a_kind, bonded)).parse(input)
}

/// Whether a word such as `dazed` comes before "unit". It is a state that the rule has made up.
fn is_a_mark(input: &str) -> bool {
    word(input).is_ok_and(|(rest, first)| {
        first.ends_with("ed") && first.starts_with(char::is_lowercase) && starts(rest, "unit|units")
    })
}

fn indefinite(input: &str) -> Parsed<'_, Party> {
    let (rest, _) = maybe("one_or_more|each_of_those|an|a|one|each|every|all|any|another").parse(input)?;
    let mut party = Party { is_other: starts(input, "another"), ..Who::Any.into() };
    let mut rest = rest;
    loop {
        if starts(rest, "friendly|enemy") {
            party.who = if starts(rest, "enemy") { Who::Enemy } else { Who::Friend };
        } else if starts(rest, "battle-shocked") {
            party.states.push(state("target battle-shocked"));
        } else if starts(rest, "visible") {
            // An attack's target can be seen, unless the question says otherwise.
        } else if starts(rest, STATES) || is_a_mark(rest) || starts(rest, "other|different|new") {
            party.is_picked = true;
            party.is_other |= starts(rest, "other|different");
        } else {
            break;
        }
        (rest, _) = word(rest)?;
    }
    let (rest, (test, is_enemy, early, has_noun)) =
        (opt(keywords), maybe("enemy"), opt(excluding), maybe("units|unit|models|model")).parse(rest)?;
    if is_enemy {
        party.who = Who::Enemy;
    }
    // A bare capital is as likely to be the name of a rule.
    if !has_noun
        && (test.is_none()
            || party.who == Who::Any && !starts(input, "a|an") && !starts(rest, "from your army"))
    {
        return Err(nom::Err::Error(()));
    }
    party.tests.extend(test.into_iter().chain(early));
    let side = |input| {
        const SIDES: [(&str, Who); 3] = [
            ("from|in your opponent 's army", Who::Enemy),
            ("from_your_army? with this ability", Who::Unit),
            ("from|in your army", Who::Friend),
        ];
        one_of(&SIDES, input)
    };
    let (rest, (first, side, second)) = (opt(excluding), opt(side), opt(excluding)).parse(rest)?;
    party.tests.extend(first.into_iter().chain(second));
    party.is_picked |= side == Some(Who::Unit) && !starts(input, "one");
    party.who = match side {
        Some(Who::Unit) if party.is_other => Who::Friend,
        Some(Who::Unit) if party.is_picked && mentions(between(input, rest), "from your army") => Who::Friend,
        Some(Who::Unit) if mentions(between(input, rest), "model") => Who::Model,
        side => side.unwrap_or(party.who),
    };
    Ok((rest, party))
}

fn whole(input: &str) -> Parsed<'_, Party> {
    let (rest, (mut party, tests)) = (alt((definite, indefinite)), many0(excluding)).parse(input)?;
    if party.is_own() && !tests.is_empty() {
        return Ok((rest, tests.into_iter().map(SomeModels::With).fold(party, Party::only)));
    }
    party.tests.extend(tests);
    Ok((rest, party))
}

/// `the Chief`, or `Hound and Crow models`. Only a unit's own models can tell whether these are names.
pub(super) fn model_names(input: &str) -> Parsed<'_, Vec<Name>> {
    const NOT_IN_NAMES: &str = "has|have|also|model|models|unit|units|weapon|weapons|attack|attacks|a|an|it|its|they|\
        this|that|those|these|you|your|bearer|target|friendly|enemy|other|another|is|are|not|no|(|)|,_the|;|:";
    let name_word = preceded(not(alt((say(NOT_IN_NAMES), say(CONDITION)))), word);
    delimited(say("this_unit_'s|the|all|each?"), recognize(many_m_n(1, 8, name_word)), say("model|models?"))
        .map(names_in)
        .parse(input)
}

/// The names in some `words` such as `Ivy , Joss and Kit`.
pub(super) fn names_in(words: &str) -> Vec<Name> {
    // After `with` comes a list of wargear.
    if mentions(words, "with|w_/") {
        return vec![unspaced(words)];
    }
    let (mut names, mut name) = (Vec::new(), String::new());
    for word in words.split_whitespace().chain([","]) {
        if ![",", "/", "&", "and"].contains(&word.to_lowercase().as_str()) {
            name.extend([word, " "]);
        } else if !name.is_empty() {
            names.push(unspaced(&std::mem::take(&mut name)));
        }
    }
    names
}

/// Some of this unit's models, by the names of their profiles.
pub(super) fn some_models(input: &str) -> Parsed<'_, Party> {
    let unit = || say("this|the_bearer_'s unit");
    let but = (say("all|each|every|a? model_in|models_in?"), unit(), say("( excluding"));
    let is_keyword =
        |name: &Name| is_common_keyword(name.key()) || !name.as_ref().contains(char::is_lowercase);
    let names =
        || verify(model_names, move |names: &[Name]| !names.is_empty() && !names.iter().all(is_keyword));
    alt((
        delimited(but, names(), say(")"))
            .map(|names| Party::from(Who::Unit).only(SomeModels::Named { names, negated: true })),
        terminated(names(), (say("in"), unit())).map(Party::own_models),
        verify(terminated(model_names, not(say("in"))), |names: &[Name]| !names.is_empty())
            .map(Party::own_models),
    ))
    .parse(input)
}

/// `while a Chief model is leading this unit, that Chief model`.
pub(super) fn joined_model(input: &str) -> Parsed<'_, Party> {
    let joined = alt((
        delimited(say("while a|an"), keywords, say("model is leading this unit")),
        delimited(say("while this unit is in the same unit as a|an"), keywords, say("model")),
    ));
    verify((joined, delimited(say(", that"), opt(keywords), say("model"))), |(test, again)| {
        again.as_ref().is_none_or(|it| it == test)
    })
    .map(|(test, _)| Party::from(Who::Unit).only(SomeModels::With(test)))
    .parse(input)
}

/// What stands before "models in".
fn which_models(input: &str) -> Parsed<'_, SomeModels> {
    alt((
        say("the? other").map(|()| SomeModels::Others(None)),
        say("bodyguard").map(|()| SomeModels::Bodyguard),
        keywords.map(SomeModels::With),
    ))
    .parse(input)
}

/// A unit, or the models in one.
pub(super) fn party(input: &str) -> Parsed<'_, Party> {
    let some = delimited(say("a|an|each|all|every?"), opt(which_models), say("models|model 's? in|from"));
    let models = (some, whole).map(|(which, mut unit)| {
        if unit.who == Who::ThatModel {
            unit.who = Who::That;
        }
        // In "a model in that unit (excluding Psykers)", it is models that are left out.
        let excluded = if unit.who == Who::That { std::mem::take(&mut unit.tests) } else { Vec::new() };
        which.into_iter().chain(excluded.into_iter().map(SomeModels::With)).fold(unit, Party::only)
    });
    alt((models, whole)).parse(input)
}
