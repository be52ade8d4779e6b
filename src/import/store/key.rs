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
