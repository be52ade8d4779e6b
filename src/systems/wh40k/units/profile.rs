//! The lines of a datasheet: weapons and models.

use crate::dice::Dice;
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Phase, Rule, Stage, Unit, has_keyword};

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
    pub(crate) attacks: Dice,
    pub(crate) range: Option<u32>,
    pub(crate) deals: Deals,
    pub(crate) effects: Vec<Effect>,
    /// The name of the models that carry it. Without one, it is the unit's.
    pub(crate) bearer: Option<Name>,
}

/// What a weapon's `attacks` are a number of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deals {
    Attacks(Characteristics),
    /// They are no attacks, and roll no dice.
    MortalWounds,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Characteristics {
    /// What the weapon's `attacks` count. At a later stage, the dice before it have been rolled.
    pub start: Stage,
    /// Only Torrent can do without, or a start after the hit roll.
    pub skill: Option<u8>,
    /// `None` for a start after the wound roll.
    pub strength: Option<Dice>,
    /// Without its minus sign.
    pub ap: u32,
    pub damage: Dice,
}

impl Weapon {
    /// One gun, with AP 0 and damage 1.
    pub fn ranged(attacks: impl Into<Dice>, skill: u8, strength: impl Into<Dice>) -> Self {
        let stats = Characteristics {
            start: Stage::Attacks,
            skill: Some(skill),
            strength: Some(strength.into()),
            ap: 0,
            damage: 1.into(),
        };
        Self::new(attacks.into(), Deals::Attacks(stats))
    }

    /// One melee weapon, with AP 0 and damage 1.
    pub fn melee(attacks: impl Into<Dice>, skill: u8, strength: impl Into<Dice>) -> Self {
        Self::ranged(attacks, skill, strength).during(Phase::Melee)
    }

    /// Plain mortal wounds, dealt when the unit shoots.
    pub fn mortal_wounds(wounds: impl Into<Dice>) -> Self {
        Self::new(wounds.into(), Deals::MortalWounds)
    }

    pub(crate) fn new(attacks: Dice, deals: Deals) -> Self {
        let phase = Phase::Shooting;
        Self { name: None, count: 1, phase, attacks, range: None, deals, effects: Vec::new(), bearer: None }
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
    pub fn ap(mut self, ap: u32) -> Self {
        if let Deals::Attacks(stats) = &mut self.deals {
            stats.ap = ap;
        }
        self
    }

    /// Sets its damage.
    pub fn damage(mut self, damage: impl Into<Dice>) -> Self {
        if let Deals::Attacks(stats) = &mut self.deals {
            stats.damage = damage.into();
        }
        self
    }

    /// Gives it to its unit's models of this name, so that it is lost with them.
    pub fn carried_by(self, model: &str) -> Self {
        Self { bearer: Some(Name::new(model)), ..self }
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

    /// `None` for plain mortal wounds.
    pub(crate) fn characteristics(&self) -> Option<&Characteristics> {
        match &self.deals {
            Deals::Attacks(stats) => Some(stats),
            Deals::MortalWounds => None,
        }
    }

    /// The stage that its `attacks` count. Plain mortal wounds are damage already.
    pub(crate) fn start(&self) -> Stage {
        self.characteristics().map_or(Stage::Damage, |stats| stats.start)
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
    /// In inches.
    pub(crate) movement: Option<u32>,
    pub(crate) objective_control: Option<u32>,
    pub(crate) leadership: Option<u8>,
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
            movement: None,
            objective_control: None,
            leadership: None,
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
        has_keyword(&self.keywords, "monster") || has_keyword(&self.keywords, "vehicle")
    }

    /// Writes into its line what its own effects, and those `given`, do to its Toughness and Wounds.
    pub(crate) fn refit<'a>(&mut self, given: impl Iterator<Item = &'a Effect>, unit: &Unit) {
        let mut effects: Vec<_> = self.effects.extract_if(.., |effect| effect.is_in_profile()).collect();
        effects.extend(given.filter(|effect| effect.is_in_profile()).cloned());
        effects.retain(|effect| effect.is_on(self, unit));
        let mut rules: Vec<_> = effects.into_iter().map(|effect| effect.rule).collect();
        // Replacements come first, and the best of them last.
        rules.order_by_key(|rule| match *rule {
            Rule::SetToughness(value) | Rule::SetWounds(value) => value,
            _ => u32::MAX,
        });
        for rule in rules {
            match rule {
                Rule::SetToughness(toughness) => self.toughness = toughness,
                Rule::SetWounds(wounds) => self.wounds = Some(wounds),
                Rule::Toughness(more) => self.toughness = self.toughness.saturating_add(more),
                Rule::Wounds(more) => self.wounds = self.wounds.map(|wounds| wounds.saturating_add(more)),
                _ => {}
            }
        }
    }

    /// The wounds of all of them together.
    pub(crate) fn total_wounds(&self) -> i64 {
        i64::from(self.count).saturating_mul(self.wounds.unwrap_or(0).into())
    }

    pub(crate) fn is_character(&self) -> bool {
        has_keyword(&self.keywords, "character")
    }
}
