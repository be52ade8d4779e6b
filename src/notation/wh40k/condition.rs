//! What follows an effect's colon.

use std::fmt;

use nom::Parser;
use nom::character::complete::satisfy;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::advice::{check_condition, check_keywords};
use super::effect::read_rule;
use super::spelling::Spelling;
use crate::dice::Comparison;
use crate::error::Result;
use crate::notation::lex::{inch_mark, is_any, is_space, number, phrase, spaced, spaces, trim, whole};
use crate::notation::scan::{is_quoted, name, split_at_char, split_at_words};
use crate::notation::{Cursor, Notes, joined, quote, quoted};
use crate::systems::wh40k::{
    Condition, Critical, Effect, Kind, Per, Phase, SHARED_STATES, SomeModels, Test, VOCABULARY, Value,
    WeaponTest, WeaponTrait, Whose,
};
use crate::systems::{Name, is_dash};

/// Those that take no value. The first spelling is the one printed.
const PLAIN: [(Condition, &[&str]); 10] = [
    (Condition::Phase(Phase::Shooting), &["ranged", "shooting", "ranged attacks"]),
    (Condition::Phase(Phase::Melee), &["melee", "in melee", "melee attacks"]),
    (Condition::Strength(Comparison::Greater), &["S > T"]),
    (Condition::Strength(Comparison::AtLeast), &["S >= T", "S ≥ T"]),
    (Condition::Strength(Comparison::Equal), &["S = T"]),
    (Condition::Strength(Comparison::AtMost), &["S <= T", "S ≤ T"]),
    (Condition::Strength(Comparison::Less), &["S < T"]),
    (Condition::Critical(Critical::Hit), &["critical hit", "critical hits", "on critical hits"]),
    (Condition::Critical(Critical::Wound), &["critical wound", "critical wounds", "on critical wounds"]),
    (Condition::ChosenWeapon, &["chosen weapon"]),
];

/// Words that show a condition to be a sentence, which no keyword would ever match.
const NOT_IN_KEYWORDS: [&str; 14] =
    ["a", "after", "and", "at", "has", "if", "in", "is", "on", "unless", "when", "while", "with", "within"];

fn plain(text: &str) -> Option<Condition> {
    PLAIN.into_iter().find(|(_, spellings)| is_any(text, spellings)).map(|(condition, _)| condition)
}

pub(crate) fn phase(text: &str) -> Option<Phase> {
    if let Condition::Phase(phase) = plain(text)? { Some(phase) } else { None }
}

fn is_separator(c: char) -> bool {
    is_space(c) || is_dash(c)
}

/// What follows the word, if `text` starts with it and goes on.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (rest, _) = (phrase(word), satisfy(is_separator)).parse(text).ok()?;
    Some(trim(rest))
}

/// The alternatives in `A/B` or `A or B`, and whether `non-` or `not` comes before them.
fn alternatives(text: &str) -> (impl Iterator<Item = &str>, bool) {
    let negated = after("non", text).or_else(|| after("not", text));
    let pieces = split_at_char(negated.unwrap_or(text), |c| c == '/').into_iter();
    (pieces.flat_map(|words| split_at_words(words, &["or"])).map(|(_, word)| word), negated.is_some())
}

/// `Monster/Vehicle`, `non-Titanic` or `Infantry & Psyker/Mounted`.
pub(crate) fn keyword_test(text: &str) -> Option<Test> {
    let (list, _) = opt((phrase("against"), spaces)).parse(text).ok()?;
    let keyword = |word: &str| {
        let plain = word.chars().all(|c| c.is_alphabetic() || is_separator(c) || "'’".contains(c));
        let is_sentence = split_at_words(word, &NOT_IN_KEYWORDS).len() > 1;
        (is_quoted(word) || (plain && word.starts_with(char::is_alphabetic) && !is_sentence))
            .then(|| name(word))
    };
    let (sets, negated) = alternatives(list);
    let all_of = |set| split_at_char(set, |c| c == '&').into_iter().map(keyword).collect();
    Some(Test { any_of: sets.map(all_of).collect::<Option<_>>()?, negated })
}

/// `per model`, or `per 5 target models up to 3 times`.
pub(crate) fn per(text: &str) -> Option<Per> {
    let models = phrase("models").or(phrase("model"));
    let most = preceded(phrase("up to"), terminated(spaced(number), opt(spaced(phrase("times")))));
    let parser = (
        phrase("per"),
        opt(spaced(number)),
        opt(spaced(phrase("target"))),
        spaced(models),
        opt(spaced(most)),
    );
    let ((), models, target, (), most) = whole(parser, text)?;
    Some(Per {
        models: models.unwrap_or(1).try_into().ok().filter(|&models| models > 0)?,
        whose: if target.is_some() { Whose::Target } else { Whose::Own },
        most_times: most.map(u32::try_from).transpose().ok()?,
    })
}

fn with_a_number(text: &str) -> Option<Condition> {
    let after_word = |word| whole(preceded(phrase(word), spaced(terminated(number, opt(inch_mark)))), text);
    let kinds: [(_, fn(u32) -> _); 4] = [
        ("within", Condition::Within),
        ("beyond", Condition::Beyond),
        ("Damage", Condition::Damage),
        ("at most", Condition::AtMost),
    ];
    kinds.into_iter().find_map(|(word, build)| Some(build(after_word(word)?.try_into().ok()?)))
}

/// A name in quotes, or an ability.
pub(crate) fn weapon_trait(word: &str) -> Option<WeaponTrait> {
    if is_quoted(word) {
        return Some(WeaponTrait::Named(name(word)));
    }
    let mut abilities =
        VOCABULARY.iter().filter(|entry| matches!(entry.kind, Kind::Ability | Kind::Accepted));
    let entry = abilities.find(|entry| is_any(word, &[Spelling::new(entry.spellings[0]).title()]))?;
    let any_value = [None, Some(Value::Number(0)), Some(Value::Dice(0.into()))];
    any_value.into_iter().find_map(entry.build).map(WeaponTrait::With)
}

fn weapon_test(text: &str) -> Option<WeaponTest> {
    let (words, negated) = alternatives(text);
    Some(WeaponTest { any_of: words.map(weapon_trait).collect::<Option<_>>()?, negated })
}

/// `on the bearer`, `on Character models` or `on non-"Chief" models`.
fn some_models(text: &str) -> Option<SomeModels> {
    let words = after("on", text)?;
    if is_any(words, &["the bearer", "bearer"]) {
        return Some(SomeModels::Bearer(None));
    }
    let (kind, _) = words.rsplit_once(is_space).filter(|(_, noun)| is_any(noun, &["models", "model"]))?;
    let (names, negated) = alternatives(trim(kind));
    let names: Option<Vec<_>> = names.map(|word| is_quoted(word).then(|| name(word))).collect();
    match (trim(kind), names) {
        (_, Some(names)) => Some(SomeModels::Named { names, negated }),
        (kind, _) if is_any(kind, &["other"]) => Some(SomeModels::Others(None)),
        (kind, _) if is_any(kind, &["Bodyguard"]) => Some(SomeModels::Bodyguard),
        (kind, _) => keyword_test(kind).map(SomeModels::With),
    }
}

fn switch(text: &str) -> Option<Condition> {
    let named = after("when", text);
    let shared = SHARED_STATES.iter().find(|(state, _)| is_any(named.unwrap_or(text), &[state]));
    shared.map(|(state, _)| Name::new(state)).or(named.map(name)).map(Condition::when)
}

fn situation(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Condition>> {
    Ok(match read_rule(cursor, notes, text)? {
        Some(Effect { rule, conditions })
            if rule.entry().kind == Kind::Situation && conditions.is_empty() =>
        {
            Some(Condition::in_situation(rule))
        }
        _ => None,
    })
}

fn unless(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Option<Condition>> {
    let Some(other) = after("unless", text) else { return Ok(None) };
    let other = situation(cursor, notes, other)?.or_else(|| switch(other)).or_else(|| with_a_number(other));
    Ok(other.and_then(Condition::negated))
}

pub(crate) fn read_condition(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Condition> {
    // `when charged` waits for the situation, and is no switch.
    let words = after("when", text).unwrap_or(text);
    if let Some(condition) = plain(words).or_else(|| with_a_number(words)) {
        return Ok(condition);
    } else if let Some(condition) = situation(cursor, notes, words)?.or(unless(cursor, notes, text)?) {
        return Ok(condition);
    } else if let Some(condition) = switch(text).or_else(|| per(text).map(Condition::Per)) {
        return Ok(condition);
    } else if let Some(models) = some_models(text) {
        if let SomeModels::With(test) = &models {
            check_keywords(cursor, notes, text, &test.any_of.concat());
        }
        return Ok(Condition::On(models));
    } else if let Some(weapons) = after("weapon", text) {
        if let Some(test) = weapon_test(weapons) {
            return Ok(Condition::Weapon(test));
        }
        let help = format!("a weapon's name goes in quotes, as in `weapon {}`", quoted(weapons));
        notes.hint(cursor.span(text), format!("`{text}` is read as a keyword of the target"), help);
    }
    let of_attacker = after("attacker", text);
    let test = keyword_test(of_attacker.unwrap_or(text)).ok_or_else(|| {
        cursor.error(text, format!("`{text}` is not a condition")).help(
            "write keywords, `ranged`, `melee`, a situation, `S > T`, `within 12\"` or `weapon \"Name\"`; \
             or `when` and a name, for a switch of your own",
        )
    })?;
    check_condition(cursor, notes, text, &test.any_of.concat());
    Ok(if of_attacker.is_some() { Condition::Attacker(test) } else { Condition::Target(test) })
}

fn either(negated: bool, alternatives: impl Iterator<Item = String>) -> String {
    format!("{}{}", if negated { "non-" } else { "" }, joined(alternatives, "/"))
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keyword = |keyword: &Name| match keyword_test(keyword.as_ref()) {
            Some(read) if read == Test::any([keyword.as_ref()]) => keyword.to_string(),
            _ => quoted(keyword.as_ref()),
        };
        f.write_str(&either(
            self.negated,
            self.any_of.iter().map(|set| joined(set.iter().map(keyword), " & ")),
        ))
    }
}

impl fmt::Display for WeaponTrait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(&quoted(name.as_ref())),
            Self::With(rule) => f.write_str(Spelling::new(rule.entry().spellings[0]).title()),
        }
    }
}

impl fmt::Display for SomeModels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::With(test) => write!(f, "{test} models"),
            Self::Named { names, negated } => {
                write!(f, "{} models", either(*negated, names.iter().map(|name| quoted(name.as_ref()))))
            }
            Self::Bearer(_) => f.write_str("the bearer"),
            Self::Others(_) => f.write_str("other models"),
            Self::Bodyguard => f.write_str("Bodyguard models"),
        }
    }
}

impl fmt::Display for Per {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whose = if self.whose == Whose::Target { "target " } else { "" };
        match self.models {
            1 => write!(f, "per {whose}model"),
            models => write!(f, "per {models} {whose}models"),
        }?;
        self.most_times.map_or(Ok(()), |most| write!(f, " up to {most} times"))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Target(test) => test.fmt(f),
            Self::Attacker(test) => write!(f, "attacker {test}"),
            Self::Situation(rule) => rule.fmt(f),
            Self::Within(inches) => write!(f, "within {inches}\""),
            Self::Beyond(inches) => write!(f, "beyond {inches}\""),
            Self::Damage(damage) => write!(f, "Damage {damage}"),
            Self::Weapon(test) => {
                write!(f, "weapon {}", either(test.negated, test.any_of.iter().map(ToString::to_string)))
            }
            Self::Per(per) => per.fmt(f),
            Self::AtMost(most) => write!(f, "at most {most}"),
            Self::Unless { other, .. } => match other.switch() {
                Some(loss) => write!(f, "unless {loss}"),
                None => write!(f, "unless {other}"),
            },
            Self::On(models) => write!(f, "on {models}"),
            Self::Switch(_) | Self::Depleted(..) => {
                self.switch().map_or(Ok(()), |name| write!(f, "when {}", quote(&name)))
            }
            Self::Phase(_) | Self::Strength(_) | Self::Critical(_) | Self::ChosenWeapon => {
                let found = PLAIN.into_iter().find(|(condition, _)| condition == self);
                f.write_str(found.map_or("", |(_, spellings)| spellings[0]))
            }
        }
    }
}
