//! Nothing of the user's is lost when writing goes wrong.

use crate::{Desk, assert_has};

#[cfg(unix)]
impl Desk {
    /// A named pipe, which holds a command at the point where it opens it.
    pub fn pipe(&self, name: &str) -> std::path::PathBuf {
        assert!(std::process::Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
        self.path(name)
    }
}

#[test]
fn an_input_is_never_the_output() {
    let desk = Desk::with("a.md", "include b.txt\nd6");
    desk.write("b.txt", "d8");
    desk.run("report a.md -o ./a.md").refused("also an input");
    desk.run("report a.md -o b.txt").refused("also an input");
    assert_eq!([desk.read("a.md"), desk.read("b.txt")], ["include b.txt\nd6", "d8"]);
}

#[test]
fn a_file_that_is_no_report_is_not_overwritten() {
    let desk = Desk::with("army.odds", "mine");
    desk.run("d6 -o army.odds").refused("not overwritten");
    assert_eq!(desk.read("army.odds"), "mine");
}

#[test]
fn a_missing_folder_is_named() {
    Desk::new().run("d6 -o nowhere/a.html").refused("cannot write `nowhere/a.html`");
}

#[test]
fn a_failed_run_leaves_the_old_report() {
    let desk = Desk::with("a.html", "old");
    desk.run("d0 -o a.html").refused("face");
    let mut permissions = desk.path("a.html").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("a.html"), permissions).unwrap();
    desk.run("d6 -o a.html").refused("permission denied");
    assert_eq!(desk.read("a.html"), "old");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_report() {
    let desk = Desk::with("a.html", "old");
    std::fs::hard_link(desk.path("a.html"), desk.path("twin.html")).unwrap();
    let script = format!("ulimit -f 1; exec '{}' 2d6 -o a.html --force", env!("CARGO_BIN_EXE_oddsmith"));
    let ran = std::process::Command::new("sh")
        .args(["-c", &script])
        .env("ODDSMITH_DATA", desk.path("data"))
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&ran.stderr), "cannot write `a.html`");
    assert_eq!(ran.status.code(), Some(1));
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
    assert_eq!(desk.read("a.html"), "old");
}

#[test]
fn an_input_is_known_under_any_name() {
    let desk = Desk::with("a.txt", "d6");
    std::fs::hard_link(desk.path("a.txt"), desk.path("twin.txt")).unwrap();
    desk.run("report a.txt -o twin.txt").refused("also an input");
    let stdin = std::fs::File::open(desk.path("a.txt")).unwrap();
    let ran = desk.command().args(["report", "-", "-o", "a.txt"]).stdin(stdin).output().unwrap();
    assert_has(&String::from_utf8_lossy(&ran.stderr), "also an input");
    assert_eq!(desk.read("a.txt"), "d6");
    desk.run("report a.txt -o a.txt --force").answered();
    assert_has(&desk.read("a.txt"), "Mean");
}

#[test]
fn other_work_is_overwritten_only_with_force() {
    let files = [
        ("theirs.json", r#"{"roster": {"name": "Theirs"}}"#),
        ("list.txt", "Theirs (1000 points)\nWarhammer 40,000, 10th edition\n"),
        ("notes.md", "# Notes\n\nI win 50% of my games.\n"),
        ("index.html", "<!DOCTYPE html>\n<p>My club</p>\n"),
        ("scores.csv", "round,score\n1,85\n"),
    ];
    for (name, text) in files {
        let desk = Desk::with(name, text);
        desk.run(&format!("d6 -o {name}")).refused("add `--force`");
        assert_eq!(desk.read(name), text);
        desk.run(&format!("d6 -o {name} --force")).answered();
        assert_ne!(desk.read(name), text);
    }
    let desk = Desk::with("a-chart-1.svg", "<svg><text>My badge</text></svg>");
    desk.run("d6 -o a.md").refused("`a-chart-1.svg` does not look like a report");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    for signal in [2, 15] {
        let desk = Desk::new();
        // Nothing reads this chart, so the command waits there with its report drafted.
        desk.pipe("a-chart-1.svg");
        let files = || std::fs::read_dir(desk.path("")).unwrap().count();
        let mut child = desk.command().args(["d6", "-o", "a.md"]).spawn().unwrap();
        let drafted = crate::watch::eventually(|| files() == 2);
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(drafted);
        assert_eq!(files(), 1);
    }
}
