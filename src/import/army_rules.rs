//! The factions' army rules as ability lines, for a list whose own text is missing or too long to be read well.

use crate::notation::english::wh40k::prose::names_rule;
use crate::systems::wh40k::{Ability, Clause, Limit, Reach, Start, Tag, Test};
use crate::systems::{Name, fold};

pub(super) struct ArmyRule {
    /// The keyword of the armies that have it.
    pub faction: &'static str,
    pub name: &'static str,
    pub holder: Holder,
    /// Whether the army has it in most turns.
    pub is_usual: bool,
    /// Whether it picks a target.
    pub limit: Option<Limit>,
    /// The keywords of the units that it helps, if not the faction's. With none it helps all, allies too.
    units: Option<&'static [&'static str]>,
    /// Words that tell the text that this row stands for from its other versions.
    /// A row has none if the reader of prose does as well.
    marks: &'static [&'static str],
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
    ArmyRule {
        faction,
        name,
        holder: Holder::Army,
        is_usual: true,
        limit: None,
        units: None,
        marks: &[],
        choices,
    }
}

impl ArmyRule {
    const fn marked(self, marks: &'static [&'static str]) -> Self {
        Self { marks, ..self }
    }

    const fn helping(self, units: &'static [&'static str]) -> Self {
        Self { units: Some(units), ..self }
    }

    const fn now_and_then(self) -> Self {
        Self { is_usual: false, ..self }
    }

    const fn limited(self, limit: Limit) -> Self {
        Self { limit: Some(limit), ..self }
    }

    const fn on_each_unit(self) -> Self {
        Self { holder: Holder::Unit, ..self }
    }
}

const fn oath(chapter: &'static str, effects: &'static [&'static [&'static str]]) -> ArmyRule {
    rule(chapter, "Oath of Moment", effects)
        .helping(&["Adeptus Astartes"])
        .marked(&["Codex: Space Marines"])
        .limited(Limit::Mark)
}

/// A chapter comes before the faction that it is part of, and a faction's main rule before its others.
const RULES: &[ArmyRule] = &[
    rule("Black Templars", "Templar Vows", &[&["+1 to wound: melee: S <= T"], &["Precision: melee: Psyker"]])
        .helping(&["Adeptus Astartes"])
        .marked(&["Abhor the Witch", "Accept any Challenge"]),
    oath("Black Templars", &[&["re-roll hits"]]),
    oath("Blood Angels", &[&["re-roll hits"]]),
    oath("Dark Angels", &[&["re-roll hits"]]),
    oath("Deathwatch", &[&["re-roll hits"]]),
    oath("Space Wolves", &[&["re-roll hits"]]),
    oath("Adeptus Astartes", &[&["re-roll hits", "+1 to wound"]]),
    rule("Adeptus Astartes", "Combat Doctrines", &[]),
    rule("Adeptus Astartes", "Transhuman Strategist", &[]),
    rule(
        "Deathwatch",
        "Mission Tactics",
        &[&["Sustained Hits 1"], &["Lethal Hits"], &["Precision: critical hit"]],
    )
    .helping(&["Adeptus Astartes"])
    .now_and_then(),
    rule("Space Wolves", "Curse of the Wulfen", &[]),
    rule("Adepta Sororitas", "Acts of Faith", &[&["one wound is a 6"]]).now_and_then(),
    rule("Adeptus Custodes", "Martial Ka'tah", &[&["Sustained Hits 1: melee"], &["Lethal Hits: melee"]])
        .on_each_unit()
        .marked(&["Stance", "Sustained Hits 1", "Lethal Hits"]),
    rule("Adeptus Custodes", "Aegis of the Emperor", &[&["FNP 5+ against mortal wounds"]]).on_each_unit(),
    rule("Adeptus Custodes", "Aquila Commander", &[]),
    rule(
        "Adeptus Mechanicus",
        "Doctrina Imperatives",
        &[
            &[
                "Heavy: ranged",
                "+1 BS",
                "-1 to be hit: melee: Battleline",
                "-1 to be hit: melee: non-Battleline: when near Battleline",
            ],
            &["+1 WS", "+1 AP: attacker Battleline", "+1 AP: attacker non-Battleline: when near Battleline"],
        ],
    )
    .marked(&["Protector", "Conqueror", "Battleline"]),
    rule("Astra Militarum", "Voice of Command", &[&["+1 BS"], &["+1 WS"], &["+1 A: weapon Rapid Fire"]])
        .helping(&["Regiment", "Squadron"])
        .marked(&["Take Aim", "Fix Bayonets", "First Rank"]),
    rule("Imperial Knights", "Code Chivalric", &[&["re-roll one hit", "re-roll one wound"]])
        .marked(&["Deed", "Quality"]),
    rule("Imperial Knights", "Bondsman", &[]),
    rule("Heretic Astartes", "Dark Pacts", &[&["Lethal Hits"], &["Sustained Hits 1"]]).marked(&[
        "Leadership",
        "Lethal Hits",
        "Sustained Hits 1",
    ]),
    // A Save that is worse by 1 comes to the same as an AP that is better by 1.
    rule(
        "Death Guard",
        "Nurgle's Gift",
        &[&["-1 toughness", "+1 AP"], &["-1 toughness", "-1 to be hit: melee"]],
    )
    .helping(&[])
    .marked(&["Skullsquirm", "Rattlejoint", "melee"]),
    rule(
        "Thousand Sons",
        "Cabal of Sorcerers",
        &[&[
            "re-roll hit 1s: ranged",
            "re-roll hits: ranged: when full Destiny's Ruin",
            "+1 AP: ranged: when Twist of Fate",
            "+1 AP: ranged: when Twist of Fate: when full Twist of Fate",
        ]],
    )
    .helping(&["Thousand Sons", "Scintillating Legions"])
    .marked(&["Destiny's Ruin", "Twist of Fate"])
    .limited(Limit::OneTarget),
    rule(
        "World Eaters",
        "Blessings of Khorne",
        &[
            &["Lethal Hits: melee", "Sustained Hits 1: melee"],
            &["Lethal Hits: melee", "Devastating Wounds: melee: Infantry"],
            &["Sustained Hits 1: melee", "Devastating Wounds: melee: Infantry"],
            &["fight on death 4+", "Lethal Hits: melee"],
            &["fight on death 4+", "Sustained Hits 1: melee"],
            &["fight on death 4+", "Devastating Wounds: melee: Infantry"],
        ],
    )
    .marked(&["Total Carnage", "Warp Blades", "Decapitating Strikes"]),
    rule("Chaos Knights", "Harbingers of Dread", &[&["+1 to wound: when target battle-shocked", "Stealth"]])
        .marked(&["Doom", "Stealth"]),
    rule("Orks", "Waaagh!", &[&["+1 S: melee", "+1 A: melee", "Inv 5+"]]).now_and_then(),
    rule(
        "T'au Empire",
        "For the Greater Good",
        &[&[
            "+1 BS: attacker non-Kroot/Vespid Stingwings/Fortification",
            "Ignores Cover: attacker non-Kroot/Vespid Stingwings/Fortification: when markerlight",
        ]],
    )
    .marked(&["Guided", "Spotted", "Markerlight"]),
    rule("T'au Empire", "Drones", &[]).marked(&["Shield Drone"]),
    rule("Tyranids", "Synapse", &[&["+1 S: melee"]]),
    rule("Tyranids", "Shadow in the Warp", &[]),
    rule(
        "Leagues of Votann",
        "Prioritised Efficiency",
        &[
            &["+1 to hit: when target on objective"],
            &["+1 to hit: when on objective", "-1 to be wounded: S > T: non-Vehicle"],
        ],
    )
    .marked(&["Hostile Acquisition", "Fortify Takeover"]),
    rule("Drukhari", "Power from Pain", &[]).marked(&["Pain abilities"]),
    rule("Asuryani", "Battle Focus", &[]),
    rule("Genestealer Cults", "Cult Ambush", &[]),
    rule("Grey Knights", "Gate of Infinity", &[]),
    rule("Necrons", "Reanimation Protocols", &[]),
    rule("Legiones Daemonica", "The Shadow of Chaos", &[]),
    rule("Emperor's Children", "Thrill Seekers", &[]),
    rule("Agents of the Imperium", "Assigned Agents", &[]),
];

/// A tag such as `(Aura)` may follow the name.
fn all_named(name: &Name) -> impl Iterator<Item = &'static ArmyRule> {
    let name = name.key().split(" (").next().unwrap_or_default();
    RULES.iter().filter(move |rule| fold(rule.name) == name)
}

pub(super) fn named(name: &Name) -> Option<&'static ArmyRule> {
    all_named(name).next()
}

/// The same, as an army with these keywords has it.
pub(super) fn in_army(name: &Name, keywords: &[Name]) -> Option<&'static ArmyRule> {
    all_named(name).find(|rule| keywords.contains(&Name::new(rule.faction))).or_else(|| named(name))
}

/// The main rule of the faction that is among these keywords.
pub(super) fn of_faction(keywords: &[Name]) -> Option<&'static ArmyRule> {
    RULES.iter().find(|rule| keywords.contains(&Name::new(rule.faction)))
}

impl ArmyRule {
    /// Whether it is to be used in place of what is read from a `text`, which may be missing.
    pub fn stands_for(&self, text: &str) -> bool {
        let has = |mark: &&str| text.trim().is_empty() || names_rule(text, &Name::new(mark));
        !self.marks.is_empty() && self.marks.iter().all(has)
    }

    /// It is for any unit, unless some of the army's `keywords` show which it helps.
    pub fn line_in_army(&self, name: &Name, keywords: &[Name]) -> Option<Ability> {
        let mut line = self.line(name)?;
        let test = Test::any(self.units.unwrap_or(&[self.faction]).iter().copied());
        if self.holder == Holder::Army && test.passes(keywords) {
            line.clauses[0].reach = Reach::Army(Some(test));
        }
        Some(line)
    }

    pub fn line(&self, name: &Name) -> Option<Ability> {
        let effects = |set: &&[&str]| set.iter().map(|effect| effect.parse().ok()).collect();
        let choices: Vec<_> = self.choices.iter().map(effects).collect::<Option<_>>()?;
        let (start, reach) = match self.holder {
            Holder::Army => (Start::Off, Reach::Army(None)),
            Holder::Unit => (Start::On, Reach::Unit),
        };
        let tag = (self.is_usual && start == Start::Off).then_some(Tag::AsPlayed);
        let line = Ability {
            tag,
            limit: self.limit,
            ..Ability::new(name.clone(), start, vec![Clause { reach, choices }])
        };
        (!self.choices.is_empty()).then_some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(name: &str, keywords: &[&str]) -> String {
        let (name, keywords) = (Name::new(name), Vec::from_iter(keywords.iter().map(|it| Name::new(it))));
        in_army(&name, &keywords).unwrap().line_in_army(&name, &keywords).unwrap().lines().concat()
    }

    #[test]
    fn every_rule_with_effects_has_a_line() {
        for rule in RULES {
            assert_eq!(rule.line(&Name::new(rule.name)).is_some(), !rule.choices.is_empty(), "{}", rule.name);
        }
    }

    #[test]
    fn a_rule_follows_the_chapter_and_leaves_allies_out() {
        let start = "mark Oath of Moment [as played]:";
        let oath = |keywords| line("Oath of Moment", keywords);
        assert_eq!(
            oath(&["Adeptus Astartes"]),
            format!("{start} Adeptus Astartes [re-roll hits, +1 to wound]")
        );
        assert_eq!(
            oath(&["Adeptus Astartes", "Dark Angels"]),
            format!("{start} Adeptus Astartes [re-roll hits]")
        );
        assert_eq!(oath(&[]), format!("{start} [re-roll hits]"));
    }

    #[test]
    fn a_rule_for_one_turn_is_not_as_played() {
        assert!(line("Waaagh!", &["Orks"]).starts_with("option Waaagh!: army Orks ["));
    }

    #[test]
    fn a_row_stands_only_for_its_own_version_of_a_rule() {
        let gift = named(&Name::new("Nurgle’s Gift (Aura)")).unwrap();
        assert!(gift.stands_for("") && gift.stands_for("**Skullsquirm** hinders melee. Rattlejoint rusts."));
        assert!(!gift.stands_for("Foes nearby have -1 T."));
    }
}
