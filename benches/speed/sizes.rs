//! Lists, ability texts, plans and the datasheet store, at a usual size and at ten times that.

use std::path::Path;

use serde_json::{Value, json};

use crate::command::{Usage, oddsmith};
use crate::duration;

const WEAPONS: [&str; 4] = [
    "10x Rifle: 2 @ 24\" BS3+ S4 AP-1 D1",
    "2x Lance: 1 @ 48\" BS3+ S12 AP-3 D=D6+1",
    "3x Cannon: 3 @ 36\" BS3+ S7 AP-1 D2",
    "2x Mortar: D6 @ 48\" BS4+ S5 D1 [Blast]",
];

const MODELS: [&str; 4] = ["10x T4 Sv3+ W2", "T10 Sv3+ W12", "20x T5 Sv5+ W1", "5x T5 Sv2+ Inv4+ W3"];

const RULES: [&str; 4] = [
    "Whenever this model makes a melee attack against a Walker or Swarm unit, add 1 to the Wound roll. ",
    "While the moon is full, the bearer has a 4+ invulnerable save against melee attacks. ",
    "Whenever a ranged attack targets this unit, subtract 1 from the Hit roll. ",
    "At the end of your turn, this unit can move up to 3\" towards the nearest well. ",
];

/// A different word for each number.
fn word(number: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru"];
    let digits = format!("{number:05}");
    "Z".to_owned() + &String::from_iter(digits.bytes().map(|digit| SYLLABLES[usize::from(digit - b'0')]))
}

/// A data set of this many datasheets, in 40 factions.
fn data_set(datasheets: usize) -> String {
    let faction = |number: usize| word(number % 40);
    let unit = |number| {
        json!({"id": word(number), "name": word(number) + " Guard", "faction_id": faction(number),
            "profiles": [{"name": "Guard", "T": 3 + number % 5, "Sv": 3, "W": 2}], "keywords": ["Infantry"],
            "model_count": {"min": 5, "max": 10}, "points": [{"cost": 90, "models": 5}], "weapon_ids": [word(number)]})
    };
    let weapon = |number| {
        let stats = json!({"A": 2, "S": 4 + number % 4, "AP": -1, "D": 1, "BS": 3});
        json!({"id": word(number), "name": "Rifle", "faction_id": faction(number),
            "profiles": [{"name": "Rifle", "range": 24, "stats": stats, "keywords": []}]})
    };
    // As text, since a command's peak memory starts from that of this process.
    let table = |name: &str, rows: usize, row: &dyn Fn(usize) -> Value| {
        format!("\"{name}\": [{}]", Vec::from_iter((0..rows).map(|number| row(number).to_string())).join(","))
    };
    let empty = ["unit_compositions", "leader_attachments", "abilities", "detachments", "enhancements"];
    let mut tables = Vec::from(empty.map(|name| format!("\"{name}\": []")));
    tables.push(table("factions", 40, &|number| json!({"id": word(number), "name": word(number)})));
    tables.extend([table("units", datasheets, &unit), table("weapons", datasheets, &weapon)]);
    format!("{{{}}}", tables.join(","))
}

fn text_list(units: usize) -> String {
    let unit = |number| format!("5x {} Guard (90 pts): 5x Rifle\n", word(number % 20 * 40));
    format!("+ FACTION KEYWORD: {}\n\n{}", word(0), String::from_iter((0..units).map(unit)))
}

/// Five to a unit, and no two the same.
fn abilities(count: usize, sentences: usize) -> String {
    let ability = |number: usize| {
        let text = String::from_iter(RULES.into_iter().cycle().skip(number).take(sentences));
        let unit = format!("unit {}\n{}\n{}\n", word(number), MODELS[0], WEAPONS[0]);
        let line = format!("ability {0}: \"{0}! {1}\"\n", word(number), text.replace('"', "\"\""));
        if number.is_multiple_of(5) { unit + &line } else { line }
    };
    (0..count).map(ability).collect()
}

fn plan(attackers: usize, targets: usize) -> String {
    let army = |name: &str, units: usize| {
        let unit = |number: usize| {
            let (points, models, weapon) = (80 + number % 7 * 15, MODELS[number % 4], WEAPONS[number % 4]);
            format!("unit {name} {} ({points} pts)\n{models}\n{weapon}\n", word(number))
        };
        format!("army {name}\n{}", String::from_iter((0..units).map(unit)))
    };
    army("Red", attackers) + &army("Blue", targets) + "plan Red vs Blue\n"
}

/// `arguments` come before the file, whose `text` is made at so many times the usual size.
fn compare(name: &str, data: [&Path; 2], arguments: &[&str], text: impl Fn(usize) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let [usual, tenfold] = [(1, data[0]), (10, data[1])].map(|(times, data)| {
        let file = folder.path().join("input");
        std::fs::write(&file, text(times)).unwrap();
        Usage::of(oddsmith(data).args(arguments).arg(file))
    });
    let cells = |usage: &Usage| format!("{} | {} MB", duration(usage.seconds), usage.megabytes);
    println!("| {name} | {} | {} | {:.1} |", cells(&usual), cells(&tenfold), tenfold.seconds / usual.seconds);
}

pub fn run() {
    println!(
        "| At the usual size | Time | Memory | At ten times | Memory | Times as long |\n|---|---|---|---|---|---|"
    );
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let [none, usual, tenfold] = folders.each_ref().map(|folder| folder.path());
    let (stores, csv) = ([usual, tenfold], ["report", "--format", "csv"]);
    compare("storing 1,000 datasheets", stores, &["datasheets", "add"], |times| data_set(1_000 * times));
    compare("a question that names two of those", stores, &csv, |_| {
        format!("{0} Guard vs {0} Guard", word(7))
    });
    compare("a text list of 20 units against the standard targets", [usual; 2], &csv, |times| {
        text_list(20 * times)
    });
    compare("the same list, with a store of 1,000", stores, &csv, |_| text_list(20));
    compare("reading 100 ability texts", [none; 2], &["abilities"], |times| abilities(100 * times, 3));
    compare("reading 100 of three sentences each", [none; 2], &["abilities"], |times| {
        abilities(100, 3 * times)
    });
    compare("a plan for 12 attackers, against 10 targets", [none; 2], &csv, |times| plan(12 * times, 10));
    compare("a plan against 10 targets, for 12 attackers", [none; 2], &csv, |times| plan(12, 10 * times));
    println!();
}
