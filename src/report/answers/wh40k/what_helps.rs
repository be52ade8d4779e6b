//! What would help, as a table and as notes.

use num_rational::BigRational;
use num_traits::Signed;

use crate::answer::{Gain, Tactic, Verdict, WhatHelps};
use crate::notation::figure::{amount, change, percent};
use crate::report::view::Table;

pub(super) fn signed(damage: &BigRational) -> String {
    change(damage, |damage| amount(damage, 2))
}

pub(super) fn table(helps: &WhatHelps) -> Option<Table> {
    let can_die = helps.gains.first()?.destroyed.is_some();
    let row = |gain: &Gain| {
        let destroyed = gain.destroyed.iter().map(|chance| percent(chance, 1));
        [gain.effect.clone(), signed(&gain.damage)].into_iter().chain(destroyed).collect()
    };
    let columns = &["What would help", "Damage", "Destroyed"][..2 + usize::from(can_die)];
    Some(Table::new("", columns, helps.gains.iter().map(row).collect()))
}

pub(super) fn notes(helps: &WhatHelps) -> Vec<String> {
    let mut notes = Vec::new();
    if !helps.no_gain.is_empty() {
        notes.push(format!("No gain from: {}.", helps.no_gain.join(", ")));
    }
    if !helps.not_tried.is_empty() {
        notes.push(format!("Over the limit on work, so not tried: {}.", helps.not_tried.join(", ")));
    }
    notes.extend(helps.verdicts.iter().map(in_words));
    notes
}

fn in_words(verdict: &Verdict) -> String {
    let what = match verdict.tactic {
        Tactic::FishForHits => "Fishing for critical hits",
        Tactic::FishGivenHitRerolls => "Given hit re-rolls, fishing for criticals",
        Tactic::FishForWounds => "Fishing for critical wounds",
        Tactic::FishGivenWoundRerolls => "Given wound re-rolls, fishing for criticals",
        Tactic::DeclineLethalHits => "Declining Lethal Hits",
    };
    let pays = if verdict.damage.is_positive() { "pays" } else { "does not pay" };
    format!("{what} {pays} ({} damage).", signed(&verdict.damage))
}
