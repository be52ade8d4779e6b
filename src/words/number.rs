//! Numbers that are written as words.

const NAMES: &str = "zero one two three four five six seven eight nine ten \
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// The number from `zero` to `twenty` that `word` names, in any case.
pub(crate) fn number_named(word: &str) -> Option<u32> {
    (0..).zip(NAMES.split(' ')).find(|(_, name)| word.eq_ignore_ascii_case(name)).map(|(number, _)| number)
}

#[test]
fn only_a_whole_word_names_a_number() {
    let numbers = ["zero", "Ten", "eleven", "TWENTY", "tens", "", "2"].map(number_named);
    assert_eq!(numbers, [Some(0), Some(10), Some(11), Some(20), None, None, None]);
}
