// What the files of the extension share.
//
// The GIL is the lock of every dom that holds ports: no call here gives it up, waits, or runs Python
// code while niso is inside such a dom. The exception is a spin, so after anything that may have let another
// thread run, the first call on a dom goes through claim.
#ifndef NISO_PYTHON_NATIVE_H
#define NISO_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <niso.h>

// ---- module.c

// Objects of the Python layer, found when the extension is imported.
typedef struct {
  PyObject *for_status, *closed_error, *broken_channel_error, *data_clone_error, *message_error, *invalid_state_error;
  PyObject *lower, *lift, *refusal, *undefined, *map_type, *queue_limit;
} Imports;
extern Imports imports;

// Returns whether a call succeeded, and raises its failure if not.
bool succeeded(int32_t status);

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

// ports is a tuple, or NULL. Free out with niso_bytes_free.
bool encode_to_bytes(PyObject* value, PyObject* ports, niso_bytes* out);
PyObject* encode_value(PyObject* module, PyObject* const* args, Py_ssize_t count);
PyObject* decode_value(PyObject* module, PyObject* const* args, Py_ssize_t count);

// ---- spin.c

void prepare_spinning(void);
bool spinning_is_off(void);
// Returns whether the dom has work, so that the caller need not sleep.
PyObject* spin(niso_dom* dom);
// Returns the dom once no thread spins in it, which takes a fraction of a millisecond.
niso_dom* claim(niso_dom* dom);

// ---- flush.c

#define EXIT_FLUSH_SECONDS 5

PyObject* flush_within(PyObject* module, PyObject* args);
// Uses nothing of Python's.
void flush_at_exit(void);

// ---- doms.c

// A dom with one endpoint, so that its descriptor says when just that one has news.
typedef struct {
  PyObject_HEAD
  niso_dom* dom;
} Mailbox;

// Only a port is ever outside a mailbox.
typedef enum { PORT, BROADCAST, SERVER } Kind;

typedef struct Watch Watch;

typedef struct {
  PyObject_HEAD
  niso_dom* dom;
  niso_handle handle;  // 0 once it is transferred, or closed with nothing to deliver
  Mailbox* mailbox;    // NULL while it is in the home dom
  PyObject* owner;     // what next_delivery reports it as; set once it is started
  Py_ssize_t waiters;
  Watch* watches;       // of those who wait for it to drain
  niso_string failure;  // known once peer_closed is
  Kind kind;
  bool closed, peer_closed;
  bool recording;   // it is started in the core, and its events are recorded
  bool delivering;  // the home dom may yet deliver some
  bool watching;    // its drain events are recorded
  bool paused;      // in its mailbox, for the sake of a watch
} Endpoint;

// What one task of a dom delivered.
typedef struct {
  Endpoint* endpoint;  // in a mailbox, set before the run
  bool is_message, is_close, is_drain;
  PyObject* data;  // None for a message that could not cross from another process
  niso_handles ports;
  niso_string origin;
} Record;

// Where ports are made, and where started ones deliver in one order.
extern niso_dom* home;
extern uint64_t queue_limit;
extern PyTypeObject* mailbox_type;
extern PyType_Spec mailbox_spec;

bool open_home(void);
bool open_channel(niso_handle* first, niso_handle* second);
Mailbox* new_mailbox(niso_string origin);
bool enter_mailbox(Endpoint* port);
void leave_mailbox(Endpoint* self);
bool carry_handle(niso_dom* from, niso_dom* to, niso_handle* handle);
bool carry(Endpoint* self, niso_dom* to);
bool start_recording(Endpoint* self);
bool record_connections(Endpoint* server);
bool record_drains(Endpoint* port);
void stop_recording(Endpoint* self);
void record_message(Record* record, Endpoint* self, niso_handle event);
bool run_until_recorded(niso_dom* dom, Record* record);

// ---- endpoint.c

extern PyTypeObject* endpoint_type;
extern PyType_Spec endpoint_spec;

// Takes over a handle of the home dom.
PyObject* new_port(niso_handle handle);
// The caller makes its handle.
Endpoint* new_in_mailbox(Kind kind, niso_string origin);
PyObject* new_broadcast(PyObject* module, PyObject* args);
PyObject* next_delivery(PyObject* module, PyObject* unused);

// ---- batches.c

PyObject* endpoint_send_batch(Endpoint* self, PyObject* messages);
PyObject* endpoint_take_batch(Endpoint* self, PyObject* limit);

// ---- backpressure.c

extern PyTypeObject* watch_type;
extern PyType_Spec watch_spec;

void ring_watches(Endpoint* port);
// Is for a port that leaves its dom.
void stop_watching(Endpoint* port);
bool unpause(Endpoint* port);
PyObject* endpoint_buffered_amount(Endpoint* self, PyObject* unused);
PyObject* endpoint_watch(Endpoint* self, PyObject* mark);

// ---- report.c

PyObject* report_home(PyObject* module, PyObject* unused);
PyObject* endpoint_report(Endpoint* self, PyObject* unused);

// ---- sockets.c

PyObject* describe_fd(PyObject* module, PyObject* args);
PyObject* port_from_parent(PyObject* module, PyObject* args);
PyObject* port_from_fd(PyObject* module, PyObject* args);
PyObject* connect_port(PyObject* module, PyObject* args);
PyObject* new_server(PyObject* module, PyObject* args);

// ---- listeners.c

PyObject* connect_listeners(PyObject* module, PyObject* args);

#endif
