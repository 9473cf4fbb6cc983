//! Ports on their way between doms.

use crate::object::Object;
use crate::scope::Scope;
use crate::{Dom, Error, MessagePort, Result, Status, sys};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// A port that belongs to no dom, and so can cross threads. It is good once; a clone is the same ticket.
///
/// Dropping an unused ticket closes its port. Inside a message, a ticket is a port like any other.
#[derive(Clone, Debug)]
pub struct Ticket(Arc<Number>);

/// Is 0 once the ticket is used or given away.
#[derive(Debug)]
struct Number(AtomicU64);

impl Ticket {
    /// Takes over a number from `into_raw`, JS's `exportPort` or C's `niso_message_port_export`.
    pub fn from_raw(number: u64) -> Self {
        Self(Arc::new(Number(number.into())))
    }

    /// Gives the ticket away as a number below 2^53. The channel stays open until that is imported.
    pub fn into_raw(self) -> u64 {
        self.0.0.swap(0, SeqCst)
    }

    pub(crate) fn redeem(&self, scope: &Rc<Scope>) -> Result<MessagePort> {
        let number = self.0.0.load(SeqCst);
        if number == 0 {
            return Err(Error::new(Status::InvalidStateError, "the ticket has been used already"));
        }
        // SAFETY: `out` is writable.
        let port = Object::make(scope, |dom, out| unsafe { sys::niso_message_port_import(dom, number, out) })?;
        self.0.0.store(0, SeqCst);
        Ok(MessagePort::new(port))
    }

    /// Makes a used ticket stand for another.
    pub(crate) fn restore(&self, fresh: Self) {
        self.0.0.store(fresh.into_raw(), SeqCst);
    }
}

impl PartialEq for Ticket {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Ticket {}

impl Drop for Number {
    fn drop(&mut self) {
        let number = *self.0.get_mut();
        // Discarding takes a dom, and this thread may have none.
        if number != 0
            && let Ok(dom) = Dom::without_flush_on_drop()
        {
            // SAFETY: it takes no pointer but the dom's. A number that is no ticket is only refused.
            unsafe { sys::niso_message_port_discard_ticket(dom.as_raw(), number) };
        }
    }
}
