use crate::{Log, channel, drain};
use niso::{Dom, Event, EventInit, EventTarget, ListenerOptions, Status};
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};
use std::rc::Rc;

fn panic_of<T>(action: impl FnOnce() -> T) -> u8 {
    *catch_unwind(AssertUnwindSafe(action)).err().expect("it did not panic").downcast().unwrap()
}

#[test]
fn listeners_run_in_order_until_removed() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let target = EventTarget::new(&dom).unwrap();
    let plain = target.add_event_listener("ping", log.note("plain")).unwrap();
    let first_and_once = ListenerOptions { capture: true, once: true, ..Default::default() };
    target.add_event_listener_with("ping", first_and_once, log.note("once")).unwrap();
    let ping = Event::new(&dom, "ping", EventInit::default()).unwrap();

    target.dispatch_event(&ping).unwrap();
    target.dispatch_event(&ping).unwrap();
    target.remove_event_listener(&plain).unwrap();
    target.dispatch_event(&ping).unwrap();
    assert_eq!(log.take(), ["once", "plain", "plain"]);
    assert_eq!(log.holders(), 0);
    assert_eq!(ping.target().unwrap(), Some(target));
    assert_eq!(ping.to_message().unwrap_err().status(), Status::TypeError);
}

#[test]
fn a_custom_event_carries_a_value_and_can_be_cancelled() {
    let dom = Dom::new().unwrap();
    let target = EventTarget::new(&dom).unwrap();
    let veto = |event: &Event| {
        assert_eq!((event.kind().unwrap().as_str(), event.detail()), ("ask", Ok([1, 2])));
        event.prevent_default().unwrap();
    };
    target.add_event_listener("ask", veto).unwrap();
    let ask = Event::custom(&dom, "ask", EventInit { cancelable: true }, &[1, 2]).unwrap();
    assert_eq!(target.dispatch_event(&ask), Ok(false));
}

#[test]
fn a_panic_comes_out_of_the_run_and_loses_no_message() {
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    receiver.on_message(|event| panic_any(event.data::<u8>().unwrap())).unwrap();
    sender.post_message(&1).unwrap();
    sender.post_message(&2).unwrap();
    assert_eq!([panic_of(|| dom.run_ready()), panic_of(|| dom.run_ready())], [1, 2]);
    assert_eq!(dom.run_ready(), Ok(0));
}

#[test]
fn a_panic_spares_the_next_listener() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let target = EventTarget::new(&dom).unwrap();
    let seen = log.clone();
    target.add_event_listener("ping", |_| panic_any(3u8)).unwrap();
    target.add_event_listener("ping", move |event| seen.push(event.kind().unwrap())).unwrap();
    let ping = Event::new(&dom, "ping", EventInit::default()).unwrap();
    assert_eq!(panic_of(|| target.dispatch_event(&ping)), 3);
    assert_eq!(log.take(), ["ping"]);
}

#[test]
fn a_panic_in_a_handlers_destructor_comes_out_of_the_call_that_dropped_it() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic_any(4u8);
        }
    }
    let dom = Dom::new().unwrap();
    let (port, _peer) = channel(&dom);
    let arm = |bomb: Bomb| port.on_close(move |_| _ = &bomb).unwrap();
    arm(Bomb);
    assert_eq!(panic_of(|| port.clear_handler("close")), 4);
    arm(Bomb);
    assert_eq!(panic_of(|| drop(dom)), 4);
}

#[test]
fn a_handler_cannot_run_its_dom() {
    let (dom, log) = (Rc::new(Dom::new().unwrap()), Log::default());
    let (sender, receiver) = channel(&dom);
    let (inner, seen) = (Rc::downgrade(&dom), log.clone());
    let reenter = move || inner.upgrade().unwrap().run_ready().unwrap_err().status();
    receiver.on_bytes(move |_| seen.push(format!("{:?}", reenter()))).unwrap();
    sender.send_bytes(&[]).unwrap();
    drain(&dom);
    assert_eq!(log.take(), ["InvalidStateError"]);
}
