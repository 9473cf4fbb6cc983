//! Stands for a buffer while a value is converted, so that the conversion does not copy it.

use super::{Elements, Value, ViewKind};
use crate::{Attachment, Result};

/// Names bytes in a table of the conversion's. No value that a program gets has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub(super) form: Form,
    pub(super) index: usize,
}

/// What a span's bytes are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    ArrayBuffer,
    Resizable {
        max_length: u32,
    },
    View(ViewKind),
    /// Valid UTF-8.
    Text,
}

impl Form {
    pub(super) fn own(self, bytes: Vec<u8>) -> Value {
        match self {
            Self::ArrayBuffer => Value::ArrayBuffer(bytes),
            Self::Resizable { max_length } => Value::ResizableBuffer { bytes, max_length },
            Self::View(kind) => Value::View(kind, bytes),
            Self::Text => Value::String(String::from_utf8(bytes).unwrap_or_default()),
        }
    }

    /// The kind of a buffer's elements.
    pub(super) fn kind(self) -> Option<ViewKind> {
        match self {
            Self::ArrayBuffer | Self::Resizable { .. } => Some(ViewKind::Uint8),
            Self::View(kind) => Some(kind),
            Self::Text => None,
        }
    }
}

/// What a value has arrived in. Each method is called only for a value that needs it.
pub(crate) trait Carrier {
    fn ports(&self) -> Result<Vec<Value>> {
        Ok(Vec::new())
    }

    /// Bytes alone have `None`.
    fn attachments(&self) -> Result<Option<Vec<Attachment>>> {
        Ok(None)
    }

    /// Makes large bytes of the message last, at the same address or at one that is aligned to 8.
    fn keep(&self, _bytes: &[u8]) -> Option<Elements> {
        None
    }
}

/// Bytes alone.
impl Carrier for () {}

/// The table of a value that is being read.
pub(super) struct Source<'de> {
    pub(super) carrier: &'de dyn Carrier,
    /// The target may borrow bytes and strings.
    pub(super) lends: bool,
    spans: Vec<&'de [u8]>,
}

impl<'de> Source<'de> {
    pub(super) fn new(carrier: &'de dyn Carrier, lends: bool) -> Self {
        Self { carrier, lends, spans: Vec::new() }
    }

    pub(super) fn add(&mut self, form: Form, bytes: &'de [u8]) -> Value {
        self.spans.push(bytes);
        Value::Span(Span { form, index: self.spans.len() - 1 })
    }

    pub(super) fn bytes(&self, span: Span) -> &'de [u8] {
        self.spans[span.index]
    }

    /// Returns `None` unless the value is the span of a buffer.
    pub(super) fn keep(&self, value: &Value) -> Result<Option<(Form, Elements)>> {
        let &Value::Span(span) = value else { return Ok(None) };
        let keep = |kind| Ok((span.form, Elements::keep(kind, self.bytes(span), self.carrier)?));
        span.form.kind().map(keep).transpose()
    }

    /// Replaces each span with a copy of its bytes.
    pub(super) fn own(&self, mut value: Value) -> Value {
        if !self.spans.is_empty() {
            self.own_within(&mut value);
        }
        value
    }

    fn own_within(&self, value: &mut Value) {
        match value {
            &mut Value::Span(span) => *value = span.form.own(self.bytes(span).to_vec()),
            Value::Array(items) | Value::Set(items) => items.iter_mut().for_each(|item| self.own_within(item)),
            Value::Object(entries) | Value::SparseArray { entries, .. } => {
                entries.iter_mut().for_each(|(_, item)| self.own_within(item));
            }
            Value::Map(entries) => {
                entries.iter_mut().flat_map(|(key, item)| [key, item]).for_each(|item| self.own_within(item));
            }
            Value::Error(error) | Value::DomException(error) => {
                error.cause.iter_mut().for_each(|cause| self.own_within(cause));
            }
            Value::Boxed(inner) | Value::HostObject { data: inner, .. } => self.own_within(inner),
            _ => {}
        }
    }
}
