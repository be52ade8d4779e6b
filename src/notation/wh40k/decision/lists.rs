//! The sides of `rank` and `review`.

use std::sync::Arc;

use super::{Choosing, listed, listed_party, read_targets};
use crate::error::{Result, Severity};
use crate::notation::lex::{after_keyword, trim};
use crate::notation::scan::{quote, unquote};
use crate::notation::wh40k::matchup::{as_name, unless_destroyed};
use crate::notation::wh40k::phase::split_phase;
use crate::notation::wh40k::{Known, Party, Place, ending};
use crate::notation::{Catalog, Cursor, Notes, Order, Versus, joined, noted};
use crate::systems::wh40k::decide::{Goal, Listed, Loadouts, Outfitter, Review};
use crate::systems::wh40k::{Deployed, Part, Phase, Remaining, Side, Switches, Unit, Wargear};
use crate::systems::{Name, Origin};

/// An attacker, and the loadouts that it stands for.
type Entrant = (Side, Option<Loadouts>);

pub(super) fn read_ranking<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    versus: Versus<'a>,
    for_all: Option<Phase>,
    known: Known,
) -> Result<Choosing<'a>> {
    let (mut entrants, mut written) = (Vec::new(), Vec::new());
    for whole in listed(versus.attackers, true, known.catalog) {
        let (piece, own) = split_phase(whole);
        let (name, found) = read_entrants(cursor, notes, piece, versus, known)?;
        written.push(name + &whole[piece.len()..]);
        let is_one = found.len() == 1;
        for (side, loadouts) in found {
            let shoots =
                loadouts.as_ref().map_or(side.attacks_in(Phase::Shooting), |it| it.outfitter.shoots());
            let phase = own.or(for_all).unwrap_or(if shoots { Phase::Shooting } else { Phase::Melee });
            if side.cost().is_none() && is_one {
                let error = cursor.error(piece, format!("`{piece}` has no points, so it cannot be ranked"));
                return Err(error.help("name a whole unit that has them, as in `unit Guard (90 pts)`"));
            } else if side.cost().is_none() && loadouts.is_none() {
                let message = format!("`{side}` is hurt or has no points, so it is left out");
                notes.hint(cursor.span(piece), message, "a ranking goes by points");
            } else if loadouts.is_some() || side.attacks_in(phase) {
                entrants.push((Side { phase_pick: None, ..side.during(phase) }, loadouts));
            }
        }
    }
    let (attackers, loadouts): (Vec<_>, _) = entrants.into_iter().unzip();
    if attackers.is_empty() {
        return Err(cursor
            .error(versus.attackers, "nothing here can be ranked")
            .help("it takes weapons and points"));
    }
    let targets = read_targets(cursor, notes, true, versus, known)?;
    let (written, without) = ([written.join(", "), unquote(versus.target)], Switches::default());
    Ok(Choosing {
        goal: Goal::Rank(loadouts),
        attackers,
        targets,
        written,
        situation: versus.situation,
        without,
    })
}

/// What one `piece` between commas puts in a ranking, and what it is then called.
fn read_entrants(
    cursor: &Cursor,
    notes: &mut Notes,
    piece: &str,
    versus: Versus,
    known: Known,
) -> Result<(String, Vec<Entrant>)> {
    let catalog = known.catalog;
    if !catalog.knows(as_name(piece)) {
        if let Some(unit) = after_keyword(piece, "loadouts").and_then(|rest| after_keyword(rest, "of")) {
            return read_loadouts(cursor, notes, trim(unit), versus, known);
        } else if let Some(resolver) = &catalog.resolver
            && let Some((faction, names)) = resolver.faction(after_keyword(piece, "all").unwrap_or(piece))
        {
            let mut entrant = |name: &Name| {
                let (resolved, outfitter) =
                    (resolver.resolve(name, &Order::default())?.ok()?, resolver.outfitter(name)?);
                notes.unmodelled_of_datasheets.extend(resolved.unmodelled.iter().cloned());
                let unit =
                    Part::Unit(Deployed { id: Some(resolved.id), ..Deployed::new(resolved.unit.clone()) });
                Some((Side::new(vec![unit]), Some(Loadouts { outfitter, models: None, are_listed: false })))
            };
            return Ok((format!("all {faction}"), names.iter().filter_map(&mut entrant).collect()));
        }
    }
    let Party { army, sides } =
        unless_destroyed(listed_party(cursor, notes, piece, Place::Attacker, versus, known), notes)?;
    let is_stored = |it: &Deployed| it.id.is_some_and(|id| id.origin == Origin::Datasheets);
    let name = match &sides[..] {
        [only] if army.is_none() && only.units().any(is_stored) => only.to_string(),
        _ => unquote(piece),
    };
    Ok((name, sides.into_iter().map(|side| (side, None)).collect()))
}

/// A list's unit stands for its datasheet, at its own size.
fn read_loadouts(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &str,
    versus: Versus,
    known: Known,
) -> Result<(String, Vec<Entrant>)> {
    let (party, mut own) = noted(|notes| listed_party(cursor, notes, text, Place::Attacker, versus, known));
    // A note on its default loadout would mislead.
    own.warnings.retain(|note| note.severity != Severity::Note || note.help().is_some());
    notes.append(own);
    let (party, catalog) = (party?, known.catalog);
    let first = party.sides.first().filter(|_| party.army.is_none()).and_then(|side| side.units().next());
    let found = first.zip(catalog.resolver.as_ref()).and_then(|(first, resolver)| {
        let in_list = first.id.filter(|id| id.origin == Origin::Files);
        let faction = match in_list {
            Some(id) => faction_of(catalog.army_with(id), catalog),
            None => first.unit.faction.clone(),
        };
        let name = first.unit.datasheet_name();
        let names =
            faction.iter().map(|faction| Name::new(&format!("{faction}/{name}"))).chain([name.clone()]);
        let (name, outfitter) =
            names.into_iter().find_map(|name| Some((name.clone(), resolver.outfitter(&name)?)))?;
        let models = match first.remaining {
            Some(Remaining::Models(models)) => Some(models),
            _ => in_list.map(|_| first.unit.model_count() as u32),
        };
        let usual = resolver.resolve(&name, &Order::default())?.ok()?;
        let usual =
            Deployed { id: Some(usual.id), unit: usual.unit.clone(), remaining: None, ..first.clone() };
        Some((usual, Loadouts { outfitter, models, are_listed: true }))
    });
    let Some((usual, loadouts)) = found else {
        let error = cursor.error(text, format!("`{text}` has no datasheet, so it has no loadouts to rank"));
        return Err(error.help("name one datasheet, or a unit of a list that has its datasheet's name"));
    };
    let size = joined(loadouts.models.filter(|&models| models > 1).map(Remaining::Models), "");
    let name = format!("loadouts of {}{}", usual.unit.written_name(), ending(size, &[] as &[Wargear]));
    Ok((name, vec![(Side::new(vec![Part::Unit(usual)]), Some(loadouts))]))
}

fn faction_of<'a>(units: impl Iterator<Item = &'a Unit>, catalog: &Catalog<Unit>) -> Option<Name> {
    catalog.resolver.as_ref()?.faction_with(&Vec::from_iter(units.map(Unit::datasheet_name)))
}

pub(super) fn read_review<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    versus: Versus<'a>,
    phase: Option<Phase>,
    known: Known,
) -> Result<Choosing<'a>> {
    let mut read = |text, place| {
        let (mut lists, mut all) = (Vec::new(), Vec::new());
        for piece in listed(text, true, known.catalog) {
            let Party { army, sides } = listed_party(cursor, notes, piece, place, versus, known)?;
            let Some(name) = army else {
                let error =
                    cursor.error(piece, format!("`{piece}` is not an army, and a review is of armies"));
                return Err(error.help("for units, use `rank`"));
            };
            let first = all.len();
            all.extend(sides.into_iter().filter(|side| place == Place::Attacker || side.has_models()));
            if all.len() == first {
                return Err(cursor.error(piece, format!("`{name}` has no units to review")));
            }
            let written = if piece.contains('[') { piece.into() } else { quote(&name) };
            lists.push(Listed { name, written, places: first..all.len() });
        }
        Ok((lists, all))
    };
    let ((ours, mut attackers), (theirs, targets)) =
        (read(versus.attackers, Place::Attacker)?, read(versus.target, Place::Target)?);
    attackers.iter_mut().for_each(|side| side.phase = phase);
    let shelf =
        if ours.len() == 1 { shelf(&attackers, known.catalog).unwrap_or_default() } else { Vec::new() };
    let written = [versus.attackers, versus.target].map(unquote);
    let (goal, without) = (Goal::Review(Review { ours, theirs, phase, shelf }), Switches::default());
    Ok(Choosing { goal, attackers, targets, written, situation: versus.situation, without })
}

/// The datasheets of the faction that a list of these `units` is of.
fn shelf(units: &[Side], catalog: &Catalog<Unit>) -> Option<Vec<Arc<dyn Outfitter>>> {
    let faction = faction_of(units.iter().flat_map(Side::units).map(|it| &*it.unit), catalog)?;
    let resolver = catalog.resolver.as_ref()?;
    Some(resolver.faction(faction.as_ref())?.1.iter().filter_map(|name| resolver.outfitter(name)).collect())
}
