//! CSV: a row for each matchup, for spreadsheets.

use std::io::{self, BufRead, Write};

use num_rational::BigRational;

use super::escape::spreadsheet;
use crate::answer::{About, Answer, Compared, Extras, Job, Opponent, Outcome, Ranked, Run, compared};
use crate::dist::Dist;
use crate::error::{Diagnostic, Result};
use crate::notation::figure::{decimal, ratio};
use crate::notation::joined;
use crate::report::answers::no_answer;
use crate::report::stream::{stream, write_failed};
use crate::report::{Style, Written};
use crate::systems::wh40k::Matchup;
use crate::workbook::{Case, stats_sources};

const PLACES: usize = 6;
const OF_DICE: [&str; 4] = ["expression", "outcome", "exactly", "at_least"];
const BEATS: &str = "beats ";
const SIDES: [&str; 3] = ["attacker", "target", "phase"];
const WORDS: [&str; 3] = ["situation", "notes", "not_modelled"];
const AT_LEAST: [&str; 2] = ["damage_at_least_", "slain_at_least_"];
const FIGURES: [&str; 3] = ["mean_damage", "mean_slain", "destroyed"];
const OF_DUELS: [&str; 4] = ["attacker_dies", "damage", "hit", "crit"];
const OF_FIGHTS: [&str; 4] = ["hit_chance", "damage_per_hit", "estimated_rounds", "mean_rounds"];
const DECISIONS: [&str; 6] =
    ["plan_points", "cheapest_points", "needed", "mean_damage_back", "mean_slain_back", "destroyed_back"];
const OF_THE_TURN: [&str; 4] = ["reaches", "attacker_holds", "target_holds", "neither_holds"];
const OF_LISTS: [&str; 7] =
    ["score", "points", "loadout", "removed_shooting", "removed_melee", "lost_shooting", "lost_melee"];

/// Each figure by its column, blank where it has no meaning.
pub(super) fn decimals(outcome: &Outcome) -> Vec<(&'static str, String)> {
    // A decimal does not need its fraction in lowest terms, and reducing a long one is slow.
    let damage = outcome.damage().map_or_else(|| outcome.mean_damage(), |damage| damage.unreduced_mean());
    let slain = outcome.slain().map(|slain| slain.unreduced_mean());
    let mut figures = Vec::from_iter(FIGURES.into_iter().zip([
        Some(damage).filter(|_| !outcome.is_of_many()),
        slain,
        outcome.destroyed().cloned(),
    ]));
    match outcome {
        Outcome::Duel(duel) => {
            let ours = &duel.attacker;
            let own = [ours.dies.clone(), ratio(ours.damage, 1), ratio(ours.hit, 100), ratio(ours.crit, 100)];
            figures.extend(OF_DUELS.into_iter().zip(own.map(Some)));
        }
        Outcome::Fight(fight) => {
            let [hit, damage] = [&fight.hit_chance, &fight.damage_per_hit].map(|own| Some(own.clone()));
            let own = [hit, damage, fight.estimated_rounds.clone(), fight.mean_rounds.clone()];
            figures.extend(OF_FIGHTS.into_iter().zip(own));
        }
        _ => {}
    }
    let shown =
        |figure: Option<BigRational>| figure.map(|figure| decimal(&figure, PLACES)).unwrap_or_default();
    figures.into_iter().map(|(column, figure)| (column, shown(figure))).collect()
}

fn write_rows<Row: IntoIterator<Item: AsRef<[u8]>>>(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    // The writer flushes when it is done, so it is given a buffer and not the file.
    let mut line = Vec::with_capacity(256);
    for row in rows {
        csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut line).write_record(row)?;
        out.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

fn head(columns: &[&str], style: &Style) -> Result<Vec<u8>> {
    let mut head = if style.byte_order_mark { Vec::from("\u{feff}") } else { Vec::new() };
    write_rows(&mut head, [columns]).map_err(write_failed)?;
    Ok(head)
}

pub(in crate::report) fn csv(run: Run, style: &Style, out: &mut dyn Write) -> Result<Written> {
    let (dice, matchups): (Vec<_>, Vec<_>) = run
        .workbook
        .jobs(0..run.workbook.questions.len())
        .into_iter()
        .partition(|job| matches!(job.case, Case::Dice(_)));
    let Some(first) = matchups.first() else {
        let rolls = if style.details { compared(run, &dice)? } else { Vec::new() };
        let against: Vec<_> = rolls.iter().map(|roll| format!("{BEATS}{}", roll.title)).collect();
        let head =
            head(&Vec::from_iter(OF_DICE.into_iter().chain(against.iter().map(String::as_str))), style)?;
        let show =
            |job: &Job, answer: &Result<Answer>, out: &mut dyn Write| show_roll(job, answer, &rolls, out);
        let failure = stream(run, &dice, |_| Extras::default(), head, out, show)?;
        return Ok(Written { failure, ..Written::default() });
    };
    let figures = match first.case {
        Case::Duel(_) => [&FIGURES[..], &OF_DUELS].concat(),
        Case::Fight(_) => [&FIGURES[..], &OF_FIGHTS].concat(),
        _ => FIGURES.to_vec(),
    };
    let named = |least| AT_LEAST.map(|start| format!("{start}{least}"));
    let further: Vec<_> = style.at_least.iter().flat_map(named).collect();
    let decides = matchups.iter().any(|job| job.case.is_decision());
    let of_decisions = DECISIONS.into_iter().filter(|_| decides);
    let is_of_the_turn = |it: &Matchup| it.has_distance() || it.is_on_an_objective();
    let has_turn = matchups.iter().any(|job| matches!(job.case, Case::Attack(it) if is_of_the_turn(it)));
    let of_the_turn = OF_THE_TURN.into_iter().filter(|_| has_turn);
    let has_lists = matchups.iter().any(|job| job.case.is_of_many());
    let last = further.iter().map(String::as_str).chain(OF_LISTS.into_iter().filter(|_| has_lists));
    let further: Vec<_> = of_decisions.chain(of_the_turn).chain(last).collect();
    let columns = [&SIDES, &figures[..], &WORDS, &further];
    let show = |job: &Job, answer: &Result<Answer>, out: &mut dyn Write| {
        let mut row = matchup_row(job, answer, figures.len(), run.workbook.not_modelled());
        if decides {
            row.extend(decided(answer));
        }
        if has_turn {
            row.extend(turn(answer));
        }
        row.extend(at_least(answer, &style.at_least));
        write_rows(out, if has_lists { of_lists(row, answer) } else { vec![row] })
    };
    let failure = stream(run, &matchups, |_| Extras::default(), head(&columns.concat(), style)?, out, show)?;
    let left_out = dice.first().map(|job| {
        let note = Diagnostic::note("CSV has a row for each matchup, so dice expressions are left out");
        note.or_at(&job.question.line)
    });
    Ok(Written { warnings: Vec::from_iter(left_out), failure, charts: Vec::new() })
}

/// One that has no answer has blank figures, and the reason as its notes.
fn matchup_row(job: &Job, answer: &Result<Answer>, figures: usize, of_workbook: &[String]) -> Vec<String> {
    let (about, figures, notes) = match answer {
        Ok(Answer { about, outcome, .. }) => {
            (about, decimals(outcome).into_iter().map(|figure| figure.1).collect(), {
                let notes =
                    outcome.advice().into_iter().chain(about.notes.iter().map(|note| note.text.as_str()));
                let dated = about.out_of_date.iter().map(|unit| format!("Out of date: {unit}."));
                let credits = stats_sources([job.case]).into_iter().map(ToString::to_string);
                joined(notes.map(String::from).chain(dated).chain(credits), " ")
            })
        }
        Err(error) => (&About::of(job.case), vec![String::new(); figures], no_answer(error)),
    };
    let unmodelled = [&about.not_modelled[..], &job.question.unknown, of_workbook].concat().join(". ");
    let sides = [&about.attacker.name, &about.target.name, &about.phase].map(|text| spreadsheet(text));
    let words = [&about.situation, &notes, &unmodelled].map(|text| spreadsheet(text));
    sides.into_iter().chain(figures).chain(words).collect()
}

/// The figures for the [`DECISIONS`].
fn decided(answer: &Result<Answer>) -> Vec<String> {
    let mut figures = vec![String::new(); DECISIONS.len()];
    match answer.as_ref().map(|answer| &answer.outcome) {
        Ok(Outcome::Plan(plan)) => figures[0] = decimal(&plan.points, PLACES),
        Ok(Outcome::Cheapest(cheapest)) => figures[1] = joined(cheapest.cost, ""),
        Ok(Outcome::HowMany(how_many)) => figures[2] = how_many.needed.to_string(),
        Ok(Outcome::Attack(attack)) => {
            if let Some(back) = &attack.strike_back {
                let own = [&back.damage.mean(), &back.slain.mean(), &back.destroyed];
                figures.splice(3.., own.map(|figure| decimal(figure, PLACES)));
            }
        }
        _ => {}
    }
    figures
}

/// The figures for the columns [`OF_THE_TURN`].
fn turn(answer: &Result<Answer>) -> [String; 4] {
    let Ok(Answer { outcome: Outcome::Attack(attack), .. }) = answer else { return Default::default() };
    let control = attack.control.as_ref();
    [
        attack.reaches.as_ref(),
        control.map(|it| &it.attacker),
        control.map(|it| &it.target),
        control.map(|it| &it.neither),
    ]
    .map(|chance| chance.map(|chance| decimal(chance, PLACES)).unwrap_or_default())
}

/// The `row` with the columns [`OF_LISTS`], once for each attacker of a ranking or each pairing of a review.
fn of_lists(row: Vec<String>, answer: &Result<Answer>) -> Vec<Vec<String>> {
    let with = |sides: [&str; 3], first: usize, figures: &[String]| {
        let mut own = vec![String::new(); OF_LISTS.len()];
        own[first..][..figures.len()].clone_from_slice(figures);
        [&sides.map(spreadsheet)[..], &row[SIDES.len()..], &own].concat()
    };
    let ranked = |it: &Ranked| {
        let loadout = spreadsheet(it.loadout.as_deref().unwrap_or_default());
        let figures = [decimal(&it.score, PLACES), it.points.to_string(), loadout];
        with([&it.attacker, &row[1], if it.in_melee { "melee" } else { "shooting" }], 0, &figures)
    };
    let pairing = |it: &Opponent| {
        let shares = [&it.removed.shooting, &it.removed.melee, &it.lost.shooting, &it.lost.melee];
        with([&it.ours, &it.army, "shooting and melee"], 3, &shares.map(|share| decimal(share, PLACES)))
    };
    match answer.as_ref().map(|answer| &answer.outcome) {
        Ok(Outcome::Ranking(ranking)) => ranking.ranking.iter().map(ranked).collect(),
        Ok(Outcome::Review(review)) => review.opponents.iter().map(pairing).collect(),
        _ => vec![[row.clone(), vec![String::new(); OF_LISTS.len()]].concat()],
    }
}

/// Of damage and of models slain, for each of the `counts`.
fn at_least(answer: &Result<Answer>, counts: &[i64]) -> Vec<String> {
    let (Ok(Answer { outcome, .. }), [_, ..]) = (answer, counts) else {
        return vec![String::new(); 2 * counts.len()];
    };
    let (damage, slain) = (outcome.damage(), outcome.slain());
    let chances = |&least: &i64| {
        let chance = |dist: &Dist| decimal(&dist.at_least(least), PLACES);
        [&damage, &slain].map(|dist| dist.as_deref().map(chance).unwrap_or_default())
    };
    counts.iter().flat_map(chances).collect()
}

/// With no matchups, there is a row for each outcome.
fn show_roll(job: &Job, answer: &Result<Answer>, rolls: &[Compared], out: &mut dyn Write) -> io::Result<()> {
    let question = spreadsheet(&job.case.title());
    let beats = match rolls.iter().find(|roll| roll.index == job.index) {
        Some(own) => own.beats.iter().map(|chance| decimal(chance, PLACES)).collect(),
        None => vec![String::new(); rolls.len()],
    };
    let row = |cells: [String; 3]| [question.clone()].into_iter().chain(cells).chain(beats.clone());
    let of_outcome = |(outcome, exactly, at_least): (i64, _, _)| {
        row([outcome.to_string(), decimal(&exactly, PLACES), decimal(&at_least, PLACES)])
    };
    match answer {
        Ok(Answer { outcome: Outcome::Roll(roll), .. }) => {
            write_rows(out, roll.total.unreduced_chances().map(of_outcome))
        }
        Ok(_) => Ok(()),
        Err(error) => write_rows(out, [row([spreadsheet(&no_answer(error)), String::new(), String::new()])]),
    }
}

/// Whether a file has only the columns of a report, and every row has figures as a report writes them.
pub(in crate::report) fn is_csv_report(file: &mut dyn BufRead) -> bool {
    let starts_well =
        |start: &[u8]| [SIDES[0], OF_DICE[0]].iter().any(|first| start.starts_with(first.as_bytes()));
    if !file.fill_buf().is_ok_and(starts_well) {
        return false;
    }
    let mut reader = csv::Reader::from_reader(file);
    let Ok(header) = reader.headers().cloned() else { return false };
    let columns: Vec<_> = header.iter().collect();
    let is_known = |column: &&str| {
        let fixed =
            [&SIDES[..], &FIGURES, &WORDS, &DECISIONS, &OF_THE_TURN, &OF_LISTS, &OF_DUELS, &OF_FIGHTS]
                .into_iter();
        let count = AT_LEAST.iter().find_map(|start| column.strip_prefix(start));
        fixed.flatten().any(|own| own == column) || count.is_some_and(|count| count.parse::<i64>().is_ok())
    };
    // A row has its first figure, or else it has no figures and gives the reason.
    let (figure, reason) = match columns.iter().position(|column| *column == WORDS[1]) {
        _ if columns
            .strip_prefix(&OF_DICE)
            .is_some_and(|more| more.iter().all(|it| it.starts_with(BEATS))) =>
        {
            (2, 1)
        }
        Some(notes) if columns.starts_with(&[SIDES, FIGURES].concat()) && columns.iter().all(is_known) => {
            (SIDES.len(), notes)
        }
        _ => return false,
    };
    reader.records().all(|row| {
        row.is_ok_and(|row| match row[figure].split_once('.') {
            Some((whole, places)) => whole.parse::<f64>().is_ok() && places.len() == PLACES,
            None => {
                row.iter().take(figure).all(|cell| !cell.is_empty())
                    && row[figure].is_empty()
                    && !row[reason].is_empty()
            }
        })
    })
}
