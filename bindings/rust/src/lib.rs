//! The web's messaging layer: [`MessageChannel`], [`MessagePort`], [`BroadcastChannel`] and structured
//! clone. The other end of a port may be Rust, JS, C, C++, Python or Go, in this process or another:
//! see [`spawn`], [`listen`] and [`connect`].
//!
//! ```
//! let dom = niso::Dom::new()?;
//! let niso::MessageChannel { port1, port2 } = niso::MessageChannel::new(&dom)?;
//! port1.post_message(&("answer", 42))?;
//!
//! let event = port2.messages()?.blocking_recv().expect("the peer is open")?;
//! assert_eq!(event.data::<(String, u8)>()?, ("answer".into(), 42));
//! # Ok::<(), niso::Error>(())
//! ```
//!
//! # Threads
//!
//! A [`Dom`] and its objects stay on one thread, so handlers need not be `Send`. A [`Ticket`], a
//! [`DomWaker`] and an [`AsyncPort`] cross threads, and so do a [`SharedBuffer`], a [`Descriptor`] and [`Elements`].
//!
//! ```
//! fn send<T: Send>() {}
//! send::<(niso::Ticket, niso::DomWaker, niso::AsyncPort, niso::AsyncMessage, niso::AsyncServer, niso::Error)>();
//! fn share<T: Send + Sync>() {}
//! share::<(niso::PortSender, niso::Remote, niso::Service, niso::CallError)>();
//! share::<(niso::SharedBuffer, niso::Descriptor, niso::Elements, niso::NDArray, niso::Batch, niso::AsyncMessage)>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<niso::Dom>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<niso::MessagePort>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<niso::BroadcastChannel>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<niso::MessageEvent>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<niso::Messages>();
//! ```
//!
//! ```compile_fail,E0277
//! # fn send<T: Send>() {}
//! send::<&niso::AsyncPort>();
//! ```

mod async_message;
mod async_port;
mod attachment;
mod backpressure;
mod batch;
mod broadcast;
mod calls;
#[cfg(unix)]
mod child;
mod descriptor;
mod dom;
mod error;
mod event;
mod exit;
mod halves;
mod handler;
mod hold;
mod inspect;
mod kept;
mod message;
mod object;
mod port;
mod process;
#[cfg(feature = "rquickjs")]
pub mod quickjs;
mod scope;
mod send;
mod senders;
mod server;
mod shared_buffer;
mod slot;
#[cfg(unix)]
mod socket;
mod stream;
pub mod sys;
mod system;
mod target;
mod ticket;
mod value;

pub use async_message::AsyncMessage;
pub use async_port::AsyncPort;
pub use attachment::Attachment;
pub use batch::Batch;
pub use broadcast::{BroadcastChannel, join_group};
pub use calls::{CallError, ReadableStream, Remote, Service, expose, wrap};
#[cfg(unix)]
pub use child::{parent_port, spawn};
pub use descriptor::Descriptor;
pub use dom::{Dom, DomOptions, DomWaker};
pub use error::{Error, Result, Status};
pub use event::{Event, EventInit};
pub use futures_core::Stream;
pub use halves::{PortReceiver, PortSender};
pub use inspect::version;
pub use message::MessageEvent;
pub use port::{MessageChannel, MessagePort};
pub use process::{connect, connect_within};
pub use server::{AsyncServer, Connections, ListenOptions, PortServer, ServerBuilder, listen, listen_with};
pub use shared_buffer::SharedBuffer;
pub use stream::Messages;
pub use target::{EventTarget, Listener, ListenerOptions};
pub use ticket::Ticket;
pub use value::{
    BigInt, Element, Elements, JsError, NDArray, Value, ViewKind, from_bytes, from_value, to_bytes, to_value,
};

#[cfg(all(doctest, niso_checkout))]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;

#[cfg(all(doctest, niso_checkout, feature = "rquickjs"))]
#[doc = include_str!("../../../docs/rquickjs.md")]
struct GuideToRquickjs;

#[cfg(all(doctest, niso_checkout))]
#[doc = include_str!("../../../docs/calls.md")]
struct GuideToCalls;
