//! niso under rquickjs.

use niso::quickjs::{self, Options, Worker};
use rquickjs::{CatchResultExt, Context, Ctx, Function, Runtime, Value};
use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

fn in_context<T>(options: &Options, body: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<T>) -> T {
    Context::full(&Runtime::new().unwrap()).unwrap().with(|ctx| {
        quickjs::install(&ctx, options).and_then(|()| body(&ctx)).catch(&ctx).unwrap_or_else(|error| panic!("{error}"))
    })
}

/// What the script has put into `seen` by the time that nothing is left to do.
fn seen_by(options: &Options, script: &str) -> String {
    in_context(options, |ctx| {
        ctx.eval::<(), _>(format!("var seen = []; {script}"))?;
        quickjs::run_while_alive(ctx)?;
        ctx.eval("seen.join()")
    })
}

fn thrown(ctx: &Ctx<'_>, result: rquickjs::Result<()>) -> String {
    result.catch(ctx).unwrap_err().to_string()
}

fn load(url: &str) -> io::Result<String> {
    Ok(match url {
        "a/classic.js" => "importScripts('../b.js'); postMessage(`${b} at ${location.pathname}`); close()",
        "b.js" => "var b = 'imported'",
        "a/module.js" => "import { c } from './c.js'; postMessage(c); close()",
        "a/c.js" => "export const c = 'exported'",
        "panics" => panic!("as it was asked to"),
        _ => return Err(io::ErrorKind::NotFound.into()),
    }
    .into())
}

/// A worker's URL is its source.
fn with_rust(worker: Worker) {
    Context::full(&Runtime::new().unwrap()).unwrap().with(|ctx| {
        let name = worker.name().into_owned();
        ctx.globals()
            .set("greet", Function::new(ctx.clone(), move |who: String| format!("{name} greets {who}")))
            .unwrap();
        worker.attach(&ctx).unwrap();
        worker.start(&ctx, &worker.url(), "worker.js").and_then(|()| worker.run(&ctx)).catch(&ctx).unwrap();
    });
}

#[test]
fn workers_and_their_workers_call_rust() {
    let script = r#"
        const inner = "postMessage(greet('its parent')); close()";
        const outer = `new Worker(${JSON.stringify(inner)}, { name: 'inner' }).onmessage = ({ data }) => { postMessage([data, greet('main')]); close(); }`;
        new Worker(outer, { name: "outer" }).onmessage = ({ data }) => seen.push(data);"#;
    assert_eq!(seen_by(&Options::new().run_worker(with_rust), script), "inner greets its parent,outer greets main");
}

#[test]
fn terminate_interrupts_a_worker_that_keeps_calling_rust() {
    let script = "const worker = new Worker('postMessage(0); for (;;) greet(``)'); worker.onmessage = () => seen.push(typeof worker.terminate())";
    assert_eq!(seen_by(&Options::new().run_worker(with_rust), script), "undefined");
}

#[test]
fn loader_supplies_scripts_and_imports() {
    let options = Options::new().load_script(load);
    let hear = |worker: &str| {
        seen_by(&options, &format!("const w = {worker}; w.onmessage = w.onerror = (e) => seen.push(e.data ?? e.cause)"))
    };
    assert_eq!(hear("new Worker('a/classic.js')"), "imported at a/classic.js");
    assert_eq!(hear("new Worker('a/module.js', { type: 'module' })"), "exported");
    assert_eq!(hear("new Worker('absent.js')"), "ReferenceError: cannot read absent.js: entity not found");
    assert_eq!(hear("new Worker('panics')"), "ReferenceError: cannot read panics: load_script panicked");
}

#[test]
fn worker_whose_thread_panics_is_an_error_event() {
    let options = Options::new().run_worker(|_| panic!("as it was asked to"));
    assert_eq!(
        seen_by(&options, "new Worker('').onerror = ({ cause }) => seen.push(cause)"),
        "The worker was given no context"
    );
}

#[test]
fn options_reach_the_library() {
    let options = Options::new()
        .globals(&["BroadcastChannel"])
        .origin("https://a.test")
        .no_shared_memory()
        .window()
        .track_rejections();
    let script = "seen.push(typeof Event, typeof SharedArrayBuffer, self === globalThis);
        onunhandledrejection = ({ reason }) => (seen.push(reason), false);
        Promise.reject('rejected');
        const [a, b] = [new BroadcastChannel('x'), new BroadcastChannel('x')];
        b.onmessage = ({ origin }) => { seen.push(origin); b.close(); };
        a.postMessage(0);";
    assert_eq!(seen_by(&options, script), "undefined,undefined,true,rejected,https://a.test");
}

#[test]
fn ports_pass_both_ways_and_wake_the_loop() {
    let dom = niso::Dom::new().unwrap();
    let niso::MessageChannel { port1, port2 } = niso::MessageChannel::new(&dom).unwrap();
    let (waker, woken) = mpsc::channel();
    let ticket = in_context(&Options::new().wake(move || _ = waker.send(())), |ctx| {
        ctx.globals().set("port", quickjs::import_port(ctx, port2.export().unwrap())?)?;
        ctx.eval::<(), _>("port.onmessage = ({ data }) => port.postMessage(data * 2)")?;
        assert!(!quickjs::spin(ctx) && quickjs::fd(ctx)? >= 0);
        port1.post_message(&21).unwrap();
        woken.recv().unwrap();
        quickjs::run(ctx, Some(Duration::ZERO))?;
        port1.post_message("unread").unwrap();
        quickjs::export_port(ctx, &ctx.globals().get("port")?)
    });
    assert_eq!(port1.messages().unwrap().blocking_recv().unwrap().unwrap().data::<u8>().unwrap(), 42);
    let back = niso::MessagePort::import(&dom, ticket).unwrap();
    assert_eq!(back.messages().unwrap().blocking_recv().unwrap().unwrap().data::<String>().unwrap(), "unread");
}

#[test]
fn failures_are_exceptions() {
    in_context(&Options::new(), |ctx| {
        assert!(thrown(ctx, quickjs::install(ctx, &Options::new())).contains("already"));
        assert!(
            thrown(ctx, quickjs::export_port(ctx, &Value::new_null(ctx.clone())).map(drop)).contains("MessagePort")
        );
        quickjs::mark_uncloneable(ctx, &ctx.eval("globalThis.Socket = class Socket {}")?)?;
        let message: String = ctx.eval("try { structuredClone(new Socket()); } catch ({ message }) { message; }")?;
        assert_eq!(message, "value is a Socket, which cannot be cloned");
        assert!(ctx.eval::<(), _>("throw new RangeError('a timer')").is_err());
        quickjs::report_exception(ctx);
        assert!(thrown(ctx, quickjs::run(ctx, None)).contains("a timer"));
        assert!(quickjs::module(ctx)?.contains_key("createSharedBuffer")?);
        Ok(())
    });
}

#[test]
fn callbacks_are_dropped_with_the_runtime() {
    let witness = Arc::new(());
    let held = witness.clone();
    in_context(&Options::new().wake(move || _ = &held), |ctx| ctx.eval::<(), _>("new MessageChannel()"));
    assert_eq!(Arc::strong_count(&witness), 1);
}
