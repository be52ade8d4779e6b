//! Importing a folder of duel data.

use crate::{Desk, assert_has, questions};

fn folder() -> Desk {
    let filler: String = (3..23).map(|number| format!("Stick{number} false 1 50 0 1\n")).collect();
    let desk = Desk::with(
        "data/weapons.txt",
        format!("Sabre+\t\tfalse 05 90 0 5\r\nHeal true 8 100 0 0\n{filler}PikeΩ false 7 80 10 6"),
    );
    let arts = "Lunge 03 -10 00 00 false WpMtx2 vs. flying, armor; moves 1 space\nFlurry 0 0 0 0 false Two consecutive hits\n\
        Hex 2 0 0 0 true Mag-based dmg, mt+(res/3)\nFeint 0 0 0 10 false Prevents counterattack\nRush 0 0 0 0 false Guaranteed follow-up\n\
        Ruin 1 0 0 0 false WpMtx2 vs. all";
    desk.write("data/arts.txt", arts);
    desk.write("data/gambits.txt", "Volley false 4 60 Mt x3 vs. flying.\nShout true 2 50 No effect");
    desk.write(
        "data/units.txt",
        "Red 28 12 9 11 19 7 7 3 9 0 0 2\nCrest of Ash - +5 Mt # with arts\nNo personal\n\n",
    );
    desk.write("data/enemies.txt", "Blue 30 15 5 14 10 9 9 7 6 1 0 0\nNo crest\nNo personal\n\nBlue 20 5 5 5 5 5 5 5 5 0 1 0\nNo crest\nNo personal");
    desk.write("data/arena.txt", "");
    desk
}

#[test]
fn notes_become_effects_where_they_can() {
    let text = folder().run("import data").answered();
    insta::assert_snapshot!(
        text.lines().filter(|line| !line.contains("Stick")).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn the_import_reports_units_against_enemies() {
    let desk = folder();
    desk.run("import data -o game.odds").answered();
    assert_eq!(questions(&desk.results("report game.odds --strict")), ["Red vs Blue 1", "Red vs Blue 2"]);
    assert_eq!(
        desk.results("--load game.odds Red using Ruin vs Blue 1")[0]["attacker"]["damage"],
        2 * 5 + 1 + 12 - 9
    );
    assert_has(&desk.run("--load data Red vs Blue 1").answered(), "Crest of Ash - +5 Mt # with arts");
}

#[test]
fn a_bad_record_gives_its_place() {
    let desk = folder();
    desk.write("data/arena.txt", "\nGreen 28 12 9 11 x 7 7 3 9 0 0 0");
    assert_has(&desk.run("import data").refused("`x` cannot be read as the Spd"), "arena.txt:2");
}

#[test]
fn dashes_and_the_case_of_file_names_do_not_matter() {
    let arts = "Lunge 03 -10 00 00 false Guaranteed follow-up\nHex 2 0 0 0 true Mag-based dmg";
    let arena = "Green 28 12 9 11 19 7 7 3 9 0 0 0\nGrey 5 -1 -2 -3 4 5 6 7 8 0 0 -1";
    let imported = |dash: &str, names: [&str; 2]| {
        let desk = folder();
        desk.write("data/arts.txt", arts.replace('-', dash));
        desk.write("data/arena.txt", arena.replace('-', dash));
        for name in names {
            let path = |name: &str| desk.path(&format!("data/{name}"));
            std::fs::rename(path(&name.to_lowercase()), path(name)).unwrap();
        }
        desk.run("import data").answered()
    };
    let plain = imported("-", ["weapons.txt", "arts.txt"]);
    assert_has(&plain, "Grey");
    for dash in ["–", "—", "−", "‑"] {
        assert_eq!(imported(dash, ["Weapons.txt", "ARTS.TXT"]), plain);
    }
}

#[test]
fn a_missing_file_is_named() {
    let desk = folder();
    std::fs::remove_file(desk.path("data/arts.txt")).unwrap();
    desk.run("import data").refused("arts.txt`: there is no such file");
}
