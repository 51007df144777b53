//! Stable sorts that share one copy of the standard library's.
//!
//! The compiler makes a whole sort anew for each closure that is given to `sort_by`, and our eighty took a fourteenth
//! of a build. These are a little slower, so a sort in an inner loop stays with the standard library.

use std::cmp::Ordering;

pub trait Order<T> {
    /// Items that compare equal keep their order.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// The same, by a key that is made once for each item.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        apply(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        apply(self, &swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

fn apply<T>(items: &mut [T], swaps: &[usize]) {
    for (place, other) in swaps.iter().enumerate() {
        items.swap(place, *other);
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An item that stood before this place has been swapped away by now.
        let mut source = sources[place];
        while source < place {
            source = sources[source];
        }
        sources[place] = source;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn every_list_of_six_is_ordered_as_the_standard_stable_sort_orders_it() {
        for code in 0..6usize.pow(6) {
            let list: Vec<_> = (0..6).map(|place| (code / 6usize.pow(place) % 6, place)).collect();
            let mut wanted = list.clone();
            wanted.sort_by_key(|(key, _)| *key);

            let mut by_key = list.clone();
            by_key.order_by_key(|(key, _)| *key);
            assert_eq!(by_key, wanted);
            let mut by_comparing = list;
            by_comparing.order_by(|(a, _), (b, _)| a.cmp(b));
            assert_eq!(by_comparing, wanted);
        }
    }
}
