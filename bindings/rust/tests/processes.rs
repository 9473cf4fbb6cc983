//! Ports across real processes. It has a `main` of its own, since each child is this program in a role,
//! and how that returns is under test.

use niso::{
    AsyncPort, AsyncServer, BroadcastChannel, Dom, DomOptions, ListenOptions, MessageChannel, MessagePort,
    ServerBuilder, Status,
};
use std::io::{BufRead, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, io, mem, process, thread};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Far more than a socket holds, so that only a flush gets it all out.
const BURST: u32 = 2000;
const PADDING: usize = 4096;

macro_rules! named {
    ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn() -> Outcome)),*] };
}

fn main() -> Outcome {
    if let Ok(role) = env::var("ROLE") {
        return play(&role);
    }
    let tests = named![
        a_port_travels_to_a_child,
        no_way_of_ending_loses_a_message,
        the_parent_port_is_taken_once,
        a_bad_parent_descriptor_is_named,
        a_command_can_be_used_again,
        a_failed_start_leaks_nothing,
        a_killed_child_ends_the_stream,
        a_server_has_a_handler_or_accepts,
        a_server_streams_until_it_is_closed,
        async_ports_serve_processes_from_tasks,
        each_side_of_a_connection_knows_the_other,
        a_server_keeps_to_its_limits,
        a_server_s_options_are_checked_and_used,
        a_port_becomes_a_socket_and_back,
        a_broken_channel_says_why,
        an_async_send_waits_for_a_child_and_ends_with_it,
        a_flush_times_out_and_loses_nothing,
        bad_paths_and_descriptors_are_errors,
        a_group_shares_broadcasts_and_names_a_gap,
    ];
    for (name, test) in tests {
        println!("test {name}");
        test()?;
    }
    println!("ok. {} passed", tests.len());
    Ok(())
}

fn play(role: &str) -> Outcome {
    let parent = || AsyncPort::parent_port().unwrap().unwrap();
    let dom = Dom::new()?;
    match role {
        "double" => {
            for event in Blocking(niso::parent_port(&dom)?.unwrap().messages()?) {
                let (number, reply): (i32, MessagePort) = event?.data()?;
                reply.post_message(&(2 * number))?;
            }
        }
        "client" => niso::connect(&dom, env::var("SOCKET")?)?.post_message(&process::id())?,
        "take a burst" => {
            let port = niso::parent_port(&dom)?.unwrap();
            (0..BURST).for_each(|index| assert_eq!(next(&port), Ok(index)));
            port.post_message("taken")?;
            io::stdin().read_line(&mut String::new())?;
        }
        "broadcast" => {
            let news = BroadcastChannel::new(&dom, "news")?;
            (0..2).try_for_each(|_| news.post_message(&"x".repeat(20_000)))?;
            BroadcastChannel::new(&dom, "control")?.post_message("done")?;
            process::exit(0);
        }
        "orphan" => assert!(niso::parent_port(&dom)?.is_none()),
        "once" => {
            let port = niso::parent_port(&dom)?.unwrap();
            let grandchild = child("orphan").status()?;
            port.post_message(&(niso::parent_port(&dom)?.is_none(), grandchild.success()))?;
        }
        "complain" => print!("{}", niso::parent_port(&dom).unwrap_err()),
        "return" | "exit" => {
            let port = niso::parent_port(&dom)?.unwrap();
            burst(|message| port.post_message(message));
            if role == "exit" {
                process::exit(0);
            }
        }
        "busy thread" => {
            let (inside, is_inside) = mpsc::channel();
            std::thread::spawn(move || {
                let dom = Dom::new()?;
                let (port, channel) = (niso::parent_port(&dom)?.unwrap(), MessageChannel::new(&dom)?);
                channel.port1.post_message(&())?;
                channel.port2.on_message(move |_| {
                    burst(|message| port.post_message(message));
                    inside.send(()).unwrap();
                    loop {
                        std::thread::park();
                    }
                })?;
                dom.run(None)
            });
            is_inside.recv()?;
        }
        "async return" | "async leak" => {
            let port = parent();
            burst(|message| port.post_message(message));
            if role == "async leak" {
                mem::forget(port);
            }
        }
        "async task" | "async thread" => {
            let runtime = tokio::runtime::Runtime::new()?;
            let (mut port, (sent, all_sent)) = (parent(), mpsc::channel());
            runtime.spawn(async move {
                burst(|message| port.post_message(message));
                sent.send(()).unwrap();
                port.recv().await;
            });
            all_sent.recv()?;
            if role == "async thread" {
                mem::forget(runtime);
            }
        }
        _ => panic!("no role is called {role}"),
    }
    Ok(())
}

fn burst(post: impl Fn(&(u32, &str)) -> niso::Result<()>) {
    let padding = "x".repeat(PADDING);
    (0..BURST).for_each(|index| post(&(index, &padding)).unwrap());
    println!("sent");
}

struct Blocking(niso::Messages);

impl Iterator for Blocking {
    type Item = niso::Result<niso::MessageEvent>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.blocking_recv()
    }
}

fn next<T: serde::de::DeserializeOwned>(port: &MessagePort) -> niso::Result<T> {
    port.messages()?.blocking_recv().expect("the peer is open")?.data()
}

fn child(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("ROLE", role);
    command
}

fn succeeds(mut child: Child) -> Outcome {
    assert!(child.wait()?.success());
    Ok(())
}

fn socket_path() -> PathBuf {
    env::temp_dir().join(format!("niso-rust-{}.sock", process::id()))
}

fn a_port_travels_to_a_child() -> Outcome {
    let dom = Dom::new()?;
    let (child, port) = niso::spawn(&dom, &mut child("double"))?;
    let MessageChannel { port1, port2 } = MessageChannel::new(&dom)?;
    port.post_message(&(21, port2))?;
    assert_eq!(next(&port1), Ok(42));
    port.close()?;
    succeeds(child)
}

fn an_async_send_waits_for_a_child_and_ends_with_it() -> Outcome {
    let (mut child, port) = AsyncPort::spawn(child("take a burst").stdin(Stdio::piped()))?;
    let (mut port, stdin) = (port.with_queue_limit(4000)?, child.stdin.take());
    tokio::runtime::Runtime::new()?.block_on(async {
        for index in 0..BURST {
            port.post_message_async(&index).await?;
            assert!(port.buffered_amount()? <= 4000);
        }
        port.drained(0).await?;
        assert_eq!(port.recv().await.unwrap()?.data::<String>()?, "taken");
        port.send_bytes(&[0; 4000])?;
        assert!(port.send_bytes(b"more").unwrap_err().is_queue_full());
        drop(stdin);
        port.send_bytes_async(b"more").await
    })?;
    assert_eq!(port.buffered_amount(), Ok(0));
    succeeds(child)
}

fn no_way_of_ending_loses_a_message() -> Outcome {
    for role in ["return", "exit", "busy thread", "async return", "async leak", "async task", "async thread"] {
        // Nothing reads the socket until the child has sent everything, and is about to end.
        let (near, far) = UnixStream::pair()?;
        let mut child =
            child(role).env("NISO_PARENT_FD", "0").stdin(OwnedFd::from(far)).stdout(Stdio::piped()).spawn()?;
        io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new())?;
        let dom = Dom::new()?;
        let events = Blocking(MessagePort::from_fd(&dom, near)?.messages()?);
        let indices = events.map(|event| Ok(event?.data::<(u32, String)>()?.0)).collect::<niso::Result<Vec<_>>>()?;
        assert!(indices.iter().copied().eq(0..BURST), "{role}: {} of {BURST} arrived", indices.len());
        succeeds(child)?;
    }
    Ok(())
}

fn the_parent_port_is_taken_once() -> Outcome {
    let dom = Dom::new()?;
    let (child, port) = niso::spawn(&dom, &mut child("once"))?;
    assert_eq!(next(&port), Ok((true, true)));
    succeeds(child)
}

fn a_bad_parent_descriptor_is_named() -> Outcome {
    for (value, cause) in [("three", "must be a descriptor's number"), ("1", "Unix stream socket")] {
        let complaint = String::from_utf8(child("complain").env("NISO_PARENT_FD", value).output()?.stdout)?;
        assert!(complaint.starts_with(&format!("TypeError: NISO_PARENT_FD is {value:?}")), "{complaint}");
        assert!(complaint.contains(cause), "{complaint}");
    }
    Ok(())
}

fn a_command_can_be_used_again() -> Outcome {
    let (dom, mut command) = (Dom::new()?, child("once"));
    for _ in 0..2 {
        let (child, port) = niso::spawn(&dom, &mut command)?;
        assert_eq!(next(&port), Ok((true, true)));
        succeeds(child)?;
    }
    succeeds(command.env("ROLE", "orphan").spawn()?)
}

fn a_failed_start_leaks_nothing() -> Outcome {
    let descriptors = || fs::read_dir("/proc/self/fd").unwrap().count();
    let before = descriptors();
    let dom = Dom::new()?;
    for _ in 0..20 {
        let error = niso::spawn(&dom, &mut Command::new("/no/such/program")).unwrap_err();
        assert_eq!(error.status(), Status::NotFoundError);
        assert!(error.message().starts_with(r#"cannot start "/no/such/program": "#), "{error}");
    }
    // niso's thread closes its side of each socket; a leak never lets this end.
    while descriptors() > before {
        thread::yield_now();
    }
    Ok(())
}

fn a_killed_child_ends_the_stream() -> Outcome {
    let dom = Dom::new()?;
    let (mut child, port) = niso::spawn(&dom, &mut child("double"))?;
    child.kill()?;
    child.wait()?;
    assert!(port.messages()?.blocking_recv().is_none());
    assert_eq!(port.failure(), Ok(None));
    Ok(())
}

fn a_server_has_a_handler_or_accepts() -> Outcome {
    let (dom, path) = (Dom::new()?, socket_path());
    let server = niso::listen(&dom, &path)?;
    assert_eq!(server.accept(), Ok(None));

    let client = child("client").env("SOCKET", &path).spawn()?;
    let port = loop {
        match server.accept()? {
            Some(port) => break port,
            None => thread::yield_now(),
        }
    };
    assert_eq!(next(&port), Ok(client.id()));
    succeeds(client)?;

    let (found, ports) = mpsc::channel();
    server.on_connect(move |port| found.send(port).unwrap())?;
    let client = child("client").env("SOCKET", &path).spawn()?;
    let port = loop {
        match ports.try_recv() {
            Ok(port) => break port,
            Err(_) => dom.run(None)?,
        };
    };
    assert_eq!(next(&port), Ok(client.id()));
    server.close()?;
    assert!(!path.exists());
    succeeds(client)
}

fn a_server_streams_until_it_is_closed() -> Outcome {
    let (dom, path) = (Dom::new()?, socket_path());
    let server = niso::listen(&dom, &path)?;
    let mut connections = server.clone().connections()?;
    let client = child("client").env("SOCKET", &path).spawn()?;
    assert_eq!(next(&connections.blocking_accept().unwrap()?), Ok(client.id()));
    server.close()?;
    assert!(connections.blocking_accept().is_none());

    drop(niso::listen(&dom, &path)?.connections()?);
    assert!(!path.exists());
    succeeds(client)
}

fn async_ports_serve_processes_from_tasks() -> Outcome {
    let path = socket_path();
    let mut server = AsyncServer::listen(&path)?;
    let client = child("client").env("SOCKET", &path).spawn()?;
    let task = async move {
        assert_eq!(server.accept().await?.recv().await.unwrap()?.data(), Ok(client.id()));

        let mut near = AsyncPort::connect(&path)?;
        let far = server.accept().await?;
        let (doubler, port) = AsyncPort::spawn(&mut child("double"))?;
        port.post_message(&(4, far.export()?))?;
        port.flush(None)?;
        assert_eq!(near.recv().await.unwrap()?.data(), Ok(8));
        niso::Result::Ok([client, doubler])
    };
    let runtime = tokio::runtime::Runtime::new()?;
    runtime.block_on(runtime.spawn(task))??.into_iter().try_for_each(succeeds)
}

fn each_side_of_a_connection_knows_the_other() -> Outcome {
    let (dom, path) = (Dom::new()?, socket_path());
    let mut server = AsyncServer::listen(&path)?;
    let uid = Some(fs::metadata(&path)?.uid());
    let client = child("client").env("SOCKET", &path).spawn()?;
    let accepted = tokio::runtime::Runtime::new()?.block_on(server.accept())?;
    assert_eq!((accepted.peer_pid()?, accepted.peer_uid()?), (Some(client.id()), uid));

    let own = niso::connect(&dom, &path)?;
    assert_eq!((own.peer_pid()?, own.peer_uid()?), (Some(process::id()), uid));
    own.close()?;
    for port in [own, MessageChannel::new(&dom)?.port1] {
        assert_eq!((port.peer_pid()?, port.peer_uid()?), (None, None));
    }
    succeeds(client)
}

fn a_server_keeps_to_its_limits() -> Outcome {
    let (dom, path) = (Dom::new()?, socket_path());
    let mut server = ServerBuilder::new().max_message_size(100).max_connections(1).listen_async(&path)?;
    let (runtime, client) = (tokio::runtime::Runtime::new()?, niso::connect(&dom, &path)?);
    let mut port = AsyncPort::for_bytes(runtime.block_on(server.accept())?.export()?)?;

    let refusal = niso::connect(&dom, &path)?.messages()?.blocking_recv().unwrap().unwrap_err();
    assert!(refusal.message().contains("as many connections as it admits"), "{refusal}");

    client.send_bytes_batch(&[vec![0; 100], vec![0; 101]])?;
    assert_eq!(runtime.block_on(port.recv()).unwrap()?.bytes().len(), 100);
    let failure = runtime.block_on(port.recv()).unwrap().unwrap_err();
    assert!(failure.message().contains("101 bytes, above the server's limit of 100"), "{failure}");
    // A later owner is told the same, although `close` has fired.
    let port = MessagePort::import(&dom, port.export()?)?;
    assert_eq!(port.messages()?.blocking_recv().unwrap().unwrap_err(), failure);
    Ok(())
}

fn a_server_s_options_are_checked_and_used() -> Outcome {
    let (dom, path, plain) = (Dom::new()?, socket_path(), ServerBuilder::new());
    for (builder, start) in [
        (plain.max_connections(0), "TypeError: max_connections is 0, but must be from 1 to 4294967295"),
        (plain.max_message_size(1 << 32), "TypeError: max_message_size is 4294967296, but"),
    ] {
        let error = builder.listen(&dom, &path).unwrap_err();
        assert!(error.to_string().starts_with(start) && !path.exists(), "{error}");
    }
    let mode_with = |_server: niso::PortServer| fs::metadata(&path).map(|file| file.mode() & 0o777);
    assert_eq!(mode_with(niso::listen_with(&dom, &path, Default::default())?)?, 0o600);
    assert_eq!(mode_with(niso::listen_with(&dom, &path, ListenOptions { any_user: true })?)?, 0o666);
    assert_eq!(mode_with(plain.any_user(true).listen(&dom, &path)?)?, 0o666);
    Ok(())
}

fn a_port_becomes_a_socket_and_back() -> Outcome {
    let (near, mut far) = AsyncPort::pair()?;
    near.post_message("backlog")?;
    let mut again = AsyncPort::from_fd(far.to_fd()?)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        assert!(far.recv().await.is_none());
        assert_eq!(again.recv().await.unwrap()?.data::<String>()?, "backlog");
        Ok(())
    })
}

fn a_broken_channel_says_why() -> Outcome {
    let dom = Dom::new()?;
    let (near, mut far) = UnixStream::pair()?;
    let port = MessagePort::from_fd(&dom, near)?;
    far.write_all(&b"this is not the protocol. ".repeat(4))?;
    let mut messages = port.messages()?;
    let error = messages.blocking_recv().unwrap().unwrap_err();
    assert_eq!(error.status(), Status::InvalidStateError);
    assert_eq!(port.failure()?.as_deref(), Some(error.message()));
    assert!(messages.blocking_recv().is_none());
    Ok(())
}

fn a_flush_times_out_and_loses_nothing() -> Outcome {
    let flush_timeout = Some(Duration::from_millis(3));
    let dom = Dom::with_options(&DomOptions { no_spin: true, flush_timeout, ..DomOptions::default() })?;
    let (near, far) = UnixStream::pair()?;
    MessagePort::from_fd(&dom, near)?.send_bytes(&vec![7; 4 << 20])?;
    for (timeout, start) in [(None, "TimeoutError: after 3 ms"), (Some(Duration::ZERO), "TimeoutError: after 0 ms")] {
        let error = dom.flush(timeout).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
    let event = MessagePort::from_fd(&dom, far)?.byte_messages()?.blocking_recv().unwrap()?;
    assert_eq!(event.bytes().len(), 4 << 20);
    Ok(dom.flush(None)?)
}

fn bad_paths_and_descriptors_are_errors() -> Outcome {
    let (dom, path) = (Dom::new()?, socket_path());
    assert_eq!(niso::connect(&dom, &path).unwrap_err().status(), Status::NotFoundError);
    let _server = niso::listen(&dom, &path)?;
    assert_eq!(niso::listen(&dom, &path).unwrap_err().status(), Status::InvalidStateError);
    let file = fs::File::open(env::current_exe()?)?;
    assert_eq!(MessagePort::from_fd(&dom, file).unwrap_err().status(), Status::TypeError);
    Ok(())
}

fn a_group_shares_broadcasts_and_names_a_gap() -> Outcome {
    let (dom, group) = (
        Dom::with_options(&DomOptions { queue_limit: Some(100), ..DomOptions::default() })?,
        format!("rust-{}", process::id()),
    );
    niso::join_group(&dom, &group)?;
    let (streamed, roomy) = (BroadcastChannel::new(&dom, "news")?, Dom::new()?);
    let (polled, control) = (BroadcastChannel::new(&dom, "news")?, BroadcastChannel::new(&roomy, "control")?);
    let mut done = control.messages()?;
    assert!(child("broadcast").env("NISO_GROUP", &group).status()?.success());
    done.blocking_recv().unwrap()?;
    assert_eq!(polled.try_recv()?.unwrap().data::<String>()?.len(), 20_000);
    let gap = polled.try_recv().unwrap_err();
    assert!(gap.to_string().contains("broadcasts are missing, since this channel's queue was full"));
    let mut stream = streamed.messages()?;
    stream.blocking_recv().unwrap()?;
    assert_eq!(stream.blocking_recv().unwrap().unwrap_err(), gap);
    Ok(niso::join_group(&dom, "")?)
}
