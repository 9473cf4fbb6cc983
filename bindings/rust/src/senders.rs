//! The order of the sends that wait for room.

use crate::object::Object;
use crate::scope::Scope;
use crate::sys;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Waker;

/// A port, and a number that is higher for a later send.
type Key = (sys::niso_handle, u64);

/// The sends that wait on a dom's ports. Only the oldest of each port tries to send.
#[derive(Default)]
pub(crate) struct Senders {
    wakers: RefCell<BTreeMap<Key, Waker>>,
    last_number: Cell<u64>,
}

impl Senders {
    fn oldest(&self, port: sys::niso_handle) -> Option<Key> {
        self.wakers.borrow().range((port, 0)..=(port, u64::MAX)).next().map(|(key, _)| *key)
    }
}

/// One send's place among a port's [`Senders`], which passes to the next when this is dropped.
pub(crate) struct Place(Rc<Scope>, Key);

impl Place {
    /// Whether no other send is ahead of one that has this place, or has none yet.
    pub(crate) fn is_next(place: Option<&Self>, port: &Object) -> bool {
        port.scope.senders.oldest(port.handle) == place.map(|Self(_, key)| *key)
    }

    /// Takes the last place unless it has one, and says which task to wake when its turn comes.
    pub(crate) fn hold(place: &mut Option<Self>, port: &Object, waker: &Waker) {
        let senders = &port.scope.senders;
        let Self(_, key) = place.get_or_insert_with(|| {
            senders.last_number.set(senders.last_number.get() + 1);
            Self(port.scope.clone(), (port.handle, senders.last_number.get()))
        });
        // Dropping a waker can run any code, so that waits until the borrow has ended.
        let _replaced = senders.wakers.borrow_mut().insert(*key, waker.clone());
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (senders, key) = (&self.0.senders, self.1);
        let _removed = senders.wakers.borrow_mut().remove(&key);
        if let Some(next) = senders.oldest(key.0).filter(|next| *next > key) {
            let waker = senders.wakers.borrow()[&next].clone();
            waker.wake();
        }
    }
}
