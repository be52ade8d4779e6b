//! What words that were not understood are about.

use super::words::{mentions, say, starts, tails, word};

/// What only a rule about the attack dice would say.
const DICE: [&str; 19] = [
    "double|triple|halve the|its|their attacks|strength|wounds",
    "always|only hit|hits|wound|wounds|fail|fails",
    "hit|hits|wound|wounds on a|an",
    "attack sequence",
    "only select one",
    "hit|wound|damage|save roll|rolls",
    "saving|save|saves|invulnerable|invuln|insv|fnp|sv|toughness|critical|mortal|stealth|cover|damage",
    "armour_penetration|ap|ballistic|weapon_skill|bs|ws|fights_first|feel_no|feel_not",
    "attacks|strength|wounds|range characteristic|characteristics",
    "lethal_hits|sustained_hits|devastating_wounds|twin-linked|additional_hit|additional_hits",
    "fight|shoot|fights|shoots again|one_additional",
    "fight|fights after|as_if",
    "can_fight|can_immediately_fight|already_fought",
    "within half range of that weapon",
    "additional|extra attack|attacks",
    "automatically hit|hits|wound|wounds",
    "hits|wounds automatically",
    "re-roll_the_result_of_any|re-roll_any|re-roll_one|re-rolled",
    "is|are|be not_lost|ignored",
];

/// Weapon abilities that change nothing for the target.
pub(super) const IDLE_ABILITIES: &str = "assault|hazardous|pistol|close-quarters|one_shot";

/// What a rule may do beside its effects on the dice, and that is no condition of them.
const ELSEWHERE: [&str; 11] = [
    "move|movement|leadership|control characteristic|characteristics",
    "advance|charge|battle-shock|leadership|hazardous|hazard|escape roll|rolls|test|tests",
    "eligible to shoot|declare|charge",
    "objective_control|deep_strike|scouts|infiltrators|lone_operative|regains|regain|cp|1cp|0cp|keyword|keywords",
    "can be attached",
    "can move|make through|over|a",
    "firing_deck|detection_range|heals|yp|1yp|2yp",
    "only|cannot be targeted|selected_as_the_target",
    "cannot target this|that|the_bearer",
    "must take a battle-shock",
    "do|does not prevent",
];

/// How a condition starts.
pub(super) const CONDITION: &str = "if|while|whilst|when|whenever|unless|until|each_time|every_time|once|twice|\
    after|before|during|at|in|on|for|provided|against|the_first_time|as_long_as|except|excluding|only|but|\
    otherwise|within|with|from";

fn is_short_form(input: &str) -> bool {
    word(input).is_ok_and(|(rest, first)| {
        let unit = first.trim_start_matches(|c: char| c.is_ascii_digit() || "+-".contains(c));
        let is_stat = |text: &str| ["A", "S", "D", "T", "W", "R"].contains(&text);
        first.starts_with(['+', '-']) && (is_stat(unit) || word(rest).is_ok_and(|(_, next)| is_stat(next)))
    })
}

pub(super) fn touches_dice(words: &str) -> bool {
    // A model that explodes is in no answer.
    if mentions(words, "deadly demise") {
        return false;
    }
    if mentions(words, "modifiers") && !mentions(words, "advance|charge|psychic_test roll|rolls|result") {
        return true;
    }
    tails(words).any(|rest| {
        let is_ability = say("[")(rest).is_ok_and(|(name, ())| !starts(name, IDLE_ABILITIES));
        let is_shorthand = word(rest).is_ok_and(|(_, first)| first.ends_with("++"));
        is_ability || is_shorthand || is_short_form(rest)
    }) || DICE.iter().any(|pattern| mentions(words, pattern))
}

/// Whether a text of which nothing was understood may yet change a fight.
pub(super) fn speaks_of_fighting(words: &str) -> bool {
    const FIGHTING: [&str; 6] = [
        "lose|loses a|any|one wound|wounds",
        "to hit|wound",
        // Another rule is made to hold, and what that does is not known here.
        "active for the_bearer|that_unit|this_unit until|in_addition|,|'s",
        "both active|abilities|of_the_abilities|button",
        "detachment rule applies",
        "has|have the effect of",
    ];
    // These are attacks that have been made, or that are made out of turn with the usual dice.
    const ONLY_A_TIME: [&str; 5] = [
        "of|by|making|resolved|resolving those|its|these attacks",
        "hit_by|as_the_target_of",
        "destroys|destroyed",
        "shoot as_if|after",
        "instead of making any attacks",
    ];
    let any = |patterns: &[&'static str]| patterns.iter().any(|pattern| mentions(words, pattern));
    (any(&FIGHTING) || mentions(words, "attack|attacks") && !any(&ONLY_A_TIME)) && !any(&ELSEWHERE)
}

/// Whether it is a condition that names an ability only to ask who has it, or a roll only to say when.
pub(super) fn only_asks(words: &str) -> bool {
    let asks_who = starts(words, "if|while|that_contains|that_has|that_does|containing|with")
        && mentions(words, "with|has|have the stealth|fights_first|benefit_of_cover")
        && !mentions(words, "roll|rolls|characteristic|and|gain|gains|already");
    let is_a_time =
        starts(words, "just? before|after") || starts(words, "if") && mentions(words, "as a result");
    asks_who || is_a_time && !mentions(words, "add|subtract|re-roll|change|can|and")
}

pub(super) fn is_about_something_else(words: &str) -> bool {
    let limits_its_targeting = mentions(words, "only|cannot be targeted|selected_as_the_target");
    (!starts(words, CONDITION) || starts(words, "but it? loses|no_longer"))
        && !starts(words, "that|which has|is|does|contains")
        && (limits_its_targeting || !mentions(words, "if|unless|instead|select|use|spend"))
        && ELSEWHERE.iter().any(|pattern| mentions(words, pattern))
}

/// Whether it has a trigger of its own, or speaks of some part of the game that is not the attacks.
pub(super) fn has_another_topic(words: &str) -> bool {
    const TOPICS: &str = "set_up|deployed|reserves|embark|disembark|transport|attach|attached|warlord|stratagem|\
        stratagems|destroyed|move|moves|advance|fall_back|declare|order|orders|objective|token|tokens|select|selected";
    starts(words, "each_time|whenever|in_addition|additionally|furthermore")
        || mentions(words, TOPICS)
        || ELSEWHERE.iter().any(|pattern| mentions(words, pattern))
}

/// Whether all that follows a sentence may wait for it.
pub(super) fn governs_the_rest(words: &str) -> bool {
    mentions(words, "once_per|twice_per|use_this|uses_this|spend|discard|is_active|be_active|are_active")
}
