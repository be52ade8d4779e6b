//! A faction's file, with only the keys that are used.

use serde::Deserialize;

use super::text::Text;
use crate::error::{Result, beyond};
use crate::import::store::GamePhase;

const MOST_ENTRIES: u64 = 300;
const MOST_PROSE: u64 = 20_000;

#[derive(Deserialize)]
pub(super) struct CardFile {
    pub name: Text,
    #[serde(default)]
    pub source: Text,
    #[serde(default)]
    pub updated: Text,
    #[serde(rename = "compatibleDataVersion")]
    pub data_version: Option<u32>,
    #[serde(default)]
    pub parent_name: Text,
    #[serde(default)]
    pub rules: Rules,
    #[serde(default)]
    pub detachments: Vec<Named>,
    #[serde(default)]
    pub stratagems: Vec<Stratagem>,
    #[serde(default)]
    pub enhancements: Vec<Ability>,
    #[serde(default)]
    pub datasheets: Vec<Card>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name")]
pub(super) enum Named {
    Record { name: Text },
    Bare(Text),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Rules {
    pub army: Vec<Rule>,
    pub detachment: Vec<DetachmentRules>,
}

#[derive(Deserialize)]
pub(super) struct DetachmentRules {
    pub detachment: Text,
    pub rules: Vec<Rule>,
}

#[derive(Deserialize)]
pub(super) struct Rule {
    pub name: Text,
    #[serde(rename = "rules")]
    pub parts: Vec<Part>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part {
    pub order: u32,
    #[serde(rename = "type")]
    pub kind: PartKind,
    pub title: Text,
    pub text: Text,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum PartKind {
    Header,
    Image,
    Quote,
    #[default]
    #[serde(other)]
    Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Stratagem {
    pub name: Text,
    pub detachment: Text,
    pub cost: Text,
    pub turn: Text,
    pub phase: Vec<Phase>,
    pub when: Text,
    pub target: Text,
    pub effect: Text,
    pub restrictions: Text,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phase {
    Any,
    #[serde(untagged)]
    One(GamePhase),
}

/// One datasheet.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Card {
    pub name: Text,
    pub stats: Vec<Stats>,
    #[serde(default)]
    pub source: Text,
    #[serde(default)]
    pub factions: Vec<Text>,
    #[serde(default)]
    pub keywords: Vec<Text>,
    #[serde(default)]
    pub ranged_weapons: Vec<Weapon>,
    #[serde(default)]
    pub melee_weapons: Vec<Weapon>,
    #[serde(default)]
    pub abilities: Abilities,
    #[serde(default)]
    pub composition: Vec<Text>,
    #[serde(default)]
    pub loadout: Text,
    /// Its wargear options, in words.
    #[serde(default)]
    pub wargear: Vec<Text>,
    #[serde(default)]
    pub wargear_options: Vec<WargearGroup>,
    #[serde(default)]
    pub points: Vec<Price>,
    pub additional_cost: Option<Surcharge>,
    #[serde(default)]
    pub leader: Text,
    #[serde(default)]
    pub legends: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Stats {
    pub name: Text,
    pub m: Text,
    pub t: Text,
    pub sv: Text,
    pub w: Text,
    pub ld: Text,
    pub oc: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Weapon {
    pub profiles: Vec<Mode>,
    /// The rules of its keywords that are no core rules.
    pub abilities: Vec<Ability>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mode {
    pub name: Text,
    pub range: Text,
    pub attacks: Text,
    pub skill: Text,
    pub strength: Text,
    pub ap: Text,
    pub damage: Text,
    pub keywords: Vec<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Abilities {
    pub core: Vec<Named>,
    pub faction: Vec<Named>,
    pub other: Vec<Ability>,
    pub special: Vec<Ability>,
    pub wargear: Vec<Ability>,
    /// Each is a heading, with the abilities under it.
    pub primarch: Vec<Heading>,
    pub damaged: Damaged,
    pub invul: Invulnerable,
}

/// An enhancement is one too, as is a piece of wargear in a group.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Ability {
    pub name: Text,
    pub description: Text,
    pub cost: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Heading {
    pub name: Text,
    pub abilities: Vec<Ability>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Damaged {
    pub range: Text,
    pub description: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Invulnerable {
    pub value: Text,
    /// Its footnote.
    pub info: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WargearGroup {
    pub instruction: Text,
    pub options: Vec<Ability>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Price {
    pub cost: Text,
    pub models: Text,
    /// A price with either of these holds only in such an army.
    pub keyword: Text,
    pub detachment: Text,
}

/// What each copy of a unit costs more, once an army has so many.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Surcharge {
    pub cost: Text,
    pub after_selections: u32,
}

impl Price {
    /// The most models that it pays for, and its points.
    pub fn read(&self) -> Option<(u32, i64)> {
        let models = self.models.parse::<u8>().ok().filter(|&models| models > 0)?;
        Some((models.into(), self.cost.points()?))
    }
}

impl Named {
    pub fn name(&self) -> String {
        let (Self::Record { name } | Self::Bare(name)) = self;
        name.plain()
    }
}

impl Card {
    pub fn offered_wargear(&self) -> impl Iterator<Item = &Ability> {
        self.wargear_options.iter().flat_map(|group| &group.options)
    }

    /// Each name in its prose is looked for among all its entries, so both are limited.
    pub fn check_size(&self) -> Result<()> {
        let Abilities { core, faction, other, special, wargear, primarch, .. } = &self.abilities;
        let weapons = self.ranged_weapons.iter().chain(&self.melee_weapons);
        let entries = weapons.map(|it| it.profiles.len() + it.abilities.len()).sum::<usize>()
            + primarch.iter().map(|it| it.abilities.len()).sum::<usize>()
            + [core.len(), faction.len(), other.len(), special.len(), wargear.len()].iter().sum::<usize>()
            + [self.stats.len(), self.points.len(), self.keywords.len(), self.factions.len()]
                .iter()
                .sum::<usize>()
            + self.offered_wargear().count();
        let prose = self.composition.iter().chain(&self.wargear).chain([&self.loadout, &self.leader]);
        let name = self.name.plain();
        beyond(&format!("entries on the card of `{name}`"), entries as u64, MOST_ENTRIES)?;
        let length = prose.map(|text| text.len() as u64).sum();
        beyond(&format!("bytes in the loadout and options of `{name}`"), length, MOST_PROSE)
    }
}
