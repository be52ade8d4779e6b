//! Effects and their conditions, as plain data.

use std::cmp::Ordering;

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

/// Which of an attack's rolls were critical.
#[derive(Clone, Copy, Default)]
pub struct Criticals {
    pub hit: bool,
    pub wound: bool,
}

impl Criticals {
    /// In the order that their wounds land.
    pub const ALL: [Criticals; 4] = [
        Criticals { hit: false, wound: false },
        Criticals::only(Roll::Hit),
        Criticals::only(Roll::Wound),
        Criticals { hit: true, wound: true },
    ];

    pub const fn only(roll: Roll) -> Self {
        Criticals { hit: matches!(roll, Roll::Hit), wound: matches!(roll, Roll::Wound) }
    }

    pub fn has(self, roll: Roll) -> bool {
        if roll == Roll::Hit { self.hit } else { self.wound }
    }

    /// In `ALL`.
    pub fn index(self) -> usize {
        usize::from(self.hit) + 2 * usize::from(self.wound)
    }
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
    Conversion,
    Pistol,
    CloseQuarters,
    Hazardous,
    ExtraAttacks,
    /// An ability that does nothing to the target.
    Inert(&'static str),

    ToRoll(Roll, i32),
    Attacks(i32),
    Strength(i32),
    ExtraDamage(i32),
    RolledAttacks(Dice),
    RolledStrength(Dice),
    RolledDamage(Dice),
    ImproveAp(i32),
    WorsenAp(i32),
    Critical(Roll, i32),
    AllHitsCritical,
    AllWoundsCritical,
    /// 1 is a step better.
    Skill(Phase, i32),
    ExtraRange(i32),
    LessToughness(i32),
    IgnoreModifiers(Roll),
    Damaged(i32),
    SetAttacks(Dice),
    SetSkill(i32),
    SetStrength(Dice),
    SetAp(i32),
    SetDamage(Dice),

    RerollFailures(Roll),
    RerollOnes(Roll),
    RerollSingle(Roll),
    Fish(Roll),
    RerollDamage,
    RerollDamageOnes,
    RerollOneDamage,
    RerollAttacks,
    BecomesSix(Roll),

    MortalsOnCritical(Roll, Dice),
    MortalsBefore(Dice),
    MortalsAfter(Dice),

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
    BenefitOfCover,
    RerollSaves,
    RerollSaveOnes,
    RerollOneSave,
    NegateOneAttack,
    Save(i32),
    MoreToughness(i32),
    MoreWounds(i32),
    SetToughness(i32),
    SetWounds(i32),
    SetEnemyDamage(i32),
    WorsenEnemyAp(i32),
    EnemyAttacks(i32),
    EnemyStrength(i32),
    EnemySkill(i32),

    Cover,
    HalfRange,
    Range(i32),
    Stationary,
    Charged,
    Overwatch(i32),
    Indirect,
    Spotted,
    Engaged,
    TargetEngaged,
    PlungingFire,

    DeclineLethalHits,
    NoPrecision,
    ReduceDevastatingDamage,
    FishWithRerolls(Roll),
}

impl Rule {
    pub fn is_defence(self) -> bool {
        self.defends_a_unit() || self.defends_a_model()
    }

    fn defends_a_unit(self) -> bool {
        use Rule::*;
        matches!(self, Stealth | HarderTo(_) | BenefitOfCover | MoreToughness(_))
            || matches!(self, EnemyAttacks(_) | EnemyStrength(_) | EnemySkill(_))
    }

    fn defends_a_model(self) -> bool {
        use Rule::*;
        matches!(self, LessDamage(_) | HalfDamage | SetEnemyDamage(_) | NegateOneAttack)
            || matches!(self, FeelNoPain(_) | FeelNoMortalPain(_) | FeelNoPsychicPain(_))
            || matches!(
                self,
                Save(_) | ToSave(_) | WorsenEnemyAp(_) | Invulnerable(_) | InvulnerableAgainst(..)
            )
            || matches!(self, RerollSaves | RerollSaveOnes | RerollOneSave)
            || self.lasts_the_matchup()
    }

    /// These make a model what it is, before any attack.
    pub fn lasts_the_matchup(self) -> bool {
        matches!(self, Rule::MoreWounds(_) | Rule::SetWounds(_) | Rule::SetToughness(_))
    }

    pub fn is_situation(self) -> bool {
        use Rule::*;
        matches!(
            self,
            Cover | HalfRange | Range(_) | Stationary | Charged | Overwatch(_) | Indirect | Spotted
        ) || matches!(self, Engaged | TargetEngaged | PlungingFire)
    }

    /// Written on a model, these count for it alone; the rest cover its unit.
    pub fn stays_with_its_model(self) -> bool {
        matches!(self, Rule::WorsenAp(_) | Rule::ImproveAp(_) | Rule::ExtraDamage(_))
            || self.defends_a_model()
    }

    pub fn mortals_before(self) -> Option<Dice> {
        if let Rule::MortalsBefore(dice) = self { Some(dice) } else { None }
    }

    pub fn mortals_after(self) -> Option<Dice> {
        if let Rule::MortalsAfter(dice) = self { Some(dice) } else { None }
    }

    /// Whether it deals mortal wounds apart from any attack.
    pub fn needs_no_weapon(self) -> bool {
        self.mortals_before().or(self.mortals_after()).is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Both(&'static Condition, &'static Condition),
    Is(Keywords),
    IsNot(Keywords),
    /// Every keyword of any one of the sets.
    IsAllOf(&'static [Keywords]),
    IsNotAllOf(&'static [Keywords]),
    AttackerIs(Keywords),
    During(Phase),
    Situation(Rule),
    Within(i32),
    Beyond(i32),
    /// Strength stands to Toughness in one of these ways.
    StrengthIs(&'static [Ordering]),
    /// By the lines' numbers.
    WeaponIs(&'static [usize]),
    WeaponIsNot(&'static [usize]),
    WeaponHas(&'static [Rule]),
    DamageIs(i32),
    Critical(Roll),
    Per {
        models: i32,
        whose: Whose,
        up_to: Option<i32>,
    },
    BelowStartingStrength(Whose),
    BelowHalfStrength(Whose),
    Unless(&'static Condition),
    /// Of the mortal wounds that the effect deals.
    AtMost(i32),
}

impl Condition {
    pub fn any_part(self, fits: fn(Condition) -> bool) -> bool {
        if let Condition::Both(first, second) = self {
            first.any_part(fits) || second.any_part(fits)
        } else {
            fits(self)
        }
    }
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

    /// What it adds to the Toughness in its own model's line. With a condition, it adds to the unit's instead.
    pub fn toughness_in_a_line(self) -> Option<i32> {
        match self {
            Effect { rule: Rule::MoreToughness(by), condition: Condition::Always } => Some(by),
            _ => None,
        }
    }
}
