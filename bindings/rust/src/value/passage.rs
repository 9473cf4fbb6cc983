//! Carries through serde what its data model lacks, such as a port or a date.
//!
//! The value waits in a thread-local while a newtype of a reserved name stands in for it. That stand-in
//! survives serde's buffering of tagged enums and flattened fields. Other formats refuse it.

use super::ser::object_or_map;
use super::span::{Form, Source};
use super::{BigInt, Elements, NDArray, Value, ViewKind, guessing, safe_integer};
use crate::{Descriptor, Error, MessagePort, SharedBuffer, Ticket};
use serde::de::value::MapDeserializer;
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde::ser::{self, Serialize, Serializer};
use std::cell::{Cell, RefCell};
use std::{fmt, iter, ptr};

pub(super) const NAME: &str = "$niso::Value";
/// Asks for a value that is [`Value::Elements`] if it is any buffer.
pub(super) const IN_PLACE_NAME: &str = "$niso::Elements";

thread_local! {
    /// A value between one side's call and the other's answer.
    static IN_HAND: Cell<Option<Value>> = const { Cell::new(None) };
    /// Is `IN_HAND` for an outgoing value that stays its owner's, or else null.
    static LENT: Cell<*const Value> = const { Cell::new(ptr::null()) };
    /// Values whose stand-ins serde may buffer, and read more than once.
    static PARKED: RefCell<Vec<Parked>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
enum Parked {
    Value(Value),
    /// It is not yet known whether its target wants a copy.
    Buffer(Form, Elements),
}

/// Drops the values parked during its life.
pub(super) struct Parking(usize);

impl Parking {
    pub(super) fn open() -> Self {
        Self(PARKED.try_with(|parked| parked.borrow().len()).unwrap_or(0))
    }
}

impl Drop for Parking {
    fn drop(&mut self) {
        // They are dropped outside the borrow, since the end of a port can run any destructor.
        drop(PARKED.try_with(|parked| parked.borrow_mut().split_off(self.0)));
    }
}

pub(super) fn take_outgoing(name: &str, copy: impl FnOnce(&Value) -> Value) -> Option<Value> {
    if name != NAME {
        return None;
    }
    // SAFETY: it is not null only during the call in `lend`, which borrows the value.
    unsafe { LENT.replace(ptr::null()).as_ref() }.map(copy).or_else(|| IN_HAND.take())
}

/// Gives a value to `ValueVisitor`, which has asked for it by the reserved name.
pub(super) fn hand_over<'de, V: Visitor<'de>>(value: Value, visitor: V) -> Result<V::Value, Error> {
    IN_HAND.set(Some(value));
    let visited = visitor.visit_none();
    IN_HAND.take();
    visited
}

/// Gives a stand-in to a visitor that takes anything.
pub(super) fn visit_parked<'de, V: Visitor<'de>>(value: Value, source: &Source, visitor: V) -> Result<V::Value, Error> {
    let refusal = Error::unmappable(format_args!("it is {}, which takes a niso::Value", value.describe()));
    guessing::note_parked(&value, PARKED.with_borrow(Vec::len));
    let value = match source.keep(&value)? {
        Some((form, elements)) => Parked::Buffer(form, elements),
        None => Parked::Value(source.own(value)),
    };
    let place = PARKED.with_borrow_mut(|parked| {
        parked.push(value);
        parked.len() - 1
    });
    visitor.visit_newtype_struct(MapDeserializer::<_, Error>::new(iter::once((NAME, place)))).map_err(|_| refusal)
}

fn pass<S: Serializer>(value: Value, serializer: S) -> Result<S::Ok, S::Error> {
    let refusal = Refusal(value.describe());
    IN_HAND.set(Some(value));
    let serialized = serializer.serialize_newtype_struct(NAME, &refusal);
    IN_HAND.take();
    serialized
}

fn lend<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    /// Ends the loan, also if another format panics.
    struct Loan;

    impl Drop for Loan {
        fn drop(&mut self) {
            LENT.set(ptr::null());
        }
    }

    let _loan = Loan;
    LENT.set(value);
    serializer.serialize_newtype_struct(NAME, &Refusal(value.describe()))
}

/// What another format finds inside the stand-in.
struct Refusal(&'static str);

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(ser::Error::custom(format_args!("only niso can serialize {}", self.0)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(boolean) => serializer.serialize_bool(*boolean),
            Self::Number(number) => match safe_integer(*number) {
                Some(integer) => serializer.serialize_i64(integer),
                None => serializer.serialize_f64(*number),
            },
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
            other => lend(other, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NAME, ValueVisitor(NAME))
    }
}

macro_rules! pass_as_value {
    ($type:ty, $name:ident, $expected:literal, $($pattern:pat $(if $guard:expr)? => $result:expr),*) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                pass(self.clone().into(), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match deserializer.deserialize_newtype_struct($name, ValueVisitor($name))? {
                    $($pattern $(if $guard)? => $result,)*
                    other => Err(de::Error::invalid_type(Unexpected::Other(other.describe()), &$expected)),
                }
            }
        }
    };
}

pass_as_value!(MessagePort, NAME, "a MessagePort", Value::Port(port) => Ok(port));
pass_as_value!(Ticket, NAME, "a port",
    Value::Ticket(ticket) => Ok(ticket),
    Value::Port(port) => port.export().map_err(|error| de::Error::custom(error.message()))
);
pass_as_value!(BigInt, NAME, "a BigInt",
    Value::BigInt(big) => Ok(big),
    Value::Number(number) => match safe_integer(number) {
        Some(integer) => Ok(i128::from(integer).into()),
        None => Err(de::Error::invalid_value(Unexpected::Float(number), &"a BigInt")),
    }
);
pass_as_value!(SharedBuffer, NAME, "a shared buffer", Value::SharedBuffer(buffer) => Ok(buffer));
pass_as_value!(Descriptor, NAME, "a descriptor", Value::Descriptor(descriptor) => Ok(descriptor));
pass_as_value!(Elements, IN_PLACE_NAME, "a typed array or ArrayBuffer",
    Value::Elements(elements) => Ok(elements),
    Value::View(kind, bytes) => take_over(kind, bytes),
    Value::ArrayBuffer(bytes) | Value::ResizableBuffer { bytes, .. } => take_over(ViewKind::Uint8, bytes)
);
pass_as_value!(NDArray, IN_PLACE_NAME, "an NDArray or a typed array",
    Value::NDArray(array) => Ok(*array),
    Value::Elements(elements) if elements.kind() != ViewKind::DataView => Ok(one_dimension(elements)),
    Value::View(kind, bytes) if kind != ViewKind::DataView => take_over(kind, bytes).map(one_dimension),
    Value::ArrayBuffer(bytes) | Value::ResizableBuffer { bytes, .. } => take_over(ViewKind::Uint8, bytes).map(one_dimension)
);

fn take_over<E: de::Error>(kind: ViewKind, bytes: Vec<u8>) -> Result<Elements, E> {
    Elements::of_bytes(kind, bytes).map_err(|error| E::custom(error.message()))
}

fn one_dimension(data: Elements) -> NDArray {
    let shape = [data.len()];
    NDArray::new(data, shape)
}

/// It has the name under which it asked for the value.
struct ValueVisitor(&'static str);

macro_rules! visit_as {
    ($make:expr; $($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok($make(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_as!(Value::Bool; visit_bool(bool));
    visit_as!(Value::Number; visit_f64(f64));
    visit_as!(Value::integer; visit_i64(i64), visit_u64(u64));
    visit_as!(Value::BigInt; visit_i128(i128), visit_u128(u128));
    visit_as!(Value::String; visit_str(&str), visit_string(String));

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        guessing::claim_bytes(bytes.len());
        Ok(Value::View(ViewKind::Uint8, bytes.to_vec()))
    }

    fn visit_byte_buf<E>(self, bytes: Vec<u8>) -> Result<Value, E> {
        guessing::claim_bytes(bytes.len());
        Ok(Value::View(ViewKind::Uint8, bytes))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(IN_HAND.take().unwrap_or(Value::Null))
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        iter::from_fn(|| access.next_element().transpose()).collect::<Result<_, _>>().map(Value::Array)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let entries: Vec<_> = iter::from_fn(|| access.next_entry().transpose()).collect::<Result<_, _>>()?;
        if let [(Value::String(key), Value::Number(place))] = entries.as_slice()
            && key == NAME
            && let Some(parked) = PARKED.with_borrow(|parked| parked.get(*place as usize).cloned())
        {
            guessing::claim_parked(*place as usize);
            return match parked {
                Parked::Value(value) => Ok(value),
                Parked::Buffer(_, elements) if self.0 == IN_PLACE_NAME => Ok(elements.into()),
                Parked::Buffer(form, elements) => Ok(form.own(elements.copy_bytes().map_err(de::Error::custom)?)),
            };
        }
        Ok(object_or_map(entries))
    }
}
