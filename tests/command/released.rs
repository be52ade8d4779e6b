//! What was written for the first release. `tests/released/` has its examples, and what it made of them.

use crate::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    for file in std::fs::read_dir("tests/released").unwrap().map(Result::unwrap) {
        desk.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    desk
}

/// A matchup's notes may come in any order.
fn lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    let is_note = |line: &str| line.starts_with("  note ");
    lines.chunk_by_mut(|a, b| is_note(a) && is_note(b)).for_each(|notes| notes.sort_unstable());
    lines
}

#[test]
fn a_template_gets_the_same_values() {
    let desk = desk();
    for name in ["wardens", "questions", "duel", "rpg"] {
        let now = desk.run(&format!("report {name}.odds --template context.txt")).answered();
        assert_eq!(lines(&now), lines(&desk.read(&format!("{name}.context"))), "{name}");
    }
}

#[test]
fn markers_are_filled_in_as_they_were() {
    // A grid's cells are laid out anew. They lie between its title and its notes.
    let outside_grids = |text: String| {
        let mut is_in_grid = false;
        let kept = text.lines().filter(|line| {
            is_in_grid = (is_in_grid || line.starts_with("<b>")) && !line.starts_with("<sub>");
            !is_in_grid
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
