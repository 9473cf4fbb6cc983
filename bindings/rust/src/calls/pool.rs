//! The tasks of a caller: reading replies, and answering for what it has sent. Whoever waits for a reply runs them all.

use super::Task;
use crate::slot::lock;
use futures_util::future::{FutureExt, Shared};
use futures_util::stream::{FuturesUnordered, StreamExt};
use futures_util::task::AtomicWaker;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

/// Its tasks are dropped with its last clone.
#[derive(Clone)]
pub(super) struct Pool {
    arrivals: Arc<(Mutex<Vec<Task>>, AtomicWaker)>,
    /// It is never ready.
    driver: Shared<Task>,
}

impl Pool {
    pub(super) fn new() -> Self {
        let arrivals = Arc::new((Mutex::new(Vec::new()), AtomicWaker::new()));
        let (mut running, queue) = (FuturesUnordered::<Task>::new(), arrivals.clone());
        let drive = move |context: &mut Context| {
            queue.1.register(context.waker());
            running.extend(lock(&queue.0).drain(..));
            while let Poll::Ready(Some(())) = running.poll_next_unpin(context) {}
            Poll::Pending
        };
        Self { arrivals, driver: poll_fn(drive).boxed().shared() }
    }

    pub(super) fn add(&self, tasks: impl IntoIterator<Item = Task>) {
        lock(&self.arrivals.0).extend(tasks);
        self.arrivals.1.wake();
    }

    pub(super) fn run(&mut self, context: &mut Context) {
        let _never_ready = self.driver.poll_unpin(context);
    }

    pub(super) async fn run_until<T>(mut self, future: impl Future<Output = T>) -> T {
        let mut future = pin!(future);
        poll_fn(|context| {
            self.run(context);
            future.as_mut().poll(context)
        })
        .await
    }
}
