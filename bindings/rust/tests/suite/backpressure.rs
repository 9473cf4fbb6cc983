use crate::{Log, channel, drain};
use niso::{AsyncPort, Dom, DomOptions, MessagePort, Status};
use serde_json::{Value as Json, json};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;

/// Counts as 100 bytes.
const MESSAGE: [u8; 92] = [0; 92];

fn limited() -> Dom {
    Dom::with_options(&DomOptions { queue_limit: Some(300), ..DomOptions::default() }).unwrap()
}

fn full_channel(dom: &Dom) -> (MessagePort, MessagePort) {
    let (sender, receiver) = channel(dom);
    sender.send_bytes_batch(&[MESSAGE; 3]).unwrap();
    (sender, receiver)
}

fn take(port: &MessagePort) -> Option<Vec<u8>> {
    port.try_recv().unwrap().map(|event| event.bytes().to_vec())
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

/// A future that is polled only when it has been woken, so that a lost wake shows.
struct Task<'f>(Pin<Box<dyn Future<Output = niso::Result<()>> + 'f>>, Arc<Woken>);

impl<'f> Task<'f> {
    fn waiting(future: impl Future<Output = niso::Result<()>> + 'f) -> Self {
        let mut task = Self(Box::pin(future), Arc::new(Woken(true.into())));
        assert!(!task.finishes());
        task
    }

    fn finishes(&mut self) -> bool {
        let waker = Waker::from(self.1.clone());
        while self.1.0.swap(false, SeqCst) {
            if let Poll::Ready(outcome) = self.0.as_mut().poll(&mut Context::from_waker(&waker)) {
                outcome.unwrap();
                return true;
            }
        }
        false
    }
}

#[test]
fn a_full_queue_is_recognised_and_detaches_nothing() {
    let dom = limited();
    let ((sender, _receiver), (kept, offered)) = (full_channel(&dom), channel(&dom));
    assert_eq!(sender.buffered_amount(), Ok(300));
    let error = sender.post_message(&offered).unwrap_err();
    assert_eq!((error.status(), error.is_queue_full()), (Status::QuotaExceededError, true));
    let ticket = offered.export().unwrap();
    assert!(sender.post_message(&ticket).unwrap_err().is_queue_full());
    MessagePort::import(&dom, ticket).unwrap().send_bytes(b"alive").unwrap();
    assert_eq!(take(&kept).unwrap(), b"alive");
    assert!(!kept.post_message(&kept).unwrap_err().is_queue_full());
}

#[test]
fn waiting_sends_keep_their_order_and_a_dropped_one_sends_nothing() {
    let dom = limited();
    let (sender, receiver) = full_channel(&dom);
    let dropped = Task::waiting(sender.send_bytes_async(&[1; 92]));
    let mut large = Task::waiting(sender.send_bytes_async(&[2; 192]));
    take(&receiver);
    let mut small = Task::waiting(sender.send_bytes_async(&[3]));
    drop(dropped);
    assert!(!large.finishes() && !small.finishes());
    take(&receiver);
    assert!(large.finishes() && !small.finishes());
    take(&receiver);
    assert!(small.finishes());
    assert_eq!([take(&receiver), take(&receiver), take(&receiver)], [Some(vec![2; 192]), Some(vec![3]), None]);
}

#[test]
fn any_close_ends_the_waiting_sends() {
    for closed in ["peer", "port", "dom"] {
        let dom = limited();
        let (sender, receiver) = full_channel(&dom);
        let mut tasks = [&1, &2].map(|number| Task::waiting(sender.post_message_async(number)));
        match closed {
            "peer" => receiver.close().unwrap(),
            "port" => sender.close().unwrap(),
            _ => dom.close().unwrap(),
        }
        assert!(tasks.iter_mut().all(Task::finishes), "{closed}");
    }
}

#[test]
fn waits_and_a_callback_each_have_their_own_mark() {
    let (dom, log) = (limited(), Log::default());
    let ((sender, receiver), noted) = (full_channel(&dom), log.clone());
    let mut high = Task::waiting(sender.drained(200));
    sender.on_drain(100, move || noted.push("drain")).unwrap();
    let mut low = Task::waiting(sender.drained(0));
    take(&receiver);
    assert!(!low.finishes() && high.finishes() && log.take().is_empty());
    drop(high);
    take(&receiver);
    assert!(!low.finishes());
    assert_eq!((log.take(), log.holders()), (vec!["drain".into()], 0));
    take(&receiver);
    assert!(low.finishes());
}

#[test]
fn one_more_wait_touches_no_other() {
    let dom = limited();
    let (sender, receiver) = full_channel(&dom);
    let drains = (0..10_000).map(|_| Task::waiting(sender.drained(0)));
    let mut others: Vec<_> = drains.chain((0..10_000).map(|_| Task::waiting(sender.send_bytes_async(&[])))).collect();
    drop(Task::waiting(sender.drained(100)));
    drop(Task::waiting(sender.send_bytes_async(&[])));
    assert!(!others.iter().any(|Task(_, woken)| woken.0.load(SeqCst)));
    assert_eq!(dom.run_ready(), Ok(0));
    drop(receiver);
    assert!(others.iter_mut().all(Task::finishes));
}

#[test]
fn a_task_that_polls_again_leaves_no_second_waker() {
    let dom = limited();
    let (sender, _receiver) = full_channel(&dom);
    for mut task in [(); 3].map(|()| Task::waiting(sender.drained(0))) {
        task.1.0.store(true, SeqCst);
        assert!(!task.finishes());
        assert_eq!(Arc::strong_count(&task.1), 2);
    }
}

#[test]
fn a_wait_goes_on_if_more_is_sent_before_it_is_polled() {
    let dom = limited();
    let (sender, receiver) = full_channel(&dom);
    let mut wait = Task::waiting(sender.drained(200));
    take(&receiver);
    drain(&dom);
    sender.send_bytes(&MESSAGE).unwrap();
    assert!(!wait.finishes());
    take(&receiver);
    assert!(wait.finishes());
}

#[test]
fn a_callback_keeps_its_port_and_a_dropped_wait_does_not() {
    let (dom, log) = (limited(), Log::default());
    let ((sender, receiver), noted) = (full_channel(&dom), log.clone());
    sender.on_drain(200, move || noted.push("drain")).unwrap();
    drop(sender);
    take(&receiver);
    drain(&dom);
    assert_eq!(log.take(), ["drain"]);

    let (sender, _receiver) = full_channel(&dom);
    drop(Task::waiting(sender.drained(0)));
    drop(sender);
    drain(&dom);
    assert_eq!(dom.report::<Json>().unwrap()["ports"].as_array().unwrap().len(), 2);
}

#[test]
fn a_blocking_wait_hears_another_thread() {
    let dom = limited();
    let (sender, receiver) = full_channel(&dom);
    let mut receiver = AsyncPort::for_bytes(receiver.export().unwrap()).unwrap();
    let taking = thread::spawn(move || (receiver.try_recv_batch(3).unwrap().len(), receiver));
    sender.blocking_drained(0).unwrap();
    assert_eq!((sender.buffered_amount(), taking.join().unwrap().0), (Ok(0), 3));
}

#[test]
fn an_async_port_leaves_its_own_messages_queued_while_it_waits() {
    let (near, far) = AsyncPort::pair().unwrap();
    let mut near = near.with_queue_limit(100).unwrap();
    near.send_bytes(&MESSAGE).unwrap();
    far.post_message("early").unwrap();
    drop(Task::waiting(near.post_message_async(&1)));
    assert_eq!(near.report::<Json>().unwrap()["ports"][0]["queued"], 1);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    assert_eq!(runtime.block_on(near.recv()).unwrap().unwrap().data(), Ok("early".to_string()));
}

#[test]
fn spawned_tasks_stream_through_a_small_queue() {
    let (near, mut far) = AsyncPort::pair().unwrap();
    let (mut near, runtime) = (near.with_queue_limit(64).unwrap(), tokio::runtime::Runtime::new().unwrap());
    runtime.spawn(async move {
        for number in 0..5000 {
            near.post_message_async(&number).await.unwrap();
        }
    });
    for number in 0..5000 {
        assert_eq!(runtime.block_on(far.recv()).unwrap().unwrap().data(), Ok(number));
    }
}

#[test]
fn a_forgotten_listening_pair_is_freed_after_its_last_message() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (first, second) = channel(&dom);
    first.on_message(log.strings()).unwrap();
    second.on_message(log.strings()).unwrap();
    first.post_message("heard").unwrap();
    drop((first, second));
    drain(&dom);
    assert_eq!((log.take(), log.holders()), (vec!["heard".into()], 0));
}

#[test]
fn the_report_and_the_version_describe_the_library() {
    let dom = limited();
    let _ports = full_channel(&dom);
    let report = dom.report::<Json>().unwrap();
    assert_eq!(json!([report["ports"][0]["bufferedAmount"], report["ports"][1]["queued"]]), json!([300, 3]));
    assert_eq!(niso::version(), niso::sys::NISO_VERSION);
}
