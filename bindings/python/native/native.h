// What the files of the extension share.
//
// The GIL is the lock of every dom that holds ports: no call here gives it up, waits, or runs Python
// code while niso is inside such a dom. The exception is a spin, so after anything that may have let another
// thread run, the first call on a dom goes through claim.
//
// Ctrl-C raises an exception between any two steps of Python code. So each change that must not stop halfway is one
// call here, and what must be undone belongs to an object that undoes it when it is freed.
#ifndef NISO_PYTHON_NATIVE_H
#define NISO_PYTHON_NATIVE_H

#include "limited_api.h"

#include <niso.h>
#include <pthread.h>

static inline PyObject* none_if(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

// Ends the dealloc of an object that the collector does not track.
static inline void free_object(void* object) {
  PyTypeObject* type = Py_TYPE((PyObject*)object);
  PyObject_Free(object);
  Py_DECREF((PyObject*)type);
}

// ---- state.c

// One holder can take it many times. Those who wait for it get it in order.
typedef struct {
  uintptr_t holder;
  size_t depth;
} Lock;

enum { KEPT_NAMES = 256, LONGEST_KEPT_NAME = 32 };

typedef struct {
  PyObject* object;
  size_t len;
  char text[LONGEST_KEPT_NAME];
} KeptName;

// What one interpreter has. All that can load the extension share one GIL.
typedef struct State {
  struct State* next;
  int64_t interpreter;

  // Objects of the Python layer.
  PyObject *for_status, *closed_error, *broken_channel_error, *data_clone_error, *message_error, *invalid_state_error;
  PyObject *lower, *lift, *registered_types, *wrap_holds, *refusal, *undefined, *map_type, *sleep_on, *new_alarm;
  PyObject *event_class, *message_event_class, *port_class, *dispatch_event;
  PyObject *modules, *get_greenlet;
  struct {
    PyObject *type, *data, *ports, *attachments, *origin, *target, *cancelable, *raw, *handle, *end, *dispatch_event, *greenlet, *parent;
    PyObject *message, *messageerror, *connect, *close, *drain, *empty;
  } words;
  struct {
    PyTypeObject *mailbox, *endpoint, *waits, *bell, *watch, *place, *handle, *listener, *target, *child_socket, *memory, *hold;
  } types;
  KeptName names[KEPT_NAMES];
  void* shared_buffers;  // a tree of tsearch, with the info of each hold that has memory

  uint64_t queue_limit;  // 0 until the start
  niso_dom* home;        // where ports are made, and where started ones deliver in one order
  PyObject* parent_end;
  PyObject* lines;  // the address of the first place in each, by its key

  niso_dom* dispatcher;  // has the listeners and events
  Lock dispatch_lock;    // held by a thread
  uintptr_t last_dispatcher;
  bool has_releases;     // another thread has left some as tasks of the dispatcher
  PyObject* dispatches;  // the innermost of each fiber

  Lock run_lock;     // held by a fiber
  size_t listening;  // how many endpoints and requests for a drain event keep a run going
  size_t polled;     // how many of those have a dom that has been added to the home dom's descriptor
  niso_dom* idle;    // its descriptor is readable when the home dom's is, and when nothing listens. NULL until a run needs it
} State;

// Returns that of the current interpreter.
State* state(void);
int prepare_state(PyObject* module);
PyObject* start(PyObject* module, PyObject* limit);

// ---- system.c

bool is_main_thread(void);
// Returns NULL if the system does not say.
void* lowest_stack_address(void);

// ---- errors.c

// Returns whether a call succeeded, and raises its failure if not.
bool succeeded(int32_t status);
// Clears the current exception and returns it, or NULL.
PyObject* catch_exception(void);
// Takes over the exception. If that is NULL, it changes nothing.
void raise_exception(PyObject* exception);
// Whether signal handlers run on this thread.
bool is_interruptible(void);
// Repeats a step that runs Python code until no signal handler raises in it. The first such exception is left in interrupt.
PyObject* despite_interrupts(PyObject* (*step)(void* context), void* context, PyObject** interrupt);
// Takes over an exception, and raises it where Python next looks for signals, as if its signal had come later.
void postpone(PyObject* interrupt);
// Is postpone for a function that is about to return a message. The interrupt may be NULL.
void postpone_past_return(PyObject* interrupt);

// ---- lines.c

extern PyType_Spec place_spec;

PyObject* join_line(PyObject* module, PyObject* args);
PyObject* first_in_line(PyObject* module, PyObject* key);
// Tells apart threads, and the greenlets of one.
uintptr_t current_fiber(void);
bool acquire(Lock* lock, uintptr_t holder);
// Keeps the current exception.
void release(Lock* lock);

// ---- walk.c

// The progress of a conversion. When it refuses a value, no exception is set until finish_walk.
typedef struct {
  int depth;
  PyObject* reason;
  PyObject* steps;  // from the refused value up to the root
} Walk;

bool descend(Walk* walk);
bool refuse(Walk* walk, const char* reason);
// Turns a Refusal that the Python layer has raised into the walk's own.
bool adopt_refusal(Walk* walk);
bool add_step(Walk* walk, const char* format, ...);
// Names the child at an index of a container's items. key is that of its entry, if it has one.
bool add_child_step(Walk* walk, int type, size_t index, PyObject* key);
void finish_walk(Walk* walk, PyObject* error_type);

// ---- encode.c, decode.c

// A message that is about to be sent. Its bytes may be those of Python objects.
typedef struct {
  niso_segments segments;
  PyObject* holds;  // a list, or NULL
} Outgoing;

// A value to encode. The other fields may be NULL.
typedef struct {
  PyObject* value;
  PyObject* ports;     // a tuple
  PyObject* holds;     // a list of those that the value may have; without one it may have any
  PyObject* fallback;  // the caller's `default`
} Unencoded;

// Has the message of a value used while the objects that it points into are pinned, and returns the result of that.
PyObject* with_encoded(Unencoded given, PyObject* (*use)(const Outgoing* message, void* context), void* context);
PyObject* encode_value(PyObject* module, PyObject* const* args, Py_ssize_t count);
PyObject* encode_with_holds(PyObject* module, PyObject* const* args, Py_ssize_t count);

// A message to decode.
typedef struct {
  niso_bytes bytes;
  PyObject* owner;  // of the bytes, from hold_message or pin
  PyObject *ports, *attachments;  // tuples
} Incoming;

// What a signal handler raises meanwhile is left in interrupt.
PyObject* decode_message(Incoming message, PyObject** interrupt);
PyObject* decode_value(PyObject* module, PyObject* const* args, Py_ssize_t count);

// ---- holds.c

typedef struct {
  PyObject_HEAD
  niso_attachment attachment;
  niso_attachment_info info;
  void** tree;  // that it is in, or NULL
} Hold;

extern PyType_Spec hold_spec;

PyObject* new_shared_buffer(PyObject* module, PyObject* size);
PyObject* new_descriptor(PyObject* module, PyObject* file);
PyObject* find_shared(PyObject* module, PyObject* object);
// Yields a hold on each of an event's attachments, or an empty struct for a host's own. It uses nothing of Python's.
void retain_attachments(niso_dom* dom, niso_handle event, niso_attachments* out);
// Takes over what that has yielded, and returns a tuple with a Hold or None for each.
PyObject* adopt_attachments(niso_attachments* list);
bool check_holds(PyObject* holds);
// Yields what a send takes over, given a list of holds. It uses nothing that can run Python code.
int32_t retain_holds(PyObject* holds, niso_attachment* out);

// ---- spin.c

void prepare_spinning(void);
bool spinning_is_off(void);
// Returns whether the dom has work, so that the caller need not sleep.
PyObject* spin(niso_dom* dom);
// Returns the dom once no thread spins in it, which takes a fraction of a millisecond.
niso_dom* claim(niso_dom* dom);

// ---- flush.c

#define EXIT_FLUSH_SECONDS (NISO_DEFAULT_FLUSH_TIMEOUT_MS / 1000)

PyObject* flush_within(PyObject* module, PyObject* args);
// Uses nothing of Python's.
void flush_at_exit(void);

// ---- doms.c

// A dom with one endpoint, so that its descriptor says when just that one has news.
typedef struct {
  PyObject_HEAD
  niso_dom* dom;
  int32_t fd;  // -1 until it is asked for
} Mailbox;

// Only a port is ever outside a mailbox.
typedef enum { PORT, BROADCAST, SERVER } Kind;

typedef struct Watch Watch;

typedef struct {
  PyObject_HEAD
  niso_dom* dom;
  niso_handle handle;  // 0 once it is transferred, or closed with nothing to deliver
  Mailbox* mailbox;    // NULL while it is in the home dom
  PyObject* owner;     // a weak reference to its Python object, once that is started or has had a listener
  PyObject* kept;      // that object, while it is listening
  Watch* drain_request;
  Py_ssize_t waiters;
  niso_string failure;  // known once a receive or the close event has met the end
  Kind kind;
  bool closed;
  bool started;
  bool has_listener;  // of a type that keeps it alive
  bool recording;   // it is started in the core, and its events are recorded
  bool delivering;  // the home dom may yet deliver some
  bool paused;      // in its mailbox, for the sake of a watch
} Endpoint;

// What one task of a dom delivered.
typedef struct {
  Endpoint* endpoint;  // in a mailbox, set before the run
  bool is_message, is_close, is_drain;
  niso_delivery announced;  // at home, what the core has said of the message that it is about to fire
  PyObject* data;  // None for a message that could not cross from another process
  niso_handles ports;
  niso_attachments attachments;
  niso_string origin;
} Record;

extern PyType_Spec mailbox_spec;

bool open_home(uint64_t queue_limit);
Mailbox* new_mailbox(niso_string origin);
bool open_mailbox_fd(Mailbox* mailbox);
// Returns an empty mailbox whose descriptor is readable while that of any in a list is.
PyObject* join_mailboxes(PyObject* module, PyObject* mailboxes);
bool enter_mailbox(Endpoint* port);
void leave_mailbox(Endpoint* self);
bool carry_handle(niso_dom* from, niso_dom* to, niso_handle* handle);
bool carry(Endpoint* self, niso_dom* to);
bool start_recording(Endpoint* self);
bool record_connections(Endpoint* server);
bool record_gaps(Endpoint* channel);
void record_drain(Endpoint* port);
void note_failure(Endpoint* port);
void stop_recording(Endpoint* self);
void record_message(Record* record, Endpoint* self, niso_handle event);
bool run_until_recorded(niso_dom* dom, Record* record);
// Yields one of the NISO_MESSAGE_PORT_WAIT_ constants, without waiting.
bool look(Endpoint* port, uint16_t* found);
// Runs the tasks of a port's mailbox that deliver nothing, such as calling drain waiters.
bool run_other_tasks(Endpoint* port);
bool unpause(Endpoint* port);

// ---- endpoint.c

extern PyType_Spec endpoint_spec;

// Takes over a handle of the home dom.
PyObject* new_port(niso_handle handle);
// The caller makes its handle.
Endpoint* new_in_mailbox(Kind kind, niso_string origin);
PyObject* new_broadcast(PyObject* module, PyObject* args);
PyObject* join_group(PyObject* module, PyObject* name);
bool set_owner(Endpoint* self, PyObject* owner);
// Returns a new reference, which is to None if there is no owner.
PyObject* owner_of(Endpoint* self);
bool resume(Endpoint* self);
void retire(Endpoint* self);
// Raises if no message can come. Only a port can say that it has none for now.
bool check_readable(Endpoint* self, bool* may_have_message);

// ---- sending.c

PyObject* endpoint_post(Endpoint* self, PyObject* value);
PyObject* endpoint_post_with(Endpoint* self, PyObject* const* args, Py_ssize_t count);
PyObject* endpoint_send(Endpoint* self, PyObject* const* args, Py_ssize_t count);

// ---- memory.c

extern PyType_Spec memory_spec;

// Yields the bytes of any buffer in row-major order, which takes a copy only if they do not lie so. They are valid, and
// their object cannot be resized, until the result is freed.
PyObject* pin(PyObject* object, niso_bytes* out);
PyObject* copy_to_bytes(niso_bytes bytes);
// Returns an object that has the bytes of an event, or with 0 those of the endpoint's latest batch. That is `bytes` for a
// small message, while a large one stays where it is. It cannot start the collector, and so runs no Python code.
PyObject* hold_message(Endpoint* endpoint, niso_handle event, niso_bytes bytes);
niso_bytes message_bytes(PyObject* message);

// These two return a buffer for the contents of a node, given the owner of the message that was decoded in place.

// The result is only for reading.
PyObject* borrow_part(PyObject* message, niso_bytes part);
// The result is aligned, and the receiver's to change. It is a copy if the part is small or unaligned, or if others can see it.
PyObject* adopt_part(PyObject* message, niso_bytes part);

// ---- messages.c

// What has been taken out of a dom.
typedef struct {
  PyObject* data;  // from hold_message, or None if the message could not cross from another process
  PyObject* ends;  // a tuple
  PyObject* origin;
  PyObject* holds;  // a tuple, or NULL if there are none
} Message;

void clear_message(Message* message);
// Takes over the bytes of a port's message that came with nothing else.
Message plain_message(PyObject* data);
bool unpack(Record* record, Message* out);
// Leaves out->data NULL if there is none for now.
bool take(Endpoint* self, Message* out);
// Makes an Event with no data.
PyObject* new_event(PyObject* type);

// How messages become events. No interrupt gets in the way of that; the caller has to raise or postpone it.
typedef struct {
  PyObject* owner;
  bool raw;
  bool raises;  // a MessageError, instead of making a messageerror event
  PyObject* interrupt;
} Reading;

// These use the message up.
PyObject* to_event(Reading* reading, Message* message);
PyObject* to_connection(Message* message);
PyObject* to_connect_event(Message* message);

// ---- receiving.c

extern PyType_Spec waits_spec;

PyObject* endpoint_receive(Endpoint* self, PyObject* request);
PyObject* endpoint_waits(Endpoint* self, PyObject* unused);

// ---- batches.c

PyObject* endpoint_send_batch(Endpoint* self, PyObject* messages);
// Appends what hold_message makes of a port's oldest messages to a list, up to the first that only take can return.
bool take_batch(Endpoint* self, Py_ssize_t limit, PyObject* messages);
// Is take_batch for one message, which takes a single call of the core. Leaves data NULL if there is none such.
bool take_plain(Endpoint* self, PyObject** data);

// ---- backpressure.c

extern PyType_Spec bell_spec, watch_spec;

PyObject* endpoint_buffered_amount(Endpoint* self, PyObject* unused);
PyObject* endpoint_bell(Endpoint* self, PyObject* leads);
PyObject* endpoint_watch_drain(Endpoint* self, PyObject* args);
// Ends a request whose mark is reached, and yields its port's Python object. Otherwise it yields NULL.
bool take_drain(Watch* request, PyObject** owner);

// ---- report.c

PyObject* report_home(PyObject* module, PyObject* unused);
PyObject* endpoint_report(Endpoint* self, PyObject* unused);

// ---- sockets.c

extern PyType_Spec child_socket_spec;

PyObject* endpoint_to_child_socket(Endpoint* self, PyObject* unused);
PyObject* close_foreign_child_sockets(PyObject* module, PyObject* unused);
PyObject* port_from_parent(PyObject* module, PyObject* args);
PyObject* port_from_fd(PyObject* module, PyObject* args);
PyObject* connect_port(PyObject* module, PyObject* args);
PyObject* new_server(PyObject* module, PyObject* args);
PyObject* endpoint_peer(Endpoint* self, PyObject* unused);

// ---- dispatching.c

extern PyType_Spec handle_spec;

// Takes the dispatch lock. Each use of the dispatcher's dom needs that.
bool enter_dispatcher(void);
void release_in_dispatcher(niso_handle handle);
bool is_in_listener(uintptr_t fiber);
// Calls the listeners, and then raises the first exception of theirs. Later ones are printed.
bool dispatch(niso_handle target, PyObject* entries, PyObject* owner, PyObject* event, bool* proceed);
// The core's listener. Its userdata is the key of an entry (callback, ...) of the dispatch.
void call_listener(void* token, niso_dom* dom, niso_handle event);
PyObject* is_prevented(PyObject* module, PyObject* event);
PyObject* prevent_default(PyObject* module, PyObject* event);
PyObject* stop_propagation(PyObject* module, PyObject* event);
PyObject* stop_immediate_propagation(PyObject* module, PyObject* event);

// ---- targets.c

extern PyType_Spec listener_spec, target_spec;

PyObject* new_target(PyObject* module, PyObject* args);
// Dispatches an event of niso's own at a Python object.
bool fire(PyObject* owner, PyObject* event);

// ---- listening.c

// Has a run go on, and with a descriptor other than -1, fire the origin when that is readable.
bool begin_listening(PyObject* origin, niso_dom* dom);
void end_listening(PyObject* origin, niso_dom* dom);
// Must follow whatever may change whether an endpoint is listening. It can run Python code, and keeps the current exception.
bool update_listening(Endpoint* self);
PyObject* run_descriptors(PyObject* module, PyObject* unused);
PyObject* is_listening(PyObject* module, PyObject* unused);

// ---- running.c

PyObject* fire_ready(PyObject* module, PyObject* unused);

#endif
