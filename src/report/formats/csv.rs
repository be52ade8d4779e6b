//! CSV: a row for each matchup, for spreadsheets.

use num_rational::BigRational;

use super::escape::spreadsheet;
use crate::dist::Dist;
use crate::error::{Diagnostic, Result};
use crate::report::Report;
use crate::report::answers::{Totals, title};
use crate::report::figure::decimal;
use crate::report::run::{Job, Run, asked};
use crate::workbook::Case;

const PLACES: usize = 6;

/// Each figure by its column, blank where it has no meaning.
pub(super) fn decimals(totals: &Totals) -> Vec<(&'static str, String)> {
    let shown =
        |figure: Option<&BigRational>| figure.map(|figure| decimal(figure, PLACES)).unwrap_or_default();
    let slain = totals.slain.as_ref().map(Dist::mean);
    let shared = [
        ("mean_damage", Some(&totals.mean_damage)),
        ("mean_slain", slain.as_ref()),
        ("destroyed", totals.destroyed.as_ref()),
    ];
    shared
        .into_iter()
        .chain(totals.more.iter().map(|(column, figure)| (*column, figure.as_ref())))
        .map(|(column, figure)| (column, shown(figure)))
        .collect()
}

fn line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok());
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).expect("text written to memory is text")
}

pub(in crate::report) fn csv(run: Run) -> Result<Report> {
    let (dice, matchups): (Vec<_>, Vec<_>) =
        asked(&run.workbook.questions).into_iter().partition(|job| matches!(job.case, Case::Dice(_)));
    if matchups.is_empty() {
        return of_dice(run, &dice).map(Report::of);
    }
    let rows = run.each(&matchups, |job, answer| {
        let (about, (columns, figures)) =
            (answer.about(), decimals(&answer.totals()).into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
        let header = (job.index == matchups[0].index).then(|| {
            line(
                [&["attacker", "target", "phase"], &columns[..], &["situation", "notes", "not_modelled"]]
                    .concat(),
            )
        });
        let notes = crate::notation::joined(about.notes.iter().map(|note| &note.text), " ");
        let unmodelled =
            [&about.unmodelled[..], &job.question.unknown, &run.workbook.unmodelled].concat().join(". ");
        let (sides, words) =
            ([about.attacker.name, about.target.name, about.phase], [about.situation, notes, unmodelled]);
        Ok(header.unwrap_or_default()
            + &line(
                sides
                    .iter()
                    .map(|text| spreadsheet(text))
                    .chain(figures)
                    .chain(words.iter().map(|text| spreadsheet(text))),
            ))
    })?;
    let left_out = dice.first().map(|job| {
        let note = Diagnostic::note("CSV has a row for each matchup, so dice expressions are left out");
        note.or_at(&job.question.line)
    });
    Ok(Report { warnings: Vec::from_iter(left_out), ..Report::of(rows.concat()) })
}

/// With no matchups, there is a row for each outcome.
fn of_dice(run: Run, jobs: &[Job]) -> Result<String> {
    let tables = run.each(jobs, |job, answer| {
        let (question, total) = (spreadsheet(&title(job.case)), answer.totals().damage);
        let row = |(outcome, exactly, at_least): (i64, _, _)| {
            line([
                question.clone(),
                outcome.to_string(),
                decimal(&exactly, PLACES),
                decimal(&at_least, PLACES),
            ])
        };
        Ok(total.iter().flat_map(Dist::unreduced_chances).map(row).collect::<String>())
    })?;
    Ok(line(["expression", "outcome", "exactly", "at_least"]) + &tables.concat())
}
