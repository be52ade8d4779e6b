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
