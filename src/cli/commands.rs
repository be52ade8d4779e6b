//! What each command does.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::CommandFactory;
use oddsmith::{Error, ErrorKind, Format, Loader, Result, Style, Template, Workbook};

use crate::arguments::{Arguments, Flags, bad_usage};
use crate::disk::Disk;
use crate::output::{Existing, save};
use crate::terminal;

pub fn answer(question: &str, flags: &Flags) -> Result<()> {
    let (disk, format) = (Disk::default(), format(flags));
    let workbook = Workbook::ask(question.trim(), &flags.options(), &disk).map_err(|error| {
        let file =
            question.split(' ').next().filter(|first| first.contains('.') && Path::new(first).is_file());
        file.map_or(error, |_| {
            Error::new(
                ErrorKind::Invalid,
                format!("to read a file, write `oddsmith report {}`", question.replace(" vs ", " ")),
            )
        })
    })?;
    write_report(&workbook, format, flags, &disk)
}

pub fn report(files: &[PathBuf], flags: &Flags, disk: &Disk) -> Result<()> {
    let format = format(flags);
    write_report(&Workbook::open(files, &flags.options(), disk)?, format, flags, disk)
}

fn output(flags: &Flags) -> Option<&Path> {
    flags.output.as_deref().filter(|path| *path != "-")
}

fn format_of(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

/// What `--format` says, or else the extension of the output, or else that of the template.
fn format(flags: &Flags) -> Format {
    let of_template = flags
        .template
        .as_deref()
        .map(|path| format_of(path).or_else(|| format_of(&path.with_extension(""))).unwrap_or_default());
    match (flags.format.or(output(flags).and_then(format_of)).or(of_template), output(flags)) {
        (None, Some(path)) if path.extension().is_some() && !path.exists() => bad_usage(
            "the output's name must end in .html, .md, .txt, .json or .csv, or come with `--format`; for a PDF, print the .html from a browser",
        ),
        (format, _) => format.unwrap_or_default(),
    }
}

fn write_report(workbook: &Workbook, format: Format, flags: &Flags, disk: &Disk) -> Result<()> {
    terminal::tell(workbook.warnings());
    let mut style = Style::new(format);
    (style.exact, style.details) = (flags.exact, flags.details);
    if let Some(path) = &flags.template {
        let bytes = disk.read(path, &flags.options().limits)?;
        style.template = Some(Template::new(path.display().to_string(), encoding_rs::UTF_8.decode(&bytes).0));
    }
    match output(flags) {
        Some(path) => {
            disk.protect(path)?;
            if flags.format.or(format_of(path)).is_none()
                && flags.template.is_none()
                && path.extension().is_some()
            {
                return Err(Error::new(
                    ErrorKind::Io,
                    format!("`{}` does not look like a report, so it is not overwritten", path.display()),
                ));
            }
            style.chart_prefix = path.file_stem().map(|stem| stem.to_string_lossy().into());
        }
        None => terminal::fit(&mut style),
    }
    let report = terminal::with_progress(|progress| workbook.report_with_progress(&style, progress))?;
    terminal::tell(&report.warnings);
    let Some(path) = output(flags) else { return terminal::print(&report.text) };
    save(path, &report.text, &report.charts, Existing::Replace)?;
    terminal::status(&format!("wrote {}", path.display()));
    Ok(())
}

/// A mistake in one document does not stop the others.
pub fn embed(documents: &[PathBuf], check: bool, flags: &Flags) -> ExitCode {
    let update = |path: &PathBuf| {
        let embedded = oddsmith::embed(path, &flags.options(), &Disk::default())?;
        terminal::tell(&embedded.warnings);
        if check && !embedded.stale.is_empty() {
            terminal::tell(&embedded.stale);
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("`{0}` is stale; run `oddsmith embed {0}`", path.display()),
            ));
        } else if path == "-" && !check {
            terminal::print(&embedded.text)?;
        } else if !embedded.stale.is_empty() {
            save(path, &embedded.text, &embedded.charts, Existing::Replace)?;
            terminal::status(&format!("updated {} in {}", embedded.stale.len(), path.display()));
        }
        Ok(())
    };
    let failures =
        documents.iter().map(|path| terminal::finish(update(path))).filter(|code| *code != ExitCode::SUCCESS);
    if failures.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub fn import(file: &Path, force: bool, flags: &Flags) -> Result<()> {
    let disk = Disk::default();
    let import = oddsmith::import(file, &flags.options(), &disk)?;
    terminal::tell(&import.warnings);
    let text = match flags.format.or(output(flags).and_then(format_of)) {
        Some(Format::Json) => import
            .json
            .ok_or_else(|| Error::new(ErrorKind::Invalid, "only a roster can be imported as JSON"))?,
        _ => import.text,
    };
    let Some(path) = output(flags) else { return terminal::print(&text) };
    disk.protect(path)?;
    save(path, &text, &[], if force { Existing::Replace } else { Existing::Keep })?;
    terminal::status(&format!("wrote {}", path.display()));
    Ok(())
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "oddsmith", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}
