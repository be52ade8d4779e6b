//! Exact distributions, and the arithmetic under them. Nothing here knows about dice or games.

mod blend;
mod chain;
mod cost;
mod distribution;
mod fair;
mod fraction;
mod needs;
mod passage;
mod poly;
mod pool;
mod power;
mod product;
mod relay;
mod renewal;
mod serial;
mod small;
mod sum;
mod two_way;
mod weights;
mod words;

pub(crate) use blend::{blend, in_shares, total, total_by_key};
pub(crate) use chain::{Iterates, Step};
pub(crate) use cost::{cost_of_times, random_sum_within, times_within};
pub use distribution::Dist;
pub(crate) use fair::FairDice;
pub(crate) use fraction::{Denominator, difference, fraction, lcm, product, sum};
pub(crate) use passage::{cost_of_mean_draws, mean_draws_to_reach};
pub(crate) use poly::Poly;
pub(crate) use pool::{keep_highest, keep_ranks};
pub(crate) use power::{random_sum, thinned};
pub(crate) use product::UNCAPPED;
pub(crate) use relay::{Leg, Relay};
pub(crate) use renewal::fill_bins;
pub(crate) use serial::{Fractions, as_text};
pub(crate) use two_way::{Roll, TwoWay, TwoWayDie};
pub(crate) use words::to_big;
