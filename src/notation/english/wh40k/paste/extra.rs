//! What a datasheet says of the whole unit, beside its rows.

use super::cell::is_sentence;
use super::columns::{invulnerable_save, limited_save};
use crate::error::{Result, beyond};
use crate::notation::english::wh40k::core_rules::is_harmless_core_rule;
use crate::notation::english::wh40k::prose::Context;
use crate::notation::lex::trim;
use crate::notation::scan::split_at_char;
use crate::notation::wh40k::slips::common_keyword;
use crate::notation::wh40k::{ReadAbility, ability_in_words, read_effect};
use crate::notation::{Cursor, Notes};
use crate::systems::Name;
use crate::systems::wh40k::{Omission, Unit};

/// Every model gets a copy of each.
const MOST_KEYWORDS: u64 = 100;

pub(super) enum Extra<'a> {
    Keywords(&'a str),
    /// A list of abilities by name.
    Core(&'a str),
    /// The roll of an invulnerable save.
    Save(&'a str),
    /// The same, where a footnote limits it.
    LimitedSave(&'a str),
    /// A name, and the lines of its rule.
    Ability(&'a str, Vec<&'a str>),
    NotModelled(&'a str),
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let items = split_at_char(list, |c| matches!(c, ',' | ';')).into_iter();
    items.map(|item| trim(item.trim_end_matches('.'))).filter(|item| !item.is_empty())
}

/// If it is an ability, this returns how that was read.
pub(super) fn apply_extra(
    cursor: &Cursor,
    notes: &mut Notes,
    extra: &Extra,
    unit: &mut Unit,
) -> Result<Option<ReadAbility>> {
    match *extra {
        Extra::Keywords(list) if list.contains([':', '|']) => {
            return Err(cursor
                .error(list, "these keywords differ from model to model")
                .help("delete this line, and end each model's row with its own, as in `[Infantry]`"));
        }
        Extra::Keywords(list) => {
            let keywords: Vec<_> =
                items(list).map(|word| Name::new(common_keyword(word).unwrap_or(word))).collect();
            beyond("keywords on a line", keywords.len() as u64, MOST_KEYWORDS)?;
            for model in &mut unit.models {
                beyond("keywords on a model", model.keywords.len() as u64, MOST_KEYWORDS)?;
                let new = keywords.iter().filter(|keyword| !model.keywords.contains(keyword));
                let new: Vec<_> = new.cloned().collect();
                model.keywords.extend(new);
            }
        }
        Extra::Core(list) => {
            for ability in items(list) {
                match read_effect(cursor, notes, ability) {
                    Ok(Some(effect)) if effect.rule.is_defence() => unit.effects.push(effect),
                    _ => list_as_missing(ability, unit),
                }
            }
        }
        Extra::Save(save) => unit.effects.extend(invulnerable_save(cursor, notes, save)?),
        Extra::LimitedSave(save) => limited_save(cursor, notes, save),
        Extra::Ability(name, ref lines) if lines.iter().any(|line| is_sentence(line)) => {
            let (lines, read) =
                ability_in_words(cursor, notes, &Name::new(name), &lines.join(" "), Context::default(), name);
            unit.abilities.extend(lines);
            return Ok(Some(read));
        }
        Extra::Ability(name, _) | Extra::NotModelled(name) => list_as_missing(name, unit),
    }
    Ok(None)
}

fn list_as_missing(rule: &str, unit: &mut Unit) {
    let name = Name::new(rule);
    if !is_harmless_core_rule(&name) {
        unit.unapplied.push(Omission::Rule(name));
    }
}
