//! Clauses that change a roll or a characteristic.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::change::{Change, Stat};
use super::numbers::{self, roll};
use super::party::Who;
use super::re_rolls::{made_a_six, re_roll, re_roll_either};
use super::subjects::{Attacks, Changes, Subject, owner, subject};
use super::words::{
    Parsed, and, before, clause, inches, is_whole, maybe, mentions, number, one_of, say, starts, word,
};
use crate::systems::wh40k::{Condition, Critical, Effect, Phase, Rule};

fn stat(input: &str) -> Parsed<'_, Stat> {
    const STATS: [(&str, Stat); 11] = [
        ("attacks|attack", Stat::Attacks),
        ("strength|s", Stat::Strength),
        ("armour_penetration|armor_penetration|ap", Stat::Ap),
        ("damage|d", Stat::Damage),
        ("ballistic_skill|bs", Stat::Bs),
        ("weapon_skill|ws", Stat::Ws),
        ("range|r", Stat::Range),
        ("toughness|t", Stat::Toughness),
        ("wounds|w", Stat::Wounds),
        ("save|sv", Stat::Save),
        ("move|movement|m|leadership|ld|objective_control|oc", Stat::Other),
    ];
    // A small `a` is the article.
    input.strip_prefix("A ").map_or_else(|| one_of(&STATS, input), |rest| Ok((rest, Stat::Attacks)))
}

pub(super) fn stats(input: &str) -> Parsed<'_, Vec<Stat>> {
    let one = terminated(stat, (not(say("roll|rolls|made")), maybe("characteristics|characteristic")));
    separated_list1((and, maybe("the")), one).parse(input)
}

/// `the Hit roll and the Wound roll`, `Hit and Wound rolls`.
pub(super) fn rolls(input: &str) -> Parsed<'_, Vec<Stat>> {
    const ROLLS: [(&str, Stat); 3] =
        [("hit", Stat::Hit), ("wound", Stat::Wound), ("advance|charge", Stat::Other)];
    let one = delimited(say("the|that_attack_'s|its?"), |input| one_of(&ROLLS, input), maybe("rolls|roll"));
    separated_list1(and, one).parse(input)
}

fn quantities(input: &str) -> Parsed<'_, (Option<Subject>, Vec<Stat>)> {
    let made = preceded(say("made? for|of"), subject);
    let saves = say("the|any? armour saving throw|throws").map(|()| vec![Stat::Save]);
    let of_attack = say("that|the attack 's").map(|()| Subject::ThatAttack);
    let of_weapon = say("that|those weapon|weapons 's").map(|()| Subject::ThoseWeapons);
    let its = || Subject::Models(Who::Its.into());
    alt((
        delimited(before("its|their"), rolls, not(say("made|for|of"))).map(move |rolls| (Some(its()), rolls)),
        (alt((rolls, saves)), opt(made), maybe("made? against that attack"))
            .map(|(rolls, subject, _)| (subject, rolls)),
        (say("the"), stats, opt(preceded(say("of|for"), subject)), not(say("of")))
            .map(|((), stats, subject, ())| (subject, stats)),
        (alt((of_attack, of_weapon, owner.map(Subject::Models))).map(Some), stats),
    ))
    .parse(input)
}

pub(super) fn by(stats: Vec<Stat>, amount: i32) -> Vec<Change> {
    let change = |stat| if stat == Stat::Other { Change::Nothing } else { Change::By(stat, amount) };
    stats.into_iter().map(change).collect()
}

pub(super) fn to(stats: Vec<Stat>, value: &str) -> Vec<Change> {
    let change = |stat| {
        let number = match stat {
            Stat::Other => return Change::Nothing,
            Stat::Ap => value.trim_start_matches('-'),
            Stat::Bs | Stat::Ws | Stat::Save => value.trim_end_matches('+'),
            _ => value,
        };
        numbers::amount(number).map_or(Change::Unknown, |dice| Change::To(stat, dice))
    };
    stats.into_iter().map(change).collect()
}

fn amount(input: &str) -> Parsed<'_, i32> {
    delimited(say("an_additional|a_further?"), number, say("\"?")).map(u32::cast_signed).parse(input)
}

/// A characteristic's new value.
pub(super) fn value(input: &str) -> Parsed<'_, &str> {
    let is_value = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    terminated(nom::combinator::verify(word, is_value), say("\"?")).parse(input)
}

/// The terms of one verb. One of them may say whose they all are, and later ones may point back to it.
fn together(terms: Vec<Changes>) -> Option<Changes> {
    let (mut whose, mut all) = (None, Vec::new());
    for (subject, changes) in terms {
        match (&whose, subject) {
            (None, subject) => whose = subject,
            (_, None | Some(Subject::ThoseWeapons | Subject::ThatAttack)) => {}
            (_, Some(Subject::Models(unit))) if unit.who == Who::Its => {}
            _ => return None,
        }
        all.extend(changes);
    }
    Some((whose, all))
}

fn modifier(input: &str) -> Parsed<'_, Changes> {
    let sign = |input| one_of(&[("add", 1), ("subtract", -1)], input);
    let verb = |input| one_of(&[("improve|increase", 1), ("worsen|reduce|decrease", -1)], input);
    // Taking from an AP or a skill could make it better or worse.
    let is_clear = |stats: &[Stat]| !stats.iter().any(|it| matches!(it, Stat::Bs | Stat::Ws | Stat::Save));
    let terms = separated_list1(and, (amount, say("to|from|form"), quantities));
    let added = (sign, terms).map_opt(|(sign, terms)| {
        let is_roll = mentions(input, "armour saving");
        let is_clear =
            |stats: &[Stat]| (is_roll || is_clear(stats)) && !(sign < 0 && stats.contains(&Stat::Ap));
        let terms = terms.into_iter().map(|(amount, (), (subject, stats))| {
            is_clear(&stats).then(|| (subject, by(stats, sign * amount)))
        });
        together(terms.collect::<Option<_>>()?)
    });
    let improved = (verb, separated_list1(and, (quantities, say("by"), amount))).map_opt(|(sign, terms)| {
        together(
            terms
                .into_iter()
                .map(|((subject, stats), (), amount)| (subject, by(stats, sign * amount)))
                .collect(),
        )
    });
    let halved = preceded(say("halve"), quantities).map(|(subject, stats)| {
        let half = |stat| match stat {
            Stat::Damage => Change::HalfDamage,
            Stat::Other => Change::Nothing,
            _ => Change::Unknown,
        };
        (subject, stats.into_iter().map(half).collect())
    });
    let set = alt((
        (preceded(say("change"), quantities), preceded(say("to"), value)),
        (quantities, preceded(say("is|are|becomes changed_to?"), value)),
    ))
    .map(|((subject, stats), value)| (subject, to(stats, value)));
    let passive =
        |input| one_of(&[("is|are improved|increased by", 1), ("is|are worsened|reduced by", -1)], input);
    let changed = (quantities, passive, amount)
        .map(|((subject, stats), sign, amount)| (subject, by(stats, sign * amount)));
    alt((added, improved, halved, changed, set)).parse(input)
}

/// `add D3 to ...`. A line rolls apart for each weapon, so one roll that several share cannot be said.
fn rolled_modifier(input: &str) -> Parsed<'_, Changes> {
    let dice = word.map_opt(|text| numbers::amount(text).filter(|dice| dice.fixed().is_none()));
    let (rest, (dice, (subject, stats))) =
        (preceded(say("add"), dice), preceded(say("to"), quantities)).parse(input)?;
    let is_one_weapon = |attacks: &Attacks| {
        let picks_one = |it: &Condition| *it == Condition::Phase(Phase::Melee) || it.names_weapons();
        attacks.by.as_ref().is_some_and(|by| by.who == Who::Model) && attacks.conditions.iter().any(picks_one)
    };
    let change = match (&stats[..], &subject) {
        ([Stat::Attacks], Some(Subject::Attacks(attacks))) if is_one_weapon(attacks) => {
            Change::of(Rule::RolledAttacks(dice))
        }
        ([Stat::Strength], Some(Subject::Attacks(attacks))) if is_one_weapon(attacks) => {
            Change::of(Rule::RolledStrength(dice))
        }
        ([Stat::Damage], Some(Subject::ThatAttack)) => Change::of(Rule::RolledDamage(dice)),
        _ if stats.iter().all(|stat| *stat == Stat::Other) => Change::Nothing,
        _ => Change::Unknown,
    };
    Ok((rest, (subject, vec![change])))
}

fn critical_from(kind: Critical, roll: u8) -> Change {
    Change::of(if kind == Critical::Hit { Rule::CriticalHits(roll) } else { Rule::CriticalWounds(roll) })
}

fn critical(input: &str) -> Parsed<'_, Changes> {
    let kind = |input| one_of(&[("hit|hits", Critical::Hit), ("wound|wounds", Critical::Wound)], input);
    let start = say("a|an|every|each|any? successful? unmodified|unmodifed? successful?");
    let (rest, ((), rolled, (), needed, subject, (), scored)) = (
        start,
        kind,
        say("roll|rolls"),
        opt(preceded(say("of a?"), roll)),
        opt(preceded(say("made? for"), subject)),
        say("scores|score|is|are|counts_as a? critical"),
        kind,
    )
        .parse(input)?;
    let rule = match needed {
        _ if rolled != scored => return Err(nom::Err::Error(())),
        Some(needed) => critical_from(scored, needed),
        None if scored == Critical::Hit => Change::of(Rule::AllHitsCritical),
        None => Change::of(Rule::AllWoundsCritical),
    };
    Ok((rest, (subject, vec![rule])))
}

fn critical_on(input: &str) -> Parsed<'_, Changes> {
    const KINDS: [(&str, Critical); 2] = [
        ("hit|hits is|are? scored? on a|an? successful? unmodified hit roll|rolls of", Critical::Hit),
        ("wound|wounds is|are? scored? on a|an? successful? unmodified wound roll|rolls of", Critical::Wound),
    ];
    (say("that_attack_scores|it_scores? a? critical"), |input| one_of(&KINDS, input), roll)
        .map(|((), kind, needed)| (None, vec![critical_from(kind, needed)]))
        .parse(input)
}

fn ignored(input: &str) -> Parsed<'_, Changes> {
    let modifiers = || say("any_or_all|any_and_all|all|any? modifiers to the_following? :?");
    let item = delimited(
        say("that_attack_'s|the_attack_'s|the|its?"),
        alt((rolls, separated_list1(say("or"), stats).map(|all| all.concat()))),
        maybe("of that weapon|attack"),
    );
    let gap = (say(",_and_/_or|and_/_or|,_and|;_and|,|;|and|or|/ to?"), opt(modifiers()));
    let (rest, stats) = preceded((say("ignore"), modifiers()), separated_list1(gap, item)).parse(input)?;
    let stats = stats.concat();
    let change = |stat: &Stat| match stat {
        Stat::Hit => Change::of(Rule::IgnoreHitModifiers),
        Stat::Wound => Change::of(Rule::IgnoreWoundModifiers),
        Stat::Bs | Stat::Ws if stats.contains(&Stat::Hit) => Change::Nothing,
        Stat::Other => Change::Nothing,
        _ => Change::Unknown,
    };
    Ok((rest, (None, stats.iter().map(change).collect())))
}

/// `ignore modifiers to any roll made for this unit`, perhaps with its characteristics, which no effect says.
fn all_ignored(input: &str) -> Parsed<'_, Changes> {
    let (rest, ((), of_stats, (), subject, _)) = (
        say("ignore any_or_all|any_and_all|all|any? modifiers to"),
        opt((say("the characteristics of"), subject, say("and_/_or|and|or to?"))),
        say("any roll or_test? made? for"),
        subject,
        maybe("( excluding modifiers to saving throws )"),
    )
        .parse(input)?;
    let rolls = [Rule::IgnoreHitModifiers, Rule::IgnoreWoundModifiers].map(Change::of);
    Ok((rest, (Some(subject), rolls.into_iter().chain(of_stats.map(|_| Change::Unknown)).collect())))
}

/// `add 3" to the range of its aura`, which is no weapon's Range.
fn reach_of_a_rule(input: &str) -> Parsed<'_, Changes> {
    let (rest, _) = (say("add"), inches, before("to the|its range")).parse(input)?;
    let (rest, words) = clause(rest, |rest| starts(rest, "and each_time|add"));
    if !mentions(words, "ability|abilities|aura|contagion") && !is_whole(words, "to its range") {
        return Err(nom::Err::Error(()));
    }
    Ok((rest, (None, vec![Change::Nothing])))
}

fn others(input: &str) -> Parsed<'_, Changes> {
    let snap_shots =
        terminated(owner, say("snap shooting attacks hit")).map(|unit| Some(Subject::Models(unit)));
    let shots = alt((say("hits are scored").map(|()| None), snap_shots));
    let overwatch = (shots, preceded(say("on unmodified hit rolls of"), roll)).map(|(subject, needed)| {
        let effect = Effect::from(Rule::Overwatch(needed)).in_situation(Rule::Overwatch(6));
        (subject, vec![Change::Attack(effect)])
    });
    let no_cover = terminated(subject, say("cannot|does_not|do_not have|receive|gain the benefit of cover"));
    let no_cover = terminated(no_cover, maybe("against that attack")).map(|subject| match subject {
        Subject::Models(unit) if unit.who == Who::ThatModel => (None, vec![Change::NoCover]),
        subject => (Some(subject), vec![Change::NoCover]),
    });
    let loss = (subject, say("does_not_have|do_not_have|loses|lose the? fights_first|stealth ability?"));
    alt((overwatch, no_cover, loss.map(|_| (None, vec![Change::Unknown])))).parse(input)
}

pub(super) fn effect(input: &str) -> Parsed<'_, Changes> {
    preceded(
        say("you_can|you_may|you? also?"),
        alt((
            reach_of_a_rule,
            modifier,
            rolled_modifier,
            made_a_six,
            re_roll_either,
            re_roll,
            critical,
            critical_on,
            all_ignored,
            ignored,
            others,
        )),
    )
    .parse(input)
}
