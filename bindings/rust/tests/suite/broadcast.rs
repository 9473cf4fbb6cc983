use crate::{Log, channel, drain};
use niso::{BroadcastChannel, Dom, DomOptions, Status};

#[test]
fn a_broadcast_reaches_the_other_channels_of_its_origin() {
    let scoped = |origin: &str| Dom::with_options(&DomOptions { origin: origin.into(), ..Default::default() }).unwrap();
    let (home, away, log) = (scoped("https://home.example"), scoped("https://away.example"), Log::default());
    let [sender, receiver, stranger] = [&home, &home, &away].map(|dom| BroadcastChannel::new(dom, "news").unwrap());
    sender.on_message(log.strings()).unwrap();
    stranger.on_message(log.strings()).unwrap();
    sender.post_message("hello").unwrap();
    sender.send_bytes(b"junk").unwrap();

    let mut messages = receiver.messages().unwrap();
    let event = messages.blocking_recv().unwrap().unwrap();
    assert_eq!((event.data(), event.origin()), (Ok(String::from("hello")), Ok("https://home.example".into())));
    assert_eq!(messages.blocking_recv().unwrap().unwrap_err().status(), Status::DataCloneError);
    receiver.close().unwrap();
    assert!(messages.blocking_recv().is_none());
    drain(&away);
    assert!(log.take().is_empty());
}

#[test]
fn a_broadcast_refuses_ports_and_a_closed_channel() {
    let dom = Dom::new().unwrap();
    let sender = BroadcastChannel::new(&dom, "refusals").unwrap();
    assert_eq!(sender.name().unwrap(), "refusals");
    assert_eq!(sender.post_message(&[channel(&dom).0]).unwrap_err().place(), Some("value[0]"));
    sender.close().unwrap();
    assert_eq!(sender.post_message(&1).unwrap_err().status(), Status::InvalidStateError);
}
