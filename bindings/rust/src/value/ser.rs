//! From serde's data model to a [`Value`].

use super::span::Form;
use super::staging::Staging;
use super::{Value, ViewKind, deeper, passage, time};
use crate::error::Step;
use crate::{Error, Result};
use serde::ser::{self, Serialize};
use std::cell::RefCell;
use std::collections::HashSet;

/// Converts anything that serde can serialize. What would not arrive as it is, is an error.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value> {
    value.serialize(Serializer { depth: 0, staging: None })
}

/// Is [`to_value`] with a span for each large buffer.
pub(super) fn to_staged_value<T: Serialize + ?Sized>(value: &T) -> Result<(Value, Staging)> {
    let staging = RefCell::default();
    let value = value.serialize(Serializer { depth: 0, staging: Some(&staging) })?;
    Ok((value, staging.into_inner()))
}

/// Refuses the repeated keys that [`to_value`] would, in a value that is sent without it.
pub(super) fn check_keys(value: &Value, depth: usize) -> Result<()> {
    let check =
        |item, step| deeper(depth).and_then(|depth| check_keys(item, depth)).map_err(|error| error.within(step));
    match value {
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| check(item, Step::Index(index))),
        Value::Object(entries) => {
            entries.iter().try_for_each(|(key, item)| check(item, Step::Field(key)))?;
            check_unique(entries.iter().map(|(key, _)| key), entries.len())
        }
        _ => Ok(()),
    }
}

fn check_unique<'k>(mut keys: impl Iterator<Item = &'k String>, count: usize) -> Result<()> {
    let mut seen = HashSet::with_capacity(count);
    let repeated = keys.find(|&key| !seen.insert(key));
    repeated.map_or(Ok(()), |key| Err(Error::unmappable("the key appears twice").within(Step::Field(key))))
}

#[derive(Clone, Copy)]
struct Serializer<'s> {
    depth: usize,
    staging: Option<&'s RefCell<Staging>>,
}

impl<'s> Serializer<'s> {
    fn child<T: Serialize + ?Sized>(self, value: &T, step: Step) -> Result<Value> {
        deeper(self.depth).and_then(|depth| value.serialize(Self { depth, ..self })).map_err(|error| error.within(step))
    }

    fn collect<Item>(self, variant: Option<&'static str>, len: usize) -> Result<Collector<'s, Item>> {
        Ok(Collector { serializer: self, variant, items: Vec::with_capacity(len), key: None, is_time: false })
    }
}

macro_rules! serialize_as {
    ($make:expr; $($method:ident($type:ty)),*) => {$(
        fn $method(self, value: $type) -> Result<Value> {
            Ok($make(value.into()))
        }
    )*};
}

impl<'s> ser::Serializer for Serializer<'s> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Collector<'s, Value>;
    type SerializeTuple = Collector<'s, Value>;
    type SerializeTupleStruct = Collector<'s, Value>;
    type SerializeTupleVariant = Collector<'s, Value>;
    type SerializeMap = Collector<'s, (Value, Value)>;
    type SerializeStruct = Collector<'s, (String, Value)>;
    type SerializeStructVariant = Collector<'s, (String, Value)>;

    serialize_as!(Value::Bool; serialize_bool(bool));
    serialize_as!(Value::Number; serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_f32(f32));
    serialize_as!(Value::Number; serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_f64(f64));
    serialize_as!(Value::integer; serialize_i64(i64), serialize_u64(u64));
    serialize_as!(Value::BigInt; serialize_i128(i128), serialize_u128(u128));
    serialize_as!(Value::String; serialize_char(char), serialize_str(&str));

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value> {
        let form = Form::View(ViewKind::Uint8);
        Ok(self.staging.map_or_else(|| form.own(bytes.to_vec()), |staging| staging.borrow_mut().add(form, bytes)))
    }

    fn serialize_none(self) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value> {
        match value.serialize(self)? {
            Value::Null | Value::Undefined => {
                Err(Error::unmappable("it is Some of nothing, which would arrive as None"))
            }
            value => Ok(value),
        }
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Value> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<Value> {
        let copy = |lent: &Value| self.staging.map_or_else(|| lent.clone(), |staging| staging.borrow_mut().copy(lent));
        passage::take_outgoing(name, copy).map_or_else(|| value.serialize(self), Ok)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Value> {
        Ok(tagged(Some(variant), self.child(value, Step::Field(variant))?))
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Self::SerializeSeq> {
        self.collect(None, len.unwrap_or(0))
    }

    fn serialize_tuple(self, len: usize) -> Result<Self::SerializeTuple> {
        self.collect(None, len)
    }

    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Self::SerializeTupleStruct> {
        self.collect(None, len)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Self::SerializeTupleVariant> {
        self.collect(Some(variant), len)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Self::SerializeMap> {
        self.collect(None, len.unwrap_or(0))
    }

    fn serialize_struct(self, name: &'static str, len: usize) -> Result<Self::SerializeStruct> {
        Ok(Collector { is_time: name == time::NAME, ..self.collect(None, len)? })
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Self::SerializeStructVariant> {
        self.collect(Some(variant), len)
    }
}

/// A variant with contents is an object with one property.
fn tagged(variant: Option<&str>, contents: Value) -> Value {
    match variant {
        Some(variant) => Value::Object(vec![(variant.into(), contents)]),
        None => contents,
    }
}

struct Collector<'s, Item> {
    serializer: Serializer<'s>,
    variant: Option<&'static str>,
    items: Vec<Item>,
    /// A map's key, until its value comes.
    key: Option<Value>,
    is_time: bool,
}

impl<Item> Collector<'_, Item> {
    fn child<T: Serialize + ?Sized>(&self, value: &T, step: Step) -> Result<Value> {
        self.serializer.child(value, step).map_err(|error| match self.variant {
            Some(variant) => error.within(Step::Field(variant)),
            None => error,
        })
    }
}

macro_rules! collect_arrays {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Collector<'_, Value> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.items.push(self.child(value, Step::Index(self.items.len()))?);
                Ok(())
            }

            fn end(self) -> Result<Value> {
                Ok(tagged(self.variant, Value::Array(self.items)))
            }
        }
    )*};
}

collect_arrays!(SerializeSeq::serialize_element, SerializeTuple::serialize_element);
collect_arrays!(SerializeTupleStruct::serialize_field, SerializeTupleVariant::serialize_field);

macro_rules! collect_objects {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Collector<'_, (String, Value)> {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<()> {
                self.items.push((key.into(), self.child(value, Step::Field(key))?));
                Ok(())
            }

            fn end(self) -> Result<Value> {
                let date = self.is_time.then(|| time::date_of(&self.items)).flatten();
                Ok(date.unwrap_or_else(|| tagged(self.variant, Value::Object(self.items))))
            }
        }
    )*};
}

collect_objects!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Collector<'_, (Value, Value)> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key = Some(self.child(key, Step::MapKey(self.items.len()))?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let key = self.key.take().ok_or_else(|| Error::unmappable("a map's value came before its key"))?;
        let value = self.child(value, entry_step(&key, self.items.len()))?;
        self.items.push((key, value));
        Ok(())
    }

    fn end(self) -> Result<Value> {
        let names =
            self.items.iter().filter_map(|(key, _)| if let Value::String(key) = key { Some(key) } else { None });
        check_unique(names, self.items.len())?;
        Ok(object_or_map(self.items))
    }
}

pub(super) fn entry_step(key: &Value, index: usize) -> Step<'_> {
    if let Value::String(key) = key { Step::Field(key) } else { Step::MapValue(index) }
}

/// serde cannot tell a map from a struct with flattened fields, so string keys make an object.
pub(super) fn object_or_map(entries: Vec<(Value, Value)>) -> Value {
    if !entries.iter().all(|(key, _)| matches!(key, Value::String(_))) {
        return Value::Map(entries);
    }
    let named = |(key, value)| if let Value::String(key) = key { Some((key, value)) } else { None };
    Value::Object(entries.into_iter().filter_map(named).collect())
}
