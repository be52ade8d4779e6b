//! Many lists in one text, as an event publishes them.

use super::kind::{self, Kind, UnitLine};
use super::words::{self, Label};
use super::{MOST_LINES, Row, paste};
use crate::error::{Result, beyond};

/// Rows with points since a list began, before another can. Its title may be one of them, as may the next one's.
/// One that has wargear is surely a unit, and is enough alone.
const FEWEST_PRICED: usize = 3;
/// Hardly any unit costs this much.
const POINTS_OF_A_TITLE: u32 = 500;

/// Cuts a text of several army lists into one text for each, to [`import`](crate::import()). Any other stays whole.
///
/// ```
/// let list = "Faction: Mistborn\n\nGuard (90 points)\nGuard (90 points)\nWain (80 points)\n\n";
/// assert_eq!(oddsmith::split_lists(&list.repeat(2))?.len(), 2);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub fn split_lists(text: &str) -> Result<Vec<String>> {
    let lines = paste::lines(text, 10 * MOST_LINES + 1);
    beyond("lines in a text of lists", lines.len() as u64, 10 * MOST_LINES as u64)?;
    let rows = Vec::from_iter(lines.iter().map(|line| Row { line, kind: kind::kind(line) }));
    let raw = Vec::from_iter(paste::raw_lines(text));
    let starts = starts(&rows).into_iter().map(|row| rows[row].line.number - 1);
    let cuts = Vec::from_iter([0].into_iter().chain(starts).chain([raw.len()]));
    Ok(cuts.windows(2).map(|pair| raw[pair[0]..pair[1]].join("\n")).collect())
}

/// The first row of each list but the first.
pub(super) fn starts(rows: &[Row]) -> Vec<usize> {
    let last_priced = rows.iter().rposition(|row| row.priced().is_some()).unwrap_or(0);
    let (mut starts, mut priced, mut has_ended) = (Vec::new(), 0, false);
    for (at, row) in rows.iter().enumerate().take(last_priced) {
        let opens = is_about_an_army(row);
        if (has_ended && row.kind != Kind::Footer) || (opens && priced >= FEWEST_PRICED) {
            let header = rows[..at].iter().rev().take_while(|row| may_be_above_a_list(row)).count();
            starts.push(at - header);
            (priced, has_ended) = (0, false);
        }
        has_ended |= row.kind == Kind::Footer && priced > 1;
        let has_wargear = |line: UnitLine| !line.wargear.is_empty() || rows[at + 1].kind == Kind::Item;
        let counted = row.priced().map_or(0, |line| if has_wargear(line) { FEWEST_PRICED } else { 1 });
        priced = if opens { 0 } else { priced + counted };
    }
    starts
}

fn is_about_an_army(row: &Row) -> bool {
    let has_faction = |name: &str| name.split(" - ").skip(1).any(|part| words::faction(part).is_some());
    matches!(row.kind, Kind::Roster | Kind::Detachments(_))
        || matches!(row.kind, Kind::Labelled(Label::Faction | Label::Detachment | Label::Size, _))
        || row.priced().is_some_and(|line| has_faction(line.name))
}

fn may_be_above_a_list(row: &Row) -> bool {
    matches!(row.kind, Kind::Plain | Kind::Rule | Kind::Section | Kind::Labelled(Label::Other, _))
        || row.priced().is_some_and(|line| line.points >= POINTS_OF_A_TITLE && line.wargear.is_empty())
}
