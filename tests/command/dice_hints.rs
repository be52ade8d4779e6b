//! Dice that are unlikely to be what was meant.

use crate::{Desk, assert_has};

#[test]
fn a_modifier_that_needs_the_faces_is_refused_after_counting() {
    let desk = Desk::new();
    for modifier in ["!>=9", "!=10", "!!>=9", "ro<3", "ro2", "rr2", "min2", "max9"] {
        desk.run(&format!("'6d10cs>=8{modifier}'")).refused(&format!("`{modifier}cs>=8`"));
        desk.run(&format!("'6d10{modifier}cs>=8'")).answered();
    }
    desk.run("'6d10cs>=8kh3ro2'").refused("count last");
    desk.run("'6d10cs>=8cs>=9'").refused("count successes once");
    desk.run("'1 @ BS3+ S4 D=6d10cs>=8!>=9 vs MEQ'").refused("count last");
}

#[test]
fn exploding_after_keeping_is_refused_with_the_two_rolls_that_it_could_mean() {
    let error = Desk::new().run("8d4kh4!").refused("cannot explode into more after `kh4`");
    assert_has(&error, "`!kh4` explodes and then chooses");
    assert_has(&error, "`kh4!!`");
}

#[test]
fn doubtful_rolls_are_answered_with_a_hint() {
    let rolls = [
        ("10d6>4", "1", "`10D6cs>4`, or `10D6cs>=4`"),
        ("10d6 >= 4", "1", "`10D6cs>=4`"),
        ("1+(3d6<3)", "1", "`3D6cs<=3`"),
        ("3d6!>6", "21/2", "nothing explodes"),
        ("d6!!7", "7/2", "nothing explodes"),
        ("d6rr6!6", "3", "nothing explodes"),
        ("d{1,3}!2", "2", "nothing explodes"),
        ("d6ro<1", "7/2", "nothing is re-rolled"),
        ("d6min2ro1", "11/3", "nothing is re-rolled"),
        ("d6!cs>6", "0", "nothing succeeds"),
        ("2d6max10", "7", "not the total"),
        ("d20kh", "21/2", "leaves out no die"),
        ("4d6cs>=4ro1", "1", "`ro1cs>=4`"),
    ];
    let desk = Desk::new();
    for (roll, mean, words) in rolls {
        assert_has(&desk.run(&format!("'{roll}'")).stderr, words);
        assert_eq!(desk.results(&format!("'{roll}' --strict"))[0]["total"]["mean"], mean, "{roll}");
    }
}

#[test]
fn ordinary_rolls_get_no_hint() {
    let rolls = [
        "2d6>=7",
        "2d6 >= 5",
        "d20>10",
        "2d20kh1>=15",
        "10d6cs>=4 >= 3",
        "10d6cs>=4kh3",
        "d6!!cs>6",
        "4d6ro1min2kh3",
        "(d3)d6kh2",
        "d{0,d6}!6",
    ];
    for roll in rolls {
        assert_eq!(Desk::new().run(&format!("'{roll}'")).stderr, "", "{roll}");
    }
}
