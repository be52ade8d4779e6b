//! Steps 2 and 3: the hit roll, and what a critical hit does.

use super::check::{Reroll, Rerolls};
use super::stat::Stat;
use super::{Check, Context, End, Face, SingleUses};
use crate::dist::Poly;
use crate::error::{Error, Result};
use crate::systems::wh40k::edition::Hindrance;
use crate::systems::wh40k::{Assumption, RollNeeded, Rule};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HitRoll {
    pub check: Check,
    pub sustained: Option<Poly>,
    pub lethal: bool,
}

impl HitRoll {
    /// How its die can end up. A critical hit that does nothing is a hit like any other.
    pub fn roll(&self, spent: SingleUses) -> Vec<End> {
        let mut ends = self.check.roll(spent);
        if !self.lethal && self.sustained.is_none() {
            ends.iter_mut().filter(|end| end.face == Face::Critical).for_each(|end| end.face = Face::Success);
            ends.dedup_by(|next, end| {
                let is_same = (next.face, next.spent) == (end.face, end.spent);
                end.chance += if is_same { next.chance } else { 0 };
                is_same
            });
        }
        ends
    }

    /// The most hits that one attack can score.
    pub fn most_hits(&self) -> i64 {
        1 + self.sustained.as_ref().map_or(0, Poly::highest)
    }
}

impl Context<'_> {
    pub(super) fn hindrance(&self) -> Hindrance {
        if self.rules.is_shooting() { self.edition.hindrance(&self.rules) } else { Hindrance::default() }
    }

    /// `None` if the attack hits without a roll.
    pub fn hit_roll(&mut self) -> Result<Option<HitRoll>> {
        if self.rules.has(Rule::Torrent) {
            return Ok(None);
        }
        let Some(skill) = self.stats.skill else {
            return Err(Error::invalid("a weapon needs a BS or WS from 2+ to 6+, unless it has Torrent"));
        };
        let hindrance = self.hindrance();
        let by_skill =
            (i64::from(RollNeeded::new(skill)?) + hindrance.skill).min(6) - self.hit_modifier(hindrance);
        let (needed, floor) = match self.rules.table.overwatch().filter(|_| self.rules.is_shooting()) {
            Some(natural) => (natural, natural.max(hindrance.floor)),
            None => (by_skill, hindrance.floor),
        };
        let critical = self.rules.lowest(Rule::CriticalHits).unwrap_or(6);
        let rerolls = if hindrance.no_hit_rerolls { Rerolls::default() } else { self.hit_rerolls() };
        let check = Check::new(needed.max(floor), critical.max(floor), rerolls);

        let sustained = Stat::SustainedHits.best_roll(self.rules.dice(Rule::SustainedHits), self.budget)?;
        let optional = self.edition.lethal_hits_are_optional();
        let lethal =
            self.rules.has(Rule::LethalHits) && !(optional && self.rules.has(Rule::DeclineLethalHits));
        self.assumptions.add_if(lethal && optional, Assumption::LethalHitsTaken);
        Ok(Some(HitRoll {
            check: check.counting_criticals(sustained.is_some() || lethal),
            sustained,
            lethal,
        }))
    }

    fn hit_modifier(&mut self, hindrance: Hindrance) -> i64 {
        let heavy = self.triggers(self.rules.has(Rule::Heavy), Rule::Stationary);
        let modifiers = self.rules.numbers(Rule::ToHit).chain(self.rules.numbers(Rule::ToBeHit));
        let counts = |modifier: &i64| *modifier > 0 || !self.edition.ignores_hit_penalties(&self.rules);
        modifiers.chain([hindrance.hit_modifier, heavy.into()]).filter(counts).sum::<i64>().clamp(-1, 1)
    }

    fn hit_rerolls(&self) -> Rerolls {
        let rules = &self.rules;
        let failures = rules.has(Rule::RerollHits);
        let each_die =
            if rules.has(Rule::FishForCriticalHits) || (failures && rules.has(Rule::FishWithHitRerolls)) {
                Reroll::AllButCriticals
            } else if failures {
                Reroll::Failures
            } else if rules.has(Rule::RerollHitOnes) {
                Reroll::Ones
            } else {
                Reroll::Nothing
            };
        Rerolls::new(each_die, SingleUses::of(Rule::RerollOneHit, rules))
    }
}
