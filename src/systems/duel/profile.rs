//! Fighters, what they wield, and the question of a duel.

use std::sync::Arc;

use crate::systems::Name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stat {
    Hp,
    Str,
    Mag,
    Dex,
    Spd,
    Lck,
    Def,
    Res,
    Cha,
}

impl Stat {
    pub const ALL: [Self; 9] =
        [Self::Hp, Self::Str, Self::Mag, Self::Dex, Self::Spd, Self::Lck, Self::Def, Self::Res, Self::Cha];
}

/// A number that an item has and that a bonus can add to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quantity {
    Mt,
    Hit,
    Crit,
    Avo,
    Wt,
}

impl Quantity {
    pub const ALL: [Self; 5] = [Self::Mt, Self::Hit, Self::Crit, Self::Avo, Self::Wt];
}

/// Each rank, and what it adds to a gambit's Mt.
pub(crate) const AUTHORITY: [(&str, i64); 12] = [
    ("E", 0),
    ("E+", 2),
    ("D", 3),
    ("D+", 4),
    ("C", 5),
    ("C+", 6),
    ("B", 7),
    ("B+", 8),
    ("A", 9),
    ("A+", 10),
    ("S", 11),
    ("S+", 12),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bonus {
    Flat(i64),
    /// One of the user's stats, divided and rounded down.
    Share(Stat, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Keyword(Name),
    Magic,
    /// Against any of these keywords; against everything if there are none.
    Effective(Vec<Name>),
    Strikes(u32),
    NoCounter,
    FollowUp,
    Heals,
    Add(Bonus, Quantity),
    /// An index into [`AUTHORITY`].
    Authority(usize),
    BeyondRange(u32),
    /// Whatever is Effective counts, whatever the foe's keywords.
    CountsAsEffective,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ItemKind {
    Weapon,
    Art,
    Gambit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub kind: ItemKind,
    pub name: Name,
    /// By [`Quantity`].
    pub numbers: [i64; 5],
    pub effects: Vec<Effect>,
    /// Abilities in words: shown, not applied.
    pub notes: Vec<String>,
}

impl Item {
    pub fn get(&self, quantity: Quantity) -> i64 {
        self.numbers[quantity as usize]
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.effects.contains(effect)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fighter {
    pub name: Name,
    /// By [`Stat`].
    pub stats: [i64; 9],
    pub effects: Vec<Effect>,
    /// The first weapon is the equipped one.
    pub items: Vec<Arc<Item>>,
    pub notes: Vec<String>,
}

impl Fighter {
    pub fn get(&self, stat: Stat) -> i64 {
        self.stats[stat as usize]
    }
}

/// A fighter as it enters a duel.
#[derive(Clone, Debug)]
pub(crate) struct Combatant {
    pub fighter: Arc<Fighter>,
    pub using: Vec<Arc<Item>>,
    pub effects: Vec<Effect>,
}

impl Combatant {
    pub fn item(&self, kind: ItemKind) -> Option<&Arc<Item>> {
        let equipped = self.fighter.items.iter().filter(|_| kind == ItemKind::Weapon);
        self.using.iter().chain(equipped).find(|item| item.kind == kind)
    }

    /// A gambit; or else a weapon and an art, where it has them.
    pub fn items(&self) -> Vec<&Item> {
        let kinds: &[_] = if self.item(ItemKind::Gambit).is_some() {
            &[ItemKind::Gambit]
        } else {
            &[ItemKind::Weapon, ItemKind::Art]
        };
        kinds.iter().filter_map(|&kind| self.item(kind).map(Arc::as_ref)).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Duel {
    pub attacker: Combatant,
    pub defender: Combatant,
    /// The situation, which is the attacker's.
    pub effects: Vec<Effect>,
    /// The weapons, arts and gambits that belong to no unit.
    pub common_items: Arc<[Arc<Item>]>,
}

impl Duel {
    /// The duel again for each weapon, art and gambit open to the attacker: its own, and those of no unit.
    pub fn alternatives(&self) -> Vec<Self> {
        let own = &self.attacker.fighter.items;
        let common = self.common_items.iter().filter(|item| own.iter().all(|own| own.name != item.name));
        let weapon = self.attacker.item(ItemKind::Weapon);
        let usable = own.iter().chain(common).filter(|item| !item.has(&Effect::Heals));
        let alternative = |item: &Arc<Item>| {
            let using = match item.kind {
                ItemKind::Art => {
                    vec![weapon.filter(|weapon| !weapon.has(&Effect::Heals))?.clone(), item.clone()]
                }
                _ => vec![item.clone()],
            };
            Some(Self { attacker: Combatant { using, ..self.attacker.clone() }, ..self.clone() })
        };
        usable.filter_map(alternative).collect()
    }
}
