//! What closes the name of a unit in a question: `(7 wounds left)`, `(6 models, with 2x Slag gun)`.

use std::fmt::{self, Display, Formatter};

use nom::Parser;
use nom::combinator::{opt, value};

use super::profile::split_count;
use crate::notation::lex::{after_keyword, number, phrase, spaced, trim, whole};
use crate::notation::scan::{name, outside, split_at_char};
use crate::notation::{joined, quoted};
use crate::systems::wh40k::{Remaining, Wargear};

/// `7 wounds left`, or `6 models`.
pub(super) fn remaining(text: &str) -> Option<Remaining> {
    let wounds = value(Remaining::Wounds as fn(_) -> _, phrase("wounds").or(phrase("wound")));
    let models = value(Remaining::Models as fn(_) -> _, phrase("models").or(phrase("model")));
    let left = opt(spaced(phrase("left").or(phrase("remaining"))));
    let (count, what, _) = whole((number, spaced(wounds.or(models)), left), trim(text))?;
    Some(what(count.try_into().unwrap_or(u32::MAX)))
}

/// A name without such an ending, and what that says.
pub(super) fn split_order(text: &str) -> (&str, Option<Remaining>, Vec<Wargear>) {
    let cut = |at: usize| {
        let mut items = split_at_char(trim(&text[at + 1..]).strip_suffix(')')?, |c| c == ',');
        let left = remaining(items.first()?);
        items.drain(..usize::from(left.is_some()));
        if let Some(first) = items.first_mut() {
            *first = after_keyword(trim(first), "with")?;
        }
        Some((trim(&text[..at]), left, items.into_iter().map(wargear).collect::<Option<_>>()?))
    };
    let opening = || outside(text).filter(|&(_, c)| c == '(').last();
    let order = trim(text).ends_with(')').then(opening).flatten().and_then(|(at, _)| cut(at));
    order.unwrap_or((text, None, Vec::new()))
}

fn wargear(item: &str) -> Option<Wargear> {
    let (count, rest) = match trim(item).split_once(' ') {
        Some((count, rest)) if count.parse::<u32>().is_ok() => (count.parse().ok(), rest),
        _ => split_count(trim(item)),
    };
    let count = count.map(|count: i64| count.try_into().unwrap_or(u32::MAX));
    (!rest.is_empty()).then(|| Wargear { count, name: name(trim(rest)) })
}

/// ` (6 models, with 2x Slag gun)`, or nothing. `left` may be empty.
pub(crate) fn ending(left: String, wargear: &[impl Display]) -> String {
    let with = (!wargear.is_empty()).then(|| format!("with {}", joined(wargear, ", ")));
    let items = joined(Some(left).filter(|left| !left.is_empty()).into_iter().chain(with), ", ");
    if items.is_empty() { items } else { format!(" ({items})") }
}

impl Display for Wargear {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.count.map_or(Ok(()), |count| write!(f, "{count}x "))?;
        let text = self.name.as_ref();
        let is_plain = text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || " -–‑'’.".contains(c));
        f.write_str(&if is_plain { text.into() } else { quoted(text) })
    }
}
