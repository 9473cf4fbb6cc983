//! The crate's tests, as one binary so that the library is linked once.

mod attachments;
mod backpressure;
mod batches;
mod broadcast;
mod calls;
mod closing;
mod events;
mod everyday;
mod fibers;
mod large;
mod lifetime;
mod mapping;
mod ports;
mod streams;
mod threads;
mod vectors;

use niso::{Dom, MessageChannel, MessagePort};
use std::cell::RefCell;
use std::rc::Rc;

fn channel(dom: &Dom) -> (MessagePort, MessagePort) {
    let MessageChannel { port1, port2 } = MessageChannel::new(dom).unwrap();
    (port1, port2)
}

fn drain(dom: &Dom) {
    while dom.run_ready().unwrap() > 0 {}
}

/// What handlers have seen, in order.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }

    fn note(&self, entry: &'static str) -> impl FnMut(&niso::Event) + 'static {
        let log = self.clone();
        move |_| log.push(entry)
    }

    fn strings(&self) -> impl FnMut(&niso::MessageEvent) + 'static {
        let log = self.clone();
        move |event| log.push(event.data::<String>().unwrap())
    }

    /// How many closures still hold the log.
    fn holders(&self) -> usize {
        Rc::strong_count(&self.0) - 1
    }
}
