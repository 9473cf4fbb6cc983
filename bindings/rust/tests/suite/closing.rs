//! Every wait for a message hears that none can come.

use crate::{Log, channel, drain};
use niso::{AsyncPort, Dom, DomOptions, MessagePort, Messages, Stream};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// Polls a few times, so that a stream which never ends fails its test instead of hanging it.
fn ends<S: Stream + Unpin>(stream: &mut S) -> bool {
    let mut context = Context::from_waker(Waker::noop());
    (0..100).any(|_| matches!(Pin::new(&mut *stream).poll_next(&mut context), Poll::Ready(None)))
}

/// A port that has fired `close`.
fn spent(dom: &Dom) -> MessagePort {
    let ((port, peer), log) = (channel(dom), Log::default());
    port.on_close(log.note("close")).unwrap();
    port.start().unwrap();
    drop(peer);
    drain(dom);
    assert_eq!(log.take(), ["close"]);
    port
}

fn moved(dom: &Dom, port: MessagePort) -> MessagePort {
    MessagePort::import(dom, port.export().unwrap()).unwrap()
}

/// Keeps the dom from ever being idle.
fn flood(dom: &Dom) {
    let (flooder, flooded) = channel(dom);
    flooder.send_bytes(&[]).unwrap();
    flooded.on_bytes(move |_| flooder.send_bytes(&[]).unwrap()).unwrap();
}

#[test]
fn every_way_of_waiting_ends_on_a_port_that_has_fired_close() {
    let dom = Dom::new().unwrap();
    for port in [spent(&dom), moved(&dom, spent(&dom))] {
        assert!(ends(&mut port.messages().unwrap()) && ends(&mut port.byte_messages().unwrap()));
        assert!(port.messages().unwrap().blocking_recv().is_none());
        assert!(port.try_recv_batch(9).unwrap().is_closed() && port.recv_batch(9, None).unwrap().is_closed());
        let mut port = AsyncPort::new(port.export().unwrap()).unwrap();
        assert!(port.try_recv_batch(9).unwrap().is_closed() && ends(&mut port));
        assert!(ends(&mut port.with_queue_limit(100).unwrap()));
    }
    assert_eq!(dom.report::<serde_json::Value>().unwrap()["ports"].as_array().unwrap().len(), 0);
}

#[test]
fn a_batch_is_closed_only_after_the_last_message() {
    let dom = Dom::new().unwrap();
    let ((sender, receiver), (_kept, sent)) = (channel(&dom), channel(&dom));
    let take = || receiver.try_recv_batch(9).map(|batch| (batch.len(), batch.is_closed())).unwrap();
    assert_eq!(take(), (0, false));
    sender.send_bytes(b"plain").unwrap();
    sender.send_bytes_with_transfer(b"with a port", &[&sent]).unwrap();
    drop(sender);
    assert_eq!([take(), take()], [(1, false), (0, false)]);
    receiver.try_recv().unwrap().unwrap();
    assert_eq!(take(), (0, true));
}

#[test]
fn a_flood_hides_no_end() {
    let dom = Dom::new().unwrap();
    let (spent, (closed, _peer)) = (spent(&dom), channel(&dom));
    let mut streams: [Messages; 2] = [&spent, &closed].map(|port| port.messages().unwrap());
    closed.close().unwrap();
    flood(&dom);
    assert!(streams.iter_mut().all(ends));
}

#[test]
fn the_end_of_a_stream_overtakes_no_earlier_task() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let ((port, peer), (sender, receiver)) = (channel(&dom), channel(&dom));
    receiver.on_message(log.strings()).unwrap();
    port.on_close(log.note("close")).unwrap();
    let mut messages = port.messages().unwrap();
    sender.post_batch(["earlier"; 200]).unwrap();
    drop(peer);
    assert!(ends(&mut messages));
    assert_eq!(log.take()[199..], ["earlier", "close"]);
}

#[test]
fn without_close_events_only_a_port_s_own_close_ends_its_stream() {
    let dom = Dom::with_options(&DomOptions { no_close_events: true, ..DomOptions::default() }).unwrap();
    let (port, peer) = channel(&dom);
    let mut messages = port.messages().unwrap();
    drop(peer);
    assert!(!ends(&mut messages));
    port.close().unwrap();
    assert!(ends(&mut messages));
}
