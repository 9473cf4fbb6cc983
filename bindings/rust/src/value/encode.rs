//! From a [`Value`] to bytes, by way of the library's tree.

use super::{JsError, REGEXP_FLAGS, Value, deeper, wtf8};
use crate::error::{Step, check};
use crate::object::elements;
use crate::sys::{self, niso_value, niso_value_as};
use crate::{Error, MessagePort, Result, Ticket};
use std::ops::Deref;
use std::ptr;

/// An entry of a transfer list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cargo<'v> {
    Port(&'v MessagePort),
    Ticket(&'v Ticket),
}

/// The sending port, and the transfer list to add the value's ports to.
type Transfer<'t, 'v> = Option<(&'t MessagePort, &'t mut Vec<Cargo<'v>>)>;

/// A serialized value, in the library's memory.
pub(crate) struct Encoded(sys::niso_bytes);

impl Encoded {
    pub(crate) fn new<'v>(value: &'v Value, transfer: Transfer<'_, 'v>) -> Result<Self> {
        let mut builder = Builder { transfer, lists: Vec::new(), strings: Vec::new() };
        let root = builder.node(value, 0)?;
        let mut bytes = sys::niso_bytes { ptr: ptr::null(), len: 0 };
        // SAFETY: the tree points only into `value` and `builder`, which both outlive the call.
        check(unsafe { sys::niso_value_encode(&root, &mut bytes) })?;
        Ok(Self(bytes))
    }

    pub(crate) fn from_json(json: &str) -> Result<Self> {
        let mut bytes = sys::niso_bytes { ptr: ptr::null(), len: 0 };
        // SAFETY: the text outlives the call, and `bytes` is writable.
        check(unsafe { sys::niso_value_from_json(json.as_ptr().cast(), json.len(), &mut bytes) })?;
        Ok(Self(bytes))
    }
}

impl Deref for Encoded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the library wrote these bytes, which last until `drop`.
        unsafe { elements(self.0.ptr, self.0.len) }
    }
}

impl Drop for Encoded {
    fn drop(&mut self) {
        // SAFETY: the bytes are ours, and no longer borrowed.
        unsafe { sys::niso_bytes_free(&mut self.0) };
    }
}

/// Keeps what the nodes point to, beyond the value itself.
struct Builder<'t, 'v> {
    transfer: Transfer<'t, 'v>,
    lists: Vec<Vec<niso_value>>,
    strings: Vec<Vec<u8>>,
}

impl<'v> Builder<'_, 'v> {
    fn node(&mut self, value: &'v Value, depth: usize) -> Result<niso_value> {
        let depth = deeper(depth)?;
        let (kind, items) = match value {
            Value::Array(items) => (sys::NISO_VALUE_ARRAY, self.elements(items, depth)?),
            Value::Set(items) => (sys::NISO_VALUE_SET, self.elements(items, depth)?),
            Value::Object(entries) => (sys::NISO_VALUE_OBJECT, self.properties(Vec::new(), entries, depth)?),
            Value::SparseArray { length, entries } => {
                (sys::NISO_VALUE_SPARSE_ARRAY, self.properties(vec![number((*length).into())], entries, depth)?)
            }
            Value::Map(entries) => (sys::NISO_VALUE_MAP, self.entries(entries, depth)?),
            Value::Error(error) => (sys::NISO_VALUE_ERROR, self.error(error, depth)?),
            Value::DomException(error) => (sys::NISO_VALUE_DOM_EXCEPTION, self.error(error, depth)?),
            Value::Boxed(inner) => (sys::NISO_VALUE_BOX, vec![self.node(inner, depth)?]),
            Value::HostObject { name, data } => {
                (sys::NISO_VALUE_HOST_OBJECT, vec![string(name), self.node(data, depth)?])
            }
            Value::ResizableBuffer { bytes, max_length } => (
                sys::NISO_VALUE_RESIZABLE_BUFFER,
                vec![span(sys::NISO_VALUE_BUFFER, 0, bytes), number((*max_length).into())],
            ),
            Value::Undefined => return Ok(empty(sys::NISO_VALUE_UNDEFINED)),
            Value::Null => return Ok(empty(sys::NISO_VALUE_NULL)),
            &Value::Bool(boolean) => return Ok(leaf(sys::NISO_VALUE_BOOLEAN, niso_value_as { boolean })),
            &Value::Number(value) => return Ok(number(value)),
            &Value::Date(number) => return Ok(leaf(sys::NISO_VALUE_DATE, niso_value_as { number })),
            Value::BigInt(big) => return Ok(span(sys::NISO_VALUE_BIGINT, big.is_negative().into(), big.magnitude())),
            Value::String(text) => return Ok(string(text)),
            Value::Utf16(units) => return Ok(self.utf16(units)),
            Value::RegExp { source, flags } => {
                return Ok(span(sys::NISO_VALUE_REGEXP, flag_bits(flags)?, source.as_bytes()));
            }
            Value::ArrayBuffer(bytes) => return Ok(span(sys::NISO_VALUE_BUFFER, 0, bytes)),
            Value::View(kind, bytes) => return Ok(span(sys::NISO_VALUE_VIEW, *kind as u16, bytes)),
            Value::Port(port) => return self.port(Cargo::Port(port)),
            Value::Ticket(ticket) => return self.port(Cargo::Ticket(ticket)),
        };
        let list = sys::niso_values { ptr: items.as_ptr(), len: items.len() };
        self.lists.push(items);
        Ok(leaf(kind, niso_value_as { items: list }))
    }

    fn child(&mut self, value: &'v Value, step: Step, depth: usize) -> Result<niso_value> {
        self.node(value, depth).map_err(|error| error.within(step))
    }

    fn elements(&mut self, items: &'v [Value], depth: usize) -> Result<Vec<niso_value>> {
        let mut nodes = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            nodes.push(self.child(item, Step::Index(index), depth)?);
        }
        Ok(nodes)
    }

    fn properties(
        &mut self,
        mut nodes: Vec<niso_value>,
        entries: &'v [(String, Value)],
        depth: usize,
    ) -> Result<Vec<niso_value>> {
        nodes.reserve(2 * entries.len());
        for (key, value) in entries {
            nodes.extend([string(key), self.child(value, Step::Field(key), depth)?]);
        }
        Ok(nodes)
    }

    fn entries(&mut self, entries: &'v [(Value, Value)], depth: usize) -> Result<Vec<niso_value>> {
        let mut nodes = Vec::with_capacity(2 * entries.len());
        for (index, (key, value)) in entries.iter().enumerate() {
            nodes.push(self.child(key, Step::MapKey(index), depth)?);
            nodes.push(self.child(value, Step::MapValue(index), depth)?);
        }
        Ok(nodes)
    }

    fn error(&mut self, error: &'v JsError, depth: usize) -> Result<Vec<niso_value>> {
        let optional = |text: &Option<String>| text.as_deref().map_or(empty(sys::NISO_VALUE_UNDEFINED), string);
        let mut nodes = vec![string(&error.name), optional(&error.message), optional(&error.stack)];
        if let Some(cause) = &error.cause {
            nodes.push(self.child(cause, Step::Field("cause"), depth)?);
        }
        Ok(nodes)
    }

    fn utf16(&mut self, units: &[u16]) -> niso_value {
        let bytes = wtf8::from_utf16(units);
        let node = span(sys::NISO_VALUE_STRING, 0, &bytes);
        self.strings.push(bytes);
        node
    }

    fn port(&mut self, item: Cargo<'v>) -> Result<niso_value> {
        let Some((sender, list)) = &mut self.transfer else {
            return Err(Error::unmappable("a port can only be sent through a port"));
        };
        if matches!(item, Cargo::Port(port) if !sender.shares_dom(port.object())) {
            return Err(Error::unmappable("the port belongs to another dom; export it, and send the ticket"));
        }
        let index = list.iter().position(|&listed| listed == item).unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        });
        Ok(leaf(sys::NISO_VALUE_PORT, niso_value_as { index: index as u32 }))
    }
}

fn leaf(kind: u16, content: niso_value_as) -> niso_value {
    niso_value { type_: kind, subtype: 0, id: 0, as_: content }
}

fn empty(kind: u16) -> niso_value {
    leaf(kind, niso_value_as { index: 0 })
}

fn number(number: f64) -> niso_value {
    leaf(sys::NISO_VALUE_NUMBER, niso_value_as { number })
}

/// Serves strings too, which have the layout of bytes.
fn span(kind: u16, subtype: u16, bytes: &[u8]) -> niso_value {
    niso_value {
        subtype,
        ..leaf(kind, niso_value_as { bytes: sys::niso_bytes { ptr: bytes.as_ptr(), len: bytes.len() } })
    }
}

fn string(text: &str) -> niso_value {
    span(sys::NISO_VALUE_STRING, 0, text.as_bytes())
}

fn flag_bits(flags: &str) -> Result<u16> {
    flags.chars().try_fold(0, |bits, flag| match REGEXP_FLAGS.iter().find(|(letter, _)| *letter == flag) {
        Some((_, bit)) if bits & bit == 0 => Ok(bits | bit),
        _ => Err(Error::unmappable(format_args!("{flags:?} are not the flags of a RegExp"))),
    })
}
