//! `ability` and `option` lines, switches and `amend`. Each is checked against the plain effects that it stands for.

use serde_json::{Value, json};

use crate::{Desk, Ran, assert_has, results};

/// Each `@Name` is a place for lines.
const ARMY: &str = "@Top
army Blue
@Army
unit Squad (90 pts)
  5x Trooper: T4 Sv3+ W2 [Infantry]
  2x Rifle: 2 @ BS3+ S4 AP-1
  1x Lancer: 1 @ BS3+ S9 AP-3 D=3
  2x Knife: 2 @ WS3+ S4
@Squad
unit Chief (80 pts) leads Squad
  T4 Sv3+ W4 [Psyker]
  Long gun: 2 @ BS3+ S5 AP-1 D2
@Chief
unit Walker (120 pts)
  T9 Sv3+ W8 [Vehicle]
  Cannon: 3 @ BS3+ S8 AP-2 D2
@Walker
";

const GUN: &str = "3 @ BS3+ S8 AP-2 D2";

fn file(lines: &[(&str, &str)], question: &str) -> String {
    let fill = |line: &str| match line.strip_prefix('@') {
        Some(place) => {
            lines.iter().filter(|each| each.0 == place).map(|each| format!("{}\n", each.1)).collect()
        }
        None => format!("{line}\n"),
    };
    ARMY.lines().map(fill).collect::<String>() + question
}

fn run(lines: &[(&str, &str)], question: &str, flags: &str) -> Ran {
    Desk::with("a.odds", file(lines, question)).run(&format!("report a.odds {flags}"))
}

/// It must have no warning.
#[track_caller]
fn answer(lines: &[(&str, &str)], question: &str) -> Value {
    let report = run(lines, question, "--strict --format json").answered();
    serde_json::from_str::<Value>(&report).unwrap()["results"][0].take()
}

#[track_caller]
fn same(lines: &[(&str, &str)], question: &str, plain: &str) {
    assert_eq!(answer(lines, question)["damage"], answer(&[], plain)["damage"], "{question}");
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|each| each["name"].as_str().unwrap()).collect()
}

#[test]
fn a_line_for_the_rest_of_the_army_passes_over_its_own_unit() {
    let line = "ability Spot: rest of army [+1 to hit]";
    same(&[("Chief", line)], "Walker vs MEQ", "Walker vs MEQ with +1 to hit");
    same(&[("Chief", line)], "Squad and Chief vs MEQ", "Squad and Chief vs MEQ");
    same(&[("Walker", line)], "Walker vs MEQ", "Walker vs MEQ");
    same(&[("Walker", line), ("Chief", line)], "Walker vs MEQ", "Walker vs MEQ with +1 to hit");
    same(&[("Walker", "ability Spot: rest of army Psyker [+1 to hit]")], "Squad vs MEQ", "Squad vs MEQ");
}

#[test]
fn an_army_line_reaches_a_joined_unit_once_by_all_its_keywords() {
    let aura = "ability Zeal: army Infantry & Psyker [+1 attacks]";
    let lines = [("Walker", aura), ("Chief", aura), ("Army", aura)];
    same(&lines, "Squad and Chief vs Tank", "Squad and Chief vs Tank with +1 attacks");
    same(&lines, "Squad vs Tank", "Squad vs Tank");
    same(&lines, "Walker vs Tank", "Walker vs Tank");
}

#[test]
fn a_stratagem_is_for_any_unit_and_for_written_stats() {
    let lines = [("Top", "option Aim: [+1 to hit]\noption Smoke: [-1 to be wounded]")];
    same(&lines, &format!("{GUN} vs MEQ with Aim"), &format!("{GUN} vs MEQ with +1 to hit"));
    same(&lines, "Walker vs MEQ with smoke and cover", "Walker vs MEQ with -1 to wound, cover");
    same(&lines, "Walker [Aim] then Squad vs Tank", "Walker [+1 to hit] then Squad vs Tank");
    same(&lines, "Walker vs Tank [all options]", "Walker vs Tank with -1 to wound");
}

#[test]
fn without_comes_anywhere_and_beats_all_options() {
    let lines =
        [("Walker", "ability Drill: [+1 to hit]\noption Fury: [+1 attacks]\nability Aim: [+1 to wound]")];
    for question in [
        "Walker vs Tank with cover without Drill, Aim",
        "Walker vs Tank without Drill and Aim with cover",
        "Walker vs Tank with cover, all options, without Drill, without Fury, Aim",
        "Walker [without Drill, Aim] vs Tank with cover",
    ] {
        same(&lines, question, "Walker vs Tank with cover");
        let asked = answer(&lines, question);
        assert_eq!(answer(&lines, asked["question"].as_str().unwrap()), asked);
    }
    let flags = "--with 'Fury without Drill, Aim' --format json --strict";
    assert_has(
        &run(&lines, "Walker vs Tank", flags).answered(),
        "Walker vs Tank with Fury without Drill, Aim",
    );
}

#[test]
fn shared_states_reach_both_sides() {
    let lines = [
        ("Squad", "ability Dug In: [FNP 5+: when on objective]"),
        (
            "Walker",
            "ability Evict: [+1 to hit: when target on objective, +1 to wound: below starting strength]",
        ),
    ];
    let held = "Walker vs Squad [FNP 5+]";
    same(&lines, "Walker vs Squad with on objective", held);
    same(&lines, "Walker vs Squad with target on objective", &format!("{held} with +1 to hit"));
    same(&lines, "Walker vs Squad [on objective]", &format!("{held} with +1 to hit"));
    same(&lines, "Walker vs Tank with below half strength", "Walker vs Tank with +1 to wound");
    same(&lines, "Walker (7 wounds left) vs Tank", "Walker vs Tank with +1 to wound");
    same(&[], "Walker vs Tank with closest target, all options", "Walker vs Tank");
}

#[test]
fn a_switch_wins_over_slang() {
    let lines = [("Walker", "option Lethals!: [+1 to hit]")];
    same(&lines, "Walker vs Tank with lethals", "Walker vs Tank with +1 to hit");
    same(&lines, "Walker into Tank with lethals in cover", "Walker vs Tank with +1 to hit, cover");
    same(&lines, "Walker vs Tank without cover", "Walker vs Tank");
}

#[test]
fn a_question_can_have_its_own_switch() {
    let gun = format!("{GUN} [+1 to hit: when Steady] vs Tank");
    same(&[], &format!("{gun} with Steady"), &format!("{GUN} vs Tank with +1 to hit"));
    assert_eq!(names(&answer(&[], &gun)["switches_off"]), ["Steady"]);
}

#[test]
fn choices_are_made_together_and_the_target_replies() {
    // Neither half of the better pair gains anything by itself.
    let pair =
        "ability A: [re-roll hit 1s] or [critical hits 2+]\nability B: [Assault] or [Sustained Hits 2]";
    let lines = [("Walker", pair), ("Squad", "ability Guard: [Inv 6+] or [half damage] or [-1 damage]")];
    same(&lines, "Walker vs Squad", "Walker vs Squad [half damage] with critical hits 2+, Sustained Hits 2");
    let answer = answer(&lines, "Walker vs Squad");
    let picked = json!({"name": "Guard", "side": "target", "unit": "Squad", "effects": ["half damage"], "chosen": true,
            "as_played": false, "unchecked": false});
    assert_eq!(answer["abilities"][2], picked);
    assert_has(&answer["notes"].to_string(), "Picks [Sustained Hits 2] for B.");
}

#[test]
fn many_choices_are_made_in_turn() {
    let many: String = (0..7).map(|n| format!("ability A{n}: [Assault] or [+1 strength]\n")).collect();
    same(&[("Walker", &many)], "Walker vs T8 Sv3+ W9", "Walker vs T8 Sv3+ W9 with +1 strength");
    assert_has(&answer(&[("Walker", &many)], "Walker vs Tank")["notes"].to_string(), "each is made in turn");
}

#[test]
fn one_weapon_is_chosen_for_each_target() {
    let lines = [("Squad", "ability Tune: [+1 attacks: chosen weapon]")];
    same(&lines, "Squad vs Tank", "Squad [+1 attacks: weapon \"Lancer\"] vs Tank");
    same(&lines, "Squad vs GEQ", "Squad [+1 attacks: weapon \"Rifle\"] vs GEQ");
    same(&[], "Squad [+1 attacks: chosen weapon] vs Tank", "Squad [+1 attacks: weapon \"Lancer\"] vs Tank");
}

#[test]
fn only_what_held_counts_and_only_what_matters_is_off() {
    let lines = [(
        "Squad",
        "ability Volley: [+1 to hit: ranged]\nability Steady: [+1 BS]\nability Hew: [+1 S]\nability Hide: [Stealth]
        ability Slayer: [+1 to wound: Monster]\noption Fury: [+1 A: melee]\noption Aim: [re-roll hits: ranged]",
    )];
    let melee = answer(&lines, "Squad vs MEQ in melee");
    assert_eq!((names(&melee["abilities"]), names(&melee["switches_off"])), (vec!["Hew"], vec!["Fury"]));
    let mean = |answer: &Value| answer.as_str().unwrap().parse::<num_rational::BigRational>().unwrap();
    let after = answer(&lines, "Squad vs MEQ in melee with Fury");
    let gain = mean(&after["damage"]["mean"]) - mean(&melee["damage"]["mean"]);
    assert_eq!(mean(&melee["switches_off"][0]["damage_added"]), gain);
    assert_eq!(names(&answer(&lines, "Walker vs Squad")["abilities"]), ["Hide"]);

    let cell = answer(&lines, "Blue vs MEQ");
    assert_eq!(
        cell["switches_off"],
        json!([{"name": "Aim", "damage_added": null, "destroyed": null, "as_played": false, "unchecked": false}])
    );
    assert_has(
        &run(&lines, "Blue vs MEQ", "").answered(),
        "Squad and Chief\n  Counted              Volley, Steady, Hew\n",
    );
}

#[test]
fn mortal_wounds_count_in_their_own_phase() {
    let lines = [(
        "Walker",
        "ability Bombs: [2 mortal wounds]\nability Ram: [1 mortal wound: melee]\nability Aim: [+1 to hit]",
    )];
    assert_eq!(names(&answer(&lines, "Walker vs Tank")["abilities"]), ["Bombs", "Aim"]);
    assert_eq!(names(&answer(&lines, "Walker vs Tank in melee")["abilities"]), ["Ram"]);
}

#[test]
fn text_is_never_a_question_and_is_listed() {
    for text in [
        "Roll off vs the enemy, with a [BONUS] (see 3: a, b.",
        "A 5+ save is granted @ dawn.",
        "[LETHAL HITS] is given to this unit.",
    ] {
        let line = format!("ability Old Hand: {text}");
        let lines = [("Walker", line.as_str())];
        same(&lines, "Walker vs Tank", "Walker vs Tank");
        assert_eq!(answer(&lines, "Walker vs Tank")["not_modelled"], json!(["Walker: Old Hand"]));
    }
}

#[test]
fn names_may_start_with_the_new_words() {
    let old = results(
        "unit Amend Crew\n Option A: 2 @ BS3+ S4\n Ability gun 24\" 2 3+ 4 0 1\n Amend gun: 2 @ BS3+ S4
        unit Men without Fear\n Option B: T4 Sv3+ W9
        Amend Crew vs Men without Fear\n Option C: 6 @ BS3+ S4 vs Man without Hat: T4 Sv3+ W9",
    );
    assert_eq!(old[0]["stages"]["attacks"]["mean"], "6");
    assert_eq!(old[0]["damage"], old[1]["damage"]);
}

#[test]
fn slips_get_warnings() {
    let lines = [("Squad", "option Last Rounds: [+1 A]"), ("Walker", "option Last Stand: [+1 A]")];
    for (question, words) in [
        ("Squad vs Tank with Last Ronds", "did you mean `Last Rounds`?"),
        ("Squad vs Tank with Last Stand", "the nearest name here is `Last Rounds`"),
        ("Squad [Last Stand] vs Walker", "is on a unit that does not have it"),
        ("amend Squad\nability X [+1 to hit]", "needs a name and a colon"),
        ("amend Squad\nability One with Night: [+1 A]\nSquad vs Tank without One with Night", "in quotes"),
        ("Squad vs Tank without Lost Rounds", "no ability called `Lost Rounds`"),
        ("amend Squad\nability X: +1 to hit\nSquad vs Tank", "put its effects in square brackets"),
    ] {
        run(&lines, question, "--strict").refused(words);
    }
    run(&lines, "Squad vs Tank", "--strict --with 'Last Stand'").refused("nothing in any question has");
    run(&lines, "Squad vs Tank\nWalker vs Tank", "--strict --with 'Last Stand'").answered();
    run(&lines, "Blue vs Tank with Last Stand", "--strict").answered();
    let hinted = run(&[("Squad", "ability X: [+1 A: Dawn]")], "Squad vs Tank", "--strict").answered();
    assert_has(&hinted, "“Dawn” is read as a keyword");
}

#[test]
fn amend_changes_a_unit() {
    let amended = "amend Squad\n remove Lancer\n 3x Rifle: 1 @ BS3+ S8 AP-2 D2\n 2x Trooper: T9 Sv3+ W4\n";
    same(&[], &format!("{amended}Squad vs Tank"), "Walker vs Tank");
    same(&[], &format!("{amended}{GUN} [Anti-Infantry 2+] vs Squad"), &format!("{GUN} vs 2x T4 Sv3+ W4"));
    let joined = answer(&[], "amend Walker\n leads Squad\nBlue vs Tank");
    assert_eq!(joined["attacker"], "Squad and Chief and Walker");
    let fewer = answer(&[], "amend Blue\n remove Squad\nBlue vs Tank");
    assert_eq!(fewer["attacker"], "Chief");
    let lines = [("Army", "ability Oath: [+1 to hit]"), ("Chief", "ability Aura: army [+1 A]")];
    let replaced = "amend Blue\n ability Oath: [+1 to wound]\namend Chief\n remove Aura\nWalker vs Tank";
    same(&lines, replaced, "Walker vs Tank with +1 to wound");
}

#[test]
fn amend_changes_a_roster() {
    let desk = Desk::with("mine.ros", include_bytes!("../fixtures/raiders.ros"));
    desk.write(
        "a.odds",
        "include mine.ros\namend Reavers\n option Frenzy: [+1 A]\nReavers vs MEQ with Frenzy",
    );
    let plain = desk.results("'Reavers vs MEQ with +1 A' --load mine.ros");
    assert_eq!(desk.results("report a.odds")[0]["damage"], plain[0]["damage"]);
}

#[test]
fn amend_finds_its_unit_in_any_file_and_says_what_is_gone() {
    let desk = Desk::with("army.odds", file(&[], ""));
    desk.write("mine.odds", "amend Blue/Walker\n ability Aim: [+1 to hit]");
    let plain = &answer(&[], "Walker vs Tank with +1 to hit")["damage"];
    for loads in ["--load mine.odds --load army.odds", "--load army.odds --load mine.odds"] {
        assert_eq!(&desk.results(&format!("'Walker vs Tank' {loads}"))[0]["damage"], plain);
    }
    desk.write(
        "last.odds",
        "amend Walker\n ability Aim: []\ninclude army.odds\ninclude mine.odds\nWalker vs Tank",
    );
    assert_eq!(desk.results("report last.odds")[0]["damage"], answer(&[], "Walker vs Tank")["damage"]);
    run(&[], "amend Scouts\n remove Rifle", "").refused("no unit or army called `Scouts` to amend");
    run(&[], "amend Squad\n remove Rifel", "").refused("did you mean `Rifle`?");
    run(&[], "amend Blue\n 1 @ BS3+ S4", "").refused("is an army");
}

#[test]
fn a_file_amends_after_what_it_includes_in_any_order() {
    let desk = Desk::with("base.odds", "unit A\nGun: 1 @ S9 [Torrent]\namend A\nGun: 6 @ S9 [Torrent]\n");
    desk.write("mine.odds", "include base.odds\namend A\nGun: 12 @ S9 [Torrent]\n");
    desk.write("all.odds", "include base.odds\ninclude mine.odds\n");
    desk.write("ask.odds", "A vs T1 Sv7+");
    for files in ["base.odds mine.odds", "mine.odds base.odds", "all.odds", "base.odds all.odds"] {
        assert_eq!(desk.results(&format!("report {files} ask.odds"))[0]["damage"]["mean"], "10", "{files}");
    }
}

#[test]
fn a_unit_is_led_by_either_of_its_names() {
    let mean = |led: &str| {
        let squad = "unit Squad\nalso called Boys\nT4 Sv3+ W2\n6 @ S4 [Torrent]\nability Lead: led unit [+1 to wound]";
        let file = format!("{squad}\nunit Captain leads {led}\nT4 Sv3+ W5\nSquad and Captain vs T4 Sv7+");
        results(&file)[0]["damage"]["mean"].clone()
    };
    assert_eq!([mean("Squad"), mean("Boys")], ["3", "3"]);
}

#[test]
fn a_file_of_amendments_is_no_text_list() {
    let desk = Desk::with("army.odds", "unit Captain\n6 @ S4 [Torrent]\nCaptain vs T4 Sv7+");
    desk.write("mine.odds", "amend Captain (90 pts)\nability Aim: [+1 to wound]");
    assert_eq!(desk.results("report army.odds mine.odds")[0]["damage"]["mean"], "4");
}

#[test]
fn what_cannot_be_used_is_not_dropped_in_silence() {
    use crate::roster_builder::{ELEVENTH, model, roster, stats};
    for amendment in ["amend A (100 pts)", "amend A\nalso called B"] {
        let file = format!("army A\nunit U\n1 @ BS3+ S4\n{amendment}\nU vs MEQ");
        Desk::with("test.odds", file).run("report test.odds").refused("is an army");
    }
    let five = roster(ELEVENTH, vec![model(5, "Guard", vec![stats("Guard", "4|3+|2")])]).to_string();
    let desk = Desk::with("five.json", five.replace("\"number\":5", "\"number\":\"five\""));
    assert_has(&desk.run("import five.json").stderr, "`five`, which cannot be read, so 1 is taken");
    assert_eq!(desk.run("abilities five.json --swap").code, Some(2));
}

#[test]
fn all_options_leaves_a_units_strength_as_it_is() {
    let line = "ability Rage: [+1 attacks: below half strength, +1 to wound: target below starting strength]";
    let lines = [("Walker", line), ("Walker", "option Aim: [+1 to hit]")];
    same(&lines, "Walker vs Tank with all options", "Walker vs Tank with +1 to hit");
    same(
        &lines,
        "Walker (3 wounds left) vs Tank with all options",
        "Walker vs Tank with +1 to hit, +1 attacks",
    );
}

#[test]
fn switches_that_exclude_each_other_are_one_choice() {
    let moves = [("Walker", "ability Dash: [+1 to hit: when advanced, +3 attacks: when fell back]")];
    same(&moves, "Walker vs Tank with all options", "Walker vs Tank with +3 attacks");
    same(&moves, "Walker vs Tank with advanced, fell back", "Walker vs Tank with +3 attacks");
    same(&moves, "Walker vs Tank with advanced, all options", "Walker vs Tank with +1 to hit");
    same(&moves, "Walker vs Tank with stationary, all options", "Walker vs Tank");
    same(&moves, "Walker [charged] vs Tank with all options", "Walker vs Tank");

    let hiding = [("Squad", "ability Lurk: [FNP 6+: when hidden, Inv 4+: when not hidden]")];
    same(&hiding, "Walker vs Squad with all options", "Walker vs Squad [Inv 4+]");
    let own = [("Walker", "ability Mode: [+1 to hit: when Aim] or [+3 attacks: when Spray]")];
    same(&own, "Walker vs Tank with all options", "Walker vs Tank with +3 attacks");
}

#[test]
fn one_ability_counts_once_wherever_its_copies_are() {
    let (question, once) = ("Squad and Chief vs MEQ", "Squad and Chief vs MEQ with +1 attacks");
    let drill = |reach| format!("ability Drill: {reach} [+1 attacks]");
    let second = format!("{}\nunit Aide leads Squad\nT4 Sv3+ W3\n{}", drill("led unit"), drill("led unit"));
    same(&[("Chief", &second)], "Squad and Chief and Aide vs MEQ", once);
    for (place, reach, other_place, other_reach) in [
        ("Chief", "led unit", "Chief", ""),
        ("Chief", "led unit", "Squad", "unit"),
        ("Chief", "unit", "Chief", "army"),
        ("Squad", "", "Army", "army"),
        ("Chief", "army", "Walker", "army"),
    ] {
        same(&[(place, &drill(reach)), (other_place, &drill(other_reach))], question, once);
    }
    let lines = [("Chief", &*drill("led unit")), ("Army", "option Drill: army [+1 attacks]")];
    same(&lines, &format!("{question} with Drill"), once);
    let lines = [("Chief", &*drill("led unit")), ("Squad", "ability Zeal: unit [+1 attacks]")];
    same(&lines, question, "Squad and Chief vs MEQ with +2 attacks");
}

#[test]
fn a_choice_that_a_leader_and_its_unit_both_have_is_made_once() {
    let stance = "ability Stance: unit [Lethal Hits] or [Sustained Hits 1]";
    for question in ["Squad and Chief vs Tank", "Squad and Chief in melee vs Squad with strike back"] {
        let [both, one] = [&[("Squad", stance), ("Chief", stance)][..], &[("Squad", stance)]];
        assert_eq!(answer(both, question)["damage"], answer(one, question)["damage"], "{question}");
    }
}

#[test]
fn unless_fails_once_its_loss_is_switched_on() {
    let lines = [("Walker", "ability Fresh: [+1 to hit: unless target below starting strength]")];
    same(&lines, "Walker vs MEQ", "Walker vs MEQ with +1 to hit");
    same(&lines, "Walker vs MEQ with target below half strength", "Walker vs MEQ");
    same(&lines, "Walker vs MEQ (4 models)", "Walker vs MEQ (4 models)");
}

#[test]
fn a_cap_is_on_the_mortal_wounds_of_all_the_models() {
    let lines = [("Squad", "ability Ram: [D6cs>=4 mortal wounds per model: at most 2]")];
    same(&lines, "Squad vs Tank", "Squad vs Tank with min(2, 5D6cs>=4) mortal wounds");
    assert_eq!(names(&answer(&lines, "Squad vs Tank")["abilities"]), ["Ram"]);
}

#[test]
fn a_weapons_name_may_end_in_weapon() {
    let lines = [("Walker", "Relic weapons: 2 @ WS3+ S4\nability Old: [+1 to hit: weapon \"relic\"]")];
    assert_eq!(names(&answer(&lines, "Walker vs MEQ in melee")["abilities"]), ["Old"]);
}

#[test]
fn a_units_ability_outlives_its_own_character() {
    let (band, question) = (
        "unit Band\nT4 Sv7+ W3\nT4 Sv7+ W1 [Character]",
        "1 @ S8 [Torrent, Precision] then 2 @ BS4+ S4 vs Band",
    );
    let [shared, own] = ["unit ", ""].map(|reach| format!("{band}\nability Mist: {reach}[-1 to be hit]"));
    assert_eq!(
        answer(&[("Walker", &shared)], question)["damage"],
        answer(&[("Walker", &own)], question)["damage"]
    );
}
