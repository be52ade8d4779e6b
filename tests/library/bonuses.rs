//! Plans with stratagems, gifts and marks, against brute force over plain matchups.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith::answer::{BonusKind, Extras, Outcome, Plan, Question};
use oddsmith::{BigRational, Options, Workbook};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::Config;

use crate::decisions::outcome;
use crate::{ratio, seeded};

const WEAPONS: [&str; 5] = [
    "D3 @ BS3+ S6 AP-1 D=D3 [Blast]",
    "2 @ BS4+ S8 AP-2 D2 [Devastating Wounds]",
    "4 @ BS3+ S4 [re-roll one hit]",
    "1 @ BS3+ S9 AP-3 D=D6",
    "2 @ BS3+ S5 D2 [Precision]",
];
const FOES: [&str; 5] = [
    "6x T3 Sv5+ W1",
    "3x T5 Sv3+ W2 FNP6+",
    "T8 Sv3+ W5 [negate one attack]",
    "2x T4 Sv4+ W1\nT5 Sv3+ Inv4+ W3 [Character]",
    "T7 Sv4+ W4",
];
const EFFECTS: [&str; 5] = ["+1 to wound", "re-roll hits", "Lethal Hits", "Precision", "one wound is a 6"];
const RE_ROLLS: [&str; 4] =
    ["re-roll one hit", "re-roll one wound", "re-roll one damage", "re-roll one attacks"];

#[derive(Clone, Debug)]
struct Turn {
    edition: u8,
    weapons: Vec<&'static str>,
    foes: Vec<&'static str>,
    /// Those of a stratagem of 1 CP, one of 2 CP, a gift and a mark.
    effects: [&'static str; 4],
    has_gift: bool,
}

/// What each gun has been given, with the CP that it cost and how many stratagems that is.
type Handout = Vec<(Vec<&'static str>, u8, usize)>;

fn turn(guns: usize) -> impl Strategy<Value = Turn> {
    let some = |all: &'static [&'static str], most| prop::collection::vec(select(all), 2..=most);
    (
        10..=11_u8,
        some(&WEAPONS, guns),
        some(&FOES, 2),
        prop::array::uniform4(select(&EFFECTS[..])),
        any::<bool>(),
    )
        .prop_map(|(edition, weapons, foes, effects, has_gift)| Turn {
            edition,
            weapons,
            foes,
            effects,
            has_gift,
        })
}

impl Turn {
    fn units(&self) -> String {
        let mut file = String::new();
        for (at, weapon) in self.weapons.iter().enumerate() {
            file +=
                &format!("unit Gun{at}\nT4 Sv3+ W2{}\n{weapon}\n", if at == 0 { " [Grenades]" } else { "" });
        }
        file + "army Away\n"
            + &String::from_iter(
                self.foes.iter().enumerate().map(|(at, foe)| format!("unit Foe{at} (60 pts)\n{foe}\n")),
            )
    }

    fn plan(&self, with: &str) -> Plan {
        let [cheap, dear, gift, mark] = self.effects;
        let gift = if self.has_gift {
            format!("option Gift [one unit, as played]: army [{gift}]")
        } else {
            String::new()
        };
        let file = format!(
            "edition {}\narmy Home\nstratagem Cheap (1 CP): [{cheap}]\nstratagem Dear (2 CP): [{dear}]\n\
             {gift}\nmark Quarry: [{mark}]\n{}plan Home vs Away for kills with {with}",
            self.edition,
            self.units()
        );
        let Outcome::Plan(plan) = outcome(&file) else { panic!("{file}") };
        *plan
    }

    fn handouts(&self, points: u8) -> Vec<Handout> {
        let (guns, [cheap, dear, gift, _]) = (self.weapons.len(), &self.effects);
        let gifts = if self.has_gift { vec![*gift] } else { Vec::new() };
        let bonuses = [
            (&[*cheap][..], 1, guns),
            (&[*dear], 2, guns),
            (&RE_ROLLS, 1, guns),
            (&["6D6cs>=4 mortal wounds"], 1, 1),
            (&gifts, 0, guns),
        ];
        let mut all = vec![vec![(Vec::new(), 0, 0); guns]];
        for (kinds, cost, users) in bonuses {
            for without in all.clone() {
                for (effect, gun) in kinds.iter().flat_map(|effect| (0..users).map(move |gun| (effect, gun)))
                {
                    let mut with: Handout = without.clone();
                    with[gun] = (
                        [&with[gun].0[..], &[*effect]].concat(),
                        with[gun].1 + cost,
                        with[gun].2 + usize::from(cost > 0),
                    );
                    if with.iter().map(|own| own.1).sum::<u8>() <= points
                        && (self.edition == 10 || with[gun].2 < 2)
                    {
                        all.push(with);
                    }
                }
            }
        }
        all
    }

    fn best(&self, points: u8) -> BigRational {
        let question = |handout: &Handout, picks: usize, foe: usize, marked: usize| {
            let guns = (0..handout.len()).filter(|gun| picks >> gun & 1 == foe);
            let guns = Vec::from_iter(guns.map(|gun| format!("Gun{gun} [{}]", handout[gun].0.join(", "))));
            let mark = if marked == foe { format!(" with {}", self.effects[3]) } else { String::new() };
            (!guns.is_empty()).then(|| format!("{} vs Foe{foe}{mark}\n", guns.join(" then ")))
        };
        let mut plans = Vec::new();
        for handout in self.handouts(points) {
            for (picks, marked) in (0..1 << handout.len()).flat_map(|picks| [(picks, 0), (picks, 1)]) {
                plans.push([0, 1].map(|foe| question(&handout, picks, foe, marked)));
            }
        }
        // One file asks them all, so that the units are read once.
        let asked = BTreeSet::from_iter(plans.iter().flatten().flatten().map(String::as_str));
        let file =
            format!("edition {}\n{}{}", self.edition, self.units(), String::from_iter(asked.iter().copied()));
        let workbook =
            Workbook::open(&["a.odds"], &Options::default(), &BTreeMap::from([("a.odds", file)])).unwrap();
        let won = |question: Question| {
            workbook.answer(question.cells[0].id, Extras::default()).unwrap().outcome.destroyed().unwrap()
                * ratio(60, 1)
        };
        let won = BTreeMap::from_iter(asked.into_iter().zip(workbook.questions().into_iter().map(won)));
        plans
            .iter()
            .map(|plan| plan.iter().flatten().map(|question| &won[question.as_str()]).sum())
            .max()
            .unwrap()
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, ..seeded() })]

    #[test]
    fn a_plan_hands_out_its_bonuses_at_best(turn in turn(3), points in 0..=2_u8) {
        let plan = turn.plan(&format!("{points} CP"));
        prop_assert_eq!(&plan.points, &turn.best(points));
        prop_assert!(plan.most_missed.is_none());
        prop_assert!(plan.bonuses.iter().map(|bonus| bonus.command_points).sum::<u8>() <= points);
        prop_assert_eq!(plan.bonuses.iter().filter(|bonus| bonus.kind == BonusKind::Mark).count(), 1);
        prop_assert!(plan.adaptive.unwrap().points >= plan.points && plan.points >= plan.each_for_itself);
        if turn.weapons.len() == 2 {
            prop_assert_eq!(&plan.points + plan.one_more_cp.unwrap().points, turn.best(points + 1));
        }
    }

    #[test]
    fn split_fire_changes_nothing_for_units_of_one_line(turn in turn(2)) {
        prop_assert_eq!(turn.plan("1 CP, split fire").points, turn.plan("1 CP").points);
    }
}
