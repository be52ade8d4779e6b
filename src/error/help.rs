//! What a diagnostic suggests, in words for a player and as a value for a program.

use serde::Serialize;

use super::Advice;

const MOST_LISTED: usize = 8;

/// A change that would mend what a [`Diagnostic`](crate::Diagnostic) is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fix {
    /// Write this in place of the text at its main place.
    Replace(String),
    /// Write one of these in its place.
    OneOf(Vec<String>),
    /// Change a setting.
    Setting(Advice),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Help {
    pub text: String,
    pub fix: Option<Fix>,
}

impl Help {
    /// Asks whether `meant` should stand in place of what was written.
    pub fn meant(meant: impl ToString) -> Self {
        let meant = meant.to_string();
        Self { text: format!("did you mean `{meant}`?"), fix: Some(Fix::Replace(meant)) }
    }

    /// `text`, which offers the `choices` in place of what was written.
    pub fn offering(text: impl Into<String>, choices: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            text: text.into(),
            fix: Some(Fix::OneOf(choices.into_iter().map(|it| it.to_string()).collect())),
        }
    }

    /// Says to write one of the `choices` in place of what was written.
    pub fn one_of(choices: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
        let more = choices.split_off(choices.len().min(MOST_LISTED)).len();
        let more = if more > 0 { format!(" or one of {more} more") } else { String::new() };
        Self::offering(format!("write `{}`{more}", choices.join("` or `")), choices)
    }
}

impl<Text: Into<String>> From<Text> for Help {
    fn from(text: Text) -> Self {
        Self { text: text.into(), fix: None }
    }
}
