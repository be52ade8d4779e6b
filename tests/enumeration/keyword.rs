//! Keywords, which are the same in the singular and the plural.

/// Any one of these will do.
pub type Keywords = &'static [&'static str];

pub fn any_in_common(some: &[&str], others: &[&str]) -> bool {
    some.iter().any(|one| others.iter().any(|other| singular(one) == singular(other)))
}

/// A list, and no rule for endings that the library could share a mistake with.
fn singular(keyword: &str) -> &str {
    match keyword {
        "Characters" => "Character",
        "Monsters" => "Monster",
        "Vehicles" => "Vehicle",
        "Batteries" => "Battery",
        _ => keyword,
    }
}
