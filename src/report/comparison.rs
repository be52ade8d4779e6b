//! Several attackers against one target, or one against several, best first.

use std::collections::HashMap;

use super::digest::{Digest, columns};
use super::measure::Measure;
use super::view::{Comparison, Layout, Plot, Series, Table};
use crate::answer::Label;
use crate::order::Sorting;

const MOST_BARS: usize = 20;

fn attacker(digest: &Digest) -> String {
    let about = &digest.about;
    if about.in_melee { format!("{} in melee", about.attacker.name) } else { about.attacker.name.clone() }
}

/// The groups of more than one, in the order first met.
fn sharing<'a>(digests: &[&'a Digest], key: impl Fn(&'a Digest) -> &'a Label) -> Vec<Vec<&'a Digest>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<_>>::new());
    for &digest in digests {
        let place = *places.entry(key(digest)).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(digest);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Attackers that share a target; and targets that share an attacker, where they last a number of rounds.
pub(super) fn comparisons<'a>(digests: impl Iterator<Item = &'a Digest>) -> Vec<Comparison> {
    let mut ranked: Vec<_> =
        digests.filter(|digest| digest.chief.and_then(Measure::ranking).is_some()).collect();
    ranked.order_by(|a, b| b.rank.cmp(&a.rank));
    let mut found = Vec::new();
    for group in sharing(&ranked, |digest| &digest.about.target) {
        found.push(compare(format!("Against {}", group[0].about.target.name), "Attacker", &group, attacker));
    }
    ranked.retain(|digest| digest.chief == Some(Measure::Rounds));
    for mut group in sharing(&ranked, |digest| &digest.about.attacker) {
        group.reverse();
        let title = format!("Lasting against {}", group[0].about.attacker.name);
        found.push(compare(title, "Defender", &group, |digest| digest.about.target.name.clone()));
    }
    found
}

fn compare(mut title: String, side: &str, group: &[&Digest], name: fn(&Digest) -> String) -> Comparison {
    let shown = &group[..group.len().min(MOST_BARS)];
    if shown.len() < group.len() {
        title += &format!(": the best {MOST_BARS} of {}", group.len());
    }
    let situations_differ = group.iter().any(|other| other.about.situation != group[0].about.situation);
    let (measures, mut rows, mut bars) = (columns(shown.iter().copied()), Vec::new(), Vec::new());
    for digest in shown {
        let mut label = name(digest);
        if situations_differ && !digest.about.situation.is_empty() {
            label += &format!(" with {}", digest.about.situation);
        }
        let figures = measures.iter().map(|&measure| digest.in_column(measure));
        rows.push([label.clone()].into_iter().chain(figures).collect());
        bars.push(digest.bar(label));
    }
    let headers: Vec<_> = [side].into_iter().chain(measures.iter().map(|measure| measure.label())).collect();
    let series = Series::stretched(group[0].chief.map_or("", Measure::chart_title), bars);
    Comparison { table: Table::new(title, &headers, rows), plot: Plot::new(vec![series], Layout::Sideways) }
}
