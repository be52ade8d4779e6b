//! `--watch`.

use std::time::Duration;

use crate::Desk;

/// Waits for something that should take a moment, however busy the machine.
pub fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        holds()
    })
}

#[test]
fn it_rebuilds_on_save_and_survives_a_mistake() {
    let desk = Desk::with("a.odds", "include b.odds");
    desk.write("b.odds", "d6");
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let mut child =
        desk.command().args(["report", "a.odds", "-o", "out.txt", "--watch"]).stderr(log).spawn().unwrap();
    let has = |name: &str, words: &str| {
        eventually(|| std::fs::read_to_string(desk.path(name)).is_ok_and(|text| text.contains(words)))
    };

    let built = has("out.txt", "D6");
    desk.write("b.odds", "d0");
    let survived = built && has("log", "face") && has("out.txt", "D6");
    desk.write("b.odds", "d8");
    let rebuilt = survived && has("out.txt", "D8");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([built, survived, rebuilt], [true; 3]);
}

#[cfg(unix)]
#[test]
fn it_outlasts_its_folder() {
    for (working_folder, input) in [("", "lists/a.odds"), ("lists", "a.odds")] {
        let desk = Desk::with("lists/a.odds", "d6");
        let mut command = desk.command();
        command.current_dir(desk.path(working_folder)).stderr(std::process::Stdio::null());
        let mut child =
            command.args(["report", input, "--watch", "-o"]).arg(desk.path("out.txt")).spawn().unwrap();
        let has = |words: &str| {
            eventually(|| {
                std::fs::read_to_string(desk.path("out.txt")).is_ok_and(|text| text.contains(words))
            })
        };

        let built = has("D6");
        std::fs::remove_dir_all(desk.path("lists")).unwrap();
        desk.write("lists/a.odds", "d10");
        let rebuilt = built && has("D10");
        desk.write("lists/a.odds", "d8");
        let still_watching = rebuilt && has("D8");
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!([built, rebuilt, still_watching], [true; 3]);
    }
}

#[test]
fn it_rebuilds_a_template_until_the_output_is_edited() {
    let desk = Desk::with("a.odds", "d6");
    desk.write("card.txt", "{{ title }}");
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let arguments = ["report", "a.odds", "--template", "card.txt", "-o", "out.txt", "--watch"];
    let mut child = desk.command().args(arguments).stderr(log).spawn().unwrap();
    let has = |name: &str, words: &str| {
        eventually(|| std::fs::read_to_string(desk.path(name)).is_ok_and(|text| text.contains(words)))
    };

    let built = has("out.txt", "D6");
    desk.write("a.odds", "d10");
    let rebuilt = built && has("out.txt", "D10");
    desk.write("out.txt", "D10, and my note");
    desk.write("a.odds", "d8");
    let kept = rebuilt && has("log", "not overwritten") && has("out.txt", "my note");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([built, rebuilt, kept], [true; 3]);
}
