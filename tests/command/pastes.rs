//! Datasheets copied from an app or a web page.

use serde_json::Value;

use super::{Desk, Ran, assert_has, results};

const QUESTIONS: &str = "A vs Horde with half range, stationary\nA vs Horde in melee with charged\n\
    6 @ BS3+ S5 AP-3 [Anti-Infantry 2+] vs A";

fn file(lines: &str) -> String {
    format!("unit A\n{lines}\n{QUESTIONS}")
}

fn run(lines: &str) -> Ran {
    Desk::with("a.odds", file(lines)).run("report a.odds")
}

#[track_caller]
fn assert_reads_as(pasted: &str, written: &str) {
    let damage = |lines| -> Vec<Value> {
        let whole = format!("{lines}\n3x Guard: T4 Sv3+ W2\nFist: 2 @ WS3+ S4\nSling: 1 @ BS6+ S1");
        results(&file(&whole)).iter().map(|result| result["damage"].clone()).collect()
    };
    assert_eq!(damage(pasted), damage(written), "{pasted}");
}

#[test]
fn keywords_need_no_brackets() {
    for row in [
        "Long gun devastating wounds heavy rapid fire 1 24\" 2 3+ 4 -1 D3",
        "Long gun DEVASTATING WOUNDS, HEAVY, RAPID FIRE 1\t24\"\t2\t3+\t4\t-1\tD3",
        "Long gundevastating woundsheavyrapid fire 1 24\" 2 3+ 4 -1 D3",
        "Long gunHeavyDevastating WoundsRapid Fire 1 24\" 2 3+ 4 -1 D3",
        "Long gun 24\" 2 3+ 4 -1 D3 heavy rapid fire 1 devastating wounds",
        "| Weapon | Range | A | BS | S | AP | D | Keywords |\n|---|:-:|\n\
         | **Long gun** | 24\" | 2 | 3+ | 4 | -1 | D3 | Heavy, Rapid Fire 1, Devastating Wounds |",
        "Long gun\n[HEAVY, RAPID FIRE 1]\n\nDevastating Wounds\n24\"\n2\n3+\n4\n-1\nD3",
        "Long gun\nRANGE\nA\nBS\nS\nAP\nD\n24\"\n2\n3+\n4\n-1\nD3\nHeavy\nRapid Fire 1, Devastating Wounds",
        "Long gun\nheavy rapid fire 1 devastating wounds\n24\" 2 3+ 4 -1 D3",
    ] {
        assert_reads_as(row, "2 @ 24\" BS3+ S4 AP-1 D=D3 [Devastating Wounds, Heavy, Rapid Fire 1]");
    }
}

#[test]
fn a_count_may_stand_anywhere() {
    for name in ["Gun (x4)", "Gun x4", "Gun(×4)", "4x Gun", "4 x Gun", "4 Gun", "Gun\nx4\n", "4x Gun\n"] {
        assert_reads_as(&format!("{name} 48\" 1 3+ 12 -3 D6+1"), "4x 1 @ 48\" BS3+ S12 AP-3 D6+1");
    }
    run("2x Gun (x4) 48\" 1 3+ 12 -3 2").refused("two counts");
}

#[test]
fn a_name_keeps_a_last_word_that_could_be_its_own() {
    assert_reads_as("Mind blast 24\" 2 3+ 4 0 1", "2 @ 24\" BS3+ S4");
    assert_has(&run("T4 Sv3+ W1\nMind blast 24\" 2 3+ 4 0 1").stderr, "`blast` is read as part of the name");
    for quiet in ["\"Mind blast\"", "Mind blast [Psychic]", "Sun lance", "Spark pistol", "Twin heavy gun"] {
        assert_eq!(run(&format!("T4 Sv3+ W1\n{quiet} 24\" 2 3+ 4 0 1")).stderr, "");
    }
    assert_reads_as("Sun lance heavy 24\" 2 3+ 4 0 1", "2 @ 24\" BS3+ S4 [Heavy]");
    assert_reads_as("Psychic blast lethal hits 24\" 2 3+ 4 0 1", "2 @ 24\" BS3+ S4 [Lethal Hits]");
    assert_reads_as("Pike lance lance Melee 2 3+ 4 0 1", "2 @ WS3+ S4 [Lance]");
    assert_reads_as("Burner torrent 12\" D6 N/A 4 0 1", "D6 @ 12\" S4 [Torrent]");
}

#[test]
fn no_keyword_is_dropped_in_silence() {
    assert_reads_as("Gun lethal hits barbed heavy 24\" 2 3+ 4 0 1", "2 @ 24\" BS3+ S4 [Lethal Hits, Heavy]");
    assert_reads_as("Gunlethal hitsbarbed 24\" 2 3+ 4 0 1", "2 @ 24\" BS3+ S4 [Lethal Hits]");
    assert_has(&run("Gun lethal hits barbed 24\" 2 3+ 4 0 1").stderr, "`barbed` is not modelled");
    assert_has(&run("Gun 24\" 2 3+ 4 0 1 Heavy, Lethal Hist").stderr, "`Lethal Hist` is not modelled");
    assert_has(&run("Gun devestating wounds 24\" 2 3+ 4 0 1").stderr, "did you mean `Devastating Wounds`");
    assert_has(&run("Gun twin-linked barbed 24\" 2 3+ 4 0 1").stderr, "`twin-linked` is read as part");
}

#[test]
fn a_model_may_have_one_cell_to_a_line() {
    for cells in [
        "M\n6\"\nT\n5\nSV\n4+\nW\n3\nLD\n6+\nOC\n1\nINVULNERABLE SAVE\n5+",
        "Brute\nM\nT\nSV\nW\nLD\nOC\n6\"\n5\n4+\n3\n6+\n1\n5+\nInvulnerable Save",
        "M T SV W LD OC InSv\nBrute\n6\"\n5\n4+\n3\n6+\n1\n5+",
        "M\n6\"\nT\n5\nSV\n4+\nW\n3\nLD\n6+\nOC\n1\nInSv\n5+",
    ] {
        assert_reads_as(cells, "T5 Sv4+ W3 Inv5+");
    }
    assert_reads_as(
        "Brute 6\" 5 4+ 3 6+ 1\nInvulnerable Save\n5+ (Melee)",
        "T5 Sv4+ W3 [Inv 5+ against melee]",
    );
    let two = "Chief 6\" 5 4+ 4 6+ 1\nBrute 6\" 5 4+ 3 6+ 1\nInvulnerable Save\n5+";
    assert_has(&run(two).stderr, "the model just above it alone");
    let limited = "Brute 6\" 5 4+ 3 6+ 1\nInvulnerable Save\n5+\nAgainst melee attacks only.";
    assert_reads_as(limited, "T5 Sv4+ W3");
    assert_has(&run(limited).stderr, "has a condition");
}

#[test]
fn cells_that_make_no_row_are_refused() {
    run("Gun\n24\"\n2\n3+\n4\n1").refused("do not make a row");
    run("M\n6\"\nT\n5\nW\n3\nSV\n4+\nLD\n6+\nOC\n1").refused("titled `M T W SV LD OC`");
}

#[test]
fn dice_below_a_unit_are_still_a_question() {
    for lines in ["2 @ BS3+ S4", "Gun\n24\"\n2\n3+\n4\n0\n1", "M\n6\"\nT\n5\nSV\n4+\nW\n3\nLD\n6+\nOC\n1"] {
        assert_eq!(super::questions(&results(&format!("unit A\n{lines}\n6\nD6"))), ["6", "D6"]);
    }
}

const DATASHEET: &str = "(⌀32mm)
M T SV W LD OC
3x Warden 6\" 4 3+ 2 6+ 2
RANGED WEAPONS RANGE A BS S AP D
➤ Coil gun – low x2 24\" 1 3+ 5 -1 1
➤ Coil gun – high hazardous 24\" 1 3+ 8 -2 2
Pick one of the two before the unit shoots.
MELEE WEAPONS
Drill
Melee
3
3+
5
-1
1
ABILITIES
CORE: Deep Strike, Feel No Pain 5+, Stealth
FACTION: Old Vows
Dug In: Swap the Hit roll and the Wound roll of blows struck against this unit.
UNIT COMPOSITION
■ 3-6 Wardens
3 models 90 pts
6 models
180
KEYWORDS: Infantry, Grenades, Wardens
FACTION KEYWORDS:
Lamplighters";

#[test]
fn a_whole_datasheet_gives_its_stats_and_lists_the_rest() {
    let written = "3x T4 Sv3+ W2 FNP5+ [Infantry, Stealth]\n2x 1 @ 24\" BS3+ S5 AP-1\n\
        or 1 @ 24\" BS3+ S8 AP-2 D2\n3 @ WS3+ S5 AP-1";
    let damage =
        |lines| results(&file(lines)).iter().map(|result| result["damage"].clone()).collect::<Vec<_>>();
    assert_eq!(damage(DATASHEET), damage(written));
    let report = run(DATASHEET).answered();
    for name in ["Old Vows", "Dug In"] {
        assert_has(&report, name);
    }
    assert!(!report.contains("Deep Strike"));
    assert_has(&run(&DATASHEET.replace("3x ", "").replace(" x2", "")).stderr, "one model or one weapon");
    assert!(!run(DATASHEET).stderr.contains("one model or one weapon"));
    run("T4 Sv3+ W2\nWARGEAR OPTIONS\n5x T4 Sv9+ W2").refused("Save");
}

#[test]
fn a_row_may_stand_in_a_question() {
    let pasted = results("Beam gun (x4) twin-linked 48\" 1 3+ 12 -3 D6+1 vs 2x Hulk 8\" 10 3+ 9 6+ 3");
    let written = results("4x 1 @ BS3+ S12 AP-3 D6+1 [Twin-linked] vs 2x T10 Sv3+ W9");
    assert_eq!(pasted[0]["damage"], written[0]["damage"]);
}
