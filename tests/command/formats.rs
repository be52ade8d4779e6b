//! Each kind of report.

use crate::{Desk, SKIRMISH, assert_has, rendered};

fn skirmish() -> Desk {
    Desk::with("a.odds", format!("{SKIRMISH}Home vs Away with cover\nSquad vs Buggy\nWalker vs Buggy\n2d6"))
}

#[test]
fn one_line() {
    insta::assert_snapshot!(Desk::new().run("D6+3 @ BS3+ S10 AP-1 D2 vs T12 Sv2+ W6 FNP6+").answered());
}

#[test]
fn text_and_csv() {
    insta::assert_snapshot!("text", skirmish().run("report a.odds").answered());
    insta::assert_snapshot!("csv", skirmish().run("report a.odds --format csv").answered());
    insta::assert_snapshot!("dice_csv", Desk::new().run("2d3 --format csv").answered());
}

#[test]
fn json() {
    insta::assert_snapshot!(Desk::new().run("'1 @ BS3+ S4 [Odd] vs T4 Sv3+ W1' --format json").answered());
}

#[test]
fn html_is_self_contained() {
    let desk = skirmish();
    desk.run("report a.odds -o sheet.html").answered();
    let page = desk.read("sheet.html");
    assert!(
        ["<script", "src=", "url(", "@import", "href=\"http"].iter().all(|fetches| !page.contains(fetches))
    );
    let drawings = regex_lite::Regex::new("(?s)<svg.*?</svg>|<style>.*?</style>").unwrap();
    insta::assert_snapshot!(drawings.replace_all(&page, "…"));
}

#[test]
fn markdown_has_its_charts_beside_it() {
    let desk = skirmish();
    desk.write("out/.keep", "");
    desk.run("report a.odds -o 'out/my sheet.md'").answered();
    insta::assert_snapshot!(desk.read("out/my sheet.md"));
    insta::assert_snapshot!("chart", desk.read("out/my-sheet-chart-1.svg").replace("><", ">\n<"));
}

#[test]
fn the_other_systems() {
    insta::assert_snapshot!(
        "duel",
        Desk::with("a.odds", include_str!("../../examples/duel.odds")).run("report a.odds").answered()
    );
    insta::assert_snapshot!(
        "rpg",
        Desk::with("a.odds", include_str!("../../examples/rpg.odds")).run("report a.odds").answered()
    );
}

#[test]
fn details_are_linked_from_their_cells() {
    let page = Desk::with("a.odds", SKIRMISH).run("report a.odds --details --format html").answered();
    for number in 1..=10 {
        assert_has(&page, &format!("href=\"#matchup-{number}\""));
        assert_has(&page, &format!("id=\"matchup-{number}\""));
    }
}

#[test]
fn a_wide_grid_splits_with_its_headers() {
    let units: String = (0..17).map(|number| format!("unit U{number}\nT4 Sv3+ W2\n1 @ BS3+ S4\n")).collect();
    let page =
        Desk::with("a.odds", format!("army A\n{units}A vs A")).run("report a.odds --format html").answered();
    assert_has(&page, "A vs A (2 of 2)");
    for part in page.split("<section class=\"board\"").skip(1) {
        assert_has(part.split("</section>").next().unwrap(), "<th scope=\"row\"><b>U16</b>");
    }
}

const AWKWARD: [&str; 8] = ["<b>", "a|b", "*x*", "-->", "{{x}}", "=1+1", "[x](y)", "1. `x` &amp;"];

#[test]
fn names_stay_text() {
    for name in AWKWARD {
        let file = format!(
            "title \"{name}\"\nunit \"{name}\"\nT4 Sv3+ W2\n\"{name}\": 1 @ BS3+ S4\nnote {name}\n\"{name}\" vs standard targets\n\"{name}\" vs MEQ\n1 @ BS2+ S4 vs MEQ"
        );
        let (desk, as_html) = (
            Desk::with("a.odds", file),
            name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        );
        assert_has(&desk.run("report a.odds --format html").answered(), &format!("<h1>{as_html}</h1>"));
        desk.run("report a.odds -o a.md").answered();
        let markdown = rendered(&desk.read("a.md"));
        for wanted in [
            format!("<h1>{as_html}</h1>"),
            format!("<td>{as_html}</td>"),
            format!("<tr><td>{as_html}</td><td>{as_html}</td></tr>"),
        ] {
            assert_has(&markdown, &wanted);
        }
        assert_has(&desk.read("a-chart-1.svg"), &format!(">{as_html}</text>"));
        let csv = desk.run("report a.odds --format csv").answered();
        let first = csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap();
        assert_eq!(&first[0], if name.starts_with(['=', '-']) { format!("'{name}") } else { name.into() });
        assert_eq!(desk.results("report a.odds")[0]["attacker"], name);
    }
}

#[test]
fn a_template_gets_the_sheet_and_escapes_for_its_format() {
    let desk = Desk::with("a.odds", "title <A> *B*\n2d6");
    for (name, wanted) in
        [("t.html", "&lt;A&gt; *B*: 7"), ("t.md.j2", "&lt;A&gt; \\*B\\*: 7"), ("t.txt", "<A> *B*: 7")]
    {
        desk.write(name, "{{ title }}: {{ details[0].facts[0].value }}");
        assert_eq!(desk.run(&format!("report a.odds --template {name}")).answered(), wanted);
    }
    desk.write("bad.html", "fine\n{% for %}");
    desk.run("report a.odds --template bad.html").refused("bad.html:2");
}

#[test]
fn every_format_lists_what_is_not_modelled() {
    let desk = Desk::with("a.odds", "army A [Oath]\nunit B [Vow]\n1 @ BS3+ S4\nB [Curse] vs MEQ");
    for format in ["text", "html", "md", "json", "csv"] {
        let report = desk.run(&format!("report a.odds --with Fog --format {format}")).answered();
        ["Oath", "Vow", "Curse", "Fog"].iter().for_each(|word| assert_has(&report, word));
    }
}

#[test]
fn a_template_can_chart_any_roll_and_names_a_misspelt_field() {
    let desk = Desk::with("t.txt", "{{ details[0].plots[0].charts | length }}");
    assert_eq!(desk.run("d500 --exact --template t.txt").answered(), "2");
    desk.write("t.txt", "{{ titel }}");
    desk.run("d6 --template t.txt").refused("t.txt:1");
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let name = "é\u{9b}2J\u{202e}\u{2066}x";
    let desk =
        Desk::with("a.odds", format!("title \"{name}\"\nunit \"{name}\"\n1 @ BS3+ S4\n\"{name}\" vs MEQ"));
    let text = desk.run("report a.odds --format json").answered();
    assert!(text.contains("é\\u009b") && !text.contains(['\u{9b}', '\u{202e}', '\u{2066}']));
    assert_eq!(desk.results("report a.odds")[0]["attacker"], name);
}

#[test]
fn csv_has_a_byte_order_mark_only_when_asked() {
    for question in ["d2", "1 @ BS3+ S4 vs MEQ"] {
        let csv = |flag| Desk::new().run(&format!("{question} --format csv {flag}")).answered();
        assert!(!csv("").starts_with('\u{feff}'));
        assert_eq!(csv("--bom"), format!("\u{feff}{}", csv("")));
    }
    assert_eq!(Desk::new().run("d2 --bom").code, Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn json_need_not_fit_in_memory() {
    let desk = Desk::new();
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -v 150000 && exec \"$0\" 3000d6 --format json > \"$1\"";
    assert!(
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_oddsmith")])
            .arg(desk.path("a"))
            .env("ODDSMITH_DATA", desk.path("data"))
            .status()
            .unwrap()
            .success()
    );
    let text = desk.read("a");
    assert!(text.len() > 60_000_000 && text.ends_with("\n]}\n"));
}
