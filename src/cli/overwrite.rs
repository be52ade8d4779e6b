//! Which files may be replaced without `--force`: earlier reports, and no work of the user's.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use oddsmith::{Error, ErrorKind, Result};
use regex_lite::Regex;

use crate::disk::Disk;
use crate::failure::io_error;

/// How much is read from each end of a file.
const SAMPLE: u64 = 32_768;

/// What each built-in format has: JSON, CSV, pages, and text about matchups or dice. Text has its sign
/// near the top and before any fence, since a document may quote a report.
const REPORTS: [&str; 5] = [
    r#"\A\s*\{\s*"format"\s*:\s*\d+\s*,\s*"(system|results|warnings|units)""#,
    r"\A(attacker,target,phase,mean_damage|expression,outcome,exactly),",
    r"by oddsmith, and rounded only to print\.\s*(</footer>\s*</body>\s*</html>\s*)?\z",
    r"(?mR)\A(?:[^`\r\n].*\r?\n|\r?\n){0,20}(Warhammer 40,000, \d+th edition|Duel system|RPG system)$(?s:.*)\S  +\S",
    r"(?mR)\A(?:[^`\r\n].*\r?\n|\r?\n){0,20}((Mean|Chance)  +[-<>]?\d|At a glance\r?\nQuestion\s+Answer$)|\AHow the abilities were read$",
];
/// What each kind of input has: rosters, `.odds` text, documents with markers, templates, and archives.
const INPUTS: [&str; 5] =
    [r#""roster"\s*:|<roster\b"#, r"(?m)^(unit|army|include) \S", r"(?i)<!--\W*odds\W*:", r"\{[{%]", r"\x00"];

/// Refuses to put a report, laid out by the text of `template` if there is one, in place of anything else.
pub fn check_report(path: &Path, template: Option<&str>, disk: &Disk) -> Result<()> {
    check(path, disk, |old| {
        disk.is_as_written(path)
            || REPORTS.iter().any(|sign| has(old, sign))
            || template.is_some_and(|template| could_come_from(template, old))
    })
}

pub fn check_chart(path: &Path, disk: &Disk) -> Result<()> {
    check(path, disk, |old| has(old, r#"\A<svg width="\d+" height="\d+" viewBox=[^>]*><rect x="0" y="0" "#))
}

/// What `import` wrote is there to be edited, so no file is replaced unasked, and its source never is.
pub fn check_import(path: &Path, force: bool, disk: &Disk) -> Result<()> {
    let reason = if disk.is_input(path) {
        "is also an input, so it is not overwritten"
    } else if !force && path.symlink_metadata().is_ok() {
        "already exists; add `--force` to overwrite it"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Io, format!("`{}` {reason}", path.display())))
}

fn check(path: &Path, disk: &Disk, is_ours: impl Fn(&str) -> bool) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let old = sample(path).map_err(|cause| io_error("read", path, &cause))?;
    let reason = if disk.is_input(path) {
        "is also an input"
    } else if old.trim().is_empty() || is_ours(&old) {
        return Ok(());
    } else {
        "does not look like a report"
    };
    let message = format!(
        "`{}` {reason}, so it is not overwritten; choose another name, or add `--force`",
        path.display()
    );
    Err(Error::new(ErrorKind::Io, message))
}

/// The start of a file and its end, since a report can be very large.
fn sample(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(SAMPLE).read_to_end(&mut bytes)?;
    let end = file.metadata()?.len().saturating_sub(SAMPLE).max(SAMPLE);
    file.seek(io::SeekFrom::Start(end))?;
    file.take(SAMPLE).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A template can write anything, and may have been edited since. So `old` is given the benefit of the
/// doubt if it has figures, is one line, or has half of the template's own words.
fn could_come_from(template: &str, old: &str) -> bool {
    let own_text = pattern(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}").replace_all(template, " ");
    if INPUTS.iter().any(|sign| has(old, sign) && !has(&own_text, sign)) {
        return false;
    }
    let own_words = words(&own_text);
    let shared = own_words.intersection(&words(old)).count();
    has(old, r"\d%|\d[./]\d") || old.trim().lines().count() == 1 || 2 * shared >= own_words.len()
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

fn has(text: &str, sign: &str) -> bool {
    pattern(sign).is_match(text)
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
