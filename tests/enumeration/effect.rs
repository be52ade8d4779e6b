//! Effects and their conditions, as plain data.

use crate::dice::Dice;
use crate::keyword::Keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Ranged,
    Melee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    Hit,
    Wound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Torrent,
    LethalHits,
    SustainedHits(Dice),
    DevastatingWounds,
    TwinLinked,
    Anti(Keywords, i32),
    Blast(i32),
    Cleave(i32),
    RapidFire(Dice),
    Melta(i32),
    Heavy,
    Lance,
    IgnoresCover,
    IndirectFire,
    Precision,
    Psychic,
    Hunter(Keywords),
    Hazardous,
    ExtraAttacks,
    /// An ability that does nothing to the target.
    Inert(&'static str),

    ToRoll(Roll, i32),
    Attacks(i32),
    Strength(i32),
    ExtraDamage(i32),
    ImproveAp(i32),
    WorsenAp(i32),
    Critical(Roll, i32),

    RerollFailures(Roll),
    RerollOnes(Roll),
    RerollSingle(Roll),
    Fish(Roll),
    RerollDamage,

    Stealth,
    HarderTo(Roll),
    LessDamage(i32),
    HalfDamage,
    ToSave(i32),
    FeelNoPain(i32),
    FeelNoMortalPain(i32),
    FeelNoPsychicPain(i32),
    Invulnerable(i32),
    InvulnerableAgainst(Phase, i32),

    Cover,
    HalfRange,
    Range(i32),
    Stationary,
    Charged,
    Overwatch(i32),
    Indirect,
    Spotted,

    DeclineLethalHits,
    NoPrecision,
    ReduceDevastatingDamage,
    FishWithRerolls(Roll),
}

impl Rule {
    pub fn is_defence(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Stealth
                | HarderTo(_)
                | LessDamage(_)
                | HalfDamage
                | ToSave(_)
                | FeelNoPain(_)
                | FeelNoMortalPain(_)
                | FeelNoPsychicPain(_)
                | Invulnerable(_)
                | InvulnerableAgainst(..)
        )
    }

    pub fn is_situation(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Cover | HalfRange | Range(_) | Stationary | Charged | Overwatch(_) | Indirect | Spotted
        )
    }

    /// Written on a model, these count for it alone; the rest cover its unit.
    pub fn stays_with_its_model(self) -> bool {
        use Rule::*;
        match self {
            Stealth | HarderTo(_) => false,
            WorsenAp(_) | ImproveAp(_) | ExtraDamage(_) => true,
            _ => self.is_defence(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Is(Keywords),
    IsNot(Keywords),
    During(Phase),
    Situation(Rule),
    StrengthOverToughness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub rule: Rule,
    pub condition: Condition,
}

impl Effect {
    pub fn always(rule: Rule) -> Self {
        Effect { rule, condition: Condition::Always }
    }
}
