//! The one copy of the large bytes that serde presents.
//!
//! serde lends bytes only until its call returns, and by then the rest of the value is not known. So they are copied
//! at once, into memory that then becomes the message, and which the library takes without a copy of its own.

use super::span::{Form, Span};
use super::{JsError, Value};
use crate::object::elements;
use crate::sys;
use std::ops::Range;

/// The room for what comes before the first buffer. It is a multiple of 8, which keeps that aligned.
const HEADROOM: usize = 4096;

/// The table of a value that is being written. Its buffers follow each other, behind the headroom.
#[derive(Default)]
pub(super) struct Staging {
    memory: Vec<u8>,
    spans: Vec<Range<usize>>,
}

/// A whole message, at the end of its memory.
pub(crate) struct Assembled {
    memory: Vec<u8>,
    start: usize,
}

impl AsRef<[u8]> for Assembled {
    fn as_ref(&self) -> &[u8] {
        &self.memory[self.start..]
    }
}

impl Staging {
    pub(super) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub(super) fn add(&mut self, form: Form, bytes: &[u8]) -> Value {
        if bytes.len() < sys::NISO_MIN_SEGMENT {
            return form.own(bytes.to_vec());
        }
        let start = self.memory.len().max(HEADROOM);
        // What follows the buffer gets as much room as what comes before it.
        self.memory.reserve(start - self.memory.len() + bytes.len() + HEADROOM);
        self.memory.resize(start, 0);
        self.memory.extend_from_slice(bytes);
        self.spans.push(start..self.memory.len());
        Value::Span(Span { form, index: self.spans.len() - 1 })
    }

    pub(super) fn bytes(&self, span: Span) -> &[u8] {
        &self.memory[self.spans[span.index].clone()]
    }

    /// Is `clone`, with a span for each large buffer.
    pub(super) fn copy(&mut self, value: &Value) -> Value {
        match value {
            Value::ArrayBuffer(bytes) => self.add(Form::ArrayBuffer, bytes),
            Value::View(kind, bytes) => self.add(Form::View(*kind), bytes),
            &Value::ResizableBuffer { ref bytes, max_length } => self.add(Form::Resizable { max_length }, bytes),
            Value::Array(items) => Value::Array(items.iter().map(|item| self.copy(item)).collect()),
            Value::Set(items) => Value::Set(items.iter().map(|item| self.copy(item)).collect()),
            Value::Object(entries) => Value::Object(self.copy_properties(entries)),
            &Value::SparseArray { length, ref entries } => {
                Value::SparseArray { length, entries: self.copy_properties(entries) }
            }
            Value::Map(entries) => {
                Value::Map(entries.iter().map(|(key, item)| (self.copy(key), self.copy(item))).collect())
            }
            Value::Error(error) => {
                let (name, message, stack) = (error.name.clone(), error.message.clone(), error.stack.clone());
                JsError { name, message, stack, cause: error.cause.as_ref().map(|cause| self.copy(cause)) }.into()
            }
            Value::HostObject { name, data } => Value::HostObject { name: name.clone(), data: self.copy(data).into() },
            other => other.clone(),
        }
    }

    fn copy_properties(&mut self, entries: &[(String, Value)]) -> Vec<(String, Value)> {
        entries.iter().map(|(key, item)| (key.clone(), self.copy(item))).collect()
    }

    /// Writes the other segments around the buffers. The first buffer stays where it is if what comes before it fits the
    /// headroom, and later ones move up. It gives itself back if a buffer was left out of the value.
    ///
    /// # Safety
    ///
    /// Each segment must be readable.
    pub(super) unsafe fn assemble(self, segments: &[sys::niso_bytes]) -> Result<Assembled, Self> {
        let mut spans = self.spans.iter().peekable();
        let base = self.memory.as_ptr().addr();
        let find = |segment: &sys::niso_bytes| spans.next_if(|span| base + span.start == segment.ptr.addr()).cloned();
        let sources: Vec<_> = segments.iter().map(find).collect();
        if spans.next().is_some() {
            return Err(self);
        }
        let size_of = |segments: &[sys::niso_bytes]| segments.iter().map(|segment| segment.len).sum::<usize>();
        let first = sources.iter().position(Option::is_some).unwrap_or(0);
        let (mut memory, start) = (self.memory, HEADROOM.saturating_sub(size_of(&segments[..first])));
        let mut end = start + size_of(segments);
        memory.resize(end, 0);
        // From the back, since each buffer moves up or not at all.
        for (segment, source) in segments.iter().zip(sources).rev() {
            end -= segment.len;
            match source {
                Some(span) if span.start == end => {}
                Some(span) => memory.copy_within(span, end),
                // SAFETY: the caller vouches for it, and it is none of the memory's.
                None => memory[end..][..segment.len].copy_from_slice(unsafe { elements(segment.ptr, segment.len) }),
            }
        }
        Ok(Assembled { memory, start })
    }
}
