//! What is already rolled, while the rest of an expression is worked out.

use super::Expr;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    /// The total of a `let`, and whether that is of more than one die.
    Name(&'a str, bool),
    /// One place in the text that reads a named pool. Another place with the same words may hold other dice.
    Reading(&'a Expr),
}

/// A value for each key: its number, or its bounds in an estimate.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a, T> {
    keys: &'a [Key<'a>],
    values: &'a [T],
    outer: Option<&'a Self>,
}

impl<'a, T: Copy> Scope<'a, T> {
    pub const EMPTY: Self = Self { keys: &[], values: &[], outer: None };

    pub fn with(&'a self, keys: &'a [Key<'a>], values: &'a [T]) -> Self {
        Self { keys, values, outer: Some(self) }
    }

    fn find(&self, test: impl Fn(&Key) -> bool) -> Option<T> {
        let scopes = std::iter::successors(Some(self), |scope| scope.outer);
        scopes
            .flat_map(|scope| scope.keys.iter().zip(scope.values))
            .find(|(key, _)| test(key))
            .map(|it| *it.1)
    }

    pub fn name(&self, name: &str) -> Result<T> {
        self.find(|key| matches!(key, Key::Name(own, _) if *own == name)).ok_or_else(|| {
            Error::invalid(format!("`{name}` is not rolled yet, where it is read with a named pool"))
                .help("name numbers first, and then the pools that are read together, side by side")
        })
    }

    pub fn reading(&self, expr: &Expr) -> Option<T> {
        self.find(|key| matches!(key, Key::Reading(own) if std::ptr::eq(*own, expr)))
    }

    /// Refuses a pool whose dice are wanted one by one, when only their total is still known.
    pub fn check_is_one_die(&self, expr: &Expr) -> Result<()> {
        let Expr::Name(name) = expr else { return Ok(()) };
        match self.find(|key| matches!(key, Key::Name(own, true) if *own == &**name)) {
            Some(_) => {
                Err(Error::invalid(format!("the dice of `{name}` cannot be named again inside brackets"))
                    .help("put the two names side by side"))
            }
            None => Ok(()),
        }
    }
}
