//! From a [`Value`] to serde's data model.

use super::span::{Form, Source, Span};
use super::{BigInt, Value, ViewKind, guessing, passage, safe_integer, time};
use crate::error::Step;
use crate::{Error, Result};
use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Unexpected, Visitor,
};
use std::borrow::Cow;

/// Converts a value to anything that serde can deserialize. What `T` cannot hold is an error.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    let spare = guessing::may_guess(&value).then(|| value.clone());
    let mut first = Some(value);
    guessing::retry(|| {
        deserialize(first.take().or_else(|| spare.clone()).unwrap_or_default(), &Source::new(&(), false))
    })
}

pub(super) fn deserialize<'de, T: Deserialize<'de>>(value: Value, source: &Source<'de>) -> Result<T> {
    let _parked = passage::Parking::open();
    T::deserialize(Deserializer(value, source))
}

struct Deserializer<'s, 'de>(Value, &'s Source<'de>);

impl<'de> Deserializer<'_, 'de> {
    fn mismatch(&self, expected: &dyn de::Expected) -> Error {
        Error::invalid_type(Unexpected::Other(self.0.describe()), expected)
    }

    /// For a visitor that has said what it wants, and so would not know a parked value.
    fn plain<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.visit_or(visitor, |this, visitor| Err(this.mismatch(&visitor)))
    }

    /// Visits what serde's data model has, and leaves the rest to `otherwise`.
    fn visit_or<V: Visitor<'de>>(self, visitor: V, otherwise: fn(Self, V) -> Result<V::Value>) -> Result<V::Value> {
        match self.0 {
            Value::Undefined | Value::Null => visitor.visit_unit(),
            Value::Bool(boolean) => visitor.visit_bool(boolean),
            Value::Number(number) => match safe_integer(number) {
                Some(integer) => visit_integer(integer.into(), visitor),
                None => visitor.visit_f64(number),
            },
            Value::BigInt(big) if fits_64_bits(&big) => visit_bigint(&big, visitor),
            Value::String(text) => visitor.visit_string(text),
            Value::Array(items) => visit_elements(items.into_iter(), self.1, visitor),
            Value::Object(entries) => {
                visit_entries(entries.into_iter().map(|(key, value)| (key.into(), value)), self.1, visitor)
            }
            Value::Map(entries) => visit_entries(entries.into_iter(), self.1, visitor),
            Value::View(ViewKind::Uint8, bytes) => visitor.visit_byte_buf(bytes),
            Value::Span(span @ Span { form: Form::View(ViewKind::Uint8), .. }) => self.visit_bytes(span, visitor),
            Value::Span(span @ Span { form: Form::Text, .. }) => visitor.visit_borrowed_str(self.text(span)?),
            other => otherwise(Self(other, self.1), visitor),
        }
    }

    fn visit_bytes<V: Visitor<'de>>(&self, span: Span, visitor: V) -> Result<V::Value> {
        let bytes = self.1.bytes(span);
        if self.1.lends { visitor.visit_borrowed_bytes(bytes) } else { visitor.visit_byte_buf(bytes.to_vec()) }
    }

    fn text(&self, span: Span) -> Result<&'de str> {
        str::from_utf8(self.1.bytes(span)).map_err(Error::custom)
    }

    fn integer<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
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

impl<'de> de::Deserializer<'de> for Deserializer<'_, 'de> {
    type Error = Error;

    deserialize_with!(plain: deserialize_bool deserialize_char deserialize_str deserialize_string);
    deserialize_with!(plain: deserialize_unit deserialize_map);
    deserialize_with!(deserialize_string: deserialize_identifier);
    deserialize_with!(integer: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    deserialize_with!(integer: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    deserialize_with!(deserialize_byte_buf: deserialize_bytes);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if !guessing::wants_plain_form(&self.0, self.1) {
            return self.visit_or(visitor, |this, visitor| passage::visit_parked(this.0, this.1, visitor));
        }
        match self.0 {
            Value::Date(_) => self.deserialize_struct(time::NAME, &[], visitor),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Number(number) if number.is_finite() && (number as f32).is_infinite() => {
                Err(Error::unmappable(format_args!("{number:e} is too large for an f32")))
            }
            Value::Number(number) => visitor.visit_f32(number as f32),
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
            Value::Elements(view) if view.kind().holds_plain_bytes() => visitor.visit_byte_buf(view.copy_bytes()?),
            Value::Span(span) if span.form.kind().is_some_and(ViewKind::holds_plain_bytes) => {
                self.visit_bytes(span, visitor)
            }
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
        let kept = match name {
            passage::NAME => None,
            passage::IN_PLACE_NAME => self.1.keep(&self.0)?,
            _ => return visitor.visit_newtype_struct(self),
        };
        passage::hand_over(kept.map_or_else(|| self.1.own(self.0), |(_, elements)| elements.into()), visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let (kind, bytes): (_, Cow<[u8]>) = match self.0 {
            Value::Array(items) | Value::Set(items) => return visit_elements(items.into_iter(), self.1, visitor),
            Value::ArrayBuffer(bytes) | Value::ResizableBuffer { bytes, .. } => (ViewKind::Uint8, bytes.into()),
            Value::View(kind, bytes) if bytes.len() % kind.element_size() == 0 => (kind, bytes.into()),
            Value::Elements(view) => (view.kind(), view.copy_bytes()?.into()),
            Value::Span(span) => (span.form.kind().ok_or_else(|| self.mismatch(&visitor))?, self.1.bytes(span).into()),
            _ => return Err(self.mismatch(&visitor)),
        };
        visit_elements(bytes.chunks_exact(kind.element_size()).map(|element| kind.element(element)), self.1, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0 {
            Value::Object(_) => self.plain(visitor),
            Value::Date(milliseconds) if name == time::NAME => {
                Self(time::fields_of(milliseconds)?, self.1).plain(visitor)
            }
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
            Value::Span(span @ Span { form: Form::Text, .. }) => {
                visitor.visit_enum(self.text(span)?.into_deserializer())
            }
            Value::Object(mut entries) if entries.len() == 1 => {
                let (name, contents) = entries.remove(0);
                visitor.visit_enum(Variant { name, contents: Self(contents, self.1) })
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

fn visit_elements<'de, V: Visitor<'de>>(
    items: impl ExactSizeIterator<Item = Value>,
    source: &Source<'de>,
    visitor: V,
) -> Result<V::Value> {
    let len = items.len();
    let mut elements = Items(items.enumerate(), source);
    let visited = visitor.visit_seq(&mut elements)?;
    match elements.0.len() {
        0 => Ok(visited),
        left => Err(Error::invalid_length(len, &format!("{} elements", len - left).as_str())),
    }
}

struct Items<'s, 'de, I>(I, &'s Source<'de>);

impl<'de, I: ExactSizeIterator<Item = (usize, Value)>> de::SeqAccess<'de> for Items<'_, 'de, I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Deserializer(item, self.1)).map(Some).map_err(|error| error.within(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

fn visit_entries<'de, V: Visitor<'de>>(
    entries: impl ExactSizeIterator<Item = (Value, Value)>,
    source: &Source<'de>,
    visitor: V,
) -> Result<V::Value> {
    visitor.visit_map(Entries { source, rest: entries.enumerate(), name: None, index: 0, value: Value::Undefined })
}

struct Entries<'s, 'de, I> {
    source: &'s Source<'de>,
    rest: I,
    /// The entry whose key was visited last.
    name: Option<String>,
    index: usize,
    value: Value,
}

impl<'de, I: ExactSizeIterator<Item = (usize, (Value, Value))>> de::MapAccess<'de> for Entries<'_, 'de, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, (key, value))) = self.rest.next() else { return Ok(None) };
        self.name = if let Value::String(name) = &key { Some(name.clone()) } else { None };
        (self.index, self.value) = (index, value);
        let step = self.name.as_deref().map_or(Step::MapKey(index), Step::Field);
        seed.deserialize(Deserializer(key, self.source)).map(Some).map_err(|error| error.within(step))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let step = self.name.as_deref().map_or(Step::MapValue(self.index), Step::Field);
        seed.deserialize(Deserializer(std::mem::take(&mut self.value), self.source)).map_err(|error| error.within(step))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

struct Variant<'s, 'de> {
    name: String,
    contents: Deserializer<'s, 'de>,
}

impl<'s, 'de> Variant<'s, 'de> {
    fn read<T>(self, read: impl FnOnce(Deserializer<'s, 'de>) -> Result<T>) -> Result<T> {
        read(self.contents).map_err(|error| error.within(Step::Field(&self.name)))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Error>::new(&self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.read(Deserialize::deserialize)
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
