/*
 * The web's messaging for QuickJS. Link with -lniso-quickjs -lniso and your own QuickJS.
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

typedef struct niso_quickjs_options {
  size_t struct_size;
  /* Is passed to the callbacks. Workers use it until their parent's runtime has been freed, and one that is blocked
   * for longer than niso_quickjs_close waits uses it after that. */
  void* userdata;
  /* Asks for niso_quickjs_run, from any thread; see niso_wake_fn. A worker's context does not use it. */
  niso_wake_fn wake;
  /* If it is NULL, a worker's url and its imports are paths of files, and its global has only the language and niso. */
  niso_quickjs_worker_fn run_worker;
  /* Scopes broadcasts, as in niso_dom_options. It may be NULL. */
  const char* origin;
  /* Defines no globals, for an embedder that calls the `install` of niso_quickjs_module itself. */
  bool no_globals;
  /* As in niso_dom_options. */
  bool no_spin;
  uint8_t reserved[6];
} niso_quickjs_options;
#define NISO_QUICKJS_OPTIONS_DEFAULTS {sizeof(niso_quickjs_options), NULL, NULL, NULL, NULL, false, false, {0}}

/* Defines MessageChannel, BroadcastChannel, structuredClone, EventTarget, Worker and their kin. options may be NULL.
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

/* Takes the pending exception, such as a timer's, and reports it as uncaught: to a worker's onerror and its parent,
 * or else through the next niso_quickjs_run. */
void niso_quickjs_report_exception(JSContext* ctx);

/* Runs a worker's script, as a module if that was asked for, and lets its messages be delivered. source ends in a NUL,
 * which length does not count. If it is NULL, does not parse or has an import that cannot be loaded, the parent gets an
 * error event, the worker closes, and the call fails with the cause; for NULL, that is your pending exception, if any.
 * What the script throws as it runs is reported as uncaught instead. A second call does nothing, and returns 0.
 * It fails in a context that is no worker's. */
int niso_quickjs_start_worker(JSContext* ctx, const char* source, size_t length, const char* filename);

/* Uses up a ticket from niso_message_port_export, and returns a MessagePort or an exception. */
JSValue niso_quickjs_import_port(JSContext* ctx, uint64_t ticket);

/* Detaches a script's MessagePort, and yields a ticket for niso_message_port_import. */
int niso_quickjs_export_port(JSContext* ctx, JSValueConst port, uint64_t* ticket);

/* Returns an object with what is no standard global, such as connect, listen, drained and report, or an exception. */
JSValue niso_quickjs_module(JSContext* ctx);

/* Closes the context's ports and ends its workers now, where freeing it would leave that to the collector.
 * It waits two seconds at most for the workers, and five for messages to leave for other processes. */
void niso_quickjs_close(JSContext* ctx);

#ifdef __cplusplus
}
#endif

#endif /* NISO_QUICKJS_H */
