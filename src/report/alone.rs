//! One question of a workbook by itself, as plain text for an editor.

use super::digest::Digest;
use super::gather::check;
use super::sheet::sheet;
use super::view::NoteKind;
use super::{Format, Style, formats};
use crate::answer::{Extras, Run};
use crate::error::Result;
use crate::notation::joined;
use crate::order::Sorting;
use crate::workbook::Shape;

/// A sweep with more is given as a range.
const MOST_CHOICES: usize = 8;
const WIDTH: usize = 80;

/// It fails if any cell of the question does.
pub(crate) fn in_a_line(run: Run, question: usize) -> Result<String> {
    let (asked, jobs) = (&run.workbook.questions[question], run.workbook.jobs(question..question + 1));
    let digests = run.each(&jobs, |_| Extras::default(), Digest::of)?;
    check(&jobs, &digests)?;
    let figure = |digest: &Digest| digest.bar(String::new()).text;
    let measure = digests.iter().find_map(|digest| digest.chief).map_or("", |chief| chief.chart_title());
    let line = match (&asked.shape, &digests[..]) {
        (_, [only]) => only.sentence(),
        (Shape::Sweep(axes, _), _) if axes.len() == 1 && digests.len() <= MOST_CHOICES => {
            let choices =
                axes[0].iter().zip(&digests).map(|(choice, digest)| format!("{choice}: {}", figure(digest)));
            format!("{measure} · {}", joined(choices, " · "))
        }
        _ => {
            let mut ranked: Vec<_> =
                digests.iter().filter_map(|digest| Some((digest.chief()?.1, digest))).collect();
            ranked.order_by_key(|(value, _)| *value);
            let range = ranked
                .first()
                .zip(ranked.last())
                .map(|(low, high)| format!(" · {measure} {} to {}", figure(low.1), figure(high.1)));
            format!("{} answers{}", digests.len(), range.unwrap_or_default())
        }
    };
    let is_partial =
        !asked.unknown.is_empty() || digests.iter().any(|digest| !digest.about.not_modelled.is_empty());
    Ok(if is_partial { format!("{line} (not all is modelled)") } else { line })
}

pub(crate) fn on_a_screen(run: Run, question: usize) -> Result<String> {
    let style = Style { width: WIDTH, ..Style::new(Format::Text) };
    let (mut sheet, _) = sheet(run, &style, question..question + 1)?;
    // These are about the whole text, and an editor shows them in their places.
    sheet.notes.retain(|notes| notes.kind != NoteKind::Input);
    Ok(formats::text(&sheet, &style))
}
