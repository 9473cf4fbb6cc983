//! Times sending alone, as `bench/send.c` does for C.
//! Prints one JSON object: nanoseconds for each send of 64 bytes, the median of many rounds.

use niso::{Dom, MessageChannel};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

const ROUNDS: usize = 2001;
const SENDS: usize = 500;

fn main() -> niso::Result<()> {
    let dom = Dom::new()?;
    let MessageChannel { port1, port2 } = MessageChannel::new(&dom)?;
    let received = Rc::new(Cell::new(0));
    let counter = received.clone();
    port2.on_bytes(move |_| counter.set(counter.get() + 1))?;

    let mut rounds = Vec::with_capacity(ROUNDS);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for _ in 0..SENDS {
            port1.send_bytes(&[0; 64])?;
        }
        rounds.push(start.elapsed());
        dom.run_ready()?;
    }
    assert_eq!(received.get(), ROUNDS * SENDS);
    rounds.sort();
    println!("{{\"send\":{:.1}}}", rounds[ROUNDS / 2].as_nanos() as f64 / SENDS as f64);
    Ok(())
}
