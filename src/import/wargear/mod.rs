//! Who carries what, by a datasheet's wargear options.

pub(super) mod armourer;
mod chosen;
pub(super) mod loadout;
mod options;
mod prices;
mod search;
pub(super) mod table;

use super::datasheet::Datasheet;
use super::store::{Size, Stored};
use crate::error::Limits;
pub(super) use chosen::{has_wargear, rearmed};
use loadout::ArmedModel;
pub(super) use options::{described, offered};
pub(super) use prices::{counted, paid};
pub(super) use search::Search;
use table::WargearTable;

/// Picks the datasheet as any other is picked, with these models in place of its own.
pub(super) fn with_models(
    sheet: Datasheet,
    models: &[ArmedModel],
    table: &WargearTable,
    limits: &Limits,
) -> Datasheet {
    let (mut kinds, mut size) = (Vec::new(), Size::default());
    for model in models {
        let kind = table.model(model.kind, &model.wargear);
        match kinds.iter().position(|known| *known == kind) {
            Some(known) => size.models[known] += 1,
            None => {
                kinds.push(kind);
                size.models.push(1);
            }
        }
    }
    let picked = Stored { models: kinds, unapplied: Vec::new(), notes: Vec::new(), ..table.stored.clone() };
    let Datasheet { models, weapons, abilities, remarks, .. } = picked.datasheet(&size, limits);
    let mut sheet = Datasheet { models, weapons, abilities, ..sheet };
    sheet.remarks.warnings.extend(remarks.warnings);
    sheet.remarks.unapplied.extend(remarks.unapplied);
    sheet
}
