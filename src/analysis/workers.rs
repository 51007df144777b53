//! Work on many fighters, spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use crate::base::diagnostic::{Error, ErrorKind, Note, Notes, Result, say};

/// Told how many items are done, and of how many.
pub type Progress = Arc<dyn Fn(usize, usize) + Send + Sync>;

/// How a question about many fighters is shared out. The answer is the same however that is.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Workers {
    /// `None` is one for each core.
    pub threads: Option<usize>,
    /// Called from any thread after each item.
    pub progress: Option<Progress>,
}

impl Workers {
    /// The results come in the order of the items. Each item is dropped when its work is done.
    pub(crate) fn map<T: Send, R: Send>(&self, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Result<Vec<R>> {
        let items: Vec<_> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
        let work_on = |index: usize| items[index].lock().unwrap_or_else(PoisonError::into_inner).take().map(&work);
        let mut results = Vec::with_capacity(items.len());
        self.stream(items.len(), work_on, |result| {
            results.extend(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Hands each item's result to `take`, in order, on the calling thread. Most are taken while the rest are being
    /// made, so they need not all be held. With a given count of several threads, all are made first.
    pub(crate) fn stream<R: Send>(
        &self,
        total: usize,
        work: impl Fn(usize) -> R + Sync,
        mut take: impl FnMut(R) -> Result<()>,
    ) -> Result<()> {
        let results: Vec<_> = (0..total).map(|_| Mutex::new(None)).collect();
        let slot = |index: usize| results[index].lock().unwrap_or_else(PoisonError::into_inner);
        let mut next = 0;
        let mut outcome = Ok(());
        let mut take_ready = || {
            while next < total && outcome.is_ok() {
                let Some(result) = slot(next).take() else { break };
                outcome = take(result);
                next += 1;
            }
        };
        let make = |index: usize| {
            let result = work(index);
            *slot(index) = Some(result);
        };
        self.each(total, &make, &mut take_ready)?;
        take_ready();
        outcome
    }

    /// The calling thread runs `between` after each item that it does itself. It is not generic, so that rayon's
    /// machinery is compiled once and not for each question.
    fn each(&self, total: usize, work: &(dyn Fn(usize) + Sync), between: &mut dyn FnMut()) -> Result<()> {
        let next = AtomicUsize::new(0);
        let done = AtomicUsize::new(0);
        let take_items = |between: &mut dyn FnMut()| {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= total {
                    return;
                }
                work(index);
                if let Some(progress) = &self.progress {
                    progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
                }
                between();
            }
        };
        let help = || take_items(&mut || {});
        match self.threads {
            _ if total < 2 => take_items(between),
            Some(1) => take_items(between),
            // Inside the pool, an item's own parallel work keeps to its threads too.
            Some(threads) => {
                let pool = pool_of(threads)?;
                pool.scope(|scope| {
                    start_others(scope, &pool, &help);
                    help();
                });
            }
            None => {
                let pool = usual_pool()?;
                pool.in_place_scope(|scope| {
                    start_others(scope, pool, &help);
                    take_items(between);
                });
            }
        }
        Ok(())
    }
}

/// The calling thread is one of those that work. It would be slow to wake if it slept meanwhile.
fn start_others<'a>(scope: &Scope<'a>, pool: &ThreadPool, work: &'a (dyn Fn() + Sync)) {
    for _ in 1..pool.current_num_threads() {
        scope.spawn(move |_| work());
    }
}

/// With 0, a thread for each core.
fn pool_of(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::new(ErrorKind::Io, error.to_string()).hint("use --threads 1"))
}

/// It is kept, since starting threads takes as long as some whole jobs.
fn usual_pool() -> Result<&'static ThreadPool> {
    static POOL: OnceLock<Result<ThreadPool>> = OnceLock::new();
    POOL.get_or_init(|| pool_of(0)).as_ref().map_err(Clone::clone)
}

/// For fighters that gave no answer: one note for all that lack files, and one for each that has a fault.
pub(crate) fn losses(errors: &[Error]) -> Notes {
    let (lacking, faulty): (Vec<_>, Vec<_>) = errors.iter().partition(|error| error.is_missing());
    let mut notes: Notes = faulty.into_iter().map(Note::skipped).collect();
    if let Some(first) = lacking.first() {
        let text = say!(
            "{} fighters are left out for want of files. For one, {}.",
            "ファイルが足りないため {} 体を省きました。例: {}",
            lacking.len(),
            first.summary()
        );
        notes.add(Note::missing("fighters-left-out", text));
    }
    notes
}

/// Why no fighter gave an answer. A fault says more than a missing file.
pub(crate) fn most_telling(errors: impl IntoIterator<Item = Error>) -> Error {
    errors.into_iter().min_by_key(Error::is_missing).unwrap_or_else(|| Error::missing("the dump has no fighter"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_taken_in_order_until_one_is_refused() {
        for threads in [None, Some(1), Some(3)] {
            let mut taken = Vec::new();
            let take = |square: usize| {
                taken.push(square);
                if square == 90_000 { Err(Error::invalid("enough")) } else { Ok(()) }
            };
            let outcome = Workers { threads, progress: None }.stream(500, |index| index * index, take);
            assert_eq!(outcome.unwrap_err().summary(), "enough");
            assert!(taken.into_iter().eq((0..=300).map(|index| index * index)));
        }
    }
}
