use super::read;
use crate::error::Limits;
use crate::import::list::listed::{Item, ItemKind, Listed};
use crate::systems::wh40k::Edition;

/// One army in each format: a Fog Seer with a Mantle leads five Mist Guard who have five Fog rifles.
const FORMATS: [(&str, &str); 10] = [
    ("app", include_str!("../../../../tests/lists/app.txt")),
    ("app-french", include_str!("../../../../tests/lists/app-french.txt")),
    ("wtc", include_str!("../../../../tests/lists/wtc.txt")),
    ("gw-style", include_str!("../../../../tests/lists/gw-style.txt")),
    ("simple", include_str!("../../../../tests/lists/simple.txt")),
    ("battlescribe", include_str!("../../../../tests/lists/battlescribe.txt")),
    ("listforge", include_str!("../../../../tests/lists/listforge.txt")),
    ("warorgan", include_str!("../../../../tests/lists/warorgan.txt")),
    ("ironbuilt", include_str!("../../../../tests/lists/ironbuilt.txt")),
    ("warmind", include_str!("../../../../tests/lists/warmind.txt")),
];

fn list(text: &str) -> Listed {
    read(text, &Limits::default()).unwrap().expect("it is a list")
}

fn total(items: &[Item], name: &str) -> u32 {
    let own = |item: &Item| if item.kind != ItemKind::Model && item.name == name { item.count } else { 0 };
    items.iter().map(|item| own(item) + total(&item.items, name)).sum()
}

fn assert_is_the_army(format: &str, text: &str) {
    let list = list(text);
    let units: Vec<_> =
        list.units.iter().map(|unit| (&*unit.name, unit.points, unit.models, unit.leads)).collect();
    let leads = (format != "battlescribe").then_some(1);
    let expected = [("Fog Seer", 80, 1, leads), ("Mist Guard", 90, 5, None), ("Cloud Barge", 1030, 1, None)];
    assert_eq!(units, expected, "{text}");
    let [seer, guard, barge] = &list.units[..] else { unreachable!() };
    assert!(
        seer.is_warlord && (seer.enhancements == ["Mantle"] || total(&seer.items, "Mantle") == 1),
        "{text}"
    );
    let weapons =
        [total(&guard.items, "Fog rifle"), total(&guard.items, "Knife"), total(&barge.items, "Hail gun")];
    assert_eq!(weapons, [5, 8, 2], "{text}");
    assert_eq!((list.faction.as_deref(), list.stated_points), (Some("Necrons"), Some(1200)), "{text}");
    assert_eq!(list.detachments, ["Grey Host"], "{text}");
    assert_eq!(list.edition, leads.map(|_| Edition::Eleventh), "{text}");
    assert_eq!(list.notes, [], "{text}");
}

#[test]
fn every_format_gives_the_same_army() {
    for (format, text) in FORMATS {
        assert_is_the_army(format, text);
    }
}

#[test]
fn a_chat_changes_nothing() {
    let changes: [fn(&str) -> String; 15] = [
        |line| format!("> {line}\n"),
        |line| format!("{}\r\n", line.trim()),
        |line| format!("{line}\n\n"),
        |line| format!("\u{200e}[03/01/2027, 19:05:11] Jo: {line}\n"),
        |line| format!("1/3/27, 7:05\u{202f}PM - +44 7700 900123: {line}\n"),
        |line| format!("[19:05] {line}\n"),
        |line| format!("2027-01-03 19:05:11 <jo> {line}\n"),
        |line| format!("Jo — Today at 7:05 PM\n{line}\n"),
        |line| format!("{}\n", line.replace("• ", "•\u{2060}  \u{2060}").replace('a', "a\u{ad}")),
        |line| format!("{}\n", line.replace("• ", "\u{f0b7}\t").replace("◦ ", "o\t")),
        |line| {
            if line.starts_with(char::is_alphabetic) { format!("*{line}*\n") } else { format!("{line}\n") }
        },
        |line| format!("{}\n", line.replace("  ", "\t").replace(' ', "\u{a0}")),
        |line| format!("{}\n", line.replace('•', "*")),
        |line| format!("{}\n", line.replace('[', "\\[").replace('+', "\\+").replace('(', "\\(")),
        |line| format!("\u{1b}[2;31m[color=#ff0000]{line}[/color]\u{1b}[0m\n"),
    ];
    for (format, text) in FORMATS {
        for change in changes {
            assert_is_the_army(
                format,
                &format!("```text\n{}```", text.lines().map(change).collect::<String>()),
            );
        }
    }
}

#[test]
fn names_links_and_remarks_are_counted_and_not_kept() {
    for (_, text) in FORMATS {
        let remarked = text
            .replace("Hail gun\n", "Hail gun <- secret\n")
            .replace("Hail gun x2\n", "Hail gun x2 (secret)\n");
        let list = list(&format!(
            "Secret Player\nhttps://secret.example/1\nIs my secret (1200 pts) good vs tanks?\n\n{remarked}\nA secret plan"
        ));
        assert_eq!(list.units.len(), 3, "{text}");
        assert!(!format!("{list:?}").to_lowercase().contains("secret"), "{list:?}");
        assert_eq!(list.remarks[..2], [1, 3], "{text}");
        assert!(list.notes[0].message.contains("remarks were passed over (lines 1, 3, "), "{list:?}");
    }
}

#[test]
fn a_unit_may_be_in_bold_in_italics_or_a_heading() {
    for line in
        ["_Fog Seer_ (80 pts)", "Fog Seer *(80 pts)*", "***Fog Seer (80 pts)***", "### Fog Seer (80 pts)"]
    {
        let unit = list(&format!("{line}\n• 1x *Hail gun*")).units.remove(0);
        assert_eq!((&*unit.name, unit.points, total(&unit.items, "Hail gun")), ("Fog Seer", 80, 1), "{line}");
    }
}

#[test]
fn a_count_within_a_list_of_wargear_reaches_only_the_first_piece() {
    let list = list("Mist Guard [90 points]\n• 5 Mist Walkers with 2 Pistols and Knife");
    assert_eq!(total(&list.units[0].items, "2 Pistols and Knife"), 5);
}

#[test]
fn a_wrong_total_is_noted() {
    let list = list("Haze (2 000 points)\nNecrons\n\nFog Seer (80 points)\n• 1x Staff");
    assert_eq!(list.notes[0].message, "the list says 2000 points, but its units add up to 80");
}

#[test]
fn a_title_is_told_from_a_unit() {
    let count = |text: &str| list(text).units.len();
    assert_eq!(count("Haze (170 pts)\nFog Seer (80 pts)\nMist Guard (90 pts)"), 2);
    assert_eq!(count("Cloud Barge (400 pts)\nFog Seer (80 pts)\nMist Guard (90 pts)"), 3);
}

#[test]
fn a_token_is_no_model_and_a_count_may_be_in_a_name() {
    let list = list("Mist Guard (90 Points)\n• 1x Lamp\n• 2x Mist Walker\n◦ 2x 2 Pistols\n◦ 2x Mist Walker");
    assert_eq!((list.units[0].models, total(&list.units[0].items, "Pistols")), (2, 4));
}

#[test]
fn an_attachment_finds_the_right_unit_of_a_name_or_says_why_not() {
    let guards = "5x Mist Guard (90 pts)\n5x Mist Guard (90 pts)";
    let leading = |other: &str| list(&format!("1x Fog Seer (80 pts): Staff\nLeading {other}\n{guards}"));
    assert_eq!((leading("Mist Guard[2]").units[0].leads, leading("Mist Guard[2]").notes.len()), (Some(2), 0));
    assert!(leading("Mist Guard").notes[0].message.contains("unclear"));
    assert!(leading("Nobody").notes[0].message.contains("names no unit"));
}

#[test]
fn files_of_ours_are_no_lists() {
    let files = [
        "unit Mist Guard (90 pts)\n  5x T4 Sv3+ W2",
        "Mist Guard (90 pts)\n  5x T4 Sv3+ W2",
        "title Haze (2000 points)\ninclude army.odds",
        "5x Mist Guard (90 pts) vs MEQ",
        "# Mist Guard (90 pts)\n# • 5x Mist Walker\n2d6",
        "2d6 # Mist Guard (90 pts)",
    ];
    for text in files {
        assert_eq!(read(text, &Limits::default()).unwrap(), None, "{text}");
    }
}

#[test]
fn a_title_has_the_points_of_a_lone_unit() {
    let text = "Dawn (90 points)\n\nMist Host\n\nMist Guard (90 points)\n• 5x Fog rifle";
    let list = super::read(text, &crate::error::Limits::default()).unwrap().unwrap();
    assert_eq!((list.title.as_deref(), list.units.len()), (Some("Dawn"), 1));
}

#[test]
fn lists_of_any_two_formats_are_told_apart() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lists")).unwrap();
    let texts = Vec::from_iter(folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()));
    let essence = |text: &str| {
        let list = super::read(text, &crate::Limits::default()).unwrap().unwrap();
        (list.faction, list.detachments, Vec::from_iter(list.units.iter().map(|unit| unit.points)))
    };
    for one in &texts {
        for other in &texts {
            let lists = super::split_lists(&format!("Table 1\n{one}\n\nTable 2\n{other}")).unwrap();
            assert_eq!(
                Vec::from_iter(lists.iter().map(|it| essence(it))),
                [essence(one), essence(other)],
                "{lists:#?}"
            );
        }
    }
}
