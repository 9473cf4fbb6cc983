//! From bytes to a [`Value`], by way of the library's tree.

use super::span::{Carrier, Form, Source};
use super::{
    BigInt, Elements, JsError, NDArray, REGEXP_FLAGS, STREAM_NAME, Value, ViewKind, de, deeper, guessing, wtf8,
};
use crate::error::{Step, check};
use crate::object::elements;
use crate::sys::{self, niso_value};
use crate::{Attachment, Error, Result, SharedBuffer};
use serde::de::{Deserialize, DeserializeOwned};
use std::collections::{HashMap, HashSet};
use std::ptr;

/// A few bytes of shared references can stand for a tree of any size, so their copies have a limit.
const MAX_COPIED_BYTES: usize = 64 << 20;

/// A decoded value, in the library's memory. Its large buffers point into the message.
pub(crate) struct Tree(*mut niso_value);

// SAFETY: the tree never changes, belongs to no dom, and may be freed on any thread.
unsafe impl Send for Tree {}
// SAFETY: as above.
unsafe impl Sync for Tree {}

impl Tree {
    /// # Safety
    ///
    /// If there are at least `NISO_MIN_SEGMENT` bytes, they must last unchanged for as long as the tree is read.
    pub(crate) unsafe fn decode(bytes: &[u8]) -> Result<Self> {
        let mut root = ptr::null_mut();
        // SAFETY: the bytes outlive the call, and `root` is writable.
        check(unsafe { sys::niso_value_decode_in_place(bytes.as_ptr(), bytes.len(), &mut root) })?;
        Ok(Self(root))
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, carrier: &dyn Carrier) -> Result<T> {
        self.read_from(carrier, false)
    }

    pub(crate) fn lend<'de, T: Deserialize<'de>>(&'de self, carrier: &'de dyn Carrier) -> Result<T> {
        self.read_from(carrier, true)
    }

    fn read_from<'de, T: Deserialize<'de>>(&'de self, carrier: &'de dyn Carrier, lends: bool) -> Result<T> {
        guessing::retry(|| {
            let (value, source) = self.to_value(Source::new(carrier, lends))?;
            de::deserialize(value, &source)
        })
    }

    /// A property of the root that is a string or a number. It can be read even if the rest cannot.
    pub(crate) fn simple_property(&self, name: &str) -> Option<Value> {
        // SAFETY: the root lasts until `drop`.
        let root = Node(unsafe { &*self.0 });
        let (sys::NISO_VALUE_OBJECT, Content::Items(items)) = (root.0.type_, root.content()) else { return None };
        let is_named =
            |entry: &&[niso_value]| matches!(Node(&entry[0]).content(), Content::Bytes(key) if key == name.as_bytes());
        let node = Node(items.chunks(2).find(is_named)?.get(1)?);
        match (node.0.type_, node.content()) {
            (sys::NISO_VALUE_NUMBER, Content::Number(number)) => Some(number.into()),
            (sys::NISO_VALUE_STRING, Content::Bytes(text)) => str::from_utf8(text).ok().map(Value::from),
            _ => None,
        }
    }

    fn to_value<'t>(&'t self, source: Source<'t>) -> Result<(Value, Source<'t>)> {
        let (named, open) = (HashMap::new(), HashSet::new());
        let mut reader = Reader { source, ports: None, attachments: None, named, open, copying: 0, copied: 0 };
        // SAFETY: the root lasts until `drop`.
        let value = reader.value(Node(unsafe { &*self.0 }), 0)?;
        Ok((value, reader.source))
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: the tree is ours, and no longer borrowed.
        unsafe { sys::niso_value_free(self.0) };
    }
}

/// A node of a `Tree`, whose type therefore says truly which member of the union is set.
#[derive(Clone, Copy)]
struct Node<'t>(&'t niso_value);

enum Content<'t> {
    Nothing,
    Boolean(bool),
    Number(f64),
    Index(u32),
    Bytes(&'t [u8]),
    Items(&'t [niso_value]),
}

impl<'t> Node<'t> {
    fn content(self) -> Content<'t> {
        use sys::*;
        let union = &self.0.as_;
        // SAFETY: each type reads the member that the header names for it, and strings have the layout of
        // bytes. What a member points to lasts as long as the tree.
        unsafe {
            match self.0.type_ {
                NISO_VALUE_BOOLEAN => Content::Boolean(union.boolean),
                NISO_VALUE_NUMBER | NISO_VALUE_DATE => Content::Number(union.number),
                NISO_VALUE_PORT | NISO_VALUE_REFERENCE => Content::Index(union.index),
                NISO_VALUE_BIGINT | NISO_VALUE_STRING | NISO_VALUE_REGEXP | NISO_VALUE_BUFFER | NISO_VALUE_VIEW => {
                    Content::Bytes(elements(union.bytes.ptr, union.bytes.len))
                }
                NISO_VALUE_ARRAY..=NISO_VALUE_SET | NISO_VALUE_ERROR | NISO_VALUE_BOX..=NISO_VALUE_HOST_OBJECT => {
                    Content::Items(elements(union.items.ptr, union.items.len))
                }
                _ => Content::Nothing,
            }
        }
    }

    fn number(self) -> Option<f64> {
        if let Content::Number(number) = self.content() { Some(number) } else { None }
    }

    /// The contents of a buffer, resizable or not.
    fn buffer(self) -> Option<&'t [u8]> {
        match (self.0.type_, self.content()) {
            (sys::NISO_VALUE_BUFFER, Content::Bytes(bytes)) => Some(bytes),
            (sys::NISO_VALUE_RESIZABLE_BUFFER, Content::Items([contents, _])) => Node(contents).buffer(),
            _ => None,
        }
    }
}

/// What a view covers.
enum Shown<'t> {
    Bytes(ViewKind, &'t [u8]),
    Shared(Elements),
}

struct Reader<'t> {
    source: Source<'t>,
    ports: Option<Vec<Value>>,
    attachments: Option<Vec<Attachment>>,
    named: HashMap<u32, Node<'t>>,
    /// The ids of the nodes that enclose this one.
    open: HashSet<u32>,
    /// How many references are being followed, and how much they have cost so far.
    copying: usize,
    copied: usize,
}

impl<'t> Reader<'t> {
    fn value(&mut self, node: Node<'t>, depth: usize) -> Result<Value> {
        let id = node.0.id;
        self.charge(size_of::<Value>())?;
        if id != 0 {
            self.named.insert(id, node);
            self.open.insert(id);
        }
        let value = match node.content() {
            Content::Items(items) => self.container(node, items, deeper(depth)?),
            Content::Index(id) if node.0.type_ == sys::NISO_VALUE_REFERENCE => self.copy(id, depth),
            content => self.leaf(node, content),
        };
        if id != 0 {
            self.open.remove(&id);
        }
        value
    }

    fn child(&mut self, node: &'t niso_value, step: Step, depth: usize) -> Result<Value> {
        self.value(Node(node), depth).map_err(|error| error.within(step))
    }

    fn charge(&mut self, bytes: usize) -> Result<()> {
        if self.copying > 0 {
            self.copied += bytes;
        }
        if self.copied > MAX_COPIED_BYTES {
            return Err(Error::unmappable("the copies of shared references would take more than 64 MiB"));
        }
        Ok(())
    }

    fn copy(&mut self, id: u32, depth: usize) -> Result<Value> {
        if self.open.contains(&id) {
            return Err(Error::unmappable("it refers to a value that encloses it, and a Rust value has no cycles"));
        }
        let node = *self.named.get(&id).ok_or_else(unknown)?;
        self.copying += 1;
        let value = self.value(node, depth);
        self.copying -= 1;
        value
    }

    fn leaf(&mut self, Node(node): Node, content: Content<'t>) -> Result<Value> {
        if let Content::Bytes(bytes) = content {
            self.charge(bytes.len())?;
        }
        Ok(match (node.type_, content) {
            (sys::NISO_VALUE_UNDEFINED, _) => Value::Undefined,
            (sys::NISO_VALUE_NULL, _) => Value::Null,
            (_, Content::Boolean(boolean)) => Value::Bool(boolean),
            (sys::NISO_VALUE_DATE, Content::Number(time)) => Value::Date(time),
            (_, Content::Number(number)) => Value::Number(number),
            (_, Content::Index(index)) => self.port(index)?,
            (sys::NISO_VALUE_STRING, Content::Bytes(bytes)) if self.source.lends && str::from_utf8(bytes).is_ok() => {
                self.source.add(Form::Text, bytes)
            }
            (sys::NISO_VALUE_STRING, Content::Bytes(bytes)) => {
                text(bytes).map_or_else(|_| Value::Utf16(wtf8::to_utf16(bytes)), Value::String)
            }
            (sys::NISO_VALUE_BIGINT, Content::Bytes(bytes)) => {
                Value::BigInt(BigInt::from_bytes_le(node.subtype == 1, bytes))
            }
            (sys::NISO_VALUE_REGEXP, Content::Bytes(source)) => {
                let flags = REGEXP_FLAGS.iter().filter(|(_, bit)| node.subtype & bit != 0).map(|(letter, _)| letter);
                Value::RegExp { source: text(source)?, flags: flags.collect() }
            }
            (sys::NISO_VALUE_BUFFER, Content::Bytes(bytes)) => self.source.add(Form::ArrayBuffer, bytes),
            (sys::NISO_VALUE_VIEW, Content::Bytes(bytes)) => self.source.add(Form::View(view_kind(node)?), bytes),
            _ => return Err(unknown()),
        })
    }

    fn container(&mut self, node: Node<'t>, items: &'t [niso_value], depth: usize) -> Result<Value> {
        match (node.0.type_, items) {
            (sys::NISO_VALUE_ARRAY, _) => self.elements(items, depth).map(Value::Array),
            (sys::NISO_VALUE_SET, _) => self.elements(items, depth).map(Value::Set),
            (sys::NISO_VALUE_OBJECT, _) => self.properties(items, depth).map(Value::Object),
            (sys::NISO_VALUE_MAP, _) => self.entries(items, depth).map(Value::Map),
            _ => self.rare_container(node, items, depth),
        }
    }

    /// Apart from `container`, to keep the frames of the usual recursion small.
    fn rare_container(&mut self, node: Node<'t>, items: &'t [niso_value], depth: usize) -> Result<Value> {
        let length = |node| Node(node).number().map(|length| length as u32).ok_or_else(unknown);
        Ok(match (node.0.type_, items) {
            (sys::NISO_VALUE_SPARSE_ARRAY, [first, rest @ ..]) => {
                Value::SparseArray { length: length(first)?, entries: self.properties(rest, depth)? }
            }
            (sys::NISO_VALUE_ERROR, _) => Value::Error(self.error(items, depth)?),
            (sys::NISO_VALUE_DOM_EXCEPTION, _) => Value::DomException(self.error(items, depth)?),
            (sys::NISO_VALUE_BOX, [inner]) => Value::Boxed(self.value(Node(inner), depth)?.into()),
            (sys::NISO_VALUE_HOST_OBJECT, [name, data]) => {
                let name = self.text(name)?.unwrap_or_default();
                match self.own_type(&name, Node(data))? {
                    Some(value) => value,
                    None => Value::HostObject { name, data: self.value(Node(data), depth)?.into() },
                }
            }
            (sys::NISO_VALUE_RESIZABLE_BUFFER, [_, max_length]) => {
                let bytes = node.buffer().ok_or_else(unknown)?;
                self.charge(bytes.len())?;
                self.source.add(Form::Resizable { max_length: length(max_length)? }, bytes)
            }
            (sys::NISO_VALUE_SLICE, _) => match self.view(node)? {
                Shown::Bytes(kind, bytes) => self.source.add(Form::View(kind), bytes),
                Shown::Shared(elements) => elements.into(),
            },
            _ => return Err(unknown()),
        })
    }

    fn elements(&mut self, items: &'t [niso_value], depth: usize) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            values.push(self.child(item, Step::Index(index), depth)?);
        }
        Ok(values)
    }

    fn properties(&mut self, items: &'t [niso_value], depth: usize) -> Result<Vec<(String, Value)>> {
        let mut properties = Vec::with_capacity(items.len() / 2);
        for (index, pair) in items.chunks_exact(2).enumerate() {
            let key = self.text(&pair[0]).map_err(|error| error.within(Step::MapKey(index)))?.unwrap_or_default();
            let value = self.child(&pair[1], Step::Field(&key), depth)?;
            properties.push((key, value));
        }
        Ok(properties)
    }

    fn entries(&mut self, items: &'t [niso_value], depth: usize) -> Result<Vec<(Value, Value)>> {
        let mut entries = Vec::with_capacity(items.len() / 2);
        for (index, pair) in items.chunks_exact(2).enumerate() {
            let key = self.child(&pair[0], Step::MapKey(index), depth)?;
            entries.push((key, self.child(&pair[1], Step::MapValue(index), depth)?));
        }
        Ok(entries)
    }

    fn error(&mut self, items: &'t [niso_value], depth: usize) -> Result<Box<JsError>> {
        let mut field = |index: usize, name| {
            items.get(index).map_or(Ok(None), |node| self.text(node)).map_err(|error| error.within(Step::Field(name)))
        };
        let (name, message, stack) = (field(0, "name")?.unwrap_or_default(), field(1, "message")?, field(2, "stack")?);
        let cause = items.get(3).map(|cause| self.child(cause, Step::Field("cause"), depth)).transpose()?;
        Ok(Box::new(JsError { name, message, stack, cause }))
    }

    /// A string, or `None` for undefined.
    fn text(&mut self, node: &niso_value) -> Result<Option<String>> {
        let Content::Bytes(bytes) = Node(node).content() else { return Ok(None) };
        self.charge(bytes.len())?;
        text(bytes).map(Some)
    }

    /// It does not copy the rest of the view's buffer.
    fn view(&mut self, node: Node<'t>) -> Result<Shown<'t>> {
        let kind = view_kind(node.0)?;
        let (buffer, offset, length) = match node.content() {
            Content::Bytes(bytes) => return self.charge(bytes.len()).map(|()| Shown::Bytes(kind, bytes)),
            Content::Items([buffer, offset, length]) => (Node(buffer), Node(offset).number(), Node(length).number()),
            _ => return Err(unknown()),
        };
        let (buffer, repeated) = match buffer.content() {
            Content::Index(id) => (*self.named.get(&id).ok_or_else(unknown)?, 1),
            _ => (*self.named.entry(buffer.0.id).insert_entry(buffer).get(), 0),
        };
        // A view that tracks its buffer's length covers only the whole elements.
        let range_in = |size: usize| {
            let start = offset.unwrap_or(0.0) as usize;
            let rest = size.saturating_sub(start);
            start..start + length.map_or(rest - rest % kind.element_size(), |length| length as usize)
        };
        let Some(whole) = buffer.buffer() else {
            let buffer = self.shared_buffer(buffer)?;
            let shown = Elements::shared(&buffer, kind, range_in(buffer.len()));
            return shown.map(Shown::Shared).map_err(|error| Error::unmappable(error.message()));
        };
        let bytes = whole.get(range_in(whole.len())).ok_or_else(unknown)?;
        self.copying += repeated;
        let charged = self.charge(bytes.len());
        self.copying -= repeated;
        charged.map(|()| Shown::Bytes(kind, bytes))
    }

    fn shared_buffer(&mut self, node: Node<'t>) -> Result<SharedBuffer> {
        if let Content::Items([name, data]) = node.content()
            && self.text(name)?.as_deref() == Some(sys::NISO_SHARED_BUFFER_NAME)
            && let Some(Value::SharedBuffer(buffer)) = self.own_type(sys::NISO_SHARED_BUFFER_NAME, Node(data))?
        {
            return Ok(buffer);
        }
        Err(Error::unmappable("it is a view of shared memory, which stays in JS"))
    }

    /// Reads a host object of niso's own. It returns `None` for another, and for one that means nothing here because its
    /// attachment is another binding's, or because there is no message.
    fn own_type(&mut self, name: &str, data: Node<'t>) -> Result<Option<Value>> {
        let is_buffer = match name {
            sys::NISO_ND_ARRAY_NAME => return Ok(Some(self.nd_array(data)?.into())),
            STREAM_NAME => return self.stream(data),
            sys::NISO_SHARED_BUFFER_NAME => true,
            sys::NISO_DESCRIPTOR_NAME => false,
            _ => return Ok(None),
        };
        if self.attachments.is_none() {
            self.attachments = self.source.carrier.attachments()?;
        }
        let Some(attachments) = &self.attachments else { return Ok(None) };
        let index = data
            .number()
            .filter(|index| data.0.type_ == sys::NISO_VALUE_NUMBER && *index >= 0.0 && index.fract() == 0.0);
        match index.and_then(|index| attachments.get(index as usize)) {
            Some(Attachment::SharedBuffer(buffer)) if is_buffer => Ok(Some(buffer.clone().into())),
            Some(Attachment::Descriptor(descriptor)) if !is_buffer => Ok(Some(descriptor.clone().into())),
            Some(Attachment::Foreign) => Ok(None),
            _ if is_buffer => Err(Error::unmappable("it is a shared buffer that did not come with the message")),
            _ => Err(Error::unmappable("it is a descriptor that did not come with the message")),
        }
    }

    fn stream(&mut self, index: Node<'t>) -> Result<Option<Value>> {
        let ports = self.ports()?;
        let port = index.number().filter(|index| *index >= 0.0).and_then(|index| ports.get(index as usize));
        Ok(port.map(|port| Value::HostObject { name: STREAM_NAME.into(), data: port.clone().into() }))
    }

    /// The library has checked the parts.
    fn nd_array(&mut self, data: Node<'t>) -> Result<NDArray> {
        let Content::Items([view, shape, rest @ ..]) = data.content() else { return Err(unknown()) };
        let Content::Items(extents) = Node(shape).content() else { return Err(unknown()) };
        // The rest of the value may refer to a part.
        self.named
            .extend([data.0, view, shape].into_iter().filter(|part| part.id != 0).map(|part| (part.id, Node(part))));
        self.charge(size_of::<NDArray>() + extents.len() * size_of::<usize>())?;
        let data = match self.view(Node(view))? {
            Shown::Bytes(kind, bytes) => Elements::keep(kind, bytes, self.source.carrier)?,
            Shown::Shared(elements) => elements,
        };
        let shape = extents.iter().filter_map(|extent| Node(extent).number()).map(|extent| extent as usize).collect();
        Ok(NDArray { data, shape, is_bool: !rest.is_empty() })
    }

    fn ports(&mut self) -> Result<&[Value]> {
        Ok(match &mut self.ports {
            Some(ports) => ports,
            none => none.insert(self.source.carrier.ports()?),
        })
    }

    fn port(&mut self, index: u32) -> Result<Value> {
        self.ports()?
            .get(index as usize)
            .cloned()
            .ok_or_else(|| Error::unmappable("it is a port that did not come with the message"))
    }
}

fn text(bytes: &[u8]) -> Result<String> {
    str::from_utf8(bytes)
        .map(String::from)
        .map_err(|_| Error::unmappable("it has a lone surrogate, which a String cannot hold"))
}

fn view_kind(node: &niso_value) -> Result<ViewKind> {
    ViewKind::from_subtype(node.subtype).ok_or_else(unknown)
}

fn unknown() -> Error {
    Error::unmappable("it is of a type that is newer than this crate")
}
