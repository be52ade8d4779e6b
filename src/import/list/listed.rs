//! An army as a text list gives it: names, counts and points, and no stats.

use crate::systems::wh40k::Edition;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Listed {
    /// Only from a line where the format puts the title, so never a remark.
    pub title: Option<String>,
    /// Lines that may name the faction, the most particular first: a chapter, then `Space Marines`.
    /// Only the datasheets can tell, so show one only if they know it.
    pub faction_candidates: Vec<String>,
    /// Where a label or the format's layout gives it.
    pub faction: Option<String>,
    /// Split at commas and at the last `and`, either of which may also be part of a name.
    pub detachments: Vec<String>,
    pub edition: Option<Edition>,
    /// That of the official app, which counts up with each change to the game.
    pub data_version: Option<u32>,
    pub stated_points: Option<u32>,
    pub units: Vec<ListedUnit>,
    /// The lines that were passed over as remarks, counted from 1. Their text is not kept.
    pub remarks: Vec<usize>,
    /// What the player should hear of: a wrong total, remarks, an attachment to no unit.
    pub notes: Vec<Note>,
    /// The line on which another list begins, if the text has several.
    pub second_list: Option<usize>,
}

/// Its message quotes no remark.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Note {
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ListedUnit {
    pub name: String,
    pub line: usize,
    /// With its enhancements.
    pub points: u32,
    /// The number of models, where the unit's own line gives it.
    pub stated_models: Option<u32>,
    /// The best count that can be made without a datasheet.
    pub models: u32,
    pub items: Vec<Item>,
    /// Whether indentation is lost, so that what is under what among the items is a guess.
    pub is_flat: bool,
    /// Whether its format leaves out no weapon.
    pub names_every_weapon: bool,
    /// Those that have a label. Others are among the items.
    pub enhancements: Vec<String>,
    /// Those that the list adds to the datasheet's.
    pub keywords: Vec<String>,
    pub is_warlord: bool,
    pub is_ally: bool,
    /// The index of the unit that this one leads or supports.
    pub leads: Option<usize>,
}

/// A model, a weapon, a token or the name of an option. Repeated names are not added up.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    /// As written, with any brackets: `Mist Walker (Fog rifle)`.
    pub name: String,
    /// Always a total, also in the formats that count for each model.
    pub count: u32,
    /// Whether the list gives the count.
    pub is_counted: bool,
    /// The best guess that can be made without a datasheet.
    pub kind: ItemKind,
    /// A model's wargear, or what an option holds.
    pub items: Vec<Item>,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Model,
    /// A weapon, a token or an option. In some formats an enhancement looks the same.
    Wargear,
    /// The same, on a line that is about the whole unit.
    OfUnit,
    /// It has points of its own, as an enhancement does, and some wargear.
    Priced,
    /// A label with no count, as in `Mark: Ebb`. It holds what follows the colon.
    Choice,
}
