//! An attack with critical hits: a d20 against armour, where a natural 20 doubles the damage dice.
//!
//!     cargo run --example critical_hits

use oddsmith::{Dist, DistOf};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Swing {
    Miss,
    Hit,
    Critical,
}

fn main() -> oddsmith::Result<()> {
    let (bonus, armour) = (5, 15);
    let swing = DistOf::from(Dist::die(20)).map(|&roll| match roll {
        20 => Swing::Critical,
        2.. if roll + bonus >= armour => Swing::Hit,
        _ => Swing::Miss,
    });
    let (hit, critical): (Dist, Dist) = ("d8+3".parse()?, "2d8+3".parse()?);
    let attack = swing.and_then(|swing| {
        let damage = match swing {
            Swing::Miss => Dist::constant(0),
            Swing::Hit => hit.clone(),
            Swing::Critical => critical.clone(),
        };
        DistOf::from(damage).map(|&damage| (swing.clone(), damage))
    });

    println!("Swing: {swing:?}");
    println!("Mean damage: {}", attack.marginal(|&(_, damage)| damage).mean());
    if let Some(heavy) = attack.given(|&(_, damage)| damage >= 10) {
        println!(
            "A blow of 10 or more was critical: {}",
            heavy.chance(|(swing, _)| *swing == Swing::Critical)
        );
    }
    Ok(())
}
