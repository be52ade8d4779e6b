//! A distribution as data: its mean, and the chance of each outcome as a fraction in lowest terms.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Signed};
use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Dist, Poly, lcm};

/// A value that holds fractions, which are serialised as text in lowest terms.
pub(crate) trait Fractions {
    fn text(&self) -> impl Serialize;
}

/// For serde's `serialize_with`.
pub(crate) fn as_text<S: Serializer>(value: &impl Fractions, serializer: S) -> Result<S::Ok, S::Error> {
    value.text().serialize(serializer)
}

impl Fractions for BigRational {
    fn text(&self) -> impl Serialize {
        self.to_string()
    }
}

impl<T: Fractions> Fractions for Option<T> {
    fn text(&self) -> impl Serialize {
        self.as_ref().map(T::text)
    }
}

impl<T: Fractions> Fractions for Vec<T> {
    fn text(&self) -> impl Serialize {
        Vec::from_iter(self.iter().map(T::text))
    }
}

impl<T: Fractions> Fractions for [T; 2] {
    fn text(&self) -> impl Serialize {
        self.each_ref().map(T::text)
    }
}

struct Pmf<'a>(&'a Dist);

impl Serialize for Pmf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(outcome, chance)| (outcome, chance.to_string())))
    }
}

impl Serialize for Dist {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Dist", 2)?;
        fields.serialize_field("mean", &self.mean().to_string())?;
        fields.serialize_field("pmf", &Pmf(self))?;
        fields.end()
    }
}

#[derive(Deserialize)]
#[serde(rename = "Dist")]
struct Stored {
    #[serde(default, rename = "mean")]
    _mean: String,
    pmf: BTreeMap<i64, String>,
}

impl<'de> Deserialize<'de> for Dist {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut chances = Vec::new();
        for (outcome, text) in Stored::deserialize(deserializer)?.pmf {
            let chance = text.parse::<BigRational>().ok().filter(|chance| !chance.is_negative());
            chances.push((
                outcome,
                chance.ok_or_else(|| D::Error::custom(format!("`{text}` is not a probability")))?,
            ));
        }
        let common = chances
            .iter()
            .fold(BigUint::one(), |common, (_, chance)| lcm(&common, chance.denom().magnitude()));
        let weight = |chance: &BigRational| &common / chance.denom().magnitude() * chance.numer().magnitude();
        let terms: Vec<_> = chances.iter().map(|(outcome, chance)| (*outcome, weight(chance))).collect();
        if terms.iter().map(|term| &term.1).sum::<BigUint>() != common {
            return Err(D::Error::custom("the probabilities do not add up to 1"));
        }
        Ok(Self(Poly::from_terms(&terms, common)))
    }
}
