use crate::{Log, channel, drain};
use niso::{Dom, Status};

#[test]
fn dropping_the_dom_frees_a_handler_that_holds_its_own_port() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (port, _peer) = channel(&dom);
    let held = (port.clone(), log.clone());
    port.on_message(move |_| _ = &held).unwrap();
    assert_eq!(log.holders(), 1);
    drop(dom);
    assert_eq!(log.holders(), 0);
    assert_eq!(port.post_message(&1).unwrap_err().status(), Status::InvalidStateError);
}

#[test]
fn a_listening_port_lives_until_its_peer_closes() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (sender, receiver) = channel(&dom);
    receiver.on_message(log.strings()).unwrap();
    drop(receiver);
    sender.post_message("heard").unwrap();
    drop(sender);
    drain(&dom);
    assert_eq!(log.take(), ["heard"]);
    assert_eq!(log.holders(), 0);
}

#[test]
fn dropping_a_ticket_closes_its_port() {
    let dom = Dom::new().unwrap();
    let (kept, sent) = channel(&dom);
    drop(sent.export().unwrap());
    assert!(kept.messages().unwrap().blocking_recv().is_none());
}

#[test]
fn a_port_that_nobody_takes_from_its_message_closes() {
    let dom = Dom::new().unwrap();
    let ((sender, receiver), (kept, sent)) = (channel(&dom), channel(&dom));
    sender.post_message(&[sent]).unwrap();
    let error = receiver.try_recv().unwrap().unwrap().data::<serde_json::Value>().unwrap_err();
    assert_eq!(error.to_string(), "DataCloneError: value[0]: it is a port, which takes a niso::Value");
    assert!(kept.messages().unwrap().blocking_recv().is_none());
}

#[test]
fn a_kept_message_outlives_its_dom() {
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    sender.post_message("kept").unwrap();
    let event = receiver.messages().unwrap().blocking_recv().unwrap().unwrap();
    drop(dom);
    assert_eq!(event.bytes(), niso::to_bytes("kept").unwrap());
    assert_eq!(event.data::<String>().unwrap(), "kept");
}

#[test]
fn a_dom_dropped_in_its_own_handler_is_freed_after_the_run() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let ((sender, receiver), (idle, _peer)) = (channel(&dom), channel(&dom));
    let (mut owner, mut record) = (Some(dom), log.strings());
    let handler = move |event: &_| {
        drop(owner.take());
        record(event);
    };
    receiver.on_message(handler).unwrap();
    sender.post_message("last").unwrap();
    assert!(idle.messages().unwrap().blocking_recv().is_none());
    assert_eq!((log.take(), log.holders()), (vec!["last".into()], 0));
}

#[test]
fn a_port_that_has_had_a_stream_still_closes_when_dropped() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (kept, dropped) = channel(&dom);
    kept.on_close(log.note("close")).unwrap();
    kept.start().unwrap();
    drop(dropped.messages().unwrap());
    drop(dropped);
    drain(&dom);
    assert_eq!(log.take(), ["close"]);
}
