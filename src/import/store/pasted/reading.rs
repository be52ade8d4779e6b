//! A pasted rule as an ability.

use super::{PastedRule, RuleKind};
use crate::error::{Limits, Result};
use crate::import::AbilityReading;
use crate::import::datasheet::Origin;
use crate::import::store::StoredAbility;
use crate::notation::english::wh40k::prose::{Context, Owner, Reading, read_ability};
use crate::notation::wh40k::{ReadAbility, is_ability_line, read_ability_line};
use crate::notation::{quote, read_strictly};
use crate::systems::Name;
use crate::systems::wh40k::Start;

impl PastedRule {
    /// How its text is read, apart from any unit. It fails for ability lines with a mistake in them.
    pub fn reading(&self) -> Result<AbilityReading> {
        self.lines()?;
        let (name, reading) = self.read();
        Ok(AbilityReading::of(ReadAbility { name, text: self.text.clone(), reading }))
    }

    pub(super) fn read(&self) -> (Name, Reading) {
        let ability = self.stored().ability();
        let start = if self.holder.kind == RuleKind::Army { Start::Off } else { Start::On };
        let reading = match ability.lines {
            Some(lines) => Reading::new(lines, ability.left_out),
            None => {
                read_ability(&ability.name, &self.text, Context { start, owner: self.owner(), keywords: &[] })
            }
        };
        (ability.name, reading)
    }

    pub(in crate::import) fn stored(&self) -> StoredAbility {
        let origin = match self.holder.kind {
            RuleKind::Ability => Origin::Datasheet,
            RuleKind::Wargear => Origin::Wargear,
            RuleKind::Enhancement => Origin::Enhancement,
            RuleKind::Detachment => Origin::DetachmentRule,
            RuleKind::Army => Origin::ArmyRule,
        };
        let (name, text, lines) = (self.name.clone(), self.text.clone(), self.lines().unwrap_or_default());
        StoredAbility { name, origin, text, lines, is_beside_stats: true, ..StoredAbility::default() }
    }

    fn owner(&self) -> Owner {
        if matches!(self.holder.kind, RuleKind::Army | RuleKind::Detachment) {
            Owner::Army
        } else {
            Owner::Unit
        }
    }

    /// Whole ability lines, or `None` for a rule in words.
    fn lines(&self) -> Result<Option<Vec<String>>> {
        let mut lines = Vec::new();
        for line in self.text.lines().filter(|line| !line.is_empty()) {
            let is_whole = is_ability_line(line, &Limits::default());
            if !is_whole && !line.ends_with(']') {
                return Ok(None);
            }
            let whole = if is_whole {
                line.into()
            } else {
                format!("ability {}: {line}", quote(&Name::new(&self.name)))
            };
            match read_strictly(&whole, |cursor, notes, text| {
                read_ability_line(cursor, notes, text, self.owner())
            }) {
                Ok((_, read)) if is_whole || read.text.is_empty() => lines.push(whole),
                // A rule's sentence may end in brackets too, but has more words before them than `led unit`.
                Err(error)
                    if is_whole
                        || line.split('[').next().is_some_and(|it| it.split_whitespace().count() <= 2) =>
                {
                    return Err(error);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(lines))
    }
}
