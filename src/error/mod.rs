//! Errors and warnings, the places they point to, and the limits on work.

mod advice;
mod budget;
mod diagnostic;
mod help;
mod limits;
mod meaning;
mod place;
mod source;

use std::fmt;

use serde::Serialize;

pub use advice::Advice;
pub(crate) use budget::{Account, Budget, Reservation};
pub use diagnostic::{Code, Diagnostic, ErrorKind, Severity};
pub(crate) use diagnostic::{nearest, printable};
pub use help::Fix;
pub(crate) use help::Help;
pub use limits::Limits;
pub(crate) use limits::{Cost, beyond, grouped, within};
pub(crate) use meaning::Meaning;
pub use place::Place;
pub(crate) use source::{LONGEST_LINE, Source, Span, decode};

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused. A file with several mistakes gives one error that holds them all.
///
/// ```
/// use oddsmith::{Dist, ErrorKind};
///
/// let error = "9000d9000".parse::<Dist>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Limit);
/// ```
#[derive(Clone, Serialize)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// An error that has a message and no place.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(vec![Diagnostic::error(kind, message)])
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// The kind of the first mistake.
    pub fn kind(&self) -> ErrorKind {
        self.0[0].kind
    }

    /// Every mistake, in the order found. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Fails if there are any `mistakes`.
    pub(crate) fn check(mistakes: Vec<Diagnostic>) -> Result<()> {
        if mistakes.is_empty() { Ok(()) } else { Err(Self(mistakes)) }
    }

    /// Fails if there are any `warnings`. Notes pass.
    pub(crate) fn check_strictly(warnings: &[Diagnostic]) -> Result<()> {
        let refused = warnings.iter().filter(|warning| warning.severity == Severity::Warning);
        Self::check(
            refused.map(|warning| Diagnostic { severity: Severity::Error, ..warning.clone() }).collect(),
        )
    }

    /// Gives `span` to the mistakes that have no place yet.
    pub(crate) fn at(self, span: &Span) -> Self {
        Self(self.0.into_iter().map(|mistake| mistake.or_at(span)).collect())
    }

    /// Points at something that is `again` where it should not be, and at where it was `first`.
    pub(crate) fn at_both(mut self, first: &Span, again: &Span) -> Self {
        self.0[0].labels = vec![(again.clone(), "again here"), (first.clone(), "first here")];
        self
    }

    pub(crate) fn help(mut self, help: impl Into<Help>) -> Self {
        self.0[0].help = Some(help.into());
        self
    }

    pub(crate) fn coded(mut self, code: Code) -> Self {
        self.0[0].code = Some(code);
        self
    }

    /// Suggests a setting. The library never names a flag, since its caller may have none.
    pub(crate) fn advise(self, advice: Advice) -> Self {
        self.help(Help { text: advice.to_string(), fix: Some(Fix::Setting(advice)) })
    }

    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
