//! Plays a whole matchup: saves, damage, and who dies.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};
use oddsmith::wh40k::Edition;

use crate::batch::{Batch, batches};
use crate::case::{Case, Kind};
use crate::chance::{Chance, certain};
use crate::dice::Dice;
use crate::profile::{self, Profile};
use crate::rolls::{Pool, roll_to_hit, roll_to_wound};
use crate::scope::{Scope, scopes};
use crate::shares::Shares;
use crate::state::{Aim, State, Turn, felt};
use crate::target::{Hurt, Target};

pub struct Ending {
    pub hurt: Chance<Hurt>,
    pub wasted: BigRational,
    pub shares: Shares,
}

pub fn fight(case: &Case, edition: Edition) -> Ending {
    let target = Target::new(&case.target);
    let mut ending =
        Ending { hurt: certain(target.unhurt()), wasted: BigRational::zero(), shares: Shares::default() };
    for attacker in &case.attackers {
        // What a leader grants lasts until the attacker that killed him has finished.
        let mut parts = Vec::new();
        for (leaders, hurt) in ending.hurt.split(|hurt| target.living_leaders(hurt)) {
            let mut fight = Fight::pick(&target, &hurt, edition);
            fight.attack_with(&batches(scopes(case, attacker, &leaders), edition), &mut ending.shares);
            ending.wasted += fight.wasted;
            parts.push(fight.states.map(|state| state.hurt.clone()));
        }
        ending.hurt = Chance::join(parts);
    }
    ending
}

/// One attacker's turn.
#[derive(Clone)]
struct Fight<'a> {
    edition: Edition,
    target: &'a Target<'a>,
    states: Chance<State>,
    wasted: BigRational,
}

type Profiles = BTreeMap<Aim, Profile>;

impl<'a> Fight<'a> {
    fn pick(target: &'a Target, hurt: &Chance<Hurt>, edition: Edition) -> Self {
        let states = hurt.map(|hurt| {
            let turn = Turn {
                toughness_when_picked: target.toughness(hurt),
                models_when_picked: target.living(hurt).count() as i32,
                ..Turn::default()
            };
            State { hurt: hurt.clone(), turn, ..State::default() }
        });
        Fight { edition, target, states, wasted: BigRational::zero() }
    }

    fn attack_with(&mut self, batches: &[Batch], shares: &mut Shares) {
        let target = self.target;
        let mut profiles = vec![Profiles::new(); batches.len()];
        let mut damage_before = self.mean_damage();
        for (index, batch) in batches.iter().enumerate() {
            self.change(|state| state.marked = target.first_character(&state.hurt));
            let attacks = match batch.first_line().kind {
                Kind::MortalWounds(dice) => {
                    self.inflict_mortal_wounds(batch.scopes[0], dice);
                    vec![(batch.first_line(), BigRational::one())]
                }
                Kind::Weapon(stats) => {
                    profiles[index] = self.aim(batch, stats.strength);
                    self.roll_for_wounds(batch, &profiles[index]);
                    self.take_saves(&profiles[index]);
                    match self.edition {
                        Edition::Tenth => self.change(|state| state.hold_devastating_wounds(index)),
                        _ => self.land_devastating_wounds(&profiles[index]),
                    }
                    batch.scopes.iter().map(|&scope| (scope.line, self.mean_attacks(batch, scope))).collect()
                }
            };
            self.change(|state| (state.aim, state.marked) = (Aim::default(), None));

            let mut had_it_stopped = self.clone();
            had_it_stopped.land_held_wounds(&profiles);
            let damage = had_it_stopped.mean_damage();
            shares.split(&damage - damage_before, &attacks);
            damage_before = damage;
        }
        self.land_held_wounds(&profiles);
    }

    fn mean_damage(&self) -> BigRational {
        self.states.mean(|state| state.hurt.iter().sum())
    }

    fn mean_attacks(&self, batch: &Batch, scope: Scope) -> BigRational {
        let aims = self.states.map(|state| (state.aim, state.turn.models_when_picked));
        let attacks =
            aims.then(|&(aim, models)| batch.attacks_of(scope, aim.strength, aim.toughness, models));
        attacks.mean(|&attacks| attacks)
    }

    fn land_held_wounds(&mut self, profiles: &[Profiles]) {
        for (index, profiles) in profiles.iter().enumerate() {
            self.change(|state| state.release_devastating_wounds(index));
            self.land_devastating_wounds(profiles);
        }
    }

    fn aim(&mut self, batch: &Batch, strength: Dice) -> Profiles {
        let mut profiles = Profiles::new();
        self.states = self.states.then(|state| {
            let toughness = match self.edition {
                Edition::Tenth => state.turn.toughness_when_picked,
                _ => self.target.toughness(&state.hurt),
            };
            strength.roll().then(|&strength| {
                let aim = Aim { strength, toughness };
                profiles.entry(aim).or_insert_with(|| batch.profile(strength, toughness));
                certain(State { aim, ..state.clone() })
            })
        });
        profiles
    }

    fn roll_for_wounds(&mut self, batch: &Batch, profiles: &Profiles) {
        // Most states roll the very same dice.
        let mut rolled = BTreeMap::new();
        self.states = self.states.then(|state| {
            let (aim, models, rerolls) = (state.aim, state.turn.models_when_picked, state.turn.rerolls);
            let pools = rolled.entry((aim, models, rerolls)).or_insert_with(|| {
                let attacks = batch.attacks(aim.strength, aim.toughness, models);
                let pools = attacks.map(|&attacks| Pool::new(attacks, rerolls));
                roll_to_wound(roll_to_hit(pools, &profiles[&aim]), &profiles[&aim])
            });
            pools.map(|pool| State {
                wounds: pool.wounds,
                devastating: pool.devastating,
                turn: Turn { rerolls: pool.unit_rerolls(), ..state.turn.clone() },
                ..state.clone()
            })
        });
    }

    fn take_saves(&mut self, profiles: &Profiles) {
        let (target, edition) = (self.target, self.edition);
        if edition == Edition::Eleventh {
            self.until_done(|state| (state.wounds > 0).then(|| state.roll_a_save(&profiles[&state.aim])));
        }
        self.until_done(|state| {
            let profile = &profiles[&state.aim];
            let rolled = match (state.wounds, state.save_dice.len()) {
                (0, 0) => return None,
                (0, _) => certain(state.clone()),
                _ => state.roll_a_save(profile),
            };
            Some(rolled.then(|state| {
                let mut state = state.clone();
                let die = state.save_dice.remove(0);
                let model = state.victim(target, profile.precision, edition);
                let against = &profile.against[model];
                if against.saves[die as usize - 1] {
                    certain(state)
                } else {
                    state.take_damage(target, model, &against.ordinary)
                }
            }))
        });
    }

    fn land_devastating_wounds(&mut self, profiles: &Profiles) {
        let (target, edition) = (self.target, self.edition);
        self.until_done(|state| {
            (state.devastating > 0).then(|| {
                let profile = &profiles[&state.aim];
                let model = state.victim(target, profile.precision, edition);
                let damage = profile.against[model].devastating.as_ref().unwrap();
                State { devastating: state.devastating - 1, ..state.clone() }
                    .take_damage(target, model, damage)
            })
        });
    }

    fn inflict_mortal_wounds(&mut self, scope: Scope, dice: Dice) {
        let (target, edition) = (self.target, self.edition);
        let total = certain(0).repeat(scope.line.count, |so_far| dice.roll().map(|more| so_far + more));
        self.states =
            self.states.then(|state| total.map(|&mortal_wounds| State { mortal_wounds, ..state.clone() }));
        self.until_done(|state| {
            (state.mortal_wounds > 0).then(|| {
                let model = state.victim(target, profile::is_precise(scope), edition);
                let feel_no_pain = profile::feel_no_pain(&scope.rules_against(target.members[model]), true);
                let state = State { mortal_wounds: state.mortal_wounds - 1, ..state.clone() };
                felt(1, feel_no_pain).map(|&points| state.lose(target, model, points))
            })
        });
    }

    fn change(&mut self, change: impl Fn(&mut State)) {
        self.states = self.states.map(|state| {
            let mut state = state.clone();
            change(&mut state);
            state
        });
    }

    fn until_done(&mut self, step: impl Fn(&State) -> Option<Chance<State>>) {
        while let Some(states) = self.states.advance(&step) {
            self.wasted += states.mean(|state| state.wasted);
            self.states = states.map(|state| State { wasted: 0, ..state.clone() });
        }
    }
}
