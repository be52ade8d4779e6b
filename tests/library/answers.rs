//! Answers as data: listing, asking, following and cancelling.

#[path = "../../examples/roster.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod example;

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oddsmith::answer::{Attack, CellId, Extra, Extras, Monitor, Outcome, vocabulary};
use oddsmith::wh40k::Effect;
use oddsmith::{Advice, ErrorKind, Format, Options, Style, System, Workbook};
use serde_json::json;

use crate::ratio;

const ARMIES: &str = "army Home
unit Squad (90 pts)
  2x T4 Sv3+ W1
  1 @ BS3+ S4
  1 @ WS4+ S4
unit Chief leads Squad
  T4 Sv3+ W3
army \"Far, and away\"
unit Squad
  T4 Sv7+ W1
unit Cart
  T8 Sv7+ W2
Home vs \"Far, and away\"
2d6 >= 9";

const FORMATS: [Format; 5] = [Format::Text, Format::Html, Format::Markdown, Format::Json, Format::Csv];

fn open_with(text: &str, options: &Options) -> oddsmith::Result<Workbook> {
    Workbook::open(&["a.odds"], options, &BTreeMap::from([("a.odds", text)]))
}

fn open(text: &str) -> Workbook {
    open_with(text, &Options::default()).unwrap()
}

fn cells(workbook: &Workbook) -> Vec<CellId> {
    workbook.questions().iter().flat_map(|question| &question.cells).map(|cell| cell.id).collect()
}

fn attack(workbook: &Workbook, cell: usize, extras: Extras) -> Attack {
    match workbook.answer(cells(workbook)[cell], extras).unwrap().outcome {
        Outcome::Attack(attack) => *attack,
        other => panic!("{other:?}"),
    }
}

#[test]
fn units_are_listed_as_a_question_can_name_them() {
    let workbook = open(ARMIES);
    let sizes: Vec<_> = workbook.armies().into_iter().map(|army| (army.name, army.units.len())).collect();
    assert_eq!(sizes, [("Home".into(), 2), ("Far, and away".into(), 2)]);
    let units = workbook.units();
    assert_eq!(
        (units[0].points, units[1].leads.as_deref(), units[1].place.line),
        (Some(90), Some("Squad"), 6)
    );
    let wounds = |written: &str| {
        attack(&open(&format!("{ARMIES}\n1 @ BS3+ S4 vs {written}")), 5, Extras::default())
            .target_wounds
            .unwrap()
    };
    assert_eq!(Vec::from_iter(units.iter().map(|unit| wounds(&unit.written))), [2, 3, 1, 2]);
}

#[test]
fn each_cell_of_a_grid_has_its_own_answer() {
    let workbook = open(ARMIES);
    let questions = workbook.questions();
    assert_eq!(
        (questions[0].place.line, questions[0].cells.len(), questions[1].cells[0].position),
        (13, 4, None)
    );
    let last = &questions[0].cells[3];
    assert_eq!((&*last.attacker, &*last.target, &*last.phase), ("Squad and Chief", "Cart", "melee"));
    assert_eq!(json!(last.position), json!({"grid": 1, "row": 0, "column": 1}));
    // Hits on 3+ or 4+, and wounds on 4+ or 6+.
    let means = [0, 1, 2, 3].map(|cell| attack(&workbook, cell, Extras::default()).damage.mean());
    assert_eq!(means, [ratio(1, 3), ratio(1, 9), ratio(1, 4), ratio(1, 12)]);

    let sent_back: CellId = serde_json::from_value(json!(questions[1].cells[0].id)).unwrap();
    let answer = json!(workbook.answer(sent_back, Extras::default()).unwrap());
    assert_eq!((&answer["outcome"]["kind"], &answer["outcome"]["chance"]), (&json!("roll"), &json!("5/18")));
    assert!(open("d6").answer(last.id, Extras::default()).is_err());
}

#[test]
fn extras_come_only_when_asked_for() {
    let workbook = open("1 @ BS3+ S4 D2 vs T4 Sv7+ W1");
    let plain = attack(&workbook, 0, Extras::default());
    assert!(plain.stages.is_none() && plain.what_helps.is_none() && plain.sequence.is_none());
    assert_eq!(plain.activations, Extra::Absent);

    let all = json!({"stages": true, "breakdown": true, "working": true, "alternatives": true, "activations": true});
    let full = json!(attack(&workbook, 0, serde_json::from_value(all).unwrap()));
    assert_eq!(full["stages"]["hits"]["mean"], "2/3");
    assert_eq!(full["breakdown"]["weapons"][0]["mean_damage"], "1/3");
    assert_eq!(full["sequence"]["wasted"], json!({"status": "found", "value": "1/3"}));
    assert_eq!(full["activations"]["value"][1], "5/9");
    assert_eq!(
        full["what_helps"]["gains"][0],
        json!({"effect": "re-roll wounds", "damage": "1/6", "destroyed": "1/2"})
    );
}

#[test]
fn the_other_systems_answer_as_data_too() {
    let first = |text: &str| {
        let workbook = open(text);
        json!(workbook.answer(cells(&workbook)[0], Extras::default()).unwrap().outcome)
    };
    let fight = first("system rpg\nAcc50 Dmg10 vs HP10");
    assert_eq!((&fight["mean_rounds"], &fight["defeated_by_round"][1]), (&json!("2"), &json!("3/4")));
    let duel = include_str!("../../examples/duel.odds");
    assert_eq!(first(duel)["defender"]["hp"], crate::result(duel).unwrap()["defender"]["hp"]);
}

#[test]
fn a_diagnostic_is_data_with_every_place() {
    let text = "d6\r\nÉpée: 1 @ BS3+ S4 AP-1 AP-2 vs MEQ";
    let error = json!(open_with(text, &Options::default()).unwrap_err());
    assert_eq!((&error[0]["severity"], &error[0]["kind"]), (&json!("error"), &json!("invalid")));
    let places = error[0]["places"].as_array().unwrap();
    assert_eq!(places.len(), 2);
    for (place, (label, column)) in places.iter().zip([("again here", 24), ("first here", 19)]) {
        assert_eq!(
            (&place["label"], &place["line"], &place["column"]),
            (&json!(label), &json!(2), &json!(column))
        );
        let bytes: std::ops::Range<usize> = serde_json::from_value(place["bytes"].clone()).unwrap();
        assert!(text[bytes.clone()].starts_with("AP") && place["text"] == text[bytes]);
    }
}

#[test]
fn advice_is_a_value_and_names_no_flag() {
    let (plain, mut duel, mut details) = (Options::default(), Options::default(), Style::new(Format::Text));
    (duel.system, details.details) = (Some(System::Duel), true);
    let unset = Advice::UnsetSystem { asked: "duel".into(), written: "rpg".into() };
    for (text, options, advice) in [
        ("3000 @ BS3+ S4 vs MEQ", &plain, Advice::RaiseLimit),
        (&"d6\n".repeat(501), &plain, Advice::LeaveOutDetails),
        ("Qwzxyk vs MEQ", &plain, Advice::LoadFile),
        ("edition 10\nedition 11\nd6", &plain, Advice::ChooseEdition),
        ("Acc70% Dmg20 vs HP200", &plain, Advice::ChooseSystem { system: "rpg".into() }),
        ("system rpg\nd6", &duel, unset),
    ] {
        let error = open_with(text, options).and_then(|workbook| workbook.report(&details)).unwrap_err();
        assert_eq!(error.diagnostics()[0].advice(), Some(&advice), "{error}");
        assert!(!error.to_string().contains("`--"), "{error}");
    }
}

/// Messages are all over the library, so this reads its source.
#[test]
fn no_message_names_a_flag() {
    let flag = regex_lite::Regex::new(r#"[`" ]--[a-z]|`-o\b"#).unwrap();
    let mut paths = vec![std::path::PathBuf::from("src")];
    while let Some(path) = paths.pop() {
        if path.is_file() {
            for line in std::fs::read_to_string(&path).unwrap().lines() {
                assert!(
                    line.trim_start().starts_with("//") || !flag.is_match(line),
                    "{}: {line}",
                    path.display()
                );
            }
        } else if !path.ends_with("cli") {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        }
    }
}

#[test]
fn every_completion_is_an_effect() {
    let terms = vocabulary();
    assert!(terms.iter().any(|term| term.text == "cover" && term.group == "situation"));
    for term in terms {
        let effect: Effect = term.text.parse().unwrap();
        term.also.iter().for_each(|other| assert_eq!(other.parse::<Effect>().unwrap(), effect));
    }
}

#[test]
fn progress_counts_every_answer() {
    let (workbook, seen) = (open(ARMIES), Mutex::new(Vec::new()));
    let progress = |done: usize, all: usize| seen.lock().unwrap().push((done, all));
    let ids = cells(&workbook);
    assert_eq!(workbook.answer_each(&ids, Extras::default(), &progress, |id, _| id).unwrap(), ids);
    workbook.report_with_progress(&Style::new(Format::Json), &progress).unwrap();
    for run in seen.into_inner().unwrap().chunks_mut(5) {
        run.sort_unstable();
        assert_eq!(run, [1, 2, 3, 4, 5].map(|done| (done, 5)));
    }
}

/// Cancels when it has been asked this many times.
struct Patience(usize, AtomicUsize);

impl Monitor for Patience {
    fn is_cancelled(&self) -> bool {
        self.1.fetch_add(1, Relaxed) >= self.0
    }
}

#[test]
fn cancelling_at_any_moment_gives_no_partial_report() {
    let workbook = open(&format!("{ARMIES}\n2 @ BS3+ S4 vs MEQ"));
    for style in FORMATS.map(Style::new) {
        let whole = Patience(usize::MAX, 0.into());
        assert!(workbook.write_report(&style, &mut Vec::new(), &whole).is_ok());
        for looks in 0..whole.1.into_inner() {
            let stopped = workbook.write_report(&style, &mut Vec::new(), &Patience(looks, 0.into()));
            assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
        }
    }
}

#[test]
fn report_still_fails_where_write_report_goes_on() {
    let workbook = open("1 @ BS3+ S4 vs MEQ\n3000 @ BS3+ S4 vs MEQ");
    for style in FORMATS.map(Style::new) {
        assert_eq!(workbook.report(&style).unwrap_err().kind(), ErrorKind::Limit);
        let failure = workbook.write_report(&style, &mut Vec::new(), &()).unwrap().failure.unwrap();
        assert_eq!(failure.diagnostics()[0].line(), Some(2));
    }
}

#[test]
fn answers_that_crowd_each_other_are_all_given() {
    let (text, mut tight) = ("1500d6 > 5000\n".repeat(6), Options::default());
    let report = |options: &Options| open_with(&text, options)?.report(&Style::new(Format::Json));
    // With the least memory that one of them fits in, no two do.
    let fitted = (1..100).find_map(|megabytes| {
        tight.limits.memory_megabytes = megabytes;
        open_with("1500d6 > 5000", &tight).and_then(|one| one.report(&Style::new(Format::Json))).ok()
    });
    assert!(fitted.is_some() && tight.limits.memory_megabytes > 2);
    assert_eq!(report(&tight).unwrap().text, report(&Options::default()).unwrap().text);
    assert!(open_with(&text, &tight).unwrap().report(&Style::new(Format::Text)).is_ok());
}

/// Each thread would keep what it freed, and together they would pass the limit.
#[test]
fn large_answers_are_all_worked_out_on_the_callers_thread() {
    let mut options = Options::default();
    options.limits.memory_megabytes = 15;
    let workbook = open_with(&"1500d6 > 5000\n".repeat(4), &options).unwrap();
    let cells: Vec<_> = workbook.questions().iter().map(|question| question.cells[0].id).collect();
    let thread = || std::thread::current().id();
    let seen = workbook.answer_each(&cells, Extras::default(), &(), |_, answer| (answer.is_ok(), thread()));
    assert_eq!(seen.unwrap(), [(true, thread()); 4]);
}

/// Notes how many answers were done when the first bytes came.
struct Witness<'a> {
    done: &'a AtomicUsize,
    done_at_first: Option<usize>,
    text: Vec<u8>,
}

impl Write for Witness<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.done_at_first.get_or_insert(self.done.load(Relaxed));
        self.text.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn many_answers_are_written_in_order_as_they_come() {
    // One in the middle is too long to be held in memory.
    let question =
        |n| if n == 2_000 { format!("d20000{}\n", "+1000000".repeat(120)) } else { format!("{n}\n") };
    let (workbook, done) = (open(&String::from_iter((0..6_000).map(question))), AtomicUsize::new(0));
    let mut out = Witness { done: &done, done_at_first: None, text: Vec::new() };
    let count = |_: usize, _: usize| _ = done.fetch_add(1, Relaxed);
    assert!(workbook.write_report(&Style::new(Format::Csv), &mut out, &count).unwrap().failure.is_none());
    assert!(out.done_at_first.unwrap() < 6_000 && out.text.len() > 16 << 20);
    let text = String::from_utf8(out.text).unwrap();
    let outcomes = text.lines().skip(1).map(|row| row.rsplit(',').nth(2).unwrap().parse::<i64>().unwrap());
    assert!(outcomes.eq((0..2_000).chain(120_000_001..=120_020_000).chain(2_001..6_000)));
}

#[test]
fn the_example_reads_a_roster() {
    insta::assert_snapshot!(example::describe("tests/fixtures/watch.json".as_ref()).unwrap(), @r"
    Night Watch has 2 units.
    Sentries and Reeve vs GEQ: the chance to slay a model is 363282920/387420489.
    In `Night Watch/Sentries vs Terminaters`, bytes 24..35 (column 25): there is no unit or army called `Terminaters`.
    ");
}

#[test]
fn all_that_a_grid_shows_can_be_asked_for() {
    let workbook = open(
        "unit Duellist (40 pts)\nT4 Sv7+ W9\n1 @ WS4+ S4\noption Rage [as played]: [+1 to hit]\n\
         unit Brute (30 pts)\nT4 Sv7+ W1\n2 @ WS4+ S4\nDuellist in melee vs Brute",
    );
    let plain = attack(&workbook, 0, Extras::default());
    assert_eq!(
        (&plain.as_played, &plain.reply, &plain.until_even),
        (&Extra::Absent, &Extra::Absent, &Extra::Absent)
    );
    assert_eq!((plain.attacker_points, plain.target_points_per_wound), (Some(40), Some(ratio(30, 1))));

    let extras = json!({"as_played": true, "reply": true, "until_even": true});
    let full = json!(attack(&workbook, 0, serde_json::from_value(extras).unwrap()));
    assert_eq!(full["as_played"]["value"], "1/3");
    // The Brute lives three times in four, and then each of its two attacks wounds one time in four.
    assert_eq!(full["reply"]["value"], json!({"mean_damage": "3/8", "comes_first": false}));
    assert_eq!(full["until_even"]["value"], json!(["1/4", "7/16", "37/64"]));
}

#[test]
fn the_threats_to_an_army_are_cells_too() {
    let workbook = open(&ARMIES.replace("T8 Sv7+ W2", "T8 Sv7+ W2\n1 @ S9 [Torrent]"));
    let threat = &workbook.questions()[0].reverse[0];
    assert_eq!((&*threat.attacker, &*threat.target), ("Cart", "Squad and Chief"));
    let outcome = workbook.answer(threat.id, Extras::default()).unwrap().outcome;
    assert_eq!((outcome.mean_damage(), outcome.slain().unwrap().mean()), (ratio(5, 18), ratio(5, 18)));
}

#[test]
fn the_grids_alone_have_the_figures_of_the_whole_view() {
    let files = std::collections::BTreeMap::from([
        ("a.odds", include_str!("../../examples/wardens.odds")),
        ("b.odds", include_str!("../../examples/tide.odds")),
    ]);
    let mut options = oddsmith::Options::default();
    options.load = vec!["a.odds".into(), "b.odds".into()];
    let workbook = oddsmith::Workbook::ask("Slag team vs Rust Tide", &options, &files).unwrap();
    let figures = |(view, _): (oddsmith::View, _)| {
        let view = serde_json::to_value(view).unwrap();
        let cells = view["sections"][0]["grids"][0]["rows"][0]["cells"].as_array().unwrap().iter();
        Vec::from_iter(cells.map(|cell| [cell["figure"].clone(), cell["place_in_row"].clone()]))
    };
    let whole = figures(workbook.view(&()).unwrap());
    assert!(whole.len() > 5);
    assert_eq!(figures(workbook.view_of_grids(&()).unwrap()), whole);
}

#[test]
fn a_memo_follows_a_file_that_changes_and_repeats_its_warnings() {
    let mut options = oddsmith::Options::default();
    (options.load, options.memo) = (vec!["a.odds".into()], Some(oddsmith::Memo::default()));
    for (attacks, mean) in [(6, "3"), (6, "3"), (2, "1"), (6, "3")] {
        let files = std::collections::BTreeMap::from([(
            "a.odds",
            format!("unit Gun\n{attacks} @ S4 [Torrent, Odd]"),
        )]);
        let workbook = oddsmith::Workbook::ask("Gun vs T4 Sv7+", &options, &files).unwrap();
        let answer = workbook.answer(workbook.questions()[0].cells[0].id, Default::default()).unwrap();
        assert_eq!(answer.outcome.mean_damage().to_string(), mean);
        assert_eq!(workbook.warnings()[0].line(), Some(2));
    }
}
