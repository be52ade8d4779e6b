//! Writes dice and effects in the notation.

use std::fmt::{Display, Formatter, Result};

use crate::dice::Dice;
use crate::effect::{Condition, Effect, Phase, Roll, Rule};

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
        let rule = self.rule;
        match self.condition {
            Condition::Always => write!(f, "{rule}"),
            Condition::Is(keywords) => write!(f, "{rule}: {}", keywords.join("/")),
            Condition::IsNot(keywords) => write!(f, "{rule}: non-{}", keywords.join("/")),
            Condition::During(phase) => write!(f, "{rule}: {phase}"),
            Condition::Situation(situation) => write!(f, "{rule}: {situation}"),
            Condition::StrengthOverToughness => write!(f, "{rule}: S > T"),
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
            Hazardous => write!(f, "Hazardous"),
            ExtraAttacks => write!(f, "Extra Attacks"),
            Inert(name) => write!(f, "{name}"),
            ToRoll(roll, by) => write!(f, "{by:+} to {roll}"),
            Attacks(by) => write!(f, "{by:+} attacks"),
            Strength(by) => write!(f, "{by:+} strength"),
            ExtraDamage(by) => write!(f, "+{by} damage"),
            ImproveAp(by) => write!(f, "improve AP by {by}"),
            WorsenAp(by) => write!(f, "worsen AP by {by}"),
            Critical(roll, from) => write!(f, "critical {roll}s {from}+"),
            RerollFailures(roll) => write!(f, "re-roll {roll}s"),
            RerollOnes(roll) => write!(f, "re-roll {roll} 1s"),
            RerollSingle(roll) => write!(f, "re-roll one {roll}"),
            Fish(roll) => write!(f, "fish for critical {roll}s"),
            RerollDamage => write!(f, "re-roll damage"),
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
            Cover => write!(f, "cover"),
            HalfRange => write!(f, "half range"),
            Range(inches) => write!(f, "range {inches}\""),
            Stationary => write!(f, "stationary"),
            Charged => write!(f, "charged"),
            Overwatch(6) => write!(f, "overwatch"),
            Overwatch(roll) => write!(f, "overwatch {roll}+"),
            Indirect => write!(f, "indirect"),
            Spotted => write!(f, "spotted"),
            DeclineLethalHits => write!(f, "decline lethal hits"),
            FishWithRerolls(roll) => write!(f, "fish with {roll} re-rolls"),
            NoPrecision => write!(f, "no precision"),
            ReduceDevastatingDamage => write!(f, "reduce devastating damage"),
        }
    }
}
