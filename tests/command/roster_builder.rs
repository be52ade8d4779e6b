//! Small rosters of our own, in the shapes that real exports have.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::Desk;

pub const TENTH: &str = "sys-352e-adc2-7639-d6a9";
pub const ELEVENTH: &str = "sys-352e-adc2-7639-d610";

/// An item, and the list that it goes in.
pub type Member = (&'static str, Value);

pub fn roster(game: &str, selections: Vec<Member>) -> Value {
    let force = holding(json!({"catalogueName": "Testers"}), selections);
    json!({"roster": {"name": "Test", "gameSystemId": game, "gameSystemName": "Age of Skirmish", "forces": [{"forces": [force]}]}})
}

fn holding(mut node: Value, members: Vec<Member>) -> Value {
    for (list, member) in members {
        node.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap().push(member);
    }
    node
}

fn selection(kind: &str, number: i64, name: &str, members: Vec<Member>) -> Member {
    ("selections", holding(json!({"id": name, "name": name, "type": kind, "number": number}), members))
}

pub fn unit(name: &str, members: Vec<Member>) -> Member {
    selection("unit", 1, name, members)
}

pub fn model(number: i64, name: &str, members: Vec<Member>) -> Member {
    selection("model", number, name, members)
}

pub fn upgrade(number: i64, name: &str, members: Vec<Member>) -> Member {
    selection("upgrade", number, name, members)
}

/// The `values` have bars between them.
pub fn profile(kind: &str, name: &str, titles: &[&str], values: &str) -> Member {
    let column = |(title, value): (&&str, &str)| {
        if value.is_empty() { json!({"name": title}) } else { json!({"name": title, "$text": value}) }
    };
    (
        "profiles",
        json!({"name": name, "typeName": kind, "characteristics": titles.iter().zip(values.split('|')).map(column).collect::<Vec<_>>()}),
    )
}

pub fn stats(name: &str, values: &str) -> Member {
    profile("Unit", name, &["T", "SV", "W", "InSv"], values)
}

pub fn gun(name: &str, values: &str) -> Member {
    profile("Odd Powers", name, &["Range", "A", "BS", "S", "AP", "D", "Keywords"], values)
}

pub fn blade(name: &str, values: &str) -> Member {
    profile(
        "Melee Weapons",
        name,
        &["Range", "A", "WS", "S", "AP", "D", "Keywords"],
        &format!("Melee|{values}"),
    )
}

/// A selection that holds one profile of its own name.
pub fn carried(number: i64, profile: Member) -> Member {
    let name = profile.1["name"].as_str().unwrap().to_owned();
    upgrade(number, &name, vec![profile])
}

pub fn ability(name: &str, text: &str) -> Member {
    profile("Abilities", name, &["Description"], text)
}

pub fn rule(name: &str) -> Member {
    ("rules", json!({"name": name}))
}

pub fn category(name: &str) -> Member {
    ("categories", json!({"name": name}))
}

pub fn points(value: i64) -> Member {
    ("costs", json!({"name": "pts", "value": value}))
}

pub fn link(name: &str, to: &str) -> Member {
    ("associations", json!({"type": "outgoing", "name": name, "to": to}))
}

/// With an attribute set.
pub fn marked(mut member: Member, attribute: &str, value: impl Into<Value>) -> Member {
    member.1[attribute] = value.into();
    member
}

pub fn force(name: &str, members: Vec<Member>) -> Member {
    ("forces", holding(json!({"name": name}), members))
}

pub fn zipped(contents: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("any name.ros", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(contents).unwrap();
    zip.finish().unwrap().into_inner()
}

/// The lines after the `army` line, and the warnings. The text must give the roster's own numbers.
pub fn imported(game: &str, selections: Vec<Member>) -> (Vec<String>, String) {
    let desk = Desk::with("list", roster(game, selections).to_string());
    let ran = desk.run("import list -o list.odds");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let asked = "'4 @ BS3+ S4 D2 vs Test' --format csv";
    assert_eq!(
        desk.run(&format!("--load list.odds --strict {asked}")).answered(),
        desk.run(&format!("--load list {asked}")).answered()
    );
    (
        desk.read("list.odds")
            .lines()
            .skip(3)
            .filter(|line| !line.is_empty())
            .map(|line| line.trim().into())
            .collect(),
        ran.stderr,
    )
}

/// The lines of one model with T4 Sv3+ W2 and these `members`.
pub fn lone(game: &str, mut members: Vec<Member>) -> Vec<String> {
    members.push(stats("A", "4|3+|2"));
    imported(game, vec![model(1, "A", members)]).0.split_off(1)
}
