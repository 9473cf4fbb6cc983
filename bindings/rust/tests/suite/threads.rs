use niso::{Dom, MessagePort};
use std::cell::RefCell;
use std::thread;

use crate::channel;

/// Works hard in its destructor, by when Rust has begun to tear the thread down.
struct Farewell {
    port: MessagePort,
    dom: Dom,
}

impl Drop for Farewell {
    fn drop(&mut self) {
        let filler = "x".repeat(1 << 20);
        for _ in 0..100 {
            channel(&self.dom).0.post_message(&filler).unwrap();
        }
        self.port.post_message("farewell").unwrap();
    }
}

thread_local! {
    static FAREWELL: RefCell<Option<Farewell>> = const { RefCell::new(None) };
}

#[test]
fn thread_local_destructors_may_use_their_doms() {
    let dom = Dom::new().unwrap();
    let start = |_| {
        let (kept, sent) = channel(&dom);
        let ticket = sent.export().unwrap();
        let thread = thread::spawn(move || {
            let dom = Dom::new().unwrap();
            FAREWELL.set(Some(Farewell { port: MessagePort::import(&dom, ticket).unwrap(), dom }));
        });
        (kept, thread)
    };
    for (kept, thread) in [0, 1, 2].map(start) {
        thread.join().unwrap();
        let mut messages = kept.messages().unwrap();
        assert_eq!(messages.blocking_recv().unwrap().unwrap().data::<String>().unwrap(), "farewell");
        assert!(messages.blocking_recv().is_none());
    }
}
