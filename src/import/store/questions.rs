//! Questions in a player's words, about invented datasheets.

use serde_json::{Value, json};

use super::testing::{Pasted, assert_has, data_set, guard, source, store, weapon};
use crate::answer::{Answer, Extras, Outcome};
use crate::{Options, Workbook};

fn single(name: &str, faction: &str, profile: &str, weapons: &[Value]) -> Value {
    let carried: serde_json::Map<_, _> = (0..weapons.len()).map(|at| (at.to_string(), json!(1))).collect();
    json!({
        "name": name,
        "factions": [faction],
        "sizes": [{"points": 100, "models": [1]}],
        "models": [{"name": name, "profile": profile, "weapons": carried}],
        "weapons": weapons,
    })
}

fn loader(file: &str) -> Pasted {
    let mut guard = guard();
    guard["models"][1]["profile"] = json!("T4 Sv3+ W2 Ld7+");
    guard["models"][0]["profile"] = json!("T4 Sv3+ W2 Ld7+");
    let modes = ["Dew caster - gentle: 1 @ 24\" BS3+ S6", "Dew caster - supercharge: 1 @ 24\" BS3+ S9 AP-3"];
    guard["weapons"].as_array_mut().unwrap().push(json!({"name": "Dew caster", "modes": modes}));
    let swap = |to: usize, per_unit: Value| json!({"models": [1], "replaces": [{"weapon": 0}], "choices": [[{"weapon": to}]], "per_model": 1, "per_unit": per_unit});
    guard["wargear"] =
        json!({"options": [swap(1, json!([{"count": 1, "per_models": 5}])), swap(2, json!([]))]});

    let axe = weapon("Reed axe", "6 @ WS2+ S8 AP-3 D2");
    let mut orla =
        single("Orla the Grey", "Grey Veil", "T4 Sv3+ W5 Ld5+ [Character]", std::slice::from_ref(&axe));
    orla["leads"] = json!(["Mist Guard"]);
    orla["abilities"] = json!([{"name": "Urge", "lines": ["ability Urge: led unit [+1 to hit]"]}]);
    orla["models"][0]["abilities"] = json!([0]);
    let lance = |skill| weapon("Storm lance", &format!("1 @ 48\" BS{skill}+ S12 AP-3 D=3"));
    let mut patrol = single("Dawn Patrol Bog Dreadnought", "Mistborn", "T5 Sv3+ W5", &[]);
    patrol["is_combat_patrol"] = json!(true);
    let units = [
        guard,
        orla,
        patrol,
        single("Bog Dreadnought", "Mistborn", "T9 Sv3+ W8", &[weapon("Spit gun", "1 @ 12\" BS3+ S4"), axe]),
        single("Fog Lancer", "Mistborn", "T9 Sv3+ W8", &[lance(3)]),
        single("Moor Lancer", "Mistborn", "T9 Sv3+ W8", &[lance(3)]),
        single("Wain", "Dustborn", "T8 Sv3+ W9", &[lance(5)]),
        single("Wain", "Mistborn", "T9 Sv3+ W9", &[]),
        single("Cart", "Dustborn", "T7 Sv3+ W9", &[]),
        single("Cart", "Mistborn", "T7 Sv3+ W9", &[]),
    ];
    let mut all = source("set", "data_set", "2026-06-20", units);
    all.factions = data_set().factions;
    Pasted(file.into(), store([&all]))
}

fn ask_with(file: &str, question: &str) -> crate::Result<Workbook> {
    let mut options = Options::default();
    options.load.extend((!file.is_empty()).then(|| "list.odds".into()));
    Workbook::ask(question, &options, &loader(file))
}

fn title(file: &str, question: &str) -> String {
    ask_with(file, question).unwrap_or_else(|error| panic!("{error}")).questions()[0].cells[0].title.clone()
}

fn answer(question: &str) -> Answer {
    let workbook = ask_with("", question).unwrap();
    workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap()
}

fn said(question: &str) -> String {
    match ask_with("", question) {
        Ok(workbook) => workbook.warnings().iter().map(|it| it.one_line() + "\n").collect(),
        Err(error) => error.diagnostics()[0].one_line(),
    }
}

#[test]
fn each_guess_is_echoed_in_a_line_that_means_the_same() {
    let cases = [
        ("10 mist guards into orla", "Mist Guard (10 models) vs Orla the Grey"),
        ("2 fog lancers into a bog dread", "2x Fog Lancer vs Bog Dreadnought"),
        ("fog lancer into a dustborn wain", "Fog Lancer vs Dustborn/Wain"),
        ("fog lancer into 10 marines", "Fog Lancer vs MEQ (10 models)"),
        ("10 mist guard with hail guns into a wain", "Mist Guard (10 models, with 2x Hail gun) vs Wain"),
        ("hail gun mist guard into a wain", "Mist Guard (with 1x Hail gun) vs Wain"),
        (
            "mist guard with 1 hail gun and casters, overcharged, into a wain",
            "Mist Guard (with 1x Hail gun, 3x Dew caster - supercharge) vs Wain",
        ),
        ("orla with mist guard shooting a wain", "Grey Veil/Mist Guard and Orla the Grey vs Wain"),
        ("fog lancer into mist guard led by orla", "Fog Lancer vs Grey Veil/Mist Guard and Orla the Grey"),
        ("mist guard and a fog lancer into a wain", "Mist Guard then Fog Lancer vs Wain"),
        ("mist guard with vow into a wain", "Mist Guard vs Wain with Old Vow"),
        ("2 storm lances into a wain", "2x Storm lance: 1 @ 48\" BS3+ S12 AP-3 D=3 vs Wain"),
        ("a storm lance hitting on 2s into a wain", "Storm lance: 1 @ 48\" BS2+ S12 AP-3 D=3 vs Wain"),
        ("a bog dread into a wain", "Bog Dreadnought in melee vs Wain"),
        ("a bog dread into a wain in cover", "Bog Dreadnought vs Wain with cover"),
        ("a bog dread with a spit gun into a wain", "Bog Dreadnought (with 1x Spit gun) vs Wain"),
        (
            "how many mist guard with orla die if a fog lancer shoots them",
            "Fog Lancer vs Grey Veil/Mist Guard and Orla the Grey",
        ),
        ("Bog Dreadnought vs Wain in its best phase", "Bog Dreadnought in melee vs Wain"),
        (
            "plan a fog lancer, 10 mist guard vs a wain, a cart",
            "plan Fog Lancer, Mist Guard (10 models) vs Wain, Cart",
        ),
        ("Bog Dreadnought vs Wain", "Bog Dreadnought vs Wain"),
        ("will 10 mist guard fail battle-shock", "2D6 < 7"),
        ("chance mist guard with orla pass battle-shock", "2D6 >= 5"),
    ];
    for (words, echo) in cases {
        assert_eq!(title("", words), echo, "{words}");
        assert_eq!(answer(echo).outcome.mean_damage(), answer(words).outcome.mean_damage(), "{words}");
        if let Some(form) = &ask_with("", words).unwrap().questions()[0].form {
            assert_eq!(title("", &form.to_string()), echo, "{form}");
        }
    }
}

#[test]
fn wargear_changes_the_dice_and_the_points() {
    // Each rifle has two shots that wound on 6s, and each hail gun one that wounds on 4s. Two in three hit.
    let answer = answer("10 mist guard with hail guns into T8 Sv7+");
    let Outcome::Attack(attack) = answer.outcome else { panic!() };
    assert_eq!((attack.damage.mean().to_string(), attack.attacker_points), ("22/9".into(), Some(180)));
}

#[test]
fn what_a_datasheet_does_not_allow_is_answered_with_a_warning() {
    assert_has(&said("mist guard with 2 hail guns into a wain"), "does not allow 2x Hail gun in 5 models");
    assert!(!said("10 mist guard with 2 hail guns into a wain").contains("does not allow"));
    assert_has(&said("mist guard with a storm lance into a wain"), "`Storm lance` is not on the datasheet");
    assert_has(&said("fog lancer into a wain led by orla"), "do not let `orla` join `wain`");
}

#[test]
fn what_is_unclear_is_refused_with_its_meanings() {
    assert_has(&said("a lancer into a wain"), "`Fog Lancer` or `Moor Lancer`");
    assert_has(&said("mist guard with ladles into a wain"), "it has Fog rifle, Hail gun, Dew caster");
    assert_has(&said("a bog dreadnougt into a wain"), "did you mean `Bog Dreadnought`?");
    assert!(!said("a bog deathnaught into a wain").contains("did you mean"));
}

#[test]
fn a_shared_name_is_only_spoken_of_where_it_matters() {
    assert_has(&said("fog lancer into a wain"), "write `Dustborn/Wain`");
    assert!(!said("fog lancer into a cart").contains("Dustborn"));
}

#[test]
fn the_other_phase_is_given() {
    let notes = answer("a bog dread into T4 Sv7+").about.notes;
    assert!(notes.iter().any(|note| note.text.contains("Shooting, its mean damage is 0.33")), "{notes:?}");
}

#[test]
fn turns_and_luck_are_put_in_a_sentence() {
    // A lance destroys it with a chance of 2/3 * 5/6 * 1/2 in each turn.
    let advice = |question| answer(question).outcome.advice().unwrap().to_owned();
    assert_has(
        &advice("how many turns does T4 Sv7+ 4++ W3 survive a fog lancer"),
        "by turn 3. The chance after each turn is 28%, 48%, 62%",
    );
    assert_has(
        &advice("fog lancer into T4 Sv7+ 4++ W3, I rolled 0, how unlucky?"),
        "0 damage or less has a chance of 72.2%",
    );
}

#[test]
fn a_command_re_roll_goes_to_the_roll_that_gains_most() {
    // It is better spent on the 6 to wound than on the 3 to hit: 2/3 * 11/36 * 3.
    let mean = answer("fog lancer into T24 Sv7+ with a command reroll").outcome.mean_damage();
    assert_eq!(mean.to_string(), "11/18");
}

#[test]
fn a_lists_unit_comes_first_and_with_its_leader() {
    let list = "army Mine\nunit Fen Berzerkers 1\n 5x T4 Sv3+ W2\n 5x Axe: 3 @ WS3+ S5\n\
        unit Fen Berzerkers 2\n 10x T4 Sv3+ W2\n 10x Axe: 3 @ WS3+ S5\n\
        unit Brann the Bold leads Fen Berzerkers 2\n T4 Sv3+ W4\n Axe: 5 @ WS2+ S5\n\
        unit Old Fog Lancer\n T9 Sv3+ W8\n Gun: 1 @ BS3+ S9\n";
    let cases = [
        ("10 zerks into a wain", "Fen Berzerkers 2 (10 models) and Brann the Bold in melee vs Wain"),
        ("zerks with brann into a wain", "Fen Berzerkers 2 and Brann the Bold in melee vs Wain"),
        ("10 zerks alone into a wain", "Fen Berzerkers 2 (10 models) in melee vs Wain"),
        ("a lancer into 10 zerks", "Old Fog Lancer vs Fen Berzerkers 2 (10 models) and Brann the Bold"),
        ("Fen Berzerkers 2 vs Wain", "Fen Berzerkers 2 in melee vs Wain"),
    ];
    for (words, echo) in cases {
        assert_eq!(title(list, words), echo, "{words}");
    }
    assert_has(&ask_with(list, "zerks into a wain").err().unwrap().to_string(), "more than one unit");
}

#[test]
fn a_files_name_may_look_like_wargear() {
    let file = "unit Guard (with pikes)\n T4 Sv3+ W2\n Pike: 3 @ WS3+ S5\n";
    assert_eq!(title(file, "Guard (with pikes) vs MEQ"), "Guard (with pikes) in melee vs MEQ");
}

#[test]
fn a_datasheet_is_shown_with_its_options() {
    let text = loader("").1.show("mist guards", &Options::default()).unwrap().text;
    assert_has(&text, "# wargear: Mist Walker: swap Fog rifle for Hail gun (at most 1 for every 5 models)");
    assert_has(&text, "# wargear: each Hail gun costs 5 pts");
}

#[test]
fn a_datasheet_lists_its_choices() {
    let choices = loader("").1.choices("Grey Veil/Mist Guard", &Options::default()).unwrap().unwrap();
    assert_eq!((choices.sizes, choices.wargear), (vec![5, 10], vec!["Hail gun".into(), "Dew caster".into()]));
    assert!(loader("").1.choices("Nobody", &Options::default()).unwrap().is_none());
}
