//! Steps 2 and 3: the hit roll, and what a critical hit does.

use super::check::{Reroll, Rerolls};
use super::stat::Stat;
use super::{Check, Context, End, Face, SingleUses};
use crate::dist::Poly;
use crate::error::{Error, Result};
use crate::systems::wh40k::edition::Hindrance;
use crate::systems::wh40k::{Assumption, RollNeeded, Rule, Stage};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HitRoll {
    pub check: Check,
    pub sustained: Option<Box<Poly>>,
    pub lethal: bool,
    criticals_matter: bool,
}

impl HitRoll {
    /// How its die can end up. A critical hit that does nothing is a hit like any other.
    pub fn roll(&self, spent: SingleUses) -> Vec<End> {
        let mut ends = self.check.roll(spent);
        if !self.criticals_matter {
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
        1 + self.sustained.as_deref().map_or(0, Poly::highest)
    }
}

pub(super) fn hindrance(context: &Context) -> Hindrance {
    if context.rules.is_shooting() { context.edition.hindrance(&context.rules) } else { Hindrance::default() }
}

pub(in crate::systems::wh40k) fn rolls_to_hit(context: &Context) -> bool {
    context.stats.start == Stage::Attacks && !context.rules.has(Rule::Torrent)
}

/// `None` if the attack hits without a roll. Later steps may treat a critical hit differently.
pub(in crate::systems::wh40k) fn hit_roll(
    context: &mut Context,
    criticals_differ_later: bool,
) -> Result<Option<HitRoll>> {
    if !rolls_to_hit(context) {
        return Ok(None);
    }
    let check = hit_check(context)?;
    let sustained = Stat::SustainedHits.best_roll(context.rules.dice(Rule::SustainedHits), context.budget)?;
    let optional = context.edition.lethal_hits_are_optional();
    let lethal =
        context.rules.has(Rule::LethalHits) && !(optional && context.rules.has(Rule::DeclineLethalHits));
    context.assumptions.add_if(lethal && optional, Assumption::LethalHitsTaken);
    let criticals_matter = sustained.is_some() || lethal || criticals_differ_later;
    Ok(Some(HitRoll {
        check: check.counting_criticals(criticals_matter),
        sustained,
        lethal,
        criticals_matter,
    }))
}

fn hit_check(context: &mut Context) -> Result<Check> {
    let hindrance = hindrance(context);
    let by_skill = skill(context, hindrance)? - hit_modifier(context, hindrance);
    let (needed, floor) = match context.rules.table.overwatch().filter(|_| context.rules.is_shooting()) {
        Some(natural) => (natural, natural.max(hindrance.floor)),
        None => (by_skill, hindrance.floor),
    };
    let mut critical = context.rules.lowest(Rule::CriticalHits).unwrap_or(6);
    if context.rules.has(Rule::AllHitsCritical) {
        critical = critical.min(needed);
    } else if context.rules.has(Rule::Conversion) {
        let distance = context.rules.table.distance();
        context.assumptions.add_if(distance.is_none(), Assumption::NoDistance);
        if distance.is_some_and(|inches| inches > 12) {
            critical = critical.min(needed.max(4));
        }
    }
    let mut rerolls = hit_rerolls(context);
    if hindrance.no_hit_rerolls {
        rerolls = Rerolls { sixes: rerolls.sixes, ..Rerolls::default() };
    }
    Ok(Check::new(needed.max(floor), critical.max(floor), rerolls))
}

/// The BS or WS, with what changes it.
fn skill(context: &Context, hindrance: Hindrance) -> Result<i64> {
    let rules = &context.rules;
    let Some(skill) = rules.lowest(Rule::SetSkill).or(context.stats.skill.map(i64::from)) else {
        return Err(Error::invalid("a weapon needs a BS or WS from 2+ to 6+, unless it has Torrent"));
    };
    let own = rules.numbers(if rules.is_shooting() { Rule::BallisticSkill } else { Rule::WeaponSkill });
    let others = [hindrance.skill_bonus, -hindrance.skill, -rules.sum(Rule::WorseEnemySkill)];
    let (best, worst) = RollNeeded::RANGE;
    Ok((i64::from(RollNeeded::new(skill)?) - unless_ignored(context, own.chain(others))).clamp(best, worst))
}

fn hit_modifier(context: &mut Context, hindrance: Hindrance) -> i64 {
    let heavy = context.triggers(context.rules.has(Rule::Heavy), Rule::Stationary);
    let damaged = is_damaged(context);
    let rules = &context.rules;
    let others = [hindrance.hit_modifier, heavy.into(), -i64::from(damaged), -engagement_penalty(context)];
    let written = rules.numbers(Rule::ToHit).chain(rules.numbers(Rule::ToBeHit));
    unless_ignored(context, written.chain(others)).clamp(-1, 1)
}

/// It is 1 for shooting out of a fight and 1 for shooting into one. A pistol in the fight takes neither.
fn engagement_penalty(context: &Context) -> i64 {
    let rules = &context.rules;
    let is_engaged = rules.table.has(&Rule::Engaged);
    if !rules.is_shooting() || (is_engaged && rules.is_sidearm()) {
        return 0;
    }
    let at_engaged = rules.table.has(&Rule::TargetEngaged) && rules.facts.target.may_be_monster_or_vehicle();
    i64::from(is_engaged) + i64::from(at_engaged)
}

fn unless_ignored(context: &Context, modifiers: impl Iterator<Item = i64>) -> i64 {
    modifiers
        .filter(|&modifier| modifier >= 0 || !context.edition.ignores_hit_penalties(&context.rules))
        .sum()
}

fn is_damaged(context: &mut Context) -> bool {
    let Some(most) = context.rules.numbers(Rule::Damaged).max() else { return false };
    let left = context.rules.facts.bearer.wounds_left();
    context.assumptions.add_if(left.is_none(), Assumption::NoAttacker);
    left.is_some_and(|left| left <= most)
}

fn hit_rerolls(context: &Context) -> Rerolls {
    let rules = &context.rules;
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
    Rerolls::new(
        each_die,
        SingleUses::of(Rule::RerollOneHit, rules),
        SingleUses::of(Rule::OneHitIsSix, rules),
    )
}
