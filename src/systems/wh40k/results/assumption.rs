//! What an answer took for granted, so that a report can say so.

use crate::systems::wh40k::setup::approach::Reaches;
use crate::systems::wh40k::{Rule, Weapon};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Assumption {
    // Readings of points that the rules leave open.
    SaveBonusCapped,
    ToughnessReadEachBatch,
    DevastatingAfterOwnBatch,
    DevastatingNotReduced,
    CriticalsLast,
    KeywordsGoWithModels,
    // Rules that keep an effect from counting.
    ExtraAttacksFixed,
    StealthNotShared,
    // Choices made for a player.
    CasualtiesInOrder,
    CharactersLast,
    PrecisionUsed,
    LethalHitsTaken,
    LowDamageRerolled,
    FewAttacksRerolled,
    SingleRerollAtFirstChance,
    SingleUseAtFirstChance,
    /// The best of several sets of weapons.
    Chose(Vec<Weapon>),
    WeaponsLostWithModels,
    /// It shoots from this range.
    Stands(u32),
    MovesTo(u32),
    /// It charges after a move of these inches.
    Charges(i64, Reaches),
    // What the question left unsaid.
    /// An ability waits for this situation, which was not given.
    NotIn(Rule),
    /// An effect has this situation as its condition, and it was not given.
    WaitsFor(Rule),
    NoDistance,
    /// It has a distance to shoot over, and no M.
    CannotMove,
    NoRange(Weapon),
    /// An effect is on some models, and this weapon does not say who carries it.
    NoCarrier(Weapon),
    NoKeywords,
    /// An effect asks about the attacker, and there is only a weapon.
    NoAttacker,
    // Weapons that did not attack.
    OutOfRange(Weapon),
    NotIndirect(Weapon),
    Engaged(Weapon),
    TargetEngaged(Weapon),
    NotItsQuarry(Weapon),
}

/// Each assumption once, in the order met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assumptions(pub Vec<Assumption>);

impl Assumptions {
    pub fn add(&mut self, assumption: Assumption) {
        if !self.0.contains(&assumption) {
            self.0.push(assumption);
        }
    }

    pub fn add_if(&mut self, applies: bool, assumption: Assumption) {
        if applies {
            self.add(assumption);
        }
    }
}
