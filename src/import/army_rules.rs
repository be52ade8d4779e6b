//! The factions' army rules as ability lines, for a list whose own text is missing or cannot be used.

use crate::systems::wh40k::{Ability, Clause, Reach, Start};
use crate::systems::{Name, fold};

pub(super) struct ArmyRule {
    /// The keyword of the units that have it.
    pub faction: &'static str,
    pub name: &'static str,
    pub holder: Holder,
    /// Sets of effects, of which its player picks one. There are none if it touches no dice.
    choices: &'static [&'static [&'static str]],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// The whole army, as an option.
    Army,
    /// Each unit that lists it, always.
    Unit,
}

const fn rule(
    faction: &'static str,
    name: &'static str,
    choices: &'static [&'static [&'static str]],
) -> ArmyRule {
    ArmyRule { faction, name, holder: Holder::Army, choices }
}

/// A chapter comes before the faction that it is part of.
const RULES: &[ArmyRule] = &[
    rule("Black Templars", "Templar Vows", &[&["+1 to wound: melee: S <= T"], &["Precision: melee: Psyker"]]),
    rule("Adeptus Astartes", "Oath of Moment", &[&["re-roll hits", "+1 to wound: when full oath"]]),
    rule("Deathwatch", "Mission Tactics", &[&["Sustained Hits 1"], &["Lethal Hits"]]),
    rule("Space Wolves", "Curse of the Wulfen", &[]),
    rule("Agents of the Imperium", "Assigned Agents", &[]),
    rule("Adepta Sororitas", "Acts of Faith", &[&["one wound is a 6"]]),
    ArmyRule {
        holder: Holder::Unit,
        ..rule("Adeptus Custodes", "Martial Ka'tah", &[&["Sustained Hits 1: melee"], &["Lethal Hits: melee"]])
    },
    rule(
        "Adeptus Mechanicus",
        "Doctrina Imperatives",
        &[
            &["Heavy: ranged", "+1 BS", "-1 to be hit: melee: when near Battleline"],
            &["+1 WS", "+1 AP: when near Battleline"],
        ],
    ),
    rule("Astra Militarum", "Voice of Command", &[&["+1 BS"], &["+1 WS"], &["+1 A: weapon Rapid Fire"]]),
    rule("Imperial Knights", "Code Chivalric", &[&["re-roll one hit", "re-roll one wound"]]),
    rule("Heretic Astartes", "Dark Pacts", &[&["Lethal Hits"], &["Sustained Hits 1"]]),
    rule(
        "Death Guard",
        "Nurgle's Gift",
        &[
            &["-1 toughness", "-1 to be hit: melee: when hindering plague"],
            &["-1 toughness", "+1 AP: when weakening plague"],
        ],
    ),
    rule("Thousand Sons", "Cabal of Sorcerers", &[&["re-roll hit 1s"], &["+1 AP"]]),
    rule(
        "World Eaters",
        "Blessings of Khorne",
        &[
            &["Lethal Hits: melee", "Sustained Hits 1: melee"],
            &["Lethal Hits: melee", "Devastating Wounds: melee: Infantry"],
            &["Sustained Hits 1: melee", "Devastating Wounds: melee: Infantry"],
        ],
    ),
    rule("Chaos Knights", "Harbingers of Dread", &[&["+1 to wound: when target battle-shocked", "Stealth"]]),
    rule("Orks", "Waaagh!", &[&["+1 S: melee", "+1 A: melee", "Inv 5+"]]),
    rule("T'au Empire", "For the Greater Good", &[&["+1 BS", "Ignores Cover: when markerlight"]]),
    rule("Tyranids", "Synapse", &[&["+1 S: melee"]]),
    rule("Tyranids", "Shadow in the Warp", &[]),
    rule(
        "Leagues of Votann",
        "Prioritised Efficiency",
        &[&["+1 to hit"], &["-1 to be wounded: S > T: non-Vehicle"]],
    ),
    rule("Asuryani", "Battle Focus", &[]),
    rule("Genestealer Cults", "Cult Ambush", &[]),
    rule("Grey Knights", "Gate of Infinity", &[]),
    rule("Necrons", "Reanimation Protocols", &[]),
    rule("Legiones Daemonica", "The Shadow of Chaos", &[]),
    rule("Emperor's Children", "Thrill Seekers", &[]),
];

/// A tag such as `(Aura)` may follow the name.
pub(super) fn named(name: &Name) -> Option<&'static ArmyRule> {
    let name = name.key().split(" (").next()?;
    RULES.iter().find(|rule| fold(rule.name) == name)
}

/// The main rule of the faction that is among these keywords.
pub(super) fn of_faction(keywords: &[Name]) -> Option<&'static ArmyRule> {
    RULES.iter().find(|rule| keywords.contains(&Name::new(rule.faction)))
}

impl ArmyRule {
    pub fn line(&self, name: &Name) -> Option<Ability> {
        let effects = |set: &&[&str]| set.iter().map(|effect| effect.parse().ok()).collect();
        let choices: Vec<_> = self.choices.iter().map(effects).collect::<Option<_>>()?;
        let (start, reach) = match self.holder {
            Holder::Army => (Start::Off, Reach::Army(None)),
            Holder::Unit => (Start::On, Reach::Unit),
        };
        let clauses = vec![Clause { reach, choices }];
        (!self.choices.is_empty()).then(|| Ability::new(name.clone(), start, clauses))
    }
}

#[test]
fn every_rule_with_effects_has_a_line() {
    for rule in RULES {
        assert_eq!(rule.line(&Name::new(rule.name)).is_some(), !rule.choices.is_empty(), "{}", rule.name);
    }
}
