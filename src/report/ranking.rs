//! Who does best against whom.

use std::collections::HashMap;

use super::entry::{Answered, Entry};
use super::view::{Bar, Comparison, Layout, Plot, Series, Table};
use crate::answer::Label;
use crate::notation::joined;

const BEST_FEW: usize = 3;
const MOST_BARS: usize = 20;

/// The entries that have the merit at `index`, best first. Ties keep their order.
fn ranked<'a>(entries: impl Iterator<Item = &'a Entry>, index: usize) -> Vec<&'a Entry> {
    let mut ranked: Vec<_> = entries.filter(|entry| entry.summary.merits.get(index).is_some()).collect();
    ranked.sort_by(|a, b| b.summary.merits[index].rank.cmp(&a.summary.merits[index].rank));
    ranked
}

fn attacker(entry: &Entry) -> String {
    let about = &entry.about;
    if about.in_melee { format!("{} in melee", about.attacker.name) } else { about.attacker.name.clone() }
}

/// For each target of the `grids`, the few attackers that do best by each measure.
pub(super) fn best_answers(title: String, targets: &str, grids: &[Answered]) -> Option<Table> {
    let columns = grids.first()?.grid.columns;
    let rows = || grids.iter().flat_map(Answered::rows);
    let merits = rows().flatten().map(|entry| &entry.summary.merits).max_by_key(|merits| merits.len())?;
    let row = |column: usize| {
        let best = |merit: usize| {
            let useful = ranked(rows().map(|row| &row[column]), merit)
                .into_iter()
                .filter(|entry| entry.summary.merits[merit].counts);
            let lines = joined(
                useful
                    .take(BEST_FEW)
                    .map(|entry| format!("{}: {}", attacker(entry), entry.summary.merits[merit].text)),
                "\n",
            );
            if lines.is_empty() { "–".into() } else { lines }
        };
        [grids[0].entries[column].about.target.name.clone()]
            .into_iter()
            .chain((0..merits.len()).map(best))
            .collect()
    };
    let headers: Vec<_> = [targets].into_iter().chain(merits.iter().map(|merit| merit.title)).collect();
    let has_rivals = rows().any(|row| row[0].about.attacker != grids[0].entries[0].about.attacker);
    // One target and one measure is what a comparison shows.
    (has_rivals && columns * merits.len() > 1)
        .then(|| Table::new(title, &headers, (0..columns).map(row).collect()))
}

/// The groups of more than one, in the order first met.
fn sharing<'a>(entries: &[&'a Entry], key: impl Fn(&'a Entry) -> &'a Label) -> Vec<Vec<&'a Entry>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<_>>::new());
    for &entry in entries {
        let place = *places.entry(key(entry)).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(entry);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Attackers that share a target; and targets that share an attacker, where a system compares those.
pub(super) fn comparisons<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Comparison> {
    let entries = ranked(entries, 0);
    let attackers = sharing(&entries, |entry| &entry.about.target);
    let mut found: Vec<_> = attackers
        .iter()
        .map(|group| compare(format!("Against {}", group[0].about.target.name), "Attacker", group, attacker))
        .collect();
    for mut group in sharing(&entries, |entry| &entry.about.attacker)
        .into_iter()
        .filter(|group| group[0].summary.compares_targets)
    {
        group.reverse();
        found.push(compare(
            format!("Lasting against {}", group[0].about.attacker.name),
            "Defender",
            &group,
            |entry| entry.about.target.name.clone(),
        ));
    }
    found
}

fn compare(title: String, side: &str, group: &[&Entry], name: fn(&Entry) -> String) -> Comparison {
    let label = |entry: &Entry| match &*entry.about.situation {
        situation if group.iter().all(|other| other.about.situation == situation) || situation.is_empty() => {
            name(entry)
        }
        situation => format!("{} with {situation}", name(entry)),
    };
    let (shown, first) = (&group[..group.len().min(MOST_BARS)], &group[0].summary);
    let title = if shown.len() < group.len() {
        format!("{title}: the best {MOST_BARS} of {}", group.len())
    } else {
        title
    };
    let headers: Vec<_> =
        [side].into_iter().chain(first.facts.iter().map(|fact| fact.label.as_str())).collect();
    let rows = shown.iter().map(|entry| {
        [label(entry)].into_iter().chain(entry.summary.facts.iter().map(|fact| fact.value.clone())).collect()
    });
    let bars = shown.iter().map(|entry| Bar {
        label: label(entry),
        text: entry.summary.bar.text.clone(),
        length: entry.summary.bar.length,
    });
    let series = Series { title: first.bar.label.clone(), bars: bars.collect() }.stretched();
    Comparison {
        table: Table::new(title, &headers, rows.collect()),
        plot: Plot {
            table: Table::default(),
            charts: Vec::new(),
            series: vec![series],
            layout: Layout::Sideways,
        },
    }
}
