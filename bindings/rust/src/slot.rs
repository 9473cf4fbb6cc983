//! One value on its way to a task that waits for it.

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

/// Both sides have a clone. One fills it, and the other awaits it.
pub(crate) struct Slot<T>(Arc<Mutex<(Option<T>, Option<Waker>)>>);

impl<T> Slot<T> {
    pub(crate) fn pair() -> (Self, Self) {
        let shared = Arc::new(Mutex::new((None, None)));
        (Self(shared.clone()), Self(shared))
    }

    pub(crate) fn fill(self, value: T) {
        let (_, waker) = std::mem::replace(&mut *lock(&self.0), (Some(value), None));
        waker.into_iter().for_each(Waker::wake);
    }
}

impl<T> Future for Slot<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        let (value, waker) = &mut *lock(&self.0);
        *waker = Some(context.waker().clone());
        value.take().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Ignores poison, since a panic in a user's code leaves nothing half done under the crate's locks.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
