//! Whether a listed unit costs what its datasheet says. If not, one of the two is out of date.

use crate::error::Limits;
use crate::import::datasheet::{Datasheet, Origin};
use crate::import::store::{CombinedFaction, CombinedUnit};
use crate::import::wargear::{counted, paid};

/// What the `unit` of the sources would cost as this `sheet`, if no price of theirs gives its listed points.
/// The list has so many `copies` of it. There is no answer where the sources say too little to tell.
pub(super) fn disagreement(
    sheet: &Datasheet,
    copies: usize,
    unit: &CombinedUnit,
    faction: &CombinedFaction,
    limits: &Limits,
) -> Option<i64> {
    let wargear = unit.wargear_prices.as_deref();
    let mut extras = paid(sheet, wargear.unwrap_or_default());
    for enhancement in sheet.abilities.iter().filter(|it| it.origin == Origin::Enhancement) {
        let points = faction.enhancement(enhancement.name.as_ref())?.points;
        extras = extras.saturating_add(Some(points).filter(|&points| points > 0)?);
    }
    let (listed, models) = (sheet.points.saturating_sub(extras), model_count(sheet));
    let prices = &unit.priced.prices;
    let (expected, agrees) = if prices.is_empty() {
        // A roster has the cost of one unit as it was picked, and nothing of what a later copy costs.
        let size = unit.priced.sizes.iter().find(|size| size.total() == models)?;
        let picked = unit.priced.datasheet(size, limits);
        let has_enhancement = picked.abilities.iter().any(|it| it.origin == Origin::Enhancement);
        if has_enhancement || (wargear.is_none() && counted(&picked) != counted(sheet)) {
            return None;
        }
        let expected = size.points.saturating_sub(paid(&picked, wargear.unwrap_or_default()));
        (expected, listed == expected || (copies > 1 && listed > expected))
    } else {
        let paid_for = prices.iter().map(|it| it.models).filter(|&most| most >= models).min()?;
        let prices: Vec<_> =
            prices.iter().filter(|it| it.models == paid_for && (it.after_copies as usize) < copies).collect();
        let nearest = prices.iter().min_by_key(|it| it.points.abs_diff(listed))?;
        (nearest.points, nearest.points == listed)
    };
    (!agrees && expected > 0 && sheet.points > 0).then(|| expected.saturating_add(extras))
}

fn model_count(sheet: &Datasheet) -> u32 {
    sheet.models.iter().map(|group| group.count).fold(0, u32::saturating_add)
}
