//! The layout that the built-in tables share: entries under `faction` lines, each with indented lines.

pub(super) enum Line<'a> {
    /// It starts an entry.
    Heading { text: &'a str, faction: &'a str },
    /// It belongs to the last entry, and has lost its indent.
    Body(&'a str),
}

/// Each after its number, without comments and empty lines.
pub(super) fn lines(table: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
    let mut faction = "";
    (1..).zip(table.lines()).filter_map(move |(number, text)| {
        if text.trim().is_empty() || text.starts_with('#') {
            None
        } else if let Some(name) = text.strip_prefix("faction ") {
            faction = name;
            None
        } else if text.starts_with(' ') {
            Some((number, Line::Body(text.trim())))
        } else {
            Some((number, Line::Heading { text, faction }))
        }
    })
}
