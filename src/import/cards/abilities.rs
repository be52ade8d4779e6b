//! A card's abilities, and whom it leads.

use super::file::Card;
use super::text::{BULLETS, plain, stems};
use crate::import::datasheet::Origin;
use crate::import::remarks::push_new;
use crate::import::store::{StoredAbility, key};
use crate::systems::fold;

pub(super) fn with_text(name: &str, text: &str, origin: Origin) -> StoredAbility {
    StoredAbility {
        name: plain(name),
        origin,
        text: text.into(),
        is_beside_stats: true,
        ..StoredAbility::default()
    }
}

/// A card only names the army rules that its unit has, so their text is that of the faction's `rules`.
pub(super) fn of(card: &Card, rules: &[StoredAbility]) -> Vec<StoredAbility> {
    let listed = &card.abilities;
    let mut all = Vec::new();
    for name in listed.core.iter().map(|it| it.name()) {
        all.push(with_text(&name, "", Origin::CoreRule));
    }
    for name in listed.faction.iter().map(|it| it.name()) {
        let rule = rules.iter().find(|rule| key(&rule.name) == key(&name));
        all.push(rule.cloned().unwrap_or_else(|| with_text(&name, "", Origin::ArmyRule)));
    }
    let offered: Vec<_> = card.offered_wargear().map(|it| stems(&it.name)).collect();
    for ability in listed.other.iter().chain(&listed.special) {
        let origin = match &*fold(&ability.name) {
            "leader" | "support" => Origin::Leader,
            // Some wargear is filed among the abilities that the unit always has.
            _ if is_optional(&ability.name, &offered, card) => Origin::Wargear,
            _ => Origin::Datasheet,
        };
        all.push(with_text(&ability.name, &ability.description, origin));
    }
    for heading in &listed.primarch {
        let origin = Origin::Under(heading.name.plain());
        all.extend(heading.abilities.iter().map(|it| with_text(&it.name, &it.description, origin.clone())));
    }
    for ability in &listed.wargear {
        push_new(&mut all, with_text(&ability.name, &ability.description, Origin::Wargear));
    }
    if !listed.damaged.description.is_empty() {
        let range = fold(&listed.damaged.range).replace(':', "");
        all.push(with_text(&format!("Damaged: {range}"), &listed.damaged.description, Origin::Datasheet));
    }
    if !card.leader.is_empty() && all.iter().all(|it| it.origin != Origin::Leader) {
        all.push(with_text("Leader", &card.leader, Origin::Leader));
    }
    all
}

/// Whether the card offers wargear of this name, and that is no weapon.
fn is_optional(name: &str, offered: &[Vec<String>], card: &Card) -> bool {
    let name = stems(name);
    let weapons = card.ranged_weapons.iter().chain(&card.melee_weapons);
    offered.contains(&name)
        && weapons.flat_map(|it| &it.profiles).all(|it| !stems(&it.name).starts_with(&name))
}

/// The names in the lists of these abilities' Leader texts.
pub(super) fn leads(abilities: &[StoredAbility]) -> Vec<String> {
    let mut names = Vec::new();
    for ability in abilities.iter().filter(|it| it.origin == Origin::Leader) {
        for item in ability.text.split(BULLETS).skip(1) {
            let line = plain(item.trim().lines().next().unwrap_or_default());
            // A sentence may follow the last name, which is then in capitals.
            let capitals: Vec<_> =
                line.split(' ').take_while(|word| !word.contains(char::is_lowercase)).collect();
            push_new(&mut names, if capitals.is_empty() { line.clone() } else { capitals.join(" ") });
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
