//! Stats from columns, where a column's place says which stat it is.

use nom::character::complete::one_of;
use nom::combinator::opt;

use super::cell::is_blank;
use crate::error::Result;
use crate::notation::Reader;
use crate::notation::lex::{roll, whole};
use crate::notation::stats::Stats;
use crate::notation::wh40k::Listed;
use crate::notation::wh40k::condition::phase;
use crate::notation::wh40k::stats::{
    AP, ATTACKS, BALLISTIC_SKILL, DAMAGE, INVULNERABLE, RANGE, SAVE, STRENGTH, TOUGHNESS, WEAPON_SKILL,
    WOUNDS,
};
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Model, Phase, RollNeeded, Rule, Weapon};

impl Reader<'_> {
    /// From Range, A, skill, S, AP and D. Here `D3` is a roll.
    pub fn weapon_columns(
        &mut self,
        name: Option<Name>,
        phase: Phase,
        columns: [&str; 6],
        listed: Listed,
    ) -> Result<Weapon> {
        let [range, attacks, skill, strength, ap, damage] = columns;
        let mut stats = Stats::default();
        let optional = [
            (&RANGE, if phase == Phase::Melee { "" } else { range }),
            (if phase == Phase::Melee { &WEAPON_SKILL } else { &BALLISTIC_SKILL }, skill),
            (&AP, ap),
        ];
        let given = optional.into_iter().filter(|(_, column)| !is_blank(column));
        for (stat, column) in
            [(&ATTACKS, attacks), (&STRENGTH, strength), (&DAMAGE, damage)].into_iter().chain(given)
        {
            stats.column(self, stat, column)?;
        }
        self.weapon(name, &stats, Listed { phase: Some(phase), ..listed }, skill)
    }

    /// From T, Sv, W and InSv.
    pub fn model_columns(
        &mut self,
        name: Option<Name>,
        columns: [&str; 4],
        mut listed: Listed,
    ) -> Result<Model> {
        let [toughness, save, wounds, invulnerable] = columns;
        let mut stats = Stats::default();
        for (stat, column) in
            [(&TOUGHNESS, toughness), (&SAVE, if is_blank(save) { "7+" } else { save }), (&WOUNDS, wounds)]
        {
            stats.column(self, stat, column)?;
        }
        let (needed, condition) =
            invulnerable.split_at(invulnerable.find(['(', '*']).unwrap_or(invulnerable.len()));
        let only = phase(condition.trim_matches(|c| "()* ".contains(c)));
        match (whole((roll, opt(one_of("+"))), needed), only) {
            _ if is_blank(invulnerable) => {}
            (Some((roll, _)), Some(phase)) => {
                let roll = RollNeeded::new(roll).map_err(|error| error.at(&self.span(needed)))?;
                listed.effects.push(Effect::from(Rule::Invulnerable(roll.get())).during(phase))
            }
            (Some(_), None) if !condition.is_empty() => self.limited_save(invulnerable),
            _ => stats.column(self, &INVULNERABLE, invulnerable)?,
        }
        self.model(name, &stats, listed, toughness)
    }

    pub(super) fn limited_save(&mut self, save: &str) {
        let help = "if it holds against shooting alone, write `[Inv 5+ against ranged]`";
        self.warn(
            save,
            format!("the invulnerable save `{save}` has a condition, so it is not applied"),
            help,
        );
        self.unknown.push(format!("invulnerable save {save}"));
    }
}
