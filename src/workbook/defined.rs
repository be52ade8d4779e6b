//! What a workbook remembers of each unit, in any system, so that it can list them.

use std::sync::Arc;

use super::draft::DraftUnit;
use super::rules::Rules;
use crate::error::Span;
use crate::notation::{Catalog, unquote};
use crate::systems::{Name, wh40k};

#[derive(Clone, Debug)]
pub(crate) struct Defined {
    pub name: Name,
    pub army: Option<Name>,
    pub place_of_army: Option<Span>,
    pub points: Option<u32>,
    pub leads: Option<String>,
    pub place: Span,
    /// How a question names it, with its army only if it needs that.
    pub short: String,
    pub profile: Option<Arc<wh40k::Unit>>,
}

impl Defined {
    pub(super) fn new<R: Rules>(catalog: &Catalog<R::Unit>, drafted: &DraftUnit<R::Unit>) -> Self {
        let DraftUnit { army, heading, unit, .. } = drafted;
        Self {
            name: heading.name.clone(),
            army: army.map(|army| catalog.army(army).name.clone()),
            place_of_army: army.map(|army| catalog.army(army).place.clone()),
            points: heading.points,
            leads: heading.leads.as_ref().map(|led| unquote(led.text())),
            place: heading.place.clone(),
            short: catalog.sure_name(*army, &heading.name),
            profile: R::profile(unit),
        }
    }
}
