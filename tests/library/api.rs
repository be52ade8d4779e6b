//! Units and matchups built in Rust, and printed back as text.

use oddsmith::wh40k::{Army, Edition, Effect, Matchup, Model, Phase, Rule, Unit, Weapon};
use oddsmith::{Dice, ErrorKind};

use crate::{ratio, result};

fn squad() -> Unit {
    let plasma = Weapon::ranged(1, 3, 7).named("Plasma, \"Mk 2\"").range(24).ap(2);
    Unit::new("Sword and shield")
        .points(90)
        .with(Effect::from(Rule::LethalHits).against(["Vehicle"]))
        .model(Model::new(4, 3).wounds(2).count(5).keyword("Heavy"))
        .one_of([vec![plasma.clone()], vec![plasma.damage(Dice::roll(1, 3, 0)).with(Rule::Hazardous)]])
        .weapon(Weapon::mortal_wounds(2).during(Phase::Melee))
}

fn mob() -> Unit {
    Unit::new("Mob").model(Model::new(5, 5).wounds(3).count(4).keyword("Vehicle"))
}

#[test]
fn a_printed_unit_gives_the_same_odds() {
    for (phase, words) in [(Phase::Shooting, ""), (Phase::Melee, "in melee")] {
        let odds = Matchup::new([&squad()], phase, [&mob()]).resolve(Edition::Eleventh).unwrap();
        let from_text = result(&format!("{}{}\"Sword and shield\" vs Mob {words}", squad(), mob())).unwrap();
        assert_eq!(from_text["damage"], serde_json::json!(odds.damage()));
    }
}

#[test]
fn an_army_meets_another_in_both_phases() {
    let ours = Army::new("Ours").with(Rule::ToHit(1)).unit(squad());
    let matchups = ours.against(&Army::new("Theirs").unit(mob()));
    let titles: Vec<_> = matchups.iter().map(Matchup::to_string).collect();
    assert_eq!(titles, ["\"Sword and shield\" vs Mob", "\"Sword and shield\" in melee vs Mob"]);
    // Four hits in six wound on 3+, a sixth wound by themselves, and the roll of D3 is the better profile.
    assert_eq!(matchups[0].resolve(Edition::Eleventh).unwrap().damage().mean(), ratio(11, 9));
}

#[test]
fn stats_out_of_range_are_refused_without_text_too() {
    let gun = Unit::new("Gun").weapon(Weapon::ranged(1, 9, 4));
    assert_eq!(
        Matchup::new([&gun], Phase::Shooting, [&mob()]).resolve(Edition::Tenth).unwrap_err().kind(),
        ErrorKind::Invalid
    );
    assert!(Matchup::new([&squad()], Phase::Shooting, [&gun]).resolve(Edition::Tenth).is_err());
}

#[test]
fn every_case_prints_as_it_parses() {
    let sets = [
        include_str!("../cases/attacks.jsonl"),
        include_str!("../cases/units.jsonl"),
        include_str!("../cases/peers.jsonl"),
    ];
    for line in sets.iter().flat_map(|set| set.lines()) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let matchup: Matchup =
            case["args"].as_array().unwrap().last().unwrap().as_str().unwrap().parse().unwrap();
        assert_eq!(matchup.to_string().parse::<Matchup>().unwrap(), matchup);
    }
}

#[test]
fn parsing_is_strict() {
    assert!("2 @ BS3+ S4 [Lethal Hist] vs T4 Sv3+".parse::<Matchup>().is_err());
}

#[test]
fn a_roll_of_0_is_not_taken_for_the_best() {
    let model = || Model::new(4, 3);
    for model in [Model::new(4, 0), model().invulnerable(0), model().with(Rule::FeelNoPain(0))] {
        assert!(
            Matchup::new([&squad()], Phase::Shooting, [&Unit::new("Odd").model(model)])
                .resolve(Edition::Tenth)
                .is_err()
        );
    }
}

#[test]
fn lines_that_roll_the_same_dice_are_one_batch() {
    let mean = |weapons: &str| {
        let matchup: Matchup = format!("{weapons} vs T4 Sv2+ W1 and T4 Sv5+ W1").parse().unwrap();
        matchup.resolve(Edition::Eleventh).unwrap().damage().mean()
    };
    for idle in ["+2 strength: S > T", "critical wounds 5+", "+1 to hit"] {
        assert_eq!(mean(&format!("1 @ BS2+ S4 and 1 @ BS2+ S4 [{idle}]")), ratio(145, 864));
    }
}

#[test]
fn a_diagnostic_has_its_place() {
    let error = result("d6\n  é vs MEQ").unwrap_err();
    let mistake = &error.diagnostics()[0];
    assert_eq!((mistake.file(), mistake.line(), mistake.column()), (Some("test.odds"), Some(2), Some(3)));
}
