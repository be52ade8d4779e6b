//! Reads a roster, and prints one cell's chance and one diagnostic's span, all from typed values.
//!
//!     cargo run --example roster -- mine.rosz

use std::fmt::Write;
use std::path::Path;

use oddsmith::answer::{Extras, Outcome};
use oddsmith::{Error, ErrorKind, Limits, Loader, Options, Workbook};

const INVENTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/watch.json");

/// The library reads no file by itself.
struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path, _: &Limits) -> oddsmith::Result<Vec<u8>> {
        std::fs::read(path)
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot read `{}`: {cause}", path.display())))
    }
}

/// What the program prints for the `roster`.
pub fn describe(roster: &Path) -> Result<String, Box<dyn std::error::Error>> {
    let mut text = String::new();

    // A roster by itself meets the standard targets.
    let workbook = Workbook::open(&[roster], &Options::default(), &Disk)?;
    let army = workbook.armies().into_iter().next().ok_or("the file has no army")?;
    writeln!(text, "{} has {} units.", army.name, army.units.len())?;

    let cell = &workbook.questions()[0].cells[0];
    if let Outcome::Attack(attack) = workbook.answer(cell.id, Extras::default())?.outcome
        && let Some(slain) = &attack.slain
    {
        writeln!(text, "{}: the chance to slay a model is {}.", cell.title, slain.at_least(1))?;
    }

    // A slip, such as an editor would underline.
    let mut options = Options::default();
    options.load.push(roster.into());
    let question = format!("{} vs Terminaters", army.units[0].written);
    let error = Workbook::ask(&question, &options, &Disk).err().ok_or("the slip was accepted")?;
    let mistake = &error.diagnostics()[0];
    for place in mistake.places() {
        writeln!(
            text,
            "In `{question}`, bytes {:?} (column {}): {}.",
            place.bytes,
            place.column,
            mistake.message()
        )?;
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let roster = std::env::args_os().nth(1).unwrap_or(INVENTED.into());
    print!("{}", describe(Path::new(&roster))?);
    Ok(())
}
