//! The effects that cases are drawn from.

use crate::dice::Dice::{D3, Flat};
use crate::effect::Condition::{self, During, Is, IsNot, Situation, StrengthOverToughness};
use crate::effect::Roll::{Hit, Wound};
use crate::effect::Rule::*;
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

#[rustfmt::skip]
pub const CONDITIONS: &[Condition] = &[
    Is(KEYWORDS[0]), Is(KEYWORDS[2]), Is(KEYWORDS[3]), Is(KEYWORDS[4]), IsNot(KEYWORDS[1]), IsNot(KEYWORDS[5]),
    During(Phase::Ranged), During(Phase::Melee),
    Situation(Stationary), Situation(Charged), Situation(HalfRange), Situation(Cover), Situation(Spotted),
    Situation(Indirect), Situation(Overwatch(6)), Situation(Range(11)), Situation(Range(12)), Situation(Range(18)),
    StrengthOverToughness,
];

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    Torrent, LethalHits, SustainedHits(Flat(1)), SustainedHits(D3(0)), DevastatingWounds, TwinLinked,
    Anti(KEYWORDS[0], 4), Anti(KEYWORDS[1], 3), Anti(KEYWORDS[2], 2), Anti(KEYWORDS[3], 3),
    Blast(1), Blast(2), Cleave(1), RapidFire(Flat(1)), RapidFire(D3(0)), Melta(1), Melta(2),
    Heavy, Lance, IgnoresCover, IndirectFire, Precision, Psychic, Hunter(KEYWORDS[1]), Hazardous,
    Inert("Assault"), Inert("Pistol"), Inert("Close-Quarters"), ExtraAttacks, Inert("One Shot"),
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
];
