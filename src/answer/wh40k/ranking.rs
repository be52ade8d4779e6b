//! Working out the answer to a `rank`.

use std::sync::{Mutex, PoisonError};

use super::labels::{fights, names_in_a_plan, side_name};
use super::{Ranked, Ranking, Showing, omissions};
use crate::answer::work::Work;
use crate::answer::{About, Monitor, Topic};
use crate::error::{Budget, Error, Result};
use crate::notation::figure::amount;
use crate::notation::joined;
use crate::notation::wh40k::ending;
use crate::notation::wh40k::form::Form;
use crate::order::Sorting;
use crate::systems::wh40k::decide::{Decision, Loadouts, Scored, Targets, Wanted};
use crate::systems::wh40k::{Deployed, Edition, Side, Wargear};

/// The most loadouts of one size that are all tried, for a faction's datasheet and for one that is ranked alone.
const MOST_TRIED: [usize; 2] = [40, 300];
/// Of one datasheet's loadouts.
const MOST_LISTED: usize = 20;

pub(super) const ON_AN_OPEN_TABLE: &str = "Each figure is for one phase from full strength, with every weapon in \
    range, and with no cover, charge or switch that the question does not name.";

/// The field of a question, and how to name what is in it.
pub(super) struct Board<'a> {
    pub decision: &'a Decision,
    pub field: Targets<'a>,
}

/// The best of what is finished, for a monitor to hear of.
pub(super) struct SoFar<'a, T> {
    monitor: &'a dyn Monitor,
    all: usize,
    state: Mutex<(usize, Option<(T, String)>)>,
}

impl<'a, T: Ord> SoFar<'a, T> {
    pub fn new(monitor: &'a dyn Monitor, all: usize) -> Self {
        Self { monitor, all, state: Mutex::new((0, None)) }
    }

    /// One more step is done. It may have `found` something, with its rank.
    pub fn step(&self, found: Option<(T, String)>) {
        let (done, best) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        (*done, *best) = (*done + 1, best.take().max(found));
        self.monitor.so_far(*done, self.all, best.as_ref().map_or("", |(_, words)| words));
    }
}

impl Board<'_> {
    /// A line that asks about one `attacker` and one `target`.
    pub fn form(&self, attacker: &Side, target: &Side) -> Form {
        let name = |it: &Deployed| it.id.and_then(|id| self.decision.names.get(&id)).cloned();
        Form::of_matchup(&self.field.matchup(attacker, target), &|it| {
            name(it).unwrap_or_else(|| it.unit.written_name())
        })
    }

    pub fn showing(&self, scored: &Scored, kind: usize) -> Showing {
        let target = &self.field.kinds[kind].matchup.target;
        Showing {
            attacker: name(&scored.side),
            target: name(target),
            in_melee: fights(&scored.side),
            score: scored.against(kind),
            question: self.form(&scored.side, target).to_string(),
        }
    }

    pub fn is_underrated(&self, side: &Side) -> bool {
        !omissions::label(&self.decision.against[0], std::slice::from_ref(side)).not_modelled.is_empty()
    }

    pub fn counted(&self) -> &'static str {
        if self.field.counts_wounds { "wounds" } else { "points" }
    }

    fn ranked(&self, scored: &Scored, searched: Option<bool>, budget: &Budget) -> Result<Ranked> {
        let mut kinds = Vec::from_iter(0..self.field.kinds.len());
        kinds.order_by_key(|&kind| scored.against(kind));
        Ok(Ranked {
            attacker: name(&scored.side),
            score: scored.score.clone(),
            points: scored.points,
            loadout: searched.map(|_| loadout(&scored.side)),
            in_brackets: searched.map(|_| in_brackets(&scored.side)).unwrap_or_default(),
            in_melee: fights(&scored.side),
            is_proved: searched.unwrap_or(true),
            is_underrated: self.is_underrated(&scored.side),
            best: self.showing(scored, kinds[kinds.len() - 1]),
            worst: self.showing(scored, kinds[0]),
            lasts: self.field.lasts(&scored.side, budget)?,
        })
    }

    fn entries(&self, side: &Side, loadouts: Option<&Loadouts>, budget: &Budget) -> Result<Vec<Ranked>> {
        let Some(Loadouts { outfitter, models, are_listed }) = loadouts else {
            let scored = self.field.scored(side.clone(), budget)?;
            return scored.iter().map(|scored| self.ranked(scored, None, budget)).collect();
        };
        let wanted = Wanted {
            phase: side.phase_in_use(),
            models: *models,
            most: MOST_TRIED[usize::from(*are_listed)],
        };
        let (all, is_proved) = self.field.loadouts((&**outfitter, wanted), side, u64::MAX, budget)?;
        let shown = all.iter().take(if *are_listed { MOST_LISTED } else { 1 });
        shown.map(|scored| self.ranked(scored, Some(is_proved), budget)).collect()
    }
}

/// A datasheet that has been searched goes by its bare name, with its loadout apart.
pub(super) fn name(side: &Side) -> String {
    match side.units().next() {
        Some(first) if first.id.is_none() => joined(side.units().map(|it| &it.unit.name), " and "),
        _ => side_name(side),
    }
}

/// The size of its first unit, unless that is one model, and the wargear that it has taken.
fn choices(side: &Side) -> (String, &[Wargear]) {
    let Some(Deployed { unit, .. }) = side.units().next() else { return Default::default() };
    let models = Some(unit.model_count()).filter(|&models| models > 1);
    (joined(models.map(|models| format!("{models} models")), ""), &unit.wargear)
}

fn loadout(side: &Side) -> String {
    let (size, wargear) = choices(side);
    let wargear =
        if wargear.is_empty() { "default wargear".into() } else { format!("with {}", joined(wargear, ", ")) };
    if size.is_empty() { wargear } else { format!("{size}, {wargear}") }
}

/// Those choices as they follow a name.
pub(super) fn in_brackets(side: &Side) -> String {
    let (size, wargear) = choices(side);
    ending(size, wargear)
}

fn in_full(ranked: &Ranked) -> String {
    format!("{}{}{}", ranked.attacker, ranked.in_brackets, if ranked.in_melee { " in melee" } else { "" })
}

pub(super) fn answer(
    decision: &Decision,
    loadouts: &[Option<Loadouts>],
    edition: Edition,
    about: &mut About,
    work: &Work,
) -> Result<Ranking> {
    let board = Board { decision, field: Targets::new(&decision.against, edition) };
    let sides = &decision.against[0].attackers;
    let (names, so_far) =
        (names_in_a_plan(&Vec::from_iter(sides), &[]), SoFar::new(work.monitor, sides.len()));
    let all = work.budget.on_every_core(&Vec::from_iter(0..sides.len()), |&at, budget| {
        let mut entries = board.entries(&sides[at], loadouts[at].as_ref(), budget)?;
        entries
            .iter_mut()
            .filter(|it| it.loadout.is_none())
            .for_each(|it| it.attacker.clone_from(&names[at]));
        so_far.step(entries.first().map(|it| (it.score.clone(), format!("Best so far: {}.", in_full(it)))));
        Ok(entries)
    })?;
    let mut ranking = Vec::from_iter(all.into_iter().flatten());
    ranking.order_by(|a, b| b.score.cmp(&a.score));
    let Some(best) = ranking.first() else {
        return Err(Error::invalid("nothing here can be ranked").help("it takes weapons and points"));
    };
    let (counted, verb) = (board.counted(), if ranking.len() > 1 { "is best:" } else { "removes" });
    let mut advice =
        format!("{} {verb} {} {counted} for each 100 points.", in_full(best), amount(&best.score, 1));
    advice.extend(
        ranking.get(1).map(|next| format!(" Next is {}, with {}.", in_full(next), amount(&next.score, 1))),
    );
    let weights = if board.field.counts_wounds {
        "Some target has no points, so each counts the same."
    } else {
        "Each target counts by its own points."
    };
    about.add_note(
        Topic::Policy,
        format!("A score is the mean {counted} removed for each 100 points spent. {weights}"),
    );
    about.add_note(Topic::Situation, ON_AN_OPEN_TABLE.into());
    if loadouts.iter().any(Option::is_some) {
        let note = "A datasheet has one loadout for all its targets, and no leader or detachment. It is legal \
            as far as its source gives the limits. A loadout is passed over if it differs only in the other phase, or if another is no worse in any respect.";
        about.add_note(Topic::Policy, note.into());
    }
    Ok(Ranking { advice, counts_wounds: board.field.counts_wounds, ranking })
}
