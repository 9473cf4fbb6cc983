//! Calls over a port, in the protocol of Comlink 4. They need no particular executor.

mod error;
mod pool;
mod readable;
mod remote;
mod server;
mod service;
mod wire;

pub use error::CallError;
pub use readable::ReadableStream;
pub use remote::{Remote, wrap};
pub use server::expose;
pub use service::Service;

/// Answers on the port of a callback or a stream that has been sent.
type Task = futures_core::future::BoxFuture<'static, ()>;
