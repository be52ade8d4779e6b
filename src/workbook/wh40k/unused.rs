//! Switches and keywords that are written in Warhammer 40,000 questions, and that nothing answers to.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Diagnostic, Span, nearest};
use crate::order::Sorting;

use crate::systems::Name;
use crate::systems::wh40k::{BATTLE_SHOCKED, Matchup, Side, Switch, has_keyword, shared_state};
use crate::workbook::question::Case;

/// Each is looked for in every matchup.
const MOST_KEYWORD_HINTS: usize = 50;

pub(crate) fn matchups<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Vec<&'a Matchup> {
    cases.into_iter().flat_map(Case::matchups).collect()
}

/// A shared state may be true of the table, whether or not anything waits for it.
fn names<'a>(switches: impl IntoIterator<Item = &'a Switch>) -> impl Iterator<Item = &'a Name> {
    switches
        .into_iter()
        .filter_map(Switch::name)
        .filter(|name| shared_state(name.key()).is_none() && **name != Name::new(BATTLE_SHOCKED))
}

/// Warnings for the `switches` that nothing in any of the `matchups` has.
pub(crate) fn among(switches: &[Switch], matchups: &[&Matchup], whole: &str) -> Vec<Diagnostic> {
    let (mut unused, mut known) = (Vec::from_iter(names(switches)), BTreeSet::new());
    for matchup in matchups {
        if unused.is_empty() {
            break;
        }
        let offered = matchup.names_for(matchup.sides());
        unused.retain(|name| !offered.contains(name));
        known.extend(offered.iter().map(Name::to_string));
    }
    let warning = |name| warning(format!("nothing in {whole} has `{name}`"), name, &known);
    if matchups.is_empty() { Vec::new() } else { unused.into_iter().map(warning).collect() }
}

/// The same for those on the names of units. On an army's name, one of its units is enough.
pub(crate) fn on_names(matchups: &[&Matchup]) -> Vec<Diagnostic> {
    let (mut said, mut known) = (BTreeMap::new(), BTreeSet::new());
    for matchup in matchups {
        let has_switches = |(_, side): &(usize, &Side)| names(side.switches()).next().is_some();
        for (place, side) in matchup.sides().enumerate().filter(has_switches) {
            let offered = matchup.names_for([side]);
            for name in names(side.switches()) {
                said.entry((place, name.key())).or_insert((name, false)).1 |=
                    offered.contains(name) || matchup.is_marked_with(name);
            }
            known.extend(offered.iter().map(Name::to_string));
        }
    }
    let unused = said.into_values().filter(|&(_, is_used)| !is_used);
    unused
        .map(|(name, _)| warning(format!("`{name}` is on a unit that does not have it"), name, &known))
        .collect()
}

/// A hint, if `as played` is asked for and turns nothing on.
pub(crate) fn as_played(matchups: &[&Matchup]) -> Option<Diagnostic> {
    let mut is_asked = false;
    for matchup in matchups {
        for side in matchup.sides().filter(|side| matchup.is_as_played(side)) {
            if matchup.played_options(side).next().is_some() {
                return None;
            }
            is_asked = true;
        }
    }
    is_asked.then(|| {
        Diagnostic::note("no option here is part of `as played`, so it changes nothing")
            .with_help("tag those that hold in most turns, as in `option Rally [as played]: ...`")
    })
}

/// Hints at the `rare` keywords in conditions that no unit has, here or in a question.
pub(crate) fn keywords(rare: &[(Name, Span)], defined: &[Name], matchups: &[&Matchup]) -> Vec<Diagnostic> {
    let mut unseen = Vec::from_iter(rare);
    unseen.order_by(|a, b| a.0.key().cmp(b.0.key()));
    unseen.dedup_by(|a, b| a.0 == b.0);
    unseen.truncate(MOST_KEYWORD_HINTS);
    unseen.retain(|(keyword, _)| !has_keyword(defined, keyword.key()));
    for side in matchups.iter().flat_map(|matchup| matchup.sides()) {
        unseen.retain(|(keyword, _)| !has_keyword(&side.keywords(), keyword.key()));
    }
    let hint = |(keyword, place): &(Name, Span)| {
        let hint = Diagnostic::note(format!("`{keyword}` is read as a keyword, and no unit here has it"));
        hint.with_help(format!("for a switch, write `when {keyword}`")).or_at(place)
    };
    unseen.into_iter().map(hint).collect()
}

fn warning(message: String, name: &Name, known: &BTreeSet<String>) -> Diagnostic {
    Diagnostic::warning(message).with_help(match nearest(name.as_ref(), known) {
        Some((meant, _)) => format!("it changes nothing; the nearest name here is `{meant}`"),
        None => "it changes nothing".into(),
    })
}
