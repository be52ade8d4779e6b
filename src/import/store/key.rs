//! Names without the differences between one program's spelling and another's.

use unicode_normalization::UnicodeNormalization;

use crate::systems::fold;
use crate::words::singular;

/// The words of a name, without case, accents, apostrophes, a final `s` or `[Legends]`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let name = fold(name).replace("[legends]", " ").replace("(legends)", " ").replace('&', " and ");
    let is_unwritten = |c: &char| "'`´".contains(*c) || unicode_normalization::char::is_combining_mark(*c);
    let plain: String = name.nfd().filter(|c| !is_unwritten(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| singular(word).into()).collect()
}

/// What all the spellings of one name have in common. A store has these written in it, so they must not change.
pub(crate) fn key(name: &str) -> String {
    words(name).concat()
}

/// The names that list builders and cards have for a faction, each before the data set's.
const FACTIONS: [(&str, &str); 7] = [
    ("asuryani", "aeldari"),
    ("craftworld", "aeldari"),
    ("daemon", "chaodaemon"),
    ("legionedaemonica", "chaodaemon"),
    ("hereticastarte", "chaospacemarine"),
    ("imperialagent", "agentoftheimperium"),
    ("spacemarine", "adeptuastarte"),
];

/// What all the names of one faction have in common.
pub(crate) fn faction_key(name: &str) -> String {
    let key = key(name);
    FACTIONS.iter().find(|(other, _)| *other == key).map_or(key, |(_, usual)| (*usual).into())
}

#[test]
fn names_of_one_faction_share_a_key() {
    let names = [
        ("Asuryani", "Aeldari"),
        ("Craftworlds", "Aeldari"),
        ("Daemons", "Chaos Daemons"),
        ("Legiones Daemonica", "Chaos Daemons"),
        ("Heretic Astartes", "Chaos Space Marines"),
        ("Imperial Agents", "Agents of the Imperium"),
        ("Space Marines", "Adeptus Astartes"),
    ];
    for (one, other) in names {
        assert_eq!(faction_key(one), faction_key(other));
    }
}

#[test]
fn spellings_of_one_name_share_a_key() {
    let spellings = [
        ("Mist Walkers", "mist\u{a0}WALKER [Legends]"),
        ("Fog‑seer’s Kâhl", "Fogseers kahl"),
        ("Pistol & blades", "pistols and blade"),
    ];
    for (one, other) in spellings {
        assert_eq!(key(one), key(other));
    }
    assert_ne!(key("Mist Walker"), key("Mist Stalker"));
}
