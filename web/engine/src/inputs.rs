//! The lists in play, as the files that the library reads.

use std::collections::BTreeMap;
use std::path::Path;

use oddsmith::answer::{Army, Term, vocabulary};
use oddsmith::form::quote;
use oddsmith::wh40k::Edition;
use oddsmith::{Datasheets, Diagnostic, Limits, Loader, Memo, Options, System, Workbook};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::datasheets;
use crate::lists::readings;
use crate::problem::{Origin, Outcome, Problem};
use crate::stored::{Loss, Reading, Rules, Source};

/// A phone's browser may close a tab that takes more.
const MOST_MEGABYTES: u64 = 512;

thread_local! {
    static MEMO: Memo = Memo::default();
}

/// All that a question is read with.
#[derive(Clone, Deserialize, TS)]
pub struct Inputs {
    /// Without them, the files decide.
    pub rules: Option<Rules>,
    pub sources: Vec<Source>,
    /// A link must mean the same to everyone, so it does without.
    pub has_datasheets: bool,
    #[serde(default)]
    #[ts(optional)]
    pub mirror: Option<Mirror>,
}

/// A second copy of an army, so that both sides can play it.
#[derive(Clone, Deserialize, TS)]
pub struct Mirror {
    army: String,
    name: String,
    losses: Vec<Loss>,
}

/// What a question can name.
#[derive(Serialize, TS)]
pub struct Survey {
    armies: Vec<Army>,
    standard_targets: Vec<String>,
    terms: Vec<Term>,
    /// Of the abilities that are written in the files and their amendments.
    readings: Vec<Reading>,
    problems: Vec<Problem>,
}

pub struct Files {
    by_name: BTreeMap<String, Vec<u8>>,
    origins: BTreeMap<String, Origin>,
    has_datasheets: bool,
}

impl Files {
    fn new(has_datasheets: bool) -> Self {
        Self { by_name: BTreeMap::new(), origins: BTreeMap::new(), has_datasheets }
    }

    pub fn one(name: &str, bytes: &[u8]) -> Self {
        let mut files = Self::new(true);
        files.add(name, Origin::List, bytes);
        files
    }

    pub fn add(&mut self, name: &str, origin: Origin, bytes: &[u8]) {
        self.by_name.insert(name.into(), bytes.into());
        self.origins.insert(name.into(), origin);
    }

    /// With each one's place in its file, or in the `question`.
    pub fn problems(&self, diagnostics: &[Diagnostic], question: &str) -> Vec<Problem> {
        Problem::all(diagnostics, |file| match file {
            Some(file) => Some((*self.origins.get(file)?, str::from_utf8(self.by_name.get(file)?).ok()?)),
            None => Some((Origin::Question, question)),
        })
    }
}

impl Loader for Files {
    fn read(&self, path: &Path, limits: &Limits) -> oddsmith::Result<Vec<u8>> {
        self.by_name.read(path, limits)
    }

    fn datasheets(&self) -> oddsmith::Result<Datasheets> {
        if self.has_datasheets { datasheets::get() } else { Ok(Datasheets::default()) }
    }
}

impl Rules {
    pub fn of(workbook: &Workbook) -> Self {
        match (workbook.system(), workbook.edition()) {
            (System::Duel, _) => Self::Duel,
            (System::Rpg, _) => Self::Rpg,
            (_, Edition::Tenth) => Self::Tenth,
            _ => Self::Eleventh,
        }
    }
}

pub fn options(rules: Option<Rules>) -> Options {
    let mut options = Options::default();
    options.limits.memory_megabytes = MOST_MEGABYTES;
    options.memo = Some(MEMO.with(Memo::clone));
    (options.system, options.edition) = match rules {
        Some(Rules::Eleventh) => (Some(System::Wh40k), Some(Edition::Eleventh)),
        Some(Rules::Tenth) => (Some(System::Wh40k), Some(Edition::Tenth)),
        Some(Rules::Duel) => (Some(System::Duel), None),
        Some(Rules::Rpg) => (Some(System::Rpg), None),
        None => (None, None),
    };
    options
}

/// A name that is no path.
pub fn file_name(name: &str) -> String {
    name.replace(['/', '\\'], " ")
}

impl Source {
    /// By itself.
    pub fn open(&self, rules: Option<Rules>) -> Outcome<Workbook> {
        Ok(Inputs::of(rules, vec![Self { losses: Vec::new(), ..self.clone() }], true).open()?.0)
    }

    fn losses_as_text(&self) -> String {
        let lines = |Loss { army, unit, wounds_left }: &Loss| {
            format!("amend {}/{}\n  {wounds_left} wounds left\n", quote(army), quote(unit))
        };
        self.losses.iter().map(lines).collect()
    }
}

impl Inputs {
    pub fn of(rules: Option<Rules>, sources: Vec<Source>, has_datasheets: bool) -> Self {
        Self { rules, sources, has_datasheets, mirror: None }
    }

    /// `None` too if the lists cannot be read, which their own files will then report.
    fn mirrored(&self) -> Option<Source> {
        let Mirror { army, name, losses } = self.mirror.clone()?;
        let mut lists = Self { mirror: None, ..self.clone() };
        lists.sources.iter_mut().for_each(|source| source.losses.clear());
        let text = lists.open().ok()?.0.copy_of_army(&army, &name)?;
        Some(Source { name, text, losses, ..Source::default() })
    }

    pub fn files(&self) -> (Files, Options) {
        let mut files = Files::new(self.has_datasheets);
        let mut options = options(self.rules);
        for source in self.sources.iter().chain(&self.mirrored()) {
            let losses = source.losses_as_text();
            for (origin, kind, text) in [
                (Origin::List, "list", &source.text),
                (Origin::Corrections, "corrections", &source.amendments),
                (Origin::Losses, "losses", &losses),
            ] {
                let mut name = format!("the {kind} of {}", file_name(&source.name));
                while files.by_name.contains_key(&name) {
                    name += " (again)";
                }
                options.load.push(name.as_str().into());
                files.add(&name, origin, text.as_bytes());
            }
        }
        (files, options)
    }

    /// With a question that any rules can answer, since a workbook must have one.
    pub fn open(&self) -> Outcome<(Workbook, Files)> {
        let (files, options) = self.files();
        let workbook =
            Workbook::ask("d6", &options, &files).map_err(|error| files.problems(error.diagnostics(), ""))?;
        Ok((workbook, files))
    }

    pub fn survey(&self) -> Outcome<Survey> {
        let (workbook, files) = self.open()?;
        Ok(Survey {
            armies: workbook.armies(),
            standard_targets: workbook.standard_targets(),
            terms: if workbook.system() == System::Wh40k { vocabulary() } else { Vec::new() },
            readings: workbook
                .abilities()
                .units
                .iter()
                .flat_map(|unit| readings(&unit.name, &unit.abilities))
                .collect(),
            problems: files.problems(workbook.warnings(), ""),
        })
    }
}
