//! What can be typed after `oddsmith`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use oddsmith::wh40k::Edition;
use oddsmith::{Format, Limits, Options, RuleKind, System};

const EXAMPLES: &str = "\
Examples:
  oddsmith D6+3 @ BS3+ S10 vs T12 Sv2+
  oddsmith \"5x 2 @ BS3+ S4 AP-1 [Lethal Hits] vs MEQ with cover\"
  oddsmith \"2d6 >= 9\"
  oddsmith report mine.rosz theirs.json -o sheet.html
  oddsmith import mine.rosz -o mine.odds
  oddsmith --load mine.odds Line squad vs Tank
  oddsmith embed army-list.md
  oddsmith --system rpg Str60 Acc70% Dmg20-40 vs Def20 Eva10% HP200

Put quotes around a question that has [ ] ( ) < > * ! or \" in it.";

/// Exact odds for dice, Warhammer 40,000, and a duel and an RPG system.
#[derive(Parser)]
#[command(name = "oddsmith", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(override_usage = "oddsmith [OPTIONS] QUESTION...\n       oddsmith [OPTIONS] COMMAND ...")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A dice expression or a matchup
    pub question: Vec<String>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer every question in .odds files and rosters
    #[command(
        after_help = "Examples:\n  oddsmith report mine.rosz theirs.json -o sheet.html\n  oddsmith report army.odds --with cover -o sheet.html --watch"
    )]
    Report {
        /// .odds files or rosters; - is standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Write the report again each time that a file is saved
        #[arg(long)]
        watch: bool,
    },
    /// Bring the odds in Markdown documents up to date
    #[command(
        after_help = "A marker looks like this:\n  <!-- odds: Line squad vs MEQ | destroyed --><!-- /odds -->"
    )]
    Embed {
        /// Markdown files, which are rewritten in place
        #[arg(required = true)]
        documents: Vec<PathBuf>,
        /// Change nothing; name what is stale, and fail if anything is
        #[arg(long)]
        check: bool,
    },
    /// Turn a roster, or a folder of duel data, into .odds text
    #[command(after_help = "Example:\n  oddsmith import mine.rosz -o mine.odds")]
    Import {
        /// A .rosz, .ros or .json roster, or a folder of duel data
        file: PathBuf,
    },
    /// Show how each ability of an army was read, or read one pasted text
    #[command(
        after_help = "Examples:\n  oddsmith abilities mine.rosz\n  oddsmith abilities --text \"Each time this model makes an attack, add 1 to the Hit roll.\""
    )]
    Abilities {
        /// .odds files or rosters; - is standard input
        #[arg(required_unless_present = "text", conflicts_with = "text")]
        files: Vec<PathBuf>,
        /// One ability's rule, in words; - is standard input
        #[arg(long, allow_hyphen_values = true)]
        text: Option<String>,
    },
    /// Keep datasheets, so that questions and text lists can name their units
    #[command(
        after_help = "Examples:\n  oddsmith datasheets add mine.rosz\n  oddsmith datasheets list squad\n  oddsmith 10 Line squad vs MEQ"
    )]
    Datasheets {
        #[command(subcommand)]
        command: DatasheetsCommand,
    },
    /// Serve an editor, with the answers at the end of each line
    Lsp {
        /// Talk on standard input and output, as it always does
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(oddsmith completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum DatasheetsCommand {
    /// Add the units of some files; the newest stats win
    Add {
        /// Rosters, .odds files, or the 40kdc data set's archive or folder
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// List the datasheets, with faction, points and source
    List {
        /// Only those with these words in their name, faction or source
        words: Vec<String>,
    },
    /// Show one datasheet as .odds text
    Show {
        /// Its name, or Faction/Unit
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Remove all that one file added
    Remove {
        /// Its name, as `list` gives it
        #[arg(required = true)]
        source: Vec<String>,
    },
    /// Paste a rule's text, which then holds in every list; with no text, show what was pasted
    #[command(
        after_help = "Examples:\n  oddsmith datasheets rule 'Mist Guard' Steady -\n  oddsmith datasheets rule 'Mist Guard' Steady '[+1 to hit]'"
    )]
    Rule(RuleArguments),
}

#[derive(Args)]
pub struct RuleArguments {
    /// A datasheet, Faction/Unit, or a faction
    #[arg(value_name = "UNIT", requires = "rule")]
    pub owner: Option<String>,
    /// The rule's name
    pub rule: Option<String>,
    /// Its text or its ability lines, or - to read them from standard input
    pub text: Option<String>,
    /// What it is, if no source has it [default: a unit's ability, or a faction's army rule]
    #[arg(long, ignore_case = true, requires = "rule", value_parser = one_of::<RuleKind>(&["ability", "wargear", "enhancement", "detachment", "army"]))]
    pub kind: Option<RuleKind>,
    /// Remove the text that was pasted
    #[arg(long, requires = "rule", conflicts_with = "text")]
    pub remove: bool,
}

#[derive(Args)]
pub struct Flags {
    /// Write to this file; its extension gives the format
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite the output file even if it is not an earlier report, or has been edited
    #[arg(long, global = true)]
    pub force: bool,
    /// The kind of output
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<Format>(&["text", "html", "md", "json", "csv"]))]
    pub format: Option<Format>,
    /// The edition of Warhammer 40,000: 10 or 11 [default: what the files say, or 11]
    #[arg(long, global = true, value_parser = parsed::<Edition>)]
    edition: Option<Edition>,
    /// The rules to use [default: what the files say, or 40k]
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<System>(&["40k", "duel", "rpg"]))]
    system: Option<System>,
    /// A file or roster whose units can be named
    #[arg(long, global = true, value_name = "FILE")]
    load: Vec<PathBuf>,
    /// A source of datasheets, for this run only
    #[arg(long, global = true, value_name = "FILE")]
    pub datasheets: Vec<PathBuf>,
    /// Effects for every matchup, such as "cover, half range"
    #[arg(long, global = true, value_name = "EFFECTS", allow_hyphen_values = true)]
    with: Vec<String>,
    /// Exchange the two sides of every matchup
    #[arg(long, global = true)]
    swap: bool,
    /// Show long fractions as well as short ones
    #[arg(long, global = true)]
    pub exact: bool,
    /// Give every matchup in detail, with what would help (up to 500)
    #[arg(long, global = true)]
    pub details: bool,
    /// Begin CSV with a byte-order mark, so that Excel reads its accents rightly
    #[arg(long, global = true)]
    pub bom: bool,
    /// Add the chances of at least N damage, and N slain, to CSV
    #[arg(long, value_name = "N", value_delimiter = ',', global = true)]
    pub at_least: Vec<u32>,
    /// Lay the report out with your own minijinja template
    #[arg(long, global = true, value_name = "FILE")]
    pub template: Option<PathBuf>,
    /// Use a roster's bare profiles, without its abilities or guessed leaders
    #[arg(long, global = true)]
    bare: bool,
    /// Turn warnings into errors
    #[arg(long, global = true)]
    strict: bool,
    /// Change a limit, as in attacks=5000
    #[arg(long, global = true, value_name = "NAME=N", value_parser = limit)]
    limit: Vec<(Setter, u64)>,
}

type Setter = fn(&mut Limits, u64);

const LIMITS: [(&str, Setter); 11] = [
    ("file-mb", |limits, most| limits.file_megabytes = most),
    ("depth", |limits, most| limits.depth = most),
    ("dice", |limits, most| limits.dice = most),
    ("outcomes", |limits, most| limits.outcomes = most),
    ("attacks", |limits, most| limits.attacks = most),
    ("models", |limits, most| limits.models = most),
    ("hp", |limits, most| limits.hit_points = most),
    ("matchups", |limits, most| limits.matchups = most),
    ("seconds", |limits, most| limits.seconds = most),
    ("memory-mb", |limits, most| limits.memory_megabytes = most),
    ("explosions", |limits, most| limits.explosions = most as u32),
];

fn limit(text: &str) -> Result<(Setter, u64), String> {
    let (name, most) = text.split_once('=').unwrap_or((text, ""));
    let known = LIMITS.iter().find(|limit| limit.0.eq_ignore_ascii_case(name));
    let setter = known.ok_or_else(|| format!("the limits are {}", LIMITS.map(|limit| limit.0).join(", ")))?.1;
    let most = most.replace(',', "").parse::<u32>().ok().filter(|&most| most <= 1_000_000_000);
    Ok((
        setter,
        most.ok_or_else(|| format!("write a whole number up to a billion, as in {name}=5000"))?.into(),
    ))
}

fn parsed<T: std::str::FromStr<Err = oddsmith::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: oddsmith::Error| error.diagnostics()[0].message().into())
}

fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = oddsmith::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| parsed(&name))
}

impl Arguments {
    /// Exits with status 2 if they make no sense.
    pub fn from_environment() -> Self {
        let arguments = Self::parse_from(arranged(std::env::args_os().collect()));
        let complaint = match (&arguments.command, &arguments.flags) {
            (None, _) if arguments.question.is_empty() => "there is no question or command",
            (Some(Command::Embed { .. }), flags)
                if flags.shape_a_report()
                    || flags.output.is_some()
                    || flags.force
                    || flags.format.is_some_and(|format| format != Format::Markdown) =>
            {
                "`embed` rewrites Markdown in place, and its markers say what to show"
            }
            (Some(Command::Import { .. }), flags)
                if flags.shape_a_report()
                    || flags.swap
                    || !flags.with.is_empty()
                    || !flags.load.is_empty() =>
            {
                "`import` answers no questions, so it takes no flags about them"
            }
            (Some(Command::Abilities { .. }), flags) if flags.shape_a_report() || flags.swap => {
                "`abilities` answers no questions, so it takes no flags about them"
            }
            (Some(Command::Report { files, watch: true }), _) if files.iter().any(|file| file == "-") => {
                "standard input cannot be watched"
            }
            (
                Some(Command::Import { .. }),
                Flags { format: Some(Format::Html | Format::Markdown | Format::Csv), .. },
            ) => "`import` writes text or json",
            (
                Some(Command::Datasheets { .. }),
                Flags { format: Some(Format::Html | Format::Markdown | Format::Csv), .. },
            ) => "`datasheets` writes text or json",
            (Some(Command::Datasheets { command }), Flags { output: Some(_), .. })
                if !matches!(command, DatasheetsCommand::Show { .. }) =>
            {
                "of `datasheets`, only `show` writes to a file"
            }
            _ => return arguments,
        };
        bad_usage(complaint)
    }
}

/// Before these were commands, they could begin a question.
const NEWER_COMMANDS: [&str; 3] = ["abilities", "datasheets", "lsp"];

/// A command goes first, so that flags on both sides of it add up. Otherwise a word such as `-1` or
/// `-d6` is part of the question, and is marked so that it is not taken for a flag.
fn arranged(mut words: Vec<OsString>) -> Vec<OsString> {
    let definition = Arguments::command();
    let takes_value = |word: &str| {
        let is_named = |flag: &clap::Arg| {
            flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long)) || word == "-o"
        };
        definition.get_arguments().any(|flag| is_named(flag) && flag.get_action().takes_values())
    };
    let (mut at, mut is_first) = (1, true);
    while let Some(word) = words.get(at).map(|word| word.to_string_lossy().into_owned()) {
        if is_first && NEWER_COMMANDS.contains(&&*word) && words.iter().any(|word| word == "vs") {
            // A unit may have that name.
            words[at] = format!(" {word}").into();
        } else if is_first && (word == "help" || definition.find_subcommand(&word).is_some()) {
            words[1..=at].rotate_right(1);
            break;
        }
        let is_negative = word
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "dD(m".contains(c)));
        if is_negative {
            words[at] = format!(" {word}").into();
        }
        is_first &= word.starts_with('-') && !is_negative;
        at += 1 + usize::from(takes_value(&word));
    }
    words
}

impl Flags {
    fn shape_a_report(&self) -> bool {
        self.exact || self.details || self.bom || !self.at_least.is_empty() || self.template.is_some()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.edition, options.system) = (self.edition, self.system);
        (options.load, options.with) = (self.load.clone(), self.with.clone());
        options.with_name = Some("--with");
        (options.strict, options.swap, options.bare) = (self.strict, self.swap, self.bare);
        self.limit.iter().for_each(|(set, most)| set(&mut options.limits, *most));
        options
    }
}

/// Exits with status 2.
pub fn bad_usage(complaint: &str) -> ! {
    Arguments::command().error(ErrorKind::InvalidValue, complaint).exit()
}
