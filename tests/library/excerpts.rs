//! The units that a question needs, as a file of their own.

use std::collections::BTreeMap;

use oddsmith::{Format, Options, Style, Workbook};

const ARMY: &str = "edition 10
option Smoke: [Stealth]
army Blue [re-roll wound 1s]
  ability Drill: [+1 to hit]
unit Squad
  3x T4 Sv3+ W2 [Infantry]
  3x Rifle: 2 @ BS4+ S4
unit Chief leads Squad
  T4 Sv3+ W3
  Pistol: 1 @ BS3+ S4
  ability Inspire: led unit [Lethal Hits]
unit Banner
  T4 Sv3+ W3
  ability Rally: army Infantry [+1 to wound]
amend Squad
  3x Rifle: 3 @ BS4+ S5
  3 wounds left
";

fn ask(line: &str, file: &str) -> Workbook {
    let mut options = Options::default();
    options.load.push("a.odds".into());
    Workbook::ask(line, &options, &BTreeMap::from([("a.odds", file)])).unwrap()
}

#[test]
fn an_excerpt_answers_the_same_without_the_other_units() {
    for line in ["Squad and Chief vs MEQ with Smoke", "Chief vs MEQ", "Blue vs standard targets"] {
        let whole = ask(line, ARMY);
        let excerpt = whole.excerpt().unwrap();
        let csv = |workbook: &Workbook| workbook.report(&Style::new(Format::Csv)).unwrap().text;
        assert_eq!(csv(&ask(line, &excerpt)), csv(&whole), "{excerpt}");
        assert!(!excerpt.contains("Banner") && !excerpt.contains("MEQ"), "{excerpt}");
    }
}

#[test]
fn a_copy_of_an_army_attacks_and_defends_as_it_does() {
    let copy = ask("d6", ARMY).copy_of_army("Blue", "Green").unwrap();
    let both = ARMY.replace("amend Squad", "amend Blue/Squad") + &copy;
    let damages = |line| {
        let report = ask(line, &both).report(&Style::new(Format::Json)).unwrap().text;
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        Vec::from_iter(report["results"].as_array().unwrap().iter().map(|result| result["damage"].clone()))
    };
    assert_eq!(damages("Green vs Blue"), damages("Blue vs Green"));
    assert_eq!(damages("Green vs Blue").len(), 2);
}
