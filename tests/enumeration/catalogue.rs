//! The effects that cases are drawn from.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::condition::STRONGER;
use crate::dice::Dice::{D3, D6, Flat, TwoD3};
use crate::effect::Condition::{
    self, AttackerIs, BelowHalfStrength, BelowStartingStrength, Beyond, Both, DamageIs, During, Is, IsAllOf,
    IsNot, IsNotAllOf, Per, Situation, StrengthIs, Unless, WeaponHas, WeaponIs, WeaponIsNot, Within,
};
use crate::effect::Roll::{Hit, Wound};
use crate::effect::Rule::*;
use crate::effect::Whose::{Own, Target};
use crate::effect::{Phase, Rule};
use crate::keyword::Keywords;

pub const KEYWORDS: [Keywords; 6] = [
    &["Infantry"],
    &["Monster", "Vehicle"],
    &["Character"],
    &["Monsters", "Batteries"],
    &["Characters"],
    &["Vehicles", "Battery"],
];

/// What a model may be, besides a Character.
pub const KINDS: &[&str] =
    &["Infantry", "Infantry", "Monster", "Monsters", "Vehicle", "Vehicles", "Battery", "Batteries"];

const SETS: &[Keywords] = &[&["Infantry", "Character"], &["Vehicle"]];

#[rustfmt::skip]
pub const CONDITIONS: &[Condition] = &[
    Is(KEYWORDS[0]), Is(KEYWORDS[2]), Is(KEYWORDS[3]), Is(KEYWORDS[4]), IsNot(KEYWORDS[1]), IsNot(KEYWORDS[5]),
    During(Phase::Ranged), During(Phase::Melee),
    Situation(Stationary), Situation(Charged), Situation(HalfRange), Situation(Cover), Situation(Spotted),
    Situation(Indirect), Situation(Overwatch(6)), Situation(Range(11)), Situation(Range(12)), Situation(Range(18)),
    Situation(Engaged), Situation(PlungingFire),
    IsAllOf(SETS), IsNotAllOf(SETS), AttackerIs(KEYWORDS[1]), AttackerIs(KEYWORDS[2]),
    Within(12), Beyond(11), Beyond(12),
    STRONGER, StrengthIs(&[Greater, Equal]), StrengthIs(&[Equal]), StrengthIs(&[Less, Equal]), StrengthIs(&[Less]),
    WeaponIs(&[1]), WeaponIs(&[2, 3]), WeaponIsNot(&[1]), WeaponHas(&[Psychic, Torrent]), DamageIs(1), DamageIs(2),
    Condition::Critical(Hit), Condition::Critical(Wound),
    Per { models: 1, whose: Own, up_to: None }, Per { models: 2, whose: Own, up_to: None },
    Per { models: 2, whose: Target, up_to: None }, Per { models: 1, whose: Target, up_to: Some(2) },
    BelowStartingStrength(Own), BelowHalfStrength(Own), BelowStartingStrength(Target), BelowHalfStrength(Target),
    Unless(&BelowStartingStrength(Target)), Unless(&BelowHalfStrength(Target)), Unless(&BelowStartingStrength(Own)),
    Unless(&Situation(Charged)), Unless(&Beyond(11)),
    Both(&Per { models: 1, whose: Target, up_to: None }, &Condition::AtMost(2)),
    Both(&During(Phase::Ranged), &IsNot(KEYWORDS[1])), Both(&WeaponIs(&[1]), &STRONGER),
];

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    Torrent, LethalHits, SustainedHits(Flat(1)), SustainedHits(D3(0)), DevastatingWounds, TwinLinked,
    Anti(KEYWORDS[0], 4), Anti(KEYWORDS[1], 3), Anti(KEYWORDS[2], 2), Anti(KEYWORDS[3], 3),
    Blast(1), Blast(2), Cleave(1), RapidFire(Flat(1)), RapidFire(D3(0)), Melta(1), Melta(2),
    Heavy, Lance, IgnoresCover, IndirectFire, Precision, Psychic, Hunter(KEYWORDS[1]), Hazardous,
    Inert("Assault"), Pistol, CloseQuarters, ExtraAttacks, Inert("One Shot"),
    ToRoll(Hit, 1), ToRoll(Hit, -1), ToRoll(Wound, 1), ToRoll(Wound, -1), Attacks(1), Attacks(-1),
    Strength(2), Strength(-1), ExtraDamage(1), ImproveAp(1), WorsenAp(1),
    Critical(Hit, 5), Critical(Hit, 3), Critical(Wound, 5),
    RerollFailures(Hit), RerollOnes(Hit), RerollSingle(Hit), Fish(Hit),
    RerollFailures(Wound), RerollOnes(Wound), RerollSingle(Wound), Fish(Wound), RerollDamage,
    Stealth, HarderTo(Hit), HarderTo(Wound), LessDamage(1), HalfDamage, ToSave(1),
    FeelNoPain(5), FeelNoMortalPain(4), FeelNoPsychicPain(3),
    Invulnerable(4), InvulnerableAgainst(Phase::Ranged, 5), InvulnerableAgainst(Phase::Melee, 3),
    Cover, HalfRange, Range(12), Stationary, Charged, Overwatch(6), Overwatch(5), Indirect, Spotted,
    DeclineLethalHits, NoPrecision, ReduceDevastatingDamage, FishWithRerolls(Hit), FishWithRerolls(Wound),
    Attacks(2), Strength(1), ExtraDamage(2), ImproveAp(2), LessDamage(2), Overwatch(4),
    Conversion, AllHitsCritical, Skill(Phase::Ranged, 1), Skill(Phase::Ranged, -1), Skill(Phase::Melee, 1),
    Skill(Phase::Melee, -1), ExtraRange(6), LessToughness(1), LessToughness(2),
    IgnoreModifiers(Hit), IgnoreModifiers(Wound), Damaged(2),
    SetAttacks(Flat(1)), SetAttacks(D3(0)), SetSkill(3), SetSkill(5), SetStrength(Flat(3)), SetStrength(D3(3)),
    SetAp(1), SetDamage(Flat(1)), SetDamage(D6(0)),
    RerollDamageOnes, RerollOneDamage, RerollAttacks, BecomesSix(Hit), BecomesSix(Wound),
    MortalsOnCritical(Hit, Flat(1)), MortalsOnCritical(Wound, D3(0)), MortalsBefore(D3(-1)), MortalsAfter(Flat(2)),
    BenefitOfCover, RerollSaves, RerollSaveOnes, RerollOneSave, NegateOneAttack, Save(3),
    MoreToughness(1), MoreToughness(2), MoreWounds(1), MoreWounds(2), SetToughness(4), SetWounds(2),
    SetEnemyDamage(0), SetEnemyDamage(1), WorsenEnemyAp(1), EnemyAttacks(-1), EnemyStrength(-1), EnemySkill(-1),
    Engaged, PlungingFire, TargetEngaged,
    RolledAttacks(D3(-1)), RolledStrength(D3(0)), RolledDamage(D3(0)), AllWoundsCritical,
];

/// Rules that mean little apart, and that chance alone would seldom bring together.
pub const COMBINATIONS: &[&[Rule]] = &[
    &[Blast(1), Blast(2), Cleave(1)],
    &[Heavy, Stationary, HarderTo(Hit)],
    &[Lance, Charged, ToRoll(Wound, 1)],
    &[Melta(2), Melta(1), HalfRange, HalfDamage],
    &[RapidFire(Flat(1)), Melta(2), Range(12)],
    &[Indirect, IndirectFire, RerollFailures(Hit)],
    &[Indirect, IndirectFire, Stationary, Spotted, Critical(Hit, 3), LethalHits],
    &[Indirect, IndirectFire, Torrent],
    &[ExtraAttacks, Attacks(1)],
    &[ExtraAttacks, Attacks(1), Attacks(-1), RapidFire(Flat(1)), HalfRange],
    &[Overwatch(5), Critical(Hit, 3), SustainedHits(Flat(1)), RerollSingle(Hit)],
    &[Cover, Stealth, IgnoresCover, ToSave(1)],
    &[Psychic, Cover, HarderTo(Hit), ToRoll(Hit, 1), FeelNoPsychicPain(3)],
    &[LethalHits, SustainedHits(Flat(1)), Fish(Hit), DeclineLethalHits],
    &[DevastatingWounds, LessDamage(1), HalfDamage, ExtraDamage(1), ReduceDevastatingDamage],
    &[DevastatingWounds, Critical(Wound, 5), FeelNoMortalPain(4), FeelNoPain(5)],
    &[DevastatingWounds, Precision],
    &[Precision, Precision, NoPrecision],
    &[RerollSingle(Hit), RerollSingle(Hit), RerollOnes(Hit)],
    &[RerollSingle(Wound), RerollSingle(Wound), RerollOnes(Wound), DevastatingWounds],
    &[FishWithRerolls(Hit), RerollFailures(Hit), LethalHits, RerollOnes(Hit)],
    &[FishWithRerolls(Wound), RerollFailures(Wound), DevastatingWounds],
    &[FishWithRerolls(Wound), TwinLinked, RerollSingle(Wound)],
    &[RerollDamage, ExtraDamage(1), LessDamage(1)],
    &[Conversion, Range(18), ExtraRange(6), LethalHits, HarderTo(Hit)],
    &[Conversion, Range(18), SustainedHits(Flat(1)), Skill(Phase::Ranged, -1)],
    &[ExtraRange(6), Range(12), RapidFire(Flat(1)), Melta(1)],
    &[AllHitsCritical, SustainedHits(Flat(1)), Fish(Hit), MortalsOnCritical(Hit, Flat(1))],
    &[Skill(Phase::Ranged, 1), Cover, EnemySkill(-1), PlungingFire, SetSkill(5)],
    &[IgnoreModifiers(Hit), BenefitOfCover, EnemySkill(-1), HarderTo(Hit), ToRoll(Hit, 1), Damaged(2)],
    &[Psychic, Skill(Phase::Ranged, -1), Skill(Phase::Melee, -1), Damaged(2)],
    &[IgnoreModifiers(Wound), HarderTo(Wound), ToRoll(Wound, 1)],
    &[MoreToughness(1), LessToughness(2), SetToughness(4), EnemyStrength(-1)],
    &[MoreWounds(1), SetWounds(2), Precision],
    &[Engaged, Pistol, Blast(1)],
    &[TargetEngaged, Engaged, Pistol, ToRoll(Hit, 1)],
    &[ExtraAttacks, SetAttacks(D3(0)), RerollAttacks, EnemyAttacks(-1)],
    &[SetDamage(TwoD3), RerollDamageOnes, RerollOneDamage, RerollDamage],
    &[RerollOneDamage, RerollOneDamage, SetDamage(D6(0)), DevastatingWounds, NegateOneAttack],
    &[SetEnemyDamage(0), SetEnemyDamage(1), SetDamage(D6(0)), ExtraDamage(1), DevastatingWounds],
    &[BecomesSix(Hit), BecomesSix(Hit), RerollSingle(Hit), LethalHits],
    &[BecomesSix(Wound), RerollSingle(Wound), TwinLinked, DevastatingWounds],
    &[MortalsOnCritical(Hit, Flat(1)), MortalsOnCritical(Wound, D3(0)), DevastatingWounds, Precision],
    &[MortalsBefore(D3(-1)), MortalsAfter(Flat(2)), DevastatingWounds, FeelNoMortalPain(4), Blast(1)],
    &[RolledDamage(D3(0)), HalfDamage, LessDamage(2), RerollOneDamage],
    &[AllWoundsCritical, DevastatingWounds, ToRoll(Wound, 1)],
    &[RerollOneSave, RerollSaveOnes, NegateOneAttack],
    &[Save(3), Cover, SetAp(1), WorsenEnemyAp(1), PlungingFire],
];
