//! The lines of a datasheet: weapons and models.

use super::{Effect, Rule};
use crate::dice::Dice;
use crate::systems::Name;

/// When a weapon attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Ranged attacks.
    Shooting,
    /// Melee attacks.
    Melee,
}

impl Phase {
    pub(crate) const BOTH: [Self; 2] = [Self::Shooting, Self::Melee];
}

/// Some number of one weapon. A roll such as 3+ is the number 3.
///
/// ```
/// use oddsmith::wh40k::{Rule, Weapon};
///
/// let rifles = Weapon::ranged(2, 3, 4).named("Rifle").count(5).ap(1).with(Rule::Heavy);
/// assert_eq!(rifles.to_string(), "5x Rifle: 2 @ BS3+ S4 AP-1 D1 [Heavy]");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub(crate) name: Option<Name>,
    pub(crate) count: u32,
    pub(crate) phase: Phase,
    /// Plain mortal wounds: `attacks` is their number, and the stats after it play no part.
    pub(crate) mortal: bool,
    pub(crate) attacks: Dice,
    pub(crate) range: Option<u32>,
    /// Only Torrent can do without.
    pub(crate) skill: Option<u8>,
    pub(crate) strength: Dice,
    /// Without its minus sign.
    pub(crate) ap: u32,
    pub(crate) damage: Dice,
    pub(crate) effects: Vec<Effect>,
}

impl Weapon {
    /// One gun, with AP 0 and damage 1.
    pub fn ranged(attacks: impl Into<Dice>, skill: u8, strength: impl Into<Dice>) -> Self {
        Self { mortal: false, skill: Some(skill), strength: strength.into(), ..Self::mortal_wounds(attacks) }
    }

    /// One melee weapon, with AP 0 and damage 1.
    pub fn melee(attacks: impl Into<Dice>, skill: u8, strength: impl Into<Dice>) -> Self {
        Self::ranged(attacks, skill, strength).during(Phase::Melee)
    }

    /// Plain mortal wounds, dealt when the unit shoots.
    pub fn mortal_wounds(wounds: impl Into<Dice>) -> Self {
        Self {
            name: None,
            count: 1,
            phase: Phase::Shooting,
            mortal: true,
            attacks: wounds.into(),
            range: None,
            skill: None,
            strength: 1.into(),
            ap: 0,
            damage: 1.into(),
            effects: Vec::new(),
        }
    }

    /// Gives it a name.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(Name::new(name)), ..self }
    }

    /// Sets how many there are.
    pub fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Sets the phase in which it attacks.
    pub fn during(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    /// Sets its range in inches.
    pub fn range(self, inches: u32) -> Self {
        Self { range: Some(inches), ..self }
    }

    /// Sets its armour penetration: 2 is AP-2.
    pub fn ap(self, ap: u32) -> Self {
        Self { ap, ..self }
    }

    /// Sets its damage.
    pub fn damage(self, damage: impl Into<Dice>) -> Self {
        Self { damage: damage.into(), ..self }
    }

    /// Adds an effect on its own attacks.
    pub fn with(mut self, effect: impl Into<Effect>) -> Self {
        self.effects.push(effect.into());
        self
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(Name::as_ref)
    }

    /// Whether the rule is written on it, under any condition.
    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.effects.iter().any(|effect| effect.rule == rule)
    }

    pub(crate) fn is_sidearm(&self) -> bool {
        self.has(Rule::Pistol) || self.has(Rule::CloseQuarters)
    }
}

/// Some number of like models. A roll such as 3+ is the number 3.
///
/// ```
/// use oddsmith::wh40k::Model;
///
/// let elite = Model::new(5, 2).wounds(3).invulnerable(4).count(5).keyword("Infantry");
/// assert_eq!(elite.to_string(), "5x T5 Sv2+ Inv4+ W3 [Infantry]");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) name: Option<Name>,
    pub(crate) count: u32,
    pub(crate) toughness: u32,
    pub(crate) save: u8,
    pub(crate) invulnerable: Option<u8>,
    pub(crate) wounds: Option<u32>,
    pub(crate) feel_no_pain: Option<u8>,
    pub(crate) keywords: Vec<Name>,
    pub(crate) effects: Vec<Effect>,
}

impl Model {
    /// One model. Until it is given [`wounds`](Self::wounds) it never dies. A save of 7 is no save.
    pub fn new(toughness: u32, save: u8) -> Self {
        let (keywords, effects) = (Vec::new(), Vec::new());
        Self {
            name: None,
            count: 1,
            toughness,
            save,
            invulnerable: None,
            wounds: None,
            feel_no_pain: None,
            keywords,
            effects,
        }
    }

    /// Gives it a name.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(Name::new(name)), ..self }
    }

    /// Sets how many there are.
    pub fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Sets the wounds of each.
    pub fn wounds(self, wounds: u32) -> Self {
        Self { wounds: Some(wounds), ..self }
    }

    /// Gives it an invulnerable save.
    pub fn invulnerable(self, roll: u8) -> Self {
        Self { invulnerable: Some(roll), ..self }
    }

    /// Gives it Feel No Pain.
    pub fn feel_no_pain(self, roll: u8) -> Self {
        Self { feel_no_pain: Some(roll), ..self }
    }

    /// Adds a keyword, such as `Infantry` or `Character`.
    pub fn keyword(mut self, keyword: &str) -> Self {
        self.keywords.push(Name::new(keyword));
        self
    }

    /// Adds an effect on the attacks made against it.
    pub fn with(mut self, effect: impl Into<Effect>) -> Self {
        self.effects.push(effect.into());
        self
    }

    pub(crate) fn is_monster_or_vehicle(&self) -> bool {
        self.keywords.iter().any(|keyword| keyword.is("monster") || keyword.is("vehicle"))
    }
}
