//! Handlers that yield to other fibers of their thread, and so end in any order.

use niso::{Dom, Event, EventInit, EventTarget};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::{mem, ptr};

use crate::{Log, channel};

type Work = Box<dyn FnOnce()>;

thread_local! {
    /// The contexts of the running fiber and of the scheduler.
    static CONTEXTS: Cell<(*mut libc::ucontext_t, *mut libc::ucontext_t)> = const { Cell::new((ptr::null_mut(), ptr::null_mut())) };
    static STARTING: Cell<Option<Work>> = const { Cell::new(None) };
    static FINISHED: Cell<bool> = const { Cell::new(false) };
}

fn yield_now() {
    let (fiber, home) = CONTEXTS.get();
    // SAFETY: `take_turns` keeps both contexts until the fiber has finished.
    unsafe { libc::swapcontext(fiber, home) };
}

extern "C" fn enter() {
    STARTING.take().unwrap()();
    FINISHED.set(true);
}

/// The fibers take turns, so their handlers end in the order in which they began, and not in the reverse.
fn take_turns(works: [Work; 2]) {
    let (mut works, mut stacks) = (works.map(Some), [vec![0u8; 1 << 20], vec![0u8; 1 << 20]]);
    // SAFETY: a context is plain data. The contexts and stacks stay in place until every fiber has finished.
    unsafe {
        let mut contexts: [libc::ucontext_t; 3] = mem::zeroed();
        let [first, second, home] = contexts.each_mut().map(ptr::from_mut);
        for (fiber, stack) in [first, second].into_iter().zip(&mut stacks) {
            libc::getcontext(fiber);
            (*fiber).uc_stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_size: stack.len(), ss_flags: 0 };
            (*fiber).uc_link = home;
            libc::makecontext(fiber, enter, 0);
        }
        let mut waiting = vec![(first, 0), (second, 1)];
        while !waiting.is_empty() {
            waiting.retain(|&(fiber, index)| {
                CONTEXTS.set((fiber, home));
                STARTING.set(works[index].take());
                libc::swapcontext(home, fiber);
                !FINISHED.take()
            });
        }
    }
}

fn panic_of<T>(call: impl FnOnce() -> T) -> &'static str {
    catch_unwind(AssertUnwindSafe(call)).err().map_or("no panic", |payload| *payload.downcast().unwrap())
}

#[test]
fn each_run_resumes_its_own_handler_s_panic() {
    let log = Log::default();
    take_turns(["a", "b"].map(|name| -> Work {
        let log = log.clone();
        Box::new(move || {
            let dom = Dom::new().unwrap();
            let (near, far) = channel(&dom);
            far.on_bytes(move |_| {
                yield_now();
                resume_unwind(Box::new(name));
            })
            .unwrap();
            near.send_bytes(b"").unwrap();
            log.push(format!("{name} got {}", panic_of(|| dom.run_ready())));
        })
    }));
    assert_eq!(log.take(), ["a got a", "b got b"]);
}

/// Each fiber's first listener panics, and its second yields while that panic waits.
#[test]
fn dispatches_in_one_dom_keep_their_panics_apart_and_outlast_its_drop() {
    let (log, dom) = (Log::default(), Rc::new(RefCell::new(Dom::new().ok())));
    take_turns(["a", "b"].map(|name| -> Work {
        let (log, dom, held) = (log.clone(), dom.clone(), log.clone());
        let target = EventTarget::new(dom.borrow().as_ref().unwrap()).unwrap();
        let event = Event::new(dom.borrow().as_ref().unwrap(), name, EventInit::default()).unwrap();
        target.add_event_listener(name, move |_| resume_unwind(Box::new(name))).unwrap();
        let yield_and_drop = move |event: &Event| {
            yield_now();
            drop(dom.take());
            held.push(event.is_trusted().map_or("freed", |_| "alive"));
        };
        target.add_event_listener(name, yield_and_drop).unwrap();
        Box::new(move || log.push(format!("{name} got {}", panic_of(|| target.dispatch_event(&event)))))
    }));
    assert_eq!(log.take(), ["alive", "a got a", "alive", "b got b"]);
    assert_eq!(log.holders(), 0);
}
