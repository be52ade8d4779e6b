//! The families of rules that are treated alike.

use crate::systems::wh40k::Rule::{self, *};
use crate::systems::wh40k::{Critical, Kind, Phase};

impl Rule {
    /// The die roll that it names, which must be from 2+ to 6+.
    pub(crate) fn roll(&self) -> Option<u8> {
        match *self {
            Anti(roll) | CriticalHits(roll) | CriticalWounds(roll) | Overwatch(roll) | SetSkill(roll) => {
                Some(roll)
            }
            Invulnerable(roll) | Save(roll) | FightOnDeath(roll) => Some(roll),
            FeelNoPain(roll) | FeelNoPainAgainstMortals(roll) | FeelNoPainAgainstPsychic(roll) => Some(roll),
            _ => None,
        }
    }

    /// Whether it decides which weapons attack, what that risks, or the two numbers that are compared.
    pub(crate) fn comes_before_strength(&self) -> bool {
        matches!(self, Hazardous | IndirectFire | Hunter | Indirect | Range(_) | LongerRange(_))
            || matches!(self, Engaged | TargetEngaged)
            || matches!(self, SetStrength(_) | RolledStrength(_) | Toughness(_) | LowerToughness(_))
            || self.is_dealt_by_the_unit()
    }

    /// The phase whose weapons it is for, unless it is for both.
    pub(crate) fn only_phase(&self) -> Option<Phase> {
        match self {
            Heavy | RapidFire(_) | Melta(_) | IgnoresCover | IndirectFire | Conversion | Assault | Pistol
            | CloseQuarters | BallisticSkill(_) | LongerRange(_) | Stealth | BenefitOfCover | Cover
            | Overwatch(_) | PlungingFire | TargetEngaged => Some(Phase::Shooting),
            WeaponSkill(_) | ExtraAttacks | ToCharge(_) | RerollCharge | AdvanceAndCharge => {
                Some(Phase::Melee)
            }
            _ => None,
        }
    }

    /// Whether it matters only when a unit strikes back.
    pub(crate) fn is_about_striking(&self) -> bool {
        matches!(self, FightsFirst | FightOnDeath(_) | AlwaysFightOnDeath)
    }

    /// Whether it is mortal wounds that follow from no attack.
    pub(crate) fn is_dealt_by_the_unit(&self) -> bool {
        matches!(self, MortalWounds(_) | MortalWoundsAfter(_))
    }

    pub(crate) fn can_follow_a_critical(&self) -> bool {
        matches!(self, ImproveAp(_) | SetAp(_) | Damage(_) | RolledDamage(_) | SetDamage(_) | Precision)
    }

    /// The roll without which it can do nothing.
    pub(crate) fn needs_roll(&self) -> Option<Critical> {
        match self {
            ToHit(_)
            | ToBeHit(_)
            | BallisticSkill(_)
            | WeaponSkill(_)
            | SetSkill(_)
            | WorseEnemySkill(_)
            | IgnoreHitModifiers
            | Damaged(_)
            | Heavy
            | RerollHits
            | RerollHitOnes
            | RerollOneHit
            | OneHitIsSix
            | FishForCriticalHits
            | CriticalHits(_)
            | AllHitsCritical
            | Conversion
            | LethalHits
            | SustainedHits(_)
            | MortalWoundsOnCriticalHits(_) => Some(Critical::Hit),
            ToWound(_)
            | ToBeWounded(_)
            | Strength(_)
            | SetStrength(_)
            | RolledStrength(_)
            | LowerEnemyStrength(_)
            | LowerToughness(_)
            | IgnoreWoundModifiers
            | Lance
            | TwinLinked
            | RerollWounds
            | RerollWoundOnes
            | RerollOneWound
            | OneWoundIsSix
            | FishForCriticalWounds
            | CriticalWounds(_)
            | AllWoundsCritical
            | Anti(_)
            | DevastatingWounds
            | MortalWoundsOnCriticalWounds(_) => Some(Critical::Wound),
            _ => None,
        }
    }

    /// Whether a unit has it once, however many weapons it attacks with.
    pub(crate) fn is_once_for_the_unit(&self) -> bool {
        matches!(self, RerollOneHit | RerollOneWound | RerollOneDamage | RerollOneAttacks)
            || matches!(self, OneHitIsSix | OneWoundIsSix)
            || self.is_dealt_by_the_unit()
    }

    /// Whether two copies do twice as much.
    pub(crate) fn counts_for_each_copy(&self) -> bool {
        matches!(self, RolledAttacks(_) | RolledStrength(_) | RolledDamage(_) | LongerRange(_) | Wounds(_))
            || matches!(
                self,
                WorsenEnemyAp(_) | FewerEnemyAttacks(_) | LowerEnemyStrength(_) | WorseEnemySkill(_)
            )
            || self.adds_up()
    }

    /// Whether it can count once for each so many models.
    pub(crate) fn adds_up(&self) -> bool {
        matches!(self, Attacks(_) | Strength(_) | Damage(_) | ImproveAp(_) | WorsenAp(_) | LowerToughness(_))
            || matches!(self, ToHit(_) | ToWound(_) | BallisticSkill(_) | WeaponSkill(_))
            || matches!(self, ToBeHit(_) | ToBeWounded(_) | ToSave(_) | Toughness(_) | ReduceDamage(_))
            || self.is_dealt_by_the_unit()
    }

    /// Whether it is part of what the target is, and so the same for every attack.
    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self, HighestToughness | Wounds(_) | SetWounds(_) | SetToughness(_))
    }

    pub(crate) fn is_defence(&self) -> bool {
        self.entry().kind == Kind::Defence
    }

    /// Written on a model, these are that model's own. The rest cover its whole unit.
    pub(crate) fn belongs_to_model(&self) -> bool {
        let of_unit = matches!(self, Stealth | BenefitOfCover | ToBeHit(_) | ToBeWounded(_) | Toughness(_))
            || matches!(self, FewerEnemyAttacks(_) | LowerEnemyStrength(_) | WorseEnemySkill(_));
        (self.is_defence() && !of_unit) || matches!(self, Damage(_) | ImproveAp(_) | WorsenAp(_))
    }
}
