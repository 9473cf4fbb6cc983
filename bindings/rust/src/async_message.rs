//! A message that belongs to no dom, and so can move between threads.

use crate::kept::Kept;
use crate::value::{Carrier, Tree};
use crate::{Attachment, Elements, MessageEvent, MessagePort, Result, Ticket, Value};
use serde::de::{Deserialize, DeserializeOwned};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A message of an [`AsyncPort`](crate::AsyncPort). It belongs to no dom.
#[derive(Clone)]
pub struct AsyncMessage {
    bytes: Kept,
    tree: OnceLock<Arc<Tree>>,
    ports: Vec<Ticket>,
    attachments: Vec<Attachment>,
}

impl AsyncMessage {
    pub(crate) fn new(event: &MessageEvent) -> Result<Self> {
        let (mut ports, mut attachments) = (Vec::new(), Vec::new());
        if event.0.scope.last_plain_event.get() != event.as_raw() {
            ports = event.ports()?.iter().map(MessagePort::export).collect::<Result<_>>()?;
            attachments = event.attachments()?;
        }
        let (bytes, tree) = event.kept_parts();
        Ok(Self { bytes, tree: tree.map(OnceLock::from).unwrap_or_default(), ports, attachments })
    }

    /// The message as a value, whose ports are [`Ticket`]s. If it does not fit `T`, the error names the place.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T> {
        self.tree()?.read(self)
    }

    /// Is [`data`](Self::data) for a type that borrows: a `&[u8]` or a `&str` is then not copied out of the message.
    pub fn data_borrowed<'de, T: Deserialize<'de>>(&'de self) -> Result<T> {
        self.tree()?.lend(self)
    }

    pub(crate) fn tree(&self) -> Result<&Tree> {
        if let Some(tree) = self.tree.get() {
            return Ok(tree);
        }
        // SAFETY: the tree stays with these bytes, also in a clone.
        let tree = Arc::new(unsafe { Tree::decode(self.bytes()) }?);
        Ok(self.tree.get_or_init(|| tree))
    }

    /// The message as it was sent.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The ports that came with the message, in the order of the transfer list.
    pub fn ports(&self) -> &[Ticket] {
        &self.ports
    }

    /// The shared buffers and descriptors that came with the message, in their order.
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }
}

impl Carrier for AsyncMessage {
    fn ports(&self) -> Result<Vec<Value>> {
        Ok(self.ports.iter().cloned().map(Value::Ticket).collect())
    }

    fn attachments(&self) -> Result<Option<Vec<Attachment>>> {
        Ok(Some(self.attachments.clone()))
    }

    fn keep(&self, bytes: &[u8]) -> Option<Elements> {
        self.bytes.keep(bytes)
    }
}

impl fmt::Debug for AsyncMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("AsyncMessage").field("len", &self.bytes().len()).field("ports", &self.ports).finish()
    }
}
