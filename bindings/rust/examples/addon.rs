//! A Node addon that exports a ticket, and serves its port from a thread. `addon.mjs` is the JS side.
//! It needs the `shared` feature, so that it and `import "niso"` use one library.

use niso::{Dom, MessageChannel, MessagePort, Ticket, Value};
use serde::{Deserialize, Serialize};
use std::ffi::c_void;
use std::{ptr, thread};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Order {
    item: String,
    count: u32,
    serial: u64,
    placed_at: Value,
    tags: Vec<String>,
    reply: MessagePort,
}

fn serve(ticket: Ticket) -> niso::Result<()> {
    let dom = Dom::new()?;
    let port = MessagePort::import(&dom, ticket)?;
    let MessageChannel { port1: replies, port2: reply } = MessageChannel::new(&dom)?;
    let tags = vec!["green".into()];
    port.post_message(&Order {
        item: "tea".into(),
        count: 2,
        serial: u64::MAX,
        placed_at: Value::Date(0.0),
        tags,
        reply,
    })?;

    let mut replies = replies.messages()?;
    while let Some(event) = replies.blocking_recv() {
        let Order { item, count, serial, placed_at, tags, reply } = event?.data()?;
        reply.post_message(&format!("{count} {item} {tags:?}, number {serial}, at {placed_at:?}"))?;
    }
    Ok(())
}

fn start() -> niso::Result<Ticket> {
    let dom = Dom::new()?;
    let channel = MessageChannel::new(&dom)?;
    let ours = channel.port1.export()?;
    thread::spawn(move || serve(ours).expect("serving failed"));
    channel.port2.export()
}

unsafe extern "C" {
    fn napi_create_double(env: *mut c_void, value: f64, result: *mut *mut c_void) -> i32;
}

/// Node calls this on load, and takes the result as the module's exports.
#[unsafe(no_mangle)]
unsafe extern "C" fn napi_register_module_v1(env: *mut c_void, _exports: *mut c_void) -> *mut c_void {
    let ticket = start().map_or(0, Ticket::into_raw);
    let mut exports = ptr::null_mut();
    // SAFETY: `env` is Node's, and `exports` is writable.
    unsafe { napi_create_double(env, ticket as f64, &mut exports) };
    exports
}
