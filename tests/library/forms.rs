//! Questions as forms, and the cells of a view as questions.

use std::collections::BTreeMap;

use oddsmith::answer::Extras;
use oddsmith::form::Form;
use oddsmith::{Options, Workbook};
use serde_json::{Value, json};

/// Both armies have a Squad.
const ARMIES: &str = "army Blue
option Aim: [+1 to hit]
unit Squad (90 pts)
  3x T4 Sv3+ W2
  3x 2 @ BS3+ S4
  3x 1 @ WS3+ S4
unit \"Smith and Son\" (50 pts) leads Squad
  T4 Sv3+ W3
  2 @ WS2+ S5
unit Gun (60 pts)
  T6 Sv4+ W4
  2 @ BS3+ S9 AP-2 D=D3
  option Hide: [Stealth]
army Red
unit Squad (40 pts)
  4x T3 Sv5+ W1
  4x 1 @ WS4+ S3
";

fn ask(line: &str) -> oddsmith::Result<Workbook> {
    let mut options = Options::default();
    options.load.push("a.odds".into());
    Workbook::ask(line, &options, &BTreeMap::from([("a.odds", ARMIES)]))
}

fn outcome(workbook: &Workbook) -> Option<Value> {
    let answer = workbook.answer(workbook.questions()[0].cells[0].id, Extras::default());
    answer.ok().map(|answer| json!(answer.outcome))
}

/// It says whether the line has a form.
fn check_round_trip(line: &str) -> bool {
    let Ok(asked) = ask(line) else { return false };
    let Some(form) = asked.questions().remove(0).form else { return false };
    let again = ask(&form.to_string()).unwrap_or_else(|error| panic!("{line}\n{error}"));
    assert_eq!(again.questions()[0].form.as_ref(), Some(&form), "{line}");
    assert_eq!(outcome(&again), outcome(&asked), "{line}");
    true
}

#[test]
fn a_form_asks_what_its_line_did() {
    let mut checked = 0;
    for set in ["attacks", "spellings", "vocabulary", "words"] {
        for case in std::fs::read_to_string(format!("tests/cases/{set}.jsonl")).unwrap().lines() {
            let arguments = serde_json::from_str::<Value>(case).unwrap()["args"].take();
            checked += usize::from(check_round_trip(
                arguments.as_array().unwrap().last().unwrap().as_str().unwrap(),
            ));
        }
    }
    assert!(checked > 200, "{checked}");
    for line in [
        "Blue/Squad (2 models) [Aim] and \"Smith and Son\" in melee vs Red/Squad (1 wound left) with charged",
        "2x Gun then Blue/Squad vs Gun with Hide, cover without Aim",
        "plan Blue vs Red/Squad, Gun for kills",
        "plan Blue/Squad, \"Smith and Son\" vs Red in melee with charged",
        "cheapest 2x Gun, Blue/Squad vs Red/Squad at 12.5% with Aim",
        "how many Gun vs MEQ at 50%",
    ] {
        assert!(check_round_trip(line), "{line}");
    }
    assert!(!check_round_trip("plan Gun vs MEQ, GEQ except Gun vs MEQ"));
}

#[test]
fn several_values_in_a_field_are_a_sweep_and_damage_is_as_typed() {
    let line = |damage: &str| {
        let weapon =
            json!({"kind": "weapon", "attacks": "2", "skill": "3", "strength": "4", "damage": damage});
        let model = json!({"kind": "model", "toughness": "3..5", "save": "3"});
        let form = json!({"attackers": [{"parts": [weapon]}], "targets": [{"parts": [model]}]});
        serde_json::from_value::<Form>(form).unwrap().to_string()
    };
    for (typed, stat) in [("2", "D2"), ("3", "D=3"), ("D3", "D=D3"), ("1, 2", "D={1, 2}")] {
        assert_eq!(line(typed), format!("2 @ BS3+ S4 {stat} vs T{{3..5}} Sv3+"));
    }
    assert_eq!(ask(&line("1, 2")).unwrap().questions()[0].cells.len(), 6);
}

#[test]
fn a_cell_has_a_question_with_only_the_switches_that_are_for_it() {
    let view = json!(ask("Red vs Blue with Hide").unwrap().view(&()).unwrap().0);
    let cells = &view["sections"][0]["grids"][0]["rows"][0]["cells"];
    assert_eq!(cells[0]["question"], "Red/Squad in melee vs Blue/Squad and \"Smith and Son\"");
    assert_eq!(cells[1]["question"], "Red/Squad in melee vs Gun with Hide");
    assert_eq!(view["switches_off"], json!(["Aim"]));
}

#[test]
fn a_unit_lists_its_wounds_at_each_size() {
    let units = ask("d6").unwrap().units();
    assert_eq!((&*units[0].short, &*units[2].short), ("Blue/Squad", "Gun"));
    assert_eq!(units[0].profile.as_ref().unwrap().strengths, [2, 4, 6]);
}

#[test]
fn an_army_lists_its_switches() {
    let armies = ask("d6").unwrap().armies();
    assert!(armies[0].switches.iter().map(|switch| &switch.written).eq(["Aim", "Hide"]));
    assert_eq!((&*armies[0].switches[1].lines[0], armies[1].switches.len()), ("option Hide: [Stealth]", 0));
}

#[test]
fn an_abilitys_fields_print_as_its_line() {
    let line = "option Aim [as played, one of Orders]: led unit [+1 to hit: ranged] or [Lance, Stealth]";
    let file = format!("unit Gun\nT4 Sv3+ W1\n{line}\nd6");
    let workbook = Workbook::open(&["a"], &Options::default(), &BTreeMap::from([("a", &*file)])).unwrap();
    let fields = workbook.units().remove(0).profile.unwrap().rules.remove(0);
    assert_eq!(fields.choices, [vec!["+1 to hit: ranged"], vec!["Lance", "Stealth"]]);
    assert_eq!(fields.to_string(), line);
}

#[test]
fn strengths_count_the_wounds_that_abilities_leaders_and_switches_give() {
    let file = "unit Pair\n2x T4 Sv3+ W2\nability Pad: [+1 wounds]\noption Brace: [+2 wounds]\n\
        unit Medic leads Pair\nT4 Sv3+ W1\nability Aid: led unit [+1 wounds]\n\
        1 @ BS3+ S4 vs Pair and Medic with Brace";
    let workbook = Workbook::open(&["a"], &Options::default(), &BTreeMap::from([("a", file)])).unwrap();
    assert_eq!(workbook.units().remove(0).profile.unwrap().strengths, [3, 6]);
    assert_eq!(workbook.strengths()["Pair"], [6, 12]);
}

#[test]
fn a_sweep_fills_a_form_that_asks_the_same() {
    let ask = |line: &str| {
        let files = std::collections::BTreeMap::<&str, &str>::new();
        oddsmith::Workbook::ask(line, &oddsmith::Options::default(), &files).unwrap().questions().remove(0)
    };
    let titles = |line: &str| Vec::from_iter(ask(line).cells.into_iter().map(|cell| cell.title));
    for line in
        ["10 @ BS3+ S{4..6} AP-1 D2 vs {GEQ, MEQ}", "{2, D6} @ BS{3, 4}+ S4 [{Lance, Torrent}] vs T4 Sv3+"]
    {
        assert_eq!(titles(&ask(line).form.unwrap().to_string()), titles(line));
    }
    assert_eq!(ask("{2 @ BS3+ S4, 1 @ BS3+ S9} vs MEQ").form, None);
}
