//! The battle-shock test of a unit that is named.

use super::member::Member;
use super::phrases::openings;
use crate::error::{Code, Result};
use crate::notation::english::leadership;
use crate::notation::english::retold::Retold;
use crate::notation::lex::trim;
use crate::notation::wh40k::Place;
use crate::notation::{Catalog, Cursor, Named, Notes, Order, noted};
use crate::systems::wh40k::Unit;

/// The roll that the `line` asks about, if it is such a test.
pub(super) fn retell<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    line: &'a str,
    catalog: &Catalog<Unit>,
) -> Option<Result<Retold<'a>>> {
    let mut members = Vec::new();
    let unit_at = |text: &'a str| {
        let name = trim(text.trim_start_matches(|c: char| c.is_ascii_digit()));
        let find = |said| Some((said, Member::find(cursor, said, Place::Attacker, catalog)?));
        let (said, member) = openings(name).into_iter().rev().find_map(find)?;
        members.push(member);
        Some(&name[said.len()..])
    };
    let test = leadership::Test::read(line, cursor.limits, unit_at)?;
    members.first()?;
    let leaders: Vec<_> = members.iter().flat_map(|member| member.listed_leaders(catalog)).collect();
    let best = || {
        let mut all = Vec::new();
        for member in members.into_iter().chain(leaders) {
            let (said, name) = (member.said, member.name(cursor, notes, catalog)?);
            let (Ok(Named::Unit(_, unit)), own) =
                noted(|own| catalog.take(cursor, own, &name, &Order::default()))
            else {
                continue;
            };
            let best = unit.models.iter().filter_map(|model| model.leadership).min();
            let lacks_it = || {
                cursor
                    .error(said, format!("`{}` has no Leadership", unit.name))
                    .help("ask as in `battle-shock on ld 7`")
            };
            let best = best.ok_or_else(lacks_it)?;
            let help = "no ability that changes the test is counted; add one as in `with -1 to the test`";
            notes.hint(cursor.span(said), format!("`{}` has Ld {best}+", unit.name), help);
            own.warnings
                .into_iter()
                .filter(|it| it.code == Some(Code::Source))
                .for_each(|it| notes.say_once(it));
            all.push(best);
        }
        let mut out = Retold::default();
        out.push(&(test.against(all.into_iter().min().ok_or_else(|| catalog.unknown(line))?), line));
        Ok(out)
    };
    Some(best())
}
