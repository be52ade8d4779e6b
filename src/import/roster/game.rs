//! Which game and edition a roster is for.

use super::tree::{EXPORT, Node};
use crate::error::{Error, Result};
use crate::import::names::name_or;
use crate::systems::wh40k::Edition;

const GAMES: [(&str, Edition); 2] =
    [("sys-352e-adc2-7639-d6a9", Edition::Tenth), ("sys-352e-adc2-7639-d610", Edition::Eleventh)];

pub(super) fn edition(name: &str, root: &Node) -> Result<Edition> {
    let what = match &*root.tag.to_lowercase() {
        "roster" => match GAMES.iter().find(|game| game.0 == root.get("gameSystemId")) {
            Some(game) => return Ok(game.1),
            None => {
                let game = name_or(root.get("gameSystemName"), "another game");
                let error =
                    Error::invalid(format!("`{name}` is a roster for {game}, which is not supported"));
                return Err(error.help("export a list for Warhammer 40,000, 10th or 11th edition"));
            }
        },
        "catalogue" | "gamesystem" => "a data file that rosters are built from",
        "html" => "a web page",
        _ => "some other XML or JSON",
    };
    Err(Error::invalid(format!("`{name}` is not a roster: it is {what}")).help(EXPORT))
}
