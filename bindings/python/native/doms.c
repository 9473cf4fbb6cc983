// The doms that hold ports, moving a port between them, and taking one event out of one.
#include "native.h"

#include <poll.h>

// Where the handlers write during a run.
static Record* recording;

static void note_keep_alive(void* Py_UNUSED(userdata), niso_dom* dom, niso_handle target, bool alive) {
  void* endpoint = NULL;
  niso_message_port_get_onmessage(dom, target, &endpoint);
  if (endpoint) ((Endpoint*)endpoint)->delivering = alive;
}

// This costs less than having the handler ask each event for its ports and its attachments.
static bool announce(void* Py_UNUSED(userdata), niso_dom* Py_UNUSED(dom), const niso_delivery* delivery) {
  recording->announced = *delivery;
  return true;
}

bool open_home(uint64_t queue_limit) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.keep_alive = note_keep_alive;
  options.deserialize = announce;
  options.queue_limit = queue_limit;
  options.no_spin = spinning_is_off();
  return succeeded(niso_dom_new(&options, &state()->home));
}

// ---- Mailboxes

static void record_delivery(Record* record, niso_handle event, niso_bytes data, bool may_have_ports, bool may_have_attachments);

// It takes the place of a handler, and unlike one is told whether there are ports or attachments to ask for.
static bool on_delivery(void* Py_UNUSED(userdata), niso_dom* Py_UNUSED(dom), const niso_delivery* delivery) {
  record_delivery(recording, delivery->event, delivery->data, delivery->port_count, delivery->attachment_count);
  return true;
}

Mailbox* new_mailbox(niso_string origin) {
  Mailbox* mailbox = (Mailbox*)PyType_GenericAlloc(state()->types.mailbox, 0);
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.origin = origin;
  options.deserialize = on_delivery;
  options.queue_limit = state()->queue_limit;
  options.no_spin = spinning_is_off();
  if (mailbox) mailbox->fd = -1;
  if (mailbox && !succeeded(niso_dom_new(&options, &mailbox->dom))) Py_CLEAR(mailbox);
  return mailbox;
}

static void mailbox_dealloc(Mailbox* self) {
  if (self->dom) niso_dom_free_without_flush(claim(self->dom));  // it holds the GIL
  free_object(self);
}

bool open_mailbox_fd(Mailbox* mailbox) { return mailbox->fd >= 0 || succeeded(niso_dom_fd(claim(mailbox->dom), &mailbox->fd)); }

PyObject* join_mailboxes(PyObject* Py_UNUSED(module), PyObject* mailboxes) {
  if (!PyList_Check(mailboxes)) return PyErr_Format(PyExc_TypeError, "expected a list of mailboxes");
  Mailbox* joint = new_mailbox((niso_string){NULL, 0});
  for (Py_ssize_t i = 0; joint && i < PyList_Size(mailboxes); i++) {
    Mailbox* each = (Mailbox*)PyList_GetItem(mailboxes, i);
    if (!succeeded(niso_dom_fd_add(joint->dom, claim(each->dom), each))) Py_CLEAR(joint);
  }
  return (PyObject*)joint;
}

static PyObject* mailbox_fileno(Mailbox* self, PyObject* Py_UNUSED(unused)) { return open_mailbox_fd(self) ? PyLong_FromLong(self->fd) : NULL; }

static PyMethodDef mailbox_methods[] = {{"fileno", (PyCFunction)mailbox_fileno, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyType_Slot mailbox_slots[] = {{Py_tp_dealloc, mailbox_dealloc}, {Py_tp_methods, mailbox_methods}, {0, NULL}};
PyType_Spec mailbox_spec = {"niso._native.Mailbox", sizeof(Mailbox), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, mailbox_slots};

// Makes the descriptor readable for good, with a task that nobody runs. The handles end with the dom.
static void wake_waiters(niso_dom* dom) {
  niso_handle channel = 0, reader = 0, writer = 0;
  niso_message_channel_new(claim(dom), &channel);
  niso_message_channel_get_port1(dom, channel, &reader);
  niso_message_channel_get_port2(dom, channel, &writer);
  niso_message_port_start(dom, reader);
  niso_message_port_close(dom, writer);
}

bool enter_mailbox(Endpoint* port) {
  Mailbox* mailbox = new_mailbox((niso_string){NULL, 0});
  if (!mailbox || !carry(port, mailbox->dom)) return Py_XDECREF((PyObject*)mailbox), false;
  port->mailbox = mailbox;
  return start_recording(port);
}

// A waiter holds the mailbox, so that its descriptor is not closed under it.
void leave_mailbox(Endpoint* self) {
  if (self->mailbox && Py_REFCNT((PyObject*)self->mailbox) > 1) wake_waiters(self->mailbox->dom);
  Py_CLEAR(self->mailbox);
}

// ---- Moving

// After a failure the port is closed, and the handle is 0.
bool carry_handle(niso_dom* from, niso_dom* to, niso_handle* handle) {
  if (from == to) return true;
  uint64_t ticket = 0;
  niso_handle old = *handle;
  *handle = 0;
  int32_t status = niso_message_port_export(claim(from), old, &ticket);
  niso_release(from, old);
  if (status == NISO_OK) status = niso_message_port_import(claim(to), ticket, handle);
  if (status != NISO_OK && ticket) niso_message_port_discard_ticket(from, ticket);
  return succeeded(status);
}

bool carry(Endpoint* self, niso_dom* to) {
  if (self->dom == to) return true;
  stop_recording(self);
  bool ok = carry_handle(self->dom, to, &self->handle);
  self->dom = to;
  self->closed |= !ok;
  leave_mailbox(self);
  return ok;
}

// ---- Recording. Python's listeners are called only after the run, so that no sender waits for them.

// Nothing here can start the collector, and so no Python code runs.
static void record_delivery(Record* record, niso_handle event, niso_bytes data, bool may_have_ports, bool may_have_attachments) {
  Endpoint* self = record->endpoint;
  record->is_message = true;
  record->data = hold_message(self, event, data);
  if (may_have_ports) niso_message_event_get_ports(self->dom, event, &record->ports);
  if (may_have_attachments) retain_attachments(self->dom, event, &record->attachments);
  if (self->kind == BROADCAST) niso_message_event_get_origin(self->dom, event, &record->origin);
}

static bool is_message_error(niso_dom* dom, niso_handle event) {
  static const char name[] = "messageerror";
  niso_string type = {NULL, 0};
  niso_event_get_type(dom, event, &type);
  bool is_error = type.len == sizeof name - 1 && memcmp(type.ptr, name, type.len) == 0;
  niso_string_free(&type);
  return is_error;
}

void record_message(Record* record, Endpoint* self, niso_handle event) {
  record->endpoint = self;
  const niso_delivery* known = &record->announced;
  if (known->event == event) return record_delivery(record, event, known->data, known->port_count, known->attachment_count);
  niso_bytes data = {NULL, 0};
  niso_message_event_get_data(self->dom, event, &data);
  record_delivery(record, event, data, true, true);
  // In place of a message that cannot be read, the record has the reason as a str. Only a broadcast's event gives one.
  if ((data.len == 0 || self->kind == BROADCAST) && record->data && is_message_error(self->dom, event)) {
    Py_DECREF(record->data);
    record->data = data.len ? PyUnicode_DecodeUTF8((const char*)data.ptr, (Py_ssize_t)data.len, "replace")
                            : PyUnicode_FromString("the message held an object that cannot leave its process");
  }
}

static void on_message(void* self, niso_dom* Py_UNUSED(dom), niso_handle event) { record_message(recording, self, event); }

// The core forgets the cause when the port closes, and the port's owner may ask later.
void note_failure(Endpoint* port) {
  if (!port->failure.ptr) niso_message_port_get_failure(claim(port->dom), port->handle, &port->failure);
}

static void on_close(void* port, niso_dom* Py_UNUSED(dom), niso_handle Py_UNUSED(event)) {
  note_failure(port);
  recording->endpoint = port;
  recording->is_close = true;
}

// At home a drain waiter counts as delivering, so the port's owner has to hear that it is over.
void record_drain(Endpoint* port) {
  recording->endpoint = port;
  recording->is_drain = true;
}

bool start_recording(Endpoint* self) {
  if (self->recording) return true;
  self->recording = true;
  niso_event_handler_non_null_fn handler = self->mailbox ? NULL : on_message;  // setting none also starts a port
  return succeeded(niso_message_port_set_onmessage(claim(self->dom), self->handle, handler, self, NULL)) &&
         succeeded(niso_message_port_set_onmessageerror(self->dom, self->handle, on_message, self, NULL)) &&
         succeeded(niso_message_port_set_onclose(self->dom, self->handle, on_close, self, NULL));
}

bool record_connections(Endpoint* server) {
  return succeeded(niso_port_server_set_onconnect(server->dom, server->handle, on_message, server, NULL));
}

// A mailbox learns of messages by its hook, but a notice of missing ones does not pass that.
bool record_gaps(Endpoint* channel) {
  return succeeded(niso_broadcast_channel_set_onmessageerror(channel->dom, channel->handle, on_message, channel, NULL));
}

void stop_recording(Endpoint* self) {
  self->paused = false;
  if (!self->recording) return;
  niso_event_target_remove_all_listeners(claim(self->dom), self->handle, "close", NISO_AUTO_LENGTH);
  niso_event_target_remove_all_listeners(self->dom, self->handle, "messageerror", NISO_AUTO_LENGTH);
  niso_event_target_remove_all_listeners(self->dom, self->handle, "message", NISO_AUTO_LENGTH);
  self->recording = self->delivering = false;
}

bool run_until_recorded(niso_dom* dom, Record* record) {
  for (size_t ran = 1; ran && !record->is_message && !record->is_close && !record->is_drain;) {
    recording = record;
    record->announced.event = 0;
    if (!succeeded(niso_dom_run_one(claim(dom), &ran))) return false;
  }
  return true;
}

// ---- A port in its mailbox

bool look(Endpoint* port, uint16_t* found) { return succeeded(niso_message_port_wait(claim(port->dom), port->handle, 0, found)); }

// A port fires close only once, and that is for its listeners or its next owner. So the mailbox is run only for a task
// that was ready before a look found the channel open, which then comes ahead of any close.
bool run_other_tasks(Endpoint* port) {
  if (!open_mailbox_fd(port->mailbox)) return false;
  struct pollfd tasks = {.fd = port->mailbox->fd, .events = POLLIN};
  for (size_t ran = 1; ran && poll(&tasks, 1, 0) > 0;) {
    uint16_t found;
    if (!look(port, &found)) return false;
    if (found == NISO_MESSAGE_PORT_WAIT_CLOSED || (found == NISO_MESSAGE_PORT_WAIT_MESSAGE && !port->paused)) break;
    if (!succeeded(niso_dom_run_one(port->dom, &ran))) return false;
  }
  return true;
}

bool unpause(Endpoint* port) {
  if (!port->paused) return true;
  port->paused = false;
  return succeeded(niso_message_port_start(claim(port->dom), port->handle));
}
