//! Stable sorts that share one copy of the sorting code.
//!
//! The standard ones are compiled anew at each place that calls them, which came to a tenth of the program. These
//! sort places in the list, and then move its items.

use std::cmp::Ordering;

pub(crate) trait Sorting<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys = Vec::from_iter(self.iter().map(key));
            let swaps = swaps(self.len(), &|a, b| keys[a].cmp(&keys[b]));
            swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
        }
    }
}

/// For each place in turn, the one to swap it with. There are none if it is in order already.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut places = Vec::from_iter(0..length);
    places.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        // An item that was at an earlier place has been swapped away from there.
        while places[place] < place {
            places[place] = places[places[place]];
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_sort_does_it() {
        for digits in 0..4_usize.pow(6) {
            let items = Vec::from_iter((0..6).map(|place| (digits >> (2 * place) & 3, place)));
            let [mut plain, mut by_key, mut compared] = [(); 3].map(|()| items.clone());
            plain.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &compared], [&plain; 2]);
        }
    }
}
