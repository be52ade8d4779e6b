//! What must hold for any input at all. The fuzz targets call these, and so do the tests, on `inputs/`.

use std::collections::BTreeMap;
use std::path::Path;

use oddsmith::editor::{Document, Language};
use oddsmith::wh40k::{Edition, Matchup};
use oddsmith::{
    BigRational, Datasheets, Dice, Dist, ErrorKind, Format, Limits, Loader, Options, Style, Workbook,
};

/// Small, so that each input is quick.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.dice, limits.outcomes, limits.attacks, limits.models) = (30, 600, 24, 24);
    (limits.hit_points, limits.matchups, limits.explosions) = (60, 40, 2);
    (limits.seconds, limits.memory_megabytes, limits.file_megabytes) = (1, 20, 1);
    limits
}

fn options() -> Options {
    let mut options = Options::default();
    options.limits = limits();
    options
}

/// A refusal must be fit to show.
fn shown<T>(result: oddsmith::Result<T>) -> Option<T> {
    result.map_err(|error| assert_printable(&error.to_string())).ok()
}

fn assert_printable(text: &str) {
    assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn assert_sums_to_one(dist: &Dist) {
    assert_eq!(dist.at_least(dist.min()).to_string(), "1");
}

/// A dice expression prints as it parses, and its probabilities sum to 1.
pub fn dice(bytes: &[u8]) {
    let Some((dice, _)) = shown(Dice::parse_within(&String::from_utf8_lossy(bytes), &limits())) else {
        return;
    };
    assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice);
    shown(dice.distribution_within(&limits())).iter().for_each(assert_sums_to_one);
}

/// A matchup prints as it parses, its probabilities sum to 1, and its weapons' shares to its mean.
pub fn matchup(bytes: &[u8]) {
    let Some((matchup, _)) = shown(Matchup::parse_within(&String::from_utf8_lossy(bytes), &limits())) else {
        return;
    };
    assert_eq!(Matchup::parse_within(&matchup.to_string(), &limits()).unwrap().0, matchup, "{matchup}");
    for edition in [Edition::Tenth, Edition::Eleventh] {
        let Some(odds) = shown(matchup.resolve_within(edition, &limits())) else { continue };
        odds.slain().iter().chain([odds.damage()]).for_each(assert_sums_to_one);
        assert_eq!(
            odds.shares().into_iter().map(|share| share.mean_damage).sum::<BigRational>(),
            odds.damage().mean()
        );
        assert!(shown(odds.wasted()).is_none_or(|wasted| wasted >= BigRational::default()));
    }
}

fn report(bytes: &[u8], format: Format) -> Option<String> {
    let workbook = shown(Workbook::open(&["input"], &options(), &BTreeMap::from([("input", bytes)])))?;
    workbook.warnings().iter().for_each(|warning| assert_printable(&warning.to_string()));
    shown(workbook.report(&Style::new(format))).map(|report| report.text)
}

/// Reading a distribution back checks that it sums to 1.
fn assert_distributions(value: &serde_json::Value) {
    if value.get("pmf").is_some() {
        serde_json::from_value::<Dist>(value.clone()).unwrap();
    }
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    members.chain(value.as_array().into_iter().flatten()).for_each(assert_distributions);
}

/// A file's report is sound in every format, and Windows line ends change nothing.
pub fn file(bytes: &[u8]) {
    as_it_is_typed(bytes, Language::Odds);
    let Some(json) = report(bytes, Format::Json) else { return };
    assert_distributions(&serde_json::from_str(&json).unwrap());
    if let Some(text) = std::str::from_utf8(bytes).ok().filter(|text| !text.starts_with("PK")) {
        assert_eq!(report(text.replace('\n', "\r\n").as_bytes(), Format::Csv), report(bytes, Format::Csv));
    }
    let format = [Format::Text, Format::Html, Format::Markdown][bytes.len() % 3];
    let page = report(bytes, format).unwrap();
    assert_printable(&page);
    assert!(format == Format::Text || !page.contains("<script"));
}

/// An editor can ask anything about any text, and what it is told is inside that text.
fn as_it_is_typed(bytes: &[u8], language: Language) {
    let (text, no_files) = (String::from_utf8_lossy(bytes), BTreeMap::<&str, &str>::new());
    let document = Document::read("input", &text, language, &options(), &no_files);
    for token in document.tokens() {
        assert!(text.get(token.bytes.clone()).is_some());
        document.about(token);
    }
    let mut asked = Vec::from_iter(document.questions().into_iter().map(|question| question.bytes));
    asked.sort_by_key(|bytes| bytes.start);
    assert!(asked.is_sorted_by(|a, b| a.end <= b.start));
    assert!(document.outline().iter().all(|symbol| text.get(symbol.bytes.clone()).is_some()));
    for cursor in [text.len(), text.floor_char_boundary(text.len() / 2)] {
        assert!(text.get(document.completions(cursor, &no_files).replaces).is_some());
    }
}

/// What a roster imports as can be read, and gives the roster's own numbers.
pub fn roster(bytes: &[u8]) {
    let Some(import) = shown(oddsmith::import("input", &options(), &BTreeMap::from([("input", bytes)])))
    else {
        return;
    };
    serde_json::from_str::<serde_json::Value>(&import.json.unwrap()).unwrap();
    let mut options = options();
    options.load.push("imported".into());
    if let Err(error) = Workbook::ask("d6", &options, &BTreeMap::from([("imported", &import.text)])) {
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    assert_eq!(report(import.text.as_bytes(), Format::Csv), report(bytes, Format::Csv));
}

/// A text list's warnings are fit to show, and Windows line ends change nothing.
pub fn list(bytes: &[u8]) {
    let json = |text: &str| {
        let import = shown(oddsmith::import("input", &options(), &BTreeMap::from([("input", text)])))?;
        import.warnings.iter().for_each(|warning| assert_printable(&warning.to_string()));
        Some(serde_json::from_str::<serde_json::Value>(&import.json?).unwrap())
    };
    // The first line keeps it from being a roster.
    let text = format!("Haze\n{}", String::from_utf8_lossy(bytes).replace('\r', ""));
    if let Some(windows) = json(&text.replace('\n', "\r\n")) {
        assert_eq!(json(&text), Some(windows));
    }
}

/// No rule in words is refused, whatever it says.
pub fn prose(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace(char::is_control, " ").replace('"', "\"\"");
    let file =
        format!("unit A\nT4 Sv3+ W2\nGun: 1 @ BS3+ S4\nability B: \"{text}\"\nA vs A with all options");
    let files = BTreeMap::from([("input", file.as_bytes())]);
    match Workbook::open(&["input"], &options(), &files) {
        Ok(workbook) => drop(shown(workbook.report(&Style::new(Format::Text)))),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
    }
}

/// Embedding twice is embedding once.
pub fn embed(bytes: &[u8]) {
    as_it_is_typed(bytes, Language::Markdown);
    let Some(once) = shown(oddsmith::embed("list.md", &options(), &BTreeMap::from([("list.md", bytes)])))
    else {
        return;
    };
    assert!(!once.stale.is_empty() || once.text.as_bytes() == bytes);
    let files: BTreeMap<_, _> = once
        .charts
        .into_iter()
        .map(|chart| (chart.name, chart.svg))
        .chain([("list.md".into(), once.text.clone())])
        .collect();
    let twice = oddsmith::embed("list.md", &options(), &files).unwrap();
    assert_eq!(twice.text, once.text);
    assert!(twice.stale.is_empty());
}

/// Each datasheet of a source is shown as text that can be read.
pub fn datasheets(bytes: &[u8]) {
    let (mut datasheets, files) = (Datasheets::default(), BTreeMap::from([("input", bytes)]));
    if shown(datasheets.add("input", "2026-01-01", &options(), &files)).is_none() {
        return;
    }
    assert_eq!(Datasheets::from_text(&datasheets.to_text()).unwrap().to_text(), datasheets.to_text());
    let mut loading = options();
    loading.load.push("shown".into());
    for entry in datasheets.list("").unwrap() {
        let Some(sheet) = shown(datasheets.show(&entry.name, &options())) else { continue };
        if let Err(error) = Workbook::ask("d6", &loading, &BTreeMap::from([("shown", &sheet.text)])) {
            assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        }
    }
}

/// A question in a player's words has an answer or a refusal, and either is fit to show.
pub fn words(bytes: &[u8]) {
    let no_files = BTreeMap::<&str, &str>::new();
    let Some(workbook) = shown(Workbook::ask(&String::from_utf8_lossy(bytes), &options(), &no_files)) else {
        return;
    };
    workbook.warnings().iter().for_each(|warning| assert_printable(&warning.to_string()));
    shown(workbook.report(&Style::new(Format::Text)))
        .iter()
        .for_each(|report| assert_printable(&report.text));
}

struct ListAndStore<'a>(&'a str, Datasheets);

impl Loader for ListAndStore<'_> {
    fn read(&self, _: &Path, _: &Limits) -> oddsmith::Result<Vec<u8>> {
        Ok(self.0.into())
    }

    fn datasheets(&self) -> oddsmith::Result<Datasheets> {
        Ok(self.1.clone())
    }
}

/// A store's records, an empty line, and a text list. Whatever the records say, their datasheets
/// and the list are shown or refused. The checksum is added here, or nothing would get past it.
pub fn store(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (records, list) = text.split_once("\n\n").unwrap_or((&text, ""));
    let checksum = crc32fast::hash(records.lines().collect::<String>().as_bytes());
    let sealed = format!("oddsmith datasheets 1\n{records}\nend {checksum:08x}");
    let Some(datasheets) = shown(Datasheets::from_text(&sealed)) else { return };
    for entry in shown(datasheets.list("")).unwrap_or_default() {
        shown(datasheets.show(&entry.name, &options()));
    }
    let Some(workbook) = shown(Workbook::open(&["list"], &options(), &ListAndStore(list, datasheets))) else {
        return;
    };
    workbook.warnings().iter().for_each(|warning| assert_printable(&warning.to_string()));
    shown(workbook.report(&Style::new(Format::Csv)));
}
