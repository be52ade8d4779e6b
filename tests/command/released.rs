//! What was written for the first release. `tests/released/` has its examples, and what it made of them.

use crate::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    for file in std::fs::read_dir("tests/released").unwrap().map(Result::unwrap) {
        desk.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    desk
}

#[test]
fn the_template_in_its_manual_prints_the_same() {
    let desk = desk();
    let card = desk.run("report wardens.odds --template card.md").answered();
    assert_eq!(card, desk.read("wardens-card.md"));
}

#[test]
fn markers_are_filled_in_as_they_were() {
    // A grid's cells are laid out anew. They lie between its title and its notes.
    let outside_grids = |text: String| {
        let mut is_in_grid = false;
        let kept = text.lines().filter(|line| {
            is_in_grid = (is_in_grid || line.starts_with("<b>")) && !line.starts_with("<sub>");
            !is_in_grid && !line.starts_with("<!-- oddsmith ")
        });
        kept.map(String::from).collect::<Vec<_>>()
    };
    let desk = desk();
    for name in ["markers.md", "army-list.md"] {
        let before = desk.read(name);
        desk.run(&format!("embed {name}")).answered();
        desk.run(&format!("embed {name} --check")).answered();
        assert_eq!(outside_grids(desk.read(name)), outside_grids(before), "{name}");
    }
}

/// Each has every view of every kind of question in its system.
const DOCUMENTS: [&str; 3] = ["attacks.md", "duels.md", "fights.md"];

/// What stands between each pair of markers.
fn embedded(document: &str) -> Vec<&str> {
    let pairs = document.split("<!-- odds:").skip(1);
    pairs.map(|pair| pair.split_once("-->").unwrap().1.split_once("<!-- /odds").unwrap().0).collect()
}

#[test]
fn all_that_was_embedded_is_known_and_refreshed() {
    let padded = |text: &str| text.replace(" |\n", "   |\n").replace("---", "-----");
    for name in DOCUMENTS {
        let desk = desk();
        let before = desk.read(name);
        for between in embedded(&before) {
            let marked = |between: &str| format!("So <!-- odds: d3 | mean -->{between}<!-- /odds -->\n");
            desk.write(
                "a.md",
                [between, &between.replace('\n', "\r\n"), &padded(between)].map(marked).join("\n"),
            );
            let ran = desk.run("embed a.md");
            assert_eq!(ran.code, Some(0), "{between}");
            assert_eq!(embedded(&desk.read("a.md")), ["2"; 3]);
        }
        let ran = desk.run(&format!("embed {name}"));
        assert!(!ran.stderr.contains("edited"), "{}", ran.stderr);
        ran.answered();
        desk.run(&format!("embed {name} --check")).answered();
    }
}

#[test]
fn what_is_up_to_date_needs_no_checksum() {
    let desk = desk();
    let document = desk.read("attacks.md");
    let start = document.find("<!-- odds: d3 | chart").unwrap();
    let chart = document[start..].split_inclusive("<!-- /odds -->").next().unwrap();
    desk.write("attacks.md", chart);
    desk.run("embed attacks.md --check").answered();
}

#[test]
fn what_was_added_to_an_old_table_or_picture_is_kept() {
    let desk = desk();
    let documents = DOCUMENTS.map(|name| desk.read(name)).concat();
    for between in embedded(&documents).into_iter().filter(|between| between.starts_with("\n\n")) {
        let mut edits = vec![
            format!("{between}| Mine | Score |\n| --- | --- |\n| 1 | 85 |\n\n"),
            format!("{between}![My army](army.svg)\n\n"),
            format!("\n\n<b>Mine</b>{between}"),
            format!("{between}<sub>Mine.</sub>\n\n"),
        ];
        if between.contains("|\n\n") {
            edits.push(between.replacen("|\n\n", "|\n| Mine | too few |\n\n", 1));
        }
        let marked = |between: &String| format!("<!-- odds: d3 | table -->{between}<!-- /odds -->\n\n");
        desk.write("a.md", edits.iter().map(marked).collect::<String>());
        let refusals = desk.run("embed a.md").refused("would be lost");
        assert_eq!(refusals.matches("text of your own").count(), edits.len(), "{between}");
    }
}

#[test]
fn an_old_sentence_is_told_from_one_that_was_added() {
    let document = |added: &str| {
        format!(
            "```odds\nunit \"Capt. Rock\"\nT4 Sv7+ W1\n```\n\nSo <!-- odds: how many 1 @ S9 [Torrent] vs \
             \"Capt. Rock\" at 90% -->Bring 1 of “1 @ S9 AP0 D1”: 83.3% to destroy Capt. Rock.{added}<!-- /odds -->"
        )
    };
    Desk::with("a.md", document("")).run("embed a.md").answered();
    Desk::with("a.md", document(" Or two.")).run("embed a.md").refused("would be lost");
}
