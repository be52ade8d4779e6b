//! Writes dice and effects in the notation.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt::{Display, Formatter, Result};

use crate::dice::Dice;
use crate::effect::{Condition, Effect, Phase, Roll, Rule, Whose};
use crate::keyword::Keywords;

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Dice::Flat(value) => write!(f, "{value}"),
            Dice::D3(0) => write!(f, "D3"),
            Dice::D6(0) => write!(f, "D6"),
            Dice::D3(plus) => write!(f, "D3{plus:+}"),
            Dice::D6(plus) => write!(f, "D6{plus:+}"),
            Dice::TwoD3 => write!(f, "2D3"),
        }
    }
}

impl Display for Phase {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(if *self == Phase::Melee { "melee" } else { "ranged" })
    }
}

impl Display for Roll {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(if *self == Roll::Hit { "hit" } else { "wound" })
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.condition {
            Condition::Always => write!(f, "{}", self.rule),
            Condition::Per { .. } => write!(f, "{} {}", self.rule, self.condition),
            condition => write!(f, "{}: {condition}", self.rule),
        }
    }
}

fn either<T>(choices: &[T], spell: impl Fn(&T) -> String) -> String {
    choices.iter().map(spell).collect::<Vec<_>>().join("/")
}

impl Display for Whose {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(if *self == Whose::Target { "target " } else { "" })
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter) -> Result {
        use Condition::*;
        let all = |keywords: &Keywords| keywords.join(" & ");
        let name = |number: &usize| format!("\"Arm {number}\"");
        match *self {
            Always => Ok(()),
            Both(first, second) => write!(f, "{first}: {second}"),
            Is(keywords) => write!(f, "{}", keywords.join("/")),
            IsNot(keywords) => write!(f, "non-{}", keywords.join("/")),
            IsAllOf(sets) => write!(f, "{}", either(sets, all)),
            IsNotAllOf(sets) => write!(f, "non-{}", either(sets, all)),
            AttackerIs(keywords) => write!(f, "attacker {}", keywords.join("/")),
            During(phase) => write!(f, "{phase}"),
            Situation(situation) => write!(f, "{situation}"),
            Within(inches) => write!(f, "within {inches}\""),
            Beyond(inches) => write!(f, "beyond {inches}\""),
            StrengthIs([Greater]) => write!(f, "S > T"),
            StrengthIs([Greater, Equal]) => write!(f, "S >= T"),
            StrengthIs([Equal]) => write!(f, "S = T"),
            StrengthIs([Less, Equal]) => write!(f, "S <= T"),
            StrengthIs([Less]) => write!(f, "S < T"),
            StrengthIs(orders) => unreachable!("{orders:?} has no sign"),
            WeaponIs(numbers) => write!(f, "weapon {}", either(numbers, name)),
            WeaponIsNot(numbers) => write!(f, "weapon non-{}", either(numbers, name)),
            WeaponHas(abilities) => write!(f, "weapon {}", either(abilities, Rule::to_string)),
            DamageIs(points) => write!(f, "Damage {points}"),
            Critical(roll) => write!(f, "critical {roll}"),
            Per { models, whose, up_to } => {
                match models {
                    1 => write!(f, "per {whose}model")?,
                    _ => write!(f, "per {models} {whose}models")?,
                }
                up_to.map_or(Ok(()), |most| write!(f, " up to {most} times"))
            }
            Unless(other) => write!(f, "unless {}", other.to_string().trim_start_matches("when ")),
            AtMost(most) => write!(f, "at most {most}"),
            BelowStartingStrength(whose) => write!(f, "when {whose}below starting strength"),
            BelowHalfStrength(whose) => write!(f, "when {whose}below half strength"),
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter) -> Result {
        use Rule::*;
        match self {
            Torrent => write!(f, "Torrent"),
            LethalHits => write!(f, "Lethal Hits"),
            SustainedHits(dice) => write!(f, "Sustained Hits {dice}"),
            DevastatingWounds => write!(f, "Devastating Wounds"),
            TwinLinked => write!(f, "Twin-linked"),
            Anti(keywords, roll) => write!(f, "Anti-{} {roll}+", keywords.join("/")),
            Blast(1) => write!(f, "Blast"),
            Blast(extra) => write!(f, "Blast {extra}"),
            Cleave(extra) => write!(f, "Cleave {extra}"),
            RapidFire(dice) => write!(f, "Rapid Fire {dice}"),
            Melta(extra) => write!(f, "Melta {extra}"),
            Heavy => write!(f, "Heavy"),
            Lance => write!(f, "Lance"),
            IgnoresCover => write!(f, "Ignores Cover"),
            IndirectFire => write!(f, "Indirect Fire"),
            Precision => write!(f, "Precision"),
            Psychic => write!(f, "Psychic"),
            Hunter(keywords) => write!(f, "Hunter: {}", keywords.join("/")),
            Conversion => write!(f, "Conversion"),
            Pistol => write!(f, "Pistol"),
            CloseQuarters => write!(f, "Close-Quarters"),
            Hazardous => write!(f, "Hazardous"),
            ExtraAttacks => write!(f, "Extra Attacks"),
            Inert(name) => write!(f, "{name}"),
            ToRoll(roll, by) => write!(f, "{by:+} to {roll}"),
            // The short forms.
            Attacks(2) => write!(f, "+2 A"),
            Strength(1) => write!(f, "+1 S"),
            ExtraDamage(2) => write!(f, "+2 D"),
            ImproveAp(2) => write!(f, "+2 AP"),
            LessDamage(2) => write!(f, "-2 D"),
            LessToughness(2) => write!(f, "-2 T"),
            MoreToughness(2) => write!(f, "+2 T"),
            MoreWounds(2) => write!(f, "+2 W"),
            Overwatch(4) => write!(f, "snap shooting 4+"),
            RolledAttacks(dice) => write!(f, "+{dice} attacks"),
            RolledStrength(dice) => write!(f, "+{dice} strength"),
            RolledDamage(dice) => write!(f, "+{dice} damage"),
            AllWoundsCritical => write!(f, "all wounds are critical"),
            Attacks(by) => write!(f, "{by:+} attacks"),
            Strength(by) => write!(f, "{by:+} strength"),
            ExtraDamage(by) => write!(f, "+{by} damage"),
            ImproveAp(by) => write!(f, "improve AP by {by}"),
            WorsenAp(by) => write!(f, "worsen AP by {by}"),
            Critical(roll, from) => write!(f, "critical {roll}s {from}+"),
            AllHitsCritical => write!(f, "all hits are critical"),
            Skill(Phase::Ranged, by) => write!(f, "{by:+} BS"),
            Skill(Phase::Melee, by) => write!(f, "{by:+} WS"),
            ExtraRange(inches) => write!(f, "+{inches}\" range"),
            LessToughness(by) => write!(f, "-{by} toughness"),
            IgnoreModifiers(roll) => write!(f, "ignore {roll} modifiers"),
            Damaged(wounds) => write!(f, "Damaged {wounds}"),
            SetAttacks(dice) => write!(f, "set attacks to {dice}"),
            SetSkill(roll) => write!(f, "set skill to {roll}+"),
            SetStrength(dice) => write!(f, "set strength to {dice}"),
            SetAp(to) => write!(f, "set AP to {}", -to),
            SetDamage(dice) => write!(f, "set damage to {dice}"),
            RerollFailures(roll) => write!(f, "re-roll {roll}s"),
            RerollOnes(roll) => write!(f, "re-roll {roll} 1s"),
            RerollSingle(roll) => write!(f, "re-roll one {roll}"),
            Fish(roll) => write!(f, "fish for critical {roll}s"),
            RerollDamage => write!(f, "re-roll damage"),
            RerollDamageOnes => write!(f, "re-roll damage 1s"),
            RerollOneDamage => write!(f, "re-roll one damage"),
            RerollAttacks => write!(f, "re-roll attacks"),
            BecomesSix(roll) => write!(f, "one {roll} is a 6"),
            MortalsOnCritical(roll, dice) => write!(f, "{dice} mortal wounds on critical {roll}s"),
            MortalsBefore(dice) => write!(f, "{dice} mortal wounds"),
            MortalsAfter(dice) => write!(f, "{dice} mortal wounds after the attacks"),
            Stealth => write!(f, "Stealth"),
            HarderTo(Roll::Hit) => write!(f, "-1 to be hit"),
            HarderTo(Roll::Wound) => write!(f, "-1 to be wounded"),
            LessDamage(by) => write!(f, "-{by} damage"),
            HalfDamage => write!(f, "half damage"),
            ToSave(by) => write!(f, "{by:+} to save"),
            FeelNoPain(roll) => write!(f, "FNP {roll}+"),
            FeelNoMortalPain(roll) => write!(f, "FNP {roll}+ against mortal wounds"),
            FeelNoPsychicPain(roll) => write!(f, "FNP {roll}+ against psychic"),
            Invulnerable(roll) => write!(f, "Inv {roll}+"),
            InvulnerableAgainst(phase, roll) => write!(f, "Inv {roll}+ against {phase}"),
            BenefitOfCover => write!(f, "benefit of cover"),
            RerollSaves => write!(f, "re-roll saves"),
            RerollSaveOnes => write!(f, "re-roll save 1s"),
            RerollOneSave => write!(f, "re-roll one save"),
            NegateOneAttack => write!(f, "negate one attack"),
            Save(roll) => write!(f, "Sv {roll}+"),
            MoreToughness(by) => write!(f, "+{by} toughness"),
            MoreWounds(by) => write!(f, "+{by} wounds"),
            SetToughness(to) => write!(f, "set toughness to {to}"),
            SetWounds(to) => write!(f, "set wounds to {to}"),
            SetEnemyDamage(to) => write!(f, "set enemy damage to {to}"),
            WorsenEnemyAp(by) => write!(f, "worsen enemy AP by {by}"),
            EnemyAttacks(by) => write!(f, "{by:+} enemy attacks"),
            EnemyStrength(by) => write!(f, "{by:+} enemy strength"),
            EnemySkill(by) => write!(f, "{by:+} enemy skill"),
            Cover => write!(f, "cover"),
            HalfRange => write!(f, "half range"),
            Range(inches) => write!(f, "range {inches}\""),
            Stationary => write!(f, "stationary"),
            Charged => write!(f, "charged"),
            Overwatch(6) => write!(f, "overwatch"),
            Overwatch(roll) => write!(f, "overwatch {roll}+"),
            Indirect => write!(f, "indirect"),
            Spotted => write!(f, "spotted"),
            Engaged => write!(f, "engaged"),
            TargetEngaged => write!(f, "target engaged"),
            PlungingFire => write!(f, "plunging fire"),
            DeclineLethalHits => write!(f, "decline lethal hits"),
            FishWithRerolls(roll) => write!(f, "fish with {roll} re-rolls"),
            NoPrecision => write!(f, "no precision"),
            ReduceDevastatingDamage => write!(f, "reduce devastating damage"),
        }
    }
}
