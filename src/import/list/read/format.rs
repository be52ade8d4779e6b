//! What the program that wrote a list can be trusted to have put in it.

use super::Row;
use super::kind::Kind;
use super::words::Label;

/// Whether the list names every weapon of every model that it arms. The official app does, as do WarOrgan,
/// Ironbuilt and Warmind. New Recruit and BattleScribe may leave out fixed ones, and so may a player.
pub(super) fn names_every_weapon(rows: &[Row]) -> bool {
    let is_signed_by = |row: &Row, names: &[&str]| {
        row.kind == Kind::Footer && names.iter().any(|name| row.line.text.to_lowercase().contains(name))
    };
    let may_leave_out = |row: &Row| match row.kind {
        Kind::Roster => true,
        Kind::Labelled(Label::Faction, _) => row.line.text.starts_with('+'),
        _ => is_signed_by(row, &["recruit", "battlescribe"]),
    };
    let names_all = |row: &Row| {
        matches!(row.kind, Kind::Detachments(_) | Kind::Labelled(Label::Size, _))
            || is_signed_by(row, &["app", "warorgan", "ironbuilt", "warmind"])
    };
    rows.iter().any(names_all) && !rows.iter().any(may_leave_out)
}
