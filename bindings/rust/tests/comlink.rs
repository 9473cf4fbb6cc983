//! Unmodified Comlink in Node as the other side of calls. It runs only if NISO_COMLINK names the folder of its scripts.

use futures_util::{StreamExt, TryStreamExt, stream};
use niso::{AsyncPort, CallError, ReadableStream, Remote, Service, Ticket, Value};
use std::collections::HashMap;
use std::env;
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

type Log = Arc<Mutex<Vec<serde_json::Value>>>;

/// Notes when a producer is dropped.
struct Producing(Log);

impl Drop for Producing {
    fn drop(&mut self) {
        self.0.lock().unwrap().push("ended".into());
    }
}

fn no_such_user() -> CallError {
    CallError::new("NoSuchUser", "nobody")
}

fn count(log: &Log, limit: u32, fails: bool) -> ReadableStream<u32> {
    let producing = Producing(log.clone());
    let numbers = stream::iter(0..limit).inspect(move |&number| producing.0.lock().unwrap().push(number.into()));
    ReadableStream::new(numbers.map(Ok).chain(stream::iter(fails.then(|| Err(no_such_user())))))
}

/// It has what client.mjs calls.
fn service() -> Service {
    let log = Log::default();
    let shown = log.clone();
    Service::new()
        .value("settings.name", || "service")
        .value("log", move || shown.lock().unwrap().clone())
        .function("add", |(a, b): (i32, i32)| Ok(a + b))
        .async_function("add_later", async |(a, b): (i32, i32)| Ok(a + b))
        .function("fail", |()| Err::<(), _>(no_such_user()))
        .async_function("apply", async |(callback, n): (Remote, i32)| Ok(callback.call::<i32>("", (n,)).await? + 1))
        .function("counter", |()| {
            let count = AtomicU32::new(0);
            Ok(Service::new().function("increment", move |()| Ok(count.fetch_add(1, SeqCst) + 1)))
        })
        .function("greet", |(mut options,): (HashMap<String, Ticket>,)| {
            let port = AsyncPort::new(options.remove("port").unwrap())?;
            port.post_message("hello")?;
            Ok(HashMap::from([("port", port.export()?)]))
        })
        .function("count", move |(limit, fails)| Ok(count(&log, limit, fails)))
        .async_function("total", async |(numbers,): (ReadableStream<i32>,)| {
            numbers.try_fold(0, async |sum, n| Ok(sum + n)).await
        })
        .async_function("wait_for_gate", |()| std::future::pending::<Result<(), _>>())
        .function("die", |()| -> Result<(), _> { process::exit(1) })
}

async fn call_comlink(scripts: &Path) -> Result<(), CallError> {
    let (mut child, port) = AsyncPort::spawn(Command::new("node").arg(scripts.join("server.mjs")))?;
    let remote = niso::wrap(port);
    assert_eq!(remote.call::<i32>("addLater", (1, 2)).await?, 3);
    let double = Service::new().function("", |(n,): (i32,)| Ok(2 * n));
    assert_eq!(remote.call::<i32>("applyTo", (double, 4)).await?, 9);
    assert_eq!(remote.construct("Counter", (5,)).await?.call::<i32>("increment", ()).await?, 6);
    remote.set("settings.name", "other").await?;
    assert_eq!(remote.get::<String>("settings.name").await?, "other");
    assert_eq!(remote.call::<()>("fail", ()).await.unwrap_err().to_string(), "NoSuchUser: nobody");

    let (mut near, far) = AsyncPort::pair()?;
    remote.call::<()>("greet", (far.export()?,)).await?;
    assert_eq!(near.recv().await.unwrap()?.data::<Value>()?, "hello".into());

    assert_eq!(remote.call::<i32>("total", (ReadableStream::of(1..=3),)).await?, 6);
    let counted: Vec<i32> = remote.call::<ReadableStream<i32>>("count", (3,)).await?.try_collect().await?;
    assert_eq!(counted, [0, 1, 2]);
    drop(remote.call::<ReadableStream<i32>>("count", (1e9,)).await?);
    assert!(remote.call::<i32>("cancelled", ()).await? < 4);

    let pending = remote.call::<()>("never", ());
    assert_eq!(
        [remote.call::<()>("die", ()).await, pending.await].map(|call| call.unwrap_err().name),
        ["ClosedError"; 2]
    );
    child.wait()?;
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if env::args().nth(1).as_deref() == Some("serve") {
        return niso::expose(service(), AsyncPort::parent_port().unwrap().unwrap()).await.unwrap();
    }
    let Some(scripts) = env::var_os("NISO_COMLINK") else { return println!("skipped: NISO_COMLINK is not set") };
    let scripts = Path::new(&scripts);
    call_comlink(scripts).await.unwrap();
    let client =
        Command::new("node").arg(scripts.join("client.mjs")).arg(env::current_exe().unwrap()).arg("serve").status();
    assert!(client.unwrap().success());
    println!("Comlink has called and been called");
}
