//! A card as a stored datasheet.

use super::file::Card;
use super::gear::GearNames;
use super::loadout::bearers;
use super::{abilities, composition, loadout, options, profiles, weapons};
use crate::error::Limits;
use crate::import::datasheet::Origin;
use crate::import::remarks::push_new;
use crate::import::store::{Faction, Gear, Price, Stored, StoredModel, key};
use crate::systems::fold;

/// The file's own faction is the first of the `factions`.
pub(super) fn stored(card: &Card, factions: &[Faction], limits: &Limits) -> Stored {
    let mut unit =
        Stored { name: card.name.plain(), factions: names_of_factions(card, factions), ..Stored::default() };
    if card.legends && !fold(&unit.name).contains("legends") {
        unit.name.push_str(" [Legends]");
    }
    unit.abilities = abilities::of(card, &factions[0].rules);
    unit.leads = abilities::leads(&unit.abilities);
    let names = add_gear(&mut unit, card, limits);
    let composition = composition::of(card);
    let mut kinds = profiles::models(card, &composition.names, limits, &mut unit);
    let borne_by_all: Vec<_> =
        (0..unit.abilities.len()).filter(|&it| !unit.abilities[it].is_optional()).collect();
    kinds.iter_mut().for_each(|kind| kind.abilities.clone_from(&borne_by_all));
    unit.keywords = keywords(card, &composition.names, &mut kinds);
    loadout::arm(&mut unit, card, &composition, kinds, &names);
    add_prices(&mut unit, card);
    unit.wargear = options::of(card, &unit, &composition.names, &names);
    unit
}

/// Adds its weapons, and any wargear of which the card has only the name.
fn add_gear(unit: &mut Stored, card: &Card, limits: &Limits) -> GearNames {
    let mut weapons = weapons::of(card, None, limits, &mut unit.unapplied);
    let mut names = GearNames::new(&weapons, &unit.abilities);
    let (mut offered, mut unknown) = (Vec::new(), Vec::new());
    for name in card.offered_wargear().map(|it| it.name.plain()) {
        match names.read_all(&fold(&name)) {
            Some(gear) => offered.extend(gear),
            None => push_new(&mut unknown, name),
        }
    }
    // Where one weapon is not on offer and one offer has no weapon, they are one thing, and lists use the offer's name.
    let spare: Vec<_> = (0..weapons.len()).filter(|&it| !offered.contains(&Gear::Weapon(it))).collect();
    if let (&[spare], [_]) = (&spare[..], &unknown[..]) {
        let renamed = (weapons[spare].1.name.clone(), unknown.remove(0));
        weapons = weapons::of(card, Some(&renamed), limits, &mut Vec::new());
        names.add(&renamed.1, Gear::Weapon(spare));
    }
    for name in unknown {
        names.add(&name, Gear::Ability(unit.abilities.len()));
        unit.abilities.push(abilities::with_text(&name, "", Origin::Wargear));
    }
    unit.weapons = weapons.into_iter().map(|(_, weapon)| weapon).collect();
    names
}

fn add_prices(unit: &mut Stored, card: &Card) {
    for (models, points) in card.points.iter().filter_map(|price| price.read()) {
        push_new(&mut unit.prices, Price { models, points, after_copies: 0 });
        if let Some(surcharge) = &card.additional_cost {
            let points = points + surcharge.cost.points().unwrap_or(0);
            push_new(&mut unit.prices, Price { models, points, after_copies: surcharge.after_selections });
        }
    }
    for offered in card.offered_wargear() {
        if let Some(points @ 1..) = offered.cost.points() {
            push_new(&mut unit.wargear_prices, (offered.name.plain(), points));
        }
    }
}

/// A chapter comes before its parent.
fn names_of_factions(card: &Card, factions: &[Faction]) -> Vec<String> {
    let is_on_card = |faction: &&Faction| card.factions.iter().any(|it| key(it) == key(&faction.name));
    let own = factions[1..].iter().find(is_on_card).unwrap_or(&factions[0]);
    [own.name.clone()].into_iter().chain(own.parent.clone()).collect()
}

/// Those of every model. After a label such as `WARDEN:`, they are given to those `models` alone.
fn keywords(card: &Card, names: &[String], models: &mut [StoredModel]) -> Vec<String> {
    let (mut of_all, mut holders) = (Vec::new(), Vec::new());
    for entry in &card.keywords {
        for part in entry.plain().split('|') {
            let (label, keyword) =
                part.split_once(':').map_or((None, part), |(label, rest)| (Some(label), rest));
            if let Some(label) = label {
                holders = bearers(&fold(label).replace(" only", ""), names);
            }
            if holders.is_empty() || holders.len() == models.len() {
                push_new(&mut of_all, keyword.trim().to_owned());
            } else {
                holders.iter().for_each(|&kind| models[kind].keywords.push(keyword.trim().into()));
            }
        }
    }
    card.factions.iter().for_each(|faction| push_new(&mut of_all, faction.plain()));
    of_all.retain(|keyword| !keyword.is_empty());
    of_all
}
