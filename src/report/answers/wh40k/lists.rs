//! How a ranking and a review are shown.

use num_rational::BigRational;

use crate::answer::{Earning, Gap, Opponent, Phases, Ranked, Ranking, Review, Showing, Swap};
use crate::notation::figure::{Figures, amount, percent};
use crate::notation::joined;
use crate::report::answers::Depth;
use crate::report::digest::Digest;
use crate::report::measure::Measure;
use crate::report::plot::length;
use crate::report::view::{Bar, Detail, Layout, Plot, Series, Table};

const MOST_BARS: usize = 15;
const MOST_ON_A_SCREEN: usize = 20;
const MOST_EARNINGS: usize = 5;

const UNDERRATED: &str = "† It has a rule that is not modelled, so it is underrated.";

/// Its text, and the question that gives it, if there is one.
type Cell = (String, String);

fn plain(text: impl ToString) -> Cell {
    (text.to_string(), String::new())
}

fn table(title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Table {
    let (rows, questions) = rows.map(|row| row.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()).unzip();
    Table { questions, ..Table::new(title, columns, rows) }
}

fn score(value: &BigRational, figures: Figures) -> String {
    if figures.exact { figures.amount(value) } else { amount(value, 1) }
}

fn marked(name: &str, in_melee: bool, is_underrated: bool) -> String {
    format!("{name}{}{}", if in_melee { ", in melee" } else { "" }, if is_underrated { " †" } else { "" })
}

fn per_100(counts_wounds: bool) -> &'static str {
    if counts_wounds { "Wounds per 100" } else { "Points per 100" }
}

pub(in crate::report::answers) fn add_ranking(ranking: &Ranking, digest: &mut Digest) {
    (digest.chief, digest.rank) = (Some(Measure::BestScore), vec![ranking.ranking[0].score.clone()]);
    digest.add_column(Measure::BestScore, ranking.ranking[0].score.clone());
}

pub(in crate::report::answers) fn ranking_detail(whole: &Ranking, depth: Depth, figures: Figures) -> Detail {
    let most = if depth == Depth::Screen { MOST_ON_A_SCREEN } else { usize::MAX };
    let shown = &whole.ranking[..whole.ranking.len().min(most)];
    let any = |test: fn(&Ranked) -> bool| shown.iter().any(test);
    let (has_targets, has_lasts) =
        (any(|it| it.best.question != it.worst.question), any(|it| it.lasts.is_some()));
    let name = |it: &Ranked| {
        let loadout = it.loadout.iter().map(|own| format!("\n{own}{}", if it.is_proved { "" } else { " ‡" }));
        marked(&it.attacker, it.in_melee, it.is_underrated) + &String::from_iter(loadout)
    };
    let against =
        |it: &Showing| (format!("{}: {}", it.target, score(&it.score, figures)), it.question.clone());
    let row = |it: &Ranked| {
        let question = if has_targets { String::new() } else { it.best.question.clone() };
        let mut row = vec![plain(name(it)), (score(&it.score, figures), question), plain(it.points)];
        row.extend([&it.best, &it.worst].into_iter().filter(|_| has_targets).map(against));
        row.extend(has_lasts.then(|| plain(it.lasts.as_ref().map_or("–".into(), |lasts| amount(lasts, 0)))));
        row
    };
    let mut columns = vec!["Attacker", per_100(whole.counts_wounds), "Cost"];
    columns.extend(["Best into", "Worst into"].into_iter().filter(|_| has_targets));
    columns.extend(has_lasts.then_some("Lasts"));
    let is_one_datasheet = shown.len() > 1 && shown.iter().all(|it| it.attacker == shown[0].attacker);
    let bar = |it: &Ranked| Bar {
        label: it.loadout.clone().filter(|_| is_one_datasheet).unwrap_or_else(|| it.attacker.clone()),
        text: amount(&it.score, 1),
        length: length(&it.score),
    };
    let bars = Vec::from_iter(shown.iter().take(MOST_BARS).map(bar));
    let numbers = bars.iter().map(|bar| vec![bar.label.clone(), bar.text.clone()]).collect();
    let plot = Plot {
        table: Table::new("", &columns[..2], numbers),
        ..Plot::new(vec![Series::stretched(columns[1], bars)], Layout::Sideways)
    };
    let remarks = [
        (any(|it| it.is_underrated), UNDERRATED.into()),
        (
            any(|it| !it.is_proved),
            "‡ Its best is not proved. It has too many loadouts to try, so its swaps were added up, best first.".into(),
        ),
        (has_lasts, "Lasts: the points of the field's units that must attack it to remove 100 of its own.".into()),
        (
            shown.len() < whole.ranking.len(),
            format!("These are the best {most} of {}. A report has them all.", whole.ranking.len()),
        ),
    ];
    Detail {
        tables: vec![table("", &columns, shown.iter().map(row))],
        plots: Vec::from_iter((depth == Depth::Page && shown.len() > 1).then_some(plot)),
        remarks: remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect(),
        ..Detail::default()
    }
}

pub(in crate::report::answers) fn review_detail(review: &Review, figures: Figures) -> Detail {
    let Review { opponents, gaps, earnings, swaps, .. } = review;
    let is_team = opponents.iter().any(|it| it.ours != opponents[0].ours);
    let share = |share: &BigRational| if figures.exact { figures.chance(share) } else { percent(share, 0) };
    let both = |it: &Phases| {
        [(share(&it.shooting), it.questions[0].clone()), (share(&it.melee), it.questions[1].clone())]
    };
    let pairing = |it: &Opponent| {
        let lacking =
            Some(it.not_modelled.len()).filter(|&units| units > 0).map(|units| format!(" †{units}"));
        let name = format!("{}{}{}", it.army, joined(lacking, ""), if it.is_proved { "" } else { " ‡" });
        let names = is_team.then(|| plain(&it.ours)).into_iter().chain([plain(name)]);
        names.chain(both(&it.removed)).chain(both(&it.lost)).collect()
    };
    let columns = ["Your list", "Opponent", "You shoot", "You fight", "They shoot", "They fight"];
    let title = "The share of the other list that each removes, worst pairing first";
    let mut tables = vec![table(title, &columns[usize::from(!is_team)..], opponents.iter().map(pairing))];
    let per_100 = per_100(review.counts_wounds);
    let gap = |Gap { unit, lists, answer }: &Gap| {
        let figure = (score(&answer.score, figures), answer.question.clone());
        vec![plain(unit), figure, plain(lists), plain(marked(&answer.attacker, answer.in_melee, false))]
    };
    let columns = ["Enemy unit", per_100, "In lists", "Your best answer"];
    tables.push(table("What you answer worst", &columns, gaps.iter().map(gap)));
    let earnings = &earnings[..earnings.len().min(MOST_EARNINGS)];
    let earning = |it: &Earning| {
        let figure = (score(&it.score, figures), it.question.clone());
        vec![plain(marked(&it.unit, it.in_melee, it.is_underrated)), figure, plain(it.points)]
    };
    tables.push(table("What earns least", &["Your unit", per_100, "Cost"], earnings.iter().map(earning)));
    let swap = |it: &Swap| {
        let (new, figure) = (marked(&it.replacement, it.in_melee, false), score(&it.score, figures));
        let gain = format!("+{}", score(&it.gain, figures));
        vec![plain(&it.unit), plain(new), (figure, it.question.clone()), plain(it.points), plain(gain)]
    };
    let columns = ["In place of", "Take", per_100, "Cost", "Removes"];
    tables.push(table("What would add most", &columns, swaps.iter().map(swap)));
    tables.retain(|table| !table.rows.is_empty());
    let remarks = [
        (
            opponents.iter().any(|it| !it.not_modelled.is_empty()),
            "† after an opponent counts its units that lack a rule or are out of date. Its plans name them.",
        ),
        (earnings.iter().any(|it| it.is_underrated), UNDERRATED),
        (opponents.iter().any(|it| !it.is_proved), "‡ Some plan of this pairing is not proved best."),
    ];
    let remarks = remarks.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect();
    Detail { tables, remarks, ..Detail::default() }
}
