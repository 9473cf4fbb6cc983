//! What the crate asks of its process and its executor. It has a `main` of its own, since the cases need a process
//! with no other thread, in which niso has not started.

use niso::{AsyncPort, AsyncServer, Dom, DomOptions, MessagePort, Status, Ticket, sys};
use std::os::unix::net::UnixStream;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;
use std::{fs, process};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Far more than a socket holds, so that it stays unsent while nobody reads.
const LARGE: usize = 4 << 20;

fn main() -> Outcome {
    let tests = [
        a_refused_start_is_an_error_and_a_later_call_succeeds, // first, before anything has started niso
        nothing_that_a_task_holds_waits_when_it_is_dropped,
        an_async_flush_is_woken_and_can_be_cancelled,
        an_async_close_waits_and_can_be_cancelled,
        a_dom_s_async_flush_ends_when_its_peer_does,
    ];
    tests.iter().try_for_each(|test| test())?;
    println!("ok. {} passed", tests.len());
    Ok(())
}

fn threads() -> Outcome<usize> {
    Ok(fs::read_dir("/proc/self/task")?.count())
}

/// Returns the soft limit that it replaces.
fn limit_address_space(bytes: libc::rlim_t) -> libc::rlim_t {
    let mut limits = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limits` outlives both calls.
    unsafe {
        assert_eq!(libc::getrlimit(libc::RLIMIT_AS, &mut limits), 0);
        assert_eq!(libc::setrlimit(libc::RLIMIT_AS, &libc::rlimit { rlim_cur: bytes, ..limits }), 0);
    }
    limits.rlim_cur
}

fn a_refused_start_is_an_error_and_a_later_call_succeeds() -> Outcome {
    assert!(!niso::version().is_empty());
    assert_eq!(threads()?, 1);

    let before = limit_address_space(512 << 20);
    let refusals = [
        Dom::new().err(),
        AsyncPort::pair().err(),
        AsyncPort::parent_port().err(),
        AsyncPort::from_fd(UnixStream::pair()?.0).err(),
        AsyncPort::new(Ticket::from_raw(1)).err(),
        AsyncServer::listen(format!("/tmp/niso-rust-guest-{}", process::id())).err(),
        niso::to_bytes(&1).err(),
        niso::from_bytes::<u8>(&[0]).err(),
    ];
    limit_address_space(before);
    for refusal in refusals {
        let error = refusal.ok_or("a call succeeded")?;
        assert_eq!(error.status(), Status::QuotaExceededError);
        assert!(error.message().contains("niso cannot start") && !error.is_queue_full(), "{error}");
    }
    assert_eq!(niso::from_bytes::<u8>(&niso::to_bytes(&7)?)?, 7);
    Ok(())
}

/// A port that has sent a large message, and the other side of its socket, which nobody reads yet.
fn stalled_port() -> Outcome<(AsyncPort, UnixStream)> {
    let (near, far) = UnixStream::pair()?;
    let port = AsyncPort::from_fd(near)?;
    port.send_bytes(&vec![7; LARGE])?;
    Ok((port, far))
}

/// Begins to read the socket. A dom does that without being run.
fn read(socket: UnixStream) -> Outcome<AsyncPort> {
    Ok(AsyncPort::for_bytes(AsyncPort::from_fd(socket)?.export()?)?)
}

fn expect_large_then_close(mut port: AsyncPort) -> Outcome {
    let task = Task::new();
    assert_eq!(task.finish(pin!(port.recv())).ok_or("closed")??.bytes().len(), LARGE);
    assert!(task.finish(pin!(port.recv())).is_none());
    Ok(())
}

/// The least executor. It polls again only after a wake, so a lost wake hangs the test.
struct Task(Waker, mpsc::Receiver<()>);

struct Bell(mpsc::Sender<()>);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send(()); // the task may have ended
    }
}

impl Task {
    fn new() -> Self {
        let (ring, rung) = mpsc::channel();
        Self(Arc::new(Bell(ring)).into(), rung)
    }

    fn poll<F: Future>(&self, future: Pin<&mut F>) -> Poll<F::Output> {
        future.poll(&mut Context::from_waker(&self.0))
    }

    /// Is for a future that has been polled, and is pending.
    fn resume<F: Future>(&self, future: Pin<&mut F>) -> F::Output {
        self.1.recv().unwrap();
        self.finish(future)
    }

    fn finish<F: Future>(&self, mut future: Pin<&mut F>) -> F::Output {
        loop {
            match self.poll(future.as_mut()) {
                Poll::Ready(output) => return output,
                Poll::Pending => self.1.recv().unwrap(),
            }
        }
    }
}

fn sendable<T: Send>(future: T) -> T {
    future
}

static FREES_THAT_WAIT: AtomicUsize = AtomicUsize::new(0);

/// Stands in front of the shared library's function. A free that waits gives up in the end, so only a clock could
/// tell it from one that does not.
#[unsafe(no_mangle)]
unsafe extern "C" fn niso_dom_free(dom: *mut sys::niso_dom) -> i32 {
    FREES_THAT_WAIT.fetch_add(1, SeqCst);
    // SAFETY: the caller has vouched for the same.
    unsafe { sys::niso_dom_free_without_flush(dom) }
}

fn nothing_that_a_task_holds_waits_when_it_is_dropped() -> Outcome {
    let (port, socket) = stalled_port()?;
    drop(AsyncPort::new(port.with_queue_limit(1000)?.export()?)?);

    let (near, mut far) = AsyncPort::pair()?;
    near.post_message(&AsyncPort::pair()?.0.export()?)?;
    drop(Task::new().finish(pin!(far.recv())).ok_or("closed")??); // and with it, an unused ticket
    drop((near, far));

    let path = format!("/tmp/niso-rust-guest-{}", process::id());
    drop((AsyncServer::listen(&path)?, AsyncPort::connect(&path)?));
    assert!(AsyncPort::connect("/no/such/socket").is_err());
    drop(Dom::with_options(&DomOptions { flush_timeout: Some(Duration::ZERO), ..DomOptions::default() })?);

    expect_large_then_close(read(socket)?)?;
    assert_eq!(FREES_THAT_WAIT.load(SeqCst), 0);
    drop(Dom::new()?);
    assert_eq!(FREES_THAT_WAIT.load(SeqCst), 1);
    Ok(())
}

fn an_async_flush_is_woken_and_can_be_cancelled() -> Outcome {
    let (port, socket) = stalled_port()?;
    let (mut port, task) = (port.with_queue_limit(1000)?, Task::new());
    assert!(Task::new().poll(pin!(port.flush_async())).is_pending());
    let far = {
        let mut flush = pin!(sendable(port.flush_async()));
        assert!(task.poll(flush.as_mut()).is_pending());
        let far = read(socket)?;
        task.resume(flush)?;
        far
    };
    port.flush(Some(Duration::ZERO))?;
    drop(port);
    expect_large_then_close(far)
}

fn an_async_close_waits_and_can_be_cancelled() -> Outcome {
    let ((port, socket), task) = (stalled_port()?, Task::new());
    let mut close = pin!(sendable(port.close()));
    assert!(task.poll(close.as_mut()).is_pending());
    let far = read(socket)?;
    task.resume(close)?;
    expect_large_then_close(far)?;

    let (port, socket) = stalled_port()?;
    assert!(task.poll(pin!(port.close())).is_pending());
    expect_large_then_close(read(socket)?)
}

fn a_dom_s_async_flush_ends_when_its_peer_does() -> Outcome {
    let (dom, (near, far), task) = (Dom::new()?, UnixStream::pair()?, Task::new());
    MessagePort::from_fd(&dom, near)?.send_bytes(&vec![7; LARGE])?;
    let mut flush = pin!(dom.flush_async());
    assert!(task.poll(flush.as_mut()).is_pending());
    drop(far);
    Ok(task.resume(flush)?)
}
