//! How far each unit threatens a charge.

use std::collections::BTreeMap;

use super::matrix::Matrix;
use crate::report::view::Table;

/// A row for each range of each side, the longest first.
pub(super) fn threat_ranges(sides: &[String; 2], ways: [&Matrix; 2]) -> Option<Table> {
    let mut rows = Vec::new();
    for (side, matrix) in sides.iter().zip(ways) {
        let mut by_range = BTreeMap::<_, Vec<&str>>::new();
        for entry in matrix.all() {
            let Some(range) = entry.digest.about.threat_range else { continue };
            let (names, name) =
                (by_range.entry(range).or_default(), &*matrix.attackers[entry.attacker].heading.name);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        for ([even, sure], names) in by_range.into_iter().rev() {
            rows.push(vec![names.join("; "), side.clone(), format!("{even}\""), format!("{sure}\"")]);
        }
    }
    let title = "Threat ranges, by M and a plain charge";
    (!rows.is_empty()).then(|| Table::new(title, &["Units", "Whose", "50%", "90%"], rows))
}
