//! The vectors that every codec shares.

use crate::channel;
use niso::{BigInt, Dom, JsError, MessagePort, Value, ViewKind};
use serde::Deserialize;

#[derive(Deserialize)]
struct Vector {
    name: String,
    hex: String,
    #[serde(default, rename = "readOnly")]
    read_only: bool,
}

/// A Rust value has no identity, so these are written back with copies.
const COPIED: [&str; 5] = [
    "shared object",
    "typed array",
    "two views of one buffer",
    "length-tracking view",
    "fixed view of a resizable buffer",
];

fn expected(name: &str, ports: &[MessagePort]) -> Option<Value> {
    let entry = |key: &str, value: Value| (String::from(key), value);
    let big = |integer: i128| Value::from(BigInt::from(integer));
    let error =
        |name, stack: Option<&str>, cause| JsError { stack: stack.map(Into::into), cause, ..JsError::new(name, "m") };
    Some(match name {
        "undefined" => Value::Undefined,
        "null" | "padding and object count" => Value::Null,
        "true" => true.into(),
        "false" => false.into(),
        "zero" => 0.into(),
        "negative zero" => (-0.0).into(),
        "negative integer" => (-65).into(),
        "greatest int32" => i32::MAX.into(),
        "least int32" => i32::MIN.into(),
        "past int32" => (1u32 << 31).into(),
        "uint32" => u32::MAX.into(),
        "fraction" => 1.5.into(),
        "zero bigint" => big(0),
        "bigint" => big(258),
        "negative bigint of two words" => big(-(1 << 64)),
        "empty string" => "".into(),
        "Latin-1 string" => "hé".into(),
        "UTF-8 string" => "é".into(),
        "UTF-16 string" => "\u{1234}".into(),
        "lone surrogate" => Value::Utf16(vec![0xd800]),
        "padded UTF-16 string" => vec![Value::Null, "\u{1234}".into()].into(),
        "empty object" => Value::Object(vec![]),
        "object" => Value::Object(vec![entry("7", true.into()), entry("a", 1.into())]),
        "index as a string key" => Value::Object(vec![entry("7", true.into())]),
        "dense array" => vec![1.into(), "a".into()].into(),
        "array with a name" => {
            Value::SparseArray { length: 1, entries: vec![entry("0", 1.into()), entry("a", 2.into())] }
        }
        "sparse array" => Value::SparseArray { length: 3, entries: vec![entry("0", 1.into()), entry("2", 2.into())] },
        "hole in a dense array" => Value::SparseArray { length: 2, entries: vec![entry("1", 1.into())] },
        "shared object" => vec![Value::Object(vec![]); 2].into(),
        "Date" => Value::Date(1.0),
        "RegExp" => Value::RegExp { source: "a".into(), flags: "dgimsvy".into() },
        "Map" => Value::Map(vec![(1.into(), "a".into())]),
        "Set" => Value::Set(vec![1.into()]),
        "boxes" => Value::Array(
            [true.into(), false.into(), 1.into(), big(0), "a".into()].map(|v| Value::Boxed(v.into())).into(),
        ),
        "ArrayBuffer" => Value::ArrayBuffer(vec![1, 2]),
        "resizable ArrayBuffer" => Value::ResizableBuffer { bytes: vec![0], max_length: 8 },
        "typed array" => Value::View(ViewKind::Uint16, vec![2, 0]),
        "version 16" => Value::View(ViewKind::Uint8, vec![7]),
        "two views of one buffer" => {
            vec![Value::View(ViewKind::DataView, vec![0]), Value::View(ViewKind::Int8, vec![0])].into()
        }
        "length-tracking view" | "fixed view of a resizable buffer" => Value::View(ViewKind::Uint16, vec![0; 4]),
        "Error" => JsError { message: None, ..error("Error", None, None) }.into(),
        "error with a cause" | "cause before stack" => error("TypeError", Some("s"), Some(1.into())).into(),
        "DOMException" => Value::DomException(error("n", Some("s"), None).into()),
        "DOMException without a stack" => Value::DomException(error("n", None, None).into()),
        "second port, twice" => vec![Value::Port(ports[1].clone()); 2].into(),
        "registered type" => {
            Value::HostObject { name: "Point".into(), data: Box::new(vec![1.into(), 2.into()].into()) }
        }
        "version 13" => vec![Value::View(ViewKind::Uint8, vec![7]), 1.into()].into(),
        "version 14" => Value::View(ViewKind::Uint8, vec![7]),
        "Node's Buffer, twice" => vec![Value::View(ViewKind::Uint8, vec![9, 8]); 2].into(),
        "Node's typed arrays" => {
            vec![Value::View(ViewKind::Int16, 1i16.to_ne_bytes().into()), Value::View(ViewKind::DataView, vec![])]
                .into()
        }
        _ => return None,
    })
}

#[test]
fn every_vector_is_read_and_written_back() {
    let vectors: Vec<Vector> = serde_json::from_str(include_str!("../../../../testdata/clone-vectors.json")).unwrap();
    assert!(vectors.len() > 40);
    let dom = Dom::new().unwrap();
    let (sender, receiver) = channel(&dom);
    for Vector { name, hex, read_only } in vectors {
        let bytes: Vec<_> =
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
        let (first, second) = channel(&dom);
        sender.send_bytes_with_transfer(&bytes, &[&first, &second]).unwrap();
        let event = receiver.try_recv().unwrap().unwrap();
        let (value, ports) = (event.data::<Value>(), event.ports().unwrap());
        if name == "cycle" {
            assert_eq!(value.unwrap_err().place(), Some("value[0]"));
            continue;
        }
        assert_eq!(value.as_ref().ok(), expected(&name, &ports).as_ref(), "{name}: {value:?}");
        if !read_only && !COPIED.contains(&name.as_str()) {
            sender.post_message_with_transfer(&value.unwrap(), &[&ports[0], &ports[1]]).unwrap();
            assert_eq!(receiver.try_recv().unwrap().unwrap().bytes(), bytes, "{name}");
        }
    }
}
