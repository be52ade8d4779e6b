//! Which unit a name in a question stands for.

/// A unit's place among those that a workbook knows. Two units may have the same name and the same stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UnitId {
    pub origin: Origin,
    /// Among those of its origin, in the order that they were defined.
    pub index: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    #[default]
    Files,
    StandardTargets,
    Datasheets,
}
