//! A player's changes to what `as played` includes.

use crate::error::{Error, Help, Result, Span, nearest};
use crate::notation::unquote;
use crate::systems::Name;
use crate::systems::wh40k::{Ability, Start, Tag};

/// Puts each option that is named in the `changes` into `as played`, or takes it out. The `lines` are all
/// that their `owner` has.
pub(super) fn change_played(
    owner: &Name,
    mut lines: Vec<&mut Ability>,
    changes: &[(Span, bool)],
) -> Result<()> {
    lines.retain(|line| line.start == Start::Off && line.is_modelled());
    for (place, is_played) in changes {
        let name = Name::new(&unquote(place.text()));
        if lines.iter().all(|line| line.name != name) {
            let help = match nearest(name.as_ref(), lines.iter().map(|line| &line.name)) {
                Some((meant, 0.6..)) => Help::meant(meant),
                _ => "amend the unit or the army that has its `option` line".into(),
            };
            return Err(Error::invalid(format!("`{owner}` has no option called `{name}`"))
                .help(help)
                .at(place));
        }
        for line in lines.iter_mut().filter(|line| line.name == name) {
            if !line.is_unchecked() {
                line.tag = is_played.then_some(Tag::AsPlayed);
            } else if *is_played {
                return Err(Error::invalid(format!(
                    "`{name}` is unchecked, so it cannot be part of `as played`"
                ))
                .help("check it against its rule, and write its `option` line here with `[as played]`")
                .at(place));
            }
        }
    }
    Ok(())
}
