//! What the `datasheets` command does.

use oddsmith::{DatasheetEntry, DatasheetSource, Error, ErrorKind, Format, Loader, Result};
use textwrap::core::display_width;

use crate::advice::DATA_SET;
use crate::arguments::{DatasheetsCommand, Flags};
use crate::disk::Disk;
use crate::{commands, rules, store, terminal};

pub fn run(command: &DatasheetsCommand, flags: &Flags) -> Result<()> {
    let (disk, options) = (Disk::new(flags), flags.options());
    match command {
        DatasheetsCommand::Add { files } => {
            for source in store::change(|datasheets| store::add(datasheets, files, &options, &disk))? {
                terminal::status(&format!("added {}", summary(&source)));
            }
            Ok(())
        }
        DatasheetsCommand::Remove { source } => {
            let source = store::change(|datasheets| datasheets.remove(&source.join(" ")))?;
            terminal::status(&format!("removed `{}`", source.name));
            Ok(())
        }
        DatasheetsCommand::Show { name } => {
            commands::write_import(disk.datasheets()?.show(name.join(" ").trim(), &options)?, flags, &disk)
        }
        DatasheetsCommand::Rule(arguments) => rules::run(arguments, flags, &disk),
        DatasheetsCommand::List { words } => list(&words.join(" "), flags, &disk),
    }
}

fn summary(DatasheetSource { name, datasheets, edition, note, .. }: &DatasheetSource) -> String {
    let plural = if *datasheets == 1 { "" } else { "s" };
    format!("`{name}`: {datasheets} datasheet{plural} for {edition}th edition, whose {note}")
}

fn list(words: &str, flags: &Flags, disk: &Disk) -> Result<()> {
    let datasheets = disk.datasheets()?;
    let (mut entries, mut sources) = (datasheets.list(words)?, datasheets.sources());
    entries.retain(|entry| flags.options().edition.is_none_or(|edition| edition.number() == entry.edition));
    sources.retain(|source| entries.iter().any(|entry| entry.source == source.name));
    if flags.format == Some(Format::Json) {
        let json = serde_json::json!({ "datasheets": entries, "sources": sources });
        return terminal::print(|out| writeln!(out, "{json:#}"));
    }
    if datasheets.is_empty() {
        terminal::status(&format!("there are no datasheets yet; {DATA_SET}"));
        return Ok(());
    } else if entries.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            format!("no datasheet has `{words}` in its name, faction or source"),
        ));
    }
    let heading = ["Name", "Faction", "Points (models)", "Source"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(entries.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let [a, b, c] = [0, 1, 2].map(width);
    terminal::print(|out| {
        for [name, faction, points, source] in &rows {
            writeln!(out, "{}  {}  {}  {source}", padded(name, a), padded(faction, b), padded(points, c))?;
        }
        writeln!(out)?;
        sources.iter().try_for_each(|source| writeln!(out, "{}", summary(source)))
    })
}

fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width - display_width(text))
}

fn row(entry: &DatasheetEntry) -> [String; 4] {
    let size = |&(models, points): &(u32, i64)| match points {
        1.. => format!("{points} ({models})"),
        _ => format!("- ({models})"),
    };
    let sizes: Vec<_> = entry.sizes.iter().map(size).collect();
    [entry.name.clone(), entry.faction.clone().unwrap_or_default(), sizes.join(", "), entry.source.clone()]
}
