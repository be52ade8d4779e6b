//! An ability of the data set as a stored one. Our own reading of its rule comes first, since half of the trees
//! differ from theirs. Whatever is not known by the rule's very wording is an unchecked option.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::bundle::{Ability, Stat};
use super::tables::Tables;
use super::tree::{self, Owner};
use crate::import::army_rules;
use crate::import::datasheet::Origin;
use crate::import::names::name_or;
use crate::import::readings::{self, Digest};
use crate::import::store::StoredAbility;
use crate::notation::pattern;
use crate::systems::wh40k::{self, Start, Tag};

/// Where an ability is listed.
#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub owner: Owner,
    /// The id of its faction.
    pub faction: &'a str,
    /// That of its unit or its detachment.
    pub name: Option<&'a str>,
}

/// One that a datasheet lists, with the `rating` that it prints, as in Feel No Pain 5+.
pub(super) fn of_unit(
    ability: &Ability,
    rating: Option<&Stat>,
    holder: Holder,
    tables: &Tables,
) -> StoredAbility {
    static DAMAGED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^damaged:? 1\D(\d+) wounds"));
    let name = &ability.name;
    let (name, origin) = match (ability.ability_id.as_str(), rating, DAMAGED.captures(name)) {
        ("feel-no-pain", Some(roll), _) => (format!("{name} {roll}+").replace("++", "+"), Origin::CoreRule),
        ("damaged", Some(wounds), _) => (format!("Damaged {wounds}"), Origin::CoreRule),
        (_, _, Some(found)) if ability.effect.to_string().contains("\"hit\"") => {
            (format!("Damaged {}", &found[1]), Origin::CoreRule)
        }
        _ if ability.ability_type == "core" || name.eq_ignore_ascii_case("Fights First") => {
            (name.clone(), Origin::CoreRule)
        }
        _ if ability.ability_type == "faction" => (name.clone(), Origin::ArmyRule),
        _ => (name.clone(), Origin::Datasheet),
    };
    stored(&name, Some(ability), origin, holder, tables)
}

/// The data set may have only its `name`, and no `record`.
pub(super) fn stored(
    name: &str,
    record: Option<&Ability>,
    origin: Origin,
    holder: Holder,
    tables: &Tables,
) -> StoredAbility {
    let mut stored = StoredAbility { name: name.into(), origin, ..StoredAbility::default() };
    let clauses = record.and_then(|ability| tree::clauses(ability, holder.owner));
    if stored.origin == Origin::CoreRule {
        // It is known by its name.
        stored.lines = clauses.filter(Vec::is_empty).map(|_| Vec::new());
        return stored;
    }
    let name = name_or(name, "Ability");
    stored.digest = record.and_then(|ability| Digest::parse(ability.source_digest.as_ref()?));
    if stored.reading().is_some() || (stored.origin == Origin::ArmyRule && army_rules::named(&name).is_some())
    {
        return stored;
    }
    let of_tree = clauses.map(|clauses| {
        let line = (!clauses.is_empty()).then(|| wh40k::Ability::new(name, Start::Off, clauses));
        Vec::from_iter(line)
    });
    // A faction's new book is later than the texts that our readings are of.
    let is_revised = record.is_some_and(|ability| ability.game_version.is_revised());
    let mut factions = tables.faction_names(holder.faction).into_iter();
    let namesake = factions.find_map(|faction| readings::by_name(faction, holder.name, &stored.name));
    let lines = match (namesake, of_tree) {
        (Some(_), Some(lines)) if is_revised => Some(lines),
        (Some(entry), _) if !entry.lines.is_empty() || !entry.left_out.is_empty() => {
            let read = stored.ability().with_reading(entry);
            stored.left_out = read.left_out;
            read.lines
        }
        (Some(_), None) if !is_revised => Some(Vec::new()),
        (_, of_tree) => of_tree,
    };
    stored.lines = lines.map(|lines| lines.into_iter().flat_map(|line| unchecked(line).lines()).collect());
    stored
}

pub(in crate::import) fn unchecked(line: wh40k::Ability) -> wh40k::Ability {
    wh40k::Ability { start: Start::Off, tag: Some(Tag::Unchecked), ..line }
}
