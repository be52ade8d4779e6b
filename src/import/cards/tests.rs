//! Cards of an invented faction, with sentences of our own.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::import::datasheet::Origin;
use crate::import::readings::Digest;
use crate::import::store::{Allowance, Gear, Stored, StoredSource};
use crate::systems::Name;
use crate::systems::wh40k::Omission;
use crate::{Datasheets, Limits, Options};

fn weapon(names: &[&str], range: &str, keywords: &[&str]) -> Value {
    let mode = |name: &&str| {
        json!({"name": {"en": name}, "range": range, "attacks": "2", "skill": "3+", "strength": "4", "ap": "-1",
            "damage": "1", "keywords": keywords})
    };
    json!({"profiles": names.iter().map(mode).collect::<Vec<_>>()})
}

/// With `changes` in place of its own keys.
fn card(changes: Value) -> Value {
    let stats =
        |name, w| json!({"name": name, "m": "6\"", "t": "4", "sv": "3+", "w": w, "ld": "6+", "oc": "2"});
    let mut card = json!({
        "name": {"en": "Mist Guard", "de": "Nebelwache"}, "source": "40k-11e", "factions": ["Mist Host"],
        "keywords": [{"en": "Infantry"}],
        "stats": [stats("Mist Warden", "3"), stats("Mist Walker", "2")],
        "rangedWeapons": [weapon(&["Fog rifle"], "24\"", &["Heavy"]), weapon(&["Hail gun – Soft", "Hail gun – Hard"], "12\"", &[])],
        "meleeWeapons": [weapon(&["Hook and chain"], "Melee", &[])],
        "composition": ["**1 Mist Warden**", "**4‑9 Mist Walkers**"],
        "loadout": {"en": "**Every model is equipped with:** fog rifle; hook and chain."},
        "points": [{"cost": "150", "models": "10"}, {"cost": "80", "models": "5"}, {"cost": "70", "models": "5", "keyword": "Ally"}],
    });
    card.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    card
}

fn file(card: Value) -> Value {
    json!({"name": "Mist Host", "parent_id": null, "updated": "2026-07-23T15:58:21.236Z", "compatibleDataVersion": 912,
        "datasheets": [card]})
}

fn read(file: &Value) -> StoredSource {
    super::read("mist.json", &file.to_string(), &Limits::default()).unwrap().unwrap()
}

fn unit(changes: Value) -> Stored {
    read(&file(card(changes))).units.remove(0)
}

fn sizes(unit: &Stored) -> Vec<(i64, &[u32])> {
    unit.sizes.iter().map(|size| (size.points, &size.models[..])).collect()
}

fn carried(unit: &Stored) -> Vec<Vec<(usize, u32)>> {
    unit.models.iter().map(|model| model.weapons.clone().into_iter().collect()).collect()
}

#[test]
fn a_card_gives_stats_weapons_and_sizes() {
    let unit = unit(json!({}));
    assert_eq!(unit.keywords, ["Infantry", "Mist Host"]);
    assert_eq!(sizes(&unit), [(80, &[1, 4][..]), (150, &[1, 9])]);
    assert_eq!(unit.models[1].profile.as_deref(), Some("T4 Sv3+ W2 M6\" OC2 Ld6+"));
    assert_eq!(unit.weapons[1].name, "Hail gun");
    assert_eq!(unit.weapons[1].modes[1], "Hail gun - Hard: 2 @ 12\" BS3+ S4 AP-1 D1");
    assert_eq!(carried(&unit), [[(0, 1), (2, 1)]; 2]);
}

#[test]
fn a_unit_may_be_made_up_in_several_ways() {
    let unit = unit(json!({
        "composition": ["1 Mist Warden – EPIC HERO and 4 Mist Walkers"],
        "loadout": "OR\n■ 2 Mist Wardens and 8 Mist Walkers\nThe Mist Warden is equipped with: 2 hooks and chains.\n\
            For every 5 models here, one Mist Walker is equipped with: hail gun.\n\
            Every other model is equipped with: fog rifle; net.",
    }));
    assert_eq!(sizes(&unit), [(80, &[1, 1, 3][..]), (150, &[2, 2, 6])]);
    assert_eq!(carried(&unit), [[(2, 2)], [(1, 1)], [(0, 1)]]);
    assert_eq!(unit.unapplied, [Omission::Unknown(Name::new("net")).to_string()]);
}

#[test]
fn the_lists_of_default_wargear_mend_a_card() {
    let group = |names: &[&str]| json!({"instruction": "Default Wargear", "options": names.iter().map(|name| json!({"name": name})).collect::<Vec<_>>()});
    let unit = unit(
        json!({"loadout": null, "wargearOptions": [group(&["Hail gun", "Frost pick"]), group(&["Fog rifle"])]}),
    );
    assert_eq!(carried(&unit), [vec![(1, 1), (2, 1)], vec![(0, 1)]]);
    assert!(unit.weapons[2].modes[0].starts_with("Frost pick: 2 @"));
}

#[test]
fn an_invulnerable_save_keeps_its_condition() {
    let profiles = |value: &str, info: &str| {
        let models = unit(json!({"abilities": {"invul": {"value": value, "info": info}}})).models;
        models
            .into_iter()
            .map(|it| it.profile.unwrap() + &it.starred_save.unwrap_or_default())
            .collect::<Vec<_>>()
    };
    let has =
        |value, info, part| profiles(value, info).iter().map(|it| it.contains(part)).collect::<Vec<_>>();
    assert_eq!(has("4+", "", "Inv4+"), [true, true]);
    assert_eq!(has("4+", "*Mist Warden only.*", "Inv4+"), [true, false]);
    assert_eq!(has("4+", "Excluding Mist Wardens", "Inv4+"), [false, true]);
    assert_eq!(
        profiles("5+", "against ranged attacks")[1],
        "T4 Sv3+ W2 M6\" OC2 Ld6+ [Inv 5+ against ranged]"
    );
    assert_eq!(
        profiles("5+", "3+ against melee attacks")[1],
        "T4 Sv3+ Inv5+ W2 M6\" OC2 Ld6+ [Inv 3+ against melee]"
    );
    assert_eq!(profiles("5+", "In fog")[1], "T4 Sv3+ W2 M6\" OC2 Ld6+5+*");
}

#[test]
fn options_are_kept_only_if_every_swap_is_read() {
    let options = |sentence: &str| unit(json!({"wargear": [sentence]})).wargear.map(|rules| rules.options);
    let swap = &options(
        "For every 5 Walkers, up to 2 Mist Walkers can each replace their fog rifle with 1 hail gun.",
    )
    .unwrap()[0];
    assert_eq!((&swap.models[..], &swap.replaces[..]), (&[1][..], &[Gear::Weapon(0)][..]));
    assert_eq!(swap.per_unit, [Allowance { count: 2, per_models: Some(5) }]);
    let pick = &options("The Mist Warden’s hook and chain can be replaced with one of the following: ◦ 2 hail guns* ◦ 1 fog rifle  * A note.").unwrap()[0];
    assert_eq!(pick.choices, [vec![Gear::Weapon(1); 2], vec![Gear::Weapon(0)]]);
    assert_eq!(options("None"), Some(Vec::new()));
    assert_eq!(options("Rifles are replaced when it rains."), None);
}

#[test]
fn abilities_keep_their_origin_and_keywords_their_models() {
    let rule = |name: &str| json!({"name": name, "description": "Fog <b>rolls</b> in."});
    let unit = unit(json!({
        "keywords": ["ALL MODELS: Infantry", "Fly | MIST WARDEN: Character"],
        "leader": "It joins these: ■ **FOG HOUNDS** ■ **RAIN GUARD**  It may bring a friend.",
        "abilities": {"core": ["Stealth"], "faction": [{"name": "Low Cloud"}], "other": [rule("Chill")], "wargear": [rule("Lamp")],
            "primarch": [{"name": "Moods", "abilities": [rule("Gloom")]}], "damaged": {"range": "1‑2 WOUNDS REMAINING", "description": "It limps."}},
    }));
    let origins: Vec<_> = unit.abilities.iter().map(|it| (&*it.name, it.origin.clone())).collect();
    use Origin::*;
    let expected = [
        ("Stealth", CoreRule),
        ("Low Cloud", ArmyRule),
        ("Chill", Datasheet),
        ("Gloom", Under("Moods".into())),
        ("Lamp", Wargear),
        ("Damaged: 1-2 wounds remaining", Datasheet),
        ("Leader", Leader),
    ];
    assert_eq!(origins, expected);
    assert_eq!(unit.abilities[2].text, "Fog **rolls** in.");
    assert_eq!(unit.leads, ["FOG HOUNDS", "RAIN GUARD"]);
    assert_eq!(unit.keywords, ["Infantry", "Fly", "Mist Host"]);
    assert_eq!((&unit.models[0].keywords[..], unit.models[1].keywords.len()), (&["Character".into()][..], 0));
}

#[test]
fn a_faction_has_its_rules_in_order_and_its_chapters() {
    let mut file = file(card(json!({"factions": ["Mist Host", "Rain Kin"]})));
    let parts = json!([{"order": 3, "type": "text", "text": "Then:<ul><li>rain</li></ul>"}, {"order": 1, "type": "quote", "text": "Brr."},
        {"order": 2, "type": "header", "text": "Dusk"}, {"order": 4, "type": "image", "text": "-"}]);
    file["rules"] =
        json!({"detachment": [{"detachment": "Fog Bank", "rules": [{"name": "Weather", "rules": parts}]}]});
    file["stratagems"] = json!([{"name": "Hail", "detachment": "Fog Bank", "cost": 2, "phase": ["any"], "when": "Now.", "effect": "It hails."}]);
    file["enhancements"] = json!([{"name": "Cloak", "cost": "15", "description": "It is warm."}]);
    let source = read(&file);
    assert_eq!(
        (&*source.about.date, source.about.edition, source.about.data_version),
        ("2026-07-23", 11, Some(912))
    );
    let detachment = &source.factions[0].detachments[0];
    assert_eq!(detachment.rules[0].text, "**Dusk**\n\nThen:\n■ rain");
    assert_eq!(Digest::of(&detachment.rules[0].text), Digest::of("Dusk Then: rain"));
    let stratagem = &detachment.stratagems[0];
    assert_eq!((stratagem.command_points, stratagem.phases.len()), (2, 5));
    assert_eq!(stratagem.ability.text, "WHEN: Now.\nEFFECT: It hails.");
    assert_eq!(source.factions[0].enhancements[0].points, 15);
    assert_eq!(source.factions[1].parent.as_deref(), Some("Mist Host"));
    assert_eq!(source.units[0].factions, ["Rain Kin", "Mist Host"]);
}

fn add(path: &str, files: &[(&str, String)]) -> Result<(usize, u8), String> {
    let files = BTreeMap::from_iter(files.iter().cloned());
    let added = Datasheets::default().add(path, "", &Options::default(), &files);
    added.map(|source| (source.datasheets, source.edition)).map_err(|error| error.to_string())
}

#[test]
fn a_folder_is_one_source_of_one_edition() {
    let of = |changes| format!("\u{feff}{}", file(card(changes)));
    let mut files = vec![("all/a.json", of(json!({}))), ("all/b.JSON", of(json!({"name": "Rain Guard"})))];
    files.extend([("all/faq.json", "{\"faqs\": []}".into()), ("all/a.txt", "\0".into())]);
    assert_eq!(add("all", &files), Ok((2, 11)));
    files.push(("all/old.json", of(json!({"source": "40k-10e"}))));
    assert_eq!(add("all/old.json", &files), Ok((1, 10)));
    assert!(add("all", &files).unwrap_err().contains("`all` has card files of two editions"));
}

#[test]
fn a_bad_file_gets_a_clear_error() {
    let error = |text: String| add("a.json", &[("a.json", text)]).unwrap_err();
    let with = |changes| error(file(card(changes)).to_string());
    assert!(
        error(file(card(json!({}))).to_string()[..60].into()).contains("cannot be read as a card file: EOF")
    );
    assert!(with(json!({"name": {"de": "Nebel"}})).contains("a text has no English version at line 1"));
    assert!(with(json!({"source": "other"})).contains("is not for one edition"));
    assert!(with(json!({"loadout": "fog, ".repeat(5000)})).contains("over the limit"));
}
