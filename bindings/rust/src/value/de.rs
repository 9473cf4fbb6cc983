//! From a [`Value`] to serde's data model.

use super::{BigInt, Value, ViewKind, passage, safe_integer};
use crate::error::Step;
use crate::{Error, Result};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Unexpected, Visitor};

/// Converts a value to anything that serde can deserialize. What `T` cannot hold exactly is an error.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    let _parked = passage::Parking::open();
    T::deserialize(Deserializer(value))
}

struct Deserializer(Value);

impl Deserializer {
    fn mismatch(&self, expected: &dyn de::Expected) -> Error {
        Error::invalid_type(Unexpected::Other(self.0.describe()), expected)
    }

    /// For a visitor that has said what it wants, and so would not know a parked value.
    fn plain<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit_or(visitor, |this, visitor| Err(this.mismatch(&visitor)))
    }

    /// Visits what serde's data model has, and leaves the rest to `otherwise`.
    fn visit_or<'de, V: Visitor<'de>>(
        self,
        visitor: V,
        otherwise: fn(Self, V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        match self.0 {
            Value::Undefined | Value::Null => visitor.visit_unit(),
            Value::Bool(boolean) => visitor.visit_bool(boolean),
            Value::Number(number) => match safe_integer(number) {
                Some(integer) => visit_integer(integer.into(), visitor),
                None => visitor.visit_f64(number),
            },
            Value::BigInt(big) if fits_64_bits(&big) => visit_bigint(&big, visitor),
            Value::String(text) => visitor.visit_string(text),
            Value::Array(items) => visit_elements(items.into_iter(), visitor),
            Value::Object(entries) => {
                visit_entries(entries.into_iter().map(|(key, value)| (key.into(), value)), visitor)
            }
            Value::Map(entries) => visit_entries(entries.into_iter(), visitor),
            Value::View(ViewKind::Uint8, bytes) => visitor.visit_byte_buf(bytes),
            other => otherwise(Self(other), visitor),
        }
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Number(number) if number.fract() == 0.0 && number.abs() < i128::MAX as f64 => {
                visit_integer(number as i128, visitor)
            }
            Value::BigInt(big) => visit_bigint(&big, visitor),
            _ => self.plain(visitor),
        }
    }
}

macro_rules! deserialize_with {
    ($helper:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$helper(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Deserializer {
    type Error = Error;

    deserialize_with!(plain: deserialize_bool deserialize_char deserialize_str deserialize_string);
    deserialize_with!(plain: deserialize_unit deserialize_map);
    deserialize_with!(deserialize_string: deserialize_identifier);
    deserialize_with!(integer: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    deserialize_with!(integer: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    deserialize_with!(deserialize_byte_buf: deserialize_bytes);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit_or(visitor, |this, visitor| passage::visit_parked(this.0, visitor))
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Number(number) if number.is_nan() || f64::from(number as f32) == number => {
                visitor.visit_f32(number as f32)
            }
            Value::Number(number) => Err(Error::unmappable(format_args!("an f32 cannot hold {number} exactly"))),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Number(number) => visitor.visit_f64(number),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::ArrayBuffer(bytes) | Value::ResizableBuffer { bytes, .. } => visitor.visit_byte_buf(bytes),
            Value::View(kind, bytes) if kind.holds_plain_bytes() => visitor.visit_byte_buf(bytes),
            _ => self.plain(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Undefined | Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        self.plain(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if name == passage::NAME { passage::hand_over(self.0, visitor) } else { visitor.visit_newtype_struct(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let (kind, bytes) = match self.0 {
            Value::Array(items) | Value::Set(items) => return visit_elements(items.into_iter(), visitor),
            Value::ArrayBuffer(bytes) | Value::ResizableBuffer { bytes, .. } => (ViewKind::Uint8, bytes),
            Value::View(kind, bytes) if bytes.len() % kind.element_size() == 0 => (kind, bytes),
            _ => return Err(self.mismatch(&visitor)),
        };
        visit_elements(bytes.chunks_exact(kind.element_size()).map(|element| kind.element(element)), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Value::Object(_) => self.plain(visitor),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.into_deserializer()),
            Value::Object(mut entries) if entries.len() == 1 => {
                let (name, contents) = entries.remove(0);
                visitor.visit_enum(Variant { name, contents })
            }
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

fn fits_64_bits(big: &BigInt) -> bool {
    big.to_i128().is_some_and(|integer| (i64::MIN.into()..=u64::MAX.into()).contains(&integer))
}

/// Takes the narrowest way, since many visitors know no 128-bit integers.
fn visit_integer<'de, V: Visitor<'de>>(integer: i128, visitor: V) -> Result<V::Value> {
    match (u64::try_from(integer), i64::try_from(integer)) {
        (Ok(unsigned), _) => visitor.visit_u64(unsigned),
        (_, Ok(signed)) => visitor.visit_i64(signed),
        _ => visitor.visit_i128(integer),
    }
}

fn visit_bigint<'de, V: Visitor<'de>>(big: &BigInt, visitor: V) -> Result<V::Value> {
    match (big.to_i128(), big.to_u128()) {
        (Some(signed), _) => visit_integer(signed, visitor),
        (_, Some(unsigned)) => visitor.visit_u128(unsigned),
        _ => Err(Error::invalid_value(Unexpected::Other("a BigInt beyond 128 bits"), &visitor)),
    }
}

fn visit_elements<'de, V: Visitor<'de>>(items: impl ExactSizeIterator<Item = Value>, visitor: V) -> Result<V::Value> {
    let len = items.len();
    let mut elements = Elements(items.enumerate());
    let visited = visitor.visit_seq(&mut elements)?;
    match elements.0.len() {
        0 => Ok(visited),
        left => Err(Error::invalid_length(len, &format!("{} elements", len - left).as_str())),
    }
}

struct Elements<I>(I);

impl<'de, I: ExactSizeIterator<Item = (usize, Value)>> de::SeqAccess<'de> for Elements<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Deserializer(item)).map(Some).map_err(|error| error.within(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

fn visit_entries<'de, V: Visitor<'de>>(
    entries: impl ExactSizeIterator<Item = (Value, Value)>,
    visitor: V,
) -> Result<V::Value> {
    visitor.visit_map(Entries { rest: entries.enumerate(), name: None, index: 0, value: Value::Undefined })
}

struct Entries<I> {
    rest: I,
    /// The entry whose key was visited last.
    name: Option<String>,
    index: usize,
    value: Value,
}

impl<'de, I: ExactSizeIterator<Item = (usize, (Value, Value))>> de::MapAccess<'de> for Entries<I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, (key, value))) = self.rest.next() else { return Ok(None) };
        self.name = if let Value::String(name) = &key { Some(name.clone()) } else { None };
        (self.index, self.value) = (index, value);
        let step = self.name.as_deref().map_or(Step::MapKey(index), Step::Field);
        seed.deserialize(Deserializer(key)).map(Some).map_err(|error| error.within(step))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let step = self.name.as_deref().map_or(Step::MapValue(self.index), Step::Field);
        seed.deserialize(Deserializer(std::mem::take(&mut self.value))).map_err(|error| error.within(step))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

struct Variant {
    name: String,
    contents: Value,
}

impl Variant {
    fn read<T>(self, read: impl FnOnce(Deserializer) -> Result<T>) -> Result<T> {
        read(Deserializer(self.contents)).map_err(|error| error.within(Step::Field(&self.name)))
    }
}

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Error>::new(&self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.read(de::Deserialize::deserialize)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.read(|contents| seed.deserialize(contents))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.read(|contents| de::Deserializer::deserialize_seq(contents, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        self.read(|contents| de::Deserializer::deserialize_struct(contents, "", fields, visitor))
    }
}
