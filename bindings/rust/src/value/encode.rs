//! From a [`Value`] to bytes, by way of the library's tree.

use super::outgoing::{Route, Segments};
use super::span::Form;
use super::staging::Staging;
use super::{Elements, JsError, NDArray, PROXY_NAME, REGEXP_FLAGS, STREAM_NAME, Value, deeper, wtf8};
use crate::error::{Step, check};
use crate::sys::{self, niso_value, niso_value_as};
use crate::{Attachment, Error, MessagePort, Result, Ticket};
use std::ptr;

/// An entry of a transfer list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cargo<'v> {
    Port(&'v MessagePort),
    Ticket(&'v Ticket),
}

/// Adds the value's ports to the cargo. The segments may point into the value and the staging.
pub(super) fn encode<'v>(
    value: &'v Value,
    staging: &Staging,
    route: Route,
    cargo: &mut Vec<Cargo<'v>>,
) -> Result<(Segments, Vec<Attachment>)> {
    let mut builder =
        Builder { route, staging, cargo, attachments: Vec::new(), lists: Vec::new(), strings: Vec::new() };
    let root = builder.node(value, 0)?;
    let mut list = sys::niso_segments { ptr: ptr::null(), len: 0 };
    // SAFETY: the tree points only into `value`, `staging` and `builder`, which all outlive the call.
    check(unsafe { sys::niso_value_encode_segments(&root, &mut list) })?;
    Ok((Segments(list), builder.attachments))
}

/// Keeps what the nodes point to, beyond the value itself.
struct Builder<'t, 'v> {
    route: Route<'t>,
    staging: &'t Staging,
    cargo: &'t mut Vec<Cargo<'v>>,
    attachments: Vec<Attachment>,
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
                (sys::NISO_VALUE_HOST_OBJECT, vec![string(name), self.host_data(name, data, depth)?])
            }
            &Value::ResizableBuffer { ref bytes, max_length } => {
                return Ok(self.buffer(Form::Resizable { max_length }, bytes));
            }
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
            Value::ArrayBuffer(bytes) => return Ok(self.buffer(Form::ArrayBuffer, bytes)),
            Value::View(kind, bytes) => return Ok(self.buffer(Form::View(*kind), bytes)),
            &Value::Span(span) => return Ok(self.buffer(span.form, self.staging.bytes(span))),
            Value::Elements(elements) => return self.view(elements),
            Value::NDArray(array) => return self.nd_array(array),
            Value::SharedBuffer(buffer) => return self.attach(sys::NISO_SHARED_BUFFER_NAME, buffer.clone().into()),
            Value::Descriptor(file) => return self.attach(sys::NISO_DESCRIPTOR_NAME, file.clone().into()),
            Value::Port(port) => return self.port(Cargo::Port(port)),
            Value::Ticket(ticket) => return self.port(Cargo::Ticket(ticket)),
        };
        Ok(self.list(kind, items))
    }

    fn host_data(&mut self, name: &str, data: &'v Value, depth: usize) -> Result<niso_value> {
        let node = self.node(data, depth)?;
        match name {
            PROXY_NAME => Err(Error::unmappable("a Service can only be a whole argument or result")),
            // SAFETY: a port's node has an index.
            STREAM_NAME if node.type_ == sys::NISO_VALUE_PORT => Ok(number(unsafe { node.as_.index }.into())),
            _ => Ok(node),
        }
    }

    fn list(&mut self, kind: u16, items: Vec<niso_value>) -> niso_value {
        let list = sys::niso_values { ptr: items.as_ptr(), len: items.len() };
        self.lists.push(items);
        leaf(kind, niso_value_as { items: list })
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

    fn buffer(&mut self, form: Form, bytes: &[u8]) -> niso_value {
        let contents = span(sys::NISO_VALUE_BUFFER, 0, bytes);
        match form {
            Form::ArrayBuffer => contents,
            Form::Resizable { max_length } => {
                self.list(sys::NISO_VALUE_RESIZABLE_BUFFER, vec![contents, number(max_length.into())])
            }
            Form::View(kind) => span(sys::NISO_VALUE_VIEW, kind as u16, bytes),
            Form::Text => span(sys::NISO_VALUE_STRING, 0, bytes),
        }
    }

    fn view(&mut self, elements: &Elements) -> Result<niso_value> {
        let Some((buffer, range)) = elements.shared_buffer() else {
            return Ok(self.buffer(Form::View(elements.kind()), elements.as_bytes()?));
        };
        let buffer = self.attach(sys::NISO_SHARED_BUFFER_NAME, buffer.clone().into())?;
        let parts = vec![buffer, number(range.start as f64), number(range.len() as f64)];
        Ok(niso_value { subtype: elements.kind() as u16, ..self.list(sys::NISO_VALUE_SLICE, parts) })
    }

    /// The library judges the shape.
    fn nd_array(&mut self, array: &NDArray) -> Result<niso_value> {
        let elements = self.view(&array.data)?;
        if array.is_flat() {
            return Ok(elements);
        }
        let shape = array.shape.iter().map(|&extent| number(extent as f64)).collect();
        let mut parts = vec![elements, self.list(sys::NISO_VALUE_ARRAY, shape)];
        parts.extend(array.is_bool.then(|| string("bool")));
        let data = self.list(sys::NISO_VALUE_ARRAY, parts);
        Ok(self.list(sys::NISO_VALUE_HOST_OBJECT, vec![string(sys::NISO_ND_ARRAY_NAME), data]))
    }

    fn attach(&mut self, name: &'static str, attachment: Attachment) -> Result<niso_value> {
        if let Route::Bytes = self.route {
            return Err(Error::unmappable("only post_message can send a shared buffer or a descriptor"));
        }
        let index = index_in(&mut self.attachments, attachment);
        Ok(self.list(sys::NISO_VALUE_HOST_OBJECT, vec![string(name), number(index as f64)]))
    }

    fn port(&mut self, item: Cargo<'v>) -> Result<niso_value> {
        let Route::Port(sender) = self.route else {
            return Err(Error::unmappable("a port can only be sent through a port"));
        };
        if matches!(item, Cargo::Port(port) if !sender.shares_dom(port.object())) {
            return Err(Error::unmappable("the port belongs to another dom; export it, and send the ticket"));
        }
        Ok(leaf(sys::NISO_VALUE_PORT, niso_value_as { index: index_in(self.cargo, item) as u32 }))
    }
}

/// Adds the item unless it is there.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|listed| *listed == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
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
