//! A cell or question that is refused says so in its place, and the rest is made.

use serde_json::Value;

use crate::{Desk, assert_has};

/// The Swarm has too many models to be a target, and the Battery too many attacks.
const ARMIES: &str = "army Home
unit Battery
  3000 @ BS3+ S4
unit Squad
  Rifle: 6 @ BS3+ S4
army Away
unit Swarm
  501x T4 Sv7+ W1
unit Cart
  T4 Sv7+ W9
Home vs Away
2001 @ BS3+ S4 vs MEQ
1 @ BS3+ S4 vs MEQ";

const FORMATS: [&str; 5] = ["text", "html", "md", "json", "csv"];

fn partly(file: &str, format: &str) -> String {
    let ran = Desk::with("a.odds", file).run(&format!("report a.odds --format {format}"));
    assert_eq!(ran.code, Some(1), "{}", ran.stderr);
    assert_has(&ran.stderr, "--> a.odds:");
    ran.stdout
}

#[test]
fn a_sheet_has_each_reason_and_every_other_answer() {
    for format in ["text", "html", "md"] {
        let sheet = partly(ARMIES, format);
        for words in [
            "Battery vs Cart: over the limit: 3,000 attacks",
            "Squad vs Swarm: over the limit: 501 models",
            "No answer: over the limit: 2,001 attacks",
            "T4 Sv7+ W9",
            "Mean damage",
        ] {
            assert_has(&sheet, words);
        }
    }
    let text = partly(ARMIES, "text");
    let row = |name| text.lines().find(|line| line.starts_with(name) && line.contains("No answer")).unwrap();
    assert!(row("Battery").split_whitespace().eq("Battery No answer No answer".split(' ')));
    assert!(row("Squad").split_whitespace().eq("Squad No answer 2.0".split(' ')), "{text}");
}

#[test]
fn json_and_csv_keep_a_place_for_each() {
    let report: Value = serde_json::from_str(&partly(ARMIES, "json")).unwrap();
    let results = report["results"].as_array().unwrap();
    let refused = [true, true, true, false, true, false];
    assert!(results.iter().map(|result| result["error"]["kind"] == "limit").eq(refused));
    assert!(results.iter().map(|result| result["damage"].is_null()).eq(refused));
    assert_eq!((&results[2]["target"], &results[3]["damage"]["mean"]), (&"Swarm".into(), &"2".into()));

    let text = partly(ARMIES, "csv");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert!(rows.iter().map(|row| row[3].is_empty() && row[7].starts_with("No answer: over")).eq(refused));
}

#[test]
fn dice_and_the_other_systems_go_on_too() {
    let duel = format!(
        "{}\nunit Giant\nHP2000000 Str1 Mag1 Dex1 Spd1 Lck1 Def1 Res1 Cha1\nGiant vs Giant",
        include_str!("../../examples/duel.odds")
    );
    for (file, reason) in [
        ("6/(d2-1)\nd2", "zero"),
        ("system rpg\nDmg10 vs HP10\nAcc50 Dmg10 vs HP10", "Acc is missing"),
        (&duel, "2,000,000 HP"),
    ] {
        FORMATS.iter().for_each(|format| assert_has(&partly(file, format), reason));
        assert!(csv::Reader::from_reader(partly(file, "csv").as_bytes()).records().all(|row| row.is_ok()));
    }
}

#[test]
fn the_file_is_written_unless_nothing_was_answered() {
    let desk = Desk::with("a.odds", ARMIES);
    desk.write("none.odds", "2001 @ BS3+ S4 vs MEQ\n2002 @ BS3+ S4 vs MEQ");
    for format in FORMATS {
        desk.run(&format!("report a.odds -o out.{format}")).refused("raise the limit with `--limit`");
        let partial = desk.read(&format!("out.{format}"));
        assert_has(&partial, "Cart");
        desk.run(&format!("report none.odds -o out.{format}")).refused("2,002 attacks");
        assert_eq!(desk.read(&format!("out.{format}")), partial);
        assert_eq!(desk.run(&format!("report none.odds --format {format}")).stdout, "");
    }
}

#[test]
fn embed_names_each_refusal_and_leaves_the_document() {
    let markers = [
        "<!-- odds: d6 -->old<!-- /odds -->",
        "<!-- odds: Home vs Away | table -->\n<!-- /odds -->",
        "<!-- odds: Battery vs MEQ -->old<!-- /odds -->",
    ];
    let document = markers.join("\n\n");
    let desk = Desk::with("list.md", &document);
    desk.write("a.odds", ARMIES);
    let errors = desk.run("embed list.md --load a.odds").refused("over the limit");
    for place in ["list.md:3", "list.md:6"] {
        assert_has(&errors, place);
    }
    assert_eq!(desk.read("list.md"), document);
}
