//! Large data across real processes. It has a `main` of its own, since each child is this program in a role, and
//! since the tests count what the whole process has.

use niso::{Descriptor, Dom, Elements, MessageEvent, MessagePort, SharedBuffer, Value};
use serde::{Serialize, Serializer};
use std::io::{self, Write};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const HUGE: usize = 100 << 20;

fn main() -> Outcome {
    if let Ok(role) = env::var("ROLE") {
        return play(&role);
    }
    let tests =
        [a_child_shares_memory_and_a_file_until_it_is_killed, a_huge_message_is_copied_once_on_each_side_at_most];
    tests.iter().try_for_each(|test| test())?;
    println!("ok. {} passed", tests.len());
    Ok(())
}

/// As with `serde_bytes`.
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

fn play(role: &str) -> Outcome {
    let dom = Dom::new()?;
    let parent = niso::parent_port(&dom)?.ok_or("no parent")?;
    let image = |len| vec![7; len];
    match role {
        "work" => {
            let (buffer, log): (SharedBuffer, Descriptor) = next(&parent)?.data()?;
            buffer.write(1, b"child")?;
            fs::File::from(log.to_owned_fd()?).write_all(b"done")?;
            parent.post_message(&buffer)?;
            next(&parent)?;
        }
        "send a value" => parent.post_message(&Value::Array(vec![Value::ArrayBuffer(image(HUGE))]))?,
        "send elements" => parent.post_message(&[Elements::new(image(HUGE))])?,
        "send bytes" => parent.post_message(&[Bytes(image(HUGE))])?,
        "send many bytes" => parent.post_message(&[(); 10].map(|()| Bytes(image(HUGE / 10))))?,
        "copy" => assert!(!next(&parent)?.data::<Vec<Value>>()?.is_empty()),
        "keep" => assert_eq!(next(&parent)?.data::<Vec<Elements>>()?.iter().map(Elements::len).sum::<usize>(), HUGE),
        _ => panic!("no role is called {role}"),
    }
    dom.flush(Some(Duration::from_secs(60)))?;
    let status = fs::read_to_string("/proc/self/status")?;
    let kibibytes: f64 =
        status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).ok_or("no peak")?.parse()?;
    Ok(parent.post_message(&(kibibytes * 1024.0 / HUGE as f64))?)
}

fn start(dom: &Dom, role: &str) -> Outcome<(Child, MessagePort)> {
    Ok(niso::spawn(dom, Command::new(env::current_exe()?).env("ROLE", role))?)
}

fn next(port: &MessagePort) -> Outcome<MessageEvent> {
    Ok(port.messages()?.blocking_recv().ok_or("the peer has closed")??)
}

fn mapped_buffers() -> Outcome<usize> {
    Ok(fs::read_to_string("/proc/self/maps")?.matches("niso-buffer").count())
}

fn a_child_shares_memory_and_a_file_until_it_is_killed() -> Outcome {
    let (dom, buffer, (reader, writer)) = (Dom::new()?, SharedBuffer::new(1 << 20)?, io::pipe()?);
    let (mut child, port) = start(&dom, "work")?;
    port.post_message(&(&buffer, Descriptor::new(writer)?))?;
    let returned: SharedBuffer = next(&port)?.data()?;
    assert_eq!((&returned, mapped_buffers()?), (&buffer, 1));
    child.kill()?;
    child.wait()?;
    assert_eq!(io::read_to_string(reader)?, "done");

    let mut bytes = [0; 6];
    drop((buffer, dom));
    returned.read(0, &mut bytes)?;
    assert_eq!(&bytes, b"\0child");
    drop(returned);
    assert_eq!(mapped_buffers()?, 0);
    Ok(())
}

/// The sender has its buffer and the message. The receiver has the message, and one copy or none.
fn a_huge_message_is_copied_once_on_each_side_at_most() -> Outcome {
    let dom = Dom::new()?;
    for (sending, receiving, most) in [
        ("send a value", "copy", 2.5),
        ("send elements", "keep", 1.5),
        ("send bytes", "copy", 2.5),
        ("send many bytes", "keep", 1.5),
    ] {
        let (sender, receiver) = (start(&dom, sending)?, start(&dom, receiving)?);
        receiver.1.send_bytes(next(&sender.1)?.bytes())?;
        for ((mut child, port), role, most) in [(sender, sending, 2.5), (receiver, receiving, most)] {
            let peak: f64 = next(&port)?.data()?;
            println!("{role}: the peak is {peak:.2} times the message");
            assert!(peak < most && child.wait()?.success());
        }
    }
    Ok(())
}
