//! What each command does.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::CommandFactory;
use oddsmith::answer::Abilities;
use oddsmith::{
    ChartFile, Embedded, Error, ErrorKind, Format, Import, Loader, Result, Severity, Style, Template,
    Workbook, Written,
};

use crate::arguments::{Arguments, Flags, bad_usage};
use crate::disk::Disk;
use crate::draft::{Draft, Existing};
use crate::{overwrite, sink, terminal};

pub fn answer(question: &str, flags: &Flags) -> Result<()> {
    let (disk, format) = (Disk::new(flags), format(flags));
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
    // An answer in text lists the notes, and a screen should show them once.
    let lists_notes = format == Format::Text && flags.template.is_none() && output(flags).is_none();
    let mut warnings = workbook.warnings().to_vec();
    warnings
        .retain(|warning| !(lists_notes && terminal::is_watched()) || warning.severity() != Severity::Note);
    terminal::tell(&warnings);
    write_report(&workbook, format, flags, &disk)
}

pub fn report(files: &[PathBuf], flags: &Flags, disk: &Disk) -> Result<()> {
    let format = format(flags);
    let workbook = Workbook::open(files, &flags.options(), disk)?;
    terminal::tell(workbook.warnings());
    write_report(&workbook, format, flags, disk)
}

fn output(flags: &Flags) -> Option<&Path> {
    flags.output.as_deref().filter(|path| *path != "-")
}

/// A device or a pipe keeps nothing that a later run could replace.
fn is_kept(path: &Path) -> bool {
    path.is_file() || !path.exists()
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
    let mut style = Style::new(format);
    (style.exact, style.details, style.byte_order_mark) = (flags.exact, flags.details, flags.bom);
    style.at_least = flags.at_least.iter().map(|&least| least.into()).collect();
    if !style.at_least.is_empty() && format != Format::Csv {
        bad_usage("`--at-least` is only for CSV");
    }
    if flags.bom && format != Format::Csv {
        bad_usage("`--bom` is only for CSV");
    }
    if let Some(path) = &flags.template {
        let bytes = disk.read(path, &flags.options().limits)?;
        style.template = Some(Template::new(path.display().to_string(), encoding_rs::UTF_8.decode(&bytes).0));
    }
    style.checksum = output(flags).is_some_and(is_kept);
    match output(flags) {
        Some(path) => style.chart_prefix = path.file_stem().map(|stem| stem.to_string_lossy().into()),
        None => terminal::fit(&mut style),
    }
    // JSON and CSV show as they are worked out, and a bar would be drawn over them.
    let has_bar =
        !(output(flags).is_none() && matches!(format, Format::Json | Format::Csv) && terminal::is_watched());
    // It stays so if the reader of a pipe stops early.
    let mut written = Ok(Written::default());
    let write = |out: &mut dyn Write| {
        written = sink::writing(out, |out| {
            terminal::with_progress(has_bar, |progress| workbook.write_report(&style, out, progress))
        })?;
        Ok(())
    };
    let draft = match output(flags) {
        Some(path) => Some((path, Draft::write(path, write)?)),
        None => terminal::print(write).map(|()| None)?,
    };
    let Written { charts, warnings, failure, .. } = written?;
    terminal::tell(&warnings);
    if let Some((path, draft)) = draft {
        let is_data = matches!(format, Format::Json | Format::Csv);
        if !flags.force {
            check_replaceable(path, &charts, disk)?;
            if is_data
                && is_kept(path)
                && let Some(copy) = overwrite::keep_if_changed(path)?
            {
                terminal::warn(&format!(
                    "`{}` had been changed; yours is now `{}`",
                    path.display(),
                    copy.display()
                ));
            }
        }
        let has_no_checksum = is_data || (style.template.is_some() && format == Format::Text);
        let checksum = draft.copy().filter(|_| has_no_checksum).map(overwrite::checksum);
        for draft in draft_charts(path, &charts)?.into_iter().chain([draft]) {
            draft.save(Existing::Replace)?;
        }
        if let Some(Ok(checksum)) = checksum {
            overwrite::remember(path, &checksum);
        }
        terminal::status(&format!("wrote {}", path.display()));
    }
    failure.map_or(Ok(()), Err)
}

/// Checked last, since a file can appear while the report is worked out.
fn check_replaceable(path: &Path, charts: &[ChartFile], disk: &Disk) -> Result<()> {
    overwrite::check_report(path, disk)?;
    charts.iter().try_for_each(|chart| overwrite::check_report(&path.with_file_name(&chart.name), disk))
}

/// All are drafted before any is saved, so that a full disk replaces nothing.
fn draft_charts(beside: &Path, charts: &[ChartFile]) -> Result<Vec<Draft>> {
    let draft = |chart: &ChartFile| {
        Draft::write(&beside.with_file_name(&chart.name), |out| out.write_all(chart.svg.as_bytes()))
    };
    charts.iter().map(draft).collect()
}

/// A mistake in one document does not stop the others.
pub fn embed(documents: &[PathBuf], check: bool, flags: &Flags) -> ExitCode {
    let update = |path: &PathBuf| {
        let disk = Disk::new(flags);
        let embedded = oddsmith::embed(path, &flags.options(), &disk)?;
        terminal::tell(&embedded.warnings);
        if check && !embedded.stale.is_empty() {
            terminal::tell(&embedded.stale);
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("`{0}` is stale; run `oddsmith embed {0}`", path.display()),
            ));
        } else if path == "-" && !check {
            terminal::print(|out| out.write_all(embedded.text.as_bytes()))?;
        } else if !embedded.stale.is_empty() {
            save_document(path, &embedded, &disk)?;
            terminal::status(&format!("updated {} in {}", embedded.stale.len(), path.display()));
        }
        Ok(())
    };
    let failures =
        documents.iter().map(|path| terminal::finish(update(path))).filter(|code| *code != ExitCode::SUCCESS);
    if failures.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn save_document(path: &Path, embedded: &Embedded, disk: &Disk) -> Result<()> {
    let charts = draft_charts(path, &embedded.charts)?;
    let document = Draft::write(path, |out| out.write_all(embedded.text.as_bytes()))?;
    // Checked last of all, since working out the odds and drafting both take time.
    if document.copy().is_some() && !disk.is_as_read(path) {
        return Err(Error::new(
            ErrorKind::Io,
            format!(
                "`{}` changed while its odds were worked out, so it is left alone; run `embed` again",
                path.display()
            ),
        ));
    }
    keep_edited_charts(path, &embedded.charts)?;
    [document].into_iter().chain(charts).try_for_each(|draft| draft.save(Existing::Replace))
}

pub fn save_charts(beside: &Path, charts: &[ChartFile]) -> Result<()> {
    let drafts = draft_charts(beside, charts)?;
    keep_edited_charts(beside, charts)?;
    drafts.into_iter().try_for_each(|draft| draft.save(Existing::Replace))
}

fn keep_edited_charts(beside: &Path, charts: &[ChartFile]) -> Result<()> {
    for chart in charts {
        if let Some(copy) = overwrite::keep_if_edited(&beside.with_file_name(&chart.name))? {
            terminal::warn(&format!(
                "a chart was edited, and is drawn again; yours is now `{}`",
                copy.display()
            ));
        }
    }
    Ok(())
}

pub fn import(file: &Path, flags: &Flags) -> Result<()> {
    let disk = Disk::new(flags);
    write_import(oddsmith::import(file, &flags.options(), &disk)?, flags, &disk)
}

pub fn write_import(import: Import, flags: &Flags, disk: &Disk) -> Result<()> {
    let format = flags.format.or(output(flags).and_then(format_of));
    if format != Some(Format::Json) {
        import.check_stats()?;
    }
    terminal::tell(&import.warnings);
    let text = match format {
        Some(Format::Json) => import
            .json
            .ok_or_else(|| Error::new(ErrorKind::Invalid, "only a roster can be imported as JSON"))?,
        _ => import.text,
    };
    let write = |out: &mut dyn Write| out.write_all(text.as_bytes());
    let Some(path) = output(flags) else { return terminal::print(write) };
    overwrite::check_import(path, flags.force, disk)?;
    Draft::write(path, write)?.save(if flags.force { Existing::Replace } else { Existing::Keep })?;
    terminal::status(&format!("wrote {}", path.display()));
    Ok(())
}

pub fn abilities(files: &[PathBuf], text: Option<&str>, flags: &Flags) -> Result<()> {
    const NAME: &str = "Pasted";
    let (disk, options, mut style) = (Disk::new(flags), flags.options(), Style::new(format(flags)));
    let abilities = match text {
        Some("-") => {
            let bytes = disk.read(Path::new("-"), &options.limits)?;
            Abilities::of_text(NAME, &encoding_rs::UTF_8.decode(&bytes).0)
        }
        Some(text) => Abilities::of_text(NAME, text),
        None => Abilities::open(files, &options, &disk)?,
    };
    match output(flags) {
        Some(path) => style.checksum = is_kept(path),
        None => terminal::fit(&mut style),
    }
    let report = abilities.report(&style)?;
    let write = |out: &mut dyn Write| out.write_all(report.text.as_bytes());
    let Some(path) = output(flags) else { return terminal::print(write) };
    if !flags.force {
        overwrite::check_report(path, &disk)?;
    }
    Draft::write(path, write)?.save(Existing::Replace)?;
    terminal::status(&format!("wrote {}", path.display()));
    Ok(())
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "oddsmith", &mut script);
    terminal::print(|out| out.write_all(&script))
}
