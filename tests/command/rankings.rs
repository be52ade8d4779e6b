//! `rank` and `review`.

use oddsmith::BigRational;
use serde_json::Value;

use crate::{Desk, assert_has, results};

const LISTS: &str = "army Home
unit Tank (100 pts)
  T9 Sv3+ W9 [Vehicle]
  2 @ BS4+ S8 AP-3 D=D6
unit Riders (80 pts)
  4x T4 Sv3+ W2
  4x 3 @ WS3+ S4
  option Howl [unchecked]: [+1 to wound]
army Away
unit Truck 1 (150 pts)
  T9 Sv3+ W6
  2 @ BS4+ S6 D2
unit Truck 2 (150 pts)
  T9 Sv3+ W6
  2 @ BS4+ S6 D2
unit Mob (60 pts)
  6x T3 Sv5+ W1
  6x 1 @ WS4+ S3
army Guns
unit Cannon (90 pts)
  T6 Sv3+ W5
  6 @ BS2+ S12 AP-3 D3
unit Mob (60 pts)
  6x T3 Sv5+ W1
  6x 1 @ WS4+ S3
";

fn ask(question: &str) -> Value {
    results(&format!("{LISTS}{question}")).remove(0)
}

fn said(arguments: &str) -> crate::Ran {
    Desk::with("lists.odds", LISTS).run(arguments)
}

fn exact(text: &Value) -> BigRational {
    text.as_str().unwrap().parse().unwrap()
}

fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

#[test]
fn a_score_is_the_mean_over_the_targets_by_their_points() {
    let ranking = ask("rank Home vs Away with cover")["ranking"].clone();
    for ranked in ranking.as_array().unwrap() {
        let attacker = ranked["attacker"].as_str().unwrap();
        let alone =
            |target| exact(&ask(&format!("{attacker} vs {target} with cover"))["points_removed_per_100"]);
        let mean = (alone("Truck 1") * whole(300) + alone("Away/Mob") * whole(60)) / whole(360);
        assert_eq!(exact(&ranked["score"]), mean, "{attacker}");
        let best = ask(ranked["best"]["question"].as_str().unwrap());
        assert_eq!(best["points_removed_per_100"], ranked["best"]["score"]);
        assert_eq!([&ranked["in_melee"], &ranked["is_underrated"]], [attacker == "Riders"; 2]);
    }
    assert!(exact(&ranking[0]["score"]) > exact(&ranking[1]["score"]));
}

#[test]
fn without_points_a_score_is_in_wounds_and_each_target_counts_the_same() {
    let ranked = ask("rank Tank vs Away/Mob, T4 Sv7+ W3");
    let alone = |target| exact(&ask(&format!("Tank vs {target}"))["damage"]["mean"]);
    assert_eq!(ranked["counts"], "wounds");
    assert_eq!(exact(&ranked["ranking"][0]["score"]), (alone("Away/Mob") + alone("T4 Sv7+ W3")) / whole(2));
}

#[test]
fn how_long_a_unit_lasts_is_the_fire_that_removes_100_of_its_points() {
    let lost =
        |enemy, points| exact(&ask(&format!("{enemy} vs Tank"))["points_removed_per_100"]) * whole(points);
    let removed = (lost("Cannon", 90) + lost("Guns/Mob", 60)) / whole(100);
    assert_eq!(exact(&ask("rank Tank vs Guns")["ranking"][0]["lasts"]), whole(100 * 150) / removed);
}

#[test]
fn a_reviews_figures_are_those_of_its_questions() {
    let review = ask("review Home vs Away, Guns");
    assert_eq!(review["opponents"][0]["army"], "Guns");
    for (opponent, points) in review["opponents"].as_array().unwrap().iter().zip([150, 360]) {
        for (way, points) in [("removed", points), ("lost", 180)] {
            for (at, phase) in ["shooting", "melee"].into_iter().enumerate() {
                let plan = ask(opponent[way]["questions"][at].as_str().unwrap());
                assert_eq!(exact(&opponent[way][phase]) * whole(points), exact(&plan["fixed"]["points"]));
            }
        }
    }
    let gaps = review["gaps"].as_array().unwrap();
    for gap in gaps {
        let alone = ask(gap["answer"]["question"].as_str().unwrap());
        assert_eq!(alone["points_removed_per_100"], gap["answer"]["score"]);
        assert_eq!(gap["lists"], if gap["unit"] == "Mob" { 2 } else { 1 });
    }
    assert_eq!(gaps.len(), 3);
    let least = &review["earnings"][0];
    assert_eq!(ask(least["question"].as_str().unwrap())["ranking"][0]["score"], least["score"]);
}

#[test]
fn a_team_gets_a_pairing_for_each_two_lists() {
    let team = ask("review Home, Guns vs Away, Guns");
    let ours = Vec::from_iter(team["opponents"].as_array().unwrap().iter().map(|it| &it["ours"]));
    assert_eq!(ours, ["Home", "Home", "Guns", "Guns"]);
    assert_has(team["advice"].as_str().unwrap(), "Home into Away");
}

#[test]
fn a_report_of_three_lists_opens_with_the_review_in_every_format() {
    for format in ["text", "md", "html"] {
        let report = said(&format!("report lists.odds --format {format}")).answered().to_owned();
        let [review, sheet] =
            ["The worst pairing is Guns", "Home vs Away"].map(|it| report.rfind(it).unwrap());
        assert!(review < sheet, "{format}");
    }
    let table = said("--load lists.odds --format csv 'review Home vs Away, Guns'").answered().to_owned();
    assert_eq!(Vec::from_iter(table.lines().map(|line| &line[..9])), ["attacker,", "Home,Guns", "Home,Away"]);
}

#[test]
fn markers_take_a_ranking_and_a_review() {
    let markers = "<!-- odds: rank Home vs Away | table -->\n<!-- /odds -->\n\n\
        <!-- odds: review Home vs Away, Guns | summary --><!-- /odds -->\n";
    let desk = Desk::with("list.md", format!("```odds\n{LISTS}```\n\n{markers}"));
    desk.run("embed list.md").answered();
    assert_has(&desk.read("list.md"), "| Attacker | Points per 100 |");
    assert_has(&desk.read("list.md"), "The worst pairing is Guns");
}

#[test]
fn what_cannot_be_ranked_or_reviewed_is_refused() {
    let refused = |question: &str, why| drop(said(&format!("--load lists.odds '{question}'")).refused(why));
    refused("rank 2 @ BS3+ S4 vs Away", "has no points");
    refused("review Tank vs Away", "is not an army");
    refused("rank loadouts of Tank vs Away", "has no datasheet");
    refused("rank Home vs Away with 2 CP", "only for a plan");
}

#[test]
fn units_whose_names_open_with_the_new_words_keep_their_meaning() {
    let units = "unit Rank and File\n T4 Sv3+ W1\n 1 @ BS3+ S4\nunit Review Board\n T4 Sv3+ W1\n 1 @ BS3+ S4\n\
        unit Best Dustborn Lads\n T4 Sv3+ W1\n 1 @ BS3+ S4\n";
    for name in
        ["Rank and File", "Rank File", "Rank and File and Review Board", "Review Board", "Best Dustborn"]
    {
        assert!(results(&format!("{units}{name} vs MEQ"))[0]["damage"].is_object(), "{name}");
    }
}
