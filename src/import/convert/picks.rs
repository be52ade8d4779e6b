//! Guns of which an ability lets a model fire only some, as in "pick two of these three".

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::import::datasheet::{Ability, Armament, Datasheet};
use crate::import::names::stem;
use crate::notation::pattern;
use crate::systems::wh40k::Phase;

pub(super) struct Pick {
    /// These two are indices into the datasheet's.
    pub ability: usize,
    pub weapons: Vec<usize>,
    /// How many of them fire.
    pub most: usize,
}

static PICKING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(?:selects?|chooses?|picks?|uses?|fires?|shoots? with|attacks? with) (?:only |up to |any )*",
        r"(?<most>one|two|three|four|[1-4])\b(?<what>[^.]*)"
    ))
});
/// Such as a damaged model's, which is not the usual number.
static CONDITIONAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(while|if|once per)\b"));
/// Such as a unit that one of the weapons has hit.
static OTHER_THING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^ (of (the|those|these) )?(\S+ ){0,3}(unit|model|target|marker) "));
/// A weapon may be picked for a bonus, and then the others still fire.
static EXCLUDING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(only|cannot|can't|equipped with (that|those|the))\b"));
static BONUS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[|\b(re-?roll|add \d|improve|gains?|characteristics?)\b|\+\d"));

/// No weapon is in two of them.
pub(super) fn of(sheet: &Datasheet) -> Vec<Pick> {
    let mut picks: Vec<Pick> = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate().filter(|(_, ability)| !ability.is_rule()) {
        let Some((most, weapons)) = read(ability, &sheet.weapons) else { continue };
        let is_taken = |weapon| picks.iter().any(|pick| pick.weapons.contains(weapon));
        if weapons.len() > most && !weapons.iter().any(is_taken) {
            picks.push(Pick { ability: index, weapons, most });
        }
    }
    picks
}

fn read(ability: &Ability, weapons: &[Armament]) -> Option<(usize, Vec<usize>)> {
    let words = ability.words();
    if CONDITIONAL.is_match(&words) || (BONUS.is_match(&words) && !EXCLUDING.is_match(&words)) {
        return None;
    }
    let found = PICKING.captures(&words)?;
    let most = match &found["most"] {
        "one" => 1,
        "two" => 2,
        "three" => 3,
        "four" => 4,
        digit => digit.parse().ok()?,
    };
    let what = stem(&found["what"]);
    if OTHER_THING.is_match(&what) {
        return None;
    }
    // `these weapons` are those under the ability's own name.
    let points_at_them = what.contains(&stem("these")) || what.contains(&stem("following"));
    let is_meant = |weapon: &Armament| {
        let mut names = weapon.headings.iter().chain(weapon.modes.iter().map(|mode| &mode.name));
        names.any(|name| what.contains(&stem(name.stem().unwrap_or(name.key()))))
            || (points_at_them && weapon.headings.contains(&ability.name))
    };
    let guns = (0..weapons.len()).filter(|&index| weapons[index].phase() == Phase::Shooting);
    Some((most, guns.filter(|&index| is_meant(&weapons[index])).collect()))
}
