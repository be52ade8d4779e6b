//! Every effect, declared once. The parser, the printer, the suggestions and the manual all read this table.

use crate::dice::Dice;

/// The sort of an effect, which decides what it does in each place that it can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ability,
    Accepted,
    Modifier,
    Reroll,
    Mortal,
    /// Protects its owner wherever it stands.
    Defence,
    Situation,
    Choice,
}

/// What fills the placeholder in a spelling.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(i64),
    Dice(Dice),
}

pub(crate) struct Entry {
    pub kind: Kind,
    /// The first is the one printed. A placeholder in braces is `+n`, `-n`, `±n`, `n`, `roll`, `inches`,
    /// `+inches`, `ap` or `dice`; one that ends in `=` and a number may be left out.
    pub spellings: &'static [&'static str],
    pub meaning: &'static str,
    pub build: fn(Option<Value>) -> Option<Rule>,
}

macro_rules! vocabulary {
    ($($kind:ident { $(#[doc = $meaning:literal] $name:ident $(($value:ident: $type:ty))? = $($spelling:literal)|+,)* })*) => {
        /// What an [`Effect`](crate::systems::wh40k::Effect) does. A roll such as 5+ is the number 5.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[doc = $meaning] $name $(($type))?,)*)*
        }

        enum Index { $($($name,)*)* }

        pub(crate) const VOCABULARY: &[Entry] = &[$($(Entry {
            kind: Kind::$kind,
            spellings: &[$($spelling),+],
            meaning: $meaning,
            build: |_value| Some(Rule::$name $((match _value? { Value::$value(value) => value.try_into().ok()?, _ => return None }))?),
        },)*)*];

        impl Rule {
            pub(crate) fn entry(&self) -> &'static Entry {
                match self { $($(Self::$name { .. } => &VOCABULARY[Index::$name as usize],)*)* }
            }

            pub(crate) fn value(&self) -> Option<Value> {
                match self {
                    $($($(Self::$name(value) => Some(Value::$value(<$type>::clone(value).into())),)?)*)*
                    _ => None,
                }
            }
        }
    };
}

vocabulary! {
    Ability {
        /// Hits without a roll, and never critically.
        Torrent = "Torrent",
        /// A critical hit wounds without a roll.
        LethalHits = "Lethal Hits" | "Lethal",
        /// A critical hit adds this many ordinary hits.
        SustainedHits(Dice: Dice) = "Sustained Hits {dice}" | "Sustained {dice}",
        /// A critical wound skips every save.
        DevastatingWounds = "Devastating Wounds" | "Dev Wounds",
        /// Re-rolls failed wound rolls.
        TwinLinked = "Twin-linked",
        /// Wounds critically on this roll. Name the keyword, as in `Anti-Vehicle 4+`.
        Anti(Number: u8) = "Anti {roll}",
        /// Adds this many attacks (1 if not given) for each whole five models in the target.
        Blast(Number: u32) = "Blast {n=1}",
        /// The same as Blast.
        Cleave(Number: u32) = "Cleave {n=1}",
        /// Adds this many attacks at half range.
        RapidFire(Dice: Dice) = "Rapid Fire {dice}",
        /// Adds this much damage at half range.
        Melta(Number: u32) = "Melta {n}",
        /// +1 to hit when stationary.
        Heavy = "Heavy",
        /// +1 to wound after a charge.
        Lance = "Lance",
        /// The target gets no cover.
        IgnoresCover = "Ignores Cover",
        /// May attack when the situation is `indirect`.
        IndirectFire = "Indirect Fire",
        /// Attacks go to a character.
        Precision = "Precision",
        /// In 11th, ignores cover and penalties to hit.
        Psychic = "Psychic",
        /// Attacks only the targets named, as in `Hunter: Monster/Vehicle`.
        Hunter = "Hunter",
        /// Beyond 12", a hit that succeeds on a natural 4 or more is critical.
        Conversion = "Conversion",
    }
    Accepted {
        /// Changes nothing here.
        Assault = "Assault",
        /// A model shoots its pistols or its other guns.
        Pistol = "Pistol",
        /// The same as Pistol.
        CloseQuarters = "Close-Quarters",
        /// Fights beside the model's one other melee weapon.
        ExtraAttacks = "Extra Attacks",
        /// Counts once when a report repeats an activation.
        OneShot = "One Shot",
        /// The report gives the risk to the attacker.
        Hazardous = "Hazardous",
    }
    Modifier {
        /// Added to the hit roll.
        ToHit(Number: i32) = "{±n} to hit",
        /// Added to the wound roll.
        ToWound(Number: i32) = "{±n} to wound",
        /// Added to each weapon's attacks.
        Attacks(Number: i32) = "{±n} attacks" | "{±n} attack" | "{±n} A",
        /// Added to Strength.
        Strength(Number: i32) = "{±n} strength" | "{±n} S",
        /// Added to each attack's damage.
        Damage(Number: u32) = "{+n} damage" | "{+n} D",
        /// Rolled for each weapon, and added to its attacks.
        RolledAttacks(Dice: Dice) = "+{dice} attacks" | "+{dice} A",
        /// Rolled once for each line of weapons, and added to Strength.
        RolledStrength(Dice: Dice) = "+{dice} strength" | "+{dice} S",
        /// Rolled for each attack, and added to its damage. It is never re-rolled.
        RolledDamage(Dice: Dice) = "+{dice} damage",
        /// Makes saves harder.
        ImproveAp(Number: u32) = "improve AP by {n}" | "{+n} AP",
        /// Makes saves easier, down to AP 0.
        WorsenAp(Number: u32) = "worsen AP by {n}",
        /// Hits critically on this roll.
        CriticalHits(Number: u8) = "critical hits {roll}" | "critical hits on {roll}" | "crit hits {roll}",
        /// Wounds critically on this roll.
        CriticalWounds(Number: u8) = "critical wounds {roll}" | "critical wounds on {roll}" | "crit wounds {roll}",
        /// Every hit roll that succeeds is critical.
        AllHitsCritical = "all hits are critical",
        /// Every wound roll that succeeds is critical.
        AllWoundsCritical = "all wounds are critical",
        /// A better or worse BS. These add up, with 11th's cover, and the result is held to 2+ to 6+.
        BallisticSkill(Number: i32) = "{±n} BS" | "{±n} Ballistic Skill",
        /// The same for WS.
        WeaponSkill(Number: i32) = "{±n} WS" | "{±n} Weapon Skill",
        /// Added to a ranged weapon's range.
        LongerRange(Number: u32) = "{+inches} range",
        /// Taken from the target's Toughness, down to 1.
        LowerToughness(Number: u32) = "{-n} toughness" | "{-n} T",
        /// Drops penalties to the hit roll and to skill, 11th's cover among them, and keeps bonuses.
        IgnoreHitModifiers = "ignore hit modifiers" | "ignores hit modifiers",
        /// Drops penalties to the wound roll, and keeps bonuses.
        IgnoreWoundModifiers = "ignore wound modifiers" | "ignores wound modifiers",
        /// -1 to hit while the unit has this many wounds left, or fewer.
        Damaged(Number: u32) = "Damaged {n}",
        /// Replaces each weapon's Attacks, before any modifier. Of several, the best counts.
        SetAttacks(Dice: Dice) = "set attacks to {dice}",
        /// The same for the BS or WS.
        SetSkill(Number: u8) = "set skill to {roll}",
        /// The same for Strength.
        SetStrength(Dice: Dice) = "set strength to {dice}",
        /// The same for AP.
        SetAp(Number: u32) = "set AP to {ap}",
        /// The same for Damage.
        SetDamage(Dice: Dice) = "set damage to {dice}",
    }
    Reroll {
        /// Re-rolls misses.
        RerollHits = "re-roll hits" | "re-roll all hits" | "re-roll failed hits" | "re-roll misses",
        /// Re-rolls hit rolls of 1.
        RerollHitOnes = "re-roll hit 1s" | "re-roll 1s to hit" | "re-roll hit rolls of 1" | "re-roll hits of 1",
        /// Re-rolls one miss: for its batch on a weapon, for the attacking unit anywhere else.
        RerollOneHit = "re-roll one hit",
        /// Re-rolls every hit roll that is not critical.
        FishForCriticalHits = "fish for critical hits",
        /// Re-rolls failed wound rolls.
        RerollWounds = "re-roll wounds" | "re-roll all wounds" | "re-roll failed wounds",
        /// Re-rolls wound rolls of 1.
        RerollWoundOnes = "re-roll wound 1s" | "re-roll 1s to wound" | "re-roll wound rolls of 1" | "re-roll wounds of 1",
        /// Re-rolls one failed wound roll, in the same way as one hit.
        RerollOneWound = "re-roll one wound",
        /// Re-rolls every wound roll that is not critical.
        FishForCriticalWounds = "fish for critical wounds",
        /// Re-rolls a damage roll that is under its mean.
        RerollDamage = "re-roll damage",
        /// Re-rolls each damage die that shows 1.
        RerollDamageOnes = "re-roll damage 1s" | "re-roll damage rolls of 1" | "re-roll 1s for damage",
        /// Re-rolls the first damage roll that is under its mean. Once, like `re-roll one hit`.
        RerollOneDamage = "re-roll one damage",
        /// Each weapon re-rolls its number of attacks if that is under its mean.
        RerollAttacks = "re-roll attacks" | "re-roll number of attacks" | "re-roll shots",
        /// Re-rolls the first number of attacks that is under its mean. Once, like `re-roll one hit`.
        RerollOneAttacks = "re-roll one attacks" | "re-roll one attacks roll",
        /// The first hit roll that has failed, after any re-roll, becomes a natural 6. Once, like `re-roll one hit`.
        OneHitIsSix = "one hit is a 6",
        /// The same for a wound roll.
        OneWoundIsSix = "one wound is a 6",
    }
    Mortal {
        /// As well as the attack. They spill, and land where Devastating Wounds would.
        MortalWoundsOnCriticalHits(Dice: Dice) =
            "{dice} mortal wounds on critical hits" | "{dice} mortal wound on critical hits",
        /// The same for a critical wound.
        MortalWoundsOnCriticalWounds(Dice: Dice) =
            "{dice} mortal wounds on critical wounds" | "{dice} mortal wound on critical wounds",
        /// Before the unit's weapons: in shooting, unless it has the condition `melee`. It may be `per model`.
        MortalWounds(Dice: Dice) = "{dice} mortal wounds" | "{dice} mortal wound",
        /// The same, after all the unit's attacks.
        MortalWoundsAfter(Dice: Dice) = "{dice} mortal wounds after the attacks" | "{dice} mortal wound after the attacks",
    }
    Defence {
        /// Against shooting: -1 to be hit in 10th, cover in 11th.
        Stealth = "Stealth",
        /// Added to hit rolls against the unit.
        ToBeHit(Number: i32) = "{±n} to be hit",
        /// Added to wound rolls against the unit.
        ToBeWounded(Number: i32) = "{±n} to be wounded",
        /// Taken from each attack's damage, down to 1.
        ReduceDamage(Number: u32) = "{-n} damage" | "{-n} D",
        /// Halves each attack's damage, rounding up.
        HalfDamage = "half damage" | "halve damage",
        /// Added to the armour save.
        ToSave(Number: i32) = "{±n} to save" | "{±n} to saves",
        /// Ignores each point of damage on this roll.
        FeelNoPain(Number: u8) = "FNP {roll}" | "Feel No Pain {roll}" | "{roll} FNP" | "{roll} Feel No Pain",
        /// The same, for mortal wounds and Devastating Wounds only.
        FeelNoPainAgainstMortals(Number: u8) =
            "FNP {roll} against mortal wounds" | "Feel No Pain {roll} against mortal wounds" | "FNP {roll} against mortals",
        /// The same, for Psychic attacks only.
        FeelNoPainAgainstPsychic(Number: u8) =
            "FNP {roll} against psychic" | "Feel No Pain {roll} against psychic" | "FNP {roll} against psychic attacks",
        /// An invulnerable save. It may be `against ranged` or `against melee`.
        Invulnerable(Number: u8) = "Inv {roll}" | "Invuln {roll}" | "InSv {roll}" | "Invulnerable Save {roll}"
            | "{roll} Inv" | "{roll} Invuln" | "{roll} Invulnerable Save",
        /// The unit's own Characters count toward its Toughness, as on a datasheet that has some.
        HighestToughness = "highest Toughness",
        /// The unit has cover. In an ability line, `cover` means this.
        BenefitOfCover = "benefit of cover",
        /// Re-rolls failed saves.
        RerollSaves = "re-roll saves" | "re-roll failed saves" | "re-roll all saves",
        /// Re-rolls saves of 1.
        RerollSaveOnes = "re-roll save 1s" | "re-roll saves of 1" | "re-roll 1s to save",
        /// Re-rolls the first failed save against each attacking unit.
        RerollOneSave = "re-roll one save",
        /// The first failed save of the matchup does no damage. Devastating Wounds fail no save.
        NegateOneAttack = "negate one attack",
        /// The Save becomes this, if that is better.
        Save(Number: u8) = "Sv {roll}" | "Save {roll}",
        /// Added to each model's Toughness.
        Toughness(Number: u32) = "{+n} toughness" | "{+n} T",
        /// Added to each model's Wounds.
        Wounds(Number: u32) = "{+n} wounds" | "{+n} W",
        /// Replaces each model's Toughness, before any modifier.
        SetToughness(Number: u32) = "set toughness to {n}",
        /// The same for Wounds.
        SetWounds(Number: u32) = "set wounds to {n}",
        /// Replaces the Damage of each attack against it, before any modifier. Nothing is added to 0.
        SetEnemyDamage(Number: u32) = "set enemy damage to {n}",
        /// Worsens the AP of attacks against it. In an ability line, `worsen AP` means this.
        WorsenEnemyAp(Number: u32) = "worsen enemy AP by {n}",
        /// Taken from the Attacks of each weapon that attacks the unit, down to 1.
        FewerEnemyAttacks(Number: u32) = "{-n} enemy attacks",
        /// The same for Strength.
        LowerEnemyStrength(Number: u32) = "{-n} enemy strength",
        /// The same for the BS or WS.
        WorseEnemySkill(Number: u32) = "{-n} enemy skill",
        /// The unit strikes first when it strikes back.
        FightsFirst = "Fights First" | "Fight First",
        /// When the unit strikes back, each model that was killed does so all the same on this roll.
        FightOnDeath(Number: u8) = "fight on death {roll}" | "fights on death {roll}",
        /// The same, with no roll.
        AlwaysFightOnDeath = "fight on death" | "fights on death",
    }
    Situation {
        /// Against shooting: +1 to save in 10th, a worse BS in 11th.
        Cover = "cover" | "in cover",
        /// Turns on Rapid Fire and Melta.
        HalfRange = "half range",
        /// Shorter weapons do not fire; those at least twice as long are at half range.
        Range(Number: u32) = "range {inches}",
        /// The gap before the attacker moves. It charges to fight, and stands or moves to shoot.
        Distance(Number: u32) = "distance {inches}",
        /// Added to the charge roll.
        ToCharge(Number: i32) = "{±n} to charge" | "{±n} to charge rolls",
        /// Re-rolls a charge that fails.
        RerollCharge = "re-roll charge" | "re-roll charges" | "re-roll the charge" | "re-roll failed charges",
        /// Adds a D6 to the move before a charge.
        AdvanceAndCharge = "advance and charge",
        /// Turns on Heavy.
        Stationary = "stationary" | "remained stationary",
        /// Turns on Lance.
        Charged = "charged" | "charging" | "on the charge",
        /// Shots hit only on this natural roll (6 if not given).
        Overwatch(Number: u8) = "overwatch {roll=6}" | "snap shooting {roll=6}",
        /// Only Indirect Fire weapons shoot, with its penalties.
        Indirect = "indirect",
        /// With `stationary`, eases indirect fire in 11th.
        Spotted = "spotted",
        /// Only pistols shoot; but a Monster or Vehicle shoots all but Blast, at -1 to hit for the others.
        Engaged = "engaged",
        /// Shots at a Monster or Vehicle are at -1 to hit, and Blast cannot fire. Only an `engaged` unit shoots at any other.
        TargetEngaged = "target engaged",
        /// For shooting: AP is improved by 1 in 10th, and BS in 11th.
        PlungingFire = "plunging fire",
    }
    Choice {
        /// In 11th, rolls to wound in spite of Lethal Hits.
        DeclineLethalHits = "decline lethal hits",
        /// The units fight, and then the target's survivors do.
        StrikeBack = "strike back" | "strikes back" | "fight back",
        /// In a `plan`, each of a unit's weapon lines may take its own target.
        SplitFire = "split fire",
        /// Precision attacks go to the unit as usual.
        NoPrecision = "no precision",
        /// In 11th, damage reduction applies to Devastating Wounds.
        ReduceDevastatingDamage = "reduce devastating damage",
        /// Attacks that may re-roll any miss fish for critical hits instead.
        FishWithHitRerolls = "fish with hit re-rolls",
        /// Attacks that may re-roll any failed wound fish for critical wounds instead.
        FishWithWoundRerolls = "fish with wound re-rolls",
    }
}
