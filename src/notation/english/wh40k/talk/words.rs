//! What each of a player's phrases means. `words/pattern.rs` and `saying.rs` explain the patterns.

use crate::notation::english::luck::HOW_LUCKY;
use crate::notation::english::saying::{ASKING, GLUE};
use crate::systems::wh40k::COMMAND_RE_ROLL;
use crate::systems::wh40k::Phase::{self, Melee, Shooting};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Filler,
    /// `what are the odds`.
    Asks,
    /// Opens a question that names its target first.
    HowMany,
    /// The `do` of `how many marines do 20 shots kill`.
    Does,
    DiesTo,
    /// The same, but the question is the other way round.
    Survives,
    Versus,
    Into,
    Kills,
    /// Comes before the target only if nothing plainer does.
    At(Option<Phase>),
    Charges,
    During(Phase),
    With,
    And,
    Then,
    /// `without`, and the rest of the line.
    Without,
    /// Without the leaders that its list gave it.
    Alone,
    /// `how many turns`.
    Turns,
    /// `I only killed 2`. Its text is the switch.
    Luck,

    Article,
    /// `squad`, after which a count is of its models.
    Squad,
    Count,
    /// `5x`.
    Times,
    Models,
    /// Dice that nothing names: attacks at the start of a weapon, and damage later.
    Dice,
    /// A roll that nothing names: a skill, or a Save.
    Roll,

    /// `shots` or `attacks`, with no number.
    Noun(Phase),
    /// `20 shots`, which may be from one weapon or from all.
    Attacks(Phase),
    /// `2 shots each`, `A2`.
    AttacksEach(Option<Phase>),
    Each,
    AutoHits,
    /// `6 mortals`, `3 hits`: an attacker that needs no skill.
    Landed,
    Skill(Phase),
    HitsOn,
    WoundsOn,
    Strength,
    /// `-1 AP`, which is plain only among a weapon's stats.
    SignedAp,
    Ap,
    /// Any other stat of a weapon.
    OfWeapon,

    Toughness,
    Save,
    SavesOn,
    Wounds,
    WoundsLeft,
    /// An invulnerable save or Feel No Pain, which is both a stat and an effect.
    Protection,

    Effects,
    /// The same, but one that tells of the table or the target more than of a weapon.
    Situation,
    Defence,
    /// A re-roll that does not say of which roll. `#` in its text stands for `hit` or `wound`.
    Reroll,
    /// An effect without its number. Its text has the usual one.
    Unnumbered,
    /// Refused, unless brackets after it say what it gives.
    ArmyRule,
    /// Refused, since it is a setting.
    Edition,
    /// Its text is the advice.
    Refused,
    /// The name of a unit, or some words of it.
    Name,
    /// Some wargear of a unit.
    Carries,
    Unknown,
}

use Meaning::*;

/// The advice for a question that asks how many attacks are needed.
pub(super) const GIVE_ATTACKS: &str = "give a number of attacks, as in `20 shots BS3+ S4 into MEQ`, or ask `how many 1 @ BS3+ S4 vs MEQ at 75%`";

const BOTH_ENGAGED: &str = "write `with engaged, target engaged`";

pub(super) const NO_SAVE: &str = "7";

/// Each pattern with its meaning and its notation, where `#` is its value. The first wins a tie.
pub(super) const WORDS: &[(&str, Meaning, &str)] = &[
    (ASKING, Asks, ""),
    ("how much|many damage|dmg|wounds|models|kills|hits|mortals get_through|go_through?", Asks, ""),
    ("how many will|would? die|dead|are_killed|are_slain|get_through|go_through", Asks, ""),
    ("how much", Asks, ""),
    ("quick q|question", Asks, ""),
    (
        "average|avg|mean|expected|what|what's_the|whats_the damage|dmg|kills|wounds output? from|of?",
        Asks,
        "",
    ),
    ("how well|good", Asks, ""),
    ("die|dies|dead|are_killed|get_killed|are_slain", Asks, ""),
    ("how many", HowMany, ""),
    (GLUE, Filler, ""),
    (
        "has|have|having|got|get|gets|all|both|total|in_total|enemy|at_least|expect|going_to|gonna|rolling",
        Filler,
        "",
    ),
    ("no_cover|not_in_cover|out_of_cover|without_cover|in_the_open", Filler, ""),
    ("they're|theyre|it's|he|she|he's|she's|that's|there's|there_are|who|those|these", Filler, ""),
    ("attacker|shooter|opponent|we're|am|while", Filler, ""),
    ("in one|a|1 go|turn|round|volley|activation|phase", Filler, ""),
    ("do|does|will|would|can|could|should|did", Does, ""),
    ("die|dies|fall|drop|killed|are_killed|get_killed to|from|by|against|if|when", DiesTo, ""),
    ("get|gets|getting|being? shot|shot_at|attacked by", DiesTo, ""),
    (
        "to? survive|survives|surviving|last|lasts|hold_up|hold_out|withstand|stand_up_to|live_through|lives_through against|vs|being_shot_by|fire_from?",
        Survives,
        "",
    ),
    ("he_has|she_has|he's_got|she's_got|opponent_has", At(None), ""),
    ("vs|vs.|versus|v", Versus, ""),
    ("into|against|onto|targeting|targetting|→", Into, ""),
    ("->|–>|—>|−>", Into, ""),
    (
        "kill|kills|killing|destroy|destroys|destroying|wipe|wipes|wiping|slay|one-shot|one-shots|one-round|one-rounds|pop|pops|delete|deletes|nuke|clear|clears out?",
        Kills,
        "",
    ),
    ("take|takes|taking|finish|finishes|finishing|bring|brings|blow|blows out|down|off|up", Kills, ""),
    ("at|on|to|in|deal|deals|attacking|hitting", At(None), ""),
    ("shoot|shoots|shooting|fire|fires|firing|fired", At(Some(Shooting)), ""),
    ("fight|fights|fighting|punching|swinging", At(Some(Melee)), ""),
    ("charge|charges|charging", Charges, ""),
    ("in? melee|combat|close_combat|cc|fight_phase|the_fight_phase", During(Melee), ""),
    ("ranged|at_range|in_shooting|shooting_phase|in_the_shooting_phase", During(Shooting), ""),
    ("with|w/|using|from|by|armed_with|equipped_with", With, ""),
    ("and|&|plus|+|led_by|lead_by|leading|joined_by|but", And, ""),
    ("and? then|followed_by", Then, ""),
    ("a|an", Article, ""),
    ("squad|unit|blob|brick|mob|models|model|profile|target|targets|bodies|guys|attached", Squad, ""),
    ("single|lone", Count, "1"),
    ("double|dual", Count, "2"),
    ("triple", Count, "3"),
    ("{n}", Count, "#"),
    ("{n} x|×", Times, "#"),
    ("{n} squads|units|mobs of", Times, "#"),
    ("{n} models|model|man|strong|bodies|guys|dudes|of_them left|remaining?", Models, "#"),
    ("x|× ~{n}", Models, "#"),
    ("{roll+}", Roll, "#"),
    ("{dice}", Dice, "#"),
    ("shot|shots", Noun(Shooting), ""),
    ("attack|attacks|swings", Noun(Melee), ""),
    ("{dice} shot|shots", Attacks(Shooting), "#"),
    ("{dice} attack|attacks|atks|swings", Attacks(Melee), "#"),
    ("shoot|shoots|fire|fires {dice} times", Attacks(Shooting), "#"),
    ("attack|attacks|swing|swings|punch|punches {dice} times", Attacks(Melee), "#"),
    ("shoot|shoots|fire|fires {dice} times each", AttacksEach(Some(Shooting)), "#"),
    ("attack|attacks|swing|swings|punch|punches {dice} times each", AttacksEach(Some(Melee)), "#"),
    ("{dice} shot|shots each|apiece|per_model|per_gun", AttacksEach(Some(Shooting)), "#"),
    ("{dice} attack|attacks|atks|swings each|apiece|per_model", AttacksEach(Some(Melee)), "#"),
    ("each has|have|with|firing|making? {dice} shot|shots", AttacksEach(Some(Shooting)), "#"),
    ("each has|have|with|making? {dice} attack|attacks", AttacksEach(Some(Melee)), "#"),
    ("{dice} @", AttacksEach(None), "#"),
    ("a ~{n}", AttacksEach(None), "#"),
    ("{n} ~a", AttacksEach(None), "#"),
    ("a|attacks =|: {dice}", AttacksEach(None), "#"),
    ("each|apiece|per_shot|per_hit|per_attack|per_model", Each, ""),
    ("{dice} auto|automatic|flamer|torrent hits", AutoHits, "#"),
    ("{dice} mortals|mortal|mw|mws|mortal_wounds|mortal_wound", Landed, "# mortal wounds"),
    ("{dice} hits|hit", Landed, "# hits"),
    ("{dice} saves", Landed, "# saves"),
    ("{dice} unsaved|failed_saves|unsaved_wounds", Landed, "# unsaved"),
    ("bs|ballistic_skill =|:|of? {roll}", Skill(Shooting), "#"),
    ("ws|weapon_skill =|:|of? {roll}", Skill(Melee), "#"),
    ("{roll+} bs", Skill(Shooting), "#"),
    ("{roll+} ws", Skill(Melee), "#"),
    ("hit|hits|hitting on a? {roll}", HitsOn, "#"),
    ("hit|hitting {roll+}", HitsOn, "#"),
    ("need|needing? {roll+} to hit", HitsOn, "#"),
    ("wound|wounds|wounding on a? {roll}", WoundsOn, "#"),
    ("wound|wounding {roll+}", WoundsOn, "#"),
    ("need|needing? {roll+} to wound", WoundsOn, "#"),
    ("s|str|strength =|:|of? {dice}", Strength, "#"),
    ("ap|rend|armour_penetration|armor_penetration =|:|of? {-n}|{n}", Ap, "#"),
    ("no ap", Ap, "0"),
    ("{-n} ap", SignedAp, "#"),
    ("flat? damage|dmg|dam =|:|of? flat? {dice}", OfWeapon, "D=#"),
    ("d = {dice}", OfWeapon, "D=#"),
    ("d_ {dice}", OfWeapon, "D=#"),
    ("dd ~{dice}", OfWeapon, "D=D#"),
    ("d1 damage|dmg", OfWeapon, "D=1"),
    ("d2 damage|dmg", OfWeapon, "D=2"),
    ("doing|dealing? {dice} flat? damage|dmg|dam|~d", OfWeapon, "D=#"),
    ("flat d? {n} damage|dmg?", OfWeapon, "D=#"),
    ("{n} flat", OfWeapon, "D=#"),
    ("{n} \"|''|inch range?", OfWeapon, "#\""),
    ("t|toughness|tough =|:|of? {n}", Toughness, "#"),
    ("sv|save|armour|armor|armour_save|armor_save =|:|of? a? {roll}", Save, "#"),
    ("{roll+} armour|armor? save|saves|sv|armour|armor", Save, "#"),
    ("no armour|armor? save|saves", Save, NO_SAVE),
    ("save|saves|saving on a? {roll}", SavesOn, "#"),
    ("w ~=? ~{n}", Wounds, "#"),
    ("{n} ~w|wound|wounds|hp", Wounds, "#"),
    ("w|wounds =|:|of? {n}", Wounds, "#"),
    ("{n} w|wound|wounds|hp left|remaining", WoundsLeft, "#"),
    ("down_to|on {n} w|wound|wounds|hp left|remaining?", WoundsLeft, "#"),
    ("{n} ~++ inv|invuln|invul|invulnerable? save?", Protection, "Inv #+"),
    ("{roll+} inv|invuln|invul|invun|invulns|invulnerable save?", Protection, "Inv #+"),
    ("inv|insv|invuln|invul|invun|invulnerable save? =|:|of|on? a? {roll} ~+?", Protection, "Inv #+"),
    ("sv|save|saves|saving =|:|of|on? a? {n} ~++", Protection, "Inv #+"),
    ("{n} ~+++ fnp|feel-no-pain|shrug? save?", Protection, "FNP #+"),
    ("{roll+} fnp|feel-no-pain save", Protection, "FNP #+"),
    ("{roll+} fnp|feel-no-pain|shrug", Protection, "FNP #+"),
    ("fnp|feel-no-pain|shrug|shrugging save? =|:|of|on? a? {roll} ~++?", Protection, "FNP #+"),
    ("sv|save|saves|saving =|:|of|on? a? {n} ~+++", Protection, "FNP #+"),
    ("on|holding an|the objective", Situation, "on objective"),
    ("both engaged|in_combat|in_melee", Refused, BOTH_ENGAGED),
    ("engaged|in_combat|in_melee with me|us|it|them|each_other", Refused, BOTH_ENGAGED),
    ("battle-shocked", Situation, "target battle-shocked"),
    ("re-roll|re-rolls|re-rolling|rr 1s|1's|ones|~1|~1s", Reroll, "re-roll # 1s"),
    ("full? re-roll|re-rolls|re-rolling|rr everything|all|fails|failures?", Reroll, "re-roll #s"),
    ("sus|sustained hits?", Unnumbered, "Sustained Hits 1"),
    ("rapid-fire|rapid-firing", Refused, "give its number, as in `rapid fire 1`"),
    ("oath|oaths of_moment?", ArmyRule, "say what it gives, such as `reroll hits` or `+1 to wound`"),
    ("armour|armor of contempt", ArmyRule, "say what it gives, such as `worsen AP by 1`"),
    (
        "can? only be? wounded on a? {roll}",
        Refused,
        "that is not modelled; give the roll in place of the Strength, as in `wounding on 4s`",
    ),
    ("fish|fishing for 6s|6's|sixes", Reroll, "fish for critical #s"),
    // As the name of a unit these are far commoner than as abilities, which change no attack.
    ("scouts|infiltrators", Unknown, ""),
    ("how many shots|attacks", Refused, GIVE_ATTACKS),
    (
        "how many turns|rounds|activations|volleys of_shooting|of_combat? does_it_take|will_it_take|would_it_take?",
        Turns,
        "",
    ),
    ("how long does_it_take|will_it_take|would_it_take?", Turns, ""),
    ("each|every|per turn|round", Filler, ""),
    ("need|needs|take|takes to", Filler, ""),
    ("alone|unled|on_its_own|on_their_own|by_itself|by_themselves|no_leader", Alone, ""),
    ("without a|its|their|the? leader|leaders", Alone, ""),
    ("command|cp re-roll|re-rolls|rr", Situation, COMMAND_RE_ROLL),
    ("in? 10th|11th|9th ed|edition?", Edition, ""),
    ("no|not|non|never|unless|except|ignoring", Refused, "leave out what does not apply"),
    ("or", Refused, "ask about each one in a question of its own"),
];

/// Less usual than other readings, so that `10 strength 4 attacks` are 10 attacks and `5+ fnp 4++` is two rolls.
pub(super) const LESS_USUAL: &[(&str, Meaning, &str)] = &[
    ("{n} str|strength", Strength, "#"),
    ("{n} ap|rend", Ap, "#"),
    ("{n} toughness|~t", Toughness, "#"),
    ("fnp|feel-no-pain {n} ~++", Protection, "FNP #+"),
];

/// These are only heard in a question that asks how lucky something was.
pub(super) const OF_LUCK: &[(&str, Meaning, &str)] = &[
    (HOW_LUCKY, Filler, ""),
    (
        "and|but? i|we|it|they? only|just? killed|slew|dropped only|just? {n} models|of_them?",
        Luck,
        "rolled # slain",
    ),
    ("and|but? only|just? {n} models|of_them? died", Luck, "rolled # slain"),
    ("and|but? i|we? only|just? lost only|just? {n} models|of_them?", Luck, "rolled # slain"),
    (
        "and|but? i|we|it|they? only|just? did|dealt|got|rolled|took only|just? {n} damage|dmg|wounds|wound",
        Luck,
        "rolled # damage",
    ),
    ("and|but? i|we|it|they? only|just? did|got|rolled only|just|a? {n}", Luck, "rolled #"),
    ("and|but? i|we|it|they? did|dealt|killed nothing|none|no_damage", Luck, "rolled 0"),
];

/// These are in the names of weapons as often as they are abilities.
pub(super) const IN_NAMES: [&str; 9] =
    ["heavy", "assault", "pistol", "lance", "blast", "psychic", "torrent", "melta", "cleave"];

/// The words that change the odds, so that a slip for one must not pass as the name of a weapon or a model.
pub(super) const RULES_OF_WEAPONS: &str = "lethal lethals sustained devastating twin-linked torrent precision hazardous \
    indirect psychic heavy blast lance melta cleave rapid rapid-fire exploding critical crits re-roll re-rolls \
    re-rolling re-rollable overwatch stationary charging engaged auto-hit mortal linked ignores ignoring \
    anti-infantry anti-vehicle anti-monster anti-fly anti-psyker anti-character";
pub(super) const RULES_OF_MODELS: &str =
    "stealth invuln cover engaged infantry vehicle monster character psyker mounted daemon";

/// Those of the nicknames that name one real unit.
pub(super) const REAL_UNITS: &str = "intercessor|intercessors|boy|boyz|boys|ork_boyz|ork_boys|rhino|rhinos";

/// The standard targets, by what players call one model and several.
pub(super) const NICKNAMES: &[(&str, &str, &str)] = &[
    ("MEQ", "space? marine|intercessor", "space? marines|intercessors|meqs"),
    ("TEQ", "terminator|termie|termi", "terminators|termies|termis|teqs"),
    ("GEQ", "guardsman", "guardsmen|guard|geqs|chaff"),
    ("Horde", "ork|boy", "orks|boyz|boys|ork_boyz|ork_boys"),
    ("Transport", "rhino", "rhinos|transports"),
    ("Tank", "battle_tank|heavy_tank", "tanks"),
    ("Monster", "big_monster", "monsters"),
    ("Knight", "big_knight|imperial_knight", "knights"),
];
