//! Rules that are pasted over invented sources.

use serde_json::json;

use crate::import::store::testing::*;
use crate::{AbilityStatus, Datasheets, Options, Result, RuleKind};

const REROLL: &str = "Whenever a model in this unit makes an attack, re-roll a Wound roll of 1.";
const GUARD: &str = "Mist Guard (90 points)";

fn paste(all: &mut Datasheets, owner: &str, name: &str, text: &str) -> Result<AbilityStatus> {
    let holder = all.holder(owner, name, None, &Options::default())?;
    let status = all.paste_rule(holder, name, text)?.1.status;
    *all = Datasheets::from_text(&all.to_text())?.with_built_in(store([&data_set()]));
    Ok(status)
}

fn built_in() -> Datasheets {
    Datasheets::default().with_built_in(store([&data_set()]))
}

#[test]
fn a_pasted_rule_beats_every_source_until_it_is_removed() {
    let mut all = built_in();
    assert_eq!(paste(&mut all, "Grey Veil/Mist Guard", "steady", REROLL).unwrap(), AbilityStatus::Applied);
    let mut card = guard();
    card["abilities"] =
        json!([text("Steady", "Each time a model in this unit makes an attack, add 1 to the Hit roll.")]);
    card["abilities"].as_array_mut().unwrap().push(text("Idle", "It can Fall Back."));
    all.insert(source("cards", "cards", "2026-12-01", [card]));
    assert_has(&listed(&all, GUARD, 0), "ability Steady: unit [re-roll wound 1s]");

    paste(&mut all, "Mist Guard", "Steady", "\u{feff}[Lance]\r\noption Steady: [Precision]\r\n").unwrap();
    assert_eq!(all.pasted_rules().len(), 1);
    let list = listed(&all, GUARD, 0);
    assert_eq!(
        ["ability Steady: [Lance]", "option Steady: [Precision]", "wound 1s"].map(|it| list.contains(it)),
        [true, true, false]
    );

    all.remove_rule(&all.pasted_rules()[0].holder.clone(), "Steady").unwrap();
    assert_has(&listed(&all, GUARD, 0), "+1 to hit");
    assert!(all.to_text().starts_with("oddsmith datasheets 1\n"));
}

#[test]
fn a_rule_that_the_datasheet_lacks_is_added_to_it_alone() {
    let (mut all, mut theirs) = (built_in(), guard());
    theirs["factions"] = json!(["Dustborn"]);
    all.insert(source("cards", "cards", "2026-12-01", [theirs]));
    paste(&mut all, "Mistborn/Mist Guard", "Grudge", REROLL).unwrap();
    assert_has(&listed(&all, GUARD, 0), "ability Grudge");
    assert!(!all.show("Dustborn/Mist Guard", &Options::default()).unwrap().text.contains("Grudge"));
}

#[test]
fn wargear_and_enhancements_count_only_where_they_are_listed() {
    let mut all = built_in();
    paste(&mut all, "Mist Guard", "Lamp", "unit [Lance]").unwrap();
    paste(&mut all, "Mist Guard", "Mantle", "unit [Precision]").unwrap();
    assert_eq!(
        all.pasted_rules().iter().map(|it| it.holder.kind).collect::<Vec<_>>(),
        [RuleKind::Wargear, RuleKind::Enhancement]
    );
    let has = |units: &str| ["Lance", "Precision"].map(|it| listed(&all, units, 0).contains(it));
    assert_eq!(has(GUARD), [false, false]);
    assert_eq!(
        has(
            "Mist Guard (100 points)\n• Enhancement: Mantle\n• 5x Mist Walker\n  ◦ 5x Fog rifle\n  ◦ 1x Lamp"
        ),
        [true, true]
    );
}

#[test]
fn a_factions_rule_is_kept_with_the_parent_that_has_it() {
    let mut all = built_in();
    paste(&mut all, "Grey Veil", "Haze", "army [Lance]").unwrap();
    paste(&mut all, "Grey Veil", "Old Vow", "option Old Vow: army [Precision]").unwrap();
    paste(&mut all, "Grey Veil", "Grey Oath", "army [Twin-linked]").unwrap();
    let factions: Vec<_> = all.pasted_rules().iter().map(|it| &it.holder.faction).collect();
    assert_eq!(factions, ["Mistborn", "Mistborn", "Grey Veil"]);
    let list = listed(&all, GUARD, 0);
    for line in ["ability Haze: army [Lance]", "option Old Vow: army [Precision]", "ability Grey Oath"] {
        assert_has(&list, line);
    }
    assert!(!list.contains("re-roll hits"), "{list}");
}

#[test]
fn a_detachment_that_no_source_has_is_mended_by_its_name() {
    let mut all = store([&source("cards", "cards", "2026-12-01", [guard()])]);
    assert_has(&listed(&all, GUARD, 0), "not applied: Smoke");
    let holder = crate::RuleHolder::new(Default::default(), "Grey Veil", "", RuleKind::Detachment);
    all.paste_rule(holder, "Smoke and Mirrors", "army [Lance]").unwrap();
    let list = listed(&all, GUARD, 0);
    assert_eq!(["army [Lance]", "no source has it"].map(|it| list.contains(it)), [true, false], "{list}");
}

#[test]
fn a_mistake_is_refused() {
    let mut all = built_in();
    for (owner, text, cause) in [
        ("Mist Gaurd", REROLL, "did you mean `Mist Guard`?"),
        ("Mist Guard", " \n", "needs a name and a text"),
        ("Mist Guard", "[+1 to hti]", "hti"),
        ("Mist Guard", &"word ".repeat(5000), "bytes in a rule"),
    ] {
        assert_has(&paste(&mut all, owner, "Steady", text).unwrap_err().to_string(), cause);
    }
    assert!(all.pasted_rules().is_empty());
    paste(&mut all, "Mist Guard", "Steady", "Weapons equipped by models in this unit have [LANCE]").unwrap();
}
