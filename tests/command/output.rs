//! Nothing of the user's is lost when writing goes wrong.

use crate::Desk;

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
    let script = format!("ulimit -f 1; exec '{}' 2d6 -o a.html", env!("CARGO_BIN_EXE_oddsmith"));
    let ran =
        std::process::Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
    assert!(!ran.status.success());
    assert_eq!(desk.read("a.html"), "old");
}
