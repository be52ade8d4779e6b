//! Everything that differs between the editions.

use super::Rule;
use super::effects::in_force::InForce;

/// An edition of the core rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// 10th edition, with the 2024 commentary.
    Tenth,
    /// 11th edition, with errata to November 2026.
    #[default]
    Eleventh,
}

/// What stands between a gun and its target.
#[derive(Clone, Copy, Default)]
pub(super) struct Hindrance {
    /// Steps worse, apart from hit modifiers.
    pub skill: i64,
    /// These two are the help of plunging fire.
    pub skill_bonus: i64,
    pub ap_bonus: i64,
    pub hit_modifier: i64,
    /// Natural rolls under this miss.
    pub floor: i64,
    pub no_hit_rerolls: bool,
    pub cover_helps_save: bool,
}

impl Edition {
    /// 10 or 11.
    pub fn number(self) -> u8 {
        match self {
            Self::Tenth => 10,
            Self::Eleventh => 11,
        }
    }

    /// Cover, Stealth, overwatch, and indirect and plunging fire, for a ranged attack.
    pub(super) fn hindrance(self, rules: &InForce) -> Hindrance {
        let table = &rules.table;
        let (stealth, indirect) = (rules.has(Rule::Stealth), table.has(&Rule::Indirect));
        let cover =
            |given: bool| (given || indirect || table.has(&Rule::Cover)) && !rules.has(Rule::IgnoresCover);
        let plunging = i64::from(table.has(&Rule::PlungingFire));
        match self {
            Self::Tenth => Hindrance {
                ap_bonus: plunging,
                hit_modifier: -i64::from(stealth) - i64::from(indirect),
                floor: if indirect { 4 } else { 0 },
                cover_helps_save: cover(false),
                ..Hindrance::default()
            },
            Self::Eleventh => Hindrance {
                skill: i64::from(cover(stealth)),
                skill_bonus: plunging,
                floor: match (indirect, table.has(&Rule::Stationary) && table.has(&Rule::Spotted)) {
                    (false, _) => 0,
                    (true, true) => 4,
                    (true, false) => 6,
                },
                no_hit_rerolls: indirect || table.overwatch().is_some(),
                ..Hindrance::default()
            },
        }
    }

    pub(super) fn ignores_hit_penalties(self, rules: &InForce) -> bool {
        rules.has(Rule::IgnoreHitModifiers) || (self == Self::Eleventh && rules.has(Rule::Psychic))
    }

    /// Whether an Extra Attacks weapon takes changes to its attacks only from its own effects.
    pub(super) fn fixes_extra_attacks(self) -> bool {
        self == Self::Tenth
    }

    pub(super) fn lethal_hits_are_optional(self) -> bool {
        self == Self::Eleventh
    }

    /// The most that armour save modifiers may add up to, AP included.
    pub(super) fn best_save_modifier(self) -> i64 {
        if self == Self::Tenth { 1 } else { i64::MAX }
    }

    /// Whether a batch's saves are all rolled first, and then applied lowest first.
    pub(super) fn sorts_saves(self) -> bool {
        self == Self::Eleventh
    }

    /// Whether Toughness, and a Precision weapon's character, are settled again for each batch.
    pub(super) fn looks_again_each_batch(self) -> bool {
        self == Self::Eleventh
    }

    /// Whether a keyword goes with the last model that has it, from the next batch on.
    pub(super) fn loses_keywords_with_models(self) -> bool {
        self == Self::Eleventh
    }

    /// Whether Devastating Wounds wait for all the unit's other attacks, or only for their own batch.
    pub(super) fn holds_devastating_wounds(self) -> bool {
        self == Self::Tenth
    }

    pub(super) fn reduces_devastating_damage(self, rules: &InForce) -> bool {
        self == Self::Tenth || rules.has(Rule::ReduceDevastatingDamage)
    }

    /// Damage after its modifiers, rounded up once.
    pub(super) fn modified_damage(self, roll: i64, bonus: i64, halved: bool, reduction: i64) -> i64 {
        let halve = |damage: i64| if halved { (damage + 1).div_euclid(2) } else { damage };
        match self {
            Self::Tenth => halve(roll) + bonus - reduction,
            Self::Eleventh => halve(roll + bonus) - reduction,
        }
    }

    /// Whether a unit with Fights First strikes before its attacker, which may have it too or have charged.
    pub(super) fn lets_defender_strike_first(self, attacker_fights_first: bool) -> bool {
        self == Self::Tenth || !attacker_fights_first
    }

    /// The charge roll that crosses a `gap`. In 11th a unit stops outside 2", and in 10th it need only come within 1".
    pub(super) fn charge_needed(self, gap: i64) -> i64 {
        if self == Self::Tenth { gap - 1 } else { gap.max(3) }
    }

    /// Whether a unit that has `left` of its `full` strength takes a battle-shock test.
    pub(super) fn tests_for_battle_shock(self, left: i64, full: i64) -> bool {
        2 * left < full || (self == Self::Eleventh && 2 * left == full)
    }

    /// The faces on which a Hazardous test fails, and the mortal wounds that it then costs.
    pub(super) fn hazard(self, all_monsters_or_vehicles: bool) -> (i64, i64) {
        match self {
            Self::Tenth => (1, 3),
            Self::Eleventh => (2, if all_monsters_or_vehicles { 3 } else { 1 }),
        }
    }
}
