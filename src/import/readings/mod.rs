//! Our own readings of real rules, found by the fingerprint of their wording. They hold no sentence of a rule.

mod digest;
#[cfg(test)]
mod remake;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::LazyLock;

use super::store::{key, rule_key};
pub(crate) use digest::Digest;
pub(crate) use table::Entry;
use table::Table;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(include_str!("../../../data/readings.txt")).expect("the table of readings is valid")
});

/// The reading of the rule with this very wording.
pub(crate) fn of(digest: Digest, name: &str) -> Option<&'static Entry<'static>> {
    TABLE.find(digest, name)
}

/// The lines that were written for a text which the reader cannot do justice to.
pub(crate) fn written(text: &str, name: &str) -> Option<&'static Entry<'static>> {
    if text.is_empty() {
        return None;
    }
    of(Digest::of(text), name).filter(|entry| entry.is_written)
}

/// The reading of a rule of this name, whose wording may have changed since. `holder` is its unit or its
/// detachment, and is `None` for any of the faction's.
pub(crate) fn by_name(faction: &str, holder: Option<&str>, name: &str) -> Option<&'static Entry<'static>> {
    static BY_NAME: LazyLock<HashMap<(String, String), Vec<&Entry>>> = LazyLock::new(|| {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for entry in &TABLE.entries {
            by_name.entry((key(entry.faction), rule_key(entry.name))).or_default().push(entry);
        }
        by_name
    });
    let holder = holder.map(key);
    // The table does not say whose an enhancement is.
    let is_held = |entry: &&Entry| match &holder {
        Some(holder) if !entry.holders.is_empty() => entry.holders.iter().any(|own| key(own) == *holder),
        _ => true,
    };
    BY_NAME.get(&(key(faction), rule_key(name)))?.iter().copied().find(is_held)
}
