//! Working out the answer to a `review`.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use num_rational::BigRational;

use super::labels::fights;
use super::ranking::{Board, ON_AN_OPEN_TABLE, SoFar, in_brackets, name};
use super::{Earning, Gap, Opponent, Phases, Review, Swap, omissions};
use crate::answer::work::Work;
use crate::answer::{About, Topic};
use crate::dist::{difference, sum};
use crate::error::{Budget, Result};
use crate::notation::figure::{amount, percent};
use crate::notation::joined;
use crate::order::Sorting;
use crate::systems::wh40k::decide::{self, Decision, Findings, Listed, Scored, Step, Targets};
use crate::systems::wh40k::{Edition, Phase, Side};

const MOST_GAPS: usize = 8;

pub(super) fn answer(
    decision: &Decision,
    lists: &decide::Review,
    edition: Edition,
    about: &mut About,
    work: &Work,
) -> Result<Review> {
    let (board, budget) = (Board { decision, field: Targets::new(&decision.against, edition) }, &work.budget);
    let pairs =
        Vec::from_iter(lists.ours.iter().flat_map(|ours| lists.theirs.iter().map(move |it| [ours, it])));
    let so_far = SoFar::new(work.monitor, pairs.len() + 2);
    let margin = |it: &Opponent| {
        let counted = |shares: &Phases| match lists.phase {
            Some(Phase::Melee) => shares.melee.clone(),
            _ => sum(&shares.shooting, &shares.melee),
        };
        difference(&counted(&it.removed), &counted(&it.lost))
    };
    let mut opponents = budget.on_every_core(&pairs, |&pair, budget| {
        let found = opponent(pair, decision, edition, budget)?;
        so_far.step(Some((Reverse(margin(&found)), format!("Worst pairing so far: {}.", found.army))));
        Ok(found)
    })?;
    opponents.chunks_mut(lists.theirs.len()).for_each(|own| own.order_by_key(margin));
    let (gaps, earnings, swaps) = Default::default();
    let counts_wounds = board.field.counts_wounds;
    let mut review = Review { advice: String::new(), counts_wounds, opponents, gaps, earnings, swaps };
    let firepower =
        "A pairing is firepower on an open table, with no Command Points. It is no chance to win.";
    about.add_note(Topic::Policy, firepower.into());
    about.add_note(Topic::Situation, ON_AN_OPEN_TABLE.into());
    if lists.ours.len() > 1 {
        let best = |own: &[Opponent]| own.last().map(|it| format!("{} into {}", it.ours, it.army));
        let each = review.opponents.chunks(lists.theirs.len()).filter_map(best);
        review.advice = format!("The best pairing for each list: {}.", joined(each, "; "));
        return Ok(review);
    }

    let units = &decision.against[0].attackers;
    let found = lists.findings(units, &board.field, budget)?;
    so_far.step(None);
    let swaps = lists.swaps(units, &found, &board.field, budget)?;
    so_far.step(None);
    let question = |side: &Side| {
        let line = board.form(side, side);
        let ranked = joined(&line.attackers, "");
        format!(
            "rank {ranked} vs {}{}",
            joined(lists.theirs.iter().map(|it| &it.written), ", "),
            ending(decision)
        )
    };
    let earning = |&at: &usize| {
        let Scored { side, points, score, .. } = &found.scored[at].1;
        let (in_melee, is_underrated) = (fights(side), board.is_underrated(side));
        Earning {
            unit: name(side),
            points: *points,
            in_melee,
            score: score.clone(),
            is_underrated,
            question: question(side),
        }
    };
    let swap = |(at, new): &(usize, Scored)| Swap {
        unit: name(&found.scored[*at].1.side),
        replacement: name(&new.side) + &in_brackets(&new.side),
        points: new.points,
        in_melee: fights(&new.side),
        score: new.score.clone(),
        gain: difference(&new.mean, &found.scored[*at].1.mean),
        question: question(&new.side),
    };
    (review.gaps, review.earnings) =
        (self::gaps(&board, lists, &found), found.earnings.iter().map(earning).collect());
    review.swaps = swaps.iter().map(swap).collect();
    review.swaps.order_by(|a, b| b.gain.cmp(&a.gain));
    review.advice = advice(&review, board.counted());
    let scores = format!(
        "A score is the mean {} removed for each 100 points spent, in the unit's better phase. It leaves out all that \
        a unit does beside attacking.",
        board.counted()
    );
    about.add_note(Topic::Policy, scores);
    let of_swaps = if lists.shelf.is_empty() {
        "No faction's datasheets fit this list, so it has no swaps."
    } else {
        "Swaps are for the three units that earn least, one at a time, and have no detachment rules. They are picked \
        against a sample of the field, so they are not proved best. Their figures are for all of it."
    };
    about.add_note(Topic::Policy, of_swaps.into());
    let sources =
        |side: &Side| Vec::from_iter(side.units().flat_map(|it| it.unit.army_notes.sources.clone()));
    let credited = Vec::from_iter(units.iter().flat_map(sources));
    for source in swaps.iter().flat_map(|(_, new)| sources(&new.side)).filter(|it| !credited.contains(it)) {
        about.add_note(Topic::Policy, format!("For the swaps: {source}"));
    }
    Ok(review)
}

fn ending(decision: &Decision) -> String {
    decision.against[0].switches.ending(&decision.against[0].effects)
}

fn opponent(
    [ours, theirs]: [&Listed; 2],
    decision: &Decision,
    edition: Edition,
    budget: &Budget,
) -> Result<Opponent> {
    let steps = decide::Review::pairing([ours, theirs], &decision.against, edition, budget)?;
    let phases = |steps: &[Step], from: &Listed, to: &Listed| Phases {
        shooting: steps[0].share.clone(),
        melee: steps[1].share.clone(),
        questions: ["", " in melee"]
            .map(|it| format!("plan {} vs {}{it}{}", from.written, to.written, ending(decision))),
    };
    let lacking = decision.against[theirs.places.clone()].iter().flat_map(|whole| {
        let alone = whole.with_sides(Vec::new(), whole.target.clone());
        [omissions::by_unit(&alone), omissions::out_of_date(&alone)].concat()
    });
    Ok(Opponent {
        ours: ours.name.to_string(),
        army: theirs.name.to_string(),
        removed: phases(&steps[..2], ours, theirs),
        lost: phases(&steps[2..], theirs, ours),
        is_proved: steps.iter().all(|step| step.is_proved),
        not_modelled: lacking.collect(),
    })
}

fn gaps(board: &Board, lists: &decide::Review, found: &Findings) -> Vec<Gap> {
    let kinds = &board.field.kinds;
    let unit = |kind: usize| {
        let target = &kinds[kind].matchup.target;
        joined(target.units().map(|it| it.unit.datasheet_name()), " and ")
    };
    let best =
        |kind| found.scored.iter().map(|(_, it)| (it.against(kind), kind, it)).max_by(|a, b| a.0.cmp(&b.0));
    let mut answers: Vec<(BigRational, _, _)> = (0..kinds.len()).filter_map(best).collect();
    answers.order_by(|a, b| a.0.cmp(&b.0));
    let mut seen = BTreeSet::new();
    answers.retain(|(_, kind, _)| seen.insert(unit(*kind)));
    let gap = |(_, kind, scored): (_, usize, _)| {
        let alike = (0..kinds.len()).filter(|&other| unit(other) == unit(kind));
        let places = Vec::from_iter(alike.flat_map(|other| &kinds[other].places));
        let having =
            lists.theirs.iter().filter(|list| places.iter().any(|place| list.places.contains(place)));
        Gap { unit: unit(kind), lists: having.count(), answer: board.showing(scored, kind) }
    };
    answers.into_iter().take(MOST_GAPS).map(gap).collect()
}

fn advice(review: &Review, counted: &str) -> String {
    let shares = |it: &Phases| {
        format!("{} in shooting and {} in melee", percent(&it.shooting, 0), percent(&it.melee, 0))
    };
    let pairing = review.opponents.first().map(|it| {
        format!(
            "The worst pairing is {}: you remove {}, and lose {}.",
            it.army,
            shares(&it.removed),
            shares(&it.lost)
        )
    });
    let gap = review.gaps.first().map(|it| {
        format!(
            "Your poorest answer is to {}, at {} {counted} for each 100.",
            it.unit,
            amount(&it.answer.score, 1)
        )
    });
    let swap = review.swaps.first().map(|it| format!("The best swap is {} for {}.", it.replacement, it.unit));
    joined([pairing, gap, swap].into_iter().flatten(), " ")
}
