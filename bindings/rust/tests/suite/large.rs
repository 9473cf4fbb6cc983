//! Large buffers and arrays, and how often they are copied. A copy on the crate's side shows as an allocation.

use crate::{channel, drain};
use niso::{AsyncPort, BroadcastChannel, Dom, Elements, JsError, MessageEvent, NDArray, Value, ViewKind};
use serde::{Deserialize, Serialize, Serializer};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;

const LARGE: usize = 1 << 20;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Returns what the work does, which has to make that many copies of `LARGE` bytes.
#[track_caller]
fn copying<T>(copies: usize, work: impl FnOnce() -> niso::Result<T>) -> T {
    let before = ALLOCATED.get();
    let outcome = work().unwrap();
    assert_eq!((ALLOCATED.get() - before) / LARGE, copies);
    outcome
}

fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|index| (index % 251) as u8).collect()
}

fn lies_in(part: &[u8], whole: &[u8]) -> bool {
    whole.as_ptr_range().contains(&part.as_ptr())
}

/// As with `serde_bytes`, from a temporary that does not outlive serde's call.
struct Fleeting(usize);

impl Serialize for Fleeting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&pattern(self.0))
    }
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
struct Frame<Pixels> {
    name: String,
    pixels: Pixels,
}

fn frame<Pixels>(pixels: Pixels) -> Frame<Pixels> {
    Frame { name: "frame".into(), pixels }
}

#[test]
fn a_value_and_elements_are_sent_from_where_they_lie() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let (speaker, hearer) = (BroadcastChannel::new(&dom, "lie").unwrap(), BroadcastChannel::new(&dom, "lie").unwrap());
    let value = Value::Array(vec![
        Value::Set(vec![Value::ArrayBuffer(pattern(LARGE + 1))]),
        Value::View(ViewKind::Float64, pattern(LARGE)),
        Value::ResizableBuffer { bytes: pattern(LARGE), max_length: 1 << 21 },
    ]);
    let typed = frame(Elements::new(pattern(LARGE)));
    copying(0, || near.post_message(&value).and(near.post_message(&&value)).and(near.post_message(&typed)));
    copying(0, || speaker.post_message(&value).and(speaker.post_message(&typed)));
    for event in [far.try_recv(), far.try_recv(), hearer.try_recv()].map(|event| event.unwrap().unwrap()) {
        assert!(copying(3, || event.data::<Value>()) == value);
        assert!(event.bytes() == niso::to_bytes(&value).unwrap());
    }
    for event in [far.try_recv(), hearer.try_recv()].map(|event| event.unwrap().unwrap()) {
        assert_eq!(copying(0, || event.data::<Frame<Elements>>()), typed);
    }
}

#[test]
fn what_serde_lends_is_copied_once_and_a_handler_borrows_it() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let sent = frame(Value::ArrayBuffer(pattern(LARGE)));
    copying(1, || near.post_message(&sent));
    far.on_message(move |event| {
        assert!(event.data::<Frame<Elements>>() == Ok(frame(pattern(LARGE).into())));
        let borrowed = copying(0, || event.data_borrowed::<Frame<&[u8]>>());
        assert!(lies_in(borrowed.pixels, event.bytes()));
        assert!(copying(1, || event.data::<Frame<Value>>()) == sent);
    })
    .unwrap();
    assert_eq!(dom.run_ready(), Ok(1));
}

#[test]
fn what_serde_lends_arrives_whole_wherever_it_stands() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let cause =
        Some(Value::Map(vec![(Value::ArrayBuffer(pattern(20_001)), Value::View(ViewKind::Int16, pattern(20_002)))]));
    let nested = Value::from(JsError { cause, ..JsError::new("Error", "m") });
    for before in [0, 1, 4070, 4090, 100_000] {
        let (text, elements) = ("é".repeat(before), Elements::new(pattern(before)));
        let message = (&elements, Fleeting(LARGE + 3), &text, Fleeting(16_384), Fleeting(5), &nested, &text);
        let buffer = niso::SharedBuffer::new(1).unwrap();
        near.post_message_with_transfer(&message, &[&channel(&dom).0]).unwrap();
        near.post_message(&(&message, &buffer)).unwrap();
        let expected = niso::to_value(&message).and_then(|value| niso::to_bytes(&value)).unwrap();
        let (alone, beside) = (far.try_recv().unwrap().unwrap(), far.try_recv().unwrap().unwrap());
        assert!(alone.bytes() == expected && alone.ports().unwrap().len() == 1);
        assert!(beside.data::<(Value, Value)>() == Ok((niso::from_bytes(&expected).unwrap(), buffer.into())));
    }
}

#[test]
fn a_buffer_that_a_serializer_drops_is_not_sent() {
    struct Retrying;

    impl Serialize for Retrying {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            use serde::ser::SerializeSeq;
            let mut items = serializer.serialize_seq(None)?;
            assert!(items.serialize_element(&(Fleeting(LARGE), Some(()))).is_err());
            items.serialize_element(&Fleeting(20_000))?;
            items.end()
        }
    }
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    near.post_message(&Retrying).unwrap();
    assert!(far.try_recv().unwrap().unwrap().data() == Ok([pattern(20_000)]));
}

#[test]
fn every_way_of_receiving_reads_in_place_or_copies_once() {
    #[track_caller]
    fn check(
        bytes: &[u8],
        keep: impl Fn() -> niso::Result<Elements>,
        copy: impl Fn() -> niso::Result<Value>,
    ) -> Elements {
        let kept = copying(0, keep);
        assert!(lies_in(kept.as_bytes().unwrap(), bytes));
        assert!(matches!(copying(1, copy), Value::View(ViewKind::Uint8, _)));
        kept
    }
    let check_event = |event: &MessageEvent| check(event.bytes(), || event.data(), || event.data());
    let (dom, sent) = (Dom::new().unwrap(), Elements::new(pattern(LARGE)));
    let (near, far) = channel(&dom);
    near.post_message(&sent).and(near.post_batch([&Elements::new([1u8]), &sent])).unwrap();
    let mut kept = vec![check_event(&copying(0, || far.try_recv()).unwrap())];

    let batch = copying(0, || far.try_recv_batch(9));
    assert_eq!(batch.values().next(), Some(Ok([1])));
    let bytes = batch.bytes().last().unwrap();
    kept.push(check(bytes, || batch.values().last().unwrap(), || batch.values().last().unwrap()));

    near.post_message(&sent).unwrap();
    kept.push(check_event(&copying(0, || far.messages()?.blocking_recv().unwrap())));

    let (sender, receiver) = std::sync::mpsc::channel();
    far.on_message(move |event| sender.send(check_event(event)).and(sender.send(check_event(&event.clone()))).unwrap())
        .unwrap();
    near.post_message(&sent).unwrap();
    drain(&dom);
    kept.extend(receiver.try_iter());

    let ((mut one, mut other), runtime) =
        (AsyncPort::pair().unwrap(), tokio::runtime::Builder::new_current_thread().build().unwrap());
    copying(0, || runtime.block_on(one.post_message_async(&sent)));
    let message = copying(0, || runtime.block_on(other.recv()).unwrap());
    assert!(lies_in(message.data_borrowed().unwrap(), message.bytes()));
    kept.push(check(message.bytes(), || message.data(), || message.data()));

    // Later messages would get the memory, if that were free.
    drop((dom, batch, message));
    (0..8).for_each(|_| one.send_bytes(&vec![0; LARGE + 32]).unwrap());
    std::thread::spawn(move || assert_eq!(kept, vec![sent; 6])).join().unwrap();
}

#[test]
fn a_clone_of_a_broadcast_or_handed_over_event_outlives_it() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let (speaker, hearer) = (BroadcastChannel::new(&dom, "out").unwrap(), BroadcastChannel::new(&dom, "out").unwrap());
    let mut streams = [far.messages().unwrap(), hearer.messages().unwrap()];
    near.post_message(&Fleeting(LARGE)).and(speaker.post_message(&Fleeting(LARGE))).unwrap();
    let events = streams.each_mut().map(|stream| stream.blocking_recv().unwrap().unwrap());
    drop(dom);
    let _reuse = vec![vec![0xffu8; LARGE + 8192]; 4];
    for event in events {
        let borrowed = copying(0, || event.data_borrowed::<&[u8]>());
        assert!(borrowed == pattern(LARGE) && lies_in(borrowed, event.bytes()));
    }
}

#[test]
fn a_type_that_borrows_reads_small_values_too() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Mode {
        Fast,
    }
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let rest = Value::Array(vec!["é".into(), Value::Boxed(Value::from("x").into()), Value::ArrayBuffer(vec![1])]);
    near.post_message(&("é", c"hi", "Fast", &rest)).unwrap();
    assert_eq!(far.try_recv().unwrap().unwrap().data_borrowed(), Ok(("é", &b"hi"[..], Mode::Fast, rest)));
}

#[test]
fn a_tagged_enum_reads_elements_in_place() {
    #[derive(Debug, Deserialize, PartialEq, Serialize)]
    #[serde(tag = "type")]
    enum Message<Samples> {
        Sound { samples: Samples },
    }
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let sent = Message::Sound { samples: Elements::new(vec![0f32; LARGE / 4]) };
    near.post_message(&sent).unwrap();
    let event = far.try_recv().unwrap().unwrap();
    assert_eq!(copying(0, || event.data::<Message<Elements>>()), sent);
    let samples = Value::View(ViewKind::Float32, vec![0; LARGE]);
    assert!(copying(1, || event.data::<Message<Value>>()) == Message::Sound { samples });
}

#[test]
fn elements_that_an_older_sender_did_not_align_are_copied() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let numbers = 1.5f64.to_ne_bytes().repeat(LARGE / 8);
    near.send_bytes(&[b"\xff\x0fB\x80\x80\x40", &numbers[..], b"VF\x00\x80\x80\x40\x00"].concat()).unwrap();
    let event = far.try_recv().unwrap().unwrap();
    assert!(copying(1, || event.data::<Elements>()).as_slice() == Ok(&vec![1.5f64; LARGE / 8][..]));
}

#[test]
fn elements_refuse_what_they_are_not() {
    let refusal = |error: niso::Error| error.to_string();
    let halves = Elements::new([0xbe00u16]).with_kind(ViewKind::Float16).unwrap();
    assert_eq!(halves.as_slice::<u16>(), Ok(&[0xbe00][..]));
    assert_eq!(niso::from_value(halves.clone().into()), Ok([-1.5]));
    assert_eq!(refusal(halves.to_vec::<f32>().unwrap_err()), "TypeError: the elements are Float16, and not f32");
    assert!(refusal(halves.with_kind(ViewKind::Int32).unwrap_err()).contains("not whole and aligned"));
    let error = niso::from_value::<Elements>(Value::Null).unwrap_err();
    assert_eq!(error.message(), "invalid type: null, expected a typed array or ArrayBuffer");
}

#[test]
fn arrays_keep_their_shape_and_type() {
    let dom = Dom::new().unwrap();
    let (near, far) = channel(&dom);
    let shared = Elements::shared(&niso::SharedBuffer::new(32).unwrap(), ViewKind::Int16, 8..20).unwrap();
    for (sent, is_plain) in [
        (NDArray::new(vec![2f32; LARGE], [4, LARGE / 4]), false),
        (NDArray::new(vec![5i64], []), false),
        (NDArray::new(Vec::<f64>::new(), [3, 0]), false),
        (NDArray { is_bool: true, ..NDArray::new(vec![1u8, 0], [2]) }, false),
        (NDArray::new(shared.clone(), [2, 3]), false),
        (NDArray::new(shared, [6]), true),
        (NDArray::new(vec![-1i8; LARGE], [LARGE]), true),
    ] {
        copying(0, || near.post_message(&sent));
        let event = far.try_recv().unwrap().unwrap();
        assert_eq!(copying(0, || event.data::<NDArray>()), sent);
        assert_eq!(event.data::<Value>().unwrap() != sent.into(), is_plain);
    }
    let error = near.post_message(&BTreeMap::from([("a", NDArray::new(vec![1u8, 2], [3]))])).unwrap_err();
    assert_eq!(error.message(), "value.a cannot be written: an NDArray's shape does not match its number of elements");
    assert!(niso::from_value::<NDArray>(Value::View(ViewKind::DataView, vec![0])).is_err());
}
