//! Each optimiser against brute force over plain matchups, which the enumerator holds in turn.

use std::collections::BTreeMap;

use oddsmith::answer::{Attack, Extras, Outcome};
use oddsmith::{BigRational, Options, Workbook};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::Config;

use crate::{ratio, seeded};

#[derive(Clone, Debug)]
struct Gun {
    points: u64,
    weapon: String,
}

#[derive(Clone, Debug)]
struct Foe {
    points: i64,
    models: i64,
    wounds: i64,
    defence: &'static str,
}

#[derive(Clone, Debug)]
struct Table {
    guns: Vec<Gun>,
    foes: Vec<Foe>,
    edition: u8,
}

fn table(guns: usize, foes: usize) -> impl Strategy<Value = Table> {
    let effects = select(&["", "[Blast]", "[Devastating Wounds]", "[Sustained Hits 1]"][..]);
    let gun = (1..5_u64, 1..4, 4..10, select(&["1", "2", "D3"][..]), effects).prop_map(
        |(tens, attacks, strength, damage, effects)| Gun {
            points: 10 * tens,
            weapon: format!("{attacks} @ BS3+ S{strength} AP-1 D={damage} {effects}"),
        },
    );
    let foe = (1..9_i64, 1..6_i64, 1..3_i64, select(&["T3 Sv5+", "T5 Sv4+ FNP6+", "T8 Sv3+"][..]))
        .prop_map(|(tens, models, wounds, defence)| Foe { points: 10 * tens, models, wounds, defence });
    (prop::collection::vec(gun, 1..=guns), prop::collection::vec(foe, 1..=foes), 10..=11_u8)
        .prop_map(|(guns, foes, edition)| Table { guns, foes, edition })
}

pub fn outcome(file: &str) -> Outcome {
    let workbook =
        Workbook::open(&["a.odds"], &Options::default(), &BTreeMap::from([("a.odds", file)])).unwrap();
    workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap().outcome
}

pub fn attack(file: &str) -> Attack {
    let Outcome::Attack(attack) = outcome(file) else { panic!("{file}") };
    *attack
}

fn named(kind: &str, places: impl IntoIterator<Item = usize>, between: &str) -> String {
    places.into_iter().map(|at| format!("{kind}{at}")).collect::<Vec<_>>().join(between)
}

impl Table {
    fn asking(&self, question: &str) -> String {
        let mut file = format!("edition {}\n", self.edition);
        for (at, Gun { points, weapon }) in self.guns.iter().enumerate() {
            file += &format!("unit Gun{at} ({points} pts)\nT4 Sv3+ W2\n{weapon}\n");
        }
        for (at, Foe { points, models, wounds, defence }) in self.foes.iter().enumerate() {
            file += &format!("unit Foe{at} ({points} pts)\n{models}x {defence} W{wounds}\n");
        }
        file + question
    }

    fn everyone(&self) -> String {
        format!("{} vs {}", named("Gun", 0..self.guns.len(), ", "), named("Foe", 0..self.foes.len(), ", "))
    }

    fn in_set(&self, set: usize) -> impl Iterator<Item = usize> {
        (0..self.guns.len()).filter(move |gun| set >> gun & 1 == 1)
    }

    fn volley(&self, set: usize, foe: usize) -> Attack {
        attack(&self.asking(&format!("{} vs Foe{foe}", named("Gun", self.in_set(set), " then "))))
    }

    fn worth(&self, foe: usize, lost: i64, for_kills: bool) -> BigRational {
        let Foe { points, models, wounds, .. } = self.foes[foe];
        let slain = if for_kills && lost < models * wounds { 0 } else { lost / wounds };
        ratio(points * slain, models)
    }

    /// For each foe, what each set of guns wins from it.
    fn winnings(&self, for_kills: bool) -> Vec<Vec<BigRational>> {
        let won = |foe, set| match set {
            0 => ratio(0, 1),
            _ => self
                .volley(set, foe)
                .damage
                .iter()
                .map(|(lost, p)| self.worth(foe, lost, for_kills) * p)
                .sum(),
        };
        (0..self.foes.len()).map(|foe| (0..1 << self.guns.len()).map(|set| won(foe, set)).collect()).collect()
    }

    /// The points, and the chance to destroy the first foe.
    fn cheapest(&self, percent: i64) -> Option<(u64, BigRational)> {
        let question = format!("cheapest {} at {percent}%", self.everyone());
        let Outcome::Cheapest(found) = outcome(&self.asking(&question)) else { panic!() };
        found.cost.map(|cost| (cost, found.effort.destroyed))
    }

    fn cheapest_by_brute_force(&self, percent: i64) -> Option<(u64, BigRational)> {
        let cost = |set| self.in_set(set).map(|gun| self.guns[gun].points).sum::<u64>();
        let sets = (1..1 << self.guns.len()).map(|set| (cost(set), self.volley(set, 0).destroyed.unwrap()));
        sets.filter(|set| set.1 >= ratio(percent, 100)).min_by_key(|set| (set.0, -&set.1))
    }

    /// Every order and every choice, after every result.
    fn best_play(&self, unused: usize, lost: &[i64], known: &mut Steps) -> BigRational {
        let mut best: BigRational = (0..lost.len()).map(|foe| self.worth(foe, lost[foe], false)).sum();
        for (gun, foe) in self.in_set(unused).flat_map(|gun| (0..lost.len()).map(move |foe| (gun, foe))) {
            let left = self.foes[foe].models * self.foes[foe].wounds - lost[foe];
            if left > 0 {
                let step =
                    || attack(&self.asking(&format!("Gun{gun} vs Foe{foe} ({left} wounds left)"))).damage;
                let mut mean = ratio(0, 1);
                for (more, chance) in known.entry((gun, foe, left)).or_insert_with(step).clone().iter() {
                    let mut after = lost.to_vec();
                    after[foe] += more;
                    mean += chance * self.best_play(unused & !(1 << gun), &after, known);
                }
                best = best.max(mean);
            }
        }
        best
    }
}

type Steps = BTreeMap<(usize, usize, i64), oddsmith::Dist>;

fn value(winnings: &[Vec<BigRational>], picks: &[usize]) -> BigRational {
    let set =
        |foe| picks.iter().enumerate().filter(|pick| *pick.1 == foe).map(|pick| 1 << pick.0).sum::<usize>();
    winnings.iter().enumerate().map(|(foe, won)| &won[set(foe)]).sum()
}

proptest! {
    #![proptest_config(Config { cases: 25, ..seeded() })]

    #[test]
    fn a_fixed_plan_is_the_best_of_all(table in table(4, 3), for_kills: bool, bars_one: bool) {
        let (guns, foes) = (table.guns.len(), table.foes.len());
        let bars_one = bars_one && foes > 1;
        let ending = [if for_kills { " for kills" } else { "" }, if bars_one { " except Gun0 vs Foe0" } else { "" }];
        let question = format!("plan {}{}", table.everyone(), ending.concat());
        let Outcome::Plan(plan) = outcome(&table.asking(&question)) else { panic!() };

        let winnings = table.winnings(for_kills);
        let picks = |code: usize| (0..guns).map(|gun| code / foes.pow(gun as u32) % foes).collect::<Vec<_>>();
        let allowed = (0..foes.pow(guns as u32)).map(picks).filter(|picks| !bars_one || picks[0] != 0);
        prop_assert_eq!(&plan.points, &allowed.map(|picks| value(&winnings, &picks)).max().unwrap());

        let target = |gun| plan.efforts.iter().position(|it| it.attackers.contains(&format!("Gun{gun}"))).unwrap();
        let given: Vec<_> = (0..guns).map(target).collect();
        prop_assert_eq!(&plan.points, &value(&winnings, &given));
        prop_assert!(plan.most_missed.is_none() && !(bars_one && given[0] == 0));
        prop_assert!(plan.adaptive.unwrap().points >= plan.points && plan.points >= plan.each_for_itself);
    }

    #[test]
    fn adaptive_play_is_the_best_of_all(table in table(3, 2)) {
        let Outcome::Plan(plan) = outcome(&table.asking(&format!("plan {}", table.everyone()))) else { panic!() };
        let best = table.best_play((1 << table.guns.len()) - 1, &vec![0; table.foes.len()], &mut Steps::new());
        prop_assert_eq!(plan.adaptive.unwrap().points, best);
    }

    #[test]
    fn the_cheapest_set_is_the_cheapest_of_all(table in table(5, 1), percent in 1..80_i64) {
        prop_assert_eq!(table.cheapest(percent), table.cheapest_by_brute_force(percent));
    }

    #[test]
    fn like_attackers_in_any_order_give_the_cheapest_of_all(
        kinds in table(3, 1),
        picks in prop::collection::vec(0..3_usize, 2..=6),
        is_one_model: bool,
        percent in 1..80_i64,
    ) {
        let guns = picks.iter().map(|pick| kinds.guns[pick % kinds.guns.len()].clone()).collect();
        let mut table = Table { guns, ..kinds };
        if is_one_model {
            table.foes[0] = Foe { models: 1, wounds: table.foes[0].models, ..table.foes[0].clone() };
        }
        prop_assert_eq!(table.cheapest(percent), table.cheapest_by_brute_force(percent));
    }

    #[test]
    fn one_fewer_than_is_needed_falls_short(table in table(1, 1), percent in 1..60_i64) {
        let weapon = &table.guns[0].weapon;
        let question = format!("how many {weapon} vs Foe0 at {percent}%");
        let Outcome::HowMany(found) = outcome(&table.asking(&question)) else { panic!() };
        let chance = |count| attack(&table.asking(&format!("{count}x {weapon} vs Foe0"))).destroyed.unwrap();
        prop_assert_eq!(found.attack.destroyed, Some(chance(found.needed)));
        prop_assert!(chance(found.needed) >= ratio(percent, 100));
        prop_assert!(found.needed == 1 || chance(found.needed - 1) < ratio(percent, 100));
    }
}

proptest! {
    #![proptest_config(Config { cases: 6, ..seeded() })]

    #[test]
    fn split_fire_is_the_best_way_to_share_out_the_lines(table in table(3, 2)) {
        let unit = |set| -> String { table.in_set(set).map(|gun| format!("{}\n", table.guns[gun].weapon)).collect() };
        let all = (1 << table.guns.len()) - 1;
        let won = |set, foe| -> BigRational {
            let is_fired = set > 0 && foe < table.foes.len();
            let fired = is_fired.then(|| attack(&table.asking(&format!("unit All\n{}All vs Foe{foe}", unit(set)))));
            fired.iter().flat_map(|it| it.damage.iter()).map(|(lost, p)| table.worth(foe, lost, false) * p).sum()
        };
        let foes = named("Foe", 0..table.foes.len(), ", ");
        let question = format!("unit All\n{}plan All vs {foes} with split fire", unit(all));
        let Outcome::Plan(plan) = outcome(&table.asking(&question)) else { panic!() };
        let firsts = if table.foes.len() == 1 { all..=all } else { 0..=all };
        prop_assert_eq!(plan.points, firsts.map(|set| won(set, 0) + won(all ^ set, 1)).max().unwrap());
    }

    #[test]
    fn a_large_plan_bounds_the_best(table in table(1, 2), guns in select(&[17_usize, 41][..])) {
        prop_assume!(table.foes.len() == 2);
        let Outcome::Plan(plan) = outcome(&table.asking(&format!("plan {guns}x Gun0 vs Foe0, Foe1"))) else { panic!() };
        let won = |count: usize, foe| -> BigRational {
            let damage = (count > 0).then(|| attack(&table.asking(&format!("{count}x Gun0 vs Foe{foe}"))).damage);
            damage.iter().flat_map(|all| all.iter()).map(|(lost, p)| table.worth(foe, lost, false) * p).sum()
        };
        let best = (0..=guns).map(|count| won(count, 0) + won(guns - count, 1)).max().unwrap();
        prop_assert!(plan.points <= best && best <= &plan.points + plan.most_missed.unwrap_or_default());
    }
}

/// Two models each, of one wound. Red's blow kills on 1/2, and Blue's on 1/3.
fn duel(edition: u8, [red, blue]: [&str; 2], situation: &str) -> [BigRational; 2] {
    let fight = attack(&format!(
        "edition {edition}\nunit Red {red}\n2x T4 Sv7+ W1\n2x 1 @ WS2+ S4 [Torrent]\n\
         unit Blue {blue}\n2x T4 Sv7+ W1\n2x 1 @ WS2+ S3 [Torrent]\nRed vs Blue with strike back{situation}"
    ));
    [fight.damage.mean(), fight.strike_back.unwrap().damage.mean()]
}

#[test]
fn fights_first_follows_the_edition() {
    let (red_first, blue_first) = ([ratio(1, 1), ratio(1, 3)], [ratio(2, 3), ratio(2, 3)]);
    let first = "[Fights First]";
    assert_eq!(duel(11, ["", ""], ""), red_first);
    assert_eq!(duel(11, ["", first], ""), blue_first);
    assert_eq!(duel(11, ["", first], ", charged"), red_first);
    assert_eq!(duel(11, [first, first], ""), red_first);
    assert_eq!(duel(10, ["", first], ", charged"), blue_first);
    assert_eq!(duel(10, [first, first], ""), blue_first);
}

#[test]
fn the_slain_may_fight_on() {
    assert_eq!(duel(11, ["", "[fight on death]"], ""), [ratio(1, 1), ratio(2, 3)]);
    assert_eq!(duel(11, ["", "[fight on death 4+]"], ""), [ratio(1, 1), ratio(1, 2)]);
}

#[test]
fn one_choice_holds_for_both_blows() {
    let stance = |first: &str, second: &str| format!("\nability Stance: unit [{first}] or [{second}]");
    let (harder, tougher) = ("+1 to wound", "-1 to be wounded");
    // Red takes what removes most wounds, and Blue what loses fewest.
    assert_eq!(duel(11, [&stance(tougher, harder), ""], ""), duel(11, ["[+1 to wound]", ""], ""));
    assert_eq!(duel(11, ["", &stance(harder, tougher)], ""), duel(11, ["", "[-1 to be wounded]"], ""));
    // Red rolls no hit dice, so its blow is the same either way and the reply decides.
    assert_eq!(duel(11, [&stance("+1 to hit", tougher), ""], ""), duel(11, ["[-1 to be wounded]", ""], ""));
    assert_eq!(duel(11, ["", &stance("Fights First", harder)], ""), duel(11, ["", "[+1 to wound]"], ""));
    let moves = "\nability Feint: [+1 to wound: when advanced, -1 to be wounded: when fell back]";
    assert_eq!(duel(11, [moves, ""], ", all options"), duel(11, ["[+1 to wound]", ""], ""));
}

#[test]
fn each_side_makes_its_own_choice_of_a_stratagem_or_an_army_ability() {
    let fight = |start: &str, red: &str, blue: &str, with: &str| {
        let body = "2x T4 Sv7+ W1\n2x 1 @ WS2+ S4 [Torrent]";
        let file = format!(
            "{start}\nunit Red {red}\n{body}\nunit Blue {blue}\n{body}\nRed vs Blue with strike back{with}"
        );
        let fight = attack(&file);
        (fight.damage, fight.strike_back.unwrap().damage)
    };
    let (choice, plain) = ("[+1 attacks] or [FNP 4+]", fight("", "[+1 attacks]", "[FNP 4+]", ""));
    assert_eq!(fight(&format!("option Stance: {choice}"), "", "", ", Stance"), plain);
    assert_eq!(fight(&format!("army Both\nability Stance: army {choice}"), "", "", ""), plain);
}

/// Each has a name and a weapon's name of its own.
fn teams(count: usize, points: impl Fn(usize) -> usize, target: &str) -> String {
    let unit =
        |at| format!("unit Team{at} ({} pts)\nT6 Sv4+ W4\nGun{at}: 2 @ BS3+ S10 AP-3 D=D6+1\n", points(at));
    (0..count).map(unit).collect::<String>()
        + &format!("cheapest {} vs {target}", named("Team", 0..count, ", "))
}

#[test]
fn cheapest_takes_like_attackers_as_one_kind() {
    let cost = |file: &str| match outcome(file) {
        Outcome::Cheapest(found) => found.cost,
        _ => panic!("{file}"),
    };
    let needed = |target: &str| match outcome(&format!(
        "unit Team\n2 @ BS3+ S10 AP-3 D=D6+1\nhow many Team vs {target}"
    )) {
        Outcome::HowMany(found) => u64::from(found.needed),
        _ => panic!("{target}"),
    };
    let (tank, squad) = ("T11 Sv2+ W20", "4x T11 Sv2+ W2");
    let tanks = needed(tank);
    assert!((15..=40).contains(&tanks) && (14..=20).contains(&needed(squad)));
    assert_eq!(cost(&teams(40, |_| 90, tank)), Some(90 * tanks));
    assert_eq!(cost(&teams(40, |at| 91 - at / 20, squad)), Some(90 * needed(squad)));
    assert_eq!(cost(&teams(40, |at| 90 + at % 2, tank)), Some(90 * tanks + tanks.saturating_sub(20)));
}

#[test]
fn cheapest_refuses_too_many_different_sets() {
    let files = BTreeMap::from([("a.odds", teams(75, |at| 1000 + at, "T11 Sv2+ W13"))]);
    let workbook = Workbook::open(&["a.odds"], &Options::default(), &files).unwrap();
    let error = workbook.answer(workbook.questions()[0].cells[0].id, Extras::default()).unwrap_err();
    assert!(error.to_string().contains("different sets"), "{error}");
}
