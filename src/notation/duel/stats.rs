//! The stats of fighters and of what they wield.

use crate::notation::stats::{Stat, percentage, whole_number};

pub(super) const MOST: i64 = 1_000_000;
const ANY: (i64, i64) = (-MOST, MOST);

/// In the order of [`duel::Stat`](crate::systems::duel::Stat).
pub(super) const FIGHTER: [&Stat; 9] = [
    // The limit on HP can be raised, so it is checked with the duel.
    &Stat::new("HP", &["HP"], "HP28", (1, i32::MAX as i64), whole_number),
    &Stat::new("Str", &["Strength", "Str"], "Str12", ANY, whole_number),
    &Stat::new("Mag", &["Magic", "Mag"], "Mag9", ANY, whole_number),
    &Stat::new("Dex", &["Dexterity", "Dex"], "Dex11", ANY, whole_number),
    &Stat::new("Spd", &["Speed", "Spd"], "Spd19", ANY, whole_number),
    &Stat::new("Lck", &["Luck", "Lck"], "Lck7", ANY, whole_number),
    &Stat::new("Def", &["Defence", "Defense", "Def"], "Def7", ANY, whole_number),
    &Stat::new("Res", &["Resistance", "Res"], "Res3", ANY, whole_number),
    &Stat::new("Cha", &["Charm", "Cha"], "Cha9", ANY, whole_number),
];

/// In the order of [`Quantity`](crate::systems::duel::Quantity).
pub(super) const ITEM: [&Stat; 5] = [
    &Stat::new("Mt", &["Might", "Mt"], "Mt5", ANY, whole_number),
    &Stat::new("Hit", &["Hit"], "Hit70", ANY, percentage),
    &Stat::new("Crit", &["Critical", "Crit"], "Crit10", ANY, percentage),
    &Stat::new("Avo", &["Avoid", "Avo"], "Avo0", ANY, percentage),
    &Stat::new("Wt", &["Weight", "Wt"], "Wt5", ANY, whole_number),
];
