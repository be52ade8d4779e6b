//! The numbers that a player sees before committing. Every division rounds down, term by term.

use super::{AUTHORITY, Bonus, Combatant, Duel, Effect, Item, ItemKind, Quantity, Stat};

/// A lead in attack speed of this much earns a follow-up.
const FOLLOW_UP_LEAD: i64 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    pub damage: i64,
    /// In percent.
    pub hit: i64,
    pub crit: i64,
    pub speed: i64,
    /// Strikes each time that its turn comes; 0 if it never does.
    pub strikes_per_turn: u32,
    pub follows_up: bool,
    /// HP that it restores to the other, instead of attacking.
    pub heals: Option<i64>,
}

impl Forecast {
    pub fn critical_damage(&self) -> i64 {
        3 * self.damage
    }

    pub fn strikes(&self) -> u32 {
        self.strikes_per_turn * (1 + u32::from(self.follows_up))
    }
}

/// One side with everything that applies to it.
struct Kit<'a> {
    side: &'a Combatant,
    items: Vec<&'a Item>,
    effects: Vec<&'a Effect>,
}

impl<'a> Kit<'a> {
    fn new(side: &'a Combatant, situation: &'a [Effect]) -> Self {
        let items = side.items();
        let of_items = items.iter().flat_map(|item| &item.effects);
        let effects =
            situation.iter().chain(&side.effects).chain(&side.fighter.effects).chain(of_items).collect();
        Self { side, items, effects }
    }

    fn stat(&self, stat: Stat) -> i64 {
        self.side.fighter.get(stat)
    }

    fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&&effect)
    }

    fn item(&self, kind: ItemKind) -> Option<&Item> {
        self.items.iter().copied().find(|item| item.kind == kind)
    }

    fn bonus(&self, quantity: Quantity) -> i64 {
        let amount = |effect: &&Effect| match **effect {
            Effect::Add(Bonus::Flat(amount), to) if to == quantity => amount,
            Effect::Add(Bonus::Share(stat, divisor), to) if to == quantity => {
                self.stat(stat).div_euclid(divisor)
            }
            _ => 0,
        };
        self.effects.iter().map(amount).sum()
    }

    /// From its items and every bonus.
    fn total(&self, quantity: Quantity) -> i64 {
        self.items.iter().map(|item| item.get(quantity)).sum::<i64>() + self.bonus(quantity)
    }

    fn speed(&self) -> i64 {
        (self.stat(Stat::Spd) - (self.total(Quantity::Wt) - self.stat(Stat::Str).div_euclid(5))).max(0)
    }

    fn avoid(&self) -> i64 {
        self.stat(Stat::Lck) + self.speed() / 2 + self.total(Quantity::Avo)
    }

    fn is_effective<'e>(
        &self,
        mut effects: impl Iterator<Item = &'e Effect>,
        foe: &Kit,
        anyway: bool,
    ) -> bool {
        effects.any(|effect| match effect {
            Effect::Effective(keywords) => {
                anyway
                    || keywords.is_empty()
                    || keywords.iter().any(|keyword| foe.has(Effect::Keyword(keyword.clone())))
            }
            _ => false,
        })
    }

    /// Str less Def, or Mag less Res.
    fn might_over(&self, foe: &Kit) -> i64 {
        let (attack, defence) =
            if self.has(Effect::Magic) { (Stat::Mag, Stat::Res) } else { (Stat::Str, Stat::Def) };
        self.stat(attack) - foe.stat(defence)
    }

    fn strike(&self, foe: &Kit, always_effective: bool) -> Forecast {
        let effective = |kind| {
            self.item(kind).is_some_and(|item| self.is_effective(item.effects.iter(), foe, always_effective))
        };
        // A fighter's own Effective is its weapon's.
        let by_nature = self.is_effective(
            self.side.fighter.effects.iter().chain(&self.side.effects),
            foe,
            always_effective,
        );
        let ready = Forecast { speed: self.speed(), strikes_per_turn: 1, ..Forecast::default() };
        if let Some(gambit) = self.item(ItemKind::Gambit) {
            let authority = self.effects.iter().find_map(|effect| {
                if let Effect::Authority(rank) = effect { Some(AUTHORITY[*rank].1) } else { None }
            });
            let might = (gambit.get(Quantity::Mt) + authority.unwrap_or(0))
                * if effective(ItemKind::Gambit) { 3 } else { 1 };
            let damage =
                might + self.bonus(Quantity::Mt) + self.stat(Stat::Cha).div_euclid(5) + self.might_over(foe);
            let hit = self.total(Quantity::Hit) + 5 * (self.stat(Stat::Cha) - foe.stat(Stat::Cha));
            return Forecast { damage: damage.max(0), hit: hit.clamp(0, 100), ..ready };
        }
        let Some(weapon) = self.item(ItemKind::Weapon) else {
            return Forecast { strikes_per_turn: 0, ..ready };
        };
        if weapon.has(&Effect::Heals) {
            return Forecast {
                hit: 100,
                heals: Some((self.total(Quantity::Mt) + self.stat(Stat::Mag).div_euclid(3)).max(0)),
                ..ready
            };
        }
        let multiplier = if effective(ItemKind::Weapon) || by_nature {
            3
        } else {
            1 + i64::from(effective(ItemKind::Art))
        };
        let skill = self.stat(Stat::Dex) + self.stat(Stat::Lck).div_euclid(2);
        let beyond: i64 = self
            .effects
            .iter()
            .map(|effect| if let Effect::BeyondRange(spaces) = effect { i64::from(*spaces) } else { 0 })
            .sum();
        Forecast {
            damage: (weapon.get(Quantity::Mt) * (multiplier - 1)
                + self.total(Quantity::Mt)
                + self.might_over(foe))
            .max(0),
            hit: (self.total(Quantity::Hit) + skill - foe.avoid() - 10 * beyond).clamp(0, 100),
            crit: (self.total(Quantity::Crit) + skill - foe.stat(Stat::Lck)).clamp(0, 100),
            ..ready
        }
    }

    fn follows_up(&self, foe: &Kit) -> bool {
        self.has(Effect::FollowUp)
            || (self.item(ItemKind::Art).is_none() && self.speed() - foe.speed() >= FOLLOW_UP_LEAD)
    }
}

impl Duel {
    /// For the attacker and the defender.
    pub fn forecast(&self) -> [Forecast; 2] {
        let (ours, theirs) = (Kit::new(&self.attacker, &self.effects), Kit::new(&self.defender, &[]));
        let always_effective = ours.has(Effect::CountsAsEffective);
        let (mut attack, mut counter) =
            (ours.strike(&theirs, always_effective), theirs.strike(&ours, always_effective));

        let single = ours.item(ItemKind::Gambit).is_some() || attack.heals.is_some();
        if !single {
            let strikes = ours.effects.iter().filter_map(|effect| {
                if let Effect::Strikes(strikes) = effect { Some(*strikes) } else { None }
            });
            attack.strikes_per_turn *= strikes.max().unwrap_or(1);
            attack.follows_up = ours.follows_up(&theirs);
        }
        if single || ours.has(Effect::NoCounter) || counter.heals.take().is_some() {
            counter = Forecast { strikes_per_turn: 0, heals: None, ..counter };
        }
        counter.follows_up = counter.strikes_per_turn > 0 && theirs.follows_up(&ours);
        [attack, counter]
    }
}
