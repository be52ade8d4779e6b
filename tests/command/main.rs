//! The real binary, a file for each feature.

mod abilities;
mod arguments;
mod as_played;
mod built_in;
mod cases;
mod credit;
mod datasheets;
mod decisions;
mod destroyed;
mod dice_hints;
mod duel_data;
mod effects;
mod embed;
mod escaping;
mod files;
mod formats;
mod limits;
mod list_stats;
mod lsp;
mod manual;
mod mistakes;
mod names;
mod ordinary_files;
mod output;
mod overwriting;
mod part_of_a_unit;
mod pastes;
mod protocol;
mod rankings;
mod readings;
mod released;
mod roster_abilities;
mod roster_builder;
mod roster_included;
mod roster_leaders;
mod roster_models;
mod roster_rules;
mod rosters;
mod rules;
mod sections;
mod trust;
mod turn;
mod unanswered;
mod watch;
mod words;

use std::path::PathBuf;

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, contents);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.env("ODDSMITH_DATA", self.path("data"));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run_with(&self, arguments: &[String], stdin: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command())
            .args(arguments)
            .write_stdin(stdin)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The arguments are split as a shell would split them.
    fn run(&self, arguments: &str) -> Ran {
        self.run_with(&shlex::split(arguments).unwrap(), "")
    }

    fn results(&self, arguments: &str) -> Vec<Value> {
        let report: Value =
            serde_json::from_str(&self.run(&format!("{arguments} --format json")).answered()).unwrap();
        report["results"].as_array().unwrap().clone()
    }
}

impl Ran {
    #[track_caller]
    fn answered(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn refused(self, words: &str) -> String {
        assert_eq!(self.code, Some(1), "{}", self.stderr);
        assert_has(&self.stderr, words);
        self.stderr
    }
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in:\n{text}");
}

/// The results of a file, as JSON.
fn results(file: &str) -> Vec<Value> {
    Desk::with("test.odds", file).results("report test.odds")
}

fn questions(results: &[Value]) -> Vec<&str> {
    results.iter().map(|result| result["question"].as_str().unwrap()).collect()
}

fn rendered(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        pulldown_cmark::Parser::new_ext(markdown, pulldown_cmark::Options::ENABLE_TABLES),
    );
    html
}

/// Two small armies.
const SKIRMISH: &str = "title Skirmish
army Home
unit Squad (90 pts)
  3x T4 Sv3+ W2 [Infantry]
  2x Rifle: 2 @ 24\" BS3+ S4 AP-1 D1 [Heavy]
  1x Plasma: 1 @ 24\" BS3+ S7 AP-2 D1
  or Overcharge: 1 @ 24\" BS3+ S8 AP-3 D2 [Hazardous]
  3x Knife: 2 @ WS3+ S4
unit \"Captain’s aide\" (60 pts) leads Squad
  Aide 6\" 4 3+ 4 6+ 1 4+
  Sabre [Precision] Melee 4 2+ 5 -2 D3
  grants [Lethal Hits: ranged]
  note Inspiring
unit Walker (120 pts)
  T8 Sv3+ W6 [Vehicle]
  Cannon: 2 @ BS3+ S10 AP-3 D=D6
army Away
unit Mob (50 pts)
  4x T5 Sv5+ W1 [Infantry]
  4x Cleaver: 3 @ WS3+ S4 AP-1
unit Buggy (70 pts)
  T7 Sv4+ W5 [Vehicle]
  Rockets: D3 @ BS5+ S9 AP-2 D=3
";
