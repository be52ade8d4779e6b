//! Makes the table of readings again, by running the reader over card files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;

use super::Digest;
use super::table::{Entry, Table};
use crate::error::{Error, Result};
use crate::import::convert::{Outcome, read_among, read_rules};
use crate::import::datasheet::{Ability, Origin};
use crate::import::names::name_or;
use crate::import::store::{StoredAbility, StoredSource};
use crate::systems::Name;

const HEADING: &str =
    "# Readings of rules by the fingerprints of their wording. data/README.md explains this table.";

/// An entry that owns its text.
#[derive(Default)]
struct Made {
    holders: BTreeSet<String>,
    lines: Vec<String>,
    left_out: Vec<String>,
    is_aura: bool,
}

/// By faction, name and wording, which is the order of the table.
type Place = (String, String, Digest);

/// The `old` table with the rules of the `cards` read afresh. It keeps what was written into it, and the
/// wordings that the cards lack, which a release of the data set may still have.
pub(in crate::import) fn remake(
    old: &str,
    cards: &[StoredSource],
    data_set: &StoredSource,
) -> Result<String> {
    let old = Table::parse(old)
        .map_err(|line| Error::invalid(format!("line {line} of the table of readings cannot be read")))?;
    let made = read_all(cards, &digests(data_set));
    let written: HashSet<_> = old.entries.iter().filter(|it| it.is_written).map(|it| it.digest).collect();
    let remade: HashSet<_> = made.keys().map(|(.., digest)| digest).collect();
    let mut entries = old.entries;
    entries.retain(|entry| entry.is_written || !remade.contains(&entry.digest));
    for ((faction, name, digest), made) in &made {
        entries.push(Entry {
            digest: *digest,
            is_written: false,
            faction,
            name,
            holders: made.holders.iter().map(String::as_str).collect(),
            lines: made.lines.iter().map(String::as_str).collect(),
            left_out: made.left_out.iter().map(String::as_str).collect(),
            is_aura: made.is_aura,
        });
    }
    entries.retain(|entry| entry.is_written || !written.contains(&entry.digest));
    entries.sort_by_key(|entry| (entry.faction, entry.name, entry.digest));

    let mut text = format!("{HEADING}\n");
    for of_faction in entries.chunk_by(|a, b| a.faction == b.faction) {
        writeln!(text, "\nfaction {}", of_faction[0].faction).expect("writing to a string cannot fail");
        text.extend(of_faction.iter().map(|entry| format!("{entry}\n")));
    }
    Ok(text)
}

fn digests(source: &StoredSource) -> HashSet<Digest> {
    let mut all: Vec<_> = source.units.iter().flat_map(|unit| &unit.abilities).collect();
    for faction in &source.factions {
        all.extend(faction.rules.iter().chain(faction.enhancements.iter().map(|it| &it.ability)));
        for detachment in &faction.detachments {
            all.extend(detachment.rules.iter().chain(detachment.stratagems.iter().map(|it| &it.ability)));
        }
    }
    all.into_iter().filter_map(|ability| ability.digest).collect()
}

/// Each rule is read as it would be in a list of its faction.
fn read_all(cards: &[StoredSource], known: &HashSet<Digest>) -> BTreeMap<Place, Made> {
    let mut made = BTreeMap::new();
    for source in cards {
        for faction in &source.factions {
            let keywords = keywords(cards, &[Some(&faction.name), faction.parent.as_ref()]);
            let mut add = |holder: Option<&String>, outcomes: Vec<Outcome>| {
                for outcome in outcomes {
                    record(&outcome, &faction.name, holder, known, &mut made);
                }
            };
            let of_army = with_text(&faction.rules);
            add(None, read_rules(&Vec::from_iter(&of_army), &keywords));
            for detachment in &faction.detachments {
                let own = with_text(&detachment.rules);
                let mut outcomes = read_rules(&Vec::from_iter(own.iter().chain(&of_army)), &keywords);
                outcomes.truncate(own.len());
                for stratagem in with_text(detachment.stratagems.iter().map(|it| &it.ability)) {
                    outcomes.extend(read_rules(&[&stratagem], &keywords));
                }
                add(Some(&detachment.name), outcomes);
            }
            let enhancements = with_text(faction.enhancements.iter().map(|it| &it.ability));
            add(None, enhancements.iter().map(|it| read_among(it, &[], &keywords)).collect());
            for unit in source.units.iter().filter(|unit| unit.factions.first() == Some(&faction.name)) {
                let all = with_text(&unit.abilities);
                let own = all.iter().filter(|it| !it.is_rule() && it.origin != Origin::Leader);
                add(Some(&unit.name), own.map(|it| read_among(it, &all, &keywords)).collect());
            }
        }
    }
    made
}

fn with_text<'a>(stored: impl IntoIterator<Item = &'a StoredAbility>) -> Vec<Ability> {
    stored.into_iter().filter(|it| !it.text.trim().is_empty()).map(StoredAbility::ability).collect()
}

fn keywords(cards: &[StoredSource], factions: &[Option<&String>]) -> Vec<Name> {
    let mut all = BTreeSet::new();
    for unit in cards.iter().flat_map(|source| &source.units) {
        if unit.factions.iter().any(|faction| factions.contains(&Some(faction))) {
            all.extend(unit.keywords.iter().chain(unit.models.iter().flat_map(|model| &model.keywords)));
        }
    }
    all.into_iter().map(|keyword| name_or(keyword, "")).collect()
}

fn record(
    outcome: &Outcome,
    faction: &str,
    holder: Option<&String>,
    known: &HashSet<Digest>,
    made: &mut BTreeMap<Place, Made>,
) {
    let (name, text) = (outcome.source.name.to_string(), &outcome.source.text);
    // What the reader leaves out are the rule's own sentences, which must not be kept.
    let left_out = match (outcome.left_out.is_empty(), outcome.lines.is_empty()) {
        (true, _) => Vec::new(),
        (false, true) => vec![name.clone()],
        (false, false) => vec!["a part of its rule".into()],
    };
    // The data set has hashed some texts with their name, its tag, or a stratagem's labels.
    let tag = name.find('(').map_or("", |at| &name[at..]);
    let others = [format!("{name} {text}"), format!("{tag} {text}"), text.to_lowercase()];
    let others = others.iter().map(|text| Digest::of(text)).filter(|digest| known.contains(digest));
    for digest in others.chain([Digest::of(text)]) {
        let entry = made.entry((faction.into(), name.clone(), digest)).or_default();
        entry.holders.extend(holder.cloned());
        (entry.lines, entry.left_out) = (outcome.reading().effects, left_out.clone());
        entry.is_aura = outcome.is_aura();
    }
}
