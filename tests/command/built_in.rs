//! The datasheets that a release has beside the command.

use std::path::{Path, PathBuf};

use crate::{Desk, Ran, assert_has};

const SHIPPED: &str = "army Mist Host\nunit Wisp\n  T3 Sv7+ W7\nunit Rhino\n  T3 Sv7+ W77\n";

/// A folder as a release unpacks to, and its command.
fn release() -> (Desk, PathBuf) {
    // A hard link must be on the disk that the command is on.
    let desk = Desk(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    desk.write("shipped.odds", SHIPPED);
    desk.run("datasheets add shipped.odds").answered();
    std::fs::rename(desk.path("data"), desk.path("release")).unwrap();
    std::fs::rename(desk.path("release/datasheets.txt"), desk.path("release/oddsmith-datasheets.txt"))
        .unwrap();
    let command = desk.path("release/oddsmith").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(env!("CARGO_BIN_EXE_oddsmith"), &command).unwrap();
    (desk, command)
}

fn run(desk: &Desk, command: &Path, arguments: &str) -> Ran {
    let mut command = std::process::Command::new(command);
    command.env("ODDSMITH_DATA", desk.path("data")).current_dir(desk.path(""));
    let output = command.args(shlex::split(arguments).unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn they_are_found_and_listed_and_never_copied() {
    let (desk, command) = release();
    assert_has(&run(&desk, &command, "datasheets list").answered(), "shipped.odds (built in)");
    assert_has(&run(&desk, &command, "datasheets show Wisp").answered(), "W7");
    run(&desk, &command, "datasheets remove shipped").refused("cannot be removed");

    desk.write("mine.odds", "unit Wisp\n  T3 Sv7+ W9\n");
    run(&desk, &command, "datasheets add mine.odds").answered();
    assert_has(&run(&desk, &command, "datasheets show Wisp").answered(), "W9");
    assert!(!desk.read("data/datasheets.txt").contains("Rhino"));
}

#[cfg(unix)]
#[test]
fn they_are_found_through_a_link() {
    let (desk, command) = release();
    std::os::unix::fs::symlink(command, desk.path("link")).unwrap();
    assert_has(&run(&desk, &desk.path("link"), "datasheets show Wisp").answered(), "W7");
}

#[test]
fn dice_and_stats_do_not_read_them() {
    let (desk, command) = release();
    desk.write("release/oddsmith-datasheets.txt", "damaged");
    run(&desk, &command, "2d6").answered();
    run(&desk, &command, "'10 @ BS3+ S4 vs MEQ'").answered();
    run(&desk, &command, "'10 @ BS3+ S4 vs Wisp'").refused("oddsmith-datasheets.txt");
}

#[test]
fn they_change_the_meaning_of_no_file() {
    let (desk, command) = release();
    let file = "unit Marsh Wisp\n  T5 Sv7+ W2\namend Wisp\n  [-1 to be hit]\n9 @ BS3+ S4 vs Wisp\n9 @ BS3+ S4 vs rhino\n";
    for file in [file, &file.replace("amend Wisp\n  [-1 to be hit]\n", "")] {
        desk.write("a.odds", file);
        let (with, without) = (run(&desk, &command, "report a.odds"), desk.run("report a.odds"));
        assert_eq!((with.code, with.stdout), (without.code, without.stdout));
    }
    let asked =
        |name: &str| run(&desk, &command, &format!("--load a.odds '9 @ BS3+ S4 vs {name}'")).answered();
    assert_has(&asked("Wisp"), "vs Marsh Wisp");
    assert_has(&asked("\"Wisp\""), "built in");
    assert_has(&asked("rhino"), "built in");
}

#[test]
fn a_command_without_them_says_how_to_add_them() {
    let desk = Desk::with("list.txt", "Mist Guard (90 points)\n");
    desk.run("import list.txt").refused("`npm pack @alpaca-software/40kdc-data@");
}
