//! Which system and edition a workbook uses, when its files and options each have a say.

use std::fmt::Display;
use std::str::FromStr;

use super::files::{Files, Role};
use crate::error::{Advice, Diagnostic, Error, Result, Span};
use crate::import::ImportedArmy;
use crate::notation::{Entry, System};
use crate::options::Options;
use crate::order::Sorting;
use crate::systems::wh40k::Edition;

/// A setting as one file gives it.
struct Given<T> {
    value: T,
    place: Span,
    file: usize,
}

fn given<T: FromStr<Err = Error>>(files: &mut Files, pick: fn(&Entry) -> Option<&Span>) -> Vec<Given<T>> {
    let places = files
        .all
        .iter()
        .enumerate()
        .flat_map(|(index, file)| file.entries.iter().filter_map(pick).map(move |place| (index, place)));
    let mut found = Vec::new();
    for (file, place) in places {
        match place.text().parse() {
            Ok(value) => found.push(Given { value, place: place.clone(), file }),
            Err(error) => files.errors.extend(Error::at(error, place).into_diagnostics()),
        }
    }
    found
}

/// The setting that each imported army implies.
fn of_armies<T>(files: &Files, setting: fn(&ImportedArmy) -> T) -> Vec<Given<T>> {
    let armies = files.all.iter().enumerate().filter_map(|(index, file)| Some((index, file.army.as_ref()?)));
    armies.map(|(file, it)| Given { value: setting(&it.army), place: it.edition.clone(), file }).collect()
}

/// The one value that all of them give.
fn agreed<T: Copy + PartialEq + Display>(all: &[&Given<T>], help: fn(Error) -> Error) -> Result<Option<T>> {
    let Some(first) = all.first() else { return Ok(None) };
    let Some(other) = all.iter().find(|other| other.value != first.value) else {
        return Ok(Some(first.value));
    };
    let message = format!("the files are for both {} and {}", first.value, other.value);
    Err(help(Error::invalid(message).at_both(&first.place, &other.place)))
}

pub(super) fn settle(files: &mut Files, options: &Options) -> (System, Edition) {
    let errors = files.errors.len();
    let system = system(files, options);
    files.is_incomplete |= files.errors.len() > errors;
    let edition = edition(files, options);
    let settled =
        (*system.as_ref().unwrap_or(&System::default()), *edition.as_ref().unwrap_or(&Edition::default()));
    files.stop_at(system.and(edition).map(drop));
    settled
}

fn system(files: &mut Files, options: &Options) -> Result<System> {
    let mut all: Vec<Given<System>> =
        given(files, |entry| if let Entry::System(place) = entry { Some(place) } else { None });
    all.extend(of_armies(files, |_| System::Wh40k));
    let of_files =
        agreed(&all.iter().collect::<Vec<_>>(), |error| error.help("report on each system by itself"))?;
    match (options.system, of_files) {
        (Some(asked), Some(written)) if asked != written => {
            Err(Error::invalid(format!("the {asked} system was chosen, but this file is for {written}"))
                .advise(Advice::UnsetSystem { asked: asked.to_string(), written: written.to_string() })
                .at(&all[0].place))
        }
        _ => Ok(options.system.or(of_files).unwrap_or_default()),
    }
}

fn edition(files: &mut Files, options: &Options) -> Result<Edition> {
    let mut all: Vec<Given<Edition>> =
        given(files, |entry| if let Entry::Edition(place) = entry { Some(place) } else { None });
    all.extend(of_armies(files, |army| army.edition));
    all.order_by_key(|given| given.file);
    if let Some(asked) = options.edition {
        return Ok(asked);
    }
    // A file speaks for those that it includes, and the main files for those that are loaded.
    let speaks = |file: usize| all.iter().any(|given| given.file == file);
    let main_speaks = all.iter().any(|given| files.all[given.file].role == Role::Main);
    let (overruled, deciding): (Vec<_>, Vec<_>) = all.iter().partition(|given| {
        let file = &files.all[given.file];
        (main_speaks && file.role == Role::Loaded)
            || std::iter::successors(file.included_by, |&outer| files.all[outer].included_by).any(speaks)
    });
    let edition = agreed(&deciding, |error| error.advise(Advice::ChooseEdition))?.unwrap_or_default();
    for other in overruled.into_iter().filter(|given| given.value != edition) {
        let note = Diagnostic::note(format!(
            "this file is for {}, and is used with the rules of {edition}",
            other.value
        ));
        files.warnings.push(note.or_at(&other.place));
    }
    Ok(edition)
}
