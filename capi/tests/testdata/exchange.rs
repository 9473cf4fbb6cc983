//! The exchange of exchange.cpp, through an `extern` block.

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

type Handle = u64;
type Handler = Box<dyn Fn(Handle)>;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Dom(*mut c_void);

#[repr(C)]
struct List<T> {
    ptr: *const T,
    len: usize,
}

impl<T> List<T> {
    const EMPTY: Self = Self {
        ptr: ptr::null(),
        len: 0,
    };
}

#[link(name = "niso")]
unsafe extern "C" {
    safe fn niso_status_name(status: i32) -> *const c_char;
    safe fn niso_last_error() -> *const c_char;
    fn niso_dom_new(options: *const c_void, out: &mut Dom) -> i32;
    safe fn niso_dom_free(dom: Dom) -> i32;
    safe fn niso_dom_run(dom: Dom, timeout_ms: i32, ran: &mut usize) -> i32;
    safe fn niso_release(dom: Dom, handle: Handle) -> i32;
    fn niso_handles_free(list: &mut List<Handle>);
    safe fn niso_message_channel_new(dom: Dom, out: &mut Handle) -> i32;
    safe fn niso_message_channel_get_port1(dom: Dom, channel: Handle, out: &mut Handle) -> i32;
    safe fn niso_message_channel_get_port2(dom: Dom, channel: Handle, out: &mut Handle) -> i32;
    safe fn niso_message_port_export(dom: Dom, port: Handle, out: &mut u64) -> i32;
    safe fn niso_message_port_import(dom: Dom, ticket: u64, out: &mut Handle) -> i32;
    safe fn niso_message_event_get_data(dom: Dom, event: Handle, out: &mut List<u8>) -> i32;
    safe fn niso_message_event_get_ports(dom: Dom, event: Handle, out: &mut List<Handle>) -> i32;
    fn niso_message_port_send(
        dom: Dom,
        port: Handle,
        message: *const u8,
        message_len: usize,
        transfer: *const Handle,
        transfer_len: usize,
    ) -> i32;
    fn niso_message_port_set_onmessage(
        dom: Dom,
        port: Handle,
        call: unsafe extern "C" fn(*mut c_void, Dom, Handle),
        userdata: *mut c_void,
        drop: unsafe extern "C" fn(*mut c_void),
    ) -> i32;
}

fn check(status: i32) {
    assert_eq!(status, 0, "{:?}", unsafe {
        CStr::from_ptr(niso_last_error())
    });
}

fn result(call: impl FnOnce(&mut u64) -> i32) -> u64 {
    let mut out = 0;
    check(call(&mut out));
    out
}

unsafe extern "C" fn call_handler(boxed: *mut c_void, _: Dom, event: Handle) {
    unsafe { (*boxed.cast::<Handler>())(event) }
}

unsafe extern "C" fn drop_handler(boxed: *mut c_void) {
    drop(unsafe { Box::from_raw(boxed.cast::<Handler>()) });
    println!("dropped");
}

impl Dom {
    fn new() -> Self {
        let mut dom = Self(ptr::null_mut());
        check(unsafe { niso_dom_new(ptr::null(), &mut dom) });
        dom
    }

    fn channel(self) -> (Handle, Handle) {
        let channel = result(|out| niso_message_channel_new(self, out));
        let port1 = result(|out| niso_message_channel_get_port1(self, channel, out));
        let port2 = result(|out| niso_message_channel_get_port2(self, channel, out));
        check(niso_release(self, channel));
        (port1, port2)
    }

    fn send(self, port: Handle, data: &[u8], transfer: &[Handle]) -> i32 {
        let (bytes, ports) = (data.as_ptr(), transfer.as_ptr());
        unsafe { niso_message_port_send(self, port, bytes, data.len(), ports, transfer.len()) }
    }

    fn on_message(self, port: Handle, handler: impl Fn(Handle) + 'static) {
        let boxed = Box::into_raw(Box::<Handler>::new(Box::new(handler))).cast();
        check(unsafe {
            niso_message_port_set_onmessage(self, port, call_handler, boxed, drop_handler)
        });
    }

    /// Prints a message, and returns its ports.
    fn read(self, event: Handle) -> Vec<Handle> {
        let (mut data, mut list) = (List::EMPTY, List::EMPTY);
        check(niso_message_event_get_data(self, event, &mut data));
        check(niso_message_event_get_ports(self, event, &mut list));
        // Lent bytes are never NULL, which a debug build checks here. An empty list is.
        let text = String::from_utf8_lossy(unsafe { slice::from_raw_parts(data.ptr, data.len) });
        let ports: Vec<_> = (0..list.len).map(|i| unsafe { *list.ptr.add(i) }).collect();
        unsafe { niso_handles_free(&mut list) };
        println!("[{text}] ports={}", ports.len());
        ports
    }

    fn drain(self) {
        let mut ran = 1;
        while ran > 0 {
            check(niso_dom_run(self, 0, &mut ran));
        }
    }
}

fn main() {
    let (home, away) = (Dom::new(), Dom::new());
    let (line, leaving) = home.channel();
    let (kept, cargo) = home.channel();
    let ticket = result(|out| niso_message_port_export(home, leaving, out));
    let arrived = result(|out| niso_message_port_import(away, ticket, out));

    // An empty Vec points at its alignment, a small number that Go's collector would reject.
    let (no_bytes, no_ports) = (Vec::<u8>::new(), Vec::<Handle>::new());
    assert_eq!(no_bytes.as_ptr(), ptr::dangling());
    assert_eq!(no_ports.as_ptr(), ptr::dangling());

    check(home.send(kept, b"backlog", &no_ports));
    check(home.send(line, &no_bytes, &no_ports));
    check(home.send(line, b"take this", &[cargo]));
    let refusal = niso_status_name(home.send(line, b"again", &[cargo]));
    println!("{}", unsafe { CStr::from_ptr(refusal) }.to_string_lossy());

    away.on_message(arrived, move |event| {
        for port in away.read(event) {
            away.on_message(port, move |queued| {
                away.read(queued);
                check(away.send(port, b"answer", &[]));
            });
        }
    });
    home.on_message(kept, move |event| drop(home.read(event)));
    away.drain();
    home.drain();
    check(niso_dom_free(away));
    check(niso_dom_free(home));
}
