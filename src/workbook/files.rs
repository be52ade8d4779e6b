//! The files of a workbook, with all that they include.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::memo::{Memo, Remembered};
use crate::error::{Diagnostic, Error, Result, Source, Span};
use crate::import::loader::{Loader, display_name, read};
use crate::import::{self, Contents, ImportedArmy, Member, Printed, UnitReading, print};
use crate::notation::{Entry, Notes, Rolls, is_dice, outline, read_line, unquote};
use crate::options::Options;
use crate::order::Sorting;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Main,
    /// It only defines names.
    Loaded,
}

pub(super) struct File {
    pub entries: Vec<Entry>,
    pub role: Role,
    pub included_by: Option<usize>,
    /// How many files were read to their end before it, which all that it includes were.
    pub finished_after: usize,
    pub is_imported: bool,
    /// That of a roster or a text list, which has no `entries`.
    pub army: Option<FileArmy>,
    pub remembered: Option<Arc<Remembered>>,
}

pub(super) struct Include {
    pub written: Span,
    pub path: PathBuf,
    /// Its place among the files, unless it was read before or could not be.
    pub file: Option<usize>,
}

/// What follows a file's name, where the text is not the file's own.
pub(crate) const AS_IMPORTED: &str = " (as imported)";

/// An imported army, with its places in the text that `import` would give.
pub(super) struct FileArmy {
    pub army: ImportedArmy,
    pub edition: Span,
    pub name: Span,
    pub units: Vec<Span>,
    /// Whether its file has been read before, so that its warnings have been given.
    pub is_repeat: bool,
}

impl FileArmy {
    fn new(army: ImportedArmy, file: &str, is_repeat: bool) -> Self {
        let Printed { text, edition, name, units } = print(&army);
        let text = Source::span(Some(file), &text);
        let place = |range| Span { range, ..text.clone() };
        let units = units.into_iter().map(place).collect();
        Self { army, edition: place(edition), name: place(name), units, is_repeat }
    }
}

impl File {
    pub fn written(entries: Vec<Entry>, role: Role) -> Self {
        Self {
            entries,
            role,
            included_by: None,
            finished_after: 0,
            is_imported: false,
            army: None,
            remembered: None,
        }
    }
}

pub(super) struct Files<'a> {
    options: &'a Options,
    pub loader: &'a dyn Loader,
    /// Each comes before those that it includes.
    pub all: Vec<File>,
    /// In the order of the text, with an included file's where it is included.
    pub questions: Vec<Span>,
    pub rolls: Rolls,
    /// The lines that are, or may turn out to be, questions and rolls. They are in the order of the text.
    lines: Vec<(Role, Entry)>,
    pub includes: Vec<Include>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// How the abilities of the rosters were read.
    pub readings: Vec<UnitReading>,
    /// Whether some file could not be read, or the rules could not be settled.
    pub is_incomplete: bool,
    /// Whether armies meet if there are no questions.
    pub wants_defaults: bool,
    /// Whether each file that has been read was imported.
    seen: HashMap<PathBuf, bool>,
    finished: usize,
    /// The files being read, outermost first: each one's identity and name.
    open: Vec<(PathBuf, String)>,
}

impl<'a> Files<'a> {
    pub fn new(options: &'a Options, loader: &'a dyn Loader) -> Self {
        let (all, questions, errors, warnings) = Default::default();
        Self {
            options,
            loader,
            all,
            questions,
            errors,
            warnings,
            rolls: Rolls::default(),
            includes: Vec::new(),
            lines: Vec::new(),
            readings: Vec::new(),
            is_incomplete: false,
            wants_defaults: true,
            seen: HashMap::new(),
            finished: 0,
            open: Vec::new(),
        }
    }

    pub fn open(&mut self, path: &Path, role: Role) {
        let read = self.read(path, role, None);
        self.stop_at(read);
    }

    /// Adds the `odds` blocks of a document.
    pub fn add_document(&mut self, path: &Path, lines: Vec<Span>) {
        self.open.push((self.loader.identity(path), display_name(path)));
        let added = outline(lines.into_iter(), &self.options.limits)
            .map(|entries| self.add(path, File::written(entries, Role::Main)));
        self.open.pop();
        self.stop_at(added);
    }

    /// Opens the files that the options load, and reads the named rolls. Only then is it known which lines are questions.
    pub fn finish(&mut self) {
        self.options.load.iter().for_each(|path| self.open(path, Role::Loaded));
        let (mut lines, limits, mut notes) =
            (std::mem::take(&mut self.lines), &self.options.limits, Notes::default());
        lines.order_by_key(|(role, _)| *role == Role::Main);
        for (_, entry) in &lines {
            if let Entry::Roll(line) = entry {
                notes.keep_or_fail(read_line(line, limits, |cursor, notes, text| {
                    self.rolls.define(cursor, notes, text)
                }));
            }
        }
        // The questions that use a faulty roll would only repeat its mistake.
        self.is_incomplete |= !notes.errors.is_empty();
        self.errors.extend(notes.errors);
        self.warnings.extend(notes.warnings);

        let is_question = |line: &Span| !self.rolls.is_empty() && is_dice(line.text(), &self.rolls, limits);
        for file in &mut self.all {
            file.entries.retain(|entry| !matches!(entry, Entry::Loose(line) if is_question(line)));
        }
        for (role, entry) in lines {
            match entry {
                _ if role != Role::Main => {}
                Entry::Question(line) => self.questions.push(line),
                Entry::Loose(line) if is_question(&line) => self.questions.push(line),
                _ => {}
            }
        }
    }

    /// The first that a main file gives.
    pub fn title(&self) -> Option<String> {
        let main = self.all.iter().filter(|file| file.role == Role::Main && file.included_by.is_none());
        main.flat_map(|file| &file.entries).find_map(|entry| {
            if let Entry::Title(title) = entry { Some(unquote(title.text())) } else { None }
        })
    }

    /// Records a mistake after which the units cannot be read with confidence.
    pub fn stop_at(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.errors.extend(error.into_diagnostics());
            self.is_incomplete = true;
        }
    }

    fn read(&mut self, path: &Path, role: Role, included_by: Option<usize>) -> Result<()> {
        let (identity, name) = (self.loader.identity(path), display_name(path));
        if let Some(start) = self.open.iter().position(|open| open.0 == identity) {
            let cycle: Vec<_> =
                self.open[start..].iter().map(|open| open.1.as_str()).chain([name.as_str()]).collect();
            return Err(Error::invalid(format!("the includes make a cycle: {}", cycle.join(" → "))));
        }
        // A file is read once, but a roster that is given twice meets itself.
        let meets_itself = role == Role::Main && included_by.is_none();
        if self.seen.get(&identity).is_some_and(|&is_imported| !(is_imported && meets_itself)) {
            return Ok(());
        }
        self.options.limits.check_depth(self.open.len())?;
        let file = match self.options.memo.as_ref() {
            Some(memo) => self.file_by(memo, path, role)?,
            None => self.file(path, role)?,
        };
        self.seen.insert(identity.clone(), file.is_imported);
        self.open.push((identity, name));
        self.add(path, File { included_by, ..file });
        self.open.pop();
        Ok(())
    }

    /// An import is not remembered, since it depends on the datasheets too.
    fn file_by(&mut self, memo: &Memo, path: &Path, role: Role) -> Result<File> {
        if path == "-" || self.loader.is_folder(path) {
            return self.file(path, role);
        }
        let (name, bytes) = (display_name(path), read(self.loader, path, &self.options.limits)?);
        if let Some(known) = memo.find(&name, &bytes) {
            return Ok(File {
                remembered: Some(known.clone()),
                ..File::written(known.entries.clone(), role)
            });
        }
        let file = self.file(path, role)?;
        Ok(File {
            remembered: (!file.is_imported).then(|| memo.add(&name, bytes, file.entries.clone())),
            ..file
        })
    }

    fn file(&mut self, path: &Path, role: Role) -> Result<File> {
        let (name, is_repeat) = (display_name(path), self.seen.contains_key(&self.loader.identity(path)));
        let as_imported = format!("{name}{AS_IMPORTED}");
        let of_text = |name: &str, text: &str| -> Result<File> {
            Ok(File::written(outline(Source::span(Some(name), text).lines(), &self.options.limits)?, role))
        };
        Ok(match import::open(path, None, self.options, self.loader)? {
            Contents::Written(text) => of_text(&name, &text)?,
            Contents::DuelData(text) => File { is_imported: true, ..of_text(&as_imported, &text)? },
            Contents::Army(mut army) => {
                army.lack_of_stats.take().map_or(Ok(()), Err)?;
                if !is_repeat {
                    self.readings.push(army.reading(format!("The army of {name}")));
                    self.readings.extend(army.members.iter().map(Member::reading));
                }
                let army = Some(FileArmy::new(*army, &as_imported, is_repeat));
                File { is_imported: true, army, ..File::written(Vec::new(), role) }
            }
        })
    }

    fn include(&mut self, written: &Span, from: &Path, role: Role, by: usize) -> Result<()> {
        let name = unquote(written.text()).trim_matches(['\'', '‘', '’']).replace('\\', "/");
        if name.is_empty() {
            return Err(Error::invalid("`include` needs the name of a file"));
        }
        let (path, next) =
            (from.parent().unwrap_or(from).join(if name == "-" { "./-" } else { &name }), self.all.len());
        self.read(&path, role, Some(by))?;
        self.includes.push(Include {
            written: written.clone(),
            path,
            file: (self.all.len() > next).then_some(next),
        });
        Ok(())
    }

    fn add(&mut self, path: &Path, file: File) {
        let (index, role) = (self.all.len(), file.role);
        let followed: Vec<_> = file
            .entries
            .iter()
            .filter(|entry| {
                matches!(entry, Entry::Include(_) | Entry::Question(_) | Entry::Roll(_) | Entry::Loose(_))
            })
            .cloned()
            .collect();
        self.all.push(file);
        for entry in followed {
            match entry {
                Entry::Include(written) => {
                    let included = self.include(&written, path, role, index);
                    self.stop_at(included.map_err(|error| error.at(&written)));
                }
                entry => self.lines.push((role, entry)),
            }
        }
        self.all[index].finished_after = self.finished;
        self.finished += 1;
    }
}
