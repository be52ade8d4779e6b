//! What a text changes, and the effect that this is for an attacker or for a defender.

use std::mem::discriminant;

use crate::dice::Dice;
use crate::systems::wh40k::{Effect, Phase, Rule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stat {
    Hit,
    Wound,
    Attacks,
    Strength,
    Ap,
    Damage,
    Bs,
    Ws,
    Range,
    Toughness,
    Wounds,
    Save,
    /// One that touches no attack, such as Move.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// A positive number makes it better for its owner.
    By(Stat, i32),
    /// A roll or an AP is the number without its sign.
    To(Stat, Dice),
    /// Of an attack, for its maker.
    Attack(Effect),
    /// Halves an attack's Damage, for its target.
    HalfDamage,
    /// Of models.
    Defence(Effect),
    NoCover,
    /// The ability that was selected from a list.
    Selected,
    /// One of them, as the player likes.
    Either(Vec<Change>),
    /// It touches no dice.
    Nothing,
    /// It is a clause of its own, but no effect says it.
    Unknown,
}

/// Whose attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Ours,
    Theirs,
}

impl Change {
    /// Whether it is of models, and not of their attacks.
    pub fn is_of_models(&self) -> bool {
        match self {
            Self::By(stat, _) | Self::To(stat, _) => {
                matches!(stat, Stat::Toughness | Stat::Wounds | Stat::Save)
            }
            other => matches!(other, Self::Defence(_) | Self::NoCover),
        }
    }

    /// The change that a rule is, for those whom it helps.
    pub fn of(rule: Rule) -> Self {
        if rule.is_defence() { Self::Defence(rule.into()) } else { Self::Attack(rule.into()) }
    }

    /// Whether only the better of the two counts, or they add up to one number.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::By(a, _), Self::By(b, _)) | (Self::To(a, _), Self::To(b, _)) => a == b,
            (Self::Attack(a), Self::Attack(b)) | (Self::Defence(a), Self::Defence(b)) => {
                discriminant(&family(&a.rule)) == discriminant(&family(&b.rule))
            }
            _ => false,
        }
    }

    /// The effect that our units get from it, if there is one.
    pub fn effect(&self, side: Side) -> Option<Effect> {
        let rule = match (self, side) {
            (&Self::By(stat, by), Side::Ours) => for_attacker(stat, by)?,
            (&Self::By(stat, by), Side::Theirs) => for_defender(stat, by)?,
            (Self::To(stat, value), _) => set(*stat, value, side)?,
            (Self::Attack(effect), Side::Ours) | (Self::Defence(effect), Side::Theirs) => {
                return Some(effect.clone());
            }
            (Self::HalfDamage, Side::Theirs) => Rule::HalfDamage,
            (Self::NoCover, Side::Ours) => Rule::IgnoresCover,
            _ => return None,
        };
        // The rules for a skill serve both phases, but for the two that name theirs.
        let names_its_phase = matches!(rule, Rule::BallisticSkill(_) | Rule::WeaponSkill(_));
        let effect = Effect::from(rule);
        Some(match self {
            _ if names_its_phase => effect,
            Self::By(Stat::Bs, _) | Self::To(Stat::Bs, _) => effect.during(Phase::Shooting),
            Self::By(Stat::Ws, _) | Self::To(Stat::Ws, _) => effect.during(Phase::Melee),
            _ => effect,
        })
    }
}

pub(super) fn other_phase(phase: Phase) -> Phase {
    if phase == Phase::Melee { Phase::Shooting } else { Phase::Melee }
}

/// One rule to stand for all those that do the same thing to different degrees.
fn family(rule: &Rule) -> Rule {
    match rule {
        Rule::RerollHitOnes | Rule::RerollOneHit => Rule::RerollHits,
        Rule::RerollWoundOnes | Rule::RerollOneWound => Rule::RerollWounds,
        Rule::RerollDamageOnes | Rule::RerollOneDamage => Rule::RerollDamage,
        Rule::RerollSaveOnes | Rule::RerollOneSave => Rule::RerollSaves,
        Rule::CriticalHits(_) => Rule::AllHitsCritical,
        Rule::CriticalWounds(_) => Rule::AllWoundsCritical,
        Rule::FightOnDeath(_) => Rule::AlwaysFightOnDeath,
        other => other.clone(),
    }
}

fn for_attacker(stat: Stat, by: i32) -> Option<Rule> {
    let size = by.unsigned_abs();
    Some(match stat {
        Stat::Hit => Rule::ToHit(by),
        Stat::Wound => Rule::ToWound(by),
        Stat::Bs => Rule::BallisticSkill(by),
        Stat::Ws => Rule::WeaponSkill(by),
        Stat::Toughness if by < 0 => Rule::LowerToughness(size),
        _ if by < 0 => return None,
        Stat::Attacks => Rule::Attacks(by),
        Stat::Strength => Rule::Strength(by),
        Stat::Ap => Rule::ImproveAp(size),
        Stat::Damage => Rule::Damage(size),
        Stat::Range => Rule::LongerRange(size),
        _ => return None,
    })
}

fn for_defender(stat: Stat, by: i32) -> Option<Rule> {
    let size = by.unsigned_abs();
    Some(match (stat, by > 0) {
        (Stat::Toughness, true) => Rule::Toughness(size),
        (Stat::Wounds, true) => Rule::Wounds(size),
        (Stat::Save, true) => Rule::ToSave(by),
        (Stat::Hit, false) => Rule::ToBeHit(by),
        (Stat::Wound, false) => Rule::ToBeWounded(by),
        (Stat::Attacks, false) => Rule::FewerEnemyAttacks(size),
        (Stat::Strength, false) => Rule::LowerEnemyStrength(size),
        (Stat::Ap, false) => Rule::WorsenEnemyAp(size),
        (Stat::Damage, false) => Rule::ReduceDamage(size),
        (Stat::Bs | Stat::Ws, false) => Rule::WorseEnemySkill(size),
        _ => return None,
    })
}

fn set(stat: Stat, value: &Dice, side: Side) -> Option<Rule> {
    let number = value.fixed().and_then(|number| u8::try_from(number).ok());
    Some(match (stat, side) {
        (Stat::Attacks, Side::Ours) => Rule::SetAttacks(value.clone()),
        (Stat::Strength, Side::Ours) => Rule::SetStrength(value.clone()),
        (Stat::Damage, Side::Ours) => Rule::SetDamage(value.clone()),
        (Stat::Ap, Side::Ours) => Rule::SetAp(number?.into()),
        (Stat::Bs | Stat::Ws, Side::Ours) => Rule::SetSkill(number?),
        // No rule does this to every attack.
        (Stat::Damage, Side::Theirs) if number == Some(0) => Rule::NegateOneAttack,
        (Stat::Damage, Side::Theirs) => Rule::SetEnemyDamage(number?.into()),
        (Stat::Toughness, Side::Theirs) => Rule::SetToughness(number?.into()),
        (Stat::Wounds, Side::Theirs) => Rule::SetWounds(number?.into()),
        (Stat::Save, Side::Theirs) => Rule::Save(number?),
        _ => return None,
    })
}
