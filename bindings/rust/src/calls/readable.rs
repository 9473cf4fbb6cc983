//! Streams of values over a port, as the Streams standard transfers a ReadableStream.
//!
//! The reader sends `pull`, the producer answers each with `chunk` or `close`, and either may send `error`.
//! <https://streams.spec.whatwg.org/#abstract-opdef-setupcrossrealmtransformreadable>

use super::pool::Pool;
use super::{CallError, wire};
use crate::slot::lock;
use crate::value::STREAM_NAME;
use crate::{AsyncMessage, AsyncPort, JsError, Value, to_value};
use futures_core::Stream;
use futures_core::stream::BoxStream;
use futures_util::{FutureExt, StreamExt, stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::fmt;
use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll, ready};

type Items<T> = BoxStream<'static, Result<T, CallError>>;

/// A `Stream` in an argument or a result of a call. JS sees a `ReadableStream`, and Python and Go an iterator.
///
/// A value is produced only when the reader asks for it, and dropping the reader's side drops the producer. An error ends it.
pub struct ReadableStream<T>(Mutex<Option<Items<T>>>);

impl<T: 'static> ReadableStream<T> {
    /// Makes one to send.
    pub fn new(items: impl Stream<Item = Result<T, CallError>> + Send + 'static) -> Self {
        Self(Mutex::new(Some(items.boxed())))
    }

    /// Is [`new`](Self::new) for an iterator that does not fail.
    pub fn of(items: impl IntoIterator<Item = T, IntoIter: Send + 'static>) -> Self {
        Self::new(stream::iter(items.into_iter().map(Ok)))
    }

    /// The next value, or `None` at the end. No value is lost if the future is dropped.
    pub async fn recv(&mut self) -> Option<Result<T, CallError>> {
        self.next().await
    }
}

impl<T> Stream for ReadableStream<T> {
    type Item = Result<T, CallError>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        lock(&self.0).as_mut().map_or(Poll::Ready(None), |items| items.poll_next_unpin(context))
    }
}

impl<T: Serialize + 'static> Serialize for ReadableStream<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = lock(&self.0).take().ok_or_else(|| ser::Error::custom("the stream has been sent already"))?;
        wire::lend(STREAM_NAME, |port| produce(items, port).boxed(), serializer)
    }
}

impl<'de, T: DeserializeOwned + 'static> Deserialize<'de> for ReadableStream<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (port, pool) = wire::borrow(STREAM_NAME, "a ReadableStream", deserializer)?;
        let mut reader = Some(Reader { port, pool, has_pulled: false });
        Ok(Self::new(stream::poll_fn(move |context| {
            let Some(open) = &mut reader else { return Poll::Ready(None) };
            let item = ready!(open.poll_item(context)).transpose();
            reader.take_if(|_| !matches!(item, Some(Ok(_))));
            Poll::Ready(item)
        })))
    }
}

impl<T> fmt::Debug for ReadableStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("ReadableStream")
    }
}

fn send(port: &AsyncPort, kind: &str, value: Value) -> crate::Result<()> {
    port.post_message(&wire::object([("type", kind.into()), ("value", value)]))
}

fn is_pull(message: &AsyncMessage) -> bool {
    wire::heading(message, "type") == "pull".into()
}

/// It goes on listening while it waits for a value, so that a cancel drops a producer that is stuck.
fn produce<T: Serialize>(items: Items<T>, mut port: AsyncPort) -> impl Future<Output = ()> + Send {
    let (mut items, mut pulls) = (AssertUnwindSafe(items).catch_unwind(), 0_u64);
    poll_fn(move |context| {
        while let Poll::Ready(message) = port.poll_next_unpin(context) {
            match message {
                Some(Ok(message)) if is_pull(&message) => pulls += 1,
                _ => return Poll::Ready(()),
            }
        }
        while pulls > 0 {
            let Some(item) = ready!(items.poll_next_unpin(context)) else {
                let _ = send(&port, "close", Value::Undefined); // the reader may have gone
                return Poll::Ready(());
            };
            pulls -= 1;
            let item = item.unwrap_or_else(|cause| Err(CallError::of_panic(cause)));
            if let Err(error) = item.and_then(|value| Ok(send(&port, "chunk", to_value(&value)?)?)) {
                let error = JsError { stack: error.stack, ..JsError::new(error.name, error.message) };
                let _ = send(&port, "error", Value::DomException(error.into()));
                return Poll::Ready(());
            }
        }
        Poll::Pending
    })
}

struct Reader {
    port: AsyncPort,
    pool: Pool,
    has_pulled: bool,
}

impl Reader {
    fn poll_item<T: DeserializeOwned>(&mut self, context: &mut Context) -> Poll<Result<Option<T>, CallError>> {
        if !std::mem::replace(&mut self.has_pulled, true) {
            send(&self.port, "pull", Value::Undefined)?;
        }
        self.pool.run(context);
        let message = ready!(self.port.poll_next_unpin(context))
            .ok_or_else(|| CallError::closed("the stream was cut short"))??;
        self.has_pulled = false;
        let mut message: Value = message.data()?;
        let value = wire::take(&mut message, "value");
        Poll::Ready(match wire::text(&message["type"]) {
            Some("chunk") => Ok(Some(wire::unpack(value, &self.pool)?)),
            Some("close") => Ok(None),
            _ => Err(CallError::of_thrown(value)),
        })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = send(&self.port, "error", Value::Undefined); // the producer may have gone
    }
}
