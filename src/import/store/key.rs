//! Names without the differences between one program's spelling and another's.

pub(crate) use crate::systems::plain_words as words;

/// What all the spellings of one name have in common. A store has these written in it, so they must not change.
pub(crate) fn key(name: &str) -> String {
    words(name).concat()
}

/// What all the spellings of a name have in common, with a leading `The` or without it.
pub(crate) fn name_key(name: &str) -> String {
    match &words(name)[..] {
        [first, rest @ ..] if first == "the" && !rest.is_empty() => rest.concat(),
        all => all.concat(),
    }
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
