//! What a text changes, and the effect that this is for an attacker or for a defender.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stat {
    Hit,
    Wound,
    Attacks,
    Strength,
    Ap,
    Damage,
    Bs,
    Ws,
    Range,
    Toughness,
    Wounds,
    Save,
    /// One that touches no attack, such as Move.
    Other,
}

/// Rules are in the notation of effects.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// A positive number makes it better for its owner.
    By(Stat, i64),
    To(Stat, String),
    /// Of an attack, for its maker.
    Attack(String),
    /// Of an attack, for its target.
    Blunt(String),
    /// Of models.
    Defence(String),
    NoCover,
    /// The ability that was selected from a list.
    Selected,
    /// One of them, as the player likes.
    Either(Vec<Change>),
    /// It touches no dice.
    Nothing,
    /// It is a clause of its own, but no effect says it.
    Unknown,
}

/// Whose attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Ours,
    Theirs,
}

impl Change {
    /// Whether it is of models, and not of their attacks.
    pub fn is_of_models(&self) -> bool {
        match self {
            Self::By(stat, _) | Self::To(stat, _) => {
                matches!(stat, Stat::Toughness | Stat::Wounds | Stat::Save)
            }
            other => matches!(other, Self::Defence(_) | Self::NoCover),
        }
    }

    /// The effect that our units get from it, if there is one.
    pub fn rule(&self, side: Side) -> Option<String> {
        match (self, side) {
            (&Self::By(stat, by), Side::Ours) => for_attacker(stat, by),
            (&Self::By(stat, by), Side::Theirs) => for_defender(stat, by),
            // No rule does this to every attack.
            (Self::To(Stat::Damage, value), Side::Theirs) if value == "0" => Some("negate one attack".into()),
            (Self::To(stat, value), _) => {
                let what = match (stat, side) {
                    (Stat::Attacks, Side::Ours) => "set attacks to",
                    (Stat::Strength, Side::Ours) => "set strength to",
                    (Stat::Ap, Side::Ours) => "set AP to",
                    (Stat::Damage, Side::Ours) => "set damage to",
                    (Stat::Bs | Stat::Ws, Side::Ours) => "set skill to",
                    (Stat::Damage, Side::Theirs) => "set enemy damage to",
                    (Stat::Toughness, Side::Theirs) => "set toughness to",
                    (Stat::Wounds, Side::Theirs) => "set wounds to",
                    (Stat::Save, Side::Theirs) => "Sv",
                    _ => return None,
                };
                let phase = match stat {
                    Stat::Bs => ": ranged",
                    Stat::Ws => ": melee",
                    _ => "",
                };
                Some(format!("{what} {value}{phase}"))
            }
            (Self::Attack(rule), Side::Ours) | (Self::Blunt(rule) | Self::Defence(rule), Side::Theirs) => {
                Some(rule.clone())
            }
            (Self::NoCover, Side::Ours) => Some("Ignores Cover".into()),
            _ => None,
        }
    }
}

fn for_attacker(stat: Stat, by: i64) -> Option<String> {
    Some(match stat {
        Stat::Hit => format!("{by:+} to hit"),
        Stat::Wound => format!("{by:+} to wound"),
        Stat::Bs => format!("{by:+} BS"),
        Stat::Ws => format!("{by:+} WS"),
        Stat::Toughness if by < 0 => format!("{by} toughness"),
        _ if by < 0 => return None,
        Stat::Attacks => format!("+{by} attacks"),
        Stat::Strength => format!("+{by} strength"),
        Stat::Ap => format!("improve AP by {by}"),
        Stat::Damage => format!("+{by} damage"),
        Stat::Range => format!("+{by}\" range"),
        _ => return None,
    })
}

fn for_defender(stat: Stat, by: i64) -> Option<String> {
    Some(match (stat, by > 0) {
        (Stat::Toughness, true) => format!("+{by} toughness"),
        (Stat::Wounds, true) => format!("+{by} wounds"),
        (Stat::Save, true) => format!("+{by} to save"),
        (Stat::Hit, false) => format!("{by} to be hit"),
        (Stat::Wound, false) => format!("{by} to be wounded"),
        (Stat::Attacks, false) => format!("{by} enemy attacks"),
        (Stat::Strength, false) => format!("{by} enemy strength"),
        (Stat::Ap, false) => format!("worsen enemy AP by {}", -by),
        (Stat::Damage, false) => format!("{by} damage"),
        (Stat::Bs, false) => format!("{by} enemy skill: ranged"),
        (Stat::Ws, false) => format!("{by} enemy skill: melee"),
        _ => return None,
    })
}
