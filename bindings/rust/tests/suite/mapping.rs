use niso::{BigInt, JsError, Value, ViewKind, from_bytes, to_bytes, to_value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

fn across<T: DeserializeOwned>(value: &impl Serialize) -> niso::Result<T> {
    from_bytes(&to_bytes(value)?)
}

fn refusal<T: DeserializeOwned + Debug>(value: impl Serialize) -> String {
    let error = across::<T>(&value).unwrap_err();
    format!("{}: {}", error.place().unwrap_or_default(), error.message())
}

fn object(key: &str, value: impl Into<Value>) -> Value {
    Value::Object(vec![(key.into(), value.into())])
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
enum Shape {
    Dot,
    Circle(f32),
    Line(i8, i8),
    Named { name: char },
}

#[test]
fn serdes_data_model_comes_back_the_same() {
    #[derive(Debug, Deserialize, PartialEq, Serialize)]
    struct Everything {
        integers: (i64, u64, i128, u128),
        shapes: Vec<Shape>,
        options: [Option<bool>; 2],
        by_name: BTreeMap<String, ()>,
        by_number: BTreeMap<u8, String>,
        dynamic: Vec<Value>,
    }
    let everything = Everything {
        integers: (i64::MIN, u64::MAX, i128::MIN, u128::MAX),
        shapes: vec![Shape::Dot, Shape::Circle(0.1), Shape::Line(-1, 1), Shape::Named { name: '😀' }],
        options: [None, Some(false)],
        by_name: [("a".into(), ())].into(),
        by_number: [(7, "\0é".into())].into(),
        dynamic: vec![
            Value::Undefined,
            Value::Utf16(vec![97, 0xdc00, 0xd83d, 0xde00, 0xd800]),
            BigInt::from(1i128).into(),
        ],
    };
    assert_eq!(across(&everything), Ok(everything));
}

#[test]
fn rust_types_take_their_js_forms() {
    let last_safe = (1i64 << 53) - 1;
    assert_eq!(to_value(&-last_safe), Ok(Value::Number(-last_safe as f64)));
    assert_eq!(to_value(&(last_safe + 1)), Ok(Value::BigInt((1i128 << 53).into())));
    assert_eq!(to_value(&Shape::Named { name: 'x' }), Ok(object("Named", object("name", "x"))));
    assert_eq!(to_value(&BTreeMap::from([("a", 1)])), Ok(object("a", 1)));
    assert_eq!(to_value(&BTreeMap::from([(1, 2)])), Ok(Value::Map(vec![(1.into(), 2.into())])));
    assert_eq!(to_value(c"hi"), Ok(Value::View(ViewKind::Uint8, b"hi".into())));
    assert_eq!([&object("a", 1)["a"], &object("a", 1)["b"]], [&1.into(), &Value::Undefined]);
}

#[test]
fn js_collections_read_as_rust_ones() {
    assert_eq!(across(&Value::Set(vec![2.into(), 1.into()])), Ok(BTreeSet::from([1, 2])));
    assert_eq!(across(&Value::ArrayBuffer(vec![1, 2])), Ok(vec![1u8, 2]));
    assert_eq!(across(&Value::View(ViewKind::Float32, 1.5f32.to_ne_bytes().into())), Ok([1.5f32]));
    assert_eq!(across(&Value::View(ViewKind::Float16, 0xbe00u16.to_ne_bytes().into())), Ok([-1.5]));
    assert_eq!(across(&Value::View(ViewKind::BigUint64, vec![255; 8])), Ok([u64::MAX]));
    assert_eq!(across(&Value::Undefined), Ok(None::<u8>));
}

#[test]
fn what_does_not_fit_is_an_error_that_names_its_place() {
    type Items<T> = BTreeMap<String, Vec<T>>;
    let items = |item: Value| object("items", vec![item]);
    let refusals = [
        (refusal::<Items<u8>>(items(256.into())), "value.items[0]: invalid value: integer `256`"),
        (refusal::<Items<i64>>(items(1.5.into())), "value.items[0]: invalid type: floating point"),
        (refusal::<Items<f32>>(items(1e300.into())), "value.items[0]: 1e300 is too large for an f32"),
        (refusal::<Items<f64>>(items(BigInt::from(1i128).into())), "value.items[0]: invalid type: a BigInt"),
        (refusal::<Items<f64>>(items(Value::Date(1.0))), "value.items[0]: invalid type: a Date"),
        (
            refusal::<Items<String>>(items(Value::Utf16(vec![0xd800]))),
            "value.items[0]: invalid type: a string with a lone",
        ),
        (refusal::<Items<[u8; 1]>>(items(vec![1.into(), 2.into()].into())), "value.items[0]: invalid length 2"),
        (refusal::<Shape>(object("Named", object("nom", "x"))), "value.Named: missing field `name`"),
        (refusal::<BTreeMap<u8, u8>>(BTreeMap::from([(1, "x")])), "value.values()[0]: invalid type: string"),
        (refusal::<Value>(BTreeMap::from([("a b", Some(None::<u8>))])), "value[\"a b\"]: it is Some of nothing"),
        (refusal::<Value>(Value::Object(vec![("a".into(), 1.into()); 2])), "value.a: the key appears twice"),
        (refusal::<Value>([Value::RegExp { source: "a".into(), flags: "gg".into() }]), "value[0]: \"gg\" are not"),
    ];
    for (found, expected) in refusals {
        assert!(found.starts_with(expected), "{found}");
    }
    let from_library = refusal::<Value>(items(JsError::new("OddError", "m").into()));
    assert!(from_library.contains("value.items[0]"), "{from_library}");
}

#[test]
fn other_formats_refuse_what_only_niso_has() {
    let json = r#"{"a":[1,1.5,null,"x"]}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Value>(json).unwrap()).unwrap(), json);
    assert_eq!(serde_json::to_string(&Value::Date(0.0)).unwrap_err().to_string(), "only niso can serialize a Date");
    assert_eq!(refusal::<serde_json::Value>([Value::Date(0.0)]), "value[0]: it is a Date, which takes a niso::Value");
}

#[test]
fn depth_is_an_error_before_it_overflows_the_stack() {
    let nested = |depth| (0..depth).fold(Value::Null, |inner, _| object("a", inner));
    assert_eq!(across(&nested(256)), Ok(nested(256)));
    assert!(across::<serde_json::Value>(&nested(256)).is_ok());
    assert!(refusal::<Value>(nested(300)).contains("nested more than 256"));

    let deep = [b"\xff\x0f".to_vec(), b"A\x01".repeat(5000), b"0".to_vec(), b"$\x00\x01".repeat(5000)].concat();
    assert!(from_bytes::<Value>(&deep).unwrap_err().message().contains("nested more than 256"));
}

#[test]
fn shared_references_cannot_multiply_without_end() {
    // Each of 40 arrays holds the next one twice.
    let mut bytes = [b"\xff\x0f".to_vec(), b"A\x02".repeat(40), b"B\xe8\x07".to_vec(), vec![0; 1000]].concat();
    bytes.extend((1..=40).rev().flat_map(|id| [b'^', id, b'$', 0, 2]));
    assert!(from_bytes::<Value>(&bytes).unwrap_err().message().contains("shared references"));
}
