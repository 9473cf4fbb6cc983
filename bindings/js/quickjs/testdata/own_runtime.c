// A runtime that has things of its own: threads, classes, a loader, or quickjs-libc's loop.
//   own_runtime         lists the cases
//   own_runtime CASE    runs one
#include <pthread.h>

#include "cases.h"

// ---- Workers on the embedder's threads. A worker's URL is its source, and its name says what the embedder does.

static int interrupts_seen;

static int own_interrupt_handler(interrupted unused, void* ctx) {
  (void)unused;
  __atomic_add_fetch(&interrupts_seen, 1, __ATOMIC_RELAXED);
  return niso_quickjs_should_interrupt(ctx);
}

static void* run_own_thread(void* argument) {
  niso_quickjs_worker* worker = argument;
  const char *plan = niso_quickjs_worker_name(worker), *source = niso_quickjs_worker_url(worker);
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  set_global(ctx, "isModule", JS_NewBool(ctx, niso_quickjs_worker_is_module(worker)));
  if (strcmp(plan, "never attached")) {
    CHECK(niso_quickjs_attach_worker(ctx, worker, NULL) == 0);
    THROWS(niso_quickjs_attach_worker(ctx, worker, NULL) < 0, "already");
    if (!strcmp(plan, "own interrupts")) JS_SetInterruptHandler(JS_GetRuntime(ctx), own_interrupt_handler, ctx);
    if (strcmp(plan, "never started")) CHECK(niso_quickjs_start_worker(ctx, source, strlen(source), "own.js") == 0 && niso_quickjs_run_worker(ctx) == 0);
  }
  free_all(ctx);
  niso_quickjs_release_worker(worker);
  return NULL;
}

static int spawn(void* unused, JSContext* parent, niso_quickjs_worker* worker) {
  (void)unused;
  if (!strcmp(niso_quickjs_worker_name(worker), "refused")) return JS_ThrowRangeError(parent, "too many workers"), -1;
  if (!strcmp(niso_quickjs_worker_name(worker), "refused silently")) return -1;
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, run_own_thread, worker) == 0 && pthread_detach(thread) == 0);
  return 0;
}

static void expect_seen(const char* script, const char* expected) {
  JSContext* ctx = installed();
  run(ctx, "var seen = [], hear = (worker) => void (worker.onmessage = worker.onerror = (event) => void seen.push(event.data ?? event.cause))");
  run(ctx, script);
  run_until_idle(ctx);
  expect(ctx, "seen.join('; ')", expected);
  free_all(ctx);
}

static void attached_workers_nest(void) {
  options.spawn_worker = spawn;
  expect_seen("hear(new Worker(`new Worker('postMessage(isModule); close()', { type: 'module' }).onmessage = ({ data }) => (postMessage([data, isModule, location]+''), close())`))",
              "true,false,own.js");
}

static void attached_worker_can_be_terminated(void) {
  options.spawn_worker = spawn;
  // Once the cell is set, the worker makes no more calls into niso, so only an interrupt can end it.
  const char* script = "for (const name of ['', 'own interrupts']) {"
                       "  const worker = new Worker('onmessage = ({ data }) => { Atomics.store(data, 0, 1); for (;;); }', { name });"
                       "  const cells = new Int32Array(new SharedArrayBuffer(4));"
                       "  worker.postMessage(cells);"
                       "  while (!Atomics.load(cells, 0));"
                       "  seen.push(typeof worker.terminate()); }";
  expect_seen(script, "undefined; undefined");
  CHECK(__atomic_load_n(&interrupts_seen, __ATOMIC_RELAXED) > 0);
}

static void embedder_that_gives_up_fails_the_worker(void) {
  options.spawn_worker = spawn;
  expect_seen("hear(new Worker('', { name: 'never attached' }))", "The worker was given no context");
  expect_seen("hear(new Worker('', { name: 'never started' }))", "The embedder did not run the worker's script");
  expect_seen("for (const name of ['refused', 'refused silently']) try { new Worker('', { name }); } catch (error) { seen.push(error); }",
              "RangeError: too many workers; QuotaExceededError: new Worker: no thread could be started for it");
}

// ---- Loading

static JSValue load(void* userdata, JSContext* ctx, const char* url) {
  static const char* const scripts[][2] = {
      {"app://host:8/a/main.js?q#f", "importScripts('one.js', '../two.js'); const { href, origin, protocol, host, hostname, port, pathname, search, hash } = location;"
                                     "postMessage([order, href, origin, protocol, host, hostname, port, pathname, search, hash].join(' ')); close()"},
      {"app://host:8/a/one.js", "var order = [1]"},
      {"app://host:8/two.js", "order.push(2)"},
      {"failing.js", "for (const url of ['absent.js', 'broken.js', 'throws.js', 'nothing.js']) try { importScripts(url); } catch ({ name }) { postMessage(name); } close()"},
      {"broken.js", "\n("},
      {"throws.js", "throw new RangeError()"},
      {"a/module.js", "import { name } from './imported.js'; try { importScripts(); } catch (error) { postMessage(name + error.name); } close()"},
      {"a/imported.js", "export const name = 'imported, and '"},
      {"importing.js", "import './absent.js'"},
  };
  CHECK(userdata == &options);
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
    if (!strcmp(url, scripts[i][0])) return JS_NewString(ctx, scripts[i][1]);
  return strcmp(url, "nothing.js") ? JS_ThrowReferenceError(ctx, "the app has no %s", url) : JS_NULL;
}

static void loader_supplies_scripts_and_imports(void) {
  options.load_script = load, options.userdata = &options;
  expect_seen("hear(new Worker('app://host:8/a/main.js?q#f'))", "1,2 app://host:8/a/main.js?q#f null app: host:8 host 8 /a/main.js ?q #f");
  expect_seen("hear(new Worker('failing.js'))", "NetworkError; SyntaxError; RangeError; NetworkError");
  expect_seen("hear(new Worker('a/module.js', { type: 'module' }))", "imported, and TypeError");
}

static void failed_load_tells_the_parent_why(void) {
  expect_seen("hear(new Worker('files/absent.js'))", "ReferenceError: cannot read files/absent.js: No such file or directory");
  expect_seen("hear(new Worker('files'))", "ReferenceError: cannot read files: Is a directory");
  options.load_script = load, options.userdata = &options;
  expect_seen("hear(new Worker('importing.js', { type: 'module' }))", "ReferenceError: the app has no absent.js");
  expect_seen("new Worker('broken.js').onerror = (event) => seen.push(event.constructor.name, /^SyntaxError: .* \\(broken.js:2\\)$/.test(event.cause) || event.cause)", "Event; true");
}

static void embedders_own_workers_cannot_import_files(void) {
  options.run_worker = run_inline_worker;
  expect_seen("hear(new Worker(`try { importScripts('files/classic.js'); } catch ({ message }) { postMessage(message); } close()`))",
              "importScripts cannot load files/classic.js: niso has not been given a load_script");
}

// ---- Globals and classes

static const char own_events[] =
    "globalThis.Event = class Event { currentTarget = null; constructor(type) { this.type = type; } };"
    "globalThis.EventTarget = class EventTarget {}; globalThis.own = [Event, EventTarget]";
static const char use_own_events[] =
    "var { port1, port2 } = new MessageChannel(), mine = new Event('mine'), found = [own[0] === Event, typeof reportError, typeof BroadcastChannel];"
    "port2.addEventListener('mine', (event) => found.push(event === mine, event.currentTarget === port2)); port2.dispatchEvent(mine);"
    "port2.onmessage = (event) => { done([...found, mine.currentTarget === null, event instanceof Event, port2 instanceof EventTarget, event.type] + ''); port1.close(); };"
    "port1.postMessage(0)";

static void run_worker_with_own_events(void* unused, JSContext* ctx, const char* url) {
  run(ctx, own_events);
  run(ctx, "var done = (result) => (postMessage(result), close())");
  (void)url, run_inline_worker(unused, ctx, use_own_events);
}

static void own_event_classes_are_kept(void) {
  const char* expected = "true,undefined,undefined,true,true,true,true,true,message";
  options.globals = " MessageChannel  Worker", options.run_worker = run_worker_with_own_events;
  JSContext* ctx = installed();
  run(ctx, own_events);
  run(ctx, "var results = [], done = (result) => results.push(result); new Worker('').onmessage = ({ data }) => done(data)");
  run(ctx, use_own_events);
  run_until_idle(ctx);
  expect(ctx, "results[0]", expected);
  expect(ctx, "results[1]", expected);
  free_all(ctx);
}

static void own_abort_controller_is_kept_unless_nisos_is_chosen(void) {
  for (int is_chosen = 0; is_chosen < 2; is_chosen++) {
    JSContext* ctx = JS_NewContext(JS_NewRuntime());
    run(ctx, "globalThis.AbortController = class Mine {}");
    options.globals = is_chosen ? "AbortController" : NULL;
    CHECK(niso_quickjs_install(ctx, &options) == 0);
    expect(ctx, "AbortController.name", is_chosen ? "AbortController" : "Mine");
    free_all(ctx);
  }
}

static void options_are_checked_and_older_ones_accepted(void) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  options.globals = "Event Messagechannel Worker";
  THROWS(niso_quickjs_install(ctx, &options) < 0, "no global named \"Messagechannel\"");
  options.no_globals = true;
  THROWS(niso_quickjs_install(ctx, &options) < 0, "no_globals rules out");
  options.no_globals = false, options.struct_size = offsetof(niso_quickjs_options, globals);
  CHECK(niso_quickjs_install(ctx, &options) == 0);
  expect(ctx, "typeof MessageChannel", "function");
  free_all(ctx);
}

static void marked_classes_cannot_be_cloned(void) {
  JSContext* ctx = installed();
  JSValue constructor = evaluate(ctx, "class Socket extends Error {}; Socket");
  CHECK(niso_quickjs_mark_uncloneable(ctx, constructor) == 0);
  JS_FreeValue(ctx, constructor);
  THROWS(niso_quickjs_mark_uncloneable(ctx, JS_NULL) < 0, "is not a function");
  expect(ctx, "try { structuredClone({ a: [new (class extends Socket {})()] }); } catch (error) { error; }", "DataCloneError: value.a[0] is a Socket, which cannot be cloned");
  expect(ctx, "structuredClone(new (class Other { a = 1; })()).a", "1");
  free_all(ctx);
}

static void shared_memory_can_be_left_out(void) {
  JSContext* sharing = installed();
  options.no_shared_memory = true, options.run_worker = run_inline_worker;
  JSContext* ctx = installed();
  set_global(sharing, "niso", niso_quickjs_module(sharing));
  set_global(ctx, "niso", niso_quickjs_module(ctx));
  run(ctx, "var seen = [typeof SharedArrayBuffer], channel = new BroadcastChannel('x');"
           "channel.onmessage = channel.onmessageerror = ({ type }) => { seen.push(type) === 4 && channel.close(); };"
           "try { niso.createSharedBuffer(8); } catch ({ name }) { seen.push(name); }");
  run(sharing, "for (const buffer of [new SharedArrayBuffer(8), niso.createSharedBuffer(8)]) new BroadcastChannel('x').postMessage(buffer)");
  run_until_idle(ctx);
  run(ctx, "new Worker('postMessage(structuredClone(new Map([[1, typeof SharedArrayBuffer]])).get(1)); close()').onmessage = ({ data }) => seen.push(data)");
  run_until_idle(ctx);
  expect(ctx, "seen", "undefined,NotSupportedError,messageerror,messageerror,undefined");
  free_all(ctx);
  free_all(sharing);
}

// ---- Rejections and timeouts

static void rejection_fires_at_a_window_and_else_fails_the_run(void) {
  options.track_rejections = true;
  JSContext* ctx = installed();
  run(ctx, "Promise.reject('handled in time').catch(() => {}); Promise.reject('lost')");
  CHECK(niso_quickjs_is_alive(ctx));
  THROWS(niso_quickjs_run(ctx, -1) < 0, "lost");
  CHECK(!niso_quickjs_is_alive(ctx));
  free_all(ctx);

  options.is_window = true;
  ctx = installed();
  run(ctx, "var seen = [], late = Promise.reject('late');"
           "self.onunhandledrejection = self.onrejectionhandled = (event) => (seen.push(event.type, event.reason, event.promise === late, event.isTrusted), false)");
  run_until_idle(ctx);
  run(ctx, "late.catch(() => {})");
  run_until_idle(ctx);
  expect(ctx, "seen", "unhandledrejection,late,true,true,rejectionhandled,late,true,true");
  free_all(ctx);
}

static void workers_rejection_reaches_its_parent_unless_it_is_cancelled(void) {
  options.track_rejections = true, options.run_worker = run_inline_worker;
  expect_seen("const worker = new Worker(`onunhandledrejection = ({ reason }) => reason === 2 || (postMessage('cancelled'), false); Promise.reject(1); Promise.reject(2)`);"
              "worker.onmessage = ({ data }) => seen.push(data); worker.onerror = ({ message }) => (seen.push(message), worker.terminate(), false)",
              "cancelled; Uncaught 2");
}

static void timeout_holds_the_loop_only_while_it_has_a_listener(void) {
  expect_seen("AbortSignal.timeout(1e9); AbortSignal.timeout(1).onabort = ({ target }) => seen.push(target.reason.name)", "TimeoutError");
}

// ---- quickjs-libc's loop

static JSContext* with_libc(JSContext* ctx) {
  js_std_init_handlers(JS_GetRuntime(ctx));
  js_init_module_os(ctx, "os");
  CHECK(niso_quickjs_use_std_loop(ctx, "os") == 0);
  const char* source = "import * as os from 'os'; globalThis.os = os";
  JS_FreeValue(ctx, must(ctx, JS_Eval(ctx, source, strlen(source), "libc.js", JS_EVAL_TYPE_MODULE)));
  return ctx;
}

static int loops_running;

static void run_worker_in_std_loop(void* unused, JSContext* ctx, const char* source) {
  (void)unused;
  __atomic_add_fetch(&loops_running, 1, __ATOMIC_RELAXED);
  CHECK(niso_quickjs_start_worker(with_libc(ctx), source, strlen(source), "worker.js") == 0);
  js_std_loop(ctx);
  __atomic_sub_fetch(&loops_running, 1, __ATOMIC_RELAXED);
  js_std_free_handlers(JS_GetRuntime(ctx));
}

static void std_loop_runs_tasks_and_ends_with_them(void) {
  options.run_worker = run_worker_in_std_loop;
  JSContext* ctx = with_libc(installed());
  js_std_loop(ctx);
  run(ctx, "var seen = [], { port1, port2 } = new MessageChannel(), isTimerDone = false;"
           // The ports would keep a timer from ever running if they did not go through the loop.
           "port1.onmessage = port2.onmessage = ({ target }) => (isTimerDone ? startWorkers() : target.postMessage(0));"
           "os.setTimeout(() => { port1.postMessage(0); os.setTimeout(() => (isTimerDone = true), 1); }, 1);"
           "function startWorkers() {"
           "  const echo = new Worker('onmessage = ({ data }) => os.setTimeout(() => (postMessage(data), close()), 1)');"
           "  echo.onmessage = ({ data }) => seen.push(data); echo.postMessage('echo');"
           "  for (const source of ['postMessage(0)', 'onmessage = () => { for (postMessage(0);;); }']) {"
           "    const worker = new Worker(source); worker.postMessage(0); worker.onmessage = () => seen.push(typeof worker.terminate()); } }");
  js_std_loop(ctx);
  expect(ctx, "seen.sort()", "echo,undefined,undefined");
  THROWS(niso_quickjs_use_std_loop(ctx, "absent") < 0, "absent");
  js_std_free_handlers(JS_GetRuntime(ctx));
  free_all(ctx);
}

// It hangs if a loop does not return. Some of the idle workers run between the two steps of their termination.
static void std_loop_ends_with_its_worker(void) {
  options.run_worker = run_worker_in_std_loop;
  JSContext* ctx = installed();
  run(ctx, "var seen = [], timers = 'os.setTimeout(() => {}, 1e9); (function again() { os.setTimeout(again, 1); })();';"
           "function terminateEach([source, ...rest]) {"
           "  const worker = new Worker(source + 'postMessage(0)');"
           "  worker.onmessage = () => { worker.terminate(); if (rest.length) terminateEach(rest); else seen.push('done'); }; }"
           "terminateEach([timers, timers + 'postMessage(0); for (;;);', ...Array(40).fill('')]);"
           "new Worker('close(); Promise.resolve().then(() => {' + timers + '})')");
  run_until_idle(ctx);
  expect(ctx, "seen", "done");
  while (__atomic_load_n(&loops_running, __ATOMIC_RELAXED) > 0) sched_yield();
  free_all(ctx);
}

// ---- What differs between the engines

// Each runtime of quickjs-ng numbers its own classes, and an embedder's static id has to stay its own in a worker's.
static JSClassID embedders_class;

static void define_embedders_class(JSContext* ctx) {
#ifdef QUICKJS_NG
  JS_NewClassID(JS_GetRuntime(ctx), &embedders_class);
#else
  JS_NewClassID(&embedders_class);
#endif
  CHECK(JS_NewClass(JS_GetRuntime(ctx), embedders_class, &(JSClassDef){.class_name = "Handle"}) == 0);
  set_global(ctx, "handle", JS_NewObjectProtoClass(ctx, JS_NULL, embedders_class));
}

static void run_worker_with_class(void* unused, JSContext* ctx, const char* url) { define_embedders_class(ctx), run_inline_worker(unused, ctx, url); }

static void embedders_class_ids_stay_its_own(void) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  define_embedders_class(ctx);
  options.run_worker = run_worker_with_class;
  CHECK(niso_quickjs_install(ctx, &options) == 0);
  run(ctx, "var seen; new Worker('try { postMessage(handle); } catch ({ name }) { postMessage(name); } close()').onmessage = ({ data }) => (seen = data)");
  run_until_idle(ctx);
  expect(ctx, "seen", "DataCloneError");
  free_all(ctx);
}

#ifdef QUICKJS_NG
static void immutable_buffer_is_copied_but_not_transferred(void) {
  JSContext* ctx = installed();
  run(ctx, "var buffer = new Uint8Array([1, 2]).buffer.transferToImmutable(), other = new ArrayBuffer(1)");
  expect(ctx, "try { structuredClone(buffer, { transfer: [other, buffer] }); } catch ({ name }) { [name, buffer.byteLength, other.byteLength]; }", "TypeError,2,1");
  expect(ctx, "new Uint8Array(structuredClone(buffer))", "1,2");
  free_all(ctx);
}
#endif

static const named_case cases[] = {
    CASE(attached_workers_nest), CASE(attached_worker_can_be_terminated), CASE(embedder_that_gives_up_fails_the_worker),
    CASE(loader_supplies_scripts_and_imports), CASE(failed_load_tells_the_parent_why), CASE(embedders_own_workers_cannot_import_files),
    CASE(own_event_classes_are_kept), CASE(own_abort_controller_is_kept_unless_nisos_is_chosen), CASE(options_are_checked_and_older_ones_accepted),
    CASE(marked_classes_cannot_be_cloned), CASE(shared_memory_can_be_left_out), CASE(rejection_fires_at_a_window_and_else_fails_the_run),
    CASE(workers_rejection_reaches_its_parent_unless_it_is_cancelled), CASE(timeout_holds_the_loop_only_while_it_has_a_listener),
    CASE(std_loop_runs_tasks_and_ends_with_them), CASE(std_loop_ends_with_its_worker), CASE(embedders_class_ids_stay_its_own),
#ifdef QUICKJS_NG
    CASE(immutable_buffer_is_copied_but_not_transferred),
#endif
};

int main(int argc, char** argv) { return run_case(cases, sizeof cases / sizeof *cases, argc, argv); }
