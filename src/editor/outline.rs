//! The armies, units, rolls and questions of a text, and of the files that it includes.

use std::ops::Range;

use super::token::is_within;
use super::{Document, Kind, Location};
use crate::error::Span;
use crate::notation::{Entry, definition, read_heading, unquote};

/// One line of an outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// What to show.
    pub name: String,
    /// An included file is [`Kind::Text`].
    pub kind: Kind,
    /// Where its name is.
    pub location: Location,
    /// All of it, in the same file.
    pub bytes: Range<usize>,
    /// An army's units, or what a file has.
    pub children: Vec<Self>,
}

impl Symbol {
    fn new(kind: Kind, name: &str, place: &Span) -> Option<Self> {
        let (name, location) =
            (Some(unquote(name)).filter(|name| !name.trim().is_empty())?, Location::of(place)?);
        Some(Self { name, kind, bytes: location.bytes.clone(), location, children: Vec::new() })
    }
}

impl Document {
    /// In the order of the text.
    pub fn outline(&self) -> Vec<Symbol> {
        self.outline_of(0)
    }

    fn outline_of(&self, file: usize) -> Vec<Symbol> {
        let Some(contents) = self.edited.files.get(file) else { return Vec::new() };
        if let Some((army, units)) = &contents.army {
            let children = units.iter().filter_map(|unit| self.headed(Kind::Unit, unit)).collect();
            return Vec::from_iter(self.headed(Kind::Army, army).map(|army| Symbol { children, ..army }));
        }
        let mut symbols = Vec::<Symbol>::new();
        for symbol in contents.entries.iter().filter_map(|entry| self.symbol(entry)) {
            match symbols.last_mut() {
                Some(army) if army.kind == Kind::Army && symbol.kind == Kind::Unit => {
                    army.bytes.end = symbol.bytes.end;
                    army.children.push(symbol);
                }
                _ => symbols.push(symbol),
            }
        }
        symbols
    }

    fn symbol(&self, entry: &Entry) -> Option<Symbol> {
        match entry {
            Entry::Army(line) => self.headed(Kind::Army, line),
            Entry::Unit(block) | Entry::Amend(block) => {
                let mut unit = self.headed(Kind::Unit, &block.heading)?;
                unit.bytes.end = block.body.last().map_or(unit.bytes.end, |line| line.range.end);
                Some(unit)
            }
            Entry::Roll(line) => Symbol::new(Kind::Roll, definition(line.text())?.0, line),
            Entry::Question(line) => Symbol::new(Kind::Question, line.text(), line),
            Entry::Include(written) => {
                let file =
                    self.edited.includes.iter().find(|own| is_within(&own.0, written)).and_then(|own| own.2);
                let children = file.map(|file| self.outline_of(file)).unwrap_or_default();
                Some(Symbol { children, ..Symbol::new(Kind::Text, written.text(), written)? })
            }
            _ => None,
        }
    }

    fn headed(&self, kind: Kind, line: &Span) -> Option<Symbol> {
        let heading = read_heading(line, &self.edited.workbook.limits).ok()?;
        Symbol::new(kind, heading.name.as_ref(), &heading.place)
    }
}
