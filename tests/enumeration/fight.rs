//! Plays a whole matchup: saves, damage, and who dies.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};
use oddsmith::wh40k::Edition;

use crate::batch::{Batch, batches};
use crate::case::{Case, Kind};
use crate::chance::{Chance, certain};
use crate::characteristics::strength_roll;
use crate::damage::felt;
use crate::effect::{Criticals, Rule};
use crate::mortal::Mortals;
use crate::profile::Profile;
use crate::rolls::{Pool, roll_to_hit_and_wound};
use crate::scope::{Picked, scopes};
use crate::shares::Shares;
use crate::state::{Aftermath, Aim, State};
use crate::target::{Hurt, Target};

pub struct Ending {
    pub hurt: Chance<Hurt>,
    pub wasted: BigRational,
    pub shares: Shares,
}

pub fn fight(case: &Case, edition: Edition) -> Ending {
    let target = Target::new(case);
    let (mut wasted, mut shares) = (BigRational::zero(), Shares::default());
    let mut so_far = certain(Aftermath { hurt: target.unhurt(), has_negated: false });
    for attacker in &case.attackers {
        // Each attacker looks again at who leads the target, and at how much of it is left.
        let mut parts = Vec::new();
        for (mut picked, part) in so_far.split(|left| target.picked(&left.hurt)) {
            if edition == Edition::Tenth {
                picked.keywords = target.keywords(&target.unhurt());
            }
            let picked = &picked;
            let states = part.map(|left| State::new(&target, left.clone()));
            let mut fight = Fight { edition, target: &target, states, wasted: BigRational::zero() };
            let mortals = |dice_of| {
                move |keywords: &[_]| Mortals::of_effects(case, attacker, picked, keywords, dice_of)
            };
            fight.deal_effects(mortals(Rule::mortals_before), picked, &mut shares);
            fight.attack_with(&batches(scopes(case, attacker, picked), edition), &mut shares);
            fight.deal_effects(mortals(Rule::mortals_after), picked, &mut shares);
            wasted += fight.wasted;
            parts.push(fight.states.map(State::aftermath));
        }
        so_far = Chance::join(parts);
    }
    Ending { hurt: so_far.map(|left| left.hurt.clone()), wasted, shares }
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

impl Fight<'_> {
    fn deal_effects(
        &mut self,
        all: impl Fn(&[&'static str]) -> Vec<Mortals>,
        picked: &Picked,
        shares: &mut Shares,
    ) {
        let (damage_before, edition) = (self.mean_damage(), self.edition);
        for place in 0..all(&picked.keywords).len() {
            self.with_each_set_of_keywords(|fight, keywords| {
                fight.deal(
                    &all(if edition == Edition::Eleventh { keywords } else { &picked.keywords })[place],
                );
            });
        }
        shares.of_effects += self.mean_damage() - damage_before;
    }

    fn attack_with(&mut self, batches: &[Batch], shares: &mut Shares) {
        let target = self.target;
        let mut profiles = vec![Profiles::new(); batches.len()];
        let mut damage_before = self.mean_damage();
        for (index, batch) in batches.iter().enumerate() {
            self.change(|state| state.marked = target.first_character(&state.hurt));
            let edition = self.edition;
            self.with_each_set_of_keywords(|fight, keywords| {
                let found = if edition == Edition::Eleventh { keywords } else { batch.scopes[0].keywords };
                profiles[index].extend(fight.resolve(&batch.finding(found), index));
            });
            let attacks = match batch.first_line().kind {
                Kind::MortalWounds(_) => vec![(batch.first_line(), BigRational::one())],
                Kind::Weapon(_) => batch.mean_attacks_against_unhurt(target),
            };
            self.change(State::end_batch);

            let mut had_it_stopped = self.clone();
            had_it_stopped.land_held_harm(&profiles);
            let damage = had_it_stopped.mean_damage();
            shares.split(&damage - damage_before, &attacks);
            damage_before = damage;
        }
        self.land_held_harm(&profiles);
    }

    /// Plays on apart from the states in which the target has the same keywords left.
    fn with_each_set_of_keywords(&mut self, mut play: impl FnMut(&mut Self, &[&'static str])) {
        let (target, mut parts) = (self.target, Vec::new());
        for (keywords, states) in self.states.split(|state| target.keywords(&state.hurt)) {
            self.states = states;
            play(self, &keywords);
            parts.push(self.states.clone());
        }
        self.states = Chance::join(parts);
    }

    /// It gives the profiles that the batch used, which its held wounds will need.
    fn resolve(&mut self, batch: &Batch, index: usize) -> Profiles {
        if let Kind::MortalWounds(dice) = batch.first_line().kind {
            self.deal(&Mortals::of_line(batch.scopes[0], dice));
            return Profiles::new();
        }
        let profiles = self.aim(batch);
        self.roll_for_wounds(batch, &profiles);
        (0..Criticals::ALL.len()).for_each(|kind| self.take_saves(kind, &profiles));
        match self.edition {
            Edition::Tenth => self.change(|state| state.hold_harm(index)),
            _ => self.land_unsavable_harm(&profiles),
        }
        profiles
    }

    fn mean_damage(&self) -> BigRational {
        self.states.mean(|state| state.hurt.iter().sum())
    }

    fn land_held_harm(&mut self, profiles: &[Profiles]) {
        for (index, profiles) in profiles.iter().enumerate() {
            self.change(|state| state.release_harm(index));
            self.land_unsavable_harm(profiles);
            self.change(State::end_batch);
        }
    }

    fn aim(&mut self, batch: &Batch) -> Profiles {
        let mut profiles = Profiles::new();
        let strengths = strength_roll(batch.scopes[0]);
        self.states = self.states.then(|state| {
            let toughness = match self.edition {
                Edition::Tenth => state.toughness_when_picked,
                _ => self.target.toughness(&state.hurt),
            };
            strengths.then(|&strength| {
                let mut state = state.clone();
                state.aim = Aim { strength, toughness };
                profiles.entry(state.aim).or_insert_with(|| batch.profile(strength, toughness));
                certain(state)
            })
        });
        profiles
    }

    fn roll_for_wounds(&mut self, batch: &Batch, profiles: &Profiles) {
        // Most states roll the very same dice.
        let mut rolled = BTreeMap::new();
        self.states = self.states.then(|state| {
            let (aim, spent) = (state.aim, state.spent);
            let pools = rolled.entry((aim, spent)).or_insert_with(|| {
                let attacks = batch.attacks(aim.strength, aim.toughness);
                roll_to_hit_and_wound(attacks.map(|&attacks| Pool::new(attacks, spent)), &profiles[&aim])
            });
            pools.map(|pool| State { harm: pool.harm, spent: pool.spent, ..state.clone() })
        });
    }

    fn take_saves(&mut self, kind: usize, profiles: &Profiles) {
        let (target, edition) = (self.target, self.edition);
        let wound = |state: &State| &profiles[&state.aim].wounds[kind];
        if edition == Edition::Eleventh {
            self.until_done(|state| {
                (state.harm.wounds[kind] > 0).then(|| state.roll_a_save(kind, wound(state)))
            });
        }
        self.until_done(|state| {
            let rolled = match (state.harm.wounds[kind], state.save_dice.len()) {
                (0, 0) => return None,
                (0, _) => certain(state.clone()),
                _ => state.roll_a_save(kind, wound(state)),
            };
            let model = state.victim(target, wound(state).precision, edition);
            Some(rolled.then(|state| state.take_lowest_save(target, model, &wound(state).against[model])))
        });
    }

    /// Devastating Wounds, and then the mortal wounds of critical rolls.
    fn land_unsavable_harm(&mut self, profiles: &Profiles) {
        let (target, edition) = (self.target, self.edition);
        self.until_done(|state| {
            let kind = state.harm.devastating.iter().position(|&count| count > 0)?;
            let wound = &profiles[&state.aim].wounds[kind];
            let model = state.victim(target, wound.precision, edition);
            let mut state = state.clone();
            state.harm.devastating[kind] -= 1;
            Some(state.take_damage(target, model, wound.against[model].devastating.as_ref().unwrap()))
        });
        for roll in 0..2 {
            let mortals = |state: &State| profiles[&state.aim].mortals[roll].as_ref().unwrap();
            self.until_done(|state| {
                let mut state = state.clone();
                let criticals = std::mem::take(&mut state.harm.criticals[roll]);
                let number = (criticals > 0).then(|| mortals(&state).times(criticals))?;
                Some(number.map(|&mortal_wounds| State { mortal_wounds, ..state.clone() }))
            });
            self.land_mortal_wounds(mortals);
        }
    }

    fn deal(&mut self, mortals: &Mortals) {
        self.states = (self.states)
            .then(|state| mortals.number.map(|&mortal_wounds| State { mortal_wounds, ..state.clone() }));
        self.land_mortal_wounds(|_| mortals);
    }

    fn land_mortal_wounds<'m>(&mut self, mortals: impl Fn(&State) -> &'m Mortals) {
        let (target, edition) = (self.target, self.edition);
        self.until_done(|state| {
            (state.mortal_wounds > 0).then(|| {
                let model = state.victim(target, mortals(state).precision, edition);
                let state = State { mortal_wounds: state.mortal_wounds - 1, ..state.clone() };
                felt(1, mortals(&state).feel_no_pain[model]).map(|&points| state.lose(target, model, points))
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
