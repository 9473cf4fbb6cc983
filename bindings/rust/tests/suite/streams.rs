use crate::channel;
use niso::{AsyncPort, Dom, MessagePort, Status, Stream, Ticket};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;
use tokio::runtime::{Builder, Runtime};

fn tokio() -> Runtime {
    Builder::new_multi_thread().worker_threads(2).build().unwrap()
}

#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, SeqCst);
    }
}

#[test]
fn a_stream_hears_another_thread_under_tokio() {
    let dom = Dom::new().unwrap();
    let (receiver, sender) = channel(&dom);
    let ticket = sender.export().unwrap();
    let sending = thread::spawn(move || {
        let dom = Dom::new()?;
        let sender = MessagePort::import(&dom, ticket)?;
        (0..2000).try_for_each(|n| sender.post_message(&n))
    });
    let mut received = Vec::<i32>::new();
    tokio().block_on(async {
        let mut messages = receiver.messages().unwrap();
        while let Some(event) = messages.recv().await {
            received.push(event.unwrap().data().unwrap());
        }
    });
    sending.join().unwrap().unwrap();
    assert_eq!(received, Vec::from_iter(0..2000));
}

#[test]
fn spawned_tasks_play_ping_pong_on_a_port_that_was_sent() {
    let (client, mut server) = AsyncPort::pair().unwrap();
    let (mut near, far) = AsyncPort::pair().unwrap();
    client.post_message(&("serve", far.export().unwrap())).unwrap();
    let runtime = tokio();
    let serving = runtime.spawn(async move {
        let (_, ticket): (String, Ticket) = server.recv().await.unwrap()?.data()?;
        let mut far = AsyncPort::new(ticket)?;
        while let Some(message) = far.recv().await {
            far.post_message(&(message?.data::<u32>()? + 1))?;
        }
        niso::Result::Ok(())
    });
    let asking = runtime.spawn(async move {
        let mut count = 0;
        for _ in 0..500 {
            near.post_message(&count)?;
            count = near.recv().await.unwrap()?.data()?;
        }
        niso::Result::Ok(count)
    });
    assert_eq!(runtime.block_on(asking).unwrap(), Ok(500));
    assert_eq!(runtime.block_on(serving).unwrap(), Ok(()));
}

#[test]
fn a_waiting_stream_is_woken_by_whatever_ends_it() {
    type Ending = fn(&mut Option<Dom>, &MessagePort, &MessagePort);
    let endings: [Ending; 6] = [
        |_, _, peer| peer.close().unwrap(),
        |_, port, _| port.close().unwrap(),
        |_, port, _| drop(port.export().unwrap()),
        |dom, port, _| channel(dom.as_ref().unwrap()).0.post_message(port).unwrap(),
        |dom, _, _| dom.as_ref().unwrap().close().unwrap(),
        |dom, _, _| *dom = None,
    ];
    for (n, end) in endings.into_iter().enumerate() {
        let dom = Dom::new().unwrap();
        let ((port, peer), wakes) = (channel(&dom), Arc::new(Wakes::default()));
        let (mut messages, waker, mut dom) = (port.messages().unwrap(), Waker::from(wakes.clone()), Some(dom));
        let mut poll = || Pin::new(&mut messages).poll_next(&mut Context::from_waker(&waker));
        assert!(poll().is_pending());
        assert_eq!(wakes.0.load(SeqCst), 0);
        end(&mut dom, &port, &peer);
        assert_eq!(wakes.0.load(SeqCst), 1, "ending {n}");
        assert!(matches!(poll(), Poll::Ready(None)), "ending {n}");
    }
}

#[test]
fn a_dropped_stream_leaves_the_rest_queued() {
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    (1..=3).try_for_each(|n| sender.post_message(&n)).unwrap();
    drop(sender);
    for n in 1..=3 {
        assert_eq!(receiver.messages().unwrap().blocking_recv().unwrap().unwrap().data(), Ok(n));
        crate::drain(&dom);
    }
    assert!(receiver.messages().unwrap().blocking_recv().is_none());
}

#[test]
fn junk_is_an_error_item_unless_bytes_are_wanted() {
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    sender.send_bytes(b"one").unwrap();
    sender.send_bytes(b"two").unwrap();
    assert_eq!(receiver.messages().unwrap().blocking_recv().unwrap().unwrap_err().status(), Status::DataCloneError);
    assert_eq!(receiver.byte_messages().unwrap().blocking_recv().unwrap().unwrap().bytes(), b"two");
}

#[test]
fn a_flood_on_another_port_neither_holds_the_executor_nor_hides_the_end() {
    let dom = Dom::new().unwrap();
    let ((port, peer), (flooder, flooded)) = (channel(&dom), channel(&dom));
    flooder.send_bytes(&[]).unwrap();
    flooded.on_bytes(move |_| flooder.send_bytes(&[]).unwrap()).unwrap();
    let mut messages = port.messages().unwrap();
    let mut poll = || Pin::new(&mut messages).poll_next(&mut Context::from_waker(Waker::noop()));
    assert!(poll().is_pending());
    drop(peer);
    assert!(matches!(poll(), Poll::Ready(None)));
}
