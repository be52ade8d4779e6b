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
    assert_has(&warnings(list, "a lancer into brann"), "without the unit that it leads");
}

#[test]
fn a_lists_unit_keeps_its_weapons_and_losses_when_a_mode_is_named() {
    let list = "unit Mist Guard\n 3x T4 Sv3+ W2\n Own gun: 6 @ BS3+ S4\n\
        Dew caster - gentle: 5 @ BS3+ S6\n or Dew caster - supercharge: 1 @ BS3+ S9 AP-3\n\
        amend Mist Guard\n 2 wounds left\n";
    let mean = |workbook: &Workbook| {
        workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap().outcome.mean_damage()
    };
    let by_hand = list.replace("Dew caster - gentle: 5 @ BS3+ S6\n or ", "");
    let expected = mean(&ask_with(&by_hand, "Mist Guard vs GEQ").unwrap());
    assert_ne!(mean(&ask_with(list, "Mist Guard vs GEQ").unwrap()), expected);

    let question = "mist guard overcharged into GEQ";
    let asked = ask_with(list, question).unwrap();
    assert_eq!(mean(&asked), expected);
    assert_has(&title(list, question), "2 wounds left");
    assert_eq!(mean(&ask_with(list, &title(list, question)).unwrap()), expected);
    let linked = ask_with(&asked.excerpt().unwrap(), &asked.excerpt_question().unwrap());
    assert_eq!(mean(&linked.unwrap()), expected);
}

fn warnings(file: &str, question: &str) -> String {
    ask_with(file, question).unwrap().warnings().iter().map(|it| it.one_line() + "\n").collect()
}

#[test]
fn a_datasheet_that_stands_in_for_a_lists_unit_says_so() {
    let list = "unit Mist Guard\n 3x T4 Sv3+ W2\n Own gun: 6 @ BS3+ S4\n";
    assert_has(&warnings(list, "guard with dew casters into GEQ"), "not your list's `Mist Guard`");
}

#[test]
fn a_lists_unit_is_found_by_its_number_or_by_words_that_are_effects() {
    let unit = |name| format!("unit {name}\n T4 Sv3+ W2\n Gun: 1 @ BS3+ S9\n");
    let list = String::from_iter(["Wain of Reeds 1", "Wain of Reeds 2", "The Twin Blast"].map(unit));
    assert_eq!(title(&list, "wain 2 into twin blast"), "Wain of Reeds 2 vs The Twin Blast");
    assert_eq!(title(&list, "twin blast into wain 1"), "The Twin Blast vs Wain of Reeds 1");
}

#[test]
fn a_weapon_that_is_amended_without_its_count_is_pointed_out() {
    let file = |line| format!("unit Guard\n 5x T4 Sv3+ W2\n 5x Gun: 1 @ BS3+ S4\namend Guard\n {line}\n");
    assert_has(&warnings(&file("Gun: 1 @ BS4+ S4"), "Guard vs MEQ"), "had 5 of `Gun`");
    assert_eq!(warnings(&file("5x Gun: 1 @ BS4+ S4"), "Guard vs MEQ"), "");
}

#[test]
fn the_end_of_a_lists_name_comes_before_some_words_of_a_datasheets() {
    let unit = |name| format!("unit {name}\n T4 Sv3+ W2\n Gun: 1 @ BS3+ S9\n");
    let list = String::from_iter(["Captain in Bog Armour", "Walkers with Dew Casters"].map(unit));
    assert_eq!(title(&list, "bog into a wain"), "Captain in Bog Armour vs Wain");
    assert_has(
        &title(&list, "mist guard with dew casters into a wain"),
        "Mist Guard (with 4x Dew caster) vs",
    );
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

fn ranking(loader: &Pasted, question: &str) -> crate::answer::Ranking {
    let workbook =
        Workbook::ask(question, &Options::default(), loader).unwrap_or_else(|error| panic!("{error}"));
    match workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap().outcome {
        Outcome::Ranking(ranking) => *ranking,
        _ => panic!("`{question}` is no ranking"),
    }
}

#[test]
fn a_faction_is_ranked_with_each_datasheet_once_at_its_best() {
    let all = ranking(&loader(""), "best mistborn anti-tank").ranking;
    let mut names = Vec::from_iter(all.iter().map(|it| &*it.attacker));
    names.sort_unstable();
    assert_eq!(names, ["Bog Dreadnought", "Fog Lancer", "Mist Guard", "Moor Lancer"]);
    let loadouts = ranking(&loader(""), "rank loadouts of Mist Guard vs Transport, Tank, Knight").ranking;
    let guard = all.iter().find(|it| it.attacker == "Mist Guard").unwrap();
    assert_eq!((&guard.score, &guard.loadout), (&loadouts[0].score, &loadouts[0].loadout));
    assert_has(&guard.best.question, "Mistborn/Mist Guard (");
    let Outcome::Attack(alone) = answer(&guard.best.question).outcome else { panic!() };
    let cost = crate::notation::figure::ratio(alone.attacker_points.unwrap() as i64, 100);
    assert_eq!(alone.damage.mean() / cost, guard.best.score);
}

#[test]
fn rankings_are_asked_for_in_words() {
    let list = "army Mine\nunit Mist Guard 2 (170 pts)\n 10x T4 Sv3+ W2\n 10x Fog rifle: 2 @ BS3+ S4\n";
    let cases = [
        ("best loadout for mist guard into marines", "rank loadouts of Mist Guard vs MEQ"),
        ("what is the best anti-horde in grey veil?", "rank all Grey Veil vs GEQ, Horde"),
        ("rank Dustborn", "rank all Dustborn vs standard targets"),
        ("best dustborn units against Tank with cover", "rank all Dustborn vs Tank with cover"),
        (
            "best wargear for a bog dread in melee",
            "rank loadouts of Bog Dreadnought vs standard targets in melee",
        ),
    ];
    cases.iter().for_each(|(words, echo)| assert_eq!(title("", words), *echo));
    let of_list = title(list, "rank loadouts of Mist Guard 2 vs TEQ");
    assert_eq!(of_list, "rank loadouts of Mist Guard (10 models) vs TEQ");
}

/// Plain enumeration asks about every count of every weapon, and keeps those that the datasheet allows.
#[test]
fn the_best_loadout_is_that_of_plain_enumeration() {
    let mut seed = 7_u64;
    let mut roll = |faces: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % faces
    };
    const GUNS: [&str; 4] = ["Ash gun", "Birch gun", "Cedar gun", "Elm gun"];
    const FIELD: &str = "army Foes\nunit Mob (60 pts)\n 5x T3 Sv5+ W1\nunit Cart (90 pts)\n T7 Sv3+ W6\n";
    for _ in 0..25 {
        let mut gun = |name| {
            weapon(
                name,
                &format!("{} @ BS3+ S{} AP-{} D={}", 1 + roll(2), 4 + 2 * roll(3), roll(2), 1 + roll(2)),
            )
        };
        let weapons = Vec::from_iter(["Old gun"].into_iter().chain(GUNS).map(&mut gun));
        let mut limit = || if roll(2) == 0 { json!([]) } else { json!([{"count": 1 + roll(2)}]) };
        let options = json!([
            {"models": [0], "replaces": [{"weapon": 0}], "choices": [[{"weapon": 1}], [{"weapon": 2}]], "per_model": 1, "per_unit": limit()},
            {"models": [0], "replaces": [{"weapon": 0}], "choices": [[{"weapon": 3}]], "per_model": 1, "per_unit": limit()},
            {"models": [0], "choices": [[{"weapon": 4}]], "per_model": 1, "per_unit": [{"count": 1}], "points": 15 * roll(2)},
        ]);
        let squad = json!({
            "name": "Wood Guard",
            "factions": ["Mistborn"],
            "sizes": [{"points": 60, "models": [2]}],
            "wargear_prices": [[GUNS[0], 10 * roll(2)]],
            "models": [{"name": "Guard", "profile": "T4 Sv3+ W2", "weapons": {"0": 1}}],
            "weapons": weapons,
            "wargear": {"options": options},
        });
        let loader = Pasted(FIELD.into(), store([&source("set", "data_set", "2026-06-20", [squad])]));
        let options = Options { load: vec!["foes.odds".into()], ..Options::default() };
        let best = |attacker: &str| {
            let workbook = Workbook::ask(&format!("rank {attacker} vs Foes"), &options, &loader).unwrap();
            let is_legal = workbook.warnings().iter().all(|it| !it.message().contains("does not allow"));
            let outcome =
                workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap().outcome;
            let Outcome::Ranking(mut found) = outcome else { panic!() };
            is_legal.then(|| found.ranking.remove(0))
        };
        let each = (0..54_u32).filter_map(|code| {
            let counts = [1, 3, 9, 27].map(|place| code / place % 3);
            let taken =
                counts.iter().zip(GUNS).filter(|it| *it.0 > 0).map(|(count, gun)| format!("{count}x {gun}"));
            best(&if code == 0 {
                "Wood Guard".into()
            } else {
                format!("Wood Guard (with {})", Vec::from_iter(taken).join(", "))
            })
        });
        let found = best("loadouts of Wood Guard").unwrap();
        assert_eq!((Some(found.score), found.is_proved), (each.map(|it| it.score).max(), true));
    }
}

#[test]
fn a_review_finds_better_wargear_and_a_better_datasheet() {
    let lists = "army Mine\nunit Mist Guard (120 pts)\n 5x T4 Sv3+ W2\n 5x Fog rifle: 2 @ BS3+ S4\n\
        army Tanks\nunit Hulk (200 pts)\n T11 Sv3+ W12\n Gun: 2 @ BS3+ S9\n";
    let workbook = ask_with(lists, "review my list").unwrap();
    let outcome = workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap().outcome;
    let Outcome::Review(review) = outcome else { panic!() };
    assert_eq!(review.swaps.len(), 2);
    assert!(review.swaps.iter().any(|it| it.replacement.starts_with("Mist Guard (5 models, with")));
    for swap in &review.swaps {
        let alone = ask_with(lists, &swap.question).unwrap();
        let outcome = alone.answer(alone.questions()[0].cells[0].id, Extras::default()).unwrap().outcome;
        let Outcome::Ranking(alone) = outcome else { panic!() };
        assert_eq!((&alone.ranking[0].score, swap.points <= 120), (&swap.score, true), "{}", swap.question);
    }
}
