//! Re-rolls of attacks, charges and objectives, against the plain matchups that they blend.

use oddsmith::Dist;
use oddsmith::wh40k::{Edition, Matchup};

fn damage(line: &str, edition: Edition) -> Dist {
    line.parse::<Matchup>().unwrap().resolve(edition).unwrap().damage().clone()
}

#[test]
fn one_number_of_attacks_is_re_rolled_at_its_first_chance() {
    let line = |[a, b, c]: [&str; 3], with: &str| {
        format!(
            "{a} @ BS3+ S4 D2 [Devastating Wounds] and {b} @ BS3+ S4 D2 [Devastating Wounds] \
             and {c} @ BS4+ S9 AP-2 [Blast, Devastating Wounds] vs 5x T4 Sv3+ W3 with re-roll one hit{with}"
        )
    };
    for edition in [Edition::Tenth, Edition::Eleventh] {
        // Three dice and the spare one, of which the first 1 takes the place.
        let ways = (0..81).map(|code: usize| {
            let [mut dice @ .., spare] = [1, 3, 9, 27].map(|place| ["1", "2", "3"][code / place % 3]);
            dice.iter_mut().filter(|die| **die == "1").take(1).for_each(|die| *die = spare);
            (1, damage(&line(dice, ""), edition))
        });
        let found = damage(&line(["D3"; 3], ", re-roll one attacks"), edition);
        assert_eq!(found, Dist::mixture(ways).unwrap());
    }
}
