//! Calls between Rust and Rust. `tests/comlink.rs` has JS on the other side.

use futures_util::{FutureExt, StreamExt, TryStreamExt};
use niso::{AsyncPort, CallError, ReadableStream, Remote, Service, Value};
use std::future::pending;
use std::sync::Arc;

fn serve(service: Service) -> (AsyncPort, tokio::task::JoinHandle<niso::Result<()>>) {
    let (near, far) = AsyncPort::pair().unwrap();
    (near, tokio::spawn(niso::expose(service, far)))
}

fn service() -> Service {
    Service::new()
        .function("math.add", |(a, b): (i32, i32)| Ok(a + b))
        .function("parse", |(text,): (String,)| text.parse::<i32>().map_err(CallError::of))
        .function("panic", |()| -> Result<(), _> { panic!("oh") })
        .function("doubled", |(numbers,): (ReadableStream<i32>,)| Ok(ReadableStream::new(numbers.map_ok(|n| 2 * n))))
        .async_function("apply", async |(callback, n): (Remote, i32)| callback.call::<i32>("", (n,)).await)
}

#[tokio::test]
async fn errors_have_names_and_the_server_goes_on() {
    let remote = niso::wrap(serve(service()).0);
    let name = async |path, argument| remote.call::<i32>(path, (argument,)).await.unwrap_err().name;
    assert_eq!(
        [name("parse", "x").await, name("math.add", "x").await, name("math", "x").await],
        ["ParseIntError", "TypeError", "TypeError"]
    );
    assert_eq!(remote.call::<()>("panic", ()).await, Err(CallError::new("Panic", "oh")));
    assert_eq!(remote.call("math.add", (1, 2)).await, Ok(3));
    assert_eq!(tokio::task::spawn_blocking(move || remote.blocking_call("parse", ("4",))).await.unwrap(), Ok(4));
}

#[tokio::test]
async fn a_caller_answers_for_its_callbacks_and_streams() {
    let remote = niso::wrap(serve(service()).0);
    let inner = remote.clone();
    let callback = Service::new().async_function("", move |(n,): (i32,)| inner.call::<i32>("math.add", (n, 10)));
    assert_eq!(remote.call("apply", (callback, 1)).await, Ok(11));
    let doubled: ReadableStream<i32> = remote.call("doubled", (ReadableStream::of(0..),)).await.unwrap();
    assert_eq!(doubled.take(3).try_collect().await, Ok(vec![0, 2, 4]));
}

#[tokio::test]
async fn giving_up_frees_both_sides() {
    let held = Arc::new(());
    let (for_call, for_stream) = (Arc::downgrade(&held), Arc::downgrade(&held));
    let (port, serving) = serve(
        service()
            .async_function("never", move |()| {
                let held = for_call.upgrade();
                pending::<()>().map(move |()| Ok(held.is_some()))
            })
            .function("silent", move |()| {
                let held = for_stream.upgrade();
                Ok(ReadableStream::new(futures_util::stream::pending::<()>().map(move |()| Ok(held.is_some()))))
            }),
    );
    let remote = niso::wrap(port);
    assert!(remote.call::<bool>("never", ()).now_or_never().is_none());
    let mut silent: ReadableStream<bool> = remote.call("silent", ()).await.unwrap();
    assert!(silent.recv().now_or_never().is_none());
    assert_eq!((format!("{remote:?}").as_str(), Arc::strong_count(&held)), ("Remote { pending: 0 }", 3));
    drop((remote, silent));
    assert_eq!((serving.await.unwrap(), Arc::strong_count(&held)), (Ok(()), 1));
}

#[tokio::test]
async fn a_malformed_request_gets_an_error() {
    let (mut port, _serving) = serve(service());
    let requests = [
        r#"{"id":1}"#,
        r#"{"id":1,"type":"GET","path":5}"#,
        r#"{"id":1,"type":"APPLY","path":["parse"],"argumentList":[1]}"#,
    ];
    for request in requests {
        port.post_message(&serde_json::from_str::<serde_json::Value>(request).unwrap()).unwrap();
        let reply: Value = port.recv().await.unwrap().unwrap().data().unwrap();
        assert_eq!([&reply["id"], &reply["value"]["value"]["name"]], [&1.into(), &"TypeError".into()]);
    }
    port.send_bytes(b"junk").unwrap();
    assert_eq!(port.recv().await.unwrap().unwrap().data::<Value>().unwrap()["name"], "throw".into());
}
