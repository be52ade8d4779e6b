//! Reads an ability from its rule in words.

mod reading;

pub(crate) use reading::{Context, Owner, Reading, Status};

use crate::systems::wh40k::{Ability, Clause, Reach};
use crate::systems::{Name, fold};

pub(crate) fn read_ability(name: &Name, text: &str, context: Context) -> Reading {
    let words = fold(text);
    let granted = words.strip_prefix("this unit has ").map(|rest| rest.trim_end_matches('.').parse());
    let Some(Ok(effect)) = granted else { return Reading::new(Vec::new(), vec![text.into()]) };
    let reach = if context.owner == Owner::Army { Reach::Army(None) } else { Reach::Unit };
    let clauses = vec![Clause { reach, choices: vec![vec![effect]] }];
    Reading::new(vec![Ability { name: name.clone(), start: context.start, text: None, clauses }], Vec::new())
}
