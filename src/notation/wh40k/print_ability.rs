//! Abilities as the lines of a file, and as the fields of a form.

use std::fmt::{self, Display, Formatter};

use super::ability::is_ability_line;
use super::form::AbilityFields;
use super::switch::written_switch;
use crate::error::Limits;
use crate::notation::{joined, quoted};
use crate::systems::wh40k::{Ability, Condition, Effect, Limit, Reach, Start, Tag};

impl Display for Reach {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Own => "",
            Self::Unit => "unit",
            Self::LedUnit => "led unit",
            Self::Army(_) => "army",
            Self::RestOfArmy(_) => "rest of army",
        })?;
        match self {
            Self::Army(Some(test)) | Self::RestOfArmy(Some(test)) => {
                write!(f, " {}", Condition::Target(test.clone()))
            }
            _ => Ok(()),
        }
    }
}

impl AbilityFields {
    /// One for each of its clauses.
    pub(crate) fn of(ability: &Ability) -> impl Iterator<Item = Self> {
        let written = |effects: &Vec<Effect>| effects.iter().map(Effect::to_string).collect();
        ability.clauses.iter().map(move |clause| Self {
            reach: clause.reach.to_string(),
            choices: clause.choices.iter().map(written).collect(),
            ..Self::of_head(ability)
        })
    }

    fn of_head(ability: &Ability) -> Self {
        Self {
            name: ability.name.to_string(),
            is_option: ability.start == Start::Off,
            tag: joined(ability.tag.map(Tag::word), ""),
            limit: joined(ability.limit.map(Limit::word), ""),
            command_points: joined(ability.limit.and_then(Limit::command_points), ""),
            one_of: joined(ability.one_of.iter().map(written_switch), ""),
            ..Self::default()
        }
    }
}

impl Tag {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::AsPlayed => "as played",
            Self::Unchecked => "unchecked",
            Self::NowAndThen => "now and then",
        }
    }
}

impl Limit {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Stratagem(_) => "stratagem",
            Self::OneUnit => "one unit",
            Self::OneTarget => "one target",
            Self::Mark => "mark",
        }
    }
}

impl Ability {
    /// As it is written in a file.
    pub(crate) fn lines(&self) -> Vec<String> {
        // Only a line with effects can be a mark.
        let limit = self.limit.map(|limit| if limit == Limit::Mark { Limit::OneTarget } else { limit });
        let head =
            AbilityFields { limit: joined(limit.map(Limit::word), ""), ..AbilityFields::of_head(self) };
        let line = |body: &dyn Display| format!("{}: {body}", head.head());
        if self.text.is_none() && self.clauses.is_empty() {
            return vec![line(&if self.is_a_stratagem() { "Not modelled." } else { "No effect." })];
        }
        let Some(text) = &self.text else {
            return AbilityFields::of(self).map(|it| it.to_string()).collect();
        };
        let is_plain = text.ends_with('.')
            && text.starts_with(char::is_alphabetic)
            && !text.contains(['#', '['])
            && is_ability_line(&line(text), &Limits::default());
        vec![if is_plain { line(text) } else { line(&quoted(text)) }]
    }
}
