//! Exact odds for dice and tabletop games. Nothing is sampled, averaged or rounded.
//!
//! ```
//! use oddsmith::Dist;
//! use oddsmith::wh40k::{Edition, Matchup};
//!
//! let roll: Dist = "D6+3".parse()?;
//! assert_eq!(roll.mean().to_string(), "13/2");
//!
//! let volley: Matchup = "10 @ BS3+ S4 AP-1 vs 10x T5 Sv5+ W1".parse()?;
//! let odds = volley.resolve(Edition::Eleventh)?;
//! assert_eq!(odds.damage().mean().to_string(), "50/27");
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! - [`Dist`] is an exact distribution, and [`Dice`] an expression that has one.
//! - [`DistOf`] has outcomes of any ordered type, and can [repeat](DistOf::repeat) a step until it ends. A [`Pool`]
//!   is dice or cards that a function of yours reads.
//! - [`wh40k`] has the Warhammer 40,000 attack sequence, for weapons, units and armies.
//! - A [`Workbook`] reads `.odds` files and rosters of any [`System`], and writes reports.
//! - [`answer`] lists a workbook's units and questions, and gives each answer as data.
//! - [`form`] has a question as fields, for a program whose players do not type the notation.
//! - [`editor`] reads a text as it is typed, mistakes and all.
//! - [`import()`] converts other programs' files, and [`embed()`] keeps odds in Markdown up to date.
//!
//! The default `cli` feature builds the command. Without it the library needs no file system and no
//! threads; the `threads` feature answers a report's questions on every core.

pub mod answer;
mod dice;
mod dist;
pub mod editor;
mod error;
mod import;
mod notation;
mod options;
mod order;
mod parallel;
mod report;
mod systems;
mod words;
mod workbook;

pub use dice::Dice;
pub use dist::{Dist, DistOf, Ending, Pool};
pub use error::{Advice, Code, Diagnostic, Error, ErrorKind, Fix, Limits, Place, Result, Severity};
pub use import::loader::Loader;
pub use import::{
    AbilityReading, AbilityStatus, DatasheetChoices, DatasheetEntry, DatasheetSource, Datasheets, Import,
    Opened, PastedRule, RuleHolder, RuleKind, UnitReading, import, open_file, split_lists,
};
pub use notation::System;
pub use notation::wh40k::form;
#[doc(no_inline)]
pub use num_bigint::{BigInt, BigUint};
#[doc(no_inline)]
pub use num_rational::BigRational;
pub use options::Options;
pub use report::{ChartFile, Embedded, Format, Report, Style, Template, View, Written, embed};
pub use systems::wh40k;
pub use workbook::{Memo, Workbook};

#[cfg(doctest)]
#[doc = include_str!("../docs/code.md")]
struct Manual;
