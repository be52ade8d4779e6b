//! The stratagems that every army has.

use crate::systems::Name;
use crate::systems::wh40k::{
    Ability, Clause, Condition, Edition, Effect, Limit, Matchup, Reach, Rule, Start, Test,
};

pub(crate) const COMMAND_RE_ROLL: &str = "Command Re-roll";

/// One stratagem, as 11th and 10th edition call it. Either name will do in both.
pub(crate) const GRENADES: [&str; 2] = ["Explosives", "Grenade"];

/// How many inches they go.
const THROW: u32 = 8;

const RE_ROLLS: [Rule; 4] =
    [Rule::RerollOneHit, Rule::RerollOneWound, Rule::RerollOneDamage, Rule::RerollOneAttacks];

fn stratagem(name: Name, users: Option<Test>, choices: Vec<Vec<Effect>>) -> Ability {
    let clause = Clause { reach: Reach::Army(users), choices };
    Ability { limit: Some(Limit::Stratagem(1)), ..Ability::new(name, Start::Off, vec![clause]) }
}

impl Matchup {
    /// Offers those that the question names or has Command Points for, unless it has rules of their names.
    pub(crate) fn add_core_stratagems(&mut self, edition: Edition) {
        let has_points = self.switches.command_points().is_some();
        let wanted = |names: &[&str], usual: &str| {
            let is_it = |name: &&Name| names.iter().any(|own| **name == Name::new(own));
            let said = self.all_switches().filter_map(|it| it.name()).find(is_it).cloned();
            let name = said.or(has_points.then(|| Name::new(usual)))?;
            // A plan has a matchup for each target, and they must agree.
            let sides = self.attackers.iter().chain((!has_points).then_some(&self.target));
            (!self.names_for(sides).contains(&name)).then_some(name)
        };
        let re_roll = wanted(&[COMMAND_RE_ROLL], COMMAND_RE_ROLL)
            .map(|name| stratagem(name, None, RE_ROLLS.map(|rule| vec![rule.into()]).into()));
        let grenades = wanted(&GRENADES, GRENADES[usize::from(edition == Edition::Tenth)]).map(|name| {
            let wounds = "6D6cs>=4".parse().expect("they are dice");
            let users = Test::any(["Grenades", "Explosives"]);
            let in_range =
                Condition::Unless { other: Condition::Beyond(THROW).into(), is_switched_on: false };
            stratagem(name, Some(users), vec![vec![Effect::from(Rule::MortalWounds(wounds)).when(in_range)]])
        });
        if re_roll.is_some() || grenades.is_some() {
            self.stratagems = self.stratagems.iter().cloned().chain(re_roll).chain(grenades).collect();
        }
    }
}
