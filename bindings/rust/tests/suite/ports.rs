use crate::{Log, channel, drain};
use niso::{Dom, MessagePort, Status, Ticket, Value};
use serde::{Deserialize, Serialize};
use std::thread;

#[test]
fn messages_come_in_order_and_before_close() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (sender, receiver) = channel(&dom);
    sender.post_message("one").unwrap();
    sender.post_message("two").unwrap();
    drop(sender);
    receiver.on_close(log.note("close")).unwrap();
    receiver.on_message(log.strings()).unwrap();
    drain(&dom);
    assert_eq!(log.take(), ["one", "two", "close"]);
}

#[test]
fn bytes_that_are_no_value_fire_messageerror_and_close_their_ports() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let ((sender, receiver), (kept, sent)) = (channel(&dom), channel(&dom));
    receiver.on_message(log.strings()).unwrap();
    receiver.on_message_error(log.note("messageerror")).unwrap();
    kept.on_close(log.note("close")).unwrap();
    kept.start().unwrap();
    sender.send_bytes_with_transfer(b"junk", &[&sent]).unwrap();
    sender.post_message("fine").unwrap();
    drain(&dom);
    assert_eq!(log.take(), ["messageerror", "fine", "close"]);
}

#[test]
fn raw_bytes_arrive_as_they_are() {
    let (dom, log) = (Dom::new().unwrap(), Log::default());
    let (sender, receiver) = channel(&dom);
    let seen = log.clone();
    receiver.on_bytes(move |event| seen.push(format!("{:?}", event.bytes()))).unwrap();
    sender.send_bytes(&[0, 255]).unwrap();
    sender.send_bytes(&[]).unwrap();
    drain(&dom);
    assert_eq!(log.take(), ["[0, 255]", "[]"]);
}

#[test]
fn ports_travel_inside_tagged_enums_and_flattened_fields() {
    #[derive(Serialize, Deserialize)]
    struct Extra {
        again: MessagePort,
        when: Value,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Command {
        Connect {
            port: MessagePort,
            #[serde(flatten)]
            extra: Extra,
        },
    }
    let dom = Dom::new().unwrap();
    let ((sender, receiver), (kept, sent), (_, listed)) = (channel(&dom), channel(&dom), channel(&dom));
    kept.post_message("backlog").unwrap();
    let command = Command::Connect { port: sent.clone(), extra: Extra { again: sent, when: Value::Date(7.0) } };
    sender.post_message_with_transfer(&command, &[&listed]).unwrap();

    let event = receiver.try_recv().unwrap().unwrap();
    let Command::Connect { port, extra } = event.data().unwrap();
    assert_eq!(event.ports().unwrap()[1..], *std::slice::from_ref(&port));
    assert_eq!((&extra.again, extra.when), (&port, Value::Date(7.0)));
    assert_eq!(port.try_recv().unwrap().unwrap().data::<String>().unwrap(), "backlog");
}

#[test]
fn a_refused_send_says_why_and_moves_nothing() {
    let (dom, other) = (Dom::new().unwrap(), Dom::new().unwrap());
    let ((sender, _receiver), (kept, sent), (foreign, _)) = (channel(&dom), channel(&dom), channel(&other));
    let ticket = sent.export().unwrap();

    let error = sender.post_message(&(&ticket, &sender)).unwrap_err();
    assert_eq!(error.to_string(), "DataCloneError: a port cannot be sent through itself");
    assert_eq!(sender.post_message(&[&foreign]).unwrap_err().place(), Some("value[0]"));
    assert_eq!(sender.send_bytes_with_transfer(&[], &[&foreign]).unwrap_err().status(), Status::TypeError);

    MessagePort::import(&dom, ticket).unwrap().post_message(&1).unwrap();
    assert_eq!(kept.try_recv().unwrap().unwrap().data::<u8>(), Ok(1));
}

#[test]
fn a_ticket_crosses_threads_and_is_good_once() {
    let dom = Dom::new().unwrap();
    let (kept, sent) = channel(&dom);
    let number = sent.export().unwrap().into_raw();
    let greet = move || MessagePort::import(&Dom::new()?, Ticket::from_raw(number)).map(drop);
    thread::spawn(greet).join().unwrap().unwrap();
    assert!(kept.messages().unwrap().blocking_recv().is_none());
    assert_eq!(greet().unwrap_err().status(), Status::InvalidStateError);
}

#[test]
fn a_waker_ends_a_waiting_run() {
    let dom = Dom::new().unwrap();
    let waker = dom.waker();
    let waking = thread::spawn(move || waker.wake());
    assert_eq!(dom.run(None), Ok(0));
    waking.join().unwrap();
}
