//! An answer in the few figures that a board and a briefing have room for.

use num_rational::BigRational;

use crate::notation::figure::{percent, ratio};
use crate::report::view::Tile;

#[derive(Default, PartialEq)]
pub(in crate::report) struct Glance {
    pub tile: Tile,
    /// Those of its [`Key::glosses`] that the tile needs.
    pub glosses: Vec<&'static str>,
    /// The tile's figure, exactly.
    pub mean: BigRational,
    /// The same, with what it counts.
    pub in_words: String,
    /// What else speaks for or against it.
    pub reasons: Vec<String>,
    /// The wounds that the target of a fight deals, and whether that is first.
    pub reply: Option<String>,
    /// Ranks the attackers of one target. Higher is better, later ones break ties, and it is empty if
    /// nothing happens.
    pub power: Vec<BigRational>,
    /// Ranks the targets of one attacker.
    pub worth: Vec<BigRational>,
    /// What the attacker does for its points, and that in words.
    pub value: Option<(BigRational, String)>,
    pub gain_with_options: BigRational,
    pub target_size: Option<String>,
    /// Whether some of the tile is left out.
    pub is_over_limit: bool,
}

impl Glance {
    pub(super) fn aside(&mut self, text: String, gloss: &'static str) {
        self.tile.asides.push(text);
        self.glosses.push(gloss);
    }

    /// Adds the chance to destroy, after its `verb`, if it is worth reading.
    pub(super) fn chance(&mut self, verb: &str, chance: &BigRational, gloss: &'static str) {
        if *chance >= ratio(1, 20) {
            self.tile.chance = format!("{verb} {}", percent(chance, 0));
            self.reasons.push(self.tile.chance.clone());
            self.glosses.push(gloss);
        }
    }
}

/// Whether it shows at one decimal place.
pub(super) fn is_visible(amount: &BigRational) -> bool {
    *amount >= ratio(1, 20)
}

/// How a system's boards and briefings are read.
pub(in crate::report) struct Key {
    pub figure: &'static str,
    pub glosses: &'static [&'static str],
    pub shading: &'static str,
    pub shades: [&'static str; 5],
    pub answers: &'static str,
    pub uses: &'static str,
}
