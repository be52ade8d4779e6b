//! `--watch`.

use std::time::Duration;

use crate::Desk;

/// Waits for something that should take a moment, however busy the machine.
fn eventually(holds: impl Fn() -> bool) -> bool {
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
