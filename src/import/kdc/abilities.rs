//! An encoded ability as a stored one.

use super::bundle::Ability;
use crate::import::store::{StoredAbility, StoredOrigin};

pub(super) fn origin(ability: &Ability) -> StoredOrigin {
    match ability.ability_type.as_str() {
        "core" => StoredOrigin::CoreRule,
        "faction" => StoredOrigin::ArmyRule,
        _ => StoredOrigin::Datasheet,
    }
}

pub(super) fn stored(ability: &Ability, origin: StoredOrigin) -> StoredAbility {
    named(&ability.name, ability, origin)
}

pub(super) fn named(name: &str, ability: &Ability, origin: StoredOrigin) -> StoredAbility {
    StoredAbility { lines: ability.effect.is_null().then(Vec::new), ..unencoded(name, origin) }
}

/// One of which only the name is known.
pub(super) fn unencoded(name: &str, origin: StoredOrigin) -> StoredAbility {
    StoredAbility { name: name.into(), origin, ..StoredAbility::default() }
}
