//! Where a catalog looks for a name that no file has.

use std::rc::Rc;
use std::sync::Arc;

use crate::error::{Diagnostic, Result};
use crate::systems::{Name, UnitId};

pub(crate) trait Resolver<U> {
    /// The unit with this whole `name`, at the size of `models` if it comes in that size. It is `None` if
    /// nothing has the name, and an error if something has it and cannot be used.
    fn resolve(&self, name: &Name, models: Option<u32>) -> Option<Result<Rc<Resolved<U>>>>;

    /// Whether all that has this name came with the program.
    fn is_built_in(&self, name: &Name) -> bool;

    /// Every name that it has, for suggestions.
    fn names(&self) -> &[Name];
}

/// A unit, with what is said wherever it is used.
pub(crate) struct Resolved<U> {
    pub id: UnitId,
    pub unit: Arc<U>,
    pub warnings: Vec<Diagnostic>,
    /// What the rules of its army leave out.
    pub unmodelled: Vec<String>,
}
