use crate::{Log, channel, drain};
use niso::{AsyncPort, Dom, MessagePort, Status, Value};
use std::sync::Arc;
use std::thread;

#[test]
fn a_batch_keeps_its_order_and_stops_at_the_limit_and_at_ports() {
    let dom = Dom::new().unwrap();
    let ((sender, receiver), (_kept, sent)) = (channel(&dom), channel(&dom));
    let take = |limit| receiver.try_recv_batch(limit).unwrap();
    sender.send_bytes_batch(&["one", "", "three"]).unwrap();
    sender.send_bytes_with_transfer(b"port", &[&sent]).unwrap();
    sender.send_bytes(b"last").unwrap();
    let (first, second) = (take(2), take(usize::MAX));
    assert!(take(9).is_empty());
    assert_eq!(receiver.try_recv().unwrap().unwrap().ports().unwrap().len(), 1);
    let last = take(9);
    drop(dom);
    assert!(first.bytes().eq([&b"one"[..], b""]));
    assert!(second.bytes().chain(last.bytes()).eq([&b"three"[..], b"last"]));
}

#[test]
fn a_bad_value_sends_nothing_and_a_bad_message_costs_only_itself() {
    let dom = Dom::new().unwrap();
    let ((sender, receiver), (_kept, port)) = (channel(&dom), channel(&dom));
    assert_eq!(sender.post_batch([Value::Null, Value::Port(port)]).unwrap_err().status(), Status::DataCloneError);
    sender.post_batch(1..3).unwrap();
    sender.send_bytes(b"junk").unwrap();
    sender.post_message(&3).unwrap();
    let values: Vec<_> = receiver.try_recv_batch(9).unwrap().values::<u8>().map(Result::ok).collect();
    assert_eq!(values, [Some(1), Some(2), None, Some(3)]);
}

#[test]
fn a_started_port_waits_for_a_batch() {
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    let ticket = sender.export().unwrap();
    receiver.start().unwrap();
    let sending = thread::spawn(|| MessagePort::import(&Dom::new()?, ticket)?.post_batch(["a", "b"]));
    assert_eq!(receiver.recv_batch(9, None).unwrap().len(), 2);
    sending.join().unwrap().unwrap();
}

#[test]
fn an_owned_buffer_arrives_uncopied_and_is_dropped() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (sender, receiver) = channel(&dom);
    let (buffer, seen) = (Arc::<[u8]>::from(vec![7; 1 << 16]), log.clone());
    receiver.on_bytes(move |event| seen.push(format!("{:p}", event.bytes().as_ptr()))).unwrap();
    sender.send_owned(buffer.clone()).unwrap();
    assert_eq!(Arc::strong_count(&buffer), 2);
    drain(&dom);
    assert_eq!(log.take(), [format!("{:p}", buffer.as_ptr())]);
    assert_eq!(Arc::strong_count(&buffer), 1);

    drop(dom);
    assert!(sender.send_owned(buffer.clone()).is_err());
    assert_eq!(Arc::strong_count(&buffer), 1);
}

#[test]
fn an_async_port_mixes_batches_with_its_stream() {
    let (near, mut far) = AsyncPort::pair().unwrap();
    near.post_batch(1..=3).unwrap();
    near.send_owned(niso::to_bytes(&4).unwrap()).unwrap();
    near.send_bytes_batch(&[niso::to_bytes(&5).unwrap()]).unwrap();
    drop(near);
    let mut numbers = Vec::<u8>::new();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        while let Some(message) = far.recv().await {
            numbers.push(message.unwrap().data().unwrap());
            numbers.extend(far.try_recv_batch(9).unwrap().values::<u8>().map(Result::unwrap));
        }
    });
    assert_eq!(numbers, [1, 2, 3, 4, 5]);
}
