//! Whether the release that `web/package-lock.json` pins is still read well. `.ci/run` installs it and runs these.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

use super::bundle::Bundle;
use super::{file, harmless};
use crate::error::Limits;
use crate::import::loader::Disk;
use crate::import::readings::{self, Digest};
use crate::import::store::{Datasheets, StoredSource};
use crate::options::Options;
use crate::systems::wh40k::Edition;

const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/node_modules/@alpaca-software/40kdc-data");

/// The kinds of effect that may touch dice. Some are read, and the rest are known to be not modelled.
const KNOWN_EFFECTS: &str = "ability-activate ability-grant ability-modifier act-on-death attack-restriction \
    auto-result bs-modifier counts-as damage-reduction designate designate-target destroy-models feel-no-pain \
    fight-first fight-on-death ignore-modifiers invulnerable-save keyword-grant model-destruction mortal-wounds \
    permission re-roll resource-die resource-spend roll-modifier roll-result rule-state stat-modifier targeting \
    targeting-permission unit-keyword unit-keyword-grant unit-tag weapon-ability-grant weapon-grant";

/// More of one unknown kind mean that the format has changed.
const MOST_OF_AN_UNKNOWN_KIND: usize = 20;

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    serde_json::from_str(&file::in_folder(PACKAGE.as_ref(), &Limits::default(), &Disk).unwrap().json).unwrap()
});

static SOURCE: LazyLock<StoredSource> =
    LazyLock::new(|| super::read_folder(PACKAGE.as_ref(), &Limits::default(), &Disk).unwrap());

#[track_caller]
fn assert_share(what: &str, count: usize, of: usize, least_percent: usize) {
    println!("{what}: {count} of {of}");
    assert!(100 * count >= least_percent * of, "that is under {least_percent}%");
}

#[test]
#[ignore = "it needs the page's packages"]
fn every_unit_has_stats_and_nearly_all_have_weapons() {
    let mut datasheets = Datasheets::default();
    datasheets.insert(SOURCE.clone());
    let (mut with_stats, mut with_weapons, mut whole) = (0, 0, 0);
    for found in datasheets.units(Edition::Eleventh) {
        let stored = found.read().unwrap();
        let sheet = stored.datasheet(&stored.size(None), &Options::default().limits);
        with_stats +=
            usize::from(!sheet.models.is_empty() && sheet.models.iter().all(|it| it.profile.is_some()));
        with_weapons += usize::from(!sheet.weapons.is_empty());
        whole += usize::from(sheet.remarks.unapplied.is_empty());
    }
    let units = SOURCE.units.len();
    assert!(units >= 900, "it has only {units} units");
    assert_share("units with stats", with_stats, units, 100);
    assert_share("units with weapons", with_weapons, units, 95);
    assert_share("units with no unknown id or weapon ability", whole, units, 95);
}

#[test]
#[ignore = "it needs the page's packages"]
fn we_have_readings_of_a_large_share_of_its_rules() {
    let of_units: Vec<_> = BUNDLE.abilities.iter().filter(|it| it.ability_type == "unit").collect();
    let mut known = 0;
    for ability in &of_units {
        let digest = ability.source_digest.as_deref().and_then(Digest::parse);
        known += usize::from(digest.is_some_and(|digest| readings::of(digest, &ability.name).is_some()));
    }
    assert_share("units' abilities that are known by their digest", known, of_units.len(), 60);
}

#[test]
#[ignore = "it needs the page's packages"]
fn no_unknown_kind_of_effect_is_common() {
    let mut unknown: BTreeMap<&str, usize> = BTreeMap::new();
    let mut nodes: Vec<&Value> = BUNDLE.abilities.iter().map(|ability| &ability.effect).collect();
    while let Some(node) = nodes.pop() {
        let kind = node["type"].as_str().unwrap_or("none");
        if harmless::BRANCHES.contains(&kind) {
            nodes.extend(harmless::inside(node));
        } else if !harmless::LEAVES.contains(&kind) && !KNOWN_EFFECTS.split(' ').any(|known| known == kind) {
            *unknown.entry(kind).or_default() += 1;
        }
    }
    println!("effects of an unknown kind: {unknown:?}");
    assert!(unknown.values().all(|&count| count <= MOST_OF_AN_UNKNOWN_KIND));
}

/// A new release may rightly have changed most records, so this only says how many corrections it keeps.
#[test]
#[ignore = "it needs the page's packages"]
fn some_corrections_still_hold() {
    let package = file::in_folder(PACKAGE.as_ref(), &Limits::default(), &Disk).unwrap();
    let mut source = super::uncorrected("the package", &package).unwrap();
    let held = super::corrections::correct(&mut source, &super::Pins::of(&package.json));
    println!("corrections that hold: {held}");
    assert!(held > 0, "none holds, so make the table again with `data/remake`");
}
