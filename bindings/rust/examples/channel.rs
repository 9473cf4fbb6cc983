//! Asks a worker thread for a sum. The request is a struct, and carries the port to answer on.

use niso::{Dom, MessageChannel, MessagePort, Ticket};
use serde::{Deserialize, Serialize};
use std::thread;

#[derive(Serialize, Deserialize)]
struct Request {
    label: String,
    numbers: Vec<f64>,
    reply: MessagePort,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    label: String,
    sum: f64,
}

/// Answers requests until the other end closes.
fn serve(ticket: Ticket) -> niso::Result<()> {
    let dom = Dom::new()?;
    let mut requests = MessagePort::import(&dom, ticket)?.messages()?;
    while let Some(event) = requests.blocking_recv() {
        let Request { label, numbers, reply } = event?.data()?;
        reply.post_message(&Answer { label, sum: numbers.iter().sum() })?;
    }
    Ok(())
}

fn main() -> niso::Result<()> {
    let dom = Dom::new()?;
    let service = MessageChannel::new(&dom)?;
    let ticket = service.port2.export()?;
    let worker = thread::spawn(move || serve(ticket));

    let MessageChannel { port1: answers, port2: reply } = MessageChannel::new(&dom)?;
    answers.on_message(|event| match event.data() {
        Ok(Answer { label, sum }) => println!("{label} add up to {sum}"),
        Err(error) => eprintln!("{error}"),
    })?;
    service.port1.post_message(&Request { label: "the primes".into(), numbers: vec![2.0, 3.0, 5.0, 7.0], reply })?;
    service.port1.close()?;

    worker.join().expect("the worker panicked")?;
    dom.run(None)?;
    Ok(())
}
