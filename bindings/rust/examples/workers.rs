//! A script hands work to two workers, which call Rust. Rust hears the results on a port.
//!
//!     cargo run --features rquickjs --example workers

use niso::quickjs::{self, Options, Worker};
use rquickjs::{CatchResultExt, Context, Function, Runtime};
use std::error::Error;

const MAIN: &str = r#"
    const count = (limit) => new Promise((resolve) => {
        const worker = new Worker("primes.js");
        worker.onmessage = ({ data }) => resolve([limit, data]);
        worker.postMessage(limit);
    });
    Promise.all([count(100), count(10_000)]).then((counts) => results.postMessage(counts));
"#;

const PRIMES: &str = "onmessage = ({ data }) => { postMessage(countPrimes(data)); close(); };";

fn count_primes(limit: u32) -> usize {
    (2..limit).filter(|&number| (2..=number.isqrt()).all(|divisor| number % divisor != 0)).count()
}

/// Runs on the worker's own thread. The runtime is made by rquickjs, so Rust functions work in it.
fn run_worker(worker: &Worker) -> rquickjs::Result<()> {
    Context::full(&Runtime::new()?)?.with(|ctx| {
        ctx.globals().set("countPrimes", Function::new(ctx.clone(), count_primes))?;
        worker.attach(&ctx)?;
        worker.start(&ctx, PRIMES, &worker.url())?;
        worker.run(&ctx)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let dom = niso::Dom::new()?;
    let niso::MessageChannel { port1, port2 } = niso::MessageChannel::new(&dom)?;
    let ticket = port2.export()?;
    let options = Options::new().run_worker(|worker| run_worker(&worker).expect("the worker starts"));

    Context::full(&Runtime::new()?)?.with(|ctx| {
        let run = || {
            quickjs::install(&ctx, &options)?;
            ctx.globals().set("results", quickjs::import_port(&ctx, ticket)?)?;
            ctx.eval::<(), _>(MAIN)?;
            quickjs::run_while_alive(&ctx)
        };
        run().catch(&ctx).map_err(|error| error.to_string())
    })?;

    let event = port1.messages()?.blocking_recv().ok_or("the script sent nothing")??;
    for (limit, count) in event.data::<Vec<(u32, u32)>>()? {
        println!("{count} primes below {limit}");
    }
    Ok(())
}
