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
    AP, ATTACKS, BALLISTIC_SKILL, CONTROL, DAMAGE, INVULNERABLE, LEADERSHIP, MOVE, RANGE, SAVE, STRENGTH,
    TOUGHNESS, WEAPON_SKILL, WOUNDS,
};
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Model, Phase, RollNeeded, Rule, Stage, Weapon};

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
        self.weapon(name, Stage::Attacks, &stats, Listed { phase: Some(phase), ..listed }, skill)
    }

    /// From M, T, Sv, W, Ld, OC and InSv.
    pub fn model_columns(
        &mut self,
        name: Option<Name>,
        columns: [&str; 7],
        mut listed: Listed,
    ) -> Result<Model> {
        let [movement, toughness, save, wounds, leadership, control, invulnerable] = columns;
        let mut stats = Stats::default();
        for (stat, column) in
            [(&TOUGHNESS, toughness), (&SAVE, if is_blank(save) { "7+" } else { save }), (&WOUNDS, wounds)]
        {
            stats.column(self, stat, column)?;
        }
        for (stat, column) in [(&MOVE, movement), (&LEADERSHIP, leadership), (&CONTROL, control)] {
            // An attack needs none of these, so one such as `20+"` or `-` is only left unknown.
            stats.column(self, stat, column).ok();
        }
        if invulnerable.contains(['(', '*']) {
            listed.effects.extend(self.invulnerable_save(invulnerable)?);
        } else if !is_blank(invulnerable) {
            stats.column(self, &INVULNERABLE, invulnerable)?;
        }
        self.model(name, &stats, listed, toughness)
    }

    /// `4+` or `4+ (Ranged)`. `None` if it has any other condition.
    pub(super) fn invulnerable_save(&mut self, save: &str) -> Result<Option<Effect>> {
        let (needed, condition) = save.split_at(save.find(['(', '*']).unwrap_or(save.len()));
        let Some((roll, _)) = whole((roll, opt(one_of("+"))), needed) else {
            return Err(self.error(save, format!("`{save}` cannot be read as an invulnerable save")));
        };
        let only = phase(condition.trim_matches(|c| "()* ".contains(c)));
        if only.is_none() && !condition.is_empty() {
            self.limited_save(save);
            return Ok(None);
        }
        let roll = RollNeeded::new(roll).map_err(|error| error.at(&self.span(needed)))?;
        let effect = Effect::from(Rule::Invulnerable(roll.get()));
        Ok(Some(match only {
            Some(phase) => effect.during(phase),
            None => effect,
        }))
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
