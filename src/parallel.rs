//! Work on every core, with the `threads` feature.

/// The result of `work` on each item, in order.
///
/// Each core takes the first item that is left. One item can be a hundred times the work of the next, and
/// shares that were fixed beforehand would leave it waiting behind others.
pub(crate) fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "threads")]
    if items.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let numbered = items.iter().enumerate().par_bridge();
        let mut done: Vec<_> = numbered.map(|(index, item)| (index, work(item))).collect();
        done.sort_by_key(|(index, _)| *index);
        return done.into_iter().map(|(_, result)| result).collect();
    }
    items.iter().map(work).collect()
}
