//! A Risk battle, fought to its end: up to three dice against up to two, and ties go to the defender.
//!
//!     cargo run --example risk

use oddsmith::{Dist, DistOf};

fn main() -> oddsmith::Result<()> {
    let mut wins = Vec::new();
    for (attacking, defending) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)] {
        wins.push(DistOf::from(format!("beats({attacking}d6, {defending}d6)").parse::<Dist>()?));
    }
    let battle = DistOf::constant((10, 10)).repeat(|&(attackers, defenders): &(i64, i64)| {
        let (attacking, defending) = (attackers.min(3), defenders.min(2));
        let pairs = attacking.min(defending);
        let wins = (pairs > 0).then(|| &wins[(2 * attacking + defending - 3) as usize])?;
        Some(wins.map(|won| (attackers - (pairs - won), defenders - won)))
    })?;

    println!(
        "Ten armies take a land that ten hold: {}",
        battle.state.chance(|&(_, defenders)| defenders == 0)
    );
    println!("Most often, {} attackers are left", battle.state.marginal(|&(attackers, _)| attackers).mode());
    println!("Mean throws: {}", battle.mean_steps);
    Ok(())
}
