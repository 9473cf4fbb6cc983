//! A child process with a port to its parent, by the convention that every binding follows.

use crate::slot::lock;
use crate::{Dom, Error, MessageChannel, MessagePort, Result, Status};
use std::ffi::c_int;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::{env, io};

const PARENT_FD: &str = "NISO_PARENT_FD";
const NO_FD: RawFd = -1;
const F_SETFD: c_int = 2;

unsafe extern "C" {
    fn fcntl(fd: c_int, command: c_int, ...) -> c_int;
}

/// Starts a command, and returns the child and a port, not yet started, whose peer is the child's
/// [`parent_port`]. The child may be in any language, and the command can be used again.
pub fn spawn(dom: &Dom, command: &mut Command) -> Result<(Child, MessagePort)> {
    let MessageChannel { port1, port2 } = MessageChannel::new(dom)?;
    let socket = port2.to_fd()?;

    let description = MessagePort::describe_fd(dom, socket.as_raw_fd())?;

    // A command keeps its hooks for good, so this one is disarmed after its one use.
    let inherited = Arc::new(AtomicI32::new(socket.as_raw_fd()));
    let in_child = inherited.clone();
    // SAFETY: the hook makes one async-signal-safe call, and does not allocate.
    unsafe { command.pre_exec(move || keep_across_exec(in_child.load(SeqCst))) };
    let started = command.env(PARENT_FD, description).spawn();
    inherited.store(NO_FD, SeqCst);
    command.env_remove(PARENT_FD);

    Ok((started.map_err(|error| explain(command, &error))?, port1))
}

fn keep_across_exec(fd: RawFd) -> io::Result<()> {
    // SAFETY: it takes no pointer, and changes only the child's copy of the descriptor.
    if fd != NO_FD && unsafe { fcntl(fd, F_SETFD, 0) } < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn explain(command: &Command, error: &io::Error) -> Error {
    let status = match error.kind() {
        io::ErrorKind::NotFound => Status::NotFoundError,
        io::ErrorKind::PermissionDenied => Status::NotAllowedError,
        io::ErrorKind::InvalidInput => Status::TypeError,
        _ => Status::InvalidStateError,
    };
    Error::new(status, format_args!("cannot start {:?}: {error}", command.get_program()))
}

/// The port, not yet started, to the process that [`spawn`]ed this one. It is `None` if there is no such
/// process, and after the first call.
///
/// It removes `NISO_PARENT_FD` from the environment, so call it before starting threads that read that through C.
pub fn parent_port(dom: &Dom) -> Result<Option<MessagePort>> {
    static TAKING: Mutex<()> = Mutex::new(());
    let _alone = lock(&TAKING);
    let Some(text) = env::var_os(PARENT_FD) else { return Ok(None) };
    let port = MessagePort::from_parent(dom, &text.to_string_lossy())?;
    // SAFETY: Rust's readers of the environment take a lock, and glibc frees nothing here that C's could hold.
    unsafe { env::remove_var(PARENT_FD) };
    Ok(port)
}
