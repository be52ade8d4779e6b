//! The sets in a poker hand, found by walking thirteen ranks and not 2,598,960 hands.
//!
//!     cargo run --example poker

use oddsmith::Pool;

fn main() -> oddsmith::Result<()> {
    let hand = Pool::hand(5, (2..=14).map(|rank| (rank, 4)))?;
    // The state is the sizes of the two largest sets so far.
    let sets =
        hand.read((0, 0), |&(first, second), _, count| (first.max(count), second.max(count.min(first))))?;
    let kinds = sets.map(|sets| match sets {
        (4, _) => "Four of a kind",
        (3, 2) => "Full house",
        (3, _) => "Three of a kind",
        (2, 2) => "Two pairs",
        (2, _) => "One pair",
        _ => "No pair",
    });
    for (kind, chance) in kinds.iter() {
        println!("{kind}: {chance}");
    }
    Ok(())
}
