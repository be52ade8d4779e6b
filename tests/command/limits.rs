//! Each limit, just inside and outside.

use crate::Desk;

#[test]
fn just_inside_is_answered_and_outside_is_refused() {
    let nested = |depth: usize| format!("'{}1{}'", "(".repeat(depth), ")".repeat(depth));
    let pairs = [
        (nested(64), nested(65), "65 levels of nesting, and the limit is 64"),
        ("10000d1".into(), "10001d1".into(), "10,001 dice, and the limit is 10,000"),
        ("d1000000".into(), "d1000001".into(), "1,000,001 outcomes, and the limit is 1,000,000"),
        (
            "2000 @ BS3+ S4 vs MEQ".into(),
            "2001 @ BS3+ S4 vs MEQ".into(),
            "2,001 attacks, and the limit is 2,000",
        ),
        (
            "1 @ BS3+ S4 vs 500x T4 Sv3+ W1".into(),
            "1 @ BS3+ S4 vs 501x T4 Sv3+ W1".into(),
            "501 models, and the limit is 500",
        ),
        (
            "--system rpg Acc90 Dmg5000 vs HP1000000".into(),
            "--system rpg Acc90 Dmg5000 vs HP1000001".into(),
            "1,000,001 HP",
        ),
    ];
    for (inside, outside, words) in pairs {
        Desk::new().run(&inside).answered();
        Desk::new().run(&outside).refused(words);
    }
}

#[test]
fn too_much_work_is_refused_before_it_starts() {
    for question in [
        "5000d100kh2500",
        "10000d100",
        "'2000 @ BS3+ S4 D=100D6 [Sustained Hits 20] vs T4 Sv3+ FNP5+'",
        "10000d20 --format json",
    ] {
        Desk::new().run(question).refused("over the limit");
    }
}

#[test]
fn a_flag_changes_a_limit() {
    Desk::new().run("2001 @ BS3+ S4 vs MEQ --limit attacks=3000").answered();
    assert_eq!(Desk::new().results("d2! --limit explosions=1")[0]["total"]["mean"], "9/4");
}

#[test]
fn files_and_includes_have_limits() {
    Desk::with("a.odds", "\n".repeat((1 << 20) + 1))
        .run("report a.odds --limit file-mb=1")
        .refused("2 MB in `a.odds`, and the limit is 1");
    let desk = Desk::with("70.odds", "d6");
    (0..70).for_each(|number| desk.write(&format!("{number}.odds"), format!("include {}.odds", number + 1)));
    desk.run("report 6.odds").answered();
    desk.run("report 0.odds").refused("the limit is 64");
}

#[test]
fn details_stop_at_500() {
    let units: String = (0..23).map(|number| format!("unit U{number}\nT4 Sv3+ W1\n1 @ BS3+ S4\n")).collect();
    Desk::with("a.odds", format!("army A\n{units}A vs A"))
        .run("report a.odds --details")
        .refused("529 matchups in detail, and the limit is 500");
}

#[test]
fn a_file_of_tiny_parts_is_refused_before_it_fills_memory() {
    let files = [
        ("x\n".repeat(1_000_001), "lines in a file"),
        ("1+".repeat(40_000) + "1", "bytes in a line"),
        (format!("{{\"roster\":[{}0]}}", "0,".repeat(4_000_000)), "parts in a roster"),
        ("Mist Cart (90 points)\n  • 1x Fog rifle\n".repeat(200_000), "lines in a text list"),
    ];
    for (contents, words) in files {
        Desk::with("a", contents).run("report a").refused(words);
    }
    let data_set = format!("{{\"leader_attachments\":[{}0]}}", "0,".repeat(2_500_000));
    Desk::with("a", data_set).run("datasheets add a").refused("parts in a data set");
}

#[test]
fn a_template_cannot_print_without_end() {
    let template = format!("{{% for line in range(9999) %}}{}{{% endfor %}}", "x".repeat(60_000));
    Desk::with("t.html", template).run("d6 --template t.html").refused("prints more than 500 MB");
}
