//! Times iceoryx2 publish-subscribe between two processes, as ../processes.c times niso.
//! Prints one JSON object: workload -> nanoseconds per message (per round trip where the window is 1),
//! the median of five rounds after one of warm-up.
//!   iceoryx-yardstick [WORKLOAD...]      DIVIDE=n shortens every round n times, for a smoke test.
//! The polling workloads need two idle cores. Each process ends itself after 120 s in one workload.
use iceoryx2::port::{listener::Listener, notifier::Notifier, publisher::Publisher, subscriber::Subscriber};
use iceoryx2::prelude::*;
use std::{env, fs, hint, process, thread, time::Duration, time::Instant};

type Ipc = ipc::Service;
const ROUNDS: usize = 6;
const LARGE: usize = 4 << 20;

unsafe extern "C" {
    safe fn alarm(seconds: u32) -> u32;
}

/// One side sends `window` messages, the other answers once, and so on for `count` messages.
struct Workload {
    name: &'static str,
    window: usize,
    count: usize,
    size: usize,
    answer_size: usize,
    /// Notify after every send and sleep in a Listener, instead of polling.
    blocking: bool,
    /// Copy the whole message from private memory, as a send does, instead of writing only its number.
    copies: bool,
}

const fn small(name: &'static str, window: usize, count: usize, blocking: bool) -> Workload {
    Workload { name, window, count, size: 64, answer_size: 8, blocking, copies: true }
}

const fn large(name: &'static str, count: usize, blocking: bool, copies: bool) -> Workload {
    Workload { name, window: 1, count, size: LARGE, answer_size: LARGE, blocking, copies }
}

const LOADS: [Workload; 6] = [
    small("stream-process", 500, 250_000, false),
    small("roundtrip-process", 1, 20_000, false),
    small("roundtrip-process-blocking", 1, 2_000, true),
    large("roundtrip-4m-process", 100, false, true),
    large("roundtrip-4m-process-blocking", 100, true, true),
    large("roundtrip-4m-process-untouched", 20_000, false, false),
];

struct Side {
    publisher: Publisher<Ipc, [u8], ()>,
    subscriber: Subscriber<Ipc, [u8], ()>,
    events: Option<(Notifier<Ipc>, Listener<Ipc>)>,
    message: Vec<u8>,
    copies: bool,
    sent: u64,
    received: u64,
    _node: Node<Ipc>,
}

fn root(tag: &str) -> String {
    format!("{}/iceoryx-yardstick-{tag}/", env::temp_dir().display())
}

impl Side {
    fn open(tag: &str, load: &Workload, asks: bool, peer: impl FnOnce()) -> Side {
        let mut config = Config::default();
        config.global.set_root_path(&Path::new(root(tag).as_bytes()).unwrap());
        config.global.prefix = FileName::new(format!("yard{tag}_").as_bytes()).unwrap();
        let node = NodeBuilder::new().config(&config).signal_handling_mode(SignalHandlingMode::Disabled);
        let node = node.create::<Ipc>().unwrap();
        let service = |way: &str| node.service_builder(&ServiceName::new(&format!("{}/{way}", load.name)).unwrap());
        let topic = |way: &str| {
            service(way)
                .publish_subscribe::<[u8]>()
                .max_publishers(1)
                .max_subscribers(1)
                .history_size(0)
                .subscriber_max_buffer_size(load.window + 1)
                .enable_safe_overflow(false) // the default drops the oldest message
                .open_or_create()
                .unwrap()
        };
        let (to, from, size) = if asks { ("ask", "answer", load.size) } else { ("answer", "ask", load.answer_size) };
        let (outgoing, incoming) = (topic(to), topic(from));
        let events = load.blocking.then(|| {
            let event = |way: &str| service(way).event().event_id_max_value(0).open_or_create().unwrap();
            (event(to).notifier_builder().create().unwrap(), event(from).listener_builder().create().unwrap())
        });
        let publisher = outgoing.publisher_builder().initial_max_slice_len(size).create().unwrap();
        let subscriber = incoming.subscriber_builder().create().unwrap(); // last: it tells the peer that all is there
        peer();
        while outgoing.dynamic_config().number_of_subscribers() == 0 {
            thread::sleep(Duration::from_millis(1));
        }
        Side {
            publisher,
            subscriber,
            events,
            message: vec![1; size],
            copies: load.copies,
            sent: 0,
            received: 0,
            _node: node,
        }
    }

    fn post_numbered(&mut self) {
        self.message[..8].copy_from_slice(&self.sent.to_le_bytes());
        self.sent += 1;
        let mut loan = self.publisher.loan_slice_uninit(self.message.len()).unwrap();
        let sample = if self.copies {
            loan.write_from_slice(&self.message)
        } else {
            for (to, from) in loan.payload_mut().iter_mut().zip(&self.message[..8]) {
                to.write(*from);
            }
            // SAFETY: the rest is mapped shared memory, and the receiver reads only the number.
            unsafe { loan.assume_init() }
        };
        assert_eq!(sample.send().unwrap(), 1);
        if let Some((notifier, _)) = &self.events {
            // A peer that has taken its last message may be gone already.
            let _ = notifier.notify();
        }
    }

    fn receive_until(&mut self, total: u64) {
        while self.received < total {
            match (self.subscriber.receive().unwrap(), &self.events) {
                (Some(sample), _) => {
                    assert_eq!(sample.payload()[..8], self.received.to_le_bytes());
                    self.received += 1;
                }
                (None, Some((_, listener))) => drop(listener.blocking_wait(|_| {}).unwrap()),
                (None, None) => hint::spin_loop(),
            }
        }
    }
}

fn windows(load: &Workload) -> usize {
    let divisor = env::var("DIVIDE").map_or(1, |text| text.parse().unwrap());
    (load.count / load.window / divisor).max(1)
}

fn answer(tag: &str, load: &Workload) {
    let mut side = Side::open(tag, load, false, || {});
    for window in 1..=ROUNDS * windows(load) {
        side.receive_until((window * load.window) as u64);
        side.post_numbered();
    }
    // Stays until the parent has read the last answer and closed this pipe.
    let _ = std::io::stdin().read_line(&mut String::new());
}

fn measure(tag: &str, load: &Workload) -> f64 {
    let mut child = None;
    let mut side = Side::open(tag, load, true, || {
        let mut command = process::Command::new(env::current_exe().unwrap());
        child = Some(command.args(["--answer", tag, load.name]).stdin(process::Stdio::piped()).spawn().unwrap());
    });
    let windows = windows(load);
    let mut rounds = [0.0; ROUNDS].map(|_| {
        let start = Instant::now();
        for _ in 0..windows {
            for _ in 0..load.window {
                side.post_numbered();
            }
            side.receive_until(side.sent / load.window as u64);
        }
        start.elapsed().as_nanos() as f64 / (windows * load.window) as f64
    });
    assert!(child.unwrap().wait().unwrap().success());
    rounds[1..].sort_by(f64::total_cmp);
    rounds[ROUNDS / 2]
}

fn main() {
    set_log_level(LogLevel::Error);
    let args: Vec<String> = env::args().skip(1).collect();
    let named = |name: &String| LOADS.iter().find(|load| load.name == name).expect("no such workload");
    if args.first().is_some_and(|first| first == "--answer") {
        alarm(120);
        return answer(&args[1], named(&args[2]));
    }
    let loads: Vec<_> = if args.is_empty() { LOADS.iter().collect() } else { args.iter().map(named).collect() };
    let tag = process::id().to_string();
    fs::create_dir_all(root(&tag)).unwrap();
    let figures: Vec<_> = loads
        .iter()
        .map(|load| {
            alarm(120);
            format!("\"{}\":{:.1}", load.name, measure(&tag, load))
        })
        .collect();
    fs::remove_dir_all(root(&tag)).unwrap();
    // iceoryx2 leaves one management segment behind for each prefix.
    for entry in fs::read_dir("/dev/shm").unwrap().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&format!("yard{tag}_")) {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    println!("{{{}}}", figures.join(","));
}
