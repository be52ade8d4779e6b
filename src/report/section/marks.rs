//! The signs after a unit's name, which say how far its figures can be trusted.

use crate::answer::Label;
use crate::report::view::Heading;

pub(super) const MISSING_RULE: &str = "†";
pub(super) const LEFT_OUT: &str = "(!)";
pub(super) const OUT_OF_DATE: &str = "°";

const MEANINGS: [(&str, &str); 3] = [
    (MISSING_RULE, "a rule of it that may touch the dice is missing from the figures"),
    (LEFT_OUT, "a weapon or a model of it is left out"),
    (OUT_OF_DATE, "its stats may be out of date"),
];

pub(super) fn marks(label: &Label) -> Vec<&'static str> {
    let all =
        [(MISSING_RULE, &label.not_modelled), (LEFT_OUT, &label.left_out), (OUT_OF_DATE, &label.out_of_date)];
    all.into_iter().filter(|(_, causes)| !causes.is_empty()).map(|(mark, _)| mark).collect()
}

/// What the marks on some headings mean.
pub(super) fn legend<'a>(headings: impl Iterator<Item = &'a Heading> + Clone) -> Vec<String> {
    let mut sentences = Vec::new();
    if headings.clone().any(|heading| heading.count > 1) {
        sentences.push("“2 x”: there are two alike, and the figures are for one of them.".into());
    }
    for (mark, meaning) in MEANINGS {
        if headings.clone().any(|heading| heading.marks.contains(&mark)) {
            sentences.push(format!("{mark}: {meaning}."));
        }
    }
    sentences
}
