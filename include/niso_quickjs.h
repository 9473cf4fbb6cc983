/*
 * The web's messaging for QuickJS and quickjs-ng. Link with -lniso-quickjs -lniso and your own QuickJS.
 *
 * A function that returns int returns 0, or -1 with an exception pending in the context, as QuickJS's own do.
 * All but niso_quickjs_install need a context that niso has been installed in, and the thread that uses it.
 * With any other context, or NULL, a function fails if it can, and else does nothing.
 */
#ifndef NISO_QUICKJS_H
#define NISO_QUICKJS_H

#include <niso.h>
#include <quickjs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs a worker, on a thread and in a runtime of its own, with niso installed. Add your globals, pass the script at
 * url to niso_quickjs_start_worker, and run your loop while niso_quickjs_is_alive. url is as the script wrote it.
 * Returning without that call counts as a script that failed to load. */
typedef void (*niso_quickjs_worker_fn)(void* userdata, JSContext* ctx, const char* url);

/* A worker that a script has asked for, from spawn_worker until niso_quickjs_release_worker. One thread at a time may use it. */
typedef struct niso_quickjs_worker niso_quickjs_worker;

/* Starts a thread of your own for a worker. It is called inside `new Worker`, on the parent's thread. The new thread makes a runtime
 * and a context, passes that to niso_quickjs_attach_worker, and goes on as a niso_quickjs_worker_fn does. It ends with
 * niso_quickjs_release_worker. To refuse, return -1 and leave the worker alone: `new Worker` then throws your pending exception, if any. */
typedef int (*niso_quickjs_spawn_fn)(void* userdata, JSContext* parent, niso_quickjs_worker* worker);

/* Returns a script's source as a string, or an exception. It is called on the worker's thread. */
typedef JSValue (*niso_quickjs_load_fn)(void* userdata, JSContext* ctx, const char* url);

typedef struct niso_quickjs_options {
  size_t struct_size;
  /* Is passed to the callbacks. Workers use it until their parent's runtime has been freed, and one that is blocked
   * for longer than niso_quickjs_close waits uses it after that. */
  void* userdata;
  /* Asks for niso_quickjs_run, from any thread; see niso_wake_fn. A worker's context does not use it. */
  niso_wake_fn wake;
  /* If it and spawn_worker are NULL, a worker's global has only the language and niso, and niso_quickjs_run_worker runs it. */
  niso_quickjs_worker_fn run_worker;
  /* Scopes broadcasts, as in niso_dom_options. It may be NULL. */
  const char* origin;
  /* Defines no globals, for an embedder that calls the `install` of niso_quickjs_module itself. */
  bool no_globals;
  /* As in niso_dom_options. */
  bool no_spin;
  uint8_t reserved[6];
  /* The globals to define, with spaces between them, as in "MessageChannel MessagePort Worker". NULL is all of them, less any
   * AbortController, AbortSignal, DOMException and PromiseRejectionEvent that the context has. If it leaves out Event or EventTarget
   * and you define your own, niso's objects are instances of that too. */
  const char* globals;
  /* Supplies workers' scripts, their imports in a runtime that niso has made, and what they pass to importScripts.
   * If it is NULL that is niso_quickjs_load_file, unless there is a run_worker or a spawn_worker: then nothing can be loaded. */
  niso_quickjs_load_fn load_script;
  /* If it is NULL, niso makes each worker's thread, runtime and context. */
  niso_quickjs_spawn_fn spawn_worker;
  /* Makes the global a Window: an event target with self, onerror and onunhandledrejection. niso then starts at once. */
  bool is_window;
  /* Makes niso_quickjs_track_rejection the runtime's tracker of rejected promises. */
  bool track_rejections;
  /* Deletes the global SharedArrayBuffer, and leaves the runtime's allocation of those alone. None can be sent or received. */
  bool no_shared_memory;
  uint8_t reserved_too[5];
} niso_quickjs_options;
#define NISO_QUICKJS_OPTIONS_DEFAULTS \
  {sizeof(niso_quickjs_options), NULL, NULL, NULL, NULL, false, false, {0}, NULL, NULL, NULL, false, false, false, {0}}

/* Defines MessageChannel, BroadcastChannel, structuredClone, EventTarget, AbortController, Worker and their kin.
 * options may be NULL, and workers inherit them.
 * Call it before the runtime's first script, since it takes over the allocation of SharedArrayBuffers.
 * What it makes is freed with the context, when the collector gets to that or the runtime is freed. */
int niso_quickjs_install(JSContext* ctx, const niso_quickjs_options* options);

/* Runs pending jobs, waits up to timeout_ms (0: not at all, -1: without end) for a first task, and runs the tasks
 * that are ready then, each followed by its jobs. It fails with an error that no script has caught or handled, one
 * in each call, and can be called again. */
int niso_quickjs_run(JSContext* ctx, int32_t timeout_ms);

/* Returns whether niso_quickjs_run has, or may get, anything to do. In a worker it is true until that has been
 * terminated, or has been closed and has no jobs left. */
bool niso_quickjs_is_alive(JSContext* ctx);

/* Returns a descriptor that polls readable while tasks are ready, or -1 with an exception; see niso_dom_fd. */
int niso_quickjs_fd(JSContext* ctx);

/* Is for a loop of your own to call before it sleeps. If it returns true, run instead; see niso_dom_spin. */
bool niso_quickjs_spin(JSContext* ctx);

/* Has js_std_loop and js_std_await run niso's tasks, and wait for them while niso_quickjs_is_alive. os_module is the name that you
 * have given to js_init_module_os, such as "os" or "qjs:os". The loop gets unhandled errors as it gets those of any handler.
 * In a worker they go to the parent, and its end clears the module's timers, so that the loop returns. */
int niso_quickjs_use_std_loop(JSContext* ctx, const char* os_module);

/* Is for a JSHostPromiseRejectionTracker of your own to call. A promise that still has no handler at the end of the next
 * niso_quickjs_run fires unhandledrejection at a worker or a window. Unless a listener cancels that, the run fails with the reason. */
void niso_quickjs_track_rejection(JSContext* ctx, JSValueConst promise, JSValueConst reason, bool is_handled);

/* Makes it a DataCloneError to clone an instance of a class that is written in JS, or of a subclass. Those of a class with an id of its
 * own need no mark. It loads the binding, so define your other globals first. */
int niso_quickjs_mark_uncloneable(JSContext* ctx, JSValueConst constructor);

/* Takes the pending exception, such as a timer's, and reports it as uncaught: to a worker's onerror and its parent,
 * or else through the next niso_quickjs_run. */
void niso_quickjs_report_exception(JSContext* ctx);

/* What the script passed to `new Worker`. The strings last until the worker is released. */
const char* niso_quickjs_worker_url(const niso_quickjs_worker* worker);
const char* niso_quickjs_worker_name(const niso_quickjs_worker* worker);
bool niso_quickjs_worker_is_module(const niso_quickjs_worker* worker);

/* Is niso_quickjs_install for the context that is to be the worker's, which needs a runtime of its own. It sets that runtime's interrupt
 * handler. options may be NULL for the parent's, less its wake. Their origin, if it is NULL, is the parent's. */
int niso_quickjs_attach_worker(JSContext* ctx, niso_quickjs_worker* worker, const niso_quickjs_options* options);

/* Says that you are done with the worker. Call it once, after freeing its runtime, since a parent that closes waits for this. If the
 * worker was never attached, the parent gets an error event. */
void niso_quickjs_release_worker(niso_quickjs_worker* worker);

/* Is for an interrupt handler of your own, which replaces niso's in a worker. If it returns true, the handler must interrupt. */
bool niso_quickjs_should_interrupt(JSContext* ctx);

/* Gets a worker's script from load_script and starts it, unless that has been done, and runs the worker until it ends. It fails as
 * niso_quickjs_start_worker does. */
int niso_quickjs_run_worker(JSContext* ctx);

/* Replaces the runtime's module loader with one that asks load_script, as niso does in the runtimes that it makes. */
void niso_quickjs_use_module_loader(JSContext* ctx);

/* Is a load_script for which a URL is the path of a file. It ignores userdata. */
JSValue niso_quickjs_load_file(void* userdata, JSContext* ctx, const char* path);

/* Runs a worker's script, as a module if that was asked for, and lets its messages be delivered. source ends in a NUL,
 * which length does not count. filename becomes its location, and may be NULL for the URL as the script wrote it.
 * If source is NULL, does not parse or has an import that cannot be loaded, the worker closes, and the call fails with the cause; for
 * NULL, that is your pending exception, if any. The parent gets an error event, whose `cause` says the same.
 * What the script throws as it runs is reported as uncaught instead. A second call does nothing, and returns 0.
 * It fails in a context that is no worker's. */
int niso_quickjs_start_worker(JSContext* ctx, const char* source, size_t length, const char* filename);

/* Uses up a ticket from niso_message_port_export, and returns a MessagePort or an exception. */
JSValue niso_quickjs_import_port(JSContext* ctx, uint64_t ticket);

/* Detaches a script's MessagePort, and yields a ticket for niso_message_port_import. */
int niso_quickjs_export_port(JSContext* ctx, JSValueConst port, uint64_t* ticket);

/* Returns an object with what is no standard global, such as connect, listen, drained, report and createSharedBuffer,
 * or an exception. With its Descriptor, a script can send any descriptor of the process. */
JSValue niso_quickjs_module(JSContext* ctx);

/* Closes the context's ports and ends its workers now, where freeing it would leave that to the collector.
 * It waits two seconds at most for the workers, and five for messages to leave for other processes. */
void niso_quickjs_close(JSContext* ctx);

#ifdef __cplusplus
}
#endif

#endif /* NISO_QUICKJS_H */
