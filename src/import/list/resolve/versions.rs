//! What a list's data version says of sources that are older. Most versions change a few points, so a unit is
//! marked only for one that is known to have changed most units like it.

use crate::import::datasheet::{Ability, ArmyList, Datasheet, Origin};
use crate::import::remarks::Remarks;
use crate::import::store::{About, CombinedFaction, rule_key};
use crate::systems::Name;
use crate::systems::wh40k::Edition;

struct Change {
    version: u32,
    /// No file from before this day has it.
    earliest: &'static str,
    /// The keywords of the factions whose every datasheet it replaced.
    factions: &'static [&'static str],
    /// Those in which it changed most Infantry with a save of 3+ or better.
    armoured_infantry: &'static [&'static str],
    /// The army rules that it took away, and the one that took their place.
    replaced: Option<(&'static [&'static str], &'static str)>,
    /// An army rule that kept only its name.
    rewritten: Option<&'static str>,
}

const CHANGES: [Change; 3] = [
    Change {
        version: 946,
        earliest: "2026-08-20",
        factions: &["Orks"],
        armoured_infantry: &[],
        replaced: None,
        rewritten: None,
    },
    Change {
        version: 963,
        earliest: "2026-09-30",
        factions: &["Adeptus Astartes"],
        armoured_infantry: &[
            "Heretic Astartes",
            "Death Guard",
            "Emperor's Children",
            "Grey Knights",
            "Thousand Sons",
            "World Eaters",
        ],
        replaced: Some((&["Oath of Moment", "Templar Vows", "Mission Tactics"], "Combat Doctrines")),
        rewritten: None,
    },
    Change {
        version: 981,
        earliest: "2026-10-01",
        factions: &["Adeptus Custodes"],
        armoured_infantry: &[],
        replaced: None,
        rewritten: Some("Martial Ka'tah"),
    },
];

impl Change {
    fn is_after(&self, source: &About) -> bool {
        match source.data_version {
            Some(version) => version < self.version,
            None => !source.date.is_empty() && *source.date < *self.earliest,
        }
    }

    fn reached(&self, sheet: &Datasheet) -> bool {
        let has = |keyword: &&str| sheet.keywords.contains(&Name::new(keyword));
        let mut profiles = sheet.models.iter().filter_map(|group| group.profile.as_ref());
        let is_armoured_infantry = has(&"Infantry") && profiles.any(|it| it.stats.save <= 3);
        self.factions.iter().any(has) || (is_armoured_infantry && self.armoured_infantry.iter().any(has))
    }
}

/// Those up to a list's `version`. 10th edition's app has numbers of its own.
fn changes(version: Option<u32>, edition: Edition) -> impl Iterator<Item = &'static Change> {
    CHANGES.iter().filter(move |it| edition == Edition::Eleventh && Some(it.version) <= version)
}

/// The version that changed most units like this `sheet` since the `source` of its stats.
pub(super) fn changed_in(
    sheet: &Datasheet,
    source: &About,
    version: Option<u32>,
    edition: Edition,
) -> Option<u32> {
    changes(version, edition)
        .filter(|it| it.is_after(source) && it.reached(sheet))
        .map(|it| it.version)
        .last()
}

/// Says once for the army that the list is newer or older than the `sources` of its stats.
pub(super) fn compare(version: u32, sources: &[&About], remarks: &mut Remarks) {
    let known = || sources.iter().filter_map(|it| Some((it.data_version?, &it.name)));
    if let Some((oldest, name)) = known().min().filter(|(oldest, _)| *oldest < version) {
        remarks.warn(format!(
            "the list is of data version {version}, and `{name}` of {oldest}, so even a unit that is not marked \
             may have changed; add a newer roster or card file"
        ));
    } else if let Some((newest, name)) = known().max().filter(|(newest, _)| *newest > version) {
        remarks.note(format!(
            "the list is of data version {version}, and has the later stats of `{name}` ({newest})"
        ));
    }
}

/// Takes from the `list` the army rules that its `version` no longer has. One that was rewritten is left as a
/// name, which is not modelled.
pub(super) fn drop_old_rules(list: &mut ArmyList, faction: &CombinedFaction, version: Option<u32>) {
    for change in changes(version, list.edition) {
        let (version, source) = (change.version, faction.rules_source);
        let is_current = source.is_some_and(|it| it.data_version >= Some(version));
        if let Some((lost, successor)) = change.replaced.filter(|_| !is_current) {
            let is_lost =
                |rule: &Ability| rule.origin == Origin::ArmyRule && lost.iter().any(|it| is_called(rule, it));
            let had = list.abilities.iter().find(|rule| is_lost(rule)).map(|rule| rule.name.clone());
            list.abilities.retain(|rule| !is_lost(rule));
            list.datasheets.iter_mut().for_each(|sheet| sheet.drop_abilities(is_lost));
            // Where no source says, the table of army rules would bring the old one back.
            let is_of_faction =
                |sheet: &Datasheet| change.factions.iter().any(|it| sheet.keywords.contains(&Name::new(it)));
            let by_table = source.is_none() && list.datasheets.iter().any(is_of_faction);
            if let Some(had) = had.or(by_table.then(|| Name::new(lost[0]))) {
                list.remarks.warn(format!(
                    "`{had}` is not offered, as data version {version} replaced it with `{successor}`"
                ));
                if list
                    .abilities
                    .iter()
                    .all(|rule| rule.origin != Origin::ArmyRule || !is_called(rule, successor))
                {
                    list.abilities.push(Ability::new(Name::new(successor), String::new(), Origin::ArmyRule));
                }
            }
        }
        if let Some(name) = change.rewritten.filter(|_| source.is_some_and(|it| change.is_after(it))) {
            let of_units = list.datasheets.iter_mut().flat_map(|sheet| &mut sheet.abilities);
            for rule in of_units.filter(|rule| is_called(rule, name)) {
                *rule = Ability::new(rule.name.clone(), String::new(), Origin::Datasheet);
                list.remarks.warn(format!("`{name}` is not applied, as data version {version} rewrote it"));
            }
            list.abilities.retain(|rule| !is_called(rule, name));
        }
    }
}

pub(super) fn is_lost(rule: &str, version: Option<u32>, edition: Edition) -> bool {
    let mut lost = changes(version, edition).filter_map(|it| it.replaced).flat_map(|(lost, _)| lost);
    lost.any(|name| rule_key(name) == rule_key(rule))
}

fn is_called(rule: &Ability, name: &str) -> bool {
    rule_key(rule.name.as_ref()) == rule_key(name)
}
