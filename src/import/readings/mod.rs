//! Our own readings of real rules, found by the fingerprint of their wording. They hold no sentence of a rule.

mod digest;
mod table;

use std::sync::LazyLock;

use super::store::key;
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
#[allow(dead_code)]
pub(crate) fn by_name(faction: &str, holder: Option<&str>, name: &str) -> Option<&'static Entry<'static>> {
    let (faction, holder, name) = (key(faction), holder.map(key), key(name));
    let is_held =
        |entry: &&Entry| holder.as_ref().is_none_or(|it| entry.holders.iter().any(|own| key(own) == *it));
    let namesakes = TABLE.entries.iter().filter(|entry| key(entry.name) == name);
    namesakes.filter(is_held).find(|entry| key(entry.faction) == faction)
}
