//! Odds inside Markdown documents.

use crate::{Desk, assert_has, rendered};

const UNITS: &str = "```odds\nunit \"*Guns*\"\n  2 @ S9 [Torrent]\n```\n\n";

/// The document after one run, which a second run leaves alone.
fn embedded(document: &str) -> String {
    let desk = Desk::with("list.md", document);
    desk.run("embed list.md").answered();
    desk.run("embed list.md --check").answered();
    desk.read("list.md")
}

#[test]
fn each_view() {
    let views = [
        ("", "1.67 damage, 1.67 slain, 69.4% to destroy"),
        ("| exact", "5/3 damage, 5/3 slain, 25/36 to destroy"),
        ("| mean damage", "1.67"),
        ("| Mean Slain | exact", "5/3"),
        ("| destroyed", "69.4%"),
        ("| slain >= 1", "97.2%"),
        ("| damage >= 2 | exact", "25/36"),
    ];
    for (view, wanted) in views {
        let marker = format!("{UNITS}It is <!-- odds: *Guns* vs 2x T1 Sv7+ W1 {view} -->");
        assert_eq!(
            embedded(&format!("{marker}old<!-- /odds -->.")),
            format!("{marker}{wanted}<!-- /odds -->.")
        );
    }
}

#[test]
fn tables_render_inside_lists_and_quotations() {
    let html = rendered(&embedded(&format!(
        "{UNITS}> 1. First\n>\n>    <!-- odds: *Guns* vs standard targets | table --><!-- /odds -->\n> 2. Second\n"
    )));
    let order = [
        "<blockquote>",
        "<li>",
        "<table>",
        "<td>*Guns*</td>",
        "</table>",
        "</li>",
        "Second",
        "</blockquote>",
    ]
    .map(|part| html.find(part).unwrap());
    assert!(order.is_sorted(), "{html}");
}

#[test]
fn markers_work_inside_tables() {
    let table = |bar: &str| {
        format!("| a | b |\n|---|---|\n| <!-- odds: 20d6 >= 120 {bar} summary --><!-- /odds --> | c |\n")
    };
    assert_has(&rendered(&embedded(&table("\\|"))), "-->&lt;0.1%<!-- /odds --></td><td>c</td>");
    assert_has(&Desk::with("list.md", table("|")).run("embed list.md").stderr, "write `\\|`");
}

#[test]
fn code_is_left_alone() {
    let document = "`<!-- odds: d6 -->`\n\n    <!-- odds: d6 -->\n\n~~~\n<!-- odds: d6 --><!-- /odds -->\n~~~\n<pre>\n<!-- odds: d6 -->\n</pre>\n";
    assert_eq!(embedded(document), document);
}

#[test]
fn line_ends_and_a_byte_order_mark_survive() {
    let after = embedded("\u{feff}<!-- odds: d2 | table -->\r\n<!-- /odds -->  \r\nend");
    assert!(
        after.starts_with("\u{feff}<!-- odds: d2 | table -->\r\n\r\n| Total")
            && after.ends_with("\r\n<!-- /odds -->  \r\nend")
    );
    assert!(!after.replace("\r\n", "").contains('\n'));
}

#[test]
fn check_names_what_is_stale_and_changes_nothing() {
    let document =
        "<!-- odds: d6 -->3.50 on average<!-- /odds -->\n\nSo <!-- odds: d8 -->old<!-- /odds -->\n";
    let desk = Desk::with("list.md", document);
    assert!(!desk.run("embed list.md --check").refused("list.md:3").contains("list.md:1"));
    assert_eq!(desk.read("list.md"), document);
}

#[test]
fn a_chart_is_a_file_that_check_watches() {
    let desk = Desk::with("docs/my list.md", "<!-- odds: 2d6 | chart -->\n<!-- /odds -->\n");
    desk.run("embed 'docs/my list.md'").answered();
    let html = rendered(&desk.read("docs/my list.md"));
    let chart = format!("docs/{}", html.split('"').nth(1).unwrap());
    assert!(desk.read(&chart).starts_with("<svg"));
    desk.write(&chart, "edited");
    desk.run("embed 'docs/my list.md' --check").refused("stale");
}

#[test]
fn an_error_gives_its_line_and_leaves_the_document() {
    let faults = [
        ("<!-- odds: Nobody vs MEQ --><!-- /odds -->", "no unit or army"),
        ("<!-- odds: d6 | destroied --><!-- /odds -->", "did you mean `destroyed`"),
        ("<!-- odds: d6 -->\nText that must not be lost.\n<!-- odds: d8 --><!-- /odds -->", "never closed"),
        ("<!-- /odds -->", "closes no marker"),
        ("See <!-- odds: d6 | table --><!-- /odds -->", "lines of its own"),
        ("<!-- odds: 1 @ BS3+ S4 vs T4 Sv3+ | destroyed --><!-- /odds -->", "Wounds"),
    ];
    for (fault, words) in faults {
        let document = format!("<!-- odds: d6 --><!-- /odds -->\n\n{fault}\n");
        let desk = Desk::with("list.md", &document);
        assert_has(&desk.run("embed list.md").refused(words), "list.md:3");
        assert_eq!(desk.read("list.md"), document);
    }
}

#[cfg(unix)]
#[test]
fn permissions_and_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::with("real.md", "<!-- odds: d3 | mean --><!-- /odds -->");
    std::fs::set_permissions(desk.path("real.md"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.md", desk.path("link.md")).unwrap();
    desk.run("embed link.md").answered();
    assert!(desk.path("link.md").is_symlink());
    assert_eq!(desk.path("real.md").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_has(&desk.read("real.md"), "-->2<!--");

    std::fs::hard_link(desk.path("real.md"), desk.path("twin.md")).unwrap();
    desk.write("twin.md", "<!-- odds: d5 | mean --><!-- /odds -->");
    desk.run("embed twin.md").answered();
    assert_has(&desk.read("real.md"), "-->3<!--");
}

#[test]
fn a_table_carries_no_other_markers_notes() {
    let table = "<!-- odds: 2 @ BS3+ S4 vs MEQ | table -->\n<!-- /odds -->\n\n";
    assert!(
        embedded(&format!("{table}So <!-- odds: 1 @ BS3+ S4 D3 [Odd] vs MEQ --><!-- /odds -->"))
            .starts_with(&embedded(table))
    );
}

#[test]
fn prose_before_a_mistyped_opener_is_never_lost() {
    let openers = [
        "<!-- odd: d8 -->",
        "<!-- odds d8 -->",
        "<!-- dods: d8 -->",
        "<!- odds: d8 -->",
        "<-- odds: d8 -->",
        "<!— odds: d8 —>",
        "<!–odss d8–>",
        "!-- chances d8 -->",
        "&lt;!-- odds: d8 --&gt;",
        "\\<!-- odds: d8 -->",
        "`<!-- odds: d8 -->`",
        "[odds d8]",
        "odds: d8",
    ];
    for opener in openers {
        for prose in [" mine ", "\n\nMine\n\n", " | mine |\n| "] {
            let document = format!("So <!-- odds: d6 -->{prose}{opener}4.5<!-- /odds -->\n");
            let desk = Desk::with("list.md", &document);
            assert_has(&desk.run("embed list.md").refused("never closed"), "list.md:1");
            assert_eq!(desk.read("list.md"), document);
        }
    }
}

#[test]
fn prose_before_a_lost_opener_is_never_lost() {
    for prose in [
        "3.5 a turn. The tank does 4.5",
        "\n\n| a |\n|---|\n\nMy plan\n\n| b |\n|---|\n\n",
        "\n## My plan\n",
        " | mine |\n| 4.5",
        "3.5 a turn, which is more than enough to clear the ruin before the tank does 4.5",
    ] {
        let document = format!("<!-- odds: d6 -->{prose}<!-- /odds -->\n");
        let desk = Desk::with("list.md", &document);
        desk.run("embed list.md").refused("would be lost");
        assert_eq!(desk.read("list.md"), document);
    }
}

#[test]
fn placeholders_and_old_odds_are_replaced() {
    for old in ["TBD", "<1%", "The odds go here.", "1.67 damage, 1.67 slain,\n69.4% to destroy"] {
        assert_has(&embedded(&format!("So <!-- odds: d3 | mean -->{old}<!-- /odds -->")), "-->2<!--");
    }
    for view in ["standard targets | table", "MEQ | table", "MEQ | chart", "MEQ"] {
        let old = embedded(&format!("{UNITS}> - <!-- odds: *Guns* vs {view} --><!-- /odds -->\n"));
        let edited = old.replace("2 @ S9", "7 @ S9").replace('\n', "\r\n");
        let desk = Desk::with("list.md", &edited);
        desk.run("embed list.md").answered();
        assert_ne!(desk.read("list.md"), edited);
    }
}

#[test]
fn odd_spaces_hide_no_marker() {
    for space in ['\u{a0}', '\u{202f}', '\u{2009}', '\u{3000}', '\u{200b}', '\u{feff}'] {
        let [opener, closer] =
            ["<!-- odds : d3 |mean -->", "<!-- / odds -->"].map(|text| text.replace(' ', &space.to_string()));
        let opener = opener.replace(&format!("{space}|"), "|");
        assert_eq!(embedded(&format!("So {opener}{closer}")), format!("So {opener}2{closer}"));
    }
}

#[test]
fn markers_work_in_footnotes() {
    let marker = "<!-- odds: d3 | mean --><!-- /odds -->";
    let after = embedded(&format!(
        "See[^a][^b].\n\n[^a]: Some {marker}\n\n    And {marker}\n\n        {marker}\n\n\
         [^b]: <!-- odds: d3 | chart --><!-- /odds -->\n"
    ));
    assert_eq!([after.matches("-->2<!--").count(), after.matches(marker).count()], [2, 1]);
    assert_has(&after, "--><img src=");
}

#[test]
fn a_view_like_no_other_gets_the_list() {
    let desk = Desk::with("list.md", "<!-- odds: d6 | banana --><!-- /odds -->");
    assert!(!desk.run("embed list.md").refused("the views are `summary`").contains("did you mean"));
}

#[cfg(unix)]
#[test]
fn a_save_during_the_run_is_kept() {
    use std::io::Write;
    let desk = Desk::with("list.md", "So <!-- odds: d6 --><!-- /odds -->");
    let pipe = desk.pipe("units.odds");
    let mut command = desk.command();
    command.args(["embed", "list.md", "--load", "units.odds"]).stderr(std::process::Stdio::piped());
    let child = command.spawn().unwrap();
    // This opens once the document has been read, and holds the run until it closes.
    let mut units = std::fs::File::create(pipe).unwrap();
    desk.write("list.md", "My <!-- odds: d6 --><!-- /odds -->");
    units.write_all(b"unit A\n  T4 Sv3+ W1\n").unwrap();
    drop(units);
    let ran = child.wait_with_output().unwrap();
    assert_has(&String::from_utf8_lossy(&ran.stderr), "changed while");
    assert_eq!(ran.status.code(), Some(1));
    assert_eq!(desk.read("list.md"), "My <!-- odds: d6 --><!-- /odds -->");
}

#[cfg(unix)]
#[test]
fn a_hard_linked_document_grows_and_shrinks_in_place() {
    for (old, new) in [("", "2"), ("a long placeholder", "2")] {
        let document = |figure| format!("So <!-- odds: d3 | mean -->{figure}<!-- /odds --> it is");
        let desk = Desk::with("list.md", document(old));
        std::fs::hard_link(desk.path("list.md"), desk.path("twin.md")).unwrap();
        desk.run("embed list.md").answered();
        assert_eq!(desk.read("twin.md"), document(new));
        assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_block_of_definitions_ends_whatever_the_line_ends() {
    let document = "```odds\nunit Post\nT1 Sv7+ W9\n```\n\n<!-- odds: 6 @ S9 [Torrent] vs Post | mean damage --><!-- /odds -->\n";
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(embedded(&document.replace('\n', end)), document.replace("><", ">5<").replace('\n', end));
    }
}

#[test]
fn a_table_or_picture_of_the_authors_is_never_lost() {
    let works = [
        "\n\n| Game | Score |\n| --- | --- |\n| 1 | 85 |\n\n",
        "\n\n<b>My games</b>\n\n| Game | Score |\n| --- | :---: |\n| 1 | 85 |\n\n<sub>So far.</sub>\n\n",
        "\n\n<table><tr><td>85</td></tr></table>\n\n",
        "\n1 85\n2 60\n3 71\n",
        "\n\n![My army](army.svg)\n\n",
        "![My army](army-photo-20240101.svg)",
        "![](army.png)",
        "![[army.png]]",
        "![army][photo]",
        "<img src=\"army.svg\" alt=\"mine\">",
        "[my notes](notes.md)",
        "\n\n<b>Mine</b>\n\n",
        "\n\n<sub>Mine</sub>\n\n",
        "\n\n░ low, █ high\n\nMine\n\n",
        "\n- Mine\n",
        "\n```\nmine\n```\n",
        "Put the tank behind the ruin, so that they need two turns to destroy it and we gain points on average.",
    ];
    for work in works {
        for view in ["table", "chart", "mean"] {
            let document = format!("<!-- odds: d6 | {view} -->{work}<!-- /odds -->\n");
            let desk = Desk::with("list.md", &document);
            desk.run("embed list.md").refused("would be lost");
            assert_eq!(desk.read("list.md"), document);
        }
    }
}

#[test]
fn an_edit_to_what_was_embedded_is_never_lost() {
    let edits = [
        ("d2 | table", "| 2 | 50%", "| 3 | 1% | 1% |\n| 2 | 50%"),
        ("d2 | table", "<!-- /odds", "Mine\n<!-- /odds"),
        ("*Guns* vs MEQ | table", "edition.", "edition. Mine."),
        ("d2 | chart", "![", "![Mine: "),
        ("plan 4x *Guns* vs GEQ, MEQ", "Put", "Never put"),
    ];
    for (request, old, new) in edits {
        let written = embedded(&format!("{UNITS}<!-- odds: {request} -->\n<!-- /odds -->\n"));
        let desk = Desk::with("list.md", written.replace(old, new));
        desk.run("embed list.md").refused("would be lost");
        assert_eq!(desk.read("list.md"), written.replace(old, new));
    }
}

#[test]
fn a_table_is_known_after_a_formatter_or_a_move_into_a_quotation() {
    let written = embedded("<!-- odds: d2 | table -->\n<!-- /odds -->\n").replace("d2", "d3");
    let padded = written.replace("---", "-------").replace(" |\n", "    |\n");
    for changed in [padded, format!("> {}", written.replace('\n', "\n> ")), written.replace('\n', "\r")] {
        assert_has(&embedded(&changed), "| 3 | 33.3%");
    }
}

#[test]
fn an_edited_chart_is_kept_under_another_name() {
    let desk = Desk::with("list.md", "So <!-- odds: d2 | chart --><!-- /odds -->");
    desk.run("embed list.md").answered();
    let chart = rendered(&desk.read("list.md")).split('"').nth(1).unwrap().to_owned();
    let drawn = desk.read(&chart);
    for (number, colour) in [(1, "#FF0000"), (2, "#00FF00")] {
        let (edited, copy) =
            (drawn.replace("#FFFFFF", colour), chart.replace("svg", &format!("edited-{number}.svg")));
        desk.write(&chart, &edited);
        assert_has(&desk.run("embed list.md").stderr, &copy);
        assert_eq!([desk.read(&chart), desk.read(&copy)], [drawn.clone(), edited]);
    }
}
