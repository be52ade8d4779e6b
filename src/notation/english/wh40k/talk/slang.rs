//! What players call the effects.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::error::Limits;
use crate::notation::english::saying::{filled, hear};

/// Each pattern with its effects in the notation, where `#` is its value.
pub(super) const SLANG: &[(&str, &str)] = &[
    ("lethals", "Lethal Hits"),
    ("6s|6's|sixes|crits to_hit? auto-wound|auto-wounding|automatically_wound", "Lethal Hits"),
    ("6s|6's|sixes to_hit? explode|exploding", "Sustained Hits 1"),
    ("sus|sustained|sustains hits? {dice}", "Sustained Hits #"),
    ("exploding 6s|6's|sixes", "Sustained Hits 1"),
    ("dev|devs|devastating|dev-wounds|dev-wound", "Devastating Wounds"),
    ("twin|twinned|tl", "Twin-linked"),
    ("rf|rapid {dice}", "Rapid Fire #"),
    ("auto-hit|auto-hits|auto-hitting|hitting_automatically|hits_automatically", "Torrent"),
    ("ignore|ignoring|ignores cover", "Ignores Cover"),
    ("crit|crits|critting|criticals|crit_hits|critical_hits on? a? {roll} to_hit?", "critical hits #+"),
    ("{roll+} crits|criticals", "critical hits #+"),
    ("crit|critical wounds|wounding on? a? {roll}", "critical wounds #+"),
    ("crit|crits|critting on? a? {roll} to_wound", "critical wounds #+"),
    ("{±n} to? hit roll|rolls?", "# to hit"),
    ("{±n} to? wound roll|rolls?", "# to wound"),
    ("{±n} to? hit and|&|/ to? wound rolls?", "# to hit, # to wound"),
    ("{±n} to? str|strength", "# strength"),
    ("{±n} to? dmg|damage", "# damage"),
    ("{±n} to be hit", "# to hit"),
    ("{±n} to be wounded", "# to wound"),
    ("reduce|reduces|reducing incoming? damage|dmg by {n}", "-# damage"),
    ("damage_reduction {n}", "-# damage"),
    ("halve|halves|halving|halved the|all|incoming? damage|dmg", "half damage"),
    ("{n} extra ap", "improve AP by #"),
    ("an_extra|extra ap", "improve AP by 1"),
    ("re-roll|re-rolls|re-rolling|rr all|failed? hit|hits|misses|to_hit|hit_rolls", "re-roll hits"),
    ("re-roll|re-rolls|re-rolling|rr all|failed? wound|wounds|to_wound|wound_rolls", "re-roll wounds"),
    ("full re-roll|re-rolls|rr to|on? hit|hits", "re-roll hits"),
    ("full re-roll|re-rolls|rr to|on? wound|wounds", "re-roll wounds"),
    ("full? hit re-rolls|rr", "re-roll hits"),
    ("full? wound re-rolls|rr", "re-roll wounds"),
    ("full? hit and|&|/ wound re-rolls|rr", "re-roll hits, re-roll wounds"),
    (
        "full? re-roll|re-rolls|re-rolling|rr all|failed|to? hit|hits and|&|/ to? wound|wounds rolls?",
        "re-roll hits, re-roll wounds",
    ),
    ("re-roll|re-rolls|re-rolling|rr 1|1s|1's|ones to|on|for hit|hits", "re-roll hit 1s"),
    ("re-roll|re-rolls|re-rolling|rr 1|1s|1's|ones to|on|for wound|wounds", "re-roll wound 1s"),
    ("re-roll|re-rolls|re-rolling|rr hit|hits rolls? of? 1s|1's|ones", "re-roll hit 1s"),
    ("re-roll|re-rolls|re-rolling|rr wound|wounds rolls? of? 1s|1's|ones", "re-roll wound 1s"),
    ("re-roll|re-rolls|re-rolling|rr hit|hits rolls? of 1", "re-roll hit 1s"),
    ("re-roll|re-rolls|re-rolling|rr wound|wounds rolls? of 1", "re-roll wound 1s"),
    (
        "re-roll|re-rolls|re-rolling|rr 1s|1's|ones to hit and|&|/ to? wound",
        "re-roll hit 1s, re-roll wound 1s",
    ),
    ("re-roll|re-rolling|rr a|one|1|a_single hit roll?", "re-roll one hit"),
    ("re-roll|re-rolling|rr a|one|1|a_single wound roll?", "re-roll one wound"),
    ("re-roll|re-rolls|re-rolling|rr all|failed? armour|armor? saves|save_rolls", "re-roll saves"),
    ("re-roll|re-rolls|re-rolling|rr 1|1s|1's|ones to|on|for save|saves", "re-roll save 1s"),
    ("re-roll|re-rolls|re-rolling|rr save|saves rolls? of 1|1s|1's|ones", "re-roll save 1s"),
    ("re-roll|re-rolling|rr a|one|1|a_single failed? save roll?", "re-roll one save"),
    ("command|cp re-roll|re-rolling|rr on|for|to? the|a|one? hit roll?", "re-roll one hit"),
    ("command|cp re-roll|re-rolling|rr on|for|to? the|a|one? wound roll?", "re-roll one wound"),
    ("command|cp re-roll|re-rolling|rr on|for? the|a|one? damage|dmg roll?", "re-roll one damage"),
    ("command|cp re-roll|re-rolling|rr on|for? the|a|one? failed? save|invuln", "re-roll one save"),
    ("re-rolling|rr the? damage|dmg", "re-roll damage"),
    ("fish|fishing for crits|lethals|sustained|critical_hits", "fish for critical hits"),
    ("fish|fishing for devs|dev_wounds|critical_wounds", "fish for critical wounds"),
    ("fish|fishing for 6s|6's|sixes to|on hit|hits", "fish for critical hits"),
    ("fish|fishing for 6s|6's|sixes to|on wound|wounds", "fish for critical wounds"),
    ("fish|fishing for 6s|6's|sixes with full? hit re-rolls", "fish for critical hits"),
    ("fish|fishing for 6s|6's|sixes with full? wound re-rolls", "fish for critical wounds"),
    ("in|inside a|the? ruin|ruins|woods|crater", "cover"),
    ("out_of|no|without line-of-sight|los|sight", "indirect"),
    ("{n} \"|''|inches|inch away", "range #\""),
    ("in|behind|has|have|having|getting the? benefit_of? cover", "cover"),
    ("benefit_of cover", "cover"),
    ("at|in|within|inside half|melta|rapid-fire range", "half range"),
    ("at|from|at_range|at_a_range_of {n} \"|''|inches|inch away|range?", "range #\""),
    (
        "standing_still|stood_still|not_moving|didn't_move|didnt_move|did_not_move|haven't_moved|hasn't_moved|remaining_stationary|staying_still",
        "stationary",
    ),
    ("locked|stuck|engaged|tied_up in combat|melee|close_combat", "engaged"),
    ("in|within engagement range", "engaged"),
    ("after|having charging|charged|a_charge", "charged"),
    ("in|on|firing overwatch", "overwatch"),
    ("overwatching", "overwatch"),
];

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Every keyword of every model is tried as an effect, and this rules nearly all of them out at once.
static IN_SLANG: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let patterns = SLANG.iter().map(|(pattern, _)| format!("{pattern} {}", pattern.replace('-', "")));
    patterns.flat_map(|pattern| words(&pattern).collect::<Vec<_>>()).collect()
});

/// The one effect that all of `text` is slang for.
pub(crate) fn effect_called(text: &str, limits: &Limits) -> Option<String> {
    if !words(text).any(|word| IN_SLANG.contains(&word)) {
        return None;
    }
    let meant = |&(pattern, effects): &(&str, &str)| {
        let heard = hear(pattern, text, limits).filter(|heard| heard.rest.is_empty())?;
        (!effects.contains(',')).then(|| filled(effects, &heard))
    };
    SLANG.iter().find_map(meant)
}
