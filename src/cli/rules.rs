//! What `datasheets rule` does.

use std::path::Path;

use oddsmith::{AbilityReading, Format, Loader, PastedRule, Result, RuleKind};

use crate::arguments::{Flags, RuleArguments};
use crate::disk::Disk;
use crate::{store, terminal};

pub fn run(arguments: &RuleArguments, flags: &Flags, disk: &Disk) -> Result<()> {
    let RuleArguments { owner, rule, text, kind, remove } = arguments;
    let (options, all) = (flags.options(), disk.datasheets()?);
    let (Some(owner), Some(name)) = (owner, rule) else { return show(all.pasted_rules(), flags) };
    // The rule's own source may have gone since it was pasted.
    let is_named = |it: &&PastedRule| it.name == *name && owner_of(it) == *owner;
    let holder = match all.pasted_rules().iter().find(is_named).filter(|_| kind.is_none()) {
        Some(rule) => rule.holder.clone(),
        None => all.holder(owner, name, *kind, &options)?,
    };
    if *remove {
        let rule = store::change(|datasheets| datasheets.remove_rule(&holder, name))?;
        terminal::status(&format!("removed `{}` of `{}`", rule.name, owner_of(&rule)));
        return Ok(());
    }
    let text = match text.as_deref() {
        None => return show(&[all.clone().remove_rule(&holder, name)?], flags),
        Some("-") => encoding_rs::UTF_8.decode(&disk.read(Path::new("-"), &options.limits)?).0.into(),
        Some(text) => text.to_owned(),
    };
    let (rule, _) = store::change(|datasheets| datasheets.paste_rule(holder, name, &text))?;
    show(&[rule], flags)
}

/// As this command takes it.
fn owner_of(PastedRule { holder, .. }: &PastedRule) -> String {
    let parts = [&holder.faction].into_iter().chain(&holder.unit).filter(|part| !part.is_empty());
    parts.cloned().collect::<Vec<_>>().join("/")
}

fn show(rules: &[PastedRule], flags: &Flags) -> Result<()> {
    let readings: Vec<_> = rules.iter().map(PastedRule::reading).collect::<Result<_>>()?;
    if flags.format == Some(Format::Json) {
        let row = |(rule, reading): (&PastedRule, _)| serde_json::json!({"holder": rule.holder, "reading": reading});
        let json = serde_json::json!({ "rules": rules.iter().zip(&readings).map(row).collect::<Vec<_>>() });
        return terminal::print(|out| writeln!(out, "{json:#}"));
    }
    if rules.is_empty() {
        terminal::status("no rule has been pasted; paste one with `oddsmith datasheets rule UNIT RULE TEXT`");
    }
    let shown: Vec<_> = rules.iter().zip(&readings).map(|(rule, reading)| described(rule, reading)).collect();
    terminal::print(|out| write!(out, "{}", shown.join("\n")))
}

fn described(rule: &PastedRule, reading: &AbilityReading) -> String {
    let kind = match rule.holder.kind {
        RuleKind::Wargear => "wargear",
        RuleKind::Enhancement => "an enhancement",
        RuleKind::Detachment => "a detachment rule",
        RuleKind::Army => "an army rule",
        _ => "an ability",
    };
    let (owner, edition) = (owner_of(rule), rule.holder.edition);
    let mut lines =
        vec![format!("{}, {kind} of {owner} in {edition}th edition: {}", rule.name, reading.status)];
    lines.extend(rule.text.lines().map(|line| format!("  > {line}")));
    lines.extend(reading.effects.iter().map(|line| format!("  {line}")));
    lines.extend(reading.left_out.iter().map(|part| format!("  left out: {part}")));
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}
