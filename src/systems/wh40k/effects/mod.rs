//! Effects: what each is, when it holds, and which are in force for one attack.

pub(super) mod condition;
pub(super) mod effect;
pub(super) mod facts;
pub(super) mod in_force;
pub(super) mod rule;
pub(super) mod some_models;
pub(super) mod state;
pub(super) mod table;
pub(super) mod vocabulary;
