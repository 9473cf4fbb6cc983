//! Shared buffers and descriptors, within a process.

use crate::channel;
use niso::{
    AsyncPort, Attachment, BroadcastChannel, Descriptor, Dom, Elements, MessagePort, SharedBuffer, Status, Value,
    ViewKind, sys,
};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::{ptr, thread};

const BUFFER: &[u8] = b"\xff\x0f\\T\"\x11SharedArrayBuffer";
const DESCRIPTOR: &[u8] = b"\xff\x0f\\T\"\x0fniso.Descriptor";

#[test]
fn they_travel_anywhere_in_a_value_beside_ports() {
    #[derive(Deserialize, Serialize)]
    #[serde(tag = "type")]
    enum Job {
        Fill { memory: Vec<SharedBuffer>, log: Option<Descriptor>, reply: MessagePort, any: Value },
    }
    let (dom, buffer, (reader, writer)) = (Dom::new().unwrap(), SharedBuffer::new(4).unwrap(), io::pipe().unwrap());
    let (near, far) = channel(&dom);
    let (log, set) = (Descriptor::try_from(OwnedFd::from(writer)).ok(), Value::Set(vec![buffer.clone().into()]));
    near.post_message(&Job::Fill { memory: vec![buffer.clone(); 2], log, reply: channel(&dom).0, any: set.clone() })
        .unwrap();

    let event = far.try_recv().unwrap().unwrap();
    let Job::Fill { memory, log, any, .. } = event.data().unwrap();
    assert_eq!((event.attachments().unwrap().len(), any), (2, set));
    drop((event, dom));
    thread::spawn(move || {
        memory[1].write(1, b"ab").unwrap();
        File::from(OwnedFd::try_from(log.unwrap()).unwrap()).write_all(b"done").unwrap();
    });
    assert_eq!(io::read_to_string(reader).unwrap(), "done", "it ends once the last writer has closed");
    let mut bytes = [9; 4];
    buffer.read(0, &mut bytes).unwrap();
    assert_eq!(&bytes, b"\0ab\0");
}

#[test]
fn they_travel_with_raw_bytes_on_async_ports_and_in_broadcasts() {
    let (dom, buffer) = (Dom::new().unwrap(), SharedBuffer::new(0).unwrap());
    let sent = [Attachment::from(Descriptor::new(io::stderr()).unwrap()), buffer.clone().into()];
    let (near, far) = channel(&dom);
    let (speaker, hearer) = (BroadcastChannel::new(&dom, "raw").unwrap(), BroadcastChannel::new(&dom, "raw").unwrap());
    near.send_bytes_with_attachments(b"raw", &[], &sent)
        .and(speaker.send_bytes_with_attachments(b"raw", &sent))
        .unwrap();
    for event in [far.try_recv(), hearer.try_recv()].map(|event| event.unwrap().unwrap()) {
        assert_eq!((event.bytes(), &event.attachments().unwrap()[..]), (&b"raw"[..], &sent[..]));
    }
    speaker.post_message(&buffer).unwrap();
    assert_eq!(hearer.try_recv().unwrap().unwrap().data(), Ok(buffer.clone()));

    let (one, mut other) =
        (AsyncPort::new(near.export().unwrap()).unwrap(), AsyncPort::for_bytes(far.export().unwrap()).unwrap());
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    one.send_bytes(b"")
        .and(one.send_bytes_with_attachments(b"", &sent))
        .and(one.send_bytes(b""))
        .and(one.post_message(&buffer))
        .unwrap();
    let messages = [(); 4].map(|()| runtime.block_on(other.recv()).unwrap().unwrap());
    drop(other);
    assert_eq!(messages.each_ref().map(|message| message.attachments()), [&[], &sent[..], &[], &sent[1..]]);
    assert_eq!(messages[3].data(), Ok(buffer));
}

#[test]
fn a_failed_send_leaves_the_sender_its_attachments() {
    let (dom, buffer) = (Dom::new().unwrap(), SharedBuffer::new(1).unwrap());
    let (near, far) = channel(&dom);
    assert_eq!(near.post_message(&(&buffer, &near)).unwrap_err().status(), Status::DataCloneError);
    let error = near.send_bytes_with_attachments(b"", &[], &[buffer.clone().into(), Attachment::Foreign]).unwrap_err();
    assert_eq!(error.to_string(), "TypeError: another binding's attachment cannot be sent on");
    let error = near.post_batch([[&buffer]]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "DataCloneError: value[0]: only post_message can send a shared buffer or a descriptor"
    );
    near.post_message(&buffer).unwrap();
    assert_eq!(far.try_recv().unwrap().unwrap().data(), Ok(buffer));
}

#[test]
fn shared_memory_is_reached_only_within_its_size_and_never_as_a_plain_slice() {
    let buffer = SharedBuffer::new(8).unwrap();
    assert_eq!(
        buffer.write(7, b"ab").unwrap_err().to_string(),
        "TypeError: 2 bytes at 7 end past a shared buffer of 8"
    );
    assert!(buffer.read(usize::MAX, &mut [0]).is_err());
    assert!([2..6, 4..12, 0..3].into_iter().all(|range| Elements::shared(&buffer, ViewKind::Int32, range).is_err()));
    assert_eq!(SharedBuffer::new(usize::MAX).unwrap_err().status(), Status::QuotaExceededError);

    let view = Elements::shared(&buffer, ViewKind::Int32, 4..8).unwrap();
    buffer.write(4, &7i32.to_ne_bytes()).unwrap();
    assert!(view.as_slice::<i32>().unwrap_err().message().starts_with("others may write"));
    assert_eq!((view.to_vec(), view.shared_buffer()), (Ok(vec![7]), Some((&buffer, 4..8))));
}

#[test]
fn what_a_peer_says_of_attachments_is_checked() {
    let (dom, buffer) = (Dom::new().unwrap(), SharedBuffer::new(10).unwrap());
    let (near, far) = channel(&dom);
    let sent = [buffer.clone().into(), Descriptor::new(io::stderr()).unwrap().into()];
    let read = |object: &[u8], rest: &[u8]| {
        near.send_bytes_with_attachments(&[object, rest].concat(), &[], &sent).unwrap();
        far.try_recv().unwrap().unwrap().data::<Value>().map_err(|error| error.message().to_owned())
    };
    for index in [&b"I\x02"[..], b"I\x04", b"I\x01", b"0", b"N\0\0\0\0\0\0\xe0\x3f", b"D\0\0\0\0\0\0\0\0"] {
        assert_eq!(read(BUFFER, index).unwrap_err(), "it is a shared buffer that did not come with the message");
    }
    assert_eq!(read(DESCRIPTOR, b"I\0").unwrap_err(), "it is a descriptor that did not come with the message");
    assert!(read(DESCRIPTOR, b"I\x02VB\0\0\0").is_err());
    assert_eq!(read(BUFFER, b"I\0VB\x08\x03\0").unwrap_err(), "3 bytes at 8 end past a shared buffer of 10");
    assert_eq!(read(BUFFER, b"I\0VB\x0b\0\x01").unwrap_err(), "0 bytes at 11 end past a shared buffer of 10");
    let tracking = Elements::shared(&buffer, ViewKind::Int32, 4..8).unwrap();
    assert_eq!(read(BUFFER, b"I\0Vd\x04\0\x01"), Ok(tracking.into()));
}

#[test]
fn shared_memory_of_another_binding_stays_a_host_object() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let (bytes, own) = ([BUFFER, b"I\0"].concat(), sys::niso_attachment { userdata: ptr::null_mut(), drop: None });
    let (raw, port) = (dom.as_raw(), near.as_raw());
    // SAFETY: the bytes and the attachment outlive the call.
    unsafe {
        sys::niso_message_port_send_with_attachments(raw, port, bytes.as_ptr(), bytes.len(), ptr::null(), 0, &own, 1)
    };
    let event = far.try_recv().unwrap().unwrap();
    let expected = Ok(Value::HostObject { name: "SharedArrayBuffer".into(), data: Box::new(0.into()) });
    assert_eq!([event.data(), niso::from_bytes(&bytes)], [expected.clone(), expected]);
    assert_eq!(event.attachments(), Ok(vec![Attachment::Foreign]));
}
