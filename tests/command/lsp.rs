//! The language server, spoken to as an editor does.

use std::io::Write;

use lsp_server::Message;
use serde_json::{Value, json};

use crate::protocol::Client;
use crate::{Desk, assert_has};

const SQUAD: &str = "army Watch\nunit Équipe 🎲 (90 pts)\n  5x T4 Sv3+ W2\n  5x Rifle: 2 @ BS3+ S4 AP-1\n  option Rally: [+1 to hit]\n";
/// It takes many seconds, and can be stopped.
const SLOW: &str = "2000 @ BS3+ S9 AP-3 D=D6+1 [Sustained Hits D3] vs 500x T5 Sv2+ W20 FNP5+";

struct Editor {
    desk: Desk,
    client: Client,
}

impl Editor {
    fn new() -> Self {
        Self::with(Desk::new(), json!({}))
    }

    fn with(desk: Desk, capabilities: Value) -> Self {
        Self { client: Client::start(desk.command(), capabilities), desk }
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.desk.path("").canonicalize().unwrap().display().to_string().replace('\\', "/");
        format!("file:///{}/{}", folder.trim_start_matches(['/', '?']), name.replace(' ', "%20"))
    }

    fn open(&mut self, name: &str, text: &str) {
        self.client.open(&self.uri(name), text);
    }

    fn change(&mut self, name: &str, version: u32, text: &str) {
        self.client.change(&self.uri(name), version, text);
    }

    /// As `line:character label`.
    fn hints(&mut self, name: &str) -> Vec<String> {
        let id = self.client.ask_for_hints(&self.uri(name), [0, 999]);
        let hint = |hint: &Value| {
            format!("{}:{} {}", hint["position"]["line"], hint["position"]["character"], text(&hint["label"]))
        };
        items(&self.client.reply(id).unwrap()).iter().map(hint).collect()
    }

    fn at(&mut self, what: &str, name: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": position, "range": {"start": position, "end": position}});
        self.client.ask(&format!("textDocument/{what}"), params)
    }

    fn hover(&mut self, name: &str, line: u32, character: u32) -> String {
        text(&self.at("hover", name, line, character)["contents"]["value"]).into()
    }

    /// The next diagnostics of this version that are so many.
    fn diagnostics(&mut self, name: &str, version: u32, count: usize) -> Vec<Value> {
        let uri = self.uri(name);
        self.client.wait(|message| match message {
            Message::Notification(sent) if sent.params["uri"] == uri && sent.params["version"] == version => {
                Some(items(&sent.params["diagnostics"]).to_vec()).filter(|all| all.len() == count)
            }
            _ => None,
        })
    }

    /// Each as the start of what it replaces, and its text.
    fn completions(&mut self, name: &str, line: u32, character: u32) -> Vec<String> {
        let edit = |item: &Value| {
            format!(
                "{} {}",
                item["textEdit"]["range"]["start"]["character"],
                text(&item["textEdit"]["newText"])
            )
        };
        items(&self.at("completion", name, line, character)["items"]).iter().map(edit).collect()
    }

    fn edits(&self, name: &str, fix: &Value) -> Vec<(String, String)> {
        let edit = |edit: &Value| (stretch(&edit["range"]), text(&edit["newText"]).into());
        items(&fix["edit"]["changes"][self.uri(name)]).iter().map(edit).collect()
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value}"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value}"))
}

fn stretch(range: &Value) -> String {
    let [start, end] =
        ["start", "end"].map(|end| format!("{}:{}", range[end]["line"], range[end]["character"]));
    format!("{start}-{end}")
}

#[test]
fn the_answer_ends_each_question_and_follows_the_typing() {
    let mut editor = Editor::new();
    editor.open("a.odds", "2d6 >= 9  # a charge\r\n1 @ S9 [Torrent] vs T4 Sv7+ W1\r\n{d4, d6}");
    assert_eq!(
        editor.hints("a.odds"),
        ["0:8 → 27.8%", "1:30 → 0.83 damage, 83.3% to destroy", "2:8 → Mean · d4: 2.50 · d6: 3.50"]
    );
    editor.change("a.odds", 2, "2d6 >= 7\n2d6 +\nhalf a line\n{d4, d6}");
    assert_eq!(editor.hints("a.odds"), ["0:8 → 58.3%", "3:8 → Mean · d4: 2.50 · d6: 3.50"]);
}

#[test]
fn a_change_to_a_unit_changes_its_answers_and_a_mistake_in_it_hides_them() {
    let (mut editor, file) = (Editor::new(), format!("{SQUAD}Équipe 🎲 vs T4 Sv7+\nd6"));
    editor.open("a.odds", &file);
    assert_eq!(editor.hints("a.odds"), ["5:20 → 3.33 damage", "6:2 → 3.50 on average"]);
    editor.change("a.odds", 2, &file.replace("S4", "S8"));
    assert_eq!(editor.hints("a.odds")[0], "5:20 → 5.56 damage");
    editor.change("a.odds", 3, &format!("{SQUAD}  1x Cannon: 2 @ BS3+\nÉquipe 🎲 vs T4 Sv7+\nd6"));
    assert_eq!(editor.hints("a.odds"), ["7:2 → 3.50 on average"]);
}

#[test]
fn a_hover_explains_a_question_an_effect_a_unit_and_a_switch() {
    let mut editor = Editor::new();
    editor.open("a.odds", &format!("{SQUAD}Équipe 🎲 [Lethal Hits] vs MEQ with Rally"));
    let question = editor.hover("a.odds", 5, 25);
    ["Exactly", "At least", "Hits", "Wounds"].iter().for_each(|words| assert_has(&question, words));
    assert_has(&editor.hover("a.odds", 5, 1), "Rifle: 2 @ BS3+ S4 AP-1 D1");
    assert_has(&editor.hover("a.odds", 5, 12).to_lowercase(), "critical hit");
    assert_has(&editor.hover("a.odds", 5, 28), "5x T5 Sv3+ W2");
    assert_has(&editor.hover("a.odds", 5, 37), "+1 to hit");
    assert!(editor.at("hover", "a.odds", 2, 0).is_null());
}

#[test]
fn a_mistake_is_in_its_place_after_an_emoji_and_each_suggestion_is_a_fix() {
    let mut editor = Editor::new();
    editor.open("a.odds", &format!("{SQUAD}Équipe 🎲 vs Tnak\nÉquipe 🎲 [re-roll 1s] vs MEQ"));
    let found = editor.diagnostics("a.odds", 1, 2);
    assert_eq!((stretch(&found[0]["range"]), &found[0]["severity"]), ("5:13-5:17".into(), &json!(1)));
    let fixes = [5, 6].map(|line| editor.at("codeAction", "a.odds", line, 14));
    assert_eq!(editor.edits("a.odds", &fixes[0][0]), [("5:13-5:17".into(), "Tank".into())]);
    assert_eq!(editor.edits("a.odds", &fixes[1][1]), [("6:10-6:22".into(), "[re-roll wound 1s]".into())]);
}

#[test]
fn units_datasheets_effects_and_switches_complete() {
    let desk =
        Desk::with("stock.odds", "army Marsh\nunit Bog Walker (50 pts)\n T6 Sv4+ W6\n Club: 3 @ WS3+ S6");
    desk.run("datasheets add stock.odds").answered();
    let mut editor = Editor::with(desk, json!({}));
    editor.open(
        "a.odds",
        &format!("{SQUAD}d6\nMEQ vs 2x Éq\nMEQ vs bog wa\nMEQ [cover, Let\nMEQ vs MEQ with Ra\nd6 # Éq"),
    );
    for (line, character, wanted) in
        [(6, 12, "10 \"Équipe 🎲\""), (7, 13, "7 Bog Walker"), (8, 15, "12 Lethal Hits"), (9, 18, "16 Rally")]
    {
        let offered = editor.completions("a.odds", line, character);
        assert!(offered.iter().any(|choice| choice == wanted), "{offered:?}");
    }
    assert!(editor.completions("a.odds", 10, 7).is_empty());
}

#[test]
fn colours_are_what_the_parser_took_each_word_for() {
    let file =
        "unit Cover 🎲 # ours\n Big gun: 2 @ BS3+ S4 [Heavy]\nCover 🎲 vs MEQ with cover\nlet r = d6; r + 1";
    let mut editor = Editor::new();
    let legend = editor.client.ask("initialize", json!({}))["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].take();
    editor.open("a.odds", file);
    let data: Vec<usize> =
        serde_json::from_value(editor.at("semanticTokens/full", "a.odds", 0, 0)["data"].take()).unwrap();
    let lines: Vec<Vec<u16>> = file.lines().map(|line| line.encode_utf16().collect()).collect();
    let (mut line, mut start, mut words) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, start) = (line + token[0], token[1] + if token[0] == 0 { start } else { 0 });
        words.push(format!(
            "{}={}",
            String::from_utf16_lossy(&lines[line][start..start + token[2]]),
            text(&legend[token[3]])
        ));
    }
    assert_eq!(
        words.join(" "),
        "unit=keyword Cover 🎲=type # ours=comment Big gun=property 2=number BS3+=number S4=number Heavy=function \
         Cover 🎲=type vs=keyword MEQ=type with=keyword cover=function let=keyword r=variable d6=number r=variable 1=number"
    );
}

#[test]
fn an_include_counts_as_it_is_typed_and_has_definitions_and_an_outline() {
    let mut editor = Editor::with(Desk::with("my units.odds", SQUAD), json!({}));
    editor.open("a.odds", "include my units.odds\nÉquipe 🎲 vs T4 Sv7+");
    assert_eq!(editor.hints("a.odds"), ["1:20 → 3.33 damage"]);

    editor.open("my units.odds", &format!("\n{}", SQUAD.replace("S4", "S8")));
    assert_eq!(editor.hints("a.odds"), ["1:20 → 5.56 damage"]);
    let definition = editor.at("definition", "a.odds", 1, 2);
    assert_eq!(
        (text(&definition["uri"]), &*stretch(&definition["range"])),
        (&*editor.uri("my units.odds"), "2:5-2:14")
    );
    assert_eq!(
        editor.at("documentSymbol", "a.odds", 0, 0)[0]["children"][0]["children"][0]["name"],
        "Équipe 🎲"
    );
    assert_eq!(editor.client.ask("workspace/symbol", json!({"query": "équ"}))[0]["location"], definition);

    editor.change("my units.odds", 2, &SQUAD.replace("S4", "Q4"));
    let mistake = editor.diagnostics("a.odds", 1, 1).remove(0);
    assert_eq!(
        [stretch(&mistake["range"]), stretch(&mistake["relatedInformation"][0]["location"]["range"])],
        ["0:8-0:21", "3:21-3:23"]
    );
    editor
        .client
        .tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("my units.odds")}}));
    assert_eq!(editor.hints("a.odds"), ["1:20 → 3.33 damage"]);
}

#[test]
fn a_stale_marker_is_a_warning_whose_fix_is_what_embed_writes() {
    let document = "# 🎲\n\n```odds\nroll Charge: 2d6\nCharge >= 7\n```\n\né <!-- odds: Charge >= 9 -->50%<!-- /odds -->\n\nA <!-- odds: Charge | chart --><!-- /odds -->\n";
    let mut editor = Editor::new();
    editor.open("list.md", document);
    assert_eq!(editor.hints("list.md"), ["7:24 → 27.8%", "9:19 → 7 on average", "4:11 → 58.3%"]);
    let warning = editor.diagnostics("list.md", 1, 2).remove(0);
    assert_eq!((stretch(&warning["range"]), &warning["severity"]), ("7:2-7:28".into(), &json!(2)));

    let all = editor.at("codeAction", "list.md", 7, 5)[1].take();
    let edits = editor.edits("list.md", &all);
    assert_eq!(edits[0], ("7:28-7:31".into(), "27.8%".into()));
    let fixed =
        document.replace("50%", &edits[0].1).replace("chart -->", &format!("chart -->{}", edits[1].1));
    editor.change("list.md", 2, &fixed);
    editor.client.ask("workspace/executeCommand", all["command"].clone());
    editor.desk.write("list.md", fixed);
    editor.desk.run("embed --check list.md").answered();
}

#[test]
fn slow_work_holds_nothing_up_and_the_next_key_cancels_it() {
    let mut editor = Editor::with(Desk::new(), json!({"workspace": {"inlayHint": {"refreshSupport": true}}}));
    editor.open("a.odds", &format!("{SLOW}\n2d6 >= 9\nd6 +"));
    editor.diagnostics("a.odds", 1, 1);
    while editor.hints("a.odds").is_empty() {
        editor.client.wait(|message| {
            matches!(message, Message::Request(it) if it.method.ends_with("refresh")).then_some(())
        });
    }
    assert_eq!(editor.hints("a.odds"), ["1:8 → 27.8%"]);

    let params =
        json!({"textDocument": {"uri": editor.uri("a.odds")}, "position": {"line": 0, "character": 2}});
    let hover = editor.client.send("textDocument/hover", params);
    editor.change("a.odds", 2, "d6");
    assert_eq!(editor.client.reply(hover).unwrap_err().code, -32801);
}

#[test]
fn nothing_that_is_sent_ends_the_server_but_its_exit() {
    let mut editor = Editor::new();
    editor.client.input.write_all(b"Content-Length: 5\r\n\r\n{oops").unwrap();
    editor.client.input.write_all(b"no header\r\n").unwrap();
    editor.client.tell("textDocument/didChange", json!({"textDocument": 7}));
    for (method, params, code) in
        [("what/ever", json!({}), -32601), ("textDocument/hover", json!({"position": "x"}), -32602)]
    {
        let id = editor.client.send(method, params);
        assert_eq!(editor.client.reply(id).unwrap_err().code, code);
    }
    assert!(editor.at("hover", "never opened.odds", 0, 0).is_null());

    editor.client.open("untitled:1", "include a.odds\nd6");
    editor.open("a.odds", "include a.odds\n");
    assert_has(text(&editor.diagnostics("a.odds", 1, 1)[0]["message"]), "cycle");
    editor.change("a.odds", 2, "3000 @ BS3+ S4 vs MEQ\n6/(d2-1)\nd6");
    assert_has(text(&editor.diagnostics("a.odds", 2, 2)[0]["message"]), "over the limit");
    assert_eq!(editor.hints("a.odds"), ["0:21 → no answer", "1:8 → no answer", "2:2 → 3.50 on average"]);
    assert!(editor.at("definition", "a.odds", 99, 99).is_null());

    editor.client.ask("shutdown", Value::Null);
    editor.client.tell("exit", Value::Null);
    assert!(editor.client.server.wait().unwrap().success());
}

#[test]
#[ignore = "it needs Neovim"]
fn neovim_shows_hints_and_applies_a_fix() {
    let desk = Desk::with("a.odds", format!("{SQUAD}Équipe 🎲 vs Tnak\n"));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/editor/neovim.lua");
    let mut neovim = std::process::Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "a.odds", "-S", script]).current_dir(desk.path(""));
    let ran = neovim
        .env("ODDSMITH", env!("CARGO_BIN_EXE_oddsmith"))
        .env("ODDSMITH_DATA", desk.path("data"))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    assert_eq!(desk.read("a.odds"), format!("{SQUAD}Équipe 🎲 vs Tank\n2d6 >= 9\n"));
}
