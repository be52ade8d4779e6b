//! The three kinds of English that Warhammer 40,000 has, and the names in them.

pub(crate) mod core_rules;
pub(crate) mod names;
pub(crate) mod paste;
pub(crate) mod prose;
pub(crate) mod talk;
