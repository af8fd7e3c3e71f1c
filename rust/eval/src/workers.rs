//! Spreading chunks of work over threads. They live for one call, because a standing pool would
//! hang in a forked child. The calling thread works too, and looks for Ctrl-C between chunks.

use crate::error::{Error, Kind, Result};
use crate::lanes::InstructionSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// About how many plain hands make a chunk of work.
const CHUNK_HANDS: usize = 1 << 16;
/// A thread takes about as long to start as a chunk takes, so it must have a few to do.
const CHUNKS_PER_THREAD: usize = 4;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How many rows of some cost, in plain hands, make a chunk: whole blocks of any kernel, and of
/// the planes if the rows are cheap enough for those.
pub fn chunk_rows(cost: usize) -> usize {
    let rows = (CHUNK_HANDS / cost.max(1)).max(1);
    rows.next_multiple_of(if rows > 512 { 512 } else { 64 })
}

/// How a long call is run.
pub struct Workers<'a> {
    pub instructions: InstructionSet,
    pub threads: usize,
    /// Asked now and then, on the calling thread, which alone can see Ctrl-C.
    pub is_interrupted: &'a mut dyn FnMut() -> bool,
}

struct Queue<Chunks> {
    chunks: std::iter::Enumerate<Chunks>,
    /// The failure of the earliest chunk. Chunks start in order, so no earlier one is left undone.
    failure: Option<(usize, Error)>,
}

impl<Chunks: Iterator> Queue<Chunks> {
    fn take(&mut self) -> Option<(usize, Chunks::Item)> {
        if self.failure.is_some() { None } else { self.chunks.next() }
    }

    fn fail(&mut self, index: usize, error: Error) {
        if self.failure.as_ref().is_none_or(|(earliest, _)| index <= *earliest) {
            self.failure = Some((index, error));
        }
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workers<'_> {
    /// Only the calling thread, with no look for Ctrl-C.
    pub fn on_this_thread(instructions: InstructionSet) -> Self {
        // A closure that captures nothing has no size, so nothing is leaked.
        Self { instructions, threads: 1, is_interrupted: Box::leak(Box::new(|| false)) }
    }

    /// Looks for Ctrl-C, unless it was `polled` a moment ago.
    pub fn poll(&mut self, polled: &mut Instant) -> Result<()> {
        if polled.elapsed() < POLL_INTERVAL {
            return Ok(());
        }
        let is_interrupted = (self.is_interrupted)();
        *polled = Instant::now();
        if is_interrupted { Err(Kind::Interrupted.error("interrupted")) } else { Ok(()) }
    }

    /// Does `work` on every chunk, and gives the error of the earliest that fails.
    pub fn run<Chunks: ExactSizeIterator + Send>(
        &mut self,
        mut chunks: Chunks,
        work: impl Fn(Chunks::Item) -> Result<()> + Sync,
    ) -> Result<()> {
        if chunks.len() <= 1 {
            // The queue and the clock would take longer than a few rows do.
            return chunks.next().map_or(Ok(()), work);
        }
        let threads = self.threads.min(chunks.len() / CHUNKS_PER_THREAD);
        let queue = Mutex::new(Queue { chunks: chunks.enumerate(), failure: None });
        let do_one = || {
            let Some((index, chunk)) = locked(&queue).take() else { return false };
            if let Err(error) = work(chunk) {
                locked(&queue).fail(index, error);
            }
            true
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to give, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || while do_one() {});
            }
            let mut polled = Instant::now();
            while do_one() {
                if let Err(interruption) = self.poll(&mut polled) {
                    locked(&queue).fail(0, interruption);
                }
            }
        });
        let failure = locked(&queue).failure.take();
        failure.map_or(Ok(()), |(_, error)| Err(error))
    }
}
