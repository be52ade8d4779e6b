//! A named ability: what it does, whom it reaches, and whether it waits to be asked for.

use crate::systems::Name;
use crate::systems::wh40k::{Effect, Test};

/// One `ability`, `option`, `stratagem` or `mark` line. Several may share a name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ability {
    pub name: Name,
    pub start: Start,
    /// The words of its rule that were not understood.
    pub text: Option<String>,
    /// All of them apply. Text that is not understood, or that touches no dice, has none.
    pub clauses: Vec<Clause>,
    /// The name of a set of options, of which a unit has one at a time.
    pub one_of: Option<Name>,
    /// Only an option has one.
    pub tag: Option<Tag>,
    /// Likewise.
    pub limit: Option<Limit>,
}

/// Why not every attack of a turn can have an option. In one matchup it makes no difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// It is for one unit, and costs these Command Points.
    Stratagem(u8),
    /// Each unit that has it gives it to one friend.
    OneUnit,
    /// It holds against one enemy unit.
    OneTarget,
    /// The same, and it is placed in every turn.
    Mark,
}

/// What is known of an option, apart from its effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tag {
    /// Its army has it in most turns, so the switch `as played` turns it on.
    AsPlayed,
    /// Its effects have not been held against its rule's text.
    Unchecked,
    /// It needs something that its effects do not say, so a plan uses it only when it is named.
    NowAndThen,
}

/// How an ability stands in a question that does not name it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    On,
    Off,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clause {
    pub reach: Reach,
    /// Sets of effects, of which its player picks one.
    pub choices: Vec<Vec<Effect>>,
}

/// Who has a clause's effects.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reach {
    /// The models of the unit that it is written in.
    Own,
    /// Those, and all that are joined to them.
    Unit,
    /// The same, but only once it has joined another.
    LedUnit,
    /// Every unit of the army, or those with some keywords.
    Army(Option<Test>),
    /// The same, but for the unit that has the line and those joined to it.
    RestOfArmy(Option<Test>),
}

impl Limit {
    pub fn is_on_a_target(self) -> bool {
        matches!(self, Self::OneTarget | Self::Mark)
    }

    pub fn command_points(self) -> Option<u8> {
        if let Self::Stratagem(cost) = self { Some(cost) } else { None }
    }
}

impl Ability {
    pub fn new(name: Name, start: Start, clauses: Vec<Clause>) -> Self {
        Self { name, start, text: None, clauses, one_of: None, tag: None, limit: None }
    }

    pub fn is_modelled(&self) -> bool {
        !self.clauses.is_empty()
    }

    pub fn is_a_stratagem(&self) -> bool {
        self.limit.and_then(Limit::command_points).is_some()
    }

    /// Whether it is words that may touch the dice, and were not understood. A stratagem counts only when it is used.
    pub fn is_left_out(&self) -> bool {
        self.text.is_some() && !self.is_modelled() && !self.is_a_stratagem()
    }

    pub fn is_unchecked(&self) -> bool {
        self.tag == Some(Tag::Unchecked) && self.is_modelled()
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.clauses.iter().flat_map(|clause| clause.choices.iter().flatten())
    }

    /// What it comes to where two units have it, since each then gives it to the other.
    pub fn given_twice(&self) -> Self {
        let mut ability = self.clone();
        for clause in &mut ability.clauses {
            if let Reach::RestOfArmy(test) = &clause.reach {
                clause.reach = Reach::Army(test.clone());
            }
        }
        ability
    }

    /// As much of it as reaches the rest of its unit's army.
    pub fn for_the_army(&self) -> Option<Self> {
        let mut shared = self.clone();
        shared.clauses.retain(|clause| matches!(clause.reach, Reach::Army(_) | Reach::RestOfArmy(_)));
        shared.is_modelled().then_some(shared)
    }
}
