//! Open files that travel in messages.

use crate::hold::Hold;
use std::fmt;
use std::sync::Arc;

/// An open file, socket or the like, which can travel to any thread or process. A clone is the same descriptor, which
/// is closed once no clone or message has it.
#[derive(Clone, Eq, PartialEq)]
pub struct Descriptor(pub(crate) Arc<Hold>);

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Descriptor").field(&self.0.info.fd).finish()
    }
}
