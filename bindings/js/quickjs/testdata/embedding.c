// The C side of niso_quickjs.h.
//   embedding         lists the cases
//   embedding CASE    runs one
#include <dirent.h>
#include <poll.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cases.h"

static void unused_context(void) {
  JSContext* ctx = installed();
  CHECK(!niso_quickjs_is_alive(ctx) && niso_quickjs_run(ctx, 0) == 0);
  expect(ctx, "typeof Object.getOwnPropertyDescriptor(globalThis, 'Event').get", "function");
  free_all(ctx);
}

static int count_entries(const char* folder) {
  DIR* entries = opendir(folder);
  int count = 0;
  for (struct dirent* entry; (entry = readdir(entries));) count += entry->d_name[0] != '.';
  closedir(entries);
  return count;
}

static void only_a_use_starts_niso(void) {
  int descriptors = count_entries("/proc/self/fd");
  JSContext* ctx = installed();
  set_global(ctx, "niso", niso_quickjs_module(ctx));
  expect(ctx, "typeof MessageChannel", "function");
  JS_ThrowTypeError(ctx, "a timer's");
  niso_quickjs_report_exception(ctx);
  THROWS(niso_quickjs_run(ctx, 0) < 0, "a timer's");
  CHECK(!niso_quickjs_is_alive(ctx) && niso_quickjs_run(ctx, 0) == 0);
  niso_quickjs_close(ctx);
  free_all(ctx);
  CHECK(count_entries("/proc/self/task") == 1 && count_entries("/proc/self/fd") == descriptors);

  ctx = installed();
  run(ctx, "new MessageChannel()");
  CHECK(count_entries("/proc/self/task") > 1);
  free_all(ctx);
}

static void context_closed_before_its_first_use_stays_closed(void) {
  JSContext* ctx = installed();
  run(ctx, "MessageChannel");
  niso_quickjs_close(ctx);
  run(ctx, "var heard = false, { port1, port2 } = new MessageChannel(); port2.onmessage = () => (heard = true); port1.postMessage(1)");
  CHECK(niso_quickjs_run(ctx, -1) == 0);
  expect(ctx, "heard", "false");
  free_all(ctx);
}

static void refused_start_is_an_exception_and_can_be_retried(void) {
  JSContext* ctx = installed();
  run(ctx, "MessageChannel");
  struct rlimit before;
  unsigned long pages;
  FILE* statm = fopen("/proc/self/statm", "r");
  CHECK(fscanf(statm, "%lu", &pages) == 1 && fclose(statm) == 0 && getrlimit(RLIMIT_AS, &before) == 0);
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){pages * (rlim_t)sysconf(_SC_PAGESIZE) + (512 << 20), before.rlim_max}) == 0);
  expect(ctx, "try { new MessageChannel(); } catch ({ name, message }) { `${name}: ${message.split(':')[0]}`; }", "QuotaExceededError: niso cannot start");
  THROWS(niso_quickjs_fd(ctx) < 0, "niso cannot start");
  THROWS(niso_quickjs_run(ctx, -1) < 0, "niso cannot start");

  CHECK(setrlimit(RLIMIT_AS, &before) == 0);
  run(ctx, "var heard, { port1, port2 } = new MessageChannel(); port2.onmessage = ({ data }) => (heard = data); port1.postMessage('hello')");
  run_until_idle(ctx);
  expect(ctx, "heard", "hello");
  free_all(ctx);
}

static void lazy_globals_are_what_install_defines(void) {
  const char* names = "Object.getOwnPropertyNames(globalThis).sort().map((name) => [name, globalThis.propertyIsEnumerable(name)]).join()";
  JSContext* lazy = installed();
  options.no_globals = true;
  JSContext* ctx = installed();
  expect(ctx, "typeof Event", "undefined");
  set_global(ctx, "niso", niso_quickjs_module(ctx));
  run(ctx, "niso.install(globalThis, { startWorker() {} }); delete globalThis.niso");
  JSValue defined = evaluate(ctx, names);
  const char* text = JS_ToCString(ctx, defined);
  expect(lazy, names, text);
  run(lazy, "Event");
  expect(lazy, names, text);
  JS_FreeCString(ctx, text);
  JS_FreeValue(ctx, defined);
  free_all(ctx);
  free_all(lazy);
}

static void embedders_dom_exception_is_used(void) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  run(ctx, "globalThis.DOMException = class Mine extends Error {}");
  CHECK(niso_quickjs_install(ctx, NULL) == 0);
  expect(ctx, "try { structuredClone(Symbol()); } catch (error) { error.constructor.name; }", "Mine");
  free_all(ctx);
}

static void two_contexts_in_a_runtime(void) {
  JSRuntime* runtime = JS_NewRuntime();
  JSContext *a = installed_in(runtime), *b = installed_in(runtime);
  uint64_t ticket;
  JSValue port = evaluate(a, "var { port1, port2 } = new MessageChannel(); port1.onmessage = () => {}; port1.postMessage([1]); port2");
  CHECK(niso_quickjs_export_port(a, port, &ticket) == 0);
  JS_FreeValue(a, port);
  set_global(b, "port", niso_quickjs_import_port(b, ticket));
  run(b, "var seen = []; port.onmessage = ({ data }) => seen.push(data instanceof Array); port.onclose = () => seen.push('close')");
  JS_FreeContext(a);
  for (int i = 0; i < 3; i++) {  // a collection can queue a FinalizationRegistry's job, which keeps its context until it has run
    JS_RunGC(runtime);
    CHECK(niso_quickjs_run(b, 0) == 0);
  }
  CHECK(!niso_quickjs_is_alive(b));
  expect(b, "seen", "true,close");
  free_all(b);
}

static void failed_job_goes_to_its_own_context(void) {
  JSRuntime* runtime = JS_NewRuntime();
  JSContext *other = installed_in(runtime), *ctx = installed_in(runtime);
  run(ctx, "var registry = new FinalizationRegistry(() => { throw 'from a job'; }); registry.register({}, 0)");
  JS_RunGC(runtime);
  CHECK(niso_quickjs_run(other, 0) == 0);
  THROWS(niso_quickjs_run(ctx, 0) < 0, "from a job");
  JS_FreeContext(other);
  free_all(ctx);
}

static const char ping_pong[] =
    "var count = 0, worker = new Worker('onmessage = ({ data }) => postMessage(data + 1)');"
    "worker.onmessage = ({ data }) => ((count = data) < 200 ? worker.postMessage(data) : worker.terminate());"
    "worker.postMessage(0)";

static void descriptor_loop(void) {
  options.run_worker = run_inline_worker;
  JSContext* ctx = installed();
  struct pollfd ready = {niso_quickjs_fd(ctx), POLLIN, 0};
  CHECK(ready.fd >= 0 && poll(&ready, 1, 0) == 0);
  for (run(ctx, ping_pong); niso_quickjs_is_alive(ctx);) {
    if (!niso_quickjs_spin(ctx)) poll(&ready, 1, -1);
    CHECK(niso_quickjs_run(ctx, 0) == 0);
  }
  expect(ctx, "count", "200");
  free_all(ctx);
}

static void post(void* semaphore) { sem_post(semaphore); }
static void run_worker_without_userdata(void* semaphore, JSContext* ctx, const char* url) { (void)semaphore, run_inline_worker(NULL, ctx, url); }

static void wake_loop(void) {
  sem_t woken;
  sem_init(&woken, 0, 0);
  options.run_worker = run_worker_without_userdata, options.wake = post, options.userdata = &woken, options.no_spin = true;
  JSContext* ctx = installed();
  for (run(ctx, ping_pong); niso_quickjs_is_alive(ctx);) {
    if (!niso_quickjs_spin(ctx)) sem_wait(&woken);
    CHECK(niso_quickjs_run(ctx, 0) == 0);
  }
  expect(ctx, "count", "200");
  free_all(ctx);
}

static void loop_ends_when_workers_have(void) {
  options.run_worker = run_inline_worker;
  JSContext* ctx = installed();
  run(ctx, "var seen = []; for (const url of ['postMessage(1); close()', 'missing', 'never started']) {"
           "  const worker = new Worker(url); worker.onmessage = worker.onerror = ({ type }) => void seen.push(type); }");
  run_until_idle(ctx);
  expect(ctx, "seen.sort()", "error,error,message");
  free_all(ctx);
}

// The worker's URL is the cause to expect.
static void fail_and_start_again(void* unused, JSContext* ctx, const char* cause) {
  (void)unused;
  if (!strcmp(cause, "RangeError")) JS_ThrowRangeError(ctx, "the embedder's own");
  THROWS(niso_quickjs_start_worker(ctx, strcmp(cause, "SyntaxError") ? NULL : "(", 1, "worker.js") < 0, cause);
  CHECK(niso_quickjs_start_worker(ctx, "var ran", 7, NULL) == 0 && !niso_quickjs_is_alive(ctx));
  expect(ctx, "'ran' in globalThis", "false");
}

static void failed_load_has_a_cause(void) {
  options.run_worker = fail_and_start_again;
  JSContext* ctx = installed();
  run(ctx, "var errors = 0; for (const cause of ['SyntaxError', 'RangeError', 'cannot read worker.js']) new Worker(cause).onerror = () => void errors++");
  run_until_idle(ctx);
  expect(ctx, "errors", "3");
  free_all(ctx);
}

static void start_thrice(void* unused, JSContext* ctx, const char* source) {
  (void)unused;
  for (int i = 0; i < 3; i++) CHECK(niso_quickjs_start_worker(ctx, i < 2 ? source : NULL, strlen(source), NULL) == 0);
}

static void worker_starts_once(void) {
  options.run_worker = start_thrice;
  JSContext* ctx = installed();
  run(ctx, "var seen = [], worker = new Worker('postMessage(0)'); worker.onmessage = worker.onerror = ({ type }) => void seen.push(type)");
  run_until_idle(ctx);
  expect(ctx, "seen", "message");
  free_all(ctx);
}

#ifndef QUICKJS_NG
static void write_to(void* file, const char* bytes, size_t length) { fwrite(bytes, 1, length, file); }

// js_std_dump_error prints with JS_PrintValue.
static void printed_dom_exception_has_name_and_message(void) {
  JSContext* ctx = installed();
  JSValue error = evaluate(ctx, "try { structuredClone({ f() {} }); } catch (error) { error; }");
  char text[4096] = "";
  FILE* file = fmemopen(text, sizeof text - 1, "w");
  JS_PrintValue(ctx, write_to, file, error, NULL);
  fclose(file);
  const char* heading = JS_ToCString(ctx, error);
  CHECK(strstr(heading, "DataCloneError: ") && strstr(text, heading));
  JS_FreeCString(ctx, heading);
  JS_FreeValue(ctx, error);
  free_all(ctx);
}
#endif

static void default_workers_are_files(void) {
  JSContext* ctx = installed();
  run(ctx, "var seen = []; for (const [url, type] of [['files/classic.js'], ['files/module.js', 'module'], ['files/absent.js'], ['files']]) {"
           "  const worker = new Worker(url, { type }); worker.onmessage = worker.onerror = ({ data }) => void seen.push(data ?? 'error'); }");
  run_until_idle(ctx);
  expect(ctx, "seen.sort()", "classic,error,error,imported");
  free_all(ctx);
}

static void origins_scope_broadcasts(void) {
  JSContext* contexts[3];
  for (int i = 0; i < 3; i++) {
    char origin[] = "https://a.test";
    origin[8] += i == 2;
    options.origin = origin;
    contexts[i] = installed();
    origin[8] = 'x';
    run(contexts[i], "var seen = 'nothing', channel = new BroadcastChannel('x'); channel.onmessage = ({ origin }) => (seen = origin)");
  }
  run(contexts[0], "channel.postMessage(0)");
  for (int i = 0; i < 3; i++) {
    CHECK(niso_quickjs_run(contexts[i], 0) == 0);
    expect(contexts[i], "seen", i == 1 ? "https://a.test" : "nothing");
    free_all(contexts[i]);
  }
}

static void ports_pass_between_c_and_a_script(void) {
  JSContext* ctx = installed();
  niso_handle mine, theirs;
  niso_dom* dom = new_channel(&mine, &theirs, NULL);
  OK(niso_message_port_send(dom, mine, (const uint8_t*)"\xff\x0f\x49\x2a", 4, NULL, 0));  // 21
  set_global(ctx, "port", give_port(ctx, dom, theirs));
  run(ctx, "port.onmessage = ({ data }) => port.postMessage(data * 2)");
  CHECK(niso_quickjs_run(ctx, -1) == 0 && niso_quickjs_is_alive(ctx));
  CHECK(!memcmp(receive(dom, mine).ptr, "\xff\x0f\x49\x54", 4));

  OK(niso_message_port_send(dom, mine, (const uint8_t*)"unread", 6, NULL, 0));
  JSValue port = evaluate(ctx, "port");
  theirs = take_port(ctx, dom, port);
  CHECK(!niso_quickjs_is_alive(ctx));
  THROWS(niso_quickjs_export_port(ctx, port, &(uint64_t){0}) < 0, "DataCloneError");
  JS_FreeValue(ctx, port);
  free_all(ctx);
  CHECK(!memcmp(receive(dom, theirs).ptr, "unread", 6));
  OK(niso_dom_free(dom));
}

static void reported_exception_fails_the_next_run(void) {
  JSContext* ctx = installed();
  niso_quickjs_report_exception(ctx);
  CHECK(!niso_quickjs_is_alive(ctx));
  JS_ThrowRangeError(ctx, "from a timer");
  niso_quickjs_report_exception(ctx);
  CHECK(!JS_HasException(ctx) && niso_quickjs_is_alive(ctx));
  THROWS(niso_quickjs_run(ctx, -1) < 0, "RangeError: from a timer");
  CHECK(!niso_quickjs_is_alive(ctx));
  free_all(ctx);
}

static void close_ends_ports_and_workers(void) {
  options.run_worker = run_inline_worker;
  JSContext* ctx = installed();
  niso_handle mine, theirs;
  niso_dom* dom = new_channel(&mine, &theirs, NULL);
  set_global(ctx, "port", give_port(ctx, dom, theirs));
  run(ctx, "port.onmessage = new BroadcastChannel('x').onmessage = new Worker('for (;;);').onmessage = () => {}");
  CHECK(niso_quickjs_is_alive(ctx));
  niso_quickjs_close(ctx);
  niso_quickjs_close(ctx);
  CHECK(!niso_quickjs_is_alive(ctx));
  run(ctx, "port.postMessage(1); new Worker('for (;;);').onmessage = () => {}");
  run_until_idle(ctx);
  niso_handle event;
  OK(niso_message_port_receive(dom, mine, &event));
  CHECK(event == 0);
  OK(niso_dom_free(dom));
  free_all(ctx);
}

static JSValue run_again(JSContext* ctx, JSValueConst self, int count, JSValueConst* arguments) {
  (void)self, (void)count, (void)arguments;
  return niso_quickjs_run(ctx, 0) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static void bad_arguments(void) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  uint64_t ticket;
  THROWS(niso_quickjs_install(ctx, &(niso_quickjs_options){0}) < 0, "struct_size");
  THROWS(niso_quickjs_install(ctx, &(niso_quickjs_options){.struct_size = 12}) < 0, "struct_size");
  CHECK(niso_quickjs_install(ctx, NULL) == 0);
  THROWS(niso_quickjs_install(ctx, NULL) < 0, "already");
  THROWS(JS_IsException(niso_quickjs_import_port(ctx, 0)), "InvalidStateError");
  THROWS(JS_IsException(niso_quickjs_import_port(ctx, UINT64_MAX)), "ticket");
  THROWS(niso_quickjs_export_port(ctx, JS_NULL, &ticket) < 0, "MessagePort");
  THROWS(niso_quickjs_export_port(ctx, JS_NULL, NULL) < 0, "ticket is NULL");
  JS_ThrowTypeError(ctx, "made no port");
  THROWS(niso_quickjs_export_port(ctx, JS_EXCEPTION, &ticket) < 0, "made no port");
  THROWS(niso_quickjs_start_worker(ctx, "var ran", 7, NULL) < 0, "not a worker's");
  expect(ctx, "'ran' in globalThis", "false");
  set_global(ctx, "runAgain", JS_NewCFunction(ctx, run_again, "runAgain", 0));
  run(ctx, "var { port1, port2 } = new MessageChannel(); port2.onmessage = runAgain; port1.postMessage(0)");
  THROWS(niso_quickjs_run(ctx, 0) < 0, "cannot be called from a script");
  free_all(ctx);
}

static void call_what_cannot_fail(JSContext* ctx) {
  CHECK(!niso_quickjs_is_alive(ctx) && !niso_quickjs_spin(ctx));
  niso_quickjs_report_exception(ctx);
  niso_quickjs_close(ctx);
}

static void context_without_niso(void) {
  JSContext* ctx = JS_NewContext(JS_NewRuntime());
  THROWS(niso_quickjs_run(ctx, 0) < 0, "not installed");
  THROWS(niso_quickjs_fd(ctx) < 0, "not installed");
  THROWS(JS_IsException(niso_quickjs_module(ctx)), "not installed");
  THROWS(JS_IsException(niso_quickjs_import_port(ctx, 1)), "not installed");
  THROWS(niso_quickjs_export_port(ctx, JS_NULL, &(uint64_t){0}) < 0, "not installed");
  THROWS(niso_quickjs_start_worker(ctx, "", 0, NULL) < 0, "not a worker's");
  JS_ThrowTypeError(ctx, "the embedder's own");
  call_what_cannot_fail(ctx);
  THROWS(JS_HasException(ctx), "the embedder's own");
  free_all(ctx);
}

static void null_context(void) {
  CHECK(niso_quickjs_install(NULL, NULL) < 0 && niso_quickjs_run(NULL, 0) < 0 && niso_quickjs_fd(NULL) < 0);
  CHECK(JS_IsException(niso_quickjs_module(NULL)) && JS_IsException(niso_quickjs_import_port(NULL, 1)));
  CHECK(niso_quickjs_export_port(NULL, JS_NULL, NULL) < 0 && niso_quickjs_start_worker(NULL, "", 0, NULL) < 0);
  call_what_cannot_fail(NULL);
}

static void failed_first_use_can_be_retried(void) {
  JSContext* ctx = installed();
  expect(ctx, "var saved = WeakMap; WeakMap = null; try { Event; } catch ({ name }) { WeakMap = saved; name; }", "TypeError");
  expect(ctx, "globalThis.performance = { now() { throw 'no clock'; } }; try { new Event('').timeStamp; } catch (error) { error; }", "no clock");
  expect(ctx, "performance.now = () => 0; structuredClone([1, typeof new Event('').timeStamp])", "1,number");
  free_all(ctx);
}

// quickjs-libc counts the holders of a SharedArrayBuffer in the word before it, and its handlers replace niso's.
static void shared_buffer_suits_quickjs_libc(void) {
  JSContext* ctx = installed();
  JSRuntime* runtime = JS_GetRuntime(ctx);
  js_std_init_handlers(runtime);
  set_global(ctx, "niso", niso_quickjs_module(ctx));
  JSValue buffer = evaluate(ctx, "var cells = new Int32Array(niso.createSharedBuffer(4)); cells[0] = 7; cells.buffer");
  size_t length;
  atomic_int* holders = (atomic_int*)(JS_GetArrayBuffer(ctx, &length, buffer) - sizeof(uint64_t));
  CHECK(++*holders > 1 && --*holders > 0);
  JS_FreeValue(ctx, buffer);
  expect(ctx, "structuredClone(cells)[0]", "7");
  js_std_free_handlers(runtime);
  free_all(ctx);
  char line[4096];
  FILE* file = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, file)) CHECK(!strstr(line, "niso-buffer"));
  fclose(file);
}

static const named_case cases[] = {
    CASE(unused_context), CASE(lazy_globals_are_what_install_defines), CASE(embedders_dom_exception_is_used),
    CASE(two_contexts_in_a_runtime), CASE(failed_job_goes_to_its_own_context), CASE(descriptor_loop), CASE(wake_loop),
    CASE(loop_ends_when_workers_have), CASE(default_workers_are_files), CASE(origins_scope_broadcasts),
    CASE(ports_pass_between_c_and_a_script), CASE(reported_exception_fails_the_next_run), CASE(close_ends_ports_and_workers),
    CASE(failed_load_has_a_cause), CASE(worker_starts_once),
#ifndef QUICKJS_NG
    CASE(printed_dom_exception_has_name_and_message),
#endif
    CASE(bad_arguments), CASE(context_without_niso), CASE(null_context), CASE(failed_first_use_can_be_retried),
    CASE(only_a_use_starts_niso), CASE(context_closed_before_its_first_use_stays_closed),
    CASE(refused_start_is_an_exception_and_can_be_retried), CASE(shared_buffer_suits_quickjs_libc),
};

int main(int argc, char** argv) { return run_case(cases, sizeof cases / sizeof *cases, argc, argv); }
