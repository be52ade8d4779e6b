//! Reading and printing one spelling from the vocabulary.

use std::sync::LazyLock;

use nom::Parser;
use nom::bytes::complete::is_a;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use crate::dice::Dice;
use crate::error::{Limits, beyond};
use crate::notation::dice;
use crate::notation::lex::{
    Parsed, dash, first_word, inch_mark, letters, no_match, number, refuse, roll, spaced, trim,
};
use crate::notation::scan::split_at_words;
use crate::systems::wh40k::{Entry, RollNeeded, VOCABULARY, Value};

const LARGEST_MODIFIER: u64 = 1_000;

/// Every spelling with its entry, in the order of the vocabulary.
pub(super) static SPELLINGS: LazyLock<Vec<(&Entry, Spelling)>> = LazyLock::new(|| {
    let of = |entry: &'static Entry| entry.spellings.iter().map(move |text| (entry, Spelling::new(text)));
    VOCABULARY.iter().flat_map(of).collect()
});

/// A spelling from the vocabulary: words, a placeholder, and more words.
pub(super) struct Spelling {
    before: &'static str,
    placeholder: &'static str,
    default: Option<i64>,
    after: &'static str,
}

impl Spelling {
    pub fn new(spelling: &'static str) -> Self {
        let (before, rest) = spelling.split_once('{').unwrap_or((spelling, "}"));
        let (inside, after) = rest.split_once('}').unwrap_or_default();
        let (placeholder, default) = inside.split_once('=').unwrap_or((inside, ""));
        Self { before, placeholder, default: default.parse().ok(), after }
    }

    pub fn parse<'a>(&self, input: &'a str, limits: &Limits) -> Parsed<'a, Option<Value>> {
        let (rest, ()) = letters(self.before)(input)?;
        if self.placeholder.is_empty() {
            return Ok((rest, None));
        }
        // Dice refuse what is not dice, so they are only tried where the words after them are.
        if self.starts_with_dice() && split_at_words(input, &[first_word(self.after)]).len() == 1 {
            return no_match(input);
        }
        let (after_value, found) = spaced(opt(|input| self.value(input, limits))).parse(rest)?;
        let Some(found) = found.or(self.default.map(Value::Number)) else {
            return no_match(rest);
        };
        let (end, ()) = spaced(letters(self.after)).parse(after_value)?;
        if let ("roll", &Value::Number(roll)) = (self.placeholder, &found)
            && let Err(error) = RollNeeded::new(roll)
        {
            return refuse(trim(rest), error);
        }
        Ok((end, Some(found)))
    }

    fn starts_with_dice(&self) -> bool {
        self.placeholder == "dice" && matches!(self.before, "" | "+")
    }

    fn value<'a>(&self, input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
        let (plus, minus) = (
            preceded(char('+').map(drop).or(letters("plus")), spaced(number)),
            preceded(dash.map(drop).or(letters("minus")), spaced(number)),
        );
        let (rest, amount) = match self.placeholder {
            "dice" => return dice::amount(input, limits).map(|(rest, dice)| (rest, Value::Dice(dice))),
            "+n" => { plus }.parse(input),
            "-n" => { minus }.parse(input),
            "±n" => plus.or(minus.map(|amount| -amount)).parse(input),
            "roll" => terminated(roll, opt(is_a("+"))).parse(input),
            "inches" => terminated(number, opt(inch_mark)).parse(input),
            "+inches" => terminated(plus, opt(inch_mark)).parse(input),
            "ap" => preceded(opt(dash), number).parse(input),
            _ => number(input),
        }?;
        match beyond("in an effect", amount.unsigned_abs(), LARGEST_MODIFIER) {
            Ok(()) => Ok((rest, Value::Number(amount))),
            Err(error) => refuse(input, error),
        }
    }

    pub fn filled(&self, value: Option<Value>) -> String {
        let text = match (value, self.placeholder) {
            (None, _) => String::new(),
            (Some(Value::Dice(dice)), _) => dice::operand(&dice).to_string(),
            (Some(Value::Number(number)), _) if self.default == Some(number) => String::new(),
            (Some(Value::Number(number)), "+n" | "±n") => format!("{number:+}"),
            (Some(Value::Number(number)), "-n") => format!("-{number}"),
            (Some(Value::Number(number)), "roll") => format!("{number}+"),
            (Some(Value::Number(number)), "inches") => format!("{number}\""),
            (Some(Value::Number(number)), "+inches") => format!("+{number}\""),
            (Some(Value::Number(number)), "ap") => (-number).to_string(),
            (Some(Value::Number(number)), _) => number.to_string(),
        };
        format!("{}{text}{}", self.before, self.after).trim_end().into()
    }

    /// Its words up to any placeholder, as in `Rapid Fire`.
    pub fn title(&self) -> &'static str {
        self.before.trim_end()
    }

    /// With a typical value.
    pub fn example(&self) -> String {
        let example = self.filled(match self.placeholder {
            "" => None,
            "dice" if self.starts_with_dice() => Some(Value::Dice(Dice::roll(1, 3, 0))),
            "dice" => Some(Value::Dice(Dice::from(if self.before.starts_with("set") { 4 } else { 1 }))),
            "roll" => Some(Value::Number(self.default.unwrap_or(5))),
            "inches" => Some(Value::Number(12)),
            "+inches" => Some(Value::Number(6)),
            "n" if self.before.starts_with("set") || self.before.starts_with("Damaged") => {
                Some(Value::Number(4))
            }
            "±n" if self.after.contains(" be ") => Some(Value::Number(-1)),
            _ => Some(Value::Number(1)),
        });
        example.replace("Anti ", "Anti-Vehicle ")
    }
}
