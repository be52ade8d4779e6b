//! Which game and edition a roster is for.

use super::tree::{EXPORT, Node};
use crate::error::{Error, Result};
use crate::import::names::name_or;
use crate::systems::Name;
use crate::systems::wh40k::Edition;

const GAMES: [(&str, Edition); 2] =
    [("sys-352e-adc2-7639-d6a9", Edition::Tenth), ("sys-352e-adc2-7639-d610", Edition::Eleventh)];

pub(super) fn edition(name: &str, root: &Node) -> Result<Edition> {
    let what = match &*root.tag.to_lowercase() {
        "roster" => return of_roster(name, root),
        "catalogue" | "gamesystem" => "a data file that rosters are built from",
        "html" => "a web page",
        _ => "some other XML or JSON",
    };
    Err(Error::invalid(format!("`{name}` is not a roster: it is {what}")).help(EXPORT))
}

/// The game's id tells, or its name where there is no id.
fn of_roster(name: &str, root: &Node) -> Result<Edition> {
    let (id, game) = (root.get("gameSystemId"), name_or(root.get("gameSystemName"), ""));
    if let Some(known) = GAMES.iter().find(|known| known.0 == id) {
        return Ok(known.1);
    }
    let cause = match (id, edition_in(&game)) {
        ("", Some(edition)) => return Ok(edition),
        ("", None) if game.is("") => "does not say which game it is for: it has no `gameSystemId`".into(),
        ("", None) => {
            format!("has no `gameSystemId`, and `{game}` is not the name of a supported game and edition")
        }
        (_, Some(_)) => {
            format!("is a roster for {game}, but from data with the unknown `gameSystemId` `{id}`")
        }
        (_, None) => {
            format!("is a roster for {}, which is not supported", name_or(game.as_ref(), "another game"))
        }
    };
    Err(Error::invalid(format!("`{name}` {cause}"))
        .help("export a list for Warhammer 40,000, 10th or 11th edition"))
}

fn edition_in(game: &Name) -> Option<Edition> {
    let letters: String = game.key().chars().filter(char::is_ascii_alphanumeric).collect();
    let edition = letters.strip_prefix("warhammer40000").or(letters.strip_prefix("warhammer40k"))?;
    match edition.trim_end_matches("edition") {
        "10th" | "10e" => Some(Edition::Tenth),
        "11th" | "11e" => Some(Edition::Eleventh),
        _ => None,
    }
}
