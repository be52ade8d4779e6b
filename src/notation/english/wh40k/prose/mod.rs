//! Reads an ability from its rule in words.
//!
//! A text is cut into sentences (`markup`), and each of those into phrases (`phrase`). Triggers and conditions
//! build up a `scope`, in which each change becomes a `grant`. The grants are gathered into `lines`.
//!
//! Nothing else reads the words of a rule. Importers take what they need as types: a `Reading`, a `Footnote`,
//! a `WeaponPick` or a `LeaderText`.
//!
//! These are its rules. The last three are for stratagems.
//!
//! - A condition that is not understood makes an option. So do auras, "once per battle" and selecting a
//!   unit.
//! - A unit in a list is always in range of its own aura. If it has the keywords, it and those joined to it
//!   need no switch.
//! - An option keeps each condition that a line can say, such as `when closest target`. Its switch says
//!   that the others hold. If a roll decides it, it is the highest result.
//! - A unit can select its own target, so an enemy that it selects as it attacks needs no switch. Nor does
//!   a single roll that it may change once a turn.
//! - "While a Chief is leading this unit" asks for that keyword, which a joined unit has. Whoever is on an
//!   objective is taken to control it.
//! - A sentence is left out whole if it says something about the dice that is not understood.
//! - A later sentence that limits the rule makes an option of what came before it. "It does not work in
//!   melee" becomes a condition.
//! - "Instead" replaces a bonus, and does not add to it. The replacement keeps the limits of what it
//!   replaces. If no line can say that, the sentence is left out. Where both wait for conditions that
//!   cannot be said, the replacement has a second switch, `full NAME`.
//! - Parts under headings are one choice, unless the rule says that all hold. So are bullets after "select
//!   one". An alternative that cannot share the first one's line is left out. Bullets under a heading, or
//!   under another bullet, belong to it.
//! - Inside an option, a later "if" that is not understood waits for `full NAME` too.
//! - What "another" unit gets is for the `rest of army`. So is what a unit gives once it has attacked, for
//!   that phase.
//! - `4++` is an invulnerable save, and `5+++` is Feel No Pain. Under the name `Invulnerable Save`, `4+` is
//!   enough.
//! - What only some models have is `on` those models.
//! - Hindering an enemy protects your whole army from it, and exposing one helps your whole army.
//! - Mortal wounds count after a charge, and when a unit selects an enemy for them as it attacks. Those of
//!   its other phases are an option, before it shoots. Those that the enemy sets off are not modelled.
//!   After a charge, every model is taken to be in Engagement Range.
//! - These are `no effect`: healing, coming back, Deadly Demise, harm to one's own units, limits on
//!   targeting and shooting out of turn.
//! - A bonus such as D3 is read where it is rolled for one weapon or for one attack. One roll that several
//!   weapons or characteristics share is left out.
//! - If something may be added to a roll for mortal wounds, the plain roll counts and the rest is left out.
//! - Changing an attack's Damage to 0 is `negate one attack`.
//! - After "X model only", what the bearer has is `on the bearer`. That the bearer is an X is not checked.
//! - Keywords that run together are parted at a faction's name, and before a common keyword such as
//!   Infantry.
//! - A sentence of over 150 words is left out, and so are those that follow a rule's first 48 effects.
//! - "Your unit" is any with the keywords under TARGET. Written under a unit, it is that unit.
//! - It holds in the phase under WHEN, unless its effect lasts for longer.
//! - It keeps what a line can say of the unit, such as `charged`. RESTRICTIONS and its cost are not
//!   checked.

mod abilities;
mod change;
mod choices;
mod conditions;
mod defences;
mod effects;
mod grant;
mod headings;
mod holders;
mod instead;
mod keywords;
mod leader;
mod limits;
mod lines;
mod lists;
mod markup;
mod mentions;
mod merge;
mod mortal;
mod numbers;
mod parts;
mod party;
mod phrase;
mod pick;
mod picking;
mod played;
mod re_rolls;
mod reading;
mod scope;
mod selection;
mod sentence;
mod status;
mod stratagem;
mod subjects;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod topics;
mod triggers;
mod unclear;
mod usual;
mod words;

pub(crate) use leader::{LeaderText, Permission};
pub(crate) use limits::{Footnote, footnote};
pub(crate) use mentions::{
    allows_one_of, gives_to_a_unit, is_army_rule, may_change_odds, names_rule, says_which_toughness,
    speaks_of_bearer,
};
pub(crate) use pick::WeaponPick;
pub(crate) use played::is_aura;
pub(crate) use reading::{Context, Owner, Reading};
pub use status::AbilityStatus;
pub(crate) use text::read_ability;
pub(crate) use title::is_named_for_a_defence;
