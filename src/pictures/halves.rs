//! Shares work between two threads, where there are threads.

use std::panic::resume_unwind;
use std::thread;

/// The results keep their order.
pub fn filter_map<T: Sync, U: Send>(
    items: &[T],
    work: &(dyn Fn(&T) -> Option<U> + Sync),
) -> Vec<U> {
    let (first, second) = items.split_at(items.len() / 2);
    let run = |half: &[T]| half.iter().filter_map(work).collect::<Vec<U>>();
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || run(second));
        let mut results = run(first);
        results.extend(match other {
            Ok(other) => other.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => run(second),
        });
        results
    })
}
