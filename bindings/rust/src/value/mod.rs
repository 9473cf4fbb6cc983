//! Values: serde's data model to [`Value`], and that to the wire format in one call of the library.

mod bigint;
mod de;
mod decode;
mod elements;
mod encode;
mod guessing;
mod outgoing;
mod passage;
mod ser;
mod span;
mod staging;
mod time;
mod view;
mod wtf8;

pub use bigint::BigInt;
pub use de::from_value;
pub(crate) use decode::Tree;
pub use elements::{Element, Elements, NDArray};
pub(crate) use encode::Cargo;
pub(crate) use outgoing::{Outgoing, Route};
pub use ser::to_value;
pub(crate) use span::Carrier;
pub use view::ViewKind;

use crate::{Descriptor, Error, MessagePort, Result, SharedBuffer, Ticket, sys};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::Index;

/// Converting a value recurses, so its depth must stay within a thread's stack.
const MAX_DEPTH: usize = 256;

/// Up to here a JS number tells every integer from the next.
const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// The host object that is a ReadableStream. In a [`Value`] its data is its port.
pub(crate) const STREAM_NAME: &str = "niso.ReadableStream";
/// Stands for a proxy between serde and a call, and is never sent. Its data is its port.
pub(crate) const PROXY_NAME: &str = "$niso::Proxy";

/// In the order that JS writes them.
const REGEXP_FLAGS: [(char, u16); 8] = [
    ('d', sys::NISO_REGEXP_HAS_INDICES),
    ('g', sys::NISO_REGEXP_GLOBAL),
    ('i', sys::NISO_REGEXP_IGNORE_CASE),
    ('m', sys::NISO_REGEXP_MULTILINE),
    ('s', sys::NISO_REGEXP_DOT_ALL),
    ('u', sys::NISO_REGEXP_UNICODE),
    ('v', sys::NISO_REGEXP_UNICODE_SETS),
    ('y', sys::NISO_REGEXP_STICKY),
];

/// Any JS value, including those that serde's data model lacks. It may be a field of a serde type.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `undefined`.
    #[default]
    Undefined,
    /// `null`.
    Null,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A BigInt.
    BigInt(BigInt),
    /// A string that is valid Unicode.
    String(String),
    /// A string with lone surrogates, as its code units.
    Utf16(Vec<u16>),
    /// A `Date`: whole milliseconds since 1970, or NaN if it is invalid.
    Date(f64),
    /// A `RegExp`.
    RegExp {
        /// The pattern, which only JS checks.
        source: String,
        /// As in `"gi"`.
        flags: String,
    },
    /// An array without holes or named properties.
    Array(Vec<Value>),
    /// An array with holes or named properties.
    SparseArray {
        /// Its `length`.
        length: u32,
        /// Its properties, with the elements under `"0"`, `"1"` and so on.
        entries: Vec<(String, Value)>,
    },
    /// A plain object's properties, in order.
    Object(Vec<(String, Value)>),
    /// A `Map`'s entries, in order.
    Map(Vec<(Value, Value)>),
    /// A `Set`'s members, in order.
    Set(Vec<Value>),
    /// An `ArrayBuffer`.
    ArrayBuffer(Vec<u8>),
    /// A resizable `ArrayBuffer`.
    ResizableBuffer {
        /// Its contents.
        bytes: Vec<u8>,
        /// Its `maxByteLength`.
        max_length: u32,
    },
    /// A typed array or `DataView`, as the bytes that it covers, in the machine's byte order.
    View(ViewKind, Vec<u8>),
    /// One of JS's seven standard errors.
    Error(Box<JsError>),
    /// A `DOMException`. It has any name, always a message, and no cause.
    DomException(Box<JsError>),
    /// A boolean, number, BigInt or string as an object, as in `Object(1)`.
    Boxed(Box<Value>),
    /// A type that JS added with `registerType`.
    HostObject {
        /// The name that it is registered under.
        name: String,
        /// What its `serialize` returned.
        data: Box<Value>,
    },
    /// A port, which sending transfers.
    Port(MessagePort),
    /// A port that belongs to no dom, which sending transfers.
    Ticket(Ticket),
    /// A `SharedArrayBuffer`.
    SharedBuffer(SharedBuffer),
    /// An open file or the like.
    Descriptor(Descriptor),
    /// A typed array or `DataView` that is not copied. Only one of a shared buffer arrives as this, and others as a `View`.
    Elements(Elements),
    /// An array of any rank. One of numbers in one dimension arrives as a typed array.
    NDArray(Box<NDArray>),
    #[doc(hidden)]
    Span(span::Span),
}

/// The parts of a JS error.
#[derive(Clone, Debug, PartialEq)]
pub struct JsError {
    /// `"Error"`, `"TypeError"` and so on.
    pub name: String,
    /// Its `message`.
    pub message: Option<String>,
    /// Its `stack`.
    pub stack: Option<String>,
    /// Its `cause`.
    pub cause: Option<Value>,
}

impl JsError {
    /// Makes an error with no stack and no cause.
    pub fn new(name: impl Into<String>, message: impl Into<String>) -> Self {
        Self { name: name.into(), message: Some(message.into()), stack: None, cause: None }
    }
}

impl Value {
    /// An object's property.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let (Self::Object(entries) | Self::SparseArray { entries, .. }) = self else { return None };
        entries.iter().rev().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// What the value is, for an error's sentence.
    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::BigInt(_) => "a BigInt",
            Self::String(_) => "a string",
            Self::Utf16(_) => "a string with a lone surrogate",
            Self::Date(_) => "a Date",
            Self::RegExp { .. } => "a RegExp",
            Self::Array(_) => "an array",
            Self::SparseArray { .. } => "an array with holes or named properties",
            Self::Object(_) => "an object",
            Self::Map(_) => "a Map",
            Self::Set(_) => "a Set",
            Self::ArrayBuffer(_) | Self::ResizableBuffer { .. } => "an ArrayBuffer",
            Self::View(..) | Self::Elements(_) => "a typed array or DataView",
            Self::Error(_) | Self::DomException(_) => "an error",
            Self::Boxed(_) => "a boxed primitive",
            Self::HostObject { .. } => "an object of a registered type",
            Self::Port(_) => "a port",
            Self::Ticket(_) => "a port's ticket",
            Self::SharedBuffer(_) => "a shared buffer",
            Self::Descriptor(_) => "a descriptor",
            Self::NDArray(_) => "an NDArray",
            Self::Span(span) => span.form.own(Vec::new()).describe(),
        }
    }

    /// A number where that is exact and safe, and otherwise a BigInt.
    fn integer(integer: i128) -> Self {
        if integer.unsigned_abs() <= MAX_SAFE_INTEGER as u128 {
            Self::Number(integer as f64)
        } else {
            Self::BigInt(integer.into())
        }
    }
}

/// As in JS, a missing property is `undefined`.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(const { &Value::Undefined })
    }
}

macro_rules! convert_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

convert_from!(bool => Bool, i32 => Number, u32 => Number, f64 => Number, &str => String, String => String);
convert_from!(BigInt => BigInt, Vec<Value> => Array, JsError => Error, MessagePort => Port, Ticket => Ticket);
convert_from!(SharedBuffer => SharedBuffer, Descriptor => Descriptor, Elements => Elements, NDArray => NDArray);

/// Serializes a value that holds no ports, shared buffers or descriptors, as `post_message` would.
pub fn to_bytes<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    Outgoing::with(value, Route::Bytes, &[], |message, _| Ok(message.to_vec()))
}

/// Deserializes a value that holds no ports.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    read(bytes, &())
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8], carrier: &dyn Carrier) -> Result<T> {
    // SAFETY: the tree ends before the bytes do.
    unsafe { Tree::decode(bytes) }?.read(carrier)
}

/// The depth of what lies inside a value at `depth`.
fn deeper(depth: usize) -> Result<usize> {
    if depth > MAX_DEPTH {
        return Err(Error::unmappable(format_args!("it is nested more than {MAX_DEPTH} levels deep")));
    }
    Ok(depth + 1)
}

/// The integer that a number is, if it is a safe one. Negative zero is not.
fn safe_integer(number: f64) -> Option<i64> {
    let integer = number as i64;
    ((integer as f64).to_bits() == number.to_bits() && integer.unsigned_abs() <= MAX_SAFE_INTEGER as u64)
        .then_some(integer)
}
