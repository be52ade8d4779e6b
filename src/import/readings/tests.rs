use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::json;

use super::remake::remake;
use super::table::Table;
use super::{Digest, TABLE};
use crate::error::Limits;
use crate::import::datasheet::{Ability, Origin};
use crate::import::loader::Disk;
use crate::import::store::StoredSource;
use crate::import::{cards, read_source};
use crate::options::Options;
use crate::systems::Name;

const DRILL: &str = "Whenever a model in this unit makes a melee attack, add 1 to the Wound roll.";
const OMEN: &str = "Swap the Hit roll for a drawn card, then halve the Wound roll under a red moon.";

fn remade(old: &str, abilities: &[(&str, &str)]) -> String {
    let other: Vec<_> =
        abilities.iter().map(|(name, text)| json!({ "name": name, "description": text })).collect();
    let stats =
        json!([{ "name": "Warden", "m": "6\"", "t": "4", "sv": "3+", "w": "2", "ld": "6+", "oc": "1" }]);
    let unit = json!({ "name": "Wardens", "stats": stats, "abilities": { "other": other } });
    let file = json!({ "name": "Mist Host", "source": "40k-11e", "datasheets": [unit] });
    let files = BTreeMap::from([("cards/mist.json", file.to_string())]);
    let cards = cards::read_folder(Path::new("cards"), &Limits::default(), &files).unwrap();
    remake(old, &cards, &StoredSource::default()).unwrap()
}

#[test]
fn the_table_has_lines_and_no_sentence() {
    let text = remade("", &[("Drill", DRILL), ("Omen", OMEN), ("March", "It moves quickly.")]);
    let table = Table::parse(&text).unwrap();
    let of = |text| table.find(Digest::of(text), "").unwrap();
    assert!(of(DRILL).lines[0].ends_with("[+1 to wound: melee]"), "{text}");
    assert_eq!((of(DRILL).faction, &of(DRILL).holders[..]), ("Mist Host", &["Wardens"][..]));
    assert_eq!((of(OMEN).lines.len(), &of(OMEN).left_out[..]), (0, &["Omen"][..]));
    assert!(of("It moves quickly.").lines.is_empty() && of("It moves quickly.").left_out.is_empty());
    assert!(!text.contains("moon") && !text.contains("Whenever") && !text.contains("quickly"), "{text}");
    assert!(table.find(Digest::of(&DRILL.replace('1', "2")), "Drill").is_none());
}

#[test]
fn an_aura_is_told_from_a_gift_to_one_friend() {
    let aura =
        "While a friendly unit is within 6\" of this model, models in that unit have the Stealth ability.";
    let gift = "In your Command phase, select one friendly unit within 6\" of this model. Until the start of \
        your next Command phase, models in that unit have the Stealth ability.";
    let text = remade("", &[("Fog", aura), ("Wisp", gift)]);
    let table = Table::parse(&text).unwrap();
    assert_eq!([aura, gift].map(|it| table.find(Digest::of(it), "").unwrap().is_aura), [true, false]);
    assert_eq!(text.matches("[as played").count(), 2, "{text}");
}

#[test]
fn written_lines_and_older_wordings_survive_a_remaking() {
    let (drill, omen) = (Digest::of(DRILL), Digest::of(OMEN));
    let old = format!(
        "faction Mist Host\nread {drill} Drill\n  ability Drill: [Torrent]\n\
         written {omen} Omen\n  option Omen: [Lethal Hits]\nread 0123456789ab Gone\n  ability Gone: [Lance]\n"
    );
    let new = remade(&old, &[("Drill", DRILL), ("Omen", OMEN)]);
    assert!(new.contains("[Lethal Hits]") && new.contains("[Lance]"), "{new}");
    assert!(!new.contains("[Torrent]") && !new.contains("left out"), "{new}");
    assert_eq!(remade(&new, &[("Drill", DRILL), ("Omen", OMEN)]), new);
}

/// The lines that do not parse, or are words and not effects.
fn unreadable(table: &Table) -> Vec<String> {
    let mut unread = Vec::new();
    for entry in &table.entries {
        let blank = Ability::new(Name::new(entry.name), String::new(), Origin::Datasheet);
        let read = blank.with_lines(&entry.lines, &[""; 0]);
        let in_words = read.lines.into_iter().flatten().filter(|line| !line.is_modelled());
        unread.extend(in_words.map(|line| line.name.to_string()).chain(read.left_out));
    }
    unread
}

#[test]
fn every_line_of_the_table_can_be_read() {
    assert_eq!(unreadable(&TABLE), [""; 0]);
}

#[test]
#[ignore = "it rewrites the tables in data/, and data/remake runs it"]
fn remake_the_tables() {
    let path = |name| PathBuf::from(env::var_os(name).expect("data/remake sets this"));
    let cards = cards::read_folder(&path("CARDS"), &Limits::default(), &Disk).unwrap();
    let data_set = read_source(&path("DATA_SET"), &Options::default(), &Disk).unwrap().unwrap();
    assert!(!cards.is_empty(), "the folder has no card files");

    let readings = remake(&fs::read_to_string("data/readings.txt").unwrap(), &cards, &data_set).unwrap();
    fs::write("data/readings.txt", &readings).unwrap();
    assert_eq!(unreadable(&Table::parse(&readings).unwrap()), [""; 0]);
}
