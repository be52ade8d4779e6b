//! The part of a unit that an effect is on.

use crate::systems::wh40k::{Model, Test, Unit, has_keyword};
use crate::systems::{Name, stem};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SomeModels {
    /// By their own keywords. A keyword that none of their unit has is taken for a name.
    With(Test),
    Named {
        names: Vec<Name>,
        negated: bool,
    },
    /// The only model, or the only Character, of the unit with this name. Without a name, of any unit.
    Bearer(Option<Name>),
    /// All but that bearer.
    Others(Option<Name>),
    /// Those of a unit that is no leader.
    Bodyguard,
}

impl SomeModels {
    /// Whether a `model` is one of them. Its `unit` is the datasheet that it comes from, without any leaders.
    pub fn include(&self, model: &Model, unit: &Unit) -> bool {
        match self {
            Self::With(test) => {
                let has_all = |set: &Vec<Name>| set.iter().all(|keyword| is_of_kind(model, keyword, unit));
                test.any_of.iter().any(has_all) != test.negated
            }
            Self::Named { names, negated } => {
                names.iter().any(|name| is_called(model, name, unit)) != *negated
            }
            Self::Bearer(owner) => is_the_bearer(model, owner.as_ref(), unit),
            Self::Others(owner) => !is_the_bearer(model, owner.as_ref(), unit),
            Self::Bodyguard => unit.leads.is_none() && !unit.models.iter().all(Model::is_character),
        }
    }

    /// Says which unit the line is written in.
    pub fn written_in(&mut self, unit: &Name) {
        if let Self::Bearer(owner) | Self::Others(owner) = self {
            *owner = Some(unit.clone());
        }
    }

    /// The names and keywords in it that no model of a `unit` answers to.
    pub fn unknown_to(&self, unit: &Unit) -> Vec<&Name> {
        let lacks = |fits: fn(&Model, &Name, &Unit) -> bool, word: &Name| {
            !unit.models.iter().any(|model| fits(model, word, unit))
        };
        match self {
            Self::With(test) => test.keywords().filter(|keyword| lacks(is_of_kind, keyword)).collect(),
            Self::Named { names, .. } => names.iter().filter(|name| lacks(is_called, name)).collect(),
            _ => Vec::new(),
        }
    }
}

fn is_of_kind(model: &Model, keyword: &Name, unit: &Unit) -> bool {
    let has_it = |model: &Model| has_keyword(&model.keywords, keyword.key());
    if has_keyword(std::slice::from_ref(keyword), "character") {
        unit.has_as_character(model)
    } else {
        has_it(model) || (!unit.models.iter().any(has_it) && is_called(model, keyword, unit))
    }
}

/// `Guard` is a `Guard` or a `Guard with axe`. Only in a unit that has neither is it a `Guard Captain`.
fn is_called(model: &Model, name: &Name, unit: &Unit) -> bool {
    let (wanted, own) =
        (stem(name.as_ref()), |model: &Model| stem(model.name.as_ref().map_or("", Name::as_ref)));
    let is_exact = |model: &Model| {
        own(model).strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with("with "))
    };
    if unit.models.iter().any(is_exact) { is_exact(model) } else { own(model).contains(&wanted) }
}

fn is_the_bearer(model: &Model, owner: Option<&Name>, unit: &Unit) -> bool {
    let characters = unit.models.iter().filter(|model| unit.has_as_character(model));
    let has_one_character = characters.map(|model| u64::from(model.count)).sum::<u64>() == 1;
    owner.is_none_or(|owner| *owner == unit.name)
        && (unit.model_count() == 1 || (has_one_character && unit.has_as_character(model)))
}
