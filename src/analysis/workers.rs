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
        let mut slots = Vec::with_capacity(items.len());
        for item in items {
            slots.push(Mutex::new(Slot { item: Some(item), result: None }));
        }
        self.each(slots.len(), &|index| {
            let mut slot = slots[index].lock().unwrap_or_else(PoisonError::into_inner);
            slot.result = slot.item.take().map(&work);
        })?;
        let mut results = Vec::with_capacity(slots.len());
        for slot in slots {
            results.extend(slot.into_inner().unwrap_or_else(PoisonError::into_inner).result);
        }
        Ok(results)
    }

    /// It is not generic, so that rayon's machinery is compiled once and not for each question.
    fn each(&self, total: usize, work: &(dyn Fn(usize) + Sync)) -> Result<()> {
        let next = AtomicUsize::new(0);
        let done = AtomicUsize::new(0);
        let take_items = || {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= total {
                    return;
                }
                work(index);
                if let Some(progress) = &self.progress {
                    progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
                }
            }
        };
        match self.threads {
            _ if total < 2 => take_items(),
            Some(1) => take_items(),
            // Inside the pool, an item's own parallel work keeps to its threads too.
            Some(threads) => {
                let pool = pool_of(threads)?;
                pool.scope(|scope| share(scope, pool.current_num_threads(), &take_items));
            }
            None => {
                let pool = usual_pool()?;
                pool.in_place_scope(|scope| share(scope, pool.current_num_threads(), &take_items));
            }
        }
        Ok(())
    }
}

/// The calling thread is one of those that work. It would be slow to wake if it slept meanwhile.
fn share<'a>(scope: &Scope<'a>, threads: usize, work: &'a (dyn Fn() + Sync)) {
    for _ in 1..threads {
        scope.spawn(move |_| work());
    }
    work();
}

/// An item until a thread takes it, and then its result.
struct Slot<T, R> {
    item: Option<T>,
    result: Option<R>,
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
