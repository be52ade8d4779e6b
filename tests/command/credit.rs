//! The credit of the 40kdc data set, wherever its figures are shown.

use crate::{Desk, assert_has};

const QUESTION: &str = "Mist Cart vs Fog Seer";

fn stocked() -> Desk {
    let desk = Desk::with("bundle.json", include_str!("../../fuzz/inputs/datasheets/bundle"));
    desk.run("datasheets add bundle.json").answered();
    desk
}

#[track_caller]
fn assert_credited(text: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let links = ["https://40kdc.alpacasoft.dev", "https://creativecommons.org/licenses/by/4.0/"];
    for part in ["Powered by 40kdc-data", "Alpaca", "contributors", "changed"].iter().chain(&links) {
        assert_has(&words, part);
    }
}

#[test]
fn every_format_has_it() {
    let desk = stocked();
    desk.write("list.txt", "Mist Cart (50 points)\n");
    for asked in [QUESTION, "report list.txt"] {
        for format in ["text", "html", "md", "json", "csv"] {
            assert_credited(&desk.run(&format!("{asked} --format {format}")).answered());
        }
    }
    for command in ["import list.txt", "datasheets show Mist Cart", "datasheets list", "abilities list.txt"] {
        assert_credited(&desk.run(command).answered());
        assert_credited(&desk.run(&format!("{command} --format json")).answered());
    }
}

#[test]
fn a_chart_that_is_saved_has_it() {
    let desk = stocked();
    desk.run(&format!("{QUESTION} -o a.md")).answered();
    assert_credited(&desk.read("a-chart-1.svg"));

    desk.write("b.md", format!("<!-- odds: {QUESTION} | chart -->\n<!-- /odds -->\n"));
    desk.run("embed b.md").answered();
    let document = desk.read("b.md");
    assert_credited(&desk.read(document.split("](").nth(1).unwrap().split(')').next().unwrap()));
}

#[test]
fn a_document_has_it_once() {
    let desk = stocked();
    let marker = |request: &str| format!("<!-- odds: {request} --><!-- /odds -->");
    let (figure, dice) = (marker(&format!("{QUESTION} | mean damage")), marker("2d6 | mean"));
    for more in
        [String::new(), marker(&format!("{QUESTION} | table")), marker(&format!("{QUESTION} | credit"))]
    {
        desk.write("a.md", format!("It is {figure}, or {figure}, and not {dice}.\n\n{more}\n"));
        desk.run("embed a.md").answered();
        let document = desk.read("a.md");
        assert_credited(&document);
        assert_eq!(document.matches("Powered by").count(), 1, "{document}");
        assert_eq!(document.lines().next().unwrap().contains("Powered by"), more.is_empty(), "{document}");
        assert_has(&document, "-->7<!-- /odds -->.");
        desk.run("embed a.md --check").answered();
    }
}
