//! A run of named stats in any order, such as `BS3+ S4 AP-1`. Each system has its own tables of them.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::opt;

use super::cursor::Cursor;
use super::lex::{Parsed, consumed, first_word, is_space, letters, spaced};
use super::{dice, joined, lex};
use crate::dice::Dice;
use crate::error::{Error, ErrorKind, Limits, Meaning, Result, grouped};

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(i64),
    Dice(Dice),
    Range(i64, i64),
    /// `N/A`.
    Absent,
}

pub(super) type Form = for<'a> fn(&'a str, &Limits) -> Parsed<'a, Value>;

pub(super) struct Stat {
    /// As messages call it.
    pub name: &'static str,
    pub spellings: &'static [&'static str],
    pub example: &'static str,
    /// The lowest and highest number allowed.
    pub range: (i64, i64),
    pub form: Form,
    /// How it can be written without its name.
    bare: Option<Form>,
}

impl Stat {
    pub const fn new(
        name: &'static str,
        spellings: &'static [&'static str],
        example: &'static str,
        range: (i64, i64),
        form: Form,
    ) -> Self {
        Self { name, spellings, example, range, form, bare: None }
    }

    pub const fn or_bare(self, form: Form) -> Self {
        Self { bare: Some(form), ..self }
    }

    /// The text after one `spelling` of its name, and any `=`.
    fn after<'a>(spelling: &str, input: &'a str) -> Option<&'a str> {
        let rest = match input.split_at_checked(spelling.len()) {
            Some((found, rest)) if found.eq_ignore_ascii_case(spelling) => rest,
            _ if spelling.contains(' ') => letters(spelling)(input).ok()?.0,
            _ => return None,
        };
        let rest = rest.trim_start_matches(is_space);
        Some(rest.strip_prefix('=').map_or(rest, |rest| rest.trim_start_matches(is_space)))
    }

    /// `None` if the `input` does not start with this stat.
    fn parse<'a>(&self, input: &'a str, limits: &Limits) -> Option<Parsed<'a, Value>> {
        let is_read = |reading: &Parsed<Value>| !matches!(reading, Err(nom::Err::Error(_)));
        let named =
            |spelling: &&str| Some((self.form)(Self::after(spelling, input)?, limits)).filter(is_read);
        self.bare
            .map(|form| form(input, limits))
            .filter(is_read)
            .or_else(|| self.spellings.iter().find_map(named))
    }

    /// Refuses a value that is out of range.
    pub fn check(&self, value: &Value, limits: &Limits) -> Result<()> {
        let (lowest, highest) = self.range;
        let (low, high) = match value {
            Value::Number(number) => (*number, *number),
            Value::Range(low, high) => (*low, *high),
            Value::Absent => return Ok(()),
            Value::Dice(dice) => match dice.fixed() {
                Some(number) => (number, number),
                None => (dice.least(limits)?, lowest),
            },
        };
        let (name, mark) = (self.name, if self.example.ends_with('+') { "+" } else { "" });
        let error = if low < 0 && lowest >= 0 {
            Error::invalid(format!("{name} cannot be negative, and this can be {low}"))
        } else if !mark.is_empty() && (low < lowest || high > highest) {
            Error::invalid(format!("{name} is from {lowest}+ to {highest}+, not {low}+"))
        } else if low < lowest {
            Error::invalid(format!("{name} is at least {lowest}, not {low}"))
        } else if high > highest {
            let message =
                format!("over the limit: {name} of {}, and the limit is {}", grouped(high), grouped(highest));
            return Err(Error::new(ErrorKind::Limit, message));
        } else {
            return Ok(());
        };
        let floor = format!("put a floor under it, as in `max({lowest}, D6-3)`");
        Err(error.help(if matches!(value, Value::Dice(dice) if dice.fixed().is_none()) {
            floor
        } else {
            self.advice()
        }))
    }

    pub fn missing(&self) -> Error {
        Error::invalid(format!("{} is missing", self.name)).help(format!("add it, as in `{}`", self.example))
    }

    fn advice(&self) -> String {
        format!("write it as in `{}`", self.example)
    }
}

pub(super) fn whole_number<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    lex::signed.map(Value::Number).parse(input)
}

pub(super) fn roll<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    lex::roll.map(Value::Number).parse(input)
}

pub(super) fn percentage<'a>(input: &'a str, _: &Limits) -> Parsed<'a, Value> {
    (lex::signed, opt(spaced(char('%')))).map(|(number, _)| Value::Number(number)).parse(input)
}

pub(super) fn amount<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Value> {
    dice::amount(input, limits).map(|(rest, dice)| (rest, Value::Dice(dice)))
}

/// Whether `text` begins with one of the stats in `table`.
pub(super) fn starts_with(text: &str, table: &[&Stat], limits: &Limits) -> bool {
    table.iter().any(|stat| stat.parse(text, limits).is_some())
}

/// The stats that a line gives, each with its text.
#[derive(Default)]
pub(super) struct Stats<'a>(Vec<(&'static Stat, &'a str, Value)>);

impl<'a> Stats<'a> {
    fn find(&self, stat: &Stat) -> Option<&(&'static Stat, &'a str, Value)> {
        self.0.iter().find(|found| found.0.name == stat.name)
    }

    pub fn text(&self, stat: &Stat) -> Option<&'a str> {
        self.find(stat).map(|found| found.1)
    }

    pub fn value(&self, stat: &Stat) -> Option<&Value> {
        self.find(stat).map(|found| &found.2)
    }

    /// Its range has been checked, so it fits the type that the caller needs.
    pub fn number<T: TryFrom<i64>>(&self, stat: &Stat) -> Option<T> {
        if let Value::Number(number) = self.value(stat)? { T::try_from(*number).ok() } else { None }
    }

    pub fn dice(&self, stat: &Stat) -> Option<Dice> {
        if let Value::Dice(dice) = self.value(stat)? { Some(dice.clone()) } else { None }
    }

    fn add(&mut self, cursor: &Cursor, stat: &'static Stat, text: &'a str, value: Value) -> Result<()> {
        if let Some(first) = self.text(stat) {
            return Err(cursor.given_twice(stat.name, first, text));
        }
        stat.check(&value, cursor.limits).map_err(|error| error.at(&cursor.span(text)))?;
        cursor.means(text, || Meaning::Value);
        self.0.push((stat, text, value));
        Ok(())
    }

    /// Reads a stat whose place says which it is.
    pub fn column(&mut self, cursor: &Cursor, stat: &'static Stat, text: &'a str) -> Result<()> {
        match cursor.attempt((stat.form)(text, cursor.limits))? {
            Some(("", value)) => self.add(cursor, stat, text, value),
            _ => Err(cursor.error(text, format!("`{text}` cannot be read as {}", stat.name))),
        }
    }

    /// Reads every stat in `text`.
    pub fn read(&mut self, cursor: &Cursor, table: &[&'static Stat], mut text: &'a str) -> Result<()> {
        let is_gap = |c| is_space(c) || matches!(c, ',' | ';' | '/');
        loop {
            text = text.trim_start_matches(is_gap);
            if text.is_empty() {
                return Ok(());
            }
            let mut readings = table.iter().filter_map(|&stat| {
                cursor.attempt(stat.parse(text, cursor.limits)?).transpose().map(|found| (stat, found))
            });
            let Some((stat, found)) = readings.next() else {
                return Err(unknown_stat(cursor, table, first_word(text)));
            };
            let (rest, value) = found?;
            if !rest.is_empty() && !rest.starts_with(is_gap) && !starts_with_name(rest, table) {
                let word = first_word(text);
                return Err(cursor
                    .error(word, format!("`{word}` cannot be read as {}", stat.name))
                    .help(stat.advice()));
            }
            self.add(cursor, stat, consumed(text, rest), value)?;
            text = rest;
        }
    }
}

fn starts_with_name(text: &str, table: &[&Stat]) -> bool {
    table.iter().flat_map(|stat| stat.spellings).any(|spelling| Stat::after(spelling, text).is_some())
}

fn unknown_stat(cursor: &Cursor, table: &[&Stat], word: &str) -> Error {
    let name = word.trim_end_matches(|c: char| !c.is_alphabetic());
    match table.iter().find(|stat| stat.spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(name)))
    {
        Some(stat) => {
            cursor.error(word, format!("`{word}` cannot be read as {}", stat.name)).help(stat.advice())
        }
        None => {
            let examples = joined(table.iter().map(|stat| stat.example), " ");
            cursor
                .error(word, format!("`{word}` is not a stat"))
                .help(format!("stats look like `{examples}`, and abilities go in square brackets"))
        }
    }
}
