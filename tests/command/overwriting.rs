//! `-o` replaces our own output, and nothing that a user has written or added.

use crate::{Desk, SKIRMISH, assert_has};

const KEPT: &str = "does not look like a report";

#[track_caller]
fn assert_kept(desk: &Desk, name: &str, text: &str, command: &str) {
    desk.write(name, text);
    desk.run(&format!("{command} -o {name}")).refused(KEPT);
    assert_eq!(desk.read(name), text);
}

#[test]
fn any_earlier_report_is_replaced_unasked() {
    let desk = Desk::with("armies.odds", SKIRMISH);
    desk.write("dice.odds", "d6\nd8 >= 2\nd2!");
    desk.write("duel.odds", include_str!("../../examples/duel.odds"));
    let decisions = "plan Squad, Walker vs Mob, Buggy\ncheapest 2x Walker vs Buggy at 10%\n\
        how many Walker vs Buggy at 50%\nSquad vs Mob in melee with strike back\n1 @ BS3+ S{4, 5} vs Mob";
    desk.write("decisions.odds", format!("include armies.odds\n{decisions}"));
    desk.write("refused.odds", "d6\n9000d9000");
    desk.write("too many.odds", "1 @ BS3+ S4 vs MEQ\n90000 @ BS3+ S4 vs MEQ");
    let questions = [
        "-d6",
        "--system rpg Str60 Acc70% Dmg20-40 vs Def20 Eva10% HP200",
        "report armies.odds",
        "report dice.odds",
        "report duel.odds",
        "report decisions.odds",
        "report refused.odds",
        "report 'too many.odds'",
        "abilities armies.odds",
        "d4",
    ];
    for format in ["txt", "md", "html", "json", "csv", "csv --bom --at-least 2,3"] {
        for question in questions {
            let ran = desk.run(&format!("{question} -o out.{format}"));
            assert!(!ran.stderr.contains(KEPT), "before `{question}`, in {format}");
        }
        assert_has(&desk.read(&format!("out.{}", format.split(' ').next().unwrap())), "D4");
    }
}

#[test]
fn a_report_is_known_anywhere_and_with_any_line_ends() {
    for name in ["out.txt", "out.md", "out.html", "out.json", "out.csv"] {
        let first = Desk::new();
        first.run(&format!("2 @ BS3+ S4 vs MEQ -o {name}")).answered();
        let report = first.read(name);
        for saved in [report.replace('\n', "\r\n"), format!("\u{feff}{report}\n"), report.trim_end().into()] {
            let desk = Desk::with(name, saved);
            desk.run(&format!("d4 -o {name}")).answered();
            assert_has(&desk.read(name), "D4");
        }
    }
}

#[test]
fn a_report_that_was_added_to_is_kept() {
    for question in ["2d6", "2 @ BS3+ S4 vs MEQ"] {
        for name in ["out.txt", "out.md", "out.html", "out.json", "out.csv"] {
            let desk = Desk::new();
            desk.run(&format!("{question} -o {name}")).answered();
            let report = desk.read(name);
            let commas = ",".repeat(report.lines().next().unwrap().matches(',').count());
            let edits = [
                format!("My plan\n{report}"),
                format!("{report}My plan\n"),
                format!("{report}My plan{commas}\n"),
                report.replacen('\n', "\nMy plan\n", 1),
                report.replace('\n', ",mine\n"),
                format!("Notes\n\n```\n{report}```\n"),
            ];
            for edited in edits {
                assert_kept(&desk, name, &edited, "d6");
            }
        }
    }
}

#[test]
fn a_key_or_a_figure_of_the_users_is_kept() {
    let edits = [
        ("out.json", r#""results""#, r#""mine":1,"results""#),
        ("out.json", r#""question""#, r#""mine":1,"question""#),
        ("out.csv", "D2,2,", "Mine,2,0.4,0.4\nD2,2,"),
        ("out.txt", "1.50", "1.60"),
        ("out.md", "1.50", "1.60"),
        ("out.html", "1.50", "1.60"),
    ];
    for (name, old, new) in edits {
        let desk = Desk::new();
        desk.run(&format!("d2 -o {name}")).answered();
        assert_kept(&desk, name, &desk.read(name).replace(old, new), "d6");
    }
}

#[test]
fn notes_with_a_line_like_a_report_are_kept() {
    let notes = [
        "My games\nMean  3.5 points a turn\n",
        "Warhammer 40,000, 11th edition\nRound  Score\n1  85\n",
        "How the abilities were read\nBadly, I think.\n",
        "# Mine\n\nWorked out as exact fractions by oddsmith, and rounded only to print.\n",
        "Mine\n[oddsmith 00000000]\n",
        "attacker,target,phase,mean_damage,my opinion\nA,B,melee,1.000000,good\n",
        r#"{"format": 1, "system": "mine", "results": [{"round": 1}]}"#,
        r#"{"format": 1, "units": ["mine"]}"#,
    ];
    for text in notes {
        assert_kept(&Desk::new(), "notes.txt", text, "d6");
    }
}

#[test]
fn an_edited_chart_is_kept() {
    let desk = Desk::new();
    desk.run("d6 -o a.md").answered();
    let (report, edited) = (desk.read("a.md"), desk.read("a-chart-2.svg").replace("#FFFFFF", "#FF0000"));
    desk.write("a-chart-2.svg", &edited);
    desk.run("d8 -o a.md").refused("`a-chart-2.svg` does not look like a report");
    assert_eq!([desk.read("a.md"), desk.read("a-chart-2.svg")], [report, edited]);
}

#[test]
fn a_template_replaces_its_own_output_and_no_other_work() {
    for extension in ["md", "html", "txt", "tex"] {
        let (desk, card, out) = (Desk::new(), format!("card.{extension}"), format!("out.{extension}"));
        let command = format!("d8 --template {card}");
        for template in ["{{ title }}", "Odds for\n{{ title }}: {{ details[0].facts[0].value }}\n"] {
            desk.write(&card, template);
            desk.run(&format!("d6 --template {card} -o {out}")).answered();
            desk.write(&out, desk.read(&out).replace('\n', "\r\n"));
            desk.run(&format!("{command} -o {out}")).answered();
            assert_has(&desk.read(&out), "D8");
        }
        let added_to = desk.read(&out) + "Mine";
        for work in [&added_to, "I win 50% of my games.\nSo far.\n", "One line", "Odds for\nme: 3.50\n"] {
            assert_kept(&desk, &out, work, &command);
        }
    }
}

#[test]
fn text_from_a_template_is_written_as_it_says() {
    let desk = Desk::with("card.tsv", "{{ title }}\t{{ details[0].facts[1].value }}");
    desk.run("d5 --template card.tsv -o out.tsv").answered();
    assert_eq!(desk.read("out.tsv"), "D5\t3");
}

#[test]
fn a_changed_value_in_json_or_csv_is_kept_in_a_copy() {
    for (name, copy, ours, theirs) in [
        ("out.json", "out.edited-1.json", "3/2", "7/2"),
        ("out.csv", "out.edited-1.csv", "0.500000", "0.400000"),
    ] {
        let desk = Desk::new();
        for _ in 0..2 {
            desk.run(&format!("d2 -o {name}")).answered();
        }
        assert!(!desk.path(copy).exists());
        let edited = desk.read(name).replace(ours, theirs);
        desk.write(name, &edited);
        assert_has(&desk.run(&format!("d4 -o {name}")).stderr, copy);
        assert_eq!(desk.read(copy), edited);
        assert_has(&desk.read(name), "D4");
    }
}
