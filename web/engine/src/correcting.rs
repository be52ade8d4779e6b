//! Changes to a list that the player has.

use oddsmith::answer::Unit;
use oddsmith::form::quote;
use oddsmith::{Options, Workbook};
use serde::Deserialize;
use ts_rs::TS;

use crate::corrections::{Amendment, Correction, Owner};
use crate::inputs::{Files, options};
use crate::problem::{Outcome, Problem};
use crate::stored::{ArmyName, Guess, List, Note, Source};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Edit {
    /// It only brings a list that an earlier version stored up to date.
    Nothing,
    Correct {
        correction: Correction,
    },
    /// `amend` lines that the player typed.
    Write {
        text: String,
    },
    TakeBack {
        index: usize,
    },
    Rename {
        army: String,
        name: String,
    },
}

pub fn edit(mut list: List, edit: Edit) -> Outcome<List> {
    let mut corrections = corrections_of(&list)?;
    let old_notes = list.notes.drain(..).map(|text| Guess { unit: None, text, is_attachment: false });
    list.guesses.extend(old_notes);
    match edit {
        Edit::Correct { correction } => {
            check(&list, &correction)?;
            corrections.retain(|earlier| !correction.replaces(earlier));
            corrections.push(correction);
        }
        Edit::Write { text } => {
            // The new text is a file of its own, so that its problems have their places in it.
            let so_far = format!("{}\n{}", list.source.text, list.source.amendments);
            let tried = Source { text: so_far, amendments: text.clone(), ..list.source.clone() };
            tried.open(Some(list.rules))?;
            corrections.extend(as_corrections(&text, &list)?);
        }
        Edit::TakeBack { index } if index < corrections.len() => drop(corrections.remove(index)),
        Edit::Nothing | Edit::TakeBack { .. } => {}
        Edit::Rename { army, name } => {
            rename(&mut list, &army, name.trim())?;
            for owner in
                corrections.iter_mut().filter_map(|it| it.owner.as_mut()).filter(|it| it.army == army)
            {
                owner.army = name.trim().into();
            }
        }
    }
    corrected(list, corrections)
}

/// Those of a list that has only `amendments` are made from that text.
pub fn corrections_of(list: &List) -> Outcome<Vec<Correction>> {
    list.corrections.clone().map_or_else(|| as_corrections(&list.source.amendments, &uncorrected(list)), Ok)
}

fn uncorrected(list: &List) -> List {
    List { source: Source { amendments: String::new(), ..list.source.clone() }, ..list.clone() }
}

/// Blocks that fit the `list` only when they are all there stay together.
fn as_corrections(text: &str, list: &List) -> Outcome<Vec<Correction>> {
    let open = |more: &str| {
        let amendments = format!("{}\n{more}", list.source.amendments);
        Source { amendments, ..list.source.clone() }.open(Some(list.rules))
    };
    let workbook = open("")?;
    let (blocks, mut so_far) = (Correction::all_in(text, &workbook), String::new());
    let fit_in_turn = blocks.iter().all(|block| {
        so_far.extend(block.lines(&workbook));
        open(&so_far).is_ok()
    });
    if fit_in_turn || open(text).is_err() {
        return Ok(blocks);
    }
    Ok(vec![Correction { owner: None, change: Amendment::Text { text: text.into() }, is_set_aside: false }])
}

/// A new correction must fit, and a change to a line must show in it.
fn check(list: &List, correction: &Correction) -> Outcome<()> {
    let before = list.source.open(Some(list.rules))?;
    let lines =
        correction.lines(&before).ok_or_else(|| Problem::of("that line is no longer there".into()))?;
    let amendments = format!("{}\n{lines}", list.source.amendments);
    let after = Source { amendments, ..list.source.clone() }.open(Some(list.rules))?;
    let parts =
        |workbook: &Workbook| Vec::from_iter(workbook.units().into_iter().map(|it| Some(it.profile?.parts)));
    if matches!(correction.change, Amendment::Put { .. }) && parts(&before) == parts(&after) {
        return Err(Problem::of(
            "that changes nothing; if the weapon is on several lines, write the correction as text".into(),
        ));
    }
    Ok(())
}

pub fn rename(list: &mut List, army: &str, name: &str) -> Outcome<()> {
    let armies = uncorrected(list).source.open(Some(list.rules))?.armies();
    let Some(found) = armies.iter().find(|it| it.name == army).filter(|_| !name.is_empty()) else {
        return Err(Problem::of("an army needs a name".into()));
    };
    list.source.text.replace_range(found.place.bytes.clone(), &quote(name));
    list.readings.iter_mut().filter(|it| it.owner == army).for_each(|it| it.owner = name.into());
    Ok(())
}

/// The `list` with all that follows from its text and these `corrections`.
pub fn corrected(mut list: List, mut corrections: Vec<Correction>) -> Outcome<List> {
    list.source.amendments.clear();
    let mut workbook = list.source.open(Some(list.rules))?;
    for correction in &mut corrections {
        let tried = correction.lines(&workbook).and_then(|lines| {
            let source =
                Source { amendments: list.source.amendments.clone() + &lines, ..list.source.clone() };
            Some((source.open(Some(list.rules)).ok()?, source))
        });
        correction.is_set_aside = tried.is_none();
        if let Some(fitted) = tried {
            (workbook, list.source) = fitted;
        }
    }
    let (armies, units) = (workbook.armies(), workbook.units());
    list.summary.points = units.iter().filter_map(|it| it.points).map(u64::from).sum();
    list.armies =
        armies.into_iter().map(|army| ArmyName { name: army.name, written: army.written }).collect();
    list.source.name = list.armies.iter().map(|army| &*army.name).collect::<Vec<_>>().join(" and ");
    list.source.notes =
        list.guesses.iter().filter_map(|guess| note(guess, &list, &units, &corrections)).collect();
    list.questions = questions(&list.source, &options(Some(list.rules)));
    list.corrections = Some(corrections);
    Ok(list)
}

/// A guess at whom a unit leads is settled once the player has said. Any other may still hold.
fn note(guess: &Guess, list: &List, units: &[Unit], corrections: &[Correction]) -> Option<Note> {
    let army = list.armies.first()?;
    let Some(unit) = &guess.unit else {
        return Some(Note { about: army.written.clone(), text: guess.text.clone() });
    };
    let owner = Owner { army: army.name.clone(), unit: Some(unit.clone()) };
    let own: Vec<_> =
        corrections.iter().filter(|it| !it.is_set_aside && it.owner.as_ref() == Some(&owner)).collect();
    if guess.is_attachment && own.iter().any(|it| matches!(it.change, Amendment::Leads { .. })) {
        return None;
    }
    let since = if own.is_empty() { "" } else { " (before your corrections)" };
    // A unit that was left out is missed by the whole army.
    let is_there = units.iter().any(|it| it.name == *unit);
    let about = if is_there { owner.written() } else { army.written.clone() };
    Some(Note { about, text: format!("`{unit}`{since}: {}", guess.text) })
}

/// Those that it has written, and that need no other file.
fn questions(source: &Source, options: &Options) -> Vec<String> {
    let opened = Workbook::open(&["list"], options, &Files::one("list", source.text.as_bytes()));
    let places = opened.iter().flat_map(Workbook::questions).map(|question| question.place);
    places.filter(|place| place.file.is_some()).map(|place| place.text).collect()
}
